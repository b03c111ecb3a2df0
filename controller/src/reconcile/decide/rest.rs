//! An object at rest: what a restart or a poll need not ask the provider again.

use trestle_proto::plan::Action as Effect;

use crate::reconcile::facts::{EmptyPlan, Facts, Inputs};
use crate::record::Record;
use crate::status::{SYNCED, Truth};

/// The next poll may come this much later than its interval says.
const LATE_POLL: f64 = 1.1;

/// Whether nothing has happened to the object since it was last reported as Synced.
pub fn is_still_synced(facts: &Facts, Inputs { versions, .. }: &Inputs) -> bool {
    let (record, shown) = (&facts.record, facts.status.condition(SYNCED));
    shown.is_some_and(|shown| shown.status == Truth::True && shown.observed_generation == versions.generation)
        && facts.is_synced_for(versions)
        && record
            .resource()
            .and_then(|known| known.applied.as_ref())
            .is_none_or(|applied| applied == versions)
        && (record.proposal().is_none() && record.failure().is_none())
        && (facts.open_request().is_none() && facts.unreported().is_none())
}

/// Whether the provider would be asked just what it last answered with an empty plan. `draft` has what the read found.
/// An answer can also depend on the clock or on a file, so it is trusted only for `--plan-interval`.
pub fn needs_no_plan(facts: &Facts, draft: &Record) -> bool {
    let (Some(last), Some(inputs), Some(configuration), Ok(poll)) =
        (&facts.empty_plan, facts.known_inputs(), facts.known_configuration(), facts.poll_interval())
    else {
        return false;
    };
    let time_left = facts.remaining(last.at, facts.options.plan_interval);
    // With no remote side to read, the plan is all that a poll is for.
    !facts.kind.local_only
        && time_left.is_some_and(|left| left > poll.mul_f64(LATE_POLL))
        && last.configuration == configuration.revision
        && *draft == facts.record
        && is_still_synced(facts, inputs)
}

/// What the next poll may go by, once this pass has ended.
pub fn empty_plan(facts: &Facts) -> Option<EmptyPlan> {
    let (plans, configuration) = (&facts.learned.plans, facts.known_configuration()?);
    let was_empty = plans.values().flatten().any(|plan| plan.effect == Effect::NoOp);
    let new = was_empty.then(|| EmptyPlan { at: facts.now, configuration: configuration.revision.clone() });
    let latest = if plans.is_empty() { facts.empty_plan.clone() } else { new };
    latest.filter(|_| facts.known_inputs().is_some_and(|inputs| is_still_synced(facts, inputs)))
}
