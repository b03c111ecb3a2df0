//! Two ProviderConfigs that differ only in their credentials may reach two accounts, or one.

use anyhow::Result;
use http::Method;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Snapshot, Stack, fake::Hosted};

use crate::world::{assert_mentions, assert_settled, run, stack};

/// An ID then names a resource only within its account, as with most providers.
const PROFILE: &str = "{format: 1, provider: yandex, global_ids: false}";
const TEAMS: [&str; 9] = ["red", "blue", "green", "gold", "grey", "pink", "teal", "plum", "rust"];
const TOPIC_ID: &str = "cluster:orders";
const TOPIC: &str = "/yandex_mdb_kafka_topic/cluster:orders";

/// The teams `red` and `blue` each have a token and a ProviderConfig. `red` has an account.
struct Teams {
    stack: &'static Stack,
    cloud: Hosted,
    trestle: Pair<'static>,
    name: &'static str,
}

fn teams_story(name: &'static str, steps: impl AsyncFnOnce(&Teams) -> Result<()>) {
    let stack = stack();
    run(async {
        let cloud = Hosted::start(settings("red")).await?;
        let pair = stack.pair(name, "yandex_mdb_kafka_topic").stand_in("yandex")?.profile(PROFILE)?;
        let trestle = pair.start().await?;
        let teams = Teams { stack, cloud, trestle, name };
        for team in ["red", "blue"] {
            teams.configure(team).await?;
        }
        steps(&teams).await
    });
}

fn settings(team: &str) -> Json {
    json!({"token": format!("token-of-{team}")})
}

impl Teams {
    async fn configure(&self, team: &str) -> Result<()> {
        let token = json!({"namespace": "default", "name": format!("{}-tokens", self.name), "key": team});
        let config = json!({
            "apiVersion": "yandex-cloud.jet.crossplane.io/v1beta1",
            "kind": "ProviderConfig",
            "metadata": {"name": format!("{}-{team}", self.name)},
            "spec": {"credentials": {"source": "Secret", "secretRef": token, "endpoint": self.cloud.address()}},
        });
        self.stack.apply(config).await.map(drop)
    }

    /// All tokens are in one Secret, so they arrive in the same instant.
    async fn hand_out_tokens(&self) -> Result<()> {
        let secret = json!({
            "apiVersion": "v1",
            "kind": "Secret",
            "metadata": {"name": format!("{}-tokens", self.name)},
            "stringData": Json::from_iter(TEAMS.map(|team| (team, settings(team)["token"].take()))),
        });
        self.stack.apply(secret).await.map(drop)
    }

    fn manifest(&self, team: &str, partitions: u32) -> Json {
        let name = format!("{}-{team}", self.name);
        json!({
            "apiVersion": "mdb.yandex-cloud.jet.crossplane.io/v1alpha1",
            "kind": "KafkaTopic",
            "metadata": {"name": name},
            "spec": {
                "providerConfigRef": {"name": name},
                "forProvider":
                    {"clusterId": "cluster", "name": "orders", "partitions": partitions, "replicationFactor": 1},
            },
        })
    }

    async fn create(&self, team: &str, partitions: u32) -> Result<Object> {
        self.trestle.apply(&self.manifest(team, partitions).to_string()).await
    }

    async fn adopt(&self, team: &str, partitions: u32) -> Result<Object> {
        let mut manifest = self.manifest(team, partitions);
        manifest["metadata"]["annotations"] = json!({"crossplane.io/external-name": TOPIC_ID});
        self.trestle.apply(&manifest.to_string()).await
    }

    fn seed(&self, team: &str, partitions: u32) {
        let topic = json!({"cluster_id": "cluster", "name": "orders", "partitions": partitions, "replication_factor": 1});
        self.cloud.seed_as(&settings(team), TOPIC, &topic);
    }

    /// Of the topic that the team's token reaches; None if there is no topic.
    fn partitions(&self, team: &str) -> Option<u64> {
        self.cloud.get_as(&settings(team), TOPIC)["partitions"].as_u64()
    }

    /// Both objects stay Ready when they are looked at again, and each changes and deletes only its own topic.
    async fn assert_independent(&self, red: &Object, blue: &Object) -> Result<()> {
        for topic in [red, blue] {
            assert_settled(&topic.reconcile().await?);
        }
        let of_red = self.partitions("red");
        assert!(of_red.is_some());
        blue.edit(json!({"partitions": 12})).await?;
        assert_settled(&blue.concluded().await?);
        assert_eq!([self.partitions("red"), self.partitions("blue")], [of_red, Some(12)]);

        blue.delete().await?;
        blue.gone().await?;
        assert_eq!([self.partitions("red"), self.partitions("blue")], [of_red, None]);
        red.delete().await?;
        red.gone().await?;
        assert_eq!(self.partitions("red"), None);
        Ok(())
    }
}

#[test]
fn two_accounts_each_get_a_topic_of_one_name_when_one_follows_the_other() {
    teams_story("in-turn", async |teams| {
        teams.cloud.open_account(settings("blue"));
        teams.hand_out_tokens().await?;
        let red = teams.create("red", 3).await?;
        red.settled().await?;

        let blue = teams.create("blue", 3).await?;
        assert_settled(&blue.concluded().await?);
        // The topics now read alike, and a new controller must still know that they are two.
        teams.trestle.restart_controller().await?;
        teams.assert_independent(&red, &blue).await
    });
}

