//! What Terraform requires of a provider: a plan agrees with the configuration, and a result with the plan.
//!
//! A false alarm would block a working resource, so these checks are never stricter than Terraform's. They do not
//! apply to an answer with `legacy_type_system`, since SDKv2 breaks the rules as a matter of course.

use crate::{Block, Field, Nested, Nesting, Path, Problem, Shape, Step, Syntax, Type, Value};

/// Where a plan contradicts the configuration.
///
/// A provider may fill in the computed attributes that the configuration leaves null, and may keep an attribute's
/// prior value to say that the configured one means the same. Everything else must be planned as configured.
pub fn check_plan(block: &Block, prior: &Value, config: &Value, planned: &Value) -> Vec<Problem> {
    // The provider answered the configuration as it was encoded.
    let config = config.conform(&block.ty()).unwrap_or_else(|_| config.clone());
    problems("The provider's plan contradicts the configuration", plan_object(block, prior, &config, planned))
}

/// Where the state after an apply contradicts the plan: whatever the plan knew must have come true.
pub fn check_result(block: &Block, planned: &Value, actual: &Value) -> Vec<Problem> {
    problems("The provider's result contradicts its plan", result_object(block, planned, actual))
}

/// A broken rule. The text is static so that it cannot quote a value.
struct Violation {
    path: Path,
    what: &'static str,
}

fn problems(summary: &str, violations: Vec<Violation>) -> Vec<Problem> {
    let problem = |Violation { path, what }| Problem {
        summary: summary.to_owned(),
        detail: format!("{what}. This is a bug in the provider: report it there"),
        path: Some(path).filter(|path| !path.0.is_empty()),
    };
    violations.into_iter().map(problem).collect()
}

fn violation(what: &'static str) -> Vec<Violation> {
    vec![Violation { path: Path::default(), what }]
}

fn under(step: Option<Step>, mut violations: Vec<Violation>) -> Vec<Violation> {
    violations.iter_mut().for_each(|violation| drop(violation.path.0.splice(..0, step.clone())));
    violations
}

/// Checks each field, lazily. Write-only ones are null in plans and states, so there is nothing to compare.
fn each_field<'a>(
    block: &'a Block,
    check: impl Fn(&str, &Field) -> Vec<Violation> + 'a,
) -> impl Iterator<Item = Violation> + 'a {
    block.fields.iter().filter(|(_, field)| !field.write_only).flat_map(move |(name, field)| {
        let mut found = check(name, field);
        if field.sensitive {
            // The keys of a sensitive map are a part of the secret.
            found.truncate(1);
            found.iter_mut().for_each(|violation| violation.path.0.clear());
        }
        under((!found.is_empty()).then(|| Step::Key(name.to_owned())), found)
    })
}

fn plan_object(block: &Block, prior: &Value, config: &Value, planned: &Value) -> Vec<Violation> {
    match (config.bare(), planned.bare()) {
        (Value::Null, Value::Null) | (Value::Unknown, _) => Vec::new(),
        (Value::Null, _) => violation("it is planned, but not configured"),
        (_, Value::Null) => violation("it is configured, but not planned"),
        _ => each_field(block, |name, field| {
            let planned = if is_unknown(planned) { planned } else { planned.attr(name) };
            plan_field(field, prior.attr(name), config.attr(name), planned)
        })
        .collect(),
    }
}

fn plan_field(field: &Field, prior: &Value, config: &Value, planned: &Value) -> Vec<Violation> {
    let is_providers_choice = field.computed && (!field.optional || config.is_null());
    let keeps_prior = || !prior.is_null() && !config.is_null() && equivalent(prior, planned);
    match &field.shape {
        _ if is_providers_choice || equivalent(config, planned) => Vec::new(),
        Shape::Nested(nested) if nested.syntax == Syntax::Block => plan_items(nested, prior, config, planned),
        _ if keeps_prior() => Vec::new(),
        _ if config.is_null() => violation("a value is planned, but it is neither configured nor computed"),
        Shape::Nested(_) if planned.is_null() => violation("it is configured, but not planned"),
        Shape::Nested(nested) => plan_items(nested, prior, config, planned),
        Shape::Plain(_) => violation("the planned value is neither the configured nor the prior one"),
    }
}

