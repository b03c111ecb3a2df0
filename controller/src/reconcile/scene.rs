//! One object and a make-believe cloud, for tests of the pure core.
//!
//! The cloud holds servers. A new `zone` forces a replacement, no read can see the `password`, and `tier` has the
//! default "basic". Of the booleans, `skip_drop`, `force_destroy` and `spot` are in the state alone, the last two force
//! a replacement, and a read needs the right `archived`.

use std::collections::BTreeMap;
use std::sync::Arc;

use clap::Parser;
use futures::FutureExt;
use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::core::v1::Secret;
use serde_json::{Value as Json, json};
use tokio::time::Instant;
use trestle_proto::plan::proposed_new_state;
use trestle_proto::{Block, Path, Problem, ProviderSchema, Value};

use super::effects::{Effects, Halt, run};
use super::facts::{
    Answer, Comparison, Facts, Goal, Inputs, Lookup, Mode, Observed, Obstacle, Outcome, Plan, Question,
};
use super::prepare::{edits, request::Request};
use super::report::{self, Event};
use super::situation::{Requeue, Situation};
use crate::api::{
    Catalog, ConfigRef, Desired, Fetched, InputError, Kind, Provider, Scope, SecretName, Secrets,
};
use crate::bridge::{Configuration, Planned, State};
use crate::digest::Digest;
use crate::object::{APPROVED_PLAN, Key, Object};
use crate::options::Options;
use crate::profile::Profiles;
use crate::record::{Holder, InputVersions, OperationKind, Place, Record, SecretVersion, StoredState};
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

    fn inputs(&self, facts: &Facts) -> Answer<Inputs> {
        let arguments = self.kind.arguments(&facts.object.0).map_err(InputError::Invalid)?;
        let (mut data, mut secrets) = (Secrets::new(), Vec::new());
        for ((name, _), (password, version)) in arguments.secrets().into_iter().zip(self.secret) {
            data.insert(name.clone(), [("password".to_owned(), password.into())].into());
            let SecretName { namespace, name } = name;
            secrets.push(SecretVersion { namespace, name, resource_version: version.to_string() });
        }
        let desired = arguments
            .resolve(facts.external_name().as_deref(), &Fetched { secrets: data, ..Fetched::default() })?;
        let (inputs, generation) = (Digest::of_value(&desired.config), facts.object.generation());
        let versions = InputVersions { inputs, generation, secrets, ..InputVersions::default() };
        let unavailable = desired.unavailable.first().map(|(_, why)| InputError::Waiting(why.clone()).into());
        Ok(Inputs { desired, versions, references: BTreeMap::new(), unavailable, writers: Vec::new() })
    }

    fn read(&self, state: &Value) -> Option<Observed> {
        let server = self.cloud.get(state.attr("id").as_str()?)?;
        if self.account != "home" || state.attr("archived") != server.attr("archived") {
            return None;
        }
        let unread = ["password", "skip_drop", "force_destroy", "spot"]
            .map(|name| (Path::attr(name), state.attr(name).clone()));
        Some(self.observed(edits::apply(server.clone(), &unread)))
    }

    fn plan(&self, facts: &Facts, goal: &Goal) -> Plan {
        let request = Request::to_plan(facts, goal).unwrap();
        let mut value = proposed_new_state(&self.kind.schema.block, &request.prior.value, &request.config);
        if !value.is_null() && value.attr("tier").is_null() {
            value.put(&Path::attr("tier"), Value::String("basic".to_owned()));
        }
        if *goal == Goal::Create {
            value.put(&Path::attr("id"), Value::Unknown);
        }
        let requires_replace = ["zone", "spot", "force_destroy"].map(Path::attr).to_vec();
        request.answered(
            facts,
            Planned { value, requires_replace, legacy: self.legacy, request: Default::default() },
        )
    }

    fn observed(&self, value: Value) -> Observed {
        let state = State { private: format!("pass {}", self.passes).into(), ..State::bare(value) };
        Observed { stored: StoredState::of(&self.kind, &state).unwrap(), state }
    }
}

