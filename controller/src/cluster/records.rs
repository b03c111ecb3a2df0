//! What the metadata of the records says: who manages which resource, and who uses which ProviderConfig.
//!
//! The watch shows the records of every controller in the cluster, so shards and deployments that share a
//! ProviderConfig all count the same users.

use std::collections::{BTreeSet, HashMap};

use kube::core::ObjectMeta;

use super::{revision, secret_name};
use crate::api::SecretName;
use crate::object::Key;
use crate::record::{Claim, Holder, Outline};

#[derive(Default)]
pub struct Records {
    entries: HashMap<SecretName, (u64, Outline)>,
    /// Each claim with a record that holds it.
    holders: BTreeSet<(Claim, SecretName)>,
    users: HashMap<Key, BTreeSet<SecretName>>,
    /// Claims that a running pass is about to record.
    reserved: Vec<(Claim, Holder)>,
}

impl Records {
    /// Returns the ProviderConfigs whose users have changed.
    pub fn saw(&mut self, record: &ObjectMeta) -> Vec<Key> {
        let Some(mut outline) = Outline::of(record) else { return Vec::new() };
        let (name, revision) = (secret_name(record), revision(record.resource_version.as_deref()));
        match self.entries.get_mut(&name) {
            Some((known, _)) if *known >= revision => return Vec::new(),
            Some((known, same)) if *same == outline => {
                *known = revision;
                return Vec::new();
            }
            _ => {}
        }
        let mut changed = self.remove(&name);
        self.holders.extend(outline.claim.clone().map(|claim| (claim, name.clone())));
        if let Some(config) = &mut outline.config {
            let users = self.users.entry(config.clone());
            // All its users share one copy.
            config.clone_from(users.key());
            users.or_default().insert(name.clone());
        }
        changed.extend(outline.config.clone());
        self.entries.insert(name, (revision, outline));
        changed
    }

    pub fn outline(&self, name: &SecretName) -> Option<&Outline> {
        self.entries.get(name).map(|(_, outline)| outline)
    }

    pub fn owner_if_news(&self, record: &ObjectMeta, deleted: bool) -> Option<Key> {
        match self.entries.get(&secret_name(record)) {
            Some((known, outline)) => (deleted || *known < revision(record.resource_version.as_deref()))
                .then(|| outline.owner.clone()),
            None => Outline::of(record).filter(|_| !deleted).map(|outline| outline.owner),
        }
    }

    pub fn remove(&mut self, name: &SecretName) -> Vec<Key> {
        let Some((_, outline)) = self.entries.remove(name) else { return Vec::new() };
        if let Some(claim) = outline.claim {
            self.holders.remove(&(claim, name.clone()));
        }
        if let Some(config) = &outline.config
            && self.users.get_mut(config).is_some_and(|names| names.remove(name) && names.is_empty())
        {
            self.users.remove(config);
        }
        outline.config.into_iter().collect()
    }

    pub fn run_by(&self, home: &str, runner: &str) -> Vec<Key> {
        let open = self.entries.iter().filter(|(name, (_, outline))| {
            name.namespace == home && outline.runner.as_deref() == Some(runner)
        });
        let mut owners: Vec<_> = open.map(|(_, (_, outline))| outline.owner.clone()).collect();
        owners.sort();
        owners
    }

    pub fn names(&self) -> impl Iterator<Item = SecretName> {
        self.entries.keys().cloned()
    }

    /// How many use a ProviderConfig, and one of them in words.
    pub fn users(&self, config: &Key) -> (usize, Option<String>) {
        let users = self.users.get(config);
        (
            users.map_or(0, BTreeSet::len),
            users.and_then(BTreeSet::first).map(|name| self.holder(name).to_string()),
        )
    }

    /// The objects besides `asker` that hold or have reserved this claim, with any suffix. Anybody can label a Secret
    /// in a namespace of their own, so only the records in `home` count.
    pub fn holders(&mut self, home: &str, claim: &Claim, asker: Holder, reserve: bool) -> Vec<Holder> {
        let first = (claim.clone(), SecretName { namespace: String::new(), name: String::new() });
        let recorded = self.holders.range(first..).take_while(|(held, _)| held.plain() == *claim);
        let recorded = recorded.filter(|(_, name)| name.namespace == home).map(|(_, name)| self.holder(name));
        let reserved =
            self.reserved.iter().filter(|(held, _)| held == claim).map(|(_, holder)| holder.clone());
        let others: Vec<_> = recorded.chain(reserved).filter(|other| other.key != asker.key).collect();
        // An object that has lost the claim already, or has to wait for it, must not keep the others waiting.
        if reserve && others.iter().all(|other| other.config != asker.config && other.record.is_some()) {
            self.reserved.push((claim.clone(), asker));
        }
        others
    }

    pub fn unreserve(&mut self, key: &Key) {
        self.reserved.retain(|(_, holder)| holder.key != *key);
    }

    fn holder(&self, name: &SecretName) -> Holder {
        let Outline { owner, claim, config, .. } = &self.entries[name].1;
        Holder {
            key: owner.clone(),
            config: config.clone(),
            claim: claim.clone(),
            record: Some(name.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_object_that_waits_for_a_reserved_claim_keeps_no_third_one_waiting() {
        let (mut records, key) = (Records::default(), Key::named);
        let mut ask = |name, after: Option<&str>| {
            after.inspect(|ended| records.unreserve(&key(ended)));
            let asker = Holder { key: key(name), config: Some(key(name)), claim: None, record: None };
            Vec::from_iter(
                records.holders("", &Claim::of(1), asker, true).into_iter().map(|it| it.key.name.clone()),
            )
        };
        assert!(ask("first", None).is_empty());
        assert_eq!(ask("second", None), ["first"]);
        assert!(ask("third", Some("first")).is_empty());
    }
}