fn plan_items(nested: &Nested, prior: &Value, config: &Value, planned: &Value) -> Vec<Violation> {
    let (configured, items) = (nested.items(config), nested.items(planned));
    let is_block = nested.syntax == Syntax::Block;
    let miscounted = || violation("the plan does not have the configured items");
    match nested.nesting {
        _ if is_unknown(config) => Vec::new(),
        _ if is_unknown(planned) => violation("it is planned as unknown, which only its attributes may be"),
        Nesting::Single | Nesting::Group => plan_object(&nested.block, prior, config, planned),
        _ if is_block
            && items.iter().any(|(_, item)| is_unknown(item))
            && !configured.iter().any(|(_, item)| is_unknown(item)) =>
        {
            violation("a block is planned as unknown, which only its attributes may be")
        }
        // A set's items cannot be paired with the configured ones, so Terraform only counts them, and only in
        // an attribute. Items with unknowns may yet turn out equal and merge.
        Nesting::Set if is_block || !config.is_known() => Vec::new(),
        Nesting::Set if items.len() < configured.len() => miscounted(),
        Nesting::Set if items.len() > configured.len() && planned.is_known() => miscounted(),
        Nesting::Set => Vec::new(),
        _ if !items.iter().map(|(step, _)| step).eq(configured.iter().map(|(step, _)| step)) => miscounted(),
        Nesting::List | Nesting::Map => (configured.into_iter().zip(items))
            .flat_map(|((step, config), (_, planned))| {
                let prior = step.as_ref().and_then(|step| prior.child(step)).unwrap_or(&Value::Null);
                under(step, plan_object(&nested.block, prior, config, planned))
            })
            .collect(),
    }
}

fn result_object(block: &Block, planned: &Value, actual: &Value) -> Vec<Violation> {
    result_presence(planned, actual).unwrap_or_else(|| result_fields(block, planned, actual).collect())
}

/// None when both sides are there and known, so that their parts are to be compared.
fn result_presence(planned: &Value, actual: &Value) -> Option<Vec<Violation>> {
    Some(match (planned.bare(), actual.bare()) {
        (Value::Unknown, _) | (Value::Null, Value::Null) => Vec::new(),
        (_, Value::Unknown) => violation("it was known in the plan, but is unknown in the result"),
        (Value::Null, _) => violation("it is in the result, but was not planned"),
        (_, Value::Null) => violation("it was planned, but is not in the result"),
        _ => return None,
    })
}

fn result_fields<'a>(
    block: &'a Block,
    planned: &'a Value,
    actual: &'a Value,
) -> impl Iterator<Item = Violation> + 'a {
    each_field(block, |name, field| match (&field.shape, planned.attr(name), actual.attr(name)) {
        (_, planned, actual) if planned == actual => Vec::new(),
        (Shape::Nested(nested), planned, actual) => result_items(nested, planned, actual),
        (Shape::Plain(ty), planned, actual) if fulfils(ty, planned, actual) => Vec::new(),
        (Shape::Plain(_), ..) => violation("the value is not the planned one"),
    })
}

