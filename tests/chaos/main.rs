//! What `make chaos` runs: users edit and delete objects at random while everything around them fails.
//!
//! | Claim | Judged in |
//! |---|---|
//! | No `Ready` is false, and nothing is created twice or outlives its object | `oracle.rs`, as the objects change |
//! | The cloud equals the manifests, and nothing else is left | `audit.rs`, at the end |
//! | Memory, descriptors and processes are flat | `flatness.rs`, within one life of the controller and the bridge |

mod api;
mod audit;
mod cloud;
mod family;
mod faults;
mod flatness;
mod manifest;
mod oracle;
mod person;
mod site;
mod tally;
mod user;
mod versions;

use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use clap::Parser;
use futures::{TryStreamExt, stream::FuturesUnordered};
use tokio::time::sleep;
use trestle_tests::{Cluster, Scratch, Stack};

use crate::{flatness::Meter, site::Site, user::User};

/// Runs real providers under faults, and checks Trestle's guarantees against the clouds.
#[derive(Parser)]
struct Line {
    /// How long the faults go on. A short run takes longer if it has not yet had each of them.
    #[arg(long, default_value = "1m", value_parser = trestle_telemetry::duration)]
    duration: Duration,
    /// Fixes what each user does and the order of the faults, though not how they interleave. Random by default.
    #[arg(long)]
    seed: Option<u32>,
    /// How many objects there are at a time.
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..))]
    objects: u16,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Line { duration, seed, objects } = Line::parse();
    let seed = seed.unwrap_or_else(rand::random);
    let command = format!("make chaos DURATION={}s SEED={seed} OBJECTS={objects}", duration.as_secs_f64());
    let dir = Scratch::new()?;
    println!("{command}\nThe logs are in {}, where chaos.log has the story.", dir.path().display());
    let outcome = async {
        let stack = Stack::around(Cluster::start_unaudited(dir.path()), dir.path()).await?;
        run(&Site::start(&stack, seed, duration).await?, objects.into()).await
    };
    outcome.await.inspect_err(|_| dir.keep()).with_context(|| format!("`{command}` failed"))
}

async fn run(site: &Site<'_>, objects: usize) -> Result<()> {
    let (mailboxes, watches) = versions::watch(site.stack.cluster.client(), objects);
    let users = mailboxes.into_iter().enumerate().map(|(seat, inbox)| User::new(site, seat, inbox).live());
    // Not `try_join_all`, which holds an error back until the users before it have finished.
    let users = FuturesUnordered::from_iter(users);
    let mut signals = trestle_telemetry::StopSignals::listen()?;
    let meter = Meter::default();
    let story = async {
        let (objects, ()) = tokio::try_join!(users.try_collect(), faults::play(site))?;
        site.tally.say("Every object is Ready.");
        audit::check(site, objects).await
    };
    let outcome = tokio::select! {
        outcome = story => outcome,
        Err(error) = meter.watch(site) => Err(error),
        () = signals.next() => Err(anyhow!("it was interrupted")),
        () = watches => unreachable!("a watch never ends"),
        () = show_progress(site) => unreachable!("there is always more to show"),
    };
    site.tally
        .print(&[("Azure", site.stack.azure.weather.mishaps()), ("REST", site.stack.rest.weather.mishaps())]);
    // A long run's figures are worth printing whatever else has failed.
    let flatness = meter.judge();
    outcome.and(flatness)?;
    site.pair.terminate().await?;
    println!(
        "\nThe cloud equals the manifests, nothing was created twice or leaked, and no Ready was false."
    );
    Ok(())
}

async fn show_progress(site: &Site<'_>) {
    loop {
        sleep((site.duration / 60).max(Duration::from_secs(15))).await;
        site.tally.say(&site.tally.progress());
        let awaited = site.awaited.borrow();
        if site.calm.is_cancelled() && !awaited.is_empty() {
            let some = Vec::from_iter(awaited.iter().take(3));
            site.tally.say(&format!("Waiting for {} objects, such as {some:?}", awaited.len()));
        }
    }
}
