//! What the bridge knows of the plugin protocol: its calls, and how version 5 differs from version 6.
//!
//! Messages travel as raw bytes wherever the versions agree. That is cheap, and fields newer than this build survive.

pub(crate) mod check;
pub(crate) mod codec;
pub(crate) mod rpc;
pub(crate) mod schema;
pub(crate) mod upgrade;
pub(crate) mod walk;

/// The protocol that a provider binary speaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Protocol {
    V5 = 5,
    V6 = 6,
}
