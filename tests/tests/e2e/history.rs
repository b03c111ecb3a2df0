//! The status and the events say who changed what, and when.

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, examples, fake::Azure, until};

use crate::world::{assert_mentions, story};

async fn told(object: &Object, words: &str) -> Result<String> {
    let find = async || {
        Ok(object.events().await?.into_iter().find(|it| it.message.contains(words)).map(|it| it.message))
    };
    until(&format!("an event says {words:?}"), find).await
}

#[test]
fn an_edit_drift_and_an_approved_replacement_each_leave_their_trace() {
    story(async |stack, trestle| {
        let group = trestle.apply(&examples::resource_group("traced")).await?;
        group.settled().await?;
        let as_ops = async |args: &[&str]| {
            let object = [args[0], "resourcegroups.azure.upbound.io", "traced", "--field-manager=ops"];
            stack.cluster.kubectl(&[&object, &args[1..]].concat()).await
        };
        as_ops(&["patch", "--type=merge", "-p", r#"{"spec": {"forProvider": {"tags": {"team": "blue"}}}}"#])
            .await?;
        let edited = group.settled().await?;
        let [edit, create] = [0, 1].map(|index| edited.at(&format!("/status/history/{index}")).clone());
        assert_eq!(
            [&edit["manager"], &edit["approved"], &create["manager"]],
            [&json!("ops"), &json!(false), &json!("user")]
        );
        assert_eq!(
            [&edit["id"], &edit["finishedAt"]],
            ["id", "finishedAt"].map(|it| &edited.at("/status/lastOperation")[it])
        );

        stack.azure.drift(&Azure::group_id("traced"), &json!({"tags": {"team": "red"}}));
        let repair = group.reconcile().await?.at("/status/history/0").clone();
        let change = json!({"path": "spec.forProvider.tags.team", "from": "red", "to": "blue", "forcesReplacement": false});
        assert_eq!(
            [&repair["trigger"], &repair["changes"], &repair["manager"]],
            [&json!("Drift"), &json!([change]), &Json::Null]
        );
        let message = told(&group, "had changed in the cloud").await?;
        assert_mentions(&message, r#"spec.forProvider.tags.team was "red" and should be "blue""#);

        group.edit(json!({"location": "northeurope"})).await?;
        let id = group
            .condition("Stalled", "True", "ReplacementRequired")
            .await?
            .text("/status/plan/id")
            .to_owned();
        as_ops(&["annotate", &format!("trestle.dev/approved-plan={id}")]).await?;
        let replaced = group.settled().await?;
        for (index, operation) in ["Create", "Delete"].into_iter().enumerate() {
            let half = replaced.at(&format!("/status/history/{index}"));
            assert_eq!(
                [&half["type"], &half["approved"], &half["manager"]],
                [&json!(operation), &json!(true), &json!("user")]
            );
        }
        assert_eq!(
            group.event("PlanApproved").await?.message,
            format!("The plan {id} (Replace) was approved by ops.")
        );
        Ok(())
    });
}

#[test]
fn a_rotation_names_who_wrote_the_secret_and_neither_password() {
    story(async |stack, trestle| {
        let [_, role] = trestle.apply_all(&examples::role("traced")).await?;
        role.settled().await?;
        let patch = r#"{"stringData": {"password": "second-password"}}"#;
        stack
            .cluster
            .kubectl(&["patch", "secret", "traced-password", "--field-manager=rotator", "-p", patch])
            .await?;
        let history = role.reconcile().await?.at("/status/history").clone();
        assert_eq!([&history[0]["trigger"], &history[0]["manager"]], ["Secret", "rotator"]);
        assert_eq!(history[0]["changes"][0]["to"], "(sensitive)");
        assert!(!history.to_string().contains("-password"), "{history}");
        Ok(())
    });
}
