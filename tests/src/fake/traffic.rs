//! What every fake offers a test: a log of requests, injected faults, and writes held until released.
//!
//! Tests share a fake, so everything here is scoped by a path pattern: a regular expression that is searched
//! for without regard to case.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use http::{Method, StatusCode};
use regex::{Regex, RegexBuilder};
use serde_json::Value as Json;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::until;

#[derive(Clone, Debug)]
pub struct Request {
    pub method: Method,
    pub path: String,
    /// Null if there is none.
    pub body: Json,
}

impl Request {
    /// Azure hands out credentials and checks names on a POST, which changes nothing.
    pub fn is_write(&self) -> bool {
        static ASKING: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                "/((list|get|check|retrieve)[a-z]*|(shared|readonly)?keys|configurations|pnscredentials|exporttemplate)$",
            )
        });
        let is_asking = self.method == Method::POST && ASKING.is_match(&self.path);
        ![Method::GET, Method::HEAD].contains(&self.method) && !is_asking
    }
}

/// By default every write is refused with a 400, which providers do not retry by themselves.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The one method that fails, instead of all writes.
    pub method: Option<Method>,
    pub times: usize,
    pub status: StatusCode,
    pub code: String,
    pub message: String,
    /// Accept the request and fail afterwards. A create then leaves its resource behind.
    pub late: bool,
}

impl Fault {
    pub fn saying(message: &str) -> Fault {
        Fault {
            method: None,
            times: usize::MAX,
            status: StatusCode::BAD_REQUEST,
            code: "InjectedFault".into(),
            message: message.into(),
            late: false,
        }
    }
}

/// A fault in force. Dropping it lifts the fault.
#[must_use]
pub struct Injected {
    _lift: DropGuard,
}

/// Keeps matching writes from finishing: they take effect, but the client is not told. Dropping it lets them go.
#[must_use]
pub struct Hold {
    reached: CancellationToken,
    _release: DropGuard,
}

impl Hold {
    /// Waits until a write is being held.
    pub async fn reached(&self) -> Result<()> {
        until("a write reaches the hold", async || Ok(self.reached.is_cancelled().then_some(()))).await
    }

    pub fn release(self) {}
}

#[derive(Clone, Default)]
pub struct Traffic(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    log: Vec<Request>,
    is_unlogged: bool,
    faults: Vec<Rule<Fault>>,
    /// Each with the token that tells its test of the first arrival.
    holds: Vec<Rule<CancellationToken>>,
}

struct Rule<T> {
    path: Regex,
    ended: CancellationToken,
    effect: T,
}

impl<T> Rule<T> {
    fn add(rules: &mut Vec<Rule<T>>, path: &str, effect: T) -> DropGuard {
        let ended = CancellationToken::new();
        rules.retain(|rule| !rule.ended.is_cancelled());
        rules.push(Rule { path: pattern(path), ended: ended.clone(), effect });
        ended.drop_guard()
    }

    fn covers(&self, request: &Request) -> bool {
        !self.ended.is_cancelled() && self.path.is_match(&request.path)
    }
}

/// What the tests want done with one request.
#[derive(Default)]
pub(super) struct Verdict {
    pub(super) fault: Option<Fault>,
    /// Cancelled when the request may finish.
    pub(super) release: Option<CancellationToken>,
}

impl Traffic {
    pub fn fail(&self, path: &str, fault: Fault) -> Injected {
        Injected { _lift: Rule::add(&mut self.state().faults, path, fault) }
    }

    pub fn hold(&self, path: &str) -> Hold {
        let reached = CancellationToken::new();
        Hold { _release: Rule::add(&mut self.state().holds, path, reached.clone()), reached }
    }

    /// For a run so long that the log would fill the memory.
    pub fn stop_logging(&self) {
        self.state().is_unlogged = true;
    }

    /// The requests so far, refused ones too, oldest first.
    pub fn requests(&self, path: &str) -> Vec<Request> {
        let path = pattern(path);
        self.state().log.iter().filter(|request| path.is_match(&request.path)).cloned().collect()
    }

    /// The requests on any path, but for the first `earlier`.
    pub fn after(&self, earlier: usize) -> Vec<Request> {
        self.state().log[earlier..].to_vec()
    }

    /// How many requests there have been, on any path.
    pub fn total(&self) -> usize {
        self.state().log.len()
    }

    /// The methods of the writes so far.
    pub fn writes(&self, path: &str) -> Vec<Method> {
        self.requests(path).into_iter().filter(Request::is_write).map(|request| request.method).collect()
    }

    pub(super) fn admit(&self, request: &Request) -> Verdict {
        let mut state = self.state();
        if !state.is_unlogged {
            state.log.push(request.clone());
        }

        let strikes = |fault: &Fault| {
            fault.times > 0
                && fault.method.as_ref().map_or(request.is_write(), |only| *only == request.method)
        };
        let fault = state.faults.iter_mut().find(|rule| rule.covers(request) && strikes(&rule.effect));
        let fault = fault.map(|rule| {
            rule.effect.times -= 1;
            rule.effect.clone()
        });
        let hold = state.holds.iter().find(|rule| request.is_write() && rule.covers(request));
        let release = hold.map(|rule| {
            rule.effect.cancel();
            rule.ended.clone()
        });
        Verdict { fault, release }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn pattern(path: &str) -> Regex {
    RegexBuilder::new(path).case_insensitive(true).build().expect("a valid path pattern")
}
