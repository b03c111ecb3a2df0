//! One object and a make-believe cloud, for tests of the pure core.
//!
//! The cloud holds servers. A new `zone` forces a replacement, and no read can see the `password`.

use std::collections::BTreeMap;
use std::sync::Arc;

use clap::Parser;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value as Json, json};
use tokio::time::Instant;
use trestle_proto::plan::{action, proposed_new_state};
use trestle_proto::{Block, Path, Problem, ProviderSchema, Value};

use super::decide::{Action, Question, decide};
use super::facts::{Belief, Duty, Facts, Goal, Inputs, Observed, Obstacle, Outcome, Plan};
use super::report;
use super::verdict::{Again, Situation};
use crate::api::{Catalog, Desired, Kind, Provider, Scope, SecretName, Secrets};
use crate::bridge::{Configuration, Planned, State};
use crate::digest::Digest;
use crate::object::{APPROVED_PLAN, FINALIZER, Key, Object};
use crate::options::Options;
use crate::profile::Profiles;
use crate::record::{Basis, Holder, OperationKind, Place, Record, Resource, SecretVersion};
use crate::status::{Condition, Status};

const START: i64 = 1_800_000_000;

pub struct Scene {
    kind: Arc<Kind>,
    pub options: Options,
    /// Null once it is released.
    pub object: Json,
    pub record: Record,
    pub unreadable: Option<String>,
    /// No result fits in the record's Secret.
    pub oversized: bool,
    pub duty: Duty,
    now: Timestamp,
    passes: u128,

