//! A ProviderConfig's field that is not spelled as the setting that it feeds.

use serde_json::json;

use crate::api::Json;
use crate::api::convert::input::Input;
use crate::api::convert::manifest::{Cursor, SpecError};
use crate::api::convert::secret::Reach;
use crate::api::kinds::layout::{Node, SECRET_SUFFIX};
use crate::api::kinds::names;
use crate::api::kinds::openapi::{Style, array, record, string};
use crate::profile::FieldRule;

/// The field at a dotted path. Templates leave empty strings behind, which must not hide what lies under them.
pub fn given<'a>(spec: &Cursor<'a>, path: &str) -> Option<Cursor<'a>> {
    path.split('.').fold(spec.clone(), |at, key| at.get(key)).given().filter(|at| at.json != "")
}

pub fn names_a_secret(path: &str) -> bool {
    path.ends_with(SECRET_SUFFIX) || path.ends_with(".secretRef")
}

/// Reads a field that names no Secret.
pub fn read(
    rule: &FieldRule,
    node: &Node,
    at: &Cursor,
    spec: &Cursor,
    reach: Reach,
) -> Result<Input, SpecError> {
    let (respelled, path) = if rule.boolean {
        (at.bool()?.to_string().into(), at.path.clone())
    } else if let Some(list) = &rule.for_each {
        for_each(node, at, given(spec, list))?
    } else if !rule.field_names.is_empty() || !rule.pairs.is_empty() {
        (at.items()?.map(|item| respell(rule, &item)).collect::<Result<_, _>>()?, at.path.clone())
    } else {
        return Input::read(node, at, reach);
    };
    Input::read(node, &Cursor::new(&respelled, &path), reach)
}

/// The OpenAPI schema of what [`read`] takes.
pub fn schema(rule: &FieldRule, node: &Node, style: &Style) -> Json {
    if rule.boolean {
        return json!({"type": "boolean"});
    } else if rule.for_each.is_some() {
        return string();
    }
    let mut schema = style.node(node);
    if let Some(fields) = schema.pointer_mut("/items/properties").and_then(Json::as_object_mut) {
        let pair = record(json!({"key": string(), "value": string()}), &["key", "value"]);
        fields.extend(rule.pairs.iter().map(|attribute| (names::field(attribute), array(pair.clone()))));
        for (attribute, name) in &rule.field_names {
            let field = fields.remove(&names::field(attribute));
            fields.extend(field.map(|field| (name.clone(), field)));
        }
    }
    schema
}

fn for_each(node: &Node, at: &Cursor, list: Option<Cursor>) -> Result<(Json, String), SpecError> {
    let (text, all) = (at.string()?, node.object().into_iter().flat_map(|block| block.inputs()));
    let (all, mut chosen) = (Vec::from_iter(all.map(|(name, _)| name.as_str())), Vec::new());
    for item in list.as_ref().map(Cursor::items).transpose()?.into_iter().flatten() {
        let name = item.string()?;
        if !all.contains(&name) {
            let nearest = names::nearest(name, all, 3).join(", ");
            return Err(item.error(format!("is not one that the provider knows; the nearest are {nearest}")));
        }
        chosen.push(name);
    }
    let names = if chosen.is_empty() { all } else { chosen };
    Ok((json!([Json::from_iter(names.into_iter().map(|name| (names::field(name), text)))]), at.path.clone()))
}

fn respell(rule: &FieldRule, item: &Cursor) -> Result<Json, SpecError> {
    let mut fields = serde_json::Map::new();
    for (name, at) in item.entries()? {
        let attribute = rule.field_names.iter().find(|(_, field)| *field == name);
        let name = attribute.map_or(name.clone(), |(attribute, _)| names::field(attribute));
        let pair = |it: Cursor| Ok((it.get("key").string()?.to_owned(), it.get("value").json.clone()));
        let value = match rule.pairs.iter().any(|attribute| names::field(attribute) == name) {
            true => at.items()?.map(pair).collect::<Result<_, SpecError>>()?,
            false => at.json.clone(),
        };
        fields.insert(name, value);
    }
    Ok(fields.into())
}
