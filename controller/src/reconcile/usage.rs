//! A ProviderConfig's own pass: count its users, and keep it while it has any.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Reconciler;
use crate::api::Names;
use crate::cluster::{ApiError, Freshness, Request};
use crate::object::{Key, Object};
use crate::status::{Condition, Truth, whole_second};

const IN_USE: &str = "in-use.crossplane.io";
const TERMINATING: &str = "Terminating";

impl Reconciler {
    pub(super) async fn account_for(&self, names: &Names, key: &Key) -> Result<(), ApiError> {
        let Some(mut config) = self.cluster.object(names, key, Freshness::Fresh).await? else {
            return Ok(());
        };
        let (users, example) = self.cluster.users(key);

        let mut finalizers: Vec<_> = config.finalizers().map(str::to_owned).collect();
        let (held, wanted) =
            (finalizers.iter().any(|name| name == IN_USE), !config.is_deleting() || users > 0);
        // Kubernetes takes no new finalizer on what is being deleted.
        if held != wanted && (held || !config.is_deleting()) {
            finalizers.retain(|name| name != IN_USE);
            finalizers.extend(wanted.then(|| IN_USE.to_owned()));
            config = self
                .cluster
                .write(names, key, Request::Merge(config.metadata_patch(json!({"finalizers": finalizers}))))
                .await?;
        }
        let status = status(&config, users, example, whole_second(self.surroundings.now()));
        if wanted && status != config.0["status"] {
            self.cluster.write(names, key, Request::ReplaceStatus(config.with_status(status))).await?;
        }
        Ok(())
    }
}

fn status(config: &Object, users: usize, example: Option<String>, now: jiff::Timestamp) -> Json {
    let Some(example) = example.filter(|_| config.is_deleting()) else { return json!({"users": users}) };
    let shown = Condition::deserialize(&config.0["status"]["conditions"][0])
        .ok()
        .filter(|shown| shown.kind == TERMINATING);
    let condition = Condition {
        kind: TERMINATING.to_owned(),
        status: Truth::True,
        reason: "InUse".to_owned(),
        message: format!("It is deleted once nothing uses it. Users: {users}, such as {example}."),
        last_transition_time: shown.map_or(now, |shown| shown.last_transition_time),
        observed_generation: config.generation(),
    };
    json!({"users": users, "conditions": [condition]})
}
