//! Prepares the configuration and the state that a provider is given. It does no I/O.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

pub mod answer;
pub mod edits;
pub mod inherit;
pub mod rebuild;
pub mod request;
pub mod write_only;
