//! The rules of the built-in games, compiled into the bot.
//!
//! A bad text, action, seat or count gives an [`Error`]. The same seed gives the same draws on
//! every machine.

mod board;
mod c;

use std::ffi::CStr;
use std::fmt;
use std::mem::MaybeUninit;

#[allow(unused_imports, reason = "a bot need not use all that it is offered")]
pub use board::{Colour, Facts, Flag, Game, Kind, Outcome, Phase, Piece};

/// A refusal of the rules.
#[derive(Clone, Copy, Eq, PartialEq)]
pub struct Error(i32);

pub type Result<T> = std::result::Result<T, Error>;

/// A number means the same action in every position of one game.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
#[repr(transparent)]
pub struct Action(pub i32);

/// A position, with its game and options.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
#[repr(C)]
pub struct State {
    game: Game,
    seats: u8,
    to_act: u8,
    ranks: [u8; 3],
    scores: [u8; 2],
    opaque: [u64; 26],
}

/// What [`State::children`] gives.
pub struct Children {
    actions: Vec<Action>,
    states: Vec<State>,
}

impl Children {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Action, &State)> {
        self.actions.iter().copied().zip(&self.states)
    }
}

// SAFETY, throughout: only the library makes a `State`, and it checks every other argument. Each
// output is as long as the header asks, and is read only as far as the library has written it.
impl State {
    /// The start of a game, such as `ambush` or `infiltrate,turn_limit=50`.
    pub fn start(game: &str) -> Result<Self> {
        unsafe { made(|state| c::pr_start(game.as_ptr(), narrow(game.len()), state)) }
    }

