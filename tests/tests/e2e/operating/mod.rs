//! What an operator sees and runs: probes, metrics, logs, the command line, health checks and scripts.

mod argocd;
mod command_line;
mod helm;
mod monitoring;
mod observing;
mod rotating;
mod status;

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Snapshot};

const MANUAL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");

fn page(name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(format!("{MANUAL}/{name}"))?)
}

/// Edits the example's REST object.
async fn paint(widget: &Object, colour: &str) -> Result<Snapshot> {
    widget.edit(json!({"data": json!({"colour": colour}).to_string()})).await
}

#[track_caller]
fn json_lines(log: &str) -> Vec<Json> {
    let parse = |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
    log.lines().map(parse).collect()
}
