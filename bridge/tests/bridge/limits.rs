//! Input past a limit is refused, malformed input does no harm, and scarce resources lose nothing.

use std::fs;

use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    strategy::ValueTree,
    test_runner::TestRunner,
};
use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, prlimit};
use serde_json::json;
use tonic::{Status, body::Body};
use tower::ServiceExt;
use trestle_proto::{
    MAX_DEPTH,
    metadata::{self, MAX_MESSAGE_BYTES, Refusal},
    tfplugin6::{diagnostic::Severity, *},
    v1::operation::State,
};

use crate::rig::{
    Api, Bridge, assert_refused,
    scripted::{Scripted, THING, diagnostic},
};

fn msgpack(bytes: Vec<u8>) -> Option<DynamicValue> {
    Some(DynamicValue { msgpack: bytes.into(), ..Default::default() })
}

fn json_text(bytes: Vec<u8>) -> Option<DynamicValue> {
    Some(DynamicValue { json: bytes.into(), ..Default::default() })
}

#[tokio::test]
async fn a_message_past_the_size_limit_is_refused_on_its_header_alone() {
    let bridge = Bridge::start(&[]).await;
    let header = [&[0][..], &u32::try_from(MAX_MESSAGE_BYTES + 1).unwrap().to_be_bytes()].concat();
    for call in ["ApplyResourceChange", "WriteStateBytes"] {
        let request = http::Request::post(format!("/tfplugin6.Provider/{call}"))
            .header("content-type", "application/grpc")
            .header(metadata::PROVIDER, "time")
            .body(Body::new(axum::body::Body::from(header.clone())));
        let response = bridge.channel.clone().oneshot(request.unwrap()).await.unwrap();
        let status = Status::from_header_map(response.headers()).unwrap();
        assert_refused::<()>(Err(status), Refusal::Invalid, "256 MiB at most");
    }
}

#[tokio::test]
async fn a_value_nested_past_the_limit_never_reaches_the_provider() {
    let (_bridge, client, provider) = Scripted::start(6).await;
    let brackets = |depth| ["[".repeat(depth), "]".repeat(depth)].concat().into_bytes();
    let nested = |depth| [msgpack([vec![0x91; depth], vec![0xc0]].concat()), json_text(brackets(depth))];
    for value in [nested(MAX_DEPTH + 1), nested(1_000_000)].concat() {
        let refused = client.apply(None, &Scripted::create(value)).await;
        assert_refused(refused, Refusal::Invalid, "planned_state is nested more than 100 levels");
    }
    let raw_state = Some(RawState { json: brackets(MAX_DEPTH + 1).into(), ..Default::default() });
    let upgrade = upgrade_resource_state::Request { type_name: THING.into(), version: 0, raw_state };
    let refused = client.grpc().upgrade_resource_state(client.request(upgrade)).await;
    assert_refused(refused, Refusal::Invalid, "raw_state is nested");
    assert!(!provider.heard.lock().contains("ApplyResourceChange"));

    for value in nested(MAX_DEPTH) {
        assert_eq!(client.apply(None, &Scripted::create(value.clone())).await.unwrap().new_state, value);
    }
}

/// Noise, and good values with a few bytes changed or their end cut off.
fn damaged_values() -> impl Strategy<Value = Option<DynamicValue>> {
    let damaged = |good: &'static [u8]| {
        let byte = prop_oneof![any::<u8>(), select(&b"\xc1\xc6\xc9\xdb\xdd\xdf\x92\xff\"\\[{:,e0"[..])];
        let cut = proptest::option::weighted(0.2, any::<Index>());
        let edited = (vec((any::<Index>(), byte), 1..3), cut).prop_map(move |(edits, cut)| {
            let mut bytes = good.to_vec();
            edits.into_iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = byte);
            bytes.truncate(cut.map_or(good.len(), |at| at.index(good.len())));
            bytes
        });
        prop_oneof![4 => edited, 1 => vec(any::<u8>(), 0..24)]
    };
    prop_oneof![
        damaged(b"\x82\xa4name\xd4\x00\x00\xa8password\xa7hunter2").prop_map(msgpack),
        damaged(br#"{"name":1.5e3,"password":"hunter\u0032"}"#).prop_map(json_text),
    ]
}

