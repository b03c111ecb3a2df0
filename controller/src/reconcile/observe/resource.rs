//! What the cloud holds: the recorded resource, and how another object's compares with it.

use trestle_proto::{Path, Value};

use crate::bridge::{CallError, Session, State};
use crate::object::Key;
use crate::reconcile::facts::{Answer, Comparison, Edits, Lookup, Observed};
use crate::reconcile::pass::Pass;
use crate::reconcile::prepare::answer::observed;
use crate::reconcile::prepare::edits;
use crate::record::{Binding, Record, TerraformId, record_name};

impl Pass<'_> {
    pub(super) async fn read(&self, session: &Session, edits: &Edits) -> Result<Option<Observed>, CallError> {
        let kind = &self.facts.kind;
        if let Some(inputs) = self.facts.known_inputs().filter(|_| kind.is_lookup) {
            let value = session.read_data(&kind.type_name, &kind.schema, &inputs.desired.config).await?;
            let state = (!value.is_null()).then(|| State::bare(kind.schema.block.normalize(value)));
            return Ok(state.map(|state| observed(kind, state, None, &Value::Null, false)).transpose()?);
        }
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
        // Until an empty plan has confirmed an apply, a secret that has gone is one that the provider never returns.
        let is_new = self.facts.record.history().streak.is_some();
        let read = session.read(&state).await?;
        Ok(read
            .map(|read| observed(&self.facts.kind, read, Some(&resource.state), &state.value, is_new))
            .transpose()?)
    }

    /// The other object's credentials are used for reads alone, and neither those nor their errors are shown.
    pub(super) async fn compare(&self, ours: &Session, other: &Key, id: &TerraformId) -> Answer<Comparison> {
        let stored =
            self.world.cluster.fetch_record(&record_name(&self.world.options.namespace, other)).await?;
        let record = stored.and_then(|secret| Record::from_secret(&secret).ok()).unwrap_or_default();
        let configuration = match record.target().place.as_ref().and_then(|place| place.config.as_ref()) {
            Some(config) => self.resolve_config(config, &mut None).await.ok(),
            None => None,
        };
        let revisions =
            [configuration.as_ref(), self.facts.known_configuration()].map(|it| Some(&it?.revision));
        let theirs = match configuration.clone() {
            _ if revisions[0] == revisions[1] => return Ok(Comparison::SameCredentials),
            _ if record.running().is_some() => return Ok(Comparison::Busy),
            Some(theirs) => self.session_with(theirs),
            None => return Ok(Comparison::Unreadable),
        };
        let mut reads = [Value::Null, Value::Null, Value::Null];
        for (read, session) in reads.iter_mut().zip([&theirs, ours, &theirs]) {
            *read = match self.look_up(session, id).await {
                Ok(Lookup::Found(found) | Lookup::OnlyRead(found)) => found.state.value,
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
}
