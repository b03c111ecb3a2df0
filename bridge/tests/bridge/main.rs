//! The real bridge binary with real providers. Only the API behind them is faked.

mod aging;
mod applies;
mod calls;
mod cancelling;
mod debugging;
mod descriptors;
mod forwarding;
mod launching;
mod lifecycle;
mod limits;
mod quarantine;
mod rig;
mod secrets;
mod supervision;
