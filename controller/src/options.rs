//! The choices that an operator makes for a whole controller.

use std::time::Duration;

use clap::ValueEnum;
use globset::{Glob, GlobMatcher};

use crate::shard::Shard;

#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// Where the records are kept. It is created if it is missing.
    #[arg(long, env = "TRESTLE_NAMESPACE", default_value = "trestle-system")]
    pub namespace: String,
    /// How often each resource is read for drift.
    #[arg(long, env = "TRESTLE_POLL", default_value = "10m", value_parser = duration)]
    pub poll: Duration,
    /// How often a resource is planned although neither it nor its inputs have changed.
    #[arg(long, env = "TRESTLE_PLAN_INTERVAL", default_value = "1h", value_parser = duration)]
    pub plan_interval: Duration,
    /// What, besides a missing resource, turns Ready False.
    #[arg(long, env = "TRESTLE_READY_POLICY", value_enum, default_value_t = ReadyPolicy::Failures)]
    pub ready_policy: ReadyPolicy,
    /// Which changes wait for a person. The annotation trestle.dev/approval overrides it.
    #[arg(long, env = "TRESTLE_APPROVAL", value_enum, default_value_t = Approval::Replace)]
    pub approval: Approval,
    /// Let a new object take an existing resource of its name, without an external name being set.
    #[arg(long, env = "TRESTLE_ADOPT_BY_NAME")]
    pub adopt_by_name: bool,
    /// How many creates, updates and deletes may run at once.
    #[arg(long, env = "TRESTLE_MAX_OPERATIONS", default_value_t = 200, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub max_operations: u32,
    /// How many reads, imports and applies each provider configuration may send in a second.
    #[arg(long, env = "TRESTLE_MAX_CALLS_PER_SECOND", default_value_t = 100, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub max_calls_per_second: u32,
    /// This pod's name, in --namespace. An operation is not given up while its pod exists.
    #[arg(long, env = "TRESTLE_POD", value_name = "NAME")]
    pub pod: Option<String>,
    /// In place of --pod, with no right to read Pods: each pod keeps a Lease that is deleted with it.
    #[arg(long, env = "TRESTLE_POD_LEASE", conflicts_with = "pod")]
    pub pod_lease: bool,
    /// How long to wait for an operation of another bridge that named no pod, before it counts as lost.
    #[arg(long, env = "TRESTLE_LOST_AFTER", default_value = "2m", value_parser = duration)]
    pub lost_after: Duration,
    /// Namespaces whose ProviderConfigs may use the pod's identity, files and every provider setting.
    #[arg(long, env = "TRESTLE_TRUST_NAMESPACES", value_name = "GLOBS", value_delimiter = ',')]
    #[arg(value_parser = glob)]
    pub trust_namespaces: Vec<GlobMatcher>,
    /// Act only on the objects with these labels, such as 'shard=a'. They may refer to any other.
    #[arg(long = "watch-selector", env = "TRESTLE_WATCH_SELECTOR", value_name = "LABELS")]
    #[arg(default_value = "", hide_default_value = true)]
    pub shard: Shard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ReadyPolicy {
    /// A failed operation, or something that needs a person.
    Failures,
    /// Also an update in progress, and any wait.
    Strict,
    /// Nothing.
    Exists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Approval {
    /// Those that destroy a resource to make it anew.
    Replace,
    /// Every create, update and delete.
    Always,
    /// None, unless a change is unsafe, such as the same replacement again.
    Never,
}

/// At most a year, so that adding it to a time cannot overflow.
pub fn duration(text: &str) -> Result<Duration, String> {
    let year = Duration::from_secs(365 * 24 * 3600);
    trestle_telemetry::duration(text)
        .ok()
        .filter(|span| *span <= year)
        .ok_or_else(|| format!("{text:?} is not a duration up to a year, such as 30s, 10m or 1h30m"))
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(Glob::new(text.trim())?.compile_matcher())
}
