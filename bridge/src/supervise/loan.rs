//! One call on a process that the quarantine has chosen, which then learns how the call went.

use std::{pin::pin, sync::Arc, time::Duration};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, sleep},
};
use tokio_util::sync::CancellationToken;
use tonic::Status;

use super::{Errand, Error, Lane, Lease, Supervisor, Target, quarantine::Quarantine};
use crate::protocol::rpc::{Route, Rpc};

/// An apply on trial that has run for so long is taken for safe. Waiting for its end could hold others up for hours.
const PROBATION: Duration = Duration::from_secs(5);
/// How long a provider gets to answer after StopProvider, which some ignore.
const STOP_GRACE: Duration = Duration::from_secs(30);

pub(crate) struct Loan {
    pub(crate) process: Lease,
    errand: Errand,
    lane: Lane,
    quarantine: Arc<Mutex<Quarantine>>,
    /// Its turn in a lane that limits its calls.
    turn: Option<OwnedSemaphorePermit>,
}

/// Why a call has no answer.
pub(crate) enum Broken {
    /// The process died. The cause may have been another call.
    Crash(Status),
    /// The process died with this call alone in it, and not for the first time.
    OwnCrash(Status),
    Other(Status),
}

impl Supervisor {
    pub(crate) async fn lend(&self, target: &Target, rpc: Rpc, errand: Errand) -> Result<Loan, Error> {
        let provider = &self.providers[&target.provider];
        let slot = provider.instance(&target.instance).unwrap_or_else(|| provider.spare.clone());
        let lane = || provider.quarantine.lock().lane(&errand);
        let (lane, turn) = loop {
            let before = lane();
            let limit = match before {
                Lane::Trial => &slot.trial,
                Lane::Alone if errand.applies.is_some() => &slot.lone_applies,
                Lane::Alone => &slot.lone_reads,
                _ => break (before, None),
            };
            let turn = limit.clone().acquire_owned().await.ok();
            // The calls ahead may have shown that its type is safe.
            if lane() == before {
                break (before, turn);
            }
        };
        let process = match rpc.route() {
            Route::Offline => self.offline(target, lane).await?,
            _ => self.configured(target, lane).await?,
        };
        Ok(Loan { process, errand, lane, quarantine: provider.quarantine.clone(), turn })
    }
}

impl Loan {
    pub(crate) async fn call(&self, rpc: Rpc, request: Bytes) -> Result<Bytes, Broken> {
        self.judge(self.process.call(rpc, request).await)
    }

    pub(crate) async fn apply(
        &mut self,
        request: Bytes,
        cancel: &CancellationToken,
    ) -> Result<Bytes, Broken> {
        let trial = self.turn.take_if(|_| self.lane == Lane::Trial);
        let mut answer = pin!(self.call(Rpc::ApplyResourceChange, request));
        let attend = async {
            let probation = async {
                sleep(PROBATION).await;
                self.quarantine.lock().survived(&self.errand);
                drop(trial);
            };
            let stopping = async {
                cancel.cancelled().await;
                self.stop().await;
            };
            tokio::join!(probation, stopping);
        };
        tokio::select! {
            answer = &mut answer => answer,
            () = attend => {
                self.process.plugin.end();
                let ignored = format!("the provider had not stopped after {STOP_GRACE:?}, so its process was ended");
                answer.await.map_err(|_| Broken::Other(Status::cancelled(ignored)))
            }
        }
    }

    /// StopProvider ends every call in a process, so the others finish first. Returns if the provider ignores it.
    async fn stop(&self) {
        self.process.mark_cancelled();
        while !self.process.has_only_cancelled_calls() {
            sleep(Duration::from_millis(50)).await;
        }
        tracing::info!(pid = self.process.plugin.pid, object = self.errand.subject, "stopping a provider");
        let ask = async {
            let _ = self.process.call(Rpc::StopProvider, Bytes::new()).await;
            std::future::pending::<()>().await;
        };
        let _ = tokio::time::timeout(STOP_GRACE, ask).await;
    }

    fn judge(&self, answer: Result<Bytes, Status>) -> Result<Bytes, Broken> {
        let (mut quarantine, exit) = (self.quarantine.lock(), self.process.plugin.exit());
        match (answer, exit.filter(|exit| !exit.was_asked)) {
            (Ok(answer), _) => {
                quarantine.answered(&self.errand);
                Ok(answer)
            }
            (Err(status), None) => Err(Broken::Other(status)),
            (Err(status), Some(exit)) => {
                if !quarantine.crashed(&self.errand, self.lane, exit.was_killed, Instant::now()) {
                    return Err(Broken::Crash(status));
                }
                tracing::warn!(
                    object = self.errand.subject,
                    "a call crashed a process that nothing else used"
                );
                Err(Broken::OwnCrash(status))
            }
        }
    }
}
