//! The profile file, key by key. Paths are Terraform's, dotted, without indexes.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;
use std::str::FromStr;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value as Json;
use serde_saphyr::Spanned;

use super::template::{Pattern, Source, Template, Vars};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub format: Spanned<u32>,
    pub provider: String,
    /// Every type is also served under its name by rule, with no more of this profile than `location`.
    #[serde(default)]
    pub also_by_rule: bool,
    /// The file lies over a built-in profile that has `also_by_rule`, where it would otherwise stand in its place.
    #[serde(default)]
    pub extends_built_in: bool,
    pub location: Option<Location>,
    /// The provider's resources have no remote side.
    pub local_only: Option<bool>,
    /// An ID names the same resource under every ProviderConfig, and in any case of letters.
    pub global_ids: Option<bool>,
    /// The `not_found` of each `lookup_by` that has none.
    pub not_found: Option<Pattern>,
    /// The same for `unfinished`.
    pub unfinished: Option<BTreeMap<String, Pattern>>,
    pub ignore_case: Option<Vec<IgnoreCase>>,
    /// The URL of a JSON document in which a cloud describes itself, made from the provider's settings.
    pub discovery: Option<Template>,
    /// A data source with no arguments that describes the account, in place of that document.
    pub discovery_data_source: Option<String>,
    /// The attribute of a `lookup_id` that an external name without a slash stands for.
    pub short_name: Option<String>,
    /// Paths that are sensitive in every type that has them, listed or not.
    #[serde(default)]
    pub sensitive: Vec<String>,
    /// Paths that are only reported in every listed type that has them.
    #[serde(default)]
    pub status_only: Vec<String>,
    pub api: Option<Api>,
    pub settings: Option<ProviderSettings>,
    pub provider_config: Option<ConfigShape>,
    #[serde(default)]
    pub vars: Vars,
    #[serde(default)]
    pub refs: BTreeMap<String, Ref>,
    #[serde(default)]
    pub resources: BTreeMap<String, Spanned<Entry>>,
}

/// A setting of the provider that each resource may override, such as a region, and that an import ID may end in.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Location {
    /// Its name, in the provider's block and in each type where it is optional and computed.
    pub attribute: String,
    pub separator: String,
    /// Tells a location from the end of an ID that has the separator in it.
    pub values: Pattern,
    /// Types in which the attribute means something else.
    #[serde(default)]
    pub except: Vec<String>,
}

/// Strings that mean the same in any case of letters, such as IDs.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IgnoreCase {
    /// For an attribute's own name.
    pub attributes: Pattern,
    pub values: Pattern,
}

/// Where the listed types are served. Without it they stay in the provider's own group.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Api {
    /// The root group of the cluster-scoped kinds.
    pub group: Option<String>,
    pub namespaced_group: Option<String>,
    pub category: Option<String>,
    /// The version of a kind that lists none.
    pub version: String,
    /// The form of max-one blocks in a kind that lists no versions.
    #[serde(default)]
    pub max_one_as: Form,
}

/// How a manifest writes a block that holds at most one item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Form {
    List,
    #[default]
    Object,
}

/// One resource type.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    /// `Kind`, or `service/Kind` for a kind in the group `service.<root group>`.
    pub kind: Option<String>,
    pub plural: Option<String>,
    pub versions: BTreeMap<String, Form>,
    pub namespaced_versions: BTreeMap<String, Form>,
    /// The cluster-scoped storage version, if it is not the newest.
    pub storage: Option<String>,
    pub local_only: Option<bool>,

    /// The Terraform ID. Without it, the external name is the ID.
    pub id: Option<Template>,
    /// Replaces `id` when the attribute is set.
    pub id_if: BTreeMap<String, Template>,
    /// An ID to look for while there is no external name.
    pub lookup_id: Option<Template>,
    /// How to find a resource whose ID only the cloud knows.
    pub lookup_by: Option<Short<LookupBy>>,
    /// The external name from the state, where it cannot be cut out of the ID.
    pub external_name: Option<Template>,
    /// The external name is known only after create, so it does not default to the object's name.
    pub assigned: bool,
    /// A setting that a read finds as soon as its parent exists, whether or not it was ever created.
    pub always_exists: bool,
    /// The error with which a read reports that there is no such resource, where it should return no state.
    pub absent_error: Option<Pattern>,
    #[serde(deserialize_with = "given")]
    name_field: Option<Option<String>>,
    pub vars: Vars,

    pub refs: BTreeMap<String, Ref>,
    pub status_only: Vec<String>,
    pub max_one: Vec<String>,
    pub sensitive: Vec<String>,
    /// As `sensitive`, but the spec keeps a plain field.
    pub sensitive_in_status: Vec<String>,
    /// Accepted in a manifest, and not sent to the provider.
    pub ignored_fields: Vec<String>,
    /// Lists that server-side apply merges item by item: the fields that tell items apart, with their defaults.
    pub merge_keys: BTreeMap<String, BTreeMap<String, String>>,
    /// For top-level strings that the spec leaves out or empty. The only hole is the external name.
    pub defaults: BTreeMap<String, Template>,
    /// Top-level sensitive attributes, each with the field that asks for a password if its Secret has none.
    pub generated_passwords: BTreeMap<String, String>,
    pub field_names: BTreeMap<String, String>,
    pub no_late_init: Vec<String>,
    /// By top-level attribute.
    pub ignore_changes: BTreeMap<String, IgnoreRule>,
    pub connection_keys: BTreeMap<Template, Short<ConnectionKey>>,

    /// The file and line, for warnings.
    #[serde(skip)]
    pub origin: String,
    /// The file's, if `lookup_id` uses it and the external name is otherwise the whole ID.
    #[serde(skip)]
    pub short_name: Option<String>,
    /// The file's, if an ID uses what it gives.
    #[serde(skip)]
    pub discovery: Option<Template>,
    /// The same.
    #[serde(skip)]
    pub discovery_data_source: Option<String>,
}

