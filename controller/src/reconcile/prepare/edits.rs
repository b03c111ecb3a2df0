//! Single values of the spec, for when the whole of it is not wanted or may not be valid.

use trestle_proto::{Path, Shape, Value};

use super::inherit::{is_omitted, visit};
use crate::reconcile::facts::{Edits, Facts};

/// The values that `forProvider` spells out and that differ from the state's. A path that it leaves out counts if it
/// `was_specified`.
pub fn of_spec(facts: &Facts, state: &Value, was_specified: impl Fn(&Path) -> bool) -> Edits {
    let (mut edits, config) = (Edits::new(), facts.kind.literal_config(&facts.object.0));
    visit(&facts.kind.schema.block, &config, &Path::default(), &mut |path, field, value| {
        let counts = !is_omitted(field, value) || (was_specified(path) && !field.computed);
        let differs = state.at(path).is_some_and(|present| present != value);
        if matches!(field.shape, Shape::Plain(_))
            && !field.write_only
            && value.is_known()
            && counts
            && differs
        {
            edits.push((path.clone(), value.clone()));
        }
    });
    edits
}

pub fn apply(mut value: Value, edits: &[(Path, Value)]) -> Value {
    for (path, new) in edits {
        value.put(path, new.clone());
    }
    value
}