impl Effects for (&mut Scene, Facts) {
    fn facts(&mut self) -> &mut Facts {
        &mut self.1
    }

    async fn learn(&mut self, question: Question) -> Result<(), Halt> {
        let (scene, facts) = self;
        let obstacle = scene.obstacles.iter().find(|(blocked, _)| *blocked == question);
        let open = obstacle.map_or(Ok(()), |(_, obstacle)| Err(obstacle.clone()));
        match question {
            Question::Outcome => facts.learned.outcome = scene.outcome.take().or(Some(Outcome::Running)),
            Question::Dependents => facts.learned.dependents = Some(Ok(Vec::new())),
            Question::CrdDeleting => facts.learned.crd_deleting = Some(Ok(scene.crd_deleting)),
            Question::Inputs => facts.learned.inputs = Some(open.and_then(|()| scene.inputs(facts))),
            Question::Configuration => {
                let place = Place { config: scene.config.clone(), settings: Digest::of(scene.account) };
                let known = Configuration::new(place, Some(Value::Null), Instant::now());
                facts.learned.configuration = Some(open.map(|()| Arc::new(known)));
            }
            Question::Read(edits) => {
                let mut read = scene.read(&edits::apply(facts.recorded_state().unwrap(), &edits));
                read.iter_mut().for_each(|it| {
                    it.stored.private = facts.record.resource().unwrap().state.private.clone()
                });
                facts.learned.reads.insert(edits, open.map(|()| read));
            }
            Question::Lookup(id) => {
                let lookup =
                    match scene.read(&Value::infer(&json!({"id": id.0.replace("server/", "server-")}))) {
                        Some(found) if scene.reads_blindly => Lookup::Unconfirmed(Box::new(found)),
                        Some(found) if scene.has_no_importer => Lookup::OnlyRead(Box::new(found)),
                        found if scene.refused.contains(&id.0.as_str()) => {
                            Lookup::Refused { why: "bad ID".to_owned(), read_finds_nothing: found.is_none() }
                        }
                        found => found.map_or(Lookup::Absent, |found| Lookup::Found(Box::new(found))),
                    };
                facts.learned.lookups.insert(id, open.map(|()| lookup));
            }
            Question::Search(terms) => {
                let named = scene.cloud.values().find(|it| it.attr("name").as_str() == Some(&terms["name"]));
                let answer = scene.search_error.map_or(named.cloned().ok_or("no such server"), Err);
                let found =
                    scene.kind.finder.as_ref().unwrap().interpret(&terms, answer.map_err(str::to_owned));
                facts.learned.searches.insert(terms, open.map(|()| found));
            }
            Question::Validate(goal) => {
                let config = Request::to_validate(facts, &goal).unwrap();
                let names = scene.kind.schema.block.fields.keys();
                let invalid = names.filter(|name| config.attr(name).as_str() == Some("invalid"));
                let problem = |name: &String| Problem {
                    summary: "no".into(),
                    detail: "".into(),
                    path: Some(Path::attr(name)),
                };
                facts.learned.validations.insert(goal, open.map(|()| invalid.map(problem).collect()));
            }
            Question::Plan(goal) => {
                let plan = open.map(|()| scene.plan(facts, &goal));
                facts.learned.plans.insert(goal, plan);
            }
            Question::Holders { claim, reserve } => {
                let config = scene.rivals_account.as_ref().map(|_| Key::default());
                let rival = scene.rival.clone().map(|key| Holder {
                    key,
                    config,
                    claim: Some(claim.clone()),
                    record: None,
                });
                facts.learned.holders.insert((claim, reserve), Vec::from_iter(rival));
            }
            Question::Compare(other, id) => {
                facts.learned.comparisons.insert((other, id), Ok(scene.rivals_account.clone().unwrap()));
            }
        }
        Ok(())
    }

