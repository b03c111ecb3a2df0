//! Asks the bridge what became of the record's open operation.

use std::time::Duration;

use prost::Message;
use trestle_proto::tfplugin6::apply_resource_change::Response;
use trestle_proto::v1::operation::State as Phase;
use trestle_proto::{Problem, v1};

use crate::bridge::{CallError, Following, State};
use crate::cluster::pods;
use crate::reconcile::effects::{Halt, unasked};
use crate::reconcile::facts::Outcome;
use crate::reconcile::pass::Pass;
use crate::reconcile::prepare::answer::observed;
use crate::record::{Operation, OperationId};

impl Pass<'_> {
    pub(super) async fn outcome(&self) -> Result<Outcome, Halt> {
        let operation = &self.facts.record.awaited().ok_or_else(|| unasked("an intent"))?.operation;
        // Only the bridge that ran it can still have its result, and then the sweep has said so.
        if self.facts.record.running().is_none() && !self.world.operations.is_ours(&self.facts.key) {
            return Ok(Outcome::OutOfReach { pod_exists: None });
        }
        let Following::No(error) = self.world.operations.following(&self.facts.key, &operation.id) else {
            return Ok(Outcome::Running);
        };
        self.require_fresh()?;
        let request = v1::GetOperationRequest {
            id: operation.id.0.clone(),
            include_result: true,
            refuse_if_unknown: true,
        };
        let answer = match self.world.instances.bridge.operation(request).await {
            Ok(answer) => answer,
            Err(status) => return Ok(Outcome::Unknown(status.message().to_owned())),
        };
        let Some(found) = answer.operation else {
            return match answer.journal_id == operation.journal {
                true => Ok(Outcome::NeverStarted(error)),
                false => self.out_of_reach(operation).await,
            };
        };
        Ok(match found.state() {
            Phase::Running => {
                self.join(&operation.id);
                Outcome::Running
            }
            Phase::Lost if found.crashed => Outcome::Crashed(found.diagnostics.join("; ")),
            Phase::Lost => Outcome::Lost(found.diagnostics.join("; ")),
            Phase::Succeeded | Phase::Failed => self
                .decode(&answer.result, &found.diagnostics)
                .unwrap_or_else(|error| Outcome::Unknown(format!("its result cannot be read: {error}"))),
            Phase::Unspecified => Outcome::Unknown("the bridge is newer than this controller".to_owned()),
        })
    }

    async fn out_of_reach(&self, operation: &Operation) -> Result<Outcome, Halt> {
        let options = &self.world.options;
        let pod_exists = match &operation.pod {
            None => None,
            // This very pod has a new journal, so nobody has the old one.
            Some(pod) if options.pod.as_ref() == Some(pod) => Some(false),
            Some(pod) => Some(pods::is_alive(&self.world.cluster, pod, options.pod_lease).await?),
        };
        Ok(Outcome::OutOfReach { pod_exists })
    }

    /// Waits for an operation that an earlier run of this controller started.
    fn join(&self, id: &OperationId) {
        let slot = self.world.operations.join(&self.facts.key, id);
        let (bridge, id) = (self.world.instances.bridge.clone(), id.clone());
        tokio::spawn(slot.hold(async move {
            if bridge.wait(&id).await.is_err() {
                tokio::time::sleep(Duration::from_secs(1)).await;
            }
            Ok(())
        }));
    }

    /// The texts are the bridge's, one for each diagnostic: only it still knows the write-only values to mask.
    fn decode(&self, result: &[u8], texts: &[String]) -> Result<Outcome, CallError> {
        let response = Response::decode(result).map_err(|error| CallError::Failed(error.to_string()))?;
        let failures = response.diagnostics.iter().enumerate().filter(|(_, each)| each.is_error());
        let problems: Vec<_> = failures
            .map(|(index, diagnostic)| {
                let text =
                    texts.get(index).or(texts.last()).map_or("", |text| text.trim_start_matches("Error: "));
                Problem { summary: text.to_owned(), detail: String::new(), ..diagnostic.into() }
            })
            .collect();
        let state = State::from_wire(
            &self.facts.kind.schema,
            response.new_state.as_ref(),
            response.private,
            response.new_identity,
        )?;
        let before = self.facts.record.resource().map(|resource| &resource.state);
        let state =
            state.map(|it| observed(&self.facts.kind, it, before, &self.facts.sent(), true)).transpose()?;
        Ok(Outcome::Answered { state: state.map(Box::new), problems })
    }
}
