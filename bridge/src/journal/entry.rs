//! What is recorded about one apply. These types are the stored format.

use std::{fmt, str::FromStr, time::SystemTime};

use base64::{Engine, prelude::BASE64_STANDARD};
use bytes::Bytes;
use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use tonic::Status;
use trestle_proto::v1::{Operation, operation::State};

use super::Error;

pub(super) const MAX_ID_BYTES: usize = 128;

/// An operation's id, which is also safe as a file's name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct OperationId(String);

impl OperationId {
    pub(crate) fn random() -> OperationId {
        OperationId(uuid::Uuid::new_v4().to_string())
    }
}

impl FromStr for OperationId {
    type Err = Error;

    fn from_str(id: &str) -> Result<OperationId, Error> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.:".contains(&byte);
        let valid = (1..=MAX_ID_BYTES).contains(&id.len()) && id.bytes().all(allowed);
        valid.then(|| OperationId(id.to_owned())).ok_or(Error::BadId)
    }
}

impl fmt::Display for OperationId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    /// Absent only where the stored entry was damaged.
    pub(super) start: Option<Start>,
    pub(super) end: Option<End>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Start {
    pub(crate) at: Timestamp,
    pub(crate) provider: String,
    pub(crate) instance: String,
    pub(crate) type_name: String,
    pub(crate) subject: String,
    /// A hash, to recognise a repeat of the request. The request holds write-only values, and is never stored.
    pub(crate) request_sha256: String,
}

impl Start {
    pub(super) fn is_same_call(&self, other: &Start) -> bool {
        (&self.provider, &self.instance, &self.request_sha256)
            == (&other.provider, &other.instance, &other.request_sha256)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct End {
    pub(crate) at: Timestamp,
    pub(crate) outcome: Outcome,
    /// Already scrubbed.
    pub(crate) diagnostics: Vec<String>,
    /// It crashed a process that nothing else used.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) crashed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outcome {
    Succeeded(Answer),
    Failed(Answer),
    Lost,
}

/// An encoded ApplyResourceChange response. It holds secrets, so it has no `Debug`.
#[derive(Clone)]
pub(crate) struct Answer(pub(crate) Bytes);

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&BASE64_STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Answer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Answer, D::Error> {
        let bytes = BASE64_STANDARD.decode(String::deserialize(deserializer)?).map_err(de::Error::custom)?;
        Ok(Answer(bytes.into()))
    }
}

impl End {
    pub(crate) fn lost(why: impl Into<String>) -> End {
        End { at: Timestamp::now(), outcome: Outcome::Lost, diagnostics: vec![why.into()], crashed: false }
    }

    /// What the apply's callers get.
    pub(super) fn reply(&self) -> Result<Bytes, Status> {
        match &self.outcome {
            Outcome::Succeeded(answer) | Outcome::Failed(answer) => Ok(answer.0.clone()),
            Outcome::Lost => Err(Status::aborted(format!(
                "the apply was lost, so the resource may or may not have changed: {}",
                self.diagnostics.join("; ")
            ))),
        }
    }
}

impl Entry {
    pub(super) fn describe(&self, id: &OperationId) -> Operation {
        let mut operation =
            Operation { id: id.to_string(), state: State::Running.into(), ..Default::default() };
        if let Some(start) = self.start.clone() {
            operation.started_at = Some(SystemTime::from(start.at).into());
            (operation.provider, operation.instance) = (start.provider, start.instance);
            (operation.type_name, operation.subject) = (start.type_name, start.subject);
        }
        if let Some(end) = &self.end {
            operation.finished_at = Some(SystemTime::from(end.at).into());
            (operation.diagnostics, operation.crashed) = (end.diagnostics.clone(), end.crashed);
            operation.set_state(match end.outcome {
                Outcome::Succeeded(_) => State::Succeeded,
                Outcome::Failed(_) => State::Failed,
                Outcome::Lost => State::Lost,
            });
        }
        operation
    }
}
