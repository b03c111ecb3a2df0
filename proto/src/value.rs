//! Terraform's values. A value does not carry its type: the schema supplies it when encoding.

mod config;
mod conform;
mod error;
mod json;
mod msgpack;

use std::collections::BTreeMap;

pub use config::ConfigError;
pub(crate) use conform::nfc;
pub use error::{Fault, ValueError};
pub(crate) use json::prune;

use crate::tfplugin6::DynamicValue;
use crate::{Number, Path, Step, Type};

/// How an unknown value is shown to people.
pub const UNKNOWN_TEXT: &str = "(known after apply)";

/// `Debug` prints secrets, so it is for tests: show people a value only after
/// [`Block::mask`](crate::Block::mask).
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    #[default]
    Null,
    /// Not known until the plan is applied.
    Unknown,
    Bool(bool),
    Number(Number),
    String(String),
    /// A list or a tuple.
    List(Vec<Value>),
    /// Sorted and without known duplicates, so that `==` compares sets. Build it with [`Value::set`].
    Set(Vec<Value>),
    /// A map or an object.
    Map(BTreeMap<String, Value>),
    /// A value at a dynamic position, with its actual type. The accessors look through it.
    Dynamic(Type, Box<Value>),
}

impl Value {
    /// Items that contain unknowns are never merged: they may turn out to differ.
    pub fn set(items: impl IntoIterator<Item = Value>) -> Value {
        let mut items: Vec<Value> = items.into_iter().collect();
        items.sort();
        items.dedup_by(|a, b| a == b && a.is_known());
        Value::Set(items)
    }

    /// The value without its [`Value::Dynamic`] wrapper, if it has one.
    pub fn bare(&self) -> &Value {
        match self {
            Value::Dynamic(_, value) => value.bare(),
            value => value,
        }
    }

    pub(crate) fn bare_mut(&mut self) -> &mut Value {
        match self {
            Value::Dynamic(_, value) => value.bare_mut(),
            value => value,
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.bare(), Value::Null)
    }

    /// Whether no part of it is unknown.
    pub fn is_known(&self) -> bool {
        match self.bare() {
            Value::Unknown => false,
            Value::List(items) | Value::Set(items) => items.iter().all(Value::is_known),
            Value::Map(entries) => entries.values().all(Value::is_known),
            _ => true,
        }
    }

