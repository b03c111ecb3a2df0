//! Takes upstream's example of each kind through five steps, on a real provider and a fake cloud.
//!
//! A cloud takes part with a [`Cloud`] and a survey file, `CLOUD.yaml`. docs/compatibility.md has the method.

mod order;
mod report;
mod steps;
mod survey;
mod yandex;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use serde_json::json;
use trestle_tests::{Pair, PairBuilder, Scratch, Stack, corpus, fake::Yandex};

use crate::{report::Report, steps::Run, survey::Survey};

/// What the run needs of a fake cloud.
trait Cloud: Sized {
    /// That of the provider, its built-in profile and its survey file.
    const NAME: &str;

    /// Starts it with whatever the examples take for granted.
    async fn start(dir: &Path) -> Result<Self>;

    /// Starts the pair, with its provider and the ProviderConfig `default` aimed at the fake.
    async fn connect<'a>(&self, stack: &Stack, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>>;

    /// A line for each request so far that asked for a change.
    async fn changes(&self) -> Result<Vec<String>>;

    /// A line for each thing that exists, which stays the same for as long as it does.
    async fn things(&self) -> Result<BTreeSet<String>>;
}

#[derive(Clone, ValueEnum)]
enum Name {
    Yandex,
}

/// Creates, reads again, observes, rebuilds and deletes upstream's example of each kind.
#[derive(Parser)]
struct Options {
    cloud: Name,
    /// The Terraform provider's binary.
    #[arg(long, value_name = "FILE")]
    provider: PathBuf,
    /// The folder with upstream-examples.tar.xz.
    #[arg(long, value_name = "DIR")]
    upstream: PathBuf,
    /// Only the kinds whose names contain one of these words, such as `vpc/,Kafka`, and what they refer to.
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    kinds: Vec<String>,
}

#[tokio::main]
async fn main() -> Result<()> {
    let (options, scratch) = (Options::parse(), Scratch::new()?);
    let outcome = match options.cloud {
        Name::Yandex => run::<Yandex>(&options, scratch.path()).await,
    };
    outcome.inspect_err(|_| scratch.keep())
}

async fn run<C: Cloud>(options: &Options, dir: &Path) -> Result<()> {
    let (started, survey, unpacked) = (Instant::now(), Survey::read(C::NAME)?, Scratch::new()?);
    corpus::unpack(&options.upstream.join("upstream-examples.tar.xz"), unpacked.path()).await?;
    let (examples, secrets) = survey.examples(unpacked.path())?;
    let is_wanted = |kind: &str| options.kinds.is_empty() || options.kinds.iter().any(|it| kind.contains(it));
    let examples = order::by_need(examples, is_wanted);
    ensure!(!examples.is_empty(), "no kind's name contains any of {:?}", options.kinds);

    let (stack, cloud) = tokio::try_join!(Stack::start(dir), C::start(dir))?;
    for name in &survey.namespaces {
        stack.apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})).await?;
    }
    for secret in secrets {
        stack.apply(secret).await?;
    }
    let pair = stack.pair(steps::PAIR, &survey.types()).flag("--scope", "cluster");
    let trestle = cloud.connect(&stack, pair, &options.provider.canonicalize()?).await?;

    let failures = Run::new(&stack, &trestle, &cloud, &survey).take(&examples).await?;
    let report = Report::new(&survey, &examples, failures, options.kinds.is_empty());
    println!("{report}It took {:.0?}.", started.elapsed());
    ensure!(report.is_met(), "the result is not the one that tests/kinds/{}.yaml expects", C::NAME);
    Ok(())
}
