//! ProviderConfig and ClusterProviderConfig.
//!
//! The provider's block is made of layers, each over the next: `spec.config` with `valuesFrom`, the profile's own fields, the
//! credentials, what their source implies, and the profile's defaults.

use std::collections::BTreeMap;
use std::convert::identity;
use std::sync::Arc;

use serde_json::json;
use trestle_proto::{Schema, Value};

use super::credentials::{Local, Origin, ReadLocal};
use super::{field, sign_in};
use crate::api::convert::input::Input;
use crate::api::convert::manifest::{Cursor, SpecError};
use crate::api::convert::resolve::{Fetched, InputError, resolve};
use crate::api::convert::secret::{Reach, SecretKeys};
use crate::api::convert::sensitive;
use crate::api::convert::source::{self, Source};
use crate::api::kinds::layout::Node;
use crate::api::kinds::openapi::{Style, anything, array, choice, record, string};
use crate::api::kinds::{names, tailor};
use crate::api::{Desired, Json, Names};
use crate::profile::{ConfigShape, Form, ProviderSettings};

const TRUST: &str = "use a ClusterProviderConfig, or add the namespace to --trust-namespaces";

#[derive(Clone, Debug)]
pub struct ConfigKind {
    pub names: Names,
    pub provider: String,
    pub(in crate::api) layout: Arc<Node>,
    pub(in crate::api) settings: Arc<ProviderSettings>,
    /// The fields beside `spec.config`.
    pub(in crate::api) shape: Option<Arc<ConfigShape>>,
    pub(in crate::api) category: String,
}

pub struct ConfigArguments {
    kind: ConfigKind,
    given: Input,
    source: Option<String>,
    origin: Option<Origin>,
    /// The section of credentials that are an INI file.
    profile: Option<String>,
    trusted: bool,
    /// What `valuesFrom` and `dependsOn` name.
    pub sources: Vec<Source>,
    /// The settings that `valuesFrom` fills from Secrets.
    sensitive: Vec<String>,
}

impl ConfigKind {
    /// Unless it is `trusted`, a config has only its Secrets and the settings that the profile calls safe.
    pub fn arguments(&self, object: &Json, trusted: bool) -> Result<ConfigArguments, SpecError> {
        let (spec, reach) = (Cursor::spec(object), Reach::of(object, self.names.namespaced));
        let mut given = Input::block(&self.layout, spec.get("config"), reach)?;
        let sources = source::supply(&self.layout, &mut given, &spec, reach)?;
        let sensitive =
            sensitive::attributes(&self.layout, &sensitive::secret_paths(&self.layout, &spec, reach));
        if !trusted {
            self.check_safe(&given, |key| spec.get("config").get(key))?;
        }
        let (mut source, mut origin, mut profile) = (None, None, None);
        if let Some(shape) = &self.shape {
            let reach = if let Reach::Own(namespace) = reach { Reach::Overridden(namespace) } else { reach };
            for (path, advice) in &shape.refused_fields {
                field::given(&spec, path)
                    .map_or(Ok(()), |at| Err(at.error(format!("is not supported: {advice}"))))?;
            }
            profile = field::given(&spec, "credentials.profile").map(|at| at.name()).transpose()?;
            let mut fields: Vec<_> = shape.fields.iter().collect();
            fields.retain(|(_, rule)| {
                rule.source.as_ref().is_none_or(|it| spec.json["credentials"]["source"] == **it)
            });
            fields.sort_by_key(|(path, _)| !shape.preferred_fields.contains(path));
            for (path, rule) in fields {
                let (setting, Some(at)) = (&rule.to, field::given(&spec, path)) else { continue };
                let layer = layer(&self.layout, setting, |node| match field::names_a_secret(path) {
                    true => Input::read_secret(node, &at, reach),
                    false => field::read(rule, node, &at, &spec, reach),
                })?;
                if !trusted {
                    self.check_safe(&layer, |_| at.clone())?;
                }
                if !sign_in::is_displaced(shape, setting, &given) {
                    given = given.over(layer, identity);
                }
            }
            let credentials = spec.get("credentials");
            if let Some(at) = credentials.get("source").given() {
                let name = at.one_of(&shape.sources.keys().map(String::as_str).collect::<Vec<_>>())?;
                if !trusted && !["Secret", "None"].contains(&name) {
                    return Err(
                        at.error(format!("must be Secret in a namespace that is not trusted: {TRUST}"))
                    );
                }
                if !shape.credentials.unless.iter().any(|setting| given.get(setting).is_some()) {
                    origin = Origin::read(name, &credentials, reach)?;
                }
                source = Some(name.to_owned());
            }
        }
        let arguments = ConfigArguments {
            kind: self.clone(),
            given,
            source,
            origin,
            profile,
            trusted,
            sources,
            sensitive,
        };
        let has_settings = self.layout.object().is_some_and(|block| !block.members.is_empty());
        if !trusted && has_settings && !arguments.names_credentials() {
            return Err(spec.error(format!("names no Secret, so the provider would act as the pod: {TRUST}")));
        }
        Ok(arguments)
    }

