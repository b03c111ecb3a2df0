//! Memory, descriptors and processes, compared within the last life of the controller and the bridge.
//!
//! A restart would hide a leak, so sampling begins once they are spared. The first quarter of that life warms them
//! up, and the second is compared with the last, under the same load and the same faults. Each is taken at
//! its lower quartile: a leak raises that, and a burst does not.

use std::{cell::RefCell, collections::HashSet, convert::Infallible, time::Duration};

use anyhow::{Result, ensure};
use procfs::process::{FDInfo, FDTarget, Process};
use tokio::time::sleep;

use crate::{
    family,
    site::{MAX_PROCESSES, Site},
};

const EVERY: Duration = Duration::from_secs(1);
/// A shorter life is still warming up when it ends.
const MATURE: Duration = Duration::from_secs(10 * 60);

struct Gauge {
    name: &'static str,
    /// How far it may rise in a mature life: by this share, and by this amount.
    leeway: (f64, f64),
    /// The same for a short life.
    early_leeway: (f64, f64),
}

/// In the order of a sample's values. A provider process takes about five of the bridge's descriptors.
const GAUGES: [Gauge; 8] = [
    Gauge { name: "Controller: heap and stacks, MB", leeway: (0.1, 2.0), early_leeway: (0.5, 10.0) },
    // Its pool grows with every burst of requests, and empties when the API server is killed.
    Gauge {
        name: "Controller: connections to the API server",
        leeway: (0.0, 150.0),
        early_leeway: (0.0, 300.0),
    },
    Gauge { name: "Controller: other descriptors", leeway: (0.0, 4.0), early_leeway: (0.0, 8.0) },
    Gauge { name: "Controller: threads", leeway: (0.0, 4.0), early_leeway: (0.0, 16.0) },
    Gauge { name: "Bridge: heap and stacks, MB", leeway: (0.1, 2.0), early_leeway: (0.5, 10.0) },
    Gauge { name: "Bridge: descriptors", leeway: (0.0, 15.0), early_leeway: (0.0, 50.0) },
    Gauge { name: "Bridge: threads", leeway: (0.0, 8.0), early_leeway: (0.0, 64.0) },
    Gauge { name: "Provider processes", leeway: (0.0, 3.0), early_leeway: (0.0, 9.0) },
];

type Sample = [f64; GAUGES.len()];

#[derive(Default)]
pub struct Meter {
    samples: RefCell<Vec<Sample>>,
}

impl Meter {
    /// Also fails if either process ends, since nothing kills it any more.
    pub async fn watch(&self, site: &Site<'_>) -> Result<Infallible> {
        site.spared.cancelled().await;
        loop {
            let (controller, bridge) = (site.pair.controller.pid()?, site.pair.bridge.pid()?);
            let providers = family::children(bridge)?;
            let ([a, b, c], [d, e, f]) = (usage(controller.as_raw_pid())?, usage(bridge.as_raw_pid())?);
            let pooled = connections(controller.as_raw_pid())?;
            // Counted after the listing, so that one that has ended and its successor are not both among them.
            let alive = providers.iter().filter(|provider| provider.is_alive()).count();
            ensure!(alive <= MAX_PROCESSES, "there are {alive} provider processes");
            if !site.calm.is_cancelled() {
                self.samples.borrow_mut().push([a, pooled, b - pooled, c, d, e, f, providers.len() as f64]);
            }
            sleep(EVERY).await;
        }
    }

    /// Prints the figures, and fails if one has risen.
    pub fn judge(&self) -> Result<()> {
        let samples = self.samples.borrow();
        let (quarter, life) = (samples.len() / 4, EVERY * u32::try_from(samples.len())?);
        ensure!(quarter > 0, "the last life was too short to measure");
        let (early, late) = (&samples[quarter..2 * quarter], &samples[samples.len() - quarter..]);
        let heading = format!("Lower quartiles, in a life of about {} s", life.as_secs());
        println!("\n{heading:<50}{:>8}{:>8}{:>8}{:>8}", "early", "late", "allowed", "peak");
        let mut risen = Vec::new();
        for (index, gauge) in GAUGES.iter().enumerate() {
            let [early, late] = [early, late].map(|samples| sorted(samples, index)[quarter / 4]);
            let peak = sorted(&samples, index)[samples.len() - 1];
            let (share, amount) = if life < MATURE { gauge.early_leeway } else { gauge.leeway };
            let allowed = early * (1.0 + share) + amount;
            println!("  {:<48}{early:>8.1}{late:>8.1}{allowed:>8.1}{peak:>8.1}", gauge.name);
            risen.extend((late > allowed).then_some(gauge.name));
        }
        ensure!(risen.is_empty(), "these are not flat: {risen:?}");
        Ok(())
    }
}

/// Memory, descriptors and threads. The pages of the program's file are left out: the kernel loads and drops them.
fn usage(pid: i32) -> Result<[f64; 3]> {
    let process = Process::new(pid)?;
    let status = process.status()?;
    let kibibytes = status.rssanon.unwrap_or_default() + status.vmswap.unwrap_or_default();
    Ok([kibibytes as f64 * 1024.0 / 1e6, process.fd_count()? as f64, status.threads as f64])
}

/// How many of its descriptors are TCP connections that both ends hold open.
fn connections(pid: i32) -> Result<f64> {
    const ESTABLISHED: &str = "01";
    let process = Process::new(pid)?;
    let table = std::fs::read_to_string(format!("/proc/{pid}/net/tcp"))?;
    let inode = |line: &str| {
        let mut fields = line.split_ascii_whitespace();
        fields.nth(3).filter(|state| *state == ESTABLISHED).and_then(|_| fields.nth(5)?.parse().ok())
    };
    let open: HashSet<u64> = table.lines().filter_map(inode).collect();
    let is_open = |fd: &FDInfo| matches!(fd.target, FDTarget::Socket(inode) if open.contains(&inode));
    Ok(process.fd()?.flatten().filter(is_open).count() as f64)
}

fn sorted(samples: &[Sample], index: usize) -> Vec<f64> {
    let mut values: Vec<_> = samples.iter().map(|sample| sample[index]).collect();
    values.sort_by(f64::total_cmp);
    values
}
