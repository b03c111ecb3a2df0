//! Objects whose `status.history` is full, beside new ones.

use std::collections::HashSet;

use anyhow::Result;
use kube::api::Patch;
use serde_json::json;

use crate::{
    groups::{self, Groups},
    growth::restart,
    site::{NEVER, Site, Versions},
    table::{Samples, compare},
};

const OBJECTS: usize = 50;
const OPERATIONS: usize = 10;

pub async fn measure(runs: usize) -> Result<()> {
    let site = Site::unaudited().await?;
    let (trestle, mut groups) = (site.trestle(groups::TYPE).await?, Groups::new(&site));
    groups.add(OBJECTS).await?;
    let polls = async || {
        restart(&trestle, "250ms").await?;
        site.polls(OBJECTS).await?;
        let mut all = Vec::new();
        for _ in 0..runs {
            all.push(site.polls(1000).await?.cpu.trestle());
        }
        restart(&trestle, NEVER).await.map(|_| Samples::from_iter(all))
    };
    let (new, small) = (polls().await?, groups.kilobytes(&site).await?);
    for edition in 1..OPERATIONS {
        edit_all(&groups, edition).await?;
    }
    compare("CPU of controller and bridge in a poll, ms", &polls().await?, &new);
    let [large, small] = [groups.kilobytes(&site).await?, small].map(Samples::one);
    compare("Size of one object and its record, as JSON, KB", &large, &small);
    Ok(())
}

async fn edit_all(groups: &Groups, edition: usize) -> Result<()> {
    let (mut versions, mut done) = (Versions::from_now_on(&groups.api, "").await?, HashSet::new());
    let patch = Patch::Merge(json!({"spec": {"forProvider": {"tags": {"edition": edition.to_string()}}}}));
    for number in 0..OBJECTS {
        groups.api.patch(&format!("group-{number}"), &Default::default(), &patch).await?;
    }
    let all_settled = versions.until(|version| {
        done.extend(version.is_settled().then(|| version.text("/metadata/name").to_owned()));
        done.len() == OBJECTS
    });
    all_settled.await.map(drop)
}
