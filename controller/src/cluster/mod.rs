//! The Kubernetes side: requests to the API server, and what the watches have shown of it.

mod dependents;
pub mod install;
mod lease;
mod objects;
mod records;
mod secrets;
mod server;
mod target;
mod wake;
pub mod watch;

use std::collections::HashSet;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::core::ObjectMeta;
use parking_lot::Mutex;
use serde_json::Value as Json;

pub use self::dependents::Dependency;
use self::dependents::Dependents;
pub use self::lease::Lease;
use self::objects::Objects;
use self::records::Records;
use self::secrets::Secrets;
pub use self::server::{Address, ApiError, ApiServer, KubeServer, ReadOnly, Request};
pub use self::target::exists_in_cloud;
use crate::api::{Names, SecretName};
use crate::digest::Digest;
use crate::object::{Key, Object};
use crate::queue::Queue;
use crate::record::{Holder, RECORD_LABEL};

/// Whether an answer may be as old as the watch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Cached,
    Fresh,
}

pub struct Cluster {
    server: Arc<dyn ApiServer>,
    queue: Arc<Queue>,
    /// The namespace of the records.
    home: String,
    view: Mutex<View>,
}

#[derive(Default)]
struct View {
    objects: Objects,
    secrets: Secrets,
    records: Records,
    dependents: Dependents,
    /// Secrets that we are writing. The watch may show such a write before its answer comes.
    writing: HashSet<SecretName>,
}

impl Cluster {
    pub fn new(server: Arc<dyn ApiServer>, queue: Arc<Queue>, home: String) -> Self {
        Self { server, queue, home, view: Mutex::default() }
    }

    fn view<T>(&self, look: impl FnOnce(&mut View) -> T) -> T {
        look(&mut self.view.lock())
    }

    pub async fn send(&self, address: &Address, request: Request) -> Result<Json, ApiError> {
        self.server.send(address, request).await
    }

    pub async fn get(&self, address: &Address) -> Result<Option<Json>, ApiError> {
        match self.send(address, Request::Get).await {
            Err(ApiError::NotFound(_)) => Ok(None),
            other => other.map(Some),
        }
    }

    /// Everything in the address's collection, whose name is left empty. A kind that is not installed has nothing.
    pub async fn list(&self, address: &Address, selector: Option<&str>) -> Result<Vec<Object>, ApiError> {
        let (mut objects, mut from) = (Vec::new(), None);
        loop {
            let mut page =
                match self.send(address, Request::List { selector: selector.map(str::to_owned), from }).await
                {
                    Err(ApiError::NotFound(_)) => return Ok(objects),
                    page => page?,
                };
            objects
                .extend(page["items"].as_array_mut().into_iter().flatten().map(|item| Object(item.take())));
            from = page["metadata"]["continue"].as_str().filter(|token| !token.is_empty()).map(str::to_owned);
            if from.is_none() {
                return Ok(objects);
            }
        }
    }

    pub async fn records(&self, namespace: &str) -> Result<Vec<Arc<Secret>>, ApiError> {
        let secrets =
            self.list(&Address::new("v1", "secrets", Some(namespace), ""), Some(RECORD_LABEL)).await?;
        secrets.into_iter().map(|secret| parse_secret(secret.0)).collect()
    }

    /// The object as the watch last showed it, abridged. One outside `--watch-selector` is absent.
    pub fn cached(&self, key: &Key) -> Option<Object> {
        let json = self.view(|view| view.objects.json(key))?;
        serde_json::from_str(&json).ok().map(Object)
    }

    /// What a reference may read of an object, whichever shard has it.
    pub fn target(&self, key: &Key) -> Option<Object> {
        let json = self.view(|view| view.objects.target(key))?;
        serde_json::from_str(&json).ok().map(Object)
    }

    pub fn is_watched(&self, key: &Key) -> bool {
        self.view(|view| view.objects.json(key).is_some())
    }

    pub async fn object(
        &self,
        names: &Names,
        key: &Key,
        freshness: Freshness,
    ) -> Result<Option<Object>, ApiError> {
        if freshness == Freshness::Cached {
            return Ok(self.cached(key));
        }
        // What one pass has seen, no later pass may go back behind: it could be a ProviderConfig's old credentials.
        let found = self.get(&Address::of(names, key)).await?.map(Object);
        Ok(found.inspect(|object| self.view(|view| view.objects.answered(key, object))))
    }

    /// Writes an object or its status. The cache takes the answer at once, since the watch may lag behind it.
    pub async fn write(&self, names: &Names, key: &Key, request: Request) -> Result<Object, ApiError> {
        let object = Object(self.send(&Address::of(names, key), request).await?);
        self.view(|view| view.objects.answered(key, &object));
        Ok(object)
    }

