//! States with something amiss: each trouble is named, and the rest is imported.

use std::fs;

use anyhow::Result;
use serde_json::{Value as Json, json};
use trestle_tests::{Ended, Pair, Scratch, fake::Azure};

use super::{at, manifests};
use crate::world::{assert_mentions, story};

fn resource(type_name: &str, name: &str, instances: Json) -> Json {
    let provider =
        format!("provider[\"example.org/acme/{}\"]", type_name.split('_').next().unwrap_or_default());
    json!({"mode": "managed", "type": type_name, "name": name, "provider": provider, "instances": instances})
}

fn pet(more: Json) -> Json {
    let mut instance = json!({"attributes": {"id": "calm-owl", "length": 2, "separator": "-"}});
    json_patch::merge(&mut instance, &more);
    instance
}

fn state(lineage: &str, resources: &[Json]) -> Vec<u8> {
    json!({"version": 4, "lineage": lineage, "resources": resources}).to_string().into()
}

async fn import(trestle: &Pair<'_>, state: &[u8], args: &[&str]) -> Result<Ended> {
    let scratch = Scratch::new()?;
    fs::write(scratch.path().join("state"), state)?;
    trestle.import(&scratch.path().join("state"), &[&["-n", "default"], args].concat()).await
}

#[test]
fn what_cannot_be_imported_is_named_by_its_address_and_the_rest_is_imported() {
    story(async |stack, _| {
        let trestle = stack.pair("shapes", "random_password,random_pet").start().await?;
        // As version 2.3 of the provider wrote it.
        let old = json!({
            "id": "none", "keepers": null, "length": 12, "lower": true, "min_lower": 0, "min_numeric": 0, "min_special": 0,
            "min_upper": 0, "number": true, "override_special": null, "result": "shapes-secret", "special": false, "upper": true,
        });
        let resources = [
            resource("random_password", "shapes_old", json!([{"schema_version": 0, "attributes": old}])),
            resource("random_pet", "shapes_a", json!([pet(json!({})), pet(json!({"deposed": "00a1"}))])),
            resource("random_pet", "shapes-a", json!([pet(json!({}))])),
            resource("random_pet", "shapes_b", json!([pet(json!({"index_key": "x", "status": "tainted"}))])),
            resource("random_pet", "shapes_c", json!([pet(json!({"schema_version": 9}))])),
            resource("random_pet", "shapes_d", json!([{"attributes_flat": {"id": "calm-owl"}}])),
            resource("random_pet", "shapes_none", json!([])),
            resource("elsewhere_thing", "shapes", json!([pet(json!({}))])),
        ];
        let ended = import(&trestle, &state("one", &resources), &["--yes"]).await?;
        for words in [
            "random_pet.shapes_a: its deposed object 00a1",
            "random_pet.shapes-a: random_pet.shapes_a becomes Pet default/shapes-a too",
            "random_pet.shapes_b[\"x\"]: it is tainted",
            "random_pet.shapes_c: a newer provider wrote it",
            "random_pet.shapes_d: it is stored as Terraform 0.11",
            "elsewhere_thing.shapes: no provider of the bridge has elsewhere_thing",
            "state rm 'random_password.shapes_old'\n",
            "Resources: 2. Lookups: 0. Not imported: 6.",
        ] {
            assert_mentions(&ended.stderr, words);
        }
        assert_eq!(ended.code, 1);

        let made = manifests(&ended.stdout)?;
        let mut password = at(&made, "random_password.shapes_old").clone();
        assert_eq!(password["spec"], json!({"forProvider": {"length": 12, "special": false}}));
        password["spec"]["writeConnectionSecretToRef"] = json!({"name": "shapes-old"});
        let ready = trestle.apply(&password.to_string()).await?.settled().await?;
        assert_eq!((ready.at("/status/lastOperation"), ready.external_name()), (&Json::Null, ""));
        assert_eq!(stack.read_secret("shapes-old").await?.unwrap()["attribute.result"], "shapes-secret");

        let other = import(&trestle, &state("two", &resources[..1]), &["--yes"]).await?;
        assert_mentions(&other.stderr, "Password default/shapes-old has the record of another resource");
        assert_eq!((other.code, other.stdout.as_str()), (1, ""));
        Ok(())
    });
}

