//! Tests against a made-up provider (`acme.json`), with its profile (`acme.yaml`) and without.

mod arguments;
mod aws_and_google;
mod built_in;
mod catalog;
mod config;
mod importer;
mod offline;
mod sign_in;
mod sources;
mod state;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;
use trestle_proto::{Path, ProviderSchema, Step, Value};

use super::convert::manifest::SpecError;
use super::kinds::selection::CatalogError;
use super::*;
use crate::profile::{BUILT_IN, Profiles};

fn providers() -> Vec<Provider> {
    let schemas = ProviderSchema::from_json(include_bytes!("acme.json")).unwrap().into_iter();
    schemas
        .map(|(name, schema)| Provider { name, version: "1.0.0".into(), schema, data_sources: None })
        .collect()
}

fn build(profiled: bool, globs: &str, scope: Scope) -> Result<Catalog, CatalogError> {
    let mut profiles = Profiles::default();
    if profiled {
        profiles.add("acme.yaml", include_str!("acme.yaml")).unwrap();
    }
    Catalog::build(&providers(), &profiles, &globs.split(',').map(str::to_owned).collect::<Vec<_>>(), scope)
}

/// The namespaced kind of a type with no profile.
fn plain(type_name: &str) -> Arc<Kind> {
    build(false, type_name, Scope::Both).unwrap().kinds.remove(0)
}

/// The cluster-scoped kind of a type in the profile.
fn profiled(type_name: &str) -> Arc<Kind> {
    build(true, type_name, Scope::Cluster).unwrap().kinds.remove(0)
}

fn object(spec: Json) -> Json {
    json!({"metadata": {"name": "web", "namespace": "team"}, "spec": spec})
}

/// Secrets in the namespace `team`, from names, keys and values.
fn secrets(entries: &[(&str, &str, &[u8])]) -> Secrets {
    let mut secrets = Secrets::new();
    for (name, key, value) in entries {
        let name = SecretName { namespace: "team".into(), name: name.to_string() };
        secrets.entry(name).or_default().insert(key.to_string(), value.to_vec());
    }
    secrets
}

fn with(secrets: Secrets) -> Fetched {
    Fetched { secrets, ..Fetched::default() }
}

fn path(dotted: &str) -> Path {
    Path(
        dotted
            .split('.')
            .map(|word| word.parse().map_or_else(|_| Step::Key(word.into()), Step::Index))
            .collect(),
    )
}

fn value(kind: &Kind, json: Json) -> Value {
    Value::from_json(json.to_string().as_bytes(), kind.schema.ty()).unwrap()
}

#[track_caller]
fn assert_says<T>(result: Result<T, impl ToString>, words: &str) {
    let message = result.err().expect("an error").to_string();
    assert!(message.contains(words), "`{message}` does not say `{words}`");
}
