use super::*;
use crate::api::convert::settings;
use crate::api::kinds::names;

fn crd(profiled: bool, type_name: &str, name: &str) -> Json {
    build(profiled, type_name, Scope::Both)
        .unwrap()
        .crds()
        .find(|crd| crd["metadata"]["name"] == name)
        .expect(name)
}

/// The schema at a dotted path of fields, in the CRD's first version.
fn field<'a>(crd: &'a Json, dotted: &str) -> &'a Json {
    let root = &crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    dotted.split('.').fold(root, |schema, name| &schema["properties"][name])
}

fn crd_names(catalog: &Catalog) -> Vec<Json> {
    catalog.crds().map(|crd| crd["metadata"]["name"].clone()).collect()
}

#[test]
fn any_provider_gets_namespaced_kinds_in_a_group_of_its_own() {
    let catalog = build(false, "dice_*", Scope::Both).unwrap();
    let expected = ["providerconfigs", "clusterproviderconfigs", "rolls"]
        .map(|plural| format!("{plural}.dice-box.trestle.dev"));
    assert_eq!(crd_names(&catalog), expected);
    let Names { kind, version, namespaced, .. } = &catalog.kinds[0].names;
    assert_eq!((&**kind, &**version, *namespaced), ("Roll", "v1alpha1", true));
}

#[test]
fn names_follow_the_rules_and_stay_within_what_kubernetes_takes() {
    assert_eq!(
        ["public_ip_id", "kerberos_5i_read", "size_64bit"].map(names::field),
        ["publicIpId", "kerberos5IRead", "size64Bit"]
    );
    assert_eq!(
        ["x_3d_model", "x_provider_config", "solo"].map(names::kind),
        ["X3dModel", "XProviderConfig", "Solo"]
    );
    assert_eq!(
        ["Policy", "Key", "Address", "Bytes"].map(names::plural),
        ["policies", "keys", "addresses", "bytes"]
    );
    let long = |end| names::kind(&format!("x_{}{end}", "word_".repeat(20)));
    assert_eq!(long("a").len(), 59);
    assert_ne!(long("a"), long("b"));
}

#[test]
fn a_profile_gives_both_scopes_and_leaves_other_types_as_they_were() {
    let expected = [
        "providerconfigs.acme.example.org",
        "providerconfigs.acme.m.example.org",
        "clusterproviderconfigs.acme.m.example.org",
        "providerconfigs.acme.trestle.dev",
        "clusterproviderconfigs.acme.trestle.dev",
        "machines.compute.acme.example.org",
        "machines.compute.acme.m.example.org",
        "settings.acme.trestle.dev",
    ];
    assert_eq!(crd_names(&build(true, "acme_server, acme_setting", Scope::Both).unwrap()), expected);
    assert_eq!(crd_names(&build(true, "acme_server", Scope::Cluster).unwrap()), [expected[0], expected[5]]);
    assert!(profiled("acme_user").local_only && !profiled("acme_key").local_only);
}

#[test]
fn a_choice_that_cannot_be_served_is_refused_with_the_way_out() {
    assert_says(
        build(false, "acme_sever", Scope::Both),
        "'acme_sever' matches no resource type; the nearest are acme_server,",
    );
    let by_rule = build(false, "acme_key", Scope::Cluster).unwrap();
    assert!(by_rule.kinds[0].names.namespaced);
    let mut profiles = Profiles::default();
    profiles
        .add("mine.yaml", "{format: 1, provider: acme, resources: {acme_key: {kind: Settings}}}")
        .unwrap();
    assert_says(
        Catalog::build(&providers(), &profiles, &["acme_key".into(), "acme_setting".into()], Scope::Both),
        "and acme_setting would both be 'settings'",
    );
    assert_says(build(false, " ", Scope::Both), "--resources is empty");
}

#[test]
fn what_names_a_missing_attribute_is_dropped_with_a_warning() {
    let catalog = build(true, "acme_server,acme_zone", Scope::Namespaced).unwrap();
    let [reference, identity] = &catalog.warnings[..] else { panic!("{:?}", catalog.warnings) };
    assert!(reference.starts_with("acme.yaml:") && reference.contains("refs rule for gone"), "{reference}");
    assert!(identity.contains("acme_zone is served as if it had no profile"), "{identity}");
    assert_eq!(catalog.kinds[1].names.group, "acme.trestle.dev");
}

#[test]
fn a_crd_offers_inputs_only_and_demands_none_of_them() {
    let crd = crd(false, "acme_server", "servers.acme.trestle.dev");
    let arguments = field(&crd, "spec.forProvider");
    let offered = |name: &str| !arguments["properties"][name].is_null();
    assert_eq!(["id", "login", "password", "tokenWo"].map(offered), [false; 4]);
    assert_eq!(["timeouts", "tokenWoSecretRef", "tokenWoVersion"].map(offered), [true; 3]);
    assert!(
        arguments["required"].is_null()
            && field(&crd, "spec.forProvider.port")["items"]["required"].is_null()
    );
    assert_eq!(field(&crd, "spec.forProvider.boot")["type"], "object");
    assert!(field(&crd, "spec.forProvider.passwordSecretRef.namespace").is_null());
    assert_eq!(field(&crd, "status.observedGeneration")["default"], -1);
    assert!(field(&crd, "status.atProvider")["properties"].is_null());
}

