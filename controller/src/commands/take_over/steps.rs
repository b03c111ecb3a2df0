//! The steps that are left, in order.
//!
//! Crossplane owns a CRD through Provider, ProviderRevision and ManagedResourceDefinition, and puts an owner
//! reference back even while its owner is being orphaned. The garbage collector deletes what has only owners that
//! are gone, and with a CRD all its objects. So each CRD first gets one more owner, which cannot be deleted.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

use std::collections::BTreeSet;
use std::fmt;

use serde_json::{Value as Json, json};

use super::survey::{ANCHOR, Item, Survey, items};
use crate::cluster::Request;
use crate::object::{PAUSED, TAKE_OVER, WAS_PAUSED};
use crate::status::SYNCED;
use crate::status::reason::RECONCILE_PAUSED;

/// How many items a step names.
const NAMED: usize = 3;
const COLLECTOR: &str = "Check that Crossplane and the garbage collector run, and look at its finalizers";
const UNDONE: &str = "Something keeps changing it";

type Write = fn(&Survey, &Item) -> Request;

pub struct Step<'a> {
    pub survey: &'a Survey,
    pub title: &'static str,
    pub items: Vec<&'a Item>,
    /// What is sent for each item. With none, the step waits for others to act.
    pub write: Option<Write>,
    /// It deletes something or stops upjet, so resuming the objects no longer undoes the take-over.
    pub is_final: bool,
    /// What to check if it makes no progress.
    pub hint: &'static str,
}

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut names: Vec<_> = self.items.iter().take(NAMED).map(ToString::to_string).collect();
        names.extend((self.items.len() > NAMED).then(|| format!("and {} more", self.items.len() - NAMED)));
        write!(f, "{}: {}", self.title, names.join(", "))
    }
}

struct Steps<'a>(&'a Survey, Vec<Step<'a>>);

impl<'a> Steps<'a> {
    fn write(&mut self, title: &'static str, items: impl Iterator<Item = &'a Item>, write: Write) {
        self.1.push(Step {
            survey: self.0,
            title,
            items: items.collect(),
            write: Some(write),
            is_final: false,
            hint: UNDONE,
        });
    }

    fn wait(&mut self, title: &'static str, items: impl Iterator<Item = &'a Item>, hint: &'static str) {
        self.1.push(Step {
            survey: self.0,
            title,
            items: items.collect(),
            write: None,
            is_final: false,
            hint,
        });
    }

    fn write_final(&mut self, title: &'static str, items: impl Iterator<Item = &'a Item>, write: Write) {
        self.1.push(Step {
            survey: self.0,
            title,
            items: items.collect(),
            write: Some(write),
            is_final: true,
            hint: UNDONE,
        });
    }

    fn delete(&mut self, title: &'static str, items: impl Iterator<Item = &'a Item> + Clone) {
        let orphan: Write = |_, item| Request::Orphan { uid: item.object.uid().to_owned() };
        self.write_final(title, items.clone().filter(|it| !it.object.is_deleting()), orphan);
        self.wait("Wait until they are gone", items, COLLECTOR);
    }
}

