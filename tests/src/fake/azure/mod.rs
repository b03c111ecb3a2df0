//! A fake Azure Resource Manager that the real azurerm provider accepts.
//!
//! It stores and returns a resource of any type. `services.yaml` has what it knows beyond that, which is what the
//! provider cannot do without. It checks no API versions, values, or dependencies other than that on a parent.

mod arm;
mod computed;
mod quirks;
mod routes;
mod services;
mod sign_in;
mod storage;
mod store;
#[cfg(test)]
mod tests;
mod vault;

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::Result;
use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, CertifiedKey, DnType, IsCa, KeyPair};
use serde_json::{Value as Json, json};
use tokio::net::TcpListener;

pub use self::quirks::Quirks;
use self::{quirks::Awkward, routes::Cloud, services::Service};
use super::{Traffic, Weather, server::Server};

const SUBSCRIPTION: &str = "00000000-0000-0000-0000-000000000000";
const TENANT: &str = "11111111-1111-1111-1111-111111111111";
const CLIENT: &str = "22222222-2222-2222-2222-222222222222";

pub struct Azure {
    pub traffic: Traffic,
    pub weather: Weather,
    cloud: Cloud,
    certificate: PathBuf,
    authority: Arc<CertifiedIssuer<'static, KeyPair>>,
    manager: Server,
    discovery: Server,
    proxy: Server,
}

impl Azure {
    /// Starts it, and writes the certificate that providers must trust into `dir`.
    pub async fn start(dir: &Path) -> Result<Azure> {
        let mut params = CertificateParams::default();
        params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        params.distinguished_name.push(DnType::CommonName, "Fake Azure");
        let authority = CertifiedIssuer::self_signed(params, KeyPair::generate()?)?;
        let certificate = dir.join("azure.crt");
        fs::write(&certificate, authority.pem())?;
        Azure::serve(certificate, Arc::new(authority)).await
    }

    /// Starts an empty one, which works with the same provider environment.
    pub async fn another(&self) -> Result<Azure> {
        Azure::serve(self.certificate.clone(), self.authority.clone()).await
    }

    async fn serve(certificate: PathBuf, authority: Arc<CertifiedIssuer<'static, KeyPair>>) -> Result<Azure> {
        let (cloud, weather) = (Cloud::default(), Weather::default());
        // The provider insists on TLS for discovery and data planes only.
        let manager = Server::http(weather.over("/subscriptions/", routes::manager(cloud.clone()))).await?;
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let domain = Server::domain_of(listener.local_addr()?.port());
        let planes =
            ["vault", "blob.storage", "dfs.storage", "file.storage", "queue.storage", "table.storage"];
        let names = planes.iter().map(|plane| format!("*.{plane}.{domain}")).chain(["127.0.0.1".to_owned()]);
        let signing_key = KeyPair::generate()?;
        let cert = CertificateParams::new(Vec::from_iter(names))?.signed_by(&signing_key, &authority)?;
        cloud.arm().store.domain = domain;
        let routes = routes::hosts(cloud.clone(), format!("http://{}", manager.address));
        let (discovery, proxy) =
            (Server::https(listener, routes, CertifiedKey { cert, signing_key })?, Server::proxy().await?);
        Ok(Azure {
            traffic: cloud.traffic.clone(),
            weather,
            cloud,
            certificate,
            authority,
            manager,
            discovery,
            proxy,
        })
    }

    /// What the hosts of its data planes end in, after `vault.` or `storage.`.
    pub fn domain(&self) -> String {
        self.cloud.arm().store.domain.clone()
    }

    pub fn set_quirks(&self, quirks: Quirks) {
        *self.cloud.awkward() = Awkward::new(quirks);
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

    pub fn certificate(&self) -> &Path {
        &self.certificate
    }

    pub fn provider_environment(&self) -> [(&'static str, OsString); 4] {
        [
            // Data planes have hosts of their own. The proxy leads those of a fake to it, and refuses the rest.
            ("HTTPS_PROXY", format!("http://{}", self.proxy.address).into()),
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

    /// Whether it is a setting that exists as soon as its parent does.
    pub fn always_has(id: &str) -> bool {
        Service::of(id).always_has(id)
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
