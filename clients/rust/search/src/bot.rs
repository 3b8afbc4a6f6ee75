use std::error::Error;
use std::time::Duration;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::arena::native::{self, Action, Facts, Flag, Game, Kind, Phase, Piece, State};
use crate::arena::{Bot, Turn};

const WIN: i32 = 100_000;
const INFINITY: i32 = 100 * WIN;
const MAX_DEPTH: usize = 30;
/// The most that one decision looks at. Raise it to use more of a long clock.
const MAX_POSITIONS: u32 = 200_000;
/// How many answers of the other seat to try, where both decide at once.
const GUESSES: usize = 20;
/// The most random matches for one decision, in a game that is not built in.
const MAX_PLAYOUTS: usize = 200;

/// One of these plays one match.
#[derive(Default)]
pub struct MyBot {}

impl Bot for MyBot {
    const NATIVE_RULES: bool = true;

    /// Returns the action to play, or `"forfeit"` to resign.
    fn act(&mut self, turn: &mut Turn) -> String {
        // A panic costs this match alone, and the log shows why.
        decide(turn).unwrap_or_else(|error| panic!("{error}"))
    }
}

fn decide(turn: &mut Turn) -> Result<String, Box<dyn Error>> {
    if let [only] = turn.legal_actions {
        return Ok(only.clone());
    }
    let Some(state) = turn.imagine() else {
        return by_playouts(turn);
    };
    let mut search = Search::new(turn, state)?;
    let action = match state.mover() {
        Some(_) => search.deepen()?,
        None => search.choose_in_secret()?,
    };
    Ok(state.spell(action)?)
}

/// Says when to stop thinking. It leaves room for later turns and for a busy machine.
struct Budget {
    reserve: Option<Duration>,
}

impl Budget {
    fn new(turn: &Turn) -> Self {
        let is_per_move = turn.match_start.time_control.is_some_and(|c| c.per_move);
        let parts = if is_per_move { 3 } else { 30 };
        let reserve = turn.time_left().map(|left| left - left / parts);
        Self { reserve }
    }

    fn is_spent(&self, turn: &Turn) -> bool {
        self.reserve.is_some() && turn.time_left() <= self.reserve
    }
}

/// Alpha-beta search for one decision, in one guess at whatever is hidden.
struct Search<'a, 'b> {
    turn: &'a mut Turn<'b>,
    budget: Budget,
    root: State,
    facts: Facts,
    homes: Vec<Piece>,
    actions: Vec<Action>,
    killers: [Action; MAX_DEPTH],
    positions: u32,
    stopped: bool,
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(turn: &'a mut Turn<'b>, root: State) -> native::Result<Self> {
        let actions = turn.legal_actions.iter().map(|text| root.action(text));
        let mut actions = actions.collect::<native::Result<Vec<_>>>()?;
        actions.shuffle(turn.rng); // Equals are chosen between at random.
        let mut homes = root.pieces();
        homes.retain(|piece| piece.kind == Kind::Home);
        Ok(Self {
            budget: Budget::new(turn),
            turn,
            root,
            facts: root.facts(),
            homes,
            actions,
            killers: Default::default(),
            positions: 0,
            stopped: false,
        })
    }

    /// How good a position is for this bot. Write a better one for your game.
    fn evaluate(&self, state: &State) -> i32 {
        let (own, mut value) = (self.turn.seat, 0);
        for seat in 0..state.seats() {
            value += WIN * (state.rank(seat) - state.rank(own));
            value += 100 * (state.score(own) - state.score(seat));
        }
        if !state.is_over() && state.game() != Game::Ambush {
            for piece in state.pieces() {
                let sign = if usize::from(piece.seat) == own {
                    1
                } else {
                    -1
                };
                value += sign * self.worth(piece);
            }
        }
        value
    }

    /// What a piece is worth to its own seat.
    fn worth(&self, piece: Piece) -> i32 {
        match (piece.kind, self.root.game()) {
            (Kind::Ball, _) => 60 - 5 * self.rows_to_go(piece),
            (Kind::Pyramid, Game::Infiltrate) => match 5 - self.rows_to_go(piece) {
                _ if !piece.is(Flag::Top) => 0,
                gained if piece.size == 1 => 3 + gained,
                gained => 10 + 2 * gained * gained,
            },
            (Kind::Pyramid, _) => 20 + i32::from(piece.size) * (12 - self.steps_to_a_home(piece)),
            _ => 0,
        }
    }

    fn rows_to_go(&self, piece: Piece) -> i32 {
        (i32::from(self.facts.goal_row[usize::from(piece.seat)]) - i32::from(piece.row)).abs()
    }

