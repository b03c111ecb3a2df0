//! The watched objects. They are kept as compressed text, which takes a fraction of the memory of a JSON tree.
//!
//! Of another shard's object, only what a reference reads is kept, and only references see it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use serde::Serialize;
use serde_json::{Value as Json, json};
use smol_str::SmolStr;

use super::revision;
use super::target::{as_target, offer};
use crate::api::Names;
use crate::digest::Digest;
use crate::object::{Key, Object, without};
use crate::status::reason::WAITING;
use crate::status::{READY, STALLED, SYNCED};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

#[derive(Default)]
pub struct Objects {
    entries: BTreeMap<Key, Entry>,
    /// Each group and kind of which every object is here.
    whole: BTreeSet<(SmolStr, SmolStr)>,
}

struct Entry {
    revision: u64,
    packed: Packed,
    /// The rest moves only with the watch, so that our own writes hide no news from it.
    offer: Digest,
    labels: Box<[(SmolStr, SmolStr)]>,
    controller: Option<String>,
    /// None if the object is another shard's.
    own: Option<Own>,
}

struct Own {
    fingerprint: Digest,
    /// The fingerprint that a write of ours is about to give it, which calls for no pass.
    expected: Option<Digest>,
    health: Health,
}

impl Entry {
    fn new(object: &Object, (revision, packed): (u64, Packed), own: Option<Own>) -> Self {
        Self {
            revision,
            packed,
            offer: offer(object),
            labels: object.labels().map(|(name, value)| (name.into(), value.into())).collect(),
            controller: object.controller().map(str::to_owned),
            own,
        }
    }

    fn has_label(&self, (name, value): &(String, String)) -> bool {
        self.labels.iter().any(|label| label.0 == name && label.1 == value)
    }
}

/// An object as it is kept. A copy is cheap, so a reader need not hold the lock on the cache while it unpacks.
#[derive(Clone)]
pub struct Packed(Arc<[u8]>);

impl Packed {
    fn of(object: impl Serialize) -> Self {
        let json = serde_json::to_vec(&object).expect("it was parsed from JSON");
        Self(lz4_flex::block::compress_prepend_size(&json).into())
    }

    /// The object without the two copies of its spec that its metadata holds, which are half of its size. Of
    /// `managedFields`, the part that tells which version wrote the spec stays. It is not fit to be written back.
    fn abridged(Object(object): &Object) -> Self {
        let whole = &object["metadata"];
        let mut metadata = without(whole, &["annotations", "managedFields"]);
        metadata["annotations"] = without(&whole["annotations"], &[LAST_APPLIED]);
        let writers = whole["managedFields"].as_array().into_iter().flatten().filter_map(|writer| {
            let wrote_arguments = writer["fieldsV1"].get("f:spec")?["f:forProvider"].is_object();
            let spec = if wrote_arguments { json!({"f:forProvider": {}}) } else { json!({}) };
            let mut writer = without(writer, &["fieldsV1"]);
            writer["fieldsV1"] = json!({"f:spec": spec});
            Some(writer)
        });
        metadata["managedFields"] = writers.collect();
        let mut parts: BTreeMap<&str, &Json> =
            object.as_object().into_iter().flatten().map(|(name, part)| (name.as_str(), part)).collect();
        parts.insert("metadata", &metadata);
        Self::of(parts)
    }

    pub fn unpack(&self) -> Option<Object> {
        let json = lz4_flex::block::decompress_size_prepended(&self.0).ok()?;
        serde_json::from_slice(&json).ok().map(Object)
    }
}

#[derive(Clone)]
pub struct Health {
    pub ready: bool,
    pub synced: bool,
    /// The reason of Synced, where that is a stall, a wait or comes with drift.
    pub reason: Option<String>,
    pub stalled: bool,
    pub drifted: bool,
    pub operating_since: Option<Timestamp>,
    /// Its status shows unfinished work, or is about an earlier spec. Deleting an object moves its generation too.
    pub behind: bool,
}

