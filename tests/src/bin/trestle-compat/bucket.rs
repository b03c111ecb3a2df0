//! An S3 bucket is imported with the manual's example profile, by the real aws provider from moto.

use anyhow::{Result, ensure};
use serde_json::json;
use trestle_tests::{Mark, Pair, Stack, fake::moto::Moto};

use crate::report::Outcome;

const PROFILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy/examples/profiles/aws-s3-bucket.yaml");
/// Not the profile's default, so that the object's own region has to reach the provider.
const REGION: &str = "eu-west-1";

pub async fn import(stack: &Stack, moto: &Moto) -> Result<Vec<Outcome>> {
    let trestle = moto.serve(stack.pair("aws", "aws_s3_bucket").flag("--profile", PROFILE)).await?;
    configure(stack).await?;

    let mut outcomes = Vec::new();
    for version in ["v1beta1", "v1beta2"] {
        outcomes.push(Outcome::of(&format!("Bucket {version}"), observe(&trestle, moto, version).await));
    }
    Ok(outcomes)
}

async fn configure(stack: &Stack) -> Result<()> {
    let keys = json!({"aws_access_key_id": "testing", "aws_secret_access_key": "not-a-secret"});
    stack.secret("aws", "credentials", &keys.to_string()).await?;
    let secret_ref = json!({"namespace": "default", "name": "aws", "key": "credentials"});
    let config = stack.apply(json!({
        "apiVersion": "aws.upbound.io/v1beta1",
        "kind": "ProviderConfig",
        "metadata": {"name": "default"},
        "spec": {
            "credentials": {"source": "Secret", "secretRef": secret_ref},
            "config": {
                "s3UsePathStyle": true,
                "skipCredentialsValidation": true,
                "skipMetadataApiCheck": "true",
                "skipRequestingAccountId": true,
            },
        },
    }));
    // Once it counts its users, the controller has seen it, and no Bucket has to wait for it.
    config.await?.until("is counted", |now| now.at("/status/users").is_number()).await.map(drop)
}

async fn observe(trestle: &Pair<'_>, moto: &Moto, version: &str) -> Result<()> {
    let name = format!("archive-{version}");
    moto.create_bucket(&name, REGION).await?;
    let earlier = moto.methods()?.len();

    let manifest = json!({
        "apiVersion": format!("s3.aws.upbound.io/{version}"),
        "kind": "Bucket",
        "metadata": {"name": version, "annotations": {"crossplane.io/external-name": name}},
        "spec": {"managementPolicies": ["Observe"], "forProvider": {"region": REGION}},
    });
    let bucket = trestle.apply(&manifest.to_string()).await?;
    let first = bucket
        .first_after(Mark::START, "has conditions", |now| !now.items("/status/conditions").is_empty())
        .await?;
    ensure!(first.is_settled(), "its first status is not Ready: {first:?}");
    ensure!(first.text("/status/atProvider/arn") == format!("arn:aws:s3:::{name}"), "no ARN: {first:?}");
    ensure!(first.text("/status/atProvider/region") == REGION, "another region: {first:?}");
    let is_list = first.at("/status/atProvider/versioning").is_array();
    ensure!(is_list == (version == "v1beta1"), "atProvider has the other version's shape: {first:?}");

    bucket.delete().await?;
    bucket.gone().await?;
    let methods = moto.methods()?.split_off(earlier);
    let only_reads = methods.iter().all(|method| method == "GET" || method == "HEAD");
    ensure!(!methods.is_empty() && only_reads, "moto should get reads alone, but got {methods:?}");
    Ok(())
}
