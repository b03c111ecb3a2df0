//! From a ProviderConfig and its credentials to the provider's own configuration block.

pub(super) mod config;
pub(super) mod credentials;
mod field;
mod ini;
mod sign_in;
