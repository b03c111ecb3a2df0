//! One bridge and one controller, as they would share a pod. The controller has the chart's rights and no others.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use kube::{ResourceExt, api::DynamicObject};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use tokio::{net::UnixStream, process::Command};
use tonic::transport::Channel;
use trestle_proto::v1::{self, bridge_client::BridgeClient};

use crate::{ApiRequest, Ended, Object, Process, Scratch, Stack, chart, tools};

const SHARD_LABEL: &str = "tests.trestle.dev/pair";

pub struct PairBuilder<'a> {
    stack: &'a Stack,
    name: String,
    resources: String,
    shard: Option<String>,
    installation: Option<String>,
    binaries: BTreeMap<String, PathBuf>,
    flags: Vec<(String, String)>,
    switches: Vec<String>,
    source_groups: Vec<String>,
}

pub struct Pair<'a> {
    pub controller: Process,
    pub bridge: Process,
    /// Signs in as the controller.
    pub kubeconfig: PathBuf,
    stack: &'a Stack,
    shard: Option<String>,
    namespace: String,
    user: String,
    plan_flags: Vec<String>,
    sockets: Scratch,
}

impl<'a> PairBuilder<'a> {
    pub(crate) fn new(stack: &'a Stack, name: &str, resources: &str) -> Self {
        PairBuilder {
            stack,
            name: name.into(),
            resources: resources.into(),
            shard: Some(name.into()),
            installation: None,
            binaries: BTreeMap::new(),
            flags: Vec::new(),
            switches: Vec::new(),
            source_groups: Vec::new(),
        }
    }

    /// Sets or replaces a flag of the controller.
    pub fn flag(mut self, name: &str, value: &str) -> Self {
        self.flags.push((name.into(), value.into()));
        self
    }

    /// Adds a flag of the controller that takes no value.
    pub fn switch(mut self, name: &str) -> Self {
        self.switches.push(name.into());
        self
    }

    /// Lets the controller read a group that it does not serve.
    pub fn reading(mut self, group: &str) -> Self {
        self.source_groups.push(group.into());
        self
    }

    /// Lays a profile with this text over the built-in one.
    pub fn profile(self, yaml: &str) -> Result<Self> {
        let file = self.stack.dir().join(format!("{}-profile.yaml", self.name));
        fs::write(&file, yaml)?;
        Ok(self.flag("--profile", &file.display().to_string()))
    }

    /// Serves a provider from this path, not from the pinned mirror.
    pub fn provider(mut self, name: &str, binary: &Path) -> Self {
        self.binaries.insert(name.into(), binary.into());
        self
    }

    /// Serves `yandex` or `pagerduty` from the stand-in, which is the provider that its file is named after.
    pub fn stand_in(self, name: &str) -> Result<Self> {
        let link = self.stack.dir().join(format!("{}-terraform-provider-{name}", self.name));
        std::os::unix::fs::symlink(tools::built("stand-in-provider")?, &link)?;
        Ok(self.provider(name, &link))
    }

    /// Shares the objects and records of the pair with this name, as a second replica does.
    pub fn replica_of(mut self, name: &str) -> Self {
        self.shard = Some(name.into());
        self
    }

    /// Keeps its own objects, and shares its namespace with the other shards of this installation.
    pub fn shard_of(mut self, installation: &str) -> Self {
        self.installation = Some(installation.into());
        self
    }

    /// Watches every object. Such a pair must be the only one in its stack.
    pub fn unsharded(mut self) -> Self {
        self.shard = None;
        self
    }

