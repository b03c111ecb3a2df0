//! What must hold for one object while it changes.
//!
//! Its user is the only one who edits it, and makes no edit during a check. So a version that is green for the latest
//! inputs must match the cloud *now*, however late it is seen: no history of the cloud is needed.

use anyhow::{Result, bail, ensure};
use trestle_tests::Snapshot;

use crate::{
    cloud::Cloud,
    manifest::{Kind, Manifest},
};

/// What the API server made of the latest inputs, and what has been seen of the resource.
#[derive(Default)]
pub struct Oracle {
    pub generation: Option<i64>,
    /// The `resourceVersion` of a role's Secret.
    pub secret: Option<String>,
    first_id: Option<String>,
}

impl Oracle {
    /// Whether this version is Ready and Synced for the latest spec.
    pub fn claims_spec(&self, version: &Snapshot) -> bool {
        version.is_settled() && version.at("/metadata/generation").as_i64() == self.generation
    }

    /// Whether it is so for the latest Secret too.
    pub fn claims_all(&self, version: &Snapshot) -> bool {
        let applied = version.items("/status/appliedSecrets");
        let is_applied = |secret: &String| applied.iter().any(|it| it["resourceVersion"] == *secret);
        self.claims_spec(version) && self.secret.as_ref().is_none_or(is_applied)
    }

    /// There is one resource, as the manifest has it, and there has been no other.
    pub async fn matches(
        &mut self,
        cloud: &Cloud<'_>,
        manifest: &Manifest,
        with_password: bool,
    ) -> Result<()> {
        let (resources, wanted) = (cloud.resources(manifest).await?, manifest.values());
        let resource = match &resources[..] {
            [resource] => resource,
            [] => bail!("the cloud has no such resource"),
            _ => bail!("it was created twice: {resources:?}"),
        };
        let first = self.first_id.get_or_insert_with(|| resource.id.clone());
        ensure!(*first == resource.id, "it was created twice: as {first}, and as {}", resource.id);
        made_once(cloud, manifest)?;
        ensure!(resource.values == wanted, "the cloud has {}, and the manifest {wanted}", resource.values);
        if with_password && manifest.kind == Kind::Role {
            ensure!(cloud.logs_in(manifest).await?, "the role refuses {}", manifest.password());
        }
        Ok(())
    }
}

/// The object is gone, so its resource must be.
pub async fn left_nothing(cloud: &Cloud<'_>, manifest: &Manifest) -> Result<()> {
    let resources = cloud.resources(manifest).await?;
    ensure!(resources.is_empty(), "the object is gone, and has leaked {resources:?}");
    made_once(cloud, manifest)?;
    cloud.weather(manifest.kind).inspect(|weather| weather.forget(&manifest.path()));
    Ok(())
}

/// No edit needs a replacement, and nothing but Trestle deletes, so a second creation is always a fault.
fn made_once(cloud: &Cloud<'_>, manifest: &Manifest) -> Result<()> {
    let count = cloud.weather(manifest.kind).map_or(0, |weather| weather.creations(&manifest.path()));
    ensure!(count <= 1, "it was created {count} times");
    Ok(())
}
