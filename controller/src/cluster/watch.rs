//! The watches that keep the cluster's view current.

use std::collections::HashSet;
use std::sync::Arc;

use futures::StreamExt;
use k8s_openapi::api::core::v1::Secret;
use kube::core::{ApiResource, DynamicObject, GroupVersionKind, ObjectMeta, PartialObjectMeta};
use kube::runtime::WatchStreamExt;
use kube::runtime::watcher::{Config, Event, watcher};
use kube::{Api, Client};
use tokio::sync::oneshot;
use tracing::warn;

use super::{Cluster, secret_name};
use crate::api::Names;
use crate::object::{Key, Object};
use crate::queue::Cause;

/// Starts a watch. The future ends when its first list is in.
pub fn objects(
    client: Client,
    cluster: Arc<Cluster>,
    names: Names,
    label_selector: Option<String>,
) -> oneshot::Receiver<()> {
    let (listed, first_list) = oneshot::channel();
    let kind = GroupVersionKind::gvk(&names.group, &names.version, &names.kind);
    let api =
        Api::<DynamicObject>::all_with(client, &ApiResource::from_gvk_with_plural(&kind, &names.plural));
    tokio::spawn(async move {
        let mut events =
            watcher(api, Config { label_selector, ..Config::default() }).default_backoff().boxed();
        let (mut listed, mut unlisted) = (Some(listed), HashSet::new());
        let key_of = |found: &DynamicObject| {
            Key::new(
                &names,
                found.metadata.namespace.as_deref(),
                found.metadata.name.as_deref().unwrap_or_default(),
            )
        };
        while let Some(event) = events.next().await {
            let cause = if listed.is_some() { Cause::Startup } else { Cause::Change };
            match event {
                Ok(Event::Init) => unlisted = cluster.keys(&names).into_iter().collect(),
                Ok(Event::InitApply(found) | Event::Apply(found)) => {
                    let key = key_of(&found);
                    unlisted.remove(&key);
                    let object = Object(serde_json::to_value(found).expect("it was parsed from JSON"));
                    cluster.saw_object(&key, &object, cause);
                }
                Ok(Event::Delete(found)) => cluster.lost_object(&key_of(&found)),
                Ok(Event::InitDone) => {
                    std::mem::take(&mut unlisted).iter().for_each(|key| cluster.lost_object(key));
                    listed.take().map(|listed| listed.send(()));
                }
                Err(error) => {
                    warn!(kind = names.kind, group = names.group, %error, "the watch failed; trying again")
                }
            }
        }
    });
    first_list
}

/// Watches every Secret, by metadata only: most are not ours, and some are large.
pub fn secrets(client: Client, cluster: Arc<Cluster>) -> oneshot::Receiver<()> {
    let (listed, first_list) = oneshot::channel();
    tokio::spawn(async move {
        let api = Api::<PartialObjectMeta<Secret>>::all(client);
        let mut events = watcher(api, Config::default()).default_backoff().boxed();
        let (mut listed, mut unlisted) = (Some(listed), HashSet::new());
        while let Some(event) = events.next().await {
            match event {
                Ok(Event::Init) => unlisted = cluster.secret_names().into_iter().collect(),
                Ok(Event::InitApply(found) | Event::Apply(found)) => {
                    unlisted.remove(&secret_name(&found.metadata));
                    cluster.saw_secret(&found.metadata, false);
                }
                Ok(Event::Delete(found)) => cluster.saw_secret(&found.metadata, true),
                Ok(Event::InitDone) => {
                    for gone in std::mem::take(&mut unlisted) {
                        let (namespace, name) = (Some(gone.namespace), Some(gone.name));
                        cluster.saw_secret(&ObjectMeta { namespace, name, ..ObjectMeta::default() }, true);
                    }
                    listed.take().map(|listed| listed.send(()));
                }
                Err(error) => warn!(%error, "the watch on Secrets failed; trying again"),
            }
        }
    });
    first_list
}
