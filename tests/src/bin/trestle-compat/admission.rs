//! What a real API server says of CRDs and of their examples.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};
use kube::Client;
use serde_json::Value as Json;
use trestle_tests::{Cluster, Scratch, corpus::Example, until};

use crate::report::Outcome;

/// Each installed CRD costs 3 MB and slows the next, and a new control plane is quicker than deleting them.
const CRDS_PER_CLUSTER: usize = 200;
const REQUESTS_AT_ONCE: usize = 8;
const CRDS: &str = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

/// The outcomes of the CRDs, and of those examples that are of their kinds. Only a CRD with examples is installed.
pub async fn submit(crds: &[&Json], examples: &[&Example]) -> Result<(Vec<Outcome>, Vec<Outcome>)> {
    let mut kinds: Vec<_> = crds.iter().map(|crd| Kind::new(crd, examples)).collect();
    let (mut of_crds, mut of_examples) = (Vec::new(), Vec::new());
    kinds.sort_by_key(|kind| kind.examples.is_empty());
    let mut rest = kinds.as_slice();
    while !rest.is_empty() {
        let is_last = rest.get(CRDS_PER_CLUSTER).is_none_or(|next| next.examples.is_empty());
        let batch;
        (batch, rest) = rest.split_at(if is_last { rest.len() } else { CRDS_PER_CLUSTER });

        let scratch = Scratch::new()?;
        let cluster = Cluster::start(scratch.path()).await?;
        let client = &cluster.client();

        let installed = all(batch.iter().map(|kind| kind.install(client))).await?;
        let served = batch.iter().zip(&installed).filter(|(_, outcome)| outcome.failure.is_none());
        let tries =
            served.flat_map(|(kind, _)| kind.examples.iter().map(|example| kind.admit(client, example)));
        of_examples.extend(all(tries).await?);
        of_crds.extend(installed);
    }
    Ok((of_crds, of_examples))
}

/// The titles of the examples that upjet's own CRDs, in this folder, accept.
pub async fn accepted_upstream(folder: &Path, examples: &[&Example]) -> Result<Vec<String>> {
    let mut crds = Vec::<Json>::new();
    for file in fs::read_dir(folder)? {
        // Parsing them all would take minutes.
        let yaml = fs::read_to_string(file?.path())?;
        let head = yaml.split("\n  versions:").next().unwrap_or_default();
        let is_of = |Example { manifest, .. }: &&Example| {
            let group = text(&manifest["apiVersion"]).split('/').next().unwrap_or_default();
            head.contains(&format!(" group: {group}\n"))
                && head.contains(&format!(" kind: {}\n", text(&manifest["kind"])))
        };
        if examples.iter().any(is_of) {
            let unlimited = serde_saphyr::options! { budget: None };
            crds.push(serde_saphyr::from_str_with_options(&yaml, unlimited)?);
        }
    }
    let (_, outcomes) = submit(&Vec::from_iter(&crds), examples).await?;
    Ok(outcomes.into_iter().filter(|it| it.failure.is_none()).map(|it| it.title).collect())
}

struct Kind<'a> {
    crd: &'a Json,
    examples: Vec<&'a Example>,
}

impl<'a> Kind<'a> {
    fn new(crd: &'a Json, examples: &[&'a Example]) -> Kind<'a> {
        let (group, kind) = (&crd["spec"]["group"], &crd["spec"]["names"]["kind"]);
        let is_own = |Example { manifest, .. }: &&Example| {
            let mut versions =
                crd["spec"]["versions"].as_array().into_iter().flatten().filter(|it| it["served"] == true);
            manifest["kind"] == *kind
                && versions
                    .any(|it| manifest["apiVersion"] == format!("{}/{}", text(group), text(&it["name"])))
        };
        Kind { crd, examples: examples.iter().copied().filter(is_own).collect() }
    }

    async fn install(&self, client: &Client) -> Result<Outcome> {
        let dry_run = if self.examples.is_empty() { "dryRun=All&" } else { "" };
        let answer = create(client, &format!("{CRDS}?{dry_run}"), self.crd).await;
        outcome(text(&self.crd["metadata"]["name"]), answer)
    }

    async fn admit(&self, client: &Client, Example { title, manifest, .. }: &Example) -> Result<Outcome> {
        let scope = if self.crd["spec"]["scope"] == "Cluster" { "" } else { "/namespaces/default" };
        let manifest = &mut manifest.clone();
        manifest["metadata"]["namespace"] = "default".into();
        let manifest = &*manifest;
        let (api_version, plural) =
            (text(&manifest["apiVersion"]), text(&self.crd["spec"]["names"]["plural"]));
        let url = format!("/apis/{api_version}{scope}/{plural}?dryRun=All&");
        let served = async || match create(client, &url, manifest).await {
            Err(kube::Error::Api(status)) if status.code == 404 => Ok(None),
            answer => Ok(Some(answer)),
        };
        outcome(title, until(&format!("{url} is served"), served).await?)
    }
}

/// `url` ends where a query's next parameter goes.
async fn create(client: &Client, url: &str, object: &Json) -> kube::Result<()> {
    let request = http::Request::post(format!("{url}fieldValidation=Strict"))
        .header("content-type", "application/json")
        .body(object.to_string().into_bytes());
    client.request_text(request.map_err(kube::Error::HttpError)?).await.map(drop)
}

/// A refusal is an outcome. Any other error ends the run.
fn outcome(title: &str, answer: kube::Result<()>) -> Result<Outcome> {
    let failure = match answer {
        Ok(()) => None,
        Err(kube::Error::Api(status)) => Some(status.message),
        Err(error) => return Err(error).with_context(|| format!("cannot submit {title}")),
    };
    Ok(Outcome { title: title.to_owned(), failure })
}

async fn all(requests: impl Iterator<Item = impl Future<Output = Result<Outcome>>>) -> Result<Vec<Outcome>> {
    stream::iter(requests).buffered(REQUESTS_AT_ONCE).try_collect().await
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}
