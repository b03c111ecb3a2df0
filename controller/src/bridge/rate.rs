//! How fast one provider configuration may call its cloud: `--max-calls-per-second`, or less once the cloud has
//! throttled it. The most urgent call goes first.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};

use crate::queue::Cause;

/// In calls a second.
const SLOWEST: f64 = 0.5;
/// How much a lowered rate rises in a second.
const RECOVERY: f64 = 1.0;
/// How many seconds' worth of calls may go at once.
const BURST: f64 = 0.25;
/// How often a waiting call looks whether it has become more urgent.
const LOOK_AGAIN: Duration = Duration::from_millis(250);

/// The protocol has no code for throttling, but clouds word it alike. These are in lower case, without punctuation.
const THROTTLING_WORDS: [&str; 15] = [
    "toomanyrequests",
    "throttled",
    "throttling",
    "ratelimited",
    "ratelimitexceeded",
    "ratelimitreached",
    "rateexceeded",
    "requestlimitexceeded",
    "resourceexhausted",
    "slowdown",
    "status429",
    "code429",
    "http429",
    "error429",
    "response429",
];

pub fn is_throttling(error: &str) -> bool {
    // Errors quote paths, arguments and names, such as `rate_limit` or `throttling-policy`.
    let is_name = |word: &&str| word.contains(['/', '-', '_']) && word.contains(char::is_lowercase);
    let words = error.split([' ', '\n', '"', ',', ':']).filter(|word| !is_name(word));
    let letters = words.flat_map(str::chars).filter(char::is_ascii_alphanumeric);
    let letters = letters.collect::<String>().to_ascii_lowercase();
    // go-retryablehttp drops the status. With no cause after these words, it was a 429 or a 5xx.
    let gave_up = letters.contains("givingupafter") && letters.ends_with("attempts");
    gave_up || THROTTLING_WORDS.iter().any(|word| letters.contains(word))
}

pub struct Rate(Mutex<State>);

struct State {
    max: f64,
    /// The rate after the last throttling, and when that was.
    lowered: Option<(f64, Instant)>,
    tokens: f64,
    counted: Instant,
    waiting: BTreeMap<(Cause, u64), Arc<Notify>>,
    arrivals: u64,
}

/// A call's position among the waiting ones. Dropping it gives that up.
struct Waiter<'a>(&'a Rate, (Cause, u64));

impl Rate {
    pub fn new(max: u32) -> Self {
        let (max, counted) = (f64::from(max), Instant::now());
        Self(Mutex::new(State {
            max,
            lowered: None,
            tokens: max,
            counted,
            waiting: BTreeMap::new(),
            arrivals: 0,
        }))
    }

    /// Waits until a call may be sent, and returns that time.
    pub async fn admit(&self, urgency: impl Fn() -> Cause) -> Instant {
        let (stirred, cause) = (Arc::new(Notify::new()), urgency());
        let mut waiter = {
            let mut state = self.0.lock();
            state.arrivals += 1;
            Waiter(self, (cause, state.arrivals))
        };
        loop {
            let (cause, now) = (urgency(), Instant::now());
            let wait = {
                let mut state = self.0.lock();
                state.waiting.remove(&waiter.1);
                waiter.1.0 = cause;
                state.waiting.insert(waiter.1, stirred.clone());
                match state.waiting.keys().next() == Some(&waiter.1) {
                    true => state.take(now),
                    false => Some(LOOK_AGAIN),
                }
            };
            let Some(wait) = wait else { return now };
            let _ = timeout(wait.min(LOOK_AGAIN), stirred.notified()).await;
        }
    }

    /// Halves the rate, unless that was done after this call was `sent`. Returns whether it was at its maximum.
    pub fn throttled(&self, sent: Instant) -> bool {
        let (mut state, now) = (self.0.lock(), Instant::now());
        let rate = state.rate(now);
        if state.lowered.is_none_or(|(_, at)| at <= sent) {
            (state.lowered, state.tokens, state.counted) = (Some(((rate / 2.0).max(SLOWEST), now)), 0.0, now);
        }
        rate >= state.max
    }

