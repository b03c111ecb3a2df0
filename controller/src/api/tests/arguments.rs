use super::*;

/// A server with what is required of it, and `fields` over that.
fn server(kind: &Kind, fields: Json) -> Json {
    let mut all = json!({"zone": "a", "port": [{"number": 22}]});
    if kind.names.namespaced {
        all["name"] = "web".into();
    }
    all.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object(json!({"forProvider": all}))
}

fn desired(kind: &Kind, fields: Json, secrets: &Secrets) -> Result<Desired, InputError> {
    kind.arguments(&server(kind, fields))?.resolve(Some("web"), &with(secrets.clone()))
}

fn config(kind: &Kind, fields: Json) -> Json {
    desired(kind, fields, &Secrets::new()).unwrap().config.to_plain_json()
}

#[test]
fn a_manifest_becomes_a_whole_configuration_that_survives_the_wire() {
    let kind = plain("acme_server");
    let fields = json!({
        "size64Bit": 0.1, "tags": {"Team.io/cost_center": "7"}, "boot": {"cache": {"sizeGb": 4}},
        "volumes": {"my_Data": {"sizeGb": 1}}, "extra": {"as_typed": [1, "a"]}, "timeouts": {"create": "5m"},
        "hook": [{"body": 1}, {"body": ["a"]}],
    });
    let config = desired(&kind, fields, &Secrets::new()).unwrap().config;
    let ty = kind.schema.ty();
    assert_eq!(Value::from_msgpack(&config.to_msgpack(ty).unwrap(), ty).unwrap(), config);
    let json = config.to_plain_json();
    assert_eq!(json["size_64bit"], 0.1);
    assert_eq!(json["tags"], json!({"Team.io/cost_center": "7"}));
    assert_eq!(
        json["boot"],
        json!([{"cache": [{"size_gb": 4}], "image_id": null, "passphrase": null, "version": null}])
    );
    assert_eq!(json["volumes"], json!({"my_Data": {"size_gb": 1}}));
    assert_eq!(
        (&json["extra"], &json["hook"]),
        (&json!({"as_typed": [1, "a"]}), &json!([{"body": 1}, {"body": ["a"]}]))
    );
}

#[test]
fn leaving_out_an_attribute_of_blocks_is_not_emptying_it() {
    let kind = plain("acme_server");
    let omitted = config(&kind, json!({}));
    assert_eq!((&omitted["route"], &omitted["boot"]), (&Json::Null, &json!([])));
    assert_eq!(config(&kind, json!({"route": []}))["route"], json!([]));
    assert_eq!(
        config(&kind, json!({"route": [{"cost": 1}]}))["route"],
        json!([{"cost": 1, "next_hop": null}])
    );
}

#[test]
fn a_list_of_one_and_an_object_mean_the_same_and_an_index_means_nothing() {
    let kind = profiled("acme_server");
    let lists = json!({"boot": [{"cache": [{"sizeGb": 4}]}], "limit": [{"cpu": 2}], "port": [{"number": 22, "index": "0"}]});
    let objects = config(&kind, json!({"boot": {"cache": {"sizeGb": 4}}, "limit": {"cpu": 2}}));
    assert_eq!(config(&kind, lists), objects);
    assert_eq!(objects["name"], "web");
}

#[test]
fn a_mistake_is_reported_at_the_manifests_own_path() {
    let kind = profiled("acme_server");
    let cases = [
        (json!({"boot": [{"verison": "1"}]}), "boot[0].verison is not a known field; the nearest is version"),
        (json!({"boot": {"image_id": "1"}}), "boot.image_id is not a known field; the nearest is imageId"),
        (json!({"boot": [{"version": 1.30}]}), "boot[0].version must be a string, but is a number: quote it"),
        (json!({"boot": {"cache": {"sizeGb": "4"}}}), "boot.cache.sizeGb must be a number, but is a string"),
        (json!({"boot": "fast"}), "boot must be an object, but is a string"),
        (json!({"boot": [{}, {}]}), "boot has 2 items, but takes at most 1"),
        (json!({"boot": {"passphrase": "x"}}), "boot.passphrase is sensitive: put it in a Secret"),
        (json!({"boot": {"imageIdRef": {"nmae": "x"}}}), "boot.imageIdRef.nmae is not a known field"),
        (json!({"tags": {"a.b": true}}), "tags[\"a.b\"] must be a string, but is a boolean: quote it"),
        (json!({"members": [null]}), "members[0] is missing"),
        (json!({"name": "x"}), "name cannot be set: it comes from the annotation"),
        (json!({"route": []}), "route cannot be set"),
        (json!({"port": []}), "port has 0 items, but needs at least 1"),
        (json!({"port": [{}]}), "port[0].number is a required parameter"),
        (json!({"zone": null}), "zone is a required parameter"),
    ];
    for (fields, message) in cases {
        assert_says(kind.arguments(&server(&kind, fields)), &format!("spec.forProvider.{message}"));
    }
}

