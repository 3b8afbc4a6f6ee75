//! Connects a [`Bot`] to the referee.
#![allow(dead_code, reason = "a bot need not use all that it is offered")]

mod clock;
mod connection;
pub mod native;
mod player;
mod rules;
mod tls;
mod turn;

pub use connection::run;
pub use rules::Rules;
pub use turn::{Observation, Turn};

/// The messages and the clients that are generated from `proto/`.
pub mod pb {
    tonic::include_proto!("pyramidarena.v1");
}

/// The seat of a die or a card, in a history or a position's `to_act`. It is -1 as a `u32`.
pub const CHANCE: u32 = u32::MAX;

/// One value plays one match. It is made by `default` before the match, off the clock.
pub trait Bot: Default {
    /// How many matches the process may play at once, if the organiser asks for that.
    /// Their turns come one after another, and share its time.
    const CAPACITY: u32 = 1;

    /// Whether it calls [`Turn::imagine`], for which the referee must send each position's text.
    const NATIVE_RULES: bool = false;

    /// Returns the action to play, or `"forfeit"` to resign. A panic forfeits the match.
    fn act(&mut self, turn: &mut Turn) -> String;
}
