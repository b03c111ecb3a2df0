//! The five steps. One example is at work at a time, so whatever happens in the cloud is its doing.

use std::{collections::BTreeSet, time::Instant};

use anyhow::{Context, Result, anyhow, ensure};
use k8s_openapi::api::core::v1::Secret;
use kube::{Api, ResourceExt, api::ListParams};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Snapshot, Stack, until};

use crate::{
    Cloud,
    order::needs,
    survey::{Example, Survey},
};

pub const PAIR: &str = "kinds";

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum Step {
    Create,
    SecondPass,
    Twin,
    Rebuild,
    Delete,
}

pub struct Failure<'a> {
    pub example: &'a Example,
    pub step: Step,
    pub message: String,
}

pub struct Run<'a, C> {
    stack: &'a Stack,
    trestle: &'a Pair<'a>,
    cloud: &'a C,
    survey: &'a Survey,
    failures: Vec<Failure<'a>>,
}

/// An example whose resource has been created.
struct Standing<'a> {
    example: &'a Example,
    object: Object,
    created: Snapshot,
    /// The Secret with its record.
    record: String,
    /// What its create added to the cloud.
    things: BTreeSet<String>,
}

impl<'a, C: Cloud> Run<'a, C> {
    pub fn new(stack: &'a Stack, trestle: &'a Pair<'a>, cloud: &'a C, survey: &'a Survey) -> Self {
        Run { stack, trestle, cloud, survey, failures: Vec::new() }
    }

