//! The part of a managed resource's spec that is Crossplane's rather than the provider's.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::manifest::{Cursor, SpecError};
use super::secret::{Reach, SecretName};
use crate::api::{Json, Kind};

pub const PROVIDER_CONFIG: &str = "ProviderConfig";
pub const CLUSTER_PROVIDER_CONFIG: &str = "ClusterProviderConfig";
pub const POLICIES: [&str; 6] = ["Observe", "Create", "Update", "Delete", "LateInitialize", "*"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ConfigRef {
    pub group: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
}

impl fmt::Display for ConfigRef {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { group, kind, namespace, name } = self;
        let prefix = namespace.as_ref().map(|namespace| format!("{namespace}/")).unwrap_or_default();
        write!(f, "{kind} {prefix}{name} ({group})")
    }
}

/// What `managementPolicies` allows. An object that allows nothing is paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    pub observe: bool,
    pub create: bool,
    pub update: bool,
    /// With `deletionPolicy` folded in.
    pub delete: bool,
    pub late_initialize: bool,
}

impl Rights {
    /// Whether the spec is compared with the resource at all.
    pub fn plans(self) -> bool {
        self.create || self.update
    }

    pub fn writes(self) -> bool {
        self.plans() || self.delete
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// None when the provider needs none and the object names none.
    pub config: Option<ConfigRef>,
    pub connection_secret: Option<SecretName>,
}

impl Kind {
    /// Does not read `forProvider`, so that an object with an invalid spec can still be deleted.
    pub fn settings(&self, object: &Json) -> Settings {
        let spec = Cursor::spec(object);
        let named = spec.get("providerConfigRef").json;
        let wanted = self.needs_config() || !named.is_null();
        let local = self.names.namespaced && named["kind"] == PROVIDER_CONFIG;
        let config = ConfigRef {
            group: self.config_group.clone(),
            kind: if self.names.namespaced && !local { CLUSTER_PROVIDER_CONFIG } else { PROVIDER_CONFIG }
                .to_owned(),
            namespace: object["metadata"]["namespace"].as_str().filter(|_| local).map(str::to_owned),
            name: named["name"].as_str().unwrap_or("default").to_owned(),
        };
        let reach = Reach::of(object, self.names.namespaced);
        Settings {
            config: wanted.then_some(config),
            connection_secret: reach.name(&spec.get("writeConnectionSecretToRef")).ok(),
        }
    }

    pub fn rights(&self, object: &Json) -> Result<Rights, SpecError> {
        if self.is_lookup {
            return Ok(Rights { observe: true, ..Rights::default() });
        }
        let spec = Cursor::spec(object);
        let at = spec.get("managementPolicies");
        let policies: Vec<&str> = match at.json {
            Json::Null => vec!["*"],
            _ => at.items()?.map(|item| item.one_of(&POLICIES)).collect::<Result<_, _>>()?,
        };
        let [observe, create, update, delete, late_initialize, all] =
            POLICIES.map(|name| policies.contains(&name));
        let rights = Rights { observe, create, update, delete, late_initialize };
        let problem = if all && rights == Rights::default() {
            // As in Crossplane, deletionPolicy counts only with ["*"]: an explicit list overrides it.
            let delete = spec.json["deletionPolicy"] != "Orphan";
            return Ok(Rights { observe: true, create: true, update: true, delete, late_initialize: true });
        } else if all {
            "give * alone, or list the actions without it"
        } else if !observe && !policies.is_empty() {
            "add Observe, which every other action needs"
        } else if delete && !create && (update || late_initialize) {
            "without Create, Delete goes with Observe alone"
        } else {
            return Ok(rights);
        };
        Err(at.error(format!("[{}] is not a supported combination: {problem}", policies.join(", "))))
    }
}
