//! Puts the CRDs and the records' namespace in place.

mod dropped;
mod owners;
mod resume;

use std::time::Duration;

use futures::{StreamExt, TryStreamExt, stream};
use serde_json::{Value as Json, json};
use tracing::{info, warn};

pub use self::resume::resume;
use super::{Address, ApiError, Cluster, Request};
use crate::api::{MANAGED_BY, is_trestles};
use crate::digest::Digest;
use crate::object::Object;

const AT_ONCE: usize = 16;
/// How many objects an error names.
const NAMED: usize = 20;
/// Tells an unchanged CRD from a changed one, whatever the server has defaulted in it.
const CONTENT: &str = "trestle.dev/content";

#[derive(Debug, thiserror::Error)]
pub enum InstallError {
    #[error(
        "the CRD {0} exists and is not Trestle's, so no CRD was changed. Leave its kind out of --resources; \
         or run `trestle-controller take-over` and add --take-over-crds, as the manual's migration page says"
    )]
    Foreign(String),
    #[error(
        "the CRD {0} was not taken over, because {1} could still delete it with all its objects, or put its own \
         schema back. Run `trestle-controller take-over` first. Do not delete the owners by hand: that can delete \
         the objects and their resources"
    )]
    Owned(String, String),
    #[error(
        "the CRD {0} was not updated, because it would drop fields that are in use: {1}. \
         Remove them from those objects, or run a provider version that has them"
    )]
    DropsFields(String, String),
    #[error(
        "the CRD {0} was not updated, because objects have been stored in {1}, which it would no longer serve. \
         Add that version to the kind in a profile"
    )]
    DropsVersion(String, String),
    #[error("the CRD {0} is being deleted: start again when it is gone")]
    Deleting(String),
    #[error("the API server does not serve the CRD {0}: `kubectl describe crd {0}` says why")]
    NotEstablished(String),
    #[error("cannot install {0}: {1}")]
    Api(String, ApiError),
}

pub async fn namespace(cluster: &Cluster, name: &str) -> Result<(), InstallError> {
    let address = Address::namespace(name);
    let failed = |error| InstallError::Api(format!("the namespace {name}"), error);
    if cluster.get(&address).await.map_err(failed)?.is_some() {
        return Ok(());
    }
    let body = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
    match cluster.send(&address, Request::Create(body)).await {
        Ok(_) | Err(ApiError::Conflict(_)) => Ok(()),
        Err(error) => Err(failed(error)),
    }
}

/// Returns once all are served. None is written unless all may be.
pub async fn crds(cluster: &Cluster, mut all: Vec<Json>, take_over: bool) -> Result<(), InstallError> {
    let revisions = match take_over {
        true => Some(
            owners::revisions(cluster)
                .await
                .map_err(|error| InstallError::Api("the CRDs".to_owned(), error))?,
        ),
        false => None,
    };
    for wanted in &mut all {
        wanted["metadata"]["annotations"][CONTENT] = json!(Digest::of(&wanted));
    }
    let installs: Vec<_> =
        all.iter().map(|wanted| Install::new(cluster, wanted, revisions.as_deref())).collect();
    let checks = stream::iter(&installs).map(Install::next_step).buffered(AT_ONCE);
    let steps: Vec<_> = checks.try_collect().await?;
    stream::iter(installs.iter().zip(steps))
        .map(|(install, step)| install.finish(step))
        .buffer_unordered(AT_ONCE)
        .try_collect()
        .await
}

/// Fails if another's CRD could not be replaced by `wanted`, whoever owns it now. Returns its storage version.
pub async fn check_replacement(
    cluster: &Cluster,
    found: &Json,
    wanted: &Json,
) -> Result<String, InstallError> {
    let install = Install::new(cluster, wanted, None);
    install.check_fit(found, true).await?;
    for path in dropped::reshaped(found, wanted) {
        // One such block in one object keeps upjet from listing the whole kind.
        warn!(
            crd = install.name,
            "{path} is a list in one CRD and an object in the other, so upjet could not read what hand-back writes. \
             Correct `versions` or `max_one` in the profile"
        );
    }
    Ok(dropped::storage_version(found)["name"].as_str().unwrap_or_default().to_owned())
}

struct Install<'a> {
    cluster: &'a Cluster,
    wanted: &'a Json,
    name: String,
    /// Crossplane's provider revisions, if we may take over.
    revisions: Option<&'a [Object]>,
}

enum Step {
    Write(Request),
    Wait,
    Done,
}

impl<'a> Install<'a> {
    fn new(cluster: &'a Cluster, wanted: &'a Json, revisions: Option<&'a [Object]>) -> Self {
        Self {
            cluster,
            wanted,
            name: wanted["metadata"]["name"].as_str().unwrap_or_default().to_owned(),
            revisions,
        }
    }

