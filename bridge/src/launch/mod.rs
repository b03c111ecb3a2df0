//! Starts a provider binary as a plugin, and connects to it.

mod child;
mod handshake;
mod output;
mod plugin;
mod secrets;

use std::{
    env,
    fs::{self, DirBuilder},
    io,
    os::unix::{fs::DirBuilderExt, process::ExitStatusExt},
    path::PathBuf,
    sync::{Arc, OnceLock},
    time::Duration,
};

use parking_lot::Mutex;
use rustix::process::Signal;
use tokio::{
    io::BufReader,
    sync::{OwnedSemaphorePermit, watch},
    time::{Instant, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tonic::transport::{self, Endpoint};
use tracing::Instrument;
use trestle_telemetry::blocking;

pub(crate) use self::{
    child::{SHUTDOWN_GRACE, resident_bytes},
    plugin::Plugin,
};
use self::{output::Output, plugin::Exit, secrets::Secrets};
use crate::catalog::Binary;

/// A socket's path holds about 107 bytes, and a plugin that overruns it exits without a word.
const MAX_SCRATCH_BYTES: usize = 76;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error(
        "the file does not exist; put the provider's binary there, or correct --provider or --provider-dir"
    )]
    Missing,
    #[error("it cannot be run ({0}); check that it is executable and built for this system")]
    Spawn(io::Error),
    #[error("cannot make a folder for providers' sockets in {0} ({1}); set TMPDIR to a writable folder")]
    Scratch(PathBuf, io::Error),
    #[error("{0} is too long a path for providers' sockets; set TMPDIR to a shorter one")]
    ScratchTooLong(PathBuf),
    #[error(
        "it gave no handshake in {0:?}; check that the file is a Terraform provider, or raise --start-timeout"
    )]
    Silent(Duration),
    #[error("it closed its output without a handshake; check that the file is a Terraform provider")]
    Closed,
    #[error("before its handshake, {0}")]
    Exited(Exit),
    #[error(transparent)]
    Handshake(#[from] handshake::Error),
    #[error("the address in its handshake cannot be reached: {0}")]
    Connect(#[from] transport::Error),
}

pub(crate) struct Launcher {
    /// Private to this user: whoever can open a plugin's socket holds its credentials.
    scratch: PathBuf,
    pub(crate) start_timeout: Duration,
    provider_logs: bool,
    closing: CancellationToken,
    children: TaskTracker,
}

impl Launcher {
    /// `owner` names the scratch folder. It must be the same after a restart, which then clears what a kill left.
    pub(crate) fn new(owner: &str, start_timeout: Duration, provider_logs: bool) -> Result<Launcher, Error> {
        let scratch = env::temp_dir().join(format!("trestle-{owner}"));
        if scratch.as_os_str().len() > MAX_SCRATCH_BYTES {
            return Err(Error::ScratchTooLong(scratch));
        }
        // The error can be ignored: if the folder is still there, creating it fails below.
        let _ = fs::remove_dir_all(&scratch);
        DirBuilder::new()
            .mode(0o700)
            .create(&scratch)
            .map_err(|cause| Error::Scratch(env::temp_dir(), cause))?;
        child::raise_descriptor_limit();
        let (closing, children) = (CancellationToken::new(), TaskTracker::new());
        Ok(Launcher { scratch, start_timeout, provider_logs, closing, children })
    }

    /// `place` counts against `--max-processes`, and is held until the process has been reaped.
    pub(crate) async fn launch(&self, binary: &Binary, place: OwnedSemaphorePermit) -> Result<Plugin, Error> {
        let parent = self.scratch.clone();
        let scratch = blocking(move || tempfile::Builder::new().prefix("").tempdir_in(parent))
            .await
            .map_err(|cause| Error::Scratch(self.scratch.clone(), cause))?;
        let mut child = child::spawn(&binary.path, scratch.path())
            .map_err(|cause| if binary.path.exists() { Error::Spawn(cause) } else { Error::Missing })?;
        let pid = child.id().unwrap_or_default();
        let mut stdout = BufReader::new(child.stdout.take().expect("stdout is piped"));
        let output = Output::new(self.provider_logs.then_some(&binary.name));
        let stderr = tokio::spawn(output.clone().drain_pipe(child.stderr.take().expect("stderr is piped")));

        // The child gets a task of its own at once, so that it is reaped even if this future is dropped.
        let stop = self.closing.child_token();
        let guard = stop.clone().drop_guard();
        let connected = Arc::new(OnceLock::new());
        let (announce, exit) = watch::channel(None);
        let secrets = Arc::new(Mutex::new(Secrets::default()));
        let keep = {
            let (connected, output, secrets) = (connected.clone(), output.clone(), secrets.clone());
            async move {
                let status = child::reap(child, &stop, &connected).await;
                let was_asked = stop.is_cancelled();
                let was_killed = status.as_ref().is_ok_and(|it| it.signal() == Some(Signal::KILL.as_raw()));
                let status = status.map_or_else(|error| error.to_string(), |status| status.to_string());
                if !was_asked {
                    tracing::warn!(status, "a provider ended unasked");
                }
                // A process that it started may hold the pipe open.
                let _ = timeout(plugin::EXIT_NOTICE / 4, stderr).await;
                // Calls that the exit broke are waiting for it to be announced, so the secrets in their requests are
                // still known and can be masked.
                let tail = Some(output.tail()).filter(|tail| !tail.is_empty());
                let tail = tail.map(|tail| secrets.lock().mask(&tail)).unwrap_or_default();
                announce.send_replace(Some(Exit { at: Instant::now(), was_asked, was_killed, status, tail }));
                drop(place);
                blocking(move || drop(scratch)).await;
            }
        };
        self.children.spawn(keep.instrument(tracing::error_span!("process", provider = binary.name, pid)));

        let line = timeout(self.start_timeout, output::read_line(&mut stdout)).await;
        let Some(line) = line.map_err(|_| Error::Silent(self.start_timeout))? else {
            return Err(plugin::await_exit(exit).await.map_or(Error::Closed, Error::Exited));
        };
        let handshake = handshake::parse(&line)?;
        let channel = Endpoint::from_shared(handshake.endpoint)?.connect().await?;
        connected.get_or_init(|| channel.clone());
        output.begin_serving();
        tokio::spawn(output.clone().drain_pipe(stdout));
        tokio::spawn(output.drain_stdio(channel.clone()));
        tracing::info!(
            provider = binary.name,
            pid,
            protocol = handshake.protocol as u32,
            "started a provider"
        );
        Ok(Plugin {
            provider: binary.name.clone(),
            pid,
            protocol: handshake.protocol,
            channel,
            exit,
            secrets,
            stop: guard,
        })
    }

    /// Ends every plugin, and waits until all are gone.
    pub(crate) async fn close(&self) {
        self.closing.cancel();
        self.children.close();
        self.children.wait().await;
        let _ = fs::remove_dir_all(&self.scratch);
    }
}
