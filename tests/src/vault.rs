//! A Vault server in its development mode, with a key-value store at `secret`.

use std::path::Path;

use anyhow::Result;
use serde_json::Value as Json;
use tokio::process::Command;
use uuid::Uuid;

use crate::{Process, output, port::Port, tools};

pub struct Vault {
    pub token: String,
    port: Port,
    _server: Process,
}

impl Vault {
    pub async fn start(dir: &Path) -> Result<Vault> {
        let (port, token) = (Port::claim()?, Uuid::new_v4().to_string());
        let server = Process::new(tools::pinned("vault")?, dir.join("vault.log"))
            .args(["server", "-dev", "-dev-no-store-token"])
            .flag("-dev-listen-address", format!("127.0.0.1:{port}"))
            .flag("-dev-root-token-id", &token)
            .env("HOME", dir)
            // It would take the next port for a cluster that it does not have.
            .args(["-config"])
            .args([config(dir)?]);
        server.spawn()?;
        server.logged("Development mode should NOT be used").await?;
        Ok(Vault { token, port, _server: server })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}", self.port)
    }

    /// The newest data of a secret, or null.
    pub async fn read(&self, name: &str) -> Result<Json> {
        let mut vault = Command::new(tools::pinned("vault")?);
        vault
            .env_clear()
            .env("VAULT_ADDR", self.address())
            .env("VAULT_TOKEN", &self.token)
            .env("HOME", "/nonexistent");
        match output(vault.args(["kv", "get", "-format=json", "-mount=secret", name])).await {
            Ok(json) => Ok(serde_json::from_str::<Json>(&json)?["data"]["data"].take()),
            Err(error) if error.to_string().contains("No value found") => Ok(Json::Null),
            Err(error) => Err(error),
        }
    }
}

fn config(dir: &Path) -> Result<String> {
    let file = dir.join("vault.hcl");
    std::fs::write(&file, "disable_clustering = true\n")?;
    Ok(file.display().to_string())
}
