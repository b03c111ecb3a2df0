//! Who must be woken when a Secret, a ProviderConfig or a reference's target changes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::api::SecretName;
use crate::object::{Key, Object};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dependency {
    Secret(SecretName),
    Object(Key),
    /// Any object with these labels. The key gives the kind and the namespace, and has no name.
    Selection(Key, Vec<(String, String)>),
}

#[derive(Default)]
pub struct Dependents {
    by_dependency: BTreeMap<Dependency, BTreeSet<Key>>,
    /// Each with whether the running pass has named it.
    by_key: HashMap<Key, Vec<(Dependency, bool)>>,
}

impl Dependents {
    pub fn add(&mut self, key: &Key, dependency: Dependency) {
        let known = self.by_key.entry(key.clone()).or_default();
        if let Some((_, named)) = known.iter_mut().find(|(known, _)| *known == dependency) {
            *named = true;
        } else {
            known.push((dependency.clone(), true));
            self.by_dependency.entry(dependency).or_default().insert(key.clone());
        }
    }

    /// With `complete`, drops what the pass did not name. Returns what nobody depends on any more.
    pub fn end_pass(&mut self, key: &Key, complete: bool) -> Vec<Dependency> {
        let (mut kept, mut unused) = (Vec::new(), Vec::new());
        for (dependency, named) in self.by_key.remove(key).unwrap_or_default() {
            if named || !complete {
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

    pub fn of(&self, dependency: &Dependency) -> Vec<Key> {
        self.by_dependency.get(dependency).into_iter().flatten().cloned().collect()
    }

    /// Those who name the object, and those whose selector it now fits.
    pub fn of_object(&self, key: &Key, object: Option<&Object>) -> Vec<Key> {
        let mut keys = self.of(&Dependency::Object(key.clone()));
        let Some(object) = object else { return keys };
        let scope = Key { name: String::new(), ..key.clone() };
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
