//! Probes, metrics and logs say what is happening, and give nothing away.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use regex::Regex;
use rustix::process::Signal;
use serde_json::{Value as Json, json};
use trestle_tests::{examples, fake::Fault, until};

use super::{json_lines, page, paint};
use crate::{
    probes::{Port, observable},
    world::{assert_mentions, story},
};

const GVK: &str = r#"gvk="restapi.trestle.dev/v1alpha1, Kind=Object""#;

impl Port<'_> {
    /// Waits for this answer from `/readyz`, and checks that the process is alive meanwhile.
    async fn readiness(&self, status: u16) -> Result<()> {
        let has_it = async || Ok((self.0.http_get("/readyz").await?.0 == status).then_some(()));
        until(&format!("/readyz answers {status}"), has_it).await?;
        assert_eq!(self.0.http_get("/healthz").await?.0, 200);
        assert!(self.metrics().await?.ends_with("# EOF\n"));
        Ok(())
    }

    /// Waits until one scrape has all these lines. `GVK` stands for the REST object's label.
    async fn shows(&self, samples: &[&str]) -> Result<()> {
        let mut scrape = String::new();
        let has_all = async || {
            scrape = self.metrics().await?.replace(GVK, "GVK");
            Ok(samples.iter().all(|sample| scrape.lines().any(|line| line == *sample)).then_some(()))
        };
        let shown = until(&format!("the metrics show {samples:#?}"), has_all).await;
        shown.with_context(|| {
            scrape.lines().filter(|it| !it.contains("_bucket")).collect::<Vec<_>>().join("\n")
        })
    }
}

#[test]
fn neither_process_is_ready_before_it_can_work_or_while_it_drains() {
    story(async |stack, _| {
        let trestle = observable(stack, "probed", "restapi_object").await?;
        trestle.controller.spawn()?;
        let controller = Port(&trestle.controller);
        trestle.controller.logged("waiting for the providers").await?;
        controller.readiness(503).await?;

        trestle.start_bridge().await?;
        let bridge = Port(&trestle.bridge);
        bridge.readiness(200).await?;
        controller.readiness(200).await?;

        let hold = stack.rest.traffic.hold("^/probed$");
        let widget = trestle.apply(&examples::rest_object("probed")).await?;
        hold.reached().await?;
        trestle.controller.signal(Signal::TERM)?;
        controller.readiness(503).await?;
        controller.shows(&["trestle_leader 0", "trestle_operations_running 1"]).await?;
        trestle.bridge.signal(Signal::TERM)?;
        bridge.readiness(503).await?;

        hold.release();
        trestle.controller.succeeded().await?;
        trestle.bridge.succeeded().await?;
        assert_eq!(widget.get().await?.text("/status/lastOperation/state"), "Succeeded");
        Ok(())
    });
}

