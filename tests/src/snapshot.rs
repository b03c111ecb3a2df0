//! One version of an object, as its readers see it.

use std::fmt;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value as Json;

#[derive(Clone, Deserialize)]
pub struct Snapshot(Json);

/// An absent condition reads as all empty.
#[derive(Clone, Debug, Default, Deserialize, PartialEq)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    pub status: String,
    pub reason: String,
    pub message: String,
    pub last_transition_time: Option<Timestamp>,
    pub observed_generation: Option<i64>,
}

impl Snapshot {
    /// The value at a JSON pointer; null if there is none.
    pub fn at(&self, pointer: &str) -> &Json {
        self.0.pointer(pointer).unwrap_or(&Json::Null)
    }

    /// The string at a JSON pointer; empty if there is none.
    pub fn text(&self, pointer: &str) -> &str {
        self.at(pointer).as_str().unwrap_or_default()
    }

    /// The items of the list at a JSON pointer.
    pub fn items(&self, pointer: &str) -> &[Json] {
        self.at(pointer).as_array().map_or(&[], Vec::as_slice)
    }

    pub fn external_name(&self) -> &str {
        self.text("/metadata/annotations/crossplane.io~1external-name")
    }

    pub fn condition(&self, kind: &str) -> Condition {
        let found = self.items("/status/conditions").iter().find(|condition| condition["type"] == kind);
        found.map(|json| Condition::deserialize(json).expect("a well-formed condition")).unwrap_or_default()
    }

    pub fn is(&self, kind: &str, status: &str, reason: &str) -> bool {
        let condition = self.condition(kind);
        condition.status == status && condition.reason == reason
    }

    /// Whether the condition speaks of the spec as it is in this version.
    pub fn is_current(&self, kind: &str) -> bool {
        self.condition(kind).observed_generation == self.at("/metadata/generation").as_i64()
    }

    /// Ready and Synced, for the spec as it is in this version.
    pub fn is_settled(&self) -> bool {
        ["Ready", "Synced"].iter().all(|kind| self.condition(kind).status == "True" && self.is_current(kind))
    }

    /// The `lastTransitionTime` of AsyncOperation and of LastAsyncOperation.
    pub fn stamps(&self) -> [Option<Timestamp>; 2] {
        ["AsyncOperation", "LastAsyncOperation"].map(|kind| self.condition(kind).last_transition_time)
    }

    /// Whether an operation has finished, with both stamps later than in `earlier`.
    pub fn finished_after(&self, earlier: &Snapshot) -> bool {
        self.is("AsyncOperation", "True", "Finished")
            && self.stamps().iter().zip(earlier.stamps()).all(|(now, then)| *now > then)
    }

    /// Every condition on one line.
    pub fn summary(&self) -> String {
        let word = |condition: &Json, field: &str| condition[field].as_str().unwrap_or_default().to_owned();
        let conditions = self.items("/status/conditions").iter();
        let parts =
            conditions.map(|c| format!("{}={}/{}", word(c, "type"), word(c, "status"), word(c, "reason")));
        parts.collect::<Vec<_>>().join(" ")
    }

    /// Opaque by contract, but a counter on etcd.
    pub fn revision(&self) -> u64 {
        self.text("/metadata/resourceVersion").parse().unwrap_or_default()
    }
}

/// The whole object but for `managedFields`.
impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut json = self.0.clone();
        if let Some(metadata) = json["metadata"].as_object_mut() {
            metadata.remove("managedFields");
        }
        write!(f, "{json:#}")
    }
}

impl From<kube::api::DynamicObject> for Snapshot {
    fn from(object: kube::api::DynamicObject) -> Snapshot {
        Snapshot(serde_json::json!(object))
    }
}
