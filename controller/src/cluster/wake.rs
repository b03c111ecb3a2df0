//! Waking: what each object depends on, and which objects need a pass for what a watch has shown.

use std::sync::Arc;
use std::time::Duration;

use futures::{StreamExt, stream};
use k8s_openapi::api::core::v1::Secret;
use kube::core::ObjectMeta;
use tracing::warn;

use super::objects::{News, Objects};
use super::{Cluster, Dependency, Freshness, Purpose, View, revision, secret_name};
use crate::api::{Names, SecretName};
use crate::object::{Key, Object};
use crate::queue::Cause;
use crate::record::{Needs, Outline};

/// A thousand new objects should not mean a thousand writes of their ProviderConfig's count.
const RECOUNT_AFTER: Duration = Duration::from_secs(1);
/// A ProviderConfig may have thousands of users, which must not crowd out an edit of one object.
const FOR_A_CONFIG: Cause = Cause::Retry;
const FETCHES: usize = 16;
const FETCH_AGAIN: Duration = Duration::from_secs(2);

impl Cluster {
    /// Says what a write of ours is about to make of the object, so that the watch starts no pass for it.
    pub fn expect(&self, key: &Key, object: Option<&Object>) {
        self.view(|view| view.objects.expect(key, object.map(Object::fingerprint)));
    }

    /// Wakes `key` when the dependency changes. Call it before reading, so that no change slips between.
    pub fn depend(&self, key: &Key, dependency: Dependency) {
        self.view(|view| view.dependents.add(key, dependency));
    }

    /// Where the pass `has_seen` all dependencies of a sort, the rest of that sort can go.
    pub fn end_pass(&self, key: &Key, has_seen: impl Fn(&Dependency) -> bool) {
        self.view(|view| {
            view.records.unreserve(key);
            for unused in view.dependents.end_pass(key, has_seen) {
                let is_named = |key: &Key| {
                    let purposes = [Purpose::Resource, Purpose::Credentials];
                    purposes.into_iter().any(|it| view.dependents.has(&Dependency::Source(key.clone(), it)))
                };
                match unused {
                    Dependency::Secret(name, ..) if !view.dependents.uses(&name) => {
                        view.secrets.forget(&name)
                    }
                    Dependency::Source(source, _) if !is_named(&source) => view.sources.forget(&source),
                    _ => {}
                }
            }
        });
    }

