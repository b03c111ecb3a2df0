//! A record that cannot be read stalls its own object, one that is large is split, and nothing is thrown away.

use anyhow::{Context, Result};
use http::Method;
use serde_json::json;
use trestle_tests::{Mark, Object, Stack, examples, until};
use uuid::Uuid;

use crate::world::{assert_mentions, story};

/// The Secret that holds the record of a REST object.
async fn record_of(stack: &Stack, pair: &str, object: &str) -> Result<Object> {
    let namespace = format!("trestle-{pair}");
    let secrets = stack.cluster.kubectl(&["get", "secrets", "-n", &namespace, "-o", "name"]).await?;
    let prefix = format!("object-default-{object}-");
    let mut names = secrets.lines().map(|line| line.trim_start_matches("secret/"));
    let name = names.find(|name| name.starts_with(&prefix)).context("no record")?;
    let metadata = json!({"namespace": namespace, "name": name});
    stack.apply(json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata})).await
}

#[test]
fn a_corrupt_record_and_one_of_a_newer_format_stall_their_own_objects_and_are_never_overwritten() {
    story(async |stack, trestle| {
        let neighbour = trestle.apply(&examples::rest_object("intact")).await?;
        for (name, key, value, advice) in [
            ("garbled", "record.json.gz", "not gzip", "restore it from a backup"),
            ("futuristic", "format", "99", "run the release that wrote it"),
        ] {
            let writes = || stack.rest.traffic.writes(&format!("^/{name}"));
            let widget = trestle.apply(&examples::rest_object(name)).await?;
            widget.settled().await?;
            let record = record_of(stack, "shared", name).await?;
            let backup = record.get().await?;
            let spoilt = record.set_key(key, value).await?;

            let stalled = widget.condition("Ready", "False", "RecordLost").await?;
            assert_mentions(&stalled.condition("Ready").message, spoilt.text("/metadata/name"));
            assert_mentions(&stalled.condition("Ready").message, advice);
            let edit = json!({"data": json!({"colour": name}).to_string()});
            widget.edit(edit.clone()).await?;
            neighbour.edit(edit).await?;
            neighbour.settled().await?;
            assert_eq!(stack.rest.list("/intact")[0]["colour"], name);
            widget.delete().await?;
            let kept = widget.reconcile().await?;
            assert!(kept.is("Stalled", "True", "RecordLost"), "{kept:?}");
            assert_eq!(Mark::at(&record.get().await?), Mark::at(&spoilt));
            assert_eq!(writes(), [Method::POST]);

            record.patch(json!({"data": backup.at("/data")})).await?;
            widget.gone().await?;
            assert_eq!(writes(), [Method::POST, Method::DELETE]);
        }
        Ok(())
    });
}

/// Text that hardly compresses, for about so many Secrets.
fn noise(secrets: usize) -> String {
    (0..secrets * 50_000).map(|_| Uuid::new_v4().simple().to_string()).collect()
}

async fn parts(stack: &Stack, pair: &str) -> Result<usize> {
    let (namespace, selector) = (format!("trestle-{pair}"), "type=trestle.dev/record-part");
    let arguments = ["get", "secrets", "-n", &namespace, "--field-selector", selector, "-o", "name"];
    Ok(stack.cluster.kubectl(&arguments).await?.lines().count())
}

#[test]
fn a_create_whose_state_is_too_large_for_a_secret_is_recorded_in_several() {
    story(async |stack, _| {
        let trestle = stack.pair("bulky", "restapi_object").start().await?;
        stack.rest.impose("/bulky", json!({"attachment": noise(1)}));
        let widget = trestle.apply(&examples::rest_object("bulky")).await?;
        widget.concluded().await?;
        until("the result is recorded", async || Ok(trestle.journal().await?.is_empty().then_some(())))
            .await?;
        assert!(parts(stack, "bulky").await? > 1);

        trestle.terminate().await?;
        trestle.start().await?;
        widget.delete().await?;
        widget.gone().await?;
        assert_eq!((stack.rest.list("/bulky").len(), parts(stack, "bulky").await?), (0, 0));
        assert_eq!(stack.rest.traffic.writes("^/bulky$"), [Method::POST]);
        Ok(())
    });
}

#[test]
fn a_function_that_has_grown_too_large_for_a_secret_is_repaired_and_deleted() {
    story(async |stack, _| {
        let trestle = stack.pair("swollen", "postgresql_function").start().await?;
        let user = stack.configure_postgres("swollen").await?;
        stack.postgres.sql(&format!("CREATE SCHEMA swollen AUTHORIZATION {user}")).await?;
        let arguments = json!({"name": "f", "schema": "swollen", "returns": "text", "language": "sql", "body": "SELECT 'small'"});
        let config = json!({"kind": "ClusterProviderConfig", "name": "swollen"});
        let manifest = json!({
            "apiVersion": "postgresql.trestle.dev/v1alpha1",
            "kind": "Function",
            "metadata": {"name": "swollen"},
            "spec": {"forProvider": arguments, "providerConfigRef": config},
        });
        let function = trestle.apply(&manifest.to_string()).await?;
        function.settled().await?;
        let length = async || stack.postgres.sql("SELECT length(swollen.f())").await;
        let swell = "DO $$ BEGIN EXECUTE format('CREATE OR REPLACE FUNCTION swollen.f() RETURNS text LANGUAGE sql AS %L', \
                     (SELECT format('SELECT %L', string_agg(md5(n::text), '')) FROM generate_series(1, 80000) n)); END $$";

        stack.postgres.sql(swell).await?;
        assert_eq!(length().await?.trim(), "2560000");
        function.reconcile().await?;
        function.settled().await?;
        assert_eq!(length().await?.trim(), "5");
        until("its parts are gone", async || Ok((parts(stack, "swollen").await? == 0).then_some(()))).await?;

        stack.postgres.sql(swell).await?;
        function.delete().await?;
        function.gone().await?;
        assert!(length().await.is_err());
        assert_eq!(parts(stack, "swollen").await?, 0);
        Ok(())
    });
}
