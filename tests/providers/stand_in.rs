//! The stand-in, which `make test` runs, must describe its types as the real binaries do.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use tonic::transport::Channel;
use trestle_proto::tfplugin6::{Schema, get_provider_schema, provider_client::ProviderClient, schema::Block};
use trestle_tests::Pair;

use crate::World;

pub async fn client(trestle: &Pair<'_>) -> Result<ProviderClient<Channel>> {
    let client = ProviderClient::connect(format!("unix://{}", trestle.socket().display())).await?;
    Ok(client.max_decoding_message_size(usize::MAX))
}

/// The provider is never configured, so it calls nothing.
async fn described(trestle: Pair<'_>) -> Result<get_provider_schema::Response> {
    trestle.start_bridge().await?;
    let response = client(&trestle).await?.get_provider_schema(get_provider_schema::Request {}).await?;
    trestle.bridge.terminate().await?;
    Ok(response.into_inner())
}

/// A line for each attribute and block, with all but its prose.
fn lines(at: &str, block: &Block) -> Vec<String> {
    let attributes = block.attributes.iter().map(|it| {
        let flags = [it.required, it.optional, it.computed, it.sensitive, it.deprecated, it.write_only];
        format!("{at}.{} {} {flags:?}", it.name, String::from_utf8_lossy(&it.r#type))
    });
    let blocks = block.block_types.iter().flat_map(|it| {
        let at = format!("{at}.{}", it.type_name);
        let own = format!("{at} {:?} {}..{}", it.nesting(), it.min_items, it.max_items);
        it.block.iter().flat_map(|block| lines(&at, block)).chain([own]).collect::<Vec<_>>()
    });
    attributes.chain(blocks).collect()
}

fn outline(name: &str, schema: Option<&Schema>) -> Result<BTreeSet<String>> {
    let Schema { version, block } = schema.with_context(|| format!("there is no {name}"))?;
    Ok(block
        .iter()
        .flat_map(|block| lines(name, block))
        .chain([format!("{name} version {version}")])
        .collect())
}

pub async fn has_the_real_schemas(world: &World) -> Result<()> {
    for (name, types) in
        [("yandex", "yandex_mdb_kafka_user"), ("pagerduty", "pagerduty_event_orchestration_router")]
    {
        let pair = |which: &str| world.stack.pair(&format!("{which}-{name}"), types);
        let real = described(pair("real").provider(name, &world.provider(name)?).prepare().await?).await?;
        let ours = described(pair("stand-in").stand_in(name)?.prepare().await?).await?;

        let mut pairs = vec![(name, real.provider.as_ref(), ours.provider.as_ref())];
        for (name, schema) in &ours.resource_schemas {
            pairs.push((name, real.resource_schemas.get(name), Some(schema)));
        }
        for (name, real, ours) in pairs {
            let (real, ours) = (outline(name, real)?, outline(name, ours)?);
            let (lacked, added) = (&real - &ours, &ours - &real);
            assert!(real == ours, "the stand-in lacks {lacked:#?} and adds {added:#?}");
        }
    }
    Ok(())
}
