//! Profiles: all that is particular to one provider, as data.
//!
//! A profile is checked here as far as it can be without the provider. What it says about attributes is
//! checked against the running provider's schema when the catalog is built.

mod format;
mod template;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;

use crate::text;
use format::File;
pub use format::{
    Api, ConfigShape, Entry, FieldRule, Form, IgnoreCase, Location, LookupBy, ProviderSettings, Ref,
};
use template::Pattern;
pub use template::{Gap, Source, Template, Vars};

const FORMAT: u32 = 1;

/// Parsed once for all tests.
#[cfg(test)]
pub static BUILT_IN: LazyLock<Profiles> = LazyLock::new(|| Profiles::load(&[]).unwrap());

macro_rules! built_in {
    ($($provider:literal),*) => {
        vec![$(($provider, LazyLock::new(|| Profile::built_in(include_str!(concat!("../../profiles/", $provider, ".yaml")))))),*]
    };
}

#[derive(Debug, thiserror::Error)]
pub enum ProfileError {
    #[error("cannot read the profile {}: {cause}", file.display())]
    Read { file: PathBuf, cause: std::io::Error },
    #[error("{file}:{line}: {problem}")]
    Invalid { file: String, line: u64, problem: String },
}

/// The file itself, or the YAML files of a folder in order of name.
fn files_at(path: &Path) -> std::io::Result<BTreeSet<PathBuf>> {
    if !path.is_dir() {
        return Ok([path.into()].into());
    }
    let mut files =
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<BTreeSet<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|it| it == "yaml" || it == "yml"));
    Ok(files)
}

/// What every file for one provider says, later files over earlier ones.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub also_by_rule: bool,
    pub location: Option<Location>,
    /// Only reported, in every listed type that has them.
    pub status_only: BTreeSet<String>,
    pub local_only: bool,
    pub global_ids: bool,
    pub api: Option<Api>,
    pub settings: ProviderSettings,
    pub provider_config: Option<ConfigShape>,
    /// References for every listed type that has the attribute.
    pub refs: BTreeMap<String, Ref>,
    pub resources: BTreeMap<String, Entry>,
    /// Sensitive in every type that has them.
    pub sensitive: BTreeSet<String>,
    pub ignore_case: Vec<IgnoreCase>,
    short_name: Option<String>,
    discovery: Option<Template>,
    discovery_data_source: Option<String>,
    not_found: Option<Pattern>,
    unfinished: Option<BTreeMap<String, Pattern>>,
    vars: Vars,
    users_types: BTreeSet<String>,
}

/// A line, and what is wrong there.
type Mistake = (u64, String);

impl Profile {
    fn built_in(text: &str) -> Profile {
        let mut profile = Profile::default();
        parse(text)
            .and_then(|file| profile.lay(&format!("built-in {}.yaml", file.provider), file))
            .expect("a test loads every built-in profile");
        profile
    }

    fn lay(&mut self, name: &str, file: File) -> Result<(), Mistake> {
        self.also_by_rule |= file.also_by_rule;
        self.location = file.location.or(self.location.take());
        self.status_only.extend(file.status_only);
        self.discovery_data_source = file.discovery_data_source.or(self.discovery_data_source.take());
        self.local_only = file.local_only.unwrap_or(self.local_only);
        self.global_ids = file.global_ids.unwrap_or(self.global_ids);
        self.api = file.api.or(self.api.take());
        self.provider_config = file.provider_config.or(self.provider_config.take());
        if let Some(settings) = file.settings {
            self.settings = settings;
        }
        self.not_found = file.not_found.or(self.not_found.take());
        self.unfinished = file.unfinished.or(self.unfinished.take());
        self.short_name = file.short_name.or(self.short_name.take());
        self.discovery = file.discovery.or(self.discovery.take());
        self.ignore_case = file.ignore_case.unwrap_or(std::mem::take(&mut self.ignore_case));
        self.sensitive.extend(file.sensitive);
        self.refs.extend(file.refs);
        self.vars.extend(file.vars);
        for (type_name, entry) in file.resources {
            let line = entry.referenced.line();
            let mut entry = entry.value;
            entry.vars.inherit(&self.vars);
            if let Some(format::Short(lookup)) = &mut entry.lookup_by {
                lookup.not_found = lookup.not_found.take().or_else(|| self.not_found.clone());
                if lookup.unfinished.is_empty() {
                    lookup.unfinished = self.unfinished.clone().unwrap_or_default();
                }
            }
            entry.discovery = self.discovery.clone();
            entry.origin = format!("{name}:{line}");
            entry.check(self.api.is_some()).map_err(|problem| (line, format!("{type_name}: {problem}")))?;
            let lookup = entry.lookup_id.as_ref().filter(|_| entry.id.is_none());
            let is_used =
                |name: &String| lookup.is_some_and(|id| id.uses(&Source::Attr(name.clone()), &entry.vars));
            entry.short_name = self.short_name.clone().filter(is_used);
            let ids = entry.id.iter().chain(entry.id_if.values()).chain(&entry.lookup_id);
            if ids.flat_map(|id| id.sources(&entry.vars)).any(|hole| matches!(hole, Source::Discovered(_))) {
                entry.discovery_data_source = self.discovery_data_source.clone();
            } else {
                entry.discovery = None;
            }
            self.resources.insert(type_name, entry);
        }
        Ok(())
    }

