//! How Resource Manager answers: reads, writes, and the long-running operations that most writes start.

use std::{
    collections::{BTreeMap, HashMap},
    sync::LazyLock,
    time::Duration,
};

use http::{Method, StatusCode};
use regex::Regex;
use serde_json::{Value as Json, json};
use tokio_util::sync::CancellationToken;

use super::{
    computed::{self, Holes},
    services::Service,
    store::{ACCESS_POLICIES, GATEWAY, GROUP, Store, parent_of, type_of},
};
use crate::fake::{Fault, Request, traffic::Verdict};

/// How many operations can be polled. Older ones are forgotten, so that a long run does not fill the memory.
const REMEMBERED: usize = 20_000;
/// With its polling delay off, the provider would otherwise ask hundreds of times a second.
const BUSY_PAUSE: Duration = Duration::from_millis(100);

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
    /// How long to keep the answer back.
    pub(super) pause: Duration,
}

impl Reply {
    pub(super) fn new(status: StatusCode, body: Json) -> Reply {
        Reply { status, body, operation: None, pause: Duration::ZERO }
    }

    /// For a client that will ask again at once.
    pub(super) fn slowly(self, is_busy: bool) -> Reply {
        Reply { pause: BUSY_PAUSE * u32::from(is_busy), ..self }
    }

    pub(super) fn error(status: StatusCode, code: &str, message: &str) -> Reply {
        Reply::new(status, json!({"error": {"code": code, "message": message}}))
    }
}

fn refuse<T>(status: StatusCode, code: &str, message: String) -> Result<T, Reply> {
    Err(Reply::error(status, code, &message))
}

impl Arm {
    pub(super) fn handle(&mut self, request: &Request, verdict: &Verdict) -> Reply {
        self.route(request, verdict).unwrap_or_else(|refusal| refusal)
    }

