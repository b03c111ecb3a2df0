//! The Kubernetes API that providers are served through. All of it is pure.
//!
//! A provider's schema and its profile give one [`layout`] per kind: the fields as a manifest has them. The
//! CRD, the way from a manifest to a configuration and the way from a state back to status are each a walk
//! over that tree, so they cannot disagree.

mod admission;
mod arguments;
mod catalog;
mod config;
mod connection;
mod crd;
mod credentials;
mod hand_back;
mod identity;
mod input;
mod kind;
mod layout;
mod manifest;
mod names;
mod openapi;
mod recall;
mod reference;
mod resolve;
mod secret;
mod settings;
mod stub;
mod tailor;
#[cfg(test)]
mod tests;
mod view;

pub use arguments::Desired;
pub use catalog::{Catalog, Provider, Scope};
pub use config::{ConfigArguments, ConfigKind};
pub use crd::MANAGED_BY;
pub use credentials::Local;
pub use hand_back::Pin;
pub use kind::Kind;
pub use names::{Names, is_within};
pub use reference::{By, Extract, Policy, Reference, Selector};
pub use resolve::InputError;
pub use secret::{SecretName, Secrets};
pub use settings::{ConfigRef, Rights};
pub use stub::Neighbour;

type Json = serde_json::Value;
