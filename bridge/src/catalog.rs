//! Which provider binaries the bridge serves.

use std::{
    collections::BTreeMap,
    env, fs, io,
    os::unix::fs::MetadataExt,
    path::{self, Path, PathBuf},
    time::SystemTime,
};

use trestle_telemetry::blocking;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot read {path}: {cause}")]
    Read { path: PathBuf, cause: io::Error },
    #[error(
        "{0} holds no provider at HOST/NAMESPACE/NAME/VERSION/{platform}: give the .terraform/providers that \
         `tofu init` makes, or use --provider NAME=PATH",
        platform = platform()
    )]
    EmptyMirror(PathBuf),
    #[error("provider {name} could be {first} or {second}: choose with a single --provider {name}=PATH")]
    Ambiguous { name: String, first: PathBuf, second: PathBuf },
}

/// A provider's executable. The file may come and go while the bridge runs.
#[derive(Debug)]
pub(crate) struct Binary {
    pub(crate) name: String,
    /// Empty when neither the mirror's directory nor the file's name has a version.
    pub(crate) version: String,
    pub(crate) path: PathBuf,
}

/// Changes when a file is written or replaced, also by way of a symbolic link, as the kubelet does it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(u64, u64, SystemTime);

impl Stamp {
    /// It blocks.
    pub(crate) fn of(path: &Path) -> Option<Stamp> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Stamp(metadata.ino(), metadata.len(), metadata.modified().ok()?))
    }
}

impl Binary {
    pub(crate) async fn stamp(&self) -> Option<Stamp> {
        let path = self.path.clone();
        blocking(move || Stamp::of(&path)).await
    }
}

pub(crate) fn discover(named: &[(String, PathBuf)], mirrors: &[PathBuf]) -> Result<Vec<Binary>, Error> {
    let mut found = Vec::new();
    for (name, path) in named {
        found.push(Binary { name: name.clone(), version: version_of(path), path: absolute(path)? });
    }
    for mirror in mirrors {
        let binaries = read_mirror(&absolute(mirror)?)?;
        found
            .extend(binaries.into_iter().filter(|binary| named.iter().all(|(name, _)| *name != binary.name)));
    }

    let mut by_name = BTreeMap::new();
    for binary in found {
        let (name, second) = (binary.name.clone(), binary.path.clone());
        // Picking the newer of two would upgrade a provider behind its user's back.
        if let Some(first) = by_name.insert(name.clone(), binary).filter(|first| first.path != second) {
            return Err(Error::Ambiguous { name, first: first.path, second });
        }
    }
    Ok(by_name.into_values().collect())
}

fn read_mirror(mirror: &Path) -> Result<Vec<Binary>, Error> {
    let mut binaries = Vec::new();
    for host in folders(mirror)? {
        for namespace in folders(&host)? {
            for provider in folders(&namespace)? {
                for version in folders(&provider)? {
                    binaries.extend(read_package(&provider, &version)?);
                }
            }
        }
    }
    if binaries.is_empty() { Err(Error::EmptyMirror(mirror.to_owned())) } else { Ok(binaries) }
}

fn read_package(provider: &Path, version: &Path) -> Result<Option<Binary>, Error> {
    let package = version.join(platform());
    if !package.is_dir() {
        return Ok(None);
    }
    let (name, version) = (file_name(provider), file_name(version));
    let prefix = format!("terraform-provider-{name}");
    let present = children(&package)?.into_iter().find(|file| file_name(file).starts_with(&prefix));
    let path = present.unwrap_or_else(|| package.join(format!("{prefix}_v{version}")));
    Ok(Some(Binary { name, version, path }))
}

/// Reads `terraform-provider-NAME_v1.2.3_x5`, or else `1.2.3/linux_amd64/FILE`.
fn version_of(path: &Path) -> String {
    let file = file_name(path);
    let is_version = |text: &&str| text.starts_with(|first: char| first.is_ascii_digit());
    let in_name = file.split('_').filter_map(|part| part.strip_prefix('v')).find(is_version);
    let package = path.parent().filter(|folder| folder.ends_with(platform()));
    in_name.map(str::to_owned).or_else(|| package?.parent().map(file_name)).unwrap_or_default()
}

/// This machine, as Go names it.
fn platform() -> String {
    let arch = match env::consts::ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        other => other,
    };
    format!("{}_{arch}", env::consts::OS)
}

fn folders(parent: &Path) -> Result<Vec<PathBuf>, Error> {
    Ok(children(parent)?.into_iter().filter(|path| path.is_dir()).collect())
}

fn children(parent: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths = fs::read_dir(parent)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>())
        .map_err(|cause| Error::Read { path: parent.to_owned(), cause })?;
    paths.sort();
    Ok(paths)
}

fn absolute(path: &Path) -> Result<PathBuf, Error> {
    path::absolute(path).map_err(|cause| Error::Read { path: path.to_owned(), cause })
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mirror_with(versions: &[&str]) -> tempfile::TempDir {
        let mirror = tempfile::tempdir().unwrap();
        for version in versions {
            let package = mirror.path().join("example.org/acme/dns").join(version).join(platform());
            fs::create_dir_all(&package).unwrap();
            fs::write(package.join("LICENSE"), "").unwrap();
            fs::write(package.join("terraform-provider-dns"), "").unwrap();
        }
        mirror
    }

    #[test]
    fn a_mirror_gives_name_version_and_binary() {
        let mirror = mirror_with(&["3.4.0"]);
        let found = discover(&[], &[mirror.path().into()]).unwrap();
        assert_eq!((found[0].name.as_str(), found[0].version.as_str()), ("dns", "3.4.0"));
        assert!(found[0].path.ends_with("terraform-provider-dns"));
    }

    #[test]
    fn two_versions_are_ambiguous_until_one_is_named() {
        let mirror = mirror_with(&["3.4.0", "3.5.0"]);
        let error = discover(&[], &[mirror.path().into()]).unwrap_err().to_string();
        assert!(error.contains("3.4.0") && error.contains("3.5.0"), "{error}");

        let named = [("dns".to_owned(), "/plugins/terraform-provider-dns_v3.5.0_x5".into())];
        assert_eq!(discover(&named, &[mirror.path().into()]).unwrap()[0].version, "3.5.0");
    }

    #[test]
    fn a_folder_that_is_no_mirror_is_an_error() {
        let mirror = mirror_with(&[]);
        assert!(matches!(discover(&[], &[mirror.path().into()]), Err(Error::EmptyMirror(_))));
    }
}