#[tokio::test]
async fn malformed_msgpack_or_json_is_refused_or_forwarded_and_panics_nothing() {
    let (bridge, client, provider) = Scripted::start(6).await;
    // A diagnostic makes the bridge decode the values, to mask them.
    *provider.diagnostics.lock() = vec![diagnostic(Severity::Error, "No", "")];
    let time = bridge.client("time", "default");
    time.configure(json!({})).await.unwrap();

    let (mut seeded, values, mut refusals) = (TestRunner::deterministic(), damaged_values(), 0);
    for case in 0..400 {
        let value = values.new_tree(&mut seeded).unwrap().current();
        let validate = validate_resource_config::Request {
            type_name: "time_sleep".into(),
            config: value.clone(),
            ..Default::default()
        };
        let mut errors = vec![
            client.apply(None, &Scripted::create(value.clone())).await.err(),
            time.grpc().validate_resource_config(time.request(validate)).await.err(),
        ];
        refusals += usize::from(errors[0].is_some());
        // Each may start a process, so only some are tried.
        if case % 20 == 0 {
            time.configure(json!({})).await.unwrap();
            errors.push(time.configure_with(value.clone()).await.err());
        }
        for status in errors.into_iter().flatten() {
            assert_eq!(Refusal::of(&status), Some(Refusal::Invalid), "{value:?}: {status}");
            assert!(!status.message().contains("hunter"), "{status}");
        }
    }
    assert!((40..360).contains(&refusals), "both outcomes must be common, but {refusals} were refused");
    assert!(!bridge.log().contains("panicked"), "{}", bridge.log());
}

#[tokio::test]
async fn a_provider_may_open_as_many_files_as_the_hard_limit_allows() {
    let bridge = Bridge::start_after("ulimit -Sn 64").await;
    bridge.client("time", "default").schema().await.unwrap();
    let limits = fs::read_to_string(format!("/proc/{}/limits", bridge.process("time").await.pid)).unwrap();
    let soft = limits.lines().find_map(|line| line.strip_prefix("Max open files")).unwrap();
    let soft: u64 = soft.split_whitespace().next().unwrap().parse().unwrap();
    assert_eq!(Some(soft), getrlimit(Resource::Nofile).maximum);
}

#[tokio::test]
async fn on_a_full_disk_no_apply_starts_and_no_entry_or_result_is_lost() {
    // A file size limit of zero fails every write, to the journal and to the log, as a full disk does.
    let (mut bridge, api) = (Bridge::start_after("trap '' XFSZ").await, Api::start().await);
    let usual = getrlimit(Resource::Fsize);
    let pid = Pid::from_raw(bridge.pid().cast_signed());
    let allow = |current| prlimit(pid, Resource::Fsize, Rlimit { current, ..usual }).unwrap();
    let client = bridge.restapi("default", &api, "a-token").await;
    let quick = Api::object(&client, "quick").await;
    client.apply(Some("stored"), &quick).await.unwrap();
    let running = client.begin_apply(Some("running"), &Api::object(&client, "slow").await);
    api.has_seen(2).await;

    allow(Some(0));
    assert_refused(client.apply(Some("late"), &quick).await, Refusal::Unavailable, "has free space");
    assert_eq!(api.creates().len(), 2);
    api.release();
    assert_eq!(running.await.unwrap().unwrap().diagnostics, []);
    assert_eq!(bridge.state_of("running").await, Some(State::Succeeded));

    bridge.signal(Signal::TERM);
    allow(usual.current);
    assert!(bridge.exit().await.success());
    let bridge = Bridge::start_in(bridge.home.clone(), &[]).await;
    bridge.restapi("default", &api, "a-token").await.apply(Some("late"), &quick).await.unwrap();
    let states: Vec<_> =
        bridge.operations().await.iter().map(|each| (each.id.clone(), each.state())).collect();
    assert_eq!(states, ["stored", "running", "late"].map(|id| (id.to_owned(), State::Succeeded)));
}
