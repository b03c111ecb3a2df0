//! Paths and templates over fields, as a person writes them in a manifest: `data["ca.crt"]`, `rule[0].name`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use trestle_proto::{Path, Step};

use super::manifest::{Cursor, SpecError};
use crate::api::Json;
use crate::api::kinds::layout::{Member, Node, Role, SECRET_SUFFIX};
use crate::api::kinds::names;
use crate::profile::Template;

/// Stands in an object or a Secret that `plan` foresees, for what is known only after an apply. No argument may hold a NUL.
pub const UNKNOWN: &str = "\0(known after apply)";

const MAX_STEPS: usize = 32;

static STEP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"^(?:\.([^.\[\]"'\s]+)|\["([^"]*)"\]|\['([^']*)'\]|\[([^\]"']+)\])"#)
        .expect("it is a valid pattern")
});

/// The steps of a path, in the manifest's names. Whether a number is an index depends on where it leads.
pub fn parse(text: &str) -> Result<Vec<String>, String> {
    let text = text.trim();
    let dotted = if text.starts_with(['.', '[']) { text.to_owned() } else { format!(".{text}") };
    let (mut steps, mut rest) = (Vec::new(), dotted.as_str());
    while !rest.is_empty() {
        if steps.len() == MAX_STEPS {
            return Err(format!("is a path of more than {MAX_STEPS} steps"));
        }
        let found = STEP
            .captures(rest)
            .ok_or(r#"is not a path: write it as name, rule[0].name or data["ca.crt"]"#)?;
        steps.extend(found.iter().skip(1).flatten().map(|step| step.as_str().to_owned()));
        rest = &rest[found[0].len()..];
    }
    Ok(steps)
}

/// Terraform's path for these steps. Only the members that are `wanted` count. An error continues a sentence.
pub fn locate(root: &Node, steps: &[String], wanted: fn(&Member) -> bool) -> Result<Path, String> {
    let (mut node, mut path) = (root, Path::default());
    for (position, step) in steps.iter().enumerate() {
        let index = step.parse::<usize>().ok();
        // A block of at most one item is an object in some versions, and a list in others.
        if let (Node::List(list), None) = (node, index)
            && list.single
        {
            (node, path) = (&list.item, path.join(Step::Index(0)));
        }
        let parent = || steps[..position].join(".");
        let (next, step) = match (node, index) {
            (Node::Object(object), _) => {
                let members = || object.members.iter().filter(|(_, member)| wanted(member));
                let Some((name, member)) = members().find(|(_, member)| member.name == *step) else {
                    let known: Vec<_> = members().map(|(_, member)| member.name.as_str()).collect();
                    return Err(unknown(step, &known));
                };
                (&member.node, Step::Key(name.clone()))
            }
            (Node::List(list), Some(index)) => (&list.item, Step::Index(index)),
            (Node::List(_), None) => {
                return Err(format!("needs an index after {}, which is a list", parent()));
            }
            (Node::Map(item), _) => (&**item, Step::Key(step.clone())),
            (Node::Dynamic, _) => (node, index.map_or_else(|| Step::Key(step.clone()), Step::Index)),
            _ => return Err(format!("goes on after {}, which has no fields", parent())),
        };
        (node, path) = (next, path.join(step));
    }
    Ok(path)
}

pub fn is_input(member: &Member) -> bool {
    member.role == Role::Input
}

fn unknown(step: &str, known: &[&str]) -> String {
    if ["spec", "status", "forProvider", "atProvider", "config"].contains(&step) {
        return format!("must not start with {step}: begin with the name of the field itself");
    }
    match names::nearest(step.trim_end_matches(SECRET_SUFFIX), known.iter().copied(), 1).first() {
        Some(name) => format!("names {step}, which is not a known field; the nearest is {name}"),
        None => format!("names {step}, where there is no field"),
    }
}

/// What these steps lead to in a status, in whichever form it has its blocks. An error continues a sentence.
pub fn pick<'a>(root: &'a Json, steps: &[String]) -> Result<&'a Json, String> {
    steps.iter().try_fold(root, |json, step| {
        let (json, found) = match (json, step.parse::<usize>()) {
            (Json::String(text), _) if text == UNKNOWN => (json, json),
            (Json::Array(items), Ok(index)) => (json, items.get(index).unwrap_or(&Json::Null)),
            (Json::Array(items), Err(_)) if items.len() == 1 => (&items[0], &items[0][step]),
            (Json::Object(fields), Ok(0)) if !fields.contains_key(step) => (json, json),
            _ => (json, &json[step]),
        };
        if !found.is_null() {
            return Ok(found);
        }
        let known = json.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
        Err(match names::nearest(step, known, 1).first() {
            Some(name) => format!("has no {step}; the nearest is {name}"),
            None => format!("has no {step}"),
        })
    })
}

/// A template, and the names in its holes.
pub fn template(at: &Cursor) -> Result<(Template, Vec<String>), SpecError> {
    let template: Template =
        at.string()?.parse().map_err(|why| at.error(format!("is not a template: {why}")))?;
    let names = template.variables().ok_or_else(|| {
        at.error(
            "has a hole that only a profile may have: write {name}, or {{ and }} for the braces themselves",
        )
    })?;
    let names = names.into_iter().map(str::to_owned).collect();
    Ok((template, names))
}

/// None if a value is not what its filter takes.
pub fn fill(template: &Template, values: &BTreeMap<&str, String>) -> Option<String> {
    match values.values().any(|text| text.contains(UNKNOWN)) {
        true => Some(UNKNOWN.to_owned()),
        false => template.fill(values),
    }
}
