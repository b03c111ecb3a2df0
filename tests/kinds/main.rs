//! Takes upstream's example of each kind through five steps, on a real provider and a fake cloud.
//!
//! A cloud takes part with a [`Cloud`] and a survey file, `CLOUD.yaml`. docs/compatibility.md has the method.

mod aws;
mod azure;
mod cases;
mod fit;
mod lane;
mod profile;
mod references;
mod report;
mod steps;
mod survey;
mod waits;
mod yandex;

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    fs::File,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};
use futures::future::try_join_all;
use serde_json::{Value as Json, json};
use trestle_tests::{Cluster, Pair, PairBuilder, Scratch, Stack, corpus, fake::Yandex, tools};

use crate::{azure::Subscription, cases::Case, lane::Lane, report::Report, steps::Failure, survey::Survey};

const PAIR: &str = "kinds";
/// The most cases for one cluster. The API server needs minutes and gigabytes for the CRDs of them all.
const BATCH: usize = 170;

/// What the run needs of a fake cloud.
trait Cloud: Sized {
    /// That of the provider, its built-in profile and its survey file.
    const NAME: &str;

    /// Starts it with whatever the examples take for granted.
    async fn start(stack: &Stack) -> Result<Self>;

    /// The pinned binary.
    fn provider() -> Result<PathBuf> {
        tools::provider(Self::NAME)
    }

    /// Starts the pair, with a provider that can reach the fake and nothing else.
    async fn serve<'a>(&self, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>>;

    /// Applies its ProviderConfig.
    async fn configure(&self, stack: &Stack) -> Result<()>;

    /// Aims a manifest at it.
    fn adapt(&self, _manifest: &mut Json) {}

    /// It is awkward only towards the examples that are tested.
    fn set_awkward(&self, _is_awkward: bool) {}

    /// Forgets every resource, and makes the given ones.
    fn reset(&self, _given: &BTreeMap<String, Json>) {}

    /// A line for each request so far, and whether it asked for a change.
    async fn requests(&self) -> Result<Vec<(String, bool)>>;

    async fn contents(&self) -> Result<Contents>;
}

/// Each line stays the same for as long as what it stands for exists.
#[derive(Default)]
struct Contents {
    resources: BTreeSet<String>,
    /// Values within them, for the kinds that only change another's resource.
    values: BTreeSet<String>,
}

#[derive(Clone, ValueEnum)]
enum Name {
    Aws,
    Azure,
    Yandex,
}

/// Creates, reads again, observes, rebuilds and deletes upstream's example of each kind.
#[derive(Parser)]
struct Options {
    cloud: Name,
    /// The Terraform provider's binary, if it is not the pinned one.
    #[arg(long, value_name = "FILE")]
    provider: Option<PathBuf>,
    /// The folder with upstream-examples.tar.xz or, for AWS, with a checkout of provider-upjet-aws.
    #[arg(long, value_name = "DIR")]
    upstream: PathBuf,
    /// Only the kinds whose names contain one of these words, such as `vpc/,Kafka`. A word that ends in `$` ends the name.
    #[arg(long, value_name = "WORDS", value_delimiter = ',')]
    kinds: Vec<String>,
    /// Only every Nth of the kinds that are expected to pass.
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Where to write each failure, with the last requests before it.
    #[arg(long, value_name = "FILE")]
    details: Option<PathBuf>,
}

#[tokio::main]
async fn main() -> Result<()> {
    let options = Options::parse();
    match options.cloud {
        Name::Aws => run::<aws::Account>(&options).await,
        Name::Azure => run::<Subscription>(&options).await,
        Name::Yandex => run::<Yandex>(&options).await,
    }
}

