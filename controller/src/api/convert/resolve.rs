//! From an [`Input`] to the whole value that a provider takes, with Secrets, references and `valuesFrom` filled in.

use std::collections::BTreeMap;

use trestle_proto::{Path, Step, Value};

use super::field::{self, UNKNOWN};
use super::input::Input;
use super::manifest::{Cursor, SpecError};
use super::reference::Reference;
use super::secret::{Reach, Secrets, Wanted};
use super::source::{Offered, Source, Supplied};
use crate::api::kinds::layout::{List, Member, Node};
use crate::api::{Desired, Json};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum InputError {
    /// Something that the spec names is not there yet.
    #[error("{0}")]
    Waiting(String),
    #[error(transparent)]
    Invalid(#[from] SpecError),
}

/// The values of references, by [`Reference::field`].
pub type Resolved = BTreeMap<String, Vec<String>>;

/// What the cluster has given for the Secrets, references and sources that an input names.
#[derive(Default)]
pub struct Fetched {
    pub secrets: Secrets,
    pub references: Resolved,
    pub offered: Offered,
}

pub fn resolve(root: &Node, input: &Input, fetched: &Fetched) -> Result<Desired, InputError> {
    let Fetched { secrets, references, offered } = fetched;
    let (init_only, unavailable, from_secrets) = Default::default();
    let mut resolver = Resolver { secrets, references, offered, init_only, unavailable, from_secrets };
    let config = resolver.value(root, input, &Place::default())?;
    let Resolver { init_only, unavailable, from_secrets, .. } = resolver;
    Ok(Desired { config, init_only, unavailable, from_secrets })
}

struct Resolver<'a> {
    secrets: &'a Secrets,
    references: &'a Resolved,
    offered: &'a Offered,
    init_only: Vec<Path>,
    unavailable: Vec<(Path, String)>,
    from_secrets: Vec<String>,
}

/// A path that stops at the first set, whose items have no address.
#[derive(Clone, Default)]
struct Place {
    path: Path,
    in_set: bool,
    /// At or under one of the `init_only` paths.
    init_only: bool,
}

impl Place {
    fn at(&self, step: Step) -> Place {
        if self.in_set { self.clone() } else { Place { path: self.path.join(step), ..*self } }
    }
}

