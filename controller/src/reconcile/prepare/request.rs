//! From a goal to what the provider is asked, and from its answer to a plan.

use std::collections::BTreeMap;

use trestle_proto::plan::{self, Action as Effect};
use trestle_proto::{Block, Path, Type, Value};

use super::{edits, inherit, write_only};
use crate::bridge::{Planned, State};
use crate::reconcile::facts::{Facts, Goal, Plan};
use crate::record::{Origin, WriteOnly};

pub struct Request {
    pub prior: State,
    pub config: Value,
    /// The paths at which the config has the prior value.
    pub ignored: Vec<Path>,
    write_only: BTreeMap<String, WriteOnly>,
}

impl Request {
    pub fn to_validate(facts: &Facts, goal: &Goal) -> Option<Value> {
        let Self { config, ignored, .. } = Self::new(facts, goal)?;
        Some(inherit::without_blanks(&facts.kind.schema.block, config, &ignored))
    }

    pub fn to_plan(facts: &Facts, goal: &Goal) -> Option<Self> {
        let (mut request, block) = (Self::new(facts, goal)?, &facts.kind.schema.block);
        let prior = &request.prior.value;
        // What `initProvider` can no longer get stays as it is, even if the provider would not take that as input.
        if let Goal::Update { .. } = goal {
            let lacking = facts.known_inputs()?.desired.unavailable.iter().map(|(path, _)| path);
            let lacking: Vec<_> = lacking
                .flat_map(|path| [Some(path.clone()), write_only::version_path(block, path)])
                .flatten()
                .collect();
            request.config = inherit::apply(block, request.config, prior, &lacking);
            request.ignored.extend(lacking);
        }
        // What the resource lacks has no value to put back.
        request.ignored.retain(|path| prior.at(path).is_some());
        request.config = facts.kind.without_ignored_changes(&request.config, prior);
        Some(request)
    }

    /// None if the read or the inputs that it needs have not been learned.
    fn new(facts: &Facts, goal: &Goal) -> Option<Self> {
        let (block, sent) = (&facts.kind.schema.block, &facts.record.exchanged().write_only);
        let mut prior = match goal {
            Goal::Create => State::absent(),
            Goal::Update { from, .. } => facts.observed(from)?.state.clone(),
            Goal::Edit(_) | Goal::Delete(_) => facts.observed(&[])?.state.clone(),
        };
        let (config, ignored, write_only) = match goal {
            Goal::Create | Goal::Update { .. } => {
                let (config, mut known) =
                    write_only::with_versions(block, &facts.known_inputs()?.desired, sent);
                // Whoever managed it before has sent these.
                if facts.record.origin() == Some(Origin::Rebuilt) && sent.is_empty() {
                    known.values_mut().for_each(|sent| sent.pending = false);
                }
                (
                    inherit::apply(block, config, &prior.value, goal.inherited()),
                    goal.inherited().to_vec(),
                    known,
                )
            }
            Goal::Edit(edits) => {
                let mut all: Vec<_> =
                    block.fields.keys().filter(|it| *it != "id").map(|it| Path::attr(it)).collect();
                let config = edits::apply(inherit::apply(block, block.omitted(), &prior.value, &all), edits);
                all.retain(|path| {
                    block.field_at(path).is_some_and(|field| field.is_input())
                        && !edits.iter().any(|(edited, _)| edited.starts_with(path))
                });
                (config, all, sent.clone())
            }
            Goal::Delete(edits) => {
                prior.value = edits::apply(prior.value, edits);
                (Value::Null, Vec::new(), sent.clone())
            }
        };
        Some(Self { prior, config, ignored, write_only })
    }

    pub fn answered(self, facts: &Facts, planned: Planned) -> Plan {
        let (Self { prior, config, write_only, .. }, block) = (self, &facts.kind.schema.block);
        let rewritten = write_only::pending(block, &config, &write_only);
        let effect = match effect(block, &prior.value, &planned) {
            // With no version beside it, only an update can hand a write-only value over.
            Effect::NoOp if !rewritten.is_empty() => Effect::Update,
            effect => effect,
        };
        Plan { effect, prior: prior.value, planned, write_only, rewritten }
    }
}

pub fn effect(block: &Block, prior: &Value, planned: &Planned) -> Effect {
    match plan::action(block, prior, &planned.value, &planned.requires_replace) {
        Effect::Update if only_recomputes(block, prior, planned) => Effect::NoOp,
        effect => effect,
    }
}

/// The older SDK plans a computed list or map as unknown for as long as no read has set it, and no update sets it either.
fn only_recomputes(block: &Block, prior: &Value, planned: &Planned) -> bool {
    planned.legacy
        && plan::changes(prior, &planned.value).iter().all(|change| {
            let ty = block.field_at(&change.path).map(|field| field.ty());
            matches!(ty, Some(Type::List(_) | Type::Set(_) | Type::Map(_)))
                && change.from.is_null()
                && change.to == Value::Unknown
        })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::reconcile::scene::{block, desired};

    #[test]
    fn a_list_that_no_read_sets_is_no_change_by_itself() {
        let computed = |ty| json!({"type": ty, "optional": true, "computed": true});
        let block = block(
            json!({"attributes": {"scopes": computed(json!(["list", "string"])), "etag": computed(json!("string"))}}),
        );
        let is_nothing = |prior, unknown: &[&str], legacy| {
            let prior = desired(&block, prior).config;
            let unknown: Vec<_> = unknown.iter().map(|name| (Path::attr(name), Value::Unknown)).collect();
            let value = edits::apply(prior.clone(), &unknown);
            only_recomputes(
                &block,
                &prior,
                &Planned { value, requires_replace: Vec::new(), legacy, request: Default::default() },
            )
        };
        assert!(is_nothing(json!({}), &["scopes"], true));
        assert!(!is_nothing(json!({}), &["scopes"], false));
        assert!(!is_nothing(json!({}), &["scopes", "etag"], true));
        assert!(!is_nothing(json!({"scopes": ["read"]}), &["scopes"], true));
    }
}
