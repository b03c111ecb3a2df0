//! Four things that happen to a Kafka user, on the real yandex provider, shown as they happen and checked.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, ensure};
use tonic::Code;
use trestle_tests::{
    Snapshot, examples,
    fake::{
        Yandex,
        yandex::{Effect, Rule},
    },
};

use crate::{
    narrator::{Narrator, is_ongoing},
    progress::step,
    start_stack,
};

const USERS: &str = "kafka.v1.UserService";
const REFUSAL: &str = "The cluster is stopped.";

pub async fn show(dir: &Path, provider: &Path) -> Result<()> {
    let provider = provider.canonicalize().with_context(|| format!("cannot find {}", provider.display()))?;
    let stack = start_stack(dir).await?;
    let cloud = step("Starting a fake Yandex Cloud", Yandex::start(dir)).await?;
    let pair = stack.pair("trestle", "yandex_mdb_kafka_*").unsharded();
    let trestle =
        step("Starting the bridge with that provider, and the controller", cloud.serve(pair, &provider))
            .await?;
    cloud.configure(&stack, "demo", Yandex::TOKEN).await?;
    let cluster = trestle.apply(&examples::kafka_cluster("demo")).await?;
    let cluster = step("Creating a Kafka cluster", cluster.settled()).await?;
    // Slow enough to watch, as a real operation is.
    let slow = cloud.steer(Rule::on(USERS, Effect::Slow(Duration::from_secs(2)))).await?;
    let assert_password = async |expected: &str| {
        let user = cloud.resources(USERS).await?.pop().context("the cloud has no user")?;
        ensure!(user.asked["password"] == expected, "the cloud does not have {expected}");
        println!("    The cloud has {expected}");
        Ok(())
    };

    println!("\n1. A create: applying deploy/examples/yandex/kafka-user.yaml");
    let manifests =
        examples::kafka_user("demo").replace("your-cluster", &format!("{:?}", cluster.external_name()));
    let [secret, user] = trestle.apply_all(&manifests).await?;
    let mut narrator = Narrator::of(&user);
    let created = narrator.until("is Ready", Snapshot::is_settled).await?;
    assert_password("first-password").await?;

    println!("\n2. A password rotation: changing the Secret, and nothing else");
    secret.set_key("password", "second-password").await?;
    narrator.until("is being updated", is_ongoing).await?;
    let rotated =
        narrator.until("has new stamps", |now| now.finished_after(&created) && now.is_settled()).await?;
    let stamp =
        |version: &Snapshot| version.condition("LastAsyncOperation").last_transition_time.unwrap_or_default();
    println!(
        "    LastAsyncOperation's lastTransitionTime moved from {} to {}",
        stamp(&created),
        stamp(&rotated)
    );
    assert_password("second-password").await?;

    println!("\n3. A refused rotation: the cloud fails the next operation");
    cloud.lift(slow).await?;
    let fault = cloud.steer(Rule::on(USERS, Effect::Fail(Code::FailedPrecondition, REFUSAL))).await?;
    secret.set_key("password", "third-password").await?;
    let failed = narrator.until("is not Ready", |now| now.is("Ready", "False", "UpdateFailed")).await?;
    let message = failed.condition("Ready").message;
    println!("    message: {message}");
    ensure!(message.contains(REFUSAL), "Ready lacks the cloud's message");
    assert_password("second-password").await?;

    println!("\n4. The retry: the cloud recovers, and nobody touches the object");
    cloud.lift(fault).await?;
    narrator.until("is Ready again", Snapshot::is_settled).await?;
    assert_password("third-password").await?;
    step("\nStopping", trestle.terminate()).await
}