impl Resolver<'_> {
    fn value(&mut self, node: &Node, input: &Input, place: &Place) -> Result<Value, InputError> {
        match self.fill(node, input, place) {
            // Only a create needs the value, and its Secret may be deleted afterwards.
            Err(InputError::Waiting(why)) if place.init_only => {
                self.unavailable.push((place.path.clone(), why));
                Ok(Value::Null)
            }
            result => result,
        }
    }

    fn fill(&mut self, node: &Node, input: &Input, place: &Place) -> Result<Value, InputError> {
        match (input, node) {
            (Input::Value(value), _) => Ok(value.clone()),
            // A path cannot enter a set, and the whole set's would also cover what `forProvider` gives of it.
            (Input::Initial(input), _) if place.in_set => self.value(node, input, place),
            (Input::Initial(input), _) => {
                self.init_only.push(place.path.clone());
                self.value(node, input, &Place { init_only: true, ..place.clone() })
            }
            (Input::Reference(reference, own), _) => match (self.reference(node, reference)?, own) {
                (Some(value), _) => Ok(value),
                (None, Some(own)) => self.value(node, own, place),
                (None, None) => Ok(Value::Null),
            },
            (Input::SecretKey(wanted, key), _) => self.secret(node, wanted, key),
            (Input::Supplied(supplied), _) => self.supplied(node, supplied).inspect(|value| {
                // A filter or the JSON of a whole map may hide the text of the Secret itself.
                if supplied.is_secret() && value.is_known() {
                    add_texts(&value.to_plain_json(), &mut self.from_secrets);
                }
            }),
            (Input::WholeSecret(wanted), _) if wanted.data(self.secrets)?.contains_key(UNKNOWN) => {
                Ok(Value::Unknown)
            }
            (Input::WholeSecret(wanted), Node::Map(item)) => {
                let entries = wanted
                    .data(self.secrets)?
                    .keys()
                    .map(|key| Ok((key.clone(), self.secret(item, wanted, key)?)));
                entries.collect::<Result<_, _>>().map(Value::Map)
            }
            (Input::Items(items), Node::List(list)) => {
                let place = Place { in_set: place.in_set || list.set, ..place.clone() };
                let values = items
                    .iter()
                    .enumerate()
                    .map(|(i, item)| self.value(&list.item, item, &place.at(Step::Index(i))));
                Ok(collection(list, values.collect::<Result<_, _>>()?))
            }
            (Input::Entries(entries), Node::Map(item)) => {
                let values = entries.iter().map(|(key, input)| {
                    Ok((key.clone(), self.value(item, input, &place.at(Step::Key(key.clone())))?))
                });
                values.collect::<Result<_, _>>().map(Value::Map)
            }
            (Input::Entries(entries), Node::Object(object)) => {
                let values = object.members.iter().map(|(name, member)| {
                    let value = match entries.get(name) {
                        Some(input) => self.member(member, input, &place.at(Step::Key(name.clone())))?,
                        None => member.omitted.clone(),
                    };
                    Ok((name.clone(), value))
                });
                values.collect::<Result<_, _>>().map(Value::Map)
            }
            (Input::Items(items), Node::Dynamic) => {
                let values = items.iter().map(|item| self.value(node, item, place));
                Ok(with_type(Value::List(values.collect::<Result<_, _>>()?)))
            }
            (Input::Entries(entries), Node::Dynamic) => {
                let values =
                    entries.iter().map(|(key, input)| Ok((key.clone(), self.value(node, input, place)?)));
                Ok(with_type(Value::Map(values.collect::<Result<_, InputError>>()?)))
            }
            _ => unreachable!("an input has the shape of the node that it was read against"),
        }
    }

    fn member(&mut self, member: &Member, input: &Input, place: &Place) -> Result<Value, InputError> {
        let value = self.value(&member.node, input, place)?;
        Ok(match &member.dynamic_item {
            Some(item) => value.into_dynamic_blocks(item),
            None => value,
        })
    }

    fn secret(&self, node: &Node, wanted: &Wanted, key: &str) -> Result<Value, InputError> {
        let text = wanted.text(key, self.secrets)?;
        from_text(node, text).ok_or_else(|| wanted.unfit(key, text_for(node)))
    }

    fn supplied(&mut self, node: &Node, supplied: &Supplied) -> Result<Value, InputError> {
        let unfit = |problem: String| InputError::from(SpecError::new(&supplied.entry, problem));
        let mut values = BTreeMap::new();
        for (name, source) in &supplied.sources {
            values.insert(name.as_str(), self.source(source)?);
        }
        let json = match &supplied.template {
            None => values.into_values().next().unwrap_or_default(),
            Some(template) => {
                let text = |(name, json)| match converted(&Node::String, json) {
                    Json::String(text) => Ok((name, text)),
                    _ => Err(unfit(format!("has a list or an object for {{{name}}}: name one value in it"))),
                };
                let filled = field::fill(template, &values.into_iter().map(text).collect::<Result<_, _>>()?);
                filled.ok_or_else(|| unfit("decodes a value that is not text in base64".to_owned()))?.into()
            }
        };
        match &json {
            _ if has_text(&json, &|text| text.contains(UNKNOWN)) => Ok(Value::Unknown),
            _ if has_text(&json, &is_cut) => Err(unfit(format!("gives a value that {NUL}"))),
            Json::String(text) => from_text(node, text)
                .ok_or_else(|| unfit(format!("gives text that does not fit: `to` takes {}", text_for(node)))),
            _ => from_json(node, &converted(node, json))
                .map_err(|why| unfit(format!("gives a value of the wrong type: {why}"))),
        }
    }

    fn source(&mut self, source: &Source) -> Result<Json, InputError> {
        if let Some((wanted, Some(key))) = source.secret() {
            let text = wanted.text(key, self.secrets)?;
            self.from_secrets.extend((!text.contains(UNKNOWN)).then(|| text.to_owned()));
            return Ok(text.into());
        }
        let offered = self.offered.get(&source.entry).cloned();
        offered.ok_or_else(|| InputError::Waiting(format!("what {} names is not there yet", source.entry)))
    }

    /// None when an optional reference has found nothing.
    fn reference(&self, node: &Node, reference: &Reference) -> Result<Option<Value>, InputError> {
        let Reference { field, target_type, .. } = reference;
        let texts = match self.references.get(field) {
            Some(texts) if !texts.is_empty() => texts,
            _ if reference.by.policies().iter().all(|policy| policy.optional) => return Ok(None),
            _ => {
                return Err(InputError::Waiting(format!(
                    "the {target_type} that {field} refers to is not there yet"
                )));
            }
        };
        let value = match node {
            Node::List(list) if reference.many => {
                let items: Option<_> = texts.iter().map(|text| from_text(&list.item, text)).collect();
                items.map(|items| collection(list, items))
            }
            _ => from_text(node, &texts[0]),
        };
        let unfit =
            || SpecError::new(field, format!("cannot hold the value of the {target_type} that it refers to"));
        Ok(Some(value.ok_or_else(unfit)?))
    }
}

