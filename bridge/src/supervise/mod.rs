//! Lends each call a process with the right configuration.
//!
//! Resource calls do not say which configuration they mean, so each configuration gets a process of its own.
//! Processes start on demand: after a crash or a retirement, the next call starts one and configures it again.

mod backoff;
mod error;
mod process;
mod provider;
mod slot;

use std::{collections::BTreeMap, fmt, sync::Arc, time::Duration};

use bytes::Bytes;
use prost::Message;
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, sleep, timeout},
};
use trestle_proto::{Problem, errors, tfplugin6::configure_provider, v1};

pub(crate) use self::{
    error::Error,
    process::{Lease, Process},
};
use self::{
    provider::{Provider, StartError},
    slot::{Configuration, Slot},
};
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
    places: Arc<Semaphore>,
    max_processes: usize,
}

impl Supervisor {
    pub(crate) fn new(binaries: Vec<Binary>, launcher: Launcher, max_processes: usize) -> Supervisor {
        let providers =
            binaries.into_iter().map(|binary| (binary.name.clone(), Provider::new(binary))).collect();
        Supervisor { providers, launcher, places: Arc::new(Semaphore::new(max_processes)), max_processes }
    }

    pub(crate) fn target(&self, provider: Option<&str>, instance: Option<&str>) -> Result<Target, Error> {
        let names = || self.providers.keys().map(String::as_str);
        let served = || names().collect::<Vec<_>>().join(", ");
        let only = names().next().filter(|_| self.providers.len() == 1);
        let name = provider.or(only).ok_or_else(|| Error::NoProviderNamed { served: served() })?;
        if !self.providers.contains_key(name) {
            return Err(Error::UnknownProvider { name: name.to_owned(), served: served() });
        }
        Ok(Target { provider: name.to_owned(), instance: instance.unwrap_or("default").to_owned() })
    }

    pub(crate) async fn schema(&self, target: &Target) -> Result<Arc<Schema>, Error> {
        match self.providers[&target.provider].cached_schema() {
            Some(schema) => Ok(schema),
            None => Ok(self.offline(target).await?.schema.clone()),
        }
    }

    /// A process for a call that needs no configuration. Never another instance's, which holds other credentials.
    pub(crate) async fn offline(&self, target: &Target) -> Result<Lease, Error> {
        let provider = &self.providers[&target.provider];
        if let Some(slot) = provider.instance(&target.instance) {
            let _turn = slot.turn.lock().await;
            if let Some(lease) = slot.look().lease() {
                return Ok(lease);
            }
        }
        let _turn = provider.spare.turn.lock().await;
        if let Some(lease) = provider.spare.look().lease() {
            return Ok(lease);
        }
        provider.spare.look().may_start(Instant::now())?;
        let process = self.start(provider, &provider.spare).await?;
        Ok(provider.spare.look().install(process))
    }

    /// The process that holds the instance's configuration.
    pub(crate) async fn configured(&self, target: &Target) -> Result<Lease, Error> {
        let not_configured = || Error::NotConfigured(target.clone());
        let slot = self.providers[&target.provider].instance(&target.instance).ok_or_else(not_configured)?;
        let _turn = slot.turn.lock().await;
        if let Some(lease) = slot.look().lease() {
            return Ok(lease);
        }
        let configuration = slot.look().configuration.clone().ok_or_else(not_configured)?;
        let (process, answer) = self.start_configured(target, &slot, configuration.request).await?;
        if let Some(problem) = rejection(&answer) {
            slot.look().unconfigure();
            let problem = process.scrubber().scrub(&problem.to_string());
            return Err(Error::Rejected { target: target.clone(), problem });
        }
        Ok(slot.look().install(process))
    }

    /// Serves ConfigureProvider, and returns the provider's answer.
    pub(crate) async fn configure(&self, target: &Target, request: Bytes) -> Result<Bytes, Error> {
        let slot = self.providers[&target.provider].instance_or_new(&target.instance);
        let _turn = slot.turn.lock().await;
        let present = slot.look().configuration.clone();
        if let Some(same) = present.filter(|present| present.is_same_as(&request)) {
            return Ok(same.answer);
        }
        // However this ends, no later call may run under the credentials that the caller has just replaced.
        slot.look().unconfigure();
        let (process, answer) = self.start_configured(target, &slot, request.clone()).await?;
        if rejection(&answer).is_none() {
            let Target { provider, instance } = target;
            tracing::info!(provider, instance, pid = process.plugin.pid, "configured");
            let mut occupancy = slot.look();
            let schema = process.schema.clone();
            occupancy.configuration = Some(Configuration { request, answer: answer.clone(), schema });
            occupancy.install(process);
        }
        Ok(answer)
    }

