//! Where a pass leaves an object. Each situation is a row of the condition table.

use std::time::Duration;

use super::facts::Wait;
use crate::status::reason;

#[derive(Clone, Debug, PartialEq)]
pub enum Situation {
    /// The record's open operation runs. With a remark, if something is amiss.
    Running(Option<String>),
    /// The record's last operation went wrong.
    Failed,
    /// Nothing runs and nothing has failed, but more is to do or to check.
    Pending(String),
    Paused,
    Stalled(Stall, String),
    Waiting(Wait, String),
    /// Not found, and may not be created.
    Missing(String),
    /// A read or a plan fails.
    Error(String),
    /// A read or a plan crashes the provider.
    Crashed(String),
    /// Its pass is long overdue: it hangs, or waits behind others that do.
    Overdue,
    Available,
    /// It differs from the spec, and may not be updated.
    Differs,
}

/// What needs a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stall {
    InvalidSpec,
    ReplacementRequired,
    DestroyPrevented,
    PerpetualDiff,
    Conflict,
    TargetChanged,
    RecordLost,
    CreateIncomplete,
    CreateOutcomeUnknown,
    InternalError,
}

impl Stall {
    pub fn reason(self) -> &'static str {
        match self {
            Self::InvalidSpec => reason::INVALID_SPEC,
            Self::ReplacementRequired => "ReplacementRequired",
            Self::DestroyPrevented => "DestroyPrevented",
            Self::PerpetualDiff => "PerpetualDiff",
            Self::Conflict => "Conflict",
            Self::TargetChanged => "TargetChanged",
            Self::RecordLost => "RecordLost",
            Self::CreateIncomplete => reason::CREATE_INCOMPLETE,
            Self::CreateOutcomeUnknown => "CreateOutcomeUnknown",
            Self::InternalError => "InternalError",
        }
    }
}

/// When the next pass runs, unless a change comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Requeue {
    Now,
    After(Duration),
    /// Later with each failed pass in a row.
    Backoff,
    Poll,
    /// At any point of the poll interval, which spreads the reads after a start.
    WithinPoll,
    Never,
}

/// One second, doubled with each failure, up to five minutes.
pub fn backoff(failures: u32) -> Duration {
    Duration::from_secs((1 << failures.min(9)).min(300))
}
