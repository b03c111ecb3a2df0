//! Objects that depend on each other.

mod deleting;
mod example;
mod planning;
mod replacing;
mod values;

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::Object;

const LOCAL: &str = "random_pet,random_password,time_static,tls_private_key,tls_self_signed_cert";

fn api_version(kind: &str) -> String {
    let provider = match kind {
        "Pet" | "Password" => "random",
        "Static" => "time",
        _ => "tls",
    };
    format!("{provider}.trestle.dev/v1alpha1")
}

fn manifest(kind: &str, name: &str, spec: Json) -> String {
    let metadata = json!({"name": name, "annotations": {"trestle.dev/approval": "never"}});
    json!({"apiVersion": api_version(kind), "kind": kind, "metadata": metadata, "spec": spec}).to_string()
}

fn named(kind: &str, name: &str) -> Json {
    json!({"apiVersion": api_version(kind), "kind": kind, "name": name})
}

fn field(kind: &str, name: &str, field: &str) -> Json {
    let mut source = if ["ConfigMap", "Secret"].contains(&kind) {
        json!({"kind": kind, "name": name})
    } else {
        named(kind, name)
    };
    source["field"] = field.into();
    source
}

/// A pet that takes `to` from a source.
fn pet_from(name: &str, to: &str, from: Json) -> String {
    manifest("Pet", name, json!({"valuesFrom": [{"to": to, "from": from}]}))
}

/// Waits until Synced has this reason, and says these words.
async fn says(object: &Object, reason: &str, words: &str) -> Result<()> {
    let fits = |now: &trestle_tests::Snapshot| {
        let synced = now.condition("Synced");
        now.is_current("Synced") && synced.reason == reason && synced.message.contains(words)
    };
    object.until(&format!("is {reason} and says {words:?}"), fits).await.map(drop)
}
