//! The messages, clients and servers generated from `wire/`.
#![allow(clippy::large_enum_variant)]

/// The Terraform plugin protocol, version 6.
pub mod tfplugin6 {
    tonic::include_proto!("tfplugin6");
}

/// The parts of version 5 that differ from version 6.
pub mod tfplugin5 {
    tonic::include_proto!("tfplugin5");
}

/// The services that every plugin process has.
pub mod plugin {
    tonic::include_proto!("plugin");
}

/// The bridge's own services.
pub mod v1 {
    tonic::include_proto!("trestle.v1");
}

/// Every file of `wire/` with its comments, as an encoded `FileDescriptorSet`.
pub const FILE_DESCRIPTOR_SET: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