impl Entry {
    /// The resource types and data sources that its rules use, as the entry for `type_name`.
    pub fn other_types<'a>(&'a self, type_name: &'a str) -> impl Iterator<Item = &'a str> {
        let finder = self.lookup_by.as_ref().map(|rule| rule.data_source.as_deref().unwrap_or(type_name));
        let targets = self.refs.values().filter_map(|rule| Some(rule.to.split_once('.')?.0));
        targets.chain(finder).chain(self.discovery_data_source.as_deref())
    }

    /// Whether the user chooses the external name, which is then a part of the ID.
    pub fn is_named(&self) -> bool {
        !self.assigned && self.id.as_ref().is_some_and(|id| id.uses(&Source::ExternalName, &self.vars))
    }

    /// The attribute that the external name feeds: `name` in a named kind, unless the entry says otherwise.
    pub fn name_field(&self) -> Option<&str> {
        match &self.name_field {
            Some(field) => field.as_deref(),
            None => self.is_named().then_some("name"),
        }
    }

    /// The service, if any, and the kind.
    pub fn service_and_kind(&self) -> (Option<&str>, Option<&str>) {
        match self.kind.as_deref().and_then(|kind| kind.split_once('/')) {
            Some((service, kind)) => (Some(service), Some(kind)),
            None => (None, self.kind.as_deref()),
        }
    }

