//! The gRPC metadata that steers a call through the bridge, and marks the bridge's own errors.

use tonic::{Code, Status, metadata::MetadataValue};

/// Which provider a call is for. Optional when the bridge has one.
pub const PROVIDER: &str = "trestle-provider";
/// Which configuration of the provider a call is for.
pub const INSTANCE: &str = "trestle-instance";
/// The id under which an apply is journaled and can be joined.
pub const OPERATION: &str = "trestle-operation";
/// What a call is made for, such as an object's name. It labels an apply, and is what a crash is blamed on.
pub const SUBJECT: &str = "trestle-subject";
/// On an error, says that the bridge raised it, and why.
const REFUSAL: &str = "trestle-refusal";
/// On an error, says that the call crashed a process which nothing else used.
const CRASHED: &str = "trestle-crashed";

/// The largest message in either direction: what providers themselves allow.
pub const MAX_MESSAGE_BYTES: usize = 256 << 20;

/// Marks an error as that of a call which crashes its provider.
pub fn mark_crashed(mut status: Status) -> Status {
    status.metadata_mut().insert(CRASHED, MetadataValue::from_static("true"));
    status
}

/// Whether the error is that of a call which crashes its provider.
pub fn has_crashed(status: &Status) -> bool {
    status.metadata().contains_key(CRASHED)
}

/// Why the bridge turned a call down. A refused call never reached a provider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The instance needs a ConfigureProvider call first.
    NotConfigured,
    /// The provider cannot run now; a later try may work.
    Unavailable,
    /// The request is wrong, and sending it again will not help.
    Invalid,
    /// The bridge is shutting down.
    Draining,
}

impl Refusal {
    /// The refusal that an error stands for. `None` means that the call may have reached the provider.
    pub fn of(status: &Status) -> Option<Refusal> {
        let name = status.metadata().get(REFUSAL)?;
        [Self::NotConfigured, Self::Unavailable, Self::Invalid, Self::Draining]
            .into_iter()
            .find(|refusal| name == refusal.name())
    }

    /// The error that carries this refusal.
    pub fn status(self, message: impl Into<String>) -> Status {
        let code = match self {
            Self::NotConfigured => Code::FailedPrecondition,
            Self::Unavailable | Self::Draining => Code::Unavailable,
            Self::Invalid => Code::InvalidArgument,
        };
        let mut status = Status::new(code, message);
        status.metadata_mut().insert(REFUSAL, MetadataValue::from_static(self.name()));
        status
    }

    fn name(self) -> &'static str {
        match self {
            Self::NotConfigured => "not-configured",
            Self::Unavailable => "unavailable",
            Self::Invalid => "invalid",
            Self::Draining => "draining",
        }
    }
}