#[test]
fn two_accounts_each_get_a_topic_of_one_name_when_both_start_at_once() {
    teams_story("at-once", async |teams| {
        teams.cloud.open_account(settings("blue"));
        let (red, blue) = (teams.create("red", 3).await?, teams.create("blue", 3).await?);
        for topic in [&red, &blue] {
            topic.condition("Synced", "Unknown", "WaitingForSecret").await?;
        }

        teams.hand_out_tokens().await?;
        // Nothing tells the accounts apart until the first topic exists, so the other may need a second look.
        for topic in [&red, &blue] {
            topic.concluded().await?;
        }
        for topic in [&red, &blue] {
            topic.reconcile().await?;
            assert_settled(&topic.concluded().await?);
        }
        assert_eq!(teams.cloud.traffic.writes(TOPIC), [Method::POST, Method::POST]);
        teams.assert_independent(&red, &blue).await
    });
}

#[test]
fn topics_of_one_name_that_differ_are_adopted_in_two_accounts() {
    teams_story("unalike", async |teams| {
        teams.cloud.open_account(settings("blue"));
        teams.hand_out_tokens().await?;
        teams.seed("red", 3);
        teams.seed("blue", 6);
        let red = teams.adopt("red", 3).await?;
        red.settled().await?;

        let blue = teams.adopt("blue", 6).await?;
        assert_settled(&blue.concluded().await?);
        assert!(teams.cloud.traffic.writes(TOPIC).is_empty());
        teams.assert_independent(&red, &blue).await
    });
}

#[test]
fn topics_that_read_alike_in_two_accounts_are_a_conflict_until_a_person_approves() {
    teams_story("alike", async |teams| {
        teams.cloud.open_account(settings("blue"));
        teams.hand_out_tokens().await?;
        teams.seed("red", 3);
        teams.seed("blue", 3);
        let red = teams.adopt("red", 3).await?;
        red.settled().await?;

        let blue = teams.adopt("blue", 3).await?;
        let conflict = blue.concluded().await?;
        assert_conflict(&conflict);
        assert_eq!(conflict.text("/status/plan/action"), "Adopt", "{conflict:?}");

        blue.approve(&conflict).await?;
        blue.settled().await?;
        assert!(teams.cloud.traffic.writes(TOPIC).is_empty());
        teams.assert_independent(&red, &blue).await
    });
}

#[test]
fn a_second_token_for_one_account_meets_a_conflict_and_deleting_its_object_spares_the_topic() {
    teams_story("one-account", async |teams| {
        teams.cloud.admit(settings("blue"));
        teams.hand_out_tokens().await?;
        let red = teams.create("red", 3).await?;
        red.settled().await?;

        let importer = teams.adopt("blue", 6).await?;
        let conflict = importer.concluded().await?;
        assert_conflict(&conflict);
        assert_mentions(&conflict.condition("Ready").message, "one-account-red");
        importer.delete().await?;
        importer.gone().await?;

        let creator = teams.create("blue", 6).await?;
        assert_conflict(&creator.concluded().await?);
        creator.delete().await?;
        creator.gone().await?;

        assert_settled(&red.reconcile().await?);
        assert_eq!(teams.cloud.traffic.writes(TOPIC), [Method::POST]);
        Ok(())
    });
}

#[test]
fn of_two_tokens_for_one_account_that_start_at_once_only_one_creates_the_topic() {
    teams_story("one-race", async |teams| {
        teams.cloud.admit(settings("blue"));
        let (red, blue) = (teams.create("red", 3).await?, teams.create("blue", 6).await?);
        for topic in [&red, &blue] {
            topic.condition("Synced", "Unknown", "WaitingForSecret").await?;
        }

        teams.hand_out_tokens().await?;
        let (red_won, _) = (red.concluded().await?.is_settled(), blue.concluded().await?);
        let (winner, loser) = if red_won { (red, blue) } else { (blue, red) };
        assert_conflict(&loser.reconcile().await?);
        loser.delete().await?;
        loser.gone().await?;

        assert_settled(&winner.reconcile().await?);
        assert_eq!(teams.cloud.traffic.writes(TOPIC), [Method::POST]);
        Ok(())
    });
}

#[track_caller]
fn assert_conflict(version: &Snapshot) {
    assert!(version.is("Ready", "False", "Conflict"), "{version:?}");
}

#[test]
fn many_accounts_that_start_at_once_each_get_a_topic_of_one_name_unaided() {
    teams_story("many-accounts", async |teams| {
        let mut topics = Vec::new();
        for team in TEAMS {
            teams.cloud.open_account(settings(team));
            teams.configure(team).await?;
            let topic = teams.create(team, 3).await?;
            topic.condition("Synced", "Unknown", "WaitingForSecret").await?;
            topics.push(topic);
        }
        teams.hand_out_tokens().await?;
        for topic in topics {
            assert_settled(&topic.concluded().await?);
        }
        assert_eq!(TEAMS.map(|team| teams.partitions(team)), [Some(3); TEAMS.len()]);
        Ok(())
    });
}
