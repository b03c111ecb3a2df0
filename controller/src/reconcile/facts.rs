//! What one pass knows. It starts with the object and its record, and learns the rest as `decide` asks.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use trestle_proto::plan::Action as Effect;
use trestle_proto::{Path, Problem, Scrubber, Value};

use crate::api::{Desired, Kind, Match, Names, Terms};
use crate::bridge::{Configuration, Planned, State};
use crate::cluster::{Dependent, Standing};
use crate::digest::Digest;
use crate::object::{CANCEL_OPERATION, Key, Object, POLL_INTERVAL, REQUESTED_AT};
use crate::options::{Options, duration};
use crate::record::{
    Claim, Completed, Edges, Holder, InputVersions, Operation, OperationKind, Record, Resolution,
    SecretVersion, StoredState, TerraformId, WriteOnly,
};
use crate::status::Status;

/// The shortest `crossplane.io/poll-interval` that is honoured.
const MIN_POLL: Duration = Duration::from_secs(1);

/// A deletion that waits names this many of its dependents.
pub const NAMED_DEPENDENTS: usize = 5;

pub struct Facts {
    pub kind: Arc<Kind>,
    pub options: Arc<Options>,
    pub key: Key,
    pub object: Object,
    /// As the object shows it now.
    pub status: Status,
    /// A blank one, if none is stored.
    pub record: Record,
    /// Why the stored record cannot be read.
    pub unreadable: Option<String>,
    pub mode: Mode,
    pub now: Timestamp,
    /// Random, and new for each pass: the source of an operation's or a plan's id.
    pub nonce: u128,
    /// Only a poll is told of it, and only if the record has not been written since.
    pub empty_plan: Option<EmptyPlan>,
    pub learned: Learned,
}

