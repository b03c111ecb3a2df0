//! The watches that keep the cluster's view current.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::Arc;

use futures::StreamExt;
use k8s_openapi::api::core::v1::Secret;
use kube::core::{ApiResource, DynamicObject, GroupVersionKind, ObjectMeta, PartialObjectMeta};
use kube::runtime::WatchStreamExt;
use kube::runtime::watcher::{Config, Event, watcher};
use kube::{Api, Client, Resource};
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;
use tracing::warn;

use super::{Cluster, secret_name};
use crate::api::{Names, SecretName};
use crate::object::{Key, Object};
use crate::queue::Cause;
use crate::shard::Shard;

/// A page is in memory whole, and even a Secret's metadata can hold 256 KB: `kubectl apply` copies the data there.
const PAGE_SIZE: u32 = 100;

/// Starts a watch on a kind. The future ends when its first list is in.
///
/// Other shards' objects are asked for only if references may name the kind.
pub fn objects(
    client: Client,
    cluster: Arc<Cluster>,
    names: Names,
    shard: Shard,
    is_target: bool,
) -> oneshot::Receiver<()> {
    let kind = GroupVersionKind::gvk(&names.group, &names.version, &names.kind);
    let api =
        Api::<DynamicObject>::all_with(client, &ApiResource::from_gvk_with_plural(&kind, &names.plural));
    let selector = shard.selector().filter(|_| !is_target).map(str::to_owned);
    let mut feed = ObjectFeed::new(cluster, names, shard);
    follow(api, selector, move |event| feed.take(event))
}

/// Watches every Secret, by metadata only: most are not ours, and some are large.
pub fn secrets(client: Client, cluster: Arc<Cluster>) -> oneshot::Receiver<()> {
    let mut feed = SecretFeed::new(cluster);
    follow(Api::all(client), None, move |event| feed.take(event))
}

fn follow<K: Resource + Clone + DeserializeOwned + Debug + Send + 'static>(
    api: Api<K>,
    label_selector: Option<String>,
    mut take: impl FnMut(Event<K>) + Send + 'static,
) -> oneshot::Receiver<()> {
    let (listed, first_list) = oneshot::channel();
    tokio::spawn(async move {
        let (of, mut listed) = (api.resource_url().to_owned(), Some(listed));
        let config = Config { label_selector, ..Config::default() }.page_size(PAGE_SIZE);
        let mut events = watcher(api, config).default_backoff().boxed();
        while let Some(event) = events.next().await {
            match event {
                Ok(Event::InitDone) => {
                    take(Event::InitDone);
                    listed.take().map(|listed| listed.send(()));
                }
                Ok(event) => take(event),
                Err(error) => warn!(of, %error, "a watch failed; trying again"),
            }
        }
    });
    first_list
}

/// Takes in one kind's events. What a new list lacks was deleted while the watch was broken.
pub struct ObjectFeed {
    cluster: Arc<Cluster>,
    names: Names,
    shard: Shard,
    cause: Cause,
    unlisted: HashSet<Key>,
}

impl ObjectFeed {
    pub fn new(cluster: Arc<Cluster>, names: Names, shard: Shard) -> Self {
        Self { cluster, names, shard, cause: Cause::Startup, unlisted: HashSet::new() }
    }

    pub fn take(&mut self, event: Event<DynamicObject>) {
        let key_of = |found: &DynamicObject| {
            let ObjectMeta { namespace, name, .. } = &found.metadata;
            Key::new(&self.names, namespace.as_deref(), name.as_deref().unwrap_or_default())
        };
        match event {
            Event::Init => {
                self.unlisted = HashSet::from_iter(
                    self.cluster.view(|view| view.objects.keys_of_all_shards(&self.names)),
                );
            }
            Event::InitApply(found) | Event::Apply(found) => {
                let key = key_of(&found);
                self.unlisted.remove(&key);
                let object = Object(serde_json::to_value(found).expect("it was parsed from JSON"));
                match self.shard.holds(&object) {
                    true => self.cluster.saw_object(&key, &object, self.cause),
                    false => self.cluster.saw_foreign_object(&key, &object),
                }
            }
            Event::Delete(found) => self.cluster.lost_object(&key_of(&found)),
            Event::InitDone => {
                std::mem::take(&mut self.unlisted).iter().for_each(|key| self.cluster.lost_object(key));
                self.cause = Cause::Change;
            }
        }
    }
}

pub struct SecretFeed {
    cluster: Arc<Cluster>,
    unlisted: HashSet<SecretName>,
}

impl SecretFeed {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        Self { cluster, unlisted: HashSet::new() }
    }

    pub fn take(&mut self, event: Event<PartialObjectMeta<Secret>>) {
        match event {
            Event::Init => self.unlisted = self.cluster.secret_names().into_iter().collect(),
            Event::InitApply(found) | Event::Apply(found) => {
                self.unlisted.remove(&secret_name(&found.metadata));
                self.cluster.saw_secret(&found.metadata, false);
            }
            Event::Delete(found) => self.cluster.saw_secret(&found.metadata, true),
            Event::InitDone => {
                for gone in std::mem::take(&mut self.unlisted) {
                    let (namespace, name) = (Some(gone.namespace), Some(gone.name));
                    self.cluster.saw_secret(&ObjectMeta { namespace, name, ..ObjectMeta::default() }, true);
                }
            }
        }
    }
}
