//! A Kubernetes controller that manages resources through unmodified Terraform providers.

// `clippy.toml` lists the clock, random numbers and I/O. The modules that must be pure deny them.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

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
mod shard;
#[cfg(test)]
mod simulation;
mod status;
mod text;
mod tfstate;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use trestle_telemetry::LogFormat;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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
    /// Show what `run` would do, and write nothing. Exits with 0 (no change), 2 (changes) or 1 (errors).
    Plan(commands::Plan),
    /// Print the CRDs that `run` would install.
    Crds(commands::Crds),
    /// Check manifests, with no cluster and no credentials. With --bridge, the provider judges them too.
    Validate(commands::Validate),
    /// Show the managed resources of every kind in one table, with the reason for each that is not Ready.
    Status(commands::Status),
    /// Print manifests for the resources in a Terraform state. With --yes, also write their records and Secrets.
    Import(commands::Import),
    /// List the records, or export them as Terraform state.
    Records(commands::Records),
    /// Free upjet's CRDs from Crossplane and stop upjet, keeping every object. Without --yes it shows its steps.
    TakeOver(commands::TakeOver),
    /// Rewrite objects so that upjet can read them. Stop the controller first.
    HandBack(commands::HandBack),
    /// Write a Crossplane package's crossplane.yaml and CRDs, as `crossplane xpkg build` takes them.
    Package(commands::Package),
    /// The entry point of that package: run the bridge and the controller in one container.
    RunPackage(commands::RunPackage),
    /// Print a script that completes these commands in a shell.
    Completions {
        /// The shell.
        shell: clap_complete::Shell,
    },
}

#[tokio::main]
async fn main() -> ExitCode {
    let Line { command, log_format } = Line::try_parse().unwrap_or_else(|error| {
        // For `plan`, 2 means changes, and a mistyped flag must not pass for that.
        if error.use_stderr() && std::env::args_os().any(|word| word == "plan") {
            let _ = error.print();
            std::process::exit(1);
        }
        error.exit()
    });
    // The client library logs bodies that it cannot parse, and a body may be a Secret.
    log_format.install("info,kube_client=off,kube_runtime=error");
    let done = |()| ExitCode::SUCCESS;
    let ended = match command {
        Command::Run(run) => run.execute().await.map(done),
        Command::Plan(plan) => plan.execute().await,
        Command::Status(status) => status.execute().await,
        Command::Import(import) => import.execute().await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Line::command(), "trestle-controller", &mut script);
            std::io::stdout().write_all(&script).map(done).map_err(Into::into)
        }
        Command::Records(records) => records.execute().await.map(done),
        Command::HandBack(hand_back) => hand_back.execute().await.map(done),
        Command::TakeOver(take_over) => take_over.execute().await.map(done),
        Command::Package(package) => package.execute().await.map(done),
        Command::RunPackage(run) => run.execute(log_format).await,
        Command::Crds(crds) => crds.execute().await.map(done),
        Command::Validate(validate) => validate.execute().await.map(done),
    };
    log_format.exit(ended)
}
