//! The person whom a stalled object asks for, doing what `docs/stalled.md` says.

use anyhow::{Result, bail};
use serde_json::json;
use trestle_tests::Snapshot;

use crate::{
    api::Objects,
    manifest::{Kind, Manifest},
    site::Site,
    tally::Topic,
};

const ACCEPT_INCOMPLETE: &str = "trestle.dev/accept-incomplete";
/// The person's own note of the last lost create that was looked into. A status lags behind the answer.
const ANSWERED: &str = "chaos.trestle.dev/answered";

/// Fails if the object is stalled for a reason that no fault of this run explains.
pub async fn attend(site: &Site<'_>, objects: &Objects, manifest: &Manifest, seen: &Snapshot) -> Result<()> {
    let (annotations, stalled) = (seen.at("/metadata/annotations"), seen.condition("Stalled"));
    let operation = seen.at("/status/lastOperation/id");
    let has_accepted = !annotations[ACCEPT_INCOMPLETE].is_null();
    let (deed, answer) = match stalled.reason.as_str() {
        "" if has_accepted && seen.is_settled() => (None, json!({ACCEPT_INCOMPLETE: null})),
        // Stale reads can make three applies look futile. The next poll ends that without help.
        "" | "PerpetualDiff" => return Ok(()),
        "CreateIncomplete" if has_accepted => return Ok(()),
        "CreateIncomplete" => (Some("CreateIncomplete: kept it"), json!({ACCEPT_INCOMPLETE: "true"})),
        "CreateOutcomeUnknown" if annotations[ANSWERED] == *operation => return Ok(()),
        "CreateOutcomeUnknown" if matches!(manifest.kind, Kind::Rest | Kind::Role) => {
            match site.cloud.resources(manifest).await?.first() {
                Some(found) => {
                    let id = match manifest.kind {
                        Kind::Rest => format!("{}/{}", manifest.path(), found.id),
                        _ => manifest.path(),
                    };
                    let answer = json!({ANSWERED: operation, "crossplane.io/external-name": id});
                    (Some("CreateOutcomeUnknown: named the resource"), answer)
                }
                None => {
                    let answer = json!({ANSWERED: operation, "crossplane.io/external-create-pending": null});
                    (Some("CreateOutcomeUnknown: said that there is none"), answer)
                }
            }
        }
        reason => bail!("it is stalled as {reason}: {}", stalled.message),
    };
    if objects.annotate(&manifest.name, Some(seen), answer).await?
        && let Some(deed) = deed
    {
        site.tally.note(Topic::Person, deed, &manifest.name);
    }
    Ok(())
}
