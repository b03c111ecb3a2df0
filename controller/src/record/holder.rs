//! Who has a claim on a resource, or uses a ProviderConfig.

use std::fmt;

use crate::api::SecretName;
use crate::object::Key;

#[derive(Clone)]
pub struct Holder {
    pub key: Key,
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
