//! The five steps. One example is at work in a cloud at a time, so whatever happens there is its doing.

use std::{collections::BTreeSet, fmt, rc::Rc};

use anyhow::{Context, Result, anyhow, ensure};
use flate2::read::GzDecoder;
use k8s_openapi::api::core::v1::Secret;
use kube::{Api, ResourceExt, api::ListParams};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Snapshot, until};

use crate::{
    Cloud, Contents, PAIR,
    cases::{Case, Part},
    lane::Lane,
    waits::{remove, settled},
};

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub enum Step {
    Create,
    SecondPass,
    Twin,
    Rebuild,
    Delete,
}

pub struct Failure {
    pub kind: String,
    pub title: String,
    pub step: Step,
    pub message: String,
    /// The last ones before it.
    requests: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# {} fails at {:?}: {}", self.title, self.step, self.message)?;
        self.requests.iter().try_for_each(|request| writeln!(f, "  {request}"))
    }
}

pub struct Run<'a, C> {
    lane: &'a Lane<'a, C>,
    case: &'a Case,
    namespace: Option<&'a str>,
    applied: Vec<Rc<Object>>,
    failures: Vec<Failure>,
}

/// An example whose resource has been created.
struct Standing<'a> {
    part: &'a Part,
    manifest: Json,
    object: Rc<Object>,
    created: Snapshot,
    /// What its create added to the cloud.
    added: Contents,
}

impl<'a, C: Cloud> Run<'a, C> {
    pub fn new(lane: &'a Lane<'a, C>, case: &'a Case, namespace: Option<&'a str>) -> Self {
        Run { lane, case, namespace, applied: Vec::new(), failures: Vec::new() }
    }

    /// Returns the failures, and the objects that may be left. An example is deleted at once unless a later one needs
    /// it, since two may describe the same access binding.
    pub async fn take(mut self) -> (Vec<Failure>, Vec<Object>) {
        let (mut needed, mut left_to_parent, mut lacking) =
            (Vec::new(), Vec::new(), Vec::<Option<String>>::new());
        let parts = &self.case.parts;
        for (index, part) in parts.iter().enumerate() {
            self.lane.cloud.set_awkward(part.is_subject);
            let lacks = part.needs.iter().find_map(|need| lacking[*need].clone());
            let created = match &lacks {
                Some(why) => Err(anyhow!("it needs {why}")),
                None => self.create(part, index == 0).await,
            };
            let why = created.as_ref().err().map(|error| format!("{}: {error:#}", part.example.title()));
            lacking.push(lacks.or(why));
            let Some(it) = self.note(part, Step::Create, created).await else { continue };
            if !part.is_subject {
                needed.push(it);
                continue;
            }
            // An object that has failed is paused, and can only be deleted.
            let outcome = self.without_writes(self.second_pass(&it)).await;
            if self.note(part, Step::SecondPass, outcome).await.is_some() {
                let outcome = self.twin(&it).await;
                self.note(part, Step::Twin, outcome).await;
                self.note(part, Step::Rebuild, self.without_writes(self.rebuild(&it)).await).await;
            }
            if self.lane.survey.inseparable.contains(&part.example.kind) {
                self.note(part, Step::Delete, remove(&it.object).await).await;
                left_to_parent.push(it);
            } else if parts[index + 1..].iter().any(|later| later.needs.contains(&index)) {
                needed.push(it);
            } else {
                self.note(part, Step::Delete, self.delete(&it, &needed).await).await;
            }
        }
        while let Some(it) = needed.pop_if(|it| it.part.is_subject) {
            self.note(it.part, Step::Delete, self.delete(&it, &needed).await).await;
        }
        for it in left_to_parent.drain(..).filter(|_| needed.is_empty()) {
            self.note(it.part, Step::Delete, self.is_gone(&it).await).await;
        }
        drop(needed);
        (self.failures, self.applied.into_iter().filter_map(Rc::into_inner).collect())
    }

