//! Ends the processes that are idle, and has those replaced whose credentials may have expired.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};
use trestle_telemetry::{blocking, brief};

use super::{Process, Supervisor};

const EVERY: Duration = Duration::from_secs(1);
/// An instance has more than one process only for calls that overlap, so the others are not kept for long.
const EXTRA_IDLE_TIMEOUT: Duration = Duration::from_secs(60);
/// A file that keeps changing must not cost a start for every call.
const MIN_AGE: Duration = Duration::from_secs(5);

impl Supervisor {
    /// Runs until it is dropped.
    pub(crate) async fn keep_up(self: Arc<Self>, idle_timeout: Duration, max_age: Duration) {
        loop {
            sleep(EVERY.min(idle_timeout / 4)).await;
            let processes: Vec<_> = self.slots().flat_map(|slot| slot.look().processes.clone()).collect();
            let check = move || processes.iter().for_each(|process| check_age(process, max_age));
            brief("the check of providers' files", blocking(check)).await;
            for slot in self.slots() {
                let mut timeout = idle_timeout;
                slot.look().retire(|process| {
                    let load = process.load();
                    let ends = load.lane.is_none() && (load.aged || load.since.elapsed() >= timeout);
                    if !ends && !load.aged {
                        timeout = timeout.min(EXTRA_IDLE_TIMEOUT);
                    }
                    ends
                });
            }
            for provider in self.providers.values() {
                provider.forget_vacant_instances(Instant::now());
                provider.quarantine.lock().forgive(Instant::now());
            }
        }
    }
}

fn check_age(process: &Process, max_age: Duration) {
    let (load, pid) = (process.load(), process.plugin.pid);
    let why = match load.opened.elapsed() {
        _ if load.aged => return,
        age if age >= max_age => "it has reached --max-process-age",
        age if age >= MIN_AGE && process.files_have_changed() => "a file that it may have read has changed",
        _ => return,
    };
    tracing::info!(provider = process.plugin.provider, pid, "replacing a process: {why}");
    process.mark_aged();
}
