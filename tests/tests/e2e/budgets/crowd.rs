//! Many REST objects in one collection, made and looked at in bulk.

use std::collections::HashSet;

use anyhow::{Context, Result};
use futures::{StreamExt, TryStreamExt, stream};
use kube::{
    Api, ResourceExt,
    api::{ApiResource, DynamicObject, GroupVersionKind},
    runtime::{WatchStreamExt, watcher},
};
use trestle_tests::{Snapshot, Stack, examples, until};

pub struct Crowd<'a> {
    stack: &'a Stack,
    api: Api<DynamicObject>,
    name: &'static str,
}

impl<'a> Crowd<'a> {
    /// Only an unsharded pair acts on them.
    pub async fn create(stack: &'a Stack, name: &'static str, size: usize) -> Result<Crowd<'a>> {
        let kind = ApiResource::from_gvk(&GroupVersionKind::gvk("restapi.trestle.dev", "v1alpha1", "Object"));
        let api = Api::namespaced_with(stack.cluster.client(), "default", &kind);
        let mut template: DynamicObject = serde_saphyr::from_str(&examples::rest_object(name))?;
        template.labels_mut().insert("crowd".into(), name.into());
        let create = async |n| {
            let mut member = template.clone();
            member.metadata.name = Some(format!("{name}-{n}"));
            api.create(&Default::default(), &member).await.map(drop)
        };
        stream::iter(0..size).map(create).buffer_unordered(16).try_collect::<()>().await?;
        Ok(Crowd { stack, api, name })
    }

    /// How many of their creates have reached the service.
    pub fn started(&self) -> usize {
        self.stack.rest.traffic.writes(&format!("^/{}$", self.name)).len()
    }

    pub async fn until_started(&self, count: usize) -> Result<()> {
        for goal in milestones(count) {
            let what = format!("{goal} creates of {} have started", self.name);
            until(&what, async || Ok((self.started() >= goal).then_some(()))).await?;
        }
        Ok(())
    }

    /// Waits until `holds` is true of this many at once. One watch costs far less than listing again and again.
    pub async fn until(&self, count: usize, what: &str, holds: impl Fn(&Snapshot) -> bool) -> Result<()> {
        let members = watcher::Config::default().labels(&format!("crowd={}", self.name));
        let mut versions = watcher(self.api.clone(), members).applied_objects().boxed();
        let mut matching = HashSet::new();
        for goal in milestones(count) {
            let enough = async || {
                while matching.len() < goal {
                    let version = versions.try_next().await?.context("the watch ended")?;
                    let name = version.name_any();
                    match holds(&version.into()) {
                        true => matching.insert(name),
                        false => matching.remove(&name),
                    };
                }
                Ok(Some(()))
            };
            until(&format!("{goal} of {} {what}", self.name), enough).await?;
        }
        Ok(())
    }
}

/// Each hundred gets a wait of its own, so that a busy machine fails only if it makes no headway.
fn milestones(count: usize) -> impl Iterator<Item = usize> {
    (100..count).step_by(100).chain([count])
}
