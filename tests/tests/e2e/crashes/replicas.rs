//! Two replicas with --leader-election, each with a bridge and a journal of its own.

use anyhow::Result;
use http::Method;
use rustix::process::Signal;
use serde_json::json;
use trestle_tests::{Mark, Object, Pair, Snapshot, Stack, examples};

use super::{assert_never_ready, assert_owns_the_only_resource, held_create, journal_is_empty, rest_writes};
use crate::world::story;

const HOLDER: &str = "/spec/holderIdentity";
const RUNNER: &str = "/status/lastOperation/pod";

/// The pods `old`, which leads, and `new`, which stands by.
struct Replicas<'a> {
    old: Pair<'a>,
    new: Pair<'a>,
    old_pod: Object,
    lease: Object,
}

impl<'a> Replicas<'a> {
    async fn start(stack: &'a Stack, name: &str) -> Result<Self> {
        let replica = |pod| {
            let pair = stack.pair(&format!("{name}-{pod}"), "restapi_object").replica_of(name);
            let pair = pair.switch("--leader-election").flag("--lease", "leader").flag("--pod", pod);
            // So short that only the Pod can be why an operation is still waited for.
            pair.flag("--lost-after", "1ms").prepare()
        };
        let (old, new) = (replica("old").await?, replica("new").await?);

        let metadata = |object| json!({"namespace": format!("trestle-{name}"), "name": object});
        let bare = |api, kind, object| json!({"apiVersion": api, "kind": kind, "metadata": metadata(object)});
        let lease = stack.apply(bare("coordination.k8s.io/v1", "Lease", "leader")).await?;
        stack.apply(bare("v1", "ServiceAccount", "default")).await?;
        // No node runs them: they only say that the replicas exist.
        let pod = |name| {
            let mut pod = bare("v1", "Pod", name);
            pod["spec"] = json!({"containers": [{"name": "controller", "image": "trestle"}]});
            stack.apply(pod)
        };
        let (old_pod, _) = (pod("old").await?, pod("new").await?);

        old.start().await?;
        old.controller.logged("leading").await?;
        new.start().await?;
        Ok(Replicas { old, new, old_pod, lease })
    }

    /// The new leader works on other objects, and leaves the old one's operation alone.
    async fn assert_new_leads(&self, name: &str, widget: &Object) -> Result<()> {
        self.new.controller.logged("leading").await?;
        let other = self.new.apply(&examples::rest_object(&format!("{name}-other"))).await?;
        assert_eq!(other.settled().await?.text(RUNNER), "new");
        let waiting = widget.get().await?;
        assert!(waiting.is("AsyncOperation", "False", "Ongoing"), "{waiting:?}");
        assert_never_ready(widget).await
    }

    /// Everybody who has held the Lease, in order. Between two, the empty name means that it was released.
    async fn holders(&self) -> Result<Vec<String>> {
        let versions = self.lease.versions_after(Mark::START).await?;
        let holders = versions.iter().map(|version| version.text(HOLDER).to_owned());
        let mut holders: Vec<_> = holders.skip_while(String::is_empty).collect();
        holders.dedup();
        Ok(holders)
    }
}

#[test]
fn a_terminated_leader_hands_over_at_once_and_stays_to_record_its_operation() {
    story(async |stack, _| {
        let replicas = Replicas::start(stack, "handover").await?;
        let (widget, hold) = held_create(stack, &replicas.old, "handover").await?;

        replicas.old.controller.signal(Signal::TERM)?;
        replicas.assert_new_leads("handover", &widget).await?;
        assert_eq!(replicas.holders().await?, ["old", "", "new"]);

        hold.release();
        replicas.old.controller.succeeded().await?;
        assert!(replicas.old.journal().await?.is_empty(), "it left before its result was recorded");
        replicas.old.bridge.terminate().await?;
        replicas.old_pod.delete().await?;

        let settled = widget.settled().await?;
        assert_eq!(settled.text(RUNNER), "old");
        assert_owns_the_only_resource(stack, &settled);
        widget.edit(json!({"data": r#"{"colour": "green"}"#})).await?;
        assert_eq!(widget.settled().await?.text(RUNNER), "new");
        assert_eq!(rest_writes(stack, "handover"), [Method::POST, Method::PUT]);
        Ok(())
    });
}

#[test]
fn a_killed_leader_returns_as_a_standby_and_still_records_its_operation() {
    story(async |stack, _| {
        let replicas = Replicas::start(stack, "deposed").await?;
        let (widget, hold) = held_create(stack, &replicas.old, "deposed").await?;

        replicas.old.controller.kill().await?;
        replicas.assert_new_leads("deposed", &widget).await?;
        replicas.old.start_controller().await?;
        hold.release();

        let settled = widget.settled().await?;
        assert_eq!(settled.text(RUNNER), "old");
        assert_owns_the_only_resource(stack, &settled);
        assert_eq!(rest_writes(stack, "deposed"), [Method::POST]);
        assert_eq!(replicas.holders().await?, ["old", "new"]);
        journal_is_empty(&replicas.old).await
    });
}

#[test]
fn the_operation_of_a_dead_leader_is_given_up_only_when_its_pod_is_gone() {
    story(async |stack, _| {
        let replicas = Replicas::start(stack, "vanished").await?;
        let (widget, _hold) = held_create(stack, &replicas.old, "vanished").await?;

        replicas.old.controller.kill().await?;
        replicas.old.bridge.kill().await?;
        let is_waiting = |now: &Snapshot| now.condition("Synced").message.contains("another bridge has it");
        widget.until("waits for the other pod", is_waiting).await?;
        replicas.assert_new_leads("vanished", &widget).await?;

        replicas.old_pod.delete().await?;
        widget.condition("Stalled", "True", "CreateOutcomeUnknown").await?;
        assert_eq!(rest_writes(stack, "vanished"), [Method::POST]);
        Ok(())
    });
}
