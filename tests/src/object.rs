//! An object in the cluster: what a user does to it, and what a user can see of it.

use std::path::PathBuf;

use anyhow::{Context, Error, Result, anyhow};
use k8s_openapi::api::core::v1;
use kube::{
    Api, Client, ResourceExt,
    api::{DynamicObject, GroupVersionKind, ListParams, Patch, PatchParams},
    discovery::{Scope, pinned_kind},
};
use serde_json::{Value as Json, json};
use uuid::Uuid;

use crate::{Mark, Snapshot, history::History, process::tail, until};

pub struct Object {
    api: Api<DynamicObject>,
    kind: String,
    name: String,
    uid: String,
    history: History,
    /// The logs that explain a failed wait.
    logs: Vec<PathBuf>,
}

#[derive(Debug)]
pub struct Event {
    /// Normal or Warning.
    pub kind: String,
    pub reason: String,
    pub message: String,
}

impl Object {
    /// Applies a manifest server-side, with strict validation. The namespace defaults to `default`.
    pub async fn apply(client: Client, manifest: &DynamicObject, logs: Vec<PathBuf>) -> Result<Object> {
        let mut object = Object::follow(client, manifest, logs).await?;
        let params = PatchParams::apply("user").validation_strict();
        let applied = object.api.patch(&object.name, &params, &Patch::Apply(manifest)).await;
        object.uid =
            applied.with_context(|| format!("cannot apply {}", object.title()))?.uid().unwrap_or_default();
        Ok(object)
    }

    /// Waits for the object that a manifest names, which something else makes.
    pub async fn find(client: Client, manifest: &DynamicObject) -> Result<Object> {
        let mut object = Object::follow(client, manifest, Vec::new()).await?;
        let found = until(&format!("{} exists", object.title()), async || object.get_opt().await).await?;
        object.uid = found.text("/metadata/uid").to_owned();
        Ok(object)
    }

    async fn follow(client: Client, manifest: &DynamicObject, logs: Vec<PathBuf>) -> Result<Object> {
        let kind = GroupVersionKind::try_from(manifest.types.as_ref().context("the manifest has no kind")?)?;
        // Discovery trails a new CRD by a moment.
        let served = format!("{} is served in {}", kind.kind, kind.api_version());
        let (resource, about) = until(&served, async || Ok(pinned_kind(&client, &kind).await.ok())).await?;
        let namespace = manifest.metadata.namespace.as_deref().unwrap_or("default");
        let api = match about.scope {
            Scope::Cluster => Api::all_with(client, &resource),
            Scope::Namespaced => Api::namespaced_with(client, namespace, &resource),
        };

        let name = manifest.name_any();
        let history = History::record(api.clone(), &name).await?;
        Ok(Object { api, kind: kind.kind, name, uid: String::new(), history, logs })
    }

    /// Such as `Role/app`.
    pub fn title(&self) -> String {
        format!("{}/{}", self.kind, self.name)
    }

    pub async fn get(&self) -> Result<Snapshot> {
        Ok(self.api.get(&self.name).await?.into())
    }

    /// None once it is gone.
    pub async fn get_opt(&self) -> Result<Option<Snapshot>> {
        Ok(self.api.get_opt(&self.name).await?.map(Snapshot::from))
    }

    /// Sends a JSON merge patch, in which null removes a field.
    pub async fn patch(&self, patch: Json) -> Result<Snapshot> {
        let params = PatchParams { field_manager: Some("user".into()), ..Default::default() };
        Ok(self.api.patch(&self.name, &params.validation_strict(), &Patch::Merge(patch)).await?.into())
    }

    /// Patches `spec.forProvider`.
    pub async fn edit(&self, fields: Json) -> Result<Snapshot> {
        self.patch(json!({"spec": {"forProvider": fields}})).await
    }

    /// Sets an annotation, or removes it if `value` is null.
    pub async fn annotate(&self, key: &str, value: impl Into<Json>) -> Result<Snapshot> {
        self.patch(json!({"metadata": {"annotations": {key: value.into()}}})).await
    }

    /// Sets a key of a Secret.
    pub async fn set_key(&self, key: &str, value: &str) -> Result<Snapshot> {
        self.patch(json!({"stringData": {key: value}})).await
    }

    /// Asks for deletion, and does not wait for it.
    pub async fn delete(&self) -> Result<()> {
        self.api.delete(&self.name, &Default::default()).await?;
        Ok(())
    }

