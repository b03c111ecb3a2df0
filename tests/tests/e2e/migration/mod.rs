//! A team moves from upjet and back again. It replaces CRDs, so it has a cluster of its own.

mod estate;
mod planning;
mod upjet;

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Pair, Scratch, Snapshot, Stack, until};

use self::{
    estate::{CRDS, DEFINITIONS, Estate, REVISIONS, TYPES},
    upjet::{RETIRED, REVISION, text},
};
use crate::world::{assert_mentions, run};

#[test]
fn an_estate_of_upjets_is_planned_taken_over_and_handed_back_with_no_write_to_the_cloud() {
    run(async {
        let scratch = Scratch::new()?;
        let stack = Stack::start(scratch.path()).await?;
        let estate = Estate::build(&stack).await?;
        let cloud_writes = || stack.azure.traffic.writes("^/subscriptions/").len();
        let cluster_writes =
            || anyhow::Ok(estate.maker.api_requests()?.iter().filter(|it| it.is_write()).count());
        let before = (cloud_writes(), cluster_writes()?);
        assert!(before.0 >= 9 && before.1 >= 9, "writes are not being counted: {before:?}");

        planning::names_a_spec_that_the_provider_refuses(&estate).await?;
        planning::finds_nothing_to_change(&estate).await?;
        planning::previews_manifests_that_are_not_applied(&estate).await?;
        planning::names_drift_errors_and_what_is_not_supported(&estate).await?;
        assert_mentions(&refusal(&estate.maker).await?, "add --take-over-crds");
        assert_eq!((cloud_writes(), cluster_writes()?), before);

        let trestle = stack.pair("heir", TYPES).unsharded().switch("--take-over-crds");
        let trestle = trestle.flag("--scope", "cluster").flag("--bridge", &estate.bridge()).prepare().await?;
        only_a_takeover_may_look_at_crossplane(&estate, &trestle).await?;
        the_takeover_is_refused_until_it_is_safe(&estate, &trestle).await?;
        the_takeover_keeps_objects_of_either_shape(&estate, &trestle).await?;
        upjet_can_read_what_is_handed_back(&estate, &trestle).await?;
        deleting_a_crd_keeps_its_records(&estate, &trestle).await?;
        assert_eq!(cloud_writes(), before.0);
        Ok(())
    });
}

/// The last words of a controller that will not start.
async fn refusal(pair: &Pair<'_>) -> Result<String> {
    pair.controller.spawn()?;
    assert_eq!(pair.controller.exited().await?.code(), Some(1));
    Ok(pair.controller.logs()?.lines().last().unwrap_or_default().to_owned())
}

async fn only_a_takeover_may_look_at_crossplane(estate: &Estate<'_>, trestle: &Pair<'_>) -> Result<()> {
    for request in [
        json!({"verb": "get", "group": "apiextensions.crossplane.io", "resource": "managedresourcedefinitions"}),
        json!({"verb": "list", "group": "pkg.crossplane.io", "resource": "providerrevisions"}),
    ] {
        assert!(trestle.may(&request).await? && !estate.maker.may(&request).await?, "{request}");
    }
    Ok(())
}

async fn the_takeover_is_refused_until_it_is_safe(estate: &Estate<'_>, trestle: &Pair<'_>) -> Result<()> {
    assert_mentions(&refusal(trestle).await?, "Run `trestle-controller take-over` first");
    // The owners would put these references back.
    for kind in &estate.kinds {
        estate
            .patch(&format!("{CRDS}/{}", kind.name()), json!({"metadata": {"ownerReferences": null}}))
            .await?;
    }
    assert_mentions(&refusal(trestle).await?, &format!("ProviderRevision/{REVISION}"));
    estate.delete(REVISIONS).await?;
    assert_mentions(&refusal(trestle).await?, "ManagedResourceDefinition/");
    estate.delete(DEFINITIONS).await?;
    assert_mentions(&refusal(trestle).await?, &format!("shop (spec.forProvider.{RETIRED})"));
    estate.patch(&estate.path("PublicIP"), json!({"spec": {"forProvider": {RETIRED: null}}})).await?;
    assert!(!trestle.api_requests()?.iter().any(|request| request.is_write()));
    Ok(())
}