impl Health {
    fn of(object: &Object) -> Self {
        let holds = |kind| object.condition(kind).filter(|condition| condition["status"] == "True");
        // It becomes a label, and anybody who may write a status could fill it.
        let is_word =
            |reason: &&str| reason.len() < 40 && reason.bytes().all(|byte| byte.is_ascii_alphabetic());
        let (status, stalled) = (&object.0["status"], holds(STALLED).is_some());
        let drifted = status["plan"]["drift"] == true;
        let is_wanted = |reason: &&str| stalled || drifted || reason.starts_with(WAITING);
        let reason = object.condition(SYNCED).and_then(|synced| synced["reason"].as_str());
        let reason = reason.filter(is_wanted).filter(is_word).map(str::to_owned);
        let running = Some(&status["lastOperation"]).filter(|operation| operation["state"] == "Running");
        let operating_since = running.and_then(|operation| operation["startedAt"].as_str()?.parse().ok());
        let behind = object.condition(SYNCED).is_some_and(|synced| {
            synced["status"] != "True"
                || synced["observedGeneration"].as_i64().is_some_and(|it| it != object.generation())
        });
        let (ready, synced) = (holds(READY).is_some(), holds(SYNCED).is_some());
        Self { ready, synced, reason, stalled, drifted, operating_since, behind }
    }
}

#[derive(Clone, Copy)]
pub struct News {
    pub for_itself: bool,
    pub for_dependents: bool,
}

impl Objects {
    /// An object of this shard.
    pub fn own(&self, key: &Key) -> Option<Packed> {
        self.entries.get(key).filter(|entry| entry.own.is_some()).map(|entry| entry.packed.clone())
    }

    pub fn target(&self, key: &Key) -> Option<Packed> {
        self.entries.get(key).map(|entry| entry.packed.clone())
    }

    pub fn set_whole(&mut self, names: &Names, is_whole: bool) {
        let kind = (SmolStr::new(&names.group), SmolStr::new(&names.kind));
        if is_whole {
            self.whole.insert(kind)
        } else {
            self.whole.remove(&kind)
        };
    }

    pub fn is_whole(&self, key: &Key) -> bool {
        self.whole.contains(&(key.group.clone(), key.kind.clone()))
    }

    /// Whether the object is known not to exist.
    pub fn lacks(&self, key: &Key) -> bool {
        self.is_whole(key) && !self.entries.contains_key(key)
    }

    pub fn saw(&mut self, key: &Key, object: &Object) -> News {
        let (old, fingerprint) = (self.entries.get(key), object.fingerprint());
        let before = old.and_then(|old| old.own.as_ref());
        let for_itself = before
            .is_none_or(|old| old.fingerprint != fingerprint && old.expected.as_ref() != Some(&fingerprint));
        let expected =
            before.filter(|old| old.fingerprint == fingerprint).and_then(|old| old.expected.clone());
        let revision = revision(Some(object.version()));
        let kept = match old.filter(|old| old.own.is_some() && old.revision > revision) {
            Some(answered) => (answered.revision, answered.packed.clone()),
            None => (revision, Packed::abridged(object)),
        };
        let entry = Entry::new(object, kept, Some(Own { fingerprint, expected, health: Health::of(object) }));
        let for_dependents = old.is_none_or(|old| old.offer != entry.offer);
        self.entries.insert(key.clone(), entry);
        News { for_itself, for_dependents }
    }

    /// It is news for the object itself only when it has just left this shard.
    pub fn saw_foreign(&mut self, key: &Key, object: &Object) -> News {
        let entry =
            Entry::new(object, (revision(Some(object.version())), Packed::of(as_target(object).0)), None);
        let old = self.entries.get(key);
        let news = News {
            for_itself: old.is_some_and(|old| old.own.is_some()),
            for_dependents: old.is_none_or(|old| old.offer != entry.offer),
        };
        self.entries.insert(key.clone(), entry);
        news
    }

    /// Takes in the answer to a request, if it is ahead of the watch.
    pub fn answered(&mut self, key: &Key, object: &Object) {
        let revision = revision(Some(object.version()));
        if let Some(entry) =
            self.entries.get_mut(key).filter(|entry| entry.own.is_some() && entry.revision < revision)
        {
            (entry.revision, entry.packed) = (revision, Packed::abridged(object));
        }
    }

