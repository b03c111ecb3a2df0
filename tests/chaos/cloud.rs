//! What the three clouds truly hold, seen past their faults and without Trestle.

use std::collections::BTreeSet;

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value as Json, json};
use tokio::sync::Semaphore;
use trestle_tests::{
    Stack,
    fake::{Azure, Weather},
};

use crate::manifest::{HOME, Kind, Manifest};

/// The user that the ProviderConfig signs in as.
pub const ADMINISTRATOR: &str = "admin_default";

pub struct Cloud<'a> {
    stack: &'a Stack,
    /// Leaves PostgreSQL's connections to the provider.
    connections: Semaphore,
}

#[derive(Debug, Deserialize)]
pub struct Resource {
    /// A role's is its OID, which a second role of that name would not share.
    pub id: String,
    pub values: Json,
}

impl<'a> Cloud<'a> {
    pub async fn prepare(stack: &'a Stack) -> Result<Cloud<'a>> {
        stack.azure.seed(&Azure::group_id(HOME), json!({"location": "westeurope"}));
        stack.azure.traffic.stop_logging();
        stack.rest.traffic.stop_logging();
        stack.postgres.sql("ALTER DATABASE postgres SET log_statement = 'ddl'").await?;
        Ok(Cloud { stack, connections: Semaphore::new(4) })
    }

    /// Every resource that was made from this manifest.
    pub async fn resources(&self, manifest: &Manifest) -> Result<Vec<Resource>> {
        let path = manifest.path();
        Ok(match manifest.kind {
            Kind::Role => {
                let values = "json_build_object('login', rolcanlogin, 'connections', rolconnlimit)";
                let role = format!("json_build_object('id', oid::text, 'values', {values})");
                let rows = self.sql(&format!("SELECT {role} FROM pg_roles WHERE rolname = '{path}'")).await?;
                rows.lines().map(serde_json::from_str).collect::<Result<_, _>>()?
            }
            Kind::Rest => self.stack.rest.list(&path).into_iter().map(rest_resource).collect(),
            _ => Vec::from_iter(self.stack.azure.get(&path).map(|it| {
                let addresses = &it["properties"]["addressSpace"]["addressPrefixes"];
                let values = json!({"location": it["location"], "tags": it["tags"], "addresses": addresses});
                Resource { id: path, values }
            })),
        })
    }

    pub async fn logs_in(&self, role: &Manifest) -> Result<bool> {
        let _connection = self.connections.acquire().await?;
        self.stack.postgres.logs_in(&role.name, &role.password()).await
    }

    /// What counts the creations of this kind. Nothing does for roles.
    pub fn weather(&self, kind: Kind) -> Option<&Weather> {
        match kind {
            Kind::Role => None,
            Kind::Rest => Some(&self.stack.rest.weather),
            _ => Some(&self.stack.azure.weather),
        }
    }

    /// The path, in lower case, of everything that was not there before the run.
    pub async fn inventory(&self) -> Result<BTreeSet<String>> {
        let made = format!("rolname !~ '^pg_' AND rolname NOT IN ('postgres', '{ADMINISTRATOR}')");
        let roles = self.sql(&format!("SELECT rolname FROM pg_roles WHERE {made}")).await?;
        let collection = |object: Json| format!("/{}", object["name"].as_str().unwrap_or_default());
        let mut paths = BTreeSet::from_iter(self.stack.azure.ids());
        paths.remove(&Azure::group_id(HOME).to_lowercase());
        paths.extend(roles.lines().map(String::from));
        paths.extend(self.stack.rest.list("").into_iter().map(collection));
        Ok(paths)
    }

    pub async fn sql(&self, statement: &str) -> Result<String> {
        let _connection = self.connections.acquire().await?;
        self.stack.postgres.sql(statement).await
    }
}

fn rest_resource(mut values: Json) -> Resource {
    let id = values.as_object_mut().and_then(|fields| fields.remove("id")).unwrap_or_default();
    Resource { id: id.as_str().unwrap_or_default().into(), values }
}
