//! From the start of the controller until it serves, with few kinds and with many.

use std::{collections::BTreeMap, time::Instant};

use anyhow::Result;
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    meter::{Shares, memory, ms_since},
    site::Site,
    table::{Samples, compare},
};

#[derive(Deserialize)]
struct Profile {
    resources: BTreeMap<String, IgnoredAny>,
}

struct Run {
    first_start: f64,
    restart: f64,
    memory: Shares,
}

pub async fn measure(runs: usize) -> Result<()> {
    let (mut few, mut many) = (Vec::new(), Vec::new());
    for _ in 0..runs {
        few.push(run(5).await?);
        many.push(run(200).await?);
    }
    let row = |name, figure: fn(&Run) -> f64| {
        compare(name, &Samples::of(&many, figure), &Samples::of(&few, figure));
    };
    row("First start, which installs the CRDs, s", |run| run.first_start / 1e3);
    row("Restart, s", |run| run.restart / 1e3);
    row("Memory of controller and bridge, MB", |run| run.memory.trestle());
    row("Memory of the API server and etcd, MB", |run| run.memory.control_plane);
    Ok(())
}

async fn run(kinds: usize) -> Result<Run> {
    let profile: Profile = serde_saphyr::from_str(include_str!("../../controller/profiles/azurerm.yaml"))?;
    let spacing = profile.resources.len() / kinds;
    let types: Vec<_> = profile.resources.into_keys().step_by(spacing).take(kinds).collect();

    let site = Site::new().await?;
    let trestle = site.stack.pair("trestle", &types.join(",")).unsharded().flag("--scope", "cluster");
    let trestle = trestle.prepare().await?;
    let start = Instant::now();
    trestle.start().await?;
    let first_start = ms_since(start);
    trestle.terminate().await?;
    let start = Instant::now();
    trestle.start().await?;
    Ok(Run { first_start, restart: ms_since(start), memory: memory()? })
}
