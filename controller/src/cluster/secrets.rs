//! The Secrets that some object uses. The watch shows only metadata, so data is fetched and kept until it changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;
use kube::core::ObjectMeta;
use smol_str::SmolStr;

use super::revision;
use crate::api::SecretName;
use crate::digest::Digest;

/// A Secret, or the knowledge that there is none.
type Known = Option<Arc<Secret>>;

#[derive(Default)]
pub struct Secrets {
    tracked: HashMap<SecretName, Entry>,
    /// Of every Secret, so that when the watch must list again, one that has not changed wakes nobody.
    revisions: BTreeMap<SecretName, u64>,
}

struct Entry {
    /// The newest revision that the watch has shown.
    seen: u64,
    known: Option<(u64, Option<Kept>)>,
    /// Of the last answer that any user was given, even if it was out of date.
    content: Option<Box<Content>>,
}

/// What a pass reads of a Secret. A whole one would weigh more than a record's data.
struct Kept {
    version: Option<SmolStr>,
    type_: Option<SmolStr>,
    owners: Option<Box<[OwnerReference]>>,
    data: Box<[(SmolStr, ByteString)]>,
}

impl Kept {
    fn of(Secret { metadata, type_, data, .. }: &Secret) -> Self {
        Self {
            version: metadata.resource_version.as_deref().map(Into::into),
            type_: type_.as_deref().map(Into::into),
            owners: metadata.owner_references.as_deref().map(Into::into),
            data: data.iter().flatten().map(|(key, value)| (key.into(), value.clone())).collect(),
        }
    }

    /// It is not fit to be written back.
    fn secret(&self, name: &SecretName) -> Arc<Secret> {
        let metadata = ObjectMeta {
            namespace: Some(name.namespace.clone()),
            name: Some(name.name.clone()),
            resource_version: self.version.as_deref().map(Into::into),
            owner_references: self.owners.as_deref().map(Into::into),
            ..ObjectMeta::default()
        };
        let data = self.data.iter().map(|(key, value)| (key.to_string(), value.clone()));
        let (type_, data) = (self.type_.as_deref().map(Into::into), (data.len() > 0).then(|| data.collect()));
        Arc::new(Secret { metadata, type_, data, ..Secret::default() })
    }
}

/// What users can tell of a Secret.
struct Content {
    /// Its type and owners, which decide who may write to it as a connection Secret. None if it does not exist.
    ownership: Option<Digest>,
    keys: BTreeMap<String, Digest>,
}

impl Content {
    fn of(secret: Option<&Secret>) -> Self {
        let keys = secret.into_iter().flat_map(|secret| secret.data.iter().flatten());
        Self {
            ownership: secret.map(|secret| Digest::of((&secret.type_, &secret.metadata.owner_references))),
            keys: keys.map(|(key, value)| (key.clone(), Digest::of(value))).collect(),
        }
    }
}

/// How a Secret differs from what its users were given before.
#[derive(Default)]
pub struct Changed {
    existence: bool,
    ownership: bool,
    keys: BTreeSet<String>,
}

impl Changed {
    /// Whether it matters to a user of this key, or of the whole Secret.
    pub fn touches(&self, key: Option<&str>) -> bool {
        self.existence || key.map_or(self.ownership || !self.keys.is_empty(), |key| self.keys.contains(key))
    }
}

impl Secrets {
    /// Starts following a Secret. Returns the revision to pass to `fetched`.
    pub fn track(&mut self, name: &SecretName) -> u64 {
        let seen = || self.revisions.get(name).copied().unwrap_or_default();
        self.tracked
            .entry(name.clone())
            .or_insert_with(|| Entry { seen: seen(), known: None, content: None })
            .seen
    }

    pub fn has(&self, name: &SecretName) -> bool {
        self.tracked.get(name).is_some_and(|entry| entry.known.is_some())
    }

    pub fn peek(&self, name: &SecretName) -> Option<Known> {
        let (_, kept) = self.tracked.get(name)?.known.as_ref()?;
        Some(kept.as_ref().map(|kept| kept.secret(name)))
    }

    /// Notes what a user of a Secret has been given, and returns how that differs from the answer before.
    pub fn compare(&mut self, name: &SecretName, secret: Option<&Secret>) -> Changed {
        let Some(entry) = self.tracked.get_mut(name) else { return Changed::default() };
        let old = entry.content.take();
        let (new, Some(old)) = (entry.content.insert(Box::new(Content::of(secret))), old) else {
            return Changed::default();
        };
        let keys =
            old.keys.keys().chain(new.keys.keys()).filter(|key| old.keys.get(*key) != new.keys.get(*key));
        Changed {
            existence: old.ownership.is_some() != new.ownership.is_some(),
            ownership: old.ownership != new.ownership,
            keys: keys.cloned().collect(),
        }
    }

    /// Keeps an answer, unless the watch or another answer has overtaken it.
    pub fn fetched(&mut self, name: &SecretName, seen_before: u64, secret: Known) {
        let Some(entry) = self.tracked.get_mut(name) else { return };
        let version = secret.as_ref().and_then(|secret| secret.metadata.resource_version.as_deref());
        let at = revision(version).max(seen_before);
        let newest = entry.known.as_ref().map_or(0, |(known, _)| *known).max(entry.seen);
        entry.known = (at >= newest).then(|| (at, secret.as_deref().map(Kept::of)));
    }

