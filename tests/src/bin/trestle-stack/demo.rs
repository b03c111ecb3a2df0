//! Four things that Trestle does, shown as they happen and checked.

use std::path::Path;

use anyhow::{Result, anyhow, ensure};
use serde_json::json;
use trestle_tests::{Pair, Scratch, Snapshot, Stack, examples};

use crate::{
    interrupted, kafka,
    narrator::{Narrator, is_ongoing},
    progress::step,
    start_stack, start_trestle,
};

/// With a yandex provider, it shows that one's story instead.
pub async fn run(yandex: Option<&Path>) -> Result<()> {
    let scratch = Scratch::new()?;
    let story = async {
        match yandex {
            Some(provider) => kafka::show(scratch.path(), provider).await,
            None => show(scratch.path()).await,
        }
    };
    tokio::select! {
        outcome = story => outcome.inspect_err(|_| scratch.keep())?,
        signal = interrupted() => signal.and(Err(anyhow!("interrupted")))?,
    }
    let next = if yandex.is_none() { " `make up` gives you the same stack to try." } else { "" };
    println!("\nAll four happened, and everything is cleaned up.{next}");
    Ok(())
}

async fn show(dir: &Path) -> Result<()> {
    let stack = start_stack(dir).await?;
    let trestle = start_trestle(&stack).await?;
    let network = async {
        trestle.establish(&examples::resource_group("demo")).await?;
        trestle.establish(&examples::network("demo")).await
    };
    step("Creating a resource group, a network, a subnet and a public IP", network).await?;
    break_and_repair_a_gateway(&stack, &trestle).await?;
    rotate_a_password(&stack, &trestle).await?;
    step("\nStopping", trestle.terminate()).await
}

async fn break_and_repair_a_gateway(stack: &Stack, trestle: &Pair<'_>) -> Result<()> {
    println!("\n1. A create: applying deploy/examples/azure/gateway.yaml");
    let gateway = trestle.apply(&examples::gateway("demo")).await?;
    let mut narrator = Narrator::of(&gateway);
    narrator.until("is being created", is_ongoing).await?;
    narrator.until("is Ready", Snapshot::is_settled).await?;

    println!("\n2. A rejected update: adding a certificate named \"bad name!\"");
    stack.secret("demo-certificate", "data", "Y2VydGlmaWNhdGU=").await?;
    gateway.edit(examples::gateway_certificate("bad name!", "demo-certificate")).await?;
    let failed = narrator.until("is not Ready", |now| now.is("Ready", "False", "UpdateFailed")).await?;
    let message = failed.condition("Ready").message;
    println!("    message: {}", message.replace('\n', "\n             "));
    ensure!(message.contains("Resource name bad name! is invalid"), "Ready lacks Azure's message");

    println!("\n3. The repair: removing the certificate");
    gateway.edit(json!({"authenticationCertificate": null})).await?;
    let repaired = narrator.until("is Ready again", Snapshot::is_settled).await?;
    let reason = repaired.condition("LastAsyncOperation").reason;
    println!(
        "    Azure never took the certificate, so nothing had to be undone: LastAsyncOperation is {reason}"
    );
    Ok(())
}

async fn rotate_a_password(stack: &Stack, trestle: &Pair<'_>) -> Result<()> {
    println!("\n4. A password rotation: applying deploy/examples/postgresql-role.yaml");
    let [secret, role] = trestle.apply_all(&examples::role("demo")).await?;
    let mut narrator = Narrator::of(&role);
    let created = narrator.until("is Ready", Snapshot::is_settled).await?;

    println!("   Changing the Secret, and nothing else");
    secret.set_key("password", "second-password").await?;
    narrator.until("is being updated", is_ongoing).await?;
    let rotated = narrator.until("has new stamps", |now| now.finished_after(&created)).await?;
    let stamp = |version: &Snapshot| version.condition("LastAsyncOperation").last_transition_time;
    let (before, after) = (stamp(&created).unwrap_or_default(), stamp(&rotated).unwrap_or_default());
    println!("    LastAsyncOperation's lastTransitionTime moved from {before} to {after}");
    ensure!(stack.postgres.logs_in("demo", "second-password").await?, "the new password does not log in");
    ensure!(!stack.postgres.logs_in("demo", "first-password").await?, "the old password still logs in");
    println!("    PostgreSQL accepts the new password and refuses the old one");
    Ok(())
}
