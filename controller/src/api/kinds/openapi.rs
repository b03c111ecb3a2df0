//! A layout as an OpenAPI schema.
//!
//! Nothing of the provider's is `required` here: an observe-only object, a reference or `initProvider` can
//! each stand in for a field, so that is checked when the arguments are read.

use serde_json::{Map, json};

use super::layout::{List, Member, Node, Object};
use crate::api::Json;
use crate::profile::Form;

pub const OPEN: &str = "x-kubernetes-preserve-unknown-fields";

#[derive(Clone, Copy)]
pub struct Style {
    /// None takes a max-one block in either form.
    pub form: Option<Form>,
    pub namespaced: bool,
    pub descriptions: bool,
    /// How many levels of objects to spell out.
    pub depth: usize,
    /// Inside a block of either form. The API server would drop a mistyped field there without a word, so
    /// every object keeps what it does not know, for the controller to refuse.
    open: bool,
}

pub fn anything() -> Json {
    json!({OPEN: true})
}

pub fn string() -> Json {
    json!({"type": "string"})
}

pub fn choice(words: &[&str]) -> Json {
    json!({"type": "string", "enum": words})
}

pub fn array(items: Json) -> Json {
    json!({"type": "array", "items": items})
}

/// An object that requires the fields in `required`.
pub fn record(properties: Json, required: &[&str]) -> Json {
    let mut schema = json!({"type": "object", "properties": properties});
    if !required.is_empty() {
        schema["required"] = json!(required);
    }
    schema
}

impl Style {
    pub fn new(form: Option<Form>, namespaced: bool) -> Style {
        Style { form, namespaced, descriptions: true, depth: usize::MAX, open: false }
    }

    pub fn node(self, node: &Node) -> Json {
        match node {
            Node::String => string(),
            Node::Number => json!({"type": "number"}),
            Node::Bool => json!({"type": "boolean"}),
            Node::Dynamic => anything(),
            Node::Tuple(_) => array(anything()),
            Node::Map(item) => json!({"type": "object", "additionalProperties": self.node(item)}),
            Node::Object(object) => self.object(object),
            Node::List(list) => self.list(list),
        }
    }

    /// The `xSecretRef` for a value of this node.
    pub fn secret(self, node: &Node) -> Json {
        match node {
            Node::List(list) if list.item.is_scalar() => array(self.secret_with(&["name", "key"])),
            Node::Map(item) if item.is_scalar() => self.secret_with(&["name"]),
            _ => self.secret_with(&["name", "key"]),
        }
    }

    pub fn secret_with(self, fields: &[&str]) -> Json {
        let fields = [fields, if self.namespaced { &[] } else { &["namespace"] }].concat();
        let name = || json!({"type": "string", "minLength": 1});
        self.record(fields.iter().map(|field| (field.to_string(), name())).collect(), &fields)
    }

    pub fn policy(self) -> Json {
        let fields = json!({"resolve": choice(&["Always", "IfNotPresent"]), "resolution": choice(&["Required", "Optional"])});
        self.record(fields, &[])
    }

    fn record(self, properties: Json, required: &[&str]) -> Json {
        let mut schema = record(properties, required);
        if self.open {
            schema[OPEN] = true.into();
        }
        schema
    }

    fn list(self, list: &List) -> Json {
        match self.form {
            Some(Form::Object) if list.single => self.node(&list.item),
            None if list.single => {
                let mut schema = Style { open: true, ..self }.node(&list.item);
                schema.as_object_mut().and_then(|schema| schema.remove("type"));
                schema["maxItems"] = 1.into();
                schema
            }
            _ => {
                let mut schema = array(self.node(&list.item));
                if list.single || list.max > 0 {
                    schema["maxItems"] = if list.single { 1 } else { list.max }.into();
                }
                if !list.merge_keys.is_empty()
                    && list.merge_keys.keys().all(|key| schema["items"]["properties"][key].is_object())
                {
                    schema["x-kubernetes-list-type"] = "map".into();
                    schema["x-kubernetes-list-map-keys"] = list.merge_keys.keys().cloned().collect();
                    for (key, default) in &list.merge_keys {
                        schema["items"]["properties"][key]["default"] = default.clone().into();
                    }
                }
                schema
            }
        }
    }

    fn object(self, object: &Object) -> Json {
        let Some(depth) = self.depth.checked_sub(1) else { return json!({"type": "object", OPEN: true}) };
        let mut properties: Map<_, _> =
            object.ignored.iter().map(|name| (name.clone(), anything())).collect();
        for (_, member) in object.inputs() {
            Style { depth, ..self }.member(member, &mut properties);
        }
        self.record(properties.into(), &[])
    }

    fn member(self, member: &Member, properties: &mut Map<String, Json>) {
        let mut add = |key: String, mut schema: Json, description: &str| {
            if self.descriptions && !description.trim().is_empty() {
                schema["description"] = description.trim().into();
            }
            properties.insert(key, schema);
        };
        let schema = if member.secret { self.secret(&member.node) } else { self.node(&member.node) };
        let required = if member.required { "Required to create or update." } else { "" };
        add(member.key(), schema, &format!("{required} {}", member.description));

        let Some(link) = &member.link else { return };
        let target = |mut fields: Json, required| {
            fields["policy"] = self.policy();
            if self.namespaced {
                fields["namespace"] = string();
            }
            self.record(fields, required)
        };
        let named = target(json!({"name": string()}), &["name"]);
        let labels = json!({"type": "object", "additionalProperties": string()});
        let selector = target(json!({"matchLabels": labels, "matchControllerRef": {"type": "boolean"}}), &[]);
        let about = |how| format!("Takes {} from the {} with {how}.", member.name, link.target_type);
        add(link.ref_field.clone(), if link.many { array(named) } else { named }, &about("this name"));
        add(link.selector_field.clone(), selector, &about("these labels"));
    }
}
