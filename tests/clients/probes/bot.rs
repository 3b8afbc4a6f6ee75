use std::{path::Path, slice, thread, time::Duration};

use crate::arena::native::{self, Action, Colour, Flag, Kind, State};
use crate::arena::{Bot, CHANCE, Observation, Turn};

/// Does what its first legal action says, to show what the kit has given it.
#[derive(Default)]
pub struct MyBot {
    turns: u32,
}

impl Bot for MyBot {
    const CAPACITY: u32 = 1024;
    const NATIVE_RULES: bool = true;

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
            "describe" => describe(turn).unwrap(),
            "misuse" => misuse().unwrap(),
            "nap" => {
                let before = turn.time_left().unwrap();
                thread::sleep(Duration::from_millis(400));
                let after = turn.time_left().unwrap();
                while turn.time_left() > Some(after - Duration::from_millis(30)) {}
                (before - after).as_millis().to_string()
            }
            "given" => {
                if let Observation::Json(seen) = &turn.observation {
                    turn.note(seen.text.clone(), turn.parameters["greed"]);
                }
                let is_chance = turn.history[0].seat == CHANCE;
                if is_chance { "chance" } else { "a seat" }.to_string()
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

fn describe(turn: &mut Turn) -> native::Result<String> {
    let Some(state) = turn.imagine() else {
        return Ok("not built in".into());
    };
    let root = State::parse(&turn.prompt.position_text, 7)?;
    let seat = root.mover().unwrap_or(0);
    let action = root.random_action(seat, 8)?;
    let next = match root.mover() {
        Some(_) => root.play(action)?,
        None => root.play_both(action, root.random_action(1, 9)?)?,
    };
    let (outcome, facts) = (next.playouts(8, 10)?, next.facts());
    let mut all = format!(
        "{};{};{};{};{};{};{};{};{};{};{};{};{};{};{};{}",
        state.text(1)?,
        root.spell(root.action(&root.spell(action)?)?)?,
        u8::from(root.is_legal(seat, action)),
        next.redraw(1, 11)?,
        next.hash(),
        next.seats(),
        u8::from(next.is_over()),
        next.rank(1),
        next.score(1),
        outcome.actions,
        32.0 * outcome.points[1],
        8.0 * outcome.scores[1],
        facts.turns,
        facts.limit,
        facts.in_hand[1][2],
        facts.goal_row[0],
    );
    for p in next.pieces() {
        let square = next.square(p.column, p.row)?;
        all += &format!(";{square}{}{}{}", p.seat, p.size, p.height);
        let marks = [
            p.kind == Kind::Pyramid,
            p.colour == Colour::Green,
            p.is(Flag::Top),
        ];
        all.extend(marks.map(|mark| if mark { '1' } else { '0' }));
    }
    if root.mover().is_some() {
        let children = root.children()?;
        let agreeing = children.iter().filter(|&(a, c)| root.play(a) == Ok(*c));
        let count = agreeing.count().min(root.legal_actions(seat)?.len());
        all += &format!(";{count};{}", root.perft(1)?);
    }
    Ok(all)
}

fn misuse() -> native::Result<String> {
    let start = State::start("ambush")?;
    let errors = [
        State::start("chess").unwrap_err(),
        State::parse(&"x".repeat(100_000), 0).unwrap_err(),
        start.action("é").unwrap_err(),
        start.play(start.action("L@c3")?).unwrap_err(),
        start.play(Action(-5)).unwrap_err(),
        start.legal_actions(1 << 32).unwrap_err(),
        start
            .play(start.action("forfeit")?)?
            .play(Action(0))
            .unwrap_err(),
        start.perft(99).unwrap_err(),
    ];
    Ok(errors.map(|error| format!("{error};")).concat())
}

fn see(observation: &Observation) -> &str {
    match observation {
        Observation::Ambush(seen) => &seen.stacks[0].square,
        Observation::CaptureTheFlag(seen) => &seen.players[0].pyramids[0].space,
        Observation::Infiltrate(seen) => &seen.stacks[0].square,
        Observation::MartianStratego(seen) => &seen.nests[0].square,
        Observation::PyramidBall(seen) => &seen.pause.as_ref().unwrap().programs[0].action,
        Observation::Json(seen) => &seen.json,
        Observation::Other(_) => "unknown",
    }
}
