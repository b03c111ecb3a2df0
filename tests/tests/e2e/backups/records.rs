use serde_json::json;
use trestle_tests::{Tofu, examples};

use super::{lose, records};
use crate::world::{assert_mentions, story};

#[test]
fn records_are_listed_and_one_with_no_object_goes_to_opentofu_with_an_empty_plan() {
    story(async |stack, _| {
        let trestle = stack.pair("leaving", "random_password,restapi_object").start().await?;
        let password = trestle.apply(&examples::random_password("leaving")).await?;
        let widget = trestle.apply(&examples::rest_object("leaving")).await?;
        password.settled().await?;
        let id = widget.settled().await?.external_name().to_owned();
        let value = stack.read_secret("leaving-generated").await?.expect("a connection Secret");
        trestle.controller.terminate().await?;
        lose(&widget).await?;

        let table = records(stack, "leaving", &[]).await?;
        let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
        assert_eq!(rows.len(), 3, "{table}");
        assert_eq!(rows[1][..3], ["Object.restapi.trestle.dev/default/leaving", "no-object", &id]);
        assert_eq!(rows[2][..3], ["Password.random.trestle.dev/default/leaving", "managed", "-"]);

        let object = json!({"path": "/leaving", "data": r#"{"colour": "red"}"#, "ignore_changes_to": ["id"]});
        let random = json!({"length": 32, "special": false});
        // One is named by its Secret, and the other by its object.
        for (tofu, record, kind, arguments) in [
            (Tofu::restapi(&stack.rest)?, rows[1][3], "restapi_object", object),
            (Tofu::new("random", json!({}))?, rows[2][0], "random_password", random),
        ] {
            let state = records(stack, "leaving", &["--export", record, "--source", &tofu.source]).await?;
            assert_eq!(state.contains(&value["attribute.result"]), kind == "random_password");
            tofu.write("terraform.tfstate", &state)?;
            tofu.write("main.tf.json", &json!({"resource": {kind: {"leaving": arguments}}}).to_string())?;
            let plan = tofu.direct().await?.plan(&[]).await?;
            let actions: Vec<_> = plan.iter().map(|entry| &entry["change"]["actions"]).collect();
            assert_eq!(actions, [&json!(["no-op"])], "{plan:#?}");
        }

        let refusal = records(stack, "leaving", &["--export", "nothing"]).await.unwrap_err();
        assert_mentions(&format!("{refusal:#}"), "has no record nothing");
        assert_eq!(stack.rest.traffic.writes("^/leaving"), ["POST"]);
        Ok(())
    });
}
