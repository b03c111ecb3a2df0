//! Deleting goes in reverse.

use serde_json::{Value as Json, json};
use trestle_tests::examples;

use super::{LOCAL, field, manifest, pet_from, says};
use crate::world::story;

#[test]
fn a_source_outlives_its_dependent_in_another_shard_across_a_restart_and_is_not_ready_meanwhile() {
    story(async |stack, _| {
        let trestle = stack.pair("elder", LOCAL).shard_of("family").start().await?;
        let other = stack.pair("younger", LOCAL).shard_of("family").start().await?;
        let elder = trestle.apply(&manifest("Pet", "elder", json!({}))).await?;
        let younger = other.apply(&pet_from("younger", "prefix", field("Pet", "elder", "id"))).await?;
        younger.settled().await?;

        trestle.controller.terminate().await?;
        elder.delete().await?;
        trestle.start_controller().await?;
        says(&elder, "WaitingForDependents", "Pet default/younger").await?;
        let held = elder.get().await?;
        assert!(held.is("Ready", "False", "Deleting"), "{}", held.summary());
        assert_eq!(held.text("/status/lastOperation/type"), "Create");
        says(&younger, "WaitingForReference", "Pet default/elder, which is being deleted").await?;

        younger.delete().await?;
        elder.gone().await
    });
}

#[test]
fn the_order_holds_through_an_object_that_deletes_nothing_which_is_not_ready_while_a_finalizer_keeps_it() {
    story(async |stack, _| {
        let trestle = stack.pair("through", LOCAL).start().await?;
        let after = |name, other| pet_from(name, "prefix", field("Pet", other, "id"));
        let all = [
            manifest("Pet", "through-0", json!({})),
            after("through-1", "through-0"),
            after("through-2", "through-1"),
        ];
        let [first, kept, last] = trestle.apply_all(&all.join("\n---\n")).await?;
        last.settled().await?;
        let finalizers = ["finalizer.managedresource.crossplane.io", "example.org/backup"];
        kept.patch(
            json!({"metadata": {"finalizers": finalizers}, "spec": {"managementPolicies": ["Observe"]}}),
        )
        .await?;
        last.annotate("trestle.dev/prevent-destroy", "true").await?;
        for object in [&last, &kept, &first] {
            object.delete().await?;
        }
        says(&kept, "WaitingForDependents", "The object goes once these are gone").await?;
        says(&first, "WaitingForDependents", "Pet default/through-1").await?;

        last.annotate("trestle.dev/prevent-destroy", Json::Null).await?;
        first.gone().await?;
        assert_eq!(kept.get().await?.condition("Ready").status, "False");
        Ok(())
    });
}

#[test]
fn a_reference_holds_its_target_only_while_its_own_object_is_being_deleted() {
    story(async |_, trestle| {
        trestle.establish(&examples::resource_group("reversed")).await?;
        let [network, subnet, address] = trestle.apply_all(&examples::network("reversed")).await?;
        for object in [&network, &subnet, &address] {
            object.settled().await?;
        }
        subnet.annotate("trestle.dev/prevent-destroy", "true").await?;
        network.delete().await?;
        subnet.delete().await?;
        says(&subnet, "DestroyPrevented", "trestle.dev/prevent-destroy").await?;
        says(
            &network,
            "WaitingForDependents",
            "once these are gone, or depend on it no more: Subnet reversed",
        )
        .await?;

        subnet.annotate("trestle.dev/prevent-destroy", Json::Null).await?;
        network.gone().await?;

        let [network, subnet, _] = trestle.apply_all(&examples::network("reversed")).await?;
        subnet.settled().await?;
        subnet.annotate("crossplane.io/paused", "true").await?;
        network.delete().await?;
        network.gone().await
    });
}
