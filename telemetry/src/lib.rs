//! What both of Trestle's programs show an operator: logs, probes, metrics, an exit code and durations in flags.
//!
//! It exists so that the two behave alike, and is of no use to other programs.

mod http;
mod json;

use std::io::{IsTerminal, stderr};
use std::process::ExitCode;
use std::time::Duration;

use jiff::SignedDuration;
use tokio::signal::unix::{Signal, SignalKind, signal};
use tracing_subscriber::EnvFilter;

pub use self::http::Probes;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object a line.
    Json,
}

impl LogFormat {
    /// Logs to standard error from now on. `RUST_LOG` is laid over `filter`.
    pub fn install(self, filter: &str) {
        let chosen = std::env::var(EnvFilter::DEFAULT_ENV).unwrap_or_default();
        let logs = tracing_subscriber::fmt()
            .with_env_filter(EnvFilter::new(format!("{filter},{chosen}")))
            .with_writer(stderr)
            .with_target(false)
            // Reporting a failed write to stderr on stderr panics, so a full disk would end the program.
            .log_internal_errors(false);
        match self {
            Self::Text => logs.with_ansi(stderr().is_terminal()).init(),
            Self::Json => logs.json().event_format(json::Flat).init(),
        }
    }

    /// Says why the program ends, if it is not by its own choice.
    pub fn exit(self, ended: anyhow::Result<ExitCode>) -> ExitCode {
        ended.unwrap_or_else(|error| {
            match self {
                Self::Text => eprintln!("error: {error:#}"),
                Self::Json => tracing::error!("{error:#}"),
            }
            ExitCode::FAILURE
        })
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
