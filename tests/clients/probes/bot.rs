use std::{path::Path, slice, thread, time::Duration};

use crate::arena::{Bot, Observation, Turn};

/// Does what its first legal action says, to show what the kit has given it.
#[derive(Default)]
pub struct MyBot {
    turns: u32,
}

impl Bot for MyBot {
    const CAPACITY: u32 = 1024;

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
            "note" => {
                turn.note("é \\n\nsecond", 0.1);
                turn.note("", Some(-2.5e-7));
                turn.note(String::from("third"), None);
                "noted".to_string()
            }
            "essay" => {
                turn.note("🔺".repeat(300_000), None);
                "written".to_string()
            }
            "wait" => {
                eprintln!("thinking");
                // An author may use a runtime of their own, or the kit's.
                tokio::runtime::Handle::current().block_on(async {});
                while !Path::new(&turn.legal_actions[1]).exists() {
                    thread::sleep(Duration::from_millis(10));
                }
                "waited".to_string()
            }
            "ahead" => ahead(turn).unwrap(),
            _ => panic!("out of ideas"),
        }
    }
}

fn ahead(turn: &Turn) -> Result<String, tonic::Status> {
    let line: Vec<_> = turn.legal_actions[1..].iter().map(String::as_str).collect();
    let guesses = turn.rules.imagine(3)?;
    let children = turn.rules.expand(&guesses[0])?;
    let after = turn.rules.advance(&guesses[0], &line)?;
    let Observation::Ambush(seen) = &turn.rules.observe(slice::from_ref(&after))?[0] else {
        panic!("not Ambush");
    };
    let outcome = &turn.rules.playouts(slice::from_ref(&after), 5, 2)?[0];
    Ok(format!(
        "{},{},{},{},{},{},{},{},{},{}",
        guesses.len(),
        guesses[0].legal_actions.len(),
        children.len(),
        children[0].action,
        after.to_act[0],
        after.scores[1],
        after.value.round(),
        seen.turn,
        outcome.playouts,
        outcome.points[1],
    ))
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
