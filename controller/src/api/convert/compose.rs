//! From a state to a spec, with its secrets in a Secret and its dependencies' values in `valuesFrom`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use trestle_proto::{Path, Step, Value};

use super::choice::Choice;
use super::connection::allowed;
use super::manifest::join;
use super::secret::SecretName;
use super::source::{MAX_ENTRIES, VALUES_FROM};
use crate::api::kinds::layout::{List, Member, Node, Role};
use crate::api::{Json, Kind};
use crate::profile::Form;

/// Leaves room for secrets and for `dependsOn`.
const MAX_LINKS: usize = MAX_ENTRIES / 2;

/// Where values are to come from, other than the manifest.
pub struct Origins<'a, T> {
    pub secret: &'a SecretName,
    /// For what the schema does not call sensitive.
    pub is_sensitive: &'a dyn Fn(&Path, &Value) -> bool,
    pub source: FindSource<'a, T>,
}

/// Who offers this text for this path, and the `from` that takes it.
type FindSource<'a, T> = &'a dyn Fn(&Path, &str) -> Option<(T, Json)>;

/// It has no `Debug`, since it holds secrets.
pub struct Composed<T> {
    /// With `forProvider`, and `valuesFrom` if there is any.
    pub spec: Json,
    pub secret_data: BTreeMap<String, Vec<u8>>,
    pub sources: BTreeSet<T>,
}

/// How another object takes a value.
#[derive(Clone)]
pub enum Offer {
    /// A path under `atProvider`.
    Field(String),
    /// A key of the connection Secret.
    SecretKey(String),
}

#[derive(Clone, Default)]
struct Place {
    path: Path,
    attribute: String,
    spelled: String,
    is_hidden: bool,
}

impl Place {
    fn member(&self, name: &str, member: &Member) -> Place {
        Place {
            path: self.path.join(Step::Key(name.to_owned())),
            attribute: format!("{}.{name}", self.attribute).trim_start_matches('.').to_owned(),
            spelled: join(&self.spelled, &member.name),
            is_hidden: self.is_hidden || member.hidden,
        }
    }

    fn key(&self, key: &str) -> Place {
        Place {
            path: self.path.join(Step::Key(key.to_owned())),
            spelled: join(&self.spelled, key),
            ..self.clone()
        }
    }

    fn index(&self, index: usize, is_spelled: bool) -> Place {
        let spelled = if is_spelled { format!("{}[{index}]", self.spelled) } else { self.spelled.clone() };
        Place { path: self.path.join(Step::Index(index)), spelled, ..self.clone() }
    }
}

struct Composer<'a, T> {
    kind: &'a Kind,
    /// None within a secret, which is taken whole and as it is.
    choice: Option<&'a Choice>,
    origins: Origins<'a, T>,
    values_from: Vec<Json>,
    secret_data: BTreeMap<String, Vec<u8>>,
    sources: BTreeSet<T>,
}

impl Kind {
    pub fn compose<T: Ord>(&self, state: &Value, choice: &Choice, origins: Origins<T>) -> Composed<T> {
        let (values_from, secret_data, sources) = Default::default();
        let mut composer =
            Composer { kind: self, choice: Some(choice), origins, values_from, secret_data, sources };
        let mut spec = json!({"forProvider": composer.value(&self.layout, state, &Place::default())});
        let Composer { values_from, secret_data, sources, .. } = composer;
        if !values_from.is_empty() {
            spec[VALUES_FROM] = values_from.into();
        }
        Composed { spec, secret_data, sources }
    }

    /// The texts that others may have taken from this resource: its ID first, its name, and what only the provider sets.
    pub fn offers<'a>(&self, state: &'a Value) -> Vec<(&'a str, Path, Offer)> {
        let mut offers = Vec::new();
        self.add_offers(&self.layout, state, &Place::default(), false, &mut offers);
        offers.sort_by_key(|(_, path, _)| *path != Path::attr("id"));
        offers
    }

    fn add_offers<'a>(
        &self,
        node: &Node,
        value: &'a Value,
        at: &Place,
        is_output: bool,
        offers: &mut Vec<(&'a str, Path, Offer)>,
    ) {
        match (node, value.bare()) {
            (Node::String, Value::String(text)) if is_output || at.attribute == "name" => {
                let offer = match at.is_hidden {
                    true => Offer::SecretKey(self.connection_key(&at.path)),
                    false => Offer::Field(at.spelled.clone()),
                };
                offers.push((text, at.path.clone(), offer));
            }
            (Node::Object(object), Value::Map(_)) => {
                for (name, member) in &object.members {
                    let is_output = is_output || member.role == Role::Output;
                    self.add_offers(
                        &member.node,
                        value.attr(name),
                        &at.member(name, member),
                        is_output,
                        offers,
                    );
                }
            }
            // The order of several items may change at any read.
            (Node::List(list), Value::List(items)) if items.len() == 1 => {
                self.add_offers(&list.item, &items[0], &at.index(0, !self.is_object(list)), is_output, offers)
            }
            _ => {}
        }
    }

    fn is_object(&self, list: &List) -> bool {
        list.single && self.versions[&self.names.version] == Form::Object
    }
}

