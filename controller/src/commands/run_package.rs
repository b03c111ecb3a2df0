//! `trestle-controller run-package`. Crossplane starts one container, so this does for the bridge and the controller
//! what the kubelet does for the chart's two: it restarts one without the other, and stops the bridge last.

use std::env;
use std::ffi::OsString;
use std::process::{Command, ExitCode};
use std::time::Duration;

use anyhow::Context;
use clap::ValueEnum;
use rustix::process::{Pid, Signal, WaitOptions, WaitStatus, kill_process, wait};
use tokio::signal::unix::{SignalKind, signal};
use tracing::warn;
use trestle_telemetry::{LogFormat, StopSignals};

use crate::bridge::{Bridge, GrpcBridge};

const RESTART_AFTER: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct RunPackage {
    /// Flags of `run`. The bridge takes its own from the environment.
    #[arg(trailing_var_arg = true, allow_hyphen_values = true, value_name = "FLAGS")]
    flags: Vec<OsString>,
}

struct Program {
    name: &'static str,
    command: Command,
    pid: Option<Pid>,
}

impl Program {
    fn start(&mut self) -> anyhow::Result<()> {
        let child =
            self.command.spawn().with_context(|| format!("cannot start {:?}", self.command.get_program()))?;
        self.pid = Some(Pid::from_child(&child));
        Ok(())
    }

    async fn restart(&mut self, status: WaitStatus) -> anyhow::Result<()> {
        let (code, signal) = (status.exit_status(), status.terminating_signal());
        warn!(code, signal, "the {} ended; starting it again", self.name);
        tokio::time::sleep(RESTART_AFTER).await;
        self.start()
    }
}

impl RunPackage {
    pub async fn execute(self, logs: LogFormat) -> anyhow::Result<ExitCode> {
        let (mut stop, mut child_ended) = (StopSignals::listen()?, signal(SignalKind::child())?);
        let dir = env::temp_dir().join("trestle");
        std::fs::create_dir_all(&dir).with_context(|| format!("cannot make {}", dir.display()))?;
        let socket = format!("unix://{}/bridge.sock", dir.display());
        let (mut bridge, mut controller) = self.programs(&socket, dir.join("state").into(), logs)?;
        let journal = GrpcBridge::new(&socket)?;
        bridge.start()?;
        controller.start()?;

        // The container's exit code, once it is to end.
        let mut ending = None;
        while bridge.pid.or(controller.pid).is_some() {
            let mut stop_next = tokio::select! {
                () = stop.next() => {
                    ending.get_or_insert(0);
                    true
                }
                _ = child_ended.recv() => false,
            };
            // As the container's first process, this also inherits the providers of a bridge that has crashed.
            while let Ok(Some((pid, status))) = wait(WaitOptions::NOHANG) {
                // Both programs end with 0, 1 or 2 by their own choice. A restart would not help with a bad flag.
                let chosen =
                    status.exit_status().and_then(|code| u8::try_from(code).ok()).filter(|code| *code <= 2);
                let (program, is_needed) = if controller.pid == Some(pid) {
                    let has_work = async || journal.operations().await.is_ok_and(|all| !all.is_empty());
                    (&mut controller, ending.is_none() && (chosen.is_none() || has_work().await))
                } else if bridge.pid == Some(pid) {
                    (&mut bridge, chosen.is_none() && controller.pid.is_some())
                } else {
                    continue;
                };
                program.pid = None;
                if is_needed {
                    program.restart(status).await?;
                } else {
                    ending.get_or_insert(chosen.unwrap_or(1));
                    stop_next = true;
                }
            }
            if let Some(pid) = controller.pid.or(bridge.pid).filter(|_| stop_next) {
                kill_process(pid, Signal::TERM)?;
            }
        }
        Ok(ending.unwrap_or(0).into())
    }

    fn programs(self, socket: &str, state: OsString, logs: LogFormat) -> anyhow::Result<(Program, Program)> {
        let this = env::current_exe().context("cannot find this program")?;
        let logs = logs.to_possible_value().map(|value| OsString::from(value.get_name()));
        let mut bridge = Command::new(this.with_file_name("trestle-bridge"));
        bridge.args(["serve", "--listen", socket]);
        set_defaults(
            &mut bridge,
            [("TRESTLE_BRIDGE_STATE_DIR", Some(state)), ("TRESTLE_BRIDGE_LOG_FORMAT", logs.clone())],
        );

        let mut controller = Command::new(this);
        controller
            .args(["run", "--bridge", socket])
            .args(self.flags)
            .envs(logs.map(|it| ("TRESTLE_LOG_FORMAT", it)));
        // Crossplane sets both variables. They name the Provider and not its revision, so an upgrade keeps them.
        let lease = env::var("PROVIDER_NAME").ok().map(|name| format!("trestle-{name}").into());
        let on = || Some("true".into());
        set_defaults(
            &mut controller,
            [
                ("TRESTLE_NAMESPACE", env::var_os("POD_NAMESPACE")),
                ("TRESTLE_LEASE", lease),
                ("TRESTLE_LEADER_ELECTION", on()),
                ("TRESTLE_EXTERNAL_CRDS", on()),
                ("TRESTLE_POD_LEASE", on()),
            ],
        );
        let program = |name, command| Program { name, command, pid: None };
        Ok((program("bridge", bridge), program("controller", controller)))
    }
}

fn set_defaults<const N: usize>(command: &mut Command, defaults: [(&str, Option<OsString>); N]) {
    let unset = defaults.into_iter().filter(|(name, _)| env::var_os(name).is_none());
    command.envs(unset.filter_map(|(name, value)| Some((name, value?))));
}
