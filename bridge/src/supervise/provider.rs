//! One provider: its binary, its schema and the slots of its processes.

use std::{collections::BTreeMap, sync::Arc};

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::{
    sync::OwnedSemaphorePermit,
    time::{Instant, timeout},
};
use trestle_proto::v1;

use super::{process::Process, quarantine::Quarantine, slot::Slot};
use crate::{
    catalog::{Binary, Stamp},
    launch::{self, Launcher},
    protocol::{
        rpc::Rpc,
        schema::{self, Schema},
    },
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum StartError {
    #[error(transparent)]
    Launch(#[from] launch::Error),
    #[error("it gave no schema: {0}")]
    NoSchema(String),
    #[error(transparent)]
    Schema(#[from] schema::Error),
}

pub(super) struct Provider {
    pub(super) binary: Binary,
    /// Serves calls that need no configuration, until an instance takes its process over.
    pub(super) spare: Arc<Slot>,
    pub(super) quarantine: Arc<Mutex<Quarantine>>,
    /// How many of an instance's reads, and of its applies, may run alone at once.
    max_alone: usize,
    instances: Mutex<BTreeMap<String, Arc<Slot>>>,
    schema: Mutex<Option<(Stamp, Arc<Schema>)>>,
    pub(super) schema_turn: tokio::sync::Mutex<()>,
}

impl Provider {
    pub(super) fn new(binary: Binary, max_alone: usize) -> Provider {
        let (quarantine, instances, schema) = Default::default();
        Provider {
            schema_turn: Default::default(),
            binary,
            spare: Slot::new(max_alone),
            quarantine,
            max_alone,
            instances,
            schema,
        }
    }

    pub(super) fn instance(&self, name: &str) -> Option<Arc<Slot>> {
        self.instances.lock().get(name).cloned()
    }

    pub(super) fn instance_or_new(&self, name: &str) -> Arc<Slot> {
        self.instances.lock().entry(name.to_owned()).or_insert_with(|| Slot::new(self.max_alone)).clone()
    }

    /// Every slot with its instance's name, which for the spare is empty.
    pub(super) fn slots(&self) -> Vec<(String, Arc<Slot>)> {
        let instances = self.instances.lock().clone();
        [(String::new(), self.spare.clone())].into_iter().chain(instances).collect()
    }

    pub(super) fn forget_vacant_instances(&self, now: Instant) {
        self.instances.lock().retain(|_, slot| Arc::strong_count(slot) > 1 || !slot.look().is_vacant(now));
    }

    /// The cached schema, unless the binary on disk has changed since it was fetched.
    pub(super) async fn cached_schema(&self) -> Option<Arc<Schema>> {
        let (stamp, schema) = self.schema.lock().clone()?;
        (self.binary.stamp().await == Some(stamp)).then_some(schema)
    }

    pub(super) async fn start(
        &self,
        launcher: &Launcher,
        place: OwnedSemaphorePermit,
    ) -> Result<Arc<Process>, StartError> {
        let (stamp, cached) = (self.binary.stamp().await, self.cached_schema().await);
        let plugin = launcher.launch(&self.binary, place).await?;
        if let Some(schema) = cached.clone().filter(|schema| schema.call_is_optional) {
            return Ok(Process::new(plugin, schema));
        }
        let encoded = timeout(launcher.start_timeout, plugin.unary(Rpc::GetProviderSchema, Bytes::new()))
            .await
            .map_err(|_| StartError::NoSchema("--start-timeout has passed".to_owned()))?
            .map_err(|status| StartError::NoSchema(status.message().to_owned()))?;
        let schema = cached.map_or_else(|| Schema::new(encoded).map(Arc::new), Ok)?;
        *self.schema.lock() = stamp.map(|stamp| (stamp, schema.clone()));
        Ok(Process::new(plugin, schema))
    }

    pub(super) fn describe(&self) -> v1::Provider {
        let slots = self.slots();
        let configured = slots.iter().filter(|(_, slot)| slot.look().configuration.is_some());
        v1::Provider {
            name: self.binary.name.clone(),
            version: self.binary.version.clone(),
            path: self.binary.path.display().to_string(),
            processes: slots.iter().flat_map(|(name, slot)| slot.look().describe(name)).collect(),
            instances: configured.map(|(name, _)| name.clone()).collect(),
        }
    }
}
