//! Reading a manifest while keeping track of the path, so that each complaint can name its place.
//!
//! Complaints never quote a value: it may be a password typed in the wrong field.

use std::fmt::Display;

use crate::api::Json;
use crate::api::kinds::names;

/// Something in a manifest that a person has to change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path} {problem}")]
pub struct SpecError {
    path: String,
    problem: String,
}

impl SpecError {
    /// `problem` continues a sentence whose subject is `path`.
    pub(in crate::api) fn new(path: impl Into<String>, problem: impl Into<String>) -> SpecError {
        SpecError { path: path.into(), problem: problem.into() }
    }
}

/// A place in a manifest. Absent and null are the same.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub json: &'a Json,
    pub path: String,
}

/// `tags.team`, but `tags["app.kubernetes.io/name"]`.
pub fn join(path: &str, key: &str) -> String {
    if !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-') {
        [path, if path.is_empty() { "" } else { "." }, key].concat()
    } else {
        format!("{path}[{key:?}]")
    }
}

impl<'a> Cursor<'a> {
    pub fn new(json: &'a Json, path: &str) -> Cursor<'a> {
        Cursor { json, path: path.to_owned() }
    }

    pub fn spec(object: &'a Json) -> Cursor<'a> {
        Cursor::new(&object["spec"], "spec")
    }

    pub fn get(&self, key: &str) -> Cursor<'a> {
        Cursor { json: &self.json[key], path: join(&self.path, key) }
    }

    pub fn given(self) -> Option<Cursor<'a>> {
        (!self.json.is_null()).then_some(self)
    }

    pub fn error(&self, problem: impl Into<String>) -> SpecError {
        SpecError::new(&self.path, problem)
    }

    pub fn expected(&self, wanted: impl Display) -> SpecError {
        let found = match self.json {
            Json::Null => return self.error(format!("is missing: give {wanted}")),
            Json::Bool(_) => "a boolean",
            Json::Number(_) => "a number",
            Json::String(_) => "a string",
            Json::Array(_) => "a list",
            Json::Object(_) => "an object",
        };
        self.error(format!("must be {wanted}, but is {found}"))
    }

    pub fn entries(&self) -> Result<impl Iterator<Item = (&'a String, Cursor<'a>)>, SpecError> {
        let entries = self.json.as_object().ok_or_else(|| self.expected("an object"))?;
        Ok(entries.iter().filter(|(_, json)| !json.is_null()).map(|(key, _)| (key, self.get(key))))
    }

    pub fn items(&self) -> Result<impl Iterator<Item = Cursor<'a>>, SpecError> {
        let items = self.json.as_array().ok_or_else(|| self.expected("a list"))?;
        Ok(items
            .iter()
            .enumerate()
            .map(|(index, json)| Cursor { json, path: format!("{}[{index}]", self.path) }))
    }

    /// Checks that this is an object with no fields but `known`.
    pub fn only(&self, known: &[impl AsRef<str>]) -> Result<(), SpecError> {
        let known = || known.iter().map(AsRef::as_ref);
        let Some((key, unknown)) = self.entries()?.find(|(key, _)| !known().any(|name| name == *key)) else {
            return Ok(());
        };
        Err(unknown.error(match names::nearest(key, known(), 1).first() {
            Some(name) => format!("is not a known field; the nearest is {name}"),
            None => "is not a known field; this block has none".to_owned(),
        }))
    }

    pub fn string(&self) -> Result<&'a str, SpecError> {
        match self.json {
            Json::String(text) => Ok(text),
            // YAML has already turned 1.30 into 1.3, so converting it back would be a guess.
            Json::Number(_) | Json::Bool(_) => Err(self.expected("a string").advise("quote it")),
            _ => Err(self.expected("a string")),
        }
    }

    /// A string that is not empty.
    pub fn name(&self) -> Result<String, SpecError> {
        match self.string()? {
            "" => Err(self.error("must not be empty")),
            name => Ok(name.to_owned()),
        }
    }

    pub fn number(&self) -> Result<&'a serde_json::Number, SpecError> {
        self.json.as_number().ok_or_else(|| self.unquoted("a number"))
    }

    pub fn bool(&self) -> Result<bool, SpecError> {
        self.json.as_bool().ok_or_else(|| self.unquoted("true or false"))
    }

    pub fn one_of(&self, choices: &[&str]) -> Result<&'a str, SpecError> {
        let chosen = self.json.as_str().filter(|text| choices.contains(text));
        chosen.ok_or_else(|| self.error(format!("must be one of {}", choices.join(", "))))
    }

    fn unquoted(&self, wanted: &str) -> SpecError {
        let error = self.expected(wanted);
        if self.json.is_string() { error.advise("write it without quotes") } else { error }
    }
}

impl SpecError {
    fn advise(self, advice: &str) -> SpecError {
        SpecError { problem: format!("{}: {advice}", self.problem), ..self }
    }
}