    async fn note<T>(&mut self, part: &Part, step: Step, outcome: Result<T>) -> Option<T> {
        const SHOWN: usize = 12;
        let error = match outcome {
            Err(error) if part.is_subject => error,
            outcome => return outcome.ok(),
        };
        let all = self.lane.cloud.requests().await.unwrap_or_default();
        let mut seen = BTreeSet::new();
        let distinct = all.into_iter().rev().map(|(line, _)| line).filter(|line| seen.insert(line.clone()));
        let mut requests: Vec<_> = distinct.take(SHOWN).collect();
        requests.reverse();
        let (kind, title) = (part.example.kind.clone(), part.example.title());
        self.failures.push(Failure { kind, title, step, message: format!("{error:#}"), requests });
        None
    }

    async fn apply(&mut self, manifest: &Json) -> Result<Rc<Object>> {
        let object = Rc::new(self.lane.trestle.apply(&manifest.to_string()).await?);
        self.applied.push(object.clone());
        Ok(object)
    }

    async fn create(&mut self, part: &'a Part, is_first: bool) -> Result<Standing<'a>> {
        for mut secret in self.case.secrets.values().filter(|_| is_first).cloned() {
            if let Some(namespace) = self.namespace {
                secret["metadata"]["namespace"] = namespace.into();
            }
            self.lane.stack.apply(secret).await?;
        }
        let (manifest, before) =
            (self.lane.manifest(part, self.namespace).await?, self.lane.cloud.contents().await?);
        let object = self.apply(&manifest).await?;
        let created = settled(&object).await?;
        let after = self.lane.cloud.contents().await?;
        let added = Contents {
            resources: &after.resources - &before.resources,
            values: &after.values - &before.values,
        };
        if part.is_subject {
            ensure!(
                !added.resources.is_empty() || !added.values.is_empty(),
                "it is Ready, but the cloud has nothing new"
            );
            self.check_id(&created).await?;
        }
        Ok(Standing { part, manifest, object, created, added })
    }

    async fn second_pass(&self, it: &Standing<'_>) -> Result<()> {
        it.object.reconcile().await?;
        is_same(&settled(&it.object).await?, &it.created)
    }

    async fn twin(&mut self, it: &Standing<'_>) -> Result<()> {
        let mut manifest = it.manifest.clone();
        let by_spec = self.lane.survey.profile.has_lookup_id(&it.part.example.kind)
            && !self.record(&it.created).await?.context("it has no record")?.1["resource"]["foundAs"]
                .is_null();
        manifest["metadata"] = json!({
            "name": format!("{}-twin", it.part.example.name()),
            "namespace": self.namespace,
            "annotations": if by_spec { json!({}) } else { json!({"crossplane.io/external-name": it.created.external_name()}) },
        });
        let observing = json!({"managementPolicies": ["Observe"], "writeConnectionSecretToRef": null});
        json_patch::merge(&mut manifest["spec"], &observing);
        let earlier = self.writes().await?.len();
        let twin = self.apply(&manifest).await?;
        let found = settled(&twin).await?;
        is_same(&found, &it.created)?;
        self.check_id(&found).await?;
        remove(&twin).await?;
        self.no_writes_after(earlier).await
    }

    async fn rebuild(&self, it: &Standing<'_>) -> Result<()> {
        let details = self.connection_details(it).await?;
        let (name, _) = self.record(&it.created).await?.context("it has no record")?;
        self.record_secrets().delete(&name, &Default::default()).await?;
        // A pass may come before the controller's watch has shown it the loss.
        until("the record is back", async || {
            self.second_pass(it).await?;
            Ok(self.record_secrets().get_metadata_opt(&name).await?)
        })
        .await?;
        self.second_pass(it).await?;
        let rebuilt = self.connection_details(it).await?;
        ensure!(rebuilt == details, "its connection Secret was {details}, and is now {rebuilt}");
        Ok(())
    }

    async fn delete(&self, it: &Standing<'_>, others: &[Standing<'_>]) -> Result<()> {
        let before = self.lane.cloud.contents().await?;
        remove(&it.object).await?;
        let after = self.lane.cloud.contents().await?;
        let deleted = &before.resources - &after.resources;
        let harmed: Vec<_> =
            others.iter().flat_map(|other| other.added.resources.intersection(&deleted)).collect();
        ensure!(harmed.is_empty(), "it took along {harmed:?}");
        if it.added.resources.is_empty() {
            let values = &it.added.values;
            ensure!(!values.is_subset(&after.values), "its delete undid none of {values:?}");
        }
        self.is_gone(it).await
    }

