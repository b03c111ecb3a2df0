//! Manifests written for Crossplane's upjet provider for Azure, applied unchanged to the real azurerm.

mod configs;
mod estate;
mod fields;
mod imports;
mod merging;
mod policies;
mod references;
mod secrets;
mod settings;

use serde_json::{Value as Json, json};
use trestle_tests::{Snapshot, Stack, fake::Azure};

const ROOT: &str = "azure.upbound.io/v1beta1";
const NETWORK: &str = "network.azure.upbound.io/v1beta1";

/// A manifest that a story builds up by merging.
struct Manifest(Json);

impl Manifest {
    fn new(api_version: &str, kind: &str, name: &str, for_provider: Json) -> Manifest {
        let spec = json!({"forProvider": for_provider});
        Manifest(json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}))
    }

    fn group(name: &str) -> Manifest {
        Manifest::new(ROOT, "ResourceGroup", name, json!({"location": "westeurope"}))
    }

    /// Without its resource group.
    fn address(name: &str) -> Manifest {
        let fields = json!({"location": "westeurope", "allocationMethod": "Static"});
        Manifest::new(NETWORK, "PublicIP", name, fields)
    }

    /// In the list form of v1beta1, and without its resource group.
    fn cluster(name: &str) -> Manifest {
        let fields = json!({
            "location": "westeurope",
            "dnsPrefix": name,
            "defaultNodePool": [{"name": "system", "vmSize": "Standard_D2s_v5", "nodeCount": 1}],
            "identity": [{"type": "SystemAssigned"}],
        });
        Manifest::new("containerservice.azure.upbound.io/v1beta1", "KubernetesCluster", name, fields)
    }

    fn with(mut self, patch: Json) -> Manifest {
        json_patch::merge(&mut self.0, &patch);
        self
    }

    fn metadata(self, patch: Json) -> Manifest {
        self.with(json!({"metadata": patch}))
    }

    fn spec(self, patch: Json) -> Manifest {
        self.with(json!({"spec": patch}))
    }

    fn fields(self, patch: Json) -> Manifest {
        self.spec(json!({"forProvider": patch}))
    }

    fn importing(self, name: &str) -> Manifest {
        self.metadata(json!({"annotations": {"crossplane.io/external-name": name}}))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }
}

/// Makes a resource group that no object manages, and returns what its network resources' IDs start with.
fn seed_group(stack: &Stack, name: &str) -> String {
    let id = Azure::group_id(name);
    stack.azure.seed(&id, json!({"location": "westeurope"}));
    format!("{id}/providers/Microsoft.Network")
}

/// A config of the namespaced API, aimed at the fake. Its credentials are in the Secret of the same name.
fn namespaced_config(stack: &Stack, kind: &str, name: &str) -> Json {
    let secret = json!({"namespace": "default", "name": name, "key": "credentials"});
    json!({
        "apiVersion": "azure.m.upbound.io/v1beta1",
        "kind": kind,
        "metadata": {"name": name},
        "spec": {"credentials": {"source": "Secret", "secretRef": secret}, "config": stack.azure.provider_config()},
    })
}

fn id(object: &Snapshot) -> &str {
    object.text("/status/atProvider/id")
}

/// What Azure holds for the object.
fn in_azure(stack: &Stack, object: &Snapshot) -> Json {
    stack.azure.get(id(object)).unwrap_or_else(|| panic!("Azure has nothing for {object:?}"))
}
