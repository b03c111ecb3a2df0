//! A Kubernetes control plane with no nodes: etcd and kube-apiserver on loopback.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};

use anyhow::{Context, Result};
use k8s_openapi::api::{authorization::v1::SubjectAccessReview, core::v1::ServiceAccount};
use kube::{
    Api, Client, Config, ResourceExt,
    api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams},
    config::Kubeconfig,
};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use tokio::{process::Command, sync::OnceCell};
use uuid::Uuid;

use crate::{Process, chart, output, port::Port, tools, until};

/// No kubelet renews a controller's token, and `make up` may be left running.
const TOKEN_SECONDS: u32 = 365 * 24 * 60 * 60;

pub struct Cluster {
    collector: OnceCell<Process>,
    /// None if something else has started it.
    control_plane: Option<ControlPlane>,
    client: Client,
    access: Access,
    releases: AtomicUsize,
}

struct ControlPlane {
    api_server: Process,
    _etcd: Process,
    _ports: [Port; 3],
}

/// One request by a controller, as the audit log has it.
#[derive(Debug, Deserialize)]
pub struct ApiRequest {
    pub verb: String,
    #[serde(rename = "requestURI")]
    pub uri: String,
    user: Requester,
}

#[derive(Debug, Deserialize)]
struct Requester {
    username: String,
}

impl ApiRequest {
    pub fn is_write(&self) -> bool {
        !matches!(self.verb.as_str(), "get" | "list" | "watch")
    }
}

impl Cluster {
    /// Starts the control plane with its files in `dir`, among them `kubeconfig`.
    pub async fn start(dir: &Path) -> Result<Cluster> {
        Cluster::start_auditing(dir, "Metadata").await
    }

    /// The same with an empty audit log, for a run so long that it would fill the disk.
    pub async fn start_unaudited(dir: &Path) -> Result<Cluster> {
        Cluster::start_auditing(dir, "None").await
    }

    async fn start_auditing(dir: &Path, level: &str) -> Result<Cluster> {
        let ports = [Port::claim()?, Port::claim()?, Port::claim()?];
        let [api_port, etcd_port, peer_port] = &ports;
        let access = Access { dir: dir.into(), server: format!("https://127.0.0.1:{api_port}") };
        let admin_token = Uuid::new_v4().to_string();
        access.write_server_files(&admin_token, level)?;
        access.write_kubeconfig(&admin_token, "kubeconfig")?;

        let etcd_url = format!("http://127.0.0.1:{etcd_port}");
        let peer_url = format!("http://127.0.0.1:{peer_port}");
        let file = |name: &str| dir.join(name).display().to_string();
        let etcd = Process::new(tools::pinned("etcd")?, dir.join("etcd.log"))
            .flag("--data-dir", file("etcd"))
            .flag("--listen-client-urls", &etcd_url)
            .flag("--advertise-client-urls", &etcd_url)
            .flag("--listen-peer-urls", &peer_url)
            .flag("--initial-advertise-peer-urls", &peer_url)
            .flag("--initial-cluster", format!("default={peer_url}"));
        etcd.spawn()?;

        let api_server = Process::new(tools::pinned("kube-apiserver")?, dir.join("kube-apiserver.log"))
            .flag("--etcd-servers", &etcd_url)
            .flag("--bind-address", "127.0.0.1")
            .flag("--secure-port", api_port)
            // Without a default route it cannot guess an address, and a loopback one is no valid endpoint.
            .flag("--advertise-address", "127.0.0.1")
            .flag("--endpoint-reconciler-type", "none")
            .flag("--tls-cert-file", file("api.crt"))
            .flag("--tls-private-key-file", file("api.key"))
            .flag("--token-auth-file", file("tokens.csv"))
            .flag("--authorization-mode", "RBAC")
            .flag("--service-account-issuer", &access.server)
            .flag("--service-account-key-file", file("api.crt"))
            .flag("--service-account-signing-key-file", file("api.key"))
            .flag("--audit-policy-file", file("audit-policy.json"))
            .flag("--audit-log-path", file("audit.log"))
            .flag("--audit-log-maxsize", 10_000);

        let cluster =
            Cluster::new(access, Some(ControlPlane { api_server, _etcd: etcd, _ports: ports })).await?;
        cluster.start_api_server().await?;
        Ok(cluster)
    }

