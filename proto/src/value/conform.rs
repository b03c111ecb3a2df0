//! Fitting values to types. Both encodings share these rules, in both directions.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::{Fault, Value, ValueError};
use crate::{MAX_DEPTH, Type, TypeError};

/// Terraform keeps every string in NFC. We do so both ways, or one text would differ from itself.
pub(crate) fn nfc(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfc().collect() }
}

impl Value {
    /// The value as a provider will see it: strings in NFC, absent attributes null, sets canonical,
    /// and a type at each dynamic position and nowhere else.
    pub fn conform(&self, ty: &Type) -> Result<Value, ValueError> {
        conform(self, ty, 0)
    }
}

fn conform(value: &Value, ty: &Type, depth: usize) -> Result<Value, ValueError> {
    let depth = deeper(depth)?;
    match (value, ty) {
        (Value::Null | Value::Unknown, _)
        | (Value::Bool(_), Type::Bool)
        | (Value::Number(_), Type::Number) => Ok(value.clone()),
        (Value::String(text), Type::String) => Ok(Value::String(nfc(text))),
        (_, Type::Dynamic) => match value.implied_type() {
            Type::Dynamic => conform(value.bare(), ty, depth - 1),
            actual if actual.depth() > MAX_DEPTH => Err(TypeError::TooDeep.into()),
            actual => Ok(typed(conform(value.bare(), &actual, depth)?, actual)),
        },
        (Value::Dynamic(..), _) => conform(value.bare(), ty, depth - 1),
        (Value::List(items) | Value::Set(items), _) => {
            sequence(ty, items.len(), |index, ty| conform(&items[index], ty, depth))
        }
        (Value::Map(entries), _) => {
            let mut mapping = Mapping::new(ty)?;
            for (key, value) in entries {
                mapping.add(key, |ty| conform(value, ty, depth))?;
            }
            Ok(mapping.fill())
        }
        _ => Err(ValueError::expected(ty)),
    }
}

/// The depth of a value's parts, if the value itself is within the limit.
pub(super) fn deeper(depth: usize) -> Result<usize, Fault> {
    if depth > MAX_DEPTH { Err(Fault::TooDeep) } else { Ok(depth + 1) }
}

/// The value for a dynamic position. A wrapper that only says "dynamic" again adds nothing.
pub(super) fn typed(value: Value, actual: Type) -> Value {
    if actual == Type::Dynamic { value } else { Value::Dynamic(actual, Box::new(value)) }
}

/// As in Terraform, a string, a number or a boolean may be spelled as another of the three: `"1"` for `1`.
pub(super) fn primitive_from_text(text: &str, ty: &Type) -> Result<Value, ValueError> {
    match ty {
        Type::String => Ok(Value::String(nfc(text))),
        Type::Number => Ok(Value::Number(text.parse()?)),
        Type::Bool => text.parse().map(Value::Bool).map_err(|_| ValueError::expected(ty)),
        _ => Err(ValueError::expected(ty)),
    }
}

/// Builds a list, set or tuple from `len` calls of `item`.
pub(super) fn sequence(
    ty: &Type,
    len: usize,
    mut item: impl FnMut(usize, &Type) -> Result<Value, ValueError>,
) -> Result<Value, ValueError> {
    // No capacity is reserved, since `len` comes from the input and may be huge.
    let mut items = Vec::new();
    let mut push =
        |index, ty| item(index, ty).map(|value| items.push(value)).map_err(|e| e.under_index(index));
    match ty {
        Type::List(of) | Type::Set(of) => (0..len).try_for_each(|index| push(index, of))?,
        Type::Tuple(of) if of.len() == len => (0..len).try_for_each(|index| push(index, &of[index]))?,
        Type::Tuple(of) => return Err(Fault::TupleLength { expected: of.len(), found: len }.into()),
        _ => return Err(ValueError::expected(ty)),
    }
    Ok(if matches!(ty, Type::Set(_)) { Value::set(items) } else { Value::List(items) })
}

/// Builds a map or an object, entry by entry.
pub(super) struct Mapping<'a> {
    ty: &'a Type,
    entries: BTreeMap<String, Value>,
}

impl<'a> Mapping<'a> {
    pub(super) fn new(ty: &'a Type) -> Result<Self, ValueError> {
        match ty {
            Type::Map(_) | Type::Object(_) => Ok(Mapping { ty, entries: BTreeMap::new() }),
            _ => Err(ValueError::expected(ty)),
        }
    }

    pub(super) fn add(
        &mut self,
        key: &str,
        value: impl FnOnce(&Type) -> Result<Value, ValueError>,
    ) -> Result<(), ValueError> {
        let here = |error: ValueError| error.under_key(key);
        // An attribute's name has to stay as its type spells it.
        let (name, ty) = match self.ty {
            Type::Map(of) => (nfc(key), &**of),
            Type::Object(attrs) if attrs.contains_key(key) => (key.to_owned(), &attrs[key]),
            _ => return Err(here(Fault::UnexpectedAttribute.into())),
        };
        match self.entries.insert(name, value(ty).map_err(here)?) {
            Some(_) => Err(here(Fault::DuplicateKey.into())),
            None => Ok(()),
        }
    }

    /// Finishes, with null for each attribute that was not given.
    pub(super) fn fill(mut self) -> Value {
        let missing = self.missing();
        self.entries.extend(missing.into_iter().map(|name| (name.clone(), Value::Null)));
        Value::Map(self.entries)
    }

    /// Finishes, provided that every attribute was given.
    pub(super) fn complete(self) -> Result<Value, ValueError> {
        match self.missing().first() {
            Some(name) => Err(ValueError::from(Fault::MissingAttribute).under_key(name)),
            None => Ok(Value::Map(self.entries)),
        }
    }

    fn missing(&self) -> Vec<&'a String> {
        match self.ty {
            Type::Object(attrs) if attrs.len() > self.entries.len() => {
                attrs.keys().filter(|name| !self.entries.contains_key(*name)).collect()
            }
            _ => Vec::new(),
        }
    }
}
