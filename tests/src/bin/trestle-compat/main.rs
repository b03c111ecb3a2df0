//! `make compat`: how much of what upjet's users have written works with Trestle.

mod admission;
mod bucket;
mod controller;
mod ownership;
mod regions;
mod report;

use std::{fs, num::NonZeroUsize, path::PathBuf, time::Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use trestle_tests::{Scratch, Stack, corpus, fake::moto::Moto, tools};

use crate::{controller::Controller, report::Report};

/// A provider, and the counts below which it falls short.
struct Subject {
    provider: &'static str,
    /// The archive of its schema. Without one, the pinned binary gives the schema and judges the examples.
    schema: Option<&'static str>,
    /// The folder of its examples in their archive.
    examples: Option<&'static str>,
    types: usize,
    converted: usize,
    validated: usize,
}

/// The examples beyond these counts are faulty in themselves, as docs/compatibility.md sets out.
const SUBJECTS: [Subject; 5] = [
    Subject {
        provider: "aws",
        schema: None,
        examples: Some("provider-upjet-aws"),
        types: 1659,
        converted: 5806,
        validated: 5639,
    },
    Subject {
        provider: "google",
        schema: None,
        examples: Some("provider-upjet-gcp"),
        types: 1242,
        converted: 1768,
        validated: 1708,
    },
    Subject {
        provider: "azurerm",
        schema: None,
        examples: Some("provider-upjet-azure"),
        types: 1132,
        converted: 4746,
        validated: 4589,
    },
    Subject {
        provider: "yandex",
        schema: Some("yandex-0.150.0.schema.json.xz"),
        examples: Some("crossplane-provider-yc"),
        types: 184,
        converted: 81,
        validated: 0,
    },
    Subject {
        provider: "pagerduty",
        schema: Some("pagerduty-3.31.0.schema.json.xz"),
        examples: None,
        types: 50,
        converted: 0,
        validated: 0,
    },
];

/// Their examples are not in the archive, and their providers not among the usual tools.
const LARGE: [&str; 2] = ["aws", "google"];

/// Checks Trestle against the schemas and example manifests of Crossplane's providers.
#[derive(Parser)]
struct Options {
    /// The folder with the archives that docs/compatibility.md lists.
    #[arg(long, value_name = "DIR")]
    upstream: PathBuf,
    /// The folder with checkouts of provider-upjet-aws and provider-upjet-gcp.
    #[arg(long, value_name = "DIR")]
    upjet: Option<PathBuf>,
    /// Show the API server only every Nth CRD, with its examples.
    #[arg(long, value_name = "N", default_value = "1")]
    sample: NonZeroUsize,
    /// Check this provider alone.
    #[arg(long, value_parser = ["azurerm", "yandex", "pagerduty", "aws", "google", "moto"])]
    only: Option<String>,
    /// The prefix that `tools.sh --aws` prints.
    #[arg(long, value_name = "DIR")]
    aws: PathBuf,
    /// The prefix that `tools.sh --moto` prints.
    #[arg(long, value_name = "DIR")]
    moto: PathBuf,
    /// Where to list each object that failed a check, with the reason.
    #[arg(long, value_name = "FILE")]
    details: PathBuf,
}

#[tokio::main]
async fn main() -> Result<()> {
    let (options, started, scratch) = (Options::parse(), Instant::now(), Scratch::new()?);
    corpus::unpack(&options.upstream.join("upstream-examples.tar.xz"), scratch.path()).await?;

    let mut report = Report::default();
    let is_wanted = |provider| options.only.as_deref().is_none_or(|only| only == provider);
    for subject in SUBJECTS.iter().filter(|subject| is_wanted(subject.provider)) {
        if LARGE.contains(&subject.provider) && options.upjet.is_none() {
            ensure!(options.only.is_none(), "give UPJET=DIR: docs/compatibility.md says what it holds");
            println!("The examples of {} are not checked, since UPJET is not given.", subject.provider);
            continue;
        }
        eprintln!("Checking {}", subject.provider);
        check(subject, &options, &scratch, &mut report).await?;
    }
    if is_wanted("moto") {
        eprintln!("Checking aws on moto");
        check_aws(&options, &mut report).await?;
    }

    fs::write(&options.details, report.details())?;
    println!(
        "{report}\nEach failure is in {}. It took {:.0?}.",
        options.details.display(),
        started.elapsed()
    );
    ensure!(report.is_met(), "a count is below its floor");
    Ok(())
}

async fn check(subject: &Subject, options: &Options, scratch: &Scratch, report: &mut Report) -> Result<()> {
    let Subject { provider, .. } = subject;
    let upjet = options.upjet.as_deref().filter(|_| LARGE.contains(provider));
    let controller = match subject.schema {
        Some(archive) => Controller::with_schema(provider, &options.upstream.join(archive)).await?,
        None if upjet.is_some() => {
            Controller::with_bridge(provider, &tools::provider_under(&options.aws, provider)?).await?
        }
        None => Controller::with_bridge(provider, &tools::provider(provider)?).await?,
    };
    let judged = async {
        let Some(folder) = subject.examples else { return Ok(Vec::new()) };
        controller
            .validate(corpus::read(&upjet.unwrap_or(scratch.path()).join(folder).join("examples"))?)
            .await
    };
    let (crds, judged) = tokio::try_join!(controller.crds(), judged)?;
    report.row(provider, "types have a CRD", &controller::types(&crds), subject.types);

    let converted: Vec<_> = judged.iter().filter(|judged| judged.converts()).collect();
    let sample: Vec<_> = crds.iter().step_by(options.sample.get()).collect();
    let examples: Vec<_> = converted.iter().map(|judged| &judged.example).collect();
    let (crds, objects) = admission::submit(&sample, &examples).await?;
    report.row(provider, "CRDs are accepted by the API server", &crds, sample.len());
    if subject.examples.is_some() {
        let conversions: Vec<_> = judged.iter().map(|judged| judged.conversion()).collect();
        report.row(provider, "examples convert", &conversions, subject.converted);
        let floor = if options.sample.get() == 1 { converted.len() } else { objects.len().max(1) };
        report.row(provider, "of those are accepted by the API server", &objects, floor);
    }
    if subject.schema.is_none() {
        let validations: Vec<_> = converted.iter().map(|judged| judged.validation()).collect();
        report.row(provider, "of those pass the provider's Validate", &validations, subject.validated);
    }
    if let Some((upjet, folder)) = upjet.zip(subject.examples) {
        let failed = judged.iter().filter(|it| it.validation().failure.is_some()).map(|it| &it.example);
        let crds = upjet.join(folder).join("package/crds");
        let accepted = admission::accepted_upstream(&crds, &Vec::from_iter(failed)).await?;
        let mut outcomes = Vec::from_iter(judged.iter().map(|judged| judged.validation()));
        outcomes.retain(|it| it.failure.is_none() || accepted.contains(&it.title));
        let claim = "examples pass both, less the failures that upstream's CRDs refuse too";
        report.row(provider, claim, &outcomes, (outcomes.len() * 95).div_ceil(100));
    }
    Ok(())
}

async fn check_aws(options: &Options, report: &mut Report) -> Result<()> {
    let scratch = Scratch::new()?;
    let dir = scratch.path();
    let (stack, moto) = tokio::try_join!(Stack::start(dir), Moto::start(&options.moto, &options.aws, dir))?;
    let stories = ownership::check(&stack, &moto).await?;
    let regions = regions::check(&stack, &moto).await?;
    report.row("aws", "stories of regions and roles end well", &regions, regions.len());
    report.row("aws", "stories end with no resource lost or leaked", &stories, stories.len());
    // On another cluster, since the example profile has ProviderConfigs of its own in upjet's groups.
    let scratch = Scratch::new()?;
    let imports = bucket::import(&Stack::start(scratch.path()).await?, &moto).await?;
    report.row("aws", "observe-only Buckets are Ready in one pass", &imports, imports.len());
    Ok(())
}
