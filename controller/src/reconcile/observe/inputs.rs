//! The configuration that the object asks for: its spec, with Secrets, references and `valuesFrom` filled in.

use std::collections::BTreeSet;

use serde_json::json;

use crate::api::{Fetched, InputError, SecretKeys, Secrets};
use crate::cluster::{Dependency, Freshness, Purpose};
use crate::digest::Digest;
use crate::object::{Key, last_writer};
use crate::reconcile::Reconciler;
use crate::reconcile::facts::{Followed, Inputs, Obstacle, Wait};
use crate::reconcile::pass::Pass;
use crate::record::{Edges, InputVersions, SecretVersion};

/// A record's metadata lists them, and has room for only so many.
const MAX_USED: usize = 500;

impl Pass<'_> {
    pub(super) async fn inputs(&self, followed: &mut Option<Followed>) -> Result<Inputs, Obstacle> {
        let (kind, object) = (&self.facts.kind, &self.facts.object);
        let arguments = kind.arguments(&object.0)?;
        // Before the Secrets, so that one which is written meanwhile shows as a change of its writer.
        let offered = self.values(&arguments.sources, Purpose::Resource, followed).await;
        let Followed { edges: Edges { used, .. }, awaited, .. } = match (&offered, followed) {
            (Err(obstacle), None) => return Err(obstacle.clone()),
            (_, followed) => followed.get_or_insert_default(),
        };
        used.clone_from(&self.facts.record.exchanged().needs.spec.used);
        let user = Some((&self.facts.key, Purpose::Resource, self.freshness));
        let ReadSecrets { secrets, versions, written, writers } =
            self.world.secrets(arguments.secrets(), user).await?;
        let missing = arguments.secrets().into_iter().filter(|(name, _)| !secrets.contains_key(name));
        awaited.extend(missing.map(|(name, _)| Key::from(&name)));
        let (references, waits) = self.references(arguments.references(), awaited)?;
        let targets = references.values().flat_map(|found| found.targets.iter().cloned());
        // A reference that has come to wait still has its former target in the cloud.
        used.retain(|_| !waits.is_empty());
        used.extend(written.into_iter().chain(targets).take(MAX_USED));
        let values = references.iter().map(|(field, found)| (field.clone(), found.values.clone())).collect();
        let fetched = Fetched { secrets, references: values, offered: offered? };
        // Resolving knows only that a reference has no value, and names its field.
        let wait = |what: &String| match waits.iter().find(|(field, _)| what.contains(field)) {
            Some((_, why)) => Obstacle::Waiting(Wait::Reference, why.clone()),
            None => Obstacle::Waiting(Wait::Secret, what.clone()),
        };
        let desired = match arguments.resolve(self.facts.external_name().as_deref(), &fetched) {
            Err(InputError::Waiting(what)) => return Err(wait(&what)),
            resolved => resolved?,
        };
        if !self.is_preview && !desired.config.is_known() {
            return Err(Obstacle::Invalid(
                "a Secret or a source gives a value with a NUL character: remove it".to_owned(),
            ));
        }
        let unavailable = desired.unavailable.first().map(|(_, what)| wait(what));

        // An object that was Synced as an observer has had no plan, so a change of policy counts as new inputs.
        let plans = kind.rights(&object.0).is_ok_and(|rights| rights.plans());
        let versions = InputVersions {
            inputs: Digest::of((Digest::of_value(&desired.config), &desired.init_only, plans)),
            generation: object.generation(),
            secrets: versions,
            references: match fetched.offered.is_empty() {
                true => Digest::of(&fetched.references),
                false => Digest::of((&fetched.references, &fetched.offered)),
            },
        };
        Ok(Inputs { desired, versions, references, unavailable, writers })
    }
}

#[derive(Default)]
pub(super) struct ReadSecrets {
    /// Those that exist.
    pub secrets: Secrets,
    pub versions: Vec<SecretVersion>,
    /// Those that an object may write.
    pub written: BTreeSet<Key>,
    pub writers: Vec<(SecretVersion, String)>,
}

impl Reconciler {
    /// The `user` is woken when one of these keys changes, comes or goes.
    pub(super) async fn secrets(
        &self,
        keys: SecretKeys,
        user: Option<(&Key, Purpose, Freshness)>,
    ) -> Result<ReadSecrets, Obstacle> {
        let (mut read, mut names) = (ReadSecrets::default(), BTreeSet::new());
        for (name, key) in keys {
            if let Some((user, purpose, _)) = user {
                self.cluster.depend(user, Dependency::Secret(name.clone(), key, purpose));
            }
            names.insert(name);
        }
        for name in names {
            let found = match user {
                Some((.., freshness)) => self.cluster.secret(&name, freshness).await,
                None => self.cluster.peek_secret(&name).await,
            };
            let found =
                found.map_err(|error| Obstacle::Failed(format!("cannot read the Secret {name}: {error}")))?;
            if found.as_ref().is_none_or(|secret| secret.metadata.owner_references.is_some()) {
                read.written.insert(Key::from(&name));
            }
            let Some(secret) = found else { continue };
            let version = SecretVersion {
                namespace: name.namespace.clone(),
                name: name.name.clone(),
                resource_version: secret.metadata.resource_version.clone().unwrap_or_default(),
            };
            let writer = last_writer(&json!(secret.metadata.managed_fields), &["data"]);
            read.writers.extend(writer.map(|writer| (version.clone(), writer)));
            read.versions.push(version);
            let data = secret.data.iter().flatten().map(|(key, bytes)| (key.clone(), bytes.0.clone()));
            read.secrets.insert(name, data.collect());
        }
        Ok(read)
    }
}
