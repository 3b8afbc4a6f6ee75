//! The stream to the referee: dialling, the handshake, and dialling again after a drop.

use std::env;
use std::error::Error;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio_stream::wrappers::UnboundedReceiverStream;
use tonic::transport::Endpoint;
use tonic::{Code, Status, Streaming};

use super::pb::bot_event::Event as Answer;
use super::pb::referee_service_client::RefereeServiceClient;
use super::player::Player;
use super::{Bot, pb, tls};

const PROTOCOL_VERSION: u32 = 1;
const REDIAL_FOR: Duration = Duration::from_secs(60);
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
    // The bot thinks on this thread, while the worker keeps the connection alive.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .enable_all()
        .build()
        .expect("a thread can be started");
    match runtime.block_on(connection.keep_playing::<B>()) {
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

    async fn keep_playing<B: Bot>(&mut self) -> Result<(), Box<dyn Error>> {
        let endpoint = self.endpoint()?;
        while let Err(status) = self.play::<B>(&endpoint).await {
            let (code, message) = (status.code(), status.message());
            let failure = format!("Referee at {}: {code:?}: {message}", self.address);
            // A status with a source was made on this side, from a fault of the connection.
            let is_drop = code == Code::Unavailable || status.source().is_some();
            match self.dropped {
                _ if !(self.is_remote() && is_drop) => return Err(failure.into()),
                Some(since) if since.elapsed() > REDIAL_FOR => return Err(failure.into()),
                Some(_) => {}
                None => {
                    self.dropped = Some(Instant::now());
                    eprintln!("{failure}\nTrying again for {} s.", REDIAL_FOR.as_secs());
                }
            }
            tokio::time::sleep(Duration::from_millis(200)).await;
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

    /// Plays on one stream, until the referee ends it.
    async fn play<B: Bot>(&mut self, endpoint: &Endpoint) -> Result<(), Status> {
        let (outbox, requests) = mpsc::unbounded_channel();
        let send = |answers: Vec<Answer>| {
            let events: Vec<_> = answers
                .into_iter()
                .map(|event| pb::BotEvent { event: Some(event) })
                .collect();
            if !events.is_empty() {
                // If the stream is over, reading says why.
                let _ = outbox.send(pb::PlayRequest { events });
            }
        };
        send(vec![Answer::Hello(pb::Hello {
            protocol_version: PROTOCOL_VERSION,
            token: self.token.clone(),
            capacity: 1,
        })]);
        let mut client = RefereeServiceClient::new(endpoint.connect_lazy());
        let call = client.play(UnboundedReceiverStream::new(requests));
        let mut stream = call.await?.into_inner();
        let mut player = Player::<B>::default();
        while let Some(events) = collect(&mut stream).await? {
            self.dropped = None;
            send(player.handle(events));
        }
        Ok(())
    }
}

/// Takes all that has arrived, so that a bot that has fallen behind can catch up.
async fn collect(
    stream: &mut Streaming<pb::PlayResponse>,
) -> Result<Option<Vec<pb::RefereeEvent>>, Status> {
    let Some(pb::PlayResponse { mut events }) = stream.message().await? else {
        return Ok(None);
    };
    while let Some(message) = stream.message().now_or_never().transpose()?.flatten() {
        events.extend(message.events);
    }
    Ok(Some(events))
}
