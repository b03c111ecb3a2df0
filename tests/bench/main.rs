//! What `make bench` runs. Each figure is measured several times, beside its baseline.

mod aws;
mod bare;
mod burst;
mod chain;
mod estate;
mod gateway;
mod groups;
mod growth;
mod history;
mod importing;
mod meter;
mod polling;
mod quarantine;
mod reading;
mod shards;
mod site;
mod startup;
mod table;
mod unrelated;
mod upjet;
mod urgent;

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use procfs::Current;

/// Measures Trestle against a real API server, real azurerm and the fake Azure. It needs the machine alone.
#[derive(Parser)]
struct Line {
    /// The parts to run. By default all but `shards`, and `upjet` only with --peers.
    #[arg(value_delimiter = ',')]
    parts: Vec<Part>,
    /// How often each figure is measured.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=100))]
    runs: u8,
    /// The folder of other programs, which docs/peers.md describes.
    #[arg(long)]
    peers: Option<PathBuf>,
    /// Where the aws provider is installed.
    #[arg(long)]
    aws: PathBuf,
    /// The size of `shards`.
    #[arg(long, default_value_t = 50_000)]
    objects: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// 1,000 networks, beside upjet
    Upjet,
    /// A poll that finds nothing new, beside `tofu plan`
    Poll,
    /// A read through the bridge, beside one straight to the provider
    Read,
    /// 1,000 new objects, beside a client that only makes the API writes
    Burst,
    /// A chain of 100 objects, beside 100 single creates; and a source with 1,000 dependents
    Chain,
    /// Objects with a history of ten operations, beside new ones
    History,
    /// Creates while three objects crash the provider, beside creates without them
    Quarantine,
    /// A Terraform state of 10,000 resources, beside 1,000; and `status` of 10,000 objects, beside listing them
    Import,
    /// An ApplicationGateway with 1,000 listeners, beside one with 100
    Gateway,
    /// Start-up with 200 kinds, beside 5
    Startup,
    /// Start-up with 20 AWS kinds, beside the provider alone
    Aws,
    /// 10,000 objects, beside 1,000
    Estate,
    /// A large estate on two shards
    Shards,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Line { mut parts, runs, peers, aws, objects } = Line::parse();
    if parts.is_empty() {
        parts = Part::value_variants().to_vec();
        parts.retain(|part| *part != Part::Shards && (*part != Part::Upjet || peers.is_some()));
    }
    let peers = || anyhow::Ok(std::path::absolute(peers.as_ref().context("upjet needs PEERS=DIR")?)?);
    if parts.contains(&Part::Upjet) {
        upjet::check(&peers()?)?;
    }
    let (cpu, memory) = (procfs::CpuInfo::current()?, procfs::Meminfo::current()?);
    let model = cpu.model_name(0).unwrap_or("unknown");
    println!("{} cores ({model}), {} GiB. Medians, with ranges.", cpu.num_cores(), memory.mem_total >> 30);
    let runs = usize::from(runs);
    for part in parts {
        table::begin(part.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string)));
        match part {
            Part::Upjet => upjet::measure(runs, &peers()?).await?,
            Part::History => history::measure(runs).await?,
            Part::Quarantine => quarantine::measure(runs).await?,
            Part::Aws => aws::measure(runs, &aws).await?,
            Part::Shards => shards::measure(objects).await?,
            Part::Poll => polling::measure(runs).await?,
            Part::Read => reading::measure(runs).await?,
            Part::Burst => burst::measure(runs).await?,
            Part::Chain => chain::measure(runs).await?,
            Part::Import => importing::measure(runs).await?,
            Part::Gateway => gateway::measure(runs).await?,
            Part::Startup => startup::measure(runs).await?,
            Part::Estate => estate::measure(runs).await?,
        }
    }
    Ok(())
}