    /// The running cluster of an administrator's kubeconfig. It has no audit log.
    pub async fn attach(kubeconfig: &Path, dir: &Path) -> Result<Cluster> {
        let named = Kubeconfig::read_from(kubeconfig)?.clusters.pop().and_then(|it| it.cluster);
        let (server, authority) = named
            .and_then(|it| it.server.zip(it.certificate_authority))
            .context("the kubeconfig has no server")?;
        fs::copy(kubeconfig, dir.join("kubeconfig"))?;
        fs::copy(authority, dir.join("api.crt"))?;
        Cluster::new(Access { dir: dir.into(), server }, None).await
    }

    async fn new(access: Access, control_plane: Option<ControlPlane>) -> Result<Cluster> {
        let kubeconfig = Kubeconfig::read_from(access.dir.join("kubeconfig"))?;
        let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await?;
        config.proxy_url = None;
        let (collector, releases) = Default::default();
        Ok(Cluster { collector, control_plane, client: config.try_into()?, access, releases })
    }

    pub fn api_server(&self) -> Result<&Process> {
        Ok(&self.control_plane.as_ref().context("this program has not started the API server")?.api_server)
    }

    /// Starts the API server, on the same port and data as before.
    pub async fn start_api_server(&self) -> Result<()> {
        self.api_server()?.spawn()?;
        let answers = async |path| match http::Request::get(path).body(Vec::new()) {
            Ok(request) => self.client.request_text(request).await.is_ok(),
            Err(_) => false,
        };
        let is_ready = async || answers("/readyz").await && answers("/api/v1/namespaces/default").await;
        self.api_server()?.until("the API server is ready", is_ready).await
    }

    pub async fn stop_api_server(&self) -> Result<()> {
        self.api_server()?.kill().await
    }

    /// Adds the garbage collector and the namespace controller, once. They are slow to notice CRDs made later.
    pub async fn collect_garbage(&self) -> Result<()> {
        let start = async || {
            let log = self.access.dir.join("kube-controller-manager.log");
            let collector = Process::new(tools::pinned("kube-controller-manager")?, log)
                .flag("--kubeconfig", self.kubeconfig().display())
                .flag("--secure-port", 0)
                .flag("--leader-elect", false)
                .flag("--controllers", "garbagecollector,namespace");
            collector.spawn()?;
            anyhow::Ok(collector)
        };
        self.collector.get_or_try_init(start).await.map(drop)
    }

    /// An administrator's client.
    pub fn client(&self) -> Client {
        self.client.clone()
    }

    pub fn kubeconfig(&self) -> PathBuf {
        self.access.dir.join("kubeconfig")
    }

    pub async fn kubectl(&self, args: &[&str]) -> Result<String> {
        let mut command = Command::new(tools::pinned("kubectl")?);
        command.env_clear().env("HOME", &self.access.dir).env("KUBECONFIG", self.kubeconfig());
        output(command.args(args)).await
    }

    /// Installs a release's RBAC from the chart. Returns its service account's user name, and a kubeconfig
    /// that signs in as it.
    pub(crate) async fn new_user(
        &self,
        namespace: &str,
        groups: &BTreeSet<String>,
        source_groups: &[String],
        switches: &[String],
    ) -> Result<(String, PathBuf)> {
        let release = format!("trestle-{}", self.releases.fetch_add(1, Ordering::Relaxed));
        let is_on = |name: &str| switches.iter().any(|switch| switch == name);
        // The schema asks for types and providers, though the RBAC depends on neither.
        let values = json!({
            "apiGroups": groups,
            "sourceGroups": source_groups,
            "controller": {"takeOverCrds": is_on("--take-over-crds"), "externalCrds": is_on("--external-crds")},
            "resourceTypes": ["*"],
            "providers": {"volume": {"emptyDir": {}}},
        });
        let args = [&release, "--namespace", namespace, "--show-only", "templates/rbac.yaml"];
        for manifest in chart::render(&args, &values).await? {
            self.apply(&manifest, PatchParams::apply("helm")).await?;
        }

        let user = format!("system:serviceaccount:{namespace}:{release}");
        // The authorizer learns of roles a moment late. Pods are in the Role, and Secrets in the ClusterRole.
        for resource in ["pods", "secrets"] {
            let request = json!({"verb": "get", "resource": resource, "namespace": namespace});
            let granted = async || Ok(self.allows(&user, &request).await?.then_some(()));
            until(&format!("{user} may get {resource}"), granted).await?;
        }

        Ok((user, self.sign_in(namespace, &release).await?))
    }

