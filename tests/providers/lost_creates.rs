//! The bridge dies during creates whose IDs only the cloud knows.

use std::collections::BTreeMap;

use anyhow::Result;
use futures::future::try_join_all;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Mark, Object, Snapshot, examples,
    fake::{
        Yandex,
        yandex::{Effect, Rule, State},
    },
    until,
};

use crate::{World, sign_in::manifest};

const NAME: &str = "lost";
const CREATES: usize = 50;
/// More creates, which have started in the provider and not reached the cloud.
const QUEUED: usize = 3;
const SERVICES: [&str; 3] =
    ["vpc.v1.NetworkService", "iam.v1.ServiceAccountService", "kafka.v1.ClusterService"];
/// Trestle believes an absence once this has passed, so the operations must end sooner.
const TIMEOUT: &str = "90s";

async fn nth(cloud: &Yandex, n: usize) -> Result<Json> {
    let name = format!("{NAME}-{n}");
    let mut object = match n % 3 {
        0 => manifest("vpc", "Network", &name, NAME),
        1 => {
            // The provider creates one service account at a time in each cloud.
            cloud.seed("resourcemanager.v1.CloudService", json!({"id": name})).await?;
            cloud.seed("resourcemanager.v1.FolderService", json!({"id": name, "cloud_id": name})).await?;
            let mut account = manifest("iam", "ServiceAccount", &name, NAME);
            account["spec"]["forProvider"]["folderId"] = name.into();
            account
        }
        _ => serde_saphyr::from_str(&examples::kafka_cluster(&name))?,
    };
    object["spec"]["providerConfigRef"]["name"] = NAME.into();
    object["spec"]["forProvider"]["timeouts"] = json!({"create": TIMEOUT});
    Ok(object)
}

pub async fn all_are_found_unaided_and_none_is_made_twice(world: &World) -> Result<()> {
    let types = "yandex_vpc_network,yandex_iam_service_account,yandex_mdb_kafka_cluster";
    let (cloud, trestle) = world.yandex(NAME, types).await?;
    cloud.configure(&world.stack, NAME, Yandex::TOKEN).await?;
    cloud.show_while_creating(false).await?;
    let hold = cloud.steer(Rule::on("Service/Create", Effect::Hold).times(CREATES.try_into()?)).await?;
    let mut objects = Vec::new();
    // The first create of each type is on trial, in a process whose locks the later ones do not meet.
    for count in [SERVICES.len(), CREATES] {
        for n in objects.len()..count {
            objects.push(trestle.apply(&nth(&cloud, n).await?.to_string()).await?);
        }
        let all_run = async || {
            let running = cloud.writes("").await?.iter().filter(|call| call.state == State::Running).count();
            Ok((running == count).then_some(()))
        };
        until("every create runs in the cloud", all_run).await?;
    }
    for n in 0..QUEUED {
        let mut account = manifest("iam", "ServiceAccount", &format!("queued-{n}"), NAME);
        account["spec"]["forProvider"]["folderId"] = format!("{NAME}-{}", CREATES - 1).into();
        account["spec"]["forProvider"]["timeouts"] = json!({"create": "10s"});
        objects.push(trestle.apply(&account.to_string()).await?);
    }
    let all_started = async || Ok((trestle.journal().await?.len() == objects.len()).then_some(()));
    until("the bridge has every create", all_started).await?;
    assert_eq!(cloud.writes("").await?.len(), CREATES);

    trestle.bridge.kill().await?;
    let earlier = cloud.calls().await?.len();
    trestle.start_bridge().await?;
    // The second search shows that the first one's miss has been judged, and was not taken for absence.
    let missed_twice = async || {
        let mut searches = BTreeMap::<_, usize>::new();
        for call in &cloud.calls().await?[earlier..] {
            if let Some(filter) = call.request["filter"].as_str().filter(|it| it.contains(NAME)) {
                *searches.entry(filter.to_owned()).or_default() += 1;
            }
        }
        Ok((searches.values().filter(|times| **times >= 2).count() == CREATES).then_some(()))
    };
    until("each has been looked for twice in vain", missed_twice).await?;
    // A cluster that shows is not Ready for that: it may yet fail.
    cloud.show_while_creating(true).await?;
    let is_awaited = |now: &Snapshot| now.condition("Synced").message.contains("its status is CREATING");
    let cluster = objects[2].until("is seen to be unfinished", is_awaited).await?;
    assert_eq!(cluster.condition("Ready").status, "False", "{cluster:?}");
    cloud.lift(hold).await?;

    let ready = try_join_all(objects.iter().map(Object::settled)).await?;
    let mut in_cloud = Vec::new();
    for service in SERVICES {
        in_cloud.extend(cloud.resources(service).await?);
    }
    assert_eq!(in_cloud.len(), objects.len());
    for (object, ready) in objects.iter().zip(ready) {
        let own = in_cloud.iter().find(|resource| resource.id == ready.external_name());
        assert_eq!(own.map(|resource| &resource.shown["name"]), Some(ready.at("/metadata/name")));
        for version in object.versions_after(Mark::START).await? {
            assert_ne!(version.condition("Stalled").status, "True", "{version:?}");
        }
    }
    // The cloud would refuse a second create for its name, so the calls are counted too.
    let writes = cloud.writes("").await?;
    assert_eq!(writes.len(), objects.len(), "{:#?}", &writes[CREATES..]);
    trestle.terminate().await
}
