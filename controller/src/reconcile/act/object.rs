//! The writes to the object: its finalizer, Crossplane's annotations and its status. Never its spec.

use serde_json::{Value as Json, json};
use tracing::warn;

use crate::cluster::{ApiError, Freshness, Request};
use crate::object::FINALIZER;
use crate::reconcile::report;
use crate::reconcile::verdict::Situation;
use crate::reconcile::{Halt, Pass};
use crate::status::Status;

impl Pass<'_> {
    pub(in crate::reconcile) async fn mark(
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
    pub(in crate::reconcile) async fn report(&mut self, situation: &Situation) -> Result<(), Halt> {
        let mut status = report::status(&self.facts, situation);
        let in_order = matches!(situation, Situation::Available | Situation::Differs);
        if status == self.facts.status {
            self.world.metrics.reported(&self.facts, &status, in_order);
            return Ok(());
        }
        self.require_fresh()?;
        self.acknowledge().await;
        let events = report::events(&self.facts, &status);
        let mut written = self.write_status(&status).await?;
        if let Err(ApiError::Refused(_)) = written {
            // The conditions matter more than the state. The server's words may quote it.
            warn!("the API server refused the status; writing it without atProvider");
            status.at_provider = None;
            written = self.write_status(&status).await?;
        }
        written?;
        self.world.metrics.reported(&self.facts, &status, in_order);
        self.facts.status = status;
        self.announce(events).await;
        Ok(())
    }

    async fn write_status(&mut self, status: &Status) -> Result<Result<(), ApiError>, Halt> {
        self.write(|pass| Request::ReplaceStatus(pass.facts.object.with_status(status))).await
    }

    /// Every request names the version that it goes by. If somebody only touched what is none of our business,
    /// it is sent once more, which spares the provider another read.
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

    /// Goes on only if nothing that the pass went by has changed.
    pub(super) async fn reread_object(&mut self) -> Result<(), Halt> {
        let facts = &mut self.facts;
        match self.world.cluster.object(&facts.kind.names, &facts.key, Freshness::Fresh).await? {
            Some(now)
                if now.wishes() == facts.object.wishes()
                    && now.has_finalizer() == facts.object.has_finalizer()
                    && now.labels().eq(facts.object.labels())
                    && now.0["status"] == facts.object.0["status"] =>
            {
                facts.object = now;
                Ok(())
            }
            _ => Err(Halt::Stale),
        }
    }
}
