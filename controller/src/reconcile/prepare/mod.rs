//! Prepares the configuration and the state that a provider is given, where the spec or an import says too little.
//! All of it is pure, so `decide` may use it as well as `observe`.

pub mod inherit;
pub mod rebuild;
pub mod write_only;
