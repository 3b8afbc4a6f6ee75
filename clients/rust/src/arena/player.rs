//! Turns the referee's events into calls on a bot, and its answers into events. No network.

use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use prost_types::Any;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::pb::bot_event::Event as Answer;
use super::pb::referee_event::Event;
use super::{Bot, Turn, pb};

/// Plays one match at a time.
#[derive(Default)]
pub struct Player<B> {
    seat: Option<Seat<B>>,
}

impl<B: Bot> Player<B> {
    /// The answers to events that arrived together.
    pub fn handle(&mut self, events: Vec<pb::RefereeEvent>) -> Vec<Answer> {
        let arrived = Instant::now();
        let mut answers = Vec::new();
        let mut open = None; // Any earlier prompt has run out of time.
        for event in events.into_iter().filter_map(|event| event.event) {
            match (event, &mut self.seat) {
                (Event::MatchStart(start), _) => {
                    let match_id = start.match_id.clone();
                    self.seat = Some(Seat::new(start));
                    answers.push(Answer::Ready(pb::Ready { match_id }));
                }
                (Event::Prompt(prompt), Some(seat)) => {
                    seat.history.truncate(prompt.history_start as usize);
                    seat.history.extend_from_slice(&prompt.history);
                    open = Some(prompt);
                }
                (Event::MatchEnd(end), Some(seat)) => {
                    seat.report(&end);
                    (open, self.seat) = (None, None);
                }
                (Event::Notice(notice), _) => eprintln!("Referee: {}", notice.text),
                _ => {}
            }
        }
        if let (Some(prompt), Some(seat)) = (open, &mut self.seat) {
            let mut reply = pb::Reply::default();
            match seat.decide(&prompt, arrived) {
                Ok(action) => reply.action = action,
                Err(failure) => reply.error = failure,
            }
            (reply.match_id, reply.prompt_id) = (prompt.match_id, prompt.prompt_id);
            answers.push(Answer::Reply(reply));
        }
        answers
    }
}

/// What is kept of a match between its turns.
struct Seat<B> {
    bot: Result<B, String>,
    rng: StdRng,
    history: Vec<pb::PlayedAction>,
    start: pb::MatchStart,
}

impl<B: Bot> Seat<B> {
    fn new(start: pb::MatchStart) -> Self {
        Self {
            bot: attempt(B::default),
            rng: StdRng::seed_from_u64(start.seed),
            history: Vec::new(),
            start,
        }
    }

    fn decide(&mut self, prompt: &pb::Prompt, arrived: Instant) -> Result<String, String> {
        let bot = self.bot.as_mut().map_err(|failure| failure.clone())?;
        let mut turn = Turn {
            game: &self.start.game,
            seat: self.start.seat as usize,
            observation: prompt
                .observation
                .as_ref()
                .unwrap_or(&Any::default())
                .into(),
            legal_actions: &prompt.legal_actions,
            history: &self.history,
            rng: &mut self.rng,
            match_start: &self.start,
            prompt,
            arrived,
        };
        attempt(|| bot.act(&mut turn))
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
