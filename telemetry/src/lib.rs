//! What both of Trestle's programs show an operator: logs, probes, metrics, an exit code and durations in flags.
//!
//! It exists so that the two behave alike, and is of no use to other programs.

mod http;
mod json;
mod liveness;

use std::io::{IsTerminal, stderr};
use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Duration;

use jiff::SignedDuration;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tokio::task::JoinError;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

pub use self::http::Probes;
pub use self::liveness::{brief, dead_loop, supervised};

/// How many lines may wait for a log that nobody reads. Later ones are dropped.
const LOG_BACKLOG: usize = 16_384;

/// Dropping it writes out the lines that are waiting.
static LOG_WRITER: Mutex<Option<WorkerGuard>> = Mutex::new(None);

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object a line.
    Json,
}

impl LogFormat {
    /// Logs to standard error from now on, through a thread of its own. `RUST_LOG` is laid over `filter`.
    pub fn install(self, filter: &str) {
        let chosen = std::env::var(EnvFilter::DEFAULT_ENV).unwrap_or_default();
        let (writer, guard) =
            NonBlockingBuilder::default().buffered_lines_limit(LOG_BACKLOG).finish(stderr());
        *LOG_WRITER.lock().unwrap() = Some(guard);
        let logs = tracing_subscriber::fmt()
            .with_env_filter(EnvFilter::new(format!("{filter},{chosen}")))
            .with_writer(writer)
            .with_target(false)
            // Reporting a failed write to stderr on stderr panics, so a full disk would end the program.
            .log_internal_errors(false);
        match self {
            Self::Text => logs.with_ansi(stderr().is_terminal()).init(),
            Self::Json => logs.json().event_format(json::Flat).init(),
        }
    }

    /// Writes out the log, and says why the program ends if it is not by its own choice.
    pub fn exit(self, ended: anyhow::Result<ExitCode>) -> ExitCode {
        if let (Self::Json, Err(error)) = (self, &ended) {
            tracing::error!("{error:#}");
        }
        drop(LOG_WRITER.lock().unwrap().take());
        if let (Self::Text, Err(error)) = (self, &ended) {
            eprintln!("error: {error:#}");
        }
        ended.unwrap_or(ExitCode::FAILURE)
    }
}

/// Does work that may block, such as reading a file, off the async workers.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await.map_err(JoinError::try_into_panic) {
        Ok(done) => done,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        // The runtime is shutting down.
        Err(Err(_)) => std::future::pending().await,
    }
}

/// Parses the value of a flag, such as `30s` or `1h30m`.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = text.trim().parse().ok().filter(SignedDuration::is_positive);
    duration.map(SignedDuration::unsigned_abs).ok_or("give a positive duration, such as 30s or 15m")
}

/// SIGTERM and SIGINT.
pub struct StopSignals([Signal; 2]);

impl StopSignals {
    pub fn listen() -> std::io::Result<Self> {
        Ok(Self([signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?]))
    }

    pub async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::duration;

    #[test]
    fn a_duration_is_positive_and_may_be_padded_or_in_iso_form() {
        let seconds = |text| duration(text).ok().map(|duration| duration.as_secs());
        assert_eq!([" 1h30m ", "PT90M", "9000h"].map(seconds), [5400, 5400, 32_400_000].map(Some));
        assert_eq!(["0s", "-1s", "10", ""].map(seconds), [None; 4]);
    }
}
