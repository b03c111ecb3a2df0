//! A crash stays with the call that caused it. SIGABRT ends a Go program as a panic does.

use rustix::process::Signal;
use trestle_proto::{metadata::has_crashed, v1::operation::State};

use crate::rig::{Api, Bridge, signal};

#[tokio::test]
async fn a_read_that_crashes_costs_no_apply_and_is_blamed_only_when_it_does_so_alone() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let apply = client.begin_apply(Some("running"), &Api::object(&client, "slow").await);
    api.has_seen(1).await;
    let reads = ["one", "other"].map(|subject| client.on_behalf_of(subject).begin_slow_read());
    api.has_seen_reads(2).await;
    let [applying, reading] =
        bridge.busy("restapi").await.try_into().expect("the reads share a second process");

    signal(reading, Signal::ABORT);
    api.has_seen_reads(4).await;
    let [still_applying, alone, _] =
        bridge.busy("restapi").await.try_into().expect("each read has a process");
    assert_eq!(still_applying, applying);
    signal(alone, Signal::ABORT);
    let (first, _, rest) = futures::future::select_all(reads).await;
    let blamed = first.unwrap().unwrap_err();
    assert!(has_crashed(&blamed) && blamed.message().contains("exit status: 2"), "{blamed}");

    api.release();
    futures::future::select_all(rest).await.0.unwrap().unwrap();
    assert_eq!(apply.await.unwrap().unwrap().diagnostics, []);
}

#[tokio::test]
async fn applies_that_were_in_a_crash_run_apart_and_the_one_that_crashes_again_is_blamed() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    client.apply(None, &Api::object(&client, "quick").await).await.unwrap();
    let change = Api::object(&client, "slow").await;
    let (guilty, innocent) = (client.on_behalf_of("guilty"), client.on_behalf_of("innocent"));
    let first_tries = [guilty.begin_apply(Some("a"), &change), innocent.begin_apply(Some("b"), &change)];
    api.has_seen(3).await;
    let [shared] = bridge.busy("restapi").await.try_into().expect("applies of a proven type share a process");
    signal(shared, Signal::ABORT);
    for lost in first_tries {
        lost.await.unwrap().unwrap_err();
    }

    let again = guilty.begin_apply(Some("c"), &change);
    api.has_seen(4).await;
    let spared = innocent.begin_apply(Some("d"), &change);
    api.has_seen(5).await;
    let [guiltys, _] = bridge.busy("restapi").await.try_into().expect("each has a process");
    signal(guiltys, Signal::ABORT);
    again.await.unwrap().unwrap_err();
    api.release();
    spared.await.unwrap().unwrap();

    let mut ends: Vec<_> = bridge.kill_and_restart().await.operations().await;
    ends.sort_by(|this, that| this.id.cmp(&that.id));
    let ends: Vec<_> = ends.iter().map(|it| (it.state(), it.crashed)).collect();
    assert_eq!(
        ends,
        [(State::Lost, false), (State::Lost, false), (State::Lost, true), (State::Succeeded, false)]
    );
}

#[tokio::test]
async fn the_first_apply_of_a_type_does_not_join_those_of_a_proven_one() {
    let (bridge, none) = (Bridge::start(&[]).await, serde_json::json!({}));
    let time = bridge.client("time", "default");
    time.configure(none).await.unwrap();
    let sleep = async |duration: &str| {
        time.plan_create("time_sleep", serde_json::json!({"create_duration": duration})).await
    };
    time.apply(None, &sleep("1ms").await).await.unwrap();
    let (long, first) = (sleep("1h").await, time.plan_create("time_static", serde_json::json!({})).await);
    let _running = time.begin_apply(Some("long"), &long);
    bridge.has_started("long").await;

    time.apply(None, &first).await.unwrap();
    let calls: Vec<_> = bridge.provider("time").await.processes.iter().map(|it| it.calls_in_flight).collect();
    assert_eq!(calls, [1, 0]);
}
