//! Why a value could not be read or written. An error says where and never what: any value may be secret.

use crate::{MAX_DEPTH, NumberError, Path, Step, Type, TypeError};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{path}{}{fault}", if path.0.is_empty() { "" } else { ": " })]
pub struct ValueError {
    pub path: Path,
    pub fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("expected {expected} items, found {found}")]
    TupleLength { expected: usize, found: usize },
    #[error("the schema has no such attribute")]
    UnexpectedAttribute,
    #[error("the attribute is missing")]
    MissingAttribute,
    #[error("the key appears twice, perhaps in two Unicode spellings")]
    DuplicateKey,
    #[error("the value is not known yet, so it cannot be written as JSON")]
    Unknown,
    #[error("the value is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("the value is larger than msgpack allows")]
    TooLarge,
    #[error("the msgpack ends too early")]
    Truncated,
    #[error("the msgpack goes on after the value")]
    TrailingBytes,
    #[error("the string is not UTF-8")]
    NotUtf8,
    #[error("invalid JSON at line {line}, column {column}")]
    InvalidJson { line: usize, column: usize },
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(transparent)]
    Type(#[from] TypeError),
}

impl<F: Into<Fault>> From<F> for ValueError {
    fn from(fault: F) -> Self {
        ValueError { path: Path::default(), fault: fault.into() }
    }
}

// The path is built while the error travels outwards, so that success pays nothing for it.
impl ValueError {
    pub(super) fn expected(ty: &Type) -> Self {
        Fault::Expected(ty.noun()).into()
    }

    pub(super) fn under_key(mut self, key: &str) -> Self {
        self.path.0.insert(0, Step::Key(key.to_owned()));
        self
    }

    pub(super) fn under_index(mut self, index: usize) -> Self {
        self.path.0.insert(0, Step::Index(index));
        self
    }
}
