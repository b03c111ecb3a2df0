//! The built-in profiles, on schemas that have just the attributes that each case gives.

use super::*;

const GROUP: &str = "/subscriptions/s/resourceGroups/g";

fn strings<'a>(names: impl Iterator<Item = &'a str>) -> Json {
    let attributes: Json = names.map(|name| (name, json!({"type": "string", "optional": true}))).collect();
    json!({"block": {"attributes": attributes}})
}

fn catalog(type_name: &str, attributes: &Json) -> Catalog {
    let provider = type_name.split('_').next().unwrap();
    let profiles = Profiles::load(&[]).unwrap();
    let settings = profiles.get(provider).unwrap().named_settings().into_iter().map(String::as_str);
    let attributes = attributes.as_object().unwrap().keys().map(String::as_str).chain(["id"]);
    let schema = json!({"provider": strings(settings), "resource_schemas": {type_name: strings(attributes)}});
    let file = json!({"provider_schemas": {provider: schema}}).to_string();
    let (name, schema) = ProviderSchema::from_json(file.as_bytes()).unwrap().pop_first().unwrap();
    let providers = [Provider { name, version: String::new(), schema, data_sources: None }];
    Catalog::build(&providers, &profiles, &[type_name.to_owned()], Scope::Cluster).unwrap()
}

fn kind(type_name: &str, attributes: &Json) -> Arc<Kind> {
    catalog(type_name, attributes).kinds.remove(0)
}

fn id_in(environment: Json, type_name: &str, attributes: &Json, name: Option<&str>) -> Option<String> {
    let kind = kind(type_name, attributes);
    let settings = [("subscription_id", Some("s")), ("environment", environment.as_str())];
    let settings =
        settings.into_iter().filter_map(|(key, text)| Some((key.into(), Value::String(text?.into()))));
    kind.terraform_id(name, &value(&kind, attributes.clone()), &Value::Map(settings.collect())).unwrap()
}

/// The name gives the ID to import, and the resource's state gives the name back.
#[track_caller]
fn assert_id(type_name: &str, mut attributes: Json, name: &str, id: &str) {
    assert_eq!(id_in(Json::Null, type_name, &attributes, Some(name)).as_deref(), Some(id));
    attributes.as_object_mut().unwrap().entry("id").or_insert(id.into());
    let kind = kind(type_name, &attributes);
    assert_eq!(kind.external_name(&value(&kind, attributes)).as_deref(), Some(name));
}

fn in_vault() -> Json {
    json!({"name": "keys", "key_vault_id": format!("{GROUP}/providers/Microsoft.KeyVault/vaults/Safe")})
}

#[test]
fn a_project_and_a_failover_group_are_in_their_parents_resource_group() {
    let hub = format!("{GROUP}/providers/Microsoft.MachineLearningServices/workspaces/hub");
    let project = json!({"name": "p", "ai_services_hub_id": hub});
    assert_id("azurerm_ai_foundry_project", project, "p", &hub.replace("/hub", "/p"));
    let instance = format!("{GROUP}/providers/Microsoft.Sql/managedInstances/i");
    assert_id(
        "azurerm_mssql_managed_instance_failover_group",
        json!({"name": "f", "location": "West Europe", "managed_instance_id": instance}),
        "f",
        &format!("{GROUP}/providers/Microsoft.Sql/locations/westeurope/instanceFailoverGroups/f"),
    );
}

#[test]
fn mongo_roles_and_users_are_named_after_their_database() {
    let account = format!("{GROUP}/providers/Microsoft.DocumentDB/databaseAccounts/a");
    let database = format!("{account}/mongodbDatabases/db");
    assert_id(
        "azurerm_cosmosdb_mongo_role_definition",
        json!({"role_name": "r", "cosmos_mongo_database_id": database}),
        "r",
        &format!("{account}/mongodbRoleDefinitions/db.r"),
    );
    assert_id(
        "azurerm_cosmosdb_mongo_user_definition",
        json!({"username": "u", "cosmos_mongo_database_id": database}),
        "u",
        &format!("{account}/mongodbUserDefinitions/db.u"),
    );
}

#[test]
fn what_a_vault_holds_has_a_url_in_the_providers_cloud() {
    for (item, name, path) in [
        ("certificate", "keys/1f", "certificates/keys/1f"),
        ("key", "keys/1f", "keys/keys/1f"),
        ("secret", "keys/1f", "secrets/keys/1f"),
        ("certificate_issuer", "keys", "certificates/issuers/keys"),
        ("managed_storage_account", "keys", "storage/keys"),
    ] {
        let type_name = format!("azurerm_key_vault_{item}");
        assert_id(&type_name, in_vault(), name, &format!("https://safe.vault.azure.net/{path}"));
        let in_china = id_in("china".into(), &type_name, &in_vault(), Some(name));
        assert_eq!(in_china, Some(format!("https://safe.vault.azure.cn/{path}")));
    }
    assert_eq!(kind("azurerm_key_vault_key", &in_vault()).default_external_name(&object(json!({}))), None);
}

#[test]
fn an_access_policy_is_named_by_its_object_and_application() {
    let policy = |application| json!({"key_vault_id": "/v", "object_id": "o", "application_id": application});
    assert_id("azurerm_key_vault_access_policy", policy(""), "o", "/v/objectId/o");
    assert_id("azurerm_key_vault_access_policy", policy("a"), "o/a", "/v/objectId/o/applicationId/a");
}

