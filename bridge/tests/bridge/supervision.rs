//! Each configuration has its own processes, which come back when they are needed.

use futures::future::join_all;
use rustix::process::Signal;
use serde_json::json;
use trestle_proto::{
    metadata::Refusal,
    tfplugin6::DynamicValue,
    v1::{operation, process::State},
};

use crate::rig::{Api, Bridge, assert_refused, ended, eventually, signal};

#[tokio::test]
async fn the_first_configuration_takes_over_the_process_that_gave_the_schema() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    bridge.client("restapi", "default").schema().await.unwrap();
    let spare = bridge.process("restapi").await;
    assert_eq!((spare.state(), spare.protocol), (State::Unconfigured, 6));
    assert!(spare.memory_bytes > 1 << 20);

    bridge.restapi("team-a", &api, "a-token").await;
    let process = bridge.process("restapi").await;
    assert_eq!(
        (process.state(), process.pid, process.instance.as_str()),
        (State::Configured, spare.pid, "team-a")
    );
}

#[tokio::test]
async fn the_same_configuration_again_starts_nothing_however_it_is_encoded() {
    let bridge = Bridge::start(&[]).await;
    let time = bridge.client("time", "default");
    for answer in join_all((0..8).map(|_| time.configure(json!({})))).await {
        assert_eq!(answer.unwrap().diagnostics, []);
    }
    time.configure_with(Some(DynamicValue { json: "{}".into(), ..Default::default() })).await.unwrap();
    assert_eq!(bridge.log().matches("started a provider").count(), 1);
}

#[tokio::test]
async fn two_configurations_under_load_never_cross_credentials() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let mut applies = Vec::new();
    for team in ["team-a", "team-b"] {
        let client = bridge.restapi(team, &api, team).await;
        let change = Api::object(&client, &format!("slow-{team}")).await;
        applies.extend((0..10).map(|_| client.begin_apply(None, &change)));
    }
    api.has_seen(20).await;
    api.release();
    for answer in join_all(applies).await {
        assert_eq!(answer.unwrap().unwrap().diagnostics, []);
    }
    assert!(api.creates().iter().all(|(token, body)| body.contains(token)), "{:?}", api.creates());
}

#[tokio::test]
async fn a_rotation_lets_a_running_apply_finish_on_the_old_process() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "old-token").await;
    let old = bridge.process("restapi").await.pid;
    let apply = client.begin_apply(Some("before"), &Api::object(&client, "slow").await);
    api.has_seen(1).await;

    bridge.restapi("default", &api, "new-token").await;
    let [current, draining] = bridge.provider("restapi").await.processes.try_into().unwrap();
    assert_eq!((current.state(), draining.state(), draining.pid), (State::Configured, State::Draining, old));
    client.apply(Some("after"), &Api::object(&client, "quick").await).await.unwrap();
    assert_eq!([&api.creates()[0].0, &api.creates()[1].0], ["old-token", "new-token"]);

    api.release();
    assert_eq!(apply.await.unwrap().unwrap().diagnostics, []);
    ended(old).await;
}

#[tokio::test]
async fn a_rejected_configuration_leaves_no_process_and_no_old_credentials() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let (change, old) = (Api::object(&client, "quick").await, bridge.process("restapi").await.pid);

    let mut settings = api.settings("a-token");
    settings["test_path"] = "/nowhere".into();
    assert_ne!(client.configure(settings.clone()).await.unwrap().diagnostics, []);
    assert_refused(client.apply(None, &change).await, Refusal::NotConfigured, "ConfigureProvider");
    assert_eq!(bridge.provider("restapi").await.processes, []);
    ended(old).await;

    settings["test_path"] = "/health".into();
    assert_eq!(client.configure(settings).await.unwrap().diagnostics, []);
}

