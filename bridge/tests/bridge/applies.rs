//! An apply belongs to the bridge, from its acceptance to its acknowledgement.

use std::{fs, os::unix::fs::PermissionsExt, path::Path, sync::Arc, time::Duration};

use futures::TryStreamExt;
use prost::Message;
use rustix::process::Signal;
use tempfile::TempDir;
use tonic::Code;
use trestle_proto::{
    MASK,
    metadata::{self, Refusal},
    tfplugin6::apply_resource_change::Response,
    v1::{self, operation::State},
};

use crate::rig::{Api, Bridge, assert_refused, ended, eventually, signal};

fn files_in(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn home_with_stored_journal() -> Arc<TempDir> {
    let home = TempDir::new().unwrap();
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/journal-v1");
    let journal = home.path().join("state/journal");
    fs::create_dir_all(&journal).unwrap();
    for name in files_in(&fixture) {
        fs::copy(fixture.join(&name), journal.join(&name)).unwrap();
    }
    Arc::new(home)
}

#[tokio::test]
async fn an_apply_outlives_its_caller_and_is_joined_until_it_is_acknowledged() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let change = Api::object(&client, "slow").await;
    let first_caller = client.begin_apply(Some("create"), &change);
    api.has_seen(1).await;
    first_caller.abort();

    let watch = bridge.service().watch_operations(v1::WatchOperationsRequest { id: "create".into() }).await;
    assert_refused(bridge.acknowledge("create").await, Refusal::Invalid, "still running");
    let other = Api::object(&client, "other").await;
    assert_refused(client.apply(Some("create"), &other).await, Refusal::Invalid, "another request");
    let second_caller = client.begin_apply(Some("create"), &change);
    api.release();

    let answer = second_caller.await.unwrap().unwrap();
    assert_eq!(answer.diagnostics, []);
    let seen: Vec<_> = watch.unwrap().into_inner().try_collect().await.unwrap();
    assert_eq!(seen.iter().map(v1::Operation::state).collect::<Vec<_>>(), [State::Running, State::Succeeded]);
    assert_eq!((seen[1].type_name.as_str(), seen[1].subject.as_str()), ("restapi_object", "Object/example"));
    assert_eq!(client.apply(Some("create"), &change).await.unwrap(), answer);
    assert_eq!(
        fs::metadata(bridge.journal().join("create.json")).unwrap().permissions().mode() & 0o777,
        0o600
    );

    bridge.acknowledge("create").await.unwrap();
    bridge.acknowledge("create").await.unwrap();
    assert_eq!(bridge.state_of("create").await, None);
    assert_eq!(files_in(&bridge.journal()), ["id"]);
    assert_refused(client.apply(Some("create"), &change).await, Refusal::Invalid, "already acknowledged");
    assert_eq!(api.creates().len(), 1);
}

#[tokio::test]
async fn a_callers_deadline_ends_its_wait_and_not_the_apply() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let change = Api::object(&client, "slow").await;
    eventually("a deadline has passed during the create", async || {
        let mut request = client.request(change.clone());
        request.metadata_mut().insert(metadata::OPERATION, "create".parse().unwrap());
        request.set_timeout(Duration::from_millis(100));
        assert_eq!(client.grpc().apply_resource_change(request).await.unwrap_err().code(), Code::Cancelled);
        api.creates().pop()
    })
    .await;

    api.release();
    assert_eq!(client.apply(Some("create"), &change).await.unwrap().diagnostics, []);
    assert_eq!(api.creates().len(), 1);
}

#[tokio::test]
async fn an_entry_torn_at_any_byte_counts_as_lost_and_harms_no_other() {
    let home = home_with_stored_journal();
    let journal = home.path().join("state/journal");
    let whole = fs::read_to_string(journal.join("succeeded.json")).unwrap();
    let length = whole.trim_end().len();
    for cut in 0..length {
        fs::write(journal.join(format!("torn-{cut}.json")), &whole[..cut]).unwrap();
    }
    fs::write(journal.join(".tmp1.partial"), &whole[..20]).unwrap();
    let bridge = Bridge::start_in(home, &[]).await;

    let (torn, others): (Vec<_>, Vec<_>) =
        bridge.operations().await.into_iter().partition(|operation| operation.id.starts_with("torn"));
    assert_eq!(torn.iter().filter(|operation| operation.state() == State::Lost).count(), length);
    assert_eq!((others.len(), bridge.state_of("succeeded").await), (4, Some(State::Succeeded)));
    bridge.acknowledge("torn-9").await.unwrap();
    assert!(!journal.join("torn-9.json").exists() && !journal.join(".tmp1.partial").exists());
}

#[tokio::test]
async fn after_sigkill_a_result_is_still_there_and_a_running_apply_is_lost() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let (quick, slow) = (Api::object(&client, "quick").await, Api::object(&client, "slow").await);
    let answer = client.apply(Some("quick"), &quick).await.unwrap();
    client.begin_apply(Some("slow"), &slow);
    api.has_seen(2).await;
    let (provider, journal_id) =
        (bridge.process("restapi").await.pid, bridge.lookup("slow").await.journal_id);

    let bridge = bridge.kill_and_restart().await;
    ended(provider).await;
    let found = bridge.lookup("quick").await;
    assert_eq!((found.journal_id, Response::decode(found.result).unwrap()), (journal_id, answer.clone()));
    assert_eq!(bridge.state_of("slow").await, Some(State::Lost));

    let client = bridge.client("restapi", "default");
    assert_eq!(client.apply(Some("quick"), &quick).await.unwrap(), answer);
    let lost = client.apply(Some("slow"), &slow).await.unwrap_err();
    assert_eq!((lost.code(), Refusal::of(&lost)), (Code::Aborted, None));
    assert_eq!(api.creates().len(), 2);
}

