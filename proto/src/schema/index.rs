//! A provider's schema with each type left encoded. Decoding all of a large one takes hundreds of megabytes.

use std::collections::BTreeMap;

use bytes::Bytes;
use prost::{DecodeError, Message};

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
    /// The provider's own schema, and the wanted resource types and data sources. The others have an empty schema.
    pub fn decode_only(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Response, DecodeError> {
        let decode = |encoded: &Bytes| tfplugin6::Schema::decode(encoded.clone());
        let types = |all: &BTreeMap<String, Bytes>| {
            let schema = |name: &str, it| if is_wanted(name) { decode(it) } else { Ok(Default::default()) };
            all.iter()
                .map(|(name, it)| Ok((name.clone(), schema(name, it)?)))
                .collect::<Result<_, DecodeError>>()
        };
        Ok(Response {
            provider: self.provider.as_ref().map(decode).transpose()?,
            provider_meta: self.provider_meta.as_ref().map(decode).transpose()?,
            resource_schemas: types(&self.resources)?,
            data_source_schemas: types(&self.data_sources)?,
            diagnostics: self.diagnostics.clone(),
            server_capabilities: self.server_capabilities,
            ..Response::default()
        })
    }
}