#[test]
fn a_first_plan_that_is_not_empty_waits_for_approval() {
    story(async |stack, trestle| {
        let id = Azure::group_id("from-state");
        stack.azure.seed(&id, json!({"location": "westeurope", "tags": {"team": "edited in the portal"}}));
        let attributes =
            json!({"id": id, "name": "from-state", "location": "westeurope", "tags": {"team": "a"}});
        let subscription = &Azure::credentials()["subscriptionId"];
        let identity = json!({"name": "from-state", "subscription_id": subscription});
        let group = resource(
            "azurerm_resource_group",
            "from_state",
            json!([{"attributes": attributes, "identity": identity}]),
        );
        // As PowerShell redirects it.
        let text = format!("\u{feff}{}\r\n", String::from_utf8(state("one", &[group]))?);
        let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        let ended = import(trestle, &utf16, &["--scope", "cluster", "--yes"]).await?;
        assert_eq!(ended.code, 0, "{}", ended.stderr);

        let group = trestle.apply(&ended.stdout).await?;
        let held = group.condition("Synced", "Unknown", "WaitingForApproval").await?;
        assert_mentions(&held.condition("Synced").message, "The state came from Terraform");
        assert_eq!(stack.azure.traffic.writes("from-state").len(), 0);
        group.approve(&held).await?;
        group.settled().await?;
        assert_eq!(stack.azure.get(&id).unwrap()["tags"], json!({"team": "a"}));
        Ok(())
    });
}

#[test]
fn a_resource_that_is_not_found_is_neither_made_again_nor_forgotten() {
    story(async |stack, trestle| {
        let attributes =
            json!({"id": Azure::group_id("elsewhere"), "name": "elsewhere", "location": "westeurope"});
        let group = resource("azurerm_resource_group", "elsewhere", json!([{"attributes": attributes}]));
        let ended = import(trestle, &state("one", &[group]), &["--scope", "cluster", "--yes"]).await?;
        let stalled =
            trestle.apply(&ended.stdout).await?.condition("Stalled", "True", "TargetChanged").await?;
        assert_mentions(&stalled.condition("Stalled").message, "for the account that Terraform used");
        assert_eq!(stack.azure.get(&Azure::group_id("elsewhere")), None);
        Ok(())
    });
}

#[test]
fn a_type_outside_the_chosen_api_groups_is_named_and_left_in_the_state() {
    story(async |_, trestle| {
        let attributes = json!({"id": Azure::group_id("other"), "name": "other", "location": "westeurope"});
        let resources = [
            resource("azurerm_resource_group", "other", json!([{"attributes": attributes}])),
            resource(
                "random_password",
                "chosen",
                json!([{"schema_version": 3, "attributes": {"id": "none", "length": 8}}]),
            ),
        ];
        let ended =
            import(trestle, &state("one", &resources), &["--api-groups", "random.trestle.dev"]).await?;
        assert_mentions(&ended.stderr, "no kind in --api-groups has azurerm_resource_group");
        let kinds = Vec::from_iter(manifests(&ended.stdout)?.into_iter().map(|it| it["kind"].clone()));
        assert_eq!((ended.code, kinds), (1, vec![json!("Password")]));
        Ok(())
    });
}

#[test]
fn a_file_that_is_no_readable_state_is_refused_with_the_way_to_one() {
    story(async |_, trestle| {
        for (file, complaint) in [
            (
                r#"{"serial": 1, "meta": {}, "encrypted_data": "AAAA", "encryption_version": "v0"}"#,
                "is encrypted",
            ),
            (r#"{"version": 3, "modules": []}"#, "has version 3"),
            (r#"{"format_version": "1.0", "values": {}}"#, "not that of `show -json`"),
            (r#"{"version": 4, "resources": "hidden"}"#, "from line 1 and column"),
            (r#"{"version": 4, "resources": []}"#, "holds no resource"),
            ("", "standard input is empty"),
        ] {
            let ended = import(trestle, file.as_bytes(), &[]).await?;
            assert_mentions(&ended.stderr, complaint);
            assert!(ended.code == 1 && !ended.stderr.contains("hidden"), "{ended:?}");
        }
        Ok(())
    });
}