#[test]
fn metrics_follow_a_create_a_failure_drift_a_stall_a_crash_and_a_deletion() {
    story(async |stack, _| {
        let trestle = observable(stack, "measured", "restapi_object").await?;
        trestle.start().await?;
        let (controller, bridge) = (Port(&trestle.controller), Port(&trestle.bridge));
        controller.shows(&["trestle_leader 1", "crossplane_managed_resource_exists{GVK} 0"]).await?;

        let widget = trestle.apply(&examples::rest_object("measured")).await?;
        let path = format!("/measured/{}", widget.settled().await?.external_name());
        let created = [
            "crossplane_managed_resource_exists{GVK} 1",
            "crossplane_managed_resource_ready{GVK} 1",
            "crossplane_managed_resource_synced{GVK} 1",
            "crossplane_managed_resource_first_time_to_reconcile_seconds_count{GVK} 1",
            "crossplane_managed_resource_first_time_to_readiness_seconds_count{GVK} 1",
            r#"trestle_operation_seconds_count{GVK,type="create",outcome="succeeded"} 1"#,
            r#"trestle_queue_depth{cause="change"} 0"#,
            "trestle_operations_running 0",
        ];
        controller.shows(&created).await?;
        let applied_once = [
            r#"trestle_provider_calls_total{provider="restapi",call="ApplyResourceChange",outcome="answered"} 1"#,
            r#"trestle_provider_call_seconds_count{provider="restapi",call="ApplyResourceChange"} 1"#,
            r#"trestle_provider_restarts_total{provider="restapi"} 0"#,
            r#"trestle_provider_processes{provider="restapi"} 1"#,
            r#"trestle_journal_entries{state="succeeded"} 0"#,
        ];
        bridge.shows(&applied_once).await?;

        let fault = stack.rest.traffic.fail("^/measured/", Fault::saying("no blue"));
        paint(&widget, "blue").await?;
        widget.condition("Ready", "False", "UpdateFailed").await?;
        // A retry is held, so that the count of failures stands still.
        let hold = stack.rest.traffic.hold("^/measured/");
        drop(fault);
        hold.reached().await?;
        let retry =
            widget.get().await?.at("/status/lastOperation/sequence").as_u64().context("no sequence")?;
        let failed = [
            "crossplane_managed_resource_ready{GVK} 0",
            "crossplane_managed_resource_synced{GVK} 0",
            &format!(
                r#"trestle_operation_seconds_count{{GVK,type="update",outcome="failed"}} {}"#,
                retry - 2
            ),
            "trestle_operations_running 1",
        ];
        controller.shows(&failed).await?;
        bridge.shows(&[r#"trestle_journal_entries{state="running"} 1"#]).await?;

        trestle.kill_provider().await?;
        hold.release();
        widget.settled().await?;
        controller.shows(&[r#"trestle_operation_seconds_count{GVK,type="update",outcome="lost"} 1"#]).await?;
        let crashed = [
            r#"trestle_provider_calls_total{provider="restapi",call="ApplyResourceChange",outcome="broken"} 1"#,
            r#"trestle_provider_restarts_total{provider="restapi"} 1"#,
        ];
        bridge.shows(&crashed).await?;

        let mut drifted = stack.rest.get(&path).context("the resource is gone")?;
        drifted["colour"] = json!("rust");
        stack.rest.put(&path, drifted);
        widget.reconcile().await?;
        controller.shows(&["crossplane_managed_resource_drift_seconds_count{GVK} 1"]).await?;

        widget.annotate("crossplane.io/poll-interval", "often").await?;
        controller.shows(&[r#"trestle_stalled_objects{GVK,reason="InvalidSpec"} 1"#]).await?;
        let scrapes = controller.metrics().await? + &bridge.metrics().await?;
        assert!(!scrapes.contains("measured"), "{scrapes}");
        let (label, manual) = (Regex::new(r#"[{,](\w+)=""#)?, page("metrics.md")?);
        let labels: BTreeSet<_> = label.captures_iter(&scrapes).map(|found| found[1].to_owned()).collect();
        assert_eq!(Vec::from_iter(labels).join(" "), "call cause gvk le outcome provider reason state type");
        for family in scrapes.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.split(' ').next()) {
            assert!(manual.contains(&format!("`{family}")), "docs/metrics.md lacks {family}");
        }

        widget.annotate("crossplane.io/poll-interval", Json::Null).await?;
        controller.shows(&created).await?;
        assert!(!controller.metrics().await?.contains("trestle_stalled_objects{"));
        widget.delete().await?;
        let deleted = [
            "crossplane_managed_resource_exists{GVK} 0",
            "crossplane_managed_resource_deletion_seconds_count{GVK} 1",
        ];
        controller.shows(&deleted).await
    });
}

#[test]
fn json_logs_name_the_object_and_the_operation_in_both_processes_and_hold_no_secret() {
    story(async |stack, _| {
        let trestle = observable(stack, "logged", "postgresql_role").await?;
        trestle.start().await?;
        let [secret, role] = trestle.apply_all(&examples::role("logged")).await?;
        let created = role.settled().await?;
        secret.set_key("password", "second-password").await?;
        let rotated = role.reconcile().await?;
        let mut shown = String::new();
        for process in [&trestle.controller, &trestle.bridge] {
            shown += &Port(process).metrics().await?;
        }
        trestle.terminate().await?;

        let (controller, bridge) = (trestle.controller.logs()?, trestle.bridge.logs()?);
        for (done, reason) in [(created, "CreatedExternalResource"), (rotated, "UpdatedExternalResource")] {
            let about_it = |log| {
                let mut lines = json_lines(log);
                lines.retain(|line| line["operation"] == done.text("/status/lastOperation/id"));
                for line in &lines {
                    assert_eq!(line["object"], "Role.postgresql.trestle.dev/default/logged", "{line}");
                }
                Json::from(lines).to_string()
            };
            assert_mentions(&about_it(&controller), "operation started");
            assert_mentions(&about_it(&controller), reason);
            assert_mentions(&about_it(&bridge), "apply started");
            assert_mentions(&about_it(&bridge), "apply ended");
        }
        let shown = [shown, controller, bridge].concat();
        let admin = stack.read_secret("postgresql-default").await?.context("no Secret")?;
        for password in ["first-password", "second-password", &admin["password"]] {
            assert!(!shown.contains(password), "{password} is in {shown}");
        }
        Ok(())
    });
}