    pub async fn gone(&self) -> Result<()> {
        let is_gone = async || Ok(self.api.get_opt(&self.name).await?.is_none().then_some(()));
        until(&format!("{} is gone", self.title()), is_gone).await.map_err(|error| self.explain(error))
    }

    /// The first version, from the present one on, of which `holds` is true.
    pub async fn until(&self, what: &str, holds: impl Fn(&Snapshot) -> bool) -> Result<Snapshot> {
        let present = self.get().await?;
        if holds(&present) { Ok(present) } else { self.first_after(Mark::at(&present), what, holds).await }
    }

    /// The same without the watch, which for a while after a change of the CRD shows only the old schema's fields.
    pub async fn polled(&self, what: &str, holds: impl Fn(&Snapshot) -> bool) -> Result<Snapshot> {
        let look = async || Ok(Some(self.get().await?).filter(&holds));
        until(&format!("{} {what}", self.title()), look).await.map_err(|error| self.explain(error))
    }

    /// The first version after `mark` of which `holds` is true, however briefly it lasted. It sees each once.
    pub async fn first_after(
        &self,
        mut mark: Mark,
        what: &str,
        mut holds: impl FnMut(&Snapshot) -> bool,
    ) -> Result<Snapshot> {
        let find = async || {
            Ok(self.history.after(mark).into_iter().find(|version| {
                mark = Mark::at(version);
                holds(version)
            }))
        };
        until(&format!("{} {what}", self.title()), find).await.map_err(|error| self.explain(error))
    }

    pub async fn condition(&self, kind: &str, status: &str, reason: &str) -> Result<Snapshot> {
        self.until(&format!("has {kind}={status}/{reason}"), |now| now.is(kind, status, reason)).await
    }

    /// Waits until it is Ready and Synced for its present spec.
    pub async fn settled(&self) -> Result<Snapshot> {
        self.until("is Ready and Synced", Snapshot::is_settled).await
    }

    /// Waits until the work on its present spec has ended, well or badly.
    pub async fn concluded(&self) -> Result<Snapshot> {
        self.until("is Synced or has failed", |now| {
            now.is_current("Synced") && now.condition("Synced").status != "Unknown"
        })
        .await
    }

    /// Approves the plan that this version shows.
    pub async fn approve(&self, held: &Snapshot) -> Result<Snapshot> {
        self.annotate("trestle.dev/approved-plan", held.text("/status/plan/id")).await
    }

    /// Asks for a pass, and waits until the controller says that it has made one.
    pub async fn reconcile(&self) -> Result<Snapshot> {
        let token = Uuid::new_v4().to_string();
        self.annotate("crossplane.io/reconcile-requested-at", token.as_str()).await?;
        self.until("echoes the request", |now| now.text("/status/lastHandledReconcileAt") == token).await
    }

    /// Every version after `mark`, up to the present one at least.
    pub async fn versions_after(&self, mark: Mark) -> Result<Vec<Snapshot>> {
        let present = Mark::at(&self.get().await?);
        until("the watch catches up", async || Ok(self.history.has_reached(present).then_some(()))).await?;
        self.history.ensure_whole_after(mark)?;
        Ok(self.history.after(mark))
    }

    pub async fn events(&self) -> Result<Vec<Event>> {
        let params = ListParams::default().fields(&format!("involvedObject.uid={}", self.uid));
        let events = Api::<v1::Event>::all(self.api.clone().into_client()).list(&params).await?;
        let plain = |event: v1::Event| Event {
            kind: event.type_.unwrap_or_default(),
            reason: event.reason.unwrap_or_default(),
            message: event.message.unwrap_or_default(),
        };
        Ok(events.into_iter().map(plain).collect())
    }

    /// Waits for an event with this reason.
    pub async fn event(&self, reason: &str) -> Result<Event> {
        let find = async || Ok(self.events().await?.into_iter().find(|event| event.reason == reason));
        let found = until(&format!("{} has the event {reason}", self.title()), find).await;
        found.map_err(|error| self.explain(error))
    }

    fn explain(&self, error: Error) -> Error {
        let versions = self.history.after(Mark::START);
        let mut story: Vec<_> = versions.iter().map(Snapshot::summary).collect();
        story.dedup();
        let story = story[story.len().saturating_sub(15)..].join("\n");
        let last = versions.last().map(|version| format!("{version:?}")).unwrap_or_default();
        let logs: Vec<_> = self.logs.iter().map(|log| tail(log)).collect();
        anyhow!(
            "{error:#}\n--- its conditions over time\n{story}\n--- its last version\n{last}\n{}",
            logs.join("\n")
        )
    }
}
