//! The handle of a fake Yandex Cloud that the real provider accepts.
//!
//! The fake is `tests/yandex_cloud`, in Python because the API's descriptors come as a Python package. Services
//! and methods are named without `yandex.cloud.`, as in `mdb.kafka.v1.UserService/Update`.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value as Json, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    process::Command,
};
use tonic::Code;

use crate::{Object, Pair, PairBuilder, Process, Stack, output, process::tail};

const TESTS: &str = env!("CARGO_MANIFEST_DIR");

pub struct Yandex {
    process: Process,
    certificate: PathBuf,
    addresses: Addresses,
}

#[derive(Deserialize)]
struct Addresses {
    api: String,
    control: String,
    storage: String,
    queues: String,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Call {
    pub method: String,
    /// With the API's own field names, and 64-bit numbers as strings.
    pub request: Json,
    /// `token:TOKEN`, `oauth:TOKEN` or `key:SERVICE_ACCOUNT`. Empty if nobody was signed in.
    pub identity: String,
    pub is_write: bool,
    pub state: State,
    pub error: String,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum State {
    /// Its operation has not ended, so it has had no effect yet.
    Running,
    Done,
    Failed,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Resource {
    pub service: String,
    /// The fake gives one even to what the API knows by name alone, such as a Kafka user.
    pub id: String,
    /// What its create and its updates have set, passwords too.
    pub asked: Json,
    /// What Get answers.
    pub shown: Json,
    pub is_creating: bool,
}

/// What happens to the calls that a [`Rule`] picks. Without one, an operation has ended when its call returns.
pub enum Effect {
    /// The operation takes this long.
    Slow(Duration),
    /// The operation runs until the rule is lifted.
    Hold,
    /// The operation starts, and ends with this error and no effect.
    Fail(Code, &'static str),
    /// The call itself is refused. No other effect applies to reads.
    Refuse(Code, &'static str),
    /// The call is refused because of another operation, which takes this long.
    Conflict(Duration),
}

pub struct Rule(Json);

/// A rule in force.
#[derive(Clone, Copy, Deserialize)]
pub struct RuleId(usize);

impl Rule {
    /// For each call whose method contains `method`. The oldest rule that picks a call decides.
    pub fn on(method: &str, effect: Effect) -> Rule {
        let mut rule = match effect {
            Effect::Slow(time) => json!({"effect": "Slow", "seconds": time.as_secs_f64()}),
            Effect::Hold => json!({"effect": "Hold"}),
            Effect::Fail(code, text) => json!({"effect": "Fail", "code": code as i32, "message": text}),
            Effect::Refuse(code, text) => json!({"effect": "Refuse", "code": code as i32, "message": text}),
            Effect::Conflict(time) => json!({"effect": "Conflict", "seconds": time.as_secs_f64()}),
        };
        rule["method"] = method.into();
        Rule(rule)
    }

    /// Only if the request, as JSON, contains this text.
    pub fn containing(mut self, text: &str) -> Rule {
        self.0["containing"] = text.into();
        self
    }

    pub fn times(mut self, times: u32) -> Rule {
        self.0["times"] = times.into();
        self
    }
}

impl Yandex {
    pub const CLOUD: &str = "fake-cloud";
    pub const FOLDER: &str = "fake-folder";
    /// Any token of this form signs in, and any other word is taken for an OAuth token.
    pub const TOKEN: &str = "t1.fake.token";

    /// Starts it with one cloud and one folder, and with its files in `dir`. The first use installs its packages.
    pub async fn start(dir: &Path) -> Result<Yandex> {
        let packages = output(Command::new(Path::new(TESTS).join("tools.sh")).arg("--yandex")).await?;
        let dir = tempfile::Builder::new().prefix("yandex-").tempdir_in(dir)?.keep();
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()])?;
        let (certificate, key) = (dir.join("api.crt"), dir.join("api.key"));
        fs::write(&certificate, identity.cert.pem())?;
        fs::write(&key, identity.signing_key.serialize_pem())?;

        let process = Process::new(Path::new(packages.trim()).join("bin/python"), dir.join("yandex.log"))
            .args(["-B", "-m", "yandex_cloud"])
            .args([&certificate, &key].map(|path| path.display().to_string()))
            .env("PYTHONPATH", TESTS);
        process.spawn()?;
        process.logged("listening .*\n").await?;
        let log = process.logs()?;
        let line = log.lines().find_map(|line| line.strip_prefix("listening ")).context("no addresses")?;
        let yandex = Yandex { process, certificate, addresses: serde_json::from_str(line)? };

        yandex.seed("resourcemanager.v1.CloudService", json!({"id": Self::CLOUD, "name": "fake"})).await?;
        let folder = json!({"id": Self::FOLDER, "cloud_id": Self::CLOUD, "name": "fake"});
        yandex.seed("resourcemanager.v1.FolderService", folder).await?;
        Ok(yandex)
    }

    /// Aims the provider here, whatever endpoints its ProviderConfig lacks. Always give it a token or a key: with
    /// neither it dials the machine's metadata address, and no setting changes that.
    pub fn provider_environment(&self) -> Vec<(&'static str, OsString)> {
        let Addresses { api, control, storage, queues } = &self.addresses;
        let url = |address: &str| OsString::from(format!("http://{address}"));
        vec![
            ("SSL_CERT_FILE", self.certificate.clone().into()),
            ("YC_ENDPOINT", api.into()),
            ("YC_STORAGE_ENDPOINT_URL", url(storage)),
            ("YC_MESSAGE_QUEUE_ENDPOINT", url(queues)),
            ("YC_YQ_ENDPOINT", api.into()),
            // A bucket's host is `BUCKET.127.0.0.1`, which only a proxy can reach. Any other host is refused.
            ("HTTP_PROXY", url(storage)),
            ("HTTPS_PROXY", url(control)),
            ("YC_TERRAFORM_INITIALIZATION_SILENCE", "true".into()),
            ("CHECKPOINT_DISABLE", "1".into()),
        ]
    }

    /// The `spec` of a ProviderConfig whose credentials are the key `credentials` of a Secret in `default`.
    pub fn provider_config(&self, secret: &str) -> Json {
        let Addresses { api, storage, queues, .. } = &self.addresses;
        json!({
            "credentials": {
                "source": "Secret",
                "secretRef": {"namespace": "default", "name": secret, "key": "credentials"},
                "cloudId": Self::CLOUD,
                "folderId": Self::FOLDER,
                "endpoint": api,
                "yq_endpoint": api,
            },
            "config": {"storageEndpoint": format!("http://{storage}"), "ymqEndpoint": format!("http://{queues}")},
        })
    }

    /// Starts a pair whose provider, the binary at this path, reaches the fake and nothing else.
    pub async fn serve<'a>(&self, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>> {
        let mut trestle = pair.provider("yandex", provider).prepare().await?;
        for (name, value) in self.provider_environment() {
            trestle.bridge = trestle.bridge.env(name, value);
        }
        trestle.start().await?;
        Ok(trestle)
    }

    /// Applies a ProviderConfig, and the Secret `yandex-NAME` with these credentials, such as [`Self::TOKEN`].
    pub async fn configure(&self, stack: &Stack, name: &str, credentials: &str) -> Result<Object> {
        let secret = format!("yandex-{name}");
        stack.secret(&secret, "credentials", credentials).await?;
        let config = json!({
            "apiVersion": "yandex-cloud.jet.crossplane.io/v1beta1",
            "kind": "ProviderConfig",
            "metadata": {"name": name},
            "spec": self.provider_config(&secret),
        });
        stack.apply(config).await
    }

    /// A new key that signs in as `key:ACCOUNT`, as `yc iam key create` writes it.
    pub async fn authorized_key(&self, account: &str) -> Result<Json> {
        self.ask("authorized_key", json!({"account": account})).await
    }

    pub async fn steer(&self, rule: Rule) -> Result<RuleId> {
        self.ask("steer", rule.0).await
    }

    /// Ends a rule, and the operations that it holds.
    pub async fn lift(&self, rule: RuleId) -> Result<()> {
        self.ask("lift", json!({"rule": rule.0})).await
    }

    /// Whether Get and List show a resource whose create still runs, as at first. Its name is taken either way.
    pub async fn show_while_creating(&self, shows: bool) -> Result<()> {
        self.ask("show_while_creating", json!({"shows": shows})).await
    }

    /// Every call so far, in order.
    pub async fn calls(&self) -> Result<Vec<Call>> {
        self.ask("calls", json!({})).await
    }

    /// The calls that asked for a change, whatever came of them, and whose method contains `method`.
    pub async fn writes(&self, method: &str) -> Result<Vec<Call>> {
        self.ask("writes", json!({"method": method})).await
    }

    /// The resources whose service's name contains `service`, even those that do not show yet.
    pub async fn resources(&self, service: &str) -> Result<Vec<Resource>> {
        self.ask("resources", json!({"service": service})).await
    }

    /// A line for each thing that exists, parts such as access bindings and a security group's rules too.
    pub async fn contents(&self) -> Result<BTreeSet<String>> {
        self.ask("contents", json!({})).await
    }

    /// Makes a resource behind the provider's back, from the fields of a create and perhaps `id`. Returns its ID.
    pub async fn seed(&self, service: &str, fields: Json) -> Result<String> {
        self.ask("seed", json!({"service": service, "fields": fields})).await
    }

    /// Deletes a resource behind the provider's back.
    pub async fn remove(&self, id: &str) -> Result<()> {
        self.ask("remove", json!({"id": id})).await
    }

    async fn ask<T: DeserializeOwned>(&self, command: &str, arguments: Json) -> Result<T> {
        let (host, body) = (&self.addresses.control, arguments.to_string());
        let head = format!("POST /{command} HTTP/1.0\r\nHost: {host}\r\nContent-Length: {}", body.len());
        let (mut stream, mut response) = (TcpStream::connect(host).await?, String::new());
        stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes()).await?;
        stream.read_to_string(&mut response).await?;
        let is_ok = response.split(' ').nth(1) == Some("200");
        ensure!(is_ok, "the fake refused {command} {body}\n{}", tail(self.process.log_path()));
        Ok(serde_json::from_str(response.split_once("\r\n\r\n").context("no body")?.1)?)
    }
}
