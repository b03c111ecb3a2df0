//! What the controller knows of one object's resource. The record is the truth, and status is a view of it.
//!
//! A record is in one [`Binding`] and one [`Activity`]. It hands out no mutable reference, so it changes only by
//! the methods in `transitions`. `format` converts it to and from what is stored.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod claim;
mod export;
mod format;
mod needs;
mod operation;
pub mod parts;
mod secret;
#[cfg(test)]
mod tests;
mod transitions;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use trestle_proto::client::State;
pub use trestle_proto::client::TerraformId;
use trestle_proto::{Path, ValueError};

pub use self::claim::{Claim, Holder};
pub use self::export::terraform_state;
pub use self::format::base64;
pub use self::needs::{Edges, Needs};
pub use self::operation::{
    Audit, Completed, Ending, InputVersions, Intent, Interruption, Operation, OperationId, OperationKind,
    SecretVersion, Trigger,
};
pub use self::secret::{Outline, RECORD_LABEL, RECORD_TYPE, RecordError, record_name};
pub use self::transitions::union;
use crate::api::{ConfigRef, Kind, Terms};
use crate::digest::Digest;
use crate::object::Key;
use crate::status::{OperationState, PastOperation, PendingPlan, PlanAction};
use crate::tfstate::Placement;

const MAX_HISTORY: usize = 10;

/// It has no `Debug`, because it holds secrets.
#[derive(Clone, Default, PartialEq)]
pub struct Record {
    key: Key,
    uid: String,
    type_name: String,
    binding: Binding,
    activity: Activity,
    target: Target,
    inheritance: Inheritance,
    proposal: Option<Proposal>,
    history: History,
    exchanged: Exchanged,
    /// Where `import` found it.
    terraform: Option<Placement>,
}

/// Which resource is this object's, if any.
#[derive(Clone, Default, PartialEq)]
pub enum Binding {
    /// Nothing is recorded: the object is new, comes from upjet, or has lost its record.
    #[default]
    Unknown,
    /// It has none.
    Vacant,
    /// A create returned no state, and may have left a resource.
    Attempted(Attempt),
    /// It has found a resource that it does not own: it only observes, or the resource does not fit its spec.
    Imported(Resource),
    /// It owns this resource.
    Bound(Resource),
}

/// What is being done to the resource.
#[derive(Clone, Default, PartialEq)]
pub enum Activity {
    #[default]
    Idle,
    Running(Intent),
    /// Reported as lost, because its bridge is out of reach. A late result is still recorded.
    Overdue(Intent),
}

#[derive(Clone, Default, PartialEq)]
pub struct Resource {
    pub state: StoredState,
    /// As the provider's previous version wrote it, for a rollback. The next operation drops it.
    pub former: Option<StoredState>,
    pub origin: Origin,
    /// The ID that the spec gave when the resource was made or found.
    pub found_as: Option<TerraformId>,
    /// An observer's spec has led to it, and not just its external name.
    pub named_by_spec: bool,
    /// The error of a create that did not finish.
    pub incomplete: Option<String>,
    /// The last read did not find it. The state is kept, in case it comes back.
    pub missing: bool,
    /// Attributes that a failed or lost update may have changed, each with its other possible value as JSON.
    pub unconfirmed: BTreeMap<String, String>,
    /// The inputs that the resource is known to reflect.
    pub applied: Option<InputVersions>,
    /// The inputs for which the object was last Synced. Unlike `applied`, it moves without the Update policy too.
    pub synced: Option<Digest>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Origin {
    Created,
    #[default]
    Imported,
    /// Imported in place of a lost record or from a Terraform state, and not yet confirmed by an empty plan or an operation.
    Rebuilt,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StoredState {
    /// The `id` attribute, where the type has one.
    pub id: Option<TerraformId>,
    pub provider_version: String,
    pub schema_version: i64,
    /// Terraform's state JSON, as text so that numbers stay exact.
    #[serde(rename = "state")]
    pub json: String,
    #[serde(with = "format::base64")]
    pub private: Vec<u8>,
    /// The provider's identity data as it sent it (msgpack), or nothing.
    #[serde(with = "format::base64")]
    pub identity: Vec<u8>,
    /// The attributes with a secret that the provider was given and hands back empty. `json` has what was given.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub withheld: BTreeSet<String>,
}

impl StoredState {
    pub fn of(kind: &Kind, state: &State) -> Result<Self, ValueError> {
        Ok(Self {
            id: state.id(),
            provider_version: kind.provider_version.clone(),
            schema_version: kind.schema.version,
            json: state.value.clone().unknowns_to_null().to_json(kind.schema.ty())?,
            private: state.private.to_vec(),
            identity: state.identity.to_vec(),
            withheld: BTreeSet::new(),
        })
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Attempt {
    /// Absent where only the cloud knows the ID.
    pub lookup: Option<TerraformId>,
    pub search: Option<Search>,
    pub external_name: Option<String>,
    /// This create or one before it was lost, and may still have been running in the cloud when the next began.
    pub was_lost: bool,
}

/// How to find what a create has made, where only the cloud knows the ID. Nothing had these values when it began.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Search {
    pub terms: Terms,
    /// The create's timeout. For so long the cloud may still be at work on it.
    pub timeout_seconds: u64,
}

/// Where the resource is, was, or is being made.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Target {
    pub external_name: Option<String>,
    /// What the annotation said before the resource's ID changed. A manifest may put any of them back.
    pub former_names: Vec<String>,
    pub place: Option<Place>,
    pub claim: Option<Claim>,
}

/// A ProviderConfig, and a digest of its settings that are not secret, so that new credentials do not change it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub config: Option<ConfigRef>,
    pub settings: Digest,
}

/// Late initialisation: Terraform's `ignore_changes`, for paths that the spec leaves out.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Inheritance {
    /// The paths that follow the cloud.
    pub inherited: Vec<Path>,
    /// The paths that a spec has ever set in the cloud. Leaving one out unsets it. Unknown in an earlier release's record.
    pub specified: Option<Vec<Path>>,
    /// From a create or an import until the first empty plan or update.
    pub is_new: bool,
}

