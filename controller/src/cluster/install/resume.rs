//! Resumes the objects that `take-over` has paused.
//!
//! `take-over` cannot do that itself. A write converts the object to the version of each of its field managers, and
//! with upjet's webhook gone the API server drops `managedFields` instead, and reports no error.

use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use kube::api::ListParams;
use serde_json::{Value as Json, json};

use super::{AT_ONCE, InstallError};
use crate::api::Names;
use crate::cluster::{Address, ApiError, Cluster, Request};
use crate::object::{Key, Object, PAUSED, TAKE_OVER, WAS_PAUSED};

const TRIES: usize = 120;
const TRY_EVERY: Duration = Duration::from_millis(500);

pub async fn resume(
    cluster: &Cluster,
    names: &Names,
    versions: impl Iterator<Item = &String>,
) -> Result<(), InstallError> {
    let failed = |error| InstallError::Api(format!("the objects of {}", names.crd()), error);
    // The API server goes on with the old CRD for a moment. It has the new one once no version needs the webhook.
    for version in versions {
        let all = Address::all(&Names { version: version.clone(), ..names.clone() });
        let first_page = || Request::List { page: ListParams::default().limit(1), only_metadata: true };
        for tries_left in (0..TRIES).rev() {
            match cluster.send(&all, first_page()).await {
                Ok(_) => break,
                Err(error) if tries_left == 0 => return Err(failed(error)),
                Err(_) => tokio::time::sleep(TRY_EVERY).await,
            }
        }
    }
    let paused = cluster.list(&Address::all(names), Some(TAKE_OVER)).await.map_err(failed)?;
    let resume = async |object: &Object| {
        let key = Key::new(names, object.namespace(), object.name());
        match cluster.send(&Address::of(names, &key), Request::Merge(patch(object))).await {
            Ok(_) | Err(ApiError::NotFound(_)) => Ok(()),
            Err(error) => Err(failed(error)),
        }
    };
    stream::iter(&paused).map(resume).buffer_unordered(AT_ONCE).try_collect().await
}

fn patch(object: &Object) -> Json {
    match object.label(TAKE_OVER) {
        Some(WAS_PAUSED) => json!({"metadata": {"labels": {TAKE_OVER: null}}}),
        _ => json!({"metadata": {"labels": {TAKE_OVER: null}, "annotations": {PAUSED: null}}}),
    }
}