    pub async fn start(self) -> Result<Pair<'a>> {
        let pair = self.prepare().await?;
        pair.start().await?;
        Ok(pair)
    }

    /// Sets everything up, and starts neither process.
    pub async fn prepare(self) -> Result<Pair<'a>> {
        let (stack, sockets) = (self.stack, Scratch::new()?);
        let dir = stack.dir().join(&self.name);
        fs::create_dir(&dir).with_context(|| format!("the name {} is taken", self.name))?;
        let address = format!("unix://{}", socket_in(&sockets).display());

        let mut bridge = Process::new(tools::built("trestle-bridge")?, dir.join("bridge.log"))
            .args(["serve"])
            .args(self.provider_flags()?)
            .flag("--listen", &address)
            .flag("--state-dir", dir.join("state").display())
            .env("HOME", &dir)
            .env("TMPDIR", sockets.path())
            .env("CHECKPOINT_DISABLE", "1");
        for (name, value) in stack.azure.provider_environment() {
            bridge = bridge.env(name, value);
        }

        let namespace =
            format!("trestle-{}", self.installation.as_deref().or(self.shard.as_deref()).unwrap_or("system"));
        stack
            .apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": namespace}}))
            .await?;
        let profiles =
            self.flags.iter().filter(|(name, _)| name == "--profile").map(|(_, path)| path.as_str());
        let groups = chart::api_groups(&self.resources, &profiles.collect::<Vec<_>>())?;
        let (user, kubeconfig) =
            stack.cluster.new_user(&namespace, &groups, &self.source_groups, &self.switches).await?;
        let controller = Process::new(tools::built("trestle-controller")?, dir.join("controller.log"))
            .args(["run"])
            .args(self.switches)
            .flag("--bridge", &address)
            .flag("--resources", &self.resources)
            .flag("--namespace", &namespace)
            // Whatever happens sooner was not caused by a poll.
            .flag("--poll", "1h")
            .env("SSL_CERT_FILE", stack.azure.certificate())
            .env("KUBECONFIG", &kubeconfig);
        if let Some(shard) = &self.shard {
            controller.set_flag("--watch-selector", format!("{SHARD_LABEL}={shard}"));
        }
        for (name, value) in &self.flags {
            controller.set_flag(name, value);
        }
        let shared = ["--profile", "--data-sources", "--trust-namespaces"];
        let flags = self.flags.iter().filter(|(name, _)| shared.contains(&name.as_str()));
        let mut plan_flags = Vec::from_iter(flags.map(|(name, value)| format!("{name}={value}")));
        plan_flags.extend([
            format!("--bridge={address}"),
            format!("--resources={}", self.resources),
            format!("--namespace={namespace}"),
        ]);
        Ok(Pair {
            plan_flags,
            controller,
            bridge,
            kubeconfig,
            stack,
            shard: self.shard,
            namespace,
            user,
            sockets,
        })
    }

    /// Only the providers that the resources need: azurerm alone takes 200 MB.
    fn provider_flags(&self) -> Result<Vec<String>> {
        let names: BTreeSet<_> =
            self.resources.split(',').filter_map(|glob| glob.split('_').next()).collect();
        let flag = |name: &str| {
            let binary = self.binaries.get(name).cloned().map_or_else(|| tools::provider(name), Ok)?;
            Ok(format!("--provider={name}={}", binary.display()))
        };
        names.into_iter().map(flag).collect()
    }
}

