//! Requests that outlast the API server's outages. Each may be repeated, since an answer can be lost.

use std::time::Duration;

use anyhow::{Context, Result};
use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams},
};
use serde_json::{Value as Json, json};
use tokio::time::{Instant, sleep};
use trestle_tests::Snapshot;

const PATIENCE: Duration = Duration::from_secs(180);

pub struct Objects(pub Api<DynamicObject>);

impl Objects {
    pub fn secrets(client: Client) -> Objects {
        let resource = ApiResource::from_gvk(&GroupVersionKind::gvk("", "v1", "Secret"));
        Objects(Api::namespaced_with(client, "default", &resource))
    }

    pub async fn apply(&self, name: &str, manifest: &Json) -> Result<Snapshot> {
        let (params, patch) = (PatchParams::apply("chaos").force(), Patch::Apply(manifest));
        let applied = persist(&[], async || self.0.patch(name, &params, &patch).await).await?;
        applied.map(Snapshot::from).context("no object came back")
    }

    pub async fn apply_secret(&self, name: &str, key: &str, value: &str) -> Result<Snapshot> {
        let (metadata, data) = (json!({"name": name}), json!({key: value}));
        self.apply(
            name,
            &json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}),
        )
        .await
    }

    /// With `seen`, it does nothing if the object has changed since that version. Says whether it did anything.
    pub async fn annotate(&self, name: &str, seen: Option<&Snapshot>, annotations: Json) -> Result<bool> {
        let mut patch = json!({"metadata": {"annotations": annotations}});
        if let Some(seen) = seen {
            patch["metadata"]["resourceVersion"] = seen.at("/metadata/resourceVersion").clone();
        }
        let (params, patch) = (PatchParams::default(), Patch::Merge(patch));
        Ok(persist(&[404, 409], async || self.0.patch(name, &params, &patch).await).await?.is_some())
    }

    pub async fn get(&self, name: &str) -> Result<Option<Snapshot>> {
        Ok(persist(&[404], async || self.0.get(name).await).await?.map(Snapshot::from))
    }

    pub async fn delete(&self, name: &str) -> Result<()> {
        persist(&[404], async || self.0.delete(name, &Default::default()).await).await.map(drop)
    }
}

/// Yields nothing if the API server itself answers with one of the `expected` codes about the object.
async fn persist<T>(expected: &[u16], request: impl AsyncFn() -> kube::Result<T>) -> Result<Option<T>> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        match request().await {
            Ok(answer) => return Ok(Some(answer)),
            // A server that has just started may not know the kind, and then it names no object.
            Err(kube::Error::Api(status))
                if expected.contains(&status.code)
                    && status.details.as_ref().is_some_and(|it| !it.name.is_empty()) =>
            {
                return Ok(None);
            }
            Err(kube::Error::Api(status)) if [400, 422].contains(&status.code) => anyhow::bail!("{status}"),
            Err(error) if Instant::now() > deadline => return Err(error.into()),
            Err(_) => sleep(Duration::from_millis(500)).await,
        }
    }
}