impl<T: Ord> Composer<'_, T> {
    /// None if `valuesFrom` gives it.
    fn value(&mut self, node: &Node, value: &Value, at: &Place) -> Option<Json> {
        Some(match (node, value.bare()) {
            (Node::String, _) if self.link(value, at) => return None,
            (Node::Object(object), Value::Map(_)) => {
                let fields = object
                    .inputs()
                    .filter_map(|(name, it)| self.member(it, value.attr(name), &at.member(name, it)));
                Json::Object(fields.collect())
            }
            (Node::Map(item), Value::Map(entries)) => {
                let given = entries.iter().filter(|(_, entry)| !entry.is_null());
                Json::Object(
                    given
                        .filter_map(|(key, it)| Some((key.clone(), self.guarded(item, it, &at.key(key))?)))
                        .collect(),
                )
            }
            (Node::List(list), Value::List(items) | Value::Set(items)) => match &items[..] {
                [item] if self.kind.is_object(list) => {
                    return self.value(&list.item, item, &at.index(0, false));
                }
                _ => self.items(list, items, at),
            },
            _ => value.to_plain_json(),
        })
    }

    /// `valuesFrom` can only add to the end of a list, so an item before a plain one stays plain.
    fn items(&mut self, list: &List, items: &[Value], at: &Place) -> Json {
        let is_plain = |item: &Value| self.source(item, at).is_none();
        let mut items = Vec::from_iter(items);
        if list.set {
            items.sort_by_key(|item| !is_plain(item));
        }
        let plain = match list.item {
            Node::String if self.values_from.len() + items.len() > MAX_LINKS => items.len(),
            Node::String => items.iter().rposition(|item| is_plain(item)).map_or(0, |last| last + 1),
            _ => 0,
        };
        let is_member =
            |key: &str| list.item.object().is_some_and(|it| it.members.values().any(|it| it.name == key));
        let each = items.into_iter().enumerate().filter_map(|(index, item)| {
            let mut json = if index < plain {
                item.to_plain_json()
            } else {
                self.value(&list.item, item, &at.index(index, true))?
            };
            // The API server tells the items apart by these.
            for key in list.merge_keys.keys().filter(|key| index > 0 && !is_member(key)) {
                json[key] = index.to_string().into();
            }
            Some(json)
        });
        each.collect()
    }

    fn member(&mut self, member: &Member, value: &Value, at: &Place) -> Option<(String, Json)> {
        if value.is_null()
            || !(member.required || self.choice.is_none_or(|it| it.keeps(&at.attribute, value)))
        {
            return None;
        }
        if !member.secret || self.choice.is_none() {
            return Some((member.name.clone(), self.guarded(&member.node, value, at)?));
        }
        let mut reference = self.secret(&member.node, value, at)?;
        if !member.node.is_scalar() {
            return self.take_from(reference, at);
        }
        reference.0["key"] = reference.1.into();
        Some((member.key(), reference.0))
    }

    /// As `value`, but what is sensitive comes from the Secret. Blocks and maps are looked into first.
    fn guarded(&mut self, node: &Node, value: &Value, at: &Place) -> Option<Json> {
        let has_parts = node.object().is_some() || matches!(node, Node::Map(_));
        if self.choice.is_none()
            || has_parts
            || !(at.is_hidden || (self.origins.is_sensitive)(&at.path, value))
        {
            return self.value(node, value, at);
        }
        let reference = self.secret(node, value, at)?;
        self.take_from(reference, at)
    }

    /// Puts a value into the Secret, unless a dependency has it. Returns the Secret, and the key.
    fn secret(&mut self, node: &Node, value: &Value, at: &Place) -> Option<(Json, String)> {
        if matches!(node, Node::String) && self.link(value, at) {
            return None;
        }
        let choice = self.choice.take();
        let whole = self.value(node, value, at).unwrap_or_default();
        self.choice = choice;
        let mut key = allowed(&at.spelled.replace('[', ".").replace([']', '"'], ""));
        while self.secret_data.contains_key(&key) {
            key.push('_');
        }
        self.secret_data
            .insert(key.clone(), whole.as_str().map_or_else(|| whole.to_string(), str::to_owned).into());
        Some((self.kind.secret_reference(self.origins.secret), key))
    }

    fn take_from<N>(&mut self, (mut secret, key): (Json, String), at: &Place) -> Option<N> {
        (secret["kind"], secret["field"]) = ("Secret".into(), key.into());
        self.values_from.push(json!({"to": at.spelled, "from": secret}));
        None
    }

    /// A path has no way to escape a quote.
    fn source(&self, value: &Value, at: &Place) -> Option<(T, Json)> {
        let may_link =
            self.choice.is_some() && self.values_from.len() < MAX_LINKS && !at.spelled.contains('\\');
        (self.origins.source)(&at.path, value.as_str().filter(|_| may_link)?)
    }

    fn link(&mut self, value: &Value, at: &Place) -> bool {
        let Some((source, from)) = self.source(value, at) else { return false };
        self.sources.insert(source);
        self.values_from.push(json!({"to": at.spelled, "from": from}));
        true
    }
}

impl Kind {
    /// How an object of this kind names a Secret.
    pub fn secret_reference(&self, SecretName { namespace, name }: &SecretName) -> Json {
        if self.names.namespaced {
            json!({"name": name})
        } else {
            json!({"name": name, "namespace": namespace})
        }
    }
}
