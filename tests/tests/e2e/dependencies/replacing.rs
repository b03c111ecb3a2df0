//! Replacements that nobody has asked for, and those that somebody has forbidden.

use serde_json::{Value as Json, json};

use super::{LOCAL, manifest, says};
use crate::world::story;

#[test]
fn a_replacement_is_stopped_by_prevent_destroy_and_by_a_usage_even_if_it_needs_no_approval() {
    story(async |stack, _| {
        let trestle = stack.pair("guarded", LOCAL).start().await?;
        let pet = trestle.apply(&manifest("Pet", "guarded", json!({}))).await?;
        let created = pet.settled().await?;
        let guards = |annotation: Json, label: Json| json!({"metadata": {"annotations": {"trestle.dev/prevent-destroy": annotation}, "labels": {"crossplane.io/in-use": label}}});
        pet.patch(guards("true".into(), "true".into())).await?;
        pet.edit(json!({"length": 5})).await?;
        says(&pet, "DestroyPrevented", "remove the annotation trestle.dev/prevent-destroy").await?;
        pet.patch(guards(Json::Null, "true".into())).await?;
        says(&pet, "DestroyPrevented", "the label crossplane.io/in-use").await?;
        assert_eq!(pet.get().await?.external_name(), created.external_name());

        pet.patch(guards(Json::Null, Json::Null)).await?;
        assert_eq!(*pet.settled().await?.at("/status/atProvider/length"), 5);
        Ok(())
    });
}

#[test]
fn a_certificate_that_is_due_is_said_to_be_the_providers_wish_and_is_not_renewed_for_ever() {
    story(async |stack, _| {
        let trestle = stack.pair("due", LOCAL).start().await?;
        let key =
            json!({"forProvider": {"algorithm": "ED25519"}, "writeConnectionSecretToRef": {"name": "due"}});
        trestle.apply(&manifest("PrivateKey", "due", key)).await?;
        let key = json!({"name": "due", "key": "attribute.private_key_pem"});
        let fields = json!({"allowedUses": [], "validityPeriodHours": 1, "earlyRenewalHours": 2, "privateKeyPemSecretRef": key});
        let certificate =
            trestle.apply(&manifest("SelfSignedCert", "due", json!({"forProvider": fields}))).await?;

        says(&certificate, "ReplacementRequired", "The provider asks to destroy the resource").await?;
        let message = certificate.get().await?.condition("Synced").message;
        assert!(
            message.contains("status.atProvider.readyForRenewal") && !message.contains("Undo"),
            "{message}"
        );
        Ok(())
    });
}
