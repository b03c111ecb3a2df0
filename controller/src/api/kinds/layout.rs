//! The layout: a Terraform block as the tree of fields that a manifest has.
//!
//! Blocks, nested attributes and attributes of object type all become [`Node::Object`], so no later walk has
//! to tell them apart.

use std::collections::{BTreeMap, BTreeSet};

use trestle_proto::{Block, Field, Nesting, Path, Shape, Step, Type, Value};

use super::names;
use crate::api::convert::reference::Link;

pub const SECRET_SUFFIX: &str = "SecretRef";

#[derive(Clone, Debug)]
pub enum Node {
    String,
    Number,
    Bool,
    Dynamic,
    Tuple(Type),
    Object(Object),
    Map(Box<Node>),
    List(Box<List>),
}

#[derive(Clone, Debug, Default)]
pub struct Object {
    /// By Terraform's name. Boxed, because a map keeps room for eleven and most blocks have two or three.
    pub members: BTreeMap<String, Box<Member>>,
    /// Fields that a manifest may have and that mean nothing.
    pub ignored: BTreeSet<String>,
}

#[derive(Clone, Debug)]
pub struct List {
    pub item: Node,
    pub set: bool,
    /// A max-one block, which a manifest may write as an object.
    pub single: bool,
    pub min: usize,
    /// Zero for no limit.
    pub max: usize,
    /// The manifest's fields by which server-side apply merges items, with their defaults. With none it is atomic.
    pub merge_keys: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// The manifest's name, before any suffix.
    pub name: String,
    pub node: Node,
    pub role: Role,
    pub required: bool,
    /// A spec gives it through a Secret.
    pub secret: bool,
    /// It is shown only in the connection Secret. Every `secret` is.
    pub hidden: bool,
    pub link: Option<Box<Link>>,
    /// What a configuration holds when the manifest says nothing.
    pub omitted: Value,
    /// The type of an item, for a collection of blocks that travels as a dynamic value.
    pub dynamic_item: Option<Type>,
    pub description: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    /// Only in status.
    Output,
    /// Fed by the external name.
    Name,
}

impl Node {
    pub fn of_block(block: &Block) -> Node {
        let members =
            block.fields.iter().map(|(name, field)| (name.clone(), Member::of_field(name, field).into()));
        Node::Object(Object { members: members.collect(), ..Object::default() })
    }

    pub fn of_type(ty: &Type) -> Node {
        match ty {
            Type::String => Node::String,
            Type::Number => Node::Number,
            Type::Bool => Node::Bool,
            Type::Dynamic => Node::Dynamic,
            Type::Tuple(_) => Node::Tuple(ty.clone()),
            Type::Map(item) => Node::Map(Box::new(Node::of_type(item))),
            Type::List(item) | Type::Set(item) => {
                let set = matches!(ty, Type::Set(_));
                Node::List(Box::new(List {
                    item: Node::of_type(item),
                    set,
                    single: false,
                    min: 0,
                    max: 0,
                    merge_keys: BTreeMap::new(),
                }))
            }
            Type::Object(types) => {
                let members = types
                    .iter()
                    .map(|(name, ty)| (name.clone(), Member::new(name, Node::of_type(ty)).into()));
                Node::Object(Object { members: members.collect(), ..Object::default() })
            }
        }
    }

    pub fn is_scalar(&self) -> bool {
        matches!(self, Node::String | Node::Number | Node::Bool)
    }

    pub fn has_parts(&self) -> bool {
        !self.is_scalar() && !matches!(self, Node::Dynamic)
    }

    /// The object that this node is, or is a collection of.
    pub fn object(&self) -> Option<&Object> {
        match self {
            Node::Object(object) => Some(object),
            Node::Map(item) => item.object(),
            Node::List(list) => list.item.object(),
            _ => None,
        }
    }

    pub fn object_mut(&mut self) -> Option<&mut Object> {
        match self {
            Node::Object(object) => Some(object),
            Node::Map(item) => item.object_mut(),
            Node::List(list) => list.item.object_mut(),
            _ => None,
        }
    }

