//! Terraform's type system, and the JSON in which schemas and dynamic values spell a type.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// The deepest nesting of a value or a type. It bounds recursion on input from outside.
pub const MAX_DEPTH: usize = 100;

/// The type of a [`Value`](crate::Value). It serializes as Terraform spells it: `["set","string"]`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Type {
    String,
    Number,
    Bool,
    /// Any type: the value says which.
    Dynamic,
    List(Box<Type>),
    Set(Box<Type>),
    Map(Box<Type>),
    Object(BTreeMap<String, Type>),
    Tuple(Vec<Type>),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TypeError {
    #[error("not a Terraform type, such as \"string\" or [\"list\",\"number\"]")]
    Malformed,
    #[error("the type is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
}

impl Type {
    pub fn from_json(json: &[u8]) -> Result<Type, TypeError> {
        parse(serde_json::from_slice(json).map_err(|_| TypeError::Malformed)?, 0)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a type is made of strings, arrays and objects")
    }

    /// Whether this type is dynamic or has a dynamic part.
    pub(crate) fn has_dynamic(&self) -> bool {
        *self == Type::Dynamic || self.parts().into_iter().any(Type::has_dynamic)
    }

    pub(crate) fn depth(&self) -> usize {
        self.parts().into_iter().map(|part| part.depth() + 1).max().unwrap_or(0)
    }

    /// The outermost kind, for messages.
    pub(crate) fn noun(&self) -> &'static str {
        match self {
            Type::String => "a string",
            Type::Number => "a number",
            Type::Bool => "a boolean",
            Type::Dynamic => "a value with its type",
            Type::List(_) => "a list",
            Type::Set(_) => "a set",
            Type::Map(_) => "a map",
            Type::Object(_) => "an object",
            Type::Tuple(_) => "a tuple",
        }
    }

    fn parts(&self) -> Vec<&Type> {
        match self {
            Type::String | Type::Number | Type::Bool | Type::Dynamic => Vec::new(),
            Type::List(item) | Type::Set(item) | Type::Map(item) => vec![item],
            Type::Object(attrs) => attrs.values().collect(),
            Type::Tuple(items) => items.iter().collect(),
        }
    }
}

impl Serialize for Type {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Type::String => "string".serialize(out),
            Type::Number => "number".serialize(out),
            Type::Bool => "bool".serialize(out),
            Type::Dynamic => "dynamic".serialize(out),
            Type::List(item) => ("list", item).serialize(out),
            Type::Set(item) => ("set", item).serialize(out),
            Type::Map(item) => ("map", item).serialize(out),
            Type::Object(attrs) => ("object", attrs).serialize(out),
            Type::Tuple(items) => ("tuple", items).serialize(out),
        }
    }
}

// One level at a time, because an object type costs two of serde_json's 128 levels.
fn parse(raw: &RawValue, depth: usize) -> Result<Type, TypeError> {
    if depth > MAX_DEPTH {
        return Err(TypeError::TooDeep);
    }
    if raw.get().starts_with('"') {
        return match level::<String>(raw)?.as_str() {
            "string" => Ok(Type::String),
            "number" => Ok(Type::Number),
            "bool" => Ok(Type::Bool),
            "dynamic" => Ok(Type::Dynamic),
            _ => Err(TypeError::Malformed),
        };
    }
    // A third member lists an object's optional attributes, which does not affect encoding.
    let ([kind, of] | [kind, of, _]) = level::<Vec<&RawValue>>(raw)?[..] else {
        return Err(TypeError::Malformed);
    };
    let part = |raw| parse(raw, depth + 1);
    Ok(match level::<String>(kind)?.as_str() {
        "list" => Type::List(Box::new(part(of)?)),
        "set" => Type::Set(Box::new(part(of)?)),
        "map" => Type::Map(Box::new(part(of)?)),
        "tuple" => Type::Tuple(level::<Vec<_>>(of)?.into_iter().map(part).collect::<Result<_, _>>()?),
        "object" => Type::Object(
            level::<BTreeMap<String, _>>(of)?
                .into_iter()
                .map(|(name, raw)| Ok((name, part(raw)?)))
                .collect::<Result<_, _>>()?,
        ),
        _ => return Err(TypeError::Malformed),
    })
}

fn level<'a, T: serde::Deserialize<'a>>(raw: &'a RawValue) -> Result<T, TypeError> {
    serde_json::from_str(raw.get()).map_err(|_| TypeError::Malformed)
}
