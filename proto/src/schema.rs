//! What a provider says about its resources. Attributes and blocks are both [`Field`]s, so that one walk
//! serves all.

mod from_json;
mod from_wire;
mod index;
mod secrecy;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use secrecy::MASK;

pub use self::index::SchemaIndex;
use crate::{Path, Step, Type, TypeError, Value, ValueError, value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProviderSchema {
    pub provider: Arc<Schema>,
    pub provider_meta: Option<Arc<Schema>>,
    pub resources: BTreeMap<String, Arc<Schema>>,
    /// Whether the provider expects a plan before a delete.
    pub plan_destroy: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum SchemaError {
    #[error("the provider could not give its schema: {0}")]
    Provider(String),
    #[error("not the output of `tofu providers schema -json`: {0}")]
    Json(serde_json::Error),
    #[error("two providers are named {0}; give a schema file that has only one of them")]
    DuplicateProvider(String),
    #[error("the schema of {at} has a bad type: {cause}")]
    Type { at: String, cause: TypeError },
    #[error("the schema of {at} has an unknown nesting mode")]
    Nesting { at: String },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    pub version: i64,
    pub block: Block,
    ty: Type,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub fields: BTreeMap<String, Field>,
    pub description: String,
    pub deprecated: bool,
}

/// An attribute or a block. A block is `required` when it needs an item, and otherwise `optional`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub shape: Shape,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub description: String,
    pub deprecated: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    Plain(Type),
    Nested(Nested),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nested {
    pub syntax: Syntax,
    pub nesting: Nesting,
    pub block: Block,
    pub min_items: usize,
    /// Zero for no limit. A list of at most one item is still a list on the wire.
    pub max_items: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Block,
    Attribute,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Single,
    /// Like `Single`, but never null.
    Group,
    List,
    Set,
    Map,
}

impl Schema {
    pub fn new(version: i64, block: Block) -> Schema {
        Schema { version, ty: block.ty(), block }
    }

    pub fn ty(&self) -> &Type {
        &self.ty
    }
}

impl Field {
    pub fn ty(&self) -> Type {
        let nested = match &self.shape {
            Shape::Plain(ty) => return ty.clone(),
            Shape::Nested(nested) => nested,
        };
        match nested.nesting {
            _ if nested.is_dynamic() => Type::Dynamic,
            Nesting::Single | Nesting::Group => nested.block.ty(),
            Nesting::List => Type::List(Box::new(nested.block.ty())),
            Nesting::Set => Type::Set(Box::new(nested.block.ty())),
            Nesting::Map => Type::Map(Box::new(nested.block.ty())),
        }
    }

    /// What a configuration that leaves the field out holds for it.
    pub fn omitted(&self) -> Value {
        match &self.shape {
            Shape::Nested(nested) if nested.syntax == Syntax::Block => nested.wrap(match nested.nesting {
                Nesting::Single => Value::Null,
                Nesting::Group => nested.block.omitted(),
                Nesting::List => Value::List(Vec::new()),
                Nesting::Set => Value::Set(Vec::new()),
                Nesting::Map => Value::Map(BTreeMap::new()),
            }),
            _ => Value::Null,
        }
    }

    /// Whether a configuration may set it.
    pub fn is_input(&self) -> bool {
        self.required || self.optional
    }

    pub fn is_secret(&self) -> bool {
        self.sensitive || self.write_only
    }

    fn block(nesting: Nesting, block: Block, min_items: usize, max_items: usize) -> Field {
        Field {
            required: min_items > 0,
            optional: min_items == 0,
            computed: false,
            sensitive: false,
            write_only: false,
            description: block.description.clone(),
            deprecated: block.deprecated,
            shape: Shape::Nested(Nested { syntax: Syntax::Block, nesting, block, min_items, max_items }),
        }
    }
}

impl Nested {
    /// The items of a list or map block with a dynamic attribute may differ in type, so Terraform types
    /// the whole block as dynamic.
    fn is_dynamic(&self) -> bool {
        self.syntax == Syntax::Block
            && matches!(self.nesting, Nesting::List | Nesting::Map)
            && self.block.has_dynamic()
    }

    /// Gives a list or map of items the type wrapper that it needs if the block is dynamic.
    pub fn wrap(&self, items: Value) -> Value {
        if self.is_dynamic() { items.into_dynamic_blocks(&self.block.ty()) } else { items }
    }

    /// The objects in this field's value, each with the step that leads to it, if any.
    pub(crate) fn items<'a>(&self, value: &'a Value) -> Vec<(Option<Step>, &'a Value)> {
        match (value.bare(), self.nesting) {
            (Value::Map(_), Nesting::Single | Nesting::Group) => vec![(None, value)],
            (Value::Map(map), _) => {
                map.iter().map(|(key, item)| (Some(Step::Key(key.clone())), item)).collect()
            }
            (Value::List(items) | Value::Set(items), _) => {
                items.iter().enumerate().map(|(index, item)| (Some(Step::Index(index)), item)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Edits each object in this field's value. A set is sorted again but keeps all its items.
    fn edit_items(&self, value: &mut Value, edit: impl Fn(&Block, &mut Value)) {
        let edit = |item: &mut Value| edit(&self.block, item);
        match (value.bare_mut(), self.nesting) {
            (object @ Value::Map(_), Nesting::Single | Nesting::Group) => edit(object),
            (Value::Map(map), _) => map.values_mut().for_each(edit),
            (Value::List(items), _) => items.iter_mut().for_each(edit),
            (Value::Set(items), _) => {
                items.iter_mut().for_each(edit);
                items.sort();
            }
            _ => {}
        }
    }
}

/// What a path leads to.
enum Place<'a> {
    Object(&'a Block),
    Items(&'a Nested),
    /// A plain attribute, a part of one, or something that the schema does not have.
    Leaf,
}

impl Block {
    pub fn ty(&self) -> Type {
        Type::Object(self.fields.iter().map(|(name, field)| (name.clone(), field.ty())).collect())
    }

    /// The object with every field omitted.
    pub fn omitted(&self) -> Value {
        Value::Map(self.fields.iter().map(|(name, field)| (name.clone(), field.omitted())).collect())
    }

    /// Turns null blocks into their empty form. Providers return them from a read, but a configuration
    /// never has them, so they would show as drift.
    pub fn normalize(&self, mut state: Value) -> Value {
        self.fill_blocks(&mut state);
        state
    }

    fn fill_blocks(&self, object: &mut Value) {
        self.edit_fields(object, |field, value| match &field.shape {
            Shape::Nested(nested) if nested.syntax == Syntax::Attribute => {}
            Shape::Nested(_) if value.is_null() => *value = field.omitted(),
            Shape::Nested(nested) => {
                nested.edit_items(value, Block::fill_blocks);
                if let Value::Set(items) = value {
                    *value = Value::set(std::mem::take(items));
                }
            }
            Shape::Plain(_) => {}
        });
    }

    /// The innermost field that the path names or enters.
    pub fn field_at(&self, path: &Path) -> Option<&Field> {
        self.fields_along(path).pop()
    }

    /// Drops from stored state the attributes that the schema no longer has, which a provider would
    /// refuse to upgrade. Numbers keep their spelling.
    pub fn prune_state(&self, json: &str) -> Result<String, ValueError> {
        value::prune(json, &self.ty())
    }

    /// Every field that the path names or enters, outermost first.
    pub(crate) fn fields_along(&self, path: &Path) -> Vec<&Field> {
        self.follow(path).0
    }

    fn follow(&self, path: &Path) -> (Vec<&Field>, Place<'_>) {
        let mut fields = Vec::new();
        let mut place = Place::Object(self);
        for step in &path.0 {
            let field = match (place, step) {
                (Place::Items(nested), _)
                    if nested.nesting == Nesting::Map || matches!(step, Step::Index(_)) =>
                {
                    place = Place::Object(&nested.block);
                    continue;
                }
                // A name straight after a list or a set means that field of any item.
                (Place::Object(block) | Place::Items(Nested { block, .. }), Step::Key(name)) => {
                    block.fields.get(name)
                }
                _ => None,
            };
            fields.extend(field);
            place = match field.map(|field| &field.shape) {
                Some(Shape::Nested(Nested { nesting: Nesting::Single | Nesting::Group, block, .. })) => {
                    Place::Object(block)
                }
                Some(Shape::Nested(nested)) => Place::Items(nested),
                Some(Shape::Plain(_)) | None => Place::Leaf,
            };
        }
        (fields, place)
    }

    fn edit_fields(&self, object: &mut Value, edit: impl Fn(&Field, &mut Value)) {
        let Value::Map(attrs) = object.bare_mut() else { return };
        for (name, value) in attrs {
            if let Some(field) = self.fields.get(name) {
                edit(field, value);
            }
        }
    }

    fn has_dynamic(&self) -> bool {
        self.fields.values().any(|field| match &field.shape {
            Shape::Plain(ty) => ty.has_dynamic(),
            Shape::Nested(nested) => nested.block.has_dynamic(),
        })
    }
}
