//! Walks an encoded value without its schema, so that any call's values can be checked and searched.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use trestle_proto::{MAX_DEPTH, tfplugin6::DynamicValue};

/// It carries no parser's message, which could quote a secret.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Error {
    #[error("is nested more than {MAX_DEPTH} levels deep; flatten it, or pass it as a string")]
    TooDeep,
    #[error("is not valid {0}; encode it as Terraform does")]
    Malformed(&'static str),
}

/// Calls `visit` with each string in the value, up to its first fault. Keys count as names, and are left out.
pub(crate) fn strings(value: &DynamicValue, visit: &mut dyn FnMut(&str)) -> Result<(), Error> {
    let mut walk = Walk { visit, depth: 0 };
    let (encoding, whole) = if value.msgpack.is_empty() {
        let mut json = serde_json::Deserializer::from_slice(&value.json);
        ("JSON", walk.deserialize(&mut json).and_then(|()| json.end()).is_ok())
    } else {
        ("msgpack", walk.deserialize(&mut rmp_serde::Deserializer::from_read_ref(&value.msgpack[..])).is_ok())
    };
    match whole {
        true => Ok(()),
        false if walk.depth > MAX_DEPTH => Err(Error::TooDeep),
        false => Err(Error::Malformed(encoding)),
    }
}

struct Walk<'a> {
    visit: &'a mut dyn FnMut(&str),
    /// Not unwound on an error, so it tells how deep the error was.
    depth: usize,
}

impl Walk<'_> {
    fn enter<E: de::Error>(&mut self) -> Result<(), E> {
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(E::custom(Error::TooDeep)) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Walk<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! pass_over {
    ($($method:ident($($scalar:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $scalar)?) -> Result<(), E> { Ok(()) })*
    };
}

impl<'de> Visitor<'de> for &mut Walk<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any value")
    }

    pass_over!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));
    // The type of a dynamic value.
    pass_over!(visit_bytes(&[u8]));

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        (self.visit)(text);
        Ok(())
    }

    /// A msgpack extension, which stands for an unknown.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, extension: D) -> Result<(), D::Error> {
        extension.deserialize_any(IgnoredAny).map(drop)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.enter()?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.depth -= 1;
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.enter()?;
        while entries.next_key_seed(&mut Walk { visit: &mut |_| (), depth: self.depth })?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        self.depth -= 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unknowns_numbers_and_dynamic_values_are_walked_past() {
        let parts: [&[u8]; 6] = [
            b"\x96\xd4\x00\x00",
            b"\xc7\x03\x0c\x81\x01\xc2",
            b"\xcb\x7f\xf0\0\0\0\0\0\0",
            b"\xc0",
            b"\x92\xc4\x08\"string\"\xa3one",
            b"\x81\xa3key\xa3two",
        ];
        let value = DynamicValue { msgpack: parts.concat().into(), ..Default::default() };
        let mut found = Vec::new();
        assert_eq!(strings(&value, &mut |text| found.push(text.to_owned())), Ok(()));
        assert_eq!(found, ["one", "two"]);
    }
}
