//! moto, a stand-in for AWS, and the real aws provider aimed at it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use rustix::process::Signal;
use serde_json::Value as Json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use crate::{Pair, PairBuilder, Process, tools};

pub struct Moto {
    process: Process,
    address: String,
    provider: PathBuf,
}

/// A service of AWS that speaks JSON, in one region.
pub struct Service {
    pub name: &'static str,
    /// What the names of its actions start with.
    pub target: &'static str,
    pub region: &'static str,
}

impl Moto {
    /// Takes the prefixes of moto and of the provider, and logs into `dir`.
    pub async fn start(moto: &Path, aws: &Path, dir: &Path) -> Result<Moto> {
        let process = Process::new(moto.join("bin/python"), dir.join("moto.log"))
            .args([concat!(env!("CARGO_MANIFEST_DIR"), "/aws_cloud/server.py")])
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .env("MOTO_EC2_LOAD_DEFAULT_AMIS", "false")
            .env("MOTO_IAM_LOAD_MANAGED_POLICIES", "true")
            // Upstream's functions have their code in a bucket of upstream's own.
            .env("VALIDATE_LAMBDA_S3", "false")
            // moto itself calls out for some resources, such as a subscription by HTTP.
            .env("HTTP_PROXY", "http://127.0.0.1:9")
            .env("HTTPS_PROXY", "http://127.0.0.1:9")
            .env("AWS_EC2_METADATA_DISABLED", "true");
        process.spawn()?;
        let running = r"Running on http://(127\.0\.0\.1:\d+)\s";
        process.logged(running).await?;
        let address =
            Regex::new(running)?.captures(&process.logs()?).context("moto has no port")?[1].to_owned();
        Ok(Moto { process, address, provider: tools::provider_under(aws, "aws")? })
    }

    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Starts a pair whose provider reaches moto and nothing else.
    pub async fn serve<'a>(&self, pair: PairBuilder<'a>) -> Result<Pair<'a>> {
        let trestle = self.prepare(pair, &self.provider).await?;
        trestle.start().await?;
        Ok(trestle)
    }

    /// The same, not yet started.
    pub async fn prepare<'a>(&self, pair: PairBuilder<'a>, provider: &Path) -> Result<Pair<'a>> {
        let mut trestle = pair.provider("aws", provider).prepare().await?;
        // The proxies catch a request for any other host, which would then show in moto's log.
        for name in ["AWS_ENDPOINT_URL", "HTTP_PROXY", "HTTPS_PROXY"] {
            trestle.bridge = trestle.bridge.env(name, self.url());
        }
        trestle.bridge = trestle.bridge.env("AWS_EC2_METADATA_DISABLED", "true");
        Ok(trestle)
    }

    /// While it is paused, requests wait.
    pub fn set_paused(&self, is_paused: bool) -> Result<()> {
        self.process.signal(if is_paused { Signal::STOP } else { Signal::CONT })
    }

    /// Asks `aws_cloud/server.py` about an account.
    pub async fn control(&self, account: &str, what: &str) -> Result<Json> {
        Ok(serde_json::from_str(&self.send(&format!("GET /accounts/{account}/{what}"), "", "").await?)?)
    }

    /// Calls an action of EC2 behind the provider's back, and returns the XML.
    pub async fn ec2(&self, region: &str, query: &str) -> Result<String> {
        let headers = format!(
            "Authorization: AWS4-HMAC-SHA256 Credential=testing/20250101/{region}/ec2/aws4_request\r\n\
             Content-Type: application/x-www-form-urlencoded\r\n"
        );
        self.send("POST /", &headers, &format!("{query}&Version=2016-11-15")).await
    }

    pub async fn create_bucket(&self, name: &str, region: &str) -> Result<()> {
        let body = format!(
            "<CreateBucketConfiguration><LocationConstraint>{region}</LocationConstraint></CreateBucketConfiguration>"
        );
        self.send(&format!("PUT /{name}"), "", &body).await.map(drop)
    }

    /// Calls an action behind the provider's back.
    pub async fn call(&self, service: &Service, action: &str, input: Json) -> Result<Json> {
        let Service { name, target, region } = service;
        // moto takes the service and the region from the signature's scope, and checks no signature.
        let headers = format!(
            "Authorization: AWS4-HMAC-SHA256 Credential=testing/20250101/{region}/{name}/aws4_request\r\n\
             Content-Type: application/x-amz-json-1.1\r\nX-Amz-Target: {target}.{action}\r\n"
        );
        let output = self.send("POST /", &headers, &input.to_string()).await?;
        Ok(if output.is_empty() { Json::Null } else { serde_json::from_str(&output)? })
    }

    /// The method of each request so far.
    pub fn methods(&self) -> Result<Vec<String>> {
        let request = Regex::new(r"([A-Z]+) \S+ HTTP/1")?;
        Ok(request.captures_iter(&self.process.logs()?).map(|found| found[1].to_owned()).collect())
    }

    /// Returns the body of the answer.
    async fn send(&self, line: &str, headers: &str, body: &str) -> Result<String> {
        let (host, length) = (&self.address, body.len());
        let request =
            format!("{line} HTTP/1.0\r\nHost: {host}\r\n{headers}Content-Length: {length}\r\n\r\n{body}");
        let (mut stream, mut response) = (TcpStream::connect(host).await?, String::new());
        stream.write_all(request.as_bytes()).await?;
        stream.read_to_string(&mut response).await?;
        ensure!(response.split(' ').nth(1) == Some("200"), "moto refused {line}: {response}");
        Ok(response.split_once("\r\n\r\n").unwrap_or_default().1.to_owned())
    }
}
