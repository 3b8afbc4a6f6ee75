//! Connects a [`Bot`] to the referee.
#![allow(dead_code, reason = "a bot need not use all that it is offered")]

mod connection;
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

/// One value plays one match. It is made by `default` before the match, off the clock.
pub trait Bot: Default {
    /// How many matches the process may play at once, if the organiser asks for that.
    /// Their turns come one after another, and share its time.
    const CAPACITY: u32 = 1;

    /// Returns the action to play, or `"forfeit"` to resign. A panic forfeits the match.
    fn act(&mut self, turn: &mut Turn) -> String;
}
