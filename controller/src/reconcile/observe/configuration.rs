//! The provider's configuration, from the object's ProviderConfig and its credentials.

use std::fmt::Display;
use std::sync::Arc;

use tokio::time::Instant;
use trestle_proto::Value;

use crate::api::{ConfigArguments, ConfigRef, InputError, Kind, Local};
use crate::bridge::Configuration;
use crate::cluster::{Dependency, Freshness, Purpose};
use crate::digest::Digest;
use crate::object::{Key, Object};
use crate::reconcile::Reconciler;
use crate::reconcile::facts::{Obstacle, Wait};
use crate::reconcile::pass::Pass;
use crate::record::{Place, SecretVersion};

/// The newest configuration that a ProviderConfig gave.
#[derive(Clone)]
pub struct KnownConfiguration {
    /// The UID and generation of the ProviderConfig that `arguments` were read from.
    source: (String, i64),
    arguments: Arc<ConfigArguments>,
    /// The Secrets that it was made from. A file has no version to go by, so with one there are none.
    secrets: Option<Vec<SecretVersion>>,
    configuration: Arc<Configuration>,
}

impl Pass<'_> {
    pub(super) async fn configuration(&self) -> Result<Arc<Configuration>, Obstacle> {
        let kind = &self.facts.kind;
        // The CRD fills in the name "default", so that name does not show that the user asked for one.
        let is_wanted = |config: &ConfigRef| {
            !kind.config_is_optional() || config.name != "default" || {
                self.world.cluster.depend(&self.facts.key, Dependency::Config(config.into()));
                self.world.cluster.is_watched(&config.into())
            }
        };
        let Some(config) = kind.settings(&self.facts.object.0).config.filter(is_wanted) else {
            return Ok(configuration_of(kind, None, kind.provider_schema.block.omitted(), Instant::now()));
        };
        match self.resolve_config(&config).await {
            Err(waiting @ Obstacle::Waiting(..)) => match self.is_namespace_terminating().await? {
                true => self.last_that_worked(&config).ok_or(waiting),
                false => Err(waiting),
            },
            resolved => resolved,
        }
    }

    pub(super) async fn resolve_config(&self, config: &ConfigRef) -> Result<Arc<Configuration>, Obstacle> {
        let (world, key) = (self.world, Key::from(config));
        let kind = world.config_kind(&key).ok_or_else(|| unusable(config, "its kind is not served"))?;
        // Many objects share one, and the watch wakes them all, so only an explicit request reads it afresh.
        let freshness = if self.facts.open_request().is_some() { self.freshness } else { Freshness::Cached };

        // Taken before the reads, so that a slow read of old credentials does not count as the newer one.
        let as_of = Instant::now();
        world.cluster.depend(&self.facts.key, Dependency::Config(key.clone()));
        let Some(object) = world.cluster.object(&kind.names, &key, freshness).await? else {
            let message =
                format!("{config} does not exist: create it, or name another in spec.providerConfigRef.");
            return Err(Obstacle::Waiting(Wait::ProviderConfig, message));
        };
        // It is removed once its present users are gone, so a new user would be left without it.
        let is_user = self
            .facts
            .record
            .target()
            .place
            .as_ref()
            .is_some_and(|place| place.config.as_ref() == Some(config));
        if object.is_deleting() && !is_user && !self.facts.object.is_deleting() {
            return Err(Obstacle::Waiting(
                Wait::ProviderConfig,
                format!("{config} is being deleted: name another."),
            ));
        }
        world.resolve(&self.facts.kind, config, &object, as_of, Some((&self.facts.key, freshness))).await
    }

    /// Deleting a namespace takes its Secrets at once, while its resources still need them.
    async fn is_namespace_terminating(&self) -> Result<bool, Obstacle> {
        match self.facts.object.namespace().filter(|_| self.facts.object.is_deleting()) {
            Some(namespace) => Ok(self.world.cluster.is_namespace_terminating(namespace).await?),
            None => Ok(false),
        }
    }

    /// From our memory or, after a restart, from the bridge's.
    fn last_that_worked(&self, config: &ConfigRef) -> Option<Arc<Configuration>> {
        let place =
            self.facts.record.target().place.clone().filter(|place| place.config.as_ref() == Some(config))?;
        let known = self.world.configurations.lock();
        let known =
            known.get(config).map(|known| known.configuration.clone()).filter(|known| known.place == place);
        known.or_else(|| Some(Arc::new(Configuration::new(place, None, Instant::now()))))
    }
}

impl Reconciler {
    /// The configuration that a ProviderConfig gives to the provider of `kind`. The `user` comes to depend on its Secrets.
    pub(in crate::reconcile) async fn resolve(
        &self,
        kind: &Kind,
        config: &ConfigRef,
        object: &Object,
        as_of: Instant,
        user: Option<(&Key, Freshness)>,
    ) -> Result<Arc<Configuration>, Obstacle> {
        let source = (object.uid().to_owned(), object.generation());
        let known = self.configurations.lock().get(config).filter(|known| known.source == source).cloned();
        let arguments = match &known {
            Some(known) => known.arguments.clone(),
            None => Arc::new(self.config_arguments(config, object)?),
        };
        let user = user.map(|(key, freshness)| (key, Purpose::Credentials, freshness));
        let (secrets, versions) = self.secrets(arguments.secrets(), user).await?;
        if let Some(known) = known.filter(|known| known.secrets.as_ref() == Some(&versions)) {
            return Ok(known.configuration);
        }

        let local = arguments.local();
        let content = match local {
            Some(Local::File(path)) => tokio::fs::read(path).await.ok(),
            Some(Local::Env(name)) => std::env::var(name).ok().map(String::into_bytes),
            None => None,
        };
        let block = arguments.resolve(&secrets, &|_| content.clone()).map_err(|error| match error {
            InputError::Waiting(what) => Obstacle::Waiting(Wait::Secret, format!("{config}: {what}")),
            InputError::Invalid(why) => unusable(config, why),
        })?;
        let configuration = configuration_of(kind, Some(config), block, as_of);
        let secrets = local.is_none().then_some(versions);
        let known = KnownConfiguration { source, arguments, secrets, configuration: configuration.clone() };
        // Later passes are given this one, so it must be the one that the instance would take.
        let mut all = self.configurations.lock();
        if all.get(config).is_none_or(|other| other.configuration.as_of <= as_of) {
            all.insert(config.clone(), known);
        }
        Ok(configuration)
    }

    pub(in crate::reconcile) fn config_arguments(
        &self,
        config: &ConfigRef,
        object: &Object,
    ) -> Result<ConfigArguments, Obstacle> {
        let kind =
            self.config_kind(&config.into()).ok_or_else(|| unusable(config, "its kind is not served"))?;
        let trusted =
            |namespace: &String| self.options.trust_namespaces.iter().any(|glob| glob.is_match(namespace));
        kind.arguments(&object.0, config.namespace.as_ref().is_none_or(trusted))
            .map_err(|why| unusable(config, why))
    }
}

fn configuration_of(
    kind: &Kind,
    config: Option<&ConfigRef>,
    block: Value,
    as_of: Instant,
) -> Arc<Configuration> {
    let settings = Digest::of_value(&kind.provider_schema.block.mask(&block));
    Arc::new(Configuration::new(Place { config: config.cloned(), settings }, Some(block), as_of))
}

fn unusable(config: &ConfigRef, why: impl Display) -> Obstacle {
    Obstacle::Failed(format!("{config} cannot be used: {why}"))
}
