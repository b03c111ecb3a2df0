//! No process keeps credentials for longer than they may be good.

use std::{fs, os::unix::fs::symlink};

use trestle_proto::{
    metadata::Refusal,
    v1::{ForgetInstanceRequest, process::State},
};

use crate::rig::{Api, Bridge, assert_refused, ended, eventually};

#[tokio::test]
async fn an_old_process_finishes_its_apply_while_new_calls_go_to_a_fresh_one() {
    let (bridge, api) = (Bridge::start(&["--max-process-age", "2s"]).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let change = Api::object(&client, "slow").await;
    client.apply(None, &Api::object(&client, "quick").await).await.unwrap();
    let before = client.begin_apply(None, &change);
    api.has_seen(2).await;
    let drains = async || {
        bridge
            .provider("restapi")
            .await
            .processes
            .into_iter()
            .find(|it| it.state() == State::Draining && it.calls_in_flight == 1)
    };
    let old = eventually("the process drains", drains).await.pid;

    let after = client.begin_apply(None, &change);
    api.has_seen(3).await;
    assert_eq!(bridge.busy("restapi").await.len(), 2);
    api.release();
    for apply in [before, after] {
        assert_eq!(apply.await.unwrap().unwrap().diagnostics, []);
    }
    ended(old).await;
}

#[tokio::test]
async fn a_file_that_the_environment_names_is_replaced_as_the_kubelet_does_and_so_is_the_process() {
    let volume = tempfile::tempdir().unwrap();
    let [old, new, token, next] = ["old", "new", "token", "next"].map(|name| volume.path().join(name));
    for (file, link) in [(&old, &token), (&new, &next)] {
        fs::write(file, "assertion").unwrap();
        symlink(file, link).unwrap();
    }
    let (bridge, api) =
        (Bridge::start_after(&format!("export TOKEN_FILE={token:?}")).await, Api::start().await);
    let client = bridge.restapi("default", &api, "a-token").await;
    let first = bridge.process("restapi").await.pid;

    fs::rename(next, token).unwrap();
    ended(first).await;
    assert_eq!(client.apply(None, &Api::object(&client, "quick").await).await.unwrap().diagnostics, []);
}

#[tokio::test]
async fn a_forgotten_instance_can_no_longer_be_used() {
    let (bridge, api) = (Bridge::start(&[]).await, Api::start().await);
    let client = bridge.restapi("former", &api, "a-token").await;
    let (change, pid) = (Api::object(&client, "quick").await, bridge.process("restapi").await.pid);
    assert_eq!(bridge.provider("restapi").await.instances, ["former"]);

    let request = ForgetInstanceRequest { provider: "restapi".into(), instance: "former".into() };
    bridge.service().forget_instance(request).await.unwrap();
    assert_refused(client.apply(None, &change).await, Refusal::NotConfigured, "ConfigureProvider");
    assert_eq!(bridge.provider("restapi").await.instances, [""; 0]);
    ended(pid).await;
}