fn result_items(nested: &Nested, planned: &Value, actual: &Value) -> Vec<Violation> {
    if matches!(nested.nesting, Nesting::Single | Nesting::Group) {
        return result_object(&nested.block, planned, actual);
    }
    let is_block = nested.syntax == Syntax::Block;
    if let Some(found) = result_presence(planned, actual) {
        // Terraform does not compare a collection of blocks that is null or unknown on either side.
        return if is_block { Vec::new() } else { found };
    }
    let differ = || violation("the result does not have the planned items");
    if let (Value::Set(planned), Value::Set(actual)) = (planned.bare(), actual.bare()) {
        let fits = |planned: &Value, actual: &Value| match result_presence(planned, actual) {
            Some(found) => found.is_empty(),
            None => result_fields(&nested.block, planned, actual).next().is_none(),
        };
        return if actual.len() <= planned.len() && correspond(planned, actual, fits) {
            Vec::new()
        } else {
            differ()
        };
    }
    let items = nested.items(planned);
    if items.len() != nested.items(actual).len() {
        return differ();
    }
    let item =
        |(step, planned): (Option<Step>, &Value)| match step.as_ref().and_then(|step| actual.child(step)) {
            Some(actual) => under(step, result_object(&nested.block, planned, actual)),
            // Nor does it compare the keys of a map of blocks.
            None if is_block => Vec::new(),
            None => under(step, violation("it was planned, but is not in the result")),
        };
    items.into_iter().flat_map(item).collect()
}

/// Whether `actual` is `planned` with its unknowns filled in.
fn fulfils(ty: &Type, planned: &Value, actual: &Value) -> bool {
    let part = |step: Step| match (ty, step) {
        (Type::List(of) | Type::Set(of) | Type::Map(of), _) => Some(&**of),
        (Type::Tuple(types), Step::Index(index)) => types.get(index),
        (Type::Object(types), Step::Key(key)) => types.get(&key),
        _ => None,
    };
    let fits = |step, planned: &Value, actual: &Value| {
        fulfils(part(step).unwrap_or(&Type::Dynamic), planned, actual)
    };
    match (planned, actual.bare()) {
        (Value::Dynamic(ty, planned), _) => fulfils(ty, planned, actual),
        (Value::Unknown, _) => true,
        // A null with no type promises nothing.
        (Value::Null, _) if *ty == Type::Dynamic => true,
        (Value::List(planned), Value::List(actual)) => {
            planned.len() == actual.len()
                && planned.iter().zip(actual).enumerate().all(|(i, (p, a))| fits(Step::Index(i), p, a))
        }
        (Value::Map(planned), Value::Map(actual)) => {
            planned.keys().eq(actual.keys())
                && planned.iter().zip(actual.values()).all(|((key, p), a)| fits(Step::Key(key.clone()), p, a))
        }
        // Items with unknowns may turn out equal and merge, so a set can shrink but not grow.
        (Value::Set(planned), Value::Set(actual)) => {
            actual.len() <= planned.len() && correspond(planned, actual, |p, a| fits(Step::Index(0), p, a))
        }
        (planned, actual) => equivalent(planned, actual),
    }
}

/// Equal, taking an unknown for equal to an unknown, and ignoring the types of dynamic values.
fn equivalent(a: &Value, b: &Value) -> bool {
    match (a.bare(), b.bare()) {
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| equivalent(a, b))
        }
        (Value::List(a) | Value::Set(a), Value::List(b) | Value::Set(b)) => correspond(a, b, equivalent),
        (Value::Map(a), Value::Map(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| equivalent(a, b))
        }
        // A provider that keeps a number in a float64 gives back the nearest one.
        (Value::Number(a), Value::Number(b)) => a == b || a.nearest_f64() == b.nearest_f64(),
        (a, b) => a == b,
    }
}

/// Whether each item of either set has a counterpart in the other.
fn correspond(left: &[Value], right: &[Value], fits: impl Fn(&Value, &Value) -> bool) -> bool {
    // Sets are sorted, so trying the same position first usually spares the search.
    let has_right = |(i, l)| right.get(i).into_iter().chain(right).any(|r| fits(l, r));
    let has_left = |(i, r)| left.get(i).into_iter().chain(left).any(|l| fits(l, r));
    left.iter().enumerate().all(has_right) && right.iter().enumerate().all(has_left)
}

fn is_unknown(value: &Value) -> bool {
    matches!(value.bare(), Value::Unknown)
}
