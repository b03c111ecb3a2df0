//! The built-in profiles that are served beside the kinds named by rule, and their ProviderConfigs.

use super::*;

const KEYS: &str = "aws_access_key_id = AKIA\naws_secret_access_key = s/+=\n";

fn attributes(strings: &str) -> Json {
    strings.split_whitespace().map(|name| (name, json!({"type": "string", "optional": true}))).collect()
}

fn catalog(globs: &str, profiles: &Profiles) -> Catalog {
    let list = |attributes| json!({"nesting_mode": "list", "block": {"attributes": attributes}});
    let mut role = attributes("role_arn external_id");
    role["tags"] = json!({"type": ["map", "string"], "optional": true});
    let aws = json!({
        "attributes": attributes("access_key secret_key token region profile skip_metadata_api_check"),
        "block_types": {
            "assume_role": list(role),
            "assume_role_with_web_identity": list(attributes("role_arn web_identity_token web_identity_token_file")),
            "endpoints": list(attributes("ec2 s3control sts")),
        },
    });
    let google =
        json!({"attributes": attributes("access_token credentials impersonate_service_account project")});
    let mut resource = json!({"block": {"attributes": attributes("id name project")}});
    resource["block"]["attributes"]["region"] = json!({"type": "string", "optional": true, "computed": true});
    let types = |names: &str| Json::from_iter(names.split(' ').map(|name| (name, resource.clone())));
    let file = json!({"provider_schemas": {
        "aws": {"provider": {"block": aws}, "resource_schemas": types("aws_vpc aws_x_tag aws_x_tags")},
        "google": {"provider": {"block": google}, "resource_schemas": types("google_pubsub_topic")},
    }});
    let providers = ProviderSchema::from_json(file.to_string().as_bytes()).unwrap().into_iter();
    let provider = |(name, schema)| Provider { name, version: String::new(), schema, data_sources: None };
    Catalog::build(&Vec::from_iter(providers.map(provider)), profiles, &[globs.into()], Scope::Cluster)
        .unwrap()
}

fn built_in(globs: &str) -> Catalog {
    catalog(globs, &BUILT_IN)
}

fn served(catalog: &Catalog) -> Vec<String> {
    catalog.kinds.iter().map(|kind| kind.names.crd()).collect()
}

/// The settings that upjet's ProviderConfig gives, with `stored` in the Secret that `login` names.
fn settings(type_name: &str, trusted: bool, spec: Json, stored: &str) -> Result<Json, InputError> {
    fn prune(json: &mut Json) {
        json.as_array_mut().into_iter().flatten().for_each(prune);
        json.as_object_mut().into_iter().for_each(|fields| {
            fields.retain(|_, value| !value.is_null() && *value != json!([]));
            fields.values_mut().for_each(prune);
        });
    }
    let arguments = built_in(type_name).config_kinds.pop().unwrap().arguments(&object(spec), trusted)?;
    let fetched = with(secrets(&[("login", "a", stored.as_bytes())]));
    let mut block = arguments.resolve(&fetched, &|_| Some("/token".into()))?.config.to_plain_json();
    prune(&mut block);
    Ok(block)
}

fn login() -> Json {
    json!({"name": "login", "key": "a", "namespace": "team"})
}

fn from_secret(mut spec: Json) -> Json {
    spec["credentials"]["source"] = "Secret".into();
    spec["credentials"]["secretRef"] = login();
    spec
}

fn aws(spec: Json, stored: &str) -> Result<Json, InputError> {
    settings("aws_vpc", true, from_secret(spec), stored)
}

#[test]
fn kinds_named_by_rule_stay_beside_upjets_unless_the_groups_are_chosen() {
    let mut catalog = built_in("aws_vpc");
    assert_eq!(served(&catalog), ["vpcs.aws.trestle.dev", "vpcs.ec2.aws.upbound.io"]);
    let plain = object(json!({"config": {"secretKey": "as released"}}));
    assert!(catalog.config_kinds[0].arguments(&plain, true).is_ok());

    let mut beside_upjet = built_in("aws_vpc");
    assert!(beside_upjet.keep_by_rule() && !beside_upjet.keep_by_rule());
    assert!(beside_upjet.names().all(|names| names.group == "aws.trestle.dev"));

    catalog.keep_groups(&["aws.upbound.io".into()]).unwrap();
    let all = Vec::from_iter(catalog.names().map(Names::crd));
    assert_eq!(all, ["providerconfigs.aws.upbound.io", "vpcs.ec2.aws.upbound.io"]);
    assert_says(catalog.keep_groups(&["aws.upbound.com".into()]), "are beneath aws.upbound.io");
}