    async fn finish(&self, mut step: Step) -> Result<(), InstallError> {
        for _ in 0..600 {
            match step {
                Step::Done => return Ok(()),
                Step::Wait => tokio::time::sleep(Duration::from_millis(100)).await,
                Step::Write(request) => match self.cluster.send(&Address::crd(&self.name), request).await {
                    Ok(_) => info!(crd = self.name, "installed"),
                    // Another replica was faster.
                    Err(ApiError::Conflict(_)) => {}
                    Err(error) => return Err(self.failed(error)),
                },
            }
            step = self.next_step().await?;
        }
        Err(InstallError::NotEstablished(self.name.clone()))
    }

    async fn next_step(&self) -> Result<Step, InstallError> {
        let found = self.cluster.get(&Address::crd(&self.name)).await.map_err(|error| self.failed(error))?;
        let Some(found) = found.map(Object) else {
            return Ok(Step::Write(Request::Create(self.wanted.clone())));
        };
        // When Crossplane takes a CRD back, our label and annotation stay on it.
        let foreign = !found.labels().any(|label| label == MANAGED_BY)
            || !is_trestles(&found.0)
            || owners::has_crossplanes_marks(&found.0);
        if !foreign && found.annotation(CONTENT) == self.wanted["metadata"]["annotations"][CONTENT].as_str() {
            // One that is being deleted is still served, and its objects wait for their finalizers to go.
            return match (found.is_established(), found.is_deleting()) {
                (true, _) => Ok(Step::Done),
                (false, true) => Err(InstallError::Deleting(self.name.clone())),
                (false, false) => Ok(Step::Wait),
            };
        }
        if foreign {
            let revisions = self.revisions.ok_or_else(|| InstallError::Foreign(self.name.clone()))?;
            let owners =
                owners::of(self.cluster, &found.0, revisions).await.map_err(|error| self.failed(error))?;
            if !owners.is_empty() {
                return Err(InstallError::Owned(self.name.clone(), owners.join(", ")));
            }
        }
        self.check_fit(&found.0, foreign).await?;
        let mut patch = found.metadata_patch(self.wanted["metadata"].clone());
        patch["spec"] = self.wanted["spec"].clone();
        patch["spec"]["conversion"] = json!({"strategy": "None", "webhook": null});
        Ok(Step::Write(Request::Merge(patch)))
    }

    /// Checks that the new CRD has every version and field that objects of the old one use.
    async fn check_fit(&self, old: &Json, foreign: bool) -> Result<(), InstallError> {
        if let Some(version) = dropped::stored_version(old, self.wanted) {
            return Err(InstallError::DropsVersion(self.name.clone(), version.to_owned()));
        }
        let text = |json: &Json| json.as_str().unwrap_or_default().to_owned();
        let api_version =
            format!("{}/{}", text(&old["spec"]["group"]), text(&dropped::storage_version(old)["name"]));
        let all = Address::new(&api_version, &text(&old["spec"]["names"]["plural"]), None, "");
        let stored_versions = old["status"]["storedVersions"].as_array().map_or(0, Vec::len);
        let objects = match foreign && stored_versions > 1 {
            false => self.cluster.list(&all, None).await.map_err(|error| self.failed(error))?,
            // An object stored in an older version cannot be read without upjet's webhook, which is gone by now.
            true => {
                match tokio::time::timeout(Duration::from_secs(10), self.cluster.list(&all, None)).await {
                    Ok(Ok(objects)) => objects,
                    _ => {
                        warn!(
                            crd = self.name,
                            "its objects cannot be listed, so their fields are not checked"
                        );
                        Vec::new()
                    }
                }
            }
        };
        let uses = |object: &Object| {
            let (fields, namespace) = (dropped::fields(old, self.wanted, &object.0), object.namespace());
            let prefix = namespace.map(|namespace| format!("{namespace}/")).unwrap_or_default();
            (!fields.is_empty()).then(|| format!("{prefix}{} ({})", object.name(), fields.join(", ")))
        };
        let mut users: Vec<_> = objects.iter().filter_map(uses).collect();
        if users.len() > NAMED {
            let more = users.drain(NAMED..).count();
            users.push(format!("and {more} more"));
        }
        if users.is_empty() {
            Ok(())
        } else {
            Err(InstallError::DropsFields(self.name.clone(), users.join("; ")))
        }
    }

    fn failed(&self, error: ApiError) -> InstallError {
        InstallError::Api(format!("the CRD {}", self.name), error)
    }
}
