//! A claim marks a resource as one object's, against other objects that name it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::api::SecretName;
use crate::digest::Digest;
use crate::object::Key;

/// A label's value: a digest of the resource's type and ID, with a suffix if other accounts have that ID too.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Claim(pub String);

impl Claim {
    pub fn of(parts: impl Serialize) -> Self {
        Self(Digest::of(parts).to_string())
    }

    pub fn in_account_of(&self, config: impl Serialize) -> Self {
        Self(format!("{}-{}", self.plain().0, Digest::of(config).short()))
    }

    pub fn has_suffix(&self) -> bool {
        self.0.contains('-')
    }

    /// Without the suffix.
    pub fn plain(&self) -> Self {
        Self(self.0.split('-').next().unwrap_or_default().to_owned())
    }
}

/// An object that has a claim on a resource, or uses a ProviderConfig.
#[derive(Clone)]
pub struct Holder {
    pub key: Key,
    pub config: Option<Key>,
    pub claim: Option<Claim>,
    /// Absent while the pass that makes the claim has yet to record it.
    pub record: Option<SecretName>,
}

impl Holder {
    /// By the keys as they are written. Shards must agree on this across releases.
    pub fn comes_before(&self, other: &Key) -> bool {
        self.key.to_string() < other.to_string()
    }
}

impl fmt::Display for Holder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.key)?;
        self.record.iter().try_for_each(|name| write!(f, " (whose record is the Secret {name})"))
    }
}