async fn the_takeover_keeps_objects_of_either_shape(estate: &Estate<'_>, trestle: &Pair<'_>) -> Result<()> {
    let mut left: Vec<Json> = estate.objects().await?.iter().map(|object| object.at("").clone()).collect();
    // The cluster was last written when the version with lists was the one stored, so only the webhook can read it.
    let (kind, is_cluster) =
        (estate.kind("KubernetesCluster"), |it: &Json| it["kind"] == "KubernetesCluster");
    let other = kind.other().expect("two versions");
    estate.remove(&estate.path("KubernetesCluster")).await?;
    estate.put_strict(kind, other).await?;
    left.retain(|object| !is_cluster(object));
    left.push(estate.leave(estate.made.iter().find(|it| is_cluster(it)).expect("a cluster"), other).await?);
    estate.put_strict(kind, kind.storage()).await?;
    assert!(estate.get(&estate.path("KubernetesCluster")).await.is_err(), "the webhook is not needed");

    // As `take-over` leaves it.
    let paused = json!({"labels": {"trestle.dev/take-over": "paused"}, "annotations": {"crossplane.io/paused": "true"}});
    estate.patch(&estate.path("ResourceGroup"), json!({"metadata": paused})).await?;

    trestle.start_controller().await?;
    for now in settled(estate).await? {
        assert!(now.at("/metadata/labels/trestle.dev~1take-over").is_null(), "{now:?}");
        let then = left.iter().find(|then| then["metadata"]["uid"] == *now.at("/metadata/uid"));
        assert_eq!(now.at("/spec"), &then.expect("the same object")["spec"]);
        for stale in ["AsyncOperation", "LastAsyncOperation"] {
            assert_ne!(now.condition(stale).status, "False", "{now:?}");
        }
    }
    for kind in &estate.kinds {
        let crd = estate.get(&format!("{CRDS}/{}", kind.name())).await?;
        assert_eq!(crd["spec"], kind.0["spec"], "{} is not ours, with no webhook", kind.name());
    }
    Ok(())
}

async fn settled(estate: &Estate<'_>) -> Result<Vec<Snapshot>> {
    let mut last = Vec::new();
    let waited = until("all nine are Ready and Synced", async || {
        last = estate.objects().await?;
        Ok((last.len() == 9 && last.iter().all(Snapshot::is_settled)).then_some(()))
    });
    if let Err(error) = waited.await {
        last.retain(|object| !object.is_settled());
        return Err(error.context(format!("{last:?}")));
    }
    Ok(last)
}

async fn upjet_can_read_what_is_handed_back(estate: &Estate<'_>, trestle: &Pair<'_>) -> Result<()> {
    let subnet = estate.path("Subnet");
    estate.patch(&subnet, json!({"spec": {"forProvider": {"virtualNetworkName": null}}})).await?;
    settled(estate).await?;
    trestle.controller.terminate().await?;

    let before = format!("{:?}", estate.objects().await?);
    let (code, said) = estate.command(&["hand-back"]).await?;
    assert_eq!(code, 0, "{said}");
    assert_mentions(&said, r#"spec.forProvider.virtualNetworkName: null -> "shop""#);
    assert_mentions(&said, "spec.forProvider.defaultNodePool: a list -> an object");
    assert_mentions(&said, "Nothing was written");
    assert_eq!(format!("{:?}", estate.objects().await?), before);

    let (code, said) = estate.command(&["hand-back", "--yes"]).await?;
    assert_eq!(code, 0, "{said}");
    assert_eq!(estate.get(&subnet).await?["spec"]["forProvider"]["virtualNetworkName"], "shop");
    assert_mentions(&estate.command(&["hand-back"]).await?.1, "0 of 9 objects would change");

    let handed = estate.objects().await?;
    for kind in &estate.kinds {
        estate.put_strict(kind, kind.storage()).await?;
        let Some(other) = kind.other() else { continue };
        let unreadable = async || Ok(estate.get(&format!("{}/shop", kind.path(other))).await.err());
        until("the strict CRD is served", unreadable).await?;
    }
    // An update is judged only by what it changes, and a new object as a whole.
    for object in handed {
        let (kind, mut copy) = (estate.kind(object.text("/kind")), object.at("").clone());
        copy["metadata"] = json!({"name": "copy"});
        let path = kind.path(kind.storage());
        estate.create_with_status(&path, &copy).await?;
        estate.delete(&format!("{path}/copy")).await?;
        let stored = estate.get(&format!("{path}/{}", text(object.at("/metadata/name")))).await?;
        for part in ["spec", "status"] {
            let pruned = json_patch::diff(&copy[part], &stored[part]);
            assert!(pruned.is_empty(), "the {part} of a {} is not whole: {pruned}", copy["kind"]);
        }
    }
    assert_mentions(&refusal(&estate.maker).await?, "is not Trestle's");
    Ok(())
}

async fn deleting_a_crd_keeps_its_records(estate: &Estate<'_>, trestle: &Pair<'_>) -> Result<()> {
    // The CRDs are upjet's again, though Trestle's label and annotation have stayed on them.
    trestle.start_controller().await?;
    for kind in &estate.kinds {
        assert_eq!(estate.get(&format!("{CRDS}/{}", kind.name())).await?["spec"], kind.0["spec"]);
    }
    settled(estate).await?;

    let crd = format!("{CRDS}/{}", estate.kind("Subnet").name());
    estate.delete(&crd).await?;
    until("the CRD is gone", async || Ok(estate.get(&crd).await.err())).await?;
    trestle.controller.terminate().await?;
    let (_, records) = estate.command(&["records"]).await?;
    let count = |state| records.lines().filter(|row| row.split_whitespace().nth(1) == Some(state)).count();
    assert_eq!((count("managed"), count("no-object")), (7, 2), "{records}");
    Ok(())
}
