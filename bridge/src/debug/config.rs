//! Reads a configuration written as plain JSON.
//!
//! It makes the checks that Terraform makes before it calls a provider. Providers rely on them, and may panic
//! without them. An error says where and never what, since any value may be secret.

use std::collections::BTreeMap;

use prost_types::{Struct, Value as Json, value::Kind};
use tonic::Status;
use trestle_proto::{
    Block, Field, Nested, Nesting, Path, Schema, Shape, Step, Type, Value, ValueError, metadata::Refusal,
};

use super::choose::hint;

/// From 2^53 on, several whole numbers share one float.
pub(super) const FIRST_INEXACT: f64 = (1u64 << 53) as f64;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error("{0}: there is no such field{1}")]
    Unknown(Path, String),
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
    #[error("{0}: this number may have lost digits on its way as a JSON number; put it in quotes")]
    Inexact(Path),
    #[error(transparent)]
    Value(#[from] ValueError),
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        Refusal::Invalid.status(error.to_string())
    }
}

pub(super) fn read(schema: &Schema, config: &Struct) -> Result<Value, Error> {
    Ok(object(&schema.block, config, &Path::default())?.conform(schema.ty())?)
}

fn object(block: &Block, given: &Struct, at: &Path) -> Result<Value, Error> {
    if let Some(name) = given.fields.keys().find(|name| !block.fields.contains_key(*name)) {
        let inputs = block.fields.iter().filter(|(_, field)| field.is_input()).map(|(name, _)| name);
        return Err(Error::Unknown(under(at, name), hint(name, inputs)));
    }
    let attrs = block.fields.iter().map(|(name, schema)| {
        Ok((name.clone(), field(schema, given.fields.get(name).and_then(present), under(at, name))?))
    });
    attrs.collect::<Result<_, _>>().map(Value::Map)
}

fn field(field: &Field, given: Option<&Kind>, at: Path) -> Result<Value, Error> {
    match (given, &field.shape) {
        (None, _) if field.required => Err(Error::Missing(at)),
        (None, _) => Ok(field.omitted()),
        _ if !field.is_input() => Err(Error::Computed(at)),
        (Some(given), Shape::Plain(ty)) => plain(ty, given, &at),
        (Some(given), Shape::Nested(schema)) => nested(schema, given, &at),
    }
}

fn nested(nested: &Nested, given: &Kind, at: &Path) -> Result<Value, Error> {
    let item = |given: &Kind, at: &Path| object(&nested.block, as_object(given, at)?, at);
    let value = match (nested.nesting, given) {
        // Terraform's JSON syntax takes a block as an object or as a list of objects, however many it allows.
        (Nesting::Single | Nesting::Group, Kind::ListValue(list)) if list.values.len() == 1 => {
            items(given, at, item)?.remove(0)
        }
        (Nesting::Single | Nesting::Group, _) => item(given, at)?,
        (Nesting::Map, _) => Value::Map(entries(given, at, |_, given, at| item(given, at))?),
        (Nesting::List | Nesting::Set, _) => match items(given, at, item)? {
            items if items.len() < nested.min_items => {
                return Err(Error::TooFew(at.clone(), nested.min_items));
            }
            items if (1..items.len()).contains(&nested.max_items) => {
                return Err(Error::TooMany(at.clone(), nested.max_items));
            }
            items => Value::List(items),
        },
    };
    Ok(nested.wrap(value))
}

