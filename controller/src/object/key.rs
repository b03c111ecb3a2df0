//! What names an object, whatever its version or UID.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::api::{ConfigRef, Names, SecretName};

/// A dozen indexes hold each key, so its copies share its parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(Arc<Parts>);

#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Parts {
    pub group: SmolStr,
    pub kind: SmolStr,
    pub namespace: Option<SmolStr>,
    pub name: SmolStr,
}

impl Deref for Key {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.0
    }
}

impl Key {
    pub fn new(names: &Names, namespace: Option<&str>, name: &str) -> Self {
        Self::from_parts(&names.group, &names.kind, namespace.filter(|_| names.namespaced), name)
    }

    pub fn from_parts(group: &str, kind: &str, namespace: Option<&str>, name: &str) -> Self {
        let namespace = namespace.map(Into::into);
        Self(Arc::new(Parts { group: group.into(), kind: kind.into(), namespace, name: name.into() }))
    }

    /// For something that has no kind, such as a provider.
    pub fn named(name: &str) -> Self {
        Self::from_parts("", "", None, name)
    }

    /// Another object of the same kind.
    pub fn sibling(&self, namespace: Option<&str>, name: &str) -> Self {
        Self::from_parts(&self.group, &self.kind, namespace, name)
    }

    /// The reverse of `Display`.
    pub fn parse(text: &str) -> Option<Self> {
        let (kind, rest) = text.split_once('.')?;
        let (group, rest) = rest.split_once('/')?;
        let (namespace, name) =
            rest.split_once('/').map_or((None, rest), |(namespace, name)| (Some(namespace), name));
        Some(Self::from_parts(group, kind, namespace, name))
    }

    pub fn is_secret(&self) -> bool {
        self.group.is_empty() && self.kind == "Secret"
    }

    /// For a message, in which the group would only be in the way.
    pub fn in_words(&self) -> String {
        let namespace = self.namespace.as_ref().map(|namespace| format!("{namespace}/")).unwrap_or_default();
        format!("{} {namespace}{}", self.kind, self.name)
    }

    pub fn is_of(&self, names: &Names) -> bool {
        self.kind == names.kind && self.group == names.group
    }
}

impl From<&ConfigRef> for Key {
    fn from(ConfigRef { group, kind, namespace, name }: &ConfigRef) -> Self {
        Self::from_parts(group, kind, namespace.as_deref(), name)
    }
}

impl From<&Key> for ConfigRef {
    fn from(key: &Key) -> Self {
        Self {
            group: key.group.to_string(),
            kind: key.kind.to_string(),
            namespace: key.namespace.as_deref().map(str::to_owned),
            name: key.name.to_string(),
        }
    }
}

impl From<&SecretName> for Key {
    fn from(SecretName { namespace, name }: &SecretName) -> Self {
        Self::from_parts("", "Secret", Some(namespace), name)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}/", self.kind, self.group)?;
        self.namespace.iter().try_for_each(|namespace| write!(f, "{namespace}/"))?;
        f.write_str(&self.name)
    }
}
