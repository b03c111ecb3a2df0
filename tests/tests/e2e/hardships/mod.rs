//! Stubborn clouds, damaged records and awkward neighbours: nothing is lost, leaked or falsely green.

mod blanks;
mod claims;
mod clouds;
mod deleting;
mod echoes;
mod records;
mod tenants;

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Stack, fake::Azure};

async fn namespace(stack: &Stack, name: &str) -> Result<Object> {
    stack.apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})).await
}

async fn password_in(stack: &Stack, namespace: &str, name: &str, password: &str) -> Result<Object> {
    let (metadata, data) = (json!({"namespace": namespace, "name": name}), json!({"password": password}));
    stack.apply(json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data})).await
}

/// A Role that is named after its namespace, with its password in the Secret `login`.
fn role_in(namespace: &str) -> Json {
    let password = json!({"name": "login", "key": "password"});
    json!({
        "apiVersion": "postgresql.trestle.dev/v1alpha1",
        "kind": "Role",
        "metadata": {"namespace": namespace, "name": namespace},
        "spec": {"forProvider": {
            "name": namespace, "login": true, "skipReassignOwned": true, "passwordSecretRef": password,
        }},
    })
}

/// The ID and the manifest of a KubernetesCluster, in a resource group that no object manages.
fn cluster(stack: &Stack, name: &str) -> (String, Json) {
    let group = Azure::group_id(name);
    stack.azure.seed(&group, json!({"location": "westeurope"}));
    let manifest = json!({
        "apiVersion": "containerservice.azure.upbound.io/v1beta2",
        "kind": "KubernetesCluster",
        "metadata": {"name": name},
        "spec": {"forProvider": {
            "resourceGroupName": name,
            "location": "westeurope",
            "dnsPrefix": name,
            "defaultNodePool": {"name": "system", "vmSize": "Standard_D2s_v5", "nodeCount": 1},
            "identity": {"type": "SystemAssigned"},
        }},
    });
    (format!("{group}/providers/Microsoft.ContainerService/managedClusters/{name}"), manifest)
}
