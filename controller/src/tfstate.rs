//! Terraform's state file, version 4, which OpenTofu shares.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::RawValue;
use trestle_proto::{Path, Step};

use crate::api::DATA;

pub const VERSION: u64 = 4;

/// None of these has `Debug`, since they hold secrets.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct StateFile {
    pub version: u64,
    pub terraform_version: String,
    pub serial: u64,
    pub lineage: String,
    pub resources: Vec<Resource>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Resource {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub module: String,
    pub mode: Mode,
    #[serde(rename = "type")]
    pub type_name: String,
    pub name: String,
    /// Empty where each instance has its own, as under OpenTofu's `for_each` on a provider.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub provider: String,
    pub instances: Vec<Instance>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Managed,
    Data,
    /// Such as an ephemeral resource, which some versions have stored.
    #[serde(other)]
    Other,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Instance {
    #[serde(skip_serializing_if = "Json::is_null")]
    pub index_key: Json,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub status: String,
    #[serde(skip_serializing)]
    pub deposed: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub provider: String,
    pub schema_version: i64,
    /// As text, so that numbers stay exact.
    pub attributes: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Json::is_null")]
    pub sensitive_attributes: Json,
    #[serde(skip_serializing)]
    pub identity: Option<Box<RawValue>>,
    #[serde(skip_serializing)]
    pub identity_schema_version: i64,
    #[serde(with = "crate::record::base64")]
    pub private: Vec<u8>,
    /// Whole resources, in no particular instance of their modules, and through any number of others.
    pub dependencies: Vec<String>,
    pub create_before_destroy: bool,
}

pub const TAINTED: &str = "tainted";

/// What a state says of an instance besides its values. A record keeps it, so that an export can say the same.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Placement {
    pub lineage: String,
    pub module: String,
    pub name: String,
    pub index_key: Json,
    pub provider: String,
    pub has_own_provider: bool,
    pub sensitive_attributes: Json,
    pub dependencies: Vec<String>,
    pub create_before_destroy: bool,
}

impl StateFile {
    /// An error continues a sentence about the file. It never quotes the file.
    pub fn parse(text: &str) -> Result<StateFile, String> {
        #[derive(Deserialize)]
        struct Header {
            version: Option<u64>,
            encrypted_data: Option<serde::de::IgnoredAny>,
        }
        const PULL: &str = "give the output of `tofu state pull` or `terraform state pull`";
        let malformed = |error: serde_json::Error| {
            format!("is not a state, from line {} and column {} on: {PULL}", error.line(), error.column())
        };
        if text.trim().is_empty() {
            return Err(format!("is empty: {PULL}"));
        }
        match serde_json::from_str(text).map_err(malformed)? {
            Header { encrypted_data: Some(_), .. } => {
                Err("is encrypted: give the output of `tofu state pull`, which decrypts it".to_owned())
            }
            Header { version: Some(VERSION), .. } => serde_json::from_str(text).map_err(malformed),
            Header { version: Some(other), .. } => Err(format!(
                "has version {other}, and only {VERSION} is read: {PULL}, from a current release"
            )),
            Header { version: None, .. } => {
                Err(format!("is not a state: {PULL}, and not that of `show -json`"))
            }
        }
    }
}

impl Resource {
    /// With `data.` before that of a data source.
    pub fn qualified_type(&self) -> String {
        format!("{}{}", if self.mode == Mode::Data { DATA } else { "" }, self.type_name)
    }
}

impl Placement {
    pub fn of(lineage: &str, resource: &Resource, instance: &Instance) -> Placement {
        let has_own_provider = !instance.provider.is_empty();
        Placement {
            lineage: lineage.to_owned(),
            module: resource.module.clone(),
            name: resource.name.clone(),
            index_key: instance.index_key.clone(),
            provider: if has_own_provider { &instance.provider } else { &resource.provider }.clone(),
            has_own_provider,
            sensitive_attributes: instance.sensitive_attributes.clone(),
            dependencies: instance.dependencies.clone(),
            create_before_destroy: instance.create_before_destroy,
        }
    }

    /// As Terraform's commands take it.
    pub fn address(&self, qualified_type: &str) -> String {
        let key = match &self.index_key {
            Json::Null => String::new(),
            key => format!("[{key}]").replace("${", "$${").replace("%{", "%%{"),
        };
        format!("{}.{qualified_type}.{}{key}", self.module, self.name).trim_start_matches('.').to_owned()
    }

    pub fn is_same_instance(&self, other: &Placement) -> bool {
        (&self.lineage, &self.module, &self.name, &self.index_key)
            == (&other.lineage, &other.module, &other.name, &other.index_key)
    }

    /// A path into a set ends at the set.
    pub fn sensitive_paths(&self) -> Vec<Path> {
        let step = |step: &Json| match (&step["value"], &step["value"]["value"]) {
            (Json::String(name), _) | (_, Json::String(name)) => Some(Step::Key(name.clone())),
            (_, index) => Some(Step::Index(index.as_u64()?.try_into().ok()?)),
        };
        let paths = self.sensitive_attributes.as_array().into_iter().flatten().filter_map(Json::as_array);
        paths.map(|steps| Path(steps.iter().map_while(step).collect())).collect()
    }
}
