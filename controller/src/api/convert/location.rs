//! Where a resource is, for a provider whose one configuration serves every region.
//!
//! An ID alone makes such a provider look in its own region. So an ID to import, or to claim, ends in the location.

use trestle_proto::{Path, Value};

use super::identity::text_at;
use crate::api::Kind;

impl Kind {
    pub fn has_location(&self) -> bool {
        self.location.is_some()
    }

    /// What a configuration, a state or the provider's block says.
    pub fn location_in(&self, value: &Value) -> Option<String> {
        text_at(value, &self.location.as_ref()?.attribute)
    }

    /// The ID with the location in `value`, unless it has one.
    pub fn located(&self, id: &str, value: &Value) -> String {
        match (&self.location, self.split_location(id), self.location_in(value)) {
            (Some(rule), None, Some(location)) => format!("{id}{}{location}", rule.separator),
            _ => id.to_owned(),
        }
    }

    /// Puts an ID into a state, with its location in the attribute for that.
    pub fn put_id(&self, state: &mut Value, id: &str) {
        let (id, location) =
            self.split_location(id).map_or((id, None), |(id, location)| (id, Some(location)));
        if self.schema.block.fields.contains_key("id") {
            state.put(&Path::attr("id"), Value::String(id.to_owned()));
        }
        if let Some((rule, location)) = self.location.as_ref().zip(location) {
            state.put(&Path::attr(&rule.attribute), Value::String(location.to_owned()));
        }
    }

    pub fn unlocated<'a>(&self, id: &'a str) -> &'a str {
        self.split_location(id).map_or(id, |(id, _)| id)
    }

    fn split_location<'a>(&self, id: &'a str) -> Option<(&'a str, &'a str)> {
        let rule = self.location.as_ref()?;
        id.rsplit_once(&rule.separator).filter(|(_, location)| rule.values.0.is_match(location))
    }
}
