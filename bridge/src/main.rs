//! A gRPC sidecar that runs unmodified Terraform providers.
//!
//! A call enters through [`serve`] and is checked and routed by [`forward`]. [`supervise`] lends it a process,
//! which [`launch`] started from a binary in the [`catalog`]. Applies also pass through the [`journal`].
//! People ask the same processes through [`debug`].

mod catalog;
mod debug;
mod forward;
mod journal;
mod launch;
mod metrics;
mod options;
mod protocol;
mod serve;
mod supervise;

use std::process::ExitCode;

use clap::Parser;

use crate::options::Command;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

// A forwarded call passes through several tasks, and handing it between threads would cost more than its work.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Command::Serve(options) = Command::parse();
    let logs = options.log_format;
    logs.install("info");
    logs.exit(serve::run(options).await.map(|()| ExitCode::SUCCESS))
}
