//! ResourceGroups by the thousand.

use std::collections::HashSet;

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use kube::{
    Api, Client,
    api::{DynamicObject, PostParams},
};
use serde_json::{Value as Json, json};

use crate::{
    meter::Cost,
    site::{self, Site, Versions},
};

pub const TYPE: &str = "azurerm_resource_group";
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
/// As many requests as the controller has workers for changes.
const AT_ONCE: usize = 64;

pub struct Groups {
    pub api: Api<DynamicObject>,
    pub count: usize,
}

pub fn api(client: Client) -> Api<DynamicObject> {
    site::api(client, "azure.upbound.io", "v1beta1", "ResourceGroup")
}

/// It carries its own copy, as `kubectl apply` and Argo CD leave it.
pub fn manifest(name: &str, batch: &str, spec: Json) -> Result<DynamicObject> {
    let mut manifest = json!({
        "apiVersion": "azure.upbound.io/v1beta1",
        "kind": "ResourceGroup",
        "metadata": {"name": name, "labels": {"batch": batch}},
        "spec": spec,
    });
    manifest["metadata"]["annotations"][LAST_APPLIED] = manifest.to_string().into();
    Ok(serde_json::from_value(manifest)?)
}

impl Groups {
    pub fn new(site: &Site) -> Groups {
        Groups { api: api(site.stack.cluster.client()), count: 0 }
    }

    /// Creates objects, and waits until all are Ready.
    pub async fn add(&mut self, count: usize) -> Result<Cost> {
        self.add_and(count, async |_| Ok(())).await
    }

    /// The same, and passes each new object on.
    pub async fn add_and(
        &mut self,
        count: usize,
        then: impl AsyncFn(DynamicObject) -> Result<()>,
    ) -> Result<Cost> {
        let (batch, numbers) = (self.count.to_string(), self.count..self.count + count);
        self.count += count;
        let mut versions = Versions::from_now_on(&self.api, &format!("batch={batch}")).await?;
        let created = stream::iter(numbers).map(Ok).try_for_each_concurrent(AT_ONCE, async |number| {
            let spec = json!({"forProvider": {"location": "westeurope", "tags": {"team": "platform"}}});
            let group = manifest(&format!("group-{number}"), &batch, spec)?;
            then(self.api.create(&PostParams::default(), &group).await?).await
        });
        let mut ready = HashSet::new();
        let all_ready = versions.until(|version| {
            ready.extend(version.is_settled().then(|| version.text("/metadata/name").to_owned()));
            ready.len() == count
        });
        Cost::of_each(async { tokio::try_join!(created, all_ready).map(|_| count) }).await
    }
}