pub fn steps(survey: &Survey) -> Vec<Step<'_>> {
    let Survey { providers, revisions, definitions, crds, deployments, pods, objects, anchor, .. } = survey;
    let mut steps = Steps(survey, Vec::new());
    let is_unaware =
        |item: &&Item| item.object.condition(SYNCED).is_none_or(|it| it["reason"] != RECONCILE_PAUSED);

    let unpaused = survey.upjets_objects().iter().filter(|it| !(it.is_marked() && it.is_paused()));
    steps.write("Pause the objects", unpaused, pause_object);
    // A pod that is down starts nothing, and would never answer.
    let is_up = |revision: &&Item| {
        let mut own = deployments.iter().filter(|it| it.is_owned_by(revision.object.uid()));
        own.any(|it| it.object.0["status"]["readyReplicas"].as_i64() > Some(0))
    };
    let attended: BTreeSet<_> = revisions.iter().filter(is_up).flat_map(|it| survey.holdings(it)).collect();
    let unaware = objects.iter().filter(|it| attended.contains(&it.crd())).filter(is_unaware);
    steps.wait("Wait until upjet has seen the pause", unaware, "Check that upjet's pod for this kind works");
    steps.write("Label upjet's Deployments", deployments.iter().filter(|it| !it.is_marked()), mark);
    let has_owners = !revisions.is_empty() || !definitions.is_empty();
    let unprotected = crds.iter().chain(definitions).filter(|it| has_owners && !it.is_owned_by(anchor));
    steps.write("Protect from the garbage collector", unprotected, protect);

    // An active revision takes the annotation off its definitions, so they are paused again before they go.
    let unpaused = |item: &&Item| !item.is_paused();
    let first_pause = providers.iter().any(|provider| !provider.is_paused());
    let owners = providers.iter().chain(definitions.iter().filter(|_| first_pause));
    steps.write("Pause the Providers and the definitions", owners.filter(unpaused), pause);
    let unaware = providers.iter().filter(is_unaware);
    steps.wait("Wait until Crossplane has seen the pause", unaware, "Check that Crossplane runs");
    for packages in dependents_first(survey) {
        let is_due = |item: &&Item| packages.contains(item.package());
        steps.delete("Delete Providers, and keep what they own", providers.iter().filter(is_due));
        // A later run finds a package by its revisions that hold a served CRD, so those go last.
        for holds_served in [false, true] {
            let due = revisions.iter().filter(is_due).filter(|it| survey.holds_served(it) == holds_served);
            steps.delete("Delete their revisions, and keep what they own", due);
        }
    }
    steps.write("Pause the definitions again", definitions.iter().filter(unpaused), pause);
    steps.delete("Delete the definitions, and keep their CRDs", definitions.iter());

    let scaled_up = deployments.iter().filter(|it| it.is_scaled_up());
    steps.write_final("Scale upjet to zero", scaled_up, |_, _| {
        Request::Merge(json!({"spec": {"replicas": 0}}))
    });
    let running = survey.running_deployments().chain(pods);
    steps.wait("Wait until upjet's pods are gone", running, "Check the pod's node");
    steps.write("Take the protection off, and leave no owner", crds.iter(), release);
    steps.write("Take the label off", deployments.iter(), |_, item| {
        metadata(item, json!({"labels": {TAKE_OVER: null}}))
    });
    steps.1.into_iter().filter(|step| !step.items.is_empty()).collect()
}

/// The packages in groups. Crossplane installs one again if it goes while a revision in the Lock depends on it.
fn dependents_first(survey: &Survey) -> Vec<BTreeSet<&str>> {
    let entries = |package: &str| {
        let revisions = survey.revisions.iter().filter(|revision| revision.package() == package);
        let names: Vec<_> = revisions.map(|revision| revision.object.name()).collect();
        survey.lock.iter().filter(move |entry| names.iter().any(|name| entry["name"] == *name))
    };
    let needs = |dependent: &str, package: &str| {
        let mut needed = entries(dependent).flat_map(|entry| items(&entry["dependencies"]));
        needed.any(|needed| entries(package).any(|entry| entry["source"] == needed["package"]))
    };
    let mut left: BTreeSet<_> = survey.revisions.iter().map(Item::package).collect();
    let mut groups = Vec::new();
    while !left.is_empty() {
        let is_free = |package: &&str| !left.iter().any(|other| needs(other, package));
        // Crossplane installs nothing while its packages depend on each other in a circle.
        let free =
            Some(left.iter().copied().filter(is_free).collect::<BTreeSet<_>>()).filter(|it| !it.is_empty());
        let group = free.unwrap_or_else(|| left.clone());
        left = &left - &group;
        groups.push(group);
    }
    groups
}

fn metadata(item: &Item, changes: Json) -> Request {
    Request::Merge(item.object.metadata_patch(changes))
}

fn pause(_: &Survey, item: &Item) -> Request {
    metadata(item, json!({"annotations": {PAUSED: "true"}}))
}

/// One that is paused already is written too, which also brings it to the storage version while the webhook answers.
///
/// It applies to any version of the object, which a composition and upjet may be rewriting in turn.
fn pause_object(_: &Survey, item: &Item) -> Request {
    let mark = if item.object.is_marked(PAUSED) { WAS_PAUSED } else { "paused" };
    Request::Merge(json!({"metadata": {"labels": {TAKE_OVER: mark}, "annotations": {PAUSED: "true"}}}))
}

fn mark(_: &Survey, item: &Item) -> Request {
    metadata(item, json!({"labels": {TAKE_OVER: "stop"}}))
}

fn protect(survey: &Survey, item: &Item) -> Request {
    let anchor = json!({"apiVersion": "v1", "kind": "Namespace", "name": ANCHOR, "uid": survey.anchor});
    metadata(item, json!({"ownerReferences": Vec::from_iter(item.object.owners().chain([&anchor]))}))
}

/// The reference to kube-system must not stay: restored into another cluster, the CRD would have an owner that is gone.
fn release(_: &Survey, item: &Item) -> Request {
    metadata(item, json!({"ownerReferences": null}))
}
