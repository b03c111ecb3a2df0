//! A manifest written for provider-pagerduty, served through a stand-in for the pagerduty provider.

use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::fake::Hosted;

use crate::world::{run, stack};

const ROUTER: &str = r#"
apiVersion: event.pagerduty.crossplane.io/v1alpha1
kind: OrchestrationRouter
metadata:
  name: alerts
spec:
  providerConfigRef:
    name: on-call
  forProvider:
    eventOrchestration: monitoring
    catchAll:
      - index: "0"
        actions: [{index: "0", routeTo: unrouted}]
    set:
      - index: "0"
        id: start
        rule:
          - index: "0"
            label: Databases
            actions: [{index: "0", routeTo: PDATA}]
            condition:
              - {index: "0", expression: event.summary matches part 'database'}
              - {index: "1", expression: event.source matches part 'db'}
          - index: "1"
            label: Web
            actions: [{index: "0", routeTo: PWEB}]
            condition:
              - {index: "0", expression: event.summary matches part 'www'}
              - {index: "1", expression: event.severity matches 'critical'}
"#;

/// The expressions of each rule, in order.
fn expressions(router: &Json) -> Json {
    let items = |list: &Json| list.as_array().cloned().unwrap_or_default().into_iter();
    let of_rule = |rule: Json| items(&rule["condition"]).map(|it| it["expression"].clone()).collect::<Json>();
    items(&router["set"][0]["rule"]).map(of_rule).collect()
}

#[test]
fn a_router_with_two_indexed_rules_of_two_conditions_is_ready_with_every_item_in_its_status() {
    let stack = stack();
    run(async {
        let cloud = Hosted::start(json!({"token": "on-call-token"})).await?;
        let pair = stack.pair("on-call", "pagerduty_event_orchestration_router");
        let trestle = pair.stand_in("pagerduty")?.start().await?;
        stack.secret("on-call", "credentials", r#"{"token": "on-call-token"}"#).await?;
        let secret_ref = json!({"namespace": "default", "name": "on-call", "key": "credentials"});
        let config = json!({
            "apiVersion": "pagerduty.crossplane.io/v1beta1",
            "kind": "ProviderConfig",
            "metadata": {"name": "on-call"},
            "spec": {
                "credentials": {"source": "Secret", "secretRef": secret_ref},
                "config": {"apiUrlOverride": format!("http://{}", cloud.address())},
            },
        });
        stack.apply(config).await?;

        let router = trestle.apply(ROUTER).await?;
        let ready = router.settled().await?;
        let in_cloud = cloud.get("/pagerduty_event_orchestration_router/monitoring");
        let expected = json!([
            ["event.summary matches part 'database'", "event.source matches part 'db'"],
            ["event.summary matches part 'www'", "event.severity matches 'critical'"],
        ]);
        assert_eq!(expressions(&in_cloud), expected);
        assert_eq!(expressions(ready.at("/status/atProvider")), expected);
        for (n, service) in ["PDATA", "PWEB"].into_iter().enumerate() {
            let rule = ready.at(&format!("/status/atProvider/set/0/rule/{n}"));
            assert_eq!(rule["actions"][0]["routeTo"], service);
            assert!(rule["id"].is_string() && rule["id"] == in_cloud["set"][0]["rule"][n]["id"], "{rule}");
        }
        assert_eq!(ready.text("/status/atProvider/catchAll/0/actions/0/routeTo"), "unrouted");
        assert_eq!(ready.external_name(), "monitoring");

        assert!(router.reconcile().await?.is_settled());
        assert_eq!(cloud.traffic.writes("monitoring"), [Method::POST]);
        Ok(())
    });
}
