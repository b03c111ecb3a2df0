//! A connection Secret stops serving what is no longer true, and keeps what cannot be had again.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Stack};

use crate::world::{assert_settled, story};

/// Publishes each field of a REST object, and the answer to its create, which no import can read.
const PROFILE: &str = r#"
format: 1
provider: restapi
resources:
  restapi_object:
    kind: Object
    id: "{attr:path}/{external_name}"
    assigned: true
    external_name: "{attr:id}"
    sensitive: [api_data, create_response]
"#;
const TOKEN: &str = "attribute.api_data.token";
const PIN: &str = "attribute.api_data.pin";
const CREATE_RESPONSE: &str = "attribute.create_response";

async fn published(stack: &Stack, name: &str) -> Result<BTreeMap<String, String>> {
    stack.read_secret(name).await?.context("there is no connection Secret")
}

/// A Ready object with a token and a PIN, which it writes to the Secret of its own name.
async fn account(trestle: &Pair<'_>, name: &str) -> Result<Object> {
    let manifest = json!({
        "apiVersion": "restapi.trestle.dev/v1alpha1",
        "kind": "Object",
        "metadata": {"name": name},
        "spec": {
            "forProvider": {
                "path": format!("/{name}"),
                "data": json!({"token": "first-token", "pin": "first-pin"}).to_string(),
                "ignoreChangesTo": ["id"],
            },
            "writeConnectionSecretToRef": {"name": name},
        },
    });
    let account = trestle.apply(&manifest.to_string()).await?;
    assert_settled(&account.concluded().await?);
    Ok(account)
}

async fn set_data(account: &Object, data: Json) -> Result<()> {
    account.edit(json!({"data": data.to_string()})).await?;
    assert_settled(&account.concluded().await?);
    Ok(())
}

#[test]
fn a_dropped_key_is_removed_a_blanked_one_is_emptied_and_somebody_elses_stays() {
    story(async |stack, _| {
        let trestle = stack.pair("withdrawn", "restapi_object").profile(PROFILE)?.start().await?;
        let account = account(&trestle, "withdrawn").await?;
        let before = published(stack, "withdrawn").await?;
        assert_eq!([&before[TOKEN], &before[PIN]], ["first-token", "first-pin"]);
        let note = json!({"stringData": {"note": "mine"}}).to_string();
        stack.cluster.kubectl(&["patch", "secret", "withdrawn", "--type=merge", "-p", &note]).await?;

        set_data(&account, json!({"pin": ""})).await?;
        let after = published(stack, "withdrawn").await?;
        let value = |key: &str| after.get(key).map(String::as_str);
        assert_eq!([value(TOKEN), value(PIN), value("note")], [None, Some(""), Some("mine")]);
        Ok(())
    });
}

#[test]
fn a_key_that_only_the_create_returned_outlasts_a_lost_record_and_later_updates() {
    story(async |stack, _| {
        let trestle = stack.pair("keepsake", "restapi_object").profile(PROFILE)?.start().await?;
        let account = account(&trestle, "keepsake").await?;
        let before = published(stack, "keepsake").await?;
        assert!(before[CREATE_RESPONSE].contains("first-token"));

        trestle.controller.terminate().await?;
        trestle.lose_records().await?;
        trestle.start_controller().await?;
        assert_settled(&account.reconcile().await?);
        assert_eq!(published(stack, "keepsake").await?, before);

        set_data(&account, json!({"pin": "second-pin"})).await?;
        let after = published(stack, "keepsake").await?;
        assert_eq!(after.get(CREATE_RESPONSE), before.get(CREATE_RESPONSE));
        assert_eq!(after[PIN], "second-pin");
        assert_eq!(after.get(TOKEN), None, "the import could read this one, and the update dropped it");
        Ok(())
    });
}
