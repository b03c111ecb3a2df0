//! The writes to the object: its finalizer, Crossplane's annotations and its status. Never its spec.

use serde_json::{Value as Json, json};
use tracing::{info, warn};

use crate::cluster::{ApiError, Freshness, Request};
use crate::digest::Digest;
use crate::object::FINALIZER;
use crate::reconcile::effects::Halt;
use crate::reconcile::overdue::has_same_status;
use crate::reconcile::pass::Pass;
use crate::reconcile::report;
use crate::reconcile::situation::Situation;
use crate::status::{SYNCED, Status, Truth};

impl Pass<'_> {
    pub(super) async fn write_annotations(
        &mut self,
        annotations: Vec<(&'static str, String)>,
    ) -> Result<(), Halt> {
        self.require_fresh()?;
        let mut expected = self.facts.object.clone();
        for (name, value) in &annotations {
            expected.0["metadata"]["annotations"][name] = json!(value);
        }
        self.world.cluster.expect(&self.facts.key, Some(&expected));
        let annotations: Json = annotations.into_iter().collect();
        let written = self.write(|pass| {
            let object = &pass.facts.object;
            let mut metadata = json!({"annotations": annotations});
            if !object.has_finalizer() && !object.is_deleting() {
                metadata["finalizers"] = object.finalizers().chain([FINALIZER]).collect();
            }
            Request::Merge(object.metadata_patch(metadata))
        });
        let written = written.await.and_then(|written| Ok(written?));
        written.inspect_err(|_| self.world.cluster.expect(&self.facts.key, None))
    }

    pub(super) async fn remove_finalizer(&mut self) -> Result<(), Halt> {
        let written = self.write(|pass| {
            let object = &pass.facts.object;
            Request::Merge(object.metadata_patch(json!({"finalizers": object.other_finalizers()})))
        });
        written.await?.map_err(Halt::from)
    }

    /// Writes the whole status, if it differs from what is there.
    pub(super) async fn write_status(&mut self, situation: &Situation) -> Result<(), Halt> {
        let mut status = report::status(&self.facts, situation);
        let in_order = matches!(situation, Situation::Available | Situation::Differs);
        // An `atProvider` that was refused is tried again only with a write that is due anyway.
        let refused = self.world.refused.lock().get(&self.facts.key).cloned();
        let is_shown = match refused.filter(|refused| *refused == Digest::of(&status.at_provider)) {
            Some(_) => Status { at_provider: None, ..status.clone() } == self.facts.status,
            None => status == self.facts.status,
        };
        if is_shown {
            self.world.metrics.reported(&self.facts, &status, in_order);
            return Ok(());
        }
        self.require_fresh()?;
        self.acknowledge().await;
        self.world.refused.lock().remove(&self.facts.key);
        let events = report::events(&self.facts, &status);
        let mut written = self.replace_status(&status).await?;
        if let Err(ApiError::Refused(_)) = written {
            // The conditions matter more than the state. The server's words may quote it.
            warn!("the API server refused the status; writing it without atProvider");
            self.world.refused.lock().insert(self.facts.key.clone(), Digest::of(status.at_provider.take()));
            written = self.replace_status(&status).await?;
        }
        written?;
        self.world.metrics.reported(&self.facts, &status, in_order);
        // One failure that follows another has no event.
        let failure = |status: &Status| {
            Some(status.condition(SYNCED).filter(|it| it.status == Truth::False)?.message.clone())
        };
        if let Some(message) = failure(&status)
            .filter(|new| events.is_empty() && Some(new) != failure(&self.facts.status).as_ref())
        {
            info!("{message}");
        }
        self.facts.status = status;
        self.announce(events).await;
        // For a moment after a CRD is replaced, the API server still prunes by the old schema, and reports no error.
        let (sent, stored) = (json!(self.facts.status), &self.facts.object.0["status"]);
        let mut fields = sent.as_object().into_iter().flatten();
        if let Some((field, _)) = fields.find(|(field, value)| !value.is_null() && stored[field].is_null()) {
            warn!(
                "the API server has dropped status.{field}; if this lasts, install the CRD that `crds` prints"
            );
            self.status_was_pruned = true;
        }
        Ok(())
    }

    async fn replace_status(&mut self, status: &Status) -> Result<Result<(), ApiError>, Halt> {
        self.write(|pass| Request::ReplaceStatus(pass.facts.object.with_status(status))).await
    }

    /// Every request names the version that the pass has read. If another writer changed nothing that the pass
    /// used, it is sent once more, which spares the provider another read.
    async fn write(&mut self, request: impl Fn(&Self) -> Request) -> Result<Result<(), ApiError>, Halt> {
        let cluster = &self.world.cluster;
        let mut written = cluster.write(&self.facts.kind.names, &self.facts.key, request(self)).await;
        if let Err(ApiError::Conflict(_)) = written {
            self.reread_object().await?;
            written = cluster.write(&self.facts.kind.names, &self.facts.key, request(self)).await;
        }
        match written {
            Err(ApiError::NotFound(_)) => Err(Halt::Stale),
            written => Ok(written.map(|object| self.facts.object = object)),
        }
    }

    /// Fails as stale if anything that the pass has used has changed.
    pub(super) async fn reread_object(&mut self) -> Result<(), Halt> {
        let facts = &mut self.facts;
        match self.world.cluster.object(&facts.kind.names, &facts.key, Freshness::Fresh).await? {
            Some(now)
                if now.fingerprint() == facts.object.fingerprint()
                    && now.has_finalizer() == facts.object.has_finalizer()
                    && now.labels().eq(facts.object.labels())
                    && has_same_status(&facts.object, &now) =>
            {
                facts.object = now;
                Ok(())
            }
            _ => Err(Halt::Stale),
        }
    }
}
