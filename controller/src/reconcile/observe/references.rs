//! Resolves references and selectors from the watched objects of every shard, in memory. The spec is never written.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use crate::api::{By, Extract, Kind, Policy, Reference, Selector};
use crate::cluster::{Dependency, exists_in_cloud};
use crate::digest::Digest;
use crate::object::Key;
use crate::reconcile::facts::{Obstacle, Wait};
use crate::reconcile::pass::Pass;
use crate::record::Resolution;

type Waits = Vec<(String, String)>;

impl Pass<'_> {
    /// Returns those that resolve, and the field of each other one with what it waits for.
    pub(super) fn references(
        &self,
        wanted: Vec<Reference>,
        awaited: &mut BTreeSet<Key>,
    ) -> Result<(BTreeMap<String, Resolution>, Waits), Obstacle> {
        let (mut resolved, mut waits) = (BTreeMap::new(), Vec::new());
        for reference in wanted {
            match self.resolve(&reference, awaited) {
                Err(Obstacle::Waiting(_, why)) => waits.push((reference.field, why)),
                resolution => drop(resolved.insert(reference.field, resolution?)),
            }
        }
        Ok((resolved, waits))
    }

    fn resolve(&self, reference: &Reference, awaited: &mut BTreeSet<Key>) -> Result<Resolution, Obstacle> {
        let Reference { field, target_type, by, .. } = reference;
        let namespaced = self.facts.kind.names.namespaced;
        let kinds = self.world.catalog.kinds.iter();
        let kinds = kinds.filter(|kind| kind.is_resource(target_type) && kind.names.namespaced == namespaced);
        // A type may be served both by its profile and by rule.
        let Some(kind) = kinds.max_by_key(|kind| kind.config_group == self.facts.kind.config_group) else {
            return Err(Obstacle::Invalid(format!(
                "{field} refers to a kind that this controller does not serve: add {target_type} to --resources, \
                 or give the value itself"
            )));
        };
        let request = request_digest(reference);
        let earlier = self.earlier(field, &request);
        let targets: Vec<(Key, Policy)> = match by {
            By::Names(names) => names
                .iter()
                .map(|named| (self.key_in(kind, &named.namespace, &named.name), named.policy))
                .collect(),
            By::Selector(selector) => {
                let chosen = earlier.filter(|earlier| !selector.policy.always && !earlier.targets.is_empty());
                let keys = chosen.map_or_else(
                    || self.select(kind, reference, selector),
                    |chosen| Ok(chosen.targets.clone()),
                )?;
                keys.into_iter().map(|key| (key, selector.policy)).collect()
            }
        };

        let (mut found, mut waiting) = (Vec::new(), None);
        for (key, policy) in targets {
            self.world.cluster.depend(&self.facts.key, Dependency::Object(key.clone()));
            // A value once resolved outlives its target, as it does in a spec that upjet has written.
            let remembered = || {
                let earlier = earlier.filter(|_| !policy.always)?;
                earlier
                    .targets
                    .iter()
                    .zip(&earlier.values)
                    .find(|(target, _)| **target == key)
                    .map(|(_, value)| value.clone())
            };
            match self.value_of(kind, &key, reference).or_else(|why| remembered().ok_or(why)) {
                Ok(value) => found.push((key, value)),
                Err(_) if policy.optional => {}
                Err(why) => {
                    waiting.get_or_insert(format!("{field} waits for {key}, which {why}."));
                    awaited.insert(key);
                }
            }
        }
        if let Some(message) = waiting {
            return Err(Obstacle::Waiting(Wait::Reference, message));
        }
        if matches!(by, By::Selector(_)) {
            found.sort_by(|(_, one), (_, other)| one.cmp(other));
        }
        let (targets, values) = found.into_iter().unzip();
        Ok(Resolution { request, targets, values })
    }

    /// What this reference resolved to before, even if the list item that holds it has moved since.
    fn earlier(&self, field: &str, request: &Digest) -> Option<&Resolution> {
        let known = &self.facts.record.exchanged().references;
        known.get(field).into_iter().chain(known.values()).find(|earlier| earlier.request == *request)
    }

    fn key_in(&self, kind: &Kind, namespace: &Option<String>, name: &str) -> Key {
        Key::new(&kind.names, namespace.as_deref().or(self.facts.object.namespace()), name)
    }

    fn select(&self, kind: &Kind, reference: &Reference, selector: &Selector) -> Result<Vec<Key>, Obstacle> {
        let (cluster, scope) = (&self.world.cluster, self.key_in(kind, &selector.namespace, ""));
        let labels: Vec<_> = selector.labels.clone().into_iter().collect();
        cluster.depend(&self.facts.key, Dependency::Selection(scope.clone(), labels.clone()));
        let mut keys = match (selector.same_controller, self.facts.object.controller()) {
            (true, None) => Vec::new(),
            (same, controller) => cluster.select(&scope, &labels, controller.filter(|_| same)),
        };
        keys.retain(|key| *key != self.facts.key);
        keys.truncate(if reference.many { usize::MAX } else { 1 });
        if keys.is_empty() && !selector.policy.optional {
            let labels: Vec<_> = labels.iter().map(|(name, value)| format!("{name}={value}")).collect();
            let sibling =
                if selector.same_controller { " and the same controller as this object" } else { "" };
            let message = format!(
                "{} waits for a {} with the labels [{}]{sibling}.",
                reference.field,
                kind.names.kind,
                labels.join(", ")
            );
            return Err(Obstacle::Waiting(Wait::Reference, message));
        }
        Ok(keys)
    }

    fn value_of(&self, kind: &Kind, key: &Key, reference: &Reference) -> Result<String, String> {
        let target = self.world.cluster.target(key).ok_or("does not exist")?;
        if !exists_in_cloud(&target) {
            return Err("has no resource in the cloud yet".to_owned());
        }
        let value = match &reference.extract {
            Extract::ExternalName => target.present_external_name().ok_or("has no external name")?.into(),
            Extract::Attribute(path) => {
                kind.shown_at(&target.0, path).ok_or_else(|| format!("shows no {path}"))?.clone()
            }
        };
        let text = match value {
            Json::String(text) => format!("{}{text}", reference.prefix),
            Json::Array(_) | Json::Object(_) => return Ok(value.to_string()),
            _ => format!("{}{value}", reference.prefix),
        };
        Ok(if reference.into_map { json!({key.name.as_str(): text}).to_string() } else { text })
    }
}

fn request_digest(reference: &Reference) -> Digest {
    let asked = match &reference.by {
        By::Names(names) => {
            Digest::of(names.iter().map(|named| (&named.namespace, &named.name)).collect::<Vec<_>>())
        }
        By::Selector(selector) => {
            Digest::of((&selector.labels, selector.same_controller, &selector.namespace))
        }
    };
    let attribute = match &reference.extract {
        Extract::ExternalName => None,
        Extract::Attribute(path) => Some(path),
    };
    Digest::of((&reference.target_type, attribute, &reference.prefix, reference.many, asked))
}
