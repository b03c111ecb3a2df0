//! Finding and hiding secrets. Only the schema knows which parts of a value they are.

use super::{Block, Field, Place, Shape};
use crate::{Path, Step, Value};

/// What people see in place of a secret.
pub const MASK: &str = "(sensitive)";

impl Block {
    /// Whether the path is, or lies inside, a secret field.
    pub fn is_secret_at(&self, path: &Path) -> bool {
        self.fields_along(path).into_iter().any(Field::is_secret)
    }

    /// Replaces each non-null secret field with [`MASK`]. The result is for showing: it may not fit the type.
    pub fn mask(&self, value: &Value) -> Value {
        self.mask_at(&Path::default(), value)
    }

    /// The same for a part found at `path`, or for some of the items of the set there.
    pub fn mask_at(&self, path: &Path, part: &Value) -> Value {
        let mut part = part.clone();
        match self.follow(path) {
            (fields, _) if fields.iter().any(|field| field.is_secret()) => hide(&mut part),
            (_, Place::Object(block)) => block.hide_secrets(&mut part),
            (_, Place::Items(nested)) => nested.edit_items(&mut part, Block::hide_secrets),
            (_, Place::Leaf) => {}
        }
        part
    }

    /// Each non-null secret field. Unlike other paths, these enter a set, by an item's index.
    pub fn secrets(&self, value: &Value) -> Vec<(Path, Value)> {
        self.find(value, &Path::default(), Field::is_secret)
    }

    /// Each non-null write-only field, with paths as in [`Block::secrets`].
    pub fn write_only(&self, value: &Value) -> Vec<(Path, Value)> {
        self.find(value, &Path::default(), |field| field.write_only)
    }

    fn hide_secrets(&self, object: &mut Value) {
        self.edit_fields(object, |field, value| match &field.shape {
            _ if field.is_secret() => hide(value),
            Shape::Nested(nested) => nested.edit_items(value, Block::hide_secrets),
            Shape::Plain(_) => {}
        });
    }

    fn find(&self, object: &Value, at: &Path, wanted: fn(&Field) -> bool) -> Vec<(Path, Value)> {
        let mut found = Vec::new();
        for (name, field) in &self.fields {
            let value = object.attr(name);
            let path = || at.join(Step::Key(name.clone()));
            match &field.shape {
                _ if value.is_null() => {}
                _ if wanted(field) => found.push((path(), value.clone())),
                Shape::Nested(nested) => {
                    for (step, item) in nested.items(value) {
                        let mut path = path();
                        path.0.extend(step);
                        found.extend(nested.block.find(item, &path, wanted));
                    }
                }
                Shape::Plain(_) => {}
            }
        }
        found
    }
}

fn hide(value: &mut Value) {
    if !value.is_null() {
        *value = Value::String(MASK.to_owned());
    }
}
