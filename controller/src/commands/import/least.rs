//! The least of a state's arguments that the provider accepts, and plans to no change.

use serde_json::Value as Json;
use trestle_proto::plan::{Action as Effect, changes};
use trestle_proto::{Path, Value};

use super::item::Item;
use crate::api::{Choice, Fetched, Origins};
use crate::bridge::{GrpcBridge, Planned};
use crate::commands::validate::problems;
use crate::reconcile::effect;

/// Each goes at least one block deeper.
const ROUNDS: usize = 16;
const PATHS_SHOWN: usize = 5;

/// With a remark, if the object is not going to be Ready as it is. An error means that the provider was not reached.
pub async fn least(item: &Item, bridge: &GrpcBridge) -> anyhow::Result<(Choice, Option<String>)> {
    let (kind, search) = (&item.kind, Search { item, bridge });
    let mut configured = kind.configured_arguments(&item.state.value);
    if kind.is_lookup && configured.is_empty() {
        // A state does not say which of a data source's values were given, and most go by a name.
        let named = kind.named_in("name", &configured, &item.state.value);
        configured =
            named.iter().find(|it| *it == "name").map_or(configured.clone(), |it| configured.toggled(it));
    }
    if item.session.is_some() && !kind.is_lookup {
        let found = search.from(kind.naming_arguments()).await?;
        if let (choice, None) = found {
            return Ok((search.trimmed(choice).await?, None));
        }
    }
    let (choice, remark) = search.from(configured).await?;
    Ok((choice, remark.map(|remark| item.secrets.scrub(&remark))))
}

struct Search<'a> {
    item: &'a Item,
    bridge: &'a GrpcBridge,
}

impl Search<'_> {
    async fn from(&self, mut choice: Choice) -> anyhow::Result<(Choice, Option<String>)> {
        let (Item { kind, state, session, .. }, mut remark) = (self.item, None);
        for _ in 0..ROUNDS {
            // Terraform never plans what is invalid, so a provider may crash on it.
            let config = match self.made_valid(&mut choice).await? {
                Ok(config) => kind.without_ignored_changes(&config, &state.value),
                Err(why) => {
                    return Ok((choice, Some(format!("correct its manifest, which is not valid: {why}"))));
                }
            };
            let Some(session) = session.as_ref().filter(|_| !kind.is_lookup) else { break };
            let planned = match session.plan(state, &config, &[]).await {
                Ok(planned) if self.is_no_change(&planned) => {
                    return Ok((choice, None));
                }
                Ok(planned) => planned.value,
                Err(error) => return Ok((choice, Some(format!("its manifest cannot be planned: {error}")))),
            };
            remark = Some(self.difference(&planned));
            let Some(wider) = kind.widened(&choice, &state.value, &planned) else { break };
            choice = wider;
        }
        Ok((choice, remark))
    }

    /// A plan shows more as changed than was left out: all of an item in a set, and what is computed from the rest.
    async fn trimmed(&self, mut choice: Choice) -> anyhow::Result<Choice> {
        let Item { kind, state, session: Some(session), .. } = self.item else { return Ok(choice) };
        for attribute in kind.doubtful(&choice) {
            let less = choice.toggled(&attribute);
            let (config, complaints) = self.judge(&less).await?;
            if complaints.is_empty()
                && let Ok(planned) =
                    session.plan(state, &kind.without_ignored_changes(&config, &state.value), &[]).await
                && self.is_no_change(&planned)
            {
                choice = less;
            }
        }
        Ok(choice)
    }

    /// Gives or leaves out what the provider's complaints name, such as one of two arguments of which it needs one.
    async fn made_valid(&self, choice: &mut Choice) -> anyhow::Result<Result<Value, String>> {
        let (mut config, mut complaints) = self.judge(choice).await?;
        'mending: for _ in 0..ROUNDS {
            let Some(first) = complaints.first() else { break };
            for attribute in self.item.kind.named_in(first, choice, &self.item.state.value) {
                let other = choice.toggled(&attribute);
                let (its_config, its) = self.judge(&other).await?;
                if !its.contains(first) && its.len() <= complaints.len() {
                    (*choice, config, complaints) = (other, its_config, its);
                    continue 'mending;
                }
            }
            break;
        }
        Ok(if complaints.is_empty() { Ok(config) } else { Err(complaints.join("; ")) })
    }

    /// The configuration that the controller would make of the manifest, and what is wrong with it.
    async fn judge(&self, choice: &Choice) -> anyhow::Result<(Value, Vec<String>)> {
        let (Item { kind, state, external_name, .. }, secret) = (self.item, self.item.inputs());
        let is_sensitive = &|path: &Path, _: &Value| self.item.is_marked(path);
        let composed = kind.compose(
            &state.value,
            choice,
            Origins::<()> { secret: &secret, is_sensitive, source: &|_, _| None },
        );
        let mut object = self.item.object();
        object["spec"] = composed.spec;
        let fetched =
            Fetched { secrets: [(secret.clone(), composed.secret_data)].into(), ..Fetched::default() };
        let arguments = kind.arguments(&object).map_err(Into::into);
        let config = match arguments.and_then(|it| it.resolve(external_name.as_deref(), &fetched)) {
            Ok(desired) => desired.config,
            Err(why) => return Ok((Value::Null, vec![why.to_string()])),
        };
        let problems = problems(self.bridge, kind, &config).await?;
        let mut complaints = Vec::from_iter(problems.iter().map(ToString::to_string));
        complaints.sort();
        Ok((config, complaints))
    }

    /// A state lacks what its provider has gained since, and no manifest could give that. The first read does.
    fn is_no_change(&self, planned: &Planned) -> bool {
        let state = &self.item.state.value;
        let (new, other): (Vec<_>, _) =
            changes(state, &planned.value).into_iter().partition(|it| it.from.is_null());
        effect(&self.item.kind.schema.block, state, planned) == Effect::NoOp
            || (!new.is_empty() && other.iter().all(|change| change.to == Value::Unknown))
    }

    fn difference(&self, planned: &Value) -> String {
        let mut changes = changes(&self.item.state.value, planned);
        changes.sort_by_key(|change| change.to == Value::Unknown);
        let paths = changes.iter().take(PATHS_SHOWN).map(|it| self.item.kind.spell(&it.path, &Json::Null));
        format!(
            "its first plan may change {}, and would then wait for approval",
            Vec::from_iter(paths).join(", ")
        )
    }
}
