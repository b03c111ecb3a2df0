//! The largest schema: start-up with 20 of its types, and printing the CRDs of all.

use std::{
    path::Path,
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Command,
    time::sleep,
};
use tonic::{Request, client::Grpc, transport::Endpoint};
use tonic_prost::ProstCodec;
use trestle_proto::{SchemaIndex, metadata::MAX_MESSAGE_BYTES};
use trestle_tests::{Pair, Scratch, tools};

use crate::{
    meter::{megabytes, ms_since, peak_memory},
    site::Site,
    table::{Samples, compare, note},
};

const TYPES: &str = "aws_vpc,aws_subnet,aws_route,aws_route_table,aws_security_group,aws_internet_gateway,\
    aws_iam_role,aws_iam_policy,aws_s3_bucket,aws_sqs_queue,aws_sns_topic,aws_kms_key,aws_route53_zone,\
    aws_secretsmanager_secret,aws_dynamodb_table,aws_ecr_repository,aws_lambda_function,aws_db_instance,\
    aws_eks_cluster,aws_instance";
/// The provider is never configured, and could reach nothing if it were.
const ENVIRONMENT: [(&str, &str); 3] = [
    ("AWS_EC2_METADATA_DISABLED", "true"),
    ("AWS_ENDPOINT_URL", "http://127.0.0.1:9"),
    ("CHECKPOINT_DISABLE", "1"),
];

pub async fn measure(runs: usize, prefix: &Path) -> Result<()> {
    let (site, provider) = (Site::unaudited().await?, tools::provider_under(prefix, "aws")?);
    let pair = site.pair("trestle", TYPES).flag("--api-groups", "aws.m.upbound.io");
    let mut trestle = pair.provider("aws", &provider).prepare().await?;
    trestle.bridge = ENVIRONMENT.iter().fold(trestle.bridge, |bridge, (name, value)| bridge.env(name, value));
    trestle.start().await?;
    let mut all = Vec::new();
    for _ in 0..runs {
        trestle.terminate().await?;
        let (alone, start) = (time_to_schema(&provider).await?, Instant::now());
        trestle.start().await?;
        all.push([
            ms_since(start) / 1e3,
            alone / 1e3,
            peak_memory()?.trestle(),
            peak_of_crds(&trestle).await?,
        ]);
    }
    let [ours, alone, memory, crds] = [0, 1, 2, 3].map(|figure| Samples::of(&all, |run| run[figure]));
    compare(
        "Restart of controller and bridge; beside the provider's time to give its schema, s",
        &ours,
        &alone,
    );
    note("Their peak memory, MB", &memory);
    note("Peak memory of `crds --resources 'aws_*'`, MB", &crds);
    Ok(())
}

/// From the start of the provider's process, in ms.
async fn time_to_schema(provider: &Path) -> Result<f64> {
    let (dir, mut command, start) = (Scratch::new()?, Command::new(provider), Instant::now());
    command.env_clear().envs(ENVIRONMENT).env("PLUGIN_UNIX_SOCKET_DIR", dir.path());
    command.env("TF_PLUGIN_MAGIC_COOKIE", "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2");
    command.env("TF_LOG_SDK", "ERROR").stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.kill_on_drop(true).spawn()?;
    let handshake = BufReader::new(child.stdout.as_mut().context("no output")?).lines().next_line().await?;
    let socket = handshake.as_deref().and_then(|line| line.split('|').nth(3)).context("no handshake")?;
    let channel = Endpoint::from_shared(format!("unix://{socket}"))?.connect().await?;
    let mut client = Grpc::new(channel).max_decoding_message_size(MAX_MESSAGE_BYTES);
    client.ready().await?;
    let path = "/tfplugin5.Provider/GetSchema".parse()?;
    let schema: SchemaIndex = client.unary(Request::new(()), path, ProstCodec::default()).await?.into_inner();
    let time = ms_since(start);
    ensure!(schema.resources.contains_key("aws_vpc"), "it gave no schema");
    child.kill().await?;
    Ok(time)
}

async fn peak_of_crds(trestle: &Pair<'_>) -> Result<f64> {
    let mut crds = Command::new(tools::built("trestle-controller")?);
    crds.args(["crds", "--resources=aws_*", &format!("--bridge=unix://{}", trestle.socket().display())]);
    let mut child = crds.stdout(Stdio::null()).stderr(Stdio::null()).kill_on_drop(true).spawn()?;
    let process = procfs::process::Process::new(child.id().context("it has ended")?.try_into()?)?;
    let mut peak = None;
    // The kernel forgets the peak when the process ends.
    while let Some(so_far) = process.status().ok().and_then(|status| status.vmhwm) {
        peak = Some(so_far);
        sleep(Duration::from_millis(10)).await;
    }
    ensure!(child.wait().await?.success(), "`crds` failed");
    Ok(megabytes(peak))
}