    pub fn expect(&mut self, key: &Key, fingerprint: Option<Digest>) {
        if let Some(own) = self.entries.get_mut(key).and_then(|entry| entry.own.as_mut()) {
            own.expected = fingerprint;
        }
    }

    pub fn remove(&mut self, key: &Key) -> News {
        News {
            for_itself: self.entries.remove(key).is_none_or(|old| old.own.is_some()),
            for_dependents: true,
        }
    }

    pub fn keys(&self, names: &Names) -> Vec<Key> {
        self.of_kind(names).filter(|(_, entry)| entry.own.is_some()).map(|(key, _)| key.clone()).collect()
    }

    pub fn keys_of_all_shards(&self, names: &Names) -> Vec<Key> {
        self.of_kind(names).map(|(key, _)| key.clone()).collect()
    }

    pub fn health(&self, key: &Key) -> Option<&Health> {
        Some(&self.entries.get(key)?.own.as_ref()?.health)
    }

    pub fn healths(&self, names: &Names) -> Vec<Health> {
        self.of_kind(names).filter_map(|(_, entry)| Some(entry.own.as_ref()?.health.clone())).collect()
    }

    fn of_kind(&self, names: &Names) -> impl Iterator<Item = (&Key, &Entry)> {
        self.entries.range(Key::new(names, None, "")..).take_while(|(key, _)| key.is_of(names))
    }

    pub fn select(&self, scope: &Key, labels: &[(String, String)], controller: Option<&str>) -> Vec<Key> {
        self.entries
            .range(scope..)
            .take_while(|(key, _)| {
                (&key.group, &key.kind, &key.namespace) == (&scope.group, &scope.kind, &scope.namespace)
            })
            .filter(|(_, entry)| labels.iter().all(|label| entry.has_label(label)))
            .filter(|(_, entry)| controller.is_none() || controller == entry.controller.as_deref())
            .map(|(key, _)| key.clone())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn version(revision: u64) -> Object {
        let writer = |version: &str, fields: Json| json!({"apiVersion": version, "fieldsV1": fields});
        Object(json!({
            "metadata": {
                "resourceVersion": revision.to_string(),
                "annotations": {LAST_APPLIED: "{}", "team": "platform"},
                "managedFields": [
                    writer("v1", json!({"f:spec": {"f:forProvider": {"f:location": {}}}})),
                    writer("v2", json!({"f:spec": {"f:deletionPolicy": {}}})),
                    writer("v2", json!({"f:status": {}})),
                ],
            },
            "spec": {"forProvider": {"location": "westeurope"}},
        }))
    }

    fn cached(objects: &Objects) -> Object {
        objects.own(&Key::default()).unwrap().unpack().unwrap()
    }

    #[test]
    fn a_cached_object_loses_the_copies_of_its_spec_and_still_tells_who_wrote_it() {
        let mut objects = Objects::default();
        objects.saw(&Key::default(), &version(1));
        let mut expected = version(1).0;
        expected["metadata"]["annotations"] = json!({"team": "platform"});
        expected["metadata"]["managedFields"] = json!([
            {"apiVersion": "v1", "fieldsV1": {"f:spec": {"f:forProvider": {}}}},
            {"apiVersion": "v2", "fieldsV1": {"f:spec": {}}},
        ]);
        assert_eq!(cached(&objects).0, expected);
    }

    #[test]
    fn an_object_is_behind_if_it_is_not_synced_for_its_present_spec() {
        let behind = |status: &str, generation: i64| {
            let synced = json!({"type": SYNCED, "status": status, "observedGeneration": generation});
            Health::of(&Object(json!({"metadata": {"generation": 2}, "status": {"conditions": [synced]}})))
                .behind
        };
        assert_eq!([behind("True", 2), behind("True", 1), behind("False", 2)], [false, true, true]);
    }

    #[test]
    fn a_lagging_watch_does_not_take_back_what_an_answer_has_shown() {
        let (mut objects, key) = (Objects::default(), Key::default());
        objects.saw(&key, &version(1));
        objects.answered(&key, &version(3));
        objects.saw(&key, &version(2));
        assert_eq!(cached(&objects).version(), "3");
    }
}
