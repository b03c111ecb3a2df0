//! How Resource Manager answers: reads, writes, and the long-running operations that most writes start.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
};

use http::{Method, StatusCode};
use regex::Regex;
use serde_json::{Value as Json, json};
use tokio_util::sync::CancellationToken;

use super::{
    computed,
    store::{GATEWAY, GROUP, IDENTITY, Store, parent_of, type_of},
};
use crate::fake::{Fault, Request, traffic::Verdict};

/// How many operations can be polled. Older ones are forgotten, so that a long run does not fill the memory.
const REMEMBERED: usize = 20_000;

#[derive(Default)]
pub(super) struct Arm {
    pub(super) store: Store,
    /// By the resource's ID, in lower case.
    running: HashMap<String, Operation>,
    /// What a poll answers, by the operation's number; `None` while it runs.
    outcomes: BTreeMap<usize, Option<Json>>,
}

struct Operation {
    number: usize,
    id: String,
    change: Change,
    release: Option<CancellationToken>,
    fault: Option<Fault>,
}

enum Change {
    Create,
    Update { before: Json },
    Delete,
}

#[derive(Debug)]
pub(super) struct Reply {
    pub(super) status: StatusCode,
    pub(super) body: Json,
    /// The number of the operation that this request started.
    pub(super) operation: Option<usize>,
    /// The client will ask again at once, so the answer should be slow.
    pub(super) busy: bool,
}

impl Reply {
    fn new(status: StatusCode, body: Json) -> Reply {
        Reply { status, body, operation: None, busy: false }
    }
}

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    code: String,
    message: String,
}

fn refuse<T>(status: StatusCode, code: &str, message: String) -> Result<T, Refusal> {
    Err(Refusal { status, code: code.into(), message })
}

impl Arm {
    pub(super) fn handle(&mut self, request: &Request, verdict: &Verdict) -> Reply {
        self.route(request, verdict).unwrap_or_else(|Refusal { status, code, message }| {
            Reply::new(status, json!({"error": {"code": code, "message": message}}))
        })
    }

    pub(super) fn poll(&self, number: usize) -> Reply {
        match self.outcomes.get(&number) {
            Some(Some(outcome)) => Reply::new(StatusCode::OK, outcome.clone()),
            Some(None) => Reply { busy: true, ..Reply::new(StatusCode::OK, json!({"status": "InProgress"})) },
            // After a 404 the provider would keep polling.
            None => Reply::new(StatusCode::BAD_REQUEST, json!({"error": {"code": "OperationNotFound"}})),
        }
    }

    /// Ends the operations that no test holds.
    pub(super) fn settle(&mut self) {
        let is_over = |op: &Operation| op.release.as_ref().is_none_or(|r| r.is_cancelled());
        for (_, Operation { number, id, change, fault, .. }) in self.running.extract_if(|_, op| is_over(op)) {
            match (change, &fault) {
                (Change::Delete, None) => self.store.remove(&id),
                (Change::Update { before }, Some(_)) => self.store.put(&id, before),
                _ => {}
            }
            let state = if fault.is_some() { "Failed" } else { "Succeeded" };
            self.store.set_state(&id, state);
            let mut outcome = json!({"status": state});
            if let Some(fault) = fault {
                outcome["error"] = json!({"code": fault.code, "message": fault.message});
            }
            self.outcomes.insert(number, Some(outcome));
        }
    }

    fn route(&mut self, request: &Request, verdict: &Verdict) -> Result<Reply, Refusal> {
        let id = request.path.as_str();
        if let Some(fault) = verdict.fault.as_ref().filter(|fault| !(fault.late && is_long_running(request)))
        {
            return refuse(fault.status, &fault.code, fault.message.clone());
        }
        let is_running = self.running.contains_key(&id.to_lowercase());
        match request.method {
            Method::GET if id.matches('/').count() % 2 == 1 => {
                Ok(Reply::new(StatusCode::OK, json!({"value": self.store.list(id)})))
            }
            Method::GET => {
                let resource = self.existing(id)?;
                // After a failed delete the provider polls the resource until its timeout.
                let busy = is_running || resource["properties"]["provisioningState"] == "Failed";
                Ok(Reply { busy, ..Reply::new(StatusCode::OK, resource) })
            }
            Method::POST => self.act(id),
            _ if is_running => {
                refuse(StatusCode::CONFLICT, "AnotherOperationInProgress", format!("{id} is being changed."))
            }
            Method::DELETE => self.delete(request, verdict),
            _ => self.write(request, verdict),
        }
    }

