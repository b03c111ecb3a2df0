//! Lets the steps go on only while nothing is refused, and every object is unchanged in a plan.

use std::collections::{BTreeSet, HashSet};

use anyhow::ensure;
use serde_json::json;

use super::refusals;
use super::survey::{Item, Survey};
use crate::commands::plan::{Output, Planner, Subject};
use crate::object::{Key, PAUSED};

pub struct Gate<'a> {
    pub planner: &'a Planner,
    /// The UID and generation of each object that this run has planned.
    pub passed: HashSet<(String, i64)>,
}

impl Gate<'_> {
    /// `thorough` also looks for objects of kinds that are not served, which takes a request for each kind.
    pub async fn check(&mut self, survey: &Survey, thorough: bool) -> anyhow::Result<()> {
        let refusals = refusals::of(survey);
        ensure!(refusals.is_empty(), "refused:\n  {}", refusals.join("\n  "));

        let version = |item: &Item| (item.object.uid().to_owned(), item.object.generation());
        let unplanned: Vec<_> =
            survey.upjets_objects().iter().filter(|it| !self.passed.contains(&version(it))).collect();
        let thorough = thorough && survey.has_upjet();
        if unplanned.is_empty() && !thorough {
            return Ok(());
        }
        let estate = self.planner.estate().await?;
        let mut subjects: Vec<_> = unplanned.iter().map(|item| as_if_resumed(item)).collect();
        if thorough {
            let groups: BTreeSet<_> =
                survey.crds.iter().filter_map(|crd| Some(crd.object.name().split_once('.')?.1)).collect();
            subjects.extend(estate.unserved(|group| groups.contains(group), None).await?);
        }
        ensure!(
            subjects.is_empty() || self.planner.plan(estate, subjects, Output::Text).await? == 0,
            "refused: every object must be unchanged. Let upjet finish, or correct those above"
        );
        self.passed.extend(unplanned.into_iter().map(version));
        Ok(())
    }
}

/// A paused object would be skipped, and it changes hands like any other.
fn as_if_resumed(item: &Item) -> Subject {
    let mut object = item.object.clone();
    if let Some(annotations) = object.0["metadata"]["annotations"].as_object_mut() {
        annotations.remove(PAUSED);
    }
    if object.0["spec"]["managementPolicies"] == json!([]) {
        object.0["spec"]["managementPolicies"] = json!(["Observe"]);
    }
    Subject {
        key: Key::from_parts(item.group(), &item.kind, item.address.namespace.as_deref(), &item.address.name),
        object: Ok(object),
    }
}
