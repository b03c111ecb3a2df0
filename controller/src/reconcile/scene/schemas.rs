//! The scene's provider, and other small schemas.

use serde_json::{Value as Json, json};
use trestle_proto::{Block, ProviderSchema, Value};

use crate::api::{Catalog, Desired, Provider, Scope};
use crate::profile::Profiles;

pub fn catalog(profile: &str) -> Catalog {
    let (optional, switch) =
        (json!({"type": "string", "optional": true}), json!({"type": "bool", "optional": true}));
    let attributes = json!({
        "id": {"type": "string", "computed": true},
        "name": optional, "size": optional, "zone": optional, "image": optional, "tier": optional,
        "skip_drop": switch, "force_destroy": switch, "spot": switch, "archived": switch,
        "deletion_protection": switch, "deletion_policy": optional,
        "region": {"type": "string", "optional": true, "computed": true},
        "token": {"type": "string", "computed": true, "sensitive": true},
        "password": {"type": "string", "optional": true, "sensitive": true},
    });
    let schema = schema(json!({"attributes": attributes}));
    let data_sources = Some(schema.resources.clone());
    let mut profiles = Profiles::default();
    profiles.add("shop.yaml", &format!("format: 1\nprovider: shop\n{profile}")).unwrap();
    let providers = [Provider { name: "shop".to_owned(), version: "1.0.0".to_owned(), schema, data_sources }];
    Catalog::build(&providers, &profiles, &["*".to_owned()], Scope::Both).unwrap()
}

fn schema(block: Json) -> ProviderSchema {
    let file = json!({"provider_schemas": {"shop": {"resource_schemas": {"shop_server": {"block": block}}}}});
    ProviderSchema::from_json(file.to_string().as_bytes()).unwrap().remove("shop").unwrap()
}

/// A block, from the form that `providers schema -json` gives it.
pub fn block(json: Json) -> Block {
    schema(json).resources["shop_server"].block.clone()
}

pub fn desired(block: &Block, config: Json) -> Desired {
    let config = block.normalize(Value::from_json(config.to_string().as_bytes(), &block.ty()).unwrap());
    Desired { config, init_only: Vec::new(), unavailable: Vec::new(), from_secrets: Vec::new() }
}

/// A write-only password, its version, and an argument that only has a similar name.
pub fn login() -> Block {
    let number = json!({"type": "number", "optional": true});
    block(json!({"attributes": {
        "password": {"type": "string", "optional": true, "write_only": true},
        "password_version": number,
        "password_length": number,
    }}))
}
