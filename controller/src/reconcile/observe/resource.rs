//! What the cloud holds: the recorded resource, or one looked for by its ID.

use trestle_proto::{Path, Value};

use crate::bridge::{CallError, Session, State};
use crate::object::Key;
use crate::reconcile::facts::{Answer, Comparison, Edits, Lookup, Observed};
use crate::reconcile::pass::Pass;
use crate::reconcile::prepare::{edits, rebuild};
use crate::reconcile::recover::recover;
use crate::record::{Binding, Record, StoredState, TerraformId, record_name};

impl Pass<'_> {
    pub(super) async fn read(&self, session: &Session, edits: &Edits) -> Result<Option<Observed>, CallError> {
        let Some(resource) = self.facts.record.resource() else { return Ok(None) };
        let mut state = session.load(&resource.state).await?;
        state.value = edits::apply(state.value, edits);
        // The first release recorded the empty ID that a read returned.
        if let (Some(""), Some(name)) =
            (state.value.attr("id").as_str(), &self.facts.record.target().external_name)
        {
            let id = resource.found_as.as_ref().map_or(name, |id| &id.0);
            state.value.put(&Path::attr("id"), Value::String(id.clone()));
        }
        session.read(&state).await?.map(|read| self.observed(read, Some(&resource.state))).transpose()
    }

    pub(super) async fn look_up(&self, session: &Session, id: &TerraformId) -> Result<Lookup, CallError> {
        let imported = match session.import(id).await {
            Ok(Some(imported)) => imported,
            Ok(None) => return Ok(Lookup::Absent),
            Err(CallError::Problems(problems)) => {
                let read = session.read(&State::bare(rebuild::from_spec(&self.facts, id))).await;
                let why = self.facts.describe(&problems);
                return Ok(Lookup::Refused { why, read_finds_nothing: matches!(read, Ok(None)) });
            }
            Err(error) => return Err(error),
        };
        let mut found = session.read(&imported).await?;
        // Even if that found nothing: what the object remembers, such as a region, may be needed to find it.
        if let Some(past) = recover(&self.facts) {
            let mut state = found.unwrap_or(imported);
            state.value = rebuild::complete(&self.facts, &state.value, past.at_provider);
            found = session.read(&state).await?;
        }
        Ok(match found {
            Some(state) => Lookup::Found(Box::new(self.observed(state, None)?)),
            None => Lookup::Absent,
        })
    }

    /// The other object's credentials are used for reads alone, and neither those nor their errors are shown.
    pub(super) async fn compare(&self, ours: &Session, other: &Key, id: &TerraformId) -> Answer<Comparison> {
        let stored =
            self.world.cluster.fetch_secret(&record_name(&self.world.options.namespace, other)).await?;
        let record = stored.and_then(|secret| Record::from_secret(&secret).ok()).unwrap_or_default();
        let mut holders = self.facts.learned.holders.values().flatten();
        let is_claiming = holders.any(|holder| holder.key == *other && holder.record.is_none());
        let configuration = match record.target().place.as_ref().and_then(|place| place.config.as_ref()) {
            Some(config) => self.resolve_config(config).await.ok(),
            None => None,
        };
        let revisions =
            [configuration.as_ref(), self.facts.known_configuration()].map(|it| Some(&it?.revision));
        let theirs = match configuration.clone() {
            _ if revisions[0] == revisions[1] => return Ok(Comparison::SameCredentials),
            _ if is_claiming || record.running().is_some() => return Ok(Comparison::Busy),
            Some(theirs) => Session::new(self.world.instances.clone(), self.facts.kind.clone(), theirs),
            None => return Ok(Comparison::Unreadable),
        };
        let mut reads = [Value::Null, Value::Null, Value::Null];
        for (read, session) in reads.iter_mut().zip([&theirs, ours, &theirs]) {
            *read = match self.look_up(session, id).await {
                Ok(Lookup::Found(found)) => found.state.value,
                Ok(Lookup::Absent | Lookup::Refused { read_finds_nothing: true, .. }) => Value::Null,
                _ => return Ok(Comparison::Unreadable),
            };
        }
        let [before, ours, after] = reads;
        Ok(match record.binding() {
            Binding::Attempted(_) if before.is_null() && ours.is_null() => Comparison::Creating,
            // A new resource may not show yet.
            _ if before.is_null() && record.existing().is_some() => Comparison::Unreadable,
            _ => Comparison::Reads { theirs: [before, after], ours },
        })
    }

    /// An answer that lacks the ID or the identity does not take away those from `before`.
    pub(super) fn observed(
        &self,
        mut state: State,
        before: Option<&StoredState>,
    ) -> Result<Observed, CallError> {
        if let Some(before) = before {
            if let (None, Some(id)) = (state.id(), &before.id) {
                state.value.put(&Path::attr("id"), Value::String(id.0.clone()));
            }
            if state.identity.is_empty() && before.provider_version == self.facts.kind.provider_version {
                state.identity = before.identity.clone().into();
            }
        }
        Ok(Observed { stored: StoredState::of(&self.facts.kind, &state)?, state })
    }
}
