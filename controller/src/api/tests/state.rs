use trestle_proto::{MASK, UNKNOWN_TEXT};

use super::*;

fn state(kind: &Kind) -> Value {
    let state = json!({
        "id": "/accounts/1/zones/a/servers/web", "name": "web", "password": "p", "keys": ["k"],
        "secrets": {"a/b": "s"}, "tags": {"My_tag": "t"}, "limit": [],
        "boot": [{"image_id": "i", "passphrase": "pp"}],
        "login": [{"host": "h1", "token": "t1", "certificate": "UEVN"}, {"host": "h2"}],
    });
    value(kind, state)
}

fn written_as(version: &str) -> Json {
    let writer = |version: &str, time, fields| json!({"apiVersion": format!("g/{version}"), "time": time, "fieldsV1": fields});
    json!({"apiVersion": "g/v1beta2", "metadata": {"managedFields": [
        writer(version, "2026-01-01T00:00:00Z", json!({"f:spec": {"f:forProvider": {}}})),
        writer("v1beta2", "2026-01-02T00:00:00Z", json!({"f:metadata": {}})),
    ]}})
}

#[test]
fn at_provider_has_no_nulls_or_secrets_and_takes_the_form_of_the_version_that_wrote_the_spec() {
    let kind = profiled("acme_server");
    let expected = json!({
        "id": "/accounts/1/zones/a/servers/web", "name": "web", "tags": {"My_tag": "t"}, "boot": {"imageId": "i"},
        "login": [{"host": "h1", "certificate": "UEVN"}, {"host": "h2"}],
    });
    assert_eq!(kind.at_provider(&state(&kind), &written_as("v1beta2"), &Default::default()), expected);
    assert_eq!(
        kind.at_provider(&state(&kind), &written_as("v1beta1"), &Default::default())["boot"],
        json!([{"imageId": "i"}])
    );
}

#[test]
fn a_plan_shows_the_manifests_names_with_secrets_masked() {
    let kind = profiled("acme_server");
    let show = |at: &str| kind.show(&path(at), state(&kind).at(&path(at)).unwrap());
    assert_eq!(show("boot"), json!({"imageId": "i", "passphraseSecretRef": MASK}));
    assert_eq!(["password", "keys.0", "login.0.token"].map(show), [MASK; 3]);
    assert_eq!(show("pin"), Json::Null);
    assert_eq!(kind.show(&path("id"), &Value::Unknown), UNKNOWN_TEXT);
    assert!(kind.schema.block.is_secret_at(&path("login.0.token")));
}

#[test]
fn paths_are_spelled_as_the_manifest_has_them() {
    let kind = profiled("acme_server");
    let manifest = object(
        json!({"forProvider": {"boot": [{"cache": {}, "imageIdRef": {}}]}, "initProvider": {"pool": "p"}}),
    );
    let cases = [
        ("boot.0.cache.0.size_gb", "spec.forProvider.boot[0].cache.sizeGb"),
        ("boot.0.image_id", "spec.forProvider.boot[0].imageIdRef"),
        ("keys.1", "spec.forProvider.keysSecretRef"),
        ("tags.a/b_c", "spec.forProvider.tags[\"a/b_c\"]"),
        ("port.number", "spec.forProvider.port.number"),
        ("pool", "spec.initProvider.pool"),
        ("name", "metadata.annotations[\"crossplane.io/external-name\"]"),
        ("login.0.host", "status.atProvider.login[0].host"),
    ];
    for (terraform, spelled) in cases {
        assert_eq!(kind.spell(&path(terraform), &manifest), spelled);
    }
}

#[test]
fn only_what_a_spec_could_set_may_be_inherited() {
    let kind = profiled("acme_server");
    let may = |at| kind.may_inherit(&path(at));
    assert_eq!(["tags.a", "boot.0.image_id"].map(may), [true; 2]);
    assert_eq!(["boot.0.version", "route", "name", "id", "timeouts.create", "nothing"].map(may), [false; 6]);
}

#[test]
fn connection_details_hold_every_sensitive_attribute_and_the_profiles_keys() {
    let kind = profiled("acme_server");
    let details = kind.connection_details(&state(&kind));
    let text: BTreeMap<_, _> =
        details.iter().map(|(key, bytes)| (key, str::from_utf8(bytes).unwrap())).collect();
    let expected = json!({
        "attribute.boot.0.passphrase": "pp", "attribute.key.0": "k", "attribute.login.0.token": "t1",
        "attribute.password": "p", "attribute.secret.a_b": "s",
        "certificate": "PEM", "login": "web@h1", "hosts": "h1,h2", "host.0": "h1:22", "host.1": "h2:22",
    });
    assert_eq!(json!(text), expected);
}

