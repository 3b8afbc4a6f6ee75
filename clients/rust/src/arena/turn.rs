use std::time::{Duration, Instant};

use prost_types::Any;
use rand::rngs::StdRng;

use super::pb;

/// All that a seat knows when it owes a decision.
pub struct Turn<'a> {
    /// The game's id, such as `ambush`.
    pub game: &'a str,
    /// The seat that this bot plays, counting from 0.
    pub seat: usize,
    /// The position.
    pub observation: Observation,
    /// Never empty. Only a sample unless `prompt.legal_actions_complete`.
    pub legal_actions: &'a [String],
    /// Every action of the match so far, with `?` for one that is hidden.
    pub history: &'a [pb::PlayedAction],
    /// Seeded by the referee. A bot that draws only from it plays the same way again.
    pub rng: &'a mut StdRng,
    /// The referee's own message, with the game's options and the time control.
    pub match_start: &'a pb::MatchStart,
    /// The referee's own message, with every seat's clock.
    pub prompt: &'a pb::Prompt,
    pub(super) arrived: Instant,
}

impl Turn<'_> {
    /// What is on this seat's clock now, or `None` if the match has no clocks.
    pub fn time_left(&self) -> Option<Duration> {
        let clock = Duration::from_secs_f64(*self.prompt.seconds_left.get(self.seat)?);
        Some(clock.saturating_sub(self.arrived.elapsed()))
    }
}

/// What a seat sees of the position.
#[derive(Clone, Debug)]
pub enum Observation {
    Ambush(pb::AmbushObservation),
    CaptureTheFlag(pb::CaptureTheFlagObservation),
    Infiltrate(pb::InfiltrateObservation),
    MartianStratego(pb::MartianStrategoObservation),
    PyramidBall(pb::PyramidBallObservation),
    /// A plug-in's game, still encoded.
    Other(Any),
}

impl From<&Any> for Observation {
    fn from(any: &Any) -> Self {
        any.to_msg()
            .map(Self::Ambush)
            .or_else(|_| any.to_msg().map(Self::CaptureTheFlag))
            .or_else(|_| any.to_msg().map(Self::Infiltrate))
            .or_else(|_| any.to_msg().map(Self::MartianStratego))
            .or_else(|_| any.to_msg().map(Self::PyramidBall))
            .unwrap_or_else(|_| Self::Other(any.clone()))
    }
}
