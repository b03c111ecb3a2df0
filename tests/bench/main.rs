//! What `make bench` runs. Each figure is measured several times, beside its baseline.

mod bare;
mod burst;
mod chain;
mod estate;
mod gateway;
mod groups;
mod growth;
mod importing;
mod meter;
mod polling;
mod reading;
mod site;
mod startup;
mod table;
mod unrelated;
mod urgent;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use procfs::Current;

/// Measures Trestle against a real API server, real azurerm and the fake Azure. It needs the machine alone.
#[derive(Parser)]
struct Line {
    /// The parts to run. By default, all.
    #[arg(value_delimiter = ',')]
    parts: Vec<Part>,
    /// How often each figure is measured.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=100))]
    runs: u8,
}

#[derive(Clone, Copy, ValueEnum)]
enum Part {
    /// A poll that finds nothing new, beside `tofu plan`
    Poll,
    /// A read through the bridge, beside one straight to the provider
    Read,
    /// 1,000 new objects, beside a client that only makes the API writes
    Burst,
    /// A chain of 100 objects, beside 100 single creates; and a source with 1,000 dependents
    Chain,
    /// A Terraform state of 10,000 resources, beside 1,000; and `status` of 10,000 objects, beside listing them
    Import,
    /// An ApplicationGateway with 1,000 listeners, beside one with 100
    Gateway,
    /// Start-up with 200 kinds, beside 5
    Startup,
    /// 10,000 objects, beside 1,000
    Estate,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Line { parts, runs } = Line::parse();
    let (cpu, memory) = (procfs::CpuInfo::current()?, procfs::Meminfo::current()?);
    let model = cpu.model_name(0).unwrap_or("unknown");
    println!("{} cores ({model}), {} GiB. Medians, with ranges.", cpu.num_cores(), memory.mem_total >> 30);
    let runs = usize::from(runs);
    for part in if parts.is_empty() { Part::value_variants() } else { &parts } {
        table::begin(part.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string)));
        match part {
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