impl Default for Inheritance {
    fn default() -> Self {
        Self { inherited: Vec::new(), specified: Some(Vec::new()), is_new: true }
    }
}

/// The change in `status.plan`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Proposal {
    /// Of the whole change, secrets included. The id in the status is random, so that it gives nothing away.
    pub digest: Digest,
    #[serde(rename = "view")]
    pub plan: PendingPlan,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct History {
    pub last: Option<Completed>,
    /// Those before the last, the newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier: Vec<PastOperation>,
    pub streak: Option<Streak>,
    /// The inputs for which the resource was last destroyed, to be made anew.
    pub replaced_for: Option<Digest>,
    /// The provider version of the last create, successful update or empty plan.
    #[serde(rename = "vouchedBy")]
    pub provider_version: Option<String>,
    /// The latest overdue operations whose result is no longer wanted, because something newer was recorded.
    pub given_up: Vec<OperationId>,
}

/// Successful applies in a row that no empty plan has confirmed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    pub inputs: Digest,
    pub applies: u32,
    pub paths: Vec<Path>,
}

/// What came from other objects and went to others, and is in no state.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Exchanged {
    pub references: BTreeMap<String, Resolution>,
    pub write_only: BTreeMap<String, WriteOnly>,
    /// The keys of the connection Secret that had a value in the state.
    pub published: BTreeSet<String>,
    #[serde(skip_serializing_if = "needs::is_default")]
    pub needs: Needs,
    /// The paths that `valuesFrom` has ever filled from a Secret.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub from_secrets: BTreeSet<Path>,
    /// The texts that it took. The state may have them within any attribute, also once the Secrets are gone.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub secret_texts: BTreeSet<String>,
}

/// What a reference or selector resolved to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resolution {
    /// Of the reference as written: another one resolves afresh.
    pub request: Digest,
    pub targets: Vec<Key>,
    pub values: Vec<String>,
}

/// A write-only value last sent to the provider.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WriteOnly {
    pub digest: Digest,
    pub changes: i64,
    /// No apply has succeeded with it yet.
    pub pending: bool,
}

macro_rules! readers {
    ($($field:ident: $ty:ty),*) => { $(pub fn $field(&self) -> &$ty { &self.$field })* };
}

impl Record {
    readers!(key: Key, uid: str, binding: Binding, activity: Activity, target: Target);
    readers!(inheritance: Inheritance, proposal: Option<Proposal>, history: History, exchanged: Exchanged);
    readers!(terraform: Option<Placement>);

    pub fn is_unknown(&self) -> bool {
        matches!(self.binding, Binding::Unknown)
    }

    pub fn resource(&self) -> Option<&Resource> {
        let (Binding::Imported(resource) | Binding::Bound(resource)) = &self.binding else { return None };
        Some(resource)
    }

    /// The resource, unless the last read found it gone.
    pub fn existing(&self) -> Option<&Resource> {
        self.resource().filter(|resource| !resource.missing)
    }

    pub fn origin(&self) -> Option<Origin> {
        Some(self.resource()?.origin)
    }

    /// Whether what it has imported is known not to fit its spec.
    pub fn is_mismatch(&self) -> bool {
        matches!(self.binding, Binding::Imported(_))
            && self.proposal.as_ref().is_some_and(|proposal| proposal.plan.action == PlanAction::Replace)
    }

    pub fn running(&self) -> Option<&Intent> {
        if let Activity::Running(intent) = &self.activity { Some(intent) } else { None }
    }

    /// The operation whose result would be recorded if it came.
    pub fn awaited(&self) -> Option<&Intent> {
        let (Activity::Running(intent) | Activity::Overdue(intent)) = &self.activity else { return None };
        Some(intent)
    }

    pub fn last(&self) -> Option<&Completed> {
        self.history.last.as_ref()
    }

    /// The latest operations, the newest first. Retries in a row count once, or they would push out what they retry.
    pub fn operations(&self) -> Vec<PastOperation> {
        let running = self.running().map(|intent| intent.operation.shown(OperationState::Running, None));
        let last = self.last().map(|last| last.operation.shown(last.state(), Some(last.finished_at)));
        let mut all = Vec::from_iter(running.into_iter().chain(last).chain(self.history.earlier.clone()));
        all.dedup_by(|older, newer| [older, newer].iter().all(|it| it.operation.trigger == Trigger::Retry));
        all.truncate(MAX_HISTORY);
        all
    }

    /// The last operation, if it went wrong and nothing has put that right since.
    pub fn failure(&self) -> Option<&Completed> {
        self.last().filter(|last| last.ending != Ending::Succeeded && last.superseded.is_none())
    }
}

impl Resource {
    pub fn import_id(&self) -> Option<&TerraformId> {
        self.found_as.as_ref().or(self.state.id.as_ref())
    }
}
