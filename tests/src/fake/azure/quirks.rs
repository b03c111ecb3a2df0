//! The ways in which Azure is awkward without being wrong. Each is off until a test turns it on.

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, Instant},
};

use http::{Method, StatusCode};
use serde_json::Value as Json;

use super::{
    arm::{Arm, Reply},
    services::Service,
    store::type_of,
};
use crate::fake::{Request, traffic::Verdict};

const MANY_READS: usize = 40;
const POLL_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Default)]
pub struct Quirks {
    /// A resource's `id` has its group's name in capitals.
    pub recased_ids: bool,
    /// For how long a new resource answers 404, if `services.yaml` says that it `shows_late`.
    pub late_reads: Duration,
    /// Every so many requests, one is answered with 429 and `Retry-After`; zero for none.
    pub throttle_every: usize,
    /// In a network resource, the first write of each method to each child meets a sibling's operation.
    pub busy_siblings: bool,
    /// Collections, and the lists that `services.yaml` calls unordered, are reversed.
    pub reordered_lists: bool,
    /// A path that is asked for again and again is answered slowly, since the provider polls without a pause.
    pub slow_polls: bool,
}

#[derive(Default)]
pub(super) struct Awkward {
    quirks: Quirks,
    requests: usize,
    /// By ID in lower case: when a new resource shows.
    hidden: HashMap<String, Instant>,
    refused: HashSet<(Method, String)>,
    /// By path.
    reads: HashMap<String, usize>,
}

impl Awkward {
    pub(super) fn new(quirks: Quirks) -> Awkward {
        Awkward { quirks, ..Awkward::default() }
    }

    pub(super) fn handle(&mut self, arm: &mut Arm, request: &Request, verdict: &Verdict) -> Reply {
        if let Some(refusal) = self.refuse(request) {
            return refusal;
        }
        let id = &request.path;
        let may_hide = request.method == Method::PUT && !self.quirks.late_reads.is_zero();
        let is_new = may_hide && arm.store.view(id).is_none();
        let mut reply = arm.handle(request, verdict);
        if is_new && reply.status.is_success() && Service::of(id).shows_late {
            self.hidden.insert(id.to_lowercase(), Instant::now() + self.quirks.late_reads);
        }
        if self.quirks.recased_ids {
            recase(&mut reply.body);
        }
        if self.quirks.reordered_lists {
            reverse(&mut reply.body, &Service::of(id).unordered);
        }
        if self.quirks.slow_polls {
            let reads = self.reads.entry(id.clone()).or_default();
            *reads += 1;
            reply.pause = reply.pause.max(POLL_PAUSE * u32::from(*reads > MANY_READS));
        }
        reply
    }

    fn refuse(&mut self, request: &Request) -> Option<Reply> {
        let (id, every) = (request.path.to_lowercase(), self.quirks.throttle_every);
        self.requests += 1;
        if every > 0 && self.requests.is_multiple_of(every) {
            return Some(Reply::error(StatusCode::TOO_MANY_REQUESTS, "TooManyRequests", "Try again later."));
        }
        if request.method == Method::GET && self.hidden.get(&id).is_some_and(|until| Instant::now() < *until)
        {
            let late = Reply::error(StatusCode::NOT_FOUND, "ResourceNotFound", "It does not show yet.");
            return Some(late.slowly(true));
        }
        let is_child = |ty: String| ty.starts_with("microsoft.network/") && ty.matches('/').count() > 1;
        let is_busy = self.quirks.busy_siblings
            && request.is_write()
            && is_child(type_of(&id))
            && self.refused.insert((request.method.clone(), id));
        is_busy.then(|| {
            Reply::error(StatusCode::CONFLICT, "AnotherOperationInProgress", "A sibling is being changed.")
        })
    }
}

fn recase(resource: &mut Json) {
    let Some(Json::String(id)) = resource.get_mut("id") else { return };
    let mut segments: Vec<_> = id.split('/').map(str::to_owned).collect();
    if let [_, _, _, groups, name, _, ..] = &mut segments[..]
        && groups.eq_ignore_ascii_case("resourceGroups")
    {
        name.make_ascii_uppercase();
    }
    *id = segments.join("/");
}

fn reverse(json: &mut Json, unordered: &[String]) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(|item| reverse(item, unordered)),
        Json::Object(fields) => {
            for (name, value) in fields {
                value
                    .as_array_mut()
                    .filter(|_| unordered.contains(name))
                    .into_iter()
                    .for_each(|it| it.reverse());
                reverse(value, unordered);
            }
        }
        _ => {}
    }
}
