//! Manifests from files, read as kubectl reads them.

use std::fmt;
use std::path::Path;

use anyhow::{Context, anyhow};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, MapAccess, SeqAccess};
use serde_json::Value as Json;
use serde_saphyr::DuplicateKeyPolicy;

use crate::text;

/// The objects in a file, with the items of a list in its place.
pub fn read(file: &Path) -> anyhow::Result<Vec<Json>> {
    let documents = text::read(file).map_err(Into::into).and_then(|text| documents(&text));
    let documents = documents.with_context(|| format!("cannot read {}", file.display()))?;
    Ok(documents.into_iter().flat_map(objects).collect())
}

fn documents(text: &str) -> anyhow::Result<Vec<Json>> {
    // JSON objects may follow each other with nothing between them, which YAML does not allow.
    if let Ok(stream) = serde_json::Deserializer::from_str(text).into_iter().collect() {
        return Ok(stream);
    }
    let options = serde_saphyr::options! {
        budget: None,
        legacy_octal_numbers: true,
        duplicate_keys: DuplicateKeyPolicy::LastWins,
    };
    let documents: Vec<Yaml> = serde_saphyr::from_multiple_with_options(text, options)
        .map_err(|error| anyhow!(text::yaml_problem(&error)))?;
    Ok(documents.into_iter().map(|Yaml(json)| json).collect())
}

/// The items of a `ResourceGroupList` need not say what they are.
fn objects(mut document: Json) -> Vec<Json> {
    let Some(Json::Array(items)) = document.get_mut("items").map(Json::take) else { return vec![document] };
    let kind = document["kind"].as_str().unwrap_or_default();
    let typed = |mut item: Json| {
        if item.is_object() && item["kind"].is_null() && item["apiVersion"].is_null() {
            item["kind"] = kind.strip_suffix("List").unwrap_or(kind).into();
            item["apiVersion"] = document["apiVersion"].clone();
        }
        item
    };
    items.into_iter().map(typed).flat_map(objects).collect()
}

/// JSON whose keys were read as values first, so that an unquoted `on` is the key "true".
struct Yaml(Json);

impl<'de> Deserialize<'de> for Yaml {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Visitor).map(Yaml)
    }
}

struct Visitor;

macro_rules! scalars {
    ($($method:ident: $ty:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $ty) -> Result<Json, E> {
            Json::deserialize(value.into_deserializer())
        }
    )*};
}

impl<'de> de::Visitor<'de> for Visitor {
    type Value = Json;

    scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_none<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).map(|item| item.map(|Yaml(it)| it)).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let mut object = serde_json::Map::new();
        while let Some((Yaml(key), Yaml(value))) = entries.next_entry()? {
            let key = match key {
                Json::String(text) => text,
                Json::Number(number) if number.is_f64() => number.as_f64().unwrap_or_default().to_string(),
                Json::Number(_) | Json::Bool(_) => key.to_string(),
                _ => return Err(de::Error::custom("a key must be text: quote it")),
            };
            object.insert(key, value);
        }
        Ok(object.into())
    }
}
