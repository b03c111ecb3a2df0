//! ResourceGroups by the thousand.

use anyhow::Result;
use k8s_openapi::api::core::v1::Secret;
use kube::{
    Api, Client,
    api::{DynamicObject, ListParams},
};
use serde_json::{Value as Json, json};

use crate::{
    meter::Cost,
    site::{self, Site},
};

pub const TYPE: &str = "azurerm_resource_group";
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

pub struct Groups {
    pub api: Api<DynamicObject>,
    pub count: usize,
}

pub fn api(client: Client) -> Api<DynamicObject> {
    site::api(client, "azure.upbound.io", "v1beta1", "ResourceGroup")
}

pub fn manifest(name: &str, batch: &str, spec: Json) -> Result<DynamicObject> {
    as_applied(json!({
        "apiVersion": "azure.upbound.io/v1beta1",
        "kind": "ResourceGroup",
        "metadata": {"name": name, "labels": {"batch": batch}},
        "spec": spec,
    }))
}

/// With its own copy, as `kubectl apply` and Argo CD leave it.
pub fn as_applied(mut manifest: Json) -> Result<DynamicObject> {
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
        let spec = json!({"forProvider": {"location": "westeurope", "tags": {"team": "platform"}}});
        let manifests = numbers.map(|number| manifest(&format!("group-{number}"), &batch, spec.clone()));
        site::create_all(&self.api, &format!("batch={batch}"), manifests, then, site::is_ready).await
    }

    /// Of one object and its record, as JSON.
    pub async fn kilobytes(&self, site: &Site) -> Result<f64> {
        let records = Api::<Secret>::namespaced(site.stack.cluster.client(), "trestle-system");
        let record = records.list(&ListParams::default().limit(1)).await?.items;
        Ok(json!([self.api.get("group-0").await?, record]).to_string().len() as f64 / 1e3)
    }
}