#[test]
fn a_users_own_profile_stands_alone_unless_it_says_otherwise() {
    let with_file = |line| {
        let mut profiles = Profiles::load(&[]).unwrap();
        profiles.add("mine.yaml", &format!("format: 1\nprovider: aws\n{line}")).unwrap();
        served(&catalog("aws_vpc", &profiles))
    };
    assert_eq!(with_file("resources: {aws_vpc: {kind: Net}}"), ["nets.aws.trestle.dev"]);
    assert_eq!(with_file("extends_built_in: true"), served(&built_in("aws_vpc")));
}

#[test]
fn of_a_kind_and_its_plural_the_second_keeps_its_prefix() {
    assert_eq!(served(&built_in("aws_x_*")), ["xtags.aws.trestle.dev", "awsxtags.aws.trestle.dev"]);
    assert_eq!(served(&built_in("aws_x_tags")), ["xtags.aws.trestle.dev"]);
}

#[test]
fn an_import_looks_in_the_objects_own_region() {
    for kind in built_in("aws_vpc").kinds {
        let id = |name, config| {
            kind.terraform_id(Some(name), &value(&kind, config), &Value::Null).unwrap().unwrap()
        };
        assert_eq!(id("vpc-1", json!({"region": "eu-west-1"})), "vpc-1@eu-west-1");
        assert_eq!(id("vpc-1", json!({})), "vpc-1");
        assert_eq!(id("vpc-1@us-gov-east-1", json!({"region": "eu-west-1"})), "vpc-1@us-gov-east-1");
        assert_eq!(id("a@example.com", json!({"region": "eu-west-1"})), "a@example.com@eu-west-1");
    }
}

#[test]
fn an_ini_file_as_people_save_it_gives_the_same_keys() {
    let expected = json!({"access_key": "AKIA", "secret_key": "s/+=", "region": "us-east-1"});
    let other = "[other]\naws_access_key_id = no\naws_secret_access_key = no\n";
    for stored in [
        format!("[default]\n{KEYS}"),
        format!("\u{feff}; mine\n[default]\n{KEYS}").replace('\n', "\r\n"),
        format!("{other}\n  [ default ]\n  {KEYS}region = eu-west-1\ns3 =\n  max_queue_size = 9"),
        format!("[123456789012_Admin]\n{KEYS}"),
        KEYS.to_owned(),
        "[default]\nAWS_ACCESS_KEY_ID=\"AKIA\"\naws_secret_access_key=s/+= # rotated".to_owned(),
        r#"{"aws_access_key_id": "AKIA", "aws_secret_access_key": "s/+="}"#.to_owned(),
    ] {
        assert_eq!(aws(json!({}), &stored).unwrap(), expected, "{stored}");
    }
    let two = format!("{other}[profile prod]\n{KEYS}");
    assert_eq!(aws(json!({"credentials": {"profile": "prod"}}), &two).unwrap(), expected);
    assert_says(aws(json!({}), &two), "set spec.credentials.profile to one of other, prod");
    assert_says(aws(json!({}), "[default]\naws_access_key_id = AKIA"), "would act as the pod");
    assert_says(aws(json!({}), &format!("[default\n{KEYS}{other}")), "line 1 should be");
    let broken = aws(json!({}), &format!("[default]\nhunter2\n{KEYS}")).unwrap_err().to_string();
    assert!(broken.contains("line 2") && !broken.contains("hunter2"), "{broken}");
}

