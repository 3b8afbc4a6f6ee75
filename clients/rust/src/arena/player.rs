//! Turns the referee's events into calls on a bot, and its answers into events. No network.

use std::collections::HashMap;
use std::mem;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicU64;
use std::time::Instant;

use prost_types::Any;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::clock::Countdown;
use super::pb::bot_event::Event as Answer;
use super::pb::referee_event::Event;
use super::rules::Service;
use super::{Bot, Rules, Turn, pb};

const LONGEST_NOTE: usize = 1000;

/// Plays all the matches of one stream.
pub struct Player<'a, B> {
    rules: Option<&'a Service>,
    seats: HashMap<String, Seat<B>>,
    /// Matches, in the order of their prompts.
    asked: Vec<String>,
    answers: Vec<Answer>,
}

impl<'a, B: Bot> Player<'a, B> {
    pub fn new(rules: Option<&'a Service>) -> Self {
        Self {
            rules,
            seats: HashMap::new(),
            asked: Vec::new(),
            answers: Vec::new(),
        }
    }

    /// Takes in one message's events.
    pub fn hear(&mut self, events: Vec<pb::RefereeEvent>, arrived: Instant) {
        for event in events.into_iter().filter_map(|event| event.event) {
            match event {
                Event::MatchStart(start) => {
                    let match_id = start.match_id.clone();
                    self.seats.insert(match_id.clone(), Seat::new(start));
                    self.answers.push(Answer::Ready(pb::Ready {
                        match_id,
                        wants_position_text: B::NATIVE_RULES,
                    }));
                }
                Event::Prompt(prompt) => {
                    if let Some(seat) = self.seats.get_mut(&prompt.match_id) {
                        self.asked.push(prompt.match_id.clone());
                        seat.ask(prompt, arrived);
                    }
                }
                Event::MatchEnd(end) => {
                    if let Some(seat) = self.seats.remove(&end.match_id) {
                        seat.report(&end);
                    }
                }
                Event::Notice(notice) => eprintln!("Referee: {}", notice.text),
                Event::Welcome(_) => {}
            }
        }
    }

    /// Makes the decisions that are still owed, and returns all that there is to say.
    pub fn answer(&mut self) -> Vec<Answer> {
        let sharing = self.seats.len() as u32;
        for match_id in self.asked.drain(..) {
            let seat = self.seats.get_mut(&match_id);
            let reply = seat.and_then(|seat| seat.reply(self.rules, sharing));
            self.answers.extend(reply.map(Answer::Reply));
        }
        mem::take(&mut self.answers)
    }
}

/// What is kept of a match between its turns.
struct Seat<B> {
    bot: Result<B, String>,
    rng: StdRng,
    rules_calls: AtomicU64,
    history: Vec<pb::PlayedAction>,
    start: pb::MatchStart,
    /// The prompt that it owes an answer, and when that arrived.
    open: Option<(pb::Prompt, Instant)>,
}

impl<B: Bot> Seat<B> {
    fn new(start: pb::MatchStart) -> Self {
        Self {
            bot: attempt(B::default),
            rng: StdRng::seed_from_u64(start.seed),
            rules_calls: AtomicU64::new(0),
            history: Vec::new(),
            start,
            open: None,
        }
    }

    /// Replaces any earlier prompt, which has run out of time.
    fn ask(&mut self, prompt: pb::Prompt, arrived: Instant) {
        self.history.truncate(prompt.history_start as usize);
        self.history.extend_from_slice(&prompt.history);
        self.open = Some((prompt, arrived));
    }

    fn reply(&mut self, service: Option<&Service>, sharing: u32) -> Option<pb::Reply> {
        let (prompt, arrived) = self.open.take()?;
        let seat = self.start.seat as usize;
        let seconds = prompt.seconds_left.get(seat);
        let countdown = seconds.map(|&seconds| Countdown::start(seconds, sharing, arrived));
        let mut turn = Turn {
            game: &self.start.game,
            seat,
            observation: prompt
                .observation
                .as_ref()
                .unwrap_or(&Any::default())
                .into(),
            legal_actions: &prompt.legal_actions,
            history: &self.history,
            rng: &mut self.rng,
            parameters: &self.start.parameters,
            rules: Rules {
                service,
                start: &self.start,
                prompt: &prompt,
                history: &self.history,
                calls: &self.rules_calls,
            },
            match_start: &self.start,
            prompt: &prompt,
            countdown,
            has_native_rules: B::NATIVE_RULES,
            notes: Vec::new(),
            value: None,
        };
        let decision = match &mut self.bot {
            Ok(bot) => attempt(|| bot.act(&mut turn)),
            Err(failure) => Err(failure.clone()),
        };
        let (action, error) = match decision {
            Ok(action) => (action, String::new()),
            Err(failure) => (String::new(), failure),
        };
        Some(pb::Reply {
            note: turn.notes.join("\n").chars().take(LONGEST_NOTE).collect(),
            value: turn.value,
            match_id: prompt.match_id,
            prompt_id: prompt.prompt_id,
            action,
            error,
        })
    }

    fn report(&self, end: &pb::MatchEnd) {
        if let Some(own) = end.forfeits.iter().find(|f| f.seat == self.start.seat) {
            let (id, reason, detail) = (&end.match_id, &own.reason, &own.detail);
            eprintln!("Referee: you forfeited match {id} ({reason}): {detail}");
        }
    }
}

/// Runs the author's code. The panic hook has printed a failure by the time that it is returned.
fn attempt<T>(code: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(code)).map_err(|cause| {
        let formatted = cause.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(cause.downcast_ref::<&str>().copied());
        format!("panic: {:.300}", message.unwrap_or("no message"))
    })
}
