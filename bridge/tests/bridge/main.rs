//! The real bridge binary with real providers. Only the API behind them is faked.

mod applies;
mod descriptors;
mod forwarding;
mod launching;
mod lifecycle;
mod rig;
mod supervision;
