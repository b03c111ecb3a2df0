//! The kinds of managed resources that a cluster serves, whoever reconciles them.

use futures::{StreamExt, stream};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{APIGroup, APIResource};
use kube::Client;
use tracing::warn;

use crate::api::Names;

const GROUPS_AT_ONCE: usize = 16;

/// Each in its preferred version. A group whose own server is down holds no CRD, and is passed over.
pub async fn managed_kinds(client: &Client, groups: impl Fn(&str) -> bool) -> kube::Result<Vec<Names>> {
    let wanted = client.list_api_groups().await?.groups.into_iter().filter(|group| groups(&group.name));
    let mut each = stream::iter(wanted).map(|group| of_group(client, group)).buffered(GROUPS_AT_ONCE);
    let mut kinds = Vec::new();
    while let Some(found) = each.next().await {
        match found {
            Err(kube::Error::Api(status)) if status.code == 503 => {
                warn!("an API group does not answer: {}", status.message)
            }
            found => kinds.extend(found?),
        }
    }
    Ok(kinds)
}

async fn of_group(client: &Client, group: APIGroup) -> kube::Result<Vec<Names>> {
    let mut kinds: Vec<Names> = Vec::new();
    for version in group.versions {
        for APIResource { kind, name: plural, namespaced, categories, .. } in
            client.list_api_group_resources(&version.group_version).await?.resources
        {
            if categories.iter().flatten().any(|it| it == "managed") && kinds.iter().all(|it| it.kind != kind)
            {
                let (group, version) = (group.name.clone(), version.version.clone());
                kinds.push(Names { group, version, kind, plural, namespaced });
            }
        }
    }
    Ok(kinds)
}
