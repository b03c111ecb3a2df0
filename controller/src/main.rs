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

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::Parser;
use tracing_subscriber::EnvFilter;

/// Manages resources through unmodified Terraform providers, as Kubernetes objects.
#[derive(Parser)]
#[command(version)]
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
    let command = Command::parse();
    // The client library logs bodies that it cannot parse, and a body may be a Secret.
    let filter = EnvFilter::try_from_default_env()
        .unwrap_or_else(|_| EnvFilter::new("info,kube_client=off,kube_runtime=error"));
    let logs =
        tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(std::io::stderr);
    logs.with_ansi(std::io::stderr().is_terminal()).init();
    let ended = match command {
        Command::Run(run) => run.execute().await,
        Command::Crds(crds) => crds.execute().await,
        Command::Validate(validate) => validate.execute().await,
    };
    match ended {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