    async fn is_gone(&self, it: &Standing<'_>) -> Result<()> {
        let left = &self.lane.cloud.contents().await?.resources & &it.added.resources;
        ensure!(left.is_empty(), "the cloud still has {left:?}");
        Ok(())
    }

    /// The ID that the profile made, against the provider's.
    async fn check_id(&self, object: &Snapshot) -> Result<()> {
        let (_, record) = self.record(object).await?.context("it has no record")?;
        let (made, own) = (record["resource"]["foundAs"].as_str(), object.text("/status/atProvider/id"));
        let differs = made.filter(|made| self.lane.survey.same_ids && !made.eq_ignore_ascii_case(own));
        ensure!(differs.is_none(), "the profile makes the ID {differs:?}, and the provider {own:?}");
        Ok(())
    }

    async fn without_writes(&self, step: impl Future<Output = Result<()>>) -> Result<()> {
        let earlier = self.writes().await?.len();
        step.await?;
        self.no_writes_after(earlier).await
    }

    async fn no_writes_after(&self, earlier: usize) -> Result<()> {
        let writes = self.writes().await?.split_off(earlier);
        ensure!(writes.is_empty(), "it wrote to the cloud: {}", writes.join("; "));
        Ok(())
    }

    async fn writes(&self) -> Result<Vec<String>> {
        let requests = self.lane.cloud.requests().await?;
        Ok(requests.into_iter().filter_map(|(line, is_write)| is_write.then_some(line)).collect())
    }

    async fn connection_details(&self, it: &Standing<'_>) -> Result<Json> {
        let field = |name| it.created.text(&format!("/spec/writeConnectionSecretToRef/{name}"));
        let namespace = self.namespace.unwrap_or(field("namespace"));
        let secret = Api::<Secret>::namespaced(self.lane.stack.cluster.client(), namespace)
            .get_opt(field("name"))
            .await?;
        Ok(json!(secret.map(|secret| secret.data)))
    }

    /// The name of its Secret, and its content.
    async fn record(&self, object: &Snapshot) -> Result<Option<(String, Json)>> {
        let group = object.text("/apiVersion").split('/').next().unwrap_or_default();
        let kind = format!("{}.{group}", object.text("/kind"));
        let words = [Some(kind.as_str()), self.namespace, Some(object.text("/metadata/name"))];
        let owner = words.into_iter().flatten().collect::<Vec<_>>().join("/");
        let all =
            self.record_secrets().list_metadata(&ListParams::default().labels("trestle.dev/record")).await?;
        let Some(found) = all.iter().find(|it| it.annotations().get("trestle.dev/object") == Some(&owner))
        else {
            return Ok(None);
        };
        let packed = self
            .record_secrets()
            .get(&found.name_any())
            .await?
            .data
            .and_then(|mut it| it.remove("record.json.gz"));
        let record = serde_json::from_reader(GzDecoder::new(&packed.context("its record is empty")?.0[..]))?;
        Ok(Some((found.name_any(), record)))
    }

    fn record_secrets(&self) -> Api<Secret> {
        Api::namespaced(self.lane.stack.cluster.client(), &format!("trestle-{PAIR}"))
    }
}

/// An awkward cloud changes the case of letters.
fn is_same(now: &Snapshot, created: &Snapshot) -> Result<()> {
    let [is, was] =
        [now, created].map(|it| [it.text("/status/externalName"), it.text("/status/atProvider/id")]);
    let is_same = is.iter().zip(was).all(|(is, was)| is.eq_ignore_ascii_case(was));
    ensure!(is_same && is != ["", ""], "its external name and ID are {is:?}, and should be {was:?}");
    Ok(())
}