/// The last plan of an object that is Synced. It is kept in memory, so a restart forgets it.
#[derive(Clone)]
pub struct EmptyPlan {
    pub at: Timestamp,
    /// The revision of the provider's configuration.
    pub configuration: Digest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Reconcile,
    /// The first pass after a start: an object that is Synced waits for its poll.
    Startup,
    /// This controller is not in charge of the object. It records the outcomes of its own operations.
    RecordOnly,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Question {
    Outcome,
    CrdDeleting,
    /// The objects whose resources may have to go before this one's.
    Dependents,
    Inputs,
    Configuration,
    /// A refresh of the recorded state, with these values changed in it.
    Read(Edits),
    Lookup(TerraformId),
    /// What the data source of `lookup_by` finds.
    Search(Terms),
    Validate(Goal),
    Plan(Goal),
    /// The other objects that hold this claim. With `reserve`, it is set aside for this one until the pass ends.
    Holders {
        claim: Claim,
        reserve: bool,
    },
    /// What an ID gives through that object's ProviderConfig, and through this one's.
    Compare(Key, TerraformId),
}

/// The answers so far.
#[derive(Default)]
pub struct Learned {
    pub outcome: Option<Outcome>,
    pub crd_deleting: Option<Answer<bool>>,
    pub dependents: Option<Answer<Vec<Dependent>>>,
    /// They come with `inputs` and with `configuration`, even where those are waited for.
    pub sources_of_spec: Option<Followed>,
    pub sources_of_config: Option<Followed>,
    pub inputs: Option<Answer<Inputs>>,
    pub configuration: Option<Answer<Arc<Configuration>>>,
    /// What the cloud says of itself, where the kind's IDs depend on that. It comes with `configuration`.
    pub discovered: Option<Arc<serde_json::Value>>,
    /// Why the data source that describes the account could not be read.
    pub discovery_error: Option<String>,
    pub reads: BTreeMap<Edits, Answer<Option<Observed>>>,
    pub lookups: BTreeMap<TerraformId, Answer<Lookup>>,
    pub searches: BTreeMap<Terms, Answer<Match>>,
    pub validations: BTreeMap<Goal, Answer<Vec<Problem>>>,
    pub plans: BTreeMap<Goal, Answer<Plan>>,
    pub holders: BTreeMap<(Claim, bool), Vec<Holder>>,
    pub comparisons: BTreeMap<(Key, TerraformId), Answer<Comparison>>,
    pub published: Option<Answer<()>>,
    /// The Secrets whose passwords are generated have them.
    pub generated: Option<Answer<()>>,
    /// `--max-operations` is reached.
    pub saturated: bool,
    /// The bridge has been asked to cancel the running operation.
    pub cancel: Option<Result<(), String>>,
    /// The state that the provider has returned is too large for a record.
    pub oversized: bool,
}

pub type Answer<T> = Result<T, Obstacle>;
pub type Edits = Vec<(Path, Value)>;

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    Invalid(String),
    Waiting(Wait, String),
    Failed(String),
    Crashed(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    Reference,
    Secret,
    ProviderConfig,
    Approval,
    Finalizers,
    Dependents,
    Slot,
}

/// What became of the record's open operation.
pub enum Outcome {
    Running,
    /// The provider answered. An error may come with a state.
    Answered {
        state: Option<Box<Observed>>,
        problems: Vec<Problem>,
    },
    /// It started, and its answer will never come.
    Lost(String),
    /// The same, because it has crashed a process that nothing else used.
    Crashed(String),
    /// It never reached a provider, and now never will. With the error, if this controller saw one.
    NeverStarted(Option<String>),
    /// It is in another bridge's journal. With whether that bridge's pod exists, if it named one.
    OutOfReach {
        pod_exists: Option<bool>,
    },
    /// The bridge could not be asked.
    Unknown(String),
}

/// What a spec depends on.
#[derive(Default)]
pub struct Followed {
    pub edges: Edges,
    /// The targets of references, and the Secrets, that are not there yet.
    pub awaited: BTreeSet<Key>,
    /// Each source, as it stood when its values were taken.
    pub read: Vec<(Names, Key, Arc<Standing>)>,
}

pub struct Inputs {
    pub desired: Desired,
    pub versions: InputVersions,
    pub references: BTreeMap<String, Resolution>,
    /// A Secret or a reference that only `initProvider` names is missing.
    pub unavailable: Option<Obstacle>,
    /// The field manager that wrote the data of each Secret last. A cached Secret does not tell.
    pub writers: Vec<(SecretVersion, String)>,
}

/// A state, and the form in which the record would hold it.
#[derive(Clone)]
pub struct Observed {
    pub state: State,
    pub stored: StoredState,
}

pub enum Lookup {
    Found(Box<Observed>),
    /// The import failed, and a read of a state made without it has found this.
    OnlyRead(Box<Observed>),
    Absent,
    /// The import failed with this error, and a read of a state made without it has not found the resource either.
    Refused {
        why: String,
        read_finds_nothing: bool,
    },
    /// The import failed, and a read returned this state, as it does whatever it is given.
    Unconfirmed(Box<Observed>),
}

#[derive(Clone)]
pub enum Comparison {
    SameCredentials,
    /// The other object's resource is changing.
    Busy,
    Unreadable,
    /// Neither has the resource, and the other object is trying to create it.
    Creating,
    /// Null for a resource that is not found.
    Reads {
        theirs: [Value; 2],
        ours: Value,
    },
}

/// What to validate or plan.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Goal {
    Create,
    /// The way to the spec, from what `Question::Read(from)` gave.
    Update {
        from: Edits,
        inherited: Vec<Path>,
    },
    /// These values, and no other change.
    Edit(Edits),
    /// With these values in the state that the provider is given.
    Delete(Edits),
}

impl Goal {
    pub fn inherited(&self) -> &[Path] {
        if let Self::Update { inherited, .. } = self { inherited } else { &[] }
    }
}

pub struct Plan {
    pub effect: Effect,
    pub prior: Value,
    pub planned: Planned,
    pub write_only: BTreeMap<String, WriteOnly>,
    /// Write-only values that the provider has yet to be given.
    pub rewritten: Vec<Path>,
}

