//! The example manifests of upjet's providers.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Context, Result};
use serde_json::Value as Json;
use tokio::process::Command;

use crate::output;

/// Upstream's test runner puts a random name in the place of each.
const RANDOM_NAMES: [&str; 2] = ["${Rand.RFC1123Subdomain}", "${data.randomId}"];

pub struct Example {
    /// Its file, kind and name.
    pub title: String,
    pub file: String,
    pub manifest: Json,
    /// An earlier example is the same.
    pub is_repeat: bool,
}

pub async fn unpack(archive: &Path, into: &Path) -> Result<()> {
    let mut tar = Command::new("tar");
    let unpacked = output(tar.arg("-xJf").arg(archive).arg("-C").arg(into)).await;
    unpacked
        .map(drop)
        .context("cannot unpack the examples: docs/compatibility.md says what UPSTREAM must hold")
}

/// The objects of each file beneath a folder, in the order of the files' names.
pub fn read(folder: &Path) -> Result<Vec<Vec<Example>>> {
    let (mut files, mut seen) = (Vec::new(), BTreeSet::new());
    let mut pending = BTreeSet::from([folder.to_owned()]);
    while let Some(path) = pending.pop_first() {
        if path.is_dir() {
            for entry in fs::read_dir(&path)? {
                pending.insert(entry?.path());
            }
        } else if path.extension().is_some_and(|extension| extension == "yaml") {
            let file = path.strip_prefix(folder)?.display();
            let documents = documents(&path).with_context(|| format!("cannot read {file}"))?;
            let example = |document: &Json| {
                let text = document.to_string();
                let named =
                    RANDOM_NAMES.iter().fold(text.clone(), |text, name| text.replace(name, "random01"));
                let manifest: Json = serde_json::from_str(&named)?;
                let title = format!("{file}: {} {}", manifest["kind"], manifest["metadata"]["name"]);
                Ok(Example { title, file: file.to_string(), manifest, is_repeat: !seen.insert(text) })
            };
            files.push(documents.iter().map(example).collect::<Result<_>>()?);
        }
    }
    Ok(files)
}

/// kubectl lets pass a repeated key, and a comment with no space before it. YAML allows neither.
fn documents(file: &Path) -> Result<Vec<Json>> {
    let text = fs::read_to_string(file)?.replace("\"\"#", "\"\" #");
    let options = serde_saphyr::options! { duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins };
    Ok(serde_saphyr::from_multiple_with_options(&text, options)?)
}
