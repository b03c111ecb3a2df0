//! Where the programs are: the pinned ones from `tools.sh`, and this workspace's own.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};

pub fn prefix() -> Result<PathBuf> {
    let prefix = env::var_os("TRESTLE_TOOLS");
    prefix.map(PathBuf::from).context("TRESTLE_TOOLS is not set: run `make test`, which installs the tools")
}

/// A pinned program, such as `kubectl`.
pub fn pinned(name: &str) -> Result<PathBuf> {
    Ok(prefix()?.join("bin").join(name))
}

/// The providers, in Terraform's unpacked mirror layout.
pub fn mirror() -> Result<PathBuf> {
    Ok(prefix()?.join("plugins"))
}

/// The binary of a pinned provider, such as `random`.
pub fn provider(name: &str) -> Result<PathBuf> {
    provider_under(&prefix()?, name)
}

/// The binary of a provider that has a prefix of its own.
pub fn provider_under(prefix: &Path, name: &str) -> Result<PathBuf> {
    let plugins = prefix.join("plugins");
    let versions = plugins.join(source_in(&plugins, name)?);
    ["version", "platform", "binary"].into_iter().try_fold(versions, |dir, level| only(&dir, level))
}

/// The source address of a pinned provider, which is also its folder in the mirror.
pub fn source(name: &str) -> Result<String> {
    source_in(&mirror()?, name)
}

fn source_in(mirror: &Path, name: &str) -> Result<String> {
    let owner = only(&only(mirror, "host")?, "namespace")?;
    Ok(owner.strip_prefix(mirror)?.join(name).display().to_string())
}

fn only(dir: &Path, what: &str) -> Result<PathBuf> {
    let entry = fs::read_dir(dir).ok().and_then(|mut entries| entries.next());
    Ok(entry.with_context(|| format!("{} holds no {what}", dir.display()))??.path())
}

/// A binary of this workspace, from the build that made the running program, unless `TRESTLE_BINARIES` names another folder.
pub fn built(name: &str) -> Result<PathBuf> {
    if let Some(installed) = env::var_os("TRESTLE_BINARIES") {
        return Ok(PathBuf::from(installed).join(name));
    }
    let mut path = env::current_exe()?;
    path.pop();
    if path.ends_with("deps") {
        path.pop();
    }
    path.push(name);
    ensure!(path.exists(), "{} is not built: run `make build`", path.display());
    Ok(path)
}
