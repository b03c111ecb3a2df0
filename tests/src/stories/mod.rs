//! Stories that are told twice: on the stand-in provider by `make test`, and on the real one by `make test-peers`.

pub mod kafka;
pub mod router;