#[test]
fn an_observer_need_not_give_required_fields() {
    let kind = plain("acme_server");
    assert!(kind.arguments(&object(json!({"managementPolicies": ["Observe"]}))).is_ok());
    assert_says(kind.arguments(&object(json!({}))), "is a required parameter");
}

#[test]
fn secrets_feed_strings_lists_and_maps_exactly_as_stored() {
    let key = |key| json!({"name": "one", "key": key});
    let fields = json!({
        "passwordSecretRef": key("a"), "pinSecretRef": key("b"), "keysSecretRef": [key("b"), key("a")],
        "secretsSecretRef": {"name": "two"}, "port": [{"number": 1, "keySecretRef": key("a")}],
    });
    let stored = secrets(&[("one", "a", b" pass\n"), ("one", "b", b"42"), ("two", "X.y", b"z")]);
    let kind = plain("acme_server");
    let used = kind.arguments(&server(&kind, fields.clone())).unwrap().secrets();
    let used: Vec<_> = used.iter().map(|(secret, key)| (secret.name.as_str(), key.as_deref())).collect();
    assert_eq!(used, [("one", Some("a")), ("one", Some("b")), ("two", None)]);
    let desired = desired(&kind, fields, &stored).unwrap();
    let json = desired.config.to_plain_json();
    assert_eq!(
        json!([json["password"], json["pin"], json["keys"], json["secrets"]]),
        json!([" pass\n", 42, ["42", " pass\n"], {"X.y": "z"}])
    );
}

#[test]
fn a_secret_that_is_missing_is_waited_for_and_one_that_is_unfit_is_refused() {
    let kind = plain("acme_server");
    let with = |field: &str, stored| {
        desired(&kind, json!({field: {"name": "db", "key": "a"}}), &stored).err().unwrap()
    };
    let waiting = |text: &str| InputError::Waiting(text.to_owned());
    assert_eq!(
        with("passwordSecretRef", secrets(&[])),
        waiting("Secret team/db, which spec.forProvider.passwordSecretRef names, does not exist")
    );
    assert_eq!(
        with("passwordSecretRef", secrets(&[("db", "b", b"")])),
        waiting("Secret team/db has no key a, which spec.forProvider.passwordSecretRef names")
    );
    assert!(
        matches!(with("passwordSecretRef", secrets(&[("db", "a", b"\xff")])), InputError::Invalid(error) if error.to_string().contains("UTF-8"))
    );
    let message = with("pinSecretRef", secrets(&[("db", "a", b"hunter2")])).to_string();
    assert!(message.contains("must hold a number") && !message.contains("hunter2"), "{message}");
}

#[test]
fn a_namespaced_object_reaches_no_other_namespaces_secrets() {
    let kind = plain("acme_server");
    let elsewhere = json!({"passwordSecretRef": {"name": "db", "key": "a", "namespace": "other"}});
    assert_says(kind.arguments(&server(&kind, elsewhere)), "passwordSecretRef.namespace must be left out");
    let target =
        |secret| kind.settings(&object(json!({"writeConnectionSecretToRef": secret}))).connection_secret;
    assert_eq!(target(json!({"name": "out"})).unwrap().to_string(), "team/out");
    assert_eq!(target(json!({"name": "out", "namespace": "other"})), None);
}

#[test]
fn init_provider_fills_gaps_and_those_paths_are_reported() {
    let kind = profiled("acme_server");
    let mut manifest = server(&kind, json!({"boot": {"version": "2"}, "tags": {"a": "1"}, "zone": null}));
    manifest["spec"]["initProvider"] = json!({
        "zone": "b", "boot": [{"version": "1", "imageId": "i"}], "tags": {"a": "0", "b": "0"}, "port": [{"label": "ssh"}],
    });
    let desired = kind.arguments(&manifest).unwrap().resolve(None, &Fetched::default()).unwrap();
    let json = desired.config.to_plain_json();
    assert_eq!(
        json!([json["boot"][0]["version"], json["tags"], json["port"][0]["label"]]),
        json!(["2", {"a": "1", "b": "0"}, "ssh"])
    );
    assert_eq!(desired.init_only, ["boot.0.image_id", "tags.b", "zone"].map(path));
}

#[test]
fn references_are_listed_and_their_values_put_in_place() {
    let kind = profiled("acme_server");
    let fields =
        json!({"boot": [{"imageIdSelector": {"matchLabels": {"os": "linux"}}}], "userRefs": [{"name": "u"}]});
    let arguments = kind.arguments(&server(&kind, fields)).unwrap();
    let [image, users] = &arguments.references()[..] else { panic!() };
    assert_eq!(
        (&*image.field, &image.extract),
        ("spec.forProvider.boot[0].imageId", &Extract::Attribute(path("id")))
    );
    assert!(matches!(&image.by, By::Selector(selector) if selector.labels["os"] == "linux"));
    assert_eq!((&*users.target_type, &*users.prefix, users.many), ("acme_user", "user:", true));

    assert_says(
        arguments.resolve(None, &Fetched::default()),
        "acme_image that spec.forProvider.boot[0].imageId refers to",
    );
    let values = BTreeMap::from([
        (image.field.clone(), vec!["i".into()]),
        (users.field.clone(), vec!["user:u".into()]),
    ]);
    let desired = arguments.resolve(None, &Fetched { references: values, ..Fetched::default() }).unwrap();
    let json = desired.config.to_plain_json();
    assert_eq!(json!([json["boot"][0]["image_id"], json["members"]]), json!(["i", ["user:u"]]));
}

