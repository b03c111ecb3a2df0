//! A record that cannot be read or written stalls its own object, and nothing is thrown away.

use anyhow::{Context, Result};
use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::{Mark, Object, Snapshot, Stack, examples, output, tools};
use uuid::Uuid;

use crate::world::{assert_mentions, story};

/// The Secret that holds the record of a REST object.
async fn record_of(stack: &Stack, pair: &str, object: &str) -> Result<Object> {
    let namespace = format!("trestle-{pair}");
    let secrets = stack.cluster.kubectl(&["get", "secrets", "-n", &namespace, "-o", "name"]).await?;
    let prefix = format!("object-default-{object}-");
    let mut names = secrets.lines().map(|line| line.trim_start_matches("secret/"));
    let name = names.find(|name| name.starts_with(&prefix)).context("no record")?;
    let metadata = json!({"namespace": namespace, "name": name});
    stack.apply(json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata})).await
}

#[test]
fn a_corrupt_record_and_one_of_a_newer_format_stall_their_own_objects_and_are_never_overwritten() {
    story(async |stack, trestle| {
        let neighbour = trestle.apply(&examples::rest_object("intact")).await?;
        for (name, key, value, advice) in [
            ("garbled", "record.json.gz", "not gzip", "restore it from a backup"),
            ("futuristic", "format", "2", "run the release that wrote it"),
        ] {
            let writes = || stack.rest.traffic.writes(&format!("^/{name}"));
            let widget = trestle.apply(&examples::rest_object(name)).await?;
            widget.settled().await?;
            let record = record_of(stack, "shared", name).await?;
            let backup = record.get().await?;
            let spoilt = record.set_key(key, value).await?;

            let stalled = widget.condition("Ready", "False", "RecordLost").await?;
            assert_mentions(&stalled.condition("Ready").message, spoilt.text("/metadata/name"));
            assert_mentions(&stalled.condition("Ready").message, advice);
            let edit = json!({"data": json!({"colour": name}).to_string()});
            widget.edit(edit.clone()).await?;
            neighbour.edit(edit).await?;
            neighbour.settled().await?;
            assert_eq!(stack.rest.list("/intact")[0]["colour"], name);
            widget.delete().await?;
            let kept = widget.reconcile().await?;
            assert!(kept.is("Stalled", "True", "RecordLost"), "{kept:?}");
            assert_eq!(Mark::at(&record.get().await?), Mark::at(&spoilt));
            assert_eq!(writes(), [Method::POST]);

            record.patch(json!({"data": backup.at("/data")})).await?;
            widget.gone().await?;
            assert_eq!(writes(), [Method::POST, Method::DELETE]);
        }
        Ok(())
    });
}

#[test]
fn a_state_too_large_for_a_secret_stays_with_the_bridge_and_holds_up_no_shutdown() {
    story(async |stack, _| {
        let trestle = stack.pair("bulky", "restapi_object").start().await?;
        let noise: String = (0..32_000).map(|_| Uuid::new_v4().simple().to_string()).collect();
        stack.rest.impose("/bulky", json!({"attachment": noise}));
        let widget = trestle.apply(&examples::rest_object("bulky")).await?;
        let stalled = widget.condition("Stalled", "True", "RecordLost").await?;
        let (message, id) = (stalled.condition("Ready").message, stalled.text("/status/lastOperation/id"));
        for words in ["too large for a Secret", "bridge keeps", id, "remove its finalizer"] {
            assert_mentions(&message, words);
        }

        trestle.terminate().await?;
        trestle.start().await?;
        let earlier = trestle.api_requests()?.len();
        trestle.establish(&examples::rest_object("slender")).await?;
        assert_eq!(widget.reconcile().await?.condition("Ready").message, message);
        let requests = trestle.api_requests()?.split_off(earlier);
        let reads = requests.iter().filter(|request| request.uri.contains("/objects/bulky")).count();
        assert!(reads < 10, "it is not at rest: {requests:?}");
        assert!(!widget.versions_after(Mark::START).await?.iter().any(Snapshot::is_settled));

        let socket = format!("unix://{}", trestle.socket().display());
        let mut grpcurl = tokio::process::Command::new(tools::pinned("grpcurl")?);
        let request = json!({"id": id}).to_string();
        grpcurl.args(["-plaintext", "-d", &request, &socket, "trestle.v1.Bridge/GetOperation"]);
        let kept: Json = serde_json::from_str(&output(&mut grpcurl).await?)?;
        assert_eq!(kept["operation"]["state"], "SUCCEEDED");

        // The way out that the message gives.
        widget.delete().await?;
        widget.patch(json!({"metadata": {"finalizers": null}})).await?;
        widget.gone().await?;
        record_of(stack, "bulky", "bulky").await?.delete().await?;
        trestle.terminate().await?;
        assert_eq!(stack.rest.traffic.writes("^/bulky"), [Method::POST]);
        Ok(())
    });
}