    /// Whether it is null, `""` or an empty collection.
    pub fn is_empty(&self) -> bool {
        match self.bare() {
            Value::Null => true,
            Value::String(text) => text.is_empty(),
            Value::List(items) | Value::Set(items) => items.is_empty(),
            Value::Map(entries) => entries.is_empty(),
            _ => false,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self.bare() {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// An attribute or map entry; null when there is none.
    pub fn attr(&self, name: &str) -> &Value {
        match self.bare() {
            Value::Map(entries) => entries.get(name).unwrap_or(&Value::Null),
            _ => &Value::Null,
        }
    }

    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.0.iter().try_fold(self, Value::child)
    }

    pub(crate) fn child(&self, step: &Step) -> Option<&Value> {
        match (self.bare(), step) {
            (Value::Map(entries), Step::Key(key)) => entries.get(key),
            (Value::List(items), Step::Index(index)) => items.get(*index),
            _ => None,
        }
    }

    fn child_mut(&mut self, step: &Step) -> Option<&mut Value> {
        match (self.bare_mut(), step) {
            (Value::Map(entries), Step::Key(key)) => entries.get_mut(key),
            (Value::List(items), Step::Index(index)) => items.get_mut(*index),
            _ => None,
        }
    }

    /// Sets the part at `path`, adding a key if need be. False, with nothing changed, when the parent
    /// does not resolve or a list has no such index.
    pub fn put(&mut self, path: &Path, value: Value) -> bool {
        let Some((last, parents)) = path.0.split_last() else {
            *self = value;
            return true;
        };
        match (parents.iter().try_fold(self, Value::child_mut).map(Value::bare_mut), last) {
            (Some(Value::Map(entries)), Step::Key(key)) => drop(entries.insert(key.clone(), value)),
            (Some(Value::List(items)), Step::Index(index)) if *index < items.len() => items[*index] = value,
            _ => return false,
        }
        true
    }

    /// Blocks with a dynamic attribute may differ in type, so a list or map of them travels as a dynamic tuple or
    /// object. Any other value stays as it is.
    pub fn into_dynamic_blocks(self, item: &Type) -> Value {
        let ty = match &self {
            Value::List(items) => Type::Tuple(vec![item.clone(); items.len()]),
            Value::Map(items) => Type::Object(items.keys().map(|key| (key.clone(), item.clone())).collect()),
            _ => return self,
        };
        Value::Dynamic(ty, Box::new(self))
    }

    pub fn unknowns_to_null(self) -> Value {
        match self {
            Value::Unknown => Value::Null,
            Value::List(items) => Value::List(items.into_iter().map(Value::unknowns_to_null).collect()),
            Value::Set(items) => Value::set(items.into_iter().map(Value::unknowns_to_null)),
            Value::Map(entries) => {
                Value::Map(entries.into_iter().map(|(key, value)| (key, value.unknowns_to_null())).collect())
            }
            Value::Dynamic(ty, value) => Value::Dynamic(ty, Box::new(value.unknowns_to_null())),
            value => value,
        }
    }

    /// Always msgpack, because SDKv2 providers cannot read the JSON form. Null is an encoded nil.
    pub fn to_wire(&self, ty: &Type) -> Result<DynamicValue, ValueError> {
        Ok(DynamicValue { msgpack: self.to_msgpack(ty)?.into(), json: Default::default() })
    }

    /// Takes either encoding. An absent or empty value is null.
    pub fn from_wire(wire: Option<&DynamicValue>, ty: &Type) -> Result<Value, ValueError> {
        match wire {
            Some(wire) if !wire.msgpack.is_empty() => Value::from_msgpack(&wire.msgpack, ty),
            Some(wire) if !wire.json.is_empty() => Value::from_json(&wire.json, ty),
            _ => Ok(Value::Null),
        }
    }

    /// The value for a dynamic position: arrays become tuples and objects become objects, as in HCL.
    pub fn infer(json: &serde_json::Value) -> Value {
        match Value::from_plain_json(json) {
            Value::Null => Value::Null,
            value => Value::Dynamic(value.implied_type(), Box::new(value)),
        }
    }

    fn from_plain_json(json: &serde_json::Value) -> Value {
        use serde_json::Value as Json;
        match json {
            Json::Null => Value::Null,
            Json::Bool(flag) => Value::Bool(*flag),
            Json::Number(number) => Value::Number(Number::from_json(number)),
            Json::String(text) => Value::String(text.clone()),
            Json::Array(items) => Value::List(items.iter().map(Value::from_plain_json).collect()),
            Json::Object(entries) => Value::Map(
                entries.iter().map(|(key, json)| (key.clone(), Value::from_plain_json(json))).collect(),
            ),
        }
    }

    fn implied_type(&self) -> Type {
        match self {
            Value::Null | Value::Unknown => Type::Dynamic,
            Value::Bool(_) => Type::Bool,
            Value::Number(_) => Type::Number,
            Value::String(_) => Type::String,
            Value::List(items) | Value::Set(items) => {
                Type::Tuple(items.iter().map(Value::implied_type).collect())
            }
            Value::Map(entries) => {
                Type::Object(entries.iter().map(|(key, value)| (key.clone(), value.implied_type())).collect())
            }
            Value::Dynamic(ty, _) => ty.clone(),
        }
    }

    /// JSON for people: no type wrappers, and [`UNKNOWN_TEXT`] for unknowns. It masks nothing.
    pub fn to_plain_json(&self) -> serde_json::Value {
        match self {
            Value::Null => serde_json::Value::Null,
            Value::Unknown => UNKNOWN_TEXT.into(),
            Value::Bool(flag) => (*flag).into(),
            Value::Number(number) => number.to_json(),
            Value::String(text) => text.as_str().into(),
            Value::List(items) | Value::Set(items) => items.iter().map(Value::to_plain_json).collect(),
            Value::Map(entries) => entries.iter().map(|(key, value)| (key, value.to_plain_json())).collect(),
            Value::Dynamic(_, value) => value.to_plain_json(),
        }
    }
}
