//! What each of Azure's services does beyond storing a resource, as `services.yaml` has it.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use http::StatusCode;
use regex::{Regex, RegexBuilder};
use serde::{Deserialize, Deserializer, de::Error};
use serde_json::Value as Json;

use super::store::type_of;

/// The entries whose `types` match, merged in the order of the file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Service {
    #[serde(deserialize_with = "status")]
    pub(super) create: StatusCode,
    #[serde(deserialize_with = "status")]
    pub(super) update: StatusCode,
    #[serde(deserialize_with = "status")]
    pub(super) patch: StatusCode,
    #[serde(deserialize_with = "status")]
    pub(super) delete: StatusCode,
    /// What a HEAD answers if the resource exists.
    #[serde(deserialize_with = "status")]
    pub(super) head: StatusCode,
    /// The methods that start no operation.
    pub(super) immediate: Vec<String>,
    /// Values for the fields that a write leaves out. `computed` has the notation.
    pub(super) fills: Json,
    /// A merge patch over each write, in which null hides a field, such as a password.
    pub(super) sets: Json,
    /// The names under which it exists as soon as its parent does; `*` for any.
    always: Vec<String>,
    /// Lists under `properties` that show the children of a collection.
    pub(super) embeds: BTreeMap<String, Embedded>,
    /// Whether the named items of the lists under `properties` get IDs.
    pub(super) identifies_parts: bool,
    /// Whether a new resource may answer 404 for a while.
    pub(super) shows_late: bool,
    /// Fields whose lists come back in any order.
    pub(super) unordered: Vec<String>,
    /// What a POST answers, by the action's name in lower case; `*` for any other.
    pub(super) actions: BTreeMap<String, Json>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Embedded {
    pub(super) collection: String,
    /// An item is the child's `properties`, with its name in this field.
    pub(super) flat: Option<String>,
}

impl Service {
    pub(super) fn of(id: &str) -> Arc<Service> {
        static ENTRIES: LazyLock<Vec<(Regex, Json)>> = LazyLock::new(entries);
        static MERGED: LazyLock<Mutex<HashMap<String, Arc<Service>>>> = LazyLock::new(Mutex::default);
        let merge = |ty: &String| {
            let mut merged = Json::Null;
            ENTRIES.iter().filter(|(types, _)| types.is_match(ty)).for_each(|(_, it)| lay(&mut merged, it));
            Arc::new(Service::deserialize(merged).expect("services.yaml has only the keys of a service"))
        };
        let mut known = MERGED.lock().unwrap_or_else(PoisonError::into_inner);
        let ty = match (type_of(id), id.rsplit('/').next()) {
            (ty, Some(name)) if ty.ends_with("/config") || ty.ends_with("/channels") => {
                format!("{ty}/{}", name.to_lowercase())
            }
            (ty, _) => ty,
        };
        known.entry(ty).or_insert_with_key(merge).clone()
    }

    pub(super) fn always_has(&self, id: &str) -> bool {
        let name = id.rsplit('/').next().unwrap_or_default();
        self.always.iter().any(|always| always == "*" || always.eq_ignore_ascii_case(name))
    }
}

fn entries() -> Vec<(Regex, Json)> {
    let file: Vec<serde_json::Map<String, Json>> =
        serde_saphyr::from_str(include_str!("services.yaml")).expect("services.yaml is a list of mappings");
    let entry = |mut entry: serde_json::Map<String, Json>| {
        let types = Vec::<String>::deserialize(entry.remove("types").unwrap_or_default());
        let types = types.expect("each entry of services.yaml lists its types").join("|");
        let pattern = format!(r"^(microsoft\.)?({})$", types.replace('.', r"\.").replace('*', ".*"));
        (RegexBuilder::new(&pattern).case_insensitive(true).build().expect("a valid pattern"), entry.into())
    };
    file.into_iter().map(entry).collect()
}

/// As a merge patch, but a null is kept.
fn lay(under: &mut Json, over: &Json) {
    match (under, over) {
        (Json::Object(under), Json::Object(over)) => {
            over.iter().for_each(|(key, over)| lay(under.entry(key).or_insert(Json::Null), over));
        }
        (under, over) => *under = over.clone(),
    }
}

fn status<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StatusCode, D::Error> {
    StatusCode::from_u16(u16::deserialize(deserializer)?).map_err(D::Error::custom)
}
