//! What the cloud holds: the recorded resource, or one looked for by its ID.

use trestle_proto::{Path, Value};

use crate::bridge::{CallError, Session, State};
use crate::reconcile::Pass;
use crate::reconcile::facts::{Belief, Inputs, Observed};
use crate::reconcile::prepare::{rebuild, write_only};
use crate::record::{Resource, TerraformId};

impl Pass<'_> {
    pub(super) async fn read(
        &self,
        session: &Session,
        belief: Belief,
    ) -> Result<Option<Observed>, CallError> {
        let record = &self.facts.record;
        let Some(resource) = &record.resource else { return Ok(None) };
        let mut state = session.load(resource).await?;
        if belief == Belief::Other {
            for (name, value) in self.facts.attributes(&record.doubts) {
                state.value.put(&Path::attr(&name), value);
            }
        }
        self.observed(session.read(&state).await?, resource.clone())
    }

    pub(super) async fn look_up(
        &self,
        session: &Session,
        id: &TerraformId,
    ) -> Result<Option<Observed>, CallError> {
        let found = match session.import(id).await {
            Ok(Some(imported)) => session.read(&imported).await?,
            Ok(None) => None,
            // Some importers fetch the resource, and call its absence an error. Only a read can tell, and only its
            // "absent" is believed: a resource with nothing to read would hand any state back.
            Err(CallError::Problems(problems)) => match session.read(&self.bare_state(id)).await {
                Ok(None) => None,
                _ => return Err(CallError::Problems(problems)),
            },
            Err(error) => return Err(error),
        };
        let found = match found {
            Some(imported) if self.facts.has_unrecorded_past() => {
                session.read(&self.completed(imported)).await?
            }
            found => found,
        };
        self.observed(found, Resource::default())
    }

    fn completed(&self, mut imported: State) -> State {
        let (kind, block) = (&self.facts.kind, &self.facts.kind.schema.block);
        let shown = self.facts.status.at_provider.as_ref().map(|shown| kind.recall(shown));
        let versioned =
            |inputs: &Inputs| write_only::with_versions(block, &inputs.desired, &Default::default()).0;
        let config = self.facts.known_inputs().map(versioned);
        imported.value = rebuild::completed(block, &imported.value, shown.as_ref(), config.as_ref());
        imported
    }

    fn bare_state(&self, id: &TerraformId) -> State {
        let block = &self.facts.kind.schema.block;
        let mut value =
            self.facts.known_inputs().map_or_else(|| block.omitted(), |inputs| inputs.desired.config.clone());
        for (path, _) in block.write_only(&value) {
            value.put(&path, Value::Null);
        }
        value.put(&Path::attr("id"), Value::String(id.0.clone()));
        State::bare(value)
    }

    pub(super) fn observed(
        &self,
        state: Option<State>,
        over: Resource,
    ) -> Result<Option<Observed>, CallError> {
        let Some(state) = state else { return Ok(None) };
        Ok(Some(Observed { resource: state.store(&self.facts.kind, over)?, state }))
    }
}
