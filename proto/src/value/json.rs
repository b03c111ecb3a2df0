//! cty's JSON encoding, in which Terraform stores state.
//!
//! Input is parsed one level at a time into raw text, so that no number passes through a float.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::{RawValue, to_raw_value};

use super::conform::{Mapping, deeper, primitive_from_text, sequence, typed};
use super::{Fault, Value, ValueError};
use crate::Type;

type Entries<'a> = BTreeMap<String, &'a RawValue>;

impl Value {
    /// Fails on an unknown, which JSON cannot express.
    pub fn to_json(&self, ty: &Type) -> Result<String, ValueError> {
        let mut out = String::new();
        write(&self.conform(ty)?, &mut out)?;
        Ok(out)
    }

    /// As in Terraform, an absent attribute is null, and a primitive may be spelled as another: `"1"` for `1`.
    pub fn from_json(json: &[u8], ty: &Type) -> Result<Value, ValueError> {
        read(document(json)?, ty, 0, TypeSource::Schema)
    }
}

fn write(value: &Value, out: &mut String) -> Result<(), ValueError> {
    let quote = |text: &str| serde_json::Value::from(text).to_string();
    match value {
        Value::Null => out.push_str("null"),
        Value::Unknown => return Err(Fault::Unknown.into()),
        Value::Bool(flag) => out.push_str(if *flag { "true" } else { "false" }),
        Value::Number(number) if number.is_finite() => out.push_str(&number.to_string()),
        // Go reads "+Inf" as a number, and refusing to write it would lose the whole state.
        Value::Number(number) => out.push_str(&quote(&number.to_string())),
        Value::String(text) => out.push_str(&quote(text)),
        Value::List(items) | Value::Set(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { "," });
                write(item, out).map_err(|error| error.under_index(index))?;
            }
            out.push(']');
        }
        Value::Map(entries) => {
            out.push('{');
            for (index, (key, value)) in entries.iter().enumerate() {
                out.extend([if index == 0 { "" } else { "," }, &quote(key), ":"]);
                write(value, out).map_err(|error| error.under_key(key))?;
            }
            out.push('}');
        }
        Value::Dynamic(ty, value) => {
            out.push_str(r#"{"value":"#);
            write(value, out)?;
            out.extend([r#","type":"#, &ty.to_json(), "}"]);
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum TypeSource {
    Schema,
    /// Attributes are not filled in for such a type: a wide one over many `{}` would take all memory.
    Input,
}

fn read(raw: &RawValue, ty: &Type, depth: usize, source: TypeSource) -> Result<Value, ValueError> {
    let depth = deeper(depth)?;
    match (raw.get(), ty) {
        ("null", _) => Ok(Value::Null),
        (_, Type::String | Type::Number | Type::Bool) => primitive_from_text(&primitive(raw, ty)?, ty),
        (_, Type::List(_) | Type::Set(_) | Type::Tuple(_)) => {
            let items: Vec<&RawValue> = level(raw, ty)?;
            sequence(ty, items.len(), |index, ty| read(items[index], ty, depth, source))
        }
        (_, Type::Map(_) | Type::Object(_)) => {
            let mut mapping = Mapping::new(ty)?;
            for (key, raw) in level::<Entries>(raw, ty)? {
                mapping.add(&key, |ty| read(raw, ty, depth, source))?;
            }
            match source {
                TypeSource::Schema => Ok(mapping.fill()),
                TypeSource::Input => mapping.complete(),
            }
        }
        (_, Type::Dynamic) => {
            let entries: Entries = level(raw, ty)?;
            let (Some(value), Some(actual), 2) = (entries.get("value"), entries.get("type"), entries.len())
            else {
                return Err(ValueError::expected(ty));
            };
            let actual = Type::from_json(actual.get().as_bytes())?;
            Ok(typed(read(value, &actual, depth, TypeSource::Input)?, actual))
        }
    }
}

/// The text of a string, a number or a boolean.
fn primitive(raw: &RawValue, ty: &Type) -> Result<String, ValueError> {
    if raw.get().starts_with(['"', '[', '{']) { level(raw, ty) } else { Ok(raw.get().to_owned()) }
}

// serde_json's messages quote the input, so neither of the next two passes them on.
fn document(json: &[u8]) -> Result<&RawValue, Fault> {
    serde_json::from_slice(json).map_err(|e| Fault::InvalidJson { line: e.line(), column: e.column() })
}

fn level<'a, T: Deserialize<'a>>(raw: &'a RawValue, ty: &Type) -> Result<T, ValueError> {
    serde_json::from_str(raw.get()).map_err(|_| ValueError::expected(ty))
}

/// Drops the attributes that the object type `ty` does not have, at any depth.
pub(crate) fn prune(json: &str, ty: &Type) -> Result<String, ValueError> {
    let raw = document(json.as_bytes())?;
    level::<Option<Entries>>(raw, ty)?;
    Ok(pruned(raw, ty).get().to_owned())
}

/// A part of another shape than its type stays as it is, for the provider to judge.
fn pruned(raw: &RawValue, ty: &Type) -> Box<RawValue> {
    let items = || level::<Vec<&RawValue>>(raw, ty).ok();
    let entries = || level::<Entries>(raw, ty).ok().map(BTreeMap::into_iter);
    let rewritten = match ty {
        Type::List(of) | Type::Set(of) => {
            items().map(|items| to_raw_value(&Vec::from_iter(items.iter().map(|item| pruned(item, of)))))
        }
        Type::Tuple(of) => items().filter(|items| items.len() == of.len()).map(|items| {
            to_raw_value(&Vec::from_iter(items.iter().zip(of).map(|(item, of)| pruned(item, of))))
        }),
        Type::Map(of) => entries().map(|entries| {
            to_raw_value(&BTreeMap::from_iter(entries.map(|(key, raw)| (key, pruned(raw, of)))))
        }),
        Type::Object(attrs) => entries().map(|entries| {
            let kept = entries.filter_map(|(key, raw)| attrs.get(&key).map(|of| (key, pruned(raw, of))));
            to_raw_value(&BTreeMap::from_iter(kept))
        }),
        Type::String | Type::Number | Type::Bool | Type::Dynamic => None,
    };
    rewritten.map_or_else(|| raw.to_owned(), |json| json.expect("raw JSON under string keys serializes"))
}
