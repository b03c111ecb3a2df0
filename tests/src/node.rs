//! For the programs that run on the throw-away node of `tests/pod/run.sh`.

use std::{
    env, fs, io,
    net::{IpAddr, SocketAddr},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use http::Method;
use serde::Deserialize;
use serde_json::Value as Json;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    process::Command,
};
use tokio_util::task::AbortOnDropHandle;

use crate::{Snapshot, fake::Rest, output, tools};

pub const DEPLOY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy");

/// Calls the methods of a story in turn, and prints the name of each that has passed.
#[macro_export]
macro_rules! tell {
    ($story:expr, $($chapter:ident),* $(,)?) => {$(
        let (title, start) = (stringify!($chapter).replace('_', " "), std::time::Instant::now());
        anyhow::Context::with_context($story.$chapter().await, || format!("FAILED: {title}"))?;
        println!("ok: {title} ({}s)", start.elapsed().as_secs());
    )*};
}

/// Fails anywhere but on that node, where the program would act on whichever cluster the caller's kubeconfig names.
pub fn address() -> Result<IpAddr> {
    let address = env::var("NODE_IP").ok().filter(|_| env::var_os("OUTER_NAMESPACES").is_some());
    Ok(address
        .context("this runs only on a node of its own: run `make test-pod` or `make test-peers`")?
        .parse()?)
}

/// A new folder that goes with the node.
pub fn folder(name: &str) -> Result<PathBuf> {
    let dir = Path::new(&env::var("NODE")?).join(name);
    fs::create_dir(&dir).with_context(|| format!("cannot make {}", dir.display()))?;
    Ok(dir)
}

pub async fn run(program: &str, args: &[&str]) -> Result<String> {
    output(Command::new(program).args(args)).await
}

/// The items of `kubectl get`.
pub async fn list(args: &[&str]) -> Result<Vec<Snapshot>> {
    let listed: Json =
        serde_json::from_str(&run("kubectl", &[&["get", "--output=json"], args].concat()).await?)?;
    Ok(Vec::deserialize(&listed["items"])?)
}

/// Applies YAML or JSON documents as a user would.
pub async fn apply(manifests: &str) -> Result<()> {
    let file = tempfile::NamedTempFile::new_in("/run")?;
    fs::write(&file, manifests)?;
    run("kubectl", &["apply", "--server-side", "--filename", &file.path().display().to_string()])
        .await
        .map(drop)
}

/// Copies pinned providers into a folder, in Terraform's unpacked layout.
pub async fn copy_providers(names: &[&str], to: &Path) -> Result<()> {
    let sources = names.iter().map(|name| tools::source(name)).collect::<Result<Vec<_>>>()?;
    output(Command::new("cp").args(["-RL", "--parents"]).args(sources).arg(to).current_dir(tools::mirror()?))
        .await?;
    output(Command::new("chmod").args(["-R", "a+rX"]).arg(to)).await.map(drop)
}

/// Lets pods reach a fake, which listens on loopback: each pod has a loopback of its own.
pub struct Relay {
    pub url: String,
    _task: AbortOnDropHandle<io::Result<()>>,
}

impl Relay {
    pub async fn to(url: &str) -> Result<Relay> {
        let target: SocketAddr = url.trim_start_matches("http://").parse()?;
        let listener = TcpListener::bind((address()?, 0)).await?;
        let url = format!("http://{}", listener.local_addr()?);
        let task = tokio::spawn(async move {
            loop {
                let (mut pod, _) = listener.accept().await?;
                tokio::spawn(async move {
                    copy_bidirectional(&mut pod, &mut TcpStream::connect(target).await?).await
                });
            }
        });
        Ok(Relay { url, _task: AbortOnDropHandle::new(task) })
    }
}

/// The fake REST service, where pods can reach it.
pub struct RestCloud {
    pub rest: Rest,
    relay: Relay,
}

impl RestCloud {
    pub async fn start() -> Result<RestCloud> {
        let rest = Rest::start().await?;
        Ok(RestCloud { relay: Relay::to(&rest.url()).await?, rest })
    }

    pub fn provider_config(&self) -> Json {
        let mut config = self.rest.provider_config();
        config["uri"] = self.relay.url.as_str().into();
        // By default the provider gives up after a minute, which a held write may outlast on a busy machine.
        config["timeout"] = 600.into();
        config
    }

    /// The cloud saw one POST and no other write, and the object knows the ID that it answered with.
    #[track_caller]
    pub fn assert_made_once(&self, widget: &Snapshot) {
        let path = widget.text("/spec/forProvider/path");
        assert_eq!(self.rest.traffic.writes(&format!("^{path}(/|$)")), [Method::POST]);
        let ids: Vec<_> = self.rest.list(path).iter().map(|resource| resource["id"].clone()).collect();
        assert_eq!(ids, [widget.external_name()]);
    }
}
