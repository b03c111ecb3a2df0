//! Everything around Trestle, and the ProviderConfigs that point providers at it.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use anyhow::Result;
use k8s_openapi::api::core::v1::Secret;
use kube::Api;
use serde_json::{Value as Json, json};
use uuid::Uuid;

use crate::{
    Cluster, Object, PairBuilder, Postgres,
    fake::{Azure, Rest},
};

pub struct Stack {
    pub cluster: Cluster,
    pub postgres: Postgres,
    pub azure: Azure,
    pub rest: Rest,
    dir: PathBuf,
}

impl Stack {
    /// The types that the examples use.
    pub const RESOURCES: &str = "azurerm_resource_group,azurerm_virtual_network,azurerm_subnet,\
        azurerm_public_ip,azurerm_application_gateway,azurerm_user_assigned_identity,\
        azurerm_federated_identity_credential,azurerm_kubernetes_cluster,\
        postgresql_role,random_password,restapi_object";

    /// Starts it all, with files and logs in `dir`. The fakes run on the current runtime.
    pub async fn start(dir: &Path) -> Result<Stack> {
        Stack::around(Cluster::start(dir), dir).await
    }

    pub async fn around(cluster: impl Future<Output = Result<Cluster>>, dir: &Path) -> Result<Stack> {
        let (cluster, postgres) = tokio::try_join!(cluster, Postgres::start(dir))?;
        let (azure, rest) = (Azure::start(dir).await?, Rest::start().await?);
        Ok(Stack { cluster, postgres, azure, rest, dir: dir.into() })
    }

    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// A bridge and a controller for `resources`, with objects, records and a journal of their own.
    pub fn pair(&self, name: &str, resources: &str) -> PairBuilder<'_> {
        PairBuilder::new(self, name, resources)
    }

    /// Applies something that belongs to no pair, such as a Secret or a ProviderConfig.
    pub async fn apply(&self, manifest: Json) -> Result<Object> {
        Object::apply(self.cluster.client(), &serde_json::from_value(manifest)?, Vec::new()).await
    }

    /// Applies a Secret with one key, in the namespace `default`.
    pub async fn secret(&self, name: &str, key: &str, value: &str) -> Result<Object> {
        let data = json!({key: value});
        self.apply(
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": data}),
        )
        .await
    }

    /// The data of a Secret in the namespace `default`, if it exists.
    pub async fn read_secret(&self, name: &str) -> Result<Option<BTreeMap<String, String>>> {
        let secret = Api::<Secret>::namespaced(self.cluster.client(), "default").get_opt(name).await?;
        let as_text = |secret: Secret| {
            let data = secret.data.unwrap_or_default().into_iter();
            data.map(|(key, value)| Ok((key, String::from_utf8(value.0)?))).collect()
        };
        secret.map(as_text).transpose()
    }

    /// Gives each provider its config `default`. A controller must have installed the CRDs.
    pub async fn configure_providers(&self) -> Result<()> {
        self.configure_azure("default").await?;
        self.configure_postgres("default").await?;
        self.configure_rest("default").await?;
        Ok(())
    }

    /// Applies a ClusterProviderConfig for the fake REST service.
    pub async fn configure_rest(&self, name: &str) -> Result<Object> {
        self.apply(cluster_config("restapi", name, self.rest.provider_config())).await
    }

    /// Applies an `azure.upbound.io` ProviderConfig for the fake Azure.
    pub async fn configure_azure(&self, name: &str) -> Result<Object> {
        let secret = format!("azure-{name}");
        self.secret(&secret, "credentials", &Azure::credentials().to_string()).await?;
        let secret_ref = json!({"namespace": "default", "name": secret, "key": "credentials"});
        self.apply(json!({
            "apiVersion": "azure.upbound.io/v1beta1",
            "kind": "ProviderConfig",
            "metadata": {"name": name},
            "spec": {
                "credentials": {"source": "Secret", "secretRef": secret_ref},
                "config": self.azure.provider_config(),
            },
        }))
        .await
    }

    /// Applies a ClusterProviderConfig for PostgreSQL, and returns the new database user that it signs in as.
    /// Like the administrator of a hosted database, that user may create roles but cannot read passwords back.
    pub async fn configure_postgres(&self, name: &str) -> Result<String> {
        let (user, secret) = (format!("admin_{}", name.replace('-', "_")), format!("postgresql-{name}"));
        let password = Uuid::new_v4().to_string();
        self.postgres.sql(&format!("CREATE ROLE {user} LOGIN CREATEROLE PASSWORD '{password}'")).await?;
        self.secret(&secret, "password", &password).await?;
        let config = json!({
            "host": "127.0.0.1",
            "port": self.postgres.port(),
            "sslmode": "disable",
            "username": user,
            "passwordSecretRef": {"namespace": "default", "name": secret, "key": "password"},
            "superuser": false,
        });
        self.apply(cluster_config("postgresql", name, config)).await?;
        Ok(user)
    }
}

fn cluster_config(provider: &str, name: &str, config: Json) -> Json {
    json!({
        "apiVersion": format!("{provider}.trestle.dev/v1alpha1"),
        "kind": "ClusterProviderConfig",
        "metadata": {"name": name},
        "spec": {"config": config},
    })
}
