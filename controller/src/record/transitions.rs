//! Every way in which a record changes. `decide` says when.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use jiff::Timestamp;
use trestle_proto::Path;

use super::*;

const MAX_REMEMBERED: usize = 8;

impl Record {
    pub fn new(key: &Key, uid: &str, type_name: &str) -> Self {
        Self { key: key.clone(), uid: uid.to_owned(), type_name: type_name.to_owned(), ..Self::default() }
    }

    /// Bound, with no object yet.
    pub fn from_terraform(
        key: &Key,
        type_name: &str,
        state: StoredState,
        external_name: Option<String>,
        placement: Placement,
        exchanged: Exchanged,
    ) -> Self {
        Self {
            binding: Binding::Bound(Resource { state, origin: Origin::Rebuilt, ..Resource::default() }),
            target: Target { external_name, ..Target::default() },
            terraform: Some(placement),
            exchanged,
            ..Self::new(key, "", type_name)
        }
    }

    /// After a rollback of the provider, the state that it can read is the one that it wrote.
    pub fn for_provider(mut self, version: &str) -> Self {
        self.edit(|resource| {
            if let Some(former) = resource.former.take_if(|former| former.provider_version == version) {
                resource.state = former;
            }
        });
        self
    }

    /// Without what only delays an apply, which a preview has no use for.
    pub fn without_delays(mut self) -> Self {
        self.stop_waiting();
        self.history.streak = None;
        self.history.last.iter_mut().for_each(|last| last.operation.fingerprint = Digest::default());
        self
    }

    /// A new object of the same name takes the record over.
    pub fn pass_to(&mut self, uid: &str) {
        self.uid = uid.to_owned();
    }

    /// To Imported.
    pub fn import(&mut self, resource: Resource, place: Place) {
        if resource.origin != Origin::Created {
            (self.inheritance, self.history.provider_version) = Default::default();
        }
        (self.binding, self.target.place, self.proposal) = (Binding::Imported(resource), Some(place), None);
    }

    /// From Imported to Bound.
    pub fn own(&mut self) {
        self.binding = match take(&mut self.binding) {
            Binding::Imported(resource) => Binding::Bound(resource),
            other => other,
        };
    }

    /// To Vacant. The external name stays, so that it is not taken for a request to import.
    pub fn vacate(&mut self) {
        self.stop_waiting();
        (self.binding, self.target.claim, self.inheritance) = (Binding::Vacant, None, Inheritance::default());
    }

    /// To Vacant, leaving the resource in the cloud.
    pub fn abandon(&mut self) {
        self.vacate();
        (self.target, self.proposal, self.history.streak) = Default::default();
    }

    /// From Imported back to the binding before it.
    pub fn undo_import(&mut self) {
        let before = match self.origin() {
            Some(Origin::Rebuilt) => Binding::Unknown,
            Some(Origin::Created) => Binding::Attempted(Attempt::default()),
            Some(Origin::Imported) | None => Binding::Vacant,
        };
        self.abandon();
        self.binding = before;
    }

    /// `annotation` is what the object said before.
    pub fn rename(&mut self, name: Option<String>, annotation: Option<&str>) {
        let former = &mut self.target.former_names;
        former.extend(annotation.filter(|old| !former.iter().any(|known| known == old)).map(str::to_owned));
        former.retain(|old| name.as_ref().is_some_and(|name| name != old));
        // The first is the one that a manifest is most likely to pin.
        if former.len() > MAX_REMEMBERED {
            former.remove(1);
        }
        self.target.external_name = name;
    }

    /// Takes in what a read has found. A claim has to be made again in another place, and for a resource that was
    /// missing, since another object may have created the one that is there now.
    pub fn refresh(&mut self, state: StoredState, place: &Place) {
        if self.target.place.as_ref() != Some(place) || self.existing().is_none() {
            (self.target.place, self.target.claim) = (Some(place.clone()), None);
        }
        self.edit(|resource| {
            let old = std::mem::replace(&mut resource.state, state);
            if old.provider_version != resource.state.provider_version {
                resource.former = Some(old);
            }
            resource.missing = false;
        });
    }

    pub fn mark_named_by_spec(&mut self) {
        self.edit(|resource| resource.named_by_spec = true);
    }

