//! Lends each call a process with the right configuration.
//!
//! Resource calls do not say which configuration they mean, so each configuration gets processes of its own. They
//! start on demand: after a crash or a retirement, the next call starts one and configures it again.
//!
//! `quarantine` gives a call its lane, `placement` says which process that lane may join, `lending` waits for one or
//! starts it, and a `loan` makes the call. `upkeep` ends the processes that are idle or old.

mod backoff;
mod error;
mod files;
mod lending;
mod loan;
mod placement;
mod process;
mod provider;
mod quarantine;
mod room;
mod slot;
mod upkeep;

use std::{collections::BTreeMap, fmt, sync::Arc};

use trestle_proto::v1;

pub(crate) use self::{
    error::Error,
    loan::{Broken, Loan},
    placement::Lane,
    process::{Lease, Process},
    quarantine::Errand,
};
use self::{provider::Provider, room::Room, slot::Slot};
use crate::{
    catalog::Binary,
    launch::{self, Launcher},
    protocol::schema::Schema,
};

/// A provider that this bridge serves, and one configuration of it. [`Supervisor::target`] makes them.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) provider: String,
    pub(crate) instance: String,
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "instance {:?} of provider {}", self.instance, self.provider)
    }
}

pub(crate) struct Supervisor {
    providers: BTreeMap<String, Provider>,
    launcher: Launcher,
    room: Room,
}

impl Supervisor {
    pub(crate) fn new(binaries: Vec<Binary>, launcher: Launcher, max_processes: usize) -> Supervisor {
        let provider =
            |binary: Binary| (binary.name.clone(), Provider::new(binary, max_processes.div_ceil(8)));
        let providers = binaries.into_iter().map(provider).collect();
        Supervisor { providers, launcher, room: Room::new(max_processes) }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.providers.keys().cloned().collect()
    }

    pub(crate) fn target(&self, provider: Option<&str>, instance: Option<&str>) -> Result<Target, Error> {
        let served = || self.names().join(", ");
        let only = self.providers.keys().next().filter(|_| self.providers.len() == 1).map(String::as_str);
        let name = provider.or(only).ok_or_else(|| Error::NoProviderNamed { served: served() })?;
        if !self.providers.contains_key(name) {
            return Err(Error::UnknownProvider { name: name.to_owned(), served: served() });
        }
        Ok(Target { provider: name.to_owned(), instance: instance.unwrap_or("default").to_owned() })
    }

    pub(crate) async fn schema(&self, target: &Target) -> Result<Arc<Schema>, Error> {
        let provider = &self.providers[&target.provider];
        if let Some(schema) = provider.cached_schema().await {
            return Ok(schema);
        }
        // Callers that came together would otherwise each take a process, for what the first has fetched by then.
        let _turn = provider.schema_turn.lock().await;
        match provider.cached_schema().await {
            Some(schema) => Ok(schema),
            None => Ok(self.offline(target, Lane::Reads).await?.schema.clone()),
        }
    }

    /// Drops an instance's configuration. Its running calls finish.
    pub(crate) async fn forget(&self, target: &Target) {
        if let Some(slot) = self.providers[&target.provider].instance(&target.instance) {
            let _configuring = slot.configuring.lock().await;
            slot.look().unconfigure();
            tracing::info!(provider = target.provider, instance = target.instance, "forgot a configuration");
        }
    }

    /// A provider's configured instances, each with its configuration, whether or not a process holds it now.
    pub(crate) fn settings(&self, provider: &str) -> Vec<(String, trestle_proto::Value)> {
        let slots = self.providers.get(provider).map(Provider::slots).unwrap_or_default();
        let settings = slots.into_iter().filter_map(|(instance, slot)| {
            let configuration = slot.look().configuration.clone()?;
            Some((instance, configuration.schema.settings(&configuration.request).unwrap_or_default()))
        });
        settings.collect()
    }

    /// It blocks.
    pub(crate) fn describe(&self) -> Vec<v1::Provider> {
        let mut providers: Vec<_> = self.providers.values().map(Provider::describe).collect();
        for process in providers.iter_mut().flat_map(|provider| &mut provider.processes) {
            process.memory_bytes = launch::resident_bytes(process.pid).unwrap_or_default();
        }
        providers
    }

    /// How many processes are wanted beyond `--max-processes`.
    pub(crate) fn waiting(&self) -> usize {
        self.room.waiting()
    }

    pub(crate) async fn close(&self) {
        self.launcher.close().await;
    }

    fn slots(&self) -> impl Iterator<Item = Arc<Slot>> {
        self.providers.values().flat_map(Provider::slots).map(|(_, slot)| slot)
    }
}
