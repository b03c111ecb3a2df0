//! Whether the pod that runs an operation still exists.
//!
//! Crossplane lets no package read Pods. With `--pod-lease`, each pod therefore makes a Lease with itself as the
//! owner, and the garbage collector deletes that Lease when the pod is gone.

use anyhow::{Context, ensure};
use serde_json::json;

use super::{Address, ApiError, Cluster, Request};

pub async fn is_alive(cluster: &Cluster, pod: &str, by_lease: bool) -> Result<bool, ApiError> {
    if by_lease {
        return Ok(cluster.get(&lease_of(cluster, pod)).await?.is_some());
    }
    let found = cluster.get(&Address::pod(&cluster.home, pod)).await?;
    // An evicted pod stays listed, with nothing running in it.
    Ok(found.is_some_and(|pod| !matches!(pod["status"]["phase"].as_str(), Some("Failed" | "Succeeded"))))
}

/// Makes this pod's Lease, and returns the pod's name. The API server reads both from the pod's token.
pub async fn register(cluster: &Cluster) -> anyhow::Result<String> {
    let reviews = Address::new("authentication.k8s.io/v1", "selfsubjectreviews", None, "");
    let review = json!({"apiVersion": reviews.api_version, "kind": "SelfSubjectReview"});
    let review = cluster.send(&reviews, Request::Create(review)).await.context("--pod-lease")?;
    let user = &review["status"]["userInfo"];
    let claim = |name| user["extra"][format!("authentication.kubernetes.io/{name}")][0].as_str();
    let (name, uid) = (claim("pod-name").zip(claim("pod-uid")))
        .context("--pod-lease: the controller does not sign in with a pod's token. Run it in a pod")?;
    // An owner in another namespace counts as gone.
    let namespace = user["username"].as_str().and_then(|name| name.split(':').nth(2)).unwrap_or_default();
    ensure!(namespace == cluster.home, "--pod-lease: give the pod's namespace, {namespace}, as --namespace");

    let address = lease_of(cluster, name);
    let owner = json!({"apiVersion": "v1", "kind": "Pod", "name": name, "uid": uid});
    let metadata = json!({"name": address.name, "ownerReferences": [owner]});
    let lease = json!({"apiVersion": address.api_version, "kind": "Lease", "metadata": metadata});
    match cluster.send(&address, Request::Create(lease)).await {
        Ok(_) | Err(ApiError::Conflict(_)) => Ok(name.to_owned()),
        Err(error) => Err(error).context("--pod-lease: cannot make the pod's Lease"),
    }
}

fn lease_of(cluster: &Cluster, pod: &str) -> Address {
    Address::lease(&cluster.home, &format!("trestle-pod-{pod}"))
}
