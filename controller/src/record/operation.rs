//! An operation as the record holds it: first as an intent, then as completed.

use std::collections::BTreeMap;
use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Inheritance, Search, Streak, TerraformId};
use crate::digest::Digest;
use crate::status::{LastOperation, OperationState, PastOperation, PendingChange};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OperationId(pub String);

impl fmt::Display for OperationId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OperationKind {
    Create,
    Update,
    Delete,
}

impl OperationKind {
    pub fn verb(self) -> &'static str {
        match self {
            Self::Create => "create",
            Self::Update => "update",
            Self::Delete => "delete",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trigger {
    Spec,
    Secret,
    Reference,
    Drift,
    Retry,
    Deletion,
}

/// Which spec, Secrets and references an operation or a plan used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct InputVersions {
    /// Of the whole configuration. Deleting an object uses none, and has the default.
    pub inputs: Digest,
    pub generation: i64,
    pub secrets: Vec<SecretVersion>,
    pub references: Digest,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SecretVersion {
    pub namespace: String,
    pub name: String,
    pub resource_version: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Operation {
    pub id: OperationId,
    pub sequence: u64,
    pub kind: OperationKind,
    pub trigger: Trigger,
    pub started_at: Timestamp,
    pub journal: String,
    pub pod: Option<String>,
    #[serde(rename = "basis")]
    pub inputs: InputVersions,
    /// Of the object and the credentials. A change to them cuts a backoff short.
    #[serde(rename = "circumstances")]
    pub fingerprint: Digest,
    /// The reconcile request that was open when its inputs were read.
    pub request: Option<String>,
    /// The external-name annotation as it then was, to tell a later edit from a name not yet written.
    pub annotation: Option<String>,
    /// As the manifest spells them.
    pub changed: Vec<String>,
    /// How often in a row these inputs had failed before.
    pub retries: u32,
    #[serde(default)]
    pub audit: Audit,
}

/// Who has changed what.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Audit {
    /// Masked, as in a plan.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<PendingChange>,
    /// How many more there are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub omitted: Option<usize>,
    /// The field manager whose edit of the spec or of a Secret has caused it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub manager: Option<String>,
    pub approved: bool,
    /// As in its plan.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub drift: bool,
}

impl Operation {
    pub fn shown(&self, state: OperationState, finished: Option<Timestamp>) -> PastOperation {
        let microseconds = |time: Timestamp| format!("{time:.6}");
        let operation = LastOperation {
            id: self.id.clone(),
            sequence: self.sequence,
            kind: self.kind,
            trigger: self.trigger,
            state,
            started_at: microseconds(self.started_at),
            finished_at: finished.map(microseconds),
            changed: self.changed.clone(),
            pod: self.pod.clone(),
            journal: self.journal.clone(),
        };
        PastOperation { operation, audit: self.audit.clone() }
    }
}

/// Written before the provider is called, with all that is needed to record any outcome.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Intent {
    pub operation: Operation,
    /// The name and the ID that a create's resource will have, where they are known beforehand.
    pub external_name: Option<String>,
    pub lookup: Option<TerraformId>,
    pub search: Option<Search>,
    /// As JSON, the new value of each attribute that an update changes, or of those with a secret that a create sets.
    pub attempted: BTreeMap<String, String>,
    /// What the streak becomes if it succeeds.
    pub streak: Option<Streak>,
    /// The version that planned it. The first release did not write it.
    pub provider_version: Option<String>,
    /// What the inheritance becomes if it succeeds.
    pub inheritance: Option<Inheritance>,
    /// An update of only the arguments that govern deletion. It says nothing of the rest of the spec.
    #[serde(default)]
    pub before_delete: bool,
    /// The planned state as msgpack, if the result is to be checked against it.
    #[serde(default, with = "super::format::base64")]
    pub planned: Vec<u8>,
    /// When it was first found to be in a journal out of our reach.
    pub out_of_reach_since: Option<Timestamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Completed {
    pub operation: Operation,
    pub ending: Ending,
    pub finished_at: Timestamp,
    /// The `lastTransitionTime` of both async conditions.
    pub stamp: Timestamp,
    /// When the clock was found to be earlier than `finished_at`.
    pub clock_reset_at: Option<Timestamp>,
    /// Already scrubbed.
    pub message: String,
    /// The generation at which a failure ceased to matter.
    pub superseded: Option<i64>,
    /// Why it did not succeed, where that was not the cloud's doing.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub interruption: Option<Interruption>,
}

impl Completed {
    pub fn state(&self) -> OperationState {
        match self.ending {
            _ if self.interruption == Some(Interruption::Cancelled) => OperationState::Cancelled,
            Ending::Succeeded => OperationState::Succeeded,
            Ending::Failed => OperationState::Failed,
            Ending::Lost => OperationState::Lost,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interruption {
    Cancelled,
    /// It crashed a provider's process that nothing else used.
    Crashed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Succeeded,
    Failed,
    /// Nobody knows what the cloud made of it.
    Lost,
}