impl Plan {
    /// The paths that force a replacement.
    pub fn forcing(&self) -> &[Path] {
        if let Effect::Replace(paths) = &self.effect { paths } else { &[] }
    }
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
        let (status, record) = (Status::of(&object), Record::new(&key, object.uid(), &kind.qualified_type()));
        let (unreadable, mode, learned) = (None, Mode::Reconcile, Learned::default());
        Self {
            kind,
            options,
            key,
            object,
            status,
            record,
            unreadable,
            mode,
            now,
            nonce,
            empty_plan: None,
            learned,
        }
    }

    /// After the record has changed to another state.
    pub fn forget_observations(&mut self) {
        let Learned { reads, validations, plans, inputs, published, .. } = &mut self.learned;
        (*reads, *validations, *plans, *inputs, *published) = Default::default();
    }

    pub fn known_inputs(&self) -> Option<&Inputs> {
        self.learned.inputs.as_ref()?.as_ref().ok()
    }

    pub fn known_configuration(&self) -> Option<&Arc<Configuration>> {
        self.learned.configuration.as_ref()?.as_ref().ok()
    }

    pub fn observed(&self, edits: &[(Path, Value)]) -> Option<&Observed> {
        self.learned.reads.get(edits)?.as_ref().ok()?.as_ref()
    }

    /// The recorded state, if it fits the running schema.
    pub fn recorded_state(&self) -> Option<Value> {
        Value::from_json(self.record.resource()?.state.json.as_bytes(), self.kind.schema.ty()).ok()
    }

    /// The values that a failed or lost update may have left.
    pub fn unconfirmed(&self) -> Edits {
        let stored = self.record.resource().into_iter().flat_map(|resource| &resource.unconfirmed);
        self.attributes(stored).map(|(name, value)| (Path::attr(&name), value)).collect()
    }

    /// What the open operation has handed to the provider, as far as its secrets go.
    pub fn sent(&self) -> Value {
        let mut sent = self.recorded_state().unwrap_or_else(|| self.kind.schema.block.omitted());
        for (name, value) in self.attributes(self.record.awaited().into_iter().flat_map(|it| &it.attempted)) {
            sent.put(&Path::attr(&name), value);
        }
        sent
    }

    /// Whether the object was Synced for these inputs, under this provider version, with no apply since.
    pub fn is_synced_for(&self, inputs: &InputVersions) -> bool {
        self.record.history().streak.is_none()
            && self.record.resource().is_some_and(|resource| {
                resource.synced.as_ref() == Some(&inputs.inputs)
                    && resource.state.provider_version == self.kind.provider_version
            })
    }

    /// Whether the resource is known to have had the present inputs, under this version of the provider.
    pub fn is_applied(&self) -> bool {
        let applied = self.record.resource().and_then(|resource| resource.applied.as_ref());
        applied.zip(self.known_inputs()).is_some_and(|(applied, now)| applied.inputs == now.versions.inputs)
            && self.record.history().provider_version.as_ref() == Some(&self.kind.provider_version)
    }

    pub fn last_was(&self, kind: OperationKind) -> bool {
        self.record.last().is_some_and(|last| last.operation.kind == kind)
    }

    /// The name that the object asks for.
    pub fn external_name(&self) -> Option<String> {
        let target = self.record.target();
        let named = match self.object.external_name() {
            Some(name) if target.former_names.iter().any(|former| former == name) => {
                target.external_name.clone()
            }
            Some(name) => Some(name.to_owned()),
            None => self.record.resource().and(target.external_name.clone()),
        };
        named.or_else(|| self.kind.default_external_name(&self.object.0))
    }

    /// The same, unless the cloud assigns the names of this kind.
    pub fn chosen_name(&self) -> Option<String> {
        self.kind.default_external_name(&self.object.0).and(self.external_name())
    }

    /// Whether this object's resource has this name, or had it.
    pub fn has_had_name(&self, name: &str) -> bool {
        let target = self.record.target();
        target.external_name.iter().chain(&target.former_names).any(|known| known == name)
    }

    pub fn connection_details(&self, state: &Value) -> BTreeMap<String, Vec<u8>> {
        match self.kind.secret_shape(&self.object.0) {
            Ok(Some(shape)) => shape.details(state),
            _ => self.kind.connection_details(state),
        }
    }

    /// The keys of the connection Secret for which this state has a value.
    pub fn connection_keys(&self, observed: &Observed) -> BTreeSet<String> {
        let secret = self.kind.settings(&self.object.0).connection_secret;
        let details = secret.into_iter().flat_map(|_| self.connection_details(&observed.state.value));
        details.filter(|(_, value)| !value.is_empty()).map(|(key, _)| key).collect()
    }

    /// The last completion, while the status does not show it. No operation starts before it does.
    pub fn unreported(&self) -> Option<&Completed> {
        let last = self.record.last().filter(|_| self.record.running().is_none())?;
        let shown = self.status.last_operation.as_ref().is_some_and(|shown| {
            shown.sequence > last.operation.sequence
                || (shown.id == last.operation.id && shown.state == last.state())
        });
        (!shown).then_some(last)
    }

    pub fn is_to_be_cancelled(&self, operation: &Operation) -> bool {
        self.object.annotation(CANCEL_OPERATION).is_some_and(|id| id.trim() == operation.id.0)
    }

    /// A `reconcile-requested-at` that has not been echoed.
    pub fn open_request(&self) -> Option<&str> {
        let handled = self.status.last_handled_reconcile_at.as_deref();
        self.object.annotation(REQUESTED_AT).filter(|token| Some(*token) != handled)
    }

    pub fn poll_interval(&self) -> Result<Duration, String> {
        let Some(text) = self.object.annotation(POLL_INTERVAL) else { return Ok(self.options.poll) };
        Ok(duration(text).map_err(|why| format!("annotation {POLL_INTERVAL}: {why}"))?.max(MIN_POLL))
    }

    /// Knows what `valuesFrom` has taken from Secrets.
    pub fn secret_texts(&self) -> Scrubber {
        let (mut scrubber, now) =
            (Scrubber::default(), self.known_inputs().map(|it| &it.desired.from_secrets));
        now.into_iter()
            .flatten()
            .chain(&self.record.exchanged().secret_texts)
            .for_each(|text| scrubber.add(text));
        scrubber
    }

    /// Knows every secret value that this pass has met.
    pub fn scrubber(&self) -> Scrubber {
        let (mut scrubber, Learned { outcome, reads, lookups, .. }) = (self.secret_texts(), &self.learned);
        self.known_configuration().inspect(|known| known.add_secrets(&self.kind, &mut scrubber));
        let mut observed: Vec<&Observed> = reads.values().flatten().flatten().collect();
        if let Some(Outcome::Answered { state: Some(state), .. }) = outcome {
            observed.push(state);
        }
        for lookup in lookups.values() {
            if let Ok(Lookup::Found(found) | Lookup::OnlyRead(found) | Lookup::Unconfirmed(found)) = lookup {
                observed.push(found);
            }
        }
        let attempted =
            self.attributes(self.record.awaited().into_iter().flat_map(|intent| &intent.attempted));
        let unconfirmed = self.attributes(self.record.resource().into_iter().flat_map(|it| &it.unconfirmed));
        let recorded = [
            self.recorded_state().unwrap_or_default(),
            Value::Map(attempted.collect()),
            Value::Map(unconfirmed.collect()),
        ];
        let config = self.known_inputs().map(|inputs| &inputs.desired.config);
        for value in observed.into_iter().map(|it| &it.state.value).chain(&recorded).chain(config) {
            scrubber.add_secrets(&self.kind.schema.block, value);
        }
        scrubber
    }

    /// Reads attribute values that the record holds as JSON. One that no longer fits the schema is null.
    fn attributes<'a>(
        &self,
        stored: impl Iterator<Item = (&'a String, &'a String)>,
    ) -> impl Iterator<Item = (String, Value)> {
        stored.filter_map(|(name, json)| {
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
