//! The chart's dashboard and alert rules, judged by Prometheus.

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
};

use anyhow::{Context, Result};
use axum::{Router, extract::State};
use serde_json::{Value as Json, json};
use tokio::net::TcpListener;
use trestle_tests::{Prometheus, chart, examples, until};

use crate::{probes::observable, world::story};

/// The dashboard, and the rules' groups.
async fn rendered() -> Result<(Json, Json)> {
    let on = json!({"enabled": true});
    let values = json!({"alerts": on, "dashboard": on, "apiGroups": ["a.b"], "resourceTypes": ["*"], "providers": {"volume": {"emptyDir": {}}}});
    let all =
        chart::render(&["trestle", "-n", "ops", "--show-only", "templates/monitoring.yaml"], &values).await?;
    let [files, rules] = &all[..] else { anyhow::bail!("expected two manifests in {all:?}") };
    assert_eq!(files["metadata"]["labels"]["grafana_dashboard"], "1");
    Ok((
        serde_json::from_str(files["data"]["trestle.json"].as_str().context("no dashboard")?)?,
        rules["spec"].clone(),
    ))
}

#[test]
fn every_panel_shows_something_and_each_alert_begins_with_its_trouble() {
    story(async |stack, _| {
        let trestle = observable(stack, "graphed", "restapi_object").await?;
        trestle.start().await?;
        let ((dashboard, rules), (third, made_up)) = (rendered().await?, troubled().await?);
        let targets = [trestle.controller.http_address().await?, trestle.bridge.http_address().await?, third];
        let labels = json!({"namespace": "ops", "pod": "trestle-0"});
        let prometheus = Prometheus::start(&stack.dir().join("graphed"), &targets, &labels, &rules).await?;

        let drifting = trestle.apply(&examples::rest_object("graphed")).await?;
        let path = format!("/graphed/{}", drifting.settled().await?.external_name());
        drifting.annotate("trestle.dev/approval", "always").await?;
        let mut drifted = stack.rest.get(&path).context("the resource is gone")?;
        drifted["colour"] = json!("rust");
        stack.rest.put(&path, drifted);
        drifting.annotate("crossplane.io/reconcile-requested-at", "now").await?;
        let invalid = trestle.apply(&examples::rest_object("graphed-invalid")).await?;
        invalid.annotate("crossplane.io/poll-interval", "often").await?;
        let hold = stack.rest.traffic.hold("^/graphed-slow$");
        trestle.apply(&examples::rest_object("graphed-slow")).await?;
        hold.reached().await?;

        let answers = async |query: &str| {
            let query = query.replace("$namespace", "ops").replace("$__rate_interval", "1m");
            until(&format!("{query} gives a series"), async || Ok(prometheus.query(&query).await?.pop()))
                .await
        };
        for query in [
            r#"trestle_drifted_objects{reason="WaitingForApproval"} == 1"#,
            r#"trestle_waiting_objects{reason="WaitingForApproval"} == 1"#,
            "trestle_oldest_operation_seconds >= 1",
        ] {
            answers(query).await?;
        }
        let targets = dashboard["panels"]
            .as_array()
            .into_iter()
            .flatten()
            .flat_map(|it| it["targets"].as_array())
            .flatten();
        let queries = Vec::from_iter(targets.filter_map(|target| target["expr"].as_str()));
        assert_eq!(queries.len(), 13);
        for query in queries {
            answers(query).await?;
        }
        let alerts_are = async |expected: &[&str]| {
            let look = async || {
                let alerts = prometheus.query("ALERTS").await?;
                let names =
                    BTreeSet::from_iter(alerts.iter().filter_map(|it| it["metric"]["alertname"].as_str()));
                Ok(names.iter().eq(expected).then_some(()))
            };
            until(&format!("the alerts are {expected:?}"), look).await
        };
        alerts_are(&["TrestleObjectsOutOfSync", "TrestleObjectsStalled"]).await?;
        hold.release();
        trestle.controller.terminate().await?;
        made_up.store(1, Ordering::Relaxed);
        alerts_are(&["TrestleFallingBehind", "TrestleHasNoLeader", "TrestleProviderCrashing"]).await
    });
}

/// Serves what would take long to bring about: a long queue and ever more crashes, once its counter is above 0.
async fn troubled() -> Result<(String, Arc<AtomicUsize>)> {
    let (listener, counter) = (TcpListener::bind("127.0.0.1:0").await?, Arc::new(AtomicUsize::new(0)));
    let metrics = async |State(counter): State<Arc<AtomicUsize>>| {
        let count = counter
            .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |it| (it > 0).then_some(it + 1))
            .unwrap_or(0);
        format!("trestle_provider_restarts_total {count}\ntrestle_queue_depth {}\n", count * 100)
    };
    let address = listener.local_addr()?.to_string();
    tokio::spawn(
        axum::serve(listener, Router::new().fallback(metrics).with_state(counter.clone())).into_future(),
    );
    Ok((address, counter))
}
