//! The effects of a pass on the cluster and the bridge.

mod events;
mod object;
mod passwords;

use tracing::{Instrument, debug, info};

use super::effects::{Effects, Halt, unasked};
use super::facts::{Answer, Facts, Goal, Obstacle, Outcome, Question};
use super::pass::Pass;
use super::report;
use super::situation::Situation;
use crate::cluster::{ApiError, Dependency, Purpose};
use crate::object::Object;
use crate::record::Record;

impl Effects for Pass<'_> {
    fn facts(&mut self) -> &mut Facts {
        self.facts.now = self.world.surroundings.now();
        &mut self.facts
    }

    async fn learn(&mut self, question: Question) -> Result<(), Halt> {
        self.answer(question).await
    }

    async fn publish(&mut self) -> Result<Answer<()>, Halt> {
        self.write_connection_secret(true).await
    }

    async fn generate_passwords(&mut self) -> Result<Answer<()>, Halt> {
        self.write_passwords().await
    }

    async fn annotate(&mut self, annotations: Vec<(&'static str, String)>) -> Result<(), Halt> {
        self.write_annotations(annotations).await
    }

    async fn report(&mut self, situation: &Situation) -> Result<(), Halt> {
        self.write_status(situation).await
    }

    async fn save(&mut self, record: Record) -> Result<(), Halt> {
        self.require_fresh()?;
        let name = self.record_name();
        let secret =
            record.to_secret(&name.namespace, self.record_version.clone()).map_err(|_| Halt::TooLarge)?;
        self.record_version = self.world.cluster.put_record(&name, secret, self.facts.nonce).await.map_err(
            |error| match error {
                ApiError::Conflict(_) => Halt::Stale,
                other => Halt::Failed(format!("cannot write the record {name}: {other}")),
            },
        )?;
        self.world.metrics.saved(&self.facts, &record);
        self.facts.record = record;
        Ok(())
    }

    /// Intent, then Ongoing, then the apply. After a crash between any two, the record and the journal tell the rest.
    async fn start(&mut self, mut record: Record, goal: Goal) -> Result<bool, Halt> {
        self.require_fresh()?;
        let Some(Ok(plan)) = self.facts.learned.plans.get(&goal) else { return Err(unasked("a plan")) };
        let (session, request, key) = (self.session()?, plan.planned.request.clone(), self.facts.key.clone());
        let operation = record.running().ok_or_else(|| unasked("an intent"))?.operation.clone();
        let Some(slot) = self.world.operations.reserve(&key, &operation.id) else { return Ok(false) };

        let journal = self.world.instances.bridge.journal().await;
        record.set_journal(journal.map_err(|status| Halt::Failed(status.message().to_owned()))?);
        // Reading and planning took time, in which a source or the object may have changed, or the object left the shard.
        // Adding the finalizer proves less: the API server ignores one that comes while it handles a delete.
        self.check_sources().await?;
        self.reread_object().await?;
        if !self.world.is_leading() {
            return Err(Halt::Stale);
        }
        self.save(record).await?;
        self.facts.learned.outcome = Some(Outcome::Running);
        self.report(&Situation::Running(None)).await?;

        tracing::Span::current().record("operation", &operation.id.0);
        info!(kind = ?operation.kind, trigger = ?operation.trigger, "operation started");
        let apply = async move { session.apply(&operation.id, request).await.map_err(|why| why.to_string()) };
        tokio::spawn(slot.hold(apply).in_current_span());
        Ok(true)
    }

    /// The record goes first: an object with no record still gets a pass, but a record with no object gets none.
    async fn release(&mut self, keep_record: bool) -> Result<(), Halt> {
        self.require_fresh()?;
        self.reread_object().await?;
        self.acknowledge().await;
        if !keep_record {
            self.world.cluster.delete_record(&self.record_name(), self.record_version.clone()).await?;
        }
        self.announce(report::last_events(&self.facts, keep_record)).await;
        // With the record gone, there is nothing left to report a failure from.
        self.remove_finalizer().await.map_err(|_| Halt::Stale)?;
        self.world.metrics.released(&self.facts);
        self.facts.object = Object::default();
        info!("released");
        Ok(())
    }

    async fn cancel(&mut self) -> Result<(), String> {
        let Some(intent) = self.facts.record.running() else { return Ok(()) };
        self.world
            .instances
            .bridge
            .cancel(&intent.operation.id)
            .await
            .map_err(|status| status.message().to_owned())
    }

    async fn end(&mut self) {
        self.acknowledge().await;
    }
}

impl Pass<'_> {
    /// Lets the bridge forget a result that the record holds. Until the status shows it, every pass does so again.
    async fn acknowledge(&self) {
        if let Some(last) = self.facts.unreported().filter(|_| self.facts.record.awaited().is_none())
            && let Err(status) = self.world.instances.bridge.acknowledge(&last.operation.id).await
        {
            debug!(error = status.message(), "cannot acknowledge the operation");
        }
    }

    /// Without `write`, it only checks that the Secret could be written.
    pub(super) async fn write_connection_secret(&self, write: bool) -> Result<Answer<()>, Halt> {
        let Some(name) = self.facts.kind.settings(&self.facts.object.0).connection_secret else {
            return Ok(Ok(()));
        };
        let cluster = &self.world.cluster;
        cluster.depend(&self.facts.key, Dependency::Secret(name.clone(), None, Purpose::Resource));
        let present = cluster.secret(&name, self.freshness).await.map_err(|error| error.to_string());
        let state = self.facts.observed(&[]).map(|read| &read.state.value);
        let written = match present
            .and_then(|it| report::connection_secret(&self.facts, &name, it.as_deref(), state))
        {
            Ok(Some(secret)) if write => {
                self.require_fresh()?;
                match cluster.put_secret(&name, &secret).await {
                    Err(ApiError::Conflict(_)) => return Err(Halt::Stale),
                    written => written.map(drop).map_err(|error| error.to_string()),
                }
            }
            checked => checked.map(drop),
        };
        Ok(written
            .map_err(|why| Obstacle::Failed(format!("cannot write the connection Secret {name}: {why}"))))
    }
}
