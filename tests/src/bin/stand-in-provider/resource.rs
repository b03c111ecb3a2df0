//! One resource type, with the habits of Terraform's older SDK, on which all three are built.

use std::sync::Arc;

use anyhow::{Context, Result};
use http::Method;
use serde_json::Value as Json;
use trestle_proto::{Block, Field, Path, Schema, Shape, Type, Value};

use crate::{client::Client, schemas::Life};

/// The cloud never returns these, so a read leaves them as the state has them.
const UNREAD: [&str; 2] = ["password", "timeouts"];

pub struct Resource {
    pub name: &'static str,
    pub key: &'static [&'static str],
    pub life: Life,
    pub schema: Arc<Schema>,
}

impl Resource {
    /// The planned state, and the attributes whose change forces a replacement.
    pub fn plan(&self, prior: &Value, proposed: Value) -> (Value, Vec<&'static str>) {
        let block = &self.schema.block;
        if map_attributes(block, &proposed, zero_for_null) == map_attributes(block, prior, zero_for_null) {
            return (prior.clone(), Vec::new());
        }
        let forcing = self
            .key
            .iter()
            .copied()
            .filter(|name| self.life == Life::Own && prior.attr(name) != proposed.attr(name));
        (map_attributes(block, &proposed, unknown_if_computed), forcing.collect())
    }

    /// It only echoes the ID, whether or not there is such a resource.
    pub fn import(&self, id: &str) -> Value {
        with_id(self.schema.block.omitted(), id)
    }

    pub async fn read(&self, cloud: &Client, state: &Value) -> Result<Value> {
        let id = state.attr("id").as_str().context("the state has no id")?;
        let Some(found) = cloud.call(Method::GET, &self.path(id), &Json::Null).await? else {
            return Ok(Value::Null);
        };
        let found = Value::from_json(found.to_string().as_bytes(), self.schema.ty())?;
        let mut found = map_attributes(&self.schema.block, &found, zero_for_null);
        for name in UNREAD.into_iter().filter(|name| self.schema.block.fields.contains_key(*name)) {
            found.put(&Path::attr(name), state.attr(name).clone());
        }
        Ok(with_id(found, id))
    }

    /// The new state, which comes with an error too.
    pub async fn apply(&self, cloud: &Client, prior: &Value, planned: Value) -> (Value, Result<()>) {
        let mut state = planned.unknowns_to_null();
        let outcome = self.change(cloud, prior, &mut state).await;
        // So a failed update returns the values that were refused, and a failed delete returns null.
        (if state.attr("id").is_null() { Value::Null } else { state }, outcome)
    }

    async fn change(&self, cloud: &Client, prior: &Value, state: &mut Value) -> Result<()> {
        if self.life == Life::Parents {
            return self.put(cloud, prior, state).await;
        }
        if state.is_null() {
            return cloud.call(Method::DELETE, &self.path(&self.id(prior)), &Json::Null).await.map(drop);
        }
        // Only what differs is sent: a password that the state wrongly claims is never put right.
        let fields = self.schema.block.fields.keys();
        let changed = fields.filter(|name| prior.attr(name) != state.attr(name));
        let body = changed.map(|name| (name, state.attr(name).to_plain_json())).collect();
        let (id, method) = (self.id(state), if prior.is_null() { Method::POST } else { Method::PATCH });
        cloud.call(method, &self.path(&id), &body).await?.context("the resource was not found")?;
        // A new resource has no ID until its operation has ended.
        *state = with_id(state.clone(), &id);
        *state = self.read(cloud, state).await?;
        Ok(())
    }

    /// It does not read afterwards, so the state lacks the IDs that the cloud has assigned until the next read.
    async fn put(&self, cloud: &Client, prior: &Value, state: &mut Value) -> Result<()> {
        let id = self.id(if state.is_null() { prior } else { state });
        cloud.call(Method::PUT, &self.path(&id), &state.to_plain_json()).await?;
        if !state.is_null() {
            *state = with_id(map_attributes(&self.schema.block, state, zero_for_null), &id);
        }
        Ok(())
    }

    fn id(&self, state: &Value) -> String {
        self.key.iter().filter_map(|name| state.attr(name).as_str()).collect::<Vec<_>>().join(":")
    }

    fn path(&self, id: &str) -> String {
        format!("/{}/{id}", self.name)
    }
}

fn with_id(mut state: Value, id: &str) -> Value {
    state.put(&Path::attr("id"), Value::String(id.into()));
    state
}

/// The SDK cannot tell an unset attribute from an empty one.
fn zero_for_null(field: &Field, value: &Value) -> Value {
    match (value, field.ty()) {
        (Value::Null, Type::String) => Value::String(String::new()),
        (Value::Null, Type::Bool) => Value::Bool(false),
        (Value::Null, Type::Set(_)) => Value::set([]),
        _ => value.clone(),
    }
}

fn unknown_if_computed(field: &Field, value: &Value) -> Value {
    if field.computed && value.is_null() { Value::Unknown } else { value.clone() }
}

/// Rewrites every attribute, at any depth, of an object or of a list or set of them.
fn map_attributes(block: &Block, value: &Value, edit: fn(&Field, &Value) -> Value) -> Value {
    let item = |item| map_attributes(block, item, edit);
    let member = |(name, field): (&String, &Field)| match &field.shape {
        Shape::Plain(_) => (name.clone(), edit(field, value.attr(name))),
        Shape::Nested(nested) => (name.clone(), map_attributes(&nested.block, value.attr(name), edit)),
    };
    match value {
        Value::List(items) => Value::List(items.iter().map(item).collect()),
        Value::Set(items) => Value::set(items.iter().map(item)),
        Value::Map(_) => Value::Map(block.fields.iter().map(member).collect()),
        _ => value.clone(),
    }
}
