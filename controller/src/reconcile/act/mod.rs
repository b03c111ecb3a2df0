//! Makes the writes that `decide` names. Where one cannot be made, it says why in the facts, and `decide` goes on.

mod connection;
mod events;
mod object;

use tracing::{Instrument, debug, info};

use super::facts::{Goal, Outcome};
use super::verdict::{Again, Situation};
use super::{Halt, Pass, report, unasked};
use crate::cluster::ApiError;
use crate::object::Object;
use crate::record::{Record, RecordError};

impl Pass<'_> {
    pub(super) async fn save(&mut self, record: Record) -> Result<(), Halt> {
        self.require_fresh()?;
        let name = self.record_name();
        let cannot =
            |why: &dyn ToString| Halt::Failed(format!("cannot write the record {name}: {}", why.to_string()));
        let has_result = self.facts.record.awaited().is_some()
            && matches!(self.facts.outcome, Some(Outcome::Answered { .. }));
        let secret = match record.to_secret(&name.namespace, self.record_version.clone()) {
            // Trying again cannot help, so it is for `decide` to say what does.
            Err(RecordError::TooLarge) if has_result => {
                self.facts.oversized = true;
                return Ok(());
            }
            secret => secret.map_err(|why| cannot(&why))?,
        };
        let stored = self.world.cluster.put_secret(&name, &secret).await.map_err(|error| match error {
            ApiError::Conflict(_) => Halt::Stale,
            other => cannot(&other),
        })?;
        self.record_version = stored.metadata.resource_version.clone();
        self.world.metrics.saved(&self.facts, &record);
        self.facts.record = record;
        Ok(())
    }

    pub(super) async fn revise(&mut self, record: Record) -> Result<(), Halt> {
        self.save(record).await?;
        self.facts.forget_observations();
        Ok(())
    }

    /// Intent, then Ongoing, then the apply. After a crash between any two, the record and the journal tell the rest.
    pub(super) async fn start(&mut self, mut record: Record, goal: Goal) -> Result<Option<Again>, Halt> {
        self.require_fresh()?;
        let plan = self
            .facts
            .plans
            .get(&goal)
            .and_then(|plan| plan.as_ref().ok())
            .ok_or_else(|| unasked("a plan"))?;
        let (session, request) = (self.session()?, plan.planned.request.clone());
        let operation = &mut record.intent.as_mut().ok_or_else(|| unasked("an intent"))?.operation;
        let (id, kind, trigger, key) =
            (operation.id.clone(), operation.kind, operation.trigger, self.facts.key.clone());
        let Some(slot) = self.world.operations.reserve(&key, &id) else {
            self.facts.saturated = true;
            return Ok(None);
        };

        let journal = self.world.instances.bridge.journal().await;
        operation.journal = journal.map_err(|status| Halt::Failed(status.message().to_owned()))?;
        // Reading and planning took time, in which the user may have thought again, or moved it to another shard.
        self.reread_object().await?;
        if !self.world.is_leading() {
            return Err(Halt::Stale);
        }
        self.save(record).await?;
        self.facts.outcome = Some(Outcome::Running);
        self.report(&Situation::Running(None)).await?;

        tracing::Span::current().record("operation", &id.0);
        info!(?kind, ?trigger, "operation started");
        let apply = async move { session.apply(&id, &key, request).await.map_err(|error| error.to_string()) };
        tokio::spawn(slot.hold(apply).in_current_span());
        Ok(Some(Again::Poll))
    }

    /// The record goes first: an object with none is let go at the next pass, but a record with none is nobody's.
    pub(super) async fn release(&mut self, keep_record: bool) -> Result<(), Halt> {
        self.require_fresh()?;
        self.reread_object().await?;
        self.acknowledge().await;
        if let Some(version) = self.record_version.clone().filter(|_| !keep_record) {
            self.world.cluster.delete_secret(&self.record_name(), version).await?;
        }
        self.announce(report::farewell(&self.facts)).await;
        self.remove_finalizer().await.map_err(|halt| match halt {
            // With the record gone, there is nothing left to report from.
            Halt::Failed(_) => Halt::Stale,
            stale => stale,
        })?;
        self.world.metrics.released(&self.facts);
        self.facts.object = Object::default();
        info!("released");
        Ok(())
    }

    /// Lets the bridge forget a result that the record holds. Until the status shows it, every pass does so again.
    pub(super) async fn acknowledge(&self) {
        if let Some(last) = self.facts.unreported().filter(|_| self.facts.record.overdue.is_none())
            && let Err(status) = self.world.instances.bridge.acknowledge(&last.operation.id).await
        {
            debug!(error = status.message(), "cannot acknowledge the operation");
        }
    }
}
