//! The loops without which a program is of no use, and whether they still run.

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use futures::FutureExt;
use tokio::sync::SetOnce;

const BEAT_EVERY: Duration = Duration::from_secs(5);
/// Long enough for a node that is short of CPU.
const STUCK_AFTER: Duration = Duration::from_secs(60);

pub(crate) static LOOPS: LazyLock<Loops> = LazyLock::new(Loops::default);

#[derive(Default)]
pub(crate) struct Loops {
    /// Each with its name, and when its task last ran.
    running: Mutex<BTreeMap<u64, (String, Instant)>>,
    death: SetOnce<String>,
}

/// Runs a loop that must not end. `/healthz` fails if it returns or panics, or if its task is blocked.
/// Dropping the future is no failure.
pub fn supervised<F: Future>(name: &str, work: F) -> impl Future<Output = ()> + use<F> {
    LOOPS.supervise(name.to_owned(), work)
}

/// Runs a step of such a loop that should take moments. `/healthz` fails for as long as it is stuck.
pub async fn brief<F: Future>(name: &str, step: F) -> F::Output {
    let _entry = LOOPS.enter(name.to_owned());
    step.await
}

/// Waits until a supervised loop has ended, and says which.
pub async fn dead_loop() -> &'static str {
    LOOPS.death.wait().await
}

impl Loops {
    async fn supervise(&self, name: String, work: impl Future) {
        let entry = self.enter(name.clone());
        let beat = async {
            loop {
                tokio::time::sleep(BEAT_EVERY).await;
                self.with(|all| all.insert(entry.1, (name.clone(), Instant::now())));
            }
        };
        let death = tokio::select! {
            ended = AssertUnwindSafe(work).catch_unwind() => format!("{name} has {}", if ended.is_ok() { "ended" } else { "panicked" }),
            never = beat => never,
        };
        tracing::error!("{death}");
        let _ = self.death.set(death);
    }

    fn enter(&self, name: String) -> Entry<'_> {
        self.with(|all| {
            let number = all.last_key_value().map_or(0, |(last, _)| last + 1);
            all.insert(number, (name, Instant::now()));
            Entry(self, number)
        })
    }

    pub(crate) fn fault(&self, now: Instant) -> Option<String> {
        let stuck = |(name, beat): &(String, Instant)| {
            (now > *beat + STUCK_AFTER).then(|| format!("{name} is stuck"))
        };
        self.death.get().cloned().or_else(|| self.with(|all| all.values().find_map(stuck)))
    }

    fn with<T>(&self, look: impl FnOnce(&mut BTreeMap<u64, (String, Instant)>) -> T) -> T {
        look(&mut self.running.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

struct Entry<'a>(&'a Loops, u64);

impl Drop for Entry<'_> {
    fn drop(&mut self) {
        self.0.with(|all| all.remove(&self.1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_loop_that_returns_or_panics_is_a_fault() {
        let (returned, panicked) = (Loops::default(), Loops::default());
        returned.supervise("a watch".to_owned(), async {}).await;
        panicked.supervise("a watch".to_owned(), async { panic!("a bug") }).await;
        let faults = [returned, panicked].map(|loops| loops.fault(Instant::now()).unwrap());
        assert_eq!(faults, ["a watch has ended", "a watch has panicked"]);
    }

    #[tokio::test]
    async fn a_loop_whose_task_does_not_run_is_a_fault_and_one_that_was_stopped_is_none() {
        let loops = Loops::default();
        let mut watch = Box::pin(loops.supervise("a watch".to_owned(), std::future::pending::<()>()));
        assert!(watch.as_mut().now_or_never().is_none());
        let later = Instant::now() + STUCK_AFTER * 2;
        assert_eq!(
            [Instant::now(), later].map(|at| loops.fault(at)),
            [None, Some("a watch is stuck".to_owned())]
        );
        drop(watch);
        assert_eq!(loops.fault(later), None);
    }
}