#[test]
fn a_subscription_in_a_management_group_is_found_by_name_or_by_spec() {
    let (type_name, group) = (
        "azurerm_management_group_subscription_association",
        "/providers/Microsoft.Management/managementGroups/m",
    );
    let spec = json!({"management_group_id": group, "subscription_id": "/subscriptions/x"});
    let id = format!("{group}/subscriptions/x");
    assert_id(type_name, spec.clone(), "m/x", &id);
    assert_eq!(id_in(Json::Null, type_name, &spec, None), Some(id));
}

#[test]
fn a_linked_redis_server_is_named_after_the_linked_cache() {
    let redis = format!("{GROUP}/providers/Microsoft.Cache/redis");
    let spec = json!({
        "resource_group_name": "g", "target_redis_cache_name": "a", "linked_redis_cache_id": format!("{redis}/b"),
    });
    let id = format!("{redis}/a/linkedServers/b");
    assert_eq!(id_in(Json::Null, "azurerm_redis_linked_server", &spec, None).as_ref(), Some(&id));
    assert_id("azurerm_redis_linked_server", spec, &id, &id);
}

#[test]
fn storage_has_a_url_or_a_resource_id_as_the_provider_gives_it() {
    let account = format!("{GROUP}/providers/Microsoft.Storage/storageAccounts/a");
    let by_id = json!({"name": "c", "storage_account_id": account, "storage_account_name": null});
    let by_name = json!({"name": "c", "storage_account_id": null, "storage_account_name": "a"});
    assert_id(
        "azurerm_storage_data_lake_gen2_filesystem",
        by_id.clone(),
        "c",
        "https://a.dfs.core.windows.net/c",
    );
    assert_id(
        "azurerm_storage_container",
        by_id,
        "c",
        &format!("{account}/blobServices/default/containers/c"),
    );
    assert_id("azurerm_storage_container", by_name, "c", "https://a.blob.core.windows.net/c");
}

#[test]
fn pagerdutys_children_are_imported_through_their_parents() {
    for (child, parent, name) in [
        ("event_orchestration_global_cache_variable", "event_orchestration", "P:C"),
        ("event_orchestration_integration", "event_orchestration", "P:C"),
        ("event_orchestration_service_cache_variable", "service", "P:C"),
        ("jira_cloud_account_mapping_rule", "account_mapping", "P:C"),
        ("ruleset_rule", "ruleset", "P.C"),
    ] {
        assert_id(&format!("pagerduty_{child}"), json!({parent: "P", "id": "C"}), name, name);
    }
    let with_colon = id_in(Json::Null, "pagerduty_ruleset_rule", &json!({"ruleset": "P"}), Some("P:C"));
    assert_eq!(with_colon.unwrap(), "P.C");
    assert_id("pagerduty_service_integration", json!({"service": "P", "id": "C"}), "C", "P.C");
}

#[test]
fn a_kafka_user_or_topic_can_be_looked_up_before_it_has_a_name() {
    for type_name in ["yandex_mdb_kafka_user", "yandex_mdb_kafka_topic"] {
        let id = id_in(Json::Null, type_name, &json!({"cluster_id": "c", "name": "n"}), None);
        assert_eq!(id.unwrap(), "c:n");
    }
}

#[test]
fn an_id_that_depends_on_the_spec_is_not_guessed_without_it() {
    let id = |kind: Arc<Kind>| kind.terraform_id(Some("n"), &Value::Null, &Value::Null).unwrap();
    assert_eq!(id(kind("azurerm_key_vault_key", &in_vault())), None);
    assert_eq!(id(kind("yandex_mdb_kafka_user", &json!({"cluster_id": "", "name": ""}))).unwrap(), "n");
}

#[test]
fn an_api_subscription_takes_its_id_from_the_external_name_or_else_from_the_spec() {
    let attributes = json!({"subscription_id": "", "resource_group_name": "", "api_management_name": ""});
    let kind = kind("azurerm_api_management_subscription", &attributes);
    let arguments = kind.arguments(&object(json!({"forProvider": {"subscriptionId": "own"}}))).unwrap();
    for (name, expected) in [(None, "own"), (Some("named"), "named")] {
        let desired = arguments.resolve(name, &Fetched::default()).unwrap();
        assert_eq!(desired.config.attr("subscription_id").as_str(), Some(expected));
    }
}

#[test]
fn the_clouds_spelling_of_a_value_is_no_change_but_another_value_is() {
    let kept = |type_name, attribute: &str, spec: Json, held: &str| {
        let kind = kind(type_name, &spec);
        let state = value(&kind, json!({attribute: held}));
        kind.without_ignored_changes(&value(&kind, spec), &state).attr(attribute).as_str() == Some(held)
    };
    let tag =
        |api| kept("azurerm_api_management_api_tag", "api_id", json!({"name": "t", "api_id": api}), "/a");
    assert_eq!([tag("/a;rev=1"), tag("/b;rev=1")], [true, false]);
    let alert = |window| {
        let spec = json!({"name": "a", "resource_group_name": "g", "window_duration": window});
        kept("azurerm_monitor_scheduled_query_rules_alert_v2", "window_duration", spec, "PT1H")
    };
    assert_eq!([alert("PT60M"), alert("PT24H"), alert("PT5M")], [true, false, false]);
    let mongo = |mode| {
        let spec = json!({"name": "m", "resource_group_name": "g", "create_mode": mode, "version": "7"});
        kept("azurerm_mongo_cluster", "version", spec, "8")
    };
    assert_eq!([mongo("GeoReplica"), mongo("Default")], [true, false]);
}