    /// The value and the version of the password's Secret.
    pub secret: Option<(&'static str, u32)>,
    /// The provider's setting. The servers are all in "home".
    pub account: &'static str,
    pub cloud: BTreeMap<String, Value>,
    /// The other object that manages whatever this one names.
    pub rival: Option<Key>,
    pub crd_deleting: bool,
    /// Questions that get no answer.
    pub obstacles: Vec<(Question, Obstacle)>,
    /// What the bridge says of the open operation, once. Otherwise that runs.
    pub outcome: Option<Outcome>,
    planned: Value,

    pub started: Vec<OperationKind>,
    /// To the record and to the object.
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
            unreadable: None,
            oversized: false,
            duty: Duty::Reconcile,
            now: Timestamp::from_second(START).unwrap(),
            passes: 0,
            secret: Some(("first-password", 1)),
            account: "home",
            cloud: BTreeMap::new(),
            rival: None,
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

    pub fn edit(&mut self, field: &str, value: &str) -> &mut Self {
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
    pub fn meddle(&mut self, id: &str, attribute: &str, value: &str) -> &mut Self {
        let new = json!({"id": id, "size": "small", "zone": "north"}).to_string();
        let new = Value::from_json(new.as_bytes(), self.kind.schema.ty()).unwrap();
        let server = self.cloud.entry(id.to_owned()).or_insert(new);
        server.put(&Path::attr(attribute), Value::String(value.to_owned()));
        self
    }

    /// The cloud carries out the open operation. What the provider says of it is a separate matter.
    pub fn take_effect(&mut self) -> &mut Self {
        let intent = self.record.intent.as_ref().expect("an operation is open");
        if intent.operation.kind == OperationKind::Create {
            let assigned = format!("server-{}", intent.operation.sequence);
            let id = intent.lookup.as_ref().map_or(assigned, |id| id.0.clone());
            self.planned.put(&Path::attr("id"), Value::String(id));
        }
        match self.planned.attr("id").as_str() {
            Some(id) => self.cloud.insert(id.to_owned(), self.planned.clone()),
            None => self.cloud.remove(&self.record.resource.as_ref().unwrap().id.as_ref().unwrap().0),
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

    fn answer(&mut self, problems: Vec<Problem>) -> &mut Self {
        let over = self.record.resource.clone().unwrap_or_default();
        let state = self.planned.attr("id").as_str().map(|_| self.observed(self.planned.clone(), over));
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
    pub fn settle(&mut self) -> Again {
        (0..10).map(|_| self.pass()).find(|again| *again != Again::Now).expect("the passes come to rest")
    }

    /// One pass, which knows nothing but the object and the record: each might follow a restart.
    pub fn pass(&mut self) -> Again {
        let mut facts = self.facts();
        let again = (0..super::pass::MAX_STEPS).find_map(|_| self.step(&mut facts)).expect("the pass ends");
        (self.object, self.record) = (facts.object.0, facts.record);
        again
    }

    /// What the next pass begins with.
    pub fn facts(&mut self) -> Facts {
        self.passes += 1;
        let (options, object) = (Arc::new(self.options.clone()), Object(self.object.clone()));
        let mut facts =
            Facts::new(self.kind.clone(), options, key(&self.kind), object, self.now, self.passes);
        (facts.record, facts.unreadable) = (self.record.clone(), self.unreadable.clone());
        (facts.duty, facts.oversized) = (self.duty, self.oversized);
        facts
    }

    fn step(&mut self, facts: &mut Facts) -> Option<Again> {
        let action = decide(facts);
        if matches!(action, Action::Mark(_) | Action::Save(_) | Action::Revise(_) | Action::Start(..)) {
            self.writes += 1;
        }
        match action {
            Action::Learn(question) => self.learn(facts, question),
            Action::Publish => facts.published = Some(Ok(())),
            Action::Mark(annotations) => {
                let metadata = &mut facts.object.0["metadata"];
                metadata["finalizers"] = json!([FINALIZER]);
                annotations
                    .into_iter()
                    .for_each(|(name, value)| metadata["annotations"][name] = value.into());
            }
            Action::Save(record) => facts.record = *record,
            Action::Revise(record) => {
                (facts.record, facts.published, facts.inputs) = (*record, None, None);
                facts.reads.clear();
                facts.plans.clear();
            }
            Action::Start(record, goal) => {
                self.planned = facts.plans[&goal].as_ref().unwrap().planned.value.clone();
                self.started.push(record.intent.as_ref().unwrap().operation.kind);
                (facts.record, facts.outcome) = (*record, Some(Outcome::Running));
                self.report(facts, &Situation::Running(None));
                return Some(Again::Poll);
            }
            Action::Release { keep_record } => {
                facts.object = Object::default();
                if !keep_record {
                    facts.record = Record::default();
                }
                return Some(Again::Never);
            }
            Action::Rest(verdict) => {
                self.report(facts, &verdict.situation);
                return Some(verdict.again);
            }
            Action::Leave(again) => return Some(again),
        }
        None
    }

    fn report(&mut self, facts: &mut Facts, situation: &Situation) {
        let status = report::status(facts, situation);
        self.writes += usize::from(status != facts.status);
        facts.object.0["status"] = json!(status);
    }

    fn learn(&mut self, facts: &mut Facts, question: Question) {
        let obstacle = self.obstacles.iter().find(|(blocked, _)| *blocked == question);
        let open = obstacle.map_or(Ok(()), |(_, obstacle)| Err(obstacle.clone()));
        match question {
            Question::Outcome => facts.outcome = self.outcome.take().or(Some(Outcome::Running)),
            Question::CrdDeleting => facts.crd_deleting = Some(Ok(self.crd_deleting)),
            Question::Inputs => facts.inputs = Some(open.and_then(|()| self.inputs(facts))),
            Question::Configuration => {
                let place = Place { config: None, settings: Digest::of(self.account) };
                let known = Configuration::new(place, Some(Value::Null), Instant::now());
                facts.configuration = Some(open.map(|()| Arc::new(known)));
            }
            Question::Read(belief) => {
                drop(facts.reads.insert(belief, open.map(|()| self.read(facts, belief))))
            }
            Question::Lookup(id) => {
                let found = self.fetch(&id.0, Value::Null, Resource::default());
                facts.lookups.insert(id, open.map(|()| found));
            }
            Question::Plan(goal) => drop(facts.plans.insert(goal, open.map(|()| plan(facts, goal)))),
            Question::Claim(claim) => {
                facts.claims.insert(claim, self.rival.clone().map(|key| Holder { key, record: None }));
            }
        }
    }

    fn inputs(&self, facts: &Facts) -> Result<Inputs, Obstacle> {
        let arguments =
            self.kind.arguments(&facts.object.0).map_err(|why| Obstacle::Invalid(why.to_string()))?;
        let (mut secrets, mut versions) = (Secrets::new(), Vec::new());
        for (name, (password, version)) in arguments.secrets().into_iter().zip(self.secret) {
            secrets.insert(name.clone(), [("password".to_owned(), password.into())].into());
            let SecretName { namespace, name } = name;
            versions.push(SecretVersion { namespace, name, resource_version: version.to_string() });
        }
        let desired = arguments.resolve(facts.external_name().as_deref(), &secrets, &BTreeMap::new())?;
        let (inputs, generation) = (Digest::of_value(&desired.config), facts.object.generation());
        let basis = Basis { inputs, generation, secrets: versions, ..Basis::default() };
        Ok(Inputs { desired, basis, references: BTreeMap::new() })
    }

    fn read(&self, facts: &Facts, belief: Belief) -> Option<Observed> {
        let mut state = facts.recorded_state()?;
        for (name, value) in facts.attributes(&facts.record.doubts).filter(|_| belief == Belief::Other) {
            state.put(&Path::attr(&name), value);
        }
        self.fetch(state.attr("id").as_str()?, state.attr("password").clone(), facts.record.resource.clone()?)
    }

    fn fetch(&self, id: &str, believed_password: Value, over: Resource) -> Option<Observed> {
        let mut server = self.cloud.get(id).filter(|_| self.account == "home")?.clone();
        server.put(&Path::attr("password"), believed_password);
        Some(self.observed(server, over))
    }

    fn observed(&self, value: Value, over: Resource) -> Observed {
        let state = State::bare(value);
        Observed { resource: state.store(&self.kind, over).unwrap(), state }
    }
}

fn plan(facts: &Facts, goal: Goal) -> Plan {
    let (block, requires_replace) = (&facts.kind.schema.block, vec![Path::attr("zone")]);
    let read = |belief| facts.observed(belief).unwrap().state.value.clone();
    let config = || &facts.known_inputs().unwrap().desired.config;
    let (prior, value) = match goal {
        Goal::Create => {
            let mut value = config().clone();
            value.put(&Path::attr("id"), Value::Unknown);
            (Value::Null, value)
        }
        Goal::Converge(belief) => (read(belief), proposed_new_state(block, &read(belief), config())),
        Goal::Delete => (read(Belief::Recorded), Value::Null),
    };
    Plan {
        effect: action(block, &prior, &value, &requires_replace),
        prior,
        planned: Planned { value, requires_replace, request: Default::default() },
        inherited: Vec::new(),
        write_only: BTreeMap::new(),
        rewritten: Vec::new(),
    }
}

fn key(kind: &Kind) -> Key {
    Key::new(&kind.names, Some("team"), "web")
}

pub fn catalog(profile: &str) -> Catalog {
    let optional = json!({"type": "string", "optional": true});
    let attributes = json!({
        "id": {"type": "string", "computed": true},
        "name": optional, "size": optional, "zone": optional, "image": optional,
        "password": {"type": "string", "optional": true, "sensitive": true},
    });
    let schema = schema(json!({"attributes": attributes}));
    let mut profiles = Profiles::default();
    profiles.add("shop.yaml", &format!("format: 1\nprovider: shop\n{profile}")).unwrap();
    let providers = [Provider { name: "shop".to_owned(), version: "1.0.0".to_owned(), schema }];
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
    Desired { config, init_only: Vec::new() }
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
