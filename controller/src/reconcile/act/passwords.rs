//! Passwords that the spec asks to have generated. Each is in its Secret before any provider sees it.

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use rand::distr::{Alphanumeric, SampleString};

use crate::api::SecretName;
use crate::cluster::ApiError;
use crate::reconcile::effects::Halt;
use crate::reconcile::facts::{Answer, Obstacle};
use crate::reconcile::pass::Pass;

/// As upjet's.
const LENGTH: usize = 27;

impl Pass<'_> {
    pub(super) async fn write_passwords(&mut self) -> Result<Answer<()>, Halt> {
        for (name, key) in self.facts.kind.generated_passwords(&self.facts.object.0) {
            let failed = |why| {
                Ok(Err(Obstacle::Failed(format!("cannot generate a password in the Secret {name}: {why}"))))
            };
            let mut secret = match self.world.cluster.secret(&name, self.freshness).await {
                Ok(present) => present.map_or_else(|| new_secret(&name), |it| Secret::clone(&it)),
                Err(error) => return failed(error.to_string()),
            };
            let data = secret.data.get_or_insert_default();
            if data.get(&key).is_some_and(|password| !password.0.is_empty()) {
                continue;
            }
            data.insert(key, ByteString(password().into()));
            // A record, a token or a connection Secret is something else's to write.
            if let Some(other) = secret
                .type_
                .as_ref()
                .filter(|it| !["Opaque", "kubernetes.io/basic-auth"].contains(&it.as_str()))
            {
                return failed(format!("it has the type {other}; choose another name"));
            }
            self.require_fresh()?;
            match self.world.cluster.put_secret(&name, &secret).await {
                Ok(_) => self.facts.forget_observations(),
                Err(ApiError::Conflict(_)) => return Err(Halt::Stale),
                Err(error) => return failed(error.to_string()),
            }
        }
        Ok(Ok(()))
    }
}

/// It has no owner: the resource may outlive the object, and other objects may use the Secret.
fn new_secret(name: &SecretName) -> Secret {
    let mut secret = Secret::default();
    (secret.metadata.namespace, secret.metadata.name) =
        (Some(name.namespace.clone()), Some(name.name.clone()));
    secret
}

/// Clouds ask for three classes of characters.
fn password() -> String {
    let classes = [char::is_ascii_lowercase, char::is_ascii_uppercase, char::is_ascii_digit];
    loop {
        let password = Alphanumeric.sample_string(&mut rand::rng(), LENGTH);
        if classes.iter().all(|class| password.chars().any(|it| class(&it))) {
            return password;
        }
    }
}
