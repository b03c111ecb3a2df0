//! `trestle-controller hand-back`: the one command that writes specs.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value as Json, json};

use super::schemas::Schemas;
use super::{Home, Selection};
use crate::api::{Kind, Pin};
use crate::cluster::{Address, Cluster, Request};
use crate::object::{CREATE_PENDING, CREATE_SUCCEEDED, Key, Object, PREVENT_DESTROY};
use crate::status::reason::{INVALID_SPEC, WAITING_FOR_APPROVAL};
use crate::status::{OperationState, READY, STALLED, SYNCED, Status, whole_second};

#[derive(clap::Args)]
pub struct HandBack {
    #[command(flatten)]
    schemas: Schemas,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    home: Home,
    /// Hand back only the objects with these labels.
    #[arg(long, env = "TRESTLE_WATCH_SELECTOR", value_name = "LABELS")]
    watch_selector: Option<String>,
    /// Write the changes. Without it they are only shown.
    #[arg(long)]
    yes: bool,
}

impl HandBack {
    pub async fn execute(self) -> anyhow::Result<()> {
        let profiles = self.selection.profiles()?;
        let catalog =
            self.selection.catalog(&self.schemas.load(&self.selection, &profiles).await?.0, &profiles)?;
        let (_, cluster) = self.home.connect().await?;
        if self.yes {
            self.check_stopped(&cluster).await?;
        }
        let (mut total, mut changed, mut failed) = (0, 0, 0);
        for kind in catalog.kinds.iter().filter(|kind| !kind.is_lookup) {
            let objects = cluster.list(&Address::all(&kind.names), self.watch_selector.as_deref()).await;
            for object in objects.with_context(|| format!("cannot list {}", kind.names.plural))? {
                let key = Key::new(&kind.names, object.namespace(), object.name());
                total += 1;
                match self.hand_back(&cluster, kind, &key, object).await {
                    Ok(differs) => changed += usize::from(differs),
                    Err(error) => {
                        failed += 1;
                        println!("{key}: error: {error:#}");
                    }
                }
            }
        }
        match self.yes {
            true => println!("Changed {changed} of {total} objects."),
            false => println!("{changed} of {total} objects would change. Nothing was written: add --yes."),
        }
        ensure!(failed == 0, "{failed} objects were not handed back");
        Ok(())
    }

    /// A running controller would overwrite the status again. It can be detected only if it holds a Lease.
    async fn check_stopped(&self, cluster: &Cluster) -> anyhow::Result<()> {
        let leases = Address::lease(&self.home.namespace, "");
        for lease in cluster.list(&leases, None).await.context("cannot list the Leases")? {
            let spec = &lease.0["spec"];
            let renewed = spec["renewTime"].as_str().and_then(|time| time.parse::<Timestamp>().ok());
            let is_recent =
                renewed.is_some_and(|at| Timestamp::now().duration_since(at) < SignedDuration::from_secs(20));
            if let Some(holder) =
                spec["holderIdentity"].as_str().filter(|_| is_recent && lease.name().contains("trestle"))
            {
                bail!("the controller {holder} still runs, with the Lease {}: stop it first", lease.name());
            }
        }
        Ok(())
    }

    /// Returns whether the object differs from what upjet needs.
    async fn hand_back(
        &self,
        cluster: &Arc<Cluster>,
        kind: &Kind,
        key: &Key,
        object: Object,
    ) -> anyhow::Result<bool> {
        let handed = handed_back(kind, &object)?;
        let mut changes = Vec::new();
        for part in ["metadata", "spec"] {
            differences(&object.0[part], &handed[part], part, &mut changes);
        }
        let status_differs = object.0["status"] != handed["status"];
        if changes.is_empty() && !status_differs {
            return Ok(false);
        }
        println!("{key}");
        changes.iter().for_each(|change| println!("    {change}"));
        if status_differs {
            println!("    status: only atProvider, Synced and Ready are kept");
        }
        if self.yes {
            let mut patch = object.metadata_patch(json!({"annotations": handed["metadata"]["annotations"]}));
            patch["spec"] = handed["spec"].clone();
            // The spec goes first: until the status is rewritten, a second run still finds what to pin.
            let written = cluster.write(&kind.names, key, Request::Merge(patch)).await?;
            cluster
                .write(&kind.names, key, Request::ReplaceStatus(written.with_status(&handed["status"])))
                .await?;
        }
        Ok(true)
    }
}