    fn existing(&self, id: &str) -> Result<Json, Refusal> {
        let code = if type_of(id) == GROUP { "ResourceGroupNotFound" } else { "ResourceNotFound" };
        self.store
            .view(id)
            .map_or_else(|| refuse(StatusCode::NOT_FOUND, code, format!("{id} was not found.")), Ok)
    }

    fn act(&self, path: &str) -> Result<Reply, Refusal> {
        let (id, action) = path.rsplit_once('/').unwrap_or_default();
        let user = match action {
            "listClusterUserCredential" => "clusterUser",
            "listClusterAdminCredential" => "clusterAdmin",
            _ => {
                return refuse(
                    StatusCode::BAD_REQUEST,
                    "UnsupportedAction",
                    format!("{action} is not faked."),
                );
            }
        };
        Ok(Reply::new(StatusCode::OK, computed::cluster_credentials(&self.existing(id)?, user)))
    }

    fn write(&mut self, request: &Request, verdict: &Verdict) -> Result<Reply, Refusal> {
        let (id, mut body) = (request.path.as_str(), request.body.clone());
        if !body.is_object() || !(body["properties"].is_object() || body["properties"].is_null()) {
            return refuse(
                StatusCode::BAD_REQUEST,
                "InvalidRequestContent",
                "Expected a JSON resource.".into(),
            );
        }
        if type_of(id) != GROUP && id.to_lowercase().contains("/resourcegroups/") {
            self.existing(&parent_of(id))?;
        }
        if request.method == Method::PATCH {
            body = self.existing(id)?;
            json_patch::merge(&mut body, &request.body);
            // Tags are replaced, not merged.
            if let Some(tags) = request.body.get("tags") {
                body["tags"] = tags.clone();
            }
        }
        if type_of(id) == GATEWAY {
            check_certificate_names(&body)?;
        }

        let (status, state, change) = match self.store.view(id) {
            Some(before) => (StatusCode::OK, "Updating", Change::Update { before }),
            None => (StatusCode::CREATED, "Creating", Change::Create),
        };
        self.store.put(id, body);
        let operation = is_long_running(request).then(|| self.begin(id, state, change, verdict));
        Ok(Reply { operation, ..Reply::new(status, self.existing(id)?) })
    }

    fn delete(&mut self, request: &Request, verdict: &Verdict) -> Result<Reply, Refusal> {
        let id = request.path.as_str();
        match self.existing(id) {
            Err(not_found) if type_of(id) == GROUP => Err(not_found),
            Err(_) => Ok(Reply::new(StatusCode::NO_CONTENT, Json::Null)),
            Ok(_) if is_long_running(request) => {
                let operation = Some(self.begin(id, "Deleting", Change::Delete, verdict));
                Ok(Reply { operation, ..Reply::new(StatusCode::ACCEPTED, Json::Null) })
            }
            Ok(_) => {
                self.store.remove(id);
                Ok(Reply::new(StatusCode::OK, Json::Null))
            }
        }
    }

    fn begin(&mut self, id: &str, state: &str, change: Change, verdict: &Verdict) -> usize {
        let number = self.outcomes.last_key_value().map_or(0, |(last, _)| last + 1);
        let (release, fault) = (verdict.release.clone(), verdict.fault.clone());
        self.outcomes.insert(number, None);
        if self.outcomes.len() > REMEMBERED {
            self.outcomes.pop_first();
        }
        self.store.set_state(id, state);
        self.running.insert(id.to_lowercase(), Operation { number, id: id.into(), change, release, fault });
        number
    }
}

fn is_long_running(request: &Request) -> bool {
    match type_of(&request.path).as_str() {
        GROUP => request.method == Method::DELETE,
        kind if kind.starts_with(IDENTITY) || kind.ends_with("/maintenanceconfigurations") => false,
        _ => request.is_write(),
    }
}

/// A rule that the provider does not check, so that only the cloud can refuse the update.
fn check_certificate_names(gateway: &Json) -> Result<(), Refusal> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)^\w([\w.-]{0,78}\w)?$").expect("a valid pattern"));
    let certificates = gateway["properties"]["authenticationCertificates"].as_array().into_iter().flatten();
    match certificates
        .filter_map(|certificate| certificate["name"].as_str())
        .find(|name| !NAME.is_match(name))
    {
        Some(name) => refuse(
            StatusCode::BAD_REQUEST,
            "InvalidResourceName",
            format!("Resource name {name} is invalid."),
        ),
        None => Ok(()),
    }
}
