//! A fake Azure Resource Manager that the real azurerm provider accepts.
//!
//! It checks no API versions or dependencies between resources, and knows few of Azure's defaults.

mod arm;
mod computed;
mod routes;
mod sign_in;
mod store;
#[cfg(test)]
mod tests;

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::{Value as Json, json};

use self::routes::Cloud;
use super::{Traffic, Weather, server::Server};

const SUBSCRIPTION: &str = "00000000-0000-0000-0000-000000000000";
const TENANT: &str = "11111111-1111-1111-1111-111111111111";
const CLIENT: &str = "22222222-2222-2222-2222-222222222222";

pub struct Azure {
    pub traffic: Traffic,
    pub weather: Weather,
    cloud: Cloud,
    certificate: PathBuf,
    manager: Server,
    discovery: Server,
}

impl Azure {
    /// Starts it, and writes the certificate that providers must trust into `dir`.
    pub async fn start(dir: &Path) -> Result<Azure> {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        let certificate = dir.join("azure.crt");
        fs::write(&certificate, identity.cert.pem())?;
        let cloud = Cloud::default();
        let weather = Weather::default();
        // The provider insists on TLS for discovery only.
        let manager = Server::http(weather.over("/subscriptions/", routes::manager(cloud.clone()))).await?;
        let discovery =
            Server::https(routes::discovery(format!("http://{}", manager.address)), identity).await?;
        Ok(Azure { traffic: cloud.traffic.clone(), weather, cloud, certificate, manager, discovery })
    }

    pub fn group_id(name: &str) -> String {
        format!("/subscriptions/{SUBSCRIPTION}/resourceGroups/{name}")
    }

    /// The JSON of a service principal, as a credentials Secret holds it.
    pub fn credentials() -> Json {
        json!({"subscriptionId": SUBSCRIPTION, "tenantId": TENANT, "clientId": CLIENT, "clientSecret": "fake-client-secret"})
    }

    /// The `spec.config` that aims the provider here, and keeps it from looking for other credentials.
    pub fn provider_config(&self) -> Json {
        json!({"metadataHost": self.discovery.address, "useCli": false, "useMsi": false, "useOidc": false})
    }

    pub fn provider_environment(&self) -> [(&'static str, OsString); 3] {
        [
            ("SSL_CERT_FILE", self.certificate.clone().into()),
            ("ARM_PROVIDER_ENHANCED_VALIDATION", "false".into()),
            // Otherwise a resource group takes 20 seconds, however fast the answers come.
            ("GO_AZURE_SDK_SKIP_POLLING_DELAY", "true".into()),
        ]
    }

    /// Where resources can be read and changed by their IDs, with no token.
    pub fn url(&self) -> String {
        format!("http://{}", self.manager.address)
    }

    /// Refuses this client secret or federated assertion from now on. A secret's tokens go with it.
    pub fn revoke(&self, credential: &str) {
        self.cloud.directory.revoke(credential);
    }

    /// How often this federated assertion has been offered for a token.
    pub fn exchanges(&self, assertion: &str) -> usize {
        self.cloud.directory.exchanges(assertion)
    }

    pub fn get(&self, id: &str) -> Option<Json> {
        self.cloud.arm().store.view(id)
    }

    /// The ID of every resource, in lower case.
    pub fn ids(&self) -> Vec<String> {
        self.cloud.arm().store.below("").cloned().collect()
    }

    /// Makes a resource behind the provider's back.
    pub fn seed(&self, id: &str, body: Json) {
        self.cloud.arm().store.put(id, body);
    }

    /// Changes a resource behind the provider's back, with a JSON merge patch.
    pub fn drift(&self, id: &str, patch: &Json) {
        assert!(self.cloud.arm().store.merge(id, patch), "{id} does not exist");
    }

    /// Deletes a resource and its children behind the provider's back.
    pub fn remove(&self, id: &str) {
        self.cloud.arm().store.remove(id);
    }
}
