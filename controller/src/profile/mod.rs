//! Profiles: all that is particular to one provider, as data.
//!
//! A profile is checked here as far as it can be without the provider. What it says about attributes is
//! checked against the running provider's schema when the catalog is built.

mod format;
mod template;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::Deserialize;

use format::File;
pub use format::{Api, ConfigShape, Credentials, Entry, Form, ProviderSettings, Ref};
pub use template::{Gap, Source, Template, Vars};

const FORMAT: u32 = 1;

const BUILT_IN: [(&str, &str); 6] = [
    ("azurerm.yaml", include_str!("../../profiles/azurerm.yaml")),
    ("pagerduty.yaml", include_str!("../../profiles/pagerduty.yaml")),
    ("random.yaml", include_str!("../../profiles/random.yaml")),
    ("time.yaml", include_str!("../../profiles/time.yaml")),
    ("tls.yaml", include_str!("../../profiles/tls.yaml")),
    ("yandex.yaml", include_str!("../../profiles/yandex.yaml")),
];

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("cannot read the profile {}: {cause}", file.display())]
    Read { file: PathBuf, cause: std::io::Error },
    #[error("{file}:{line}: {problem}")]
    Invalid { file: String, line: u64, problem: String },
}

/// What every file for one provider says, later files over earlier ones.
#[derive(Debug, Default)]
pub struct Profile {
    pub local_only: bool,
    pub global_ids: bool,
    pub api: Option<Api>,
    pub settings: ProviderSettings,
    pub provider_config: Option<ConfigShape>,
    /// References for every listed type that has the attribute.
    pub refs: BTreeMap<String, Ref>,
    pub resources: BTreeMap<String, Entry>,
    vars: Vars,
}

impl Profile {
    /// The provider's settings that this profile gives values to.
    pub fn named_settings(&self) -> BTreeSet<&String> {
        let mut names: BTreeSet<_> =
            self.settings.defaults.keys().chain(self.settings.untrusted.force.keys()).collect();
        if let Some(ConfigShape { fields, sources, credentials, .. }) = &self.provider_config {
            names.extend(fields.values().chain(credentials.keys.values()));
            names.extend(credentials.other_json.iter().chain(&credentials.text));
            names.extend(sources.values().flat_map(|source| source.set.keys().chain(source.env.keys())));
        }
        names
    }
}

#[derive(Debug, Default)]
pub struct Profiles(BTreeMap<String, Profile>);

impl Profiles {
    /// The built-in profiles, then `files` over them.
    pub fn load(files: &[PathBuf]) -> Result<Profiles, ProfileError> {
        let mut profiles = Profiles::default();
        for (name, text) in BUILT_IN {
            profiles.add(name, text)?;
        }
        for file in files {
            let text = std::fs::read_to_string(file)
                .map_err(|cause| ProfileError::Read { file: file.clone(), cause })?;
            profiles.add(&file.display().to_string(), &text)?;
        }
        Ok(profiles)
    }

    pub fn get(&self, provider: &str) -> Option<&Profile> {
        self.0.get(provider)
    }

    /// Lays one file over what is known: each section and each entry of `resources` replaces its namesake.
    pub fn add(&mut self, name: &str, text: &str) -> Result<(), ProfileError> {
        let invalid = |line, problem| ProfileError::Invalid { file: name.to_owned(), line, problem };
        let file = parse(text).map_err(|(line, problem)| invalid(line, problem))?;
        let profile = self.0.entry(file.provider).or_default();
        profile.local_only = file.local_only.unwrap_or(profile.local_only);
        profile.global_ids = file.global_ids.unwrap_or(profile.global_ids);
        profile.api = file.api.or(profile.api.take());
        profile.provider_config = file.provider_config.or(profile.provider_config.take());
        if let Some(settings) = file.settings {
            profile.settings = settings;
        }
        profile.refs.extend(file.refs);
        profile.vars.extend(file.vars);
        for (type_name, entry) in file.resources {
            let line = entry.referenced.line();
            let mut entry = entry.value;
            entry.vars.inherit(&profile.vars);
            entry.origin = format!("{name}:{line}");
            entry
                .check(profile.api.is_some())
                .map_err(|problem| invalid(line, format!("{type_name}: {problem}")))?;
            profile.resources.insert(type_name, entry);
        }
        Ok(())
    }
}

fn parse(text: &str) -> Result<File, (u64, String)> {
    #[derive(Deserialize)]
    struct Header {
        format: serde_saphyr::Spanned<u32>,
    }
    let file = serde_saphyr::from_str::<File>(text);
    // A file of another format is better refused for that than for the first key that is new.
    let format = match &file {
        Ok(file) => Some(file.format.clone()),
        Err(_) => serde_saphyr::from_str::<Header>(text).ok().map(|header| header.format),
    };
    if let Some(format) = format.filter(|format| format.value != FORMAT) {
        let problem = format!("the file has format {}, but this version reads format {FORMAT}", format.value);
        return Err((format.referenced.line(), problem));
    }
    file.map_err(|error| (error.location().map_or(1, |at| at.line()), error.without_snippet().to_string()))
}
