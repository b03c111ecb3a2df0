//! Where a part lies within a value.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::tfplugin6::{AttributePath, attribute_path::step::Selector};

/// The steps from a value to one of its parts. A set's items have no address, so a path stops at a set.
///
/// Records store it, as a JSON array of strings and integers.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Path(pub Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Step {
    /// An attribute or a map key.
    Key(String),
    Index(usize),
}

impl Path {
    pub fn attr(name: &str) -> Path {
        Path(vec![Step::Key(name.to_owned())])
    }

    pub fn join(&self, step: Step) -> Path {
        Path(self.0.iter().cloned().chain([step]).collect())
    }

    pub fn starts_with(&self, prefix: &Path) -> bool {
        self.0.starts_with(&prefix.0)
    }

    /// Whether the two are equal or one lies inside the other.
    pub fn overlaps(&self, other: &Path) -> bool {
        self.starts_with(other) || other.starts_with(self)
    }
}

/// As Terraform spells it: `rule[0].tags["cost centre"]`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Index(index) => write!(f, "[{index}]")?,
                Step::Key(key) if !is_identifier(key) => write!(f, "[{key:?}]")?,
                Step::Key(key) if position == 0 => f.write_str(key)?,
                Step::Key(key) => write!(f, ".{key}")?,
            }
        }
        Ok(())
    }
}

fn is_identifier(key: &str) -> bool {
    key.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-')
}

/// Ends at the first step that selects nothing, which is how some providers mark a set's item.
impl From<&AttributePath> for Path {
    fn from(path: &AttributePath) -> Self {
        let steps = path.steps.iter().map_while(|step| match step.selector.as_ref()? {
            Selector::AttributeName(key) | Selector::ElementKeyString(key) => Some(Step::Key(key.clone())),
            Selector::ElementKeyInt(index) => usize::try_from(*index).ok().map(Step::Index),
        });
        Path(steps.collect())
    }
}
