//! Why a call got no process.

use std::{path::PathBuf, time::Duration};

use tonic::Status;
use trestle_proto::metadata::{self, Refusal};

use super::{Target, provider::StartError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("set the metadata {key} to one of: {served}", key = metadata::PROVIDER)]
    NoProviderNamed { served: String },
    #[error("this bridge has no provider {name:?}, only: {served}; add it with --provider or --provider-dir")]
    UnknownProvider { name: String, served: String },
    #[error("{0} is not configured; call ConfigureProvider first")]
    NotConfigured(Target),
    #[error("{target} no longer accepts its configuration; call ConfigureProvider again: {problem}")]
    Rejected { target: Target, problem: String },
    #[error("cannot start provider {name} from {path}: {cause}")]
    Start { name: String, path: PathBuf, cause: StartError },
    #[error("{target} could not be configured: {cause}")]
    Configure { target: Target, cause: String },
    #[error("{0} was not configured within {1:?}; check that it can reach its API, or raise --start-timeout")]
    ConfigureTimeout(Target, Duration),
    #[error("the provider keeps failing, and is tried again in {seconds}s: {last_error}")]
    BackingOff { seconds: u64, last_error: String },
}

impl From<Error> for Status {
    fn from(error: Error) -> Status {
        let refusal = match error {
            Error::NoProviderNamed { .. } | Error::UnknownProvider { .. } => Refusal::Invalid,
            Error::NotConfigured(_) | Error::Rejected { .. } => Refusal::NotConfigured,
            Error::Start { .. }
            | Error::Configure { .. }
            | Error::ConfigureTimeout(..)
            | Error::BackingOff { .. } => Refusal::Unavailable,
        };
        refusal.status(error.to_string())
    }
}
