//! The writes of a create.

use anyhow::Result;
use regex::Regex;
use serde_json::json;
use trestle_tests::{Object, Pair, examples};

use super::requests;
use crate::world::alone;

const CREATE: [&str; 8] = [
    "patch resourcegroups/NAME",         // the finalizer
    "create records",                    // the intent
    "update resourcegroups/NAME/status", // Ongoing
    "update records/NAME",               // the result
    "patch resourcegroups/NAME",         // the external name
    "update records/NAME",               // what the read and the plan after it found
    "update resourcegroups/NAME/status", // Ready
    "create events",
];
const COUNT_USERS: &str = "update providerconfigs/default/status";

/// The writes that it takes to make the config's `nth` user, apart from the one that counts it.
async fn writes_to_create(trestle: &Pair<'_>, config: &Object, nth: u64, yaml: &str) -> Result<Vec<String>> {
    let earlier = requests(trestle)?.len();
    let group = trestle.apply(yaml).await?;
    group.settled().await?;
    group.event("CreatedExternalResource").await?;
    config.until("counts it", |now| now.at("/status/users") == nth).await?;

    let (prefix, name) =
        (Regex::new(r"^.*/v1(beta1)?/(namespaces/default/)?|\?.*")?, Regex::new("[^/]*frugal[^/]*")?);
    let mut writes = Vec::new();
    for request in requests(trestle)?.split_off(earlier).iter().filter(|request| request.is_write()) {
        let path =
            prefix.replace_all(&request.uri, "").replace("namespaces/trestle-system/secrets", "records");
        writes.push(format!("{} {}", request.verb, name.replace(&path, "NAME")));
    }
    assert_eq!(writes.extract_if(.., |write| write == COUNT_USERS).count(), 1, "{writes:#?}");
    Ok(writes)
}

#[test]
fn a_create_makes_eight_writes_and_a_connection_secret_is_one_more() {
    alone("frugal", async |stack| {
        let trestle = stack.pair("frugal", "azurerm_resource_group").unsharded().start().await?;
        let config = stack.configure_azure("default").await?;
        config.until("is taken up", |now| now.at("/status/users") == 0).await?;

        let plain = examples::resource_group("frugal");
        assert_eq!(writes_to_create(&trestle, &config, 1, &plain).await?, CREATE);

        let secret = json!({"namespace": "default", "name": "frugal-connection"});
        let publishing = examples::resource_group("frugal-publisher")
            .replace("spec:\n", &format!("spec:\n  writeConnectionSecretToRef: {secret}\n"));
        let expected = [&CREATE[..5], &["create secrets"], &CREATE[5..]].concat();
        assert_eq!(writes_to_create(&trestle, &config, 2, &publishing).await?, expected);
        Ok(())
    });
}
