//! A profile's `lookup_by`: asking a data source for the ID of the resource that has some unique values.

use std::collections::BTreeMap;
use std::sync::Arc;

use trestle_proto::client::TerraformId;
use trestle_proto::{Path, Schema, Value};

use super::identity::text_at;
use crate::api::kinds::tailor::lacking;
use crate::profile::LookupBy;

/// Attributes, and the text of their values.
pub type Terms = BTreeMap<String, String>;

#[derive(Clone, Debug)]
pub struct Finder {
    pub data_source: String,
    pub schema: Arc<Schema>,
    rule: LookupBy,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Match {
    One(TerraformId),
    /// The cloud is still making it, or has failed to. With the words for what says so.
    Unfinished(TerraformId, String),
    Nothing,
    /// Why the data source has not said whether there is one.
    Unknown(String),
}

impl Finder {
    /// The error is a warning about the profile.
    pub fn new(
        type_name: &str,
        resource: &Schema,
        rule: &LookupBy,
        data_sources: &BTreeMap<String, Arc<Schema>>,
    ) -> Result<Self, String> {
        let data_source = rule.data_source.clone().unwrap_or_else(|| type_name.to_owned());
        let lacks = |what: &str| lacking("lookup_by", what);
        let schema =
            data_sources.get(&data_source).ok_or_else(|| lacks(&format!("the data source {data_source}")))?;
        // The terms go into messages.
        let takes = |schema: &Schema, name| {
            schema.block.fields.get(name).is_some_and(|it| it.is_input() && !it.is_secret())
        };
        let finder = Self { data_source, schema: schema.clone(), rule: rule.clone() };
        match rule.attributes.iter().find(|name| !takes(resource, *name) || !takes(schema, *name)) {
            Some(name) => Err(lacks(&format!(
                "the argument {name}, not sensitive, in both the resource and the data source"
            ))),
            None if !schema.block.fields.contains_key(finder.id()) => Err(lacks(finder.id())),
            None => Ok(finder),
        }
    }

    /// None without the first attribute: a resource with no name cannot be found by it.
    pub fn terms(&self, config: &Value) -> Option<Terms> {
        text_at(config, self.rule.attributes.first()?)?;
        Some(
            self.rule
                .attributes
                .iter()
                .filter_map(|name| Some((name.clone(), text_at(config, name)?)))
                .collect(),
        )
    }

    /// The data source's configuration.
    pub fn config(&self, terms: &Terms) -> Value {
        let mut config = self.schema.block.omitted();
        for (name, text) in terms {
            let Some(field) = self.schema.block.fields.get(name) else { continue };
            let as_text = Value::String(text.clone());
            let as_written = || Value::from_json(text.as_bytes(), &field.ty()).unwrap_or_default();
            config.put(&Path::attr(name), as_text.conform(&field.ty()).unwrap_or_else(|_| as_written()));
        }
        config
    }

    /// What the data source's state, or its error, says.
    pub fn interpret(&self, terms: &Terms, answer: Result<Value, String>) -> Match {
        let state = match answer {
            Ok(state) => state,
            Err(error) if self.rule.not_found.as_ref().is_some_and(|it| it.0.is_match(&error)) => {
                return Match::Nothing;
            }
            Err(error) => return Match::Unknown(error),
        };
        // Some data sources return the nearest match.
        let differs =
            |(name, text): &(&String, &String)| text_at(&state, name).is_some_and(|found| found != **text);
        match (terms.iter().find(differs), text_at(&state, self.id())) {
            (Some((name, _)), _) => Match::Unknown(format!("it has found a resource with another {name}")),
            (None, Some(id)) => match self.unfinished(&state) {
                Some(why) => Match::Unfinished(TerraformId(id), why),
                None => Match::One(TerraformId(id)),
            },
            (None, None) => Match::Unknown("it has returned neither an ID nor an error".to_owned()),
        }
    }

    fn unfinished(&self, state: &Value) -> Option<String> {
        self.rule.unfinished.iter().find_map(|(name, pattern)| {
            text_at(state, name)
                .filter(|text| pattern.0.is_match(text))
                .map(|text| format!("its {name} is {text}"))
        })
    }

    fn id(&self) -> &str {
        self.rule.id.as_deref().unwrap_or("id")
    }
}
