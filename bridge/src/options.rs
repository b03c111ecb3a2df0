//! The command line.

use std::{net::SocketAddr, num::NonZeroU16, path::PathBuf, time::Duration};

use clap::{ArgGroup, Args, Parser};
use trestle_telemetry::{LogFormat, duration};

/// Runs unmodified Terraform providers behind one gRPC socket.
#[derive(Parser)]
#[command(name = "trestle-bridge", version)]
pub(crate) enum Command {
    /// Serve tfplugin6.Provider, trestle.v1.Bridge and trestle.v1.Debug until SIGTERM, then drain.
    Serve(Options),
}

#[derive(Args)]
#[command(group(ArgGroup::new("binaries").required(true).multiple(true)))]
pub(crate) struct Options {
    /// The socket to serve on. Only this user can open it.
    #[arg(long, env = "TRESTLE_BRIDGE_LISTEN", value_name = "unix://PATH", default_value = "unix:///run/trestle/bridge.sock", value_parser = socket)]
    pub(crate) listen: PathBuf,

    /// Also serve the read-only, masked calls on this loopback address, to every local user.
    #[arg(long, env = "TRESTLE_BRIDGE_DEBUG_LISTEN", value_name = "127.0.0.1:PORT", value_parser = loopback)]
    pub(crate) debug_listen: Option<SocketAddr>,

    /// Where applies are journaled. It holds secrets, and serves one bridge at a time.
    #[arg(long, env = "TRESTLE_BRIDGE_STATE_DIR", value_name = "DIR")]
    pub(crate) state_dir: PathBuf,

    /// A provider binary, which need not exist yet. It overrides one of the same name in a --provider-dir.
    #[arg(long, env = "TRESTLE_BRIDGE_PROVIDER", value_name = "NAME=PATH", group = "binaries", value_parser = named_path)]
    pub(crate) provider: Vec<(String, PathBuf)>,

    /// Providers in Terraform's unpacked mirror layout, such as .terraform/providers after `tofu init`.
    #[arg(long, env = "TRESTLE_BRIDGE_PROVIDER_DIR", value_name = "DIR", group = "binaries")]
    pub(crate) provider_dir: Vec<PathBuf>,

    /// The most provider processes at once. At the limit, calls wait in order of arrival.
    #[arg(long, env = "TRESTLE_BRIDGE_MAX_PROCESSES", value_name = "N", default_value = "16")]
    pub(crate) max_processes: NonZeroU16,

    /// The most applies that may be running or unacknowledged. Further ones are refused.
    #[arg(long, env = "TRESTLE_BRIDGE_MAX_OPERATIONS", value_name = "N", default_value = "10000")]
    pub(crate) max_operations: usize,

    /// End a process that has had no call for this long. The next call starts and configures another.
    #[arg(long, env = "TRESTLE_BRIDGE_IDLE_TIMEOUT", value_name = "DURATION", default_value = "15m", value_parser = duration)]
    pub(crate) idle_timeout: Duration,

    /// Send new calls to a fresh process once one is this old, since providers read some credentials only once.
    #[arg(long, env = "TRESTLE_BRIDGE_MAX_PROCESS_AGE", value_name = "DURATION", default_value = "1h", value_parser = duration)]
    pub(crate) max_process_age: Duration,

    /// How long a provider may take over each step of starting: handshake, schema and configuration.
    #[arg(long, env = "TRESTLE_BRIDGE_START_TIMEOUT", value_name = "DURATION", default_value = "60s", value_parser = duration)]
    pub(crate) start_timeout: Duration,

    /// Copy what providers print into this log. It can hold credentials.
    #[arg(long, env = "TRESTLE_BRIDGE_PROVIDER_LOGS")]
    pub(crate) provider_logs: bool,

    /// Serve /healthz, /readyz and /metrics here, such as 0.0.0.0:8081.
    #[arg(long, env = "TRESTLE_BRIDGE_HTTP_LISTEN", value_name = "ADDR")]
    pub(crate) http_listen: Option<SocketAddr>,

    /// How to write the log, which goes to standard error. RUST_LOG sets its level.
    #[arg(long, env = "TRESTLE_BRIDGE_LOG_FORMAT", value_enum, default_value = "text")]
    pub(crate) log_format: LogFormat,
}

fn socket(text: &str) -> Result<PathBuf, &'static str> {
    let path = text.strip_prefix("unix://").filter(|path| !path.is_empty());
    path.map(PathBuf::from).ok_or("give a unix socket, such as unix:///run/trestle/bridge.sock")
}

fn loopback(text: &str) -> Result<SocketAddr, &'static str> {
    let address = text.replacen("localhost:", "127.0.0.1:", 1).parse::<SocketAddr>();
    let address = address.map_err(|_| "give a loopback address and a port, such as 127.0.0.1:9090")?;
    if !address.ip().is_loopback() {
        return Err("this port has no authentication, so it must be on loopback, such as 127.0.0.1:9090; \
                    `kubectl port-forward` reaches it there");
    }
    Ok(address)
}

fn named_path(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, path) = text
        .split_once('=')
        .filter(|(name, path)| !name.is_empty() && !path.is_empty())
        .ok_or("give a name and a path, such as azurerm=/plugins/terraform-provider-azurerm")?;
    if !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)) {
        return Err("a provider's name may hold only letters, digits, '-', '_' and '.'");
    }
    Ok((name.to_owned(), path.into()))
}
