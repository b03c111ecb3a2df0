//! Manifests written for crossplane-provider-yc, served through a stand-in for the yandex provider.

use anyhow::Result;
use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::{
    Object, Pair, Snapshot, examples,
    fake::{Fault, Hosted},
    stories::kafka::{self, Step},
};

use crate::world::{run, stack};

/// The example's ProviderConfig, aimed at a cloud of its own.
struct Yandex {
    cloud: Hosted,
    trestle: Pair<'static>,
    credentials: Object,
    name: &'static str,
}

fn yandex_story(name: &'static str, steps: impl AsyncFnOnce(&Yandex) -> Result<()>) {
    let stack = stack();
    run(async {
        let cloud = Hosted::start(settings("token", "t1.your.token")).await?;
        let trestle = stack.pair(name, "yandex_mdb_kafka_*").stand_in("yandex")?.start().await?;
        let [credentials, config] = trestle.apply_all(&examples::yandex_config(name)).await?;
        config.patch(json!({"spec": {"credentials": {"endpoint": cloud.address()}}})).await?;
        steps(&Yandex { cloud, trestle, credentials, name }).await
    });
}

/// All that the provider must be configured with.
fn settings(credential: &str, value: &str) -> Json {
    json!({"cloud_id": "your-cloud", "folder_id": "your-folder", credential: value})
}

impl Yandex {
    /// The password's Secret, and the KafkaUser.
    async fn apply_user(&self) -> Result<[Object; 2]> {
        self.trestle.apply_all(&examples::kafka_user(self.name)).await
    }

    fn user_path(&self) -> String {
        format!("/yandex_mdb_kafka_user/your-cluster:{}", self.name)
    }

    fn user(&self) -> Json {
        self.cloud.get(&self.user_path())
    }

    fn user_writes(&self) -> Vec<Method> {
        self.cloud.traffic.writes(&self.user_path())
    }
}

impl kafka::Cloud for Yandex {
    async fn password(&self) -> Result<Json> {
        Ok(self.user()["password"].take())
    }

    async fn during_update(&self, cause: impl Step, look: impl Step) -> Result<Snapshot> {
        let operation = self.cloud.traffic.hold(&self.user_path());
        cause.await?;
        operation.reached().await?;
        look.await
    }

    async fn refusing(&self, message: &'static str, steps: impl Step) -> Result<Snapshot> {
        let _fault = self.cloud.traffic.fail(&self.user_path(), Fault::saying(message));
        steps.await
    }
}

#[test]
fn the_yandex_examples_are_created_changed_and_deleted() {
    yandex_story("streamer", async |yandex| {
        let [_, user] = yandex.apply_user().await?;
        let topic = yandex.trestle.apply(&examples::kafka_topic(yandex.name)).await?;
        let topic_in_cloud = || yandex.cloud.get("/yandex_mdb_kafka_topic/your-cluster:orders");

        let ready = user.settled().await?;
        assert_eq!(ready.external_name(), "your-cluster:streamer");
        assert_eq!(ready.items("/status/atProvider/permission").len(), 2, "{ready:?}");
        assert!(!format!("{ready:?}").contains("first-password"), "{ready:?}");
        assert_eq!(topic.settled().await?.external_name(), "your-cluster:orders");
        assert_eq!(topic_in_cloud()["topic_config"][0]["retention_ms"], "604800000");

        user.edit(json!({"permission": [{"topicName": "*", "role": "ACCESS_ROLE_ADMIN"}]})).await?;
        topic.edit(json!({"partitions": 12})).await?;
        tokio::try_join!(user.settled(), topic.settled())?;
        let admin = json!([{"topic_name": "*", "role": "ACCESS_ROLE_ADMIN", "allow_hosts": null}]);
        assert_eq!(yandex.user()["permission"], admin);
        assert_eq!(topic_in_cloud()["partitions"], 12);

        tokio::try_join!(user.delete(), topic.delete())?;
        tokio::try_join!(user.gone(), topic.gone())?;
        assert_eq!([yandex.user(), topic_in_cloud()], [Json::Null, Json::Null]);
        assert_eq!(yandex.user_writes(), [Method::POST, Method::PATCH, Method::DELETE]);
        Ok(())
    });
}

#[test]
fn each_rotation_of_a_kafka_users_password_is_ongoing_until_the_cloud_is_done_and_then_gets_later_stamps() {
    yandex_story("producer", async |yandex| {
        let [secret, user] = yandex.apply_user().await?;
        kafka::each_rotation_gets_later_stamps(yandex, &secret, &user).await?;
        assert_eq!(yandex.user_writes(), [Method::POST, Method::PATCH, Method::PATCH, Method::PATCH]);
        Ok(())
    });
}

#[test]
fn a_refused_kafka_password_is_retried_although_the_provider_returns_it_as_the_state() {
    yandex_story("consumer", async |yandex| {
        let [secret, user] = yandex.apply_user().await?;
        kafka::a_refused_password_is_retried(yandex, &secret, &user).await
    });
}

#[test]
fn kafka_creates_that_are_lost_with_the_bridge_are_found_unaided_and_not_repeated() {
    yandex_story("stray", async |yandex| {
        let traffic = &yandex.cloud.traffic;
        let operations = [traffic.hold("kafka_user"), traffic.hold("kafka_topic")];
        let [_, user] = yandex.apply_user().await?;
        let topic = yandex.trestle.apply(&examples::kafka_topic(yandex.name)).await?;
        tokio::try_join!(operations[0].reached(), operations[1].reached())?;
        assert_eq!(user.get().await?.external_name(), "");

        yandex.trestle.bridge.kill().await?;
        drop(operations);
        yandex.trestle.start_bridge().await?;

        assert_eq!(user.settled().await?.external_name(), "your-cluster:stray");
        assert_eq!(topic.settled().await?.external_name(), "your-cluster:orders");
        // No read can tell which password the user has, so it is set once more.
        assert_eq!(yandex.user_writes(), [Method::POST, Method::PATCH]);
        assert_eq!(yandex.user()["password"], "first-password");
        assert_eq!(traffic.writes("kafka_topic"), [Method::POST]);
        Ok(())
    });
}

#[test]
fn yandex_credentials_of_each_format_take_over_from_revoked_ones_without_a_restart() {
    let key = json!({"id": "key-1", "service_account_id": "robot", "private_key": "made\nup\n"});
    let (pasted_key, wrapped_key) = (format!("{key:#}"), key.to_string());
    let formats = [
        (json!({"token": "t1.in.json"}).to_string(), settings("token", "t1.in.json")),
        (format!("{pasted_key}\n"), settings("service_account_key_file", &pasted_key)),
        (
            json!({"service_account_key_file": wrapped_key}).to_string(),
            settings("service_account_key_file", &wrapped_key),
        ),
        ("t1.plain.text\r\n".to_owned(), settings("token", "t1.plain.text")),
    ];
    yandex_story("keyholder", async |yandex| {
        let [secret, user] = yandex.apply_user().await?;
        user.settled().await?;

        for (round, (content, settings)) in formats.into_iter().enumerate() {
            yandex.cloud.require(settings);
            yandex.credentials.set_key("credentials", &content).await?;
            assert!(user.reconcile().await?.is_settled(), "with the credentials {content}");

            let (before, password) = (user.settled().await?, format!("password-{round}"));
            secret.set_key("password", &password).await?;
            user.until("is updated", |now| now.finished_after(&before) && now.is_settled()).await?;
            assert_eq!(yandex.user()["password"], password);
        }
        Ok(())
    });
}
