//! Keeps each provider instance on the bridge configured as its ProviderConfig says, and within its rate.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;
use tracing::warn;
use trestle_proto::metadata::Refusal;
use trestle_proto::tfplugin6::{Diagnostic, configure_provider, validate_provider_config};
use trestle_proto::{CAPABILITIES, Problem, Scrubber, Value, errors};

use super::rate::{Rate, is_throttling};
use super::session::CallError;
use super::{Bridge, Instance, Reply, Route};
use crate::api::Kind;
use crate::digest::Digest;
use crate::object::Key;
use crate::queue::Queue;
use crate::record::Place;

/// Some providers turn features on by the version of Terraform that they are told.
const TERRAFORM_VERSION: &str = "1.13.0";
/// Each ConfigureProvider starts a process, so a failure is reused this long for objects with the same credentials.
const SHARE_FAILURE: Duration = Duration::from_millis(900);
const CREDENTIALS_GONE: &str = "its credentials went with the namespace, and the bridge no longer holds them: \
                                name a ClusterProviderConfig for the same account in spec.providerConfigRef";

/// A provider's block, resolved.
pub struct Configuration {
    pub place: Place,
    /// None when the ProviderConfig or its Secrets are gone. Calls then work only while the bridge is still
    /// configured.
    pub block: Option<Value>,
    /// Of the whole block, credentials included.
    pub revision: Digest,
    /// When the ProviderConfig and its Secrets were read. An instance uses the configuration read last.
    pub as_of: Instant,
    /// What `valuesFrom` has taken from Secrets. The schema may not call it sensitive.
    pub from_secrets: Vec<String>,
}

impl Configuration {
    pub fn new(place: Place, block: Option<Value>, as_of: Instant) -> Self {
        Self {
            place,
            revision: block.as_ref().map(Digest::of_value).unwrap_or_default(),
            block,
            as_of,
            from_secrets: Vec::new(),
        }
    }

    pub fn add_secrets(&self, kind: &Kind, scrubber: &mut Scrubber) {
        self.block.iter().for_each(|block| scrubber.add_secrets(&kind.provider_schema.block, block));
        self.from_secrets.iter().for_each(|text| scrubber.add(text));
    }

    /// Changed settings give a new instance, so that no call reaches an account or endpoint it was not meant for.
    /// Changed credentials keep the instance, and the bridge replaces its process.
    pub fn instance(&self, provider: &str) -> Instance {
        let name = match &self.place.config {
            Some(config) => format!("{}@{}", Key::from(config), self.place.settings.short()),
            None => "default".to_owned(),
        };
        Instance { provider: provider.to_owned(), name }
    }
}

impl Instance {
    /// The ProviderConfig that it is named after.
    pub fn config(&self) -> Option<Key> {
        Key::parse(self.name.rsplit_once('@')?.0)
    }
}

pub struct Instances {
    pub bridge: Arc<dyn Bridge>,
    queue: Arc<Queue>,
    max_calls_per_second: u32,
    slots: Mutex<HashMap<Instance, Arc<Slot>>>,
}

struct Slot {
    last: tokio::sync::Mutex<Option<Try>>,
    rate: Rate,
}

struct Try {
    /// The newest configuration that any call has passed in.
    configuration: Arc<Configuration>,
    ended: Instant,
    result: Result<(), String>,
}

impl Instances {
    pub fn new(bridge: Arc<dyn Bridge>, queue: Arc<Queue>, max_calls_per_second: u32) -> Self {
        Self { bridge, queue, max_calls_per_second, slots: Mutex::default() }
    }

    /// Waits until the instance's rate allows a call to the cloud, and returns that time.
    pub async fn pace(&self, route: &Route) -> Instant {
        self.slot(&route.instance).rate.admit(|| self.queue.urgency(&route.subject)).await
    }

    /// Lowers the instance's rate if the cloud has throttled the call that was `sent` then.
    pub fn heed(&self, Route { instance, .. }: &Route, sent: Instant, problems: &[Problem]) {
        if problems.iter().any(|problem| is_throttling(&problem.to_string()))
            && self.slot(instance).rate.throttled(sent)
        {
            warn!(
                provider = instance.provider,
                instance = instance.name,
                "the cloud is throttling; slowing down"
            );
        }
    }

    pub fn is_throttled(&self, instance: &Instance) -> bool {
        self.slots.lock().get(instance).is_some_and(|slot| slot.rate.is_lowered())
    }

    /// Those that the bridge holds, and those that this controller has asked it for.
    pub async fn all(&self) -> Reply<BTreeSet<Instance>> {
        let mut all: BTreeSet<_> = self.slots.lock().keys().cloned().collect();
        for provider in self.bridge.providers().await? {
            all.extend(
                provider.instances.into_iter().map(|name| Instance { provider: provider.name.clone(), name }),
            );
        }
        Ok(all)
    }

