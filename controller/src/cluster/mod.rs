//! The Kubernetes side: requests to the API server, and what the watches have shown of it.
//!
//! `read`, `write` and `wake` are the three jobs of a [`Cluster`]. The other files hold its caches and its client.

mod dependents;
pub mod discover;
pub mod external;
mod foresee;
mod graph;
pub mod install;
mod lease;
mod objects;
mod parts;
pub mod pods;
mod preload;
mod read;
mod records;
mod secrets;
mod seen;
mod server;
mod sources;
mod target;
mod wake;
pub mod watch;
mod write;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use kube::core::ObjectMeta;
use parking_lot::Mutex;
use serde_json::Value as Json;
use tokio::sync::Notify;

use self::dependents::Dependents;
pub use self::dependents::{Dependency, Purpose};
pub use self::graph::Dependent;
use self::graph::Graph;
pub use self::lease::Lease;
use self::objects::Objects;
use self::records::Records;
use self::secrets::Secrets;
pub use self::server::{Address, ApiError, ApiServer, KubeServer, ReadOnly, Request};
use self::sources::Sources;
pub use self::sources::Standing;
pub use self::target::exists_in_cloud;
use crate::api::SecretName;
use crate::queue::Queue;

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
    /// `touched` has something new.
    stirred: Notify,
}

#[derive(Default)]
struct View {
    objects: Objects,
    secrets: Secrets,
    records: Records,
    graph: Graph,
    sources: Sources,
    dependents: Dependents,
    /// Secrets that we are writing. The watch may show such a write before its answer comes.
    writing: HashSet<SecretName>,
    /// Secrets in use that the watch has shown to have changed, and that are still to be fetched.
    touched: BTreeSet<SecretName>,
}

impl Cluster {
    pub fn new(server: Arc<dyn ApiServer>, queue: Arc<Queue>, home: String) -> Self {
        Self { server, queue, home, view: Mutex::default(), stirred: Notify::new() }
    }

    /// Asks who depends on whom.
    pub fn graph<T>(&self, ask: impl FnOnce(&Graph) -> T) -> T {
        self.view(|view| ask(&view.graph))
    }

    fn view<T>(&self, look: impl FnOnce(&mut View) -> T) -> T {
        look(&mut self.view.lock())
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
