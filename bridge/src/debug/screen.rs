//! Hides secrets in all that the service shows.
//!
//! The schema's marks are not enough. Providers copy secrets into other fields and into messages, and they leave
//! credentials in their own settings unmarked.

use std::sync::Arc;

use prost_types::{ListValue, Struct, Value as Json, value::Kind};
use trestle_proto::{MASK, Path, Schema, Scrubber, UNKNOWN_TEXT, Value, plan, v1};

use super::config::FIRST_INEXACT;

/// Shorter settings are words such as "public", which appear everywhere.
const SHORTEST_SETTING: usize = 12;

/// Adds the long strings of a provider's configuration, since any could be a credential, whatever its name.
/// Those within `known` are spared: whoever typed an ID already knows the account in it.
pub(crate) fn add_settings(scrubber: &mut Scrubber, settings: &Value, known: &str) {
    match settings.bare() {
        // The words too, for the likes of "Bearer TOKEN".
        Value::String(text) => (text.split_whitespace().chain([text.as_str()]))
            .filter(|part| part.len() >= SHORTEST_SETTING && !known.contains(part))
            .for_each(|part| scrubber.add(part)),
        Value::List(items) | Value::Set(items) => {
            items.iter().for_each(|item| add_settings(scrubber, item, known))
        }
        Value::Map(entries) => entries.values().for_each(|value| add_settings(scrubber, value, known)),
        _ => {}
    }
}

pub(super) struct Screen {
    schema: Arc<Schema>,
    scrubber: Scrubber,
    /// The ID that the caller typed. It stays legible even when a secret field repeats it.
    id: String,
}

impl Screen {
    pub(super) fn new(schema: Arc<Schema>, scrubber: Scrubber, id: &str) -> Screen {
        Screen { schema, scrubber, id: id.to_owned() }
    }

    /// From now on, also hides the secrets of this state or configuration.
    pub(super) fn learn(&mut self, value: &Value) {
        self.scrubber.add_secrets(&self.schema.block, value);
    }

    pub(super) fn text(&self, text: &str) -> String {
        if text == self.id { text.to_owned() } else { self.scrubber.scrub(text) }
    }

    pub(super) fn state(&self, state: &Value) -> Struct {
        match self.json(&self.schema.block.mask(state)).kind {
            Some(Kind::StructValue(object)) => object,
            _ => Struct::default(),
        }
    }

    pub(super) fn paths(&self, paths: &[Path]) -> Vec<String> {
        let spell = |path: &Path| self.text(&self.secret_around(path).as_ref().unwrap_or(path).to_string());
        let mut spelled: Vec<_> = paths.iter().map(spell).collect();
        spelled.dedup();
        spelled
    }

    pub(super) fn changes(&self, prior: &Value, planned: &Value) -> Vec<v1::Change> {
        let mut changes = plan::changes(prior, planned);
        for change in &mut changes {
            if let Some(path) = self.secret_around(&change.path) {
                let [from, to] = [prior, planned].map(|side| side.at(&path).cloned().unwrap_or_default());
                *change = plan::Change { path, from, to };
            }
        }
        changes.dedup_by(|a, b| a.path == b.path);
        let show = |plan::Change { path, from, to }| {
            let side =
                |part: &Value| (!part.is_null()).then(|| self.json(&self.schema.block.mask_at(&path, part)));
            v1::Change { path: self.text(&path.to_string()), from: side(&from), to: side(&to) }
        };
        changes.into_iter().map(show).collect()
    }

    /// The secret field that a path enters. Its keys and its length are secret too.
    fn secret_around(&self, path: &Path) -> Option<Path> {
        let mut prefixes = (1..path.0.len()).map(|steps| Path(path.0[..steps].to_vec()));
        prefixes.find(|prefix| self.schema.block.is_secret_at(prefix))
    }

    fn json(&self, masked: &Value) -> Json {
        let kind = match masked {
            Value::Dynamic(_, value) => return self.json(value),
            Value::Null => Kind::NullValue(0),
            Value::Unknown => Kind::StringValue(UNKNOWN_TEXT.to_owned()),
            Value::Bool(flag) => Kind::BoolValue(*flag),
            Value::Number(number) => match number.to_json().as_f64() {
                Some(float) if float.abs() < FIRST_INEXACT => Kind::NumberValue(float),
                _ => Kind::StringValue(number.to_string()),
            },
            Value::String(text) if text == MASK => Kind::StringValue(text.clone()),
            Value::String(text) => Kind::StringValue(self.text(text)),
            Value::List(items) | Value::Set(items) => {
                Kind::ListValue(ListValue { values: items.iter().map(|item| self.json(item)).collect() })
            }
            Value::Map(entries) => Kind::StructValue(Struct {
                fields: entries.iter().map(|(key, value)| (self.key(key), self.json(value))).collect(),
            }),
        };
        Json { kind: Some(kind) }
    }

    /// A map's key can be a secret. A field's name cannot, though a weak password may be spelled like one.
    fn key(&self, key: &str) -> String {
        if self.schema.block.fields.contains_key(key) { key.to_owned() } else { self.text(key) }
    }
}
