//! The provider's configuration, from the object's ProviderConfig and its credentials.

use std::fmt::Display;
use std::sync::Arc;

use tokio::time::Instant;
use trestle_proto::{Schema, Value};

use super::inputs::ReadSecrets;
use crate::api::{ConfigArguments, ConfigRef, Fetched, InputError, Kind, Local, Offered};
use crate::bridge::Configuration;
use crate::cluster::{Dependency, Freshness, Purpose};
use crate::digest::Digest;
use crate::object::{Key, Object};
use crate::reconcile::Reconciler;
use crate::reconcile::facts::{Followed, Obstacle, Wait};
use crate::reconcile::pass::Pass;
use crate::record::{Place, SecretVersion};

/// The newest configuration that a ProviderConfig gave.
#[derive(Clone)]
pub struct KnownConfiguration {
    /// The UID and generation of the ProviderConfig that `arguments` were read from.
    source: (String, i64),
    arguments: Arc<ConfigArguments>,
    /// The Secrets and values that it was made from. A file has no version to go by, so with one there are none.
    made_from: Option<(Vec<SecretVersion>, Offered)>,
    configuration: Arc<Configuration>,
}

impl Pass<'_> {
    pub(super) async fn configuration(
        &self,
        followed: &mut Option<Followed>,
    ) -> Result<Arc<Configuration>, Obstacle> {
        let kind = &self.facts.kind;
        // The CRD fills in the name "default", so that name does not show that the user asked for one.
        let is_wanted = |config: &ConfigRef| {
            !kind.config_is_optional() || config.name != "default" || {
                self.world.cluster.depend(&self.facts.key, Dependency::Config(config.into()));
                self.world.cluster.is_watched(&config.into())
            }
        };
        let Some(config) = kind.settings(&self.facts.object.0).config.filter(is_wanted) else {
            *followed = Some(Followed::default());
            let schema = &kind.provider_schema;
            return Ok(Arc::new(configuration_of(schema, None, schema.block.omitted(), Instant::now())));
        };
        match self.resolve_config(&config, followed).await {
            Err(waiting @ Obstacle::Waiting(..)) => match self.is_torn_down_with(&config).await? {
                true => self.last_that_worked(&config).ok_or(waiting),
                false => Err(waiting),
            },
            resolved => resolved,
        }
    }

    pub(super) async fn resolve_config(
        &self,
        config: &ConfigRef,
        followed: &mut Option<Followed>,
    ) -> Result<Arc<Configuration>, Obstacle> {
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
        let arguments = world.config_arguments(config, &object)?;
        let offered = self.values(&arguments.sources, Purpose::Credentials, followed).await;
        let user = Some((&self.facts.key, Purpose::Credentials, freshness));
        let fetched = world.secrets(arguments.secrets(), user).await;
        if let Some(Followed { edges, .. }) = followed {
            let recorded = &self.facts.record.exchanged().needs.config.used;
            edges.used = fetched.as_ref().map_or(recorded, |read| &read.written).clone();
        }
        let (offered, ReadSecrets { secrets, versions, .. }) =
            (offered.map_err(|it| within(config, it))?, fetched?);
        let fetched = Fetched { secrets, offered, ..Fetched::default() };
        world.configure(&self.facts.kind, config, &object, as_of, fetched, versions).await
    }

    /// Deleting a namespace, or all that a file holds, takes the Secrets at once, while the resources still need them.
    async fn is_torn_down_with(&self, config: &ConfigRef) -> Result<bool, Obstacle> {
        let (cluster, object) = (&self.world.cluster, &self.facts.object);
        match object.namespace() {
            _ if !object.is_deleting() => Ok(false),
            _ if cluster.cached(&config.into()).is_some_and(|config| config.is_deleting()) => Ok(true),
            Some(namespace) => Ok(cluster.is_namespace_terminating(namespace).await?),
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
    /// The configuration that a ProviderConfig gives now, for a caller that is not to be woken.
    pub(in crate::reconcile) async fn peek_configuration(
        &self,
        kind: &Kind,
        config: &ConfigRef,
        object: &Object,
    ) -> Result<Arc<Configuration>, Obstacle> {
        let (as_of, arguments) = (Instant::now(), self.config_arguments(config, object)?);
        let offered = self.peek_values(&arguments.sources).await?;
        let ReadSecrets { secrets, versions, .. } = self.secrets(arguments.secrets(), None).await?;
        self.configure(
            kind,
            config,
            object,
            as_of,
            Fetched { secrets, offered, ..Fetched::default() },
            versions,
        )
        .await
    }

    async fn configure(
        &self,
        kind: &Kind,
        config: &ConfigRef,
        object: &Object,
        as_of: Instant,
        fetched: Fetched,
        versions: Vec<SecretVersion>,
    ) -> Result<Arc<Configuration>, Obstacle> {
        let (known, made_from) = (self.known(config, object), (versions, fetched.offered.clone()));
        if let Some(known) = known.as_ref().filter(|known| known.made_from.as_ref() == Some(&made_from)) {
            return Ok(known.configuration.clone());
        }

        let arguments = self.config_arguments(config, object)?;
        let local = arguments.local();
        let content = match local {
            Some(Local::File(path)) => tokio::fs::read(path).await.ok(),
            _ => None,
        };
        let read = |wanted: &Local| match wanted {
            Local::Env(name) => std::env::var(name).ok().map(String::into_bytes),
            Local::File(_) => content.clone(),
        };
        let resolved = arguments.resolve(&fetched, &read).map_err(|error| match error {
            InputError::Waiting(what) => Obstacle::Waiting(Wait::Secret, format!("{config}: {what}")),
            InputError::Invalid(why) => unusable(config, why),
        })?;
        // `plan` asks the provider as it is configured now.
        if !resolved.config.is_known() {
            let unknown = || {
                Obstacle::Waiting(Wait::Reference, format!("{config} has a value that is known after apply."))
            };
            return known.map(|known| known.configuration).ok_or_else(unknown);
        }
        let configuration =
            configuration_of(&arguments.schema(&kind.provider_schema), Some(config), resolved.config, as_of);
        let configuration = Arc::new(Configuration { from_secrets: resolved.from_secrets, ..configuration });
        let (source, made_from) =
            ((object.uid().to_owned(), object.generation()), local.is_none().then_some(made_from));
        let known = KnownConfiguration {
            source,
            arguments: arguments.clone(),
            made_from,
            configuration: configuration.clone(),
        };
        // Later passes are given this one, so it must be the one that the instance would take.
        let mut all = self.configurations.lock();
        if all.get(config).is_none_or(|other| other.configuration.as_of <= as_of) {
            all.insert(config.clone(), known);
        }
        Ok(configuration)
    }

    fn known(&self, config: &ConfigRef, object: &Object) -> Option<KnownConfiguration> {
        let is_current =
            |it: &&KnownConfiguration| it.source.0 == object.uid() && it.source.1 == object.generation();
        self.configurations.lock().get(config).filter(is_current).cloned()
    }

    pub(in crate::reconcile) fn config_arguments(
        &self,
        config: &ConfigRef,
        object: &Object,
    ) -> Result<Arc<ConfigArguments>, Obstacle> {
        if let Some(known) = self.known(config, object) {
            return Ok(known.arguments);
        }
        let kind =
            self.config_kind(&config.into()).ok_or_else(|| unusable(config, "its kind is not served"))?;
        let trusted =
            |namespace: &String| self.options.trust_namespaces.iter().any(|glob| glob.is_match(namespace));
        kind.arguments(&object.0, config.namespace.as_ref().is_none_or(trusted))
            .map(Arc::new)
            .map_err(|why| unusable(config, why))
    }
}

fn configuration_of(
    schema: &Schema,
    config: Option<&ConfigRef>,
    block: Value,
    as_of: Instant,
) -> Configuration {
    let settings = Digest::of_value(&schema.block.mask(&block));
    Configuration::new(Place { config: config.cloned(), settings }, Some(block), as_of)
}

/// Says that it is the ProviderConfig's spec which the message is about.
fn within(config: &ConfigRef, obstacle: Obstacle) -> Obstacle {
    match obstacle {
        Obstacle::Waiting(wait, what) => Obstacle::Waiting(wait, format!("{config}: {what}")),
        Obstacle::Invalid(why) => Obstacle::Invalid(format!("{config}: {why}")),
        Obstacle::Failed(why) | Obstacle::Crashed(why) => unusable(config, why),
    }
}

fn unusable(config: &ConfigRef, why: impl Display) -> Obstacle {
    Obstacle::Failed(format!("{config} cannot be used: {why}"))
}
