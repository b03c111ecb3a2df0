use super::*;

/// Servers refer to keys, whose IDs are made from those of vaults.
const PROFILE: &str = r#"
format: 1
provider: acme
api: {group: acme.example.org, version: v1}
resources:
  acme_vault: {id: "/accounts/{provider:account}/vaults/{external_name}"}
  acme_key: {id: "{attr:vault_id}/keys/{external_name}", name_field: null, refs: {vault_id: acme_vault.id}}
  acme_server: {id: "{external_name}", refs: {boot.image_id: acme_key.id, members: acme_key}}
"#;

/// The configuration of a server with this spec, beside a key named `linux`.
fn stubbed(spec: Json) -> Result<Value, InputError> {
    let mut profiles = Profiles::default();
    profiles.add("profile.yaml", PROFILE).unwrap();
    let mut schemas = ProviderSchema::from_json(include_bytes!("acme.json")).unwrap().into_iter();
    let (name, schema) = schemas.find(|(name, _)| name == "acme").unwrap();
    let providers = [Provider { name, version: String::new(), schema, data_sources: None }];
    let globs = ["acme_key".to_owned(), "acme_server".to_owned()];
    let catalog = Catalog::build(&providers, &profiles, &globs, Scope::Cluster).unwrap();
    let key = json!({"metadata": {"name": "linux", "labels": {"os": "linux"}}});
    let mut server = object(spec);
    server["spec"]["initProvider"] = json!({"zone": "a", "port": [{"number": 22}]});
    catalog.kinds[1].stubbed_config(&server, &[(&catalog.kinds[0], &key)], &profiles)
}

#[test]
fn a_reference_to_a_neighbour_is_stubbed_from_its_id_pattern_and_the_rest_is_unknown() {
    let config = stubbed(json!({"forProvider": {
        "boot": {"imageIdSelector": {"matchLabels": {"os": "linux"}}},
        "membersRefs": [{"name": "linux"}, {"name": "elsewhere"}],
        "passwordSecretRef": {"namespace": "team", "name": "db", "key": "password"},
    }}))
    .unwrap();
    assert_eq!(
        config.at(&path("boot.0.image_id")).and_then(Value::as_str),
        Some("/accounts/00000000-0000-0000-0000-000000000000/vaults/example/keys/linux")
    );
    assert!(matches!([config.attr("members"), config.attr("password")], [Value::Unknown, Value::Unknown]));
    assert_eq!(config.attr("name").as_str(), Some("web"));
}

#[test]
fn what_only_the_api_server_would_refuse_is_refused_offline_too() {
    let cases = [
        (
            json!({"deletionPolcy": "Orphan"}),
            "spec.deletionPolcy is not a known field; the nearest is deletionPolicy",
        ),
        (json!({"deletionPolicy": "Keep"}), "spec.deletionPolicy must be one of Orphan, Delete"),
        (json!({"writeConnectionSecretToRef": {"name": "out"}}), "ToRef.namespace is required"),
        (json!({"managementPolicies": ["Create"]}), "add Observe"),
    ];
    for (spec, message) in cases {
        assert_says(stubbed(spec), message);
    }
    let as_list = object(json!({"managementPolicies": ["Observe"], "forProvider": {"boot": [{}]}}));
    assert_says(
        plain("acme_server").stubbed_config(&as_list, &[], &Profiles::default()),
        "spec.forProvider.boot must be an object, but is a list",
    );
}

#[test]
fn an_object_finds_its_kind_or_the_nearest_and_a_stranger_is_left_alone() {
    let catalog = build(true, "acme_server,acme_key", Scope::Both).unwrap();
    let find = |api_version: &str, kind: &str| {
        let found =
            catalog.kind_of(&json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": "a"}}));
        found.map(|kind| kind.map(|kind| kind.type_name.as_str()))
    };
    assert_eq!(find("compute.acme.example.org/v1beta1", "VM"), Ok(Some("acme_server")));
    assert_eq!(find("v1", "Secret"), Ok(None));
    assert_eq!(find("acme.example.org/v1", "ProviderConfig"), Ok(None));
    assert_says(find("compute.acme.example.org/v1", "VM"), "apiVersion must end in one of v1beta1, v1beta2");
    assert_says(find("compute.acme.example.org/v1beta1", "Vm"), "the nearest is VM.compute.acme.example.org");
    assert_says(catalog.kind_of(&json!("text")), "apiVersion is missing");
}
