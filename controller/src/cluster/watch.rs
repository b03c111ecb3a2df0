//! The watches that keep the cluster's view current.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::Arc;

use futures::StreamExt;
use k8s_openapi::api::core::v1::Secret;
use kube::core::{ApiResource, GroupVersionKind, ObjectMeta, PartialObjectMeta};
use kube::runtime::WatchStreamExt;
use kube::runtime::watcher::{Config, Event, watcher};
use kube::{Api, Client, Resource};
use serde::de::DeserializeOwned;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;
use tracing::warn;
use trestle_telemetry::supervised;

use super::seen::Seen;
use super::{Cluster, secret_name};
use crate::api::{Names, SecretName};
use crate::object::{Key, Object};
use crate::queue::Cause;
use crate::shard::Shard;

/// A page is in memory whole, and even a Secret's metadata can hold 256 KB: `kubectl apply` copies the data there.
const PAGE_SIZE: u32 = 100;

/// A running watch. Dropping the handle does not end it.
pub struct Watch {
    first_list: oneshot::Receiver<()>,
    task: JoinHandle<()>,
}

impl Watch {
    /// Waits for its first list.
    pub async fn listed(&mut self) {
        if !self.first_list.is_terminated() {
            (&mut self.first_list).await.expect("a watch runs until it is stopped");
        }
    }

    pub fn abort(&self) {
        self.task.abort();
    }

    pub async fn stop(self) {
        self.abort();
        let _ = self.task.await;
    }
}

/// A kind, and which of its objects are wanted.
pub struct Watched {
    pub names: Names,
    pub shard: Shard,
    /// Other shards' objects are asked for only if references may name the kind.
    pub is_target: bool,
}

impl Watched {
    pub fn watch(&self, client: &Client, cluster: &Arc<Cluster>) -> Watch {
        let Self { names, shard, is_target } = self;
        let label_selector = shard.selector().filter(|_| !is_target).map(str::to_owned);
        let mut feed = ObjectFeed::new(cluster.clone(), names.clone(), shard.clone());
        feed.is_whole = label_selector.is_none();
        let config = Config { label_selector, ..Config::default() };
        follow(Api::all_with(client.clone(), &resource(names)), config, move |event| feed.take(event))
    }
}

fn resource(names: &Names) -> ApiResource {
    ApiResource::from_gvk_with_plural(
        &GroupVersionKind::gvk(&names.group, &names.version, &names.kind),
        &names.plural,
    )
}

/// Of one namespace, or of all.
pub fn api(client: &Client, names: &Names, namespace: Option<&str>) -> Api<Seen> {
    match namespace {
        Some(namespace) => Api::namespaced_with(client.clone(), namespace, &resource(names)),
        None => Api::all_with(client.clone(), &resource(names)),
    }
}

/// Watches a single source.
pub(super) fn one(client: &Client, cluster: &Arc<Cluster>, names: &Names, key: &Key) -> Watch {
    let api = api(client, names, key.namespace.as_deref());
    let config = Config::default().fields(&format!("metadata.name={}", key.name));
    let (cluster, key, api_version, mut is_listed) =
        (cluster.clone(), key.clone(), resource(names).api_version, false);
    follow(api, config, move |event| match event {
        Event::Init => is_listed = false,
        Event::InitApply(Seen { mut object, .. }) | Event::Apply(Seen { mut object, .. }) => {
            // The items of a list of ConfigMaps do not say what they are.
            object.0["apiVersion"] = api_version.as_str().into();
            is_listed = true;
            cluster.saw_source(&key, Some(&object));
        }
        Event::InitDone if is_listed => {}
        Event::InitDone | Event::Delete(_) => cluster.saw_source(&key, None),
    })
}

/// Watches every Secret, by metadata only: most are not ours, and some are large.
pub fn secrets(client: &Client, cluster: &Arc<Cluster>) -> Watch {
    let mut feed = SecretFeed::new(cluster.clone());
    follow(Api::all(client.clone()), Config::default(), move |event| feed.take(event))
}

pub fn follow<K: Resource + Clone + DeserializeOwned + Debug + Send + 'static>(
    api: Api<K>,
    config: Config,
    mut take: impl FnMut(Event<K>) + Send + 'static,
) -> Watch {
    let (listed, first_list) = oneshot::channel();
    let (of, mut listed) = (api.resource_url().to_owned(), Some(listed));
    let task = tokio::spawn(supervised(&format!("the watch of {of}"), async move {
        let mut events = watcher(api, config.page_size(PAGE_SIZE)).default_backoff().boxed();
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
    }));
    Watch { first_list, task }
}

/// Takes in one kind's events. What a new list lacks was deleted while the watch was broken.
pub struct ObjectFeed {
    cluster: Arc<Cluster>,
    names: Names,
    shard: Shard,
    /// It is shown the objects of every shard.
    is_whole: bool,
    cause: Cause,
    unlisted: HashSet<Key>,
}

impl ObjectFeed {
    pub fn new(cluster: Arc<Cluster>, names: Names, shard: Shard) -> Self {
        Self {
            is_whole: shard.selector().is_none(),
            cluster,
            names,
            shard,
            cause: Cause::Startup,
            unlisted: HashSet::new(),
        }
    }

    pub fn take(&mut self, event: Event<Seen>) {
        let key_of = |object: &Object| Key::new(&self.names, object.namespace(), object.name());
        match event {
            Event::Init => {
                self.unlisted = HashSet::from_iter(
                    self.cluster.view(|view| view.objects.keys_of_all_shards(&self.names)),
                );
            }
            Event::InitApply(Seen { object, .. }) | Event::Apply(Seen { object, .. }) => {
                let key = key_of(&object);
                self.unlisted.remove(&key);
                match self.shard.holds(&object) {
                    true => self.cluster.saw_object(&key, &object, self.cause),
                    false => self.cluster.saw_foreign_object(&key, &object),
                }
            }
            Event::Delete(found) => self.cluster.lost_object(&key_of(&found.object)),
            Event::InitDone => {
                std::mem::take(&mut self.unlisted).iter().for_each(|key| self.cluster.lost_object(key));
                self.cluster.set_whole(&self.names, self.is_whole);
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
