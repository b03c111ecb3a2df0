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
mod options;
mod protocol;
mod serve;
mod supervise;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

use crate::options::Command;

#[tokio::main]
async fn main() -> ExitCode {
    let Command::Serve(options) = Command::parse();
    let filter = EnvFilter::builder().with_default_directive(tracing::Level::INFO.into()).from_env_lossy();
    tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(io::stderr)
        // Reporting a failed write to stderr on stderr panics, so a full disk would end the bridge.
        .log_internal_errors(false)
        .with_ansi(io::stderr().is_terminal())
        .init();
    match serve::run(options).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
