use super::*;

fn from(kind: &str, field: &str) -> Json {
    let api_version = (kind == "Zone").then_some("acme.trestle.dev/v1alpha1");
    json!({"apiVersion": api_version, "kind": kind, "name": "login", "field": field})
}

/// The configuration of an observed server whose every ConfigMap or managed source gives `value`.
fn config(fields: Json, entries: Json, value: Json) -> Result<Json, InputError> {
    let spec = json!({"managementPolicies": ["Observe"], "forProvider": fields, "valuesFrom": entries});
    let arguments = plain("acme_server").arguments(&object(spec))?;
    let offered = arguments.sources.iter().map(|source| (source.entry.clone(), value.clone())).collect();
    let fetched = Fetched { offered, ..with(secrets(&[("login", "a", b"p@ss word")])) };
    Ok(arguments.resolve(None, &fetched)?.config.to_plain_json())
}

fn filled(fields: Json, to: &str, value: Json) -> Result<Json, InputError> {
    config(fields, json!([{"to": to, "from": from("Zone", "id")}]), value)
}

#[test]
fn a_value_keeps_its_type_and_converts_as_in_terraform() {
    for (to, value, pointer, expected) in [
        ("zone", json!(7), "/zone", json!("7")),
        ("zone", json!("007"), "/zone", json!("007")),
        ("size64Bit", json!("8\n"), "/size_64bit", json!(8)),
        ("members", json!(["b", 1]), "/members", json!(["1", "b"])),
        ("members", json!(r#"["a"]"#), "/members", json!(["a"])),
        ("tags", json!({"a": true}), "/tags", json!({"a": "true"})),
        ("extra", json!([1, "a"]), "/extra", json!([1, "a"])),
    ] {
        assert_eq!(filled(json!({}), to, value).unwrap().pointer(pointer), Some(&expected), "{to}");
    }
    assert_says(
        filled(json!({}), "zone", json!(["a"])),
        "spec.valuesFrom[0] gives a value of the wrong type: it must be a string, but is a list",
    );
    assert_says(filled(json!({}), "zone", json!("a\0b")), "has a NUL character");
}

#[test]
fn a_path_may_be_written_in_any_usual_way_and_joins_what_the_spec_gives() {
    let given = json!({"tags": {"team": "a"}, "members": ["a"], "port": [{"number": 1}], "extra": {"spec": {"size": 1}}});
    for (to, pointer, expected) in [
        (r#"tags["ca.crt"]"#, "/tags", json!({"team": "a", "ca.crt": "x"})),
        ("tags['ca.crt']", "/tags/ca.crt", json!("x")),
        (" .tags[ca.crt]", "/tags/ca.crt", json!("x")),
        ("tags.0", "/tags/0", json!("x")),
        ("members[1]", "/members", json!(["a", "x"])),
        ("port.0.label", "/port/0/label", json!("x")),
        ("boot.imageId", "/boot/0/image_id", json!("x")),
        ("boot[0].imageId", "/boot/0/image_id", json!("x")),
        ("extra.spec.hosts[0]", "/extra", json!({"spec": {"size": 1, "hosts": ["x"]}})),
    ] {
        assert_eq!(filled(given.clone(), to, json!("x")).unwrap().pointer(pointer), Some(&expected), "{to}");
    }
    for (to, words) in [
        ("tags.team", "spec.valuesFrom[0].to names a path that is given twice"),
        ("tags", "given twice"),
        ("extra.spec.size", "given twice"),
        ("members[3]", "give the items before it first"),
        ("boot[1].version", "takes at most 1"),
        ("port.label", "needs an index after port"),
        ("boot.image_id", "the nearest is imageId"),
        ("passwordSecretRef", "the nearest is password"),
        ("login", "not a known field"),
        ("zone.name", "goes on after zone"),
        ("spec.forProvider.zone", "must not start with spec"),
        ("tags[", "is not a path"),
        ("", "is not a path"),
        (&format!("extra{}", ".a".repeat(20_000)), "more than 32 steps"),
    ] {
        assert_says(filled(given.clone(), to, json!("x")), words);
    }
}

#[test]
fn a_template_takes_text_from_each_variable_and_names_what_is_amiss() {
    let vars = json!({"host": from("ConfigMap", "host"), "password": from("Secret", "a")});
    let url = |template: &str, value| {
        config(json!({}), json!([{"to": "zone", "template": template, "vars": vars}]), value)
    };
    assert_eq!(
        url("{{{password|url}@{host}}}", json!("{password}")).unwrap()["zone"],
        "{p%40ss%20word@{password}}"
    );
    assert_says(url("{password}@{host}", json!(["a"])), "has a list or an object for {host}");
    assert_says(url("{password}@{hots}", json!("a")), "spec.valuesFrom[0].vars lacks hots");
    assert_says(url("{password}", json!("a")), "vars.host is not used");
    assert_says(url("{password}@{host", json!("a")), "a brace has no partner");
    assert_says(url(r#"{"url": "{host}"}"#, json!("a")), "spec.valuesFrom[0].template");
    assert_says(
        config(json!({}), json!([{"to": "zone"}]), json!("a")),
        "must have either from, or template and vars",
    );
    assert_says(config(json!({}), json!(vec![json!({}); 257]), json!("a")), "takes at most 256");
}

#[test]
fn no_other_spelling_reaches_a_secret_or_another_core_kind() {
    for (api_version, kind) in
        [("/v1", "Secret"), ("/v1", "secret"), ("v1", "secret"), ("v1", "Pod"), ("v1/", "Secret")]
    {
        let from = json!({"apiVersion": api_version, "kind": kind, "name": "login", "field": "a"});
        assert_says(
            config(json!({}), json!([{"to": "zone", "from": from}]), json!("a")),
            "must name a ConfigMap, a Secret",
        );
    }
}

#[test]
fn a_cluster_scoped_object_says_in_which_namespace_a_source_is() {
    let spec = json!({"managementPolicies": ["Observe"], "valuesFrom": [{"to": "zone", "from": from("Secret", "a")}]});
    assert_says(
        profiled("acme_server").arguments(&object(spec)),
        "spec.valuesFrom[0].from.namespace is missing",
    );
}

#[test]
fn a_value_from_a_secret_and_any_copy_of_it_are_left_out_of_the_status() {
    let manifest = object(json!({"valuesFrom": [{"to": "tags.pin", "from": from("Secret", "a")}]}));
    let kind = plain("acme_server").for_object(&manifest, &Default::default());
    let state = json!({"id": "1", "zone": "north", "pool": "made of hunter2", "tags": {"pin": "hunter2", "zone": "north"}});
    let mut copies = trestle_proto::Scrubber::default();
    copies.add("hunter2");
    let shown = kind.at_provider(&value(&kind, state), &manifest, &copies);
    assert_eq!(
        [&shown["id"], &shown["zone"], &shown["pool"], &shown["tags"]],
        [&json!("1"), &json!("north"), &Json::Null, &Json::Null]
    );
    assert!(kind.schema.block.is_secret_at(&path("tags")));
}

#[test]
fn values_from_gets_an_untrusted_config_no_setting_that_it_could_not_spell_out() {
    let check = |profiled, entries: &[(&str, &str)]| {
        let kind = build(profiled, "acme_key", Scope::Namespaced).unwrap().config_kinds.remove(0);
        let entries =
            Vec::from_iter(entries.iter().map(|(to, kind)| json!({"to": to, "from": from(kind, "a")})));
        kind.arguments(&object(json!({"valuesFrom": entries})), false).map(drop)
    };
    assert_eq!(check(true, &[("token", "Secret"), ("account", "ConfigMap")]), Ok(()));
    assert_says(
        check(true, &[("token", "Secret"), ("endpoint", "Secret")]),
        "spec.valuesFrom[1].to is not allowed",
    );
    assert_says(check(true, &[("token", "Secret"), ("usePod", "ConfigMap")]), "is not allowed");
    assert_says(check(true, &[("account", "Secret")]), "names no Secret");
    assert_says(check(false, &[("password", "ConfigMap")]), "names no Secret");
}

#[test]
fn a_secrets_template_is_checked_against_the_kind_and_leaves_out_a_key_with_no_value() {
    let kind = plain("acme_server");
    let shape = |keys: Json| {
        kind.secret_shape(&object(
            json!({"writeConnectionSecretToRef": {"name": "a"}, "connectionSecretTemplate": {"keys": keys}}),
        ))
    };
    let state = value(&kind, json!({"password": "p", "login": [{"host": "h"}]}));
    let details = shape(json!({"url": "{password}@{login[0].host}", "pool": "in {pool}"}))
        .unwrap()
        .unwrap()
        .details(&state);
    assert_eq!(details, BTreeMap::from([("url".to_owned(), b"p@h".to_vec())]));
    assert_says(
        shape(json!({"url": "{pasword}"})),
        "keys.url names pasword, which is not a known field; the nearest is password",
    );
    assert_says(shape(json!({"url": "{tags}"})), "name one value in it");
    assert_says(shape(json!({"a/b": "{id}"})), "is not a key that a Secret can have");
    assert_says(
        kind.secret_shape(&object(json!({"connectionSecretTemplate": {"keys": {}}}))),
        "shapes no Secret",
    );
}
