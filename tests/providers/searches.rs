//! Each `lookup_by` of the two profiles, put to the data source that it names.
//!
//! A miss must match `not_found`, a failure must not, and a resource that exists must give its ID.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::{Context, Result, ensure};
use prost::Message;
use regex::Regex;
use serde_json::{Value as Json, json};
use tokio::time::timeout;
use tonic::{Code, transport::Channel};
use trestle_proto::{
    ProviderSchema, Schema, SchemaIndex, Value,
    tfplugin6::{
        Diagnostic, configure_provider, diagnostic::Severity, get_provider_schema,
        provider_client::ProviderClient, read_data_source,
    },
};
use trestle_tests::{
    Pair,
    fake::{
        Fault, PagerDuty, Yandex,
        yandex::{Effect, Rule},
    },
};

use crate::{World, stand_in::client};

const NAME: &str = "sought";
/// Some data sources retry a miss for minutes, which would hold up every create.
const PROMPT: Duration = Duration::from_secs(20);

struct Search {
    type_name: String,
    /// The data source's configuration.
    terms: Json,
    not_found: Regex,
    /// Where the fake keeps such resources, and what one must have.
    seed: Json,
}

fn searches(profile: &str) -> Result<Vec<Search>> {
    let profile: Json = serde_saphyr::from_str(profile)?;
    let seeds: Json = serde_saphyr::from_str(include_str!("seeds.yaml"))?;
    let mut searches = Vec::new();
    for (type_name, entry) in profile["resources"].as_object().context("no resources")? {
        let Some(rule) = entry.get("lookup_by") else { continue };
        let attributes: Vec<String> = serde_json::from_value(rule.get("attributes").unwrap_or(rule).clone())?;
        let not_found =
            rule.get("not_found").unwrap_or(&profile["not_found"]).as_str().context("no not_found")?;
        // Not the provider's own folder or cloud, so that a data source which ignores the term is caught.
        let value = |name: &str| if name.ends_with("_id") { "elsewhere" } else { NAME };
        searches.push(Search {
            type_name: type_name.clone(),
            terms: attributes.iter().map(|name| (name, value(name))).collect(),
            not_found: Regex::new(not_found)?,
            seed: seeds.get(type_name).with_context(|| format!("seeds.yaml lacks {type_name}"))?.clone(),
        });
    }
    ensure!(!searches.is_empty(), "the profile has no lookup_by");
    Ok(searches)
}

/// A configured provider behind a pair's bridge.
struct Provider {
    client: ProviderClient<Channel>,
    data_sources: BTreeMap<String, Arc<Schema>>,
    /// Every search that went otherwise than it should.
    faults: Vec<String>,
}

impl Provider {
    async fn configure(trestle: &Pair<'_>, settings: Json) -> Result<Provider> {
        let mut client = client(trestle).await?;
        let described = client.get_provider_schema(get_provider_schema::Request {}).await?.into_inner();
        let schema = ProviderSchema::from_wire(&described)?.provider;
        let config = Some(block(&schema, &settings)?.to_wire(schema.ty())?);
        let request = configure_provider::Request { config, ..Default::default() };
        let errors = errors(&client.configure_provider(request).await?.into_inner().diagnostics);
        ensure!(errors.is_empty(), "cannot configure the provider: {errors}");
        let data_sources = SchemaIndex::decode(&*described.encode_to_vec())?.data_sources(|_| true)?;
        Ok(Provider { client, data_sources, faults: Vec::new() })
    }

    /// `expected` is `absent`, `an error` or an ID.
    async fn expect(&mut self, search: &Search, expected: &str) -> Result<()> {
        let type_name = search.type_name.clone();
        let schema =
            self.data_sources.get(&type_name).with_context(|| format!("no data source {type_name}"))?;
        let config = Some(block(schema, &search.terms)?.to_wire(schema.ty())?);
        let request = read_data_source::Request { type_name, config, ..Default::default() };
        let response = timeout(PROMPT, self.client.read_data_source(request)).await;
        let slow =
            || format!("{} has not answered in {PROMPT:?}, where {expected} is expected", search.type_name);
        let (outcome, said) = match response.with_context(slow)? {
            Err(crash) => ("a crash".to_owned(), crash.message().lines().take(8).collect()),
            Ok(response) => match errors(&response.get_ref().diagnostics) {
                said if search.not_found.is_match(&said) => ("absent".to_owned(), said),
                said if !said.is_empty() => ("an error".to_owned(), said),
                said => {
                    let state = Value::from_wire(response.get_ref().state.as_ref(), schema.ty())?;
                    (state.attr("id").as_str().unwrap_or("no ID").to_owned(), said)
                }
            },
        };
        if outcome != expected {
            self.faults.push(format!("{}: expected {expected}, found {outcome}: {said}", search.type_name));
        }
        Ok(())
    }

