//! Passwords that the cloud takes and never shows.

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tonic::Code;
use trestle_tests::{
    Object, Pair, Snapshot, examples,
    fake::{
        Yandex,
        yandex::{Effect, Rule, State},
    },
    stories::kafka::{self, Step},
    until,
};

use crate::World;

const USERS: &str = "kafka.v1.UserService";
const CONNECTORS: &str = "kafka.v1.ConnectorService";

/// A cloud with a Kafka cluster, whose ID comes last.
async fn with_cluster<'a>(world: &'a World, name: &str) -> Result<(Yandex, Pair<'a>, String)> {
    let (cloud, trestle) = world.yandex(name, "yandex_mdb_kafka_*").await?;
    cloud.configure(&world.stack, name, Yandex::TOKEN).await?;
    let cluster = trestle.apply(&examples::kafka_cluster(name)).await?.settled().await?;
    Ok((cloud, trestle, cluster.external_name().to_owned()))
}

/// Such as `Create`, for each write to the service.
async fn writes(cloud: &Yandex, service: &str) -> Result<Vec<String>> {
    let calls = cloud.writes(service).await?;
    Ok(calls.iter().filter_map(|call| Some(call.method.rsplit_once('/')?.1.to_owned())).collect())
}

/// What the service's one resource has been given.
async fn asked(cloud: &Yandex, service: &str) -> Result<Json> {
    Ok(cloud.resources(service).await?.pop().with_context(|| format!("{service} has nothing"))?.asked)
}

async fn assert_deleted(cloud: &Yandex, service: &str, object: &Object) -> Result<()> {
    object.delete().await?;
    object.gone().await?;
    assert!(cloud.resources(service).await?.is_empty());
    Ok(())
}

struct OnlyUser<'a>(&'a Yandex);

impl kafka::Cloud for OnlyUser<'_> {
    async fn password(&self) -> Result<Json> {
        Ok(asked(self.0, USERS).await?["password"].take())
    }

    async fn during_update(&self, cause: impl Step, look: impl Step) -> Result<Snapshot> {
        let hold = self.0.steer(Rule::on(USERS, Effect::Hold)).await?;
        cause.await?;
        let runs = async || Ok(self.0.writes(USERS).await?.pop().filter(|call| call.state == State::Running));
        until("the update runs in the cloud", runs).await?;
        let seen = look.await?;
        self.0.lift(hold).await?;
        Ok(seen)
    }

    async fn refusing(&self, message: &'static str, steps: impl Step) -> Result<Snapshot> {
        let fault = self.0.steer(Rule::on(USERS, Effect::Fail(Code::FailedPrecondition, message))).await?;
        let seen = steps.await?;
        self.0.lift(fault).await?;
        Ok(seen)
    }
}

pub async fn a_users_password_gets_new_stamps(world: &World) -> Result<()> {
    let (cloud, trestle, cluster) = with_cluster(world, "producer").await?;
    let manifests = examples::kafka_user("producer").replace("your-cluster", &format!("{cluster:?}"));
    let [secret, user] = trestle.apply_all(&manifests).await?;
    assert_eq!(user.settled().await?.external_name(), format!("{cluster}:producer"));

    kafka::each_rotation_gets_later_stamps(&OnlyUser(&cloud), &secret, &user).await?;
    assert_eq!(writes(&cloud, USERS).await?, ["Create", "Update", "Update", "Update"]);
    kafka::a_refused_password_is_retried(&OnlyUser(&cloud), &secret, &user).await?;
    assert_deleted(&cloud, USERS, &user).await?;
    trestle.terminate().await
}

/// The provider reads this password back as an empty string, where it leaves a user's as the state has it.
pub async fn a_connectors_password_is_written_once_for_each_change(world: &World) -> Result<()> {
    let (cloud, trestle, cluster) = with_cluster(world, "mirror").await?;
    let secret = world.stack.secret("mirror-source", "password", "first-password").await?;
    let source = json!({
        "bootstrapServers": "broker.invalid:9091",
        "securityProtocol": "SASL_SSL",
        "saslMechanism": "SCRAM-SHA-512",
        "saslUsername": "reader",
        "saslPasswordSecretRef": {"namespace": "default", "name": "mirror-source", "key": "password"},
    });
    let mirror = json!({
        "topics": "orders",
        "replicationFactor": 1,
        "sourceCluster": [{"alias": "there", "externalCluster": [source]}],
        "targetCluster": [{"alias": "here", "thisCluster": [{}]}],
    });
    let manifest = json!({
        "apiVersion": "mdb.yandex-cloud.jet.crossplane.io/v1alpha1",
        "kind": "KafkaConnector",
        "metadata": {"name": "mirror"},
        "spec": {
            "providerConfigRef": {"name": "mirror"},
            "forProvider": {"clusterId": cluster, "name": "mirror", "tasksMax": 1, "connectorConfigMirrormaker": [mirror]},
        },
    });
    let connector = trestle.apply(&manifest.to_string()).await?;
    let assert_rests_with = async |password: &str, expected: &[&str]| {
        for _ in 0..2 {
            let read = connector.reconcile().await?;
            assert!(read.is_settled() && !format!("{read:?}").contains(password), "{read:?}");
        }
        let mirror = asked(&cloud, CONNECTORS).await?["connector_config_mirrormaker"].take();
        assert_eq!(mirror["source_cluster"]["external_cluster"]["sasl_password"], password);
        assert_eq!(writes(&cloud, CONNECTORS).await?, expected);
        anyhow::Ok(())
    };
    let created = connector.settled().await?;
    assert_rests_with("first-password", &["Create"]).await?;

    secret.set_key("password", "second-password").await?;
    connector.until("is updated", |now| now.finished_after(&created) && now.is_settled()).await?;
    assert_rests_with("second-password", &["Create", "Update"]).await?;
    trestle.restart_controller().await?;
    assert_rests_with("second-password", &["Create", "Update"]).await?;

    assert_deleted(&cloud, CONNECTORS, &connector).await?;
    trestle.terminate().await
}