fn check_at_rest(status: &Status) -> anyhow::Result<()> {
    if status.last_operation.as_ref().is_some_and(|last| last.state == OperationState::Running) {
        bail!("an operation is still running: start the controller, and let it end");
    }
    // upjet would apply a held change without approval. An invalid spec may go, since upjet may accept it.
    let is_holding = |reason: &str| {
        reason == WAITING_FOR_APPROVAL || (status.condition(STALLED).is_some() && reason != INVALID_SPEC)
    };
    if let Some(synced) = status.condition(SYNCED).filter(|synced| is_holding(&synced.reason)) {
        bail!("it is held as {}, which upjet would not respect: resolve that first", synced.reason);
    }
    Ok(())
}

fn handed_back(kind: &Kind, object: &Object) -> anyhow::Result<Json> {
    let status = Status::of(object);
    check_at_rest(&status)?;
    let is_used = |field: &&str| !object.0["spec"][field].is_null();
    if let Some(field) = ["valuesFrom", "connectionSecretTemplate"].into_iter().find(is_used) {
        bail!("upjet has no spec.{field}, and would go on without it: replace it first");
    }
    if object.destroy_guard().is_some_and(|guard| guard.contains(PREVENT_DESTROY)) {
        bail!("upjet does not heed {PREVENT_DESTROY}: set deletionPolicy to Orphan in its place");
    }
    let pins: Vec<_> = (status.resolved_references.iter())
        .map(|resolved| Pin {
            field: &resolved.field,
            targets: resolved
                .targets
                .iter()
                .filter_map(|key| Key::parse(key))
                .map(|key| (key.namespace.as_deref().map(Into::into), key.name.to_string()))
                .collect(),
            values: &resolved.values,
        })
        .collect();
    let mut handed = kind.handed_back(&object.0, &pins);
    // upjet refuses an object whose external-create-pending is later than its external-create-succeeded.
    if status.at_provider.is_some() && object.annotation(CREATE_PENDING) > object.annotation(CREATE_SUCCEEDED)
    {
        handed["metadata"]["annotations"][CREATE_SUCCEEDED] = json!(whole_second(Timestamp::now()));
    }
    let conditions: Vec<_> = [SYNCED, READY].into_iter().filter_map(|kind| object.condition(kind)).collect();
    let mut kept =
        json!({"observedGeneration": object.0["status"]["observedGeneration"], "conditions": conditions});
    if status.at_provider.is_some() {
        kept["atProvider"] = handed["status"]["atProvider"].take();
    }
    handed["status"] = kept;
    Ok(handed)
}

fn differences(old: &Json, new: &Json, path: &str, found: &mut Vec<String>) {
    match (old, new) {
        _ if old == new => {}
        (Json::Object(_), Json::Object(members)) => {
            members
                .iter()
                .for_each(|(name, member)| differences(&old[name], member, &format!("{path}.{name}"), found));
        }
        (Json::Array(before), Json::Array(items)) if before.len() == items.len() => {
            items
                .iter()
                .enumerate()
                .for_each(|(index, item)| differences(&old[index], item, &format!("{path}[{index}]"), found));
        }
        (Json::Array(before), Json::Object(_)) if before.len() == 1 => {
            found.push(format!("{path}: a list -> an object"));
            differences(&before[0], new, path, found);
        }
        _ => found.push(format!("{path}: {old} -> {new}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn may_go(reason: &str, kinds: &[&str]) -> bool {
        let time = "2027-01-15T08:00:00Z";
        let condition =
            |kind| json!({"type": kind, "status": "False", "reason": reason, "lastTransitionTime": time});
        let conditions: Vec<_> = kinds.iter().map(condition).collect();
        check_at_rest(&Status::of(&Object(json!({"status": {"conditions": conditions}})))).is_ok()
    }

    #[test]
    fn what_is_held_back_here_is_not_handed_to_upjet() {
        assert!(!may_go("Conflict", &[STALLED, SYNCED]));
        assert!(!may_go("WaitingForApproval", &[SYNCED]));
        assert!(may_go("InvalidSpec", &[STALLED, SYNCED]));
        assert!(may_go("ReconcileError", &[SYNCED]));
    }
}
