//! Whom the providers of the built-in profiles sign in as.

use super::*;

const KEY: &str = r#"{"id":"k","private_key":"p\n"}"#;

/// Each provider's settings that have to do with signing in.
fn provider_block(provider: &str) -> Json {
    let typed = |ty: &str, names: &str| -> Vec<(String, Json)> {
        names.split_whitespace().map(|name| (name.into(), json!({"type": ty, "optional": true}))).collect()
    };
    let block = |strings, switches| {
        let attributes = [typed("string", strings), typed("bool", switches)].concat();
        json!({"attributes": attributes.into_iter().collect::<Json>()})
    };
    match provider {
        "yandex" => block("token service_account_key_file storage_access_key storage_secret_key", ""),
        "azurerm" => block("subscription_id client_secret client_certificate_password", "use_msi"),
        _ => {
            let app = json!({"nesting_mode": "list", "max_items": 1, "block": block("pd_client_secret", "")});
            let mut block = block("token user_token", "");
            block["block_types"] = json!({"use_app_oauth_scoped_token": app});
            block
        }
    }
}

/// The settings that a trusted ProviderConfig gives, with `stored` in the Secret that `login` names.
fn settings(provider: &str, spec: Json, stored: &str) -> Result<Json, InputError> {
    let type_name = match provider {
        "yandex" => "yandex_vpc_network",
        "azurerm" => "azurerm_resource_group",
        _ => "pagerduty_team",
    };
    let resource = json!({"block": {"attributes": {"name": {"type": "string", "optional": true}}}});
    let schema =
        json!({"provider": {"block": provider_block(provider)}, "resource_schemas": {type_name: resource}});
    let file = json!({"provider_schemas": {provider: schema}}).to_string();
    let (name, schema) = ProviderSchema::from_json(file.as_bytes()).unwrap().pop_first().unwrap();
    let providers = [Provider { name, version: String::new(), schema, data_sources: None }];
    let catalog = Catalog::build(&providers, &BUILT_IN, &[type_name.into()], Scope::Cluster);
    let arguments = catalog.unwrap().config_kinds[0].arguments(&object(spec), true)?;
    let block = arguments
        .resolve(&with(secrets(&[("login", "a", stored.as_bytes())])), &|_| Some(stored.into()))?
        .config;
    let mut block = block.to_plain_json();
    block.as_object_mut().unwrap().retain(|_, value| !value.is_null() && *value != json!([]));
    Ok(block)
}

fn login() -> Json {
    json!({"name": "login", "key": "a", "namespace": "team"})
}

fn from_secret(provider: &str, stored: impl ToString) -> Result<Json, InputError> {
    settings(
        provider,
        json!({"credentials": {"source": "Secret", "secretRef": login()}}),
        &stored.to_string(),
    )
}

fn yandex(credentials: Json, stored: &str) -> Result<Json, InputError> {
    settings("yandex", json!({"credentials": credentials}), stored)
}

#[test]
fn a_yandex_key_is_taken_bare_or_wrapped_and_with_or_without_storage_keys() {
    let bare = from_secret("yandex", format!("\u{feff}{KEY}\n"));
    assert_eq!(bare.unwrap(), json!({"service_account_key_file": KEY}));

    let expected =
        json!({"service_account_key_file": KEY, "storage_access_key": "a", "storage_secret_key": "s"});
    let key: Json = serde_json::from_str(KEY).unwrap();
    for mut stored in
        [key.clone(), json!({"service_account_key_file": KEY}), json!({"service_account_key_file": key})]
    {
        stored["storage_access_key"] = "a".into();
        stored["storage_secret_key"] = "s".into();
        stored["token"] = "".into();
        assert_eq!(from_secret("yandex", &stored).unwrap(), expected, "{stored}");
    }
}

#[test]
fn of_a_yandex_token_and_a_key_only_the_one_that_upjet_takes_is_sent() {
    let (by_key, by_token) = (json!({"service_account_key_file": KEY}), json!({"token": "t"}));
    assert_eq!(
        from_secret("yandex", json!({"token": "t", "service_account_key_file": KEY})).unwrap(),
        by_key
    );
    assert_eq!(
        from_secret("yandex", json!({"token": "t", "id": "k", "private_key": "p"})).unwrap(),
        by_token
    );

    let absent = json!({"name": "absent", "key": "a", "namespace": "team"});
    for (credentials, expected) in [
        (json!({"token": "t", "serviceAccountKeySecretRef": absent}), &by_token),
        (json!({"token": "t", "serviceAccountKeyFile": KEY}), &by_token),
        (json!({"serviceAccountKeyFile": KEY, "serviceAccountKeySecretRef": absent}), &by_key),
        (json!({"token": "", "serviceAccountKeySecretRef": login()}), &by_key),
        (json!({"token": "", "source": "Secret", "secretRef": login()}), &by_key),
    ] {
        assert_eq!(&yandex(credentials.clone(), KEY).unwrap(), expected, "{credentials}");
    }
    let spec = json!({"credentials": {"token": "t"}, "config": {"serviceAccountKeyFileSecretRef": login()}});
    assert_eq!(settings("yandex", spec, KEY).unwrap(), by_key);
}