async fn run<C: Cloud>(options: &Options) -> Result<()> {
    let (started, survey, unpacked) = (Instant::now(), Survey::read(C::NAME)?, Scratch::new()?);
    let examples = if let Name::Aws = options.cloud {
        survey.examples(&options.upstream)?
    } else {
        corpus::unpack(&options.upstream.join("upstream-examples.tar.xz"), unpacked.path()).await?;
        survey.examples(unpacked.path())?
    };
    let named = named(options, &survey);
    let (wanted, lacking): (BTreeSet<_>, BTreeSet<_>) =
        named.into_iter().partition(|it| examples.main(it).is_some());
    let wanted = match options.sample {
        Some(step) => {
            wanted.into_iter().filter(|kind| survey.known(kind).is_none()).step_by(step.get()).collect()
        }
        None => wanted,
    };
    ensure!(!wanted.is_empty(), "no kind's name contains any of {:?}", options.kinds);
    let cases = cases::cases(&survey, &examples, |kind| wanted.contains(kind));
    let details = options.details.as_ref().map(File::create).transpose()?;
    let (numbered, mut failures) = (Vec::from_iter(cases.iter().enumerate()), Vec::new());
    for batch in numbered.chunks(cases.len().div_ceil(cases.len().div_ceil(BATCH))) {
        let scratch = Scratch::new()?;
        let taken = take::<C>(options, &survey, batch, details.as_ref(), scratch.path()).await;
        let taken = taken.inspect_err(|_| scratch.keep())?;
        if taken.iter().any(|failure| survey.known(&failure.kind).is_none()) {
            scratch.keep();
        }
        failures.extend(taken);
    }
    failures.sort_by(|one, other| one.title.cmp(&other.title));

    let subjects = cases.iter().flat_map(|case| &case.parts).filter(|part| part.is_subject);
    let tried = subjects.map(|part| part.example.kind.as_str()).collect();
    let report =
        Report::new(&survey, &tried, &failures, options.kinds.is_empty() && options.sample.is_none());
    if !lacking.is_empty() && options.sample.is_none() {
        println!(
            "{} kinds have no example in the archive:\n  {}",
            lacking.len(),
            Vec::from_iter(lacking).join(", ")
        );
    }
    println!("{report}It took {:.0?}.", started.elapsed());
    ensure!(report.is_met(), "the result is not the one that tests/kinds/{}.yaml expects", C::NAME);
    Ok(())
}

/// Takes the cases through their steps, on a cluster of their own.
async fn take<C: Cloud>(
    options: &Options,
    survey: &Survey,
    cases: &[(usize, &Case)],
    details: Option<&File>,
    dir: &Path,
) -> Result<Vec<Failure>> {
    let parts = cases.iter().flat_map(|(_, case)| &case.parts);
    let types: BTreeSet<_> = parts.map(|part| survey.profile.type_of(&part.example.kind)).collect();

    let stack = Stack::around(Cluster::start_unaudited(dir), dir).await?;
    for name in &survey.namespaces {
        stack.apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})).await?;
    }
    let clouds =
        try_join_all((0..survey.apart.unwrap_or(1).min(cases.len())).map(|_| C::start(&stack))).await?;
    let pair = stack.pair(PAIR, &Vec::from_iter(types).join(","));
    let pair = pair.flag("--scope", if survey.apart.is_some() { "namespaced" } else { "cluster" });
    let provider = options.provider.as_ref().map_or_else(C::provider, |it| Ok(it.canonicalize()?))?;
    let trestle = clouds[0].serve(pair, &provider).await?;

    let (queue, schemas) = (RefCell::new(cases.iter().copied()), RefCell::default());
    let lanes = clouds.into_iter().map(|cloud| Lane {
        stack: &stack,
        trestle: &trestle,
        survey,
        schemas: &schemas,
        details,
        cloud,
    });
    let failures = try_join_all(lanes.map(|lane| lane.work(|| queue.borrow_mut().next()))).await?;
    Ok(failures.into_iter().flatten().collect())
}

/// Starts a pair that has many lanes and many kinds.
async fn start_slowly(trestle: &Pair<'_>) -> Result<()> {
    trestle.bridge.set_flag("--max-processes", 72);
    trestle.start_bridge().await?;
    trestle.controller.spawn()?;
    // The API server takes minutes over hundreds of CRDs.
    while trestle.serving().await.is_err() {
        trestle.controller.pid()?;
    }
    Ok(())
}

fn named<'a>(options: &Options, survey: &'a Survey) -> Vec<&'a str> {
    let is_named = |kind: &&str| {
        options.kinds.is_empty() || options.kinds.iter().any(|word| format!("{kind}$").contains(word))
    };
    survey.profile.kinds().filter(|kind| survey.tries(kind)).filter(is_named).collect()
}
