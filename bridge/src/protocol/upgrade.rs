//! Rewrites the two protocol 5 answers whose bytes differ from protocol 6.

use bytes::Bytes;
use prost::{DecodeError, Message};
use trestle_proto::{SchemaIndex, tfplugin5 as v5, tfplugin6 as v6};

use super::rpc::Rpc;

pub(crate) fn answer(rpc: Rpc, answer: Bytes) -> Result<Bytes, DecodeError> {
    Ok(match rpc {
        Rpc::GetProviderSchema => provider_schema(Message::decode(answer)?)?.encode_to_vec().into(),
        Rpc::ValidateProviderConfig => {
            let diagnostics = v5::prepare_provider_config::Response::decode(answer)?.diagnostics;
            v6::validate_provider_config::Response { diagnostics }.encode_to_vec().into()
        }
        _ => answer,
    })
}

/// One type at a time, so that the whole is never decoded at once.
fn provider_schema(mut index: SchemaIndex) -> Result<SchemaIndex, DecodeError> {
    let types = [
        &mut index.resources,
        &mut index.data_sources,
        &mut index.ephemeral_resources,
        &mut index.list_resources,
    ];
    let own = index.provider.iter_mut().chain(&mut index.provider_meta);
    for encoded in own.chain(types.into_iter().flat_map(|all| all.values_mut())) {
        *encoded = schema(Message::decode(encoded.clone())?).encode_to_vec().into();
    }
    for encoded in index.actions.values_mut() {
        let old = v5::ActionSchema::decode(encoded.clone())?;
        *encoded = v6::ActionSchema { schema: old.schema.map(schema) }.encode_to_vec().into();
    }
    Ok(index)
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
