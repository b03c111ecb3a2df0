//! The annotations by which an object finds its resource again, should the record be lost.

use super::{Action, Step};
use crate::object::{CREATE_SUCCEEDED, EXTERNAL_NAME};
use crate::reconcile::facts::Facts;
use crate::record::Record;
use crate::status::whole_second;

/// Writes the resource's name on the object, unless a person has put another there.
pub fn write_name(facts: &Facts, record: &Record) -> Step {
    let object = &facts.object;
    if record.resource.is_none() || record.uid != object.uid() {
        return Ok(());
    }
    let mut annotations = Vec::new();
    let outdated =
        facts.unreported().is_some_and(|last| last.operation.annotation.as_deref() == object.external_name());
    if let Some(name) = record.external_name.as_deref().filter(|name| Some(*name) != object.external_name())
        && (outdated || object.external_name().is_none())
    {
        annotations.push((EXTERNAL_NAME, name.to_owned()));
    }
    // It tells a controller that has lost the record neither to create a second resource nor to change this one.
    if (record.created || record.claim.is_some()) && object.annotation(CREATE_SUCCEEDED).is_none() {
        annotations.push((CREATE_SUCCEEDED, whole_second(facts.now).to_string()));
    }
    if annotations.is_empty() { Ok(()) } else { Err(Action::Mark(annotations)) }
}
