//! What a pass learns from the scene, and does to it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;
use tokio::time::Instant;
use trestle_proto::plan::proposed_new_state;
use trestle_proto::{Path, Problem, Value};

use super::Scene;
use crate::api::{Fetched, InputError, SecretName, Secrets};
use crate::bridge::{Configuration, Planned};
use crate::digest::Digest;
use crate::object::Key;
use crate::reconcile::effects::{Effects, Halt};
use crate::reconcile::facts::{
    Answer, Facts, Goal, Inputs, Lookup, Mode, Observed, Obstacle, Outcome, Plan, Question,
};
use crate::reconcile::prepare::{edits, request::Request};
use crate::reconcile::report;
use crate::reconcile::situation::Situation;
use crate::record::{Holder, InputVersions, Place, Record, SecretVersion, record_name};

impl Scene {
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
                    record: Some(record_name("", &Key::default())).filter(|_| !scene.rival_is_claiming),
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
