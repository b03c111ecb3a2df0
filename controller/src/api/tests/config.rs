use super::*;

/// The settings that a namespaced ProviderConfig gives, with `stored` under the key `a` of the Secret `login`.
fn block(profiled: bool, trusted: bool, spec: Json, stored: &str) -> Result<Json, InputError> {
    let kind = build(profiled, "acme_key", Scope::Namespaced).unwrap().config_kinds.remove(0);
    let local = |local: &Local| match local {
        Local::File(path) => (path == "/creds").then(|| stored.into()),
        Local::Env(_) => Some(stored.into()),
    };
    let arguments = kind.arguments(&object(spec), trusted)?;
    let mut wanted = secrets(&[("login", "a", stored.as_bytes())]);
    wanted.retain(|name, _| arguments.secrets().iter().any(|(used, _)| used == name));
    let mut block = arguments.resolve(&with(wanted), &local)?.config.to_plain_json();
    block.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    Ok(block)
}

/// A spec with credentials from the Secret, whose namespace is overridden.
fn from_secret(mut spec: Json) -> Json {
    spec["credentials"] =
        json!({"source": "Secret", "secretRef": {"name": "login", "key": "a", "namespace": "other"}});
    spec
}

#[test]
fn with_no_profile_spec_config_is_the_providers_block() {
    let spec = json!({"config": {"usePod": true, "passwordSecretRef": {"name": "login", "key": "a"}}});
    assert_eq!(
        block(false, true, spec, "p").unwrap(),
        json!({"use_pod": true, "password": "p", "features": []})
    );
}

#[test]
fn spec_config_lies_over_the_fields_which_lie_over_the_credentials_and_the_defaults() {
    let stored = r#"{"accountId": "stored", "token": "t"}"#;
    let settings = |spec| block(true, true, from_secret(spec), stored).unwrap();
    assert_eq!(
        settings(json!({})),
        json!({"account": "stored", "token": "t", "region": "north", "features": [{"disk": []}]})
    );
    let fields = settings(json!({"accountID": "field", "features": {"disks": {"purge": true}}}));
    assert_eq!(
        json!([fields["account"], fields["features"]]),
        json!(["field", [{"disk": [{"purge": true}]}]])
    );
    let both = settings(json!({"accountID": "field", "config": {"account": "config", "region": "south"}}));
    assert_eq!(json!([both["account"], both["region"]]), json!(["config", "south"]));
}

#[test]
fn credentials_are_taken_as_people_save_them() {
    let settings = |stored| block(true, true, from_secret(json!({})), stored);
    let clean = settings(r#"{"token": "t"}"#).unwrap();
    for stored in [
        "\u{feff}{\r\n\"token\": \"t\"\r\n}\r\n",
        r#"{"token": "t", "other": 1, "accountId": ""}"#,
        r#"[{"token": "t"}, {}]"#,
        "t\n",
    ] {
        assert_eq!(settings(stored).unwrap(), clean, "{stored}");
    }
    assert_eq!(settings(r#"{"pem": "x"}"#).unwrap()["key"], r#"{"pem": "x"}"#);
    assert_says(settings("\n"), "the key a of Secret team/login, which is empty");
    assert_says(
        settings(r#"{"accountId": 7}"#),
        "accountId in the key a of Secret team/login must be a string",
    );
    let message = settings(r#"{"token": "hunter2""#).unwrap_err().to_string();
    assert!(message.contains("not valid JSON") && !message.contains("hunter2"), "{message}");
}

#[test]
fn each_source_reads_from_its_own_place() {
    let settings = |credentials, stored| block(true, true, json!({"credentials": credentials}), stored);
    assert_eq!(
        settings(json!({"source": "Filesystem", "fs": {"path": "/creds"}}), "t").unwrap()["token"],
        "t"
    );
    assert_says(
        settings(json!({"source": "Filesystem", "fs": {"path": "/no"}}), "t"),
        "cannot read the file /no",
    );
    assert_eq!(settings(json!({"source": "Pod"}), "/from-env").unwrap()["endpoint"], "/from-env");
    assert_eq!(settings(json!({"source": "Pod"}), "").unwrap()["endpoint"], "/default");
    assert_says(settings(json!({"source": "Secret"}), ""), "spec.credentials.secretRef is missing");
    let own_token = json!({"source": "Secret", "tokenSecretRef": {"name": "login", "key": "a"}});
    assert_eq!(settings(own_token, "t").unwrap()["token"], "t");
}

#[test]
fn an_untrusted_config_has_its_secrets_and_safe_settings_but_never_the_pods_identity() {
    let untrusted = |spec, stored| block(true, false, spec, stored);
    let allowed =
        untrusted(from_secret(json!({"accountID": "1", "config": {"usePod": false}})), "t").unwrap();
    assert_eq!(allowed["account"], "1");
    assert_eq!(untrusted(from_secret(json!({})), "t").unwrap()["use_pod"], false);

    assert_says(
        untrusted(from_secret(json!({"config": {"usePod": true}})), "t"),
        "spec.config.usePod is not allowed",
    );
    assert_says(untrusted(from_secret(json!({"config": {"endpoint": "x"}})), "t"), "--trust-namespaces");
    assert_says(
        untrusted(json!({"credentials": {"source": "Pod"}}), ""),
        "spec.credentials.source must be Secret",
    );
    assert_says(untrusted(from_secret(json!({})), r#"{"accountId": "1"}"#), "gives no key or token");
    assert_says(
        untrusted(json!({"config": {"keySecretRef": {"name": "login", "key": "a"}}}), "/key.json"),
        "not the name of a file",
    );
    assert_says(block(false, false, json!({}), ""), "names no Secret");
}
