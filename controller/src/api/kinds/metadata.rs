//! The API server's rules for what every object has.

use super::names::is_label;
use crate::api::Json;
use crate::api::convert::manifest::{Cursor, SpecError};

const FIELDS: [&str; 15] = [
    "annotations",
    "creationTimestamp",
    "deletionGracePeriodSeconds",
    "deletionTimestamp",
    "finalizers",
    "generateName",
    "generation",
    "labels",
    "managedFields",
    "name",
    "namespace",
    "ownerReferences",
    "resourceVersion",
    "selfLink",
    "uid",
];
const MAX_NAME: usize = 253;
const MAX_WORD: usize = 63;
const MAX_ANNOTATION_BYTES: usize = 256 << 10;
const WORD: &str = "at most 63 letters, digits, '-', '_' or '.', with a letter or a digit at each end";

pub fn check(object: &Json, namespaced: bool) -> Result<(), SpecError> {
    Cursor::new(object, "").only(&["apiVersion", "kind", "metadata", "spec", "status"])?;
    let metadata = Cursor::new(&object["metadata"], "metadata");
    metadata.only(&FIELDS)?;
    let name = metadata.get("name");
    if !is_subdomain(name.string()?) {
        return Err(name.error(
            "must be at most 253 lower-case letters, digits, '-' or '.', with a letter or a digit at each end. \
             The annotation crossplane.io/external-name can give the resource another name",
        ));
    }
    // kubectl drops the namespace of a cluster-scoped object.
    if let Some(at) = metadata.get("namespace").given().filter(|at| namespaced && *at.json != "")
        && !is_label(at.string()?)
    {
        return Err(at.error("must be at most 63 lower-case letters, digits or '-'"));
    }
    for (_, at) in texts(&metadata.get("labels"), str::to_owned)? {
        if *at.json != "" && !is_word(at.string()?) {
            return Err(at.error(format!("must be {WORD}")));
        }
    }
    let annotations = metadata.get("annotations");
    let sizes = texts(&annotations, str::to_lowercase)?.into_iter();
    if sizes.map(|(key, at)| key.len() + at.json.as_str().map_or(0, str::len)).sum::<usize>()
        > MAX_ANNOTATION_BYTES
    {
        return Err(annotations.error("must be at most 256 KiB together"));
    }
    let finalizers = metadata.get("finalizers").given();
    finalizers.map_or(Ok(()), |at| at.items()?.try_for_each(|at| check_key(at.string()?, &at)))
}

/// The entries of labels or annotations, whose keys are judged as `spelled`.
fn texts<'a>(
    at: &Cursor<'a>,
    spelled: fn(&str) -> String,
) -> Result<Vec<(&'a String, Cursor<'a>)>, SpecError> {
    let entries = if at.json.is_null() { Vec::new() } else { at.entries()?.collect() };
    for (key, at) in &entries {
        check_key(&spelled(key), at)?;
        at.string()?;
    }
    Ok(entries)
}

fn check_key(key: &str, at: &Cursor) -> Result<(), SpecError> {
    match key.split_once('/') {
        Some((domain, name)) if is_subdomain(domain) && is_word(name) => Ok(()),
        None if is_word(key) => Ok(()),
        _ => Err(at.error(format!("is not a valid name: after an optional domain and '/', it takes {WORD}"))),
    }
}

fn is_subdomain(name: &str) -> bool {
    let is_part = |part: &str| is_made_of(part, |c| c.is_ascii_lowercase() || c.is_ascii_digit(), "-");
    name.len() <= MAX_NAME && name.split('.').all(is_part)
}

fn is_word(text: &str) -> bool {
    text.len() <= MAX_WORD && is_made_of(text, |c| c.is_ascii_alphanumeric(), "-_.")
}

fn is_made_of(text: &str, is_plain: fn(char) -> bool, within: &str) -> bool {
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || within.contains(c))
}
