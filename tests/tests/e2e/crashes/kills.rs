//! SIGKILL in the middle of a create, an update and a delete, of resources whose IDs follow from their names.

use anyhow::Result;
use http::Method;
use serde_json::json;
use trestle_tests::{
    Mark, Object, Pair, Snapshot, Stack, examples,
    fake::{Azure, Hold},
};

use super::{assert_never_ready, journal_is_empty};
use crate::world::story;

const RESOURCES: &str = "azurerm_resource_group";

/// Three resource groups, each with an operation that has reached Azure and has no answer yet.
struct Midway<'a> {
    stack: &'a Stack,
    name: &'a str,
    created: Object,
    updated: Object,
    deleted: Object,
    edited: Mark,
    holds: Vec<Hold>,
}

impl<'a> Midway<'a> {
    async fn reach(stack: &'a Stack, trestle: &Pair<'_>, name: &'a str) -> Result<Self> {
        let group = async |role| trestle.apply(&examples::resource_group(&format!("{name}-{role}"))).await;
        let (updated, deleted) = (group("updated").await?, group("deleted").await?);
        updated.settled().await?;
        deleted.settled().await?;

        let hold = |role| stack.azure.traffic.hold(&format!("/{name}-{role}$"));
        let holds = Vec::from(["created", "updated", "deleted"].map(hold));
        let created = group("created").await?;
        let edited = Mark::at(&updated.edit(json!({"tags": {"team": "storage"}})).await?);
        deleted.delete().await?;
        for hold in &holds {
            hold.reached().await?;
        }
        Ok(Midway { stack, name, created, updated, deleted, edited, holds })
    }

    /// Lets Azure finish. Until now, nothing may have been shown as done.
    async fn release(&mut self) -> Result<()> {
        assert_never_ready(&self.created).await?;
        for version in self.updated.versions_after(self.edited).await? {
            assert!(!version.is_settled(), "{version:?}");
        }
        assert_eq!(self.deleted.get().await?.items("/metadata/finalizers").len(), 1);
        self.holds.clear();
        Ok(())
    }

    /// Every change is made with no write repeated, and the new group is really the object's own.
    async fn assert_recovers(self, trestle: &Pair<'_>, last_operation: &str) -> Result<()> {
        let id = |role| Azure::group_id(&format!("{}-{role}", self.name));
        let writes = |role| self.stack.azure.traffic.writes(&format!("{}$", id(role)));
        for object in [&self.created, &self.updated] {
            let settled = object.settled().await?;
            assert!(settled.is("LastAsyncOperation", "True", last_operation), "{settled:?}");
        }
        self.deleted.gone().await?;

        assert_eq!(self.stack.azure.get(&id("updated")).unwrap()["tags"]["team"], "storage");
        assert_eq!(self.stack.azure.get(&id("deleted")), None);
        assert_eq!(writes("created"), [Method::PUT]);
        assert_eq!(writes("updated"), [Method::PUT, Method::PATCH]);
        assert_eq!(writes("deleted"), [Method::PUT, Method::DELETE]);

        self.created.delete().await?;
        self.created.gone().await?;
        assert_eq!(self.stack.azure.get(&id("created")), None);
        journal_is_empty(trestle).await
    }
}

#[test]
fn a_killed_controller_rejoins_its_create_update_and_delete() {
    story(async |stack, _| {
        let trestle = stack.pair("killed-controller", RESOURCES).start().await?;
        let mut midway = Midway::reach(stack, &trestle, "killed-controller").await?;

        trestle.controller.kill().await?;
        trestle.start_controller().await?;
        trestle.establish(&examples::resource_group("killed-controller-later")).await?;
        midway.release().await?;
        midway.assert_recovers(&trestle, "Success").await
    });
}

#[test]
fn after_a_killed_bridge_the_cloud_is_read_and_no_write_is_repeated() {
    story(async |stack, _| {
        let trestle = stack.pair("killed-bridge", RESOURCES).start().await?;
        let mut midway = Midway::reach(stack, &trestle, "killed-bridge").await?;

        trestle.bridge.kill().await?;
        let is_in_doubt =
            |now: &Snapshot| now.condition("Synced").message.contains("is not known to have ended");
        for object in [&midway.created, &midway.updated, &midway.deleted] {
            object.until("says that its outcome is not known", is_in_doubt).await?;
        }
        midway.release().await?;
        trestle.start_bridge().await?;
        midway.assert_recovers(&trestle, "Superseded").await
    });
}

#[test]
fn after_a_killed_provider_the_cloud_is_read_and_no_write_is_repeated() {
    story(async |stack, _| {
        let trestle = stack.pair("killed-provider", RESOURCES).start().await?;
        let mut midway = Midway::reach(stack, &trestle, "killed-provider").await?;

        trestle.kill_provider().await?;
        // The bridge starts another by itself, which must find the cloud at rest.
        midway.holds.clear();
        midway.assert_recovers(&trestle, "Superseded").await
    });
}
