//! A manifest written for provider-pagerduty, whose lists have `index` fields.

use anyhow::Result;
use serde_json::{Value as Json, json};

use crate::{Object, Pair, Stack, fake::PagerDuty};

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

/// Applies the router's ProviderConfig, for the API at `url`.
pub async fn configure(stack: &Stack, url: &str) -> Result<Object> {
    let credentials = json!({"token": format!("{}\n", PagerDuty::TOKEN)});
    stack.secret("on-call", "credentials", &credentials.to_string()).await?;
    let secret_ref = json!({"namespace": "default", "name": "on-call", "key": "credentials"});
    stack
        .apply(json!({
            "apiVersion": "pagerduty.crossplane.io/v1beta1",
            "kind": "ProviderConfig",
            "metadata": {"name": "on-call"},
            "spec": {
                "credentials": {"source": "Secret", "secretRef": secret_ref},
                "config": {"apiUrlOverride": url},
            },
        }))
        .await
}

/// Makes a create and an update. `in_cloud` gives the list of rules that the orchestration `monitoring` has.
pub async fn keeps_its_lists(trestle: &Pair<'_>, in_cloud: impl Fn() -> Json) -> Result<Object> {
    const RULES: &str = "/status/atProvider/set/0/rule";
    let router = trestle.apply(ROUTER).await?;
    let ready = router.settled().await?;
    let mut expected = json!([
        ["event.summary matches part 'database'", "event.source matches part 'db'"],
        ["event.summary matches part 'www'", "event.severity matches 'critical'"],
    ]);
    assert_eq!(expressions(&in_cloud()), expected);
    assert_eq!(expressions(ready.at(RULES)), expected);
    assert_eq!(ready.text("/status/atProvider/catchAll/0/actions/0/routeTo"), "unrouted");
    assert_eq!(ready.external_name(), "monitoring");

    let (read, created) = (router.reconcile().await?, in_cloud());
    assert!(read.is_settled(), "{read:?}");
    for (n, service) in ["PDATA", "PWEB"].into_iter().enumerate() {
        let rule = &read.at(RULES)[n];
        assert_eq!(rule["actions"][0]["routeTo"], service);
        assert!(rule["id"].is_string() && rule["id"] == created[n]["id"], "{rule}");
    }

    trestle.apply(&ROUTER.replace("'critical'", "'error'")).await?;
    router.settled().await?;
    expected[1][1] = "event.severity matches 'error'".into();
    let read = router.reconcile().await?;
    assert!(read.is_settled(), "{read:?}");
    assert_eq!([expressions(&in_cloud()), expressions(read.at(RULES))], [expected.clone(), expected]);
    assert_eq!(in_cloud()[1]["id"], created[1]["id"]);
    Ok(router)
}

/// The expressions of each rule, in order. The API says `conditions` where the provider says `condition`.
fn expressions(rules: &Json) -> Json {
    let items = |list: &Json| list.as_array().cloned().unwrap_or_default().into_iter();
    let of_rule = |rule: Json| {
        let conditions = rule.get("conditions").unwrap_or(&rule["condition"]);
        items(conditions).map(|it| it["expression"].clone()).collect::<Json>()
    };
    items(rules).map(of_rule).collect()
}
