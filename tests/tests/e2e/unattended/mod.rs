//! Faults that come with time or from a neighbour: crashes, credentials that expire, and clouds that throttle or hang.
//!
//! `HERD=1000` runs the stories of crashes and stampedes with that many objects. `--nocapture` shows their figures.

mod census;
mod expiry;
mod herd;
mod hung_cloud;
mod process_limit;
mod quarantine;
mod stampedes;
mod throttling;

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Stack, examples};

fn herd_size() -> usize {
    std::env::var("HERD").map_or(100, |size| size.parse().expect("HERD is a number"))
}

/// A ResourceGroup under this ProviderConfig.
fn group(name: &str, config: &str) -> Result<Json> {
    let mut manifest: Json = serde_saphyr::from_str(&examples::resource_group(name))?;
    manifest["spec"]["providerConfigRef"] = json!({"name": config});
    Ok(manifest)
}

/// A REST object in the collection of its name, under this ClusterProviderConfig.
fn rest_object(name: &str, config: &str) -> Result<Json> {
    let mut manifest: Json = serde_saphyr::from_str(&examples::rest_object(name))?;
    manifest["spec"]["providerConfigRef"] = json!({"kind": "ClusterProviderConfig", "name": config});
    Ok(manifest)
}

/// A Role with no password, under this ClusterProviderConfig.
fn role(name: &str, config: &str) -> Json {
    json!({
        "apiVersion": "postgresql.trestle.dev/v1alpha1",
        "kind": "Role",
        "metadata": {"name": name},
        "spec": {
            "forProvider": {"name": name},
            "providerConfigRef": {"kind": "ClusterProviderConfig", "name": config},
        },
    })
}

/// Changes the settings of a PostgreSQL ClusterProviderConfig.
async fn reconfigure_postgres(stack: &Stack, name: &str, settings: Json) -> Result<()> {
    let manifest = json!({
        "apiVersion": "postgresql.trestle.dev/v1alpha1",
        "kind": "ClusterProviderConfig",
        "metadata": {"name": name},
    });
    let config = Object::find(stack.cluster.client(), &serde_json::from_value(manifest)?).await?;
    config.patch(json!({"spec": {"config": settings}})).await.map(drop)
}
