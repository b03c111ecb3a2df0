//! The Helm chart, through real Helm, and the `apiGroups` to give it.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use anyhow::{Context, Result, anyhow};
use regex::RegexSet;
use serde::Deserialize;
use serde_json::Value as Json;
use tokio::process::Command;

use crate::{Scratch, output, tools};

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy/chart");
const PROFILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../controller/profiles");

/// The file of example values for a provider.
pub fn example(provider: &str) -> PathBuf {
    Path::new(CHART).join(format!("values-{provider}.yaml"))
}

/// Runs a Helm command on the chart, with no cluster. `values` are laid over any file in `args`.
pub async fn helm(args: &[&str], values: &Json) -> Result<String> {
    let scratch = Scratch::new()?;
    let file = scratch.path().join("values.json");
    fs::write(&file, values.to_string())?;
    let mut helm = Command::new(tools::pinned("helm")?);
    helm.env_clear().env("HOME", scratch.path());
    output(helm.args(args).arg(CHART).arg("--values").arg(file)).await
}

/// The manifests that `helm template` prints.
pub async fn render(args: &[&str], values: &Json) -> Result<Vec<Json>> {
    Ok(serde_saphyr::from_multiple(&helm(&[&["template"], args].concat(), values).await?)?)
}

/// The groups that serve these comma-separated globs, given the built-in profiles and these files.
///
/// It reads the profiles because `trestle-controller crds` needs a running provider, which a story may withhold.
pub fn api_groups(resources: &str, profiles: &[&str]) -> Result<BTreeSet<String>> {
    static BUILT_IN: LazyLock<Result<Vec<Profile>>> =
        LazyLock::new(|| fs::read_dir(PROFILES)?.map(|entry| Profile::read(&entry?.path())).collect());
    let built_in = BUILT_IN.as_ref().map_err(|error| anyhow!("{error:#}"))?;
    let added = profiles.iter().map(|path| Profile::read(Path::new(path))).collect::<Result<Vec<_>>>()?;
    let patterns = resources.split(',').map(|glob| format!("^{}$", regex::escape(glob).replace(r"\*", ".*")));
    let served = RegexSet::new(patterns)?;

    let mut groups = BTreeSet::new();
    for provider in resources.split(',').filter_map(|glob| glob.split('_').next()) {
        let layers = || built_in.iter().chain(&added).filter(|profile| profile.provider == provider);
        let named = layers().flat_map(|profile| [&profile.api.group, &profile.api.namespaced_group]);
        let mut roots: Vec<_> = named.flatten().cloned().collect();
        if roots.is_empty() {
            roots.push(format!("{provider}.trestle.dev"));
        }
        if layers().any(|profile| profile.also_by_rule) {
            groups.insert(format!("{provider}.trestle.dev"));
        }
        let types = layers().flat_map(|profile| &profile.resources).filter(|(name, _)| served.is_match(name));
        for (service, _) in types.filter_map(|(_, resource)| resource.kind.split_once('/')) {
            groups.extend(roots.iter().map(|root| format!("{service}.{root}")));
        }
        groups.extend(roots);
    }
    Ok(groups)
}

/// As much of a profile as names groups.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Profile {
    provider: String,
    also_by_rule: bool,
    api: Roots,
    resources: BTreeMap<String, Resource>,
}

#[derive(Default, Deserialize)]
struct Roots {
    group: Option<String>,
    namespaced_group: Option<String>,
}

#[derive(Deserialize)]
struct Resource {
    #[serde(default)]
    kind: String,
}

impl Profile {
    fn read(path: &Path) -> Result<Profile> {
        let read = || anyhow::Ok(serde_saphyr::from_str(&fs::read_to_string(path)?)?);
        read().with_context(|| format!("cannot read the profile {}", path.display()))
    }
}