    pub fn mark_missing(&mut self) {
        self.edit(|resource| resource.missing = true);
    }

    /// The unconfirmed values become the state, and those that it had become unconfirmed.
    pub fn swap_unconfirmed(&mut self, state: StoredState, unconfirmed: BTreeMap<String, String>) {
        self.edit(|resource| (resource.state, resource.unconfirmed) = (state, unconfirmed));
    }

    pub fn set_incomplete(&mut self, error: Option<String>) {
        self.edit(|resource| resource.incomplete = error);
    }

    pub fn set_claim(&mut self, claim: Option<Claim>) {
        self.target.claim = claim;
    }

    pub fn set_proposal(&mut self, proposal: Option<Proposal>) {
        self.proposal = proposal;
    }

    pub fn set_references(&mut self, references: BTreeMap<String, Resolution>) {
        self.exchanged.references = references;
    }

    pub fn set_needs(&mut self, needs: Needs) {
        self.exchanged.needs = needs;
    }

    pub fn add_from_secrets(&mut self, paths: &BTreeSet<Path>) {
        self.exchanged.from_secrets.extend(paths.iter().cloned());
    }

    pub fn set_secret_texts(&mut self, texts: BTreeSet<String>) {
        self.exchanged.secret_texts = texts;
    }

    /// A lookup has read this. To Imported, since it owns nothing.
    pub fn looked_up(&mut self, state: StoredState, place: &Place) {
        let synced = self.resource().and_then(|resource| resource.synced.clone());
        self.binding = Binding::Imported(Resource { state, synced, ..Resource::default() });
        self.target.place = Some(place.clone());
    }

    pub fn set_published(&mut self, keys: BTreeSet<String>) {
        self.exchanged.published = keys;
    }

    /// Paths may start to follow the cloud at any time. Only `mark_applied` and a successful update end that.
    pub fn inherit(&mut self, paths: &[Path]) {
        self.inheritance.inherited = union(&self.inheritance.inherited, paths);
    }

    /// The plan for these inputs is empty.
    pub fn mark_applied(
        &mut self,
        inputs: &InputVersions,
        inheritance: Inheritance,
        write_only: BTreeMap<String, WriteOnly>,
    ) {
        self.edit(|resource| {
            resource.unconfirmed.clear();
            resource.applied = Some(inputs.clone());
            resource.end_rebuild();
        });
        self.history.provider_version = self.resource().map(|known| known.state.provider_version.clone());
        (self.inheritance, self.exchanged.write_only) = (inheritance, write_only);
        self.mark_available(inputs);
    }

    /// The resource was read, and the policies do not ask for a plan.
    pub fn mark_observed(&mut self, inputs: &InputVersions) {
        self.edit(|resource| resource.applied = None);
        self.mark_available(inputs);
    }

    /// There is nothing that may be done for these inputs.
    pub fn mark_synced(&mut self, inputs: &InputVersions) {
        self.edit(|resource| resource.synced = Some(inputs.inputs.clone()));
        self.history.streak = None;
    }

    fn mark_available(&mut self, inputs: &InputVersions) {
        self.mark_synced(inputs);
        self.proposal = None;
        if let Some(failure) = self.history.last.as_mut().filter(|last| last.ending != Ending::Succeeded) {
            failure.superseded.get_or_insert(inputs.generation);
        }
    }

    /// To Running. A create keeps an earlier attempt, which is still to be traced if this one never starts.
    pub fn start(&mut self, intent: Intent, place: Place, write_only: BTreeMap<String, WriteOnly>) {
        self.stop_waiting();
        self.own();
        self.edit(|resource| resource.former = None);
        if intent.operation.kind == OperationKind::Create {
            let earlier =
                std::mem::replace(&mut self.inheritance, intent.inheritance.clone().unwrap_or_default());
            self.history.provider_version = intent.provider_version.clone();
            match (&self.binding, &mut self.inheritance.specified) {
                // What the earlier attempt made may yet show, with the values that it was given.
                (Binding::Attempted(_), Some(paths)) => {
                    *paths = union(paths, &earlier.specified.unwrap_or_default())
                }
                _ => self.binding = Binding::Vacant,
            }
        }
        (self.target.place, self.exchanged.write_only) = (Some(place), write_only);
        self.activity = Activity::Running(intent);
    }

