//! Reads a configuration written as plain JSON, with Terraform's own names.
//!
//! It makes the checks that Terraform makes before it calls a provider. Providers rely on them, and may panic
//! without them. An error says where and never what, since any value may be secret.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use super::conform::primitive_from_text;
use crate::{Block, Field, Nested, Nesting, Path, Schema, Shape, Step, Type, Value, ValueError};

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    /// With the names that may be given there.
    #[error("{0}: there is no such field")]
    Unknown(Path, Vec<String>),
    #[error("{0}: this field is required")]
    Missing(Path),
    #[error("{0}: only the provider sets this field; leave it out")]
    Computed(Path),
    #[error("{0}: expected {1}")]
    Expected(Path, &'static str),
    #[error("{0}: a list cannot hold null; leave the item out")]
    NullItem(Path),
    #[error("{0}: give at least {1} of these")]
    TooFew(Path, usize),
    #[error("{0}: give at most {1} of these")]
    TooMany(Path, usize),
    #[error(transparent)]
    Value(#[from] ValueError),
}

impl Value {
    /// The whole configuration, with omitted fields filled in as a provider expects.
    pub fn from_config_json(json: &Json, schema: &Schema) -> Result<Value, ConfigError> {
        Ok(object(&schema.block, json, &Path::default())?.conform(schema.ty())?)
    }
}

fn object(block: &Block, given: &Json, at: &Path) -> Result<Value, ConfigError> {
    if let Some(name) = as_object(given, at)?.keys().find(|name| !block.fields.contains_key(*name)) {
        let inputs = block.fields.iter().filter(|(_, field)| field.is_input()).map(|(name, _)| name.clone());
        return Err(ConfigError::Unknown(under(at, name), inputs.collect()));
    }
    let attrs = block
        .fields
        .iter()
        .map(|(name, schema)| Ok((name.clone(), field(schema, &given[name], under(at, name))?)));
    attrs.collect::<Result<_, _>>().map(Value::Map)
}

fn field(field: &Field, given: &Json, at: Path) -> Result<Value, ConfigError> {
    match (given, &field.shape) {
        (Json::Null, _) if field.required => Err(ConfigError::Missing(at)),
        (Json::Null, _) => Ok(field.omitted()),
        _ if !field.is_input() => Err(ConfigError::Computed(at)),
        (_, Shape::Plain(ty)) => plain(ty, given, &at),
        (_, Shape::Nested(schema)) => nested(schema, given, &at),
    }
}

fn nested(nested: &Nested, given: &Json, at: &Path) -> Result<Value, ConfigError> {
    let item = |given: &Json, at: &Path| object(&nested.block, given, at);
    let value = match (nested.nesting, given) {
        // Terraform's JSON syntax takes a block as an object or as a list of objects, however many it allows.
        (Nesting::Single | Nesting::Group, Json::Array(list)) if list.len() == 1 => {
            items(given, at, item)?.remove(0)
        }
        (Nesting::Single | Nesting::Group, _) => item(given, at)?,
        (Nesting::Map, _) => Value::Map(entries(given, at, |_, given, at| item(given, at))?),
        (Nesting::List | Nesting::Set, _) => match items(given, at, item)? {
            items if items.len() < nested.min_items => {
                return Err(ConfigError::TooFew(at.clone(), nested.min_items));
            }
            items if (1..items.len()).contains(&nested.max_items) => {
                return Err(ConfigError::TooMany(at.clone(), nested.max_items));
            }
            items => Value::List(items),
        },
    };
    Ok(nested.wrap(value))
}

fn plain(ty: &Type, given: &Json, at: &Path) -> Result<Value, ConfigError> {
    let expected = |what| ConfigError::Expected(at.clone(), what);
    let primitive = |what| {
        let text = match given {
            Json::String(text) => text.clone(),
            // A fraction is not made a string: the version 1.10 would become "1.1".
            Json::Number(number) if number.is_f64() && *ty == Type::String => return Err(expected(what)),
            Json::Number(_) | Json::Bool(_) => given.to_string(),
            _ => return Err(expected(what)),
        };
        primitive_from_text(&text, ty).map_err(|_| expected(what))
    };
    Ok(match (ty, given) {
        (Type::Dynamic, _) | (_, Json::Null) => Value::infer(given),
        (Type::String, _) => primitive("a string, in quotes")?,
        (Type::Number, _) => primitive("a number")?,
        (Type::Bool, _) => primitive("true or false")?,
        (Type::Tuple(of), Json::Array(list)) if of.len() == list.len() => {
            let item = |(index, (ty, item))| plain(ty, item, &at.join(Step::Index(index)));
            Value::List(of.iter().zip(list).enumerate().map(item).collect::<Result<_, _>>()?)
        }
        (Type::Tuple(_), _) => return Err(expected("a list with one item for each of the tuple's")),
        (Type::List(of) | Type::Set(of), Json::Object(_)) if !matches!(**of, Type::Object(_)) => {
            return Err(expected("a list"));
        }
        (Type::List(of) | Type::Set(of), _) => Value::List(items(given, at, |item, at| plain(of, item, at))?),
        (Type::Map(of), _) => Value::Map(entries(given, at, |_, entry, at| plain(of, entry, at))?),
        (Type::Object(attrs), _) => {
            Value::Map(entries(given, at, |name, entry, at| match attrs.get(name) {
                Some(ty) => plain(ty, entry, at),
                None => Err(ConfigError::Unknown(at.clone(), attrs.keys().cloned().collect())),
            })?)
        }
    })
}

/// A lone object stands for a list of one.
fn items(
    given: &Json,
    at: &Path,
    read: impl Fn(&Json, &Path) -> Result<Value, ConfigError>,
) -> Result<Vec<Value>, ConfigError> {
    let items = match given {
        Json::Array(list) => list,
        Json::Object(_) => std::slice::from_ref(given),
        _ => return Err(ConfigError::Expected(at.clone(), "a list")),
    };
    let read = |(index, item): (usize, &Json)| {
        let at = at.join(Step::Index(index));
        if item.is_null() { Err(ConfigError::NullItem(at)) } else { read(item, &at) }
    };
    items.iter().enumerate().map(read).collect()
}

fn entries(
    given: &Json,
    at: &Path,
    read: impl Fn(&str, &Json, &Path) -> Result<Value, ConfigError>,
) -> Result<BTreeMap<String, Value>, ConfigError> {
    let read = |(key, entry): (&String, &Json)| {
        Ok((key.clone(), if entry.is_null() { Value::Null } else { read(key, entry, &under(at, key))? }))
    };
    as_object(given, at)?.iter().map(read).collect()
}

fn as_object<'a>(given: &'a Json, at: &Path) -> Result<&'a serde_json::Map<String, Json>, ConfigError> {
    given.as_object().ok_or_else(|| ConfigError::Expected(at.clone(), "an object"))
}

fn under(at: &Path, key: &str) -> Path {
    at.join(Step::Key(key.to_owned()))
}