fn plain(ty: &Type, given: &Kind, at: &Path) -> Result<Value, Error> {
    let expected = |what| Error::Expected(at.clone(), what);
    Ok(match (ty, given) {
        (Type::String | Type::Dynamic, Kind::StringValue(text)) => Value::String(text.clone()),
        (Type::String, Kind::BoolValue(flag)) => Value::String(flag.to_string()),
        // Not a fraction: the version 1.10 would become "1.1".
        (Type::String, Kind::NumberValue(float)) if float.fract() == 0.0 => {
            Value::String(digits(*float, at)?)
        }
        (Type::String, _) => return Err(expected("a string, in quotes")),

        (Type::Number | Type::Dynamic, Kind::NumberValue(float)) => {
            Value::Number(digits(*float, at)?.parse().map_err(|_| expected("a number"))?)
        }
        (Type::Number, Kind::StringValue(text)) => {
            Value::Number(text.parse().map_err(|_| expected("a number"))?)
        }
        (Type::Number, _) => return Err(expected("a number")),

        (Type::Bool | Type::Dynamic, Kind::BoolValue(flag)) => Value::Bool(*flag),
        (Type::Bool, Kind::StringValue(text)) => {
            Value::Bool(text.parse().map_err(|_| expected("true or false"))?)
        }
        (Type::Bool, _) => return Err(expected("true or false")),

        (Type::Dynamic, Kind::ListValue(list)) => tuple(list.values.iter().map(|item| (ty, item)), at)?,
        (Type::Tuple(of), Kind::ListValue(list)) if of.len() == list.values.len() => {
            tuple(of.iter().zip(&list.values), at)?
        }
        (Type::Tuple(_), _) => return Err(expected("a list with one item for each of the tuple's")),
        (Type::List(of) | Type::Set(of), Kind::StructValue(_)) if !matches!(**of, Type::Object(_)) => {
            return Err(expected("a list"));
        }
        (Type::List(of) | Type::Set(of), _) => Value::List(items(given, at, |item, at| plain(of, item, at))?),

        (Type::Dynamic, _) => Value::Map(entries(given, at, |_, entry, at| plain(ty, entry, at))?),
        (Type::Map(of), _) => Value::Map(entries(given, at, |_, entry, at| plain(of, entry, at))?),
        (Type::Object(attrs), _) => Value::Map(entries(given, at, |name, entry, at| {
            plain(
                attrs.get(name).ok_or_else(|| Error::Unknown(at.clone(), hint(name, attrs.keys())))?,
                entry,
                at,
            )
        })?),
    })
}

/// The shortest decimal that identifies the float, which is what was typed unless that had over 15 digits.
fn digits(float: f64, at: &Path) -> Result<String, Error> {
    if float.abs() < FIRST_INEXACT { Ok(float.to_string()) } else { Err(Error::Inexact(at.clone())) }
}

/// A lone object stands for a list of one.
fn items(
    given: &Kind,
    at: &Path,
    read: impl Fn(&Kind, &Path) -> Result<Value, Error>,
) -> Result<Vec<Value>, Error> {
    let items = match given {
        Kind::ListValue(list) => list.values.iter().map(present).collect(),
        Kind::StructValue(_) => vec![Some(given)],
        _ => return Err(Error::Expected(at.clone(), "a list")),
    };
    let read = |(index, item): (usize, Option<&Kind>)| {
        let at = at.join(Step::Index(index));
        read(item.ok_or_else(|| Error::NullItem(at.clone()))?, &at)
    };
    items.into_iter().enumerate().map(read).collect()
}

fn tuple<'a>(items: impl Iterator<Item = (&'a Type, &'a Json)>, at: &Path) -> Result<Value, Error> {
    let read = |(index, (ty, item))| {
        present(item).map_or(Ok(Value::Null), |item| plain(ty, item, &at.join(Step::Index(index))))
    };
    items.enumerate().map(read).collect::<Result<_, _>>().map(Value::List)
}

fn entries(
    given: &Kind,
    at: &Path,
    read: impl Fn(&str, &Kind, &Path) -> Result<Value, Error>,
) -> Result<BTreeMap<String, Value>, Error> {
    let read = |(key, entry): (&String, &Json)| {
        Ok((key.clone(), present(entry).map_or(Ok(Value::Null), |entry| read(key, entry, &under(at, key)))?))
    };
    as_object(given, at)?.fields.iter().map(read).collect()
}

fn as_object<'a>(given: &'a Kind, at: &Path) -> Result<&'a Struct, Error> {
    match given {
        Kind::StructValue(object) => Ok(object),
        _ => Err(Error::Expected(at.clone(), "an object")),
    }
}

fn present(json: &Json) -> Option<&Kind> {
    json.kind.as_ref().filter(|kind| !matches!(kind, Kind::NullValue(_)))
}

fn under(at: &Path, key: &str) -> Path {
    at.join(Step::Key(key.to_owned()))
}