#[test]
fn the_secrets_that_a_status_lacks_come_back_from_the_connection_details() {
    let kind = profiled("acme_server");
    let (whole, details) = (state(&kind), kind.connection_details(&state(&kind)));
    let shown = kind.recall(&kind.at_provider(&whole, &written_as("v1beta2"), &Default::default()));
    let mut restored = kind.connection_details(&kind.with_connection_details(shown, &details));
    // A map is not restored, since its keys have lost the characters that a Secret forbids.
    restored.insert("attribute.secret.a_b".to_owned(), b"s".to_vec());
    assert_eq!(restored, details);
}

fn id(kind: &Kind, name: Option<&str>, config: Json) -> Result<Option<String>, SpecError> {
    let provider = Value::Map([("account".to_owned(), Value::String("1".into()))].into());
    kind.terraform_id(name, &value(kind, config), &provider)
}

#[test]
fn a_named_kind_makes_its_id_from_the_objects_name() {
    let kind = profiled("acme_server");
    assert_eq!(kind.default_external_name(&object(json!({}))).unwrap(), "web");
    assert_eq!(
        id(&kind, Some("web"), json!({"zone": "a"})).unwrap().unwrap(),
        "/accounts/1/zones/a/servers/web"
    );
    assert_eq!(id(&kind, Some("web"), json!({"pool": "/p"})).unwrap().unwrap(), "/p/servers/web");
    assert_says(
        id(&kind, Some("web"), json!({})),
        "spec.forProvider.zone must be set, because the ID of a VM",
    );
    assert_says(kind.terraform_id(Some("web"), &state(&kind), &Value::Null), "the ProviderConfig's account");
    assert_eq!(kind.external_name(&state(&kind)).unwrap(), "web");
}

#[test]
fn an_irregular_id_is_made_with_captures_and_cut_whatever_its_case() {
    let kind = profiled("acme_key");
    let made = id(&kind, Some("k"), json!({"vault_id": "/x/vaults/v"}));
    assert_eq!(made.unwrap().unwrap(), "https://v.example.org/keys/k/current");
    assert_says(
        id(&kind, Some("k"), json!({"vault_id": "v"})),
        "spec.forProvider.vaultId must match /vaults/",
    );
    assert_eq!(
        kind.external_name(&value(&kind, json!({"id": "https://v.example.org/KEYS/My/current"}))).unwrap(),
        "My"
    );

    let kind = profiled("acme_rule");
    assert_eq!(kind.default_external_name(&object(json!({}))), None);
    assert_eq!(kind.external_name(&value(&kind, json!({"id": "7", "team": "t"}))).unwrap(), "t:7");
    assert_eq!(id(&kind, Some("t:7"), json!({})).unwrap().unwrap(), "7");
}

#[test]
fn an_assigned_id_is_the_external_name_and_may_be_looked_up_before_there_is_one() {
    let user = json!({"team": "t", "name": "n"});
    assert_eq!(id(&plain("acme_user"), None, user.clone()).unwrap(), None);
    assert_eq!(id(&profiled("acme_user"), None, user.clone()).unwrap().unwrap(), "t:n");
    assert_eq!(id(&profiled("acme_user"), Some("u-1"), user).unwrap().unwrap(), "u-1");
    let kind = plain("acme_server");
    assert_eq!(kind.external_name(&state(&kind)).unwrap(), "/accounts/1/zones/a/servers/web");
}

#[test]
fn a_changed_external_name_has_a_place_in_the_status_and_is_handed_back_in_the_annotation() {
    let kind = profiled("acme_server");
    let status = &kind.crd()["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"];
    assert_eq!(status["properties"]["externalName"]["type"], "string");
    let handed = |status: Json| {
        let object =
            json!({"metadata": {"annotations": {"crossplane.io/external-name": "old"}}, "status": status});
        kind.handed_back(&object, &[])["metadata"]["annotations"]["crossplane.io/external-name"].take()
    };
    assert_eq!([json!({"externalName": "new"}), json!({})].map(handed), ["new", "old"]);
}
