//! The `xSecretRef` fields.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::{Deserialize, Serialize};

use super::manifest::{Cursor, SpecError};
use crate::api::{InputError, Json, UNKNOWN};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SecretName {
    pub namespace: String,
    pub name: String,
}

impl fmt::Display for SecretName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.namespace, self.name)
    }
}

/// The data of the Secrets that exist.
pub type Secrets = BTreeMap<SecretName, BTreeMap<String, Vec<u8>>>;

/// The Secrets that something reads, each with a key, or with none if it is read whole.
pub type SecretKeys = BTreeSet<(SecretName, Option<String>)>;

/// Where an object's Secrets may be.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// The object is cluster-scoped, and names a namespace each time.
    Anywhere,
    Own(&'a str),
    /// As `Own`, but another namespace is overridden rather than refused, as in Crossplane's ProviderConfig.
    Overridden(&'a str),
}

impl<'a> Reach<'a> {
    pub fn of(object: &'a Json, namespaced: bool) -> Reach<'a> {
        if namespaced {
            Reach::Own(object["metadata"]["namespace"].as_str().unwrap_or_default())
        } else {
            Reach::Anywhere
        }
    }

    pub fn name(self, at: &Cursor) -> Result<SecretName, SpecError> {
        let named = at.get("namespace");
        let namespace = match self {
            Reach::Anywhere => named.name()?,
            Reach::Own(own) if !named.json.is_null() && named.json != own => {
                return Err(
                    named.error("must be left out: a namespaced object uses Secrets in its own namespace")
                );
            }
            Reach::Own(own) | Reach::Overridden(own) => own.to_owned(),
        };
        Ok(SecretName { namespace, name: at.get("name").name()? })
    }
}

/// A Secret, and the field that asks for it.
#[derive(Clone, Debug)]
pub struct Wanted {
    pub field: String,
    pub secret: SecretName,
}

impl Wanted {
    pub fn whole(at: &Cursor, reach: Reach) -> Result<Wanted, SpecError> {
        at.only(&["name", "namespace"])?;
        Ok(Wanted { field: at.path.clone(), secret: reach.name(at)? })
    }

    pub fn key(at: &Cursor, reach: Reach) -> Result<(Wanted, String), SpecError> {
        at.only(&["name", "namespace", "key"])?;
        Ok((Wanted { field: at.path.clone(), secret: reach.name(at)? }, at.get("key").name()?))
    }

    pub fn data<'a>(&self, secrets: &'a Secrets) -> Result<&'a BTreeMap<String, Vec<u8>>, InputError> {
        let Wanted { field, secret } = self;
        secrets.get(secret).ok_or_else(|| {
            InputError::Waiting(format!("Secret {secret}, which {field} names, does not exist"))
        })
    }

    /// The key's text exactly as it is: a final newline may be a part of a password.
    pub fn text<'a>(&self, key: &str, secrets: &'a Secrets) -> Result<&'a str, InputError> {
        let Wanted { field, secret } = self;
        // Which keys a Secret will have may be unknown too.
        let bytes = self.data(secrets).map(|data| data.get(key).or(data.get(UNKNOWN)))?;
        let bytes = bytes.ok_or_else(|| {
            InputError::Waiting(format!("Secret {secret} has no key {key}, which {field} names"))
        })?;
        str::from_utf8(bytes)
            .map_err(|_| self.unfit(key, "UTF-8 text; store binary data encoded as the provider expects"))
    }

    pub fn unfit(&self, key: &str, wanted: &str) -> InputError {
        SpecError::new(
            &self.field,
            format!("names the key {key} of Secret {}, which must hold {wanted}", self.secret),
        )
        .into()
    }
}