    fn steps_to_a_home(&self, piece: Piece) -> i32 {
        let goals = self.homes.iter().filter(|home| home.seat != piece.seat);
        let offsets = goals.map(|home| (home.column - piece.column, home.row - piece.row));
        let steps = offsets.map(|(q, r)| (q.abs() + r.abs() + (q + r).abs()) / 2);
        steps.min().unwrap_or(10).into()
    }

    /// Looks one decision deeper each time, until the budget is spent.
    fn deepen(&mut self) -> native::Result<Action> {
        let (mut depth, mut best) = (0, 0_i32);
        while depth < MAX_DEPTH && !self.stopped && best.abs() < WIN {
            let mut floor = -INFINITY;
            for place in 0..self.actions.len() {
                let child = self.root.play(self.actions[place])?;
                let value = self.value(&child, depth, floor, INFINITY)?;
                if !self.stopped && value > floor {
                    (best, floor) = (value, value);
                    // The best goes first, so that the next depth tries it first.
                    self.actions[..=place].rotate_right(1);
                }
            }
            depth += 1;
        }
        self.turn.note(format!("depth {depth}"), f64::from(best));
        Ok(self.actions[0])
    }

    /// What a position is worth if all the other seats play against this one.
    fn value(
        &mut self,
        state: &State,
        depth: usize,
        mut floor: i32,
        mut ceiling: i32,
    ) -> native::Result<i32> {
        self.positions += 1;
        // Reading the clock costs more than a move.
        if self.positions.is_multiple_of(256) {
            self.stopped |= self.positions > MAX_POSITIONS || self.budget.is_spent(self.turn);
        }
        if state.is_over() {
            return Ok(self.evaluate(state) * (1 + depth as i32)); // A quick win is the best.
        }
        let Some(mover) = state.mover().filter(|_| depth > 0 && !self.stopped) else {
            return Ok(self.evaluate(state));
        };
        let mut replies = state.legal_actions(mover)?;
        // Trying every space to remove after a capture would hide the recapture.
        if !self.homes.is_empty() && state.facts().phase == Phase::FollowUp {
            return self.value(&state.play(replies[0])?, depth, floor, ceiling);
        }
        // What ended the last search at this depth may well end this one.
        if let Some(place) = replies.iter().position(|&each| each == self.killers[depth]) {
            replies.swap(0, place);
        }
        let is_ours = mover == self.turn.seat;
        for reply in replies {
            let value = self.value(&state.play(reply)?, depth - 1, floor, ceiling)?;
            if is_ours {
                floor = floor.max(value);
            } else {
                ceiling = ceiling.min(value);
            }
            if floor >= ceiling {
                self.killers[depth] = reply;
                break;
            }
        }
        Ok(if is_ours { floor } else { ceiling })
    }

    /// The action that does best against some random answers of the other seat.
    fn choose_in_secret(&mut self) -> native::Result<Action> {
        if self.root.game() == Game::Infiltrate {
            return self.root.action("SSSSMMMML");
        }
        let (own, mut totals) = (self.turn.seat, vec![0; self.actions.len()]);
        for _ in 0..GUESSES {
            let mut both = [self.root.random_action(1 - own, self.turn.rng.next_u64())?; 2];
            for (total, &action) in totals.iter_mut().zip(&self.actions) {
                both[own] = action;
                *total += self.evaluate(&self.root.play_both(both[0], both[1])?);
            }
            if self.budget.is_spent(self.turn) {
                break;
            }
        }
        Ok(self.actions[best_place(&totals)])
    }
}

/// For a game that is not built in: the action that wins most random matches.
fn by_playouts(turn: &mut Turn) -> Result<String, Box<dyn Error>> {
    let budget = Budget::new(turn);
    let mut moves = match turn.rules.imagine(1) {
        Ok(guesses) => turn.rules.expand(&guesses[0])?,
        // Some games with secrets can't be imagined.
        Err(refusal) => {
            turn.note(refusal.message(), None);
            return Ok(turn
                .legal_actions
                .choose(turn.rng)
                .ok_or("no action")?
                .clone());
        }
    };
    moves.shuffle(turn.rng);
    let mut points = vec![0.0; moves.len()];
    for place in (0..moves.len()).cycle().take(MAX_PLAYOUTS) {
        if budget.is_spent(turn) {
            break;
        }
        let outcomes = turn.rules.playouts(&moves[place..=place], 1, 200)?;
        points[place] += outcomes[0].points[turn.seat] - 0.5;
    }
    Ok(moves.swap_remove(best_place(&points)).action)
}

fn best_place<T: PartialOrd>(values: &[T]) -> usize {
    let better = |best: usize, place: usize| {
        if values[place] > values[best] {
            place
        } else {
            best
        }
    };
    (0..values.len()).fold(0, better)
}
