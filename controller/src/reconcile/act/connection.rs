//! The connection Secret.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::OwnerReference;

use crate::api::SecretName;
use crate::cluster::{ApiError, Dependency};
use crate::reconcile::facts::{Belief, Facts, Obstacle};
use crate::reconcile::{Halt, Pass};

const CONNECTION_TYPE: &str = "connection.crossplane.io/v1alpha1";

impl Pass<'_> {
    pub(in crate::reconcile) async fn publish(&mut self) -> Result<(), Halt> {
        let published = match self.facts.kind.settings(&self.facts.object.0).connection_secret {
            Some(name) => self.write_connection(&name).await?.map_err(|why| cannot_write(&name, why)),
            None => Ok(()),
        };
        self.facts.published = Some(published);
        Ok(())
    }

    /// Whether `publish` would be allowed to write.
    pub(in crate::reconcile) async fn check_connection(&self) -> Result<(), Obstacle> {
        let Some(name) = self.facts.kind.settings(&self.facts.object.0).connection_secret else {
            return Ok(());
        };
        let present = self.world.cluster.secret(&name, self.freshness).await?;
        wanted(&self.facts, &name, present.as_deref()).map(drop).map_err(|why| cannot_write(&name, why))
    }

    async fn write_connection(&self, name: &SecretName) -> Result<Result<(), String>, Halt> {
        let cluster = &self.world.cluster;
        cluster.depend(&self.facts.key, Dependency::Secret(name.clone()));
        let wanted = match cluster.secret(name, self.freshness).await {
            Ok(present) => wanted(&self.facts, name, present.as_deref()),
            Err(error) => Err(error.to_string()),
        };
        let Ok(Some(secret)) = wanted else { return Ok(wanted.map(drop)) };
        self.require_fresh()?;
        match cluster.put_secret(name, &secret).await {
            Err(ApiError::Conflict(_)) => Err(Halt::Stale),
            written => Ok(written.map(drop).map_err(|error| error.to_string())),
        }
    }
}

fn cannot_write(name: &SecretName, why: String) -> Obstacle {
    Obstacle::Failed(format!("cannot write the connection Secret {name}: {why}"))
}

/// The Secret as it should be, unless it is so already.
fn wanted(facts: &Facts, name: &SecretName, present: Option<&Secret>) -> Result<Option<Secret>, String> {
    let object = &facts.object;
    let mut secret = present.cloned().unwrap_or_else(|| {
        let mut new = Secret { type_: Some(CONNECTION_TYPE.to_owned()), ..Secret::default() };
        (new.metadata.namespace, new.metadata.name) = (Some(name.namespace.clone()), Some(name.name.clone()));
        new
    });
    let owners = secret.metadata.owner_references.get_or_insert_default();
    // A restored Secret may still name the object by the UID that it had.
    let is_former_self = |owner: &OwnerReference| {
        (&owner.kind, &owner.name) == (&facts.key.kind, &facts.key.name)
            && owner.api_version.split('/').next() == Some(&facts.key.group)
            && owner.uid != object.uid()
    };
    owners.retain(|owner| !is_former_self(owner));
    match owners.iter().find(|owner| owner.controller == Some(true)) {
        Some(owner) if owner.uid == object.uid() => {}
        Some(owner) => {
            return Err(format!("it belongs to the {} {}; choose another name", owner.kind, owner.name));
        }
        None if secret.type_.as_deref() != Some(CONNECTION_TYPE) => {
            return Err("it exists and is not a connection Secret; choose another name".to_owned());
        }
        None => owners.push(OwnerReference {
            api_version: object.0["apiVersion"].as_str().unwrap_or_default().to_owned(),
            kind: facts.key.kind.clone(),
            name: facts.key.name.clone(),
            uid: object.uid().to_owned(),
            controller: Some(true),
            block_owner_deletion: None,
        }),
    }
    let details =
        facts.observed(Belief::Recorded).map(|read| facts.kind.connection_details(&read.state.value));
    // Keys are never dropped or blanked: an import cannot bring back what only the create returned.
    for (key, value) in details.unwrap_or_default() {
        let held = secret.data.get_or_insert_default().entry(key).or_default();
        if !value.is_empty() {
            *held = ByteString(value);
        }
    }
    Ok((present != Some(&secret)).then_some(secret))
}
