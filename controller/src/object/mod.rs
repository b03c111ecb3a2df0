//! A Kubernetes object as the reconciler reads it, and the annotations that steer it.

mod key;

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value as Json, json};

pub use self::key::Key;
use crate::digest::Digest;
use crate::status::PendingPlan;

pub const FINALIZER: &str = "finalizer.managedresource.crossplane.io";

pub const EXTERNAL_NAME: &str = "crossplane.io/external-name";
pub const CREATE_PENDING: &str = "crossplane.io/external-create-pending";
pub const CREATE_SUCCEEDED: &str = "crossplane.io/external-create-succeeded";
pub const CREATE_FAILED: &str = "crossplane.io/external-create-failed";
pub const PAUSED: &str = "crossplane.io/paused";
pub const POLL_INTERVAL: &str = "crossplane.io/poll-interval";
pub const REQUESTED_AT: &str = "crossplane.io/reconcile-requested-at";
pub const APPROVAL: &str = "trestle.dev/approval";
pub const APPROVED_PLAN: &str = "trestle.dev/approved-plan";
pub const ACCEPT_INCOMPLETE: &str = "trestle.dev/accept-incomplete";
pub const CANCEL_OPERATION: &str = "trestle.dev/cancel-operation";
pub const PREVENT_DESTROY: &str = "trestle.dev/prevent-destroy";
/// Where `import` found the resource in a Terraform state.
pub const TERRAFORM_ADDRESS: &str = "trestle.dev/terraform-address";
/// Which state that was.
pub const TERRAFORM_LINEAGE: &str = "trestle.dev/terraform-lineage";
/// The label of an object that one of Crossplane's Usages protects.
const IN_USE: &str = "crossplane.io/in-use";
/// Set to the object's UID just before its record is removed, so that this is not taken for a lost record.
pub const RELEASED: &str = "trestle.dev/released";

/// The label by which `take-over`, and then `run --take-over-crds`, find what it was working on.
pub const TAKE_OVER: &str = "trestle.dev/take-over";
/// Its value on an object that somebody else had paused, which stays so.
pub const WAS_PAUSED: &str = "was-paused";

/// Editing any other annotation starts no pass and ends no backoff.
const STEERING: [&str; 11] = [
    EXTERNAL_NAME,
    CREATE_PENDING,
    CREATE_SUCCEEDED,
    CREATE_FAILED,
    PAUSED,
    POLL_INTERVAL,
    REQUESTED_AT,
    APPROVAL,
    APPROVED_PLAN,
    ACCEPT_INCOMPLETE,
    CANCEL_OPERATION,
];

/// The default stands for an object that is gone.
#[derive(Clone, Debug, Default)]
pub struct Object(pub Json);

impl Object {
    fn metadata(&self, field: &str) -> &Json {
        &self.0["metadata"][field]
    }

    pub fn name(&self) -> &str {
        self.metadata("name").as_str().unwrap_or_default()
    }

    pub fn namespace(&self) -> Option<&str> {
        self.metadata("namespace").as_str()
    }

    pub fn uid(&self) -> &str {
        self.metadata("uid").as_str().unwrap_or_default()
    }

    pub fn version(&self) -> &str {
        self.metadata("resourceVersion").as_str().unwrap_or_default()
    }

    pub fn generation(&self) -> i64 {
        self.metadata("generation").as_i64().unwrap_or_default()
    }

    pub fn is_gone(&self) -> bool {
        self.0.is_null()
    }

    pub fn is_deleting(&self) -> bool {
        !self.metadata("deletionTimestamp").is_null()
    }

    pub fn labels(&self) -> impl Iterator<Item = (&str, &str)> {
        let labels = self.metadata("labels").as_object().into_iter().flatten();
        labels.filter_map(|(name, value)| Some((name.as_str(), value.as_str()?)))
    }

    pub fn label(&self, name: &str) -> Option<&str> {
        self.metadata("labels")[name].as_str()
    }

    /// An empty annotation counts as absent, as it does in Crossplane.
    pub fn annotation(&self, name: &str) -> Option<&str> {
        self.metadata("annotations")[name].as_str().filter(|value| !value.is_empty())
    }

    pub fn is_marked(&self, name: &str) -> bool {
        self.annotation(name).is_some_and(|value| value.trim().eq_ignore_ascii_case("true"))
    }