    /// Says whether a pass has left its object Synced, so that new credentials can wait for its poll.
    pub fn set_resting(&self, key: &Key, resting: bool) {
        self.view(|view| view.dependents.set_resting(key, resting));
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
            let users = self.view(|view| view.dependents.of(&Dependency::Config(key.clone())));
            users.iter().for_each(|user| self.queue.wake(user, FOR_A_CONFIG));
        }
        dependents.iter().for_each(|dependent| self.queue.wake(dependent, Cause::Change));
        match object {
            Some(_) => self.saw_source(key, object),
            None if self.view(|view| view.sources.lost(key)) => self.wake_for_source(key),
            None => {}
        }
    }

    /// Takes in the answer to a request for a watched object. Those who name it need not wait for the watch.
    pub(super) fn answered(&self, key: &Key, object: &Object) {
        self.view(|view| view.objects.answered(key, object));
        self.saw_source(key, Some(object));
    }

    pub(super) fn saw_source(&self, key: &Key, object: Option<&Object>) {
        if self.view(|view| view.sources.saw(key, object)) {
            self.wake_for_source(key);
        }
    }

    pub(super) fn wake_for_source(&self, key: &Key) {
        self.wake_users(self.view(|view| view.dependents.of_source(key)));
    }

    fn wake_users(&self, users: Vec<(Key, Purpose)>) {
        for (user, purpose) in users {
            self.queue
                .wake(&user, if purpose == Purpose::Credentials { FOR_A_CONFIG } else { Cause::Change });
        }
    }

    /// Says that every object of the kind has been seen, and that a watch shows each change.
    pub fn set_whole(&self, names: &Names, is_whole: bool) {
        self.view(|view| view.objects.set_whole(names, is_whole));
    }

    /// Takes in a Secret's metadata, which counts here if it is a record's. None stands for its deletion.
    pub(super) fn saw_record(&self, name: &SecretName, metadata: Option<&ObjectMeta>) {
        let (configs, woken) = self.view(|view| {
            let former = view.records.outline(name).map(|outline| (outline.owner.clone(), None));
            let configs = match metadata {
                Some(metadata) => view.records.saw(metadata),
                None => view.records.remove(name),
            };
            let present =
                view.records.outline(name).map(|outline| (outline.owner.clone(), outline.needs.clone()));
            // Anybody can label a Secret in a namespace of their own.
            let edges = present.or(former).filter(|_| name.namespace == self.home);
            (configs, edges.map(|(owner, needs)| view.set_needs(&owner, needs)).unwrap_or_default())
        });
        configs.iter().for_each(|config| self.queue.wake_after(config, Cause::Retry, RECOUNT_AFTER));
        woken.iter().for_each(|key| self.queue.wake(key, Cause::Change));
    }

    /// Takes in a watched Secret's metadata.
    pub fn saw_secret(&self, metadata: &ObjectMeta, deleted: bool) {
        let name = secret_name(metadata);
        // Another pod has recorded something, or a person has restored or removed the record.
        let owner = self.view(|view| {
            let foreign = name.namespace == self.home && !view.writing.contains(&name);
            view.records
                .owner_if_news(metadata, deleted)
                .filter(|owner| foreign && view.objects.own(owner).is_some())
        });
        self.saw_record(&name, Some(metadata).filter(|_| !deleted));
        self.view(|view| {
            let is_news = view.secrets.saw(&name, revision(metadata.resource_version.as_deref()), deleted);
            if is_news && view.dependents.uses(&name) {
                view.touched.insert(name);
                self.stirred.notify_one();
            }
        });
        owner.inspect(|owner| self.queue.wake(owner, Cause::Startup));
    }

    /// The watch shows no data, so each Secret in use is fetched when it has changed, to learn whom that concerns.
    pub async fn follow_secrets(&self) -> ! {
        loop {
            self.stirred.notified().await;
            let touched = self.view(|view| std::mem::take(&mut view.touched));
            let fetch = async |name: SecretName| {
                let is_used = self.view(|view| view.dependents.uses(&name));
                if is_used && let Err(error) = self.secret(&name, Freshness::Cached).await {
                    warn!(secret = %name, %error, "cannot read a Secret that has changed; trying again");
                    tokio::time::sleep(FETCH_AGAIN).await;
                    self.view(|view| view.touched.insert(name));
                    self.stirred.notify_one();
                }
            };
            stream::iter(touched).for_each_concurrent(FETCHES, fetch).await;
        }
    }

    /// Takes in the answer to a request for a Secret, and wakes those for whom its data has changed.
    pub(super) fn fetched_secret(&self, name: &SecretName, seen_before: u64, secret: Option<Arc<Secret>>) {
        let users = self.view(|view| {
            // Nothing depends on a record, and there are many.
            let is_record = secret.as_ref().is_some_and(|secret| Outline::of(&secret.metadata).is_some());
            let changed =
                if is_record { Default::default() } else { view.secrets.compare(name, secret.as_deref()) };
            view.secrets.fetched(name, seen_before, secret);
            view.dependents.of_secret(name, &changed)
        });
        self.wake_users(users);
    }

    /// The Secrets that are believed to exist. A new list that lacks one means that its deletion was missed.
    pub fn secret_names(&self) -> Vec<SecretName> {
        self.view(|view| view.secrets.present().chain(view.records.names()).collect())
    }
}

impl View {
    /// Returns whom to wake: those whose deletion waits for the object, and those whom it has put into a cycle.
    pub(super) fn set_needs(&mut self, key: &Key, needs: Option<Arc<Needs>>) -> Vec<Key> {
        let named = needs.iter().flat_map(|needs| needs.named()).cloned().collect();
        if !self.graph.set(key, needs) {
            return Vec::new();
        }
        let cycle = self.graph.way(&named, std::slice::from_ref(key)).into_iter().flatten();
        let members = cycle.filter(|member| self.objects.own(member).is_some());
        members.chain(self.dependents.of(&Dependency::Dependent(key.clone()))).collect()
    }
}
