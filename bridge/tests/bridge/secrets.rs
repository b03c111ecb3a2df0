//! What the bridge tells of a failure shows the cause, and no secret.

use std::fs;

use serde_json::json;
use trestle_proto::{tfplugin6::diagnostic::Severity, v1::operation::State};

use crate::rig::scripted::{CLIENT_SECRET, Scripted, diagnostic, json_value};

#[tokio::test]
async fn a_panic_is_shown_without_anything_that_the_provider_was_told() {
    let (bridge, client, provider) = Scripted::start(6).await;
    let earlier = Scripted::create(json_value(json!({"password": "earlier-hunter2"})));
    client.apply(None, &earlier).await.unwrap();

    let flood = "[DEBUG] logged-hunter2\n".repeat(5000);
    let panic = format!(
        "panic: bad login {CLIENT_SECRET} earlier-hunter2 unmarked-hunter2 first-hunter2\n\tsecond-hunter2\n\n\
         goroutine 7 [running]:\nmain.create()"
    );
    *provider.last_words.lock() = Some(flood + &panic);
    let thing = json!({"name": "unmarked-hunter2", "password": "first-hunter2\nsecond-hunter2"});
    let lost = client.apply(Some("create"), &Scripted::create(json_value(thing))).await.unwrap_err();

    assert_eq!(bridge.state_of("create").await, Some(State::Lost));
    let stored = fs::read_to_string(bridge.journal().join("create.json")).unwrap();
    for shown in [lost.message(), &bridge.process("scripted").await.last_error, &stored] {
        assert!(shown.contains("panic: bad login (sensitive)") && shown.contains("main.create()"), "{shown}");
        assert!(!shown.contains("hunter2") && !shown.contains(CLIENT_SECRET), "{shown}");
    }
    assert!(!bridge.log().contains("hunter2"));
}

#[tokio::test]
async fn an_operation_has_one_text_for_each_diagnostic_in_order() {
    let (bridge, client, provider) = Scripted::start(6).await;
    *provider.diagnostics.lock() = vec![
        diagnostic(Severity::Warning, "Slow", "north-pole is far"),
        diagnostic(Severity::Error, "Denied", &format!("{CLIENT_SECRET} may not set hunter2")),
        diagnostic(Severity::Error, "Again", ""),
        diagnostic(Severity::Error, "Again", ""),
    ];
    let texts = async |id, thing| {
        client.apply(Some(id), &Scripted::create(json_value(thing))).await.unwrap();
        bridge.lookup(id).await.operation.unwrap().diagnostics
    };
    let denied = "Error: Denied: (sensitive) may not set (sensitive)";
    assert_eq!(
        texts("fits", json!({"password": "hunter2"})).await,
        ["Warning: Slow: north-pole is far", denied, "Error: Again", "Error: Again"]
    );

    let withheld = texts("misfit", json!({"password": ["hunter2"]})).await;
    let starts: Vec<_> = withheld.iter().map(|text| text.split_once(" (withheld").unwrap().0).collect();
    assert_eq!(starts, ["Warning:", "Error:", "Error:", "Error:"]);
}