    pub(super) fn poll(&self, number: usize) -> Reply {
        match self.outcomes.get(&number) {
            Some(Some(outcome)) => Reply::new(StatusCode::OK, outcome.clone()),
            Some(None) => Reply::new(StatusCode::OK, json!({"status": "InProgress"})).slowly(true),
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

    fn route(&mut self, request: &Request, verdict: &Verdict) -> Result<Reply, Reply> {
        let id = request.path.as_str();
        if let Some(fault) = verdict.fault.as_ref().filter(|fault| !(fault.late && is_long_running(request)))
        {
            return refuse(fault.status, &fault.code, fault.message.clone());
        }
        let is_running = self.running.contains_key(&id.to_lowercase());
        match request.method {
            Method::GET if id.matches('/').count() % 2 == 1 && self.store.view(id).is_none() => {
                Ok(Reply::new(StatusCode::OK, json!({"value": self.store.list(id)})))
            }
            Method::GET => {
                let resource = self.existing(id)?;
                // After a failed delete the provider polls the resource until its timeout.
                let busy = is_running || resource["properties"]["provisioningState"] == "Failed";
                Ok(Reply::new(StatusCode::OK, resource).slowly(busy))
            }
            Method::HEAD => self.existing(id).map(|_| Reply::new(Service::of(id).head, Json::Null)),
            // Site Recovery deletes with a POST.
            Method::POST if id.ends_with("/remove") => self
                .delete(&Request { path: id.trim_end_matches("/remove").into(), ..request.clone() }, verdict),
            Method::POST => self.act(request),
            _ if is_running => {
                refuse(StatusCode::CONFLICT, "AnotherOperationInProgress", format!("{id} is being changed."))
            }
            Method::DELETE => self.delete(request, verdict),
            _ => self.write(request, verdict),
        }
    }

    fn existing(&self, id: &str) -> Result<Json, Reply> {
        let code = if type_of(id) == GROUP { "ResourceGroupNotFound" } else { "ResourceNotFound" };
        self.store
            .view(id)
            .map_or_else(|| refuse(StatusCode::NOT_FOUND, code, format!("{id} was not found.")), Ok)
    }

    fn act(&mut self, request: &Request) -> Result<Reply, Reply> {
        let (id, action) = request.path.rsplit_once('/').unwrap_or_default();
        let is_on_resource =
            ["/resourcegroups/", "/deployments/"].iter().any(|it| id.to_lowercase().contains(it))
                && id.matches('/').count() % 2 == 0
                && action != "validate";
        let resource = if is_on_resource { self.existing(id)? } else { Json::Null };
        let (actions, action) = (&Service::of(id).actions, action.to_lowercase());
        let holes = Holes { id, domain: &self.store.domain, parent: &Json::Null };
        let body = match (action.as_str(), actions.get(&action)) {
            (_, Some(answer)) => holes.expand(answer, &resource, ""),
            // What holds secrets is read with a POST.
            ("list", _) => resource,
            ("listclusterusercredential", _) => computed::cluster_credentials(&resource, "clusterUser"),
            ("listclusteradmincredential", _) => computed::cluster_credentials(&resource, "clusterAdmin"),
            _ => holes.expand(&actions["*"], &resource, ""),
        };
        let operation = request.is_write().then(|| self.number(Some(json!({"status": "Succeeded"}))));
        Ok(Reply { operation, ..Reply::new(StatusCode::OK, body) })
    }

    fn write(&mut self, request: &Request, verdict: &Verdict) -> Result<Reply, Reply> {
        let (id, service) = (request.path.as_str(), Service::of(&request.path));
        let mut body = if request.body.is_null() { json!({}) } else { request.body.clone() };
        if !body.is_object() || !(body["properties"].is_object() || body["properties"].is_null()) {
            return refuse(
                StatusCode::BAD_REQUEST,
                "InvalidRequestContent",
                "Expected a JSON resource.".into(),
            );
        }
        if !self.store.has_parent(id) {
            self.existing(&parent_of(id))?;
        }
        if type_of(id) == ACCESS_POLICIES {
            return self.change_access_policies(id, body);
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
            Some(before) if request.method == Method::PATCH => {
                (service.patch, "Updating", Change::Update { before })
            }
            Some(before) => (service.update, "Updating", Change::Update { before }),
            None => (service.create, "Creating", Change::Create),
        };
        self.store.put(id, body);
        let operation = is_long_running(request).then(|| self.begin(id, state, change, verdict));
        Ok(Reply { operation, ..Reply::new(status, self.existing(id)?) })
    }

    /// They are a list in the vault, and the last segment of the path is `add`, `replace` or `remove`.
    fn change_access_policies(&mut self, path: &str, body: Json) -> Result<Reply, Reply> {
        let list = |json: &Json| json["properties"]["accessPolicies"].as_array().cloned().unwrap_or_default();
        let (vault, given) = (parent_of(path), list(&body));
        let mut policies = list(&self.existing(&vault)?);
        policies.retain(|policy| given.iter().all(|it| it["objectId"] != policy["objectId"]));
        policies.extend(given.into_iter().filter(|_| !path.ends_with("/remove")));
        self.store.merge(&vault, &json!({"properties": {"accessPolicies": policies}}));
        Ok(Reply::new(StatusCode::OK, body))
    }

    fn delete(&mut self, request: &Request, verdict: &Verdict) -> Result<Reply, Reply> {
        let (id, status) = (request.path.as_str(), Service::of(&request.path).delete);
        match self.existing(id) {
            Err(not_found) if type_of(id) == GROUP => Err(not_found),
            Err(_) => Ok(Reply::new(StatusCode::NO_CONTENT, Json::Null)),
            Ok(_) if is_long_running(request) => {
                let operation = Some(self.begin(id, "Deleting", Change::Delete, verdict));
                Ok(Reply { operation, ..Reply::new(status, Json::Null) })
            }
            Ok(_) => {
                self.store.remove(id);
                Ok(Reply::new(status, Json::Null))
            }
        }
    }

    fn begin(&mut self, id: &str, state: &str, change: Change, verdict: &Verdict) -> usize {
        let (number, release, fault) = (self.number(None), verdict.release.clone(), verdict.fault.clone());
        self.store.set_state(id, state);
        self.running.insert(id.to_lowercase(), Operation { number, id: id.into(), change, release, fault });
        number
    }

    /// A new operation's.
    fn number(&mut self, outcome: Option<Json>) -> usize {
        let number = self.outcomes.last_key_value().map_or(0, |(last, _)| last + 1);
        self.outcomes.insert(number, outcome);
        if self.outcomes.len() > REMEMBERED {
            self.outcomes.pop_first();
        }
        number
    }
}

fn is_long_running(request: &Request) -> bool {
    request.is_write() && !Service::of(&request.path).immediate.iter().any(|it| request.method == it.as_str())
}

/// A rule that the provider does not check, so that only the cloud can refuse the update.
fn check_certificate_names(gateway: &Json) -> Result<(), Reply> {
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
