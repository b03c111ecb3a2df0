//! An import lacks whatever the cloud never returns. For an object that has had a resource, the rest comes from
//! its `atProvider`, its Secrets and its connection Secret, and a read then corrects all that it can check.

use std::collections::BTreeMap;

use trestle_proto::plan::{changes, proposed_new_state};
use trestle_proto::{Block, Path, Value};

use super::write_only;
use crate::reconcile::facts::Facts;
use crate::reconcile::recover::recover;
use crate::record::{Attempt, Binding, TerraformId};

/// What an object knows of its resource, with no state to go by.
pub struct Memory<'a> {
    pub facts: &'a Facts,
    /// The data of its connection Secret.
    pub connection: BTreeMap<String, Vec<u8>>,
}

impl Memory<'_> {
    /// An imported state with its gaps filled, unless the object has nothing to fill them from.
    pub fn complete(&self, imported: &Value) -> Option<Value> {
        let (facts, block) = (self.facts, &self.facts.kind.schema.block);
        let config = facts
            .known_inputs()
            .map(|it| write_only::with_versions(block, &it.desired, &Default::default()).0);
        let Some(past) = recover(facts) else { return self.as_created(imported, &config?) };
        let (mut state, shown) = (imported.clone(), past.at_provider.map(|shown| facts.kind.recall(shown)));
        // A person may have named another resource since. What only the cloud gives is then not that one's.
        if past
            .id
            .is_none_or(|id| imported.attr("id").as_str().is_some_and(|it| id.0.eq_ignore_ascii_case(it)))
        {
            for name in block.fields.keys().filter(|name| imported.attr(name).is_empty()) {
                if let Some(value) = shown.as_ref().map(|shown| shown.attr(name)).filter(|it| !it.is_null()) {
                    state.put(&Path::attr(name), value.clone());
                }
            }
            state = completed(block, &state, shown.as_ref(), config.as_ref());
            // A restored Secret may be older than the resource.
            let is_anothers = self
                .connection
                .get("attribute.id")
                .is_some_and(|id| Some(&id[..]) != state.attr("id").as_str().map(str::as_bytes));
            return Some(if is_anothers {
                state
            } else {
                facts.kind.with_connection_details(state, &self.connection)
            });
        }
        Some(completed(block, &state, shown.as_ref(), config.as_ref()))
    }

    /// A state to read where there is no import.
    pub fn without_import(&self, id: &TerraformId) -> Value {
        let (block, mut state) = (&self.facts.kind.schema.block, from_spec(self.facts, id));
        // A status says what was applied, so an optional argument that it lacks is new.
        if recover(self.facts).is_some_and(|past| past.at_provider.is_some()) {
            for (name, field) in block.fields.iter().filter(|(name, field)| *name != "id" && !field.required)
            {
                state.put(&Path::attr(name), field.omitted());
            }
            self.facts.kind.put_id(&mut state, &id.0);
        }
        self.complete(&state).unwrap_or(state)
    }

    /// `state`, with each attribute that it lacks taken from `other`.
    pub fn with_gaps_from(&self, state: &Value, other: &Value) -> Value {
        let mut filled = state.clone();
        for name in self.facts.kind.schema.block.fields.keys().filter(|name| state.attr(name).is_empty()) {
            filled.put(&Path::attr(name), other.attr(name).clone());
        }
        filled
    }

    /// What a search has found for a lost create was made from the spec, if that has not changed. Its top-level
    /// secrets are left for an update to send, since no read shows whether the create got that far.
    fn as_created(&self, imported: &Value, config: &Value) -> Option<Value> {
        let (facts, block) = (self.facts, &self.facts.kind.schema.block);
        let Binding::Attempted(Attempt { search: Some(_), .. }) = facts.record.binding() else { return None };
        facts
            .record
            .last()
            .zip(facts.known_inputs())
            .filter(|(create, now)| create.operation.inputs.inputs == now.versions.inputs)?;
        let mut state = completed(block, imported, None, Some(config));
        for (name, _) in block.fields.iter().filter(|(_, field)| field.is_secret()) {
            state.put(&Path::attr(name), imported.attr(name).clone());
        }
        Some(state)
    }
}

