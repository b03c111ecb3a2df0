//! Who could still destroy or undo a CRD that we take over.
//!
//! Crossplane owns one through Provider, ProviderRevision and ManagedResourceDefinition. Deleting an owner deletes
//! the CRD and every object of it. An active definition or revision applies its own schema again by force, and its
//! owner reference with it; an inactive revision still puts the reference back, and a policy may activate a
//! definition at any time. So removing the references is not enough: the owners must be gone.

use serde_json::Value as Json;

use crate::cluster::{Address, ApiError, Cluster};
use crate::object::Object;

pub async fn revisions(cluster: &Cluster) -> Result<Vec<Object>, ApiError> {
    cluster.list(&Address::new("pkg.crossplane.io/v1", "providerrevisions", None, ""), None).await
}

pub fn has_crossplanes_marks(crd: &Json) -> bool {
    let mut owners = crd["metadata"]["ownerReferences"].as_array().into_iter().flatten();
    crd["spec"]["conversion"]["strategy"] == "Webhook"
        || owners.any(|owner| owner["apiVersion"].as_str().is_some_and(|api| api.contains(".crossplane.io/")))
}

/// Each as `Kind/name`.
pub async fn of(cluster: &Cluster, crd: &Json, revisions: &[Object]) -> Result<Vec<String>, ApiError> {
    let name = crd["metadata"]["name"].as_str().unwrap_or_default();
    let named = |kind: &Json, name: &Json| {
        format!("{}/{}", kind.as_str().unwrap_or("?"), name.as_str().unwrap_or("?"))
    };
    let references = crd["metadata"]["ownerReferences"].as_array().into_iter().flatten();
    let mut owners: Vec<_> = references.map(|owner| named(&owner["kind"], &owner["name"])).collect();

    let definition =
        Address::new("apiextensions.crossplane.io/v1alpha1", "managedresourcedefinitions", None, name);
    owners.extend(cluster.get(&definition).await?.map(|_| format!("ManagedResourceDefinition/{name}")));
    // A definition has the name of its CRD, so this finds a revision that holds either.
    let holds = |revision: &&Object| {
        revision.0["status"]["objectRefs"].as_array().into_iter().flatten().any(|held| held["name"] == name)
    };
    owners.extend(
        revisions.iter().filter(holds).map(|revision| format!("ProviderRevision/{}", revision.name())),
    );
    owners.sort();
    owners.dedup();
    Ok(owners)
}