    /// The position that a text describes. Each `?` is drawn from what fits.
    pub fn parse(text: &str, mut seed: u64) -> Result<Self> {
        let length = narrow(text.len());
        unsafe { made(|state| c::pr_parse_position(text.as_ptr(), length, &mut seed, state)) }
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn seats(&self) -> usize {
        self.seats.into()
    }

    pub fn is_over(&self) -> bool {
        self.to_act == 0
    }

    /// The seat that acts. `None` at the end, and where both decide at once.
    pub fn mover(&self) -> Option<usize> {
        (self.to_act != 0 && self.to_act != 3).then_some(usize::from(self.to_act / 2))
    }

    /// 1 plus the number of seats that did better. 0 until the end.
    pub fn rank(&self, seat: usize) -> i32 {
        self.ranks.get(seat).map_or(0, |&rank| rank.into())
    }

    /// 0 in a game that has no scores.
    pub fn score(&self, seat: usize) -> i32 {
        self.scores.get(seat).map_or(0, |&score| score.into())
    }

    /// In the referee's order. A Pyramid Ball program has too many to list.
    #[inline]
    pub fn legal_actions(&self, seat: usize) -> Result<Vec<Action>> {
        let list = |actions| unsafe { c::pr_legal_actions(self, narrow(seat), actions) };
        unsafe { listed::<_, { c::MAX_ACTIONS }>(list) }
    }

    pub fn is_legal(&self, seat: usize, action: Action) -> bool {
        c::pr_check(self, narrow(seat), action) == 0
    }

    /// It works even where there are too many to list.
    pub fn random_action(&self, seat: usize, mut seed: u64) -> Result<Action> {
        checked(c::pr_random_action(self, narrow(seat), &mut seed)).map(Action)
    }

    /// The position after the mover's action.
    #[inline]
    pub fn play(&self, action: Action) -> Result<Self> {
        unsafe { made(|next| c::pr_play(self, action, next)) }
    }

    /// Each of the mover's actions, with the position after it. Nothing is checked or copied, so it
    /// is faster than `play` for a search that visits them all.
    #[inline]
    pub fn children(&self) -> Result<Children> {
        let mut states = Vec::with_capacity(c::MAX_CHILDREN);
        let list = |actions| unsafe { c::pr_children(self, actions, states.as_mut_ptr()) };
        let actions = unsafe { listed::<_, { c::MAX_CHILDREN }>(list) }?;
        unsafe { states.set_len(actions.len()) };
        Ok(Children { actions, states })
    }

    /// The position after seats 0 and 1 have decided at once.
    pub fn play_both(&self, first: Action, second: Action) -> Result<Self> {
        unsafe { made(|next| c::pr_play_both(self, first, second, next)) }
    }

    /// The action that a text spells, whether or not it is legal now.
    pub fn action(&self, text: &str) -> Result<Action> {
        checked(unsafe { c::pr_parse_action(self, text.as_ptr(), narrow(text.len())) }).map(Action)
    }

    /// An action in the game's notation, as `act` returns it.
    pub fn spell(&self, action: Action) -> Result<String> {
        written(|text| c::pr_format_action(self, action, text))
    }

    /// The position on one line, as `seat` sees it. `to_string` hides nothing.
    pub fn text(&self, seat: usize) -> Result<String> {
        written(|text| c::pr_format_position(self, narrow(seat), text))
    }

    /// A position that `seat` can't tell from this one.
    pub fn redraw(&self, seat: usize, mut seed: u64) -> Result<Self> {
        unsafe { made(|guess| c::pr_redraw(self, narrow(seat), &mut seed, guess)) }
    }

    /// Finishes the match `count` times at random.
    pub fn playouts(&self, count: usize, mut seed: u64) -> Result<Outcome> {
        unsafe { made(|outcome| c::pr_playouts(self, narrow(count), &mut seed, outcome)) }
    }

    /// How many ways there are to play `depth` more decisions.
    pub fn perft(&self, depth: usize) -> Result<u64> {
        let total = c::pr_perft(self, narrow(depth));
        total.try_into().map_err(|_| Error(total as i32))
    }

    /// 64 bits that are the same in every kit.
    pub fn hash(&self) -> u64 {
        c::pr_hash(self)
    }

    /// What is on the board, each stack from the bottom up.
    pub fn pieces(&self) -> Vec<Piece> {
        let pieces = unsafe { listed::<_, { c::MAX_PIECES }>(|list| c::pr_pieces(self, list)) };
        pieces.expect("every state has a board")
    }

    pub fn facts(&self) -> Facts {
        unsafe { made(|facts| c::pr_get_facts(self, facts)) }.expect("every state has facts")
    }

    /// The name of a piece's place, such as `c3`.
    pub fn square(&self, column: i8, row: i8) -> Result<String> {
        written(|text| c::pr_format_square(self, column.into(), row.into(), text))
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = written(|text| c::pr_format_position(self, c::SEES_ALL, text));
        f.write_str(&text.map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "State({self})")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: every number has a text, which is a constant.
        f.write_str(&unsafe { CStr::from_ptr(c::pr_error_text(self.0)) }.to_string_lossy())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

fn checked(result: i32) -> Result<i32> {
    if result < 0 {
        Err(Error(result))
    } else {
        Ok(result)
    }
}

/// Keeps a huge number out of range, where a cast would wrap it.
fn narrow(number: usize) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}

/// # Safety
/// `make` must write a whole `T`, or else return an error.
#[inline]
unsafe fn made<T>(make: impl FnOnce(*mut T) -> i32) -> Result<T> {
    let mut value = MaybeUninit::uninit();
    checked(make(value.as_mut_ptr()))?;
    Ok(unsafe { value.assume_init() })
}

/// # Safety
/// `list` must return how many items it has written, which is at most `MAX`, or else an error.
#[inline]
unsafe fn listed<T: Copy, const MAX: usize>(list: impl FnOnce(*mut T) -> i32) -> Result<Vec<T>> {
    let mut items = MaybeUninit::<[T; MAX]>::uninit();
    let first = items.as_mut_ptr().cast();
    let count = checked(list(first))? as usize;
    Ok(unsafe { std::slice::from_raw_parts(first, count) }.to_vec())
}

fn written(write: impl FnOnce(&mut c::Text) -> i32) -> Result<String> {
    let mut text = [0; c::MAX_TEXT];
    let length = checked(write(&mut text))? as usize;
    Ok(String::from_utf8_lossy(&text[..length]).into_owned())
}
