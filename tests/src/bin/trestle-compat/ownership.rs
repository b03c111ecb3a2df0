//! Deleting an object deletes its own resource and no other, with the real aws provider and kinds named by rule.

use anyhow::{Result, ensure};
use serde_json::{Value as Json, json};
use trestle_tests::{
    Object, Pair, Snapshot, Stack,
    fake::moto::{Moto, Service},
    until,
};

use crate::report::Outcome;

const RESOURCES: &str = "aws_cloudwatch_log_group,aws_cloudwatch_event_target,aws_dynamodb_table";
const VERSION: &str = "aws.trestle.dev/v1alpha1";
const EXTERNAL_NAME: &str = "crossplane.io/external-name";
/// The provider's own region.
const HOME: &str = "us-east-1";
const ABROAD: &str = "eu-west-1";
const EVENTS: Service = Service { name: "events", target: "AWSEvents", region: HOME };
const TABLES: Service = Service { name: "dynamodb", target: "DynamoDB_20120810", region: HOME };
/// From what the provider says of an event target's `id`, which is not the ID that it imports one by.
const IMPORT_REFUSAL: &str = "unexpected format";

struct Account<'a> {
    trestle: Pair<'a>,
    moto: &'a Moto,
}

pub async fn check(stack: &Stack, moto: &Moto) -> Result<Vec<Outcome>> {
    let account = Account {
        trestle: moto
            .serve(stack.pair("ownership", RESOURCES).flag("--api-groups", "aws.trestle.dev"))
            .await?,
        moto,
    };
    configure(stack).await?;
    let outcomes = vec![
        Outcome::of("A log group of another region", account.misfit_import("/x", "replace").await),
        Outcome::of("The same under approval never", account.misfit_import("/y", "never").await),
        Outcome::of("An observer of an ID that is refused", account.refused_observer().await),
        Outcome::of("A table whose protection is lifted last", account.lifted_protection().await),
        Outcome::of("An event target without its record", account.lost_record().await),
    ];
    account.trestle.terminate().await?;
    Ok(outcomes)
}

async fn configure(stack: &Stack) -> Result<()> {
    let config = json!({
        "region": HOME,
        "accessKey": "testing",
        "secretKey": "not-a-secret",
        "skipCredentialsValidation": true,
        "skipMetadataApiCheck": "true",
        "skipRequestingAccountId": true,
    });
    let (kind, name) = ("ClusterProviderConfig", json!({"name": "default"}));
    let manifest = json!({"apiVersion": VERSION, "kind": kind, "metadata": name, "spec": {"config": config}});
    stack.apply(manifest).await.map(drop)
}

