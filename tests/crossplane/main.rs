//! Trestle under real Crossplane, with real functions and a real upjet provider. `make test-peers` runs it on the
//! node of `tests/pod/run.sh`.

mod compositions;
mod crossplane;
mod moving;
mod package;
mod registry;
mod upjet;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use trestle_tests::{Cluster, Stack, node};

use crate::{crossplane::Crossplane, registry::Registry};

#[derive(Parser)]
struct Line {
    /// The folder that docs/peers.md describes.
    peers: PathBuf,
    /// Runs only the parts with this in their name: compositions, package, take-over, swap.
    #[arg(default_value = "")]
    only: String,
    /// How often to take an estate over and hand it back.
    #[arg(long, default_value_t = 20)]
    rounds: usize,
}

pub struct World {
    stack: Stack,
    registry: Registry,
    crossplane: Crossplane,
}

#[tokio::main]
async fn main() -> Result<()> {
    let Line { peers, only, rounds } = Line::parse();
    let parts = ["compositions", "package", "take-over", "swap"].map(|part| part.contains(&only));
    ensure!(parts.contains(&true), "no test has {only:?} in its name");
    let [compositions, package, take_over, swap] = parts;

    node::address()?;
    let (dir, kubeconfig) = (node::folder("stack")?, PathBuf::from(std::env::var("KUBECONFIG")?));
    let stack = Stack::around(Cluster::attach(&kubeconfig, &dir), &dir).await?;
    let registry = Registry::start(peers).await?;
    let world =
        World { crossplane: Crossplane::install(&registry, stack.cluster.client()).await?, stack, registry };
    if compositions {
        compositions::tell(&world).await?;
    }
    if package {
        package::tell(&world).await?;
    }
    if take_over || swap {
        moving::tell(&world, take_over.then_some(rounds), swap).await?;
    }
    Ok(())
}
