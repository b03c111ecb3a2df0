//! `spec.connectionSecretTemplate`: a connection Secret whose type and keys the manifest chooses.

use std::collections::BTreeMap;

use trestle_proto::{Path, Step, Value};

use super::field;
use super::identity::scalar_text;
use super::manifest::{Cursor, SpecError};
use crate::api::{Json, Kind};
use crate::profile::Template;

pub const TEMPLATE: &str = "connectionSecretTemplate";

pub struct SecretShape {
    pub secret_type: Option<String>,
    /// Each with the path that each of its holes names.
    keys: BTreeMap<String, (Template, Vec<(String, Path)>)>,
}

impl Kind {
    pub fn secret_shape(&self, object: &Json) -> Result<Option<SecretShape>, SpecError> {
        let spec = Cursor::spec(object);
        let Some(at) = spec.get(TEMPLATE).given() else { return Ok(None) };
        at.only(&["type", "keys"])?;
        if spec.json["writeConnectionSecretToRef"].is_null() {
            return Err(at.error("shapes no Secret: name one in spec.writeConnectionSecretToRef"));
        }
        let mut keys = BTreeMap::new();
        for (key, at) in at.get("keys").entries()? {
            if key.is_empty() || super::connection::allowed(key) != *key {
                return Err(at.error("is not a key that a Secret can have: use letters, digits, -, _ and ."));
            }
            let (template, names) = field::template(&at)?;
            let hole = |name: String| {
                let path = field::locate(&self.layout, &field::parse(&name)?, |_| true)?;
                match self.layout.follow(&path).0.is_some_and(|node| node.has_parts()) {
                    true => {
                        Err(format!("names {name}, which is a list, a map or a block: name one value in it"))
                    }
                    false => Ok((name, path)),
                }
            };
            let holes =
                names.into_iter().map(hole).collect::<Result<_, String>>().map_err(|why| at.error(why))?;
            keys.insert(key.clone(), (template, holes));
        }
        let secret_type = at.get("type").given().map(|at| at.name()).transpose()?;
        Ok(Some(SecretShape { secret_type, keys }))
    }
}

impl SecretShape {
    pub fn has_key(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    /// A key is left out while the state has no value for one of its holes.
    pub fn details(&self, state: &Value) -> BTreeMap<String, Vec<u8>> {
        let each = self.keys.iter().filter_map(|(key, (template, holes))| {
            let values = holes.iter().map(|(name, path)| Some((name.as_str(), text_at(state, path)?)));
            Some((key.clone(), field::fill(template, &values.collect::<Option<_>>()?)?.into_bytes()))
        });
        each.collect()
    }
}

fn text_at(state: &Value, path: &Path) -> Option<String> {
    let found = path.0.iter().try_fold(state, |value, step| match (value.bare(), step) {
        (Value::List(items) | Value::Set(items), Step::Index(index)) => items.get(*index),
        (Value::Map(entries), Step::Key(key)) => entries.get(key),
        (Value::String(text), _) if text == field::UNKNOWN => Some(value),
        _ => None,
    });
    scalar_text(found?.bare()).filter(|text| !text.is_empty())
}
