//! Starting and stopping the bridge itself.

use std::{fs, os::unix::fs::PermissionsExt};

use rustix::process::Signal;
use tonic_health::pb::{
    HealthCheckRequest, health_check_response::ServingStatus, health_client::HealthClient,
};
use trestle_proto::{metadata::Refusal, v1::operation::State};

use crate::rig::{Api, Bridge, assert_refused, ended, eventually};

async fn failure_to_start_in(home: &std::path::Path) -> String {
    let output = Bridge::command(home).output().await.unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[tokio::test]
async fn sigterm_lets_a_running_apply_finish_and_starts_no_other() {
    let (mut bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let provider = bridge.process("restapi").await.pid;
    let apply = client.begin_apply(Some("running"), &Api::object(&client, "slow").await);
    api.has_seen(1).await;

    bridge.signal(Signal::TERM);
    eventually("the bridge drains", async || {
        let health = HealthClient::new(bridge.channel.clone()).check(HealthCheckRequest::default()).await;
        (health.unwrap().get_ref().status() == ServingStatus::NotServing).then_some(())
    })
    .await;
    let planned_while_draining = Api::object(&client, "quick").await;
    assert_refused(
        client.apply(Some("new"), &planned_while_draining).await,
        Refusal::Draining,
        "shutting down",
    );
    assert_eq!(bridge.state_of("running").await, Some(State::Running));

    api.release();
    assert_eq!(apply.await.unwrap().unwrap().diagnostics, []);
    bridge.acknowledge("running").await.unwrap();
    assert!(bridge.exit().await.success());
    ended(provider).await;
    let mut left: Vec<_> =
        fs::read_dir(bridge.home.path()).unwrap().map(|file| file.unwrap().file_name()).collect();
    left.sort();
    assert_eq!(left, ["log", "state"]);
}

#[tokio::test]
async fn a_result_that_nobody_acknowledges_waits_for_the_next_bridge() {
    let (mut bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    client.apply(Some("create"), &Api::object(&client, "quick").await).await.unwrap();
    bridge.signal(Signal::TERM);
    assert!(bridge.exit().await.success());

    let next = Bridge::start_in(bridge.home.clone(), &[]).await;
    assert_eq!(next.state_of("create").await, Some(State::Succeeded));
}

#[tokio::test]
async fn a_second_bridge_on_the_same_state_is_refused_and_harms_nothing() {
    let bridge = Bridge::start(&[]).await;
    assert!(failure_to_start_in(bridge.home.path()).await.contains("another bridge is using"));
    let socket = fs::metadata(bridge.home.path().join("bridge.sock")).unwrap();
    assert_eq!(socket.permissions().mode() & 0o777, 0o600);
    bridge.client("time", "default").schema().await.unwrap();
}

#[tokio::test]
async fn a_file_in_the_sockets_place_is_kept() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("bridge.sock");
    fs::write(&file, "notes").unwrap();
    assert!(failure_to_start_in(home.path()).await.contains("is not a socket"));
    assert_eq!(fs::read_to_string(file).unwrap(), "notes");
}

#[tokio::test]
async fn a_log_that_nobody_reads_holds_up_no_call() {
    let setup = r#"mkfifo "$TMPDIR/pipe"; exec 2<>"$TMPDIR/pipe"; export RUST_LOG=trace"#;
    let bridge = Bridge::start_after(setup).await;
    let calls = async {
        for _ in 0..200 {
            bridge.client("time", "default").schema().await.unwrap();
        }
    };
    tokio::time::timeout(std::time::Duration::from_secs(60), calls).await.expect("the bridge is stuck");
}
