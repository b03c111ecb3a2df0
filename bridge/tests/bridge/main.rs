//! The real bridge binary with real providers. Only the API behind them is faked.

mod applies;
mod calls;
mod debugging;
mod descriptors;
mod forwarding;
mod launching;
mod lifecycle;
mod limits;
mod rig;
mod secrets;
mod supervision;
