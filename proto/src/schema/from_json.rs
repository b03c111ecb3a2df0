//! Reading the output of `tofu providers schema -json`, for when no provider is running.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::{Block, Field, Nested, Nesting, ProviderSchema, Schema, SchemaError, Shape, Syntax};
use crate::Type;

impl ProviderSchema {
    /// Each provider by its short name, such as `azurerm`. The file has no `provider_meta` or capabilities.
    pub fn from_json(json: &[u8]) -> Result<BTreeMap<String, Self>, SchemaError> {
        let mut providers = BTreeMap::new();
        for (address, provider) in parse::<JsonProvider>(json)? {
            let name = short_name(&address);
            let schema = ProviderSchema {
                provider: provider.provider.convert(name)?,
                provider_meta: None,
                resources: convert_all(provider.resource_schemas)?,
                plan_destroy: false,
            };
            if providers.insert(name.to_owned(), schema).is_some() {
                return Err(SchemaError::DuplicateProvider(name.to_owned()));
            }
        }
        Ok(providers)
    }
}

type Schemas = BTreeMap<String, Arc<Schema>>;

impl Schema {
    /// The schema of each data source, by its provider's short name and its type.
    pub fn of_data_sources_in_json(json: &[u8]) -> Result<BTreeMap<String, Schemas>, SchemaError> {
        let each = parse::<JsonDataSources>(json)?.into_iter();
        each.map(|(address, it)| Ok((short_name(&address).to_owned(), convert_all(it.data_source_schemas)?)))
            .collect()
    }
}

fn parse<T: DeserializeOwned>(json: &[u8]) -> Result<BTreeMap<String, T>, SchemaError> {
    let not_text = |_| SchemaError::Json(serde::de::Error::custom("it is not UTF-8; save it as that"));
    let json = str::from_utf8(json).map_err(not_text)?.trim_start_matches('\u{feff}');
    Ok(serde_json::from_str::<File<T>>(json).map_err(SchemaError::Json)?.provider_schemas)
}

fn short_name(address: &str) -> &str {
    address.rsplit('/').next().unwrap_or(address)
}

fn convert_all(schemas: BTreeMap<String, JsonSchema>) -> Result<Schemas, SchemaError> {
    schemas.into_iter().map(|(name, schema)| schema.convert(&name).map(|schema| (name, schema))).collect()
}

#[derive(Deserialize)]
struct File<T> {
    provider_schemas: BTreeMap<String, T>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonDataSources {
    data_source_schemas: BTreeMap<String, JsonSchema>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonProvider {
    provider: JsonSchema,
    resource_schemas: BTreeMap<String, JsonSchema>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonSchema {
    version: i64,
    block: JsonBlock,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonBlock {
    attributes: BTreeMap<String, JsonAttribute>,
    block_types: BTreeMap<String, JsonNested>,
    description: String,
    deprecated: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonAttribute {
    r#type: Option<Box<RawValue>>,
    nested_type: Option<JsonNested>,
    required: bool,
    optional: bool,
    computed: bool,
    sensitive: bool,
    write_only: bool,
    description: String,
    deprecated: bool,
}

/// A nested block, which has `block`, or a nested attribute, which has `attributes`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonNested {
    nesting_mode: String,
    block: JsonBlock,
    attributes: BTreeMap<String, JsonAttribute>,
    min_items: usize,
    max_items: usize,
}

impl JsonSchema {
    fn convert(self, at: &str) -> Result<Arc<Schema>, SchemaError> {
        Ok(Arc::new(Schema::new(self.version, self.block.convert(at)?)))
    }
}

impl JsonBlock {
    fn convert(self, at: &str) -> Result<Block, SchemaError> {
        let mut fields = BTreeMap::new();
        for (name, attribute) in self.attributes {
            let at = format!("{at}.{name}");
            fields.insert(name, attribute.convert(at)?);
        }
        for (name, nested) in self.block_types {
            let at = format!("{at}.{name}");
            let (nesting, block) = (nested.nesting(&at)?, nested.block.convert(&at)?);
            fields.insert(name, Field::block(nesting, block, nested.min_items, nested.max_items));
        }
        Ok(Block { fields, description: self.description, deprecated: self.deprecated })
    }
}

impl JsonAttribute {
    fn convert(self, at: String) -> Result<Field, SchemaError> {
        let shape = match self.nested_type {
            Some(nested) => Shape::Nested(Nested {
                syntax: Syntax::Attribute,
                nesting: nested.nesting(&at)?,
                block: JsonBlock { attributes: nested.attributes, ..Default::default() }.convert(&at)?,
                min_items: 0,
                max_items: 0,
            }),
            None => {
                let json = self.r#type.as_deref().map_or("", RawValue::get);
                Shape::Plain(
                    Type::from_json(json.as_bytes()).map_err(|cause| SchemaError::Type { at, cause })?,
                )
            }
        };
        let Self { required, optional, computed, sensitive, write_only, description, deprecated, .. } = self;
        Ok(Field { shape, required, optional, computed, sensitive, write_only, description, deprecated })
    }
}

impl JsonNested {
    fn nesting(&self, at: &str) -> Result<Nesting, SchemaError> {
        match self.nesting_mode.as_str() {
            "single" => Ok(Nesting::Single),
            "group" => Ok(Nesting::Group),
            "list" => Ok(Nesting::List),
            "set" => Ok(Nesting::Set),
            "map" => Ok(Nesting::Map),
            _ => Err(SchemaError::Nesting { at: at.to_owned() }),
        }
    }
}
