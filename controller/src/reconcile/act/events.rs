//! Events. One that cannot be written is dropped, and the pass goes on.

use serde_json::json;
use tracing::{debug, info};

use crate::cluster::{Address, ApiError, Request};
use crate::digest::Digest;
use crate::reconcile::pass::Pass;
use crate::reconcile::report::Event;
use crate::status::whole_second;

impl Pass<'_> {
    pub(super) async fn announce(&self, events: Vec<Event>) {
        for event in events {
            info!(reason = event.reason, "{}", event.message);
            if let Err(error) = self.write_event(event).await {
                debug!(%error, "cannot write an event");
            }
        }
    }

    /// An event is named after what it says, so one that repeats is counted rather than listed again.
    async fn write_event(&self, Event { warning, reason, message }: Event) -> Result<(), ApiError> {
        let (cluster, object) = (&self.world.cluster, &self.facts.object);
        let stem: String = object.name().chars().take(200).collect();
        let name = format!(
            "{}.{}",
            stem.trim_end_matches(['.', '-']),
            Digest::of((object.uid(), &reason, &message))
        );
        let (namespace, now) = (object.namespace().unwrap_or("default"), whole_second(self.facts.now));
        let body = json!({
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"name": name, "namespace": namespace},
            "involvedObject": {
                "apiVersion": object.0["apiVersion"],
                "kind": object.0["kind"],
                "namespace": object.namespace(),
                "name": object.name(),
                "uid": object.uid(),
            },
            "type": if warning { "Warning" } else { "Normal" },
            "reason": reason,
            "message": message,
            "source": {"component": "trestle"},
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        });
        let address = Address::new("v1", "events", Some(namespace), &name);
        match cluster.send(&address, Request::Create(body)).await {
            Err(ApiError::Conflict(_)) => {
                let count = cluster.send(&address, Request::Get).await?["count"].as_i64().unwrap_or(1) + 1;
                cluster
                    .send(&address, Request::Merge(json!({"count": count, "lastTimestamp": now})))
                    .await
                    .map(drop)
            }
            created => created.map(drop),
        }
    }
}
