//! Who must be woken when a Secret, a ProviderConfig or another object changes.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::secrets::Changed;
use crate::api::SecretName;
use crate::object::{Key, Object};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependency {
    /// One key of a Secret, or all of it.
    Secret(SecretName, Option<String>, Purpose),
    /// A ProviderConfig's spec.
    Config(Key),
    /// What a reference reads of an object.
    Object(Key),
    /// The values of an object or a ConfigMap, and whether they may be used.
    Source(Key, Purpose),
    /// What an object needs, and whether it is still there.
    Dependent(Key),
    /// Any object with these labels. The key gives the kind and the namespace, and has no name.
    Selection(Key, Vec<(String, String)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// An argument of the resource, or its connection Secret.
    Resource,
    /// New credentials are no reason to read a resource that is Synced.
    Credentials,
}

#[derive(Default)]
pub struct Dependents {
    by_dependency: BTreeMap<Dependency, BTreeSet<Key>>,
    /// Each with whether the running pass has named it.
    by_key: HashMap<Key, Vec<(Dependency, bool)>>,
    /// The objects whose last pass left them Synced, and that are in no pass now.
    resting: HashSet<Key>,
}

impl Dependents {
    pub fn add(&mut self, key: &Key, dependency: Dependency) {
        self.resting.remove(key);
        let known = self.by_key.entry(key.clone()).or_default();
        if let Some((_, named)) = known.iter_mut().find(|(known, _)| *known == dependency) {
            *named = true;
        } else {
            known.push((dependency.clone(), true));
            self.by_dependency.entry(dependency).or_default().insert(key.clone());
        }
    }

    /// Drops what the pass did not name, of the sorts that it `has_seen` whole. Returns what nobody depends on any more.
    pub fn end_pass(&mut self, key: &Key, has_seen: impl Fn(&Dependency) -> bool) -> Vec<Dependency> {
        let (mut kept, mut unused) = (Vec::new(), Vec::new());
        for (dependency, named) in self.by_key.remove(key).unwrap_or_default() {
            if named || !has_seen(&dependency) {
                kept.push((dependency, false));
            } else if let Some(keys) = self.by_dependency.get_mut(&dependency) {
                keys.remove(key);
                if keys.is_empty() {
                    self.by_dependency.remove(&dependency);
                    unused.push(dependency);
                }
            }
        }
        if !kept.is_empty() {
            kept.shrink_to_fit();
            self.by_key.insert(key.clone(), kept);
        }
        unused
    }

    pub fn set_resting(&mut self, key: &Key, resting: bool) {
        match resting {
            true => self.resting.insert(key.clone()),
            false => self.resting.remove(key),
        };
    }

    pub fn uses(&self, secret: &SecretName) -> bool {
        self.users(secret).next().is_some()
    }

    /// Those to whom a change of a Secret matters.
    pub fn of_secret(&self, secret: &SecretName, changed: &Changed) -> Vec<(Key, Purpose)> {
        let users = self.users(secret).filter(|(key, ..)| changed.touches(*key));
        let each =
            users.flat_map(|(_, purpose, users)| users.iter().map(move |user| (user.clone(), purpose)));
        each.filter(|(user, purpose)| *purpose == Purpose::Resource || !self.resting.contains(user)).collect()
    }

    fn users(&self, secret: &SecretName) -> impl Iterator<Item = (Option<&str>, Purpose, &BTreeSet<Key>)> {
        let first = Dependency::Secret(secret.clone(), None, Purpose::Resource);
        self.by_dependency.range(first..).map_while(move |(dependency, users)| match dependency {
            Dependency::Secret(name, key, purpose) if name == secret => {
                Some((key.as_deref(), *purpose, users))
            }
            _ => None,
        })
    }

    pub fn of(&self, dependency: &Dependency) -> Vec<Key> {
        self.by_dependency.get(dependency).into_iter().flatten().cloned().collect()
    }

    pub fn of_source(&self, key: &Key) -> Vec<(Key, Purpose)> {
        let of = |purpose| {
            self.of(&Dependency::Source(key.clone(), purpose)).into_iter().map(move |user| (user, purpose))
        };
        of(Purpose::Resource).chain(of(Purpose::Credentials)).collect()
    }

    pub fn has(&self, dependency: &Dependency) -> bool {
        self.by_dependency.contains_key(dependency)
    }

    /// Those who name the object, and those whose selector it now fits.
    pub fn of_object(&self, key: &Key, object: Option<&Object>) -> Vec<Key> {
        let mut keys = self.of(&Dependency::Object(key.clone()));
        keys.extend(self.of(&Dependency::Dependent(key.clone())));
        let Some(object) = object else { return keys };
        let scope = key.sibling(key.namespace.as_deref(), "");
        for (dependency, waiting) in
            self.by_dependency.range(Dependency::Selection(scope.clone(), Vec::new())..)
        {
            let Dependency::Selection(of, labels) = dependency else { break };
            if *of != scope {
                break;
            }
            if labels.iter().all(|(name, value)| object.labels().any(|label| label == (name, value))) {
                keys.extend(waiting.iter().cloned());
            }
        }
        keys
    }
}
