//! The keys of a connection Secret, spelled as Crossplane's upjet providers spell them.

use std::collections::BTreeMap;

use trestle_proto::{Path, Step, Value};

use super::identity::{scalar_text, text_at};
use crate::api::Kind;
use crate::api::kinds::layout::Node;
use crate::profile::Source;

type Details = BTreeMap<String, String>;

impl Kind {
    /// `attribute.<path>` for each sensitive attribute, and the profile's own keys.
    pub fn connection_details(&self, state: &Value) -> BTreeMap<String, Vec<u8>> {
        let mut details = Details::new();
        collect(&self.layout, state, "attribute".to_owned(), false, &mut details);
        for (key, rule) in &self.entry.connection_keys {
            for chosen in combinations(state, &rule.each) {
                let lookup = |source: &Source| match source {
                    Source::ExternalName => self.external_name(state),
                    Source::Index(list) => chosen.get(list.as_str()).map(usize::to_string),
                    Source::Attr(path) => {
                        let (list, rest) = path.split_once('.').unwrap_or((path, ""));
                        match chosen.get(list) {
                            Some(index) => text_at(state.attr(list), &format!("{index}.{rest}")),
                            None => text_at(state, path),
                        }
                    }
                    Source::Provider(_) | Source::Discovered(_) => None,
                };
                let vars = &self.entry.vars;
                if let (Ok(key), Ok(value)) = (key.render(vars, &lookup), rule.value.render(vars, &lookup)) {
                    details.insert(key, value);
                }
            }
        }
        details.into_iter().map(|(key, text)| (allowed(&key), text.into_bytes())).collect()
    }

    /// The key that holds a sensitive value.
    pub(super) fn connection_key(&self, path: &Path) -> String {
        let (mut key, mut node) = ("attribute".to_owned(), &*self.layout);
        for step in &path.0 {
            let Some((child, member)) = node.step(step) else { break };
            (key, node) = (child_key(&key, step, member.is_none() && child.is_scalar()), child);
        }
        allowed(&key)
    }

    /// The state, with each sensitive string that it lacks taken from the data of a connection Secret.
    pub fn with_connection_details(&self, mut state: Value, data: &BTreeMap<String, Vec<u8>>) -> Value {
        fill(&self.layout, &mut state, "attribute", false, data);
        state
    }
}

/// The API server refuses the whole Secret if one key has a forbidden character.
pub(super) fn allowed(key: &str) -> String {
    key.replace(|c: char| !c.is_ascii_alphanumeric() && !"-._".contains(c), "_")
}

/// The reverse of `collect`. The items of a longer set are in an order that their secrets decide, so they are left.
fn fill(node: &Node, value: &mut Value, key: &str, secret: bool, data: &BTreeMap<String, Vec<u8>>) {
    let text = |key: &str| String::from_utf8(data.get(&allowed(key))?.clone()).ok().map(Value::String);
    match (node, value) {
        (Node::String, value) if secret && value.is_empty() => *value = text(key).unwrap_or(value.clone()),
        (Node::List(list), value) if secret && value.is_empty() && matches!(list.item, Node::String) => {
            let stem = key.strip_suffix('s').unwrap_or(key);
            let items: Vec<_> = (0..).map_while(|index| text(&format!("{stem}.{index}"))).collect();
            if !items.is_empty() {
                *value = if list.set { Value::set(items) } else { Value::List(items) };
            }
        }
        (Node::Object(object), Value::Map(attributes)) => {
            for (name, member) in &object.members {
                let value = attributes.entry(name.clone()).or_default();
                fill(&member.node, value, &format!("{key}.{name}"), secret || member.hidden, data);
            }
        }
        (Node::List(list), Value::List(items) | Value::Set(items)) if !list.set || items.len() == 1 => {
            for (index, item) in items.iter_mut().enumerate() {
                fill(&list.item, item, &format!("{key}.{index}"), secret, data);
            }
        }
        _ => {}
    }
}

fn collect(node: &Node, value: &Value, key: String, secret: bool, details: &mut Details) {
    let children: Vec<(Step, &Value)> = match value {
        Value::Dynamic(_, inner) => return collect(node, inner, key, secret, details),
        Value::Map(entries) => entries.iter().map(|(name, value)| (Step::Key(name.clone()), value)).collect(),
        Value::List(items) | Value::Set(items) => {
            items.iter().enumerate().map(|(i, item)| (Step::Index(i), item)).collect()
        }
        _ => return details.extend(scalar_text(value).filter(|_| secret).map(|text| (key, text))),
    };
    for (step, value) in children {
        let Some((child, member)) = node.step(&step) else { continue };
        let key = child_key(&key, &step, member.is_none() && child.is_scalar());
        collect(child, value, key, secret || member.is_some_and(|member| member.hidden), details);
    }
}

/// The items of `secrets` are `secret.0` and so on.
fn child_key(key: &str, step: &Step, is_item: bool) -> String {
    let parent = key.strip_suffix('s').filter(|_| is_item).unwrap_or(key);
    match step {
        Step::Key(name) if name.contains('.') && !is_item => format!("{parent}...{name}..."),
        Step::Key(name) => format!("{parent}.{name}"),
        Step::Index(index) => format!("{parent}.{index}"),
    }
}

/// Every way to choose one item from each of `lists`.
fn combinations<'a>(state: &Value, lists: &'a [String]) -> Vec<BTreeMap<&'a str, usize>> {
    lists.iter().fold(vec![BTreeMap::new()], |so_far, list| {
        let length = match state.attr(list) {
            Value::List(items) | Value::Set(items) => items.len(),
            _ => 0,
        };
        let extended = |chosen: &BTreeMap<&'a str, usize>, index| {
            let mut chosen = chosen.clone();
            chosen.insert(list, index);
            chosen
        };
        so_far.iter().flat_map(|chosen| (0..length).map(|index| extended(chosen, index))).collect()
    })
}
