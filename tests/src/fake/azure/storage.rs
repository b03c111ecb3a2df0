//! A storage account's data planes. A container, blob, share, queue or file system is the headers that made it.

use axum::response::{IntoResponse, Response};
use http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use serde_json::{Value as Json, json};

use super::store::Store;
use crate::fake::Request;

/// Those of a request that say nothing of the item.
const PASSING: [&str; 3] = ["x-ms-date", "x-ms-version", "x-ms-correlation-request-id"];

/// The request's path begins with the host, whose second label is the service.
pub(super) fn handle(store: &mut Store, request: &Request, query: &str, headers: &HeaderMap) -> Response {
    let service = request.path.split('.').nth(1).unwrap_or_default();
    let part = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "comp").map(|it| it.1);
    let done = if ["queue", "table"].contains(&service) { StatusCode::NO_CONTENT } else { StatusCode::OK };
    let id = match request.body["TableName"].as_str() {
        Some(table) => format!("{}('{table}')", request.path),
        None => request.path.clone(),
    };
    let xml =
        |root| ([(header::CONTENT_TYPE, "application/xml")], format!("<{root}></{root}>")).into_response();
    let mut item = match (request.is_write(), part.as_deref(), store.item(&id)) {
        (false, Some("acl"), _) => return xml("SignedIdentifiers"),
        (false, _, _) if query.contains("restype=service") => return xml("StorageServiceProperties"),
        (true, Some("acl"), None) if service == "table" => return done.into_response(),
        (true, None | Some("block" | "blocklist"), None) if request.method != Method::DELETE => {
            json!({"x-ms-acl": "user::rwx,group::r-x,other::---"})
        }
        (_, _, None) => return StatusCode::NOT_FOUND.into_response(),
        (false, _, Some(item)) => return show(&item),
        (true, _, Some(item)) => item,
    };
    if request.method == Method::DELETE {
        store.remove(&id);
        let is_path = service == "dfs" && !query.contains("resource=filesystem");
        return if done == StatusCode::OK && !is_path { StatusCode::ACCEPTED } else { done }.into_response();
    }
    for (name, value) in headers.iter().filter(|(name, _)| name.as_str().starts_with("x-ms-")) {
        if !PASSING.contains(&name.as_str()) {
            item[name.as_str()] = value.to_str().unwrap_or_default().into();
        }
    }
    if let Some((_, kind)) = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "resource") {
        item["x-ms-resource-type"] = kind.into();
    }
    item["body"] = request.body.clone();
    store.keep(&id, item);
    let makes = request.method == Method::PUT
        && matches!(part.as_deref(), None | Some("block" | "blocklist" | "page"));
    if makes && service != "table" { StatusCode::CREATED } else { done }.into_response()
}

fn show(item: &Json) -> Response {
    let header = |(name, value): (&String, &Json)| {
        let name = name.replace("x-ms-blob-content-type", "content-type");
        Some((HeaderName::try_from(name).ok()?, HeaderValue::from_str(value.as_str()?).ok()?))
    };
    let headers: HeaderMap = item.as_object().into_iter().flatten().filter_map(header).collect();
    match &item["body"] {
        Json::Null => headers.into_response(),
        body => (headers, axum::Json(body)).into_response(),
    }
}
