//! A cluster is restored from a backup, with or without its records, and the cloud notices nothing.

mod records;
mod restoring;
mod upgrading;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Object, Pair, Stack, output, tools};

/// Removes an object behind a stopped controller's back, and returns what a backup would hold of it.
async fn lose(object: &Object) -> Result<Json> {
    let last = object.patch(json!({"metadata": {"finalizers": null}})).await?;
    object.delete().await?;
    object.gone().await?;
    Ok(json!({
        "apiVersion": last.at("/apiVersion"),
        "kind": last.at("/kind"),
        "metadata": {"name": last.at("/metadata/name"), "annotations": last.at("/metadata/annotations")},
        "spec": last.at("/spec"),
    }))
}

/// Brings an object back with a new UID and no status. The controller must be stopped.
async fn restore(trestle: &Pair<'_>, object: &Object) -> Result<Object> {
    trestle.apply(&lose(object).await?.to_string()).await
}

/// Drops a Secret's owner references, as restore tools do.
async fn disown(stack: &Stack, secret: &str) -> Result<()> {
    let patch = json!({"metadata": {"ownerReferences": null}}).to_string();
    stack.cluster.kubectl(&["patch", "secret", secret, "--type=merge", "-p", &patch]).await?;
    Ok(())
}

/// From version 4 on, the provider has a setting, and so needs a config.
async fn configure_tls(stack: &Stack) -> Result<Object> {
    let (version, name) = ("tls.trestle.dev/v1alpha1", json!({"name": "default"}));
    let spec = json!({"config": {}});
    stack
        .apply(
            json!({"apiVersion": version, "kind": "ClusterProviderConfig", "metadata": name, "spec": spec}),
        )
        .await
}

async fn records(stack: &Stack, pair: &str, flags: &[&str]) -> Result<String> {
    let mut command = Command::new(tools::built("trestle-controller")?);
    command.env_clear().env("KUBECONFIG", stack.cluster.kubeconfig());
    output(command.args(["records", "--namespace", &format!("trestle-{pair}")]).args(flags)).await
}

/// The one instance in the exported state of an object.
async fn exported(stack: &Stack, pair: &str, object: &str) -> Result<Json> {
    let state: Json = serde_json::from_str(&records(stack, pair, &["--export", object]).await?)?;
    state.pointer("/resources/0/instances/0").cloned().context("the state has no instance")
}