    /// A kubeconfig that signs in as a service account.
    pub async fn sign_in(&self, namespace: &str, account: &str) -> Result<PathBuf> {
        let request = json!({"spec": {"audiences": [], "expirationSeconds": TOKEN_SECONDS}});
        let accounts = Api::<ServiceAccount>::namespaced(self.client(), namespace);
        let issued = accounts
            .create_token_request(account, &Default::default(), &serde_json::from_value(request)?)
            .await?;
        let token = serde_json::to_value(issued.status)?["token"].take();
        let token = token.as_str().context("the API server issued no token")?;
        self.access.write_kubeconfig(token, &format!("{account}.kubeconfig"))
    }

    pub(crate) async fn allows(&self, user: &str, request: &Json) -> Result<bool> {
        let review = json!({"spec": {"user": user, "resourceAttributes": request}});
        let review: SubjectAccessReview = serde_json::from_value(review)?;
        let answer = Api::all(self.client()).create(&Default::default(), &review).await?;
        Ok(answer.status.is_some_and(|status| status.allowed))
    }

    /// Has the API server validate and admit a manifest, and store nothing.
    pub async fn dry_run(&self, manifest: &Json) -> Result<()> {
        self.apply(manifest, PatchParams::apply("helm").dry_run()).await
    }

    /// The plural is guessed, because discovery is slow on a server with many CRDs.
    async fn apply(&self, manifest: &Json, params: PatchParams) -> Result<()> {
        let object = DynamicObject::deserialize(manifest)?;
        let kind = GroupVersionKind::try_from(object.types.as_ref().context("the manifest has no kind")?)?;
        let resource = ApiResource::from_gvk(&kind);
        let api: Api<DynamicObject> = match &object.metadata.namespace {
            Some(namespace) => Api::namespaced_with(self.client(), namespace, &resource),
            None => Api::all_with(self.client(), &resource),
        };
        let name = object.name_any();
        let applied = api.patch(&name, &params.validation_strict(), &Patch::Apply(manifest)).await;
        applied.map(drop).with_context(|| format!("cannot apply {}/{name}", kind.kind))
    }

    pub(crate) fn requests_by(&self, user: &str) -> Result<Vec<ApiRequest>> {
        let log = fs::read_to_string(self.access.dir.join("audit.log"))?;
        let whole_lines = log.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        let requests: Result<Vec<ApiRequest>, _> = whole_lines.map(serde_json::from_str).collect();
        let requests = requests.context("cannot read the audit log")?;
        Ok(requests.into_iter().filter(|request| request.user.username == user).collect())
    }
}

/// The files that say who may talk to the API server, and how they recognise it.
struct Access {
    dir: PathBuf,
    server: String,
}

impl Access {
    fn write_server_files(&self, admin_token: &str, audit_level: &str) -> Result<()> {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        fs::write(self.dir.join("api.crt"), identity.cert.pem())?;
        fs::write(self.dir.join("api.key"), identity.signing_key.serialize_pem())?;

        fs::write(self.dir.join("tokens.csv"), format!("{admin_token},admin,admin,system:masters\n"))?;

        // Logged on arrival, so a request whose effect can be seen has been counted.
        let policy = json!({
            "apiVersion": "audit.k8s.io/v1",
            "kind": "Policy",
            "omitStages": ["ResponseStarted", "ResponseComplete", "Panic"],
            "rules": [{"level": audit_level, "userGroups": ["system:serviceaccounts"]}],
        });
        Ok(fs::write(self.dir.join("audit-policy.json"), policy.to_string())?)
    }

    fn write_kubeconfig(&self, token: &str, file: &str) -> Result<PathBuf> {
        let cluster = json!({"server": self.server, "certificate-authority": self.dir.join("api.crt")});
        let kubeconfig = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "trestle",
            "clusters": [{"name": "trestle", "cluster": cluster}],
            "users": [{"name": "trestle", "user": {"token": token}}],
            "contexts": [{"name": "trestle", "context": {"cluster": "trestle", "user": "trestle"}}],
        });
        let path = self.dir.join(file);
        fs::write(&path, kubeconfig.to_string())?;
        Ok(path)
    }
}
