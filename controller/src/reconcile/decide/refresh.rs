//! Reading the recorded resource, and when to believe that it is gone.

use std::time::Duration;

use super::name::check_place;
use super::start::differences;
use super::{Step, report, save_and_refresh};
use crate::reconcile::facts::{Edits, Facts, Observed};
use crate::reconcile::situation::{Requeue, Situation, backoff};
use crate::record::{OperationKind, Record};

/// How long a cloud may take to show that a resource has come or gone.
const PROPAGATION: Duration = Duration::from_secs(30);

pub fn refresh<'a>(facts: &'a Facts, draft: &mut Record) -> Step<Option<&'a Observed>> {
    if let Some(observed) = facts.read(&Edits::new())? {
        // An update or a delete can still put it right, since each is planned from the read.
        let recorded = facts.record.resource().filter(|_| facts.learned.oversized).map(|it| &it.state);
        draft.refresh(recorded.unwrap_or(&observed.stored).clone(), facts.place()?);
        return Ok(Some(observed));
    }
    // A failed or lost update may have changed what the provider finds it by.
    if let Some(observed) = facts.read(&facts.unconfirmed())? {
        swap_unconfirmed(facts, draft, observed);
        return save_and_refresh(draft);
    }
    check_place(facts, draft)?;
    // Creating again on a stale read would make a second resource, and letting go would leak the first.
    if facts.last_was(OperationKind::Create) {
        let is_incomplete = draft.resource().is_some_and(|resource| resource.incomplete.is_some());
        let never_seen = is_incomplete || draft.history().streak.is_some();
        if never_seen && propagating(facts, draft).is_some() {
            let message = "It was created, but does not show yet.".to_owned();
            let situation =
                if draft.failure().is_some() { Situation::Failed } else { Situation::Pending(message) };
            return report(situation, Requeue::After(backoff(1)));
        }
    }
    Ok(None)
}

/// For how much longer the cloud may not show what the last operation did.
pub fn propagating(facts: &Facts, draft: &mut Record) -> Option<Duration> {
    may_yet_show(facts, draft, Duration::ZERO)
}

/// The same for an operation that the cloud may go on with for a `span`. If the clock has stepped back, the wait
/// starts again.
pub fn may_yet_show(facts: &Facts, draft: &mut Record, span: Duration) -> Option<Duration> {
    let since = draft.last().map(|last| last.clock_reset_at.unwrap_or(last.finished_at))?;
    if facts.now < since {
        draft.note_clock_step(facts.now);
    }
    facts.remaining(since.min(facts.now), span.max(PROPAGATION))
}

/// `other` was read with the unconfirmed values.
pub fn swap_unconfirmed(facts: &Facts, draft: &mut Record, other: &Observed) {
    let recorded = facts.observed(&[]).map(|read| read.state.value.clone()).or(facts.recorded_state());
    let unconfirmed = recorded.map(|recorded| differences(facts, &other.state.value, &recorded));
    draft.swap_unconfirmed(other.stored.clone(), unconfirmed.unwrap_or_default());
}
