//! Clouds that do not do as they are told get a bounded number of writes.

use futures::future::try_join_all;
use http::Method;
use serde_json::json;
use trestle_tests::{Mark, Snapshot, examples, fake::Fault, until};

use super::cluster;
use crate::world::{assert_mentions, story};

#[test]
fn a_value_that_the_cloud_keeps_changing_back_is_applied_three_times_and_then_named() {
    story(async |stack, trestle| {
        stack.rest.impose("/stubborn", json!({"colour": "blue"}));
        let widget = trestle.apply(&examples::rest_object("stubborn")).await?;
        let stalled = widget.condition("Ready", "False", "PerpetualDiff").await?;
        assert!(stalled.is("Stalled", "True", "PerpetualDiff"), "{stalled:?}");
        assert_mentions(&stalled.condition("Synced").message, "spec.forProvider.data");
        assert!(!widget.versions_after(Mark::START).await?.iter().any(Snapshot::is_settled));

        widget.reconcile().await?;
        assert_eq!(stack.rest.traffic.writes("^/stubborn"), [Method::POST, Method::PUT, Method::PUT]);

        widget.edit(json!({"data": r#"{"colour": "blue"}"#})).await?;
        assert_eq!(widget.settled().await?.condition("Stalled").status, "");
        Ok(())
    });
}

#[test]
fn the_upgrade_settings_that_azure_adds_to_a_cluster_are_inherited_with_no_update() {
    story(async |stack, trestle| {
        let (id, manifest) = cluster(stack, "surging");
        let creating = stack.azure.traffic.hold("/managedClusters/surging$");
        let cluster = trestle.apply(&manifest.to_string()).await?;
        creating.reached().await?;
        let pool = format!("{id}/agentPools/system");
        until("the node pool shows", async || Ok(stack.azure.get(&pool))).await?;
        stack.azure.drift(&pool, &json!({"properties": {"upgradeSettings": {"maxSurge": "10%"}}}));
        creating.release();

        cluster.settled().await?;
        let ready = cluster.reconcile().await?;
        assert!(ready.is_settled(), "{ready:?}");
        assert_mentions(&ready.at("/status/inherited").to_string(), "defaultNodePool.upgradeSettings");
        assert_eq!(ready.text("/status/atProvider/defaultNodePool/upgradeSettings/maxSurge"), "10%");
        assert_eq!(ready.at("/metadata/generation"), 1);
        assert_eq!(stack.azure.traffic.writes("/managedClusters/surging"), [Method::PUT]);
        Ok(())
    });
}

#[test]
fn fifty_objects_that_fail_for_good_are_tried_ever_less_often_and_hold_up_no_other() {
    story(async |stack, _| {
        let trestle = stack.pair("doomed", "restapi_object").start().await?;
        let _quota = stack.rest.traffic.fail("^/doomed-", Fault::saying("The quota is used up."));
        let names: Vec<_> = (0..50).map(|number| format!("doomed-{number}")).collect();
        let apply = async |name: &str| trestle.apply(&examples::rest_object(name)).await;
        let doomed = try_join_all(names.iter().map(|name| apply(name))).await?;
        let tries = || {
            let requests = stack.rest.traffic.requests("^/doomed-");
            let count = |name: &String| requests.iter().filter(|request| request.path[1..] == *name).count();
            names.iter().map(count).collect::<Vec<_>>()
        };
        let four_each = async || Ok(Some(tries()).filter(|tries| tries.iter().all(|tries| *tries >= 4)));
        let before = until("each has been tried four times", four_each).await?;

        // Two newcomers are the clock: each makes three calls, one failing and one not.
        apply("doomed-newcomer").await?;
        let healthy = apply("thriving").await?;
        healthy.settled().await?;
        for colour in ["green", "blue"] {
            healthy.edit(json!({"data": json!({"colour": colour}).to_string()})).await?;
            healthy.settled().await?;
        }
        let thrice = async || Ok((stack.rest.traffic.writes("^/doomed-newcomer").len() >= 3).then_some(()));
        until("the newcomer has been tried three times", thrice).await?;

        let after = tries();
        assert!(before.iter().zip(&after).all(|(then, now)| now - then <= 1), "{before:?} became {after:?}");
        assert_eq!(stack.rest.traffic.writes("^/thriving"), [Method::POST, Method::PUT, Method::PUT]);
        for version in healthy.versions_after(Mark::START).await? {
            assert_ne!(version.condition("Synced").reason, "WaitingForSlot");
        }
        for object in doomed {
            assert!(object.get().await?.is("Ready", "False", "CreateFailed"), "{}", object.title());
        }
        Ok(())
    });
}
