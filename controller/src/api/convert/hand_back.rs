//! An object as upjet can read it. Its CRDs are strict about the form of a block, and it keeps what references
//! came to in the spec.

use serde_json::json;

use super::manifest::Cursor;
use crate::api::kinds::layout::{Node, Object};
use crate::api::{Json, Kind};
use crate::object::EXTERNAL_NAME;
use crate::profile::Form;

/// What the reference for a field came to.
pub struct Pin<'a> {
    pub field: &'a str,
    /// The namespace and name of each target.
    pub targets: Vec<(Option<String>, String)>,
    pub values: &'a [String],
}

struct Rewrite<'a> {
    form: Form,
    pins: &'a [Pin<'a>],
}

impl Kind {
    /// The object with its spec and `atProvider` in the storage version's form, its references pinned, and
    /// its present external name in the annotation.
    pub fn handed_back(&self, object: &Json, pins: &[Pin]) -> Json {
        let (rewrite, mut handed) =
            (Rewrite { form: self.versions[&self.names.version], pins }, object.clone());
        for (part, block) in [("spec", "forProvider"), ("spec", "initProvider"), ("status", "atProvider")] {
            if let Some(at) = Cursor::new(&object[part], part).get(block).given() {
                handed[part][block] = rewrite.of(&self.layout, &at);
            }
        }
        // An empty list has become null. In the spec that is the patch which removes it, but the status is replaced.
        if let Some(shown) = handed.pointer_mut("/status/atProvider") {
            drop_nulls(shown);
        }
        // upjet knows only the annotation, which a manifest may have set back to a name that is gone.
        if let Some(name) = object["status"]["externalName"].as_str().filter(|name| !name.is_empty()) {
            handed["metadata"]["annotations"][EXTERNAL_NAME] = name.into();
        }
        handed
    }
}

fn drop_nulls(json: &mut Json) {
    match json {
        Json::Object(members) => members.retain(|_, member| {
            drop_nulls(member);
            !member.is_null()
        }),
        Json::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

impl Rewrite<'_> {
    fn of(&self, node: &Node, at: &Cursor) -> Json {
        match (node, at.json) {
            (Node::Object(object), Json::Object(_)) => self.object(object, at),
            (Node::Map(item), Json::Object(entries)) => {
                entries.keys().map(|key| (key.clone(), self.of(item, &at.get(key)))).collect()
            }
            (Node::List(list), Json::Array(_) | Json::Object(_)) => {
                let given: Vec<_> = at.items().map_or_else(|_| vec![at.clone()], Iterator::collect);
                let mut items: Vec<_> = given.iter().map(|at| self.of(&list.item, at)).collect();
                // upjet merges these lists by `index`, and gives every item that has none the same one.
                if list.item.object().is_some_and(|object| object.ignored.contains("index")) {
                    for (index, item) in items
                        .iter_mut()
                        .enumerate()
                        .filter(|(_, item)| item.is_object() && item["index"].is_null())
                    {
                        item["index"] = json!(index.to_string());
                    }
                }
                match list.single && self.form == Form::Object && items.len() <= 1 {
                    true => items.pop().unwrap_or_default(),
                    false => Json::Array(items),
                }
            }
            _ => at.json.clone(),
        }
    }

    fn object(&self, object: &Object, at: &Cursor) -> Json {
        let mut rewritten = at.json.clone();
        for member in object.members.values().filter(|member| !member.secret) {
            let field = at.get(&member.name);
            if !field.json.is_null() {
                rewritten[&member.name] = self.of(&member.node, &field);
            }
            let pin = self.pins.iter().find(|pin| pin.field == field.path && !pin.values.is_empty());
            let Some((link, pin)) = member.link.as_ref().zip(pin) else { continue };
            let one_or_all =
                |mut all: Vec<Json>| if link.many { Json::Array(all) } else { all.swap_remove(0) };
            let is_number = matches!(&member.node, Node::Number)
                || matches!(&member.node, Node::List(list) if matches!(list.item, Node::Number));
            let value =
                |text: &String| text.parse().ok().filter(|_| is_number).map_or(json!(text), Json::Number);
            rewritten[&member.name] = one_or_all(pin.values.iter().map(value).collect());
            let target = |(namespace, name): &(Option<String>, String)| match namespace {
                Some(namespace) => json!({"name": name, "namespace": namespace}),
                None => json!({"name": name}),
            };
            if rewritten[&link.ref_field].is_null() && !pin.targets.is_empty() {
                rewritten[&link.ref_field] = one_or_all(pin.targets.iter().map(target).collect());
            }
        }
        rewritten
    }
}