    async fn publish(&mut self) -> Result<Answer<()>, Halt> {
        let (scene, facts) = self;
        let Some(name) = scene.kind.settings(&facts.object.0).connection_secret else { return Ok(Ok(())) };
        let keys = facts.connection_keys(facts.observed(&[]).unwrap());
        assert!(
            keys.is_subset(&facts.record.exchanged().published),
            "a key is recorded before it is published"
        );
        let state = facts.observed(&[]).map(|read| &read.state.value);
        let secret = report::connection_secret(facts, &name, scene.connection.as_ref(), state);
        Ok(secret.map(|new| scene.connection = new.or(scene.connection.take())).map_err(Obstacle::Failed))
    }

    /// Through the stored form, so that a field which it loses shows in every test.
    async fn save(&mut self, record: Record) -> Result<(), Halt> {
        self.0.writes += 1;
        // As in the cluster, where a first pass starts over before it writes.
        if self.1.mode == Mode::Startup {
            self.1.mode = Mode::Reconcile;
        }
        self.1.record = Record::from_secret(&record.to_secret("", None).unwrap()).unwrap();
        Ok(())
    }

    async fn start(&mut self, record: Record, goal: Goal) -> Result<bool, Halt> {
        let plan = self.1.learned.plans[&goal].as_ref().unwrap();
        (self.0.prior, self.0.planned) = (plan.prior.clone(), plan.planned.value.clone());
        self.0.started.push(record.running().unwrap().operation.kind);
        self.save(record).await?;
        self.report(&Situation::Running(None)).await.map(|()| true)
    }

    async fn report(&mut self, situation: &Situation) -> Result<(), Halt> {
        let status = report::status(&self.1, situation);
        self.0.writes += usize::from(status != self.1.status);
        self.0.events.extend(report::events(&self.1, &status));
        self.1.object.0["status"] = json!(status);
        Ok(())
    }

    async fn release(&mut self, keep_record: bool) -> Result<(), Halt> {
        self.0.events.extend(report::last_events(&self.1, keep_record));
        self.0.released = std::mem::take(&mut self.1.object).0;
        if !keep_record {
            self.1.record = Record::default();
        }
        Ok(())
    }
}

fn key(kind: &Kind) -> Key {
    Key::new(&kind.names, Some("team"), "web")
}

pub fn catalog(profile: &str) -> Catalog {
    let (optional, switch) =
        (json!({"type": "string", "optional": true}), json!({"type": "bool", "optional": true}));
    let attributes = json!({
        "id": {"type": "string", "computed": true},
        "name": optional, "size": optional, "zone": optional, "image": optional, "tier": optional,
        "skip_drop": switch, "force_destroy": switch, "spot": switch, "archived": switch,
        "deletion_protection": switch, "deletion_policy": optional,
        "token": {"type": "string", "computed": true, "sensitive": true},
        "password": {"type": "string", "optional": true, "sensitive": true},
    });
    let schema = schema(json!({"attributes": attributes}));
    let data_sources = Some(schema.resources.clone());
    let mut profiles = Profiles::default();
    profiles.add("shop.yaml", &format!("format: 1\nprovider: shop\n{profile}")).unwrap();
    let providers = [Provider { name: "shop".to_owned(), version: "1.0.0".to_owned(), schema, data_sources }];
    Catalog::build(&providers, &profiles, &["*".to_owned()], Scope::Both).unwrap()
}

fn schema(block: Json) -> ProviderSchema {
    let file = json!({"provider_schemas": {"shop": {"resource_schemas": {"shop_server": {"block": block}}}}});
    ProviderSchema::from_json(file.to_string().as_bytes()).unwrap().remove("shop").unwrap()
}

/// A block, from the form that `providers schema -json` gives it.
pub fn block(json: Json) -> Block {
    schema(json).resources["shop_server"].block.clone()
}

pub fn desired(block: &Block, config: Json) -> Desired {
    let config = block.normalize(Value::from_json(config.to_string().as_bytes(), &block.ty()).unwrap());
    Desired { config, init_only: Vec::new(), unavailable: Vec::new(), from_secrets: Vec::new() }
}

/// A write-only password, its version, and an argument that only has a similar name.
pub fn login() -> Block {
    let number = json!({"type": "number", "optional": true});
    block(json!({"attributes": {
        "password": {"type": "string", "optional": true, "write_only": true},
        "password_version": number,
        "password_length": number,
    }}))
}
