//! 500 MB of other people's Secrets, which the controller must watch and must not keep.

use anyhow::Result;
use futures::{StreamExt, TryStreamExt, stream};
use k8s_openapi::api::core::v1::Secret;
use kube::{Api, api::PostParams};
use serde_json::json;

use crate::{groups::LAST_APPLIED, site::Site};

const SECRETS: usize = 5000;
const SECRET_BYTES: usize = 100_000;

/// A tenth are as `kubectl apply` leaves them, with a copy of the data in an annotation. Those sort together,
/// so they fill whole pages of even a list of metadata.
pub async fn add_secrets(site: &Site) -> Result<()> {
    let (api, data) =
        (Api::<Secret>::namespaced(site.stack.cluster.client(), "default"), "x".repeat(SECRET_BYTES));
    let secrets = stream::iter(0..SECRETS).map(Ok);
    secrets
        .try_for_each_concurrent(8, async |number| {
            let mut secret =
                json!({"metadata": {"name": format!("unrelated-{number:04}")}, "stringData": {"data": data}});
            if number < SECRETS / 10 {
                secret["metadata"]["annotations"][LAST_APPLIED] = secret.to_string().into();
            }
            api.create(&PostParams::default(), &serde_json::from_value(secret)?).await?;
            Ok(())
        })
        .await
}
