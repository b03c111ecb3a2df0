//! `valuesFrom`, a profile's reference on a map, and a shaped connection Secret.

use anyhow::Context;
use serde_json::json;

use super::{LOCAL, field, manifest, named, pet_from, says};
use crate::world::{assert_mentions, story};

#[test]
fn a_dependent_waits_for_a_config_map_follows_it_and_keeps_what_it_has_when_it_goes() {
    story(async |stack, _| {
        let trestle = stack.pair("follower", LOCAL).start().await?;
        let pet =
            trestle.apply(&pet_from("follower", "length", field("ConfigMap", "follower", "words"))).await?;
        says(
            &pet,
            "WaitingForReference",
            "spec.valuesFrom[0].from waits for ConfigMap default/follower, which does not exist",
        )
        .await?;

        let map = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "follower"}, "data": {"word": "3"}});
        let map = stack.apply(map).await?;
        says(&pet, "WaitingForReference", "whose data has no words; the nearest is word").await?;
        map.patch(json!({"data": {"words": "three"}})).await?;
        says(&pet, "InvalidSpec", "spec.valuesFrom[0] gives text that does not fit: `to` takes a number")
            .await?;
        for words in [3, 4] {
            map.patch(json!({"data": {"words": words.to_string()}})).await?;
            let has_them = |now: &trestle_tests::Snapshot| {
                now.is_settled() && *now.at("/status/atProvider/length") == words
            };
            assert!(pet.until("has that length", has_them).await?.at("/spec/forProvider").is_null());
        }
        assert_eq!(pet.get().await?.text("/status/lastOperation/trigger"), "Reference");

        map.delete().await?;
        says(&pet, "WaitingForReference", "does not exist").await?;
        assert!(pet.get().await?.is("Ready", "True", "Available"));
        Ok(())
    });
}

#[test]
fn a_source_may_be_in_another_shard_or_of_a_kind_that_another_controller_serves() {
    story(async |stack, _| {
        let theirs = stack.pair("supplier", "random_pet,time_static").start().await?;
        let ours = stack.pair("customer", "random_pet").reading("time.trestle.dev").start().await?;
        let vars =
            json!({"pet": field("Pet", "supplier", "id"), "year": field("Static", "supplier", "year")});
        let entry = json!({"to": "prefix", "template": "{pet}-of-{year}", "vars": vars});
        let pet = ours.apply(&manifest("Pet", "customer", json!({"valuesFrom": [entry]}))).await?;
        says(&pet, "WaitingForReference", "Pet default/supplier, which does not exist").await?;

        let time = |year| {
            manifest(
                "Static",
                "supplier",
                json!({"forProvider": {"rfc3339": format!("{year}-01-01T00:00:00Z")}}),
            )
        };
        let source = theirs.apply(&manifest("Pet", "supplier", json!({}))).await?.settled().await?;
        for year in [2001, 2002] {
            theirs.apply(&time(year)).await?;
            let prefix = format!("{}-of-{year}", source.text("/status/atProvider/id"));
            pet.until("has both values", |now| {
                now.is_settled() && now.text("/status/atProvider/prefix") == prefix
            })
            .await?;
        }
        Ok(())
    });
}

#[test]
fn each_mistake_names_its_entry_and_a_cycle_is_spelled_out_until_it_is_broken() {
    story(async |stack, _| {
        let trestle = stack.pair("mistaken", LOCAL).start().await?;
        let mut abroad = field("Pet", "other", "id");
        abroad["namespace"] = "kube-system".into();
        let deployment = json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": "web", "field": "id"});
        for (from, reason, words) in [
            (
                field("Pet", "other", "prefx"),
                "InvalidSpec",
                "[0].from.field names prefx, which is not a known field; the nearest is prefix",
            ),
            (
                field("Password", "other", "result"),
                "InvalidSpec",
                "name the key attribute.result of that Secret",
            ),
            (abroad, "InvalidSpec", "[0].from.namespace must be left out"),
            (
                field("Secret", "mistaken", "key"),
                "WaitingForSecret",
                "default/mistaken, which spec.valuesFrom[0].from names, does not exist",
            ),
            (deployment, "ReconcileError", "the cluster has no such managed resource"),
        ] {
            says(&trestle.apply(&pet_from("mistaken", "prefix", from)).await?, reason, words).await?;
        }

        let after = |name, other| manifest("Pet", name, json!({"dependsOn": [named("Pet", other)]}));
        let all =
            [after("rock", "paper"), after("paper", "scissors"), after("scissors", "rock")].join("\n---\n");
        let [rock, paper, scissors] = trestle.apply_all(&all).await?;
        let cycle = "Pet default/rock -> Pet default/paper -> Pet default/scissors -> Pet default/rock";
        says(&rock, "InvalidSpec", &format!("spec.dependsOn[0] closes a cycle: {cycle}")).await?;
        says(&paper, "InvalidSpec", "closes a cycle").await?;
        says(&scissors, "InvalidSpec", "closes a cycle").await?;
        scissors.patch(json!({"spec": {"dependsOn": null}})).await?;
        rock.settled().await.map(drop)
    });
}

