//! Counts a bridge's provider processes as the kernel has them, since the bridge's own count is what is tested.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Result};
use procfs::process::{Process, all_processes};
use tokio::{net::UnixStream, time::sleep};
use tokio_util::task::AbortOnDropHandle;
use trestle_tests::Pair;

const INTERVAL: Duration = Duration::from_millis(100);

pub struct Census {
    most: Arc<AtomicUsize>,
    _sampler: AbortOnDropHandle<()>,
}

impl Census {
    pub async fn begin(trestle: &Pair<'_>) -> Result<Census> {
        let peer = UnixStream::connect(trestle.socket()).await?.peer_cred()?;
        let bridge = peer.pid().context("the bridge has no pid")?;
        let most = Arc::new(AtomicUsize::new(0));
        let record = most.clone();
        let sampler = tokio::spawn(async move {
            loop {
                record.fetch_max(children(bridge), Ordering::Relaxed);
                sleep(INTERVAL).await;
            }
        });
        Ok(Census { most, _sampler: AbortOnDropHandle::new(sampler) })
    }

    pub fn most_at_once(&self) -> usize {
        self.most.load(Ordering::Relaxed)
    }
}

pub fn starts(trestle: &Pair<'_>) -> Result<usize> {
    Ok(trestle.bridge.logs()?.matches("started a provider").count())
}

/// A walk takes time, and may meet both a process and its successor. Those that outlive it ran together.
fn children(parent: i32) -> usize {
    let runs =
        |it: &Process| it.stat().is_ok_and(|stat| stat.ppid == parent && !matches!(stat.state, 'Z' | 'X'));
    let met: Vec<_> = all_processes().into_iter().flatten().flatten().filter(runs).collect();
    met.into_iter().filter(runs).count()
}