    /// The member at a profile's dotted path, in which indexes count for nothing.
    pub fn member(&self, dotted: &str) -> Option<&Member> {
        let mut names = dotted.split('.').filter(|name| *name != "*" && name.parse::<usize>().is_err());
        let first = &**self.object()?.members.get(names.next()?)?;
        names.try_fold(first, |member, name| match member.node.object() {
            Some(object) => object.members.get(name).map(Box::as_ref),
            None => matches!(member.node, Node::Map(_) | Node::Dynamic).then_some(member),
        })
    }

    /// One step down: the node there, and the member if the step names one.
    pub fn step(&self, step: &Step) -> Option<(&Node, Option<&Member>)> {
        match (self, step) {
            (Node::Object(object), Step::Key(name)) => {
                object.members.get(name).map(|m| (&m.node, Some(&**m)))
            }
            (Node::Map(item), Step::Key(_)) => Some((item, None)),
            (Node::List(list), Step::Index(_)) => Some((&list.item, None)),
            // Diagnostics cannot name an item of a set, and go straight on to its attribute.
            (Node::List(list), Step::Key(_)) => list.item.step(step),
            (Node::Dynamic | Node::Tuple(_), _) => Some((&Node::Dynamic, None)),
            _ => None,
        }
    }

    /// The node at `path`, and the members on the way there with their Terraform names.
    pub fn follow<'a>(&'a self, path: &'a Path) -> (Option<&'a Node>, Vec<(&'a str, &'a Member)>) {
        let mut members = Vec::new();
        let node = path.0.iter().try_fold(self, |node, step| {
            let (next, member) = node.step(step)?;
            if let (Some(member), Step::Key(name)) = (member, step) {
                members.push((name.as_str(), member));
            }
            Some(next)
        });
        (node, members)
    }
}

impl Object {
    pub fn inputs(&self) -> impl Iterator<Item = (&String, &Member)> {
        self.members
            .iter()
            .map(|(name, member)| (name, &**member))
            .filter(|(_, member)| member.role == Role::Input)
    }

    /// Every field that a spec may have here.
    pub fn keys(&self) -> Vec<String> {
        self.inputs().flat_map(|(_, member)| member.keys()).chain(self.ignored.iter().cloned()).collect()
    }
}

impl Member {
    fn new(name: &str, node: Node) -> Member {
        Member {
            name: names::field(name),
            node,
            role: Role::Input,
            required: false,
            secret: false,
            hidden: false,
            link: None,
            omitted: Value::Null,
            dynamic_item: None,
            description: String::new(),
        }
    }

    fn of_field(name: &str, field: &Field) -> Member {
        let (node, dynamic_item) = match &field.shape {
            Shape::Plain(ty) => (Node::of_type(ty), None),
            Shape::Nested(nested) => {
                let item = Node::of_block(&nested.block);
                let (min, max) = (nested.min_items, nested.max_items);
                let node = match nested.nesting {
                    Nesting::Single | Nesting::Group => item,
                    Nesting::Map => Node::Map(Box::new(item)),
                    Nesting::List | Nesting::Set => {
                        let set = matches!(nested.nesting, Nesting::Set);
                        Node::List(Box::new(List {
                            item,
                            set,
                            single: max == 1,
                            min,
                            max,
                            merge_keys: BTreeMap::new(),
                        }))
                    }
                };
                (node, (field.ty() == Type::Dynamic).then(|| nested.block.ty()))
            }
        };
        Member {
            role: if field.is_input() { Role::Input } else { Role::Output },
            required: field.required,
            secret: field.is_secret(),
            hidden: field.is_secret(),
            omitted: field.omitted(),
            dynamic_item,
            description: field.description.clone(),
            ..Member::new(name, node)
        }
    }

    /// The field of a spec that holds the value, or says which Secret does.
    pub fn key(&self) -> String {
        if self.secret && self.role == Role::Input {
            format!("{}{SECRET_SUFFIX}", self.name)
        } else {
            self.name.clone()
        }
    }

    /// Every field of a spec that can supply this member.
    pub fn keys(&self) -> Vec<String> {
        let links = self.link.iter().flat_map(|link| [link.ref_field.clone(), link.selector_field.clone()]);
        std::iter::once(self.key()).chain(links).collect()
    }
}
