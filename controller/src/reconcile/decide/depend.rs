//! The order among objects: recording what one needs, and deleting it after those that need it.

use std::collections::BTreeSet;
use std::time::Duration;

use trestle_proto::Scrubber;

use super::ask::need;
use super::{Action, Step, report};
use crate::cluster::Dependent;
use crate::object::Key;
use crate::reconcile::facts::{Facts, Followed, Mode, NAMED_DEPENDENTS, Question, Wait};
use crate::reconcile::situation::{Requeue, Situation};
use crate::record::{Edges, Needs, Record};

/// How long one `kubectl delete` may take to get from an object to those that use it.
const GRACE: Duration = Duration::from_secs(5);

/// Records what the object needs. What it names is stored before any of it is used, so that none is deleted meanwhile.
pub fn declare(facts: &Facts, draft: &mut Record) -> Step {
    let (learned, recorded) = (&facts.learned, &facts.record.exchanged().needs);
    let inputs = learned.inputs.as_ref().ok_or(Action::Learn(Question::Inputs))?;
    let configuration = learned.configuration.as_ref().ok_or(Action::Learn(Question::Configuration))?;
    let edges =
        |now: &Option<Followed>, before: &Edges| now.as_ref().map_or(before, |now| &now.edges).clone();
    let needs = Needs {
        spec: edges(&learned.sources_of_spec, &recorded.spec),
        config: edges(&learned.sources_of_config, &recorded.config),
        writes: facts.kind.settings(&facts.object.0).connection_secret.as_ref().map(Key::from),
        deleting: false,
    };
    draft.add_from_secrets(&facts.kind.from_secrets);
    draft.set_secret_texts(secret_texts(facts));
    let names_any = needs.named().chain(recorded.named()).next().is_some();
    // The rest gives no record to an object that waits, and does not make a start-up write every record.
    let is_due = names_any || (facts.mode != Mode::Startup && inputs.is_ok() && configuration.is_ok());
    if needs == *recorded || !is_due {
        return Ok(());
    }
    draft.set_needs(needs);
    if names_any || !draft.is_unknown() { Err(Action::Save(Box::new(draft.clone()))) } else { Ok(()) }
}

/// What `valuesFrom` takes from Secrets now, and what it took before for as long as the state has a copy. A value that
/// is write-only stays out of the record.
fn secret_texts(facts: &Facts) -> BTreeSet<String> {
    let (record, block) = (&facts.record, &facts.kind.schema.block);
    let Some(desired) = facts.known_inputs().map(|inputs| &inputs.desired) else {
        return record.exchanged().secret_texts.clone();
    };
    let shows_in = |secret: &str, text: &str| {
        let mut scrubber = Scrubber::default();
        scrubber.add(secret);
        scrubber.scrub(text) != text
    };
    let is_write_only = |secret: &&String| {
        block
            .write_only(&desired.config)
            .iter()
            .any(|(_, value)| shows_in(secret, &value.to_plain_json().to_string()))
    };
    let is_copied = |secret: &&String| record.resource().is_some_and(|it| shows_in(secret, &it.state.json));
    let earlier = record.exchanged().secret_texts.iter().filter(is_copied);
    desired.from_secrets.iter().filter(|it| !is_write_only(it)).chain(earlier).cloned().collect()
}

/// Tells what this object needs that it is being deleted too.
pub fn declare_deletion(draft: &mut Record) -> Step {
    let needs = &draft.exchanged().needs;
    if needs.deleting || needs.all().next().is_none() {
        return Ok(());
    }
    draft.set_needs(Needs { deleting: true, ..needs.clone() });
    Err(Action::Save(Box::new(draft.clone())))
}

/// Continues once no other object's resource has to go first.
pub fn wait_for_dependents(facts: &Facts) -> Step {
    let dependents = need(facts.learned.dependents.as_ref(), || Question::Dependents)?;
    let (holding, others) = dependents.iter().partition(|it| it.holds());
    wait(facts, "The resource is deleted", holding, others)
}

/// An object that deletes nothing stays only for dependents that are being deleted too. They may still need its
/// values, and its own sources must outlive them.
pub fn pass_on_the_order(facts: &Facts, draft: &mut Record) -> Step {
    let dependents = need(facts.learned.dependents.as_ref(), || Question::Dependents)?;
    let counted = dependents.iter().filter(|it| it.names_it || facts.kind.is_lookup);
    let (holding, others) = counted.partition(|it| it.is_deleting);
    wait(facts, "The object goes", holding, others)
        .or_else(|waiting| declare_deletion(draft).and(Err(waiting)))
}

fn wait(facts: &Facts, what: &str, holding: Vec<&Dependent>, others: Vec<&Dependent>) -> Step {
    let grace = facts.object.deleted_at().and_then(|since| facts.remaining(since, GRACE));
    let (named, sentence, requeue) = match grace {
        _ if !holding.is_empty() => (holding, "once these are gone, or depend on it no more", Requeue::Poll),
        Some(left) if !others.is_empty() => {
            (others, "in a few seconds, unless these are deleted too", Requeue::After(left))
        }
        _ => return Ok(()),
    };
    let names = Vec::from_iter(named.iter().take(NAMED_DEPENDENTS).map(|it| it.key.in_words())).join(", ");
    let more = if named.len() > NAMED_DEPENDENTS { " and more" } else { "" };
    report(Situation::Waiting(Wait::Dependents, format!("{what} {sentence}: {names}{more}.")), requeue)
}
