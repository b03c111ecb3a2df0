//! Writing. The caches take in each answer at once, since the watches may lag behind it.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Secret;
use serde_json::Value as Json;

use super::{Address, ApiError, Cluster, Request, parse_secret};
use crate::api::{Names, SecretName};
use crate::object::{Key, Object};
use crate::record::{Claim, Holder};

impl Cluster {
    pub async fn send(&self, address: &Address, request: Request) -> Result<Json, ApiError> {
        self.server.send(address, request).await
    }

    /// Writes an object or its status.
    pub async fn write(&self, names: &Names, key: &Key, request: Request) -> Result<Object, ApiError> {
        let object = Object(self.send(&Address::of(names, key), request).await?);
        self.answered(key, &object);
        Ok(object)
    }

    /// Creates a Secret, or replaces the one whose `resourceVersion` it carries.
    pub async fn put_secret(&self, name: &SecretName, secret: &Secret) -> Result<Arc<Secret>, ApiError> {
        let body = serde_json::to_value(secret).expect("a Secret is plain data");
        let request = if secret.metadata.resource_version.is_some() {
            Request::Replace(body)
        } else {
            Request::Create(body)
        };
        self.view(|view| view.writing.insert(name.clone()));
        let answer = self.send(&Address::secret(name), request).await;
        self.view(|view| view.writing.remove(name));
        let stored = parse_secret(answer?)?;
        self.fetched_secret(name, 0, Some(stored.clone()));
        self.saw_record(name, Some(&stored.metadata));
        Ok(stored)
    }

    pub async fn delete_secret(&self, name: &SecretName, version: String) -> Result<(), ApiError> {
        self.send(&Address::secret(name), Request::Delete { version }).await?;
        self.forget_secret(name);
        self.saw_record(name, None);
        Ok(())
    }

    /// Who else has a claim. With `reserve`, it is set aside for the asker until its pass ends.
    pub fn holders(&self, claim: &Claim, asker: Holder, reserve: bool) -> Vec<Holder> {
        self.view(|view| view.records.holders(&self.home, claim, asker, reserve))
    }
}
