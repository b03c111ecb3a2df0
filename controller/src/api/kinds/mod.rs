//! Which kinds are served, and their CRDs.
//!
//! The [`catalog`] makes a [`kind`] of each chosen resource type. Its [`layout`] comes from the provider's schema,
//! adjusted to the profile by [`tailor`], and [`crd`] and [`openapi`] describe it to the API server.

pub(super) mod admission;
pub(super) mod catalog;
pub(super) mod crd;
pub(super) mod kind;
pub(super) mod layout;
mod metadata;
pub(super) mod names;
pub(super) mod openapi;
pub(super) mod selection;
pub(super) mod tailor;
