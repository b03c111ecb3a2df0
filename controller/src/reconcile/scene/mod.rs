//! One object and a make-believe cloud, for tests of the pure core.
//!
//! The cloud holds servers. A new `zone` forces a replacement, no read can see the `password`, and `tier` has the
//! default "basic". Of the booleans, `skip_drop`, `force_destroy` and `spot` are in the state alone, the last two force
//! a replacement, and a read needs the right `archived`.

mod effects;
mod schemas;

use std::collections::BTreeMap;
use std::sync::Arc;

use clap::Parser;
use futures::FutureExt;
use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Secret;
use serde_json::{Value as Json, json};
use trestle_proto::{Path, Problem, Value};

pub use self::schemas::{block, catalog, desired, login};
use super::effects::run;
use super::facts::{Comparison, Facts, Mode, Observed, Obstacle, Outcome, Question};
use super::report::Event;
use super::situation::Requeue;
use crate::api::{ConfigRef, Kind};
use crate::bridge::State;
use crate::object::{APPROVED_PLAN, Key, Object};
use crate::options::Options;
use crate::record::{OperationKind, Record, StoredState};
use crate::status::{Condition, Status};

const START: i64 = 1_800_000_000;

pub struct Scene {
    kind: Arc<Kind>,
    pub options: Options,
    /// Null once it is released.
    pub object: Json,
    /// The object as it was just before that.
    pub released: Json,
    pub record: Record,
    pub unreadable: Option<String>,
    /// No result fits in the record's Secret.
    pub oversized: bool,
    pub mode: Mode,
    now: Timestamp,
    passes: u128,

    /// The value and the version of the password's Secret.
    pub secret: Option<(&'static str, u32)>,
    /// The provider's setting. The servers are all in "home".
    pub account: &'static str,
    pub config: Option<ConfigRef>,
    pub cloud: BTreeMap<String, Value>,
    /// The other object that manages whatever this one names.
    pub rival: Option<Key>,
    /// It has yet to record its claim.
    pub rival_is_claiming: bool,
    /// How its ProviderConfig compares, if that is another.
    pub rivals_account: Option<Comparison>,
    /// IDs that the provider does not import. It also imports `server-1` as `server/1`.
    pub refused: Vec<&'static str>,
    pub has_no_importer: bool,
    /// It has none, and its read returns what it is given.
    pub reads_blindly: bool,
    /// What the data source fails with.
    pub search_error: Option<&'static str>,
    pub legacy: bool,
    pub connection: Option<Secret>,
    pub events: Vec<Event>,
    pub crd_deleting: bool,
    /// Questions that get no answer.
    pub obstacles: Vec<(Question, Obstacle)>,
    /// What the bridge says of the open operation, once. Otherwise that runs.
    pub outcome: Option<Outcome>,
    /// What the open operation was given.
    pub prior: Value,
    pub planned: Value,

    pub started: Vec<OperationKind>,
    /// To the record and to the status.
    pub writes: usize,
}

impl Scene {
    /// A new object, of a kind whose IDs the cloud assigns: `server-1` for the first operation's, and so on.
    pub fn new(flags: &str) -> Self {
        Self::with_profile(flags, "")
    }

    /// A new object, whose ID will be `/servers/web`.
    pub fn named(flags: &str) -> Self {
        Self::with_profile(flags, "resources: {shop_server: {id: '/servers/{external_name}'}}")
    }

    pub fn with_profile(flags: &str, profile: &str) -> Self {
        #[derive(Parser)]
        struct Line {
            #[command(flatten)]
            options: Options,
        }
        let kind = catalog(profile).kinds.remove(0);
        let object = json!({
            "metadata": {"namespace": "team", "name": "web", "uid": "first", "generation": 1},
            "spec": {"forProvider": {
                "size": "small", "zone": "north", "passwordSecretRef": {"name": "login", "key": "password"},
            }},
        });
        Self {
            record: Record::new(&key(&kind), "first", &kind.type_name),
            options: Line::parse_from(["run"].into_iter().chain(flags.split_whitespace())).options,
            released: Json::Null,
            unreadable: None,
            oversized: false,
            mode: Mode::Reconcile,
            now: Timestamp::from_second(START).unwrap(),
            passes: 0,
            secret: Some(("first-password", 1)),
            account: "home",
            config: None,
            cloud: BTreeMap::new(),
            rival: None,
            rival_is_claiming: false,
            rivals_account: None,
            refused: Vec::new(),
            has_no_importer: false,
            reads_blindly: false,
            search_error: None,
            legacy: true,
            connection: None,
            events: Vec::new(),
            prior: Value::Null,
            crd_deleting: false,
            obstacles: Vec::new(),
            outcome: None,
            planned: Value::Null,
            started: Vec::new(),
            writes: 0,
            kind,
            object,
        }
    }

    /// Creates the server from second 0 to second 10, and leaves the clock at 100.
    pub fn ready(mut self) -> Self {
        self.pass();
        self.at(10.0).succeed().pass();
        assert_eq!(self.said("Ready"), "True Available");
        self.at(100.0);
        self
    }

    pub fn at(&mut self, second: f64) -> &mut Self {
        self.now = Timestamp::from_second(START).unwrap() + SignedDuration::from_secs_f64(second);
        self
    }

    pub fn later(&mut self, seconds: i64) -> &mut Self {
        self.now += SignedDuration::from_secs(seconds);
        self
    }

    pub fn edit(&mut self, field: &str, value: impl Into<Json>) -> &mut Self {
        self.object["spec"]["forProvider"][field] = value.into();
        self.next_generation()
    }

    pub fn allow(&mut self, policies: &[&str]) -> &mut Self {
        self.object["spec"]["managementPolicies"] = policies.into();
        self.next_generation()
    }

