//! upjet's AWS manifests and ProviderConfigs, with the built-in profile, in regions that are not the provider's.

use anyhow::{Context, Result, ensure};
use regex::Regex;
use serde_json::{Value as Json, json};
use trestle_tests::{Object, Pair, Snapshot, Stack, fake::moto::Moto};

use crate::report::Outcome;

const RESOURCES: &str = "aws_vpc,aws_sns_topic";
const ABROAD: &str = "eu-west-1";
const CREDENTIALS: &str =
    "[default]\r\naws_access_key_id = testing\r\naws_secret_access_key = not-a-secret\r\n";

struct Account<'a> {
    stack: &'a Stack,
    trestle: Pair<'a>,
    moto: &'a Moto,
}

pub async fn check(stack: &Stack, moto: &Moto) -> Result<Vec<Outcome>> {
    let trestle =
        moto.serve(stack.pair("regions", RESOURCES).flag("--api-groups", "aws.m.upbound.io")).await?;
    let account = Account { stack, trestle, moto };
    stack.secret("ini", "credentials", CREDENTIALS).await?;
    account.configure("default", json!({})).await?;
    let outcomes = vec![
        Outcome::of("A VPC of another region is adopted", account.adopted().await),
        Outcome::of("One name in two regions", account.namesakes().await),
        Outcome::of("A create of a VPC outlives the controller", account.killed().await),
        Outcome::of("Roles are assumed", account.assumed().await),
    ];
    account.trestle.terminate().await?;
    Ok(outcomes)
}

impl Account<'_> {
    async fn configure(&self, name: &str, over: Json) -> Result<()> {
        let mut spec = json!({
            "credentials": {"source": "Secret", "secretRef": {"namespace": "default", "name": "ini", "key": "credentials"}},
            "endpoint": {"url": {"type": "Static", "static": self.moto.url()}, "services": ["ec2", "iam", "sns", "sts"]},
            "skip_metadata_api_check": true,
        });
        json_patch::merge(&mut spec, &over);
        let (version, kind) = ("aws.m.upbound.io/v1beta1", "ClusterProviderConfig");
        self.stack
            .apply(json!({"apiVersion": version, "kind": kind, "metadata": {"name": name}, "spec": spec}))
            .await
            .map(drop)
    }

    async fn apply(&self, kind: &str, name: &str, external_name: Option<&str>, spec: Json) -> Result<Object> {
        let (service, kind) = kind.split_once('/').context("a service and a kind")?;
        let annotations = Json::from_iter(external_name.map(|it| ("crossplane.io/external-name", it)));
        let (version, metadata) = (
            format!("{service}.aws.m.upbound.io/v1beta1"),
            json!({"name": name, "annotations": annotations}),
        );
        self.trestle
            .apply(
                &json!({"apiVersion": version, "kind": kind, "metadata": metadata, "spec": spec}).to_string(),
            )
            .await
    }

    async fn vpcs(&self, cidr: &str) -> Result<Vec<String>> {
        let query = format!("Action=DescribeVpcs&Filter.1.Name=cidr&Filter.1.Value.1={cidr}");
        let listed = self.moto.ec2(ABROAD, &query).await?;
        Ok(Regex::new("<vpcId>(.*?)</vpcId>")?.captures_iter(&listed).map(|it| it[1].to_owned()).collect())
    }

    async fn adopted(&self) -> Result<()> {
        let cidr = "10.1.0.0/16";
        self.moto.ec2(ABROAD, &format!("Action=CreateVpc&CidrBlock={cidr}")).await?;
        let (before, spec) =
            (self.vpcs(cidr).await?, json!({"forProvider": {"region": ABROAD, "cidrBlock": cidr}}));
        let vpc = self.apply("ec2/VPC", "adopted", before.first().map(String::as_str), spec).await?;
        let ids = [ready(&vpc).await?.external_name().to_owned()];
        ensure!(before == ids && self.vpcs(cidr).await? == ids, "it has {ids:?}, and there was {before:?}");
        vpc.delete().await?;
        vpc.gone().await?;
        ensure!(self.vpcs(cidr).await?.is_empty(), "it was left behind");
        Ok(())
    }

    async fn namesakes(&self) -> Result<()> {
        let topic = async |name, spec| self.apply("sns/Topic", name, Some("alerts"), spec).await;
        for (name, region) in [("home", "us-east-1"), ("abroad", ABROAD)] {
            ready(&topic(name, json!({"forProvider": {"region": region}})).await?).await?;
        }
        let twin =
            topic("twin", json!({"managementPolicies": ["Observe"], "forProvider": {"region": ABROAD}}))
                .await?;
        let arn = ready(&twin).await?.text("/status/atProvider/arn").to_owned();
        ensure!(arn.contains(ABROAD), "the observer shows {arn}");
        let rival = topic("rival", json!({"forProvider": {"region": ABROAD}})).await?.concluded().await?;
        ensure!(rival.is("Stalled", "True", "Conflict"), "a second manager is {}", rival.summary());
        Ok(())
    }

    async fn killed(&self) -> Result<()> {
        let cidr = "10.2.0.0/16";
        self.moto.set_paused(true)?;
        let started = async {
            let vpc = self
                .apply(
                    "ec2/VPC",
                    "killed",
                    None,
                    json!({"forProvider": {"region": ABROAD, "cidrBlock": cidr}}),
                )
                .await?;
            vpc.condition("AsyncOperation", "False", "Ongoing").await?;
            self.trestle.controller.kill().await.map(|()| vpc)
        };
        let started = started.await;
        self.moto.set_paused(false)?;
        let vpc = started?;
        self.trestle.start_controller().await?;
        let (ids, made) = ([vpc.settled().await?.external_name().to_owned()], self.vpcs(cidr).await?);
        ensure!(made == ids, "it has {ids:?}, and the cloud {made:?}");
        Ok(())
    }

    /// moto puts a session into the account of its role.
    async fn assumed(&self) -> Result<()> {
        let role = |account| format!("arn:aws:iam::{account}:role/trestle");
        let chain = json!([{"roleARN": role("111111111111")}, {"roleARN": role("222222222222"), "externalID": "partner"}]);
        self.stack.secret("jwt", "token", "header.claims.signature").await?;
        let token =
            json!({"source": "Secret", "secretRef": {"namespace": "default", "name": "jwt", "key": "token"}});
        let web = json!({"source": "WebIdentity", "secretRef": null, "webIdentity": {"roleARN": role("333333333333"), "tokenConfig": token}});
        for (name, account, over) in [
            ("chain", "222222222222", json!({"assumeRoleChain": chain})),
            ("web", "333333333333", json!({"credentials": web})),
        ] {
            self.configure(name, over).await?;
            let spec = json!({"providerConfigRef": {"kind": "ClusterProviderConfig", "name": name}, "forProvider": {"region": ABROAD}});
            let arn = ready(&self.apply("sns/Topic", name, None, spec).await?)
                .await?
                .text("/status/atProvider/arn")
                .to_owned();
            ensure!(arn.contains(account), "{name} made {arn}");
        }
        Ok(())
    }
}

async fn ready(object: &Object) -> Result<Snapshot> {
    let now = object
        .until("is Ready, or fails", |now| now.is_settled() || now.condition("Synced").status == "False")
        .await?;
    ensure!(now.is_settled(), "{}: {}", now.summary(), now.condition("Synced").message);
    Ok(now)
}