/// The configuration that the spec gives. Where its references are not resolved, they are left out.
pub fn spec(facts: &Facts) -> Value {
    let (kind, block) = (&facts.kind, &facts.kind.schema.block);
    let literal = || block.normalize(kind.literal_config(&facts.object.0).unknowns_to_null());
    facts.known_inputs().map_or_else(literal, |inputs| inputs.desired.config.clone())
}

/// A state of nothing but an ID and the spec.
fn from_spec(facts: &Facts, id: &TerraformId) -> Value {
    let (block, mut state) = (&facts.kind.schema.block, spec(facts));
    for (path, _) in block.write_only(&state) {
        state.put(&path, Value::Null);
    }
    facts.kind.put_id(&mut state, &id.0);
    state
}

/// Whether a read has returned what it was given. Providers turn null into "" and the like by themselves.
pub fn is_echo(given: &Value, read: &Value) -> bool {
    changes(given, read).iter().all(|change| change.from.is_empty() && change.to.is_empty())
}

/// The state of a resource that cannot exist. Its ID and required arguments keep their form, so that they still parse.
pub fn decoy(block: &Block, state: &Value) -> Value {
    let mut decoy = state.clone();
    for (name, _) in
        block.fields.iter().filter(|(name, it)| *name == "id" || (it.required && !it.is_secret()))
    {
        if let Some(text) = state.attr(name).as_str() {
            decoy.put(&Path::attr(name), Value::String(format!("{text}0absent")));
        }
    }
    decoy
}

/// `shown` is absent where the status is lost too, as after a restore. Then only the spec can fill the gaps.
fn completed(block: &Block, imported: &Value, shown: Option<&Value>, config: Option<&Value>) -> Value {
    let inputs = || {
        block.fields.iter().filter(|(name, field)| field.is_input() && *name != "id").map(|(name, _)| name)
    };
    let mut state = imported.clone();
    for (name, shown) in inputs().filter_map(|name| Some((name, shown?.attr(name)))) {
        if !shown.is_null() {
            state.put(&Path::attr(name), shown.clone());
        }
    }
    let Some(config) = config else { return block.normalize(state) };
    let mut wanted = proposed_new_state(block, &block.normalize(state.clone()), config);
    for (path, _) in block.write_only(&wanted) {
        wanted.put(&path, Value::Null);
    }
    let secrets = block.secrets(config);
    let write_only: Vec<_> = block.write_only(config).into_iter().map(|(path, _)| path).collect();
    for (name, path) in inputs().map(|name| (name, Path::attr(name))) {
        let holds_secret = secrets.iter().any(|(secret, _)| secret.starts_with(&path));
        // No status shows a version that we keep for a write-only value unless we wrote it, and ours starts anew.
        let is_version = write_only::is_version(block, &write_only, &path);
        // An import fills what it cannot read with defaults, so even a value that it gave proves nothing.
        let only_in_spec = shown.is_none() && !config.attr(name).is_empty();
        if holds_secret || is_version || only_in_spec {
            state.put(&path, wanted.attr(name).clone());
        }
    }
    block.normalize(state)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::reconcile::scene::{desired, login};

    #[test]
    fn only_the_version_of_a_write_only_value_is_taken_from_the_spec_over_the_status() {
        let value = |json| desired(&login(), json).config;
        let shown = value(json!({"password_version": 5, "password_length": 8}));
        let config = value(json!({"password": "new", "password_version": 1, "password_length": 16}));
        let state = completed(&login(), &value(json!({})), Some(&shown), Some(&config));
        assert_eq!(state, value(json!({"password_version": 1, "password_length": 8})));
    }
}
