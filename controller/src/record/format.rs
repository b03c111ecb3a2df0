//! Record format 1, which is flat, and its conversion to and from a [`Record`].
//!
//! A field may be added with a default: earlier releases ignore it, and drop it when they write. None may change its
//! meaning without a new `secret::FORMAT` and a migration. That goes for the types that it holds too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use trestle_proto::Path;

use super::*;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Format1 {
    key: Key,
    uid: String,
    type_name: String,
    /// False for `Binding::Unknown`.
    established: bool,
    /// False for `Binding::Imported`. The first release did not write it.
    owned: Option<bool>,
    created: bool,
    rebuilt: bool,
    resource: Option<Instance>,
    former: Option<Instance>,
    attempt: Option<Attempt>,
    #[serde(rename = "doubts")]
    unconfirmed: BTreeMap<String, String>,
    applied: Option<InputVersions>,
    #[serde(rename = "settled")]
    synced: Option<Digest>,
    intent: Option<Intent>,
    overdue: Option<Intent>,
    /// All that the first release reads of `late_init`.
    inheritance: Option<Paths>,
    late_init: Option<Inheritance>,
    plan: Option<Proposal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terraform: Option<Placement>,
    #[serde(flatten)]
    target: Target,
    #[serde(flatten)]
    history: History,
    #[serde(flatten)]
    exchanged: Exchanged,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Instance {
    #[serde(flatten)]
    state: StoredState,
    found_as: Option<TerraformId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    named_by_spec: bool,
    incomplete: Option<String>,
    missing: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Paths {
    Open { specified: Vec<Path> },
    Chosen(Vec<Path>),
}

impl From<Format1> for Record {
    fn from(it: Format1) -> Self {
        let origin = match (it.created, it.rebuilt) {
            (true, _) => Origin::Created,
            (false, true) => Origin::Rebuilt,
            (false, false) => Origin::Imported,
        };
        // An import that never had an empty plan or an operation is not known to fit its spec.
        let owned = it.owned.unwrap_or(it.created || it.history.provider_version.is_some());
        let binding = match (it.resource, it.attempt) {
            (Some(Instance { state, found_as, named_by_spec, incomplete, missing }), _) => {
                let (former, unconfirmed) = (it.former.map(|former| former.state), it.unconfirmed);
                let (applied, synced) = (it.applied, it.synced);
                let resource = Resource {
                    state,
                    former,
                    origin,
                    found_as,
                    named_by_spec,
                    incomplete,
                    missing,
                    unconfirmed,
                    applied,
                    synced,
                };
                if owned { Binding::Bound(resource) } else { Binding::Imported(resource) }
            }
            (None, Some(attempt)) => Binding::Attempted(attempt),
            (None, None) if it.established => Binding::Vacant,
            (None, None) => Binding::Unknown,
        };
        let inheritance = it.late_init.unwrap_or(match it.inheritance {
            Some(Paths::Chosen(inherited)) => Inheritance { inherited, specified: None, is_new: false },
            Some(Paths::Open { specified }) => {
                Inheritance { specified: Some(specified), ..Default::default() }
            }
            None => Inheritance::default(),
        });
        let activity =
            it.intent.map(Activity::Running).or(it.overdue.map(Activity::Overdue)).unwrap_or_default();
        let Format1 { key, uid, type_name, target, plan: proposal, history, exchanged, terraform, .. } = it;
        Self {
            key,
            uid,
            type_name,
            binding,
            activity,
            target,
            inheritance,
            proposal,
            history,
            exchanged,
            terraform,
        }
    }
}

impl From<Record> for Format1 {
    fn from(record: Record) -> Self {
        let (established, owned) = (!record.is_unknown(), Some(matches!(record.binding, Binding::Bound(_))));
        let (resource, attempt) = match record.binding {
            Binding::Unknown | Binding::Vacant => (None, None),
            Binding::Attempted(attempt) => (None, Some(attempt)),
            Binding::Imported(resource) | Binding::Bound(resource) => (Some(resource), None),
        };
        let has_resource = resource.is_some();
        let Resource {
            state,
            former,
            origin,
            found_as,
            named_by_spec,
            incomplete,
            missing,
            unconfirmed,
            applied,
            synced,
        } = resource.unwrap_or_default();
        let instance = |state| Instance {
            state,
            found_as: found_as.clone(),
            named_by_spec,
            incomplete: incomplete.clone(),
            missing,
        };
        let (intent, overdue) = match record.activity {
            Activity::Idle => (None, None),
            Activity::Running(intent) => (Some(intent), None),
            Activity::Overdue(intent) => (None, Some(intent)),
        };
        let inheritance = match record.inheritance.clone() {
            Inheritance { is_new: true, specified, .. } => {
                Paths::Open { specified: specified.unwrap_or_default() }
            }
            Inheritance { inherited, .. } => Paths::Chosen(inherited),
        };
        Self {
            key: record.key,
            uid: record.uid,
            type_name: record.type_name,
            established,
            owned,
            created: origin == Origin::Created,
            rebuilt: origin == Origin::Rebuilt,
            resource: has_resource.then(|| instance(state)),
            former: former.map(instance),
            attempt,
            unconfirmed,
            applied,
            synced,
            intent,
            overdue,
            inheritance: Some(inheritance),
            late_init: Some(record.inheritance),
            plan: record.proposal,
            target: record.target,
            history: record.history,
            exchanged: record.exchanged,
            terraform: record.terraform,
        }
    }
}

pub mod base64 {
    use ::base64::prelude::{BASE64_STANDARD, Engine};
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
