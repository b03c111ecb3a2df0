//! What an object depends on. Its record holds that, so that every shard knows it, also while the object is deleted.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::object::Key;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Needs {
    #[serde(skip_serializing_if = "is_default")]
    pub spec: Edges,
    /// Those of its ProviderConfig.
    #[serde(skip_serializing_if = "is_default")]
    pub config: Edges,
    /// Its connection Secret. Whoever depends on that depends on this object.
    #[serde(skip_serializing_if = "is_default")]
    pub writes: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub deleting: bool,
}

/// Managed objects and Secrets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Edges {
    /// By `valuesFrom` or `dependsOn`.
    #[serde(skip_serializing_if = "is_default")]
    pub named: BTreeSet<Key>,
    /// By a `Ref`, a `Selector` or a `SecretRef`.
    #[serde(skip_serializing_if = "is_default")]
    pub used: BTreeSet<Key>,
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Needs {
    pub fn named(&self) -> impl Iterator<Item = &Key> {
        self.spec.named.iter().chain(&self.config.named)
    }

    pub fn all(&self) -> impl Iterator<Item = &Key> {
        self.named().chain(&self.spec.used).chain(&self.config.used)
    }
}