    /// Has the bridge drop the instance's credentials, unless they are those of `current`.
    pub async fn keep_only(
        &self,
        kind: &Kind,
        instance: &Instance,
        current: Option<Arc<Configuration>>,
    ) -> Reply<()> {
        let slot = self.slot(instance);
        // It is being configured, which can take long. The next round will do.
        let Ok(mut last) = slot.last.try_lock() else { return Ok(()) };
        let Some(current) = current else {
            self.bridge.forget(instance).await?;
            self.slots.lock().remove(instance);
            return Ok(());
        };
        // An earlier run has configured it. The bridge takes the same configuration again for no change.
        if last.is_none() {
            drop(last);
            let route = Route { instance: instance.clone(), subject: Key::default() };
            return match self.ensure(kind, &route, &current, None).await {
                Ok(()) => Ok(()),
                Err(_) => self.bridge.forget(instance).await,
            };
        }
        let is_replaced = |it: &&mut Try| {
            it.configuration.revision != current.revision && it.configuration.as_of < current.as_of
        };
        if let Some(last) = last.as_mut().filter(is_replaced) {
            self.bridge.forget(instance).await?;
            // The bridge refuses the next call, which then configures it with these.
            (last.configuration, last.result) = (current, Ok(()));
        }
        Ok(())
    }

    /// Makes a call on a configured instance, and turns its diagnostics into an error.
    pub async fn call<T, F: Future<Output = Reply<T>>>(
        &self,
        kind: &Kind,
        route: &Route,
        configuration: &Arc<Configuration>,
        call: impl Fn() -> F,
        diagnostics: fn(&T) -> &[Diagnostic],
    ) -> Result<T, CallError> {
        let error = match self.send(kind, route, configuration, call).await {
            Ok(response) => match CallError::check(errors(diagnostics(&response))) {
                Ok(()) => return Ok(response),
                Err(error) => error,
            },
            Err(error) => error,
        };
        // The caller can mask only the credentials that it has read, and the instance may have newer ones.
        let mut scrubber = Scrubber::default();
        if let Some(Try { configuration: newest, .. }) = &*self.slot(&route.instance).last.lock().await
            && newest.revision != configuration.revision
        {
            newest.add_secrets(kind, &mut scrubber);
        }
        Err(error.scrubbed(&scrubber))
    }

    /// Sends a call, configuring the instance first, and again if the bridge has restarted.
    async fn send<T, F: Future<Output = Reply<T>>>(
        &self,
        kind: &Kind,
        route: &Route,
        configuration: &Arc<Configuration>,
        call: impl Fn() -> F,
    ) -> Result<T, CallError> {
        self.ensure(kind, route, configuration, None).await?;
        let sent = Instant::now();
        match call().await {
            Err(status) if Refusal::of(&status) == Some(Refusal::NotConfigured) => {
                if configuration.block.is_none() {
                    return Err(CallError::Failed(CREDENTIALS_GONE.to_owned()));
                }
                self.ensure(kind, route, configuration, Some(sent)).await?;
                Ok(call().await?)
            }
            reply => Ok(reply?),
        }
    }

    fn slot(&self, instance: &Instance) -> Arc<Slot> {
        let new = || Arc::new(Slot { last: Default::default(), rate: Rate::new(self.max_calls_per_second) });
        self.slots.lock().entry(instance.clone()).or_insert_with(new).clone()
    }

    /// `forgotten` is a time at which the bridge did not know the instance.
    async fn ensure(
        &self,
        kind: &Kind,
        route: &Route,
        offered: &Arc<Configuration>,
        forgotten: Option<Instant>,
    ) -> Result<(), CallError> {
        let slot = self.slot(&route.instance);
        let mut last = slot.last.lock().await;
        // A pass from before a rotation must not undo it.
        let configuration = match &*last {
            Some(last) if offered.as_of < last.configuration.as_of => last.configuration.clone(),
            _ => offered.clone(),
        };
        let Some(block) = &configuration.block else { return Ok(()) };
        let still_holds = |last: &&mut Try| {
            last.configuration.revision == configuration.revision
                && match last.result {
                    Ok(()) => forgotten.is_none_or(|forgotten| last.ended > forgotten),
                    Err(_) => last.ended.elapsed() < SHARE_FAILURE,
                }
        };
        if let Some(last) = last.as_mut().filter(still_holds) {
            last.configuration = configuration.clone();
            return last.result.clone().map_err(CallError::Failed);
        }
        let result = self.configure(kind, route, block).await.map_err(|error| {
            match (&configuration.place.config, error) {
                (Some(config), error @ CallError::Problems(_)) => {
                    format!("the provider does not accept {config}: {error}")
                }
                (_, error) => error.to_string(),
            }
        });
        *last = Some(Try { configuration, ended: Instant::now(), result: result.clone() });
        result.map_err(CallError::Failed)
    }

    async fn configure(&self, kind: &Kind, route: &Route, block: &Value) -> Result<(), CallError> {
        let providers = self.bridge.providers().await?;
        let served = providers.iter().find(|provider| provider.name == kind.provider);
        if let Some(other) = served.filter(|provider| provider.version != kind.provider_version) {
            return Err(CallError::Failed(format!(
                "the bridge now runs {} {}, and this controller has the schema of {}: restart the controller",
                other.name, other.version, kind.provider_version
            )));
        }
        let config = Some(block.to_wire(kind.provider_schema.ty())?);
        let request = validate_provider_config::Request { config: config.clone() };
        CallError::check(errors(&self.bridge.validate_provider(route, request).await?.diagnostics))?;
        let request = configure_provider::Request {
            terraform_version: TERRAFORM_VERSION.to_owned(),
            config,
            client_capabilities: CAPABILITIES,
        };
        CallError::check(errors(&self.bridge.configure(route, request).await?.diagnostics))
    }
}
