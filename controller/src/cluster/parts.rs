//! Reading and writing a record whole, whether it is in one Secret or in several.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use tracing::debug;

use super::{ApiError, Cluster, Freshness, revision, secret_name};
use crate::api::SecretName;
use crate::record::parts::{self, PART_BYTES};

impl Cluster {
    pub async fn record(
        &self,
        name: &SecretName,
        freshness: Freshness,
    ) -> Result<Option<Arc<Secret>>, ApiError> {
        let Some(stored) = self.secret(name, freshness).await? else { return Ok(None) };
        self.whole(stored).await.map(Some)
    }

    /// From the API server, without keeping it.
    pub async fn fetch_record(&self, name: &SecretName) -> Result<Option<Arc<Secret>>, ApiError> {
        let Some(stored) = self.fetch_secret(name).await? else { return Ok(None) };
        self.whole(stored).await.map(Some)
    }

    /// If a part is missing, the record is returned as it is, and reads as damaged.
    pub async fn whole(&self, record: Arc<Secret>) -> Result<Arc<Secret>, ApiError> {
        let Some(names) = parts::listed(&record) else { return Ok(record) };
        let (own, mut found) = (secret_name(&record.metadata), Vec::new());
        for name in names {
            let Some(part) = self.fetch_secret(&SecretName { name, ..own.clone() }).await? else {
                let version =
                    self.fetch_secret(&own).await?.and_then(|now| now.metadata.resource_version.clone());
                return match version == record.metadata.resource_version {
                    true => Ok(record),
                    false => Err(ApiError::Conflict(format!("the record {own} changed while it was read"))),
                };
            };
            found.push(part);
        }
        Ok(Arc::new(parts::join(&record, found.iter().map(Arc::as_ref))))
    }

    /// The parts go first, and the compare-and-swap of the record's own Secret makes them count. Returns its version.
    pub async fn put_record(
        &self,
        name: &SecretName,
        record: Secret,
        nonce: u128,
    ) -> Result<Option<String>, ApiError> {
        let (record, parts) = parts::split(&record, PART_BYTES, nonce).unwrap_or((record, Vec::new()));
        // Whoever wrote these has read this version or an older one, and cannot succeed once we have.
        let (former, mut written) = (self.parts_of(name), Vec::new());
        for part in parts {
            let name = secret_name(&part.metadata);
            match self.put_secret(&name, &part).await {
                Ok(stored) => {
                    let revision = revision(stored.metadata.resource_version.as_deref());
                    self.view(|view| view.secrets.saw(&name, revision, false));
                    written.push((name, revision));
                }
                Err(error) => {
                    self.discard(written).await;
                    return Err(error);
                }
            }
        }
        let stored = self.put_secret(name, &record).await;
        match &stored {
            Ok(_) => self.discard(former).await,
            // The client repeats some requests, so a refusal does not prove that nothing was written.
            Err(ApiError::Refused(_) | ApiError::Forbidden(_)) if !written.is_empty() => {
                let listed = self.fetch_secret(name).await.map(|now| parts::listed(&*now?));
                if listed.is_ok_and(|listed| listed != parts::listed(&record)) {
                    self.discard(written).await;
                }
            }
            Err(_) => {}
        }
        Ok(stored?.metadata.resource_version.clone())
    }

    async fn discard(&self, parts: Vec<(SecretName, u64)>) {
        if let Err(error) = self.delete_parts(parts).await {
            debug!(%error, "cannot delete an unused part of a record; its next write will");
        }
    }

    /// With no `version`, only the parts that an interrupted call has left.
    pub async fn delete_record(&self, name: &SecretName, version: Option<String>) -> Result<(), ApiError> {
        let parts = self.parts_of(name);
        if let Some(version) = version {
            self.delete_secret(name, version).await?;
        }
        self.delete_parts(parts).await
    }

    fn parts_of(&self, record: &SecretName) -> Vec<(SecretName, u64)> {
        let start = SecretName { name: parts::prefix(&record.name), ..record.clone() };
        self.view(|view| view.secrets.starting_with(&start))
    }

    async fn delete_parts(&self, parts: Vec<(SecretName, u64)>) -> Result<(), ApiError> {
        for (name, revision) in parts {
            match self.delete_secret(&name, revision.to_string()).await {
                Ok(()) | Err(ApiError::NotFound(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
