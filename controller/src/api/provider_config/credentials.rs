//! `spec.credentials`: where a provider's credentials are, and what they say.

use std::path::PathBuf;

use super::ini;
use super::sign_in::bare;
use crate::api::convert::manifest::{Cursor, SpecError};
use crate::api::convert::secret::{Reach, SecretName, Secrets, Wanted};
use crate::api::{InputError, Json};
use crate::profile::ConfigShape;

/// Something of the pod's own, which the caller reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Local {
    File(PathBuf),
    Env(String),
}

pub type ReadLocal<'a> = &'a dyn Fn(&Local) -> Option<Vec<u8>>;

pub enum Origin {
    Secret(Wanted, String),
    Local { field: String, local: Local },
}

impl Origin {
    /// None for a source that has nothing to read, such as a managed identity.
    pub fn read(source: &str, at: &Cursor, reach: Reach) -> Result<Option<Origin>, SpecError> {
        let local = |at: Cursor, local: fn(String) -> Local| {
            Ok(Some(Origin::Local { local: local(at.name()?), field: at.path }))
        };
        match source {
            "Secret" => Wanted::key(&at.get("secretRef"), reach)
                .map(|(wanted, key)| Some(Origin::Secret(wanted, key))),
            "Filesystem" => local(at.get("fs").get("path"), |path| Local::File(path.into())),
            "Environment" => local(at.get("env").get("name"), Local::Env),
            _ => Ok(None),
        }
    }

    pub fn secret(&self) -> Option<(SecretName, Option<String>)> {
        match self {
            Origin::Secret(wanted, key) => Some((wanted.secret.clone(), Some(key.clone()))),
            Origin::Local { .. } => None,
        }
    }

    /// The provider's settings that the credentials give, each with the name that it has there.
    pub fn settings<'a>(
        &self,
        shape: &'a ConfigShape,
        profile: Option<&str>,
        secrets: &Secrets,
        read: ReadLocal,
    ) -> Result<Vec<(&'a str, String, Json)>, InputError> {
        let (text, field, subject) = match self {
            Origin::Secret(wanted, key) => (
                wanted.text(key, secrets)?.to_owned(),
                &wanted.field,
                format!("the key {key} of Secret {}", wanted.secret),
            ),
            Origin::Local { field, local } => {
                let subject = match local {
                    Local::File(path) => format!("the file {}", path.display()),
                    Local::Env(name) => format!("the environment variable {name}"),
                };
                let missing = || {
                    InputError::Waiting(format!("the controller cannot read {subject}, which {field} names"))
                };
                let text = String::from_utf8(read(local).ok_or_else(missing)?).map_err(|_| {
                    SpecError::new(field, format!("names {subject}, which is not UTF-8 text"))
                })?;
                (text, field, subject)
            }
        };
        let found = parse(shape, profile, &text)
            .map_err(|problem| SpecError::new(field, format!("names {subject}, which {problem}")))?;
        Ok(found
            .into_iter()
            .map(|(setting, key, value)| (setting, format!("{key} in {subject}"), value))
            .collect())
    }
}

/// Each setting, the key that gave it, and its value.
fn parse<'a>(
    shape: &'a ConfigShape,
    profile: Option<&str>,
    text: &str,
) -> Result<Vec<(&'a str, &'a str, Json)>, String> {
    let (format, rules, text) = (&shape.credentials, &shape.sign_in, bare(text));
    let whole = |setting: &'a String| vec![(setting.as_str(), "the text", Json::from(text))];
    if text.is_empty() {
        return Err("is empty".into());
    }
    // Broken JSON is reported as that, rather than sent to the cloud as a token.
    if let Some(setting) = format.text.as_ref().filter(|_| !text.starts_with(['{', '['])) {
        return Ok(whole(setting));
    }
    let json: Json = match format.ini && !text.starts_with('{') {
        true => ini::profile(text, profile)?,
        false => serde_json::from_str(text).map_err(|error| format!("is not valid JSON: {error}"))?,
    };
    // Of several credentials the first is used: a configuration is one process with one identity.
    let mut rest = json.get(0).unwrap_or(&json).as_object().cloned().unwrap_or_default();
    let mut found = Vec::new();
    for (key, setting) in &format.keys {
        let value = match rest.remove(key) {
            None | Some(Json::Null) => continue,
            Some(Json::String(text)) if bare(&text).is_empty() => continue,
            Some(nested @ Json::Object(_)) if format.other_json.as_ref() == Some(setting) => {
                nested.to_string().into()
            }
            Some(value) => value,
        };
        found.push((setting.as_str(), key.as_str(), value));
    }

    let is_found = |wanted: &&String| found.iter().any(|(setting, ..)| setting == wanted);
    let signs_in = match &rules.needs_one_of[..] {
        [] => !found.is_empty(),
        settings => settings.iter().any(|setting| is_found(&setting)),
    };
    if let Some(first) = rules.exclusive.iter().find(is_found) {
        found.retain(|(setting, ..)| setting == first || !rules.exclusive.iter().any(|it| it == setting));
    }
    match &format.other_json {
        Some(setting) if json.as_object() == Some(&rest) && !rest.is_empty() => return Ok(whole(setting)),
        // A provider may refuse a key file that has fields of ours in it.
        Some(setting) if !signs_in && !rest.is_empty() => {
            found.push((setting, "the text", Json::from(rest).to_string().into()));
        }
        _ => {}
    }
    if found.is_empty() && format.keys.is_empty() {
        return Err("is not a JSON object with credentials".into());
    } else if found.is_empty() {
        let keys: Vec<_> = format.keys.keys().map(String::as_str).collect();
        return Err(format!("has none of the keys {}, or only empty ones", keys.join(", ")));
    }
    Ok(found)
}