    /// Says what a write of ours is about to make of the object, so that the watch starts no pass for it.
    pub fn expect(&self, key: &Key, object: Option<&Object>) {
        self.view(|view| view.objects.expect(key, object.map(Object::wishes)));
    }

    /// Every shard's objects of `scope`'s kind and namespace that carry all these labels, in order of name.
    pub fn select(&self, scope: &Key, labels: &[(String, String)], controller: Option<&str>) -> Vec<Key> {
        self.view(|view| view.objects.select(scope, labels, controller))
    }

    pub async fn secret(
        &self,
        name: &SecretName,
        freshness: Freshness,
    ) -> Result<Option<Arc<Secret>>, ApiError> {
        let (known, seen) = self.view(|view| view.secrets.track(name));
        if let (Freshness::Cached, Some(known)) = (freshness, known) {
            return Ok(known);
        }
        let secret = self.get(&Address::secret(name)).await?.map(parse_secret).transpose()?;
        self.view(|view| view.secrets.fetched(name, seen, secret.clone()));
        Ok(secret)
    }

    /// Creates a Secret, or replaces the one whose `resourceVersion` it carries.
    pub async fn put_secret(&self, name: &SecretName, secret: &Secret) -> Result<Arc<Secret>, ApiError> {
        let body = serde_json::to_value(secret).expect("a Secret is plain data");
        let request = if secret.metadata.resource_version.is_some() {
            Request::Replace(body)
        } else {
            Request::Create(body)
        };
        self.view(|view| view.writing.insert(name.clone()));
        let answer = self.send(&Address::secret(name), request).await;
        self.view(|view| view.writing.remove(name));
        let stored = parse_secret(answer?)?;
        self.recount(self.view(|view| {
            view.secrets.fetched(name, 0, Some(stored.clone()));
            view.records.saw(&stored.metadata)
        }));
        Ok(stored)
    }

    pub async fn delete_secret(&self, name: &SecretName, version: String) -> Result<(), ApiError> {
        self.send(&Address::secret(name), Request::Delete { version }).await?;
        self.forget_secret(name);
        self.recount(self.view(|view| view.records.remove(name)));
        Ok(())
    }

    pub fn forget_secret(&self, name: &SecretName) {
        self.view(|view| view.secrets.forget(name));
    }

    /// Sets a claim aside for `key` until its pass ends, or else says who holds it.
    pub fn reserve(&self, claim: &Digest, key: &Key) -> Option<Holder> {
        self.view(|view| view.records.reserve(&self.home, claim, key))
    }

    /// The objects whose open operation names this pod or journal.
    pub fn run_by(&self, runner: &str) -> Vec<Key> {
        self.view(|view| view.records.run_by(&self.home, runner))
    }

    /// How many records name a ProviderConfig, and one of them in words.
    pub fn users(&self, config: &Key) -> (usize, Option<String>) {
        self.view(|view| view.records.users(config))
    }

    /// Wakes `key` when the dependency changes. Call it before reading, so that no change slips between.
    pub fn depend(&self, key: &Key, dependency: Dependency) {
        self.view(|view| view.dependents.add(key, dependency));
    }

    /// With `complete`, the pass has looked at all that the object depends on, so the rest can go.
    pub fn end_pass(&self, key: &Key, complete: bool) {
        self.view(|view| {
            view.records.unreserve(key);
            for unused in view.dependents.end_pass(key, complete) {
                if let Dependency::Secret(name) = unused {
                    view.secrets.forget(&name);
                }
            }
        });
    }

    pub fn keys(&self, names: &Names) -> Vec<Key> {
        self.view(|view| view.objects.keys(names))
    }

    pub fn healths(&self, names: &Names) -> Vec<objects::Health> {
        self.view(|view| view.objects.healths(names))
    }
}

pub fn secret_name(metadata: &ObjectMeta) -> SecretName {
    SecretName {
        namespace: metadata.namespace.clone().unwrap_or_default(),
        name: metadata.name.clone().unwrap_or_default(),
    }
}

fn parse_secret(json: Json) -> Result<Arc<Secret>, ApiError> {
    serde_json::from_value(json)
        .map_err(|_| ApiError::Failed("the API server sent a malformed Secret".to_owned()))
}

/// Resource versions of one resource type rise with time. Only caches lean on that: writes compare and swap.
fn revision(version: Option<&str>) -> u64 {
    version.and_then(|version| version.parse().ok()).unwrap_or_default()
}