#[test]
fn a_storage_key_in_a_secret_lies_over_one_in_the_spec() {
    let credentials = json!({"token": "t", "storageSecretKey": "old", "storageSecretKeySecretRef": login()});
    assert_eq!(yandex(credentials, "new\n").unwrap()["storage_secret_key"], "new");
}

#[test]
fn a_newline_after_a_token_is_dropped_wherever_the_token_comes_from() {
    let (token, in_json) = ("t1.x.y\r\n", r#"{"token": "t1.x.y\n"}"#);
    for (spec, stored) in [
        (json!({"credentials": {"source": "Secret", "secretRef": login()}}), token),
        (json!({"credentials": {"source": "Secret", "secretRef": login()}}), in_json),
        (json!({"credentials": {"source": "Filesystem", "fs": {"path": "/token"}}}), token),
        (json!({"credentials": {"source": "Environment", "env": {"name": "TOKEN"}}}), in_json),
        (json!({"credentials": {"source": "None", "token": token}}), ""),
        (json!({"config": {"tokenSecretRef": login()}}), token),
    ] {
        assert_eq!(settings("yandex", spec.clone(), stored).unwrap(), json!({"token": "t1.x.y"}), "{spec}");
    }
    let stored = json!({"token": "t\n", "user_token": "u\n", "note": 1});
    assert_eq!(from_secret("pagerduty", stored).unwrap(), json!({"token": "t", "user_token": "u"}));
    assert_eq!(
        from_secret("pagerduty", json!({"pd_client_secret": "s\n"})).unwrap(),
        json!({"use_app_oauth_scoped_token": [{"pd_client_secret": "s"}]})
    );
    // White space may be a part of a password that a person chose.
    let azure = from_secret("azurerm", json!({"clientSecret": "s\n", "clientCertificatePassword": "p "}));
    assert_eq!(azure.unwrap(), json!({"client_secret": "s", "client_certificate_password": "p "}));
}

#[test]
fn yandex_acts_as_the_node_only_when_the_source_asks_for_that() {
    for refused in [
        from_secret("yandex", json!({"storage_access_key": "a", "storage_secret_key": "s"})),
        yandex(json!({"source": "Secret", "serviceAccountKeySecretRef": login()}), "\n"),
        yandex(json!({"serviceAccountKeySecretRef": login()}), "\n"),
        yandex(json!({"source": "None", "token": " "}), ""),
    ] {
        assert_says(refused.clone(), "none of service_account_key_file, token");
        assert_says(refused, "set spec.credentials.source to InjectedIdentity");
    }
    assert_says(from_secret("yandex", json!({"token": " \n"})), "or only empty ones");
    assert_eq!(yandex(json!({"source": "InjectedIdentity"}), "").unwrap(), json!({}));
}

#[test]
fn credentials_that_sign_nobody_in_are_refused_for_azure_and_pagerduty_too() {
    assert_says(from_secret("azurerm", json!({"subscriptionId": "s", "clientSecret": ""})), "OIDCTokenFile");
    assert_says(from_secret("pagerduty", json!({"user_token": "u"})), "InjectedIdentity");
    assert_says(from_secret("pagerduty", "{}"), "has none of the keys");

    let with_msi = |on: bool| {
        let spec =
            json!({"credentials": {"source": "Secret", "secretRef": login()}, "config": {"useMsi": on}});
        settings("azurerm", spec, r#"{"subscriptionId": "s"}"#).is_ok()
    };
    assert_eq!([with_msi(true), with_msi(false)], [true, false]);
}

#[test]
fn a_provider_config_with_no_credentials_leaves_them_to_the_bridges_environment() {
    for provider in ["azurerm", "pagerduty", "yandex"] {
        for spec in [json!({}), json!({"credentials": {"source": "None"}})] {
            assert_eq!(settings(provider, spec, "").unwrap(), json!({}));
        }
    }
}
