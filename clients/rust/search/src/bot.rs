use rand::seq::SliceRandom;
use tonic::Status;

use crate::arena::{Bot, Turn, pb::Position};

/// How many of the best-looking actions are tried against every reply.
const CANDIDATES: usize = 8;

/// One of these plays one match, and looks two actions ahead.
#[derive(Default)]
pub struct MyBot {}

impl Bot for MyBot {
    /// Returns the action to play, or `"forfeit"` to resign.
    fn act(&mut self, turn: &mut Turn) -> String {
        // A panic costs this match alone, and the log shows why.
        search(turn).unwrap_or_else(|status| panic!("{}", status.message()))
    }
}

fn search(turn: &mut Turn) -> Result<String, Status> {
    // Stop early once a twentieth of the clock is spent.
    let reserve = turn.time_left().map(|clock| clock - clock / 20);

    // One guess at what is hidden. More would be steadier.
    let guesses = turn.rules.imagine(1)?;
    let mut moves = turn.rules.expand(&guesses[0])?;
    // The best-looking first, and equals in a random order.
    moves.shuffle(turn.rng);
    moves.sort_by(|a, b| b.value.total_cmp(&a.value));

    let (mut best, mut best_value, mut tried) = (&moves[0], moves[0].value, 0);
    for candidate in moves.iter().take(CANDIDATES) {
        if turn.time_left() < reserve {
            break;
        }
        let value = after_reply(turn, candidate)?;
        if tried == 0 || value > best_value {
            (best, best_value) = (candidate, value);
        }
        tried += 1;
    }
    let text = format!("tried {tried} of {} actions", moves.len());
    turn.note(text, best_value);
    Ok(best.action.clone())
}

/// A position's value once the next seat has done its best.
/// `value` is the built-in bots' opinion. To form your own, use `turn.rules.observe`.
fn after_reply(turn: &Turn, position: &Position) -> Result<f64, Status> {
    let Some(&next) = position.to_act.first() else {
        return Ok(position.value);
    };
    let replies = turn.rules.expand(position)?;
    let values = replies.iter().map(|reply| reply.value);
    if next as usize == turn.seat {
        Ok(values.fold(f64::MIN, f64::max))
    } else {
        Ok(values.fold(f64::MAX, f64::min))
    }
}
