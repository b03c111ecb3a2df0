//! Looking for a resource by its ID, with all that the object remembers of it.
//!
//! The import comes first even then, since only it gives the provider's private data, such as its default timeouts.
//! Where it fails, as for a type with no importer or one that wants another ID, a read does without it.

use trestle_proto::{Scrubber, Value};

use crate::bridge::{CallError, Session, State};
use crate::cluster::Freshness;
use crate::reconcile::facts::{Lookup, Observed};
use crate::reconcile::pass::Pass;
use crate::reconcile::prepare::answer::observed;
use crate::reconcile::prepare::rebuild::{self, Memory};
use crate::reconcile::recover::recover;
use crate::reconcile::report::connection_secret;
use crate::record::TerraformId;

impl Pass<'_> {
    pub(super) async fn look_up(&self, session: &Session, id: &TerraformId) -> Result<Lookup, CallError> {
        let memory = self.memory().await?;
        let imported = match session.import(id).await {
            Ok(Some(imported)) => imported,
            Ok(None) => return Ok(Lookup::Absent),
            Err(CallError::Problems(problems)) => {
                return self.read_unimported(session, &memory, id, self.facts.describe(&problems)).await;
            }
            Err(error) => return Err(error),
        };
        let (mut found, mut given) = match session.read(&imported).await {
            // Some importers give only the ID, where the read also needs a parent or the resource's own keys.
            Err(CallError::Problems(problems)) => {
                let value = memory.with_gaps_from(&imported.value, &memory.without_import(id));
                let helped = State { value, ..imported.clone() };
                let found = self.read_remembered(session, &helped).await?;
                // After a passing error, the plain import is better: it takes nothing from the spec on trust.
                match (session.read(&imported).await, found) {
                    (Ok(plain), _) => (plain, Value::Null),
                    (Err(_), Some(found)) => (Some(found), helped.value),
                    (Err(_), None) => {
                        return Ok(Lookup::Refused {
                            why: self.facts.describe(&problems),
                            read_finds_nothing: true,
                        });
                    }
                }
            }
            found => (found?, Value::Null),
        };
        // Even if that found nothing: what the object remembers, such as a region, may be needed to find it.
        let known = found.as_ref().unwrap_or(&imported);
        if let Some(value) = memory.complete(&known.value) {
            let state = State { value, ..known.clone() };
            (found, given) = (self.read_remembered(session, &state).await?, state.value);
        }
        Ok(match found {
            Some(state) => Lookup::Found(self.found(state, &given)?),
            None => Lookup::Absent,
        })
    }

    async fn read_unimported(
        &self,
        session: &Session,
        memory: &Memory<'_>,
        id: &TerraformId,
        why: String,
    ) -> Result<Lookup, CallError> {
        let mut given = memory.without_import(id);
        let mut read = self.read_remembered(session, &State::bare(given.clone())).await;
        // A read may count on the defaults that every create leaves in the state. Only a plan shows them.
        if let Err(CallError::Problems(_)) = read
            && let Ok(create) = session.plan(&State::absent(), &rebuild::spec(&self.facts), &[]).await
        {
            given = memory.with_gaps_from(&given, &create.value.unknowns_to_null());
            read = self.read_remembered(session, &State::bare(given.clone())).await;
        }
        let found = match read {
            Ok(Some(found)) => found,
            Ok(None) => return Ok(Lookup::Refused { why, read_finds_nothing: true }),
            // A state that no import gave may be one that the provider cannot take, so a crash says no more here.
            Err(error) => {
                let why = format!("{why}; and a read fails: {error}");
                return Ok(Lookup::Refused { why, read_finds_nothing: false });
            }
        };
        // Some reads never ask the cloud. One that has added nothing is tried on a resource that cannot exist.
        if rebuild::is_echo(&given, &found.value) {
            let decoy = rebuild::decoy(&self.facts.kind.schema.block, &given);
            match session.read(&State::bare(decoy.clone())).await {
                Ok(Some(read)) if rebuild::is_echo(&decoy, &read.value) => {
                    return Ok(Lookup::Unconfirmed(self.found(found, &given)?));
                }
                Ok(_) | Err(CallError::Problems(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Lookup::OnlyRead(self.found(found, &given)?))
    }

    /// The state may have secrets from the connection Secret, which nothing else in this pass knows to mask.
    async fn read_remembered(&self, session: &Session, state: &State) -> Result<Option<State>, CallError> {
        let mut scrubber = Scrubber::default();
        scrubber.add_secrets(&self.facts.kind.schema.block, &state.value);
        session.read(state).await.map_err(|error| error.scrubbed(&scrubber))
    }

    fn found(&self, state: State, given: &Value) -> Result<Box<Observed>, CallError> {
        Ok(Box::new(observed(&self.facts.kind, state, None, given, true)?))
    }

    async fn memory(&self) -> Result<Memory<'_>, CallError> {
        let (facts, mut connection) = (&self.facts, Default::default());
        if let Some(name) = recover(facts).and(facts.kind.settings(&facts.object.0).connection_secret) {
            let secret = self.world.cluster.secret(&name, Freshness::Fresh).await;
            let secret =
                secret.map_err(|why| CallError::Failed(format!("cannot read the Secret {name}: {why}")))?;
            // One that the object could not write to is another's.
            let own = secret.filter(|secret| connection_secret(facts, &name, Some(secret), None).is_ok());
            let data = own.and_then(|secret| secret.data.clone()).unwrap_or_default();
            connection = data.into_iter().map(|(key, value)| (key, value.0)).collect();
        }
        Ok(Memory { facts, connection })
    }
}
