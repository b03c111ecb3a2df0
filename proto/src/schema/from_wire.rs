//! Reading the schema that a running provider gives.

use std::sync::Arc;

use super::{Block, Field, Nested, Nesting, ProviderSchema, Schema, SchemaError, Shape, Syntax};
use crate::tfplugin6::schema::{self as wire, nested_block, object};
use crate::{Type, errors, tfplugin6};

impl ProviderSchema {
    pub fn from_wire(response: &tfplugin6::get_provider_schema::Response) -> Result<Self, SchemaError> {
        let problems: Vec<String> = errors(&response.diagnostics).iter().map(ToString::to_string).collect();
        if !problems.is_empty() {
            return Err(SchemaError::Provider(problems.join("; ")));
        }
        let resources = response.resource_schemas.iter();
        Ok(ProviderSchema {
            provider: schema(response.provider.as_ref().unwrap_or(&Default::default()), "provider")?,
            provider_meta: (response.provider_meta.as_ref())
                .filter(|meta| meta.block.is_some())
                .map(|meta| schema(meta, "provider_meta"))
                .transpose()?,
            resources: resources
                .map(|(name, resource)| Ok((name.clone(), schema(resource, name)?)))
                .collect::<Result<_, _>>()?,
            plan_destroy: response.server_capabilities.as_ref().is_some_and(|can| can.plan_destroy),
        })
    }
}

pub(super) fn schema(schema: &tfplugin6::Schema, at: &str) -> Result<Arc<Schema>, SchemaError> {
    Ok(Arc::new(Schema::new(schema.version, block(schema.block.as_ref(), at)?)))
}

fn block(wire: Option<&wire::Block>, at: &str) -> Result<Block, SchemaError> {
    let Some(wire) = wire else { return Ok(Block::default()) };
    let mut fields = attributes(&wire.attributes, at)?.fields;
    for nested in &wire.block_types {
        let at = format!("{at}.{}", nested.type_name);
        let nesting = match nested.nesting() {
            nested_block::NestingMode::Single => Nesting::Single,
            nested_block::NestingMode::Group => Nesting::Group,
            nested_block::NestingMode::List => Nesting::List,
            nested_block::NestingMode::Set => Nesting::Set,
            nested_block::NestingMode::Map => Nesting::Map,
            nested_block::NestingMode::Invalid => return Err(SchemaError::Nesting { at }),
        };
        let [min, max] = [nested.min_items, nested.max_items].map(|count| count.try_into().unwrap_or(0));
        let field = Field::block(nesting, block(nested.block.as_ref(), &at)?, min, max);
        fields.insert(nested.type_name.clone(), field);
    }
    Ok(Block { fields, description: wire.description.clone(), deprecated: wire.deprecated })
}

fn attributes(attributes: &[wire::Attribute], at: &str) -> Result<Block, SchemaError> {
    let mut block = Block::default();
    for attribute in attributes {
        let field = Field {
            shape: shape(attribute, format!("{at}.{}", attribute.name))?,
            required: attribute.required,
            optional: attribute.optional,
            computed: attribute.computed,
            sensitive: attribute.sensitive,
            write_only: attribute.write_only,
            description: attribute.description.clone(),
            deprecated: attribute.deprecated,
        };
        block.fields.insert(attribute.name.clone(), field);
    }
    Ok(block)
}

fn shape(attribute: &wire::Attribute, at: String) -> Result<Shape, SchemaError> {
    let Some(nested) = &attribute.nested_type else {
        return Type::from_json(&attribute.r#type)
            .map(Shape::Plain)
            .map_err(|cause| SchemaError::Type { at, cause });
    };
    let nesting = match nested.nesting() {
        object::NestingMode::Single => Nesting::Single,
        object::NestingMode::List => Nesting::List,
        object::NestingMode::Set => Nesting::Set,
        object::NestingMode::Map => Nesting::Map,
        object::NestingMode::Invalid => return Err(SchemaError::Nesting { at }),
    };
    let block = attributes(&nested.attributes, &at)?;
    // The protocol has item limits for nested attributes too, but Terraform ignores them.
    Ok(Shape::Nested(Nested { syntax: Syntax::Attribute, nesting, block, min_items: 0, max_items: 0 }))
}