    fn check_safe<'a>(&self, layer: &Input, place: impl Fn(&str) -> Cursor<'a>) -> Result<(), SpecError> {
        let rules = &self.settings.untrusted;
        for (setting, member) in self.layout.object().into_iter().flat_map(|block| block.inputs()) {
            let Some(input) = layer.get(setting) else { continue };
            let (at, leaves) = (place(&member.key()), input.leaves());
            let is_credential =
                !leaves.is_empty() && (member.secret || leaves.iter().all(|leaf| leaf.secret().is_some()));
            let supplied = leaves.iter().find_map(|leaf| match leaf {
                Input::Supplied(supplied) => Some(format!("{}.to", supplied.entry)),
                _ => None,
            });
            let is_forced = supplied.is_none() && rules.force.get(setting) == Some(at.json);
            if !is_credential && !rules.safe.contains(setting) && !is_forced {
                let problem = format!("is not allowed in a namespace that is not trusted: {TRUST}");
                return Err(SpecError::new(supplied.unwrap_or(at.path), problem));
            }
        }
        Ok(())
    }

    /// The OpenAPI schema of `spec`.
    pub(in crate::api) fn spec(&self) -> Json {
        let style = Style::new(Some(Form::Object), self.names.namespaced);
        let mut spec = record(json!({"config": style.node(&self.layout)}), &[]);
        let Some(shape) = &self.shape else { return spec };
        let mut add = |field: &str, schema: Json| {
            let place = field.split('.').fold(&mut spec, |parent, key| {
                parent["type"] = "object".into();
                &mut parent["properties"][key]
            });
            *place = schema;
        };
        let mut secret_key = style.secret_with(&["name", "key"]);
        secret_key["properties"]["namespace"] = string();
        if !shape.sources.is_empty() {
            add("credentials.source", choice(&shape.sources.keys().map(String::as_str).collect::<Vec<_>>()));
            add("credentials.secretRef", secret_key.clone());
            add("credentials.fs.path", string());
            add("credentials.env.name", string());
        }
        if shape.credentials.ini {
            add("credentials.profile", string());
        }
        // The API server would drop a refused field that the CRD lacks.
        for path in shape.ignored_fields.iter().chain(shape.refused_fields.keys()) {
            add(path, anything());
        }
        for (field, rule) in &shape.fields {
            rule.for_each.iter().for_each(|list| add(list, array(string())));
            match self.layout.member(&rule.to).map(|member| &member.node) {
                Some(node) if !field::names_a_secret(field) => add(field, field::schema(rule, node, &style)),
                Some(node) if node.is_scalar() => add(field, secret_key.clone()),
                Some(node) => add(field, style.secret(node)),
                None => {}
            }
        }
        spec
    }
}

impl ConfigArguments {
    pub fn secrets(&self) -> SecretKeys {
        let mut secrets = self.given.secrets();
        secrets.extend(self.origin.as_ref().and_then(Origin::secret));
        secrets
    }

    /// A Secret that `valuesFrom` puts into any other setting than a sensitive one does not count.
    fn names_credentials(&self) -> bool {
        let mut settings = self.kind.layout.object().into_iter().flat_map(|block| block.inputs());
        self.origin.as_ref().and_then(Origin::secret).is_some()
            || self.given.leaves().iter().any(|leaf| leaf.secret().is_some())
            || settings.any(|(name, it)| {
                it.secret && self.given.get(name).is_some_and(|it| !it.secrets().is_empty())
            })
    }

    /// The provider's schema, in which whatever comes from a Secret is sensitive.
    pub fn schema(&self, provider: &Arc<Schema>) -> Arc<Schema> {
        tailor::with_sensitive(provider, &self.sensitive)
    }

    /// The file or the variable that holds the credentials, if they are in no Secret.
    pub fn local(&self) -> Option<&Local> {
        if let Some(Origin::Local { local, .. }) = &self.origin { Some(local) } else { None }
    }

