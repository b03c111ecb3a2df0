//! Rewrites the two protocol 5 answers whose bytes differ from protocol 6.

use std::collections::BTreeMap;

use bytes::Bytes;
use prost::{DecodeError, Message};
use trestle_proto::{tfplugin5 as v5, tfplugin6 as v6};

use super::rpc::Rpc;

pub(crate) fn answer(rpc: Rpc, answer: Bytes) -> Result<Bytes, DecodeError> {
    Ok(match rpc {
        Rpc::GetProviderSchema => provider_schema(Message::decode(answer)?).encode_to_vec().into(),
        Rpc::ValidateProviderConfig => {
            let diagnostics = v5::prepare_provider_config::Response::decode(answer)?.diagnostics;
            v6::validate_provider_config::Response { diagnostics }.encode_to_vec().into()
        }
        _ => answer,
    })
}

fn provider_schema(old: v5::get_provider_schema::Response) -> v6::get_provider_schema::Response {
    let action = |old: v5::ActionSchema| v6::ActionSchema { schema: old.schema.map(schema) };
    v6::get_provider_schema::Response {
        provider: old.provider.map(schema),
        provider_meta: old.provider_meta.map(schema),
        resource_schemas: schemas(old.resource_schemas),
        data_source_schemas: schemas(old.data_source_schemas),
        ephemeral_resource_schemas: schemas(old.ephemeral_resource_schemas),
        list_resource_schemas: schemas(old.list_resource_schemas),
        action_schemas: old.action_schemas.into_iter().map(|(name, old)| (name, action(old))).collect(),
        state_store_schemas: BTreeMap::new(),
        functions: old.functions,
        server_capabilities: old.server_capabilities,
        diagnostics: old.diagnostics,
    }
}

fn schemas(old: BTreeMap<String, v5::Schema>) -> BTreeMap<String, v6::Schema> {
    old.into_iter().map(|(name, old)| (name, schema(old))).collect()
}

fn schema(old: v5::Schema) -> v6::Schema {
    v6::Schema { version: old.version, block: old.block.map(block) }
}

fn block(old: v5::schema::Block) -> v6::schema::Block {
    v6::schema::Block {
        version: old.version,
        attributes: old.attributes.into_iter().map(attribute).collect(),
        block_types: old.block_types.into_iter().map(nested_block).collect(),
        description: old.description,
        description_kind: old.description_kind,
        deprecated: old.deprecated,
        deprecation_message: old.deprecation_message,
    }
}

fn nested_block(old: v5::schema::NestedBlock) -> v6::schema::NestedBlock {
    v6::schema::NestedBlock {
        type_name: old.type_name,
        block: old.block.map(block),
        nesting: old.nesting,
        min_items: old.min_items,
        max_items: old.max_items,
    }
}

fn attribute(old: v5::schema::Attribute) -> v6::schema::Attribute {
    v6::schema::Attribute {
        name: old.name,
        r#type: old.r#type,
        nested_type: None,
        description: old.description,
        required: old.required,
        optional: old.optional,
        computed: old.computed,
        sensitive: old.sensitive,
        description_kind: old.description_kind,
        deprecated: old.deprecated,
        write_only: old.write_only,
        deprecation_message: old.deprecation_message,
    }
}
