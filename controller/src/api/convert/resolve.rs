//! From an [`Input`] to the whole value that a provider takes, with Secrets and references filled in.

use std::collections::BTreeMap;

use trestle_proto::{Path, Step, Value};

use super::input::Input;
use super::manifest::{Cursor, SpecError};
use super::reference::Reference;
use super::secret::{Reach, Secrets, Wanted};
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

pub fn resolve(
    root: &Node,
    input: &Input,
    secrets: &Secrets,
    references: &Resolved,
) -> Result<Desired, InputError> {
    let mut resolver = Resolver { secrets, references, init_only: Vec::new(), unavailable: Vec::new() };
    let config = resolver.value(root, input, &Place::default())?;
    Ok(Desired { config, init_only: resolver.init_only, unavailable: resolver.unavailable })
}

struct Resolver<'a> {
    secrets: &'a Secrets,
    references: &'a Resolved,
    init_only: Vec<Path>,
    unavailable: Vec<(Path, String)>,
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
        from_text(node, text).ok_or_else(|| {
            let holds = match node {
                Node::Number => "a number",
                Node::Bool => "true or false",
                _ => "the field's value as JSON",
            };
            wanted.unfit(key, holds)
        })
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
            Node::List(list) => {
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

/// Text stays text; any other type is written as JSON, in the manifest's spelling.
fn from_text(node: &Node, text: &str) -> Option<Value> {
    match node {
        Node::String => Some(Value::String(text.to_owned())),
        Node::Dynamic => Some(Value::infer(&Json::from(text))),
        _ => {
            let json = serde_json::from_str(text).ok()?;
            let input = Input::read(node, &Cursor::new(&json, ""), Reach::Anywhere).ok()?;
            resolve(node, &input, &Secrets::new(), &Resolved::new()).ok().map(|desired| desired.config)
        }
    }
}
