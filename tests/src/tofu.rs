//! OpenTofu in a directory of its own, with one provider: started by itself, or reached through a bridge.

use std::{ffi::OsString, fs, path::PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tokio::{net::UnixStream, process::Command};

use crate::{
    Process, Scratch,
    fake::{Azure, Rest},
    output, tools,
};

pub struct Tofu {
    /// The provider's block, under Terraform's names.
    pub settings: Json,
    /// The provider's source address.
    pub source: String,
    provider: String,
    environment: Vec<(&'static str, OsString)>,
    bridge: Option<Process>,
    dir: Scratch,
}

impl Tofu {
    pub fn new(provider: &str, settings: Json) -> Result<Tofu> {
        let dir = Scratch::new()?;
        let environment = vec![
            ("HOME", dir.path().into()),
            ("TMPDIR", dir.path().into()),
            ("CHECKPOINT_DISABLE", "1".into()),
        ];
        let source = tools::source(provider)?;
        let tofu = Tofu { settings, source, provider: provider.into(), environment, bridge: None, dir };
        let requirement = json!({"required_providers": {provider: {"source": tofu.source}}});
        let file = json!({"terraform": requirement, "provider": {provider: tofu.settings}});
        tofu.write("provider.tf.json", &file.to_string())?;
        Ok(tofu)
    }

    pub fn azurerm(azure: &Azure) -> Result<Tofu> {
        let credentials = Azure::credentials();
        let settings = json!({
            "features": [{}],
            "metadata_host": azure.provider_config()["metadataHost"],
            "subscription_id": credentials["subscriptionId"],
            "tenant_id": credentials["tenantId"],
            "client_id": credentials["clientId"],
            "client_secret": credentials["clientSecret"],
            "use_cli": false,
            "use_msi": false,
            "use_oidc": false,
            "resource_provider_registrations": "none",
        });
        let mut tofu = Tofu::new("azurerm", settings)?;
        tofu.environment.extend(azure.provider_environment());
        Ok(tofu)
    }

    pub fn restapi(rest: &Rest) -> Result<Tofu> {
        Tofu::new("restapi", json!({"uri": rest.url(), "write_returns_object": true}))
    }

    /// Runs `init`, after which OpenTofu starts the pinned provider itself.
    pub async fn direct(self) -> Result<Tofu> {
        self.run(&["init", &format!("-plugin-dir={}", tools::mirror()?.display())]).await?;
        Ok(self)
    }

    /// Starts a bridge and runs `init` with no provider to install, so that only the bridge can answer.
    pub async fn attached(mut self) -> Result<Tofu> {
        let mut bridge = Process::new(tools::built("trestle-bridge")?, self.path("bridge.log"))
            .args(["serve"])
            .flag("--provider", format!("{}={}", self.provider, tools::provider(&self.provider)?.display()))
            .flag("--listen", self.bridge_address())
            .flag("--state-dir", self.path("journal").display());
        for (name, value) in &self.environment {
            bridge = bridge.env(name, value);
        }
        bridge.spawn()?;
        let socket = self.socket();
        bridge.until("the bridge listens", async || UnixStream::connect(&socket).await.is_ok()).await?;

        let pid = UnixStream::connect(&socket).await?.peer_cred()?.pid().context("the bridge has no pid")?;
        let plugin = json!({
            "Protocol": "grpc",
            "ProtocolVersion": 6,
            "Pid": pid,
            "Test": true,
            "Addr": {"Network": "unix", "String": socket},
        });
        self.environment.push(("TF_REATTACH_PROVIDERS", json!({&self.source: plugin}).to_string().into()));
        self.bridge = Some(bridge);
        fs::create_dir(self.path("no-providers"))?;
        self.run(&["init", "-plugin-dir=no-providers"]).await?;
        Ok(self)
    }

    /// Fails unless the bridge has outlived every run, and now ends cleanly.
    pub async fn detach(self) -> Result<()> {
        let bridge = self.bridge.as_ref().context("OpenTofu is not attached")?;
        UnixStream::connect(self.socket()).await.context("the bridge has stopped listening")?;
        bridge.terminate().await
    }

    pub fn bridge_address(&self) -> String {
        format!("unix://{}", self.socket().display())
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        let file = self.path(file);
        fs::create_dir_all(file.parent().context("it is in no folder")?)?;
        Ok(fs::write(file, text)?)
    }

    pub async fn run(&self, args: &[&str]) -> Result<String> {
        let mut command = Command::new(tools::pinned("tofu")?);
        command.args(args).current_dir(self.dir.path()).env_clear().envs(self.environment.clone());
        command.env("PATH", "/usr/bin:/bin").env("TF_INPUT", "0").env("TF_CLI_ARGS", "-no-color");
        output(&mut command).await.with_context(|| format!("tofu {}", args.join(" ")))
    }

    /// Plans, and returns the entry of each resource in `tofu show -json`.
    pub async fn plan(&self, flags: &[&str]) -> Result<Vec<Json>> {
        self.run(&[&["plan", "-out=plan"], flags].concat()).await?;
        let mut plan: Json = serde_json::from_str(&self.run(&["show", "-json", "plan"]).await?)?;
        Ok(serde_json::from_value(plan["resource_changes"].take())?)
    }

    /// The state file.
    pub fn state(&self) -> Result<Json> {
        Ok(serde_json::from_slice(&fs::read(self.path("terraform.tfstate"))?)?)
    }

    fn socket(&self) -> PathBuf {
        self.path("bridge.sock")
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.dir.path().join(file)
    }
}
