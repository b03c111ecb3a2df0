//! `trestle-controller take-over`: frees upjet's CRDs from Crossplane, and stops upjet.
//!
//! It keeps nothing between steps. It surveys the cluster, takes the first step that is left, and surveys again, so
//! every check is repeated before every write and a run that was killed is simply run again.

mod gate;
mod refusals;
mod steps;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use futures::{StreamExt, TryStreamExt, stream};

use self::gate::Gate;
use self::steps::{Step, steps};
use self::survey::{Item, Survey, Surveyor};
use super::plan::Planner;
use super::{Home, Selection, Socket};
use crate::cluster::{ApiError, Cluster};
use crate::digest::Digest;
use crate::options::{Options, duration};

const AT_ONCE: usize = 8;
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
pub struct TakeOver {
    #[command(flatten)]
    socket: Socket,
    #[command(flatten)]
    selection: Selection,
    /// Take the steps. Without it they are only shown.
    #[arg(long)]
    yes: bool,
    /// How long a step may make no progress.
    #[arg(long, default_value = "5m", value_parser = duration, value_name = "DURATION")]
    timeout: Duration,
    #[command(flatten)]
    options: Options,
}

impl TakeOver {
    pub async fn execute(self) -> anyhow::Result<()> {
        let (_, cluster) = Home { namespace: self.options.namespace.clone() }.connect().await?;
        let planner = Planner::connect(&self.socket, &self.selection, self.options).await?;
        let surveyor = Surveyor::new(&cluster, &planner.catalog).await?;
        let mut gate = Gate { planner: &planner, passed: HashSet::new() };
        // When each step, with the very items that it has, was first due; and the title of the last one taken.
        let (mut due_since, mut last) = (HashMap::new(), None);
        loop {
            let survey = surveyor.survey().await.context("cannot read the cluster")?;
            let stopped = |error| anyhow!("{error:#}\n{}", left_as(&survey));
            let steps = steps(&survey);
            let Some(step) = steps.first() else { break };
            let is_next = last != Some(step.title);
            gate.check(&survey, last.is_none() || (is_next && step.is_final)).await.map_err(stopped)?;
            if !self.yes {
                println!();
                steps.iter().zip(1..).for_each(|(step, number)| println!("{number}. {step}"));
                println!("Nothing was written: add --yes.");
                return Ok(());
            }
            if is_next {
                println!("{step}");
            }
            last = Some(step.title);
            let addresses: Vec<_> = step.items.iter().map(ToString::to_string).collect();
            match due_since.entry(Digest::of((step.title, addresses))) {
                Entry::Vacant(first_time) => drop(first_time.insert(Instant::now())),
                Entry::Occupied(since) if since.get().elapsed() < self.timeout => {
                    tokio::time::sleep(LOOK_EVERY).await
                }
                Entry::Occupied(_) => {
                    return Err(stopped(anyhow!("no progress in {:?}: {step}. {}", self.timeout, step.hint)));
                }
            }
            take(&cluster, step).await.map_err(stopped)?;
        }
        match last {
            None => println!("No Crossplane package holds these CRDs, so there is nothing to do."),
            Some(_) => println!(
                "upjet is stopped and its CRDs are free. Now start Trestle with --take-over-crds, which resumes the objects."
            ),
        }
        Ok(())
    }
}

/// What a person must know when it stops short.
fn left_as(survey: &Survey) -> &'static str {
    match survey.has_begun() {
        true => "The take-over has begun, and its objects stay paused: run it again to finish.",
        false => "Nothing was changed.",
    }
}

async fn take(cluster: &Cluster, step: &Step<'_>) -> anyhow::Result<()> {
    let Some(write) = step.write else { return Ok(()) };
    let send = async |item: &&Item| match cluster.send(&item.address, write(step.survey, item)).await {
        // The next survey shows what has become of it.
        Ok(_) | Err(ApiError::Conflict(_) | ApiError::NotFound(_)) => Ok(()),
        Err(error) => Err(anyhow!("cannot write {item}: {error}")),
    };
    stream::iter(&step.items).map(send).buffer_unordered(AT_ONCE).try_collect().await
}
