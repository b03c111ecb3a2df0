//! A manifest's fields, checked against the layout, with Secrets and references still to be filled in.

use std::collections::BTreeMap;

use trestle_proto::{Number, Value};

use super::manifest::{Cursor, SpecError, join};
use super::reference::Reference;
use super::resolve::Resolved;
use super::secret::{Reach, SecretKeys, SecretName, Wanted};
use super::source::Supplied;
use crate::api::kinds::layout::{List, Member, Node, Object, Role};
use crate::api::kinds::names;

/// It has no `Debug`, since credentials pass through it.
#[derive(Clone)]
pub enum Input {
    Value(Value),
    Items(Vec<Input>),
    /// An object's members by their Terraform names, or a map.
    Entries(BTreeMap<String, Input>),
    SecretKey(Wanted, String),
    WholeSecret(Wanted),
    /// With the field's own value, for when an optional reference finds nothing.
    Reference(Box<Reference>, Option<Box<Input>>),
    /// An entry of `valuesFrom`.
    Supplied(Box<Supplied>),
    /// Given in `initProvider` alone.
    Initial(Box<Input>),
}

impl Input {
    pub const UNKNOWN: Input = Input::Value(Value::Unknown);

    pub fn none() -> Input {
        Input::Entries(BTreeMap::new())
    }

    /// Reads a whole block, which may be absent.
    pub fn block(root: &Node, at: Cursor, reach: Reach) -> Result<Input, SpecError> {
        at.given().map_or(Ok(Input::none()), |at| Input::read(root, &at, reach))
    }

    /// As [`Input::block`], but a field that cannot be read is unknown, and one that the layout lacks is skipped.
    pub fn lenient_block(root: &Node, at: &Cursor, reach: Reach) -> Input {
        let members = root.object().into_iter().flat_map(Object::inputs);
        let entries = members.filter_map(|(name, member)| Some((name.clone(), salvage(member, at, reach)?)));
        Input::Entries(entries.collect())
    }

    pub fn read(node: &Node, at: &Cursor, reach: Reach) -> Result<Input, SpecError> {
        Ok(match node {
            Node::String => Input::Value(Value::String(at.string()?.to_owned())),
            Node::Number => Input::Value(Value::Number(Number::from_json(at.number()?))),
            Node::Bool => Input::Value(Value::Bool(at.bool()?)),
            Node::Dynamic => Input::Value(Value::infer(at.json)),
            Node::Tuple(ty) => Input::Value(
                Value::from_json(at.json.to_string().as_bytes(), ty)
                    .map_err(|_| at.error(format!("must be a list of the type {ty:?}")))?,
            ),
            Node::Object(object) => read_object(object, at, reach)?,
            Node::List(list) => read_list(list, at, reach)?,
            Node::Map(item) => {
                let entries =
                    at.entries()?.map(|(key, at)| Ok((key.clone(), Input::read(item, &at, reach)?)));
                Input::Entries(entries.collect::<Result<_, SpecError>>()?)
            }
        })
    }

    /// One key for most types, a list of keys for a list, and a whole Secret for a map.
    pub fn read_secret(node: &Node, at: &Cursor, reach: Reach) -> Result<Input, SpecError> {
        let key = |at: &Cursor| Wanted::key(at, reach).map(|(wanted, key)| Input::SecretKey(wanted, key));
        match node {
            Node::List(list) if list.item.is_scalar() => {
                at.items()?.map(|at| key(&at)).collect::<Result<_, _>>().map(Input::Items)
            }
            Node::Map(item) if item.is_scalar() => Wanted::whole(at, reach).map(Input::WholeSecret),
            _ => key(at),
        }
    }

