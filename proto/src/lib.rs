//! The Terraform plugin protocol: stubs, schemas, values and planning rules.

pub mod metadata;
mod wire;

pub use wire::{FILE_DESCRIPTOR_SET, plugin, tfplugin5, tfplugin6, v1};