#[test]
fn versions_that_disagree_share_a_schema_that_takes_both_forms_and_drops_no_typo() {
    let crd = crd(true, "acme_server", "machines.compute.acme.example.org");
    let [old, new] = &crd["spec"]["versions"].as_array().unwrap()[..] else { panic!() };
    assert_eq!(
        (&old["schema"], &old["storage"], &new["storage"]),
        (&new["schema"], &json!(false), &json!(true))
    );
    assert!(field(&crd, "spec.forProvider.boot")["type"].is_null());
    for name in
        ["boot", "boot.cache", "boot.imageIdRef", "boot.imageIdSelector.policy", "boot.passphraseSecretRef"]
    {
        assert_eq!(
            field(&crd, &format!("spec.forProvider.{name}"))["x-kubernetes-preserve-unknown-fields"],
            true,
            "{name}"
        );
    }
    assert_eq!(
        field(&crd, "spec.forProvider.sasurlSecretRef")["required"],
        json!(["name", "key", "namespace"])
    );
}

#[test]
fn exactly_fifteen_sets_of_management_policies_are_supported() {
    let kind = plain("acme_key");
    let supported = (0..64).filter_map(|bits| {
        let chosen = settings::POLICIES.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        let policies: Vec<_> = chosen.map(|(_, name)| *name).collect();
        let rights = kind.rights(&object(json!({"managementPolicies": policies})));
        rights.ok().map(|_| policies.iter().map(|name| &name[..1]).collect::<String>())
    });
    let mut supported: Vec<_> = supported.collect();
    supported.sort();
    assert_eq!(supported.join(" "), " * O OC OCD OCDL OCL OCU OCUD OCUDL OCUL OD OL OU OUL");
}

#[test]
fn orphan_counts_only_when_the_policies_are_left_at_their_default() {
    let deletes = |spec| profiled("acme_key").rights(&object(spec)).unwrap().delete;
    assert!(deletes(json!({})));
    assert!(!deletes(json!({"deletionPolicy": "Orphan", "managementPolicies": ["*"]})));
    assert!(deletes(json!({"deletionPolicy": "Orphan", "managementPolicies": ["Observe", "Delete"]})));
}

#[test]
fn an_object_names_the_default_config_unless_its_provider_needs_none() {
    let config = |kind: Arc<Kind>, spec| kind.settings(&object(spec)).config.map(|config| config.to_string());
    assert_eq!(config(profiled("acme_key"), json!({})).unwrap(), "ProviderConfig default (acme.example.org)");
    assert_eq!(
        config(plain("acme_key"), json!({})).unwrap(),
        "ClusterProviderConfig default (acme.trestle.dev)"
    );
    let own = json!({"providerConfigRef": {"kind": "ProviderConfig", "name": "ours"}});
    assert_eq!(config(plain("acme_key"), own).unwrap(), "ProviderConfig team/ours (acme.trestle.dev)");
    assert_eq!(config(plain("dice_roll"), json!({})), None);
}

fn with_profile(resources: &str) -> Result<Catalog, CatalogError> {
    let (name, schema) =
        ProviderSchema::from_json(include_bytes!("acme.json")).unwrap().remove_entry("acme").unwrap();
    let mut profiles = Profiles::default();
    profiles.add("mine.yaml", &format!("format: 1\nprovider: acme\nresources:\n  {resources}")).unwrap();
    let providers = [Provider { name, version: String::new(), schema, data_sources: None }];
    Catalog::build(&providers, &profiles, &["acme_user".to_owned()], Scope::Both)
}

#[test]
fn a_profiles_entry_that_cannot_work_is_reported_with_its_line() {
    for (entry, words) in [
        ("acme_usr: {}", "acme has no such type; the nearest are acme_user"),
        ("acme_user: {refs: {team: acme_key.gone}}", "the reference for team reads acme_key.gone"),
        ("acme_user: {ignore_changes: {gone: {}}}", "ignore_changes rule for gone"),
    ] {
        let warnings = with_profile(entry).unwrap().warnings;
        assert!(
            warnings.iter().any(|text| text.starts_with("mine.yaml:4: ") && text.contains(words)),
            "{warnings:?}"
        );
    }
    assert_says(with_profile("acme_user: {kind: My User}"), "(mine.yaml:4): Kubernetes does not take");
}

#[test]
fn a_schema_file_saved_on_windows_gives_the_same_schema() {
    let read = |text: &str| format!("{:?}", ProviderSchema::from_json(text.as_bytes()).unwrap());
    let clean = include_str!("acme.json");
    assert_eq!(read(&format!("\u{feff}{}", clean.replace('\n', "\r\n"))), read(clean));
}

#[test]
fn only_a_local_provider_with_no_required_setting_can_do_without_a_config() {
    let is_optional = |required: bool| {
        let mut schemas: Json = serde_json::from_str(include_str!("acme.json")).unwrap();
        schemas["provider_schemas"]["example.org/acme/acme"]["provider"]["block"]["attributes"]["region"] =
            json!({"type": "string", "required": required, "optional": !required});
        let schema =
            ProviderSchema::from_json(schemas.to_string().as_bytes()).unwrap().remove("acme").unwrap();
        let providers =
            [Provider { name: "acme".into(), version: String::new(), schema, data_sources: None }];
        let mut profiles = Profiles::default();
        profiles.add("local.yaml", "{format: 1, provider: acme, local_only: true}").unwrap();
        let catalog = Catalog::build(&providers, &profiles, &["acme_key".to_owned()], Scope::Both).unwrap();
        catalog.kinds[0].config_is_optional()
    };
    assert!(is_optional(false) && !is_optional(true));
    assert!(!plain("acme_key").config_is_optional() && !profiled("acme_user").config_is_optional());
}
