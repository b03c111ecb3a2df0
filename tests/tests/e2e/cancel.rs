//! Somebody ends an operation that takes too long. The shared stack has other CRDs for `time_sleep`.

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Snapshot, examples};

use crate::world::{alone, assert_mentions, story};

const CANCEL: &str = "trestle.dev/cancel-operation";

async fn endless_sleep(trestle: &Pair<'_>, name: &str) -> Result<Object> {
    let spec = json!({"forProvider": {"createDuration": "1h"}});
    let manifest = json!({"apiVersion": "time.trestle.dev/v1alpha1", "kind": "Sleep", "metadata": {"name": name}, "spec": spec});
    let sleep = trestle.apply(&manifest.to_string()).await?;
    trestle.bridge.logged(&format!("apply started.*{name}")).await?;
    Ok(sleep)
}

async fn cancel(object: &Object) -> Result<String> {
    let id = object
        .until("has an operation", |now| state(now) == "Running")
        .await?
        .text("/status/lastOperation/id")
        .to_owned();
    object.annotate(CANCEL, id.as_str()).await?;
    Ok(id)
}

fn state(version: &Snapshot) -> &str {
    version.text("/status/lastOperation/state")
}

async fn cancelled(object: &Object) -> Result<Snapshot> {
    object.until("shows that it was cancelled", |now| state(now) == "Cancelled").await
}

#[test]
fn a_cancelled_create_is_not_retried_until_the_annotation_goes_or_the_inputs_change() {
    alone("cancel", async |stack| {
        let trestle = stack.pair("cancel", "time_sleep").start().await?;
        let sleep = endless_sleep(&trestle, "endless").await?;
        let first = cancel(&sleep).await?;
        let ended = cancelled(&sleep).await?;
        assert!(ended.is("Ready", "False", "CreateFailed"), "{ended:?}");
        for words in ["create was cancelled", "context canceled", CANCEL] {
            assert_mentions(&ended.condition("Synced").message, words);
        }

        // A request would end an ordinary backoff. The restart's own requests show when it has been looked at.
        sleep.annotate("crossplane.io/reconcile-requested-at", "now").await?;
        trestle.restart_controller().await?;
        let bystander = endless_sleep(&trestle, "bystander").await?;
        assert_eq!(sleep.get().await?.text("/status/lastOperation/id"), first);
        cancel(&bystander).await?;
        cancelled(&bystander).await?;

        sleep.annotate(CANCEL, Json::Null).await?;
        assert_ne!(cancel(&sleep).await?, first);
        cancelled(&sleep).await?;
        sleep.edit(json!({"createDuration": "1ms"})).await?;
        sleep.settled().await.map(drop)
    });
}

#[test]
fn an_operation_that_ignores_the_request_may_yet_succeed_and_is_otherwise_ended() {
    story(async |stack, _| {
        let trestle = stack.pair("heedless", "restapi_object").start().await?;
        let widget = trestle.apply(&examples::rest_object("heedless")).await?;
        widget.settled().await?;
        let cancel_a_held_update = async |colour: &str| {
            let hold = stack.rest.traffic.hold("^/heedless/");
            widget.edit(json!({"data": json!({"colour": colour}).to_string()})).await?;
            hold.reached().await?;
            let id = cancel(&widget).await?;
            trestle.bridge.logged(&format!("(?s)cancelling an apply[^\n]*{id}.*stopping a provider")).await?;
            anyhow::Ok(hold)
        };

        cancel_a_held_update("blue").await?.release();
        assert_eq!(state(&widget.settled().await?), "Succeeded");

        let _hold = cancel_a_held_update("green").await?;
        trestle.controller.kill().await?;
        trestle.start_controller().await?;
        let message = cancelled(&widget).await?.condition("Ready").message;
        assert_mentions(
            &message,
            "update was cancelled: its outcome is unknown: the provider had not stopped",
        );

        widget.annotate(CANCEL, Json::Null).await?;
        widget.settled().await.map(drop)
    });
}

#[test]
fn an_operation_that_is_lost_while_it_is_being_cancelled_is_not_retried_either() {
    alone("halfway", async |stack| {
        let trestle = stack.pair("halfway", "time_sleep").start().await?;
        let (sleep, neighbour) =
            (endless_sleep(&trestle, "halfway").await?, endless_sleep(&trestle, "halfway-too").await?);
        trestle.bridge.signal(rustix::process::Signal::STOP)?;
        let id = cancel(&sleep).await?;
        trestle.bridge.kill().await?;
        trestle.start_bridge().await?;

        assert_eq!(cancelled(&sleep).await?.text("/status/lastOperation/id"), id);
        neighbour.until("is tried again", |now| now.text("/status/lastOperation/trigger") == "Retry").await?;
        assert_eq!(state(&sleep.get().await?), "Cancelled");
        Ok(())
    });
}
