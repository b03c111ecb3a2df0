//! Waking: what each object depends on, and which objects need a pass for what a watch has shown.

use std::time::Duration;

use kube::core::ObjectMeta;

use super::objects::{News, Objects};
use super::{Cluster, Dependency, revision, secret_name};
use crate::api::SecretName;
use crate::object::{Key, Object};
use crate::queue::Cause;

/// A thousand new objects should not mean a thousand writes of their ProviderConfig's count.
const RECOUNT_AFTER: Duration = Duration::from_secs(1);

impl Cluster {
    /// Says what a write of ours is about to make of the object, so that the watch starts no pass for it.
    pub fn expect(&self, key: &Key, object: Option<&Object>) {
        self.view(|view| view.objects.expect(key, object.map(Object::fingerprint)));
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

    pub fn forget_secret(&self, name: &SecretName) {
        self.view(|view| view.secrets.forget(name));
    }

    /// Takes in a watched object, with the cause for a pass of its own.
    pub fn saw_object(&self, key: &Key, object: &Object, cause: Cause) {
        self.spread(key, Some(object), cause, |objects| objects.saw(key, object));
    }

    pub(super) fn saw_foreign_object(&self, key: &Key, object: &Object) {
        self.spread(key, Some(object), Cause::Change, |objects| objects.saw_foreign(key, object));
    }

    pub(super) fn lost_object(&self, key: &Key) {
        self.spread(key, None, Cause::Change, |objects| objects.remove(key));
    }

    /// Makes a change to the cache, and wakes those to whom it is news.
    fn spread(
        &self,
        key: &Key,
        object: Option<&Object>,
        cause: Cause,
        change: impl FnOnce(&mut Objects) -> News,
    ) {
        let (news, dependents) = self.view(|view| {
            let news = change(&mut view.objects);
            (news, if news.for_dependents { view.dependents.of_object(key, object) } else { Vec::new() })
        });
        if news.for_itself {
            self.queue.wake(key, cause);
        }
        self.wake(dependents);
    }

    /// Takes in a watched Secret's metadata.
    pub fn saw_secret(&self, metadata: &ObjectMeta, deleted: bool) {
        let name = secret_name(metadata);
        // Another pod has recorded something, or a person has restored or removed the record.
        let owner = self.view(|view| {
            let foreign = name.namespace == self.home && !view.writing.contains(&name);
            view.records
                .owner_if_news(metadata, deleted)
                .filter(|owner| foreign && view.objects.json(owner).is_some())
        });
        self.recount(
            self.view(|view| if deleted { view.records.remove(&name) } else { view.records.saw(metadata) }),
        );
        self.wake(self.view(|view| {
            let changed = view.secrets.saw(&name, revision(metadata.resource_version.as_deref()), deleted);
            if changed { view.dependents.of(&Dependency::Secret(name)) } else { Vec::new() }
        }));
        owner.inspect(|owner| self.queue.wake(owner, Cause::Startup));
    }

    /// The Secrets that are believed to exist. A new list that lacks one means that its deletion was missed.
    pub fn secret_names(&self) -> Vec<SecretName> {
        self.view(|view| view.secrets.present().chain(view.records.names()).collect())
    }

    pub(super) fn recount(&self, configs: Vec<Key>) {
        configs.iter().for_each(|config| self.queue.wake_after(config, Cause::Retry, RECOUNT_AFTER));
    }

    fn wake(&self, keys: Vec<Key>) {
        keys.iter().for_each(|key| self.queue.wake(key, Cause::Change));
    }
}
