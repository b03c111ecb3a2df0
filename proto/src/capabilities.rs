//! What Trestle tells a provider that it can do, as a client.

use crate::tfplugin6::{ClientCapabilities, Deferred};

/// For the `client_capabilities` of every request.
pub const CAPABILITIES: Option<ClientCapabilities> =
    Some(ClientCapabilities { deferral_allowed: false, write_only_attributes_allowed: true });

/// A provider deferred, although [`CAPABILITIES`] does not allow it.
#[derive(Debug, thiserror::Error)]
#[error("the provider put its answer off until later")]
pub struct DeferralError;

/// The values in a deferred answer are only placeholders.
pub fn refuse_deferral(deferred: Option<Deferred>) -> Result<(), DeferralError> {
    deferred.map_or(Ok(()), |_| Err(DeferralError))
}