    /// The provider's block.
    pub fn resolve(&self, fetched: &Fetched, local: ReadLocal) -> Result<Desired, InputError> {
        let ConfigKind { layout, settings, shape, .. } = &self.kind;
        let constants = |values: &BTreeMap<String, Json>| -> Vec<(String, String, Json)> {
            let named = |(setting, value): (&String, &Json)| {
                (setting.clone(), format!("the profile's {setting}"), value.clone())
            };
            values.iter().map(named).collect()
        };
        let mut under = Vec::new();
        if let (Some(shape), Some(source)) = (shape, &self.source) {
            if let Some(origin) = &self.origin {
                let mut found = origin.settings(shape, self.profile.as_deref(), &fetched.secrets, local)?;
                found.retain(|(setting, ..)| !sign_in::is_displaced(shape, setting, &self.given));
                under.extend(
                    found.into_iter().map(|(setting, name, value)| (setting.to_owned(), name, value)),
                );
            }
            let source = &shape.sources[source];
            for (setting, variable) in
                source.env.iter().filter(|(it, _)| !sign_in::is_displaced(shape, it, &self.given))
            {
                let text =
                    local(&Local::Env(variable.clone())).and_then(|bytes| String::from_utf8(bytes).ok());
                under.extend(
                    text.filter(|text| !text.is_empty())
                        .map(|text| (setting.clone(), variable.clone(), text.into())),
                );
            }
            under.extend(constants(&source.set));
        }
        under.extend(constants(&settings.defaults));

        let stack = |top: Input, values: &[(String, String, Json)]| {
            values.iter().try_fold(top, |top, (setting, name, json)| {
                let read = |node: &Node| Input::read(node, &Cursor::new(json, name), Reach::Anywhere);
                Ok::<_, SpecError>(top.over(layer(layout, setting, read)?, identity))
            })
        };
        let forced = if self.trusted { Vec::new() } else { constants(&settings.untrusted.force) };
        let input = stack(stack(Input::none(), &forced)?.over(self.given.clone(), identity), &under)?;
        input.check_complete(layout, &Cursor::new(&Json::Null, "spec.config"))?;
        let mut resolved = resolve(layout, &input, fetched)?;
        if let Some(shape) = shape {
            sign_in::trim(shape, &mut resolved.config);
        }
        if !self.trusted {
            self.check_own_identity(&resolved.config)?;
        }
        if let Some(shape) = shape {
            sign_in::check(shape, self.source.as_deref(), &resolved.config)?;
        }
        Ok(resolved)
    }

    fn check_own_identity(&self, block: &Value) -> Result<(), SpecError> {
        let rules = &self.kind.settings.untrusted;
        if !rules.needs_one_of.is_empty()
            && rules.needs_one_of.iter().all(|setting| block.attr(setting).is_empty())
        {
            let wanted: Vec<_> = rules.needs_one_of.iter().map(|setting| names::field(setting)).collect();
            let problem =
                format!("gives no {}, so the provider would act as the pod: {TRUST}", wanted.join(" or "));
            return Err(SpecError::new("spec", problem));
        }
        for (setting, pattern) in &rules.must_match {
            if block.attr(setting).as_str().is_some_and(|text| !pattern.0.is_match(text)) {
                let problem = format!(
                    "must give {} itself, and not the name of a file or a service to get it from: {TRUST}",
                    names::field(setting)
                );
                return Err(SpecError::new("spec", problem));
            }
        }
        Ok(())
    }
}

/// A block with only the dotted `setting` given. It is empty if the provider has no such setting.
fn layer(
    root: &Node,
    setting: &str,
    read: impl FnOnce(&Node) -> Result<Input, SpecError>,
) -> Result<Input, SpecError> {
    let mut nodes = vec![root];
    for name in setting.split('.') {
        let object = match nodes[nodes.len() - 1] {
            Node::List(list) => &list.item,
            node => node,
        };
        let Node::Object(object) = object else { return Ok(Input::none()) };
        let Some(member) = object.members.get(name) else { return Ok(Input::none()) };
        nodes.push(&member.node);
    }
    let leaf = read(nodes[nodes.len() - 1])?;
    Ok(setting.rsplit('.').zip(nodes.iter().rev().skip(1)).fold(leaf, |input, (name, parent)| {
        let entries = Input::Entries(BTreeMap::from([(name.to_owned(), input)]));
        if matches!(parent, Node::List(_)) { Input::Items(vec![entries]) } else { entries }
    }))
}