    /// Keeps a Secret from a list. The list may be older than a deletion, so the watch must show this very version.
    pub fn listed(&mut self, name: &SecretName, secret: Arc<Secret>) {
        let at = revision(secret.metadata.resource_version.as_deref());
        if self.revisions.get(name) == Some(&at) {
            let seen = self.track(name);
            self.fetched(name, seen, Some(secret));
        }
    }

    /// Returns whether this may be news to those who use the Secret.
    pub fn saw(&mut self, name: &SecretName, revision: u64, deleted: bool) -> bool {
        match deleted {
            true => self.revisions.remove(name),
            false => self.revisions.insert(name.clone(), revision),
        };
        let Some(entry) = self.tracked.get_mut(name) else { return false };
        // One user's fetch says nothing of what the others have seen, so only the watch's own past counts.
        let news = deleted || revision > entry.seen;
        entry.seen = entry.seen.max(revision);
        if deleted || entry.known.as_ref().is_some_and(|(at, _)| *at < revision) {
            entry.known = None;
        }
        news
    }

    pub fn forget(&mut self, name: &SecretName) {
        self.tracked.remove(name);
    }

    /// The Secrets whose names begin like this one, each with its revision.
    pub fn starting_with(&self, start: &SecretName) -> Vec<(SecretName, u64)> {
        let fits =
            |name: &SecretName| name.namespace == start.namespace && name.name.starts_with(&start.name);
        let found = self.revisions.range(start..).take_while(|(name, _)| fits(name));
        found.map(|(name, revision)| (name.clone(), *revision)).collect()
    }

    pub fn present(&self) -> impl Iterator<Item = SecretName> {
        self.tracked
            .iter()
            .filter(|(_, entry)| matches!(entry.known, Some((_, Some(_)))))
            .map(|(name, _)| name)
            .chain(self.revisions.keys())
            .cloned()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn name() -> SecretName {
        SecretName { namespace: "apps".into(), name: "password".into() }
    }

    fn secret(revision: u64) -> Known {
        let mut secret = Secret::default();
        (secret.metadata.namespace, secret.metadata.name) = (Some(name().namespace), Some(name().name));
        secret.metadata.resource_version = Some(revision.to_string());
        Some(Arc::new(secret))
    }

    #[test]
    fn an_answer_that_the_watch_overtook_is_not_kept() {
        for answer in [secret(4), None] {
            let mut secrets = Secrets::default();
            let seen = secrets.track(&name());
            assert!(secrets.saw(&name(), 5, false));
            secrets.fetched(&name(), seen, answer);
            assert!(!secrets.has(&name()));
        }
    }

    #[test]
    fn a_listed_secret_is_kept_unless_it_has_changed_or_gone_since() {
        for (shown, deleted, kept) in [(5, false, Some(secret(5))), (6, false, None), (6, true, None)] {
            let mut secrets = Secrets::default();
            secrets.saw(&name(), shown, deleted);
            secrets.listed(&name(), secret(5).unwrap());
            assert_eq!(secrets.peek(&name()), kept);
        }
    }

    #[test]
    fn only_the_users_of_a_key_that_has_changed_are_concerned() {
        let mut secrets = Secrets::default();
        secrets.track(&name());
        let mut touched = |json: serde_json::Value| {
            let changed =
                secrets.compare(&name(), serde_json::from_value::<Option<Secret>>(json).unwrap().as_ref());
            [Some("used"), None].map(|key| changed.touches(key))
        };
        touched(json!({"data": {"used": "YQ=="}}));
        assert_eq!(
            touched(json!({"data": {"used": "YQ=="}, "metadata": {"labels": {"a": "b"}}})),
            [false, false]
        );
        assert_eq!(touched(json!({"data": {"used": "YQ==", "other": "YQ=="}})), [false, true]);
        assert_eq!(touched(json!({"data": {"used": "Yg==", "other": "YQ=="}})), [true, true]);
        assert_eq!(touched(json!(null)), [true, true]);
    }

    #[test]
    fn a_slow_answer_does_not_bring_an_older_version_back() {
        let mut secrets = Secrets::default();
        let seen = secrets.track(&name());
        secrets.fetched(&name(), seen, secret(5));
        secrets.fetched(&name(), seen, secret(4));
        assert!(!secrets.has(&name()));
    }

    #[test]
    fn a_secret_that_is_listed_again_unchanged_is_no_news() {
        let mut secrets = Secrets::default();
        secrets.saw(&name(), 5, false);
        let seen = secrets.track(&name());
        secrets.fetched(&name(), seen, secret(5));
        assert!(!secrets.saw(&name(), 5, false));
        assert!(secrets.saw(&name(), 6, false));
    }

    #[test]
    fn a_change_that_one_user_has_fetched_is_still_news_to_the_others() {
        let mut secrets = Secrets::default();
        let seen = secrets.track(&name());
        secrets.fetched(&name(), seen, secret(5));
        assert!(secrets.saw(&name(), 5, false));
        assert_eq!(secrets.peek(&name()), Some(secret(5)));
        assert!(!secrets.saw(&name(), 5, false));
    }
}
