//! An empty value that the provider stores as unset, and then takes for a change.

use serde_json::json;
use trestle_tests::{Snapshot, Tofu};

use crate::world::{assert_mentions, run, stack};

const ADVICE: &str = "Leave spec.forProvider.prefix out of the spec";

#[test]
fn opentofu_fails_the_create_of_a_pet_with_an_empty_prefix_and_would_replace_it() {
    run(async {
        let tofu = Tofu::new("random", json!({}))?.direct().await?;
        tofu.write("main.tf", r#"resource "random_pet" "blank" { prefix = "" }"#)?;
        let failure = tofu.run(&["apply", "-auto-approve"]).await.expect_err("the apply fails");
        assert_mentions(&format!("{failure:#}"), "inconsistent result after apply");
        assert_eq!(tofu.plan(&[]).await?[0]["change"]["actions"], json!(["delete", "create"]));
        Ok(())
    });
}

#[test]
fn a_pet_with_an_empty_prefix_is_created_once_and_says_what_to_leave_out() {
    let stack = stack();
    run(async {
        let trestle = stack.pair("blank", "random_pet").flag("--approval", "never").start().await?;
        let manifest = json!({
            "apiVersion": "random.trestle.dev/v1alpha1",
            "kind": "Pet",
            "metadata": {"name": "blank"},
            "spec": {"forProvider": {"prefix": ""}},
        });
        let pet = trestle.apply(&manifest.to_string()).await?;
        let stalled = pet.condition("Stalled", "True", "CreateIncomplete").await?;
        assert_mentions(&stalled.condition("Stalled").message, ADVICE);
        pet.reconcile().await?;

        pet.edit(json!({"prefix": null})).await?;
        let fits = |now: &Snapshot| now.condition("Stalled").message.contains("it fits the spec");
        pet.until("says that it fits", fits).await?;
        pet.annotate("trestle.dev/accept-incomplete", "true").await?;
        assert_eq!(pet.settled().await?.at("/status/lastOperation/sequence"), 1);

        pet.annotate("trestle.dev/approval", "replace").await?;
        pet.edit(json!({"prefix": ""})).await?;
        let held = pet.condition("Stalled", "True", "ReplacementRequired").await?;
        assert_mentions(&held.condition("Stalled").message, ADVICE);
        Ok(())
    });
}
