//! How far a long command has come, on standard error: a bar on a terminal, and otherwise a line now and then.

use std::io::{IsTerminal, stderr};
use std::time::{Duration, Instant};

const BAR: usize = 30;

pub struct Progress {
    /// Such as "planned".
    verb: &'static str,
    total: usize,
    told: Instant,
    has_drawn: bool,
}

impl Progress {
    pub fn new(verb: &'static str, total: usize) -> Self {
        Self { verb, total, told: Instant::now(), has_drawn: false }
    }

    pub fn at(&mut self, done: usize) {
        let (is_terminal, total) = (stderr().is_terminal(), self.total.max(done).max(1));
        if self.told.elapsed() < Duration::from_millis(if is_terminal { 100 } else { 2000 }) {
            return;
        }
        (self.told, self.has_drawn) = (Instant::now(), is_terminal);
        let (bar, end) = ("#".repeat(BAR * done / total), if is_terminal { '\r' } else { '\n' });
        eprint!("[{bar:BAR$}] {done} of {total} {}{end}", self.verb);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.has_drawn {
            eprint!("\x1b[K");
        }
    }
}
