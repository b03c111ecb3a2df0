//! Goes through the bridge's journal, for operations that no pass would ask about: those of a controller that is
//! not the leader, of an object that is gone, or whose acknowledgement did not get through.

use std::time::Duration;

use tracing::{debug, warn};
use trestle_proto::v1::{self, operation::State};

use super::Reconciler;
use crate::object::Key;
use crate::queue::Cause;
use crate::record::{OperationId, Record, record_name};

const EVERY: Duration = Duration::from_secs(60);
const AFTER_FAILURE: Duration = Duration::from_secs(2);

impl Reconciler {
    pub(super) async fn sweep(&self) -> ! {
        loop {
            let swept =
                self.sweep_once().await.inspect_err(|error| debug!(error, "cannot go through the journal"));
            tokio::time::sleep(if swept.is_ok() { EVERY } else { AFTER_FAILURE }).await;
        }
    }

    async fn sweep_once(&self) -> Result<(), String> {
        let bridge = &self.instances.bridge;
        // An intent that never became an apply is in no journal, and other pods wait for us to say so.
        let runner = match &self.options.pod {
            Some(pod) => pod.clone(),
            None => bridge.journal().await.map_err(|status| status.message().to_owned())?,
        };
        for key in self.cluster.run_by(&runner).iter().filter(|key| self.kind(key).is_some()) {
            self.take_up(key);
        }
        for operation in bridge.operations().await.map_err(|status| status.message().to_owned())? {
            let Some(key) = Key::parse(&operation.subject).filter(|key| self.kind(key).is_some()) else {
                continue;
            };
            let id = OperationId(operation.id.clone());
            if !self.operations.is_ours(&key) && self.is_obsolete(&key, &id, &operation).await? {
                bridge.acknowledge(&id).await.map_err(|status| status.message().to_owned())?;
            }
        }
        Ok(())
    }

    fn take_up(&self, key: &Key) {
        if self.operations.adopt(key) {
            self.queue.wake(key, Cause::Completion);
        }
    }

    /// The record is read after the journal, and an intent is written before its apply: so an operation that the
    /// record does not wait for, it never will.
    async fn is_obsolete(
        &self,
        key: &Key,
        id: &OperationId,
        operation: &v1::Operation,
    ) -> Result<bool, String> {
        let stored = self.cluster.fetch_record(&record_name(&self.options.namespace, key)).await;
        let record = match stored.map_err(|error| error.to_string())?.as_deref().map(Record::from_secret) {
            Some(Ok(record)) => record,
            // The result may be all that is left of the resource.
            Some(Err(_)) => return Ok(false),
            None => return Ok(operation.state() != State::Running && !self.cluster.is_watched(key)),
        };
        if record.awaited().is_some_and(|intent| intent.operation.id == *id) {
            self.take_up(key);
            return Ok(false);
        }
        if record.history().given_up.contains(id)
            && matches!(operation.state(), State::Succeeded | State::Failed)
        {
            // It may have made a second resource, so its result stays for a person to look at.
            warn!(object = %key, operation = %id, "an operation ended after it was given up, and its result was not recorded because the record is newer");
            return Ok(false);
        }
        Ok(operation.state() != State::Running)
    }
}
