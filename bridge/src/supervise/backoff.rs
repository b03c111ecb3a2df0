//! When a process that crashed may be started again.

use std::time::Duration;

use tokio::time::Instant;

const MAX_DELAY: Duration = Duration::from_secs(30);
/// Crashes further apart than this are not a loop.
const FORGIVEN_AFTER: Duration = Duration::from_secs(120);

#[derive(Default)]
pub(super) struct Backoff {
    streak: u32,
    last: Option<Instant>,
}

impl Backoff {
    pub(super) fn record(&mut self, at: Instant) {
        self.streak = if self.is_forgiven(at) { 1 } else { self.streak.saturating_add(1) };
        self.last = Some(at);
    }

    /// One crash costs no wait. From the second on, the wait doubles from a second.
    pub(super) fn remaining(&self, now: Instant) -> Option<Duration> {
        let delay = Duration::from_secs(2u64.saturating_pow(self.streak.checked_sub(2)?)).min(MAX_DELAY);
        Some((self.last? + delay).duration_since(now)).filter(|left| !left.is_zero())
    }

    pub(super) fn is_forgiven(&self, now: Instant) -> bool {
        self.last.is_none_or(|last| now.duration_since(last) > FORGIVEN_AFTER)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_loop_waits_ever_longer_and_a_quiet_spell_resets_it() {
        let (mut backoff, now) = (Backoff::default(), Instant::now());
        let waits = [(); 8].map(|()| {
            backoff.record(now);
            backoff.remaining(now).map_or(0, |wait| wait.as_secs())
        });
        assert_eq!(waits, [0, 1, 2, 4, 8, 16, 30, 30]);
        assert_eq!(backoff.remaining(now + MAX_DELAY), None);

        let later = now + FORGIVEN_AFTER * 2;
        backoff.record(later);
        assert_eq!(backoff.remaining(later), None);
    }
}