impl Account<'_> {
    async fn apply(&self, kind: &str, metadata: Json, spec: Json) -> Result<Object> {
        let manifest = json!({"apiVersion": VERSION, "kind": kind, "metadata": metadata, "spec": spec});
        self.trestle.apply(&manifest.to_string()).await
    }

    /// The external name finds the log group in another region than the one that the spec means.
    async fn misfit_import(&self, name: &str, approval: &str) -> Result<()> {
        let regions = [HOME, ABROAD].map(|region| Service { name: "logs", target: "Logs_20140328", region });
        for logs in &regions {
            self.moto.call(logs, "CreateLogGroup", json!({"logGroupName": name})).await?;
        }
        let annotations = json!({EXTERNAL_NAME: format!("{name}@{HOME}"), "trestle.dev/approval": approval});
        let metadata = json!({"name": format!("misfit-{approval}"), "annotations": annotations});
        let spec = json!({"forProvider": {"name": name, "region": ABROAD}});
        let group = self.apply("CloudwatchLogGroup", metadata, spec).await?;
        let stalled = group.concluded().await?;
        ensure!(stalled.is("Stalled", "True", "ReplacementRequired"), "it is not held: {}", said(&stalled));

        group.delete().await?;
        group.gone().await?;
        for logs in &regions {
            let found =
                self.moto.call(logs, "DescribeLogGroups", json!({"logGroupNamePrefix": name})).await?;
            ensure!(
                found["logGroups"][0]["logGroupName"] == name,
                "the group in {} was deleted",
                logs.region
            );
        }
        let created = stalled.at("/metadata/annotations/crossplane.io~1external-create-succeeded");
        ensure!(created.is_null(), "it was annotated as the group's owner");
        ensure!(stalled.at("/status/atProvider").is_null(), "it showed the wrong group in atProvider");
        Ok(())
    }

    /// Makes a rule, and a Ready object for its target `t`.
    async fn event_target(&self, rule: &str) -> Result<Object> {
        self.moto
            .call(&EVENTS, "PutRule", json!({"Name": rule, "ScheduleExpression": "rate(1 day)"}))
            .await?;
        let queue = format!("arn:aws:sqs:{HOME}:123456789012:inbox");
        let spec = json!({"forProvider": {"rule": rule, "targetId": "t", "arn": queue}});
        let target = self.apply("CloudwatchEventTarget", json!({"name": rule}), spec).await?;
        let ready = target.concluded().await?;
        ensure!(ready.is_settled(), "the target was not created: {}", said(&ready));
        ensure!(ready.external_name() == format!("{rule}-t"), "its name is {}", ready.external_name());
        Ok(target)
    }

    async fn has_target(&self, rule: &str) -> Result<bool> {
        let listed = self.moto.call(&EVENTS, "ListTargetsByRule", json!({"Rule": rule})).await?;
        Ok(listed["Targets"][0]["Id"] == "t")
    }

    async fn refused_observer(&self) -> Result<()> {
        self.event_target("watched").await?;
        let metadata = json!({"name": "watched-twin", "annotations": {EXTERNAL_NAME: "watched-t"}});
        let spec = json!({"managementPolicies": ["Observe"], "forProvider": {}});
        let refused = self.apply("CloudwatchEventTarget", metadata, spec).await?.concluded().await?;
        let message = refused.condition("Synced").message;
        ensure!(refused.condition("Ready").status == "False", "it is Ready: {}", said(&refused));
        ensure!(
            message.contains(IMPORT_REFUSAL) && !message.contains("does not exist"),
            "it does not say what the provider said: {}",
            said(&refused)
        );
        Ok(())
    }

    async fn lost_record(&self) -> Result<()> {
        let target = self.event_target("r").await?;
        self.trestle.controller.terminate().await?;
        self.trestle.lose_records().await?;
        self.trestle.start_controller().await?;
        let rebuilt = target.reconcile().await?;
        ensure!(rebuilt.is_settled(), "without its record: {}", said(&rebuilt));
        ensure!(self.has_target("r").await?, "the target is gone");

        target.delete().await?;
        target.gone().await?;
        ensure!(!self.has_target("r").await?, "the target was left behind");
        Ok(())
    }

    /// The cloud holds this argument, so it has to be applied before the delete.
    async fn lifted_protection(&self) -> Result<()> {
        let spec = json!({"forProvider": {
            "name": "guarded",
            "billingMode": "PAY_PER_REQUEST",
            "hashKey": "id",
            "attribute": [{"name": "id", "type": "S"}],
            "deletionProtectionEnabled": true,
        }});
        let table = self.apply("DynamodbTable", json!({"name": "guarded"}), spec).await?;
        let ready = table.concluded().await?;
        ensure!(ready.is_settled(), "the table was not created: {}", said(&ready));

        self.trestle.controller.terminate().await?;
        table.edit(json!({"deletionProtectionEnabled": false})).await?;
        table.delete().await?;
        self.trestle.start_controller().await?;
        until("the table is deleted", async || {
            let Some(now) = table.get_opt().await? else { return Ok(Some(())) };
            ensure!(now.condition("Synced").status != "False", "the delete failed: {}", said(&now));
            Ok(None)
        })
        .await?;
        let listed = self.moto.call(&TABLES, "ListTables", json!({})).await?;
        ensure!(listed["TableNames"] == json!([]), "the table was left behind");
        Ok(())
    }
}

fn said(version: &Snapshot) -> String {
    format!("{}: {}", version.summary(), version.condition("Synced").message)
}
