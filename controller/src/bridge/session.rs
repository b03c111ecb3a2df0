//! Terraform's resource calls for one kind, sent through the bridge to one provider configuration.

use std::sync::Arc;

use bytes::Bytes;
use trestle_proto::client::{self, Client, Planned, State, TerraformId};
use trestle_proto::metadata::has_crashed;
use trestle_proto::tfplugin6::{RawState, apply_resource_change, upgrade_resource_identity};
use trestle_proto::{Path, Problem, Schema, Scrubber, Value, ValueError, errors};

use super::{Configuration, Instances, Route};
use crate::api::Kind;
use crate::object::Key;
use crate::record::{OperationId, StoredState};

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The provider answered, with errors.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("; "))]
    Problems(Vec<Problem>),
    #[error("{0}")]
    Failed(String),
    /// The call crashes the provider, also in a process that nothing else uses.
    #[error("{0}")]
    Crashed(String),
}

impl CallError {
    pub(super) fn check(problems: Vec<Problem>) -> Result<(), Self> {
        if problems.is_empty() { Ok(()) } else { Err(Self::Problems(problems)) }
    }

    pub fn scrubbed(mut self, scrubber: &Scrubber) -> Self {
        let texts = match &mut self {
            Self::Problems(problems) => {
                problems.iter_mut().flat_map(|it| [&mut it.summary, &mut it.detail]).collect()
            }
            Self::Failed(why) | Self::Crashed(why) => vec![why],
        };
        texts.into_iter().for_each(|text| *text = scrubber.scrub(text));
        self
    }
}

impl From<tonic::Status> for CallError {
    fn from(status: tonic::Status) -> Self {
        let why = status.message().to_owned();
        if has_crashed(&status) { Self::Crashed(why) } else { Self::Failed(why) }
    }
}

impl From<client::Error> for CallError {
    fn from(error: client::Error) -> Self {
        match error {
            client::Error::Problems(problems) => Self::Problems(problems),
            error => Self::Failed(error.to_string()),
        }
    }
}

impl From<ValueError> for CallError {
    fn from(error: ValueError) -> Self {
        client::Error::Value(error).into()
    }
}

#[derive(Clone)]
pub struct Session {
    instances: Arc<Instances>,
    kind: Arc<Kind>,
    configuration: Arc<Configuration>,
    route: Route,
}

/// The `send` of a [`Client`] call: this method of the bridge, on the session's instance.
macro_rules! send {
    ($session:ident . $method:ident) => {
        |request| async move {
            let Session { instances, kind, configuration, route } = $session;
            let send = || instances.bridge.$method(route, Clone::clone(&request));
            instances.call(kind, route, configuration, send, |response| &response.diagnostics).await
        }
    };
}

impl Session {
    pub fn new(
        instances: Arc<Instances>,
        kind: Arc<Kind>,
        configuration: Arc<Configuration>,
        subject: Key,
    ) -> Self {
        Self {
            route: Route { instance: configuration.instance(&kind.provider), subject },
            instances,
            kind,
            configuration,
        }
    }

    /// The recorded state, in the running provider's schema.
    pub async fn load(&self, stored: &StoredState) -> Result<State, CallError> {
        let Kind { schema, provider_version, .. } = &*self.kind;
        if stored.schema_version > schema.version {
            return Err(CallError::Failed(format!(
                "the state was written by provider version {:?} in schema {}, newer than the running schema {}: \
                 go back to that provider version",
                stored.provider_version, stored.schema_version, schema.version
            )));
        }
        let private = Bytes::from(stored.private.clone());
        // A state that this provider version wrote needs no upgrade, which saves a call on each poll.
        if !provider_version.is_empty()
            && (&stored.provider_version, stored.schema_version) == (provider_version, schema.version)
            && let Ok(value) = Value::from_json(stored.json.as_bytes(), schema.ty())
        {
            return Ok(State { value, private, identity: stored.identity.clone().into() });
        }
        self.client().upgrade(&stored.json, stored.schema_version, private, send!(self.upgrade)).await
    }

    /// An identity as a state file has it, in the form that calls carry.
    pub async fn load_identity(&self, json: &str, version: i64) -> Result<Bytes, CallError> {
        let raw_identity = Some(RawState { json: json.to_owned().into(), ..RawState::default() });
        let request = upgrade_resource_identity::Request {
            type_name: self.kind.type_name.clone(),
            version,
            raw_identity,
        };
        let response = send!(self.upgrade_identity)(request).await?;
        CallError::check(errors(&response.diagnostics))?;
        Ok(response.upgraded_identity.and_then(|identity| identity.identity_data).unwrap_or_default().msgpack)
    }

    /// The same configuration, for another object.
    pub fn on_behalf_of(&self, kind: &Arc<Kind>, subject: &Key) -> Self {
        Self::new(self.instances.clone(), kind.clone(), self.configuration.clone(), subject.clone())
    }

    /// `None` means that the resource is gone.
    pub async fn read(&self, state: &State) -> Result<Option<State>, CallError> {
        match self.paced(self.client().read(state, send!(self.read))).await {
            Err(error @ CallError::Problems(_)) if self.kind.means_not_found(&error.to_string()) => Ok(None),
            read => read,
        }
    }

    /// Most providers only echo the ID, so a read must follow.
    pub async fn import(&self, id: &TerraformId) -> Result<Option<State>, CallError> {
        self.paced(self.client().import(id, send!(self.import))).await
    }

    pub async fn read_data(
        &self,
        type_name: &str,
        schema: &Schema,
        config: &Value,
    ) -> Result<Value, CallError> {
        self.paced(Client { type_name, schema, ..self.client() }.read_data(config, send!(self.read_data)))
            .await
    }

    pub async fn validate(&self, config: &Value) -> Result<(), CallError> {
        let Self { instances, kind, configuration, route } = self;
        let config = config.to_wire(kind.schema.ty())?;
        let send = || instances.bridge.validate_as(kind, route, Some(config.clone()));
        instances.call(kind, route, configuration, send, Vec::as_slice).await.map(drop)
    }

    /// See [`Client::plan`].
    pub async fn plan(&self, prior: &State, config: &Value, ignored: &[Path]) -> Result<Planned, CallError> {
        self.client().plan(prior, config, ignored, send!(self.plan)).await
    }

    pub async fn apply(
        &self,
        id: &OperationId,
        request: apply_resource_change::Request,
    ) -> Result<(), CallError> {
        let Self { instances, kind, configuration, route } = self;
        let (sent, apply) =
            (instances.pace(route).await, || instances.bridge.apply(route, id, request.clone()));
        let answer = instances.call(kind, route, configuration, apply, |_| &[]).await?;
        instances.heed(route, sent, &errors(&answer.diagnostics));
        Ok(())
    }

    /// For a call that goes to the cloud.
    async fn paced<T>(&self, call: impl Future<Output = Result<T, CallError>>) -> Result<T, CallError> {
        let sent = self.instances.pace(&self.route).await;
        let answer = call.await;
        if let Err(CallError::Problems(problems)) = &answer {
            self.instances.heed(&self.route, sent, problems);
        }
        answer
    }

    fn client(&self) -> Client<'_> {
        let Kind { type_name, schema, provider_meta, plan_destroy, .. } = &*self.kind;
        Client { type_name, schema, provider_meta: provider_meta.as_deref(), plan_destroy: *plan_destroy }
    }
}
