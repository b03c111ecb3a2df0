//! The proposed new state. SDKv2 providers diff against it, so a mistake here shows as false drift.

use super::pairing::pair;
use crate::value::nfc;
use crate::{Block, Field, Nested, Nesting, Shape, Step, Value};

/// The configuration, with the computed attributes that it leaves null taken from the prior state.
///
/// `prior` is null for a create. A null configuration, as for a delete, proposes null.
pub fn proposed_new_state(block: &Block, prior: &Value, config: &Value) -> Value {
    if !matches!(config.bare(), Value::Map(_)) {
        return config.clone();
    }
    let fields = block.fields.iter();
    Value::Map(
        fields.map(|(name, f)| (name.clone(), field(f, prior.attr(name), config.attr(name)))).collect(),
    )
}

fn field(field: &Field, prior: &Value, config: &Value) -> Value {
    let left_to_provider = field.computed && config.is_null();
    match &field.shape {
        // Only a configuration can have set those members, so the user has now removed the attribute.
        Shape::Nested(nested) if left_to_provider && field.optional && was_configured(nested, prior) => {
            Value::Null
        }
        _ if left_to_provider => prior.clone(),
        Shape::Nested(nested) => items(nested, prior, config),
        Shape::Plain(_) => config.clone(),
    }
}

fn was_configured(nested: &Nested, prior: &Value) -> bool {
    nested.items(prior).into_iter().any(|(_, item)| {
        nested.block.fields.iter().any(|(name, field)| match &field.shape {
            _ if item.attr(name).is_null() => false,
            _ if !field.computed => true,
            Shape::Nested(inner) => was_configured(inner, item.attr(name)),
            Shape::Plain(_) => false,
        })
    })
}

fn items(nested: &Nested, prior: &Value, config: &Value) -> Value {
    let propose = |prior: Option<&Value>, config: &Value| {
        proposed_new_state(&nested.block, prior.unwrap_or(&Value::Null), config)
    };
    match (nested.nesting, config.bare()) {
        (Nesting::Single | Nesting::Group, _) => propose(Some(prior), config),
        (Nesting::List, Value::List(list)) => nested.wrap(Value::List(
            list.iter()
                .enumerate()
                .map(|(index, item)| propose(prior.child(&Step::Index(index)), item))
                .collect(),
        )),
        (Nesting::Map, Value::Map(map)) => nested.wrap(Value::Map(
            map.iter().map(|(key, item)| (key.clone(), propose(Some(prior.attr(&nfc(key))), item))).collect(),
        )),
        (Nesting::Set, Value::Set(set) | Value::List(set)) => {
            let partners = match prior.bare() {
                Value::Set(prior) => pair(&nested.block, prior, set),
                _ => vec![None; set.len()],
            };
            Value::set(partners.into_iter().zip(set).map(|(prior, item)| propose(prior, item)))
        }
        _ => config.clone(),
    }
}
