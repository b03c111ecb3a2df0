//! From a state's recorded dependencies to `valuesFrom` and `dependsOn`.
//!
//! A state names whole resources, and not which instance or value was used. So a value counts as a dependency's only
//! if just one instance has it.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};
use trestle_proto::{Path, Value};

use super::item::{Item, texts};
use super::naming::{enclosing_modules, resource_address};
use crate::api::{Choice, Composed, Offer, Origins};

/// With more instances than this in a dependency, only the one with the same key is waited for.
const MAX_INSTANCES: usize = 32;
const MAX_DEPENDS_ON: usize = 96;

pub struct Links<'a> {
    items: &'a [Item],
    resources: BTreeMap<String, Resource<'a>>,
    /// What each resource depends on through another.
    indirect: BTreeMap<String, BTreeSet<&'a str>>,
}

#[derive(Default)]
struct Resource<'a> {
    dependencies: BTreeSet<&'a str>,
    /// By each instance of a module that holds any, however deep.
    within: BTreeMap<&'a str, Instances<'a>>,
}

/// By their positions among the items.
#[derive(Default)]
struct Instances<'a> {
    all: Vec<usize>,
    by_key: BTreeMap<String, usize>,
    /// None where several instances have the text.
    offers: BTreeMap<&'a str, Option<(usize, Offer)>>,
}

/// An item, and whether its connection Secret is used.
pub type Source = (usize, bool);

impl<'a> Links<'a> {
    pub fn new(items: &'a [Item]) -> Self {
        let mut resources: BTreeMap<String, Resource> = BTreeMap::new();
        for (index, item) in items.iter().enumerate() {
            let resource =
                resources.entry(resource_address(&item.placement, &item.kind.qualified_type())).or_default();
            resource.dependencies.extend(item.placement.dependencies.iter().map(String::as_str));
            let mut offers = item.kind.offers(&item.state.value);
            offers.retain(|(text, path, offer)| {
                let shows = || !item.is_marked(path) && item.secrets.scrub(text) == *text;
                is_telling(text) && (matches!(offer, Offer::SecretKey(_)) || shows())
            });
            for module in enclosing_modules(&item.placement.module) {
                let instances = resource.within.entry(module).or_default();
                instances.all.push(index);
                instances.by_key.insert(item.placement.index_key.to_string(), index);
                for (text, _, offer) in &offers {
                    let known = instances.offers.entry(text).or_insert_with(|| Some((index, offer.clone())));
                    known.take_if(|(first, ..)| *first != index);
                }
            }
        }
        let through = |(name, resource): (&String, &Resource<'a>)| {
            let others = resource.dependencies.iter().filter_map(|it| resources.get(*it));
            let others = others.filter(|it| !it.dependencies.contains(name.as_str()));
            (name.clone(), others.flat_map(|it| it.dependencies.iter().copied()).collect())
        };
        Self { items, indirect: resources.iter().map(through).collect(), resources }
    }

    /// With the dependencies that it could not be made to wait for.
    pub fn compose(&self, item: &Item, choice: &Choice) -> (Composed<Source>, Vec<String>) {
        let (own, modules) = (
            resource_address(&item.placement, &item.kind.qualified_type()),
            enclosing_modules(&item.placement.module),
        );
        let known = item.placement.dependencies.iter().filter_map(|name| self.resources.get_key_value(name));
        // A state may keep a dependency that has since been turned round.
        let known = Vec::from_iter(
            known.filter(|(name, it)| **name != own && !it.dependencies.contains(own.as_str())),
        );
        let indirect = &self.indirect[&own];
        let nearest =
            |it: &'_ Resource<'a>| modules.iter().find(|module| it.within.contains_key(**module)).copied();
        let all = known.iter().filter_map(|(name, it)| Some((*name, it.within.get(nearest(it)?)?)));
        let all = Vec::from_iter(all);
        let direct =
            Vec::from_iter(all.iter().filter(|(name, _)| !indirect.contains(name.as_str())).copied());

        let source = |path: &Path, text: &str| {
            let (index, offer) = [&direct, &all].into_iter().find_map(|among| {
                let mut offers = among.iter().filter_map(|(_, it)| it.offers.get(text));
                offers.next().filter(|_| offers.next().is_none())?.as_ref()
            })?;
            // Two resources often have one name, with neither named after the other.
            let is_namesake = *path == Path::attr("name")
                && *self.items[*index].state.value.attr("name") == Value::String(text.to_owned());
            (!is_namesake).then(|| self.from(item, *index, offer))
        };
        // Terraform marks what is made from a secret only since 0.15.
        let few = direct.iter().filter(|(_, it)| it.all.len() <= MAX_INSTANCES).flat_map(|(_, it)| &it.all);
        let holders = Vec::from_iter(few.map(|index| &self.items[*index]).chain([item]));
        let is_sensitive = |path: &Path, value: &Value| {
            let holds_a_secret = |text: &&str| holders.iter().any(|it| it.secrets.scrub(text) != *text);
            item.is_marked(path) || texts(value).iter().any(holds_a_secret)
        };
        let origins = Origins { secret: &item.inputs(), is_sensitive: &is_sensitive, source: &source };
        let mut composed = item.kind.compose(&item.state.value, choice, origins);

        let linked = BTreeSet::from_iter(composed.sources.iter().map(|(index, _)| *index));
        let (mut depends_on, mut left_out) = (Vec::new(), Vec::new());
        for (name, instances) in direct {
            if linked.iter().any(|index| instances.all.binary_search(index).is_ok()) {
                continue;
            }
            let same_key =
                instances.by_key.get(&item.placement.index_key.to_string()).map(std::slice::from_ref);
            let awaited =
                if instances.all.len() <= MAX_INSTANCES { Some(&instances.all[..]) } else { same_key };
            match awaited.filter(|awaited| depends_on.len() + awaited.len() <= MAX_DEPENDS_ON) {
                Some(awaited) => depends_on.extend(awaited.iter().map(|index| self.reference(item, *index))),
                None => left_out.push(name.clone()),
            }
        }
        if !depends_on.is_empty() {
            composed.spec["dependsOn"] = depends_on.into();
        }
        (composed, left_out)
    }

    fn from(&self, item: &Item, index: usize, offer: &Offer) -> (Source, Json) {
        let (mut from, field) = match offer {
            Offer::Field(field) => (self.reference(item, index), field),
            Offer::SecretKey(key) => (item.kind.secret_reference(&self.items[index].outputs()), key),
        };
        let is_secret = from["kind"].is_null();
        if is_secret {
            from["kind"] = "Secret".into();
        }
        from["field"] = json!(field);
        ((index, is_secret), from)
    }

    fn reference(&self, item: &Item, index: usize) -> Json {
        let Item { kind, key, .. } = &self.items[index];
        let api_version = format!("{}/{}", key.group, kind.names.version);
        let mut reference = json!({"apiVersion": api_version, "kind": key.kind, "name": key.name});
        if let (None, Some(namespace)) = (&item.key.namespace, &key.namespace) {
            reference["namespace"] = json!(namespace);
        }
        reference
    }
}

/// Anything may happen to have these values.
fn is_telling(text: &str) -> bool {
    let is_small_number = text.len() < 6 && text.parse::<f64>().is_ok();
    !is_small_number && !["", "true", "false", "none"].contains(&text.to_lowercase().as_str())
}
