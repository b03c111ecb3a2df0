//! Fingerprints that tell whether something changed. Records store them, so the encoding is fixed.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use trestle_proto::Value;

/// 128 bits of SHA-256, in hex. One made from a secret belongs in the record and nowhere else.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Digest(String);

impl Digest {
    pub fn of(parts: impl Serialize) -> Self {
        let mut hash = Sha256::new();
        hash.update(serde_json::to_vec(&parts).expect("digests are made of plain data"));
        Self::finish(hash)
    }

    /// Null members do not count, so that an attribute which a provider gains changes no digest.
    pub fn of_value(value: &Value) -> Self {
        let mut hash = Sha256::new();
        feed(&mut hash, value);
        Self::finish(hash)
    }

    /// Enough to tell a handful of things apart in a name.
    pub fn short(&self) -> &str {
        self.0.get(..8).unwrap_or(&self.0)
    }

    fn finish(hash: Sha256) -> Self {
        let bytes: [u8; 32] = hash.finalize().into();
        let (head, _) = bytes.split_first_chunk().expect("SHA-256 has 32 bytes");
        Self(format!("{:032x}", u128::from_be_bytes(*head)))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn feed(hash: &mut Sha256, value: &Value) {
    fn text(hash: &mut Sha256, tag: &[u8], text: &str) {
        hash.update(tag);
        hash.update((text.len() as u64).to_be_bytes());
        hash.update(text);
    }
    match value {
        Value::Null => hash.update("0"),
        Value::Unknown => hash.update("?"),
        Value::Bool(flag) => hash.update(if *flag { "t" } else { "f" }),
        Value::Number(number) => text(hash, b"n", &number.to_string()),
        Value::String(string) => text(hash, b"s", string),
        Value::Dynamic(_, inner) => feed(hash, inner),
        Value::List(items) | Value::Set(items) => {
            hash.update("[");
            items.iter().for_each(|item| feed(hash, item));
            hash.update("]");
        }
        Value::Map(members) => {
            hash.update("{");
            for (name, member) in members.iter().filter(|(_, member)| !member.is_null()) {
                text(hash, b"k", name);
                feed(hash, member);
            }
            hash.update("}");
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn of(json: serde_json::Value) -> String {
        Digest::of_value(&Value::infer(&json)).to_string()
    }

    #[test]
    fn digests_stay_what_stored_records_hold() {
        assert_eq!(Digest::of(("web", 7, None::<bool>)).to_string(), "b2282ee0edcda3cf67d3417afff69884");
        assert_eq!(of(json!({"a": [true, false, 1.5, "x", null]})), "cf713ad0b832ba8ce948005f0b5fbb1c");
        assert_eq!(Digest::of_value(&Value::Unknown).to_string(), "8a8de823d5ed3e12746a62ef169bcf37");
    }

    #[test]
    fn a_null_attribute_changes_no_digest_and_any_other_difference_does() {
        assert_eq!(of(json!({"a": 1, "new": null})), of(json!({"a": 1})));
        assert_ne!(of(json!({"a": 1, "new": ""})), of(json!({"a": 1})));
        assert_ne!(of(json!(["ab", "c"])), of(json!(["a", "bc"])));
        assert_ne!(of(json!("1")), of(json!(1)));
    }
}
