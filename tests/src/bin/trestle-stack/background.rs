//! A stack that outlasts the command that started it.
//!
//! One process owns it and holds a lock on `.stack/pid` while it lives, so a stale id is never signalled.

use std::{
    env,
    fs::{self, DirBuilder, File, TryLockError},
    io::Write,
    os::unix::fs::DirBuilderExt,
    path::{Path, PathBuf},
    process::{self, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use rustix::process::{Pid, Signal, kill_process, setsid};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
};
use trestle_tests::{Pair, Stack, fake::Azure, tools, until};

use crate::{interrupted, progress::step, start_stack, start_trestle};

/// The owner's last line of output.
const LAST_LINE: &str = "`make down` ends it.";

pub async fn up() -> Result<()> {
    let dir = state_dir()?;
    if owner(&dir)?.is_some() {
        print!("{}", fs::read_to_string(dir.join("README")).context("another `make up` is still starting")?);
        return Ok(());
    }
    remove(&dir)?;
    DirBuilder::new().mode(0o700).create(&dir)?;

    let log = dir.join("stack.log");
    let mut command = Command::new(env::current_exe()?);
    command.arg("serve").stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&log)?);
    let mut child = command.spawn()?;
    let mut lines = BufReader::new(child.stdout.take().context("no output")?).lines();
    let relay = async {
        while let Some(line) = lines.next_line().await? {
            println!("{line}");
            if line == LAST_LINE {
                return Ok(());
            }
        }
        bail!("the stack did not start; its logs are in {}\n{}", dir.display(), fs::read_to_string(&log)?)
    };
    tokio::select! {
        outcome = relay => outcome,
        signal = interrupted() => {
            signal?;
            child.kill().await?;
            remove(&dir)?;
            bail!("interrupted")
        }
    }
}

pub async fn serve() -> Result<()> {
    // Closing the terminal must not end it.
    setsid()?;
    let dir = state_dir()?;
    let mut pid_file = File::create_new(dir.join("pid"))?;
    pid_file.lock()?;
    write!(pid_file, "{}", process::id())?;

    let run = async {
        let stack = start_stack(&dir).await?;
        let trestle = start_trestle(&stack).await?;
        stack.cluster.collect_garbage().await?;
        let instructions = instructions(&stack, &trestle)?;
        fs::write(dir.join("README"), &instructions)?;
        print!("\n{instructions}");
        std::future::pending().await
    };
    tokio::select! {
        failure = run => failure,
        signal = interrupted() => signal,
    }
}

pub async fn down() -> Result<()> {
    let dir = state_dir()?;
    match owner(&dir)? {
        Some(pid) => {
            kill_process(pid, Signal::TERM)?;
            let has_ended = async || Ok(owner(&dir)?.is_none().then_some(()));
            step("Stopping the stack", until("the stack has ended", has_ended)).await?;
        }
        None => println!("No stack is running here."),
    }
    remove(&dir)
}

fn state_dir() -> Result<PathBuf> {
    Ok(env::current_dir()?.join(".stack"))
}

fn owner(dir: &Path) -> Result<Option<Pid>> {
    let path = dir.join("pid");
    if !path.exists() {
        return Ok(None);
    }
    match File::open(&path)?.try_lock_shared() {
        Ok(()) => Ok(None),
        Err(TryLockError::WouldBlock) => Ok(Pid::from_raw(fs::read_to_string(&path)?.parse()?)),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

fn remove(dir: &Path) -> Result<()> {
    if dir.exists() {
        let is_ours = dir.join("stack.log").exists() || fs::read_dir(dir)?.next().is_none();
        ensure!(is_ours, "{} was not made by `make up`: move it away", dir.display());
        fs::remove_dir_all(dir)?;
    }
    Ok(())
}

fn instructions(stack: &Stack, trestle: &Pair<'_>) -> Result<String> {
    let (kubeconfig, bin, socket) =
        (stack.cluster.kubeconfig(), tools::prefix()?.join("bin"), trestle.socket());
    let (kubeconfig, bin, socket) = (kubeconfig.display(), bin.display(), socket.display());
    let group_id = Azure::group_id("demo");
    let group = format!("{}{group_id}", stack.azure.url());
    Ok(format!(
        r#"Trestle is running, with its logs in .stack/trestle. Try:

  export KUBECONFIG="{kubeconfig}" PATH="{bin}:$PATH"
  kubectl apply -f deploy/examples -f deploy/examples/azure
  kubectl get managed
  kubectl describe applicationgateway.network.azure.upbound.io demo
  kubectl patch secret demo-password -p '{{"stringData": {{"password": "another"}}}}'
  kubectl get roles.postgresql.trestle.dev demo -o yaml

Ask the bridge:

  grpcurl -plaintext unix://{socket} list
  grpcurl -plaintext unix://{socket} trestle.v1.Bridge/ListProviders
  grpcurl -plaintext -d '{{"type": "azurerm_resource_group", "id": "{group_id}"}}' unix://{socket} trestle.v1.Debug/Read

Change the fake Azure behind Trestle's back, and ask for a pass ahead of the hourly poll:

  curl -X PATCH {group} -d '{{"tags": {{"team": "other"}}}}'
  kubectl annotate --overwrite resourcegroup.azure.upbound.io demo crossplane.io/reconcile-requested-at="$(date +%s)"

{LAST_LINE}
"#
    ))
}
