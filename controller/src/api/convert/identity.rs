//! Between the external name and the Terraform ID.

use trestle_proto::{Path, Value};

use super::manifest::SpecError;
use crate::api::kinds::names;
use crate::api::{Json, Kind};
use crate::profile::{Gap, Source, Template};

pub const EXTERNAL_NAME_PATH: &str = "metadata.annotations[\"crossplane.io/external-name\"]";

/// What an ID may depend on beside the object.
#[derive(Clone, Copy)]
pub struct Cloud<'a> {
    /// The provider's.
    pub settings: &'a Value,
    /// The document at the profile's `discovery` URL, or what its `discovery_data_source` gives.
    pub discovered: Option<&'a Json>,
}

impl Cloud<'_> {
    pub(in crate::api) fn text(&self, source: &Source) -> Option<String> {
        match source {
            Source::Provider(path) => text_at(self.settings, path),
            Source::Discovered(path) => {
                let found = path.split('.').try_fold(self.discovered?, |json, name| json.get(name));
                found?.as_str().map(str::to_owned)
            }
            _ => None,
        }
    }
}

impl<'a> From<&'a Value> for Cloud<'a> {
    fn from(settings: &'a Value) -> Self {
        Cloud { settings, discovered: None }
    }
}

impl Kind {
    /// Where the cloud describes itself, if these settings name such a place and this kind's IDs depend on it.
    pub fn discovery_url(&self, settings: &Value) -> Option<String> {
        let cloud = Cloud::from(settings);
        self.entry.discovery.as_ref()?.render(&self.entry.vars, &|source| cloud.text(source)).ok()
    }

    /// The object's name where the user chooses the external name; None where the provider assigns it.
    pub fn default_external_name(&self, object: &Json) -> Option<String> {
        object["metadata"]["name"].as_str().filter(|_| self.entry.is_named()).map(str::to_owned)
    }

    /// Whether an external name is the resource's own name, for a kind that is named by its ID.
    pub fn is_short_name(&self, name: &str) -> bool {
        self.entry.short_name.is_some() && self.entry.lookup_id.is_some() && !name.contains('/')
    }

    pub fn is_short_name_of(&self, name: &str, state: &Value) -> bool {
        let own = self.entry.short_name.as_ref().and_then(|attribute| text_at(state, attribute));
        self.is_short_name(name) && own.is_some_and(|own| own.eq_ignore_ascii_case(name))
    }

