//! Has the provider validate the configuration and plan the way to it.

use std::collections::BTreeMap;

use trestle_proto::plan::{self, Action as Effect};
use trestle_proto::{Path, Value};

use crate::bridge::{CallError, Planned, Session, State};
use crate::reconcile::facts::{Belief, Goal, Inputs, Obstacle, Plan};
use crate::reconcile::prepare::{inherit, write_only};
use crate::reconcile::{Halt, Pass, unasked};
use crate::record::Inheritance;

impl Pass<'_> {
    pub(super) async fn plan(&self, goal: Goal) -> Result<Result<Plan, Obstacle>, Halt> {
        let (session, absent) = (self.session()?, State::absent());
        let read =
            |belief| self.facts.observed(belief).map(|read| &read.state).ok_or_else(|| unasked("a read"));
        let inputs = || self.facts.known_inputs().ok_or_else(|| unasked("the inputs"));
        Ok(match goal {
            Goal::Create => self.plan_towards(&session, &absent, inputs()?).await,
            Goal::Converge(belief) => self.plan_towards(&session, read(belief)?, inputs()?).await,
            Goal::Delete => self.plan_delete(&session, read(Belief::Recorded)?).await,
        })
    }

    async fn plan_delete(&self, session: &Session, prior: &State) -> Result<Plan, Obstacle> {
        let planned = self.ask(session, prior, &Value::Null, &[]).await?;
        let prior = prior.value.clone();
        Ok(Plan {
            effect: Effect::Update,
            prior,
            planned,
            inherited: Vec::new(),
            write_only: BTreeMap::new(),
            rewritten: Vec::new(),
        })
    }

    async fn plan_towards(
        &self,
        session: &Session,
        prior: &State,
        inputs: &Inputs,
    ) -> Result<Plan, Obstacle> {
        let (kind, record, desired) = (&self.facts.kind, &self.facts.record, &inputs.desired);
        let block = &kind.schema.block;
        let (config, mut write_only) = write_only::with_versions(block, desired, &record.write_only);
        // Whoever managed it before has sent these.
        if record.rebuilt && record.write_only.is_empty() {
            write_only.values_mut().for_each(|sent| sent.pending = false);
        }
        let rewritten = write_only::pending(block, &config, &write_only);
        let finish = |planned: Planned, inherited| Plan {
            effect: match plan::action(block, &prior.value, &planned.value, &planned.requires_replace) {
                // With no version beside it, only an update can hand a write-only value over.
                Effect::NoOp if !rewritten.is_empty() => Effect::Update,
                effect => effect,
            },
            rewritten,
            prior: prior.value.clone(),
            planned,
            inherited,
            write_only,
        };
        if prior.value.is_null() {
            self.validate(session, &config).await?;
            return Ok(finish(self.ask(session, prior, &config, &[]).await?, Vec::new()));
        }

        let kept = match &record.inheritance {
            // Nothing that could make it invalid has changed, which saves a call on each poll.
            Inheritance::Chosen(paths)
                if record.settled.as_ref() == Some(&inputs.basis.inputs)
                    && record
                        .resource
                        .as_ref()
                        .is_some_and(|known| known.provider_version == kind.provider_version)
                    && record.streak.is_none() =>
            {
                inherit::still_inherited(block, desired, paths.clone())
            }
            Inheritance::Chosen(paths) => {
                let paths =
                    inherit::still_inherited(block, desired, [paths.as_slice(), &desired.init_only].concat());
                self.acceptable(session, &config, &prior.value, paths).await?
            }
            Inheritance::Open { .. } => {
                self.acceptable(session, &config, &prior.value, desired.init_only.clone()).await?
            }
        };
        let planned =
            self.ask(session, prior, &inherit::apply(block, &config, &prior.value, &kept), &kept).await?;

        let may_choose = kind.rights(&self.facts.object.0).is_ok_and(|rights| rights.late_initialize);
        let (Inheritance::Open { specified }, true) = (&record.inheritance, may_choose) else {
            return Ok(finish(planned, kept));
        };
        let mut chosen = inherit::candidates(block, &config, &prior.value, &planned.value);
        chosen.retain(|path| kind.may_inherit(path) && !specified.contains(path));
        if chosen.is_empty() {
            return Ok(finish(planned, kept));
        }
        let all = inherit::still_inherited(block, desired, [kept, chosen].concat());
        let all = self.acceptable(session, &config, &prior.value, all).await?;
        let planned =
            self.ask(session, prior, &inherit::apply(block, &config, &prior.value, &all), &all).await?;
        Ok(finish(planned, all))
    }

    /// Those of the paths whose present value the provider accepts as configuration.
    async fn acceptable(
        &self,
        session: &Session,
        config: &Value,
        prior: &Value,
        paths: Vec<Path>,
    ) -> Result<Vec<Path>, Obstacle> {
        let with = |paths: &[Path]| inherit::as_written(&self.facts.kind.schema.block, config, prior, paths);
        match self.validate(session, &with(&paths)).await {
            Err(Obstacle::Invalid(_)) if !paths.is_empty() => self.validate(session, config).await?,
            verdict => return verdict.map(|()| paths),
        }
        let mut accepted = Vec::new();
        for path in paths {
            accepted.push(path);
            match self.validate(session, &with(&accepted)).await {
                Err(Obstacle::Invalid(_)) => drop(accepted.pop()),
                verdict => verdict?,
            }
        }
        Ok(accepted)
    }

    async fn validate(&self, session: &Session, config: &Value) -> Result<(), Obstacle> {
        session.validate(config).await.map_err(|error| match error {
            CallError::Problems(problems) => Obstacle::Invalid(self.facts.describe(&problems)),
            error => self.failed("cannot validate the spec", error),
        })
    }

    async fn ask(
        &self,
        session: &Session,
        prior: &State,
        config: &Value,
        ignored: &[Path],
    ) -> Result<Planned, Obstacle> {
        // What the resource lacks has no value to put back.
        let ignored: Vec<_> = ignored.iter().filter(|path| prior.value.at(path).is_some()).cloned().collect();
        let config = &self.facts.kind.without_ignored_changes(config, &prior.value);
        session.plan(prior, config, &ignored).await.map_err(|error| self.failed("cannot plan", error))
    }
}
