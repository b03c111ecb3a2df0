//! Manifests from files.

use std::path::Path;

use anyhow::Context;
use serde_json::Value as Json;

/// The objects in a file, with the items of a `List` in its place.
pub fn read(file: &Path) -> anyhow::Result<Vec<Json>> {
    parse(file).with_context(|| format!("cannot read {}", file.display()))
}

fn parse(file: &Path) -> anyhow::Result<Vec<Json>> {
    let text =
        if file == "-" { std::io::read_to_string(std::io::stdin()) } else { std::fs::read_to_string(file) }?;
    // Numbers are read as kubectl reads them. An excerpt in an error could be of a Secret.
    let options = serde_saphyr::options! { budget: None, legacy_octal_numbers: true, with_snippet: false };
    let documents: Vec<Json> = serde_saphyr::from_multiple_with_options(&text, options)?;
    let objects = |document: Json| match document["items"].as_array() {
        Some(items) if document["kind"] == "List" => items.clone(),
        _ => vec![document],
    };
    Ok(documents.into_iter().flat_map(objects).collect())
}
