use std::collections::HashMap;
use std::time::Duration;

use prost_types::Any;
use rand::Rng;
use rand::rngs::StdRng;

use super::clock::Countdown;
use super::native::State;
use super::{Rules, pb};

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
    /// Numbers that the user gave to this bot, as `arena tune` does.
    pub parameters: &'a HashMap<String, f64>,
    /// Looks ahead in any game, for a bot with `rules = true` in its `bot.toml`.
    /// For a built-in game, [`Turn::imagine`] is far faster.
    pub rules: Rules<'a>,
    /// The referee's own message, with the game's options and the time control.
    pub match_start: &'a pb::MatchStart,
    /// The referee's own message, with every seat's clock.
    pub prompt: &'a pb::Prompt,
    pub(super) countdown: Option<Countdown>,
    pub(super) has_native_rules: bool,
    pub(super) notes: Vec<String>,
    pub(super) value: Option<f64>,
}

impl Turn<'_> {
    /// What is on this seat's clock now, or `None` if the match has no clocks.
    /// With several matches at once, it is this one's share.
    /// On the cpu clock it falls with processor time.
    pub fn time_left(&self) -> Option<Duration> {
        self.countdown.as_ref().map(Countdown::left)
    }

    /// The position for the native rules, or `None` in a game that is not built in.
    /// What is hidden is drawn anew on each call.
    ///
    /// # Panics
    /// Unless the bot sets [`Bot::NATIVE_RULES`](super::Bot::NATIVE_RULES).
    pub fn imagine(&mut self) -> Option<State> {
        assert!(
            self.has_native_rules,
            "put `const NATIVE_RULES: bool = true;` in the bot's `impl Bot`"
        );
        State::parse(&self.prompt.position_text, self.rng.next_u64()).ok()
    }

    /// Keeps what the bot thought beside this decision, in the match's record. No opponent sees it.
    /// `value` is the bot's own estimate, higher being better for it, or `None`.
    /// Each call adds a line.
    pub fn note(&mut self, text: impl Into<String>, value: impl Into<Option<f64>>) {
        let text = text.into();
        if !text.is_empty() {
            self.notes.push(text);
        }
        self.value = value.into().or(self.value);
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
    /// A game in one file, or one of OpenSpiel's.
    Json(pb::JsonObservation),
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
            .or_else(|_| any.to_msg().map(Self::Json))
            .unwrap_or_else(|_| Self::Other(any.clone()))
    }
}
