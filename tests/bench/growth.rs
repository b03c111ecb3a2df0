//! Brings an installation to a size, and measures its creates, restarts, polls and memory there.

use std::time::Instant;

use anyhow::Result;
use trestle_tests::Pair;

use crate::{
    groups::Groups,
    meter::{Cost, Shares, memory, ms_since, peak_memory},
    site::{NEVER, Site},
};

const ROUNDS: usize = 5;
/// The same at every size. It is twelve times what 10,000 objects cause by default, which keeps the rounds short.
const POLLS_A_SECOND: usize = 200;
/// How many objects are created for one sample of a create's cost.
const BATCH: usize = 250;

pub struct Size {
    pub objects: usize,
    pub creates: Vec<Cost>,
    /// From the start of the process until it has looked at every object, in ms.
    pub restarts: Vec<f64>,
    pub polls: Vec<Cost>,
    /// After each round of polls.
    pub memory: Vec<Shares>,
    pub peak_while_creating: Shares,
    /// From a restart on.
    pub peak_while_polling: Shares,
}

/// It leaves the controller polling.
pub async fn grow(
    site: &Site,
    trestle: &Pair<'_>,
    groups: &mut Groups,
    objects: usize,
    runs: usize,
) -> Result<Size> {
    restart(trestle, NEVER).await?;
    let batch = BATCH.min((objects - groups.count - 1) / runs);
    groups.add(objects - groups.count - runs * batch).await?;
    let (mut creates, mut restarts, mut polls, mut after_rounds) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..runs {
        creates.push(groups.add(batch).await?);
    }
    let peak_while_creating = peak_memory()?;
    for _ in 0..runs {
        restarts.push(restart(trestle, NEVER).await?);
    }
    restart(trestle, &format!("{}s", objects / POLLS_A_SECOND)).await?;
    // The first poll after a restart plans.
    site.polls(objects).await?;
    for _ in 0..ROUNDS {
        polls.push(site.polls(objects).await?);
        after_rounds.push(memory()?);
    }
    let peak_while_polling = peak_memory()?;
    Ok(Size {
        objects,
        creates,
        restarts,
        polls,
        memory: after_rounds,
        peak_while_creating,
        peak_while_polling,
    })
}

pub async fn restart(trestle: &Pair<'_>, poll: &str) -> Result<f64> {
    trestle.controller.terminate().await?;
    trestle.controller.set_flag("--poll", poll);
    let start = Instant::now();
    trestle.start_controller().await?;
    let has_resumed = async || {
        let metrics = trestle.controller.http_get("/metrics").await;
        metrics.is_ok_and(|(_, text)| text.contains("trestle_queue_depth{cause=\"startup\"} 0"))
    };
    trestle.controller.until("every object has been looked at", has_resumed).await?;
    Ok(ms_since(start))
}
