//! What Azure adds to a resource, by type. The values follow from the ID, so that they are the same every time.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use super::{
    TENANT,
    store::{AGENT_POOL, CLUSTER, GATEWAY, IDENTITY, NETWORK, PUBLIC_IP, type_of},
};

pub(super) fn fill_in(id: &str, resource: &mut Json) {
    let defaults = match type_of(id).as_str() {
        NETWORK => json!({"resourceGuid": guid(id, "network")}),
        PUBLIC_IP => json!({"ipAddress": format!("203.0.113.{}", seed(id, "address").as_u128() % 254 + 1)}),
        IDENTITY => {
            json!({"clientId": guid(id, "client"), "principalId": guid(id, "principal"), "tenantId": TENANT})
        }
        AGENT_POOL => {
            json!({"maxPods": 110, "osDiskSizeGB": 128, "osSKU": "Ubuntu", "kubeletDiskType": "OS"})
        }
        GATEWAY => return identify_parts(id, &mut resource["properties"]),
        CLUSTER => return fill_in_cluster(id, resource),
        _ => return,
    };
    fill(&mut resource["properties"], &defaults);
}

/// The answer to `listClusterUserCredential` and its like.
pub(super) fn cluster_credentials(cluster: &Json, user: &str) -> Json {
    let encode = |text: &str| BASE64_STANDARD.encode(text);
    let server = format!("https://{}:443", text(&cluster["properties"]["fqdn"]));
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "aks",
        "clusters": [{"name": "aks", "cluster": {"server": server, "certificate-authority-data": encode("fake ca")}}],
        "contexts": [{"name": "aks", "context": {"cluster": "aks", "user": user}}],
        "users": [{"name": user, "user": {
            "client-certificate-data": encode("fake cert"),
            "client-key-data": encode("fake key"),
            "token": "fake-token",
        }}],
    });
    json!({"kubeconfigs": [{"name": user, "value": encode(&kubeconfig.to_string())}]})
}

/// Gives each listener, port, rule and so on of a gateway its own ID.
fn identify_parts(id: &str, properties: &mut Json) {
    for (collection, parts) in properties.as_object_mut().into_iter().flatten() {
        for part in parts.as_array_mut().into_iter().flatten().filter(|part| part["name"].is_string()) {
            part["id"] = format!("{id}/{collection}/{}", text(&part["name"])).into();
        }
    }
}

fn fill_in_cluster(id: &str, cluster: &mut Json) {
    let segment = |n| id.split('/').nth(n).unwrap_or_default();
    let (subscription, group, name) = (segment(2), segment(4), segment(8));
    let node_group = format!("MC_{group}_{name}_{}", text(&cluster["location"]));
    let kubelet = format!(
        "/subscriptions/{subscription}/resourceGroups/{node_group}/providers/Microsoft.ManagedIdentity\
         /userAssignedIdentities/{name}-agentpool"
    );
    let kubelet =
        json!({"resourceId": kubelet, "clientId": guid(id, "kubelet"), "objectId": guid(id, "object")});

    let properties = &mut cluster["properties"];
    let defaults = json!({
        "kubernetesVersion": "1.33",
        "fqdn": format!("{}.aks.invalid", properties["dnsPrefix"].as_str().unwrap_or(name)),
        "nodeResourceGroup": node_group,
        "identityProfile": {"kubeletidentity": kubelet},
    });
    fill(properties, &defaults);
    properties["currentKubernetesVersion"] = properties["kubernetesVersion"].clone();
    if properties.pointer("/oidcIssuerProfile/enabled") == Some(&Json::Bool(true)) {
        let issuer = format!("https://oidc.aks.invalid/{TENANT}/{}/", guid(id, "issuer"));
        properties["oidcIssuerProfile"]["issuerURL"] = issuer.into();
    }
    if text(&cluster["identity"]["type"]).contains("SystemAssigned") {
        fill(&mut cluster["identity"], &json!({"principalId": guid(id, "principal"), "tenantId": TENANT}));
    }
}

/// Sets the fields that the client left out or sent empty.
fn fill(target: &mut Json, defaults: &Json) {
    for (name, value) in defaults.as_object().into_iter().flatten() {
        if [Json::Null, json!(""), json!({})].contains(&target[name]) {
            target[name] = value.clone();
        }
    }
}

fn seed(id: &str, purpose: &str) -> Uuid {
    Uuid::new_v5(&Uuid::NAMESPACE_URL, format!("{}|{purpose}", id.to_lowercase()).as_bytes())
}

fn guid(id: &str, purpose: &str) -> String {
    seed(id, purpose).to_string()
}

fn text(value: &Json) -> &str {
    value.as_str().unwrap_or_default()
}
