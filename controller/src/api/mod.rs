//! The Kubernetes API that providers are served through. All of it is pure.
//!
//! A provider's schema and its profile give one [`kinds::layout`] per kind: the fields as a manifest has them.
//! The CRD, the way from a manifest to a configuration and the way from a state back to status are each a walk
//! over that tree, so they cannot disagree.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod convert;
mod kinds;
mod provider_config;
#[cfg(test)]
mod tests;

pub use convert::arguments::Desired;
pub use convert::choice::Choice;
pub use convert::compose::{Composed, Offer, Origins};
pub use convert::field::{UNKNOWN, parse as path_steps};
pub use convert::finder::{Finder, Match, Terms};
pub use convert::hand_back::Pin;
pub use convert::identity::Cloud;
pub use convert::manifest::SpecError;
pub use convert::reference::{By, Extract, Policy, Reference, Selector};
pub use convert::resolve::{Fetched, InputError};
pub use convert::secret::{SecretKeys, SecretName, Secrets};
pub use convert::settings::{ConfigRef, Rights};
pub use convert::source::{Offered, Source};
pub use convert::stub::Neighbour;
pub use kinds::catalog::{Catalog, Provider, Scope};
pub use kinds::crd::{MANAGED_BY, is_trestles};
pub use kinds::kind::{DATA, Kind};
pub use kinds::names::{Names, is_within};
pub use provider_config::config::{ConfigArguments, ConfigKind};
pub use provider_config::credentials::Local;

type Json = serde_json::Value;