fn collection(list: &List, items: Vec<Value>) -> Value {
    if list.set { Value::set(items) } else { Value::List(items) }
}

/// A value at a position of no fixed type carries its own.
fn with_type(value: Value) -> Value {
    if value.is_known() { Value::infer(&value.to_plain_json()) } else { Value::Unknown }
}

/// Why a text with a NUL is refused.
pub const NUL: &str = "has a NUL character, at which a provider may cut the text short: remove it";

/// A provider may create a resource under the text before the NUL, and then fail every read by the whole text, so
/// that nothing could delete it. A NUL alone leaves no name, and some clouds take it for "no delimiter".
pub fn is_cut(text: &str) -> bool {
    text.contains('\0') && text != "\0"
}

fn add_texts(json: &Json, texts: &mut Vec<String>) {
    match json {
        Json::String(text) => texts.push(text.clone()),
        Json::Array(items) => items.iter().for_each(|item| add_texts(item, texts)),
        Json::Object(entries) => entries.values().for_each(|entry| add_texts(entry, texts)),
        _ => {}
    }
}

fn has_text(json: &Json, fits: &dyn Fn(&str) -> bool) -> bool {
    match json {
        Json::String(text) => fits(text),
        Json::Array(items) => items.iter().any(|item| has_text(item, fits)),
        Json::Object(entries) => entries.iter().any(|(key, entry)| fits(key) || has_text(entry, fits)),
        _ => false,
    }
}

/// With Terraform's conversions between text, numbers and booleans, wherever the node asks for one.
fn converted(node: &Node, json: Json) -> Json {
    match (node, json) {
        (Node::String, json @ (Json::Number(_) | Json::Bool(_))) => json.to_string().into(),
        (Node::Number | Node::Bool, Json::String(text)) => serde_json::from_str(&text).unwrap_or(text.into()),
        (Node::List(list), Json::Array(items)) => {
            items.into_iter().map(|it| converted(&list.item, it)).collect()
        }
        (Node::Map(item), Json::Object(entries)) => {
            entries.into_iter().map(|(key, json)| (key, converted(item, json))).collect()
        }
        (_, json) => json,
    }
}

fn text_for(node: &Node) -> &'static str {
    match node {
        Node::Number => "a number",
        Node::Bool => "true or false",
        _ => "the field's value as JSON",
    }
}

/// Text stays text; any other type is written as JSON, in the manifest's spelling.
fn from_text(node: &Node, text: &str) -> Option<Value> {
    match node {
        _ if text.contains(UNKNOWN) => Some(Value::Unknown),
        Node::String => Some(Value::String(text.to_owned())),
        Node::Dynamic => Some(Value::infer(&Json::from(text))),
        _ => {
            let json = serde_json::from_str(text).ok()?;
            if has_text(&json, &|text| text.contains(UNKNOWN)) {
                return Some(Value::Unknown);
            }
            from_json(node, &converted(node, json)).ok()
        }
    }
}

fn from_json(node: &Node, json: &Json) -> Result<Value, InputError> {
    let input = Input::read(node, &Cursor::new(json, "it"), Reach::Anywhere)?;
    Ok(resolve(node, &input, &Fetched::default())?.config)
}