    /// What forbids destroying its resource, in words. A value that is mistyped protects it too.
    pub fn destroy_guard(&self) -> Option<String> {
        let is_on = |value: Option<&str>| value.is_some_and(|it| !it.trim().eq_ignore_ascii_case("false"));
        match (is_on(self.annotation(PREVENT_DESTROY)), is_on(self.label(IN_USE)) && !self.is_deleting()) {
            (true, _) => Some(format!("the annotation {PREVENT_DESTROY}")),
            (_, true) => Some(format!("the Usage behind the label {IN_USE}")),
            _ => None,
        }
    }

    pub fn approves(&self, plan: &PendingPlan) -> bool {
        self.annotation(APPROVED_PLAN).map(str::trim) == Some(&plan.id)
    }

    pub fn writer_of(&self, path: &[impl AsRef<str>]) -> Option<String> {
        last_writer(self.metadata("managedFields"), path)
    }

    pub fn deleted_at(&self) -> Option<Timestamp> {
        self.metadata("deletionTimestamp").as_str()?.parse().ok()
    }

    pub fn external_name(&self) -> Option<&str> {
        self.annotation(EXTERNAL_NAME)
    }

    /// The resource's name, for others to refer to. The annotation may be out of date or just edited, so it counts
    /// only where the status has no name, as under upjet.
    pub fn present_external_name(&self) -> Option<&str> {
        self.0["status"]["externalName"].as_str().or(self.external_name())
    }

    pub fn finalizers(&self) -> impl Iterator<Item = &str> {
        self.metadata("finalizers").as_array().into_iter().flatten().filter_map(Json::as_str)
    }

    pub fn has_finalizer(&self) -> bool {
        self.finalizers().any(|name| name == FINALIZER)
    }

    pub fn other_finalizers(&self) -> Vec<&str> {
        self.finalizers().filter(|name| *name != FINALIZER).collect()
    }

    pub fn condition(&self, kind: &str) -> Option<&Json> {
        self.0["status"]["conditions"].as_array()?.iter().find(|condition| condition["type"] == kind)
    }

    /// Of a CRD: whether the API server serves its kind.
    pub fn is_established(&self) -> bool {
        self.condition("Established").is_some_and(|condition| condition["status"] == "True")
    }

    pub fn owners(&self) -> impl Iterator<Item = &Json> {
        self.metadata("ownerReferences").as_array().into_iter().flatten()
    }

    /// The UID of the owner that controls it.
    pub fn controller(&self) -> Option<&str> {
        self.owners().find(|owner| owner["controller"] == true)?["uid"].as_str()
    }

    /// A merge patch that applies to this very version, or not at all.
    pub fn metadata_patch(&self, mut metadata: Json) -> Json {
        metadata["resourceVersion"] = self.version().into();
        json!({"metadata": metadata})
    }

    /// The body for a status write to this very version. The server stores only the status, but it takes what a
    /// body leaves out for removed, and would strike those fields' owners from `managedFields`. That list
    /// itself it takes from what is stored, and it is costly to decode.
    pub fn with_status(&self, status: impl Serialize) -> Json {
        let mut body = without(&self.0, &["metadata", "status"]);
        body["metadata"] = without(&self.0["metadata"], &["managedFields"]);
        body["status"] = json!(status);
        body
    }

    /// Changes with whatever calls for a pass, and not with the status.
    pub fn fingerprint(&self) -> Digest {
        let steering = STEERING.map(|name| self.annotation(name));
        let holders = self.is_deleting().then(|| self.other_finalizers());
        let steering = (steering, self.annotation(TERRAFORM_ADDRESS).is_some());
        Digest::of((self.uid(), self.generation(), steering, holders, self.destroy_guard()))
    }
}

/// Of the managers in a `managedFields` that own the most of this path, the one that wrote last.
pub fn last_writer(managed_fields: &Json, path: &[impl AsRef<str>]) -> Option<String> {
    let depth = |writer: &Json| {
        let owned = path.iter().scan(&writer["fieldsV1"], |fields, step| {
            *fields = fields.get(format!("f:{}", step.as_ref()))?;
            Some(())
        });
        owned.count()
    };
    let writers = managed_fields.as_array()?.iter().filter(|writer| depth(writer) > 0);
    let last = writers.max_by_key(|writer| (depth(writer), writer["time"].as_str()))?;
    last["manager"].as_str().map(str::to_owned)
}

/// A copy of a JSON object without these members.
pub fn without(object: &Json, members: &[&str]) -> Json {
    let kept = object.as_object().into_iter().flatten().filter(|(name, _)| !members.contains(&name.as_str()));
    kept.map(|(name, member)| (name, member.clone())).collect()
}
