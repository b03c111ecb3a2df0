//! `plan`, on upjet's own CRDs.

use std::fs;

use anyhow::Result;
use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::{examples, fake::Fault};

use super::{
    estate::{CRDS, Estate},
    upjet::{RETIRED, stand_in},
};
use crate::world::assert_mentions;

/// Late initialisation has filled in both of two fields that exclude each other.
pub async fn names_a_spec_that_the_provider_refuses(estate: &Estate<'_>) -> Result<()> {
    let (code, said) = estate.command(&["plan"]).await?;
    assert_eq!(code, 1, "{said}");
    assert_mentions(&said, "spec.forProvider.parentId: Invalid combination of arguments");
    assert_mentions(&said, "Summary: 1 error, 8 unchanged.");
    let credential = estate.path("FederatedIdentityCredential");
    estate.patch(&credential, json!({"spec": {"forProvider": {"parentId": null}}})).await.map(drop)
}

pub async fn finds_nothing_to_change(estate: &Estate<'_>) -> Result<()> {
    let (code, said) = estate.command(&["plan"]).await?;
    assert_eq!(code, 0, "{said}");
    assert_mentions(&said, "ApplicationGateway.network.azure.upbound.io/shop: unchanged");
    assert_mentions(&said, "Summary: 9 unchanged.");
    Ok(())
}

pub async fn previews_manifests_that_are_not_applied(estate: &Estate<'_>) -> Result<()> {
    let mut gateway = estate.get(&estate.path("ApplicationGateway")).await?;
    let second =
        examples::gateway_certificate("second", "certificate")["authenticationCertificate"][0].take();
    gateway["spec"]["forProvider"]["authenticationCertificate"].as_array_mut().expect("a list").push(second);
    let gateway = json!({
        "apiVersion": gateway["apiVersion"], "kind": gateway["kind"], "metadata": {"name": "shop"}, "spec": gateway["spec"],
    });
    let (moved, new) = (
        examples::resource_group("shop").replace("westeurope", "northeurope"),
        examples::resource_group("new"),
    );
    let file = estate.stack.dir().join("proposed.yaml");
    fs::write(&file, format!("{gateway}\n---\n{moved}---\n{new}"))?;

    let (code, said) = estate.command(&["plan", "-f", &file.to_string_lossy()]).await?;
    assert_eq!(code, 2, "{said}");
    assert_mentions(&said, "ApplicationGateway.network.azure.upbound.io/shop: update");
    assert_mentions(&said, "(sensitive");
    assert_mentions(&said, r#"location: "westeurope" -> "northeurope"  (forces replacement)"#);
    assert_mentions(&said, "Summary: 1 create, 1 replace, 1 update.");
    Ok(())
}

pub async fn names_drift_errors_and_what_is_not_supported(estate: &Estate<'_>) -> Result<()> {
    let azure = &estate.stack.azure;
    let group = trestle_tests::fake::Azure::group_id("shop");
    azure.drift(&group, &json!({"tags": {"team": "other"}}));
    let address = estate.path("PublicIP");
    estate.patch(&address, json!({"spec": {"forProvider": {RETIRED: "on"}}})).await?;
    estate.create(CRDS, &stand_in("network.azure.upbound.io", "v1beta1", "RouteTable", &["managed"])).await?;
    let table = json!({"apiVersion": "network.azure.upbound.io/v1beta1", "kind": "RouteTable", "metadata": {"name": "shop"}});
    estate.create("/apis/network.azure.upbound.io/v1beta1/routetables", &table).await?;
    let refusal = Fault { method: Some(Method::GET), ..Fault::saying("reading is not allowed") };
    let fault = azure.traffic.fail("/federatedIdentityCredentials/", refusal);

    let (code, said) = estate.command(&["plan", "--output", "json"]).await?;
    assert_eq!(code, 1, "{said}");
    let report: Json = serde_json::from_str(&said)?;
    assert_eq!(
        report["summary"],
        json!({"error": 1, "unchanged": 6, "unsupported": 2, "update": 1}),
        "{said}"
    );
    for (kind, result, words) in [
        ("ResourceGroup", "update", "platform"),
        ("PublicIP", "unsupported", RETIRED),
        ("RouteTable", "unsupported", "--resources"),
        ("FederatedIdentityCredential", "error", "reading is not allowed"),
    ] {
        let entry = report["objects"].as_array().into_iter().flatten().find(|entry| entry["kind"] == kind);
        let entry = entry.expect("an entry for each object");
        assert_eq!(entry["result"], result, "{entry}");
        assert_mentions(&entry.to_string(), words);
    }
    drop(fault);
    azure.drift(&group, &json!({"tags": {"team": "platform"}}));
    Ok(())
}
