use crate::arena::{Bot, Observation, Turn};

/// Does what its first legal action says, to show what the kit has given it.
#[derive(Default)]
pub struct MyBot {
    turns: u32,
}

impl Bot for MyBot {
    fn act(&mut self, turn: &mut Turn) -> String {
        self.turns += 1;
        match turn.legal_actions[0].as_str() {
            "see" => see(&turn.observation).to_string(),
            "history" => turn
                .history
                .iter()
                .map(|played| format!("{}{},", played.seat, played.action))
                .collect(),
            "random" => rand::Rng::next_u64(turn.rng).to_string(),
            "time" => match turn.time_left() {
                Some(left) => left.as_secs().to_string(),
                None => "none".to_string(),
            },
            "turns" => self.turns.to_string(),
            _ => panic!("out of ideas"),
        }
    }
}

fn see(observation: &Observation) -> &str {
    match observation {
        Observation::Ambush(seen) => &seen.stacks[0].square,
        Observation::CaptureTheFlag(seen) => &seen.players[0].pyramids[0].space,
        Observation::Infiltrate(seen) => &seen.stacks[0].square,
        Observation::MartianStratego(seen) => &seen.nests[0].square,
        Observation::PyramidBall(seen) => &seen.pause.as_ref().unwrap().programs[0].action,
        Observation::Other(_) => "unknown",
    }
}