    pub(super) fn check(&self, has_api: bool) -> Result<(), String> {
        let ids = [&self.id, &self.lookup_id, &self.external_name, &self.discovery].into_iter().flatten();
        let keys = self.connection_keys.iter().flat_map(|(key, rule)| [key, &rule.value]);
        let spellings = self.ignore_changes.values().flat_map(|rule| &rule.reads_as);
        for template in
            ids.chain(self.id_if.values()).chain(keys).chain(spellings).chain(self.defaults.values())
        {
            template.check(&self.vars)?;
        }
        match self.lookup_by.as_deref() {
            Some(LookupBy { attributes, .. }) if attributes.is_empty() => {
                return Err("lookup_by names no attribute".into());
            }
            Some(LookupBy { not_found: None, .. }) => {
                return Err("lookup_by needs `not_found`, in itself or at the top of the file".into());
            }
            _ => {}
        }
        let has_versions = !self.versions.is_empty() || !self.namespaced_versions.is_empty();
        if !has_api && (has_versions || self.service_and_kind().0.is_some()) {
            return Err("versions and a service need an `api` section that names the groups".into());
        }
        match &self.storage {
            Some(storage) if !self.versions.contains_key(storage) => {
                Err(format!("the storage version {storage} is not among `versions`"))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LookupBy {
    /// Together they are unique in the cloud. The data source takes them under the same names.
    pub attributes: Vec<String>,
    /// If it is not named as the resource type is.
    pub data_source: Option<String>,
    /// The data source's attribute with the ID to import, if it is not `id`.
    pub id: Option<String>,
    /// The error by which the data source says that nothing has these values.
    pub not_found: Option<Pattern>,
    /// Attributes of the data source, and their values while the cloud has not finished making the resource.
    #[serde(default)]
    pub unfinished: BTreeMap<String, Pattern>,
}

impl FromStr for LookupBy {
    type Err = String;
    fn from_str(attribute: &str) -> Result<Self, String> {
        Ok(LookupBy { attributes: vec![attribute.to_owned()], ..LookupBy::default() })
    }
}

/// A conditional `ignore_changes`: a difference is ignored when all of the conditions given here hold.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct IgnoreRule {
    /// Attributes, and the text that the spec gives them.
    pub when: BTreeMap<String, String>,
    /// The cloud's spelling of what the spec says.
    pub reads_as: Option<Template>,
}

pub type Ref = Short<RefRule>;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefRule {
    /// `type` for the target's external name, or `type.attribute`.
    pub to: String,
    #[serde(default)]
    pub prefix: String,
    pub ref_field: Option<String>,
    pub selector_field: Option<String>,
}

impl FromStr for RefRule {
    type Err = String;
    fn from_str(to: &str) -> Result<Self, String> {
        Ok(RefRule { to: to.to_owned(), ..RefRule::default() })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConnectionKey {
    pub value: Template,
    /// Top-level lists to repeat the key for, in every combination of their items.
    #[serde(default)]
    pub each: Vec<String>,
}

impl FromStr for ConnectionKey {
    type Err = String;
    fn from_str(value: &str) -> Result<Self, String> {
        Ok(ConnectionKey { value: value.parse()?, each: Vec::new() })
    }
}

/// Facts about the provider's own block, which hold for every kind of ProviderConfig.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProviderSettings {
    pub defaults: BTreeMap<String, Json>,
    pub max_one: Vec<String>,
    pub sensitive: Vec<String>,
    pub untrusted: Untrusted,
}

/// What holds for a ProviderConfig in a namespace that is not trusted. It names top-level settings.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Untrusted {
    pub safe: Vec<String>,
    /// Set whatever the provider's environment says.
    pub force: BTreeMap<String, Json>,
    /// Without one of these the provider would fall back on the pod's identity.
    pub needs_one_of: Vec<String>,
    /// For settings that take either a credential or the name of a file.
    pub must_match: BTreeMap<String, Pattern>,
}

/// The ProviderConfig of the groups in `api`, beside `spec.config`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConfigShape {
    /// If it is not `api.version`.
    pub version: Option<String>,
    /// A path under `spec`, and the setting that it feeds. One that ends in `SecretRef` names a Secret's key.
    pub fields: BTreeMap<String, Short<FieldRule>>,
    /// Those of `fields` that lie over the others.
    pub preferred_fields: Vec<String>,
    pub ignored_fields: Vec<String>,
    /// Fields that must not pass unnoticed, each with what to do instead.
    pub refused_fields: BTreeMap<String, String>,
    /// The values of `spec.credentials.source`. Secret, Filesystem and Environment also read credentials.
    pub sources: BTreeMap<String, CredentialSource>,
    pub credentials: Credentials,
    pub sign_in: SignIn,
}

/// A field of a ProviderConfig, and how it differs from the setting that it feeds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FieldRule {
    pub to: String,
    /// It counts only with this `spec.credentials.source`.
    pub source: Option<String>,
    /// A boolean, for a setting that takes one as a string.
    #[serde(default)]
    pub boolean: bool,
    /// In a list of blocks, the attributes whose fields have another name than their camelCase.
    #[serde(default)]
    pub field_names: BTreeMap<String, String>,
    /// In a list of blocks, the maps that are written as lists of `key` and `value`.
    #[serde(default)]
    pub pairs: Vec<String>,
    /// A string, for each attribute of a block that this other field lists, or else for all.
    pub for_each: Option<String>,
}

impl FromStr for FieldRule {
    type Err = String;
    fn from_str(to: &str) -> Result<Self, String> {
        Ok(FieldRule { to: to.to_owned(), ..FieldRule::default() })
    }
}

/// The settings that say whom the provider acts as, whichever layer gives them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SignIn {
    /// Without one of these the provider would look for an identity in its surroundings.
    pub needs_one_of: Vec<String>,
    /// The provider refuses two of these together. The top layer's is sent; of the credentials', the first.
    pub exclusive: Vec<String>,
    /// White space around these is dropped.
    pub trim: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CredentialSource {
    /// It asks for the identity of the pod or its node, so `sign_in.needs_one_of` does not apply.
    pub ambient: bool,
    pub set: BTreeMap<String, Json>,
    /// Settings taken from an environment variable, if that is set.
    pub env: BTreeMap<String, String>,
}

/// What the bytes of a credentials source mean.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Credentials {
    /// A key of the JSON object, and the setting that it feeds.
    pub keys: BTreeMap<String, String>,
    /// The setting that takes the rest of a JSON document in which those keys sign nobody in.
    pub other_json: Option<String>,
    /// The setting that takes text that is not JSON.
    pub text: Option<String>,
    /// Text that is not JSON is INI, with the same keys, and `spec.credentials.profile` names its section.
    pub ini: bool,
    /// The source is not read when the spec gives one of these settings.
    pub unless: Vec<String>,
}

/// Tells `key: null` from a missing key.
fn given<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

/// A mapping that may be written as its first field alone.
#[derive(Clone, Debug)]
pub struct Short<T>(pub(super) T);

pub trait Abridged: FromStr<Err = String> {
    /// None unless that field is a list.
    fn from_list(_: Vec<String>) -> Option<Self> {
        None
    }
}

impl Abridged for RefRule {}
impl Abridged for FieldRule {}
impl Abridged for ConnectionKey {}

impl Abridged for LookupBy {
    fn from_list(attributes: Vec<String>) -> Option<Self> {
        Some(LookupBy { attributes, ..LookupBy::default() })
    }
}

impl<T> Deref for Short<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<'de, T: Deserialize<'de> + Abridged> Deserialize<'de> for Short<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de> + Abridged> Visitor<'de> for Either<T> {
            type Value = T;
            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a quoted string or a mapping")
            }
            fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
                text.parse().map_err(E::custom)
            }
            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<T, A::Error> {
                T::from_list(Vec::deserialize(SeqAccessDeserializer::new(items))?)
                    .ok_or_else(|| de::Error::invalid_type(de::Unexpected::Seq, &self))
            }
            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_any(Either(PhantomData)).map(Short)
    }
}