    /// An example is deleted at once unless a later one needs it, since two may describe the same access binding.
    pub async fn take(mut self, examples: &'a [Example]) -> Result<Vec<Failure<'a>>> {
        let (mut needed, mut left_to_parent) = (Vec::new(), Vec::new());
        for (index, example) in examples.iter().enumerate() {
            let started = Instant::now();
            let created = self.create(example).await;
            let Some(it) = self.note(example, Step::Create, created) else { continue };
            self.note(example, Step::SecondPass, self.without_writes(self.second_pass(&it)).await);
            self.note(example, Step::Twin, self.without_writes(self.twin(&it)).await);
            self.note(example, Step::Rebuild, self.without_writes(self.rebuild(&it)).await);
            if self.survey.inseparable.contains(&example.kind) {
                self.note(example, Step::Delete, remove(&it.object).await);
                left_to_parent.push(it);
            } else if examples[index + 1..].iter().any(|later| needs(later, example)) {
                needed.push(it);
            } else {
                self.note(example, Step::Delete, self.delete(&it, &needed).await);
            }
            eprintln!("{}/{} {} {:.1?}", index + 1, examples.len(), example.title(), started.elapsed());
        }
        while let Some(it) = needed.pop() {
            self.note(it.example, Step::Delete, self.delete(&it, &needed).await);
        }
        for it in left_to_parent {
            self.note(it.example, Step::Delete, self.is_gone(&it).await);
        }
        Ok(self.failures)
    }

    fn note<T>(&mut self, example: &'a Example, step: Step, outcome: Result<T>) -> Option<T> {
        let noted = outcome.map_err(|error| {
            eprintln!("{} fails at {step:?}: {error:#}", example.title());
            self.failures.push(Failure { example, step, message: format!("{error:#}") });
        });
        noted.ok()
    }

    async fn create(&self, example: &'a Example) -> Result<Standing<'a>> {
        let is_lacking = |it: &&Failure| it.step == Step::Create && needs(example, it.example);
        if let Some(lacking) = self.failures.iter().find(is_lacking) {
            return Err(anyhow!("it needs {}, which was not created", lacking.example.title()));
        }
        let (things, records) = (self.cloud.things().await?, self.records().await?);
        let object = self.trestle.apply(&example.manifest.to_string()).await?;
        let created = settled(&object).await?;
        let things = &self.cloud.things().await? - &things;
        ensure!(!things.is_empty(), "it is Ready, but the cloud has nothing new");
        let record = (&self.records().await? - &records).pop_first().context("it has no record")?;
        Ok(Standing { example, object, created, record, things })
    }

    async fn second_pass(&self, it: &Standing<'_>) -> Result<()> {
        it.object.reconcile().await?;
        is_same(&settled(&it.object).await?, &it.created)
    }

    async fn twin(&self, it: &Standing<'_>) -> Result<()> {
        let mut manifest = it.example.manifest.clone();
        manifest["metadata"] = json!({
            "name": format!("{}-twin", it.example.name()),
            "annotations": {"crossplane.io/external-name": it.created.external_name()},
        });
        let observing = json!({"managementPolicies": ["Observe"], "writeConnectionSecretToRef": null});
        json_patch::merge(&mut manifest["spec"], &observing);
        let twin = self.trestle.apply(&manifest.to_string()).await?;
        is_same(&settled(&twin).await?, &it.created)?;
        remove(&twin).await
    }

    async fn rebuild(&self, it: &Standing<'_>) -> Result<()> {
        let details = self.connection_details(it).await?;
        self.record_secrets().delete(&it.record, &Default::default()).await?;
        // A pass may come before the controller's watch has shown it the loss.
        until("the record is back", async || {
            it.object.reconcile().await?;
            is_same(&settled(&it.object).await?, &it.created)?;
            Ok(self.records().await?.contains(&it.record).then_some(()))
        })
        .await?;
        self.second_pass(it).await?;
        let rebuilt = self.connection_details(it).await?;
        ensure!(rebuilt == details, "its connection Secret was {details}, and is now {rebuilt}");
        Ok(())
    }

    async fn delete(&self, it: &Standing<'_>, others: &[Standing<'_>]) -> Result<()> {
        let before = self.cloud.things().await?;
        remove(&it.object).await?;
        let deleted = &before - &self.cloud.things().await?;
        let harmed: Vec<_> = others.iter().flat_map(|other| other.things.intersection(&deleted)).collect();
        ensure!(harmed.is_empty(), "it took along {harmed:?}");
        ensure!(!deleted.is_disjoint(&it.things), "its delete removed none of {:?}", it.things);
        self.is_gone(it).await
    }

    async fn is_gone(&self, it: &Standing<'_>) -> Result<()> {
        let left = &self.cloud.things().await? & &it.things;
        ensure!(left.is_empty(), "the cloud still has {left:?}");
        Ok(())
    }

    async fn without_writes(&self, step: impl Future<Output = Result<()>>) -> Result<()> {
        let earlier = self.cloud.changes().await?.len();
        step.await?;
        let writes = self.cloud.changes().await?.split_off(earlier);
        ensure!(writes.is_empty(), "it wrote to the cloud: {}", writes.join("; "));
        Ok(())
    }

    async fn connection_details(&self, it: &Standing<'_>) -> Result<Json> {
        let [namespace, name] = ["namespace", "name"]
            .map(|it| format!("/spec/writeConnectionSecretToRef/{it}"))
            .map(|at| it.created.text(&at));
        let secret = Api::<Secret>::namespaced(self.stack.cluster.client(), namespace).get_opt(name).await?;
        Ok(json!(secret.map(|secret| secret.data)))
    }

    async fn records(&self) -> Result<BTreeSet<String>> {
        let params = ListParams::default().labels("trestle.dev/record");
        Ok(self.record_secrets().list_metadata(&params).await?.iter().map(ResourceExt::name_any).collect())
    }

    fn record_secrets(&self) -> Api<Secret> {
        Api::namespaced(self.stack.cluster.client(), &format!("trestle-{PAIR}"))
    }
}

/// The wait for a provider that crashed under an earlier example is no failure of this one.
fn has_failed(now: &Snapshot) -> bool {
    let synced = now.condition("Synced");
    now.is_current("Synced")
        && synced.status == "False"
        && !synced.message.contains("the provider keeps failing")
}

async fn settled(object: &Object) -> Result<Snapshot> {
    let now = object.until("is Ready or has failed", |now| now.is_settled() || has_failed(now)).await?;
    if now.is_settled() { Ok(now) } else { give_up(object, &now).await }
}

async fn remove(object: &Object) -> Result<()> {
    object.annotate("crossplane.io/paused", Json::Null).await?;
    object.delete().await?;
    let has_failed_to_go = |now: &Snapshot| has_failed(now) && !now.is("Synced", "False", "ReconcilePaused");
    let outcome = async || match object.get_opt().await? {
        Some(now) => Ok(has_failed_to_go(&now).then_some(Some(now))),
        None => Ok(Some(None)),
    };
    match until(&format!("{} is gone", object.title()), outcome).await? {
        Some(failed) => give_up(object, &failed).await,
        None => Ok(()),
    }
}

/// Pauses the object, so that its retries are not taken for the next example's writes.
async fn give_up<T>(object: &Object, failed: &Snapshot) -> Result<T> {
    object.annotate("crossplane.io/paused", "true").await?;
    let (synced, plan) = (failed.condition("Synced"), failed.at("/status/plan/changes"));
    let is_stalled = failed.condition("Stalled").status == "True";
    let plan = if is_stalled && !plan.is_null() { format!(" Its plan: {plan}") } else { String::new() };
    Err(anyhow!("{}: {}{plan}", synced.reason, synced.message))
}

fn is_same(now: &Snapshot, created: &Snapshot) -> Result<()> {
    let [is, was] = [now, created].map(|it| (it.external_name(), it.text("/status/atProvider/id")));
    ensure!(is == was && !is.1.is_empty(), "its external name and ID are {is:?}, and should be {was:?}");
    Ok(())
}
