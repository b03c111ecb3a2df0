//! What the stories share. It is started by the first that needs it, and ends with this program.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::{LazyLock, OnceLock},
};

use anyhow::Result;
use tokio::runtime::Runtime;
use trestle_tests::{Pair, Scratch, Snapshot, Stack};

/// One runtime for all: the fakes and the API client's connections outlive the story that started them.
static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().expect("a runtime"));
static SCRATCH: LazyLock<Scratch> = LazyLock::new(|| Scratch::new().expect("a scratch directory"));

/// Runs a story with the shared stack and pair, which it must leave running.
pub fn story(steps: impl AsyncFnOnce(&'static Stack, &'static Pair<'static>) -> Result<()>) {
    static PAIR: OnceLock<Result<Pair<'static>>> = OnceLock::new();
    let stack = stack();
    let trestle = started(&PAIR, async {
        let trestle = stack.pair("shared", Stack::RESOURCES).start().await?;
        stack.configure_providers().await?;
        Ok(trestle)
    });
    run(steps(stack, trestle));
}

/// Runs a story in a stack of its own, which ends with it.
pub fn alone(name: &str, steps: impl AsyncFnOnce(&Stack) -> Result<()>) {
    run(async {
        let dir = SCRATCH.path().join(format!("alone-{name}"));
        std::fs::create_dir(&dir)?;
        steps(&Stack::start(&dir).await?).await
    });
}

pub fn stack() -> &'static Stack {
    static STACK: OnceLock<Result<Stack>> = OnceLock::new();
    started(&STACK, Stack::start(SCRATCH.path()))
}

/// Runs a story in a second shared stack, for those whose many objects would weigh on the controllers of the first.
pub fn crowded(steps: impl AsyncFnOnce(&'static Stack) -> Result<()>) {
    static STACK: OnceLock<Result<Stack>> = OnceLock::new();
    let stack = started(&STACK, async {
        let dir = SCRATCH.path().join("second-stack");
        std::fs::create_dir(&dir)?;
        Stack::start(&dir).await
    });
    run(steps(stack));
}

/// Runs steps on the shared runtime, and keeps the logs if they fail.
pub fn run<T>(steps: impl Future<Output = Result<T>>) -> T {
    let run = || RUNTIME.block_on(steps).unwrap_or_else(|error| panic!("{error:#}"));
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        SCRATCH.keep();
        resume_unwind(panic)
    })
}

/// A failure to start is remembered, so that every story reports it and none waits for it again.
fn started<T>(cell: &'static OnceLock<Result<T>>, start: impl Future<Output = Result<T>>) -> &'static T {
    let outcome = cell.get_or_init(|| RUNTIME.block_on(start));
    outcome.as_ref().unwrap_or_else(|error| {
        SCRATCH.keep();
        panic!("the shared stack did not start: {error:#}")
    })
}

#[track_caller]
pub fn assert_mentions(text: &str, words: &str) {
    assert!(text.contains(words), "expected {words:?} in {text:?}");
}

#[track_caller]
pub fn assert_settled(version: &Snapshot) {
    let (summary, message) = (version.summary(), version.condition("Synced").message);
    assert!(version.is_settled(), "expected Ready and Synced, found {summary}: {message}\n{version:?}");
}
