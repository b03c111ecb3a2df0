//! What one pass knows. It starts with the object and its record, and learns the rest as `decide` asks.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use trestle_proto::plan::Action as Effect;
use trestle_proto::{Path, Problem, Scrubber, Value};

use crate::api::{Desired, Kind};
use crate::bridge::{Configuration, Planned, State};
use crate::digest::Digest;
use crate::object::{Key, Object, POLL_INTERVAL, REQUESTED_AT};
use crate::options::{Options, duration};
use crate::record::{Basis, Completed, Holder, Record, Resolution, Resource, TerraformId, WriteOnly};
use crate::status::{OperationState, Status};

/// The shortest `crossplane.io/poll-interval` that is honoured.
const MIN_POLL: Duration = Duration::from_secs(1);

pub struct Facts {
    pub kind: Arc<Kind>,
    pub options: Arc<Options>,
    pub key: Key,
    pub object: Object,
    pub status: Status,
    /// A blank one, if none is stored.
    pub record: Record,
    /// Why the stored record cannot be read.
    pub unreadable: Option<String>,
    pub duty: Duty,
    pub now: Timestamp,
    /// Random, and new for each pass: the source of an operation's or a plan's id.
    pub nonce: u128,

    pub outcome: Option<Outcome>,
    pub crd_deleting: Learned<bool>,
    pub inputs: Learned<Inputs>,
    pub configuration: Learned<Arc<Configuration>>,
    pub reads: BTreeMap<Belief, Result<Option<Observed>, Obstacle>>,
    pub lookups: BTreeMap<TerraformId, Result<Option<Observed>, Obstacle>>,
    pub plans: BTreeMap<Goal, Result<Plan, Obstacle>>,
    /// Who else holds each claim.
    pub claims: BTreeMap<Digest, Option<Holder>>,
    pub published: Learned<()>,
    /// `--max-operations` is reached.
    pub saturated: bool,
    /// The record with the operation's result does not fit in a Secret.
    pub oversized: bool,
}

/// `None` until it is asked for.
pub type Learned<T> = Option<Result<T, Obstacle>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Reconcile,
    /// The first look after a start: an object that is in order waits for its poll.
    Resume,
    /// Record the outcomes of operations, and start nothing.
    Deliver,
}

/// Why a fact could not be had.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Invalid(String),
    Waiting(Wait, String),
    Failed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Reference,
    Secret,
    ProviderConfig,
    Approval,
    Finalizers,
    Slot,
}

/// What became of the record's open operation.
pub enum Outcome {
    Running,
    /// The provider answered. An error comes with a state at times.
    Answered {
        state: Option<Box<Observed>>,
        problems: Vec<Problem>,
    },
    /// It started, and its answer will never come.
    Lost(String),
    /// It never reached a provider, and now never will. With the error, if this controller saw one.
    NeverStarted(Option<String>),
    /// It is in another bridge's journal. With whether that bridge's pod exists, if it named one.
    OutOfReach {
        pod_exists: Option<bool>,
    },
    /// The bridge could not be asked.
    Unknown(String),
}

pub struct Inputs {
    pub desired: Desired,
    pub basis: Basis,
    pub references: BTreeMap<String, Resolution>,
}

/// A state, and the form in which the record would hold it.
#[derive(Clone)]
pub struct Observed {
    pub state: State,
    pub resource: Resource,
}

/// After an unsuccessful update, which values a read starts from. It keeps those that it cannot check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Belief {
    Recorded,
    /// The record's `doubts`.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Create,
    /// From what was read under this belief, to the spec.
    Converge(Belief),
    Delete,
}

pub struct Plan {
    pub effect: Effect,
    pub prior: Value,
    pub planned: Planned,
    pub inherited: Vec<Path>,
    pub write_only: BTreeMap<String, WriteOnly>,
    /// Write-only values that the provider has yet to be given.
    pub rewritten: Vec<Path>,
}

impl Facts {
    pub fn new(
        kind: Arc<Kind>,
        options: Arc<Options>,
        key: Key,
        object: Object,
        now: Timestamp,
        nonce: u128,
    ) -> Self {
        Self {
            status: Status::of(&object),
            record: Record::new(&key, object.uid(), &kind.type_name),
            unreadable: None,
            duty: Duty::Reconcile,
            outcome: None,
            crd_deleting: None,
            inputs: None,
            configuration: None,
            reads: BTreeMap::new(),
            lookups: BTreeMap::new(),
            plans: BTreeMap::new(),
            claims: BTreeMap::new(),
            published: None,
            saturated: false,
            oversized: false,
            kind,
            options,
            key,
            object,
            now,
            nonce,
        }
    }

