//! Late initialisation: which paths that the spec leaves out follow the cloud, as under `ignore_changes`.

use trestle_proto::plan::Action as Effect;
use trestle_proto::{Path, Value};

use super::{Step, blocked};
use crate::reconcile::facts::{Facts, Goal, Plan};
use crate::reconcile::prepare::inherit::{candidates, specified_paths, still_inherited};
use crate::record::{Inheritance, Record, union};

/// The plan to the spec, from the state that was read with these edits.
pub fn plan<'a>(facts: &'a Facts, record: &Record, from: &[(Path, Value)]) -> Step<(Goal, &'a Plan)> {
    let (inputs, block, known) = (facts.inputs()?, &facts.kind.schema.block, record.inheritance());
    let goal = |inherited: &[Path]| Goal::Update { from: from.to_vec(), inherited: inherited.to_vec() };
    let with = |more: &[Path]| still_inherited(block, &inputs.desired, [&known.inherited, more].concat());
    // Nothing that could make it invalid has changed, which saves a call on each poll.
    let unchanged = facts.is_synced_for(&inputs.versions);
    let kept = if unchanged { with(&[]) } else { acceptable(facts, &goal, with(&inputs.desired.init_only))? };
    let plan = facts.plan(&goal(&kept))?;
    // A missing `initProvider` value matters only in a block that this plan adds.
    let is_added = |path| plan.prior.at(path).is_none() && plan.planned.value.at(path).is_some();
    if let Some(obstacle) = &inputs.unavailable
        && inputs.desired.unavailable.iter().any(|(path, _)| is_added(path))
    {
        return blocked(obstacle);
    }
    if plan.effect == Effect::NoOp || !facts.rights()?.late_initialize {
        return Ok((goal(&kept), plan));
    }

    let mut new = candidates(block, &inputs.desired.config, &plan.prior, &plan.planned.value);
    new.retain(|path| {
        let never_specified = known.specified.as_ref().map_or(unchanged, |paths| !paths.contains(path));
        // At first any value is inherited. Later, one that differs from the provider's default is drift.
        let is_unset = |state: &Value| state.at(path).is_some_and(Value::is_empty);
        let would_be_unset = !is_unset(&plan.prior) && is_unset(&plan.planned.value);
        facts.kind.may_inherit(path)
            && never_specified
            && (known.is_new || would_be_unset)
            && !is_ours(facts, plan, path)
    });
    let all = if new.is_empty() { kept } else { acceptable(facts, &goal, with(&[kept, new].concat()))? };
    Ok((goal(&all), facts.plan(&goal(&all))?))
}

/// Whether the value is one that a failed or lost update of ours tried to set.
fn is_ours(facts: &Facts, plan: &Plan, path: &Path) -> bool {
    let mut attempted = plan.prior.clone();
    facts.unconfirmed().into_iter().any(|(attribute, value)| {
        path.starts_with(&attribute)
            && attempted.put(&attribute, value)
            && attempted.at(path) == plan.prior.at(path)
    })
}

/// Those of the paths whose present value the provider accepts as configuration.
fn acceptable(facts: &Facts, goal: &impl Fn(&[Path]) -> Goal, paths: Vec<Path>) -> Step<Vec<Path>> {
    if facts.problems(&goal(&paths))?.is_empty() {
        return Ok(paths);
    }
    facts.validate(&goal(&[]))?;
    let mut accepted = Vec::new();
    for path in paths {
        accepted.push(path);
        if !facts.problems(&goal(&accepted))?.is_empty() {
            accepted.pop();
        }
    }
    Ok(accepted)
}

/// The inheritance once this goal has taken effect: its plan is empty, or its update has succeeded.
pub fn after(facts: &Facts, goal: &Goal) -> Step<Inheritance> {
    // An earlier release's record does not say what was specified, and only an empty plan shows that all else is unset.
    let is_empty = facts.plan(goal)?.effect == Effect::NoOp;
    let before = facts.record.inheritance().specified.clone().or(is_empty.then(Vec::new));
    let now = specified_paths(&facts.kind.schema.block, &facts.inputs()?.desired.config);
    let specified = before.map(|before| union(&before, &now));
    Ok(Inheritance { inherited: goal.inherited().to_vec(), specified, is_new: false })
}
