//! Drains what a provider prints, since it blocks on a full pipe. Its logs hold secrets, so little is kept.

use std::{collections::VecDeque, sync::Arc};

use parking_lot::Mutex;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tonic::transport::Channel;
use trestle_proto::plugin::grpc_stdio_client::GrpcStdioClient;

const MAX_LINE_BYTES: u64 = 64 << 10;
const KEPT_LINES: usize = 12;
const KEPT_LINE_BYTES: usize = 1024;

/// The lines that explain an exit.
#[derive(Default)]
struct Tail {
    phase: Phase,
    lines: VecDeque<String>,
}

#[derive(Default)]
enum Phase {
    /// The provider has been sent no secret yet, so its last lines are safe to keep.
    #[default]
    Starting,
    Serving,
    /// Go prints the cause first, and then pages of stacks.
    Panicking,
}

impl Tail {
    fn push(&mut self, line: &str) {
        if line.starts_with("panic: ") || line.starts_with("fatal error: ") {
            *self = Tail { phase: Phase::Panicking, lines: VecDeque::new() };
        }
        let full = self.lines.len() == KEPT_LINES;
        match self.phase {
            Phase::Serving => return,
            Phase::Panicking if full => return,
            Phase::Starting if full => drop(self.lines.pop_front()),
            Phase::Starting | Phase::Panicking => {}
        }
        // Cutting a line short could leave half a secret, which no scrubber would recognise.
        let line = if line.len() <= KEPT_LINE_BYTES { line } else { "(a long line)" };
        self.lines.push_back(line.to_owned());
    }

    fn begin_serving(&mut self) {
        if let Phase::Starting = self.phase {
            *self = Tail { phase: Phase::Serving, lines: VecDeque::new() };
        }
    }
}

#[derive(Clone)]
pub(super) struct Output {
    /// The provider's name, if its lines go to our log.
    log_as: Option<Arc<str>>,
    tail: Arc<Mutex<Tail>>,
}

impl Output {
    pub(super) fn new(log_as: Option<&str>) -> Output {
        Output { log_as: log_as.map(Arc::from), tail: Arc::default() }
    }

    pub(super) fn begin_serving(&self) {
        self.tail.lock().begin_serving();
    }

    pub(super) fn tail(&self) -> String {
        self.tail.lock().lines.make_contiguous().join("\n")
    }

    pub(super) async fn drain_pipe(self, pipe: impl AsyncRead + Unpin) {
        let mut pipe = BufReader::new(pipe);
        while let Some(line) = read_line(&mut pipe).await {
            self.log(&line);
            self.tail.lock().push(line.trim_end());
        }
    }

    /// After the handshake Go's own prints go to pipes that only this stream empties. Old plugins lack it.
    pub(super) async fn drain_stdio(self, channel: Channel) {
        let Ok(response) = GrpcStdioClient::new(channel).stream_stdio(()).await else { return };
        let mut stream = response.into_inner();
        while let Ok(Some(chunk)) = stream.message().await {
            self.log(&String::from_utf8_lossy(&chunk.data));
        }
    }

    fn log(&self, text: &str) {
        if let Some(provider) = self.log_as.as_deref() {
            tracing::info!(target: "provider", provider, "{}", text.trim_end());
        }
    }
}

/// Reads a line, or a bounded piece of an endless one.
pub(super) async fn read_line(pipe: &mut (impl AsyncBufRead + Unpin)) -> Option<String> {
    let mut line = Vec::new();
    pipe.take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await.ok().filter(|&read| read > 0)?;
    Some(String::from_utf8_lossy(&line).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn of_a_serving_provider_only_the_start_of_a_panic_is_kept() {
        let output = Output::new(None);
        output.begin_serving();
        output.clone().drain_pipe(&b"[DEBUG] password=hunter2\n"[..]).await;
        assert_eq!(output.tail(), "");

        let panic = format!("panic: nil map\n{}", "main.read()\n".repeat(500));
        output.clone().drain_pipe(panic.as_bytes()).await;
        assert!(output.tail().starts_with("panic: nil map\nmain.read()"));
        assert_eq!(output.tail().lines().count(), KEPT_LINES);
    }

    #[tokio::test]
    async fn of_a_starting_provider_the_last_lines_are_kept() {
        let output = Output::new(None);
        let printed = format!("{}libc is too old\n", "loading\n".repeat(500));
        output.clone().drain_pipe(printed.as_bytes()).await;
        assert!(output.tail().ends_with("loading\nlibc is too old"));
        assert_eq!(output.tail().lines().count(), KEPT_LINES);
    }
}
