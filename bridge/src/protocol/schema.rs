//! A provider's schema, kept for as long as its binary stays the same.

use std::{collections::BTreeSet, fmt, sync::OnceLock};

use bytes::Bytes;
use prost::{DecodeError, Message};
use trestle_proto::{
    ProviderSchema, Value, errors,
    tfplugin6::{configure_provider, get_provider_schema::Response},
};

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
    types: BTreeSet<(Kind, String)>,
    parsed: OnceLock<Option<ProviderSchema>>,
}

impl Schema {
    pub(crate) fn new(encoded: Bytes) -> Result<Schema, Error> {
        let response = Response::decode(encoded.clone())?;
        if let Some(problem) = errors(&response.diagnostics).first() {
            return Err(Error::Faulty(problem.to_string()));
        }
        let types = [
            (Kind::Resource, response.resource_schemas),
            (Kind::DataSource, response.data_source_schemas),
            (Kind::Ephemeral, response.ephemeral_resource_schemas),
            (Kind::List, response.list_resource_schemas),
            (Kind::StateStore, response.state_store_schemas),
        ]
        .into_iter()
        .flat_map(|(kind, schemas)| schemas.into_keys().map(move |name| (kind, name)))
        .chain(response.action_schemas.into_keys().map(|name| (Kind::Action, name)))
        .collect();
        let call_is_optional =
            response.server_capabilities.is_some_and(|can| can.get_provider_schema_optional);
        Ok(Schema { encoded, call_is_optional, types, parsed: OnceLock::new() })
    }

    pub(crate) fn has(&self, kind: Kind, name: &str) -> bool {
        self.types.contains(&(kind, name.to_owned()))
    }

    /// Parsed on first use: forwarding needs no more than names, and a large schema takes megabytes.
    pub(crate) fn parsed(&self) -> Option<&ProviderSchema> {
        let parse = || ProviderSchema::from_wire(&Response::decode(self.encoded.clone()).ok()?).ok();
        self.parsed.get_or_init(parse).as_ref()
    }

    /// The provider's block in a ConfigureProvider request.
    pub(crate) fn settings(&self, request: &Bytes) -> Option<Value> {
        let config = configure_provider::Request::decode(request.clone()).ok()?.config;
        Value::from_wire(config.as_ref(), self.parsed()?.provider.ty()).ok()
    }
}

/// Whether a setting or an environment variable is a credential by its name. Schemas leave some unmarked.
pub(crate) fn names_a_secret(name: &str) -> bool {
    const ENDINGS: [&str; 7] =
        ["secret", "password", "passphrase", "token", "key", "credentials", "certificate"];
    let name = name.to_ascii_lowercase();
    ENDINGS.iter().any(|ending| name.ends_with(ending))
}