    /// What holds for the kinds that `also_by_rule` asks for.
    pub fn by_rule(&self) -> Profile {
        Profile { location: self.location.clone(), ..Profile::default() }
    }

    /// The provider's settings that this profile gives values to.
    pub fn named_settings(&self) -> BTreeSet<&String> {
        let mut names: BTreeSet<_> =
            self.settings.defaults.keys().chain(self.settings.untrusted.force.keys()).collect();
        if let Some(ConfigShape { fields, sources, credentials, .. }) = &self.provider_config {
            names.extend(fields.values().map(|rule| &rule.to).chain(credentials.keys.values()));
            names.extend(credentials.other_json.iter().chain(&credentials.text));
            names.extend(sources.values().flat_map(|source| source.set.keys().chain(source.env.keys())));
        }
        names
    }
}

#[derive(Debug, Default)]
pub struct Profiles {
    /// The large ones take megabytes. So each is parsed when it is first asked for, and freed with the rest.
    built_in: Vec<(&'static str, LazyLock<Profile>)>,
    /// For the providers that a user's file names.
    added: BTreeMap<String, Profile>,
}

impl Profiles {
    /// The built-in profiles, then `files` over them.
    pub fn load(paths: &[PathBuf]) -> Result<Profiles, ProfileError> {
        let built_in: Vec<(_, LazyLock<Profile>)> =
            built_in!["aws", "azurerm", "google", "pagerduty", "random", "time", "tls", "yandex"];
        let mut profiles = Profiles { built_in, added: BTreeMap::new() };
        let unreadable = |file: &Path, cause| ProfileError::Read { file: file.into(), cause };
        for path in paths {
            for file in files_at(path).map_err(|cause| unreadable(path, cause))? {
                let text = text::read(&file).map_err(|cause| unreadable(&file, cause))?;
                profiles.add(&file.display().to_string(), &text)?;
            }
        }
        Ok(profiles)
    }

    pub fn get(&self, provider: &str) -> Option<&Profile> {
        let built_in = || self.built_in.iter().find(|(name, _)| *name == provider).map(|(_, lazy)| &**lazy);
        self.added.get(provider).or_else(built_in)
    }

    /// Lays one file over what is known: each section and each entry of `resources` replaces its namesake.
    pub fn add(&mut self, name: &str, text: &str) -> Result<(), ProfileError> {
        let invalid = |(line, problem)| ProfileError::Invalid { file: name.to_owned(), line, problem };
        let file = parse(text).map_err(invalid)?;
        let provider = file.provider.clone();
        // Such a profile came after people had written their own, and what those serve must not change.
        let is_beneath =
            |it: &&Profile| !it.also_by_rule || file.extends_built_in || self.added.contains_key(&provider);
        let mut profile = self.get(&provider).filter(is_beneath).cloned().unwrap_or_default();
        profile.users_types.extend(file.resources.keys().cloned());
        profile.lay(name, file).map_err(invalid)?;
        self.added.insert(provider, profile);
        Ok(())
    }

    /// The provider, the type and the entry, for each entry that is not built in.
    pub fn users_entries(&self) -> impl Iterator<Item = (&String, &String, &Entry)> {
        self.added.iter().flat_map(|(provider, profile)| {
            profile.users_types.iter().map(move |name| (provider, name, &profile.resources[name]))
        })
    }
}

fn parse(text: &str) -> Result<File, Mistake> {
    #[derive(Deserialize)]
    struct Header {
        format: serde_saphyr::Spanned<u32>,
    }
    let files = serde_saphyr::from_multiple::<File>(text);
    // The format is checked first, so that a newer file is refused for its format and not for an unknown key.
    let format = match &files {
        Ok(files) => files.first().map(|file| file.format.clone()),
        Err(_) => {
            serde_saphyr::from_multiple::<Header>(text).ok().and_then(|mut all| Some(all.pop()?.format))
        }
    };
    if let Some(format) = format.filter(|format| format.value != FORMAT) {
        let problem = format!("the file has format {}, but this version reads format {FORMAT}", format.value);
        return Err((format.referenced.line(), problem));
    }
    let mistake =
        |error: serde_saphyr::Error| (error.location().map_or(1, |at| at.line()), text::yaml_problem(&error));
    let mut files = files.map_err(mistake)?.into_iter();
    match (files.next(), files.next()) {
        (Some(file), None) => Ok(file),
        (None, _) => {
            Err((1, "the file is empty: a profile begins with `format: 1` and `provider`".to_owned()))
        }
        (_, Some(second)) => Err((
            second.format.referenced.line(),
            "a second profile begins here: give it a file of its own".to_owned(),
        )),
    }
}
