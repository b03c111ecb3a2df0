//! The parts of planning that Terraform leaves to the client: what to propose to the provider, and what
//! its answer means.

mod check;
mod pairing;
mod propose;

use std::collections::BTreeSet;

pub use check::{check_plan, check_result};
pub use propose::proposed_new_state;

use crate::{Block, Path, Step, Value};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    NoOp,
    Create,
    Update,
    /// With the paths that force it, sorted.
    Replace(Vec<Path>),
}

/// What a plan calls for.
///
/// Providers list paths in `requires_replace` that did not change, so one counts only if it differs, is
/// unknown, or is write-only: such a value is null on both sides, and only the provider can tell.
pub fn action(block: &Block, prior: &Value, planned: &Value, requires_replace: &[Path]) -> Action {
    if prior.is_null() {
        return Action::Create;
    }
    let forcing: BTreeSet<Path> = requires_replace
        .iter()
        .filter_map(|path| {
            let write_only = block.fields_along(path).iter().any(|field| field.write_only);
            let (path, before, after) = resolve(path, prior, planned);
            (write_only || !same(before, after)).then_some(path)
        })
        .collect();
    if !forcing.is_empty() {
        Action::Replace(forcing.into_iter().collect())
    } else if same(prior, planned) {
        Action::NoOp
    } else {
        Action::Update
    }
}

/// Follows a path on both sides, as far as a set. What is absent is null; what is inside an unknown is unknown.
fn resolve<'a>(path: &Path, prior: &'a Value, planned: &'a Value) -> (Path, &'a Value, &'a Value) {
    let mut sides = [prior, planned];
    let mut followed = Path::default();
    for step in &path.0 {
        if sides.iter().any(|side| matches!(side.bare(), Value::Set(_))) {
            break;
        }
        sides = sides.map(|side| match side.bare() {
            Value::Unknown => side,
            _ => side.child(step).unwrap_or(&Value::Null),
        });
        followed.0.push(step.clone());
    }
    (followed, sides[0], sides[1])
}

/// Known and equal. A provider may give the same dynamic value another type, which changes nothing.
fn same(a: &Value, b: &Value) -> bool {
    match (a.bare(), b.bare()) {
        (Value::List(a), Value::List(b)) | (Value::Set(a), Value::Set(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
        }
        (Value::Map(a), Value::Map(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| same(a, b))
        }
        (Value::Unknown, _) => false,
        (a, b) => a == b,
    }
}

/// One difference, not masked: see [`Block::mask_at`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub path: Path,
    pub from: Value,
    pub to: Value,
}

/// The deepest paths that differ.
///
/// It descends into maps, objects and lists of equal length, taking an absent key for null. At a set,
/// `from` holds only the items that go and `to` only those that come.
pub fn changes(prior: &Value, planned: &Value) -> Vec<Change> {
    let mut found = Vec::new();
    compare(Path::default(), prior, planned, &mut found);
    found
}

fn compare(path: Path, from: &Value, to: &Value, found: &mut Vec<Change>) {
    match (from.bare(), to.bare()) {
        _ if same(from, to) => {}
        (Value::Map(before), Value::Map(after)) => {
            for key in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
                compare(path.join(Step::Key(key.clone())), from.attr(key), to.attr(key), found);
            }
        }
        (Value::List(before), Value::List(after)) if before.len() == after.len() => {
            for (index, (from, to)) in before.iter().zip(after).enumerate() {
                compare(path.join(Step::Index(index)), from, to, found);
            }
        }
        (Value::Set(before), Value::Set(after)) => {
            found.push(Change { path, from: without(before, after), to: without(after, before) });
        }
        _ => found.push(Change { path, from: from.clone(), to: to.clone() }),
    }
}

fn without(items: &[Value], others: &[Value]) -> Value {
    let others: BTreeSet<&Value> = others.iter().filter(|item| item.is_known()).collect();
    Value::Set(items.iter().filter(|item| !others.contains(item)).cloned().collect())
}