impl Pair<'_> {
    pub async fn start(&self) -> Result<()> {
        self.start_bridge().await?;
        self.start_controller().await
    }

    /// Ends both processes as a pod's deletion does, and fails unless both exit with 0.
    pub async fn terminate(&self) -> Result<()> {
        self.controller.terminate().await?;
        self.bridge.terminate().await
    }

    pub async fn start_bridge(&self) -> Result<()> {
        self.bridge.spawn()?;
        self.bridge
            .until("the bridge listens", async || UnixStream::connect(self.socket()).await.is_ok())
            .await
    }

    pub async fn start_controller(&self) -> Result<()> {
        self.controller.spawn()?;
        self.serving().await
    }

    pub async fn restart_controller(&self) -> Result<()> {
        self.controller.terminate().await?;
        self.start_controller().await
    }

    /// Waits until the controller's CRDs are established and its watches are in sync.
    pub async fn serving(&self) -> Result<()> {
        self.controller.logged(r"(?-u)\bserving\b").await
    }

    pub fn socket(&self) -> PathBuf {
        socket_in(&self.sockets)
    }

    /// The applies that the bridge runs, or whose results it still keeps.
    pub async fn journal(&self) -> Result<Vec<v1::Operation>> {
        let listed =
            self.bridge_client().await?.list_operations(v1::ListOperationsRequest::default()).await?;
        Ok(listed.into_inner().operations)
    }

    /// Deletes every record in this pair's namespace.
    pub async fn lose_records(&self) -> Result<()> {
        let args = ["delete", "secrets", "-n", &self.namespace, "-l", "trestle.dev/record"];
        self.stack.cluster.kubectl(&args).await.map(drop)
    }

    /// Sends SIGKILL to the bridge's configured provider processes.
    pub async fn kill_provider(&self) -> Result<()> {
        let listed = self.bridge_client().await?.list_providers(v1::ListProvidersRequest {}).await?;
        let processes = listed.into_inner().providers.into_iter().flat_map(|provider| provider.processes);
        let configured: Vec<_> =
            processes.filter(|it| it.state() == v1::process::State::Configured).collect();
        anyhow::ensure!(!configured.is_empty(), "no provider process is configured");
        for process in configured {
            let pid = Pid::from_raw(process.pid.try_into()?).context("the provider has no pid")?;
            kill_process(pid, Signal::KILL)?;
        }
        Ok(())
    }

    async fn bridge_client(&self) -> Result<BridgeClient<Channel>> {
        Ok(BridgeClient::connect(format!("unix://{}", self.socket().display())).await?)
    }

    /// Every request that this controller has made to the API server.
    pub fn api_requests(&self) -> Result<Vec<ApiRequest>> {
        self.stack.cluster.requests_by(&self.user)
    }

    /// Whether RBAC lets this controller make a request, given as an access review's `resourceAttributes`.
    pub async fn may(&self, request: &serde_json::Value) -> Result<bool> {
        self.stack.cluster.allows(&self.user, request).await
    }

    /// Runs `plan` with the controller's rights and kinds, and returns its exit code and what it prints.
    pub async fn plan(&self, args: &[&str]) -> Result<(i32, String)> {
        let mut plan = Command::new(tools::built("trestle-controller")?);
        plan.env_clear().env("KUBECONFIG", &self.kubeconfig).arg("plan").args(&self.plan_flags).args(args);
        let ended = plan.kill_on_drop(true).output().await?;
        let said = String::from_utf8(if ended.stdout.is_empty() { ended.stderr } else { ended.stdout })?;
        Ok((ended.status.code().context("it was killed")?, said))
    }

    /// Runs `import` on a state from standard input, with the controller's rights.
    pub async fn import(&self, state: &Path, args: &[&str]) -> Result<Ended> {
        let mut import = Command::new(tools::built("trestle-controller")?);
        import.env_clear().env("KUBECONFIG", &self.kubeconfig).arg("import").args(args);
        import
            .arg(format!("--bridge=unix://{}", self.socket().display()))
            .args(["--namespace", &self.namespace]);
        Ended::of(import.stdin(fs::File::open(state)?)).await
    }

    /// This pair's `--watch-selector`.
    pub fn selector(&self) -> String {
        self.shard.iter().map(|shard| format!("{SHARD_LABEL}={shard}")).collect()
    }

    /// Changes the object's label, so that it moves to this pair's shard.
    pub async fn receive(&self, object: &Object) -> Result<()> {
        object.patch(json!({"metadata": {"labels": {SHARD_LABEL: self.shard}}})).await.map(drop)
    }

    /// Applies one YAML document, labelled so that this pair's controller, and no other, acts on it.
    pub async fn apply(&self, yaml: &str) -> Result<Object> {
        let [object] = self.apply_all(yaml).await?;
        Ok(object)
    }

    /// Applies `N` documents, in order and without waiting between them.
    pub async fn apply_all<const N: usize>(&self, yaml: &str) -> Result<[Object; N]> {
        let mut objects = Vec::new();
        for manifest in documents(yaml)? {
            objects.push(self.apply_manifest(manifest).await?);
        }
        objects.try_into().map_err(|all: Vec<_>| anyhow!("expected {N} documents, found {}", all.len()))
    }

    /// Applies each document once the one before it is Ready.
    pub async fn establish(&self, yaml: &str) -> Result<Vec<Object>> {
        let mut objects = Vec::new();
        for manifest in documents(yaml)? {
            let object = self.apply_manifest(manifest).await?;
            object.settled().await?;
            objects.push(object);
        }
        Ok(objects)
    }

    async fn apply_manifest(&self, mut manifest: DynamicObject) -> Result<Object> {
        if let Some(shard) = &self.shard {
            manifest.labels_mut().insert(SHARD_LABEL.into(), shard.clone());
        }
        let logs = vec![self.controller.log_path().into(), self.bridge.log_path().into()];
        Object::apply(self.stack.cluster.client(), &manifest, logs).await
    }
}

fn socket_in(sockets: &Scratch) -> PathBuf {
    sockets.path().join("bridge.sock")
}

fn documents(yaml: &str) -> Result<Vec<DynamicObject>> {
    let documents: Vec<serde_json::Value> = serde_saphyr::from_multiple(yaml)?;
    documents.into_iter().map(|document| Ok(serde_json::from_value(document)?)).collect()
}
