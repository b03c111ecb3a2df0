//! A whole Trestle installation on loopback, for the end-to-end tests and the demo.
//!
//! Only the clouds are fake. A [`Stack`] is what surrounds Trestle: a real control plane, PostgreSQL, a fake
//! Azure and a fake REST service. A [`Pair`] is one bridge and one controller in it. An [`Object`] is something
//! applied through a pair, with every version that it has had.

pub mod chart;
mod cluster;
pub mod corpus;
pub mod examples;
pub mod fake;
mod history;
pub mod node;
mod object;
mod pair;
mod port;
mod postgres;
mod process;
mod prometheus;
mod scratch;
mod snapshot;
mod stack;
pub mod stories;
mod tofu;
pub mod tools;
mod vault;
mod wait;

pub use cluster::{ApiRequest, Cluster};
pub use history::Mark;
pub use object::{Event, Object};
pub use pair::{Pair, PairBuilder};
pub use postgres::Postgres;
pub use process::{Ended, Process, output};
pub use prometheus::Prometheus;
pub use scratch::Scratch;
pub use snapshot::{Condition, Snapshot};
pub use stack::Stack;
pub use tofu::Tofu;
pub use vault::Vault;
pub use wait::until;
