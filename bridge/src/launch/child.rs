//! The operating system's side of a plugin: spawning it so that it cannot outlive us, ending it, reaping it.

use std::{
    env, io,
    path::Path,
    process::{ExitStatus, Stdio},
    sync::OnceLock,
    time::Duration,
};

use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use tokio::{
    process::{Child, Command},
    time::timeout,
};
use tokio_util::sync::CancellationToken;
use tonic::transport::Channel;
use trestle_proto::plugin::{Empty, grpc_controller_client::GrpcControllerClient};

/// The fixed value by which a plugin knows that a plugin host started it. It is no secret.
const MAGIC_COOKIE: &str = "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2";

/// How long a plugin gets to exit by itself before it is killed.
pub(crate) const SHUTDOWN_GRACE: Duration = Duration::from_secs(2);

/// Children inherit the limit, and some providers keep a connection open for each recent request.
pub(super) fn raise_descriptor_limit() {
    let maximum = process::getrlimit(Resource::Nofile).maximum;
    if let Err(error) = process::setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum }) {
        tracing::warn!(%error, "cannot raise the limit on open files");
    }
}

pub(super) fn spawn(binary: &Path, scratch: &Path) -> io::Result<Child> {
    let mut command = Command::new(binary);
    command
        .env("TF_PLUGIN_MAGIC_COOKIE", MAGIC_COOKIE)
        .env("PLUGIN_PROTOCOL_VERSIONS", "5,6")
        // Older plugins put their socket in TMPDIR. The folder's mode guards it, so there is no TLS.
        .env("PLUGIN_UNIX_SOCKET_DIR", scratch)
        .env("TMPDIR", scratch)
        .env_remove("PLUGIN_CLIENT_CERT")
        // The SDKs trace every call by default.
        .env("TF_LOG_SDK", env::var_os("TF_LOG_SDK").unwrap_or_else(|| "ERROR".into()))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        // A signal to our whole group must not cut applies short while we drain.
        .process_group(0)
        .kill_on_drop(true);
    #[cfg(target_os = "linux")]
    die_with_us(&mut command);
    command.spawn()
}

/// Linux sends the parent-death signal when the spawning thread ends, so never spawn from the blocking pool.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "only the child itself can ask for a parent-death signal")]
fn die_with_us(command: &mut Command) {
    let bridge = process::getpid();
    let arm = move || {
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
        if process::getppid() == Some(bridge) { Ok(()) } else { Err(rustix::io::Errno::SRCH.into()) }
    };
    // SAFETY: between fork and exec, `arm` makes two system calls and neither allocates nor locks.
    unsafe { command.pre_exec(arm) };
}

/// Waits until the child exits, and makes it do so once `stop` is cancelled.
pub(super) async fn reap(
    mut child: Child,
    stop: &CancellationToken,
    channel: &OnceLock<Channel>,
) -> io::Result<ExitStatus> {
    if let Some(status) = stop.run_until_cancelled(child.wait()).await {
        return status;
    }
    if let Some(channel) = channel.get() {
        let shut_down = async {
            // It usually exits before it has replied.
            let _ = GrpcControllerClient::new(channel.clone()).shutdown(Empty {}).await;
            child.wait().await
        };
        if let Ok(status) = timeout(SHUTDOWN_GRACE, shut_down).await {
            return status;
        }
    }
    if let Some(group) = child.id().and_then(|pid| Pid::from_raw(pid.cast_signed())) {
        let _ = process::kill_process_group(group, Signal::KILL);
    }
    child.kill().await?;
    child.wait().await
}

/// It blocks.
pub(crate) fn resident_bytes(pid: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let resident = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(resident.split_whitespace().next()?.parse::<u64>().ok()? << 10)
}
