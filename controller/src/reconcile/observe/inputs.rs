//! The configuration that the object asks for: its spec, with Secrets and references filled in.

use std::collections::BTreeSet;

use crate::api::{InputError, SecretKeys, Secrets};
use crate::cluster::{Dependency, Freshness, Purpose};
use crate::digest::Digest;
use crate::object::Key;
use crate::reconcile::Reconciler;
use crate::reconcile::facts::{Inputs, Obstacle, Wait};
use crate::reconcile::pass::Pass;
use crate::record::{InputVersions, SecretVersion};

impl Pass<'_> {
    pub(super) async fn inputs(&self) -> Result<Inputs, Obstacle> {
        let (kind, object) = (&self.facts.kind, &self.facts.object);
        let arguments = kind.arguments(&object.0).map_err(|why| Obstacle::Invalid(why.to_string()))?;
        let (secrets, versions) = self
            .world
            .secrets(arguments.secrets(), Some((&self.facts.key, Purpose::Resource, self.freshness)))
            .await?;
        let (references, waits) = self.references(arguments.references())?;
        let values = references.iter().map(|(field, found)| (field.clone(), found.values.clone())).collect();
        // Resolving knows only that a reference has no value, and names its field.
        let wait = |what: &String| match waits.iter().find(|(field, _)| what.contains(field)) {
            Some((_, why)) => Obstacle::Waiting(Wait::Reference, why.clone()),
            None => Obstacle::Waiting(Wait::Secret, what.clone()),
        };
        let desired = match arguments.resolve(self.facts.external_name().as_deref(), &secrets, &values) {
            Err(InputError::Waiting(what)) => return Err(wait(&what)),
            resolved => resolved?,
        };
        let unavailable = desired.unavailable.first().map(|(_, what)| wait(what));

        // An object that was Synced as an observer has had no plan, so a change of policy counts as new inputs.
        let plans = kind.rights(&object.0).is_ok_and(|rights| rights.plans());
        let versions = InputVersions {
            inputs: Digest::of((Digest::of_value(&desired.config), &desired.init_only, plans)),
            generation: object.generation(),
            secrets: versions,
            references: Digest::of(values),
        };
        Ok(Inputs { desired, versions, references, unavailable })
    }
}

impl Reconciler {
    /// Those of the Secrets that exist. The `user` is woken when one of these keys changes, comes or goes.
    pub(super) async fn secrets(
        &self,
        keys: SecretKeys,
        user: Option<(&Key, Purpose, Freshness)>,
    ) -> Result<(Secrets, Vec<SecretVersion>), Obstacle> {
        let (mut secrets, mut versions, mut names) = (Secrets::new(), Vec::new(), BTreeSet::new());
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
            let Some(secret) = found else { continue };
            versions.push(SecretVersion {
                namespace: name.namespace.clone(),
                name: name.name.clone(),
                resource_version: secret.metadata.resource_version.clone().unwrap_or_default(),
            });
            let data = secret.data.iter().flatten().map(|(key, bytes)| (key.clone(), bytes.0.clone()));
            secrets.insert(name, data.collect());
        }
        Ok((secrets, versions))
    }
}