#[test]
fn a_value_wins_over_a_reference_unless_that_always_resolves() {
    let kind = profiled("acme_server");
    let count =
        |reference| kind.arguments(&server(&kind, json!({"zoneRef": reference}))).unwrap().references().len();
    assert_eq!(count(json!({"name": "z"})), 0);
    assert_eq!(count(json!({"name": "z", "policy": {"resolve": "Always"}})), 1);
    let optional =
        json!({"zoneRef": {"name": "z", "policy": {"resolve": "Always", "resolution": "Optional"}}});
    assert_eq!(config(&kind, optional)["zone"], "a");
}

#[test]
fn what_only_init_provider_names_is_not_waited_for_unless_a_set_enforces_it() {
    let kind = profiled("acme_server");
    let secret = json!({"namespace": "team", "name": "db", "key": "a"});
    let resolve = |initial| {
        let mut manifest = server(&kind, json!({}));
        manifest["spec"]["initProvider"] = initial;
        kind.arguments(&manifest).unwrap().resolve(None, &Fetched::default())
    };
    let initial = json!({"passwordSecretRef": secret, "boot": {"version": "1", "imageIdRef": {"name": "i"}}});
    let Desired { config, unavailable, .. } = resolve(initial).unwrap();
    let (paths, messages): (Vec<_>, Vec<_>) = unavailable.into_iter().unzip();
    assert_eq!(paths, ["boot.0.image_id", "password"].map(path));
    assert!(paths.iter().all(|path| config.at(path) == Some(&Value::Null)));
    assert_eq!(
        messages[1],
        "Secret team/db, which spec.initProvider.passwordSecretRef names, does not exist"
    );
    assert_eq!(config.at(&path("boot.0.version")).and_then(Value::as_str), Some("1"));
    assert_says(resolve(json!({"port": [{"keySecretRef": secret}]})), "does not exist");
}

#[test]
fn the_literal_configuration_keeps_what_can_be_read_of_a_broken_spec() {
    let kind = profiled("acme_server");
    let literal = |spec| kind.literal_config(&object(spec)).to_plain_json();
    let unknown = trestle_proto::UNKNOWN_TEXT;
    let config = literal(json!({
        "forProvider": {
            "zone": "a", "zoen": "b", "size64Bit": "big", "userRefs": [{"name": "u"}], "pin": 1,
            "passwordSecretRef": {"namespace": "team", "name": "db", "key": "a"},
            "boot": [{"version": 1.3, "imageId": "i", "cache": {"sizeGb": 4, "typo": 1}}],
            "timeouts": {"create": "5m", "craete": "1m"},
        },
        "initProvider": {"zone": "c", "pool": "p"},
    }));
    for field in ["size_64bit", "members", "pin", "password", "pool", "name"] {
        assert_eq!(config[field], unknown, "{field}");
    }
    assert_eq!(
        json!([config["zone"], config["timeouts"], config["tags"], config["port"]]),
        json!(["a", {"create": "5m"}, null, []])
    );
    assert_eq!(
        config["boot"],
        json!([{"version": unknown, "image_id": "i", "passphrase": null, "cache": [{"size_gb": 4}]}])
    );
    assert_eq!(literal(json!({"forProvider": {"boot": [{}, {}]}}))["boot"], unknown);
    assert_eq!(literal(json!({"forProvider": "text"}))["zone"], unknown);
    assert_eq!(literal(json!({}))["zone"], Json::Null);
}

#[test]
fn a_nul_within_a_text_is_refused_wherever_it_is_and_one_that_stands_alone_is_not() {
    let kind = plain("acme_server");
    let refusal = |object: &Json| kind.arguments(object).err().map(|why| why.to_string()).unwrap_or_default();
    let mut initial = server(&kind, json!({}));
    initial["spec"]["initProvider"] = json!({"zone": "a\0"});
    let mut named = server(&kind, json!({}));
    named["metadata"]["annotations"] = json!({"crossplane.io/external-name": "a\0b"});
    for (object, path) in [
        (server(&kind, json!({"zone": "a\0b"})), "spec.forProvider.zone"),
        (server(&kind, json!({"tags": {"a\0b": "c"}})), "spec.forProvider.tags"),
        (server(&kind, json!({"extra": {"any": [1, "\0b"]}})), "spec.forProvider.extra.any[1]"),
        (initial, "spec.initProvider.zone"),
        (named, "metadata.annotations[\"crossplane.io/external-name\"]"),
    ] {
        assert!(refusal(&object).starts_with(&format!("{path} has a NUL")), "{path}: {}", refusal(&object));
    }
    assert_eq!(config(&kind, json!({"zone": "\0"}))["zone"], "\0");
}
