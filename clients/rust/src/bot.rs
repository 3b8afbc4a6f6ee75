use rand::seq::IndexedRandom;

use crate::arena::{Bot, Observation, Turn};

/// One of these plays one match. Give it fields for what it should remember between turns.
#[derive(Default)]
pub struct MyBot {}

impl Bot for MyBot {
    /// Matches at once. Make it 1 if they share statics, or each wants its whole clock.
    const CAPACITY: u32 = 1024;

    /// Returns the action to play, or `"forfeit"` to resign.
    fn act(&mut self, turn: &mut Turn) -> String {
        // Each game has its own type of observation, described in proto/.
        if let Observation::Ambush(position) = &turn.observation
            && position.turn == 0
            && turn.legal_actions.iter().any(|action| action == "S@c3")
        {
            return "S@c3".to_string();
        }
        // A game in one file has JSON.
        if let Observation::Json(position) = &turn.observation
            && turn.game == "climb"
        {
            let seen: serde_json::Value = serde_json::from_str(&position.json).expect("it is JSON");
            let pushes = seen["roll"] == 1 && turn.legal_actions.len() > 1;
            return if pushes { "push" } else { "climb" }.to_string();
        }
        let action = turn.legal_actions.choose(turn.rng);
        action.expect("there is always a legal action").clone()
    }
}