    /// Fills the gaps of `self` from `under`, deeply, and lists by position. `mark` wraps what is taken.
    pub fn over(self, under: Input, mark: fn(Input) -> Input) -> Input {
        match (self, under) {
            (Input::Entries(mut entries), Input::Entries(under)) => {
                for (key, under) in under {
                    let merged = match entries.remove(&key) {
                        Some(own) => own.over(under, mark),
                        None => mark(under),
                    };
                    entries.insert(key, merged);
                }
                Input::Entries(entries)
            }
            (Input::Items(items), Input::Items(under)) => {
                let mut under = under.into_iter();
                let merge = |own: Input| match under.next() {
                    Some(under) => own.over(under, mark),
                    None => own,
                };
                Input::Items(items.into_iter().map(merge).collect())
            }
            (own, _) => own,
        }
    }

    /// Makes every Secret and `valuesFrom` unknown, and every reference that `resolved` has no value for.
    pub fn leave_unknown(&mut self, resolved: &Resolved) {
        match self {
            Input::Value(_) => {}
            Input::Reference(reference, _) if resolved.contains_key(&reference.field) => {}
            Input::Reference(..) | Input::SecretKey(..) | Input::WholeSecret(_) | Input::Supplied(_) => {
                *self = Input::UNKNOWN
            }
            Input::Items(items) => items.iter_mut().for_each(|item| item.leave_unknown(resolved)),
            Input::Entries(entries) => entries.values_mut().for_each(|entry| entry.leave_unknown(resolved)),
            Input::Initial(input) => input.leave_unknown(resolved),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Input> {
        match self {
            Input::Entries(entries) => entries.get(key),
            _ => None,
        }
    }

    /// The values, Secrets and references within.
    pub fn leaves(&self) -> Vec<&Input> {
        match self {
            Input::Items(items) => items.iter().flat_map(Input::leaves).collect(),
            Input::Entries(entries) => entries.values().flat_map(Input::leaves).collect(),
            Input::Initial(input) => input.leaves(),
            Input::Reference(_, Some(own)) => [vec![self], own.leaves()].concat(),
            leaf => vec![leaf],
        }
    }

    /// What a `SecretRef` field names.
    pub fn secret(&self) -> Option<&SecretName> {
        match self {
            Input::SecretKey(wanted, _) | Input::WholeSecret(wanted) => Some(&wanted.secret),
            _ => None,
        }
    }

    pub fn secrets(&self) -> SecretKeys {
        let of = |leaf: &Input| match leaf {
            Input::SecretKey(wanted, key) => vec![(wanted.secret.clone(), Some(key.clone()))],
            Input::WholeSecret(wanted) => vec![(wanted.secret.clone(), None)],
            Input::Supplied(supplied) => {
                let secrets = supplied.sources.values().filter_map(|source| source.secret());
                secrets.map(|(wanted, key)| (wanted.secret, key.cloned())).collect()
            }
            _ => Vec::new(),
        };
        self.leaves().into_iter().flat_map(of).collect()
    }

    /// Checks for required fields and minimum lengths, which providers leave to their client.
    pub fn check_complete(&self, node: &Node, at: &Cursor) -> Result<(), SpecError> {
        match (self, node) {
            (Input::Initial(input), _) => input.check_complete(node, at),
            (Input::Entries(entries), Node::Object(object)) => {
                object.inputs().try_for_each(|(name, member)| {
                    let at = at.get(&member.key());
                    match entries.get(name) {
                        Some(input) => input.check_complete(&member.node, &at),
                        None if member.required => Err(at.error("is a required parameter")),
                        None => Ok(()),
                    }
                })
            }
            (Input::Entries(entries), Node::Map(item)) => {
                entries.iter().try_for_each(|(key, input)| input.check_complete(item, &at.get(key)))
            }
            (Input::Items(items), Node::List(list)) if items.len() < list.min => {
                Err(at.error(format!("has {} items, but needs at least {}", items.len(), list.min)))
            }
            (Input::Items(items), Node::List(list)) => {
                items.iter().enumerate().try_for_each(|(index, input)| {
                    let item = Cursor { json: &at.json[index], path: format!("{}[{index}]", at.path) };
                    input.check_complete(
                        &list.item,
                        if list.single && !at.json.is_array() { at } else { &item },
                    )
                })
            }
            _ => Ok(()),
        }
    }

    pub fn is_blank(&self) -> bool {
        match self {
            Input::Value(value) => value.is_empty(),
            Input::Items(items) => items.is_empty(),
            _ => false,
        }
    }
}

fn read_list(list: &List, at: &Cursor, reach: Reach) -> Result<Input, SpecError> {
    if list.single && !at.json.is_array() {
        return Ok(Input::Items(vec![Input::read(&list.item, at, reach)?]));
    }
    let items: Vec<_> = at.items()?.collect();
    let max = if list.single { 1 } else { list.max };
    if max > 0 && items.len() > max {
        return Err(at.error(format!("has {} items, but takes at most {max}", items.len())));
    }
    let read = |at| {
        let mut item = Input::read(&list.item, at, reach)?;
        // The API server has put it there, and it must not hide what `initProvider` gives.
        if let Input::Entries(entries) = &mut item {
            entries.retain(|name, input| {
                !(input.is_blank() && list.merge_keys.contains_key(&names::field(name)))
            });
        }
        Ok(item)
    };
    items.iter().map(read).collect::<Result<_, _>>().map(Input::Items)
}

fn read_object(object: &Object, at: &Cursor, reach: Reach) -> Result<Input, SpecError> {
    let keys = object.keys();
    let misplaced = |member: &&Member| !at.json[&member.name].is_null() && !keys.contains(&member.name);
    if let Some(member) = object.members.values().map(Box::as_ref).find(misplaced) {
        return Err(at.get(&member.name).error(match member.role {
            Role::Input => format!("is sensitive: put it in a Secret, and name that in {}", member.key()),
            Role::Output => "cannot be set: it is only reported, under status.atProvider".to_owned(),
            Role::Name => {
                "cannot be set: it comes from the annotation crossplane.io/external-name, or metadata.name"
                    .to_owned()
            }
        }));
    }
    at.only(&keys)?;
    let mut entries = BTreeMap::new();
    for (name, member) in object.inputs() {
        entries.extend(read_member(member, at, reach)?.map(|input| (name.clone(), input)));
    }
    Ok(Input::Entries(entries))
}

fn read_member(member: &Member, parent: &Cursor, reach: Reach) -> Result<Option<Input>, SpecError> {
    let key = member.key();
    let read = if member.secret { Input::read_secret } else { Input::read };
    let own = parent.json.get(&key).and_then(|_| parent.get(&key).given());
    let own = own.map(|at| read(&member.node, &at, reach)).transpose()?;
    let Some(link) = &member.link else { return Ok(own) };
    let namespaced = !matches!(reach, Reach::Anywhere);
    let Some(reference) = link.read(parent, join(&parent.path, &key), namespaced)? else { return Ok(own) };
    let always = reference.by.policies().iter().any(|policy| policy.always);
    Ok(match own {
        Some(own) if !always && !own.is_blank() => Some(own),
        own => Some(Input::Reference(Box::new(reference), own.map(Box::new))),
    })
}

/// As [`read_member`], keeping what can be read of a faulty block of at most one item.
fn salvage(member: &Member, parent: &Cursor, reach: Reach) -> Option<Input> {
    let at = parent.get(&member.name);
    let is_secret_in_the_clear = member.secret && !at.json.is_null();
    if is_secret_in_the_clear || !(parent.json.is_object() || parent.json.is_null()) {
        return Some(Input::UNKNOWN);
    }
    let block = |node: &Node, at: &Cursor| {
        (matches!(node, Node::Object(_)) && at.json.is_object())
            .then(|| Input::lenient_block(node, at, reach))
    };
    read_member(member, parent, reach).unwrap_or_else(|_| {
        let salvaged = match &member.node {
            Node::List(list) if list.single => {
                match &at.items().map_or_else(|_| vec![at.clone()], Iterator::collect)[..] {
                    [item] => block(&list.item, item).map(|item| Input::Items(vec![item])),
                    _ => None,
                }
            }
            node => block(node, &at),
        };
        Some(salvaged.unwrap_or(Input::UNKNOWN))
    })
}
