//! What the API server would say of an object under strict validation, for when there is none to ask.
//!
//! It knows only the keywords that [`super::openapi`] writes.

use super::openapi::OPEN;
use super::{metadata, names};
use crate::api::convert::manifest::{Cursor, SpecError};
use crate::api::{Catalog, Json, Kind};

impl Catalog {
    /// The kind of a managed resource. None for a ProviderConfig, and for an object of somebody else's group.
    pub fn kind_of(&self, object: &Json) -> Result<Option<&Kind>, SpecError> {
        let api_version = Cursor::new(&object["apiVersion"], "apiVersion");
        let named = Cursor::new(&object["kind"], "kind");
        let (group, version) = api_version.string()?.split_once('/').unwrap_or_default();
        let name = named.string()?;
        let is_named = |names: &names::Names| names.group == group && names.kind == name;
        if let Some(kind) = self.kinds.iter().find(|kind| is_named(&kind.names)) {
            if !kind.versions.contains_key(version) {
                let versions: Vec<_> = kind.versions.keys().map(String::as_str).collect();
                return Err(api_version.error(format!("must end in one of {}", versions.join(", "))));
            }
            Cursor::new(&object["metadata"]["name"], "metadata.name").name()?;
            return Ok(Some(kind));
        }
        if self.config_kinds.iter().any(|kind| is_named(&kind.names))
            || !self.kinds.iter().any(|kind| names::is_within(group, &kind.config_group))
        {
            return Ok(None);
        }
        let served: Vec<_> =
            self.kinds.iter().map(|kind| format!("{}.{}", kind.names.kind, kind.names.group)).collect();
        let nearest =
            names::nearest(&format!("{name}.{group}"), served.iter().map(String::as_str), 1).concat();
        Err(named
            .error(format!("is not one that --resources serves in this group; the nearest is {nearest}")))
    }
}

impl Kind {
    pub fn admit(&self, object: &Json) -> Result<(), SpecError> {
        metadata::check(object, self.names.namespaced)?;
        Cursor::spec(object).given().map_or(Ok(()), |spec| check(&self.spec_schema(), &spec))
    }
}

fn check(schema: &Json, at: &Cursor) -> Result<(), SpecError> {
    let words = |keyword: &str| -> Vec<&str> {
        schema[keyword].as_array().into_iter().flatten().filter_map(Json::as_str).collect()
    };
    match schema["type"].as_str() {
        Some("string") if schema["enum"].is_array() => at.one_of(&words("enum")).map(drop),
        Some("string") if schema["minLength"].is_number() => at.name().map(drop),
        Some("string") => at.string().map(drop),
        Some("number") => at.number().map(drop),
        Some("boolean") => at.bool().map(drop),
        Some("array") => at.items()?.try_for_each(|item| check(&schema["items"], &item)),
        None if !at.json.is_object() => Ok(()),
        _ => {
            if let Some(properties) = schema["properties"].as_object().filter(|_| schema[OPEN].is_null()) {
                at.only(&properties.keys().collect::<Vec<_>>())?;
            }
            for (key, at) in at.entries()? {
                check(schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]), &at)?;
            }
            match words("required").into_iter().find(|key| at.json[key].is_null()) {
                Some(key) => Err(at.get(key).error("is required")),
                None => Ok(()),
            }
        }
    }
}
