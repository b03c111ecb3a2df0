//! From a state that a provider has returned to the one that is recorded.

use std::collections::{BTreeMap, BTreeSet};

use trestle_proto::{Block, Field, Nested, Nesting, Path, Shape, Value, ValueError};

use crate::api::Kind;
use crate::bridge::State;
use crate::reconcile::facts::Observed;
use crate::record::StoredState;

/// An answer takes away neither the ID and the identity from `before`, nor a secret that the cloud does not show.
///
/// Such a secret is one that the provider was `given` and has returned empty, either now, if it `is_new`, or when it
/// was new. Any other that is empty has really gone.
pub fn observed(
    kind: &Kind,
    mut state: State,
    before: Option<&StoredState>,
    given: &Value,
    is_new: bool,
) -> Result<Observed, ValueError> {
    let mut withheld = BTreeSet::new();
    if let Some(before) = before {
        if let (None, Some(id)) = (state.id(), &before.id) {
            state.value.put(&Path::attr("id"), Value::String(id.0.clone()));
        }
        if state.identity.is_empty() && before.provider_version == kind.provider_version {
            state.identity = before.identity.clone().into();
        }
        withheld = before.withheld.clone();
    }
    for (name, field) in &kind.schema.block.fields {
        if is_new || withheld.contains(name) {
            let kept = with_secrets(field, given.attr(name), state.value.attr(name));
            if kept != *state.value.attr(name) {
                withheld.insert(name.clone());
                state.value.put(&Path::attr(name), kept);
            }
        }
    }
    Ok(Observed { stored: StoredState { withheld, ..StoredState::of(kind, &state)? }, state })
}

fn with_secrets(field: &Field, given: &Value, returned: &Value) -> Value {
    if !field.is_input() || field.write_only || given.is_empty() {
        return returned.clone();
    }
    match &field.shape {
        _ if returned.is_empty() && is_all_secret(field, given) => given.clone(),
        Shape::Plain(_) => returned.clone(),
        Shape::Nested(nested) => {
            let (block, given) = (&nested.block, given.bare());
            match (returned.bare(), nested.nesting) {
                (Value::List(items), _) => Value::List(in_items(block, given, items)),
                (Value::Set(items), _) => Value::set(in_items(block, given, items)),
                (Value::Map(items), Nesting::Map) => Value::Map(
                    items
                        .iter()
                        .map(|(key, item)| (key.clone(), in_block(block, given.attr(key), item)))
                        .collect(),
                ),
                (single, _) => in_block(block, given, single),
            }
        }
    }
}

fn in_block(block: &Block, given: &Value, returned: &Value) -> Value {
    let mut kept = returned.clone();
    for (name, field) in &block.fields {
        kept.put(&Path::attr(name), with_secrets(field, given.attr(name), returned.attr(name)));
    }
    kept
}

/// Items come back in any order. Each agrees with the one that was given in what is required and not secret.
fn in_items(block: &Block, given: &Value, returned: &[Value]) -> Vec<Value> {
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    items(given).iter().for_each(|item| alike.entry(identifying(block, item)).or_default().push(item));
    let each = returned.iter().enumerate().map(|(index, item)| {
        let key = identifying(block, item);
        let counterpart = match (alike.get(&key).map(Vec::as_slice), given) {
            (Some([only]), _) => Some(*only),
            (_, Value::List(given)) => given.get(index).filter(|it| identifying(block, it) == key),
            _ => None,
        };
        in_block(block, counterpart.unwrap_or(&Value::Null), item)
    });
    each.collect()
}

fn identifying<'a>(block: &Block, item: &'a Value) -> Vec<&'a Value> {
    let is_key =
        |field: &Field| field.required && !field.is_secret() && matches!(field.shape, Shape::Plain(_));
    block.fields.iter().filter(|(_, field)| is_key(field)).map(|(name, _)| item.attr(name)).collect()
}

/// A block that holds nothing but secrets comes back as no block at all.
fn is_all_secret(field: &Field, value: &Value) -> bool {
    let Shape::Nested(Nested { block, .. }) = &field.shape else { return field.sensitive };
    let only_secrets = |item: &Value| {
        let mut set = block.fields.iter().filter(|(name, _)| !item.attr(name).is_empty()).peekable();
        set.peek().is_some() && set.all(|(name, field)| is_all_secret(field, item.attr(name)))
    };
    field.sensitive || items(value).iter().all(only_secrets)
}

fn items(value: &Value) -> &[Value] {
    match value.bare() {
        Value::List(items) | Value::Set(items) => items,
        single => std::slice::from_ref(single),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::*;
    use crate::reconcile::scene::{block, catalog, desired};

    fn kept(given: Json, returned: Json, expected: Json) {
        let secret = json!({"type": "string", "optional": true, "sensitive": true});
        let user = json!({"attributes": {"name": {"type": "string", "required": true}, "password": secret}});
        let block = block(json!({
            "attributes": {"note": {"type": "string", "optional": true}, "token": {"type": "string", "computed": true, "sensitive": true}},
            "block_types": {
                "user": {"nesting_mode": "set", "block": user},
                "peer": {"nesting_mode": "list", "block": user},
                "login": {"nesting_mode": "list", "block": {"attributes": {"raw": secret}}},
            },
        }));
        let [given, returned, expected] =
            [given, returned, expected].map(|json| desired(&block, json).config);
        assert_eq!(in_block(&block, &given, &returned), expected);
    }

    #[test]
    fn each_item_gets_its_own_secret_back_in_whatever_order_it_returns() {
        let user = |name, password| json!({"name": name, "password": password});
        for field in ["user", "peer"] {
            kept(
                json!({field: [user("a", "1"), user("b", "2"), user("gone", "3")]}),
                json!({field: [user("b", ""), user("new", ""), user("a", "changed")]}),
                json!({field: [user("b", "2"), user("new", ""), user("a", "changed")]}),
            );
        }
    }

    #[test]
    fn items_that_look_alike_get_their_secrets_by_their_place_in_a_list() {
        let users =
            |first, second| json!([{"name": "a", "password": first}, {"name": "a", "password": second}]);
        kept(
            json!({"peer": users("1", "2")}),
            json!({"peer": users("", "")}),
            json!({"peer": users("1", "2")}),
        );
    }

    #[test]
    fn a_secret_that_reads_back_empty_is_kept_only_if_it_did_so_when_it_was_new() {
        let kind = catalog("").kinds.remove(0);
        let with = |password| desired(&kind.schema.block, json!({"password": password})).config;
        let read = |before: Option<&Observed>, password, is_new| {
            let before = before.map(|it| &it.stored);
            observed(&kind, State::bare(with(password)), before, &with("sent"), is_new).unwrap()
        };
        let (withheld, shown) = (read(None, "", true), read(None, "sent", true));
        let later = [
            read(Some(&withheld), "", false),
            read(Some(&withheld), "other", false),
            read(Some(&shown), "", false),
        ];
        assert_eq!(later.map(|it| it.state.value), ["sent", "other", ""].map(with));
    }

    #[test]
    fn only_a_secret_argument_or_a_block_of_nothing_else_is_put_back() {
        let given = json!({"note": "n", "token": "t", "login": [{"raw": "1"}], "peer": [{"name": "a", "password": "2"}]});
        kept(
            given,
            json!({"note": "", "token": ""}),
            json!({"note": "", "token": "", "login": [{"raw": "1"}]}),
        );
    }
}
