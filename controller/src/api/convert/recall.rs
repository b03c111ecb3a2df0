//! From `atProvider` back to a state, for an object whose record is missing.

use trestle_proto::{Number, Value};

use crate::api::kinds::layout::Node;
use crate::api::{Json, Kind};

impl Kind {
    /// What an `atProvider` of ours or of upjet's says, in either form. An attribute that does not fit is null.
    pub fn recall(&self, at_provider: &Json) -> Value {
        let Value::Map(mut attributes) = recall(&self.layout, at_provider) else { return Value::Null };
        for (name, value) in &mut attributes {
            let fitted = self.schema.block.fields.get(name).and_then(|field| value.conform(&field.ty()).ok());
            *value = fitted.unwrap_or(Value::Null);
        }
        Value::Map(attributes)
    }
}

fn recall(node: &Node, json: &Json) -> Value {
    match (node, json) {
        (_, Json::Null) => Value::Null,
        (Node::Dynamic, _) => Value::infer(json),
        (Node::String, Json::String(text)) => Value::String(text.clone()),
        (Node::Number, Json::Number(number)) => Value::Number(Number::from_json(number)),
        (Node::Number, Json::String(text)) => text.parse().map_or(Value::Null, Value::Number),
        (Node::Bool, Json::Bool(flag)) => Value::Bool(*flag),
        (Node::Object(object), Json::Object(_)) => {
            let shown = object.members.iter().filter(|(_, member)| !member.secret);
            Value::Map(
                shown
                    .map(|(name, member)| (name.clone(), recall(&member.node, &json[member.key()])))
                    .collect(),
            )
        }
        (Node::Object(_), Json::Array(items)) if items.len() == 1 => recall(node, &items[0]),
        (Node::Map(item), Json::Object(entries)) => {
            Value::Map(entries.iter().map(|(key, entry)| (key.clone(), recall(item, entry))).collect())
        }
        (Node::List(list), _) => {
            let items = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
            let items = items.iter().map(|item| recall(&list.item, item));
            if list.set { Value::set(items) } else { Value::List(items.collect()) }
        }
        _ => Value::Null,
    }
}
