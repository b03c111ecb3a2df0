//! A resource that was found, and is not this object's yet. It becomes so once it fits the spec, which means that
//! the plan does not replace it, or once a person approves. An import may well find another resource of that name.

use super::ask::optional;
use super::name::terraform_id;
use super::refresh::refresh;
use super::{Final, Step, bound, claim, deletion, late_init, save_and_refresh};
use crate::api::Rights;
use crate::reconcile::facts::{Facts, Goal, Observed};
use crate::reconcile::prepare::edits;
use crate::record::{Origin, Record, Resource};

pub fn reconcile(facts: &Facts, draft: &mut Record, rights: Rights) -> Final {
    // Correcting the spec or the ProviderConfig may lead to the right resource.
    if draft.is_mismatch()
        && (draft.target().place.as_ref() != Some(facts.place()?)
            || terraform_id(facts, facts.external_name().as_deref())?.as_ref()
                != draft.resource().and_then(Resource::import_id))
    {
        draft.undo_import();
        return save_and_refresh(draft);
    }
    let Some(observed) = refresh(facts, draft)? else { return bound::recreate(facts, draft, rights) };
    claim::ensure(facts, draft, rights)?;
    if rights.writes() && fits(facts, draft, observed, rights)? {
        draft.own();
        return bound::converge(facts, draft, observed, rights);
    }
    let outcome = match rights.plans() {
        true => bound::replace(facts, draft, late_init::plan(facts, draft, &[])?.1, rights),
        false => bound::converge(facts, draft, observed, rights),
    };
    claim::give_up(draft);
    outcome
}

pub fn delete(facts: &Facts, draft: &mut Record, rights: Rights) -> Final {
    let observed = deletion::refresh(facts, draft, rights)?;
    // An object that is known to have had a resource must not leave it behind on a guess, or for an invalid spec.
    let had_one = draft.origin() != Some(Origin::Imported);
    let fits = match optional(fits(facts, draft, observed, rights))? {
        Some(fits) => fits,
        None => had_one && literal_values_fit(facts, observed)?,
    };
    if fits {
        draft.own();
    } else if !had_one {
        return deletion::release(facts);
    }
    // If it is still not owned, this waits for approval.
    deletion::delete(facts, draft, observed, rights)
}

fn fits(facts: &Facts, draft: &Record, observed: &Observed, rights: Rights) -> Step<bool> {
    match rights.plans() {
        true => Ok(late_init::plan(facts, draft, &[])?.1.forcing().is_empty()),
        false => literal_values_fit(facts, observed),
    }
}

/// Compares only what `forProvider` spells out, so the spec need not be whole or valid.
fn literal_values_fit(facts: &Facts, observed: &Observed) -> Step<bool> {
    let edits = edits::of_spec(facts, &observed.state.value, |_| false);
    Ok(edits.is_empty()
        || optional(facts.plan(&Goal::Edit(edits)))?.is_some_and(|plan| plan.forcing().is_empty()))
}
