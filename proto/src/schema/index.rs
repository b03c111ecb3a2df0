//! A provider's schema with each type left encoded. Decoding all of a large one takes hundreds of megabytes.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytes::Bytes;
use prost::Message;

use super::from_wire::schema;
use super::{Block, ProviderSchema, Schema, SchemaError};
use crate::tfplugin6::{self, get_provider_schema::Response};

/// The answer to GetProviderSchema. Its bytes are the same as that message's, in protocol 5 and 6.
#[derive(Clone, Message)]
pub struct SchemaIndex {
    #[prost(bytes = "bytes", optional, tag = "1")]
    pub provider: Option<Bytes>,
    #[prost(btree_map = "string, bytes", tag = "2")]
    pub resources: BTreeMap<String, Bytes>,
    #[prost(btree_map = "string, bytes", tag = "3")]
    pub data_sources: BTreeMap<String, Bytes>,
    #[prost(message, repeated, tag = "4")]
    pub diagnostics: Vec<tfplugin6::Diagnostic>,
    #[prost(bytes = "bytes", optional, tag = "5")]
    pub provider_meta: Option<Bytes>,
    #[prost(message, optional, tag = "6")]
    pub server_capabilities: Option<tfplugin6::ServerCapabilities>,
    #[prost(btree_map = "string, bytes", tag = "7")]
    pub functions: BTreeMap<String, Bytes>,
    #[prost(btree_map = "string, bytes", tag = "8")]
    pub ephemeral_resources: BTreeMap<String, Bytes>,
    #[prost(btree_map = "string, bytes", tag = "9")]
    pub list_resources: BTreeMap<String, Bytes>,
    #[prost(btree_map = "string, bytes", tag = "10")]
    pub state_stores: BTreeMap<String, Bytes>,
    #[prost(btree_map = "string, bytes", tag = "11")]
    pub actions: BTreeMap<String, Bytes>,
}

impl SchemaIndex {
    /// The provider's own schema, and the wanted resource types. The others have an empty schema.
    pub fn resources(&self, is_wanted: impl Fn(&str) -> bool) -> Result<ProviderSchema, SchemaError> {
        let own = Response {
            provider: self.provider.as_ref().map(decode).transpose()?,
            provider_meta: self.provider_meta.as_ref().map(decode).transpose()?,
            diagnostics: self.diagnostics.clone(),
            server_capabilities: self.server_capabilities,
            ..Response::default()
        };
        let own = ProviderSchema::from_wire(&own)?;
        Ok(ProviderSchema { resources: types(&self.resources, is_wanted)?, ..own })
    }

    /// The same for its data sources.
    pub fn data_sources(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Types, SchemaError> {
        types(&self.data_sources, is_wanted)
    }
}

type Types = BTreeMap<String, Arc<Schema>>;

fn types(all: &BTreeMap<String, Bytes>, is_wanted: impl Fn(&str) -> bool) -> Result<Types, SchemaError> {
    let empty = Arc::new(Schema::new(0, Block::default()));
    let one =
        |name, encoded| if is_wanted(name) { schema(&decode(encoded)?, name) } else { Ok(empty.clone()) };
    all.iter().map(|(name, encoded)| Ok((name.clone(), one(name, encoded)?))).collect()
}

fn decode(encoded: &Bytes) -> Result<tfplugin6::Schema, SchemaError> {
    Message::decode(encoded.clone()).map_err(|error| SchemaError::Provider(error.to_string()))
}
