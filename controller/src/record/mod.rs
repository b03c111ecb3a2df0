//! What the controller knows of one object's resource. The record is the truth, and status is a view of it.
//!
//! These types are a stored format: a field may be added with a default, but none may change its meaning
//! without a new `stored::FORMAT` and a migration.

mod export;
mod holder;
mod operation;
mod stored;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use trestle_proto::Path;

pub use self::holder::Holder;
pub use self::operation::{
    Basis, Completed, Ending, Intent, Operation, OperationId, OperationKind, SecretVersion, Trigger,
};
pub use self::stored::{Outline, RECORD_LABEL, RecordError, record_name};
use crate::api::ConfigRef;
use crate::digest::Digest;
use crate::object::Key;

/// It has no `Debug`, because it holds secrets.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record {
    pub key: Key,
    pub uid: String,
    pub type_name: String,
    /// Whether it ever had, or set about making, a resource. Until then it vouches for nothing.
    pub established: bool,
    /// Whether the resource came from one of our creates.
    pub created: bool,
    pub external_name: Option<String>,
    /// Where the resource was last seen, or is being made.
    pub place: Option<Place>,
    /// Marks the resource as this object's, against other objects that name it.
    pub claim: Option<Digest>,
    pub resource: Option<Resource>,
    /// The resource as the provider's previous version held it, until an operation makes that obsolete.
    pub former: Option<Resource>,
    /// The provider version that last found the resource in order, or changed it.
    pub vouched_by: Option<String>,
    /// A create that returned no state, yet may have left a resource.
    pub attempt: Option<Attempt>,
    /// Attributes that an unsuccessful update may have changed, each with its other possible value as JSON.
    pub doubts: BTreeMap<String, String>,
    pub inheritance: Inheritance,
    pub references: BTreeMap<String, Resolution>,
    pub write_only: BTreeMap<String, WriteOnly>,
    /// The inputs that the resource is known to reflect.
    pub applied: Option<Basis>,
    /// The inputs that were last found in order. Unlike `applied`, it also moves where we may not update.
    pub settled: Option<Digest>,
    pub streak: Option<Streak>,
    /// The inputs for which the resource was last destroyed, to be made anew.
    pub replaced_for: Option<Digest>,
    /// The state was rebuilt rather than recorded, so the first change waits for approval.
    pub rebuilt: bool,
    pub plan: Option<PendingPlan>,
    pub intent: Option<Intent>,
    /// The last operation, while it counts as lost only because its bridge is out of reach.
    pub overdue: Option<Intent>,
    /// The latest of those that were still overdue when the object moved on.
    pub given_up: Vec<OperationId>,
    pub last: Option<Completed>,
}

impl Record {
    pub fn new(key: &Key, uid: &str, type_name: &str) -> Self {
        Self { key: key.clone(), uid: uid.to_owned(), type_name: type_name.to_owned(), ..Self::default() }
    }

    /// After a rollback of the provider, the state that it can read is the one that it wrote.
    pub fn for_provider(mut self, version: &str) -> Self {
        if let Some(former) = self.former.take_if(|former| former.provider_version == version) {
            self.resource = Some(former);
        }
        self
    }

    /// Takes in what a read has found.
    pub fn refresh(&mut self, found: Resource) {
        let upgraded = self.resource.take().filter(|old| old.provider_version != found.provider_version);
        self.former = upgraded.or(self.former.take());
        self.resource = Some(found);
    }

    /// The resource, unless the last read found it gone.
    pub fn existing(&self) -> Option<&Resource> {
        self.resource.as_ref().filter(|resource| !resource.missing)
    }

    /// The last operation, if it went wrong and nothing has put that right since.
    pub fn failure(&self) -> Option<&Completed> {
        self.last.as_ref().filter(|last| last.ending != Ending::Succeeded && last.superseded.is_none())
    }

    /// The operation whose result would be recorded if it came.
    pub fn awaited(&self) -> Option<&Intent> {
        self.intent.as_ref().or(self.overdue.as_ref())
    }

    /// From here on, a late result would overwrite what is newer.
    pub fn move_on(&mut self) {
        self.given_up.extend(self.overdue.take().map(|intent| intent.operation.id));
        self.given_up.drain(..self.given_up.len().saturating_sub(8));
    }

    /// Drops what was known of the resource, and keeps the object's own history.
    pub fn forget_resource(&mut self) {
        self.move_on();
        self.resource = None;
        self.former = None;
        self.attempt = None;
        self.claim = None;
        self.created = false;
        self.applied = None;
        self.settled = None;
        self.doubts.clear();
        self.inheritance = Inheritance::default();
    }
}

/// A ProviderConfig, and a digest of its settings that are not secret: a rotation is no move.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub config: Option<ConfigRef>,
    pub settings: Digest,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Resource {
    /// The `id` attribute, where the type has one.
    pub id: Option<TerraformId>,
    /// The ID that the spec spelled when the resource was made or found.
    pub found_as: Option<TerraformId>,
    pub provider_version: String,
    pub schema_version: i64,
    /// Terraform's state JSON, as text so that numbers stay exact.
    pub state: String,
    #[serde(with = "stored::base64")]
    pub private: Vec<u8>,
    /// The provider's identity data as it sent it (msgpack), or nothing.
    #[serde(with = "stored::base64")]
    pub identity: Vec<u8>,
    /// Why its create did not finish.
    pub incomplete: Option<String>,
    /// The last read did not find it. The state is kept, in case it comes back.
    pub missing: bool,
}

impl Resource {
    pub fn import_id(&self) -> Option<&TerraformId> {
        self.found_as.as_ref().or(self.id.as_ref())
    }
}

/// What a provider imports a resource by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TerraformId(pub String);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Attempt {
    /// Absent where only the cloud knows the ID.
    pub lookup: Option<TerraformId>,
    pub external_name: Option<String>,
}

/// The paths that follow the cloud rather than the spec.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Inheritance {
    /// The next plan chooses them, from the paths that the create did not specify.
    Open {
        specified: Vec<Path>,
    },
    Chosen(Vec<Path>),
}

impl Default for Inheritance {
    fn default() -> Self {
        Self::Open { specified: Vec::new() }
    }
}

/// What a reference or selector came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resolution {
    /// Of the reference as written: another one resolves afresh.
    pub request: Digest,
    pub targets: Vec<Key>,
    pub values: Vec<String>,
}

/// A write-only value last sent to the provider, which keeps no trace of it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct WriteOnly {
    pub digest: Digest,
    pub changes: i64,
    /// No apply has succeeded with it yet.
    pub pending: bool,
}

/// Successful applies in a row that no empty plan has confirmed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Streak {
    pub inputs: Digest,
    pub applies: u32,
    pub paths: Vec<Path>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct PendingPlan {
    /// Of the whole change, secrets included. The published id is random, so that it gives nothing away.
    pub digest: Digest,
    pub view: PlanView,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanView {
    pub id: String,
    pub action: PlanAction,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<ChangeView>,
    /// How many more changes there are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub omitted: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlanAction {
    Create,
    Update,
    Replace,
    Delete,
    /// Take over a resource that exists.
    Adopt,
    /// Let go of the recorded resource, and leave it as it is.
    Abandon,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChangeView {
    pub path: String,
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub from: Json,
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub to: Json,
    #[serde(default)]
    pub forces_replacement: bool,
}
