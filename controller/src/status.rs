//! The status of a managed resource, as it is stored.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::object::Object;
use crate::record::{Audit, OperationId, OperationKind, SecretVersion, Trigger};

pub const ASYNC_OPERATION: &str = "AsyncOperation";
pub const LAST_ASYNC_OPERATION: &str = "LastAsyncOperation";
pub const RECONCILING: &str = "Reconciling";
pub const STALLED: &str = "Stalled";
pub const SYNCED: &str = "Synced";
pub const READY: &str = "Ready";

/// The reasons of conditions that are read back, away from where they are written.
pub mod reason {
    pub const CHECK_OVERDUE: &str = "CheckOverdue";
    pub const CREATING: &str = "Creating";
    pub const CREATE_FAILED: &str = "CreateFailed";
    pub const CREATE_INCOMPLETE: &str = "CreateIncomplete";
    pub const DELETING: &str = "Deleting";
    pub const INVALID_SPEC: &str = "InvalidSpec";
    pub const PROVIDER_CRASHED: &str = "ProviderCrashed";
    pub const RECONCILE_ERROR: &str = "ReconcileError";
    pub const RECONCILE_PAUSED: &str = "ReconcilePaused";
    pub const WAITING_FOR_APPROVAL: &str = "WaitingForApproval";
    pub const WAITING_FOR_DEPENDENTS: &str = "WaitingForDependents";
    /// What the reason of every wait begins with.
    pub const WAITING: &str = "WaitingFor";
}

const MAX_MESSAGE_BYTES: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    pub observed_generation: i64,
    pub conditions: Vec<Condition>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at_provider: Option<Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub external_name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_operation: Option<LastOperation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_handled_reconcile_at: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub applied_secrets: Vec<SecretVersion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<PendingPlan>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inherited: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub resolved_references: Vec<ResolvedReference>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub depends_on: Vec<String>,
    /// The newest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub history: Vec<PastOperation>,
}

impl Status {
    /// Status is only a view of the record, so one that somebody has mangled is simply written anew.
    pub fn of(object: &Object) -> Self {
        Self::deserialize(&object.0["status"]).unwrap_or_default()
    }

    pub fn condition(&self, kind: &str) -> Option<&Condition> {
        self.conditions.iter().find(|condition| condition.kind == kind)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    #[serde(rename = "type")]
    pub kind: String,
    pub status: Truth,
    pub reason: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub message: String,
    pub last_transition_time: Timestamp,
    #[serde(default)]
    pub observed_generation: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Truth {
    True,
    False,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LastOperation {
    pub id: OperationId,
    pub sequence: u64,
    #[serde(rename = "type")]
    pub kind: OperationKind,
    pub trigger: Trigger,
    pub state: OperationState,
    pub started_at: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub finished_at: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pod: Option<String>,
    pub journal: String,
}

/// Records store it too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastOperation {
    #[serde(flatten)]
    pub operation: LastOperation,
    #[serde(flatten)]
    pub audit: Audit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OperationState {
    Running,
    Succeeded,
    Failed,
    Lost,
    Cancelled,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ResolvedReference {
    pub field: String,
    pub targets: Vec<String>,
    pub values: Vec<String>,
}

/// Records store it too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PendingPlan {
    pub id: String,
    pub action: PlanAction,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<PendingChange>,
    /// How many more changes there are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub omitted: Option<usize>,
    /// The resource has matched these very inputs, so no edit explains the change.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drift: bool,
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
pub struct PendingChange {
    pub path: String,
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub from: Json,
    #[serde(default, skip_serializing_if = "Json::is_null")]
    pub to: Json,
    #[serde(default)]
    pub forces_replacement: bool,
}

/// Condition times are whole seconds, because Go clients round them when they write an object back.
pub fn whole_second(time: Timestamp) -> Timestamp {
    Timestamp::from_second(time.as_second()).unwrap_or(time)
}

/// Cuts a long text in the middle: providers say first what they tried, and last what the cloud answered.
pub fn bounded(text: &str) -> String {
    let text = text.trim();
    if text.len() <= MAX_MESSAGE_BYTES {
        return text.to_owned();
    }
    let half = MAX_MESSAGE_BYTES / 2 - 4;
    format!(
        "{} ... {}",
        &text[..text.floor_char_boundary(half)],
        &text[text.ceil_char_boundary(text.len() - half)..]
    )
}
