//! The Terraform plugin protocol: stubs, schemas, values, planning rules and a client.

mod capabilities;
pub mod client;
pub mod metadata;
mod number;
mod path;
pub mod plan;
mod problem;
mod schema;
mod scrub;
mod types;
mod value;
mod wire;

pub use capabilities::{CAPABILITIES, DeferralError, refuse_deferral};
pub use number::{Number, NumberError};
pub use path::{Path, Step};
pub use problem::{Problem, errors};
pub use schema::{
    Block, Field, MASK, Nested, Nesting, ProviderSchema, Schema, SchemaError, SchemaIndex, Shape, Syntax,
};
pub use scrub::Scrubber;
pub use types::{MAX_DEPTH, Type, TypeError};
pub use value::{ConfigError, Fault, UNKNOWN_TEXT, Value, ValueError};
pub use wire::{FILE_DESCRIPTOR_SET, plugin, tfplugin5, tfplugin6, v1};
