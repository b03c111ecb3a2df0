//! A Kubernetes controller that manages resources through unmodified Terraform providers.

mod api;
mod bridge;
mod cluster;
mod commands;
mod digest;
mod object;
mod options;
mod profile;
mod queue;
mod reconcile;
mod record;
#[cfg(test)]
mod simulation;
mod status;

use std::process::ExitCode;

use clap::Parser;
use trestle_telemetry::LogFormat;

/// Manages resources through unmodified Terraform providers, as Kubernetes objects.
#[derive(Parser)]
#[command(name = "trestle-controller", version)]
struct Line {
    #[command(subcommand)]
    command: Command,
    /// How to write the log, which goes to standard error. RUST_LOG sets its level.
    #[arg(long, global = true, env = "TRESTLE_LOG_FORMAT", value_enum, default_value = "text")]
    log_format: LogFormat,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Install the CRDs and reconcile their objects. The cluster is found as kubectl finds it.
    Run(commands::Run),
    /// Print the CRDs that `run` would install.
    Crds(commands::Crds),
    /// Check manifests, with no cluster and no credentials. With --bridge, the provider judges them too.
    Validate(commands::Validate),
}

#[tokio::main]
async fn main() -> ExitCode {
    let Line { command, log_format } = Line::parse();
    // The client library logs bodies that it cannot parse, and a body may be a Secret.
    log_format.install("info,kube_client=off,kube_runtime=error");
    let ended = match command {
        Command::Run(run) => run.execute().await,
        Command::Crds(crds) => crds.execute().await,
        Command::Validate(validate) => validate.execute().await,
    };
    log_format.exit(ended.map(|()| ExitCode::SUCCESS))
}