    pub fn set_journal(&mut self, journal: String) {
        if let Activity::Running(intent) = &mut self.activity {
            intent.operation.journal = journal;
        }
    }

    pub fn note_out_of_reach(&mut self, now: Timestamp) {
        if let Activity::Running(intent) = &mut self.activity {
            intent.out_of_reach_since.get_or_insert(now);
        }
    }

    pub fn note_clock_step(&mut self, now: Timestamp) {
        self.history.last.iter_mut().for_each(|last| last.clock_reset_at = Some(now));
    }

    /// To Idle, for an operation that never reached the provider. A first create takes its claim with it.
    pub fn withdraw(&mut self) {
        self.target.claim.take_if(|_| self.binding == Binding::Vacant);
        self.activity = Activity::Idle;
    }

    /// From Overdue to Idle: from here on, a late result would overwrite what is newer.
    pub fn stop_waiting(&mut self) {
        let given_up = &mut self.history.given_up;
        if let Activity::Overdue(intent) = &self.activity {
            given_up.push(intent.operation.id.clone());
            given_up.drain(..given_up.len().saturating_sub(MAX_REMEMBERED));
            self.activity = Activity::Idle;
        }
    }

    /// A create has ended, and left this: Bound, Attempted or Vacant.
    pub fn created(&mut self, binding: Binding) {
        self.binding = binding;
    }

    /// An update has ended, with a state unless it was lost.
    pub fn updated(&mut self, intent: &Intent, ending: Ending, state: Option<StoredState>) {
        self.edit(|resource| {
            if ending == Ending::Succeeded {
                resource.unconfirmed.retain(|name, _| !intent.attempted.contains_key(name));
                resource.incomplete = resource.incomplete.take().filter(|_| intent.before_delete);
            } else {
                resource.unconfirmed.extend(intent.attempted.clone());
            }
            resource.state = state.unwrap_or_else(|| take(&mut resource.state));
        });
    }

    /// An update has given the resource another ID.
    pub fn moved(&mut self, claim: Option<Claim>) {
        self.edit(|resource| resource.found_as = None);
        self.target.claim = claim;
    }

    /// To Idle or Overdue, once `created` or `updated` has taken in the state.
    pub fn finish(&mut self, intent: &Intent, completed: Completed, overdue: bool) {
        self.history.earlier = self.operations();
        self.history.earlier.retain(|past| past.operation.id != intent.operation.id);
        self.activity = if overdue { Activity::Overdue(intent.clone()) } else { Activity::Idle };
        if completed.ending == Ending::Succeeded && !intent.before_delete {
            self.succeed(intent);
        }
        self.history.last = Some(completed);
    }

    fn succeed(&mut self, Intent { operation, streak, inheritance, provider_version, .. }: &Intent) {
        (self.proposal, self.history.streak) = (None, streak.clone());
        if operation.kind == OperationKind::Delete {
            if operation.trigger != Trigger::Deletion {
                self.history.replaced_for = Some(operation.inputs.inputs.clone());
            }
            return self.vacate();
        }
        self.history.provider_version = provider_version.clone().or(self.history.provider_version.take());
        self.exchanged.write_only.values_mut().for_each(|sent| sent.pending = false);
        self.inheritance = inheritance.clone().unwrap_or_else(|| take(&mut self.inheritance));
        self.edit(|resource| {
            resource.end_rebuild();
            // While another value is unconfirmed, only an empty plan shows that the inputs are applied.
            if resource.unconfirmed.is_empty() {
                resource.applied = Some(operation.inputs.clone());
                resource.synced = Some(operation.inputs.inputs.clone());
            }
        });
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Resource)) {
        if let Binding::Imported(resource) | Binding::Bound(resource) = &mut self.binding {
            edit(resource);
        }
    }
}

impl Resource {
    fn end_rebuild(&mut self) {
        if self.origin == Origin::Rebuilt {
            self.origin = Origin::Imported;
        }
    }
}

pub fn union(these: &[Path], those: &[Path]) -> Vec<Path> {
    BTreeSet::from_iter(these.iter().chain(those).cloned()).into_iter().collect()
}
