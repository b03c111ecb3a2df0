//! For `plan`: puts into the caches what the cluster would hold later. That wakes whom the real change would.

use std::collections::BTreeSet;
use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;

use super::{Cluster, revision};
use crate::api::SecretName;
use crate::object::{Key, Object};
use crate::queue::Cause;
use crate::record::Needs;

impl Cluster {
    pub fn take_woken(&self) -> BTreeSet<Key> {
        self.queue.take_woken()
    }

    /// A managed object or a ConfigMap.
    pub fn foresee(&self, key: &Key, object: &Object) {
        let is_first = self.view(|view| view.sources.follow(key));
        match key.group.is_empty() {
            true => self.saw_source(key, Some(object)),
            false => self.saw_object(key, object, Cause::Change),
        }
        if is_first {
            self.wake_for_source(key);
        }
    }

    pub fn foresee_gone(&self, key: &Key) {
        self.lost_object(key);
    }

    /// The Secret must have been read before, so that it can be told which keys change.
    pub fn foresee_secret(&self, name: &SecretName, mut secret: Secret) {
        // A version of its own, since a ProviderConfig is resolved again only for a new one.
        let seen = self.view(|view| view.secrets.track(name));
        let known = self.view(|view| view.secrets.peek(name)).flatten();
        let version =
            revision(known.as_ref().and_then(|it| it.metadata.resource_version.as_deref())).max(seen);
        secret.metadata.resource_version = Some((version + 1).to_string());
        self.fetched_secret(name, 0, Some(Arc::new(secret)));
    }

    pub fn foresee_needs(&self, key: &Key, needs: &Needs) {
        let woken = self.view(|view| view.set_needs(key, Some(Arc::new(needs.clone()))));
        woken.iter().for_each(|key| self.queue.wake(key, Cause::Change));
    }
}
