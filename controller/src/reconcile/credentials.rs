//! Takes credentials that were replaced or deleted out of the bridge and out of memory. No pass would use them
//! again, but whoever can open the bridge's socket could.

use std::collections::BTreeSet;
use std::time::Duration;

use tracing::debug;

use super::Reconciler;
use crate::api::ConfigRef;
use crate::bridge::Instance;
use crate::cluster::ApiError;
use crate::object::Object;

const EVERY: Duration = Duration::from_secs(60);

impl Reconciler {
    pub(super) async fn drop_former_credentials(&self) -> ! {
        loop {
            tokio::time::sleep(EVERY).await;
            for instance in self.instances.all().await.unwrap_or_default() {
                if let Err(error) = self.check_instance(&instance).await {
                    debug!(instance = instance.name, error, "cannot check an instance's credentials");
                }
            }
        }
    }

    async fn check_instance(&self, instance: &Instance) -> Result<(), String> {
        // Any other instance is another client's.
        let Some(key) = instance.config().filter(|key| self.config_kind(key).is_some()) else {
            return Ok(());
        };
        let (config, object) = (ConfigRef::from(&key), self.cluster.cached(&key));
        let mut kinds = self.catalog.kinds.iter().filter(|kind| kind.provider == instance.provider);
        let Some(kind) = kinds.find(|kind| kind.config_group == config.group) else { return Ok(()) };
        let resolved = match &object {
            Some(object) => Some(self.peek_configuration(kind, &config, object).await),
            None => None,
        };
        let current = match resolved {
            Some(Ok(current)) => Some(current).filter(|it| it.instance(&instance.provider) == *instance),
            // If the API server is only out of reach, this fails too, and nothing is dropped.
            _ if self.is_torn_down(&config, object.as_ref()).await.map_err(|error| error.to_string())? => {
                return Ok(());
            }
            _ => {
                self.configurations.lock().remove(&config);
                None
            }
        };
        self.instances.keep_only(kind, instance, current).await.map_err(|status| status.message().to_owned())
    }

    /// Deleting a namespace, or all that a file holds, takes the Secrets at once, while the resources still need the credentials.
    async fn is_torn_down(&self, config: &ConfigRef, object: Option<&Object>) -> Result<bool, ApiError> {
        if object.is_some_and(Object::is_deleting) && self.cluster.users(&config.into()).0 > 0 {
            return Ok(true);
        }
        let arguments = object.and_then(|object| self.config_arguments(config, object).ok());
        let of_secrets = arguments.iter().flat_map(|it| it.secrets()).map(|(secret, _)| secret.namespace);
        for namespace in of_secrets.chain(config.namespace.clone()).collect::<BTreeSet<_>>() {
            if self.cluster.is_namespace_terminating(&namespace).await?
                && self.cluster.users(&config.into()).0 > 0
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