#[tokio::test]
async fn a_crash_loses_its_apply_and_the_next_call_finds_a_configured_process() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("crashing", &api, "a-token").await;
    let crashing = bridge.process("restapi").await.pid;
    let bystander = bridge.restapi("other", &api, "b-token").await;
    let change = Api::object(&client, "slow").await;
    let (doomed, safe) = (client.begin_apply(Some("doomed"), &change), bystander.begin_apply(None, &change));
    api.has_seen(2).await;

    signal(crashing, Signal::KILL);
    let lost = doomed.await.unwrap().unwrap_err();
    assert!(Refusal::of(&lost).is_none() && lost.message().contains("SIGKILL"), "{lost}");
    assert_eq!(bridge.state_of("doomed").await, Some(operation::State::Lost));
    api.release();
    assert_eq!(safe.await.unwrap().unwrap().diagnostics, []);

    assert_eq!(client.apply(Some("again"), &change).await.unwrap().diagnostics, []);
    assert_eq!(api.creates()[2].0, "a-token");
    let restarted = &bridge.provider("restapi").await.processes[0];
    assert!(restarted.restarts == 1 && restarted.last_error.contains("SIGKILL"), "{restarted:?}");
}

#[tokio::test]
async fn an_idle_process_is_retired_and_its_configuration_kept() {
    let (bridge, api) = (Bridge::start(&["--idle-timeout", "200ms"]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let retired = async || bridge.provider("restapi").await.processes.is_empty().then_some(());
    eventually("the process is retired", retired).await;

    assert_eq!(client.apply(None, &Api::object(&client, "quick").await).await.unwrap().diagnostics, []);
    assert_eq!(api.creates()[0].0, "a-token");
}

#[tokio::test]
async fn at_the_cap_an_idle_process_makes_room_and_a_busy_one_does_not() {
    let (bridge, api) = (Bridge::start(&["--max-processes", "1"]).await, Api::start().await);
    let first = bridge.restapi("first", &api, "a-token").await;
    let second = bridge.restapi("second", &api, "b-token").await;
    assert_eq!(bridge.process("restapi").await.instance, "second");

    let change = Api::object(&first, "slow").await;
    let busy = first.begin_apply(None, &change);
    api.has_seen(1).await;
    let waiting = second.begin_apply(Some("waiting"), &change);
    eventually("it is admitted", async || bridge.state_of("waiting").await).await;
    // With no place to be had, a read shares the process of an apply.
    Api::object(&first, "quick").await;
    assert_eq!((api.creates().len(), bridge.process("restapi").await.instance.as_str()), (1, "first"));

    api.release();
    busy.await.unwrap().unwrap();
    assert_eq!(waiting.await.unwrap().unwrap().diagnostics, []);
}

#[tokio::test]
async fn at_the_cap_calls_are_served_in_order_although_a_process_is_never_idle() {
    let (bridge, api) = (Bridge::start(&["--max-processes", "1"]).await, Api::start().await);
    let mut clients = Vec::new();
    for name in ["zebra", "yak", "ant", "hog"] {
        clients.push((name, bridge.restapi(name, &api, name).await));
    }
    let (_, hog) = clients.pop().unwrap();
    let (slow, quick) = (Api::object(&hog, "slow").await, Api::object(&hog, "quick").await);
    let _held = hog.begin_apply(None, &slow);
    api.has_seen(1).await;
    let mut waiting = Vec::new();
    for (name, client) in &clients {
        waiting.push(client.begin_apply(Some(name), &quick));
        eventually("it is admitted", async || bridge.state_of(name).await).await;
    }

    api.release();
    let pester = async |_| loop {
        Api::object(&hog, "quick").await;
    };
    tokio::select! {
        _ = join_all((0..8).map(pester)) => {}
        answers = join_all(waiting) => assert!(answers.into_iter().all(|it| it.unwrap().is_ok())),
    }
    let order: Vec<_> = api.creates().into_iter().map(|(token, _)| token).collect();
    assert_eq!(order, ["hog", "zebra", "yak", "ant"]);
}
