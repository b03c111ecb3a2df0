//! Which of a state's arguments a manifest spells out. An attribute is dotted as in a profile, so it is in every
//! item of its block or in none.

use std::collections::BTreeMap;

use trestle_proto::{Path, Step, Value};

use crate::api::Kind;
use crate::api::kinds::layout::Node;
use crate::profile::Source;

/// Required arguments are always given, and are not listed.
#[derive(Clone, Default, PartialEq)]
pub struct Choice(BTreeMap<String, Keep>);

#[derive(Clone, Copy, PartialEq)]
enum Keep {
    /// The older SDK stores "", 0, false or [] for what was left out, and may refuse those as input.
    UnlessZero,
    Always,
}

/// What an attribute holds, in all the items of its block.
#[derive(Default)]
struct Tally {
    required: bool,
    values: Vec<Value>,
}

type Tallies = BTreeMap<String, Tally>;

impl Choice {
    pub(super) fn keeps(&self, attribute: &str, value: &Value) -> bool {
        self.0.get(attribute).is_some_and(|keep| *keep == Keep::Always || !is_zero(value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The choice with this attribute if it lacks it, and without if it has it.
    pub fn toggled(&self, attribute: &str) -> Choice {
        let mut other = self.clone();
        if other.0.remove(attribute).is_none() {
            other.0.insert(attribute.to_owned(), Keep::UnlessZero);
        }
        other
    }

    /// The optional attributes whose blocks are all given.
    fn open<'a>(&'a self, tallies: &'a Tallies) -> impl Iterator<Item = (&'a String, &'a Tally)> {
        let is_given = |block: &str| self.0.contains_key(block) || tallies[block].required;
        tallies.iter().filter(move |(attribute, tally)| {
            !tally.required && attribute.match_indices('.').all(|(end, _)| is_given(&attribute[..end]))
        })
    }
}

impl Tally {
    fn non_zero(&self) -> Vec<&Value> {
        self.values.iter().filter(|value| !is_zero(value)).collect()
    }
}

impl Kind {
    /// What the ID is made from. A plan may not ask for it, but a lookup does.
    pub fn naming_arguments(&self) -> Choice {
        let (entry, mut choice) = (&self.entry, Choice::default());
        let holes = entry.id.iter().chain(entry.id_if.values()).flat_map(|id| id.sources(&entry.vars));
        let paths = holes.filter_map(|hole| if let Source::Attr(path) = hole { Some(path) } else { None });
        for path in paths.chain(self.location.as_ref().map(|location| &location.attribute)) {
            let names =
                Vec::from_iter(path.split('.').filter(|it| *it != "*" && it.parse::<usize>().is_err()));
            choice.0.extend((1..=names.len()).map(|end| (names[..end].join("."), Keep::UnlessZero)));
        }
        choice
    }

    fn is_computed(&self, attribute: &str) -> bool {
        let path = Path(attribute.split('.').map(|name| Step::Key(name.to_owned())).collect());
        self.schema.block.field_at(&path).is_some_and(|field| field.computed)
    }

    /// With no plan to ask: all that has a value, and that the provider does not compute.
    pub fn configured_arguments(&self, state: &Value) -> Choice {
        let mut choice = self.naming_arguments();
        for (attribute, tally) in tallies(&self.layout, state) {
            // The default may be true.
            let is_switched_off = tally.values.contains(&Value::Bool(false));
            if !(tally.required || self.is_computed(&attribute))
                && (is_switched_off || !tally.non_zero().is_empty())
            {
                choice.0.insert(attribute, if is_switched_off { Keep::Always } else { Keep::UnlessZero });
            }
        }
        choice
    }

    /// The choice with what this plan would change, if that adds anything.
    pub fn widened(&self, choice: &Choice, state: &Value, planned: &Value) -> Option<Choice> {
        let (before, after) = (tallies(&self.layout, state), tallies(&self.layout, planned));
        // One real change makes much else unknown, and turns zeros into nulls. So those count only once there is no other.
        let differences: [fn(&Tally, &Tally) -> bool; 2] =
            [|ours, its| ours.non_zero() != its.non_zero(), |ours, its| ours.values != its.values];
        differences.into_iter().find_map(|differs| {
            let mut wider = choice.clone();
            for (attribute, ours) in choice.open(&before) {
                let Some(its) = after.get(attribute) else { continue };
                let can_be_given = ours.values.iter().any(|value| !value.is_null());
                if can_be_given && its.values.iter().all(Value::is_known) && differs(ours, its) {
                    let needs_zeros = choice.0.contains_key(attribute) || ours.non_zero().is_empty();
                    wider
                        .0
                        .insert(attribute.clone(), if needs_zeros { Keep::Always } else { Keep::UnlessZero });
                }
            }
            Some(wider).filter(|wider| wider != choice)
        })
    }

    /// What is chosen and is a block, in one, or computed, innermost first, but for what the ID is made from.
    pub fn doubtful(&self, choice: &Choice) -> Vec<String> {
        let is_block =
            |name: &str| self.layout.member(name).is_some_and(|member| member.node.object().is_some());
        let (naming, chosen) = (self.naming_arguments(), choice.0.keys().rev());
        chosen
            .filter(|it| {
                (it.contains('.') || is_block(it) || self.is_computed(it)) && !naming.0.contains_key(*it)
            })
            .cloned()
            .collect()
    }

    /// The attributes that a provider's complaint names, and that could be given or left out. Those not given come first.
    pub fn named_in(&self, complaint: &str, choice: &Choice, state: &Value) -> Vec<String> {
        let words = Vec::from_iter(complaint.split(|c: char| !c.is_alphanumeric() && c != '_'));
        let all = tallies(&self.layout, state);
        let named = choice.open(&all).filter(|(attribute, tally)| {
            attribute.rsplit('.').next().is_some_and(|name| words.contains(&name))
                && (choice.0.contains_key(*attribute) || !tally.non_zero().is_empty())
        });
        let mut named = Vec::from_iter(named.map(|(attribute, _)| attribute.clone()));
        named.sort_by_key(|attribute| choice.0.contains_key(attribute));
        named
    }
}

fn is_zero(value: &Value) -> bool {
    value.is_empty() || [Value::Bool(false), Value::Number(0.into())].contains(value.bare())
}

fn tallies(root: &Node, value: &Value) -> Tallies {
    let mut all = Tallies::new();
    add(root, value, "", &mut all);
    all.values_mut().for_each(|tally| tally.values.sort());
    all
}

fn add(node: &Node, object: &Value, prefix: &str, all: &mut Tallies) {
    for (name, member) in node.object().into_iter().flat_map(|it| it.inputs()) {
        let (attribute, value) = (format!("{prefix}{name}"), object.attr(name));
        let items = Some(objects(&member.node, value)).filter(|items| !items.is_empty() && !member.secret);
        // A block counts by the number of its items, and their attributes count by themselves.
        let counted =
            items.as_ref().map_or_else(|| value.clone(), |items| Value::Number((items.len() as i64).into()));
        items.into_iter().flatten().for_each(|item| add(&member.node, item, &format!("{attribute}."), all));
        let tally = all.entry(attribute).or_default();
        tally.required = member.required;
        tally.values.push(counted);
    }
}

fn objects<'a>(node: &Node, value: &'a Value) -> Vec<&'a Value> {
    match (node, value.bare()) {
        (Node::Object(_), Value::Map(_)) => vec![value],
        (Node::Map(item), Value::Map(entries)) => entries.values().flat_map(|it| objects(item, it)).collect(),
        (Node::List(list), Value::List(items) | Value::Set(items)) => {
            items.iter().flat_map(|it| objects(&list.item, it)).collect()
        }
        _ => Vec::new(),
    }
}