    /// The ID to import. None when the cloud assigns it, or when it depends on `config` and that is null.
    pub fn terraform_id<'a>(
        &self,
        external_name: Option<&str>,
        config: &Value,
        cloud: impl Into<Cloud<'a>>,
    ) -> Result<Option<String>, SpecError> {
        Ok(self.unlocated_id(external_name, config, cloud.into())?.map(|id| self.located(&id, config)))
    }

    fn unlocated_id(
        &self,
        external_name: Option<&str>,
        config: &Value,
        cloud: Cloud,
    ) -> Result<Option<String>, SpecError> {
        let entry = &self.entry;
        let external_name = external_name.filter(|name| !name.is_empty());
        let short = external_name.filter(|name| self.is_short_name(name));
        // An `id_if` or a variable's default would take the missing configuration for an empty one.
        if config.is_null() && self.id_needs_config(external_name.is_some() && short.is_none()) {
            return Ok(None);
        }
        let render = |template: &Template| {
            template.render(&entry.vars, &|source| match source {
                Source::ExternalName => external_name.map(str::to_owned),
                Source::Attr(path) if short.is_some() && entry.short_name.as_ref() == Some(path) => {
                    short.map(str::to_owned)
                }
                Source::Attr(path) => text_at(config, path),
                other => cloud.text(other),
            })
        };
        if let Some(lookup) = short.and(entry.lookup_id.as_ref()) {
            return render(lookup).map(Some).map_err(|gap| self.explain(gap));
        }
        let pattern = self.id_pattern(config);
        match (external_name, pattern) {
            (None, _) => Ok(pattern.into_iter().chain(&entry.lookup_id).find_map(|id| render(id).ok())),
            (Some(_), Some(id)) if !self.name_is_id(id) => {
                render(id).map(Some).map_err(|gap| self.explain(gap))
            }
            (Some(name), _) => Ok(Some(name.to_owned())),
        }
    }

    pub fn external_name(&self, state: &Value) -> Option<String> {
        let entry = &self.entry;
        if let Some(template) = &entry.external_name {
            let lookup = |source: &Source| match source {
                Source::Attr(path) => text_at(state, path),
                _ => None,
            };
            return template.render(&entry.vars, &lookup).ok();
        }
        let id = text_at(state, "id");
        match self.id_pattern(state).filter(|pattern| !self.name_is_id(pattern)) {
            Some(pattern) => entry
                .name_field()
                .and_then(|field| text_at(state, field))
                .or_else(|| pattern.cut_external_name(&id?).map(str::to_owned)),
            None => id.filter(|_| self.layout.member("id").is_some_and(|id| !id.secret)),
        }
    }

    fn id_needs_config(&self, named: bool) -> bool {
        let entry = &self.entry;
        if named && entry.id.iter().chain(entry.id_if.values()).all(|id| self.name_is_id(id)) {
            return false;
        }
        let patterns = entry.id.iter().chain(entry.lookup_id.iter().filter(|_| !named));
        !entry.id_if.is_empty()
            || patterns.flat_map(|id| id.sources(&entry.vars)).any(|hole| *hole != Source::ExternalName)
    }

    fn id_pattern(&self, value: &Value) -> Option<&Template> {
        let chosen = self.entry.id_if.iter().find(|(path, _)| text_at(value, path).is_some());
        chosen.map(|(_, id)| id).or(self.entry.id.as_ref())
    }

    fn name_is_id(&self, pattern: &Template) -> bool {
        self.entry.external_name.is_none() && !pattern.uses(&Source::ExternalName, &self.entry.vars)
    }

    fn explain(&self, gap: Gap) -> SpecError {
        let (source, wanted) = match gap {
            Gap::Missing(source) => (Some(source), "be set".to_owned()),
            Gap::Unfit(source, wanted) => (source, wanted),
        };
        let subject = match source {
            Some(Source::Attr(path)) => {
                let steps = path.split('.').map(|name| trestle_proto::Step::Key(name.to_owned()));
                self.spell(&Path(steps.collect()), &Json::Null)
            }
            Some(Source::Provider(setting)) => {
                format!("the ProviderConfig's {} (in its credentials or its spec)", names::field(&setting))
            }
            _ => EXTERNAL_NAME_PATH.to_owned(),
        };
        SpecError::new(
            subject,
            format!("must {wanted}, because the ID of a {} is made from it", self.names.kind),
        )
    }
}

/// The text at a dotted path, unless it is empty. `*` joins every item with commas; a list with no index
/// stands for its first item.
pub fn text_at(value: &Value, dotted: &str) -> Option<String> {
    let (word, rest) = dotted.split_once('.').unwrap_or((dotted, ""));
    let text = match value {
        Value::Dynamic(_, inner) => text_at(inner, dotted)?,
        Value::Map(entries) => text_at(entries.get(word)?, rest)?,
        Value::List(items) | Value::Set(items) => match word.parse::<usize>() {
            Ok(index) => text_at(items.get(index)?, rest)?,
            Err(_) if word == "*" => {
                items.iter().filter_map(|item| text_at(item, rest)).collect::<Vec<_>>().join(",")
            }
            Err(_) => text_at(items.first()?, dotted)?,
        },
        _ => scalar_text(value).filter(|_| dotted.is_empty())?,
    };
    (!text.is_empty()).then_some(text)
}

pub fn scalar_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(bool) => Some(bool.to_string()),
        _ => None,
    }
}