    async fn start_configured(
        &self,
        target: &Target,
        slot: &Slot,
        request: Bytes,
    ) -> Result<(Arc<Process>, Bytes), Error> {
        slot.look().may_start(Instant::now())?;
        let provider = &self.providers[&target.provider];
        let spare = {
            let _turn = provider.spare.turn.lock().await;
            provider.spare.look().take()
        };
        let process = match spare {
            Some(process) => process,
            None => self.start(provider, slot).await?,
        };
        let limit = self.launcher.start_timeout;
        let error = match timeout(limit, process.configure(request)).await {
            Ok(Ok(answer)) => return Ok((process, answer)),
            Ok(Err(status)) => {
                Error::Configure { target: target.clone(), cause: status.message().to_owned() }
            }
            Err(_) => Error::ConfigureTimeout(target.clone(), limit),
        };
        slot.look().fail(Instant::now(), error.to_string());
        Err(error)
    }

    async fn start(&self, provider: &Provider, slot: &Slot) -> Result<Arc<Process>, Error> {
        let place = self.make_room().await?;
        provider.start(&self.launcher, place).await.map_err(|cause| {
            // A binary that never ran gets no backoff: retrying is cheap, and works as soon as the file is fixed.
            let never_ran =
                matches!(cause, StartError::Launch(launch::Error::Missing | launch::Error::Spawn(_)));
            let Binary { name, path, .. } = &provider.binary;
            let error = Error::Start { name: name.clone(), path: path.clone(), cause };
            if !never_ran {
                slot.look().fail(Instant::now(), error.to_string());
            }
            error
        })
    }

    async fn make_room(&self) -> Result<OwnedSemaphorePermit, Error> {
        if let Ok(place) = self.places.clone().try_acquire_owned() {
            return Ok(place);
        }
        let slots = self.providers.values().flat_map(Provider::slots);
        if slots.map(|(_, slot)| slot.look().busy()).sum::<usize>() >= self.max_processes {
            return Err(Error::Full(self.max_processes));
        }
        if let Some((_, longest_idle)) = self.idle_slots().min_by_key(|(since, _)| *since) {
            longest_idle.look().retire();
        }
        let patience = launch::SHUTDOWN_GRACE + Duration::from_secs(1);
        let place = timeout(patience, self.places.clone().acquire_owned()).await;
        place.ok().and_then(Result::ok).ok_or(Error::Full(self.max_processes))
    }

    fn idle_slots(&self) -> impl Iterator<Item = (Instant, Arc<Slot>)> {
        self.providers.values().flat_map(Provider::slots).filter_map(|(_, slot)| {
            let since = slot.look().idle_since()?;
            Some((since, slot))
        })
    }

    /// Runs until it is dropped.
    pub(crate) async fn retire_idle(self: Arc<Self>, idle_timeout: Duration) {
        loop {
            sleep((idle_timeout / 4).min(Duration::from_secs(30))).await;
            for (_, slot) in self.idle_slots().filter(|(since, _)| since.elapsed() >= idle_timeout) {
                slot.look().retire();
            }
            self.providers.values().for_each(|provider| provider.forget_vacant_instances(Instant::now()));
        }
    }

    /// A provider's configured instances, each with its configuration, whether or not a process holds it now.
    pub(crate) fn settings(&self, provider: &str) -> Vec<(String, trestle_proto::Value)> {
        let slots = self.providers.get(provider).map(Provider::slots).unwrap_or_default();
        let settings = slots.into_iter().filter_map(|(instance, slot)| {
            let Configuration { request, schema, .. } = slot.look().configuration.clone()?;
            let config = configure_provider::Request::decode(request).ok()?.config;
            Some((instance, schema.provider_config(config.as_ref()).unwrap_or_default()))
        });
        settings.collect()
    }

    pub(crate) fn describe(&self) -> Vec<v1::Provider> {
        self.providers.values().map(Provider::describe).collect()
    }

    pub(crate) async fn close(&self) {
        self.launcher.close().await;
    }
}

/// The first error in an answer to ConfigureProvider.
fn rejection(answer: &Bytes) -> Option<Problem> {
    match configure_provider::Response::decode(answer.clone()) {
        Ok(answer) => errors(&answer.diagnostics).into_iter().next(),
        Err(error) => {
            Some(Problem { summary: "Malformed answer".into(), detail: error.to_string(), path: None })
        }
    }
}
