//! Child processes that can be stopped and started again, and that never outlive this program.

use std::{
    ffi::OsString,
    fmt::Display,
    fs::{self, File},
    io::{self, Read, Seek, SeekFrom},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{LazyLock, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
};

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use rustix::process::{Pid, Signal, kill_process, set_parent_process_death_signal};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::until;

/// A program with its flags and its log, running or not. It gets no environment but what it is given, so
/// the credentials and proxies of whoever runs the tests reach no provider.
pub struct Process {
    program: PathBuf,
    log: PathBuf,
    user: Option<u32>,
    last_signal: Signal,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    args: Vec<String>,
    env: Vec<(String, OsString)>,
    child: Option<Child>,
    /// Where the latest run begins in the log.
    log_start: u64,
}

impl Process {
    pub fn new(program: PathBuf, log: PathBuf) -> Process {
        Process { program, log, user: None, last_signal: Signal::KILL, state: Mutex::default() }
    }

    pub fn args(self, args: impl IntoIterator<Item = impl Into<String>>) -> Process {
        self.state().args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn flag(self, name: &str, value: impl Display) -> Process {
        self.set_flag(name, value);
        self
    }

    pub fn env(self, name: &str, value: impl Into<OsString>) -> Process {
        self.state().env.push((name.into(), value.into()));
        self
    }

    pub(crate) fn user(mut self, id: Option<u32>) -> Process {
        self.user = id;
        self
    }

    /// What ends the process when its handle or this program goes, if not SIGKILL.
    pub(crate) fn last_signal(mut self, signal: Signal) -> Process {
        self.last_signal = signal;
        self
    }

    /// Sets or replaces a flag, from the next start on.
    pub fn set_flag(&self, name: &str, value: impl Display) {
        let (prefix, mut state) = (format!("{name}="), self.state());
        state.args.retain(|arg| !arg.starts_with(&prefix));
        state.args.push(format!("{prefix}{value}"));
    }

    /// Starts the program without waiting for it to be ready.
    pub fn spawn(&self) -> Result<()> {
        let mut state = self.state();
        ensure!(state.child.is_none(), "{} was not stopped", self.name());
        let log = File::options().create(true).append(true).open(&self.log)?;
        state.log_start = log.metadata()?.len();
        let mut command = Command::new(&self.program);
        command.args(&state.args).env_clear().env("PATH", "/usr/bin:/bin").envs(state.env.clone());
        command.current_dir("/").stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log).process_group(0);
        if let Some(id) = self.user {
            command.uid(id).gid(id);
        }
        let child = spawn_tied(command, self.last_signal);
        state.child = Some(child.with_context(|| format!("cannot start {}", self.program.display()))?);
        Ok(())
    }

    pub fn signal(&self, signal: Signal) -> Result<()> {
        let mut state = self.state();
        let child = state.child.as_mut().with_context(|| format!("{} is not running", self.name()))?;
        // Once reaped, its id may be another process's.
        if child.try_wait()?.is_none() {
            kill_process(Pid::from_child(child), signal)?;
        }
        Ok(())
    }

    /// Fails if the program has ended.
    pub fn pid(&self) -> Result<Pid> {
        if let Some(status) = self.status()? {
            bail!("{} ended with {status}\n{}", self.name(), tail(&self.log));
        }
        self.state().child.as_ref().map(Pid::from_child).context("it was stopped just now")
    }

    /// Sends SIGTERM, and fails unless the program then exits with 0.
    pub async fn terminate(&self) -> Result<()> {
        self.signal(Signal::TERM)?;
        self.succeeded().await
    }

    pub async fn kill(&self) -> Result<()> {
        self.signal(Signal::KILL)?;
        self.exited().await.map(drop)
    }

    pub async fn exited(&self) -> Result<ExitStatus> {
        let status = until(&format!("{} exits", self.name()), async || self.status()).await;
        let status = status.with_context(|| tail(&self.log))?;
        self.state().child = None;
        Ok(status)
    }

    pub async fn succeeded(&self) -> Result<()> {
        let status = self.exited().await?;
        ensure!(status.success(), "{} ended with {status}\n{}", self.name(), tail(&self.log));
        Ok(())
    }

    /// Waits until `probe` holds, and fails at once if the program ends first.
    pub async fn until(&self, what: &str, probe: impl AsyncFn() -> bool) -> Result<()> {
        let waiting = until(what, async || match self.status()? {
            Some(status) => bail!("{} ended with {status}", self.name()),
            None => Ok(probe().await.then_some(())),
        });
        waiting.await.with_context(|| tail(&self.log))
    }

    /// Waits until the latest run has logged a match of the regular expression.
    pub async fn logged(&self, pattern: &str) -> Result<()> {
        let (regex, what) = (Regex::new(pattern)?, format!("{} logs {pattern}", self.name()));
        self.until(&what, async || self.latest_log().is_ok_and(|log| regex.is_match(&log))).await
    }

    /// The latest run's `--http-listen`.
    pub async fn http_address(&self) -> Result<String> {
        self.logged("answering probes.*\n").await?;
        let log = self.latest_log()?;
        let line = log.lines().find(|line| line.contains("answering probes")).context("no such line")?;
        Ok(Regex::new(r"127\.0\.0\.1:\d+")?.find(line).context("no address")?.as_str().to_owned())
    }

    pub async fn http_get(&self, path: &str) -> Result<(u16, String)> {
        http_get(&self.http_address().await?, path).await
    }

    /// The output of every run so far.
    pub fn logs(&self) -> Result<String> {
        Ok(String::from_utf8_lossy(&fs::read(&self.log)?).into_owned())
    }

    pub fn log_path(&self) -> &Path {
        &self.log
    }

    fn latest_log(&self) -> Result<String> {
        let (mut log, mut bytes) = (File::open(&self.log)?, Vec::new());
        log.seek(SeekFrom::Start(self.state().log_start))?;
        log.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn status(&self) -> Result<Option<ExitStatus>> {
        let mut state = self.state();
        Ok(state.child.as_mut().with_context(|| format!("{} is not running", self.name()))?.try_wait()?)
    }

    fn name(&self) -> impl Display {
        self.program.file_name().unwrap_or_default().display()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.signal(self.last_signal).is_ok()
            && let Some(child) = &mut self.state().child
        {
            let _ = child.wait();
        }
    }
}

/// The kernel signals a child when the *thread* that spawned it ends, so one thread that never ends spawns all.
fn spawn_tied(mut command: Command, signal: Signal) -> Result<Child> {
    type Order = (Command, mpsc::Sender<io::Result<Child>>);
    static SPAWNER: LazyLock<mpsc::Sender<Order>> = LazyLock::new(|| {
        let (sender, orders) = mpsc::channel::<Order>();
        thread::spawn(move || {
            for (mut command, reply) in orders {
                let _ = reply.send(command.spawn());
            }
        });
        sender
    });

    // SAFETY: between fork and exec the closure makes one system call, and neither allocates nor locks.
    #[allow(unsafe_code)]
    unsafe {
        command.pre_exec(move || Ok(set_parent_process_death_signal(Some(signal))?));
    }
    let (reply, child) = mpsc::channel();
    SPAWNER.send((command, reply))?;
    Ok(child.recv()??)
}

/// The end of a log, for a failure's message.
pub(crate) fn tail(log: &Path) -> String {
    let bytes = fs::read(log).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<_> = text.lines().collect();
    format!("--- the end of {}\n{}", log.display(), lines[lines.len().saturating_sub(15)..].join("\n"))
}

/// Runs a short command and returns what it printed. If it fails, the error holds its standard error.
pub async fn output(command: &mut tokio::process::Command) -> Result<String> {
    let program = command.as_std().get_program().display().to_string();
    let ended = command.stdin(Stdio::null()).kill_on_drop(true).output().await;
    let ended = ended.with_context(|| format!("cannot run {program}"))?;
    let complaint = String::from_utf8_lossy(&ended.stderr);
    ensure!(ended.status.success(), "{program} ended with {}: {complaint}", ended.status);
    Ok(String::from_utf8(ended.stdout)?)
}

/// A command that has run to its end, well or not.
#[derive(Debug)]
pub struct Ended {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ended {
    pub async fn of(command: &mut tokio::process::Command) -> Result<Ended> {
        let ended = command.kill_on_drop(true).output().await?;
        let (stdout, stderr) = (String::from_utf8(ended.stdout)?, String::from_utf8(ended.stderr)?);
        Ok(Ended { code: ended.status.code().context("it was killed")?, stdout, stderr })
    }
}

/// The status and the body.
pub(crate) async fn http_get(address: &str, path: &str) -> Result<(u16, String)> {
    let (mut stream, mut answer) = (TcpStream::connect(address).await?, String::new());
    stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await?;
    stream.read_to_string(&mut answer).await?;
    let (head, body) = answer.split_once("\r\n\r\n").context("no body")?;
    Ok((head.split(' ').nth(1).context("no status")?.parse()?, body.to_owned()))
}