#[test]
fn upjets_roles_endpoint_and_switches_reach_the_provider() {
    let chain =
        json!([{"roleARN": "a", "externalID": "e", "tags": [{"key": "k", "value": "v"}]}, {"roleARN": "b"}]);
    let endpoint = |services| json!({"url": {"type": "Static", "static": "u"}, "services": services});
    let spec = json!({"assumeRoleChain": chain, "endpoint": endpoint(json!(["s3control"])), "skip_metadata_api_check": true});
    let block = aws(spec, KEYS).unwrap();
    assert_eq!(
        block["assume_role"],
        json!([{"role_arn": "a", "external_id": "e", "tags": {"k": "v"}}, {"role_arn": "b"}])
    );
    assert_eq!(
        (&block["endpoints"], &block["skip_metadata_api_check"]),
        (&json!([{"s3control": "u"}]), &json!("true"))
    );

    let all = aws(json!({"endpoint": endpoint(json!(null))}), KEYS).unwrap();
    assert_eq!(all["endpoints"], json!([{"ec2": "u", "s3control": "u", "sts": "u"}]));
    assert_says(aws(json!({"endpoint": endpoint(json!(["ec3"]))}), KEYS), "spec.endpoint.services[0]");
    assert_says(
        aws(json!({"endpoint": {"url": {"dynamic": {"host": "h"}}}}), KEYS),
        "give endpoint.url.static",
    );
}

#[test]
fn a_web_identity_has_one_token() {
    let identity = |token| {
        let spec = json!({"credentials": {"source": "WebIdentity", "webIdentity": {"roleARN": "r", "tokenConfig": token}}});
        settings("aws_vpc", true, spec, "jwt\n").unwrap()["assume_role_with_web_identity"][0].take()
    };
    assert_eq!(identity(json!(null)), json!({"role_arn": "r", "web_identity_token_file": "/token"}));
    assert_eq!(
        identity(json!({"secretRef": login()})),
        json!({"role_arn": "r", "web_identity_token": "jwt"})
    );
}

#[test]
fn googles_sources_give_one_identity_each() {
    let google = |credentials, stored| {
        settings("google_pubsub_topic", true, json!({"projectID": "p", "credentials": credentials}), stored)
            .unwrap()
    };
    let key = r#"{"type": "service_account"}"#;
    assert_eq!(
        google(json!({"source": "Secret", "secretRef": login()}), key),
        json!({"project": "p", "credentials": key})
    );
    assert_eq!(
        google(json!({"source": "AccessToken", "secretRef": login()}), "t\n"),
        json!({"project": "p", "access_token": "t"})
    );
    assert_eq!(google(json!({"source": "InjectedIdentity"}), ""), json!({"project": "p"}));
    let impersonating =
        json!({"source": "ImpersonateServiceAccount", "impersonateServiceAccount": {"name": "n"}});
    assert_eq!(google(impersonating, ""), json!({"project": "p", "impersonate_service_account": "n"}));
}

#[test]
fn a_namespace_that_is_not_trusted_cannot_act_as_the_pod() {
    let (vpc, topic, refusal) = ("aws_vpc", "google_pubsub_topic", "--trust-namespaces");
    assert!(settings(vpc, false, from_secret(json!({"assumeRoleChain": [{"roleARN": "a"}]})), KEYS).is_ok());
    for source in ["IRSA", "PodIdentity", "WebIdentity", "None"] {
        assert_says(settings(vpc, false, json!({"credentials": {"source": source}}), KEYS), refusal);
    }
    for spec in [json!({"endpoint": {"url": {"static": "u"}}}), json!({"config": {"profile": "pod"}})] {
        assert_says(settings(vpc, false, from_secret(spec), KEYS), refusal);
    }
    let key = r#"{ "type": "service_account", "private_key": "a b\n", "token_uri": "https://oauth2.googleapis.com/token" }"#;
    assert!(settings(topic, false, from_secret(json!({})), key).is_ok());
    let token = |stored| settings(topic, false, json!({"config": {"accessTokenSecretRef": login()}}), stored);
    assert_says(token("/var/run/token"), "not the name of a file");
    for stored in [
        r#"{"type": "external_account", "credential_source": {"file": "/token"}}"#,
        r#"{"type": "service_account", "Type": "external_account"}"#,
        r#"{"type": "service_account", "token_uri": "http://127.0.0.1/"}"#,
    ] {
        assert_says(settings(topic, false, from_secret(json!({})), stored), refusal);
    }
}