    pub fn delete(&mut self) -> &mut Self {
        self.object["metadata"]["deletionTimestamp"] = self.now.to_string().into();
        self.next_generation()
    }

    fn next_generation(&mut self) -> &mut Self {
        self.object["metadata"]["generation"] = (Object(self.object.clone()).generation() + 1).into();
        self
    }

    /// An empty value removes it.
    pub fn annotate(&mut self, name: &str, value: &str) -> &mut Self {
        self.object["metadata"]["annotations"][name] = value.into();
        self
    }

    pub fn approve(&mut self) -> &mut Self {
        let id = self.status().plan.expect("a plan is pending").id;
        self.annotate(APPROVED_PLAN, &id)
    }

    pub fn rotate(&mut self, password: &'static str) -> &mut Self {
        self.secret = Some((password, self.secret.map_or(1, |(_, version)| version + 1)));
        self
    }

    pub fn run_provider(&mut self, version: &str) -> &mut Self {
        Arc::get_mut(&mut self.kind).expect("no pass is running").provider_version = version.to_owned();
        self.record = self.record.clone().for_provider(version);
        self
    }

    pub fn use_profile(&mut self, profile: &str) -> &mut Self {
        self.kind = catalog(profile).kinds.remove(0);
        self
    }

    pub fn lose_record(&mut self) -> &mut Self {
        self.record = Record::new(&key(&self.kind), "first", &self.kind.type_name);
        self
    }

    /// Somebody else makes or changes a server.
    pub fn meddle(&mut self, id: &str, attribute: &str, value: impl Into<Json>) -> &mut Self {
        let new = json!({"id": id, "size": "small", "zone": "north", "tier": "basic"}).to_string();
        let new = Value::from_json(new.as_bytes(), self.kind.schema.ty()).unwrap();
        let server = self.cloud.entry(id.to_owned()).or_insert(new);
        server.put(&Path::attr(attribute), Value::infer(&value.into()).bare().clone());
        self
    }

    /// The cloud carries out the open operation. What the provider says of it is a separate matter.
    pub fn take_effect(&mut self) -> &mut Self {
        let intent = self.record.running().expect("an operation is open");
        if intent.operation.kind == OperationKind::Create {
            let assigned = format!("server-{}", intent.operation.sequence);
            let id = intent.lookup.as_ref().map_or(assigned, |id| id.0.clone());
            self.planned.put(&Path::attr("id"), Value::String(id));
        }
        match self.planned.attr("id").as_str() {
            Some(id) => self.cloud.insert(id.to_owned(), self.planned.clone()),
            None => self.cloud.remove(self.prior.attr("id").as_str().unwrap()),
        };
        self
    }

    pub fn succeed(&mut self) -> &mut Self {
        self.take_effect().answer(Vec::new())
    }

    /// As real providers do, an update returns the rejected values, and a delete a null state.
    pub fn fail(&mut self, why: &str) -> &mut Self {
        self.answer(vec![Problem { summary: why.to_owned(), detail: String::new(), path: None }])
    }

    pub fn lose(&mut self) -> &mut Self {
        self.outcome = Some(Outcome::Lost("the provider crashed".to_owned()));
        self
    }

    pub fn answer(&mut self, problems: Vec<Problem>) -> &mut Self {
        let state = self.planned.attr("id").as_str().map(|_| self.observed(self.planned.clone()));
        self.outcome = Some(Outcome::Answered { state: state.map(Box::new), problems });
        self
    }

    pub fn status(&self) -> Status {
        Status::of(&Object(self.object.clone()))
    }

    pub fn condition(&self, kind: &str) -> Condition {
        self.status().condition(kind).unwrap_or_else(|| panic!("there is no {kind}")).clone()
    }

    /// A condition's status and reason.
    pub fn said(&self, kind: &str) -> String {
        let Condition { status, reason, .. } = self.condition(kind);
        format!("{status:?} {reason}")
    }

    /// Every condition in order, with its generation and the second of its time.
    pub fn conditions(&self) -> Vec<String> {
        let line = |each: &Condition| {
            let Condition { kind, status, reason, observed_generation, last_transition_time: time, .. } =
                each;
            assert_eq!(time.subsec_nanosecond(), 0, "{kind} has a fraction of a second");
            format!("{kind} {status:?} {reason} g{observed_generation} @{}", time.as_second() - START)
        };
        self.status().conditions.iter().map(line).collect()
    }

    /// Runs passes until one does not ask for the next at once.
    pub fn settle(&mut self) -> Requeue {
        (0..10)
            .map(|_| self.pass())
            .find(|requeue| *requeue != Requeue::Now)
            .expect("the passes come to rest")
    }

    /// One pass, which knows nothing but the object and the record: each might follow a restart.
    pub fn pass(&mut self) -> Requeue {
        self.passes += 1;
        let (options, object) = (Arc::new(self.options.clone()), Object(self.object.clone()));
        let mut facts =
            Facts::new(self.kind.clone(), options, key(&self.kind), object, self.now, self.passes);
        (facts.record, facts.unreadable) = (self.record.clone(), self.unreadable.clone());
        (facts.mode, facts.learned.oversized) = (self.mode, self.oversized);
        let mut pass = (&mut *self, facts);
        let requeue = run(&mut pass).now_or_never().unwrap().unwrap();
        let facts = pass.1;
        (self.object, self.record) = (facts.object.0, facts.record);
        requeue
    }

    fn observed(&self, value: Value) -> Observed {
        let state = State { private: format!("pass {}", self.passes).into(), ..State::bare(value) };
        Observed { stored: StoredState::of(&self.kind, &state).unwrap(), state }
    }
}

fn key(kind: &Kind) -> Key {
    Key::new(&kind.names, Some("team"), "web")
}
