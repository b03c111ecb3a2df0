//! Runs an apply in a task of its own. A provider carries on when its caller leaves, and then nobody would
//! learn what it made.

use std::{cell::LazyCell, sync::Arc};

use bytes::Bytes;
use jiff::Timestamp;
use prost::Message;
use sha2::{Digest, Sha256};
use tonic::Status;
use trestle_proto::{
    Problem, Scrubber, Value, errors,
    metadata::Refusal,
    tfplugin6::{
        DynamicValue,
        apply_resource_change::{Request, Response},
    },
};

use super::Call;
use crate::{
    journal::{Answer, End, Journal, Outcome, Start, Ticket},
    protocol::{check::About, rpc::Rpc},
    supervise::{Broken, Errand, Loan, Process, Supervisor, Target},
};

const WITHHELD: &str =
    "(withheld: the values do not fit the schema, so secrets in this text cannot be masked)";

pub(super) async fn start_or_join(
    supervisor: Arc<Supervisor>,
    journal: &Arc<Journal>,
    call: Call,
    about: About,
    request: Bytes,
) -> Result<Bytes, Status> {
    let start = Start {
        at: Timestamp::now(),
        provider: call.target.provider.clone(),
        instance: call.target.instance.clone(),
        type_name: about.type_name().to_owned(),
        subject: call.subject.clone(),
        request_sha256: Sha256::digest(&request).iter().map(|byte| format!("{byte:02x}")).collect(),
    };
    let (ticket, reply) = journal.admit(call.operation, start)?;
    if let Some(ticket) = ticket {
        tokio::spawn(async move {
            let errand = Errand {
                subject: call.subject,
                applies: Some(about.type_name().to_owned()),
                is_repeat: false,
            };
            match prepare(&supervisor, &call.target, errand, about, &ticket).await {
                Ok(mut loan) => {
                    let answer = loan.apply(request.clone(), &ticket.cancel).await;
                    let end = conclude(&loan.process, &request, answer);
                    drop(loan);
                    ticket.finish(end).await;
                }
                Err(refusal) => ticket.withdraw(refusal),
            }
        });
    }
    reply.await
}

async fn prepare(
    supervisor: &Supervisor,
    target: &Target,
    errand: Errand,
    about: About,
    ticket: &Ticket,
) -> Result<Loan, Status> {
    let lent =
        ticket.cancel.run_until_cancelled(supervisor.lend(target, Rpc::ApplyResourceChange, errand)).await;
    let loan =
        lent.ok_or_else(|| Refusal::Unavailable.status("it was cancelled while it waited for a process"))??;
    about.confirm(&loan.process.schema)?;
    ticket.record_start().await?;
    Ok(loan)
}

fn conclude(process: &Process, request: &Bytes, answer: Result<Bytes, Broken>) -> End {
    let crashed = matches!(answer, Err(Broken::OwnCrash(_)));
    let answer =
        answer.map_err(|(Broken::Crash(status) | Broken::OwnCrash(status) | Broken::Other(status))| status);
    let masker = |new_state: Option<&DynamicValue>| {
        let scrubber = scrubber(process, request, new_state);
        move |text: &str| scrubber.as_ref().map_or_else(|| WITHHELD.to_owned(), |known| known.scrub(text))
    };
    let decoded = answer.map_err(|status| status.message().to_owned()).and_then(|answer| {
        let response = Response::decode(answer.clone());
        Ok((
            response.map_err(|error| format!("the provider's answer is malformed: {error}"))?,
            Answer(answer),
        ))
    });
    let (outcome, diagnostics) = match decoded {
        Err(why) => (Outcome::Lost, vec![masker(None)(&why)]),
        Ok((response, answer)) => {
            let mask = LazyCell::new(|| masker(response.new_state.as_ref()));
            // Callers pair these with the answer's diagnostics by position: exactly one each, in order.
            let texts = response.diagnostics.iter().map(|diagnostic| {
                let severity = if diagnostic.is_error() { "Error" } else { "Warning" };
                format!("{severity}: {}", mask(&Problem::from(diagnostic).to_string()))
            });
            let failed = !errors(&response.diagnostics).is_empty();
            let outcome = if failed { Outcome::Failed(answer) } else { Outcome::Succeeded(answer) };
            (outcome, texts.collect())
        }
    };
    End { at: Timestamp::now(), outcome, diagnostics, crashed }
}

/// A scrubber for every secret that the provider was given for this apply, or returned.
fn scrubber(process: &Process, request: &Bytes, new_state: Option<&DynamicValue>) -> Option<Scrubber> {
    let request = Request::decode(request.clone()).ok()?;
    let schema = process.schema.resource(&request.type_name)?;
    let mut scrubber = process.scrubber();
    for wire in
        [request.prior_state.as_ref(), request.planned_state.as_ref(), request.config.as_ref(), new_state]
    {
        scrubber.add_secrets(&schema.block, &Value::from_wire(wire, schema.ty()).ok()?);
    }
    Some(scrubber)
}