#[tokio::test]
async fn an_apply_without_an_id_is_detached_and_leaves_nothing_behind() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let mut watch = bridge.service().watch_operations(v1::WatchOperationsRequest::default()).await.unwrap();
    let caller = client.begin_apply(None, &Api::object(&client, "slow").await);
    api.has_seen(1).await;
    caller.abort();
    assert_eq!(files_in(&bridge.journal()), ["id"]);

    api.release();
    for expected in [State::Running, State::Succeeded] {
        assert_eq!(watch.get_mut().message().await.unwrap().unwrap().state(), expected);
    }
    assert_eq!(bridge.operations().await, []);
    assert_eq!(files_in(&bridge.journal()), ["id"]);
}

#[tokio::test]
async fn a_refused_apply_leaves_its_id_free() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let change = Api::object(&bridge.restapi("default", &api, "a-token").await, "quick").await;
    let late = bridge.client("restapi", "late");
    assert_refused(late.apply(Some("create"), &change).await, Refusal::NotConfigured, "\"late\"");
    assert_refused(late.apply(Some("a/b"), &change).await, Refusal::Invalid, "letters, digits");
    assert_eq!(bridge.operations().await, []);

    late.configure(api.settings("a-token")).await.unwrap();
    assert_eq!(late.apply(Some("create"), &change).await.unwrap().diagnostics, []);
}

#[tokio::test]
async fn an_apply_that_waits_for_its_process_already_counts_as_running() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let change = Api::object(&bridge.restapi("default", &api, "a-token").await, "quick").await;
    let client = bridge.client("restapi", "late");
    let config = client.config(api.settings("a-token")).await.unwrap();
    client.grpc().get_metadata(client.request(Default::default())).await.unwrap();
    let spare = bridge.provider("restapi").await.processes[0].pid;

    signal(spare, Signal::STOP);
    let configuring = client.clone();
    tokio::spawn(async move { configuring.configure_with(config).await });
    let taken_over = async || (bridge.provider("restapi").await.processes[0].pid != spare).then_some(());
    eventually("the paused process is being configured", taken_over).await;
    let apply = client.begin_apply(Some("create"), &change);
    assert_eq!(eventually("it is known", async || bridge.state_of("create").await).await, State::Running);
    assert_eq!(api.creates(), []);

    signal(spare, Signal::CONT);
    assert_eq!(apply.await.unwrap().unwrap().diagnostics, []);
}

#[tokio::test]
async fn an_apply_declared_never_started_cannot_start_late() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let request =
        v1::GetOperationRequest { id: "create".into(), refuse_if_unknown: true, include_result: false };
    assert_eq!(bridge.service().get_operation(request).await.unwrap().into_inner().operation, None);

    let late = client.apply(Some("create"), &Api::object(&client, "quick").await).await;
    assert_refused(late, Refusal::Invalid, "never started");
    assert_eq!(api.creates(), []);
}

#[tokio::test]
async fn an_operations_diagnostics_show_the_cause_and_no_secret() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "token-of-ours").await;
    let answer = client.apply(Some("create"), &Api::object(&client, "bad-hunter2").await).await.unwrap();
    assert!(answer.diagnostics[0].detail.contains("token-of-ours may not create {\"id\":\"bad-hunter2\"}"));

    let [operation] = bridge.operations().await.try_into().unwrap();
    assert_eq!(operation.state(), State::Failed);
    assert!(operation.diagnostics[0].contains(&format!("{MASK} may not create {MASK}")), "{operation:?}");
    let public = format!("{operation:?} {}", bridge.log());
    assert!(!public.contains("token-of-ours") && !public.contains("hunter2"), "{public}");
}

#[tokio::test]
async fn no_apply_starts_that_cannot_be_journaled() {
    let (bridge, api) = (Bridge::start(&["--max-operations", "1"]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let change = Api::object(&client, "quick").await;
    client.apply(Some("first"), &change).await.unwrap();
    assert_refused(client.apply(Some("second"), &change).await, Refusal::Unavailable, "--max-operations");

    bridge.acknowledge("first").await.unwrap();
    fs::remove_dir_all(bridge.journal()).unwrap();
    assert_refused(client.apply(Some("second"), &change).await, Refusal::Unavailable, "--state-dir");
    assert_eq!((api.creates().len(), bridge.operations().await), (1, vec![]));
}

#[tokio::test]
async fn a_journal_of_format_1_is_read_even_with_a_damaged_entry() {
    let home = home_with_stored_journal();
    fs::write(home.path().join("state/journal/torn.json"), r#"{"format":1,"sta"#).unwrap();
    let bridge = Bridge::start_in(home, &[]).await;

    let operations = bridge.operations().await;
    let states: Vec<_> =
        operations.iter().map(|operation| (operation.id.as_str(), operation.state())).collect();
    let (lost, failed) = (State::Lost, State::Failed);
    assert_eq!(
        states,
        [
            ("torn", lost),
            ("succeeded", State::Succeeded),
            ("failed", failed),
            ("lost", lost),
            ("started", lost)
        ]
    );
    let found = bridge.lookup("failed").await;
    assert_eq!(found.journal_id, "5d0c1f0e-6a3b-4a52-9d47-0b6f3c1e8a21");
    assert_eq!(Response::decode(found.result).unwrap().diagnostics[0].summary, "No");
}

#[tokio::test]
async fn a_journal_of_a_newer_format_stops_the_bridge_and_is_left_alone() {
    let home = home_with_stored_journal();
    let newer = home.path().join("state/journal/newer.json");
    fs::write(&newer, r#"{"format":2}"#).unwrap();
    let output = Bridge::command(home.path()).output().await.unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("newer.json has format 2"));
    assert!(newer.exists());
}
