//! Finding which item of a prior set each configured item stands for.
//!
//! Two items match if they differ only in computed attributes that the configuration leaves null. So each
//! is reduced to facts, and a match is a prior item with every fact that the configured one states. An
//! index from fact to items lets the search start at the rarest fact instead of trying all pairs.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use crate::{Block, Nesting, Shape, Step, Value};

/// A place within an item: each field entered, with the step to the item of it.
type Trail<'a> = Vec<(&'a str, Option<Step>)>;

#[derive(PartialEq, Eq, Hash)]
enum Fact<'a> {
    Object(Trail<'a>),
    Count(Trail<'a>, &'a str, usize),
    Equals(Trail<'a>, &'a str, &'a Value),
}

/// For each configured item, the first prior item that matches it and is not yet taken.
pub(super) fn pair<'a>(block: &Block, prior: &'a [Value], config: &[Value]) -> Vec<Option<&'a Value>> {
    // The prior items came from the provider, so compare them with what it will see. An item that does
    // not conform matches nothing here, and is reported when it is encoded.
    let ty = block.ty();
    let config: Vec<Value> = config.iter().map(|item| item.conform(&ty).unwrap_or(Value::Unknown)).collect();

    let mut holders: HashMap<Fact, BTreeSet<usize>> = HashMap::new();
    for (index, item) in prior.iter().enumerate() {
        for fact in facts(block, item, &Trail::new()) {
            holders.entry(fact).or_default().insert(index);
        }
    }
    // The items that set the most attributes are paired first, or one that sets fewer could take their match.
    let mut wanted: Vec<_> =
        config.iter().map(|item| facts(block, item, &Trail::new())).enumerate().collect();
    wanted.sort_by_key(|(_, facts)| Reverse(facts.len()));

    let mut partners = vec![None; config.len()];
    for (position, wanted) in wanted {
        let Some(index) = first_holder(&holders, &wanted) else { continue };
        partners[position] = Some(&prior[index]);
        for fact in facts(block, &prior[index], &Trail::new()) {
            holders.entry(fact).or_default().remove(&index);
        }
    }
    partners
}

fn first_holder<'a>(holders: &HashMap<Fact<'a>, BTreeSet<usize>>, wanted: &[Fact<'a>]) -> Option<usize> {
    let mut sets = wanted.iter().map(|fact| holders.get(fact)).collect::<Option<Vec<_>>>()?;
    sets.sort_by_key(|set| set.len());
    let (rarest, others) = sets.split_first()?;
    rarest.iter().copied().find(|index| others.iter().all(|set| set.contains(index)))
}

fn facts<'a>(block: &'a Block, object: &'a Value, at: &Trail<'a>) -> Vec<Fact<'a>> {
    if !matches!(object.bare(), Value::Map(_)) {
        return vec![Fact::Equals(at.clone(), "", object.bare())];
    }
    let mut found = vec![Fact::Object(at.clone())];
    for (name, field) in &block.fields {
        match (&field.shape, object.attr(name).bare()) {
            (_, Value::Null) if field.computed => {}
            // A set within the item is not entered: it has to match exactly.
            (Shape::Nested(nested), value @ (Value::List(_) | Value::Map(_)))
                if nested.nesting != Nesting::Set =>
            {
                let items = nested.items(value);
                found.push(Fact::Count(at.clone(), name, items.len()));
                for (step, item) in items {
                    let inside = at.iter().cloned().chain([(name.as_str(), step)]).collect();
                    found.extend(facts(&nested.block, item, &inside));
                }
            }
            (_, value) => found.push(Fact::Equals(at.clone(), name, value)),
        }
    }
    found
}