    fn conclude(self) -> Result<()> {
        ensure!(self.faults.is_empty(), "{}", self.faults.join("\n"));
        Ok(())
    }
}

fn block(schema: &Schema, given: &Json) -> Result<Value> {
    let mut block = schema.block.omitted().to_plain_json();
    json_patch::merge(&mut block, given);
    Ok(Value::from_json(block.to_string().as_bytes(), schema.ty())?)
}

/// As the controller words them.
fn errors(diagnostics: &[Diagnostic]) -> String {
    let words = |error: &Diagnostic| trestle_proto::Problem::from(error).to_string();
    diagnostics.iter().filter(|it| it.severity() == Severity::Error).map(words).collect::<Vec<_>>().join("; ")
}

impl Search {
    fn resource(&self) -> Json {
        let mut fields = self.terms.clone();
        json_patch::merge(&mut fields, self.seed.get("fields").unwrap_or(&json!({})));
        fields
    }

    fn seed(&self, key: &str) -> &str {
        self.seed[key].as_str().unwrap_or_default()
    }
}

pub async fn yandex_tells_absence_from_failure(world: &World) -> Result<()> {
    let (cloud, trestle) = world.yandex("yandex-searches", "yandex_vpc_network").await?;
    let settings = json!({"token": Yandex::TOKEN, "cloud_id": Yandex::CLOUD, "folder_id": Yandex::FOLDER});
    let mut provider = Provider::configure(&trestle, settings).await?;
    for search in searches(include_str!("../../controller/profiles/yandex.yaml"))? {
        let service = search.seed("service");
        provider.expect(&search, "absent").await?;

        let refusal = Effect::Refuse(Code::PermissionDenied, r#"role with name "viewer" not found"#);
        let rule = cloud.steer(Rule::on(service, refusal)).await?;
        provider.expect(&search, "an error").await?;
        cloud.lift(rule).await?;

        if search.seed["findable"] == false {
            println!(
                "{}: the fake cannot find one, so only a miss and a refusal are checked",
                search.type_name
            );
            continue;
        }
        let id = cloud.seed(service, search.resource()).await?;
        provider.expect(&search, search.seed["id"].as_str().unwrap_or(&id)).await?;
        cloud.remove(&id).await?;
    }
    provider.conclude()?;
    trestle.terminate().await
}

pub async fn pagerduty_tells_absence_from_failure(world: &World) -> Result<()> {
    let (cloud, trestle) = world.pagerduty("pagerduty-searches", "pagerduty_team").await?;
    let settings = json!({"token": PagerDuty::TOKEN, "api_url_override": cloud.url()});
    let mut provider = Provider::configure(&trestle, settings).await?;
    for search in searches(include_str!("../../controller/profiles/pagerduty.yaml"))? {
        let (path, list) = (search.seed("path"), search.seed("list"));
        let mut own = search.resource();
        own["id"] = "POWN".into();
        // The API's own search matches a part of the name.
        let similar: Json =
            serde_json::from_str(&own.to_string().replace(NAME, "sought-too").replace("POWN", "PTOO"))?;
        cloud.put(path, json!({list: [similar]}));
        provider.expect(&search, "absent").await?;

        let fault =
            cloud.traffic.fail(path, Fault { method: Some(http::Method::GET), ..Fault::saying("No.") });
        provider.expect(&search, "an error").await?;
        drop(fault);

        cloud.put(path, json!({list: [similar, own]}));
        provider.expect(&search, "POWN").await?;
    }
    provider.conclude()?;
    trestle.terminate().await
}