    pub fn is_lowered(&self) -> bool {
        let state = self.0.lock();
        state.rate(Instant::now()) < state.max
    }
}

impl State {
    fn rate(&self, now: Instant) -> f64 {
        self.lowered.map_or(self.max, |(rate, at)| self.max.min(rate + RECOVERY * (now - at).as_secs_f64()))
    }

    /// Takes a token, or says how long it is until there is one.
    fn take(&mut self, now: Instant) -> Option<Duration> {
        let rate = self.rate(now);
        let tokens = (self.tokens + rate * (now - self.counted).as_secs_f64()).min(1.0 + rate * BURST);
        (self.tokens, self.counted) = (if tokens >= 1.0 { tokens - 1.0 } else { tokens }, now);
        (tokens < 1.0).then(|| Duration::from_secs_f64((1.0 - tokens) / rate).max(Duration::from_millis(1)))
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        let waiting = &mut self.0.0.lock().waiting;
        waiting.remove(&self.1);
        waiting.values().next().inspect(|next| next.notify_one());
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use futures::future::join_all;

    use super::*;

    /// How many calls 32 eager callers get through in each second, when the cloud throttles those of the first ones.
    async fn calls_by_second<const N: usize>(max: u32, throttled_seconds: usize) -> [usize; N] {
        let (rate, start, counts) = (Rate::new(max), Instant::now(), RefCell::new([0; N]));
        let caller = async |_| loop {
            let sent = rate.admit(|| Cause::Poll).await;
            let second = (sent - start).as_secs() as usize;
            if second >= N {
                return;
            }
            counts.borrow_mut()[second] += 1;
            tokio::time::sleep(Duration::from_millis(20)).await;
            if second < throttled_seconds {
                rate.throttled(sent);
            }
        };
        join_all((0..32).map(caller)).await;
        counts.into_inner()
    }

    #[tokio::test(start_paused = true)]
    async fn the_rate_holds_falls_within_seconds_of_throttling_and_recovers() {
        let steady = calls_by_second::<4>(40, 0).await;
        assert!(steady[0] <= 51 && steady[1..].iter().all(|calls| (39..=41).contains(calls)), "{steady:?}");

        let throttled = calls_by_second::<120>(100, 10).await;
        assert!(throttled[2..10].iter().all(|calls| *calls <= 3), "{throttled:?}");
        assert!(throttled[119] >= 99, "{throttled:?}");
    }

    #[tokio::test(start_paused = true)]
    async fn a_change_goes_first_and_so_does_a_poll_that_holds_one_up() {
        let (rate, order, edited) = (Rate::new(1), RefCell::new(Vec::new()), Cell::new(Cause::Poll));
        let call = async |name: &'static str| {
            rate.admit(|| match name {
                "change" => Cause::Change,
                "edited" => edited.get(),
                _ => Cause::Poll,
            })
            .await;
            order.borrow_mut().push(name);
            if name == "change" {
                edited.set(Cause::Change);
            }
        };
        join_all(["first", "second", "edited", "change"].map(call)).await;
        assert_eq!(order.into_inner(), ["first", "change", "edited", "second"]);
    }

    #[test]
    fn throttling_is_known_by_the_clouds_own_words_and_not_by_a_name() {
        for error in [
            "unexpected status 429 (429 Too Many Requests) with error: SubscriptionRequestsThrottled",
            "unexpected response code '429': {}",
            "rpc error: code = ResourceExhausted desc = try later",
            "api error RequestLimitExceeded",
            "GET http://api/widgets/1 giving up after 1 attempt(s)",
            "googleapi: Error 403: Rate Limit Exceeded",
        ] {
            assert!(is_throttling(error), "{error}");
        }
        for name in
            ["web-429", "throttling-policy", "/policies/throttled", "rate limit", "rate_limit_exceeded"]
        {
            assert!(!is_throttling(&format!("unexpected status 400: {name:?} is invalid")), "{name}");
        }
        assert!(!is_throttling("giving up after 1 attempt(s): connection refused"));
    }
}
