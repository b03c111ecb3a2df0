//! A bridge in a folder of its own, a client for it, and an API for its providers to call.

mod api;
mod client;
pub mod scripted;

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::ExitStatus,
    sync::Arc,
    time::{Duration, Instant},
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;
use tokio::process::{Child, Command};
use tonic::{
    Status,
    transport::{Channel, Endpoint},
};
use trestle_proto::{
    metadata::Refusal,
    v1::{self, bridge_client::BridgeClient},
};

pub use self::{
    api::Api,
    client::{Client, null},
};

pub fn tools() -> PathBuf {
    env::var_os("TRESTLE_TOOLS").expect("TRESTLE_TOOLS is not set: run `make test`").into()
}

/// The binary of a pinned provider.
pub fn binary(name: &str) -> PathBuf {
    let first = |dir: PathBuf| fs::read_dir(dir).unwrap().next().expect("a folder is empty").unwrap().path();
    // The mirror has one host, with one namespace.
    let mut path = first(first(tools().join("plugins"))).join(name);
    while path.is_dir() {
        path = first(path);
    }
    path
}

pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = probe().await {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

pub fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid.cast_signed()).unwrap(), signal).unwrap();
}

/// An orphan stays a zombie where nothing reaps it, as in many containers.
pub async fn ended(pid: u32) {
    let alive = || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
    eventually("the provider has ended", async || (!alive()).then_some(())).await;
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T, Status>, refusal: Refusal, words: &str) {
    let Err(status) = result else { panic!("the call was not refused") };
    assert_eq!(Refusal::of(&status), Some(refusal), "{status}");
    assert!(status.message().contains(words), "{status}");
}

pub struct Bridge {
    child: Child,
    pub home: Arc<TempDir>,
    pub channel: Channel,
    arguments: Vec<String>,
}

impl Bridge {
    /// Serves every pinned provider.
    pub async fn start(flags: &[&str]) -> Bridge {
        Bridge::start_in(Arc::new(TempDir::new().unwrap()), flags).await
    }

    pub async fn start_in(home: Arc<TempDir>, flags: &[&str]) -> Bridge {
        Bridge::spawn(Bridge::command(home.path()), home, flags).await
    }

    /// Starts it from a shell that has run `setup`, such as a `ulimit`.
    pub async fn start_after(setup: &str) -> Bridge {
        let home = Arc::new(TempDir::new().unwrap());
        let plain = Bridge::command(home.path()).into_std();
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", &format!("{setup}; exec \"$0\" \"$@\"")])
            .arg(plain.get_program())
            .args(plain.get_args());
        shell.env_clear().envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell.kill_on_drop(true);
        Bridge::spawn(shell, home, &[]).await
    }

    async fn spawn(mut command: Command, home: Arc<TempDir>, flags: &[&str]) -> Bridge {
        let log = File::options().create(true).append(true).open(home.path().join("log")).unwrap();
        let mut child = command.args(flags).stderr(log).spawn().unwrap();
        let endpoint = Endpoint::from_shared(Bridge::address(home.path())).unwrap();
        let channel = eventually("the bridge listens", async || {
            let log = fs::read_to_string(home.path().join("log")).unwrap();
            assert!(child.try_wait().unwrap().is_none(), "the bridge ended: {log}");
            endpoint.connect().await.ok()
        })
        .await;
        Bridge { child, home, channel, arguments: flags.iter().map(|flag| flag.to_string()).collect() }
    }

    pub fn address(home: &Path) -> String {
        format!("unix://{}/bridge.sock", home.display())
    }

    /// The environment is emptied, since providers take endpoints and credentials from it.
    pub fn command(home: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_trestle-bridge"));
        command.args(["serve", "--listen", &Bridge::address(home)]);
        command.arg("--state-dir").arg(home.join("state")).arg("--provider-dir").arg(tools().join("plugins"));
        command.env_clear().env("TMPDIR", home).env("CHECKPOINT_DISABLE", "1");
        command.env("API_DATA_IS_SENSITIVE", "true").kill_on_drop(true);
        command
    }

    pub fn pid(&self) -> u32 {
        self.child.id().unwrap()
    }

    pub fn signal(&self, which: Signal) {
        signal(self.pid(), which);
    }

    pub async fn exit(&mut self) -> ExitStatus {
        eventually("the bridge has ended", async || self.child.try_wait().unwrap()).await
    }

    pub async fn kill_and_restart(mut self) -> Bridge {
        self.child.kill().await.unwrap();
        Bridge::start_in(self.home, &self.arguments.iter().map(String::as_str).collect::<Vec<_>>()).await
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.home.path().join("log")).unwrap()
    }

    pub fn journal(&self) -> PathBuf {
        self.home.path().join("state/journal")
    }

    pub fn client(&self, provider: &str, instance: &str) -> Client {
        Client::new(self.channel.clone(), provider, instance)
    }

    /// A configured instance of restapi that identifies itself to `api` with `token`.
    pub async fn restapi(&self, instance: &str, api: &Api, token: &str) -> Client {
        let client = self.client("restapi", instance);
        assert_eq!(client.configure(api.settings(token)).await.unwrap().diagnostics, []);
        client
    }

    pub fn service(&self) -> BridgeClient<Channel> {
        BridgeClient::new(self.channel.clone())
    }

    pub async fn provider(&self, name: &str) -> v1::Provider {
        let listed = self.service().list_providers(v1::ListProvidersRequest {}).await.unwrap().into_inner();
        listed.providers.into_iter().find(|provider| provider.name == name).expect("the provider is listed")
    }

    /// The provider's one process.
    pub async fn process(&self, name: &str) -> v1::Process {
        let [process] = self.provider(name).await.processes.try_into().expect("one process");
        process
    }

    /// The ids of the provider's processes that are in a call, oldest first.
    pub async fn busy(&self, name: &str) -> Vec<u32> {
        let processes = self.provider(name).await.processes.into_iter();
        processes.filter(|process| process.calls_in_flight > 0).map(|process| process.pid).collect()
    }

    pub async fn operations(&self) -> Vec<v1::Operation> {
        self.service().list_operations(v1::ListOperationsRequest {}).await.unwrap().into_inner().operations
    }

    pub async fn lookup(&self, id: &str) -> v1::GetOperationResponse {
        let request =
            v1::GetOperationRequest { id: id.into(), include_result: true, refuse_if_unknown: false };
        self.service().get_operation(request).await.unwrap().into_inner()
    }

    pub async fn has_started(&self, id: &str) {
        let file = self.journal().join(format!("{id}.json"));
        eventually("the apply has started", async || file.exists().then_some(())).await;
    }

    pub async fn state_of(&self, id: &str) -> Option<v1::operation::State> {
        self.lookup(id).await.operation.map(|operation| operation.state())
    }

    pub async fn acknowledge(&self, id: &str) -> Result<(), Status> {
        self.service()
            .acknowledge_operation(v1::AcknowledgeOperationRequest { id: id.into() })
            .await
            .map(drop)
    }
}