    /// After the record has come to stand for another state.
    pub fn forget_observations(&mut self) {
        self.reads.clear();
        self.plans.clear();
        (self.inputs, self.published) = (None, None);
    }

    /// The object has had a resource, under upjet or before a restore, and there is no record of it.
    pub fn has_unrecorded_past(&self) -> bool {
        let shows_resource = self.status.at_provider.as_ref().is_some_and(|state| state["id"].is_string());
        !self.record.established && (self.object.has_create_annotations() || shows_resource)
    }

    pub fn known_inputs(&self) -> Option<&Inputs> {
        self.inputs.as_ref()?.as_ref().ok()
    }

    pub fn known_configuration(&self) -> Option<&Arc<Configuration>> {
        self.configuration.as_ref()?.as_ref().ok()
    }

    pub fn observed(&self, belief: Belief) -> Option<&Observed> {
        self.reads.get(&belief)?.as_ref().ok()?.as_ref()
    }

    /// The recorded state, if the running schema can make sense of it.
    pub fn recorded_state(&self) -> Option<Value> {
        Value::from_json(self.record.resource.as_ref()?.state.as_bytes(), self.kind.schema.ty()).ok()
    }

    /// The name that the object asks for.
    pub fn external_name(&self) -> Option<String> {
        let recorded = self.record.external_name.as_deref().filter(|_| self.record.resource.is_some());
        let named = self.object.external_name().or(recorded).map(str::to_owned);
        named.or_else(|| self.kind.default_external_name(&self.object.0))
    }

    /// The last completion, while the status does not show it. Nothing else may happen before it does.
    pub fn unreported(&self) -> Option<&Completed> {
        let last = self.record.last.as_ref().filter(|_| self.record.intent.is_none())?;
        let shown = self.status.last_operation.as_ref().is_some_and(|shown| {
            shown.sequence > last.operation.sequence
                || (shown.id == last.operation.id && shown.state == OperationState::from(last.ending))
        });
        (!shown).then_some(last)
    }

    /// A `reconcile-requested-at` that has not been echoed.
    pub fn open_request(&self) -> Option<&str> {
        let handled = self.status.last_handled_reconcile_at.as_deref();
        self.object.annotation(REQUESTED_AT).filter(|token| Some(*token) != handled)
    }

    pub fn poll_interval(&self) -> Result<Duration, String> {
        match self.object.annotation(POLL_INTERVAL) {
            Some(text) => {
                Ok(duration(text).map_err(|why| format!("annotation {POLL_INTERVAL}: {why}"))?.max(MIN_POLL))
            }
            None => Ok(self.options.poll),
        }
    }

    /// Knows every secret value that this pass has met.
    pub fn scrubber(&self) -> Scrubber {
        let (mut scrubber, block) = (Scrubber::default(), &self.kind.schema.block);
        if let Some(Inputs { desired, .. }) = self.known_inputs() {
            scrubber.add_secrets(block, &desired.config);
        }
        if let Some(provider) = self.known_configuration().and_then(|known| known.block.as_ref()) {
            scrubber.add_secrets(&self.kind.provider_schema.block, provider);
        }
        let answered = match &self.outcome {
            Some(Outcome::Answered { state, .. }) => state.as_deref(),
            _ => None,
        };
        for observed in self.reads.values().chain(self.lookups.values()).flatten().flatten().chain(answered) {
            scrubber.add_secrets(block, &observed.state.value);
        }
        self.recorded_state().inspect(|state| scrubber.add_secrets(block, state));
        let attempted = self.record.awaited().into_iter().flat_map(|intent| &intent.attempted);
        let others = self.attributes(attempted.chain(&self.record.doubts)).collect();
        scrubber.add_secrets(block, &Value::Map(others));
        scrubber
    }

    /// Reads attribute values that the record holds as JSON. One that no longer fits the schema is null.
    pub fn attributes<'a>(
        &self,
        stored: impl IntoIterator<Item = (&'a String, &'a String)>,
    ) -> impl Iterator<Item = (String, Value)> {
        stored.into_iter().filter_map(|(name, json)| {
            let field = self.kind.schema.block.fields.get(name)?;
            Some((
                name.clone(),
                Value::from_json(json.as_bytes(), &field.ty()).unwrap_or_else(|_| field.omitted()),
            ))
        })
    }

    /// A provider's errors on one line, with their paths as the manifest spells them.
    pub fn describe(&self, problems: &[Problem]) -> String {
        let each =
            problems.iter().map(|problem| problem.located(|path| self.kind.spell(path, &self.object.0)));
        each.collect::<Vec<_>>().join("; ")
    }
}
