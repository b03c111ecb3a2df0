//! A provider's schema, kept for as long as its binary stays the same.

use std::{
    collections::HashMap,
    fmt,
    sync::{Arc, OnceLock},
};

use bytes::Bytes;
use parking_lot::Mutex;
use prost::{DecodeError, Message};
use trestle_proto::{ProviderSchema, SchemaIndex, Value, errors, tfplugin6::configure_provider};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("its schema cannot be decoded: {0}")]
    Malformed(#[from] DecodeError),
    #[error("it reports a fault in its own schema: {0}")]
    Faulty(String),
}

/// The sorts of type that a provider offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Resource,
    DataSource,
    Ephemeral,
    List,
    Action,
    StateStore,
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Kind::Resource => "resource type",
            Kind::DataSource => "data source",
            Kind::Ephemeral => "ephemeral resource type",
            Kind::List => "list resource type",
            Kind::Action => "action",
            Kind::StateStore => "state store",
        })
    }
}

pub(crate) struct Schema {
    /// The protocol 6 answer to GetProviderSchema.
    pub(crate) encoded: Bytes,
    /// Whether a new process works without being asked for its schema first.
    pub(crate) call_is_optional: bool,
    index: SchemaIndex,
    /// Parsed on first use, as are the next two: forwarding needs no more than names.
    provider: OnceLock<Option<Arc<trestle_proto::Schema>>>,
    resources: Mutex<HashMap<String, Arc<trestle_proto::Schema>>>,
    whole: OnceLock<Option<ProviderSchema>>,
}

impl Schema {
    pub(crate) fn new(encoded: Bytes) -> Result<Schema, Error> {
        let index = SchemaIndex::decode(encoded.clone())?;
        if let Some(problem) = errors(&index.diagnostics).first() {
            return Err(Error::Faulty(problem.to_string()));
        }
        let call_is_optional = index.server_capabilities.is_some_and(|can| can.get_provider_schema_optional);
        let (provider, resources, whole) = Default::default();
        Ok(Schema { encoded, call_is_optional, index, provider, resources, whole })
    }

    pub(crate) fn has(&self, kind: Kind, name: &str) -> bool {
        let types = match kind {
            Kind::Resource => &self.index.resources,
            Kind::DataSource => &self.index.data_sources,
            Kind::Ephemeral => &self.index.ephemeral_resources,
            Kind::List => &self.index.list_resources,
            Kind::Action => &self.index.actions,
            Kind::StateStore => &self.index.state_stores,
        };
        types.contains_key(name)
    }

    /// Every type, which for a large provider takes hundreds of megabytes.
    pub(crate) fn parsed(&self) -> Option<&ProviderSchema> {
        self.whole.get_or_init(|| self.parse(|_| true)).as_ref()
    }

    pub(crate) fn provider(&self) -> Option<&trestle_proto::Schema> {
        self.provider.get_or_init(|| Some(self.parse(|_| false)?.provider)).as_deref()
    }

    pub(crate) fn resource(&self, type_name: &str) -> Option<Arc<trestle_proto::Schema>> {
        let mut known = self.resources.lock();
        if !known.contains_key(type_name) {
            known.extend(self.parse(|name| name == type_name)?.resources.remove_entry(type_name));
        }
        known.get(type_name).cloned()
    }

    fn parse(&self, is_wanted: impl Fn(&str) -> bool) -> Option<ProviderSchema> {
        self.index.resources(is_wanted).ok()
    }

    /// The provider's block in a ConfigureProvider request.
    pub(crate) fn settings(&self, request: &Bytes) -> Option<Value> {
        let config = configure_provider::Request::decode(request.clone()).ok()?.config;
        Value::from_wire(config.as_ref(), self.provider()?.ty()).ok()
    }
}

/// Whether a setting or an environment variable is a credential by its name. Schemas leave some unmarked.
pub(crate) fn names_a_secret(name: &str) -> bool {
    const ENDINGS: [&str; 7] =
        ["secret", "password", "passphrase", "token", "key", "credentials", "certificate"];
    let name = name.to_ascii_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}
