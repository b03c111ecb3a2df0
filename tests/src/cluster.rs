//! A Kubernetes control plane with no nodes: etcd and kube-apiserver on loopback.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering},
};

use anyhow::{Context, Result};
use kube::{Client, Config, config::Kubeconfig};
use serde::Deserialize;
use serde_json::json;
use tokio::{process::Command, sync::OnceCell};
use uuid::Uuid;

use crate::{Process, output, port::Port, tools};

/// The API server reads its tokens once, so the controllers' users are made ahead of need.
const USERS: usize = 1000;
const AUDITED_GROUP: &str = "trestle-controllers";

pub struct Cluster {
    collector: OnceCell<Process>,
    api_server: Process,
    _etcd: Process,
    client: Client,
    access: Access,
    users_taken: AtomicUsize,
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
        let ports = [Port::claim()?, Port::claim()?, Port::claim()?];
        let [api_port, etcd_port, peer_port] = &ports;
        let access = Access {
            dir: dir.into(),
            server: format!("https://127.0.0.1:{api_port}"),
            secret: Uuid::new_v4(),
        };
        access.write_server_files()?;
        let kubeconfig = access.write_kubeconfig("admin", "kubeconfig")?;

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

        let kubeconfig = Kubeconfig::read_from(kubeconfig)?;
        let mut config = Config::from_custom_kubeconfig(kubeconfig, &Default::default()).await?;
        config.proxy_url = None;
        let cluster = Cluster {
            collector: OnceCell::new(),
            api_server,
            _etcd: etcd,
            client: config.try_into()?,
            access,
            users_taken: AtomicUsize::new(0),
            _ports: ports,
        };
        cluster.start_api_server().await?;
        Ok(cluster)
    }

    /// Starts the API server, on the same port and data as before.
    pub async fn start_api_server(&self) -> Result<()> {
        self.api_server.spawn()?;
        let answers = async |path| match http::Request::get(path).body(Vec::new()) {
            Ok(request) => self.client.request_text(request).await.is_ok(),
            Err(_) => false,
        };
        let is_ready = async || answers("/readyz").await && answers("/api/v1/namespaces/default").await;
        self.api_server.until("the API server is ready", is_ready).await
    }

    pub async fn stop_api_server(&self) -> Result<()> {
        self.api_server.kill().await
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

    /// A user of its own for a controller, so that its requests can be told apart, and that user's kubeconfig.
    pub(crate) fn new_user(&self) -> Result<(String, PathBuf)> {
        let user = format!("controller-{}", self.users_taken.fetch_add(1, Ordering::Relaxed));
        let kubeconfig = self.access.write_kubeconfig(&user, &format!("{user}.kubeconfig"))?;
        Ok((user, kubeconfig))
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
    secret: Uuid,
}

impl Access {
    fn token(&self, user: &str) -> Uuid {
        Uuid::new_v5(&self.secret, user.as_bytes())
    }

    fn write_server_files(&self) -> Result<()> {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        fs::write(self.dir.join("api.crt"), identity.cert.pem())?;
        fs::write(self.dir.join("api.key"), identity.signing_key.serialize_pem())?;

        let line = |user: &str, groups: &str| format!("{},{user},{user},\"{groups}\"\n", self.token(user));
        let mut tokens = line("admin", "system:masters");
        let groups = format!("system:masters,{AUDITED_GROUP}");
        tokens.extend((0..USERS).map(|n| line(&format!("controller-{n}"), &groups)));
        fs::write(self.dir.join("tokens.csv"), tokens)?;

        // Logged on arrival, so a request whose effect can be seen has been counted.
        let policy = json!({
            "apiVersion": "audit.k8s.io/v1",
            "kind": "Policy",
            "omitStages": ["ResponseStarted", "ResponseComplete", "Panic"],
            "rules": [{"level": "Metadata", "userGroups": [AUDITED_GROUP]}],
        });
        Ok(fs::write(self.dir.join("audit-policy.json"), policy.to_string())?)
    }

    fn write_kubeconfig(&self, user: &str, file: &str) -> Result<PathBuf> {
        let cluster = json!({"server": self.server, "certificate-authority": self.dir.join("api.crt")});
        let kubeconfig = json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "trestle",
            "clusters": [{"name": "trestle", "cluster": cluster}],
            "users": [{"name": user, "user": {"token": self.token(user).to_string()}}],
            "contexts": [{"name": "trestle", "context": {"cluster": "trestle", "user": user}}],
        });
        let path = self.dir.join(file);
        fs::write(&path, kubeconfig.to_string())?;
        Ok(path)
    }
}
