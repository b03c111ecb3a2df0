//! Who depends on whom, as the records say. A Secret leads on to the objects that write it.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::sync::Arc;

use crate::object::Key;
use crate::record::Needs;

#[derive(Default)]
pub struct Graph {
    needs: HashMap<Key, Arc<Needs>>,
    /// By what they need.
    dependents: HashMap<Key, BTreeSet<Key>>,
    /// By Secret.
    writers: HashMap<Key, BTreeSet<Key>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Dependent {
    pub key: Key,
    /// It names the object in `valuesFrom` or `dependsOn`, or its ProviderConfig does.
    pub names_it: bool,
    pub is_deleting: bool,
}

impl Dependent {
    /// Whether the resource that it depends on must stay.
    pub fn holds(&self) -> bool {
        self.names_it || self.is_deleting
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Follow {
    Named,
    All,
}

impl Graph {
    /// Returns whether that is a change.
    pub fn set(&mut self, key: &Key, needs: Option<Arc<Needs>>) -> bool {
        if self.needs.get(key) == needs.as_ref() {
            return false;
        }
        let unlink = |index: &mut HashMap<Key, BTreeSet<Key>>, from: &Key| {
            if index.get_mut(from).is_some_and(|keys| keys.remove(key) && keys.is_empty()) {
                index.remove(from);
            }
        };
        if let Some(old) = self.needs.remove(key) {
            old.all().for_each(|needed| unlink(&mut self.dependents, needed));
            old.writes.iter().for_each(|secret| unlink(&mut self.writers, secret));
        }
        let Some(needs) = needs else { return true };
        for needed in needs.all() {
            self.dependents.entry(needed.clone()).or_default().insert(key.clone());
        }
        if let Some(secret) = &needs.writes {
            self.writers.entry(secret.clone()).or_default().insert(key.clone());
        }
        self.needs.insert(key.clone(), needs);
        true
    }

    pub fn writers(&self, secret: &Key) -> Vec<Key> {
        self.writers.get(secret).into_iter().flatten().cloned().collect()
    }

    /// All that the object names, directly or not.
    pub fn upstream(&self, key: &Key) -> BTreeSet<Key> {
        self.walk(self.next(key, Follow::Named), Follow::Named).into_keys().cloned().collect()
    }

    /// The shortest way from one of the `starts` to one of the `ends`, by what each step names.
    pub fn way(&self, starts: &BTreeSet<Key>, ends: &[Key]) -> Option<Vec<Key>> {
        let before = self.walk(starts.iter().collect(), Follow::Named);
        let ways = ends.iter().filter(|end| before.contains_key(end)).map(|end| {
            let back = std::iter::successors(Some(end), |key| before[key]);
            Vec::from_iter(back.cloned()).into_iter().rev().collect::<Vec<_>>()
        });
        ways.min_by_key(Vec::len)
    }

    /// Those that the object may have to outlive, with those that name it first.
    ///
    /// Objects in a cycle would wait for each other for good, so there only the stronger kind of edge counts.
    pub fn dependents(&self, key: &Key) -> Vec<Dependent> {
        let written = self.needs.get(key).and_then(|needs| needs.writes.as_ref());
        let keys: BTreeSet<_> =
            [key].into_iter().chain(written).filter_map(|it| self.dependents.get(it)).flatten().collect();
        let [named, all] =
            [Follow::Named, Follow::All].map(|follow| self.walk(self.next(key, follow), follow));
        let each = keys.into_iter().filter_map(|other| {
            let needs = &self.needs[other];
            let names_it = needs.named().any(|it| it == key);
            let is_mutual =
                if names_it { needs.deleting && named.contains_key(other) } else { all.contains_key(other) };
            (other != key && !is_mutual).then(|| Dependent {
                key: other.clone(),
                names_it,
                is_deleting: needs.deleting,
            })
        });
        let mut dependents: Vec<_> = each.collect();
        dependents.sort_by_key(|it| (!it.names_it, !it.is_deleting));
        dependents
    }

    fn next(&self, key: &Key, follow: Follow) -> Vec<&Key> {
        match self.needs.get(key) {
            Some(needs) if follow == Follow::All => needs.all().collect(),
            Some(needs) => needs.named().collect(),
            None => self.writers.get(key).into_iter().flatten().collect(),
        }
    }

    /// All that can be reached, each with the step before it.
    fn walk<'a>(&'a self, starts: Vec<&'a Key>, follow: Follow) -> BTreeMap<&'a Key, Option<&'a Key>> {
        let mut before: BTreeMap<_, _> = starts.iter().map(|start| (*start, None)).collect();
        let mut open = VecDeque::from(starts);
        while let Some(key) = open.pop_front() {
            for next in self.next(key, follow) {
                before.entry(next).or_insert_with(|| {
                    open.push_back(next);
                    Some(key)
                });
            }
        }
        before
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Edges;

    fn key(name: &str) -> Key {
        Key::named(name)
    }

    /// Each line is an object, what it names, what it uses and the Secret that it writes. All are being deleted.
    fn graph(lines: &[(&str, &str, &str, &str)]) -> Graph {
        let (mut graph, keys) = (Graph::default(), |names: &str| names.split_whitespace().map(key).collect());
        for (name, named, used, writes) in lines {
            let spec = Edges { named: keys(named), used: keys(used) };
            let writes = (!writes.is_empty()).then(|| key(writes));
            graph.set(&key(name), Some(Arc::new(Needs { spec, writes, deleting: true, ..Needs::default() })));
        }
        graph
    }

    fn dependents(graph: &Graph, of: &str) -> Vec<(String, bool)> {
        graph.dependents(&key(of)).into_iter().map(|it| (it.key.name.to_string(), it.names_it)).collect()
    }

    #[test]
    fn whoever_reads_a_connection_secret_depends_on_its_writer_without_naming_it() {
        let mut graph =
            graph(&[("password", "", "", "secret"), ("role", "secret", "", ""), ("db", "password", "", "")]);
        assert_eq!(dependents(&graph, "password"), [("db".into(), true), ("role".into(), false)]);
        graph.set(&key("role"), None);
        assert_eq!(dependents(&graph, "password"), [("db".into(), true)]);
    }

    #[test]
    fn a_cycle_is_found_through_a_secret_and_not_through_a_reference() {
        let way = |graph: Graph| graph.way(&[key("b")].into(), &[key("a")]);
        let through_secret = graph(&[("a", "", "", "secret"), ("b", "secret", "", "")]);
        assert_eq!(way(through_secret), Some(["b", "secret", "a"].map(key).into()));
        assert_eq!(way(graph(&[("b", "", "a", "")])), None);
    }

    #[test]
    fn objects_in_a_cycle_do_not_wait_for_each_other_for_good() {
        let mixed = graph(&[("a", "b", "", ""), ("b", "", "a", "")]);
        assert_eq!([dependents(&mixed, "a"), dependents(&mixed, "b")], [vec![], vec![("a".into(), true)]]);
        for same in [
            graph(&[("a", "b", "", ""), ("b", "a", "", "")]),
            graph(&[("a", "", "b", ""), ("b", "", "a", "")]),
        ] {
            assert_eq!([dependents(&same, "a"), dependents(&same, "b")], [[], []]);
        }
    }
}
