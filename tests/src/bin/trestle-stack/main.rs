//! What `make demo`, `make up` and `make down` run.

mod background;
mod demo;
mod kafka;
mod narrator;
mod progress;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use tokio::signal::unix::{SignalKind, signal};
use trestle_tests::{Pair, Stack};

use crate::progress::step;

/// Trestle on loopback, with a real control plane, real providers and a fake Azure.
#[derive(Parser)]
enum Command {
    /// Show a create, a rejected update, its repair and a password rotation, then clean up
    Demo {
        /// Show a Kafka user's password instead, on the terraform-provider-yandex at this path and a fake Yandex Cloud
        #[arg(long, value_name = "PATH")]
        yandex: Option<PathBuf>,
    },
    /// Leave the stack running, with its state in .stack
    Up,
    /// End that stack and remove .stack
    Down,
    /// The process that `up` leaves behind
    #[command(hide = true)]
    Serve,
}

#[tokio::main]
async fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Demo { yandex } => demo::run(yandex.as_deref()).await,
        Command::Up => background::up().await,
        Command::Down => background::down().await,
        Command::Serve => background::serve().await,
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("Failed: {error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn start_stack(dir: &Path) -> Result<Stack> {
    step("Starting etcd, kube-apiserver, PostgreSQL and a fake Azure", Stack::start(dir)).await
}

async fn start_trestle(stack: &Stack) -> Result<Pair<'_>> {
    let pair = stack.pair("trestle", Stack::RESOURCES).unsharded().prepare().await?;
    step(
        "Starting the bridge with the azurerm, postgresql, random and restapi providers",
        pair.start_bridge(),
    )
    .await?;
    step("Starting the controller, which makes CRDs from their schemas", pair.start_controller()).await?;
    step("Applying their ProviderConfigs", stack.configure_providers()).await?;
    Ok(pair)
}

/// Returns on Ctrl-C or SIGTERM.
async fn interrupted() -> Result<()> {
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    tokio::select! {
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
    }
}
