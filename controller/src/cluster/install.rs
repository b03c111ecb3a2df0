//! Puts the CRDs and the records' namespace in place.

use std::time::Duration;

use serde_json::{Value as Json, json};
use tracing::info;

use super::{Address, ApiError, Cluster, Request};
use crate::digest::Digest;

const MANAGED_BY: &str = "app.kubernetes.io/managed-by";
/// Tells an unchanged CRD from a changed one, whatever the server has defaulted in it.
const CONTENT: &str = "trestle.dev/content";

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(
        "the CRD {0} exists and is not Trestle's, so it was left alone: \
         leave its kind out of --resources, or remove the controller that owns it first"
    )]
    Foreign(String),
    #[error("the CRD {0} is being deleted: start again when it is gone")]
    Deleting(String),
    #[error("the API server does not serve the CRD {0}: `kubectl describe crd {0}` says why")]
    NotEstablished(String),
    #[error("cannot install {0}: {1}")]
    Api(String, ApiError),
}

pub async fn namespace(cluster: &Cluster, name: &str) -> Result<(), InstallError> {
    let address = Address::namespace(name);
    let failed = |error| InstallError::Api(format!("the namespace {name}"), error);
    if cluster.get(&address).await.map_err(failed)?.is_some() {
        return Ok(());
    }
    let body = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
    match cluster.send(&address, Request::Create(body)).await {
        Ok(_) | Err(ApiError::Conflict(_)) => Ok(()),
        Err(error) => Err(failed(error)),
    }
}

/// Returns once the CRD is served.
pub async fn crd(cluster: &Cluster, mut wanted: Json) -> Result<(), InstallError> {
    let name = wanted["metadata"]["name"].as_str().unwrap_or_default().to_owned();
    let address = Address::crd(&name);
    let failed = |error| InstallError::Api(format!("the CRD {name}"), error);
    let content = json!(Digest::of(&wanted));
    wanted["metadata"]["annotations"][CONTENT] = content.clone();

    for _ in 0..600 {
        let request = match cluster.get(&address).await.map_err(failed)? {
            None => Request::Create(wanted.clone()),
            Some(found) if found["metadata"]["labels"][MANAGED_BY] != "trestle" => {
                return Err(InstallError::Foreign(name));
            }
            Some(found) if found["metadata"]["annotations"][CONTENT] != content => {
                Request::Merge(json!({"metadata": wanted["metadata"], "spec": wanted["spec"]}))
            }
            // It is still served, and its objects wait for their finalizers to go.
            Some(found) if is_established(&found) => return Ok(()),
            Some(found) if !found["metadata"]["deletionTimestamp"].is_null() => {
                return Err(InstallError::Deleting(name));
            }
            Some(_) => {
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        match cluster.send(&address, request).await {
            Ok(_) => info!(crd = name, "installed"),
            // Another replica was faster.
            Err(ApiError::Conflict(_)) => {}
            Err(error) => return Err(failed(error)),
        }
    }
    Err(InstallError::NotEstablished(name))
}

fn is_established(crd: &Json) -> bool {
    let mut conditions = crd["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|condition| condition["type"] == "Established" && condition["status"] == "True")
}
