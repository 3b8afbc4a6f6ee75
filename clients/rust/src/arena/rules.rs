//! Looks ahead through the rules service. `proto/pyramidarena/v1/rules.proto` explains each field.

use std::error::Error;
use std::sync::atomic::{AtomicU64, Ordering};

use tokio::runtime::Handle;
use tonic::transport::{Channel, Endpoint};
use tonic::{Response, Status};

use super::pb::rules_service_client::RulesServiceClient;
use super::{Observation, pb};

type Client = RulesServiceClient<Channel>;

/// Looks ahead from a turn, on the bot's clock. Values and observations are for the bot's seat.
#[derive(Clone, Copy)]
pub struct Rules<'a> {
    pub(super) service: Option<&'a Service>,
    pub(super) start: &'a pb::MatchStart,
    pub(super) prompt: &'a pb::Prompt,
    pub(super) history: &'a [pb::PlayedAction],
    pub(super) calls: &'a AtomicU64,
}

impl Rules<'_> {
    /// `count` guesses at the position now. With nothing hidden, each is the true one.
    pub fn imagine(&self, count: u32) -> Result<Vec<pb::Position>, Status> {
        let request = pb::ImagineRequest {
            r#match: Some(self.start.clone()),
            observation: self.prompt.observation.clone(),
            history: self.history.to_vec(),
            count,
            seed: self.next_seed(),
            detail: Some(self.detail()),
        };
        let response = self.call(async |client| client.imagine(request).await)?;
        Ok(response.positions)
    }

    /// The position after each legal action, or after a sample if there are too many.
    /// Their own legal actions are left out.
    pub fn expand(&self, position: &pb::Position) -> Result<Vec<pb::Position>, Status> {
        let request = pb::ExpandRequest {
            states: vec![position.state],
            seed: self.next_seed(),
            detail: Some(pb::Detail {
                skip_legal_actions: true,
                ..self.detail()
            }),
            ..Default::default()
        };
        let mut response = self.call(async |client| client.expand(request).await)?;
        Ok(response.expansions.remove(0).children)
    }

    /// The position after the actions, each by the seat that acts next.
    pub fn advance(
        &self,
        position: &pb::Position,
        actions: &[&str],
    ) -> Result<pb::Position, Status> {
        let request = pb::AdvanceRequest {
            lines: vec![line(position, actions)],
            detail: Some(self.detail()),
        };
        let mut response = self.call(async |client| client.advance(request).await)?;
        Ok(response.positions.remove(0))
    }

    /// What the bot would see of each position.
    pub fn observe(&self, positions: &[pb::Position]) -> Result<Vec<Observation>, Status> {
        let request = pb::AdvanceRequest {
            lines: positions.iter().map(|each| line(each, &[])).collect(),
            detail: Some(pb::Detail {
                seat: self.start.seat,
                observation: true,
                skip_legal_actions: true,
                ..Default::default()
            }),
        };
        let response = self.call(async |client| client.advance(request).await)?;
        let packed = response.positions.iter().flat_map(|each| &each.observation);
        Ok(packed.map(Observation::from).collect())
    }

    /// The averages of `count` random games from each position.
    /// A game stops after `depth` decisions, or with 0 at its end.
    pub fn playouts(
        &self,
        positions: &[pb::Position],
        count: u32,
        depth: u32,
    ) -> Result<Vec<pb::Outcome>, Status> {
        let request = pb::PlayoutsRequest {
            states: positions.iter().map(|each| each.state).collect(),
            count,
            depth,
            seed: self.next_seed(),
            value_seat: Some(self.start.seat),
            ..Default::default()
        };
        let response = self.call(async |client| client.playouts(request).await)?;
        Ok(response.outcomes)
    }

    /// Any call of the service, for what the other methods leave out:
    /// `rules.call(async |client| client.redraw(request).await)`.
    pub fn call<T>(
        &self,
        call: impl AsyncFnOnce(&mut Client) -> Result<Response<T>, Status>,
    ) -> Result<T, Status> {
        let Some(service) = self.service else {
            return Err(Status::failed_precondition(
                "there is no rules service: put `rules = true` in bot.toml, or set ARENA_RULES_ADDRESS",
            ));
        };
        let response = service.runtime.block_on(call(&mut service.client.clone()));
        response.map(Response::into_inner)
    }

    fn detail(&self) -> pb::Detail {
        pb::Detail {
            seat: self.start.seat,
            value: true,
            ..Default::default()
        }
    }

    /// It follows from the match's seed, so that the match can be played again.
    fn next_seed(&self) -> u64 {
        self.start.seed + 1 + self.calls.fetch_add(1, Ordering::Relaxed)
    }
}

fn line(position: &pb::Position, actions: &[&str]) -> pb::Line {
    pb::Line {
        state: position.state,
        actions: actions.iter().map(ToString::to_string).collect(),
    }
}

/// The connection to the bot's rules service.
pub(super) struct Service {
    client: Client,
    runtime: Handle,
}

impl Service {
    /// It makes a first call too, so that no clock runs while it connects.
    pub(super) fn dial(address: &str) -> Result<Self, String> {
        let runtime = Handle::current();
        let client = runtime.block_on(connect(address)).map_err(|error| {
            format!("No rules service answers at ARENA_RULES_ADDRESS, {address}: {error}")
        })?;
        Ok(Self { client, runtime })
    }
}

async fn connect(address: &str) -> Result<Client, Box<dyn Error>> {
    let scheme = if address.starts_with("unix:") {
        ""
    } else {
        "http://"
    };
    let endpoint: Endpoint = format!("{scheme}{address}").parse()?;
    let mut client = Client::new(endpoint.connect_lazy()).max_decoding_message_size(usize::MAX);
    let request = pb::StartRequest {
        game: "ambush".into(),
        ..Default::default()
    };
    client.start(request).await?;
    Ok(client)
}
