//! The stream to the referee: dialling, the handshake, and dialling again after a drop.

use std::error::Error;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{env, iter, thread};

use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::{Channel, Endpoint};
use tonic::{Code, Status};

use super::pb::bot_event::Event as Answer;
use super::pb::referee_service_client::RefereeServiceClient;
use super::player::Player;
use super::rules::Service;
use super::{Bot, pb, tls};

const PROTOCOL_VERSION: u32 = 1;
const REDIAL_FOR: Duration = Duration::from_secs(60);
/// The referee takes messages of 1 MiB, and a reply with a note can have over 5 KB.
const EVENTS_PER_MESSAGE: usize = 100;
/// The referee's own statuses. Any other comes from a broken connection or a proxy.
const REFUSALS: [Code; 5] = [
    Code::Unauthenticated,
    Code::FailedPrecondition,
    Code::DeadlineExceeded,
    Code::InvalidArgument,
    Code::Aborted,
];
const USAGE: &str = "\
A bot is started by the arena: try `arena run --game ambush --bot . --bot random`.
To play as a remote entrant, set ARENA_ADDRESS and ARENA_TOKEN.";

/// Plays until the referee has no more matches.
pub fn run<B: Bot>() -> ExitCode {
    let (Some(address), Some(token)) = (setting("ARENA_ADDRESS"), setting("ARENA_TOKEN")) else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let mut connection = Connection {
        address,
        token,
        dropped: None,
    };
    match connection.keep_playing::<B>() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}

fn setting(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

struct Connection {
    address: String,
    token: String,
    /// Since when the referee has been out of reach.
    dropped: Option<Instant>,
}

impl Connection {
    fn is_remote(&self) -> bool {
        !self.address.starts_with("unix:")
    }

    fn keep_playing<B: Bot>(&mut self) -> Result<(), Box<dyn Error>> {
        // The worker keeps the connection alive. The bot thinks on this thread, where it may block.
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(1)
            .enable_all()
            .build()?;
        let _context = runtime.enter();
        let endpoint = self.endpoint()?;
        let rules = setting("ARENA_RULES_ADDRESS");
        let rules = rules.as_deref().map(Service::dial).transpose()?;
        while let Err(status) = self.play(&endpoint, Player::<B>::new(rules.as_ref())) {
            let (code, message) = (status.code(), status.message());
            let failure = format!("Referee at {}: {code:?}: {message}", self.address);
            // A status with a source was made on this side, from a fault of the connection.
            let is_refusal = REFUSALS.contains(&code) && status.source().is_none();
            match self.dropped {
                _ if is_refusal || !self.is_remote() => return Err(failure.into()),
                Some(since) if since.elapsed() > REDIAL_FOR => return Err(failure.into()),
                Some(_) => {}
                None => {
                    self.dropped = Some(Instant::now());
                    eprintln!("{failure}\nTrying again for {} s.", REDIAL_FOR.as_secs());
                }
            }
            thread::sleep(Duration::from_millis(200));
        }
        Ok(())
    }

    fn endpoint(&self) -> Result<Endpoint, Box<dyn Error>> {
        if !self.is_remote() {
            // No pings: they would time out while a sandboxed bot is paused.
            return Ok(self.address.parse()?);
        }
        let trusted = setting("ARENA_TLS");
        let scheme = if trusted.is_some() { "https" } else { "http" };
        let endpoint = Endpoint::from_shared(format!("{scheme}://{}", self.address))
            .map_err(|_| format!("ARENA_ADDRESS {:?} is not host:port", self.address))?
            .connect_timeout(Duration::from_secs(20))
            .http2_keep_alive_interval(Duration::from_secs(10));
        let Some(trusted) = trusted else {
            return Ok(endpoint);
        };
        tls::secure(endpoint, &trusted)
            .map_err(|error| format!("ARENA_TLS must be `system` or a certificate: {error}").into())
    }

    /// Plays on one stream, until it ends.
    fn play<B: Bot>(&mut self, endpoint: &Endpoint, mut player: Player<B>) -> Result<(), Status> {
        let (outbox, requests) = unbounded_channel();
        let (deliveries, inbox) = mpsc::channel();
        let channel = endpoint.connect_lazy();
        tokio::spawn(async move {
            if let Err(status) = receive(channel, requests, &deliveries).await {
                let _ = deliveries.send(Err(status));
            }
        });
        let send = |answers: Vec<Answer>| {
            let mut events = answers
                .into_iter()
                .map(|event| pb::BotEvent { event: Some(event) });
            while events.len() > 0 {
                let events = events.by_ref().take(EVENTS_PER_MESSAGE).collect();
                // If the stream is over, reading says why.
                let _ = outbox.send(pb::PlayRequest { events });
            }
        };
        send(vec![Answer::Hello(pb::Hello {
            protocol_version: PROTOCOL_VERSION,
            token: self.token.clone(),
            capacity: B::CAPACITY,
        })]);
        for first in &inbox {
            // Take all that has arrived, so that a bot that has fallen behind can catch up.
            for delivery in iter::once(first).chain(inbox.try_iter()) {
                let (message, arrived) = delivery?;
                self.dropped = None;
                player.hear(message.events, arrived);
            }
            send(player.answer());
        }
        Ok(())
    }
}

/// A message and when it arrived, or why the stream failed.
type Delivery = Result<(pb::PlayResponse, Instant), Status>;

async fn receive(
    channel: Channel,
    requests: UnboundedReceiver<pb::PlayRequest>,
    deliveries: &Sender<Delivery>,
) -> Result<(), Status> {
    let mut client = RefereeServiceClient::new(channel).max_decoding_message_size(usize::MAX);
    let call = client.play(UnboundedReceiverStream::new(requests));
    let mut stream = call.await?.into_inner();
    while let Some(message) = stream.message().await? {
        let _ = deliveries.send(Ok((message, Instant::now())));
    }
    Ok(())
}
