//! Makes any example one of the namespaced kind. That has upjet's schema, so what is changed or dropped here is
//! either another version's spelling or something that upjet refuses too.

use serde_json::{Value as Json, json};

use crate::profile::Api;

pub fn api_version(api: &Api, kind: &str) -> String {
    let service = kind.split_once('/').map(|(service, _)| format!("{service}.")).unwrap_or_default();
    format!("{service}{}/{}", api.namespaced_group, api.version)
}

/// Drops nulls and unknown fields, and mends a list for an object, an object for a list, and a quoted number.
pub fn fit(json: &mut Json, schema: &Json) {
    match (schema["type"].as_str(), &mut *json) {
        (Some("object"), Json::Array(items)) => {
            *json = items.first().cloned().unwrap_or_default();
            fit(json, schema);
        }
        (Some("array"), Json::Object(_)) => {
            *json = json!([json]);
            fit(json, schema);
        }
        (Some("array"), Json::Array(items)) => {
            items.iter_mut().for_each(|item| fit(item, &schema["items"]));
            items.retain(|item| !item.is_null());
        }
        (Some("object"), Json::Object(fields)) => fields.retain(|name, value| {
            let field = schema["properties"].get(name).or(schema.get("additionalProperties"));
            field.inspect(|field| fit(value, field));
            // Every object of a case is in the same namespace.
            if let Some(reference) =
                value.as_object_mut().filter(|_| name.ends_with("Ref") || name.ends_with("Selector"))
            {
                reference.remove("namespace");
            }
            !value.is_null() && (field.is_some() || schema["x-kubernetes-preserve-unknown-fields"] == true)
        }),
        (Some("number" | "boolean"), Json::String(text)) => {
            *json = serde_json::from_str(text).unwrap_or_else(|_| json!(text));
        }
        (Some("string"), Json::Number(_) | Json::Bool(_)) => *json = json.to_string().into(),
        _ => {}
    }
}