#[test]
fn what_is_filled_from_a_secret_shows_nowhere_even_after_the_entry_has_gone() {
    story(async |stack, _| {
        let trestle = stack.pair("discreet", LOCAL).start().await?;
        let secret = stack.secret("discreet", "word", "first-hidden-word").await?;
        let pet =
            trestle.apply(&pet_from("discreet", "keepers.word", field("Secret", "discreet", "word"))).await?;
        assert!(pet.settled().await?.at("/status/atProvider/keepers").is_null());

        pet.annotate("trestle.dev/approval", "replace").await?;
        secret.set_key("word", "second-hidden-word").await?;
        says(&pet, "ReplacementRequired", "keepers").await?;
        pet.patch(json!({"spec": {"valuesFrom": null}})).await?;
        says(&pet, "ReplacementRequired", "keepers").await?;
        assert_mentions(&pet.get().await?.at("/status/plan/changes").to_string(), "(sensitive)");

        let versions = pet.versions_after(trestle_tests::Mark::START).await?;
        let shown = format!(
            "{versions:?}{:?}{}{}",
            pet.events().await?,
            trestle.controller.logs()?,
            trestle.bridge.logs()?
        );
        assert!(!shown.contains("hidden-word"), "{shown}");
        Ok(())
    });
}

#[test]
fn a_secret_within_a_template_does_not_show_where_the_provider_has_taken_the_text_apart() {
    story(async |stack, trestle| {
        let secret = stack.secret("parsed", "word", "first-hidden-word").await?;
        let vars = json!({"word": field("Secret", "parsed", "word")});
        let entry =
            json!({"to": "data", "template": r#"{{"plain": "shown", "word": {word|json}}}"#, "vars": vars});
        let spec =
            json!({"forProvider": {"path": "/parsed", "ignoreChangesTo": ["id"]}, "valuesFrom": [entry]});
        let object = json!({"apiVersion": "restapi.trestle.dev/v1alpha1", "kind": "Object", "metadata": {"name": "parsed"}, "spec": spec});
        let object = trestle.apply(&object.to_string()).await?;
        assert_eq!(object.settled().await?.text("/status/atProvider/apiData/plain"), "shown");
        secret.set_key("word", "second-hidden-word").await?;
        object.reconcile().await?;
        secret.delete().await?;
        says(&object, "WaitingForSecret", "does not exist").await?;

        let shown = format!("{:?}", object.versions_after(trestle_tests::Mark::START).await?);
        assert!(!shown.contains("hidden-word"), "{shown}");
        Ok(())
    });
}

#[test]
fn a_reference_on_a_map_takes_a_whole_map_or_one_value_under_its_targets_name() {
    const PROFILE: &str = "{format: 1, provider: random, resources: {
        random_string: {refs: {keepers: time_static.triggers}}, random_integer: {refs: {keepers: time_static.year}}}}";
    story(async |stack, _| {
        let trestle = stack
            .pair("mapped", "random_string,random_integer,time_static")
            .profile(PROFILE)?
            .start()
            .await?;
        let fields = json!({"rfc3339": "2001-01-01T00:00:00Z", "triggers": {"team": "shop"}});
        trestle.apply(&manifest("Static", "mapped", json!({"forProvider": fields}))).await?;
        for (kind, mut fields, keepers) in [
            ("String", json!({"length": 4}), json!({"team": "shop"})),
            ("Integer", json!({"min": 1, "max": 6}), json!({"mapped": "2001"})),
        ] {
            fields["keepersRef"] = json!({"name": "mapped"});
            let object = json!({
                "apiVersion": "random.trestle.dev/v1alpha1", "kind": kind, "metadata": {"name": "mapped"}, "spec": {"forProvider": fields},
            });
            assert_eq!(
                *trestle.apply(&object.to_string()).await?.settled().await?.at("/status/atProvider/keepers"),
                keepers
            );
        }
        Ok(())
    });
}

#[test]
fn a_shaped_connection_secret_has_its_type_and_its_keys_and_nothing_else() {
    story(async |stack, _| {
        let trestle = stack.pair("shaped", LOCAL).start().await?;
        let key = json!({"forProvider": {"algorithm": "ED25519"}, "writeConnectionSecretToRef": {"name": "shaped-key"}});
        trestle.apply(&manifest("PrivateKey", "shaped", key)).await?;
        let spec = json!({
            "forProvider": {"allowedUses": [], "validityPeriodHours": 1},
            "valuesFrom": [{"to": "privateKeyPem", "from": field("Secret", "shaped-key", "attribute.private_key_pem")}],
            "writeConnectionSecretToRef": {"name": "shaped"},
        });
        let certificate = trestle.apply(&manifest("SelfSignedCert", "shaped", spec)).await?;
        let created = certificate.settled().await?;

        let shape = json!({"type": "kubernetes.io/tls", "keys": {"tls.crt": "{certPem}", "tls.key": "{privateKeyPem}"}});
        certificate.patch(json!({"spec": {"connectionSecretTemplate": shape}})).await?;
        says(&certificate, "ReconcileError", "a Secret's type cannot change: delete it").await?;
        stack.cluster.kubectl(&["delete", "secret", "shaped"]).await?;
        certificate.settled().await?;
        let secret = stack.read_secret("shaped").await?.context("there is no Secret")?;
        assert_eq!(Vec::from_iter(secret.keys()), ["tls.crt", "tls.key"]);
        assert_eq!(secret["tls.crt"], created.text("/status/atProvider/certPem"));
        assert_mentions(&secret["tls.key"], "PRIVATE KEY");
        assert_eq!(
            stack.cluster.kubectl(&["get", "secret", "shaped", "-o=jsonpath={.type}"]).await?,
            "kubernetes.io/tls"
        );
        Ok(())
    });
}
