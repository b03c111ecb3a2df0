//! Cancelling ends one apply, and no other.

use serde_json::json;
use trestle_proto::v1::{CancelOperationRequest, operation::State};

use crate::rig::{Api, Bridge, ended, eventually};

async fn cancel(bridge: &Bridge, id: &str) {
    bridge.service().cancel_operation(CancelOperationRequest { id: id.into() }).await.unwrap();
}

#[tokio::test]
async fn a_cancel_waits_for_its_neighbours_and_later_calls_get_another_process() {
    let bridge = Bridge::start(&[]).await;
    let time = bridge.client("time", "default");
    time.configure(json!({})).await.unwrap();
    let sleep =
        async |duration: &str| time.plan_create("time_sleep", json!({"create_duration": duration})).await;
    let (instant, short, long) = (sleep("1ms").await, sleep("3s").await, sleep("1h").await);
    time.apply(None, &instant).await.unwrap();
    let (doomed, neighbour) =
        (time.begin_apply(Some("doomed"), &long), time.begin_apply(Some("neighbour"), &short));
    tokio::join!(bridge.has_started("doomed"), bridge.has_started("neighbour"));
    let stopped = bridge.process("time").await.pid;

    cancel(&bridge, "doomed").await;
    cancel(&bridge, "unknown").await;
    let _later = time.begin_apply(Some("later"), &long);
    assert_eq!(neighbour.await.unwrap().unwrap().diagnostics, []);
    assert!(format!("{:?}", doomed.await.unwrap().unwrap().diagnostics).contains("context canceled"));
    ended(stopped).await;
    assert_eq!(bridge.state_of("later").await, Some(State::Running));
}

#[tokio::test]
async fn an_apply_that_is_cancelled_while_it_waits_for_a_process_never_starts() {
    let (bridge, api) = (Bridge::start(&["--max-processes", "1"]).await, Api::start().await);
    let (first, second) =
        (bridge.restapi("first", &api, "a").await, bridge.restapi("second", &api, "b").await);
    let change = Api::object(&first, "slow").await;
    let _busy = first.begin_apply(None, &change);
    api.has_seen(1).await;
    let waiting = second.begin_apply(Some("waiting"), &change);
    eventually("it is admitted", async || bridge.state_of("waiting").await).await;

    cancel(&bridge, "waiting").await;
    waiting.await.unwrap().unwrap_err();
    assert_eq!((bridge.state_of("waiting").await, api.creates().len()), (None, 1));
}
