//! `trestle-controller take-over`: frees upjet's CRDs from Crossplane, and stops upjet.
//!
//! It keeps nothing between steps. It surveys the cluster, takes the first step that is left, and surveys again, so
//! every check is repeated before every write and a run that was killed is simply run again.

mod refusals;
mod steps;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, ensure};
use futures::{StreamExt, TryStreamExt, stream};

use self::steps::{Step, steps};
use self::survey::{Item, Survey, Surveyor};
use super::plan::{Output, Planner, Subject};
use super::{Home, Selection, Socket};
use crate::cluster::{ApiError, Cluster};
use crate::object::{Key, PAUSED};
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
        let mut gate = Gate { planner: &planner, passed: None };
        let mut progress = Progress { title: "", left: 0, since: Instant::now() };
        loop {
            let survey = surveyor.survey().await.context("cannot read the cluster")?;
            gate.check(&survey).await.map_err(|error| anyhow!("{error:#}\n{}", left_as(&survey)))?;
            let steps = steps(&survey);
            let Some(step) = steps.first() else { break };
            if !self.yes {
                println!();
                steps.iter().zip(1..).for_each(|(step, number)| println!("{number}. {step}"));
                println!("Nothing was written: add --yes.");
                return Ok(());
            }
            let taken = match progress.note(step) < self.timeout {
                true => take(&cluster, step).await,
                false => Err(anyhow!("no progress in {:?}: {step}. {}", self.timeout, step.hint)),
            };
            taken.map_err(|error| anyhow!("{error:#}\n{}", left_as(&survey)))?;
        }
        match progress.title {
            "" => println!("No Crossplane package holds these CRDs, so there is nothing to do."),
            _ => println!("upjet is stopped and its CRDs are free. Now start Trestle with --take-over-crds."),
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
    let Some(write) = step.write else {
        tokio::time::sleep(LOOK_EVERY).await;
        return Ok(());
    };
    let send = async |item: &&Item| match cluster.send(&item.address, write(step.survey, item)).await {
        // The next survey shows what has become of it.
        Ok(_) | Err(ApiError::Conflict(_) | ApiError::NotFound(_)) => Ok(()),
        Err(error) => Err(anyhow!("cannot write {item}: {error}")),
    };
    stream::iter(&step.items).map(send).buffer_unordered(AT_ONCE).try_collect().await
}

struct Progress {
    title: &'static str,
    left: usize,
    since: Instant,
}

impl Progress {
    /// Prints a step when it begins, and returns for how long it has not advanced.
    fn note(&mut self, step: &Step) -> Duration {
        if self.title != step.title {
            println!("{step}");
        }
        if self.title != step.title || step.items.len() < self.left {
            *self = Self { title: step.title, left: step.items.len(), since: Instant::now() };
        }
        self.since.elapsed()
    }
}

/// Lets the steps go on only while nothing speaks against them.
struct Gate<'a> {
    planner: &'a Planner,
    /// The UID and generation of each object that this run has planned, once it has planned.
    passed: Option<HashSet<(String, i64)>>,
}

impl Gate<'_> {
    async fn check(&mut self, survey: &Survey) -> anyhow::Result<()> {
        let refusals = refusals::of(survey);
        ensure!(refusals.is_empty(), "refused:\n  {}", refusals.join("\n  "));

        // An object is paused only in the version that was planned, so those that are paused have passed.
        let version = |item: &Item| (item.object.uid().to_owned(), item.object.generation());
        let is_new = |item: &&Item| self.passed.as_ref().is_none_or(|all| !all.contains(&version(item)));
        let unplanned: Vec<_> = survey.unpaused_objects().filter(is_new).collect();
        if unplanned.is_empty() && (self.passed.is_some() || survey.revisions.is_empty()) {
            return Ok(());
        }
        let estate = self.planner.estate().await?;
        let groups: BTreeSet<_> =
            survey.crds.iter().filter_map(|crd| Some(crd.object.name().split_once('.')?.1)).collect();
        let mut subjects: Vec<_> = unplanned.iter().map(|item| as_if_resumed(item)).collect();
        subjects.extend(estate.unserved(|group| groups.contains(group), None).await?);
        let code = self.planner.plan(estate, subjects, Output::Text).await?;
        ensure!(
            code == 0,
            "refused: every object must be unchanged. Let upjet finish, or correct those above"
        );
        self.passed.get_or_insert_default().extend(unplanned.into_iter().map(version));
        Ok(())
    }
}

/// A paused object would be skipped, and it changes hands like any other.
fn as_if_resumed(Item { address, kind, object }: &Item) -> Subject {
    let mut object = object.clone();
    if let Some(annotations) = object.0["metadata"]["annotations"].as_object_mut() {
        annotations.remove(PAUSED);
    }
    let group = address.api_version.split('/').next().unwrap_or_default().to_owned();
    let key =
        Key { group, kind: kind.clone(), namespace: address.namespace.clone(), name: address.name.clone() };
    Subject { key, object: Ok(object) }
}
