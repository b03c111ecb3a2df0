//! An S3 bucket is imported with the manual's example profile, by the real aws provider from moto.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};
use trestle_tests::{Mark, Pair, Process, Scratch, Stack, tools};

use crate::report::Outcome;

const PROFILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy/examples/profiles/aws-s3-bucket.yaml");
/// Not the profile's default, so that the object's own region has to reach the provider.
const REGION: &str = "eu-west-1";

pub async fn import(aws: &Path, moto: &Path) -> Result<Vec<Outcome>> {
    let scratch = Scratch::new()?;
    let (stack, moto) = tokio::try_join!(Stack::start(scratch.path()), Moto::start(moto, scratch.path()))?;
    let url = format!("http://{}", moto.address);

    let pair = stack.pair("aws", "aws_s3_bucket").provider("aws", &tools::provider_under(aws, "aws")?);
    let mut trestle = pair.flag("--profile", PROFILE).flag("--poll", "1h").prepare().await?;
    // The proxies catch a request for any other host, which would then show in moto's log.
    for name in ["AWS_ENDPOINT_URL", "HTTP_PROXY", "HTTPS_PROXY"] {
        trestle.bridge = trestle.bridge.env(name, &url);
    }
    trestle.bridge = trestle.bridge.env("AWS_EC2_METADATA_DISABLED", "true");
    trestle.start().await?;
    configure(&stack).await?;

    let mut outcomes = Vec::new();
    for version in ["v1beta1", "v1beta2"] {
        let failure = observe(&trestle, &moto, version).await.err().map(|error| format!("{error:#}"));
        outcomes.push(Outcome { title: format!("Bucket {version}"), failure });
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
    moto.create_bucket(&name).await?;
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

struct Moto {
    process: Process,
    address: String,
}

impl Moto {
    async fn start(prefix: &Path, dir: &Path) -> Result<Moto> {
        let process = Process::new(prefix.join("bin/moto_server"), dir.join("moto.log"))
            .flag("--host", "127.0.0.1")
            .flag("--port", 0)
            .env("AWS_EC2_METADATA_DISABLED", "true");
        process.spawn()?;
        let running = r"Running on http://(127\.0\.0\.1:\d+)\s";
        process.logged(running).await?;
        let address =
            Regex::new(running)?.captures(&process.logs()?).context("moto has no port")?[1].to_owned();
        Ok(Moto { process, address })
    }

    async fn create_bucket(&self, name: &str) -> Result<()> {
        let body = format!(
            "<CreateBucketConfiguration><LocationConstraint>{REGION}</LocationConstraint></CreateBucketConfiguration>"
        );
        let request = format!(
            "PUT /{name} HTTP/1.0\r\nHost: {}\r\nContent-Length: {}\r\n\r\n{body}",
            self.address,
            body.len()
        );
        let (mut stream, mut response) = (TcpStream::connect(&self.address).await?, String::new());
        stream.write_all(request.as_bytes()).await?;
        stream.read_to_string(&mut response).await?;
        ensure!(response.split(' ').nth(1) == Some("200"), "moto made no bucket: {response}");
        Ok(())
    }

    /// The method of each request so far.
    fn methods(&self) -> Result<Vec<String>> {
        let request = Regex::new(r"([A-Z]+) \S+ HTTP/1")?;
        Ok(request.captures_iter(&self.process.logs()?).map(|found| found[1].to_owned()).collect())
    }
}
