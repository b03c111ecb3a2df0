//! A data source: read it, and show what it gives.

use super::{Final, bound, report};
use crate::reconcile::facts::{Edits, Facts, Goal};
use crate::reconcile::situation::{Requeue, Situation};
use crate::record::Record;

pub fn reconcile(facts: &Facts, draft: &mut Record) -> Final {
    let inputs = &facts.inputs()?.versions;
    if !facts.is_synced_for(inputs) {
        facts.validate(&Goal::Create)?;
    }
    let Some(observed) = facts.read(&Edits::new())? else {
        draft.mark_missing();
        return report(
            Situation::Missing("The data source has returned nothing.".to_owned()),
            Requeue::Backoff,
        );
    };
    draft.looked_up(observed.stored.clone(), facts.place()?);
    bound::publish(facts, draft, observed)?;
    draft.mark_observed(inputs);
    bound::synced(facts, Situation::Available)
}
