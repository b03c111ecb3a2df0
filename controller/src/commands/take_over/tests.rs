//! The steps and the refusals, on a made-up cluster. `make test-peers` runs them against Crossplane.

use serde_json::{Value as Json, json};

use super::refusals;
use super::steps::{Step, steps};
use super::survey::{Item, Survey, addressed};
use crate::cluster::{Address, Request};
use crate::object::{Object, PAUSED, TAKE_OVER, WAS_PAUSED};

const NETWORKS: &str = "networks.net.acme.io";
const CONFIGS: &str = "providerconfigs.acme.io";
const UNSERVED: &str = "routers.net.acme.io";

/// Its UID is its kind and name.
fn item(kind: &str, name: &str, owners: &[&str], mut rest: Json) -> Item {
    let owner = |uid: &&str| {
        let (kind, name) = uid.split_once('/').unwrap();
        json!({"apiVersion": "pkg.crossplane.io/v1", "kind": kind, "name": name, "uid": uid})
    };
    let owners: Vec<_> = owners.iter().map(owner).collect();
    let metadata =
        json!({"name": name, "uid": format!("{kind}/{name}"), "generation": 1, "ownerReferences": owners});
    json_patch::merge(&mut rest, &json!({"metadata": metadata}));
    let api = if kind == "Network" { "net.acme.io/v1" } else { "pkg.crossplane.io/v1" };
    addressed(vec![Object(rest)], &Address::new(api, "networks", None, ""), kind).remove(0)
}

/// A package with a family and an inactive revision, and another provider beside them.
fn cluster() -> Survey {
    let mut cluster = Survey { anchor: "Namespace/kube-system".into(), ..Survey::default() };
    for (package, revision, holds, needs) in [
        ("family", "family-1", &[CONFIGS][..], None),
        ("net", "net-2", &[NETWORKS, UNSERVED], Some("registry/family")),
        ("other", "other-1", &["things.other.io"], None),
    ] {
        let (provider, uid) = (format!("Provider/{package}"), format!("ProviderRevision/{revision}"));
        let spec = json!({"spec": {"package": format!("registry/{package}:v1")}});
        cluster.providers.push(item("Provider", package, &[], spec));
        let held: Vec<_> = holds.iter().map(|name| json!({"name": name})).collect();
        let rest = json!({"metadata": {"labels": {"pkg.crossplane.io/package": package}}, "status": {"objectRefs": held}});
        cluster.revisions.push(item("ProviderRevision", revision, &[&provider], rest));
        let needs = Vec::from_iter(needs.map(|source| json!({"package": source})));
        let source = format!("registry/{package}");
        cluster
            .lock
            .push(json!({"name": revision, "kind": "Provider", "source": source, "dependencies": needs}));
        for name in holds {
            cluster.crds.push(item("CustomResourceDefinition", name, &[&uid], json!({})));
            cluster.definitions.extend(
                (*name != CONFIGS).then(|| item("ManagedResourceDefinition", name, &[&uid], json!({}))),
            );
        }
        let labels = json!({"pkg.crossplane.io/revision": revision});
        let status = json!({"observedGeneration": 1, "replicas": 1, "readyReplicas": 1});
        let rest = json!({"spec": {"replicas": 1, "selector": {"matchLabels": labels}}, "status": status});
        cluster.deployments.push(item("Deployment", revision, &[&uid], rest));
        cluster.pods.push(item("Pod", revision, &[], json!({"metadata": {"labels": labels}})));
    }
    let inactive = json!({"metadata": {"labels": {"pkg.crossplane.io/package": "net"}}});
    cluster.revisions.push(item("ProviderRevision", "net-1", &["Provider/net"], inactive));
    cluster.objects.push(item("Network", "live", &[], json!({})));
    cluster.objects.push(item(
        "Network",
        "resting",
        &[],
        json!({"metadata": {"annotations": {PAUSED: "true"}}}),
    ));
    cluster
}

fn survey(cluster: &Survey) -> Survey {
    Survey { served: [NETWORKS.into(), CONFIGS.into()].into(), ..cluster.clone() }.narrowed()
}

fn lists(cluster: &mut Survey) -> [&mut Vec<Item>; 7] {
    let Survey { providers, revisions, definitions, crds, deployments, pods, objects, .. } = cluster;
    [providers, revisions, definitions, crds, deployments, pods, objects]
}

/// Does the step for its first item alone, as a run that is killed at once would.
fn advance(cluster: &mut Survey, step: &Step) {
    let (item, uid) = (step.items[0], step.items[0].object.uid());
    let patch = match step.write.map(|write| write(step.survey, item)) {
        Some(Request::Merge(patch)) => patch,
        Some(_) => json!({"metadata": {"deletionTimestamp": "now"}}),
        None if item.kind == "Deployment" => json!({"status": {"replicas": null, "readyReplicas": null}}),
        None if item.kind == "Pod" || item.object.is_deleting() => {
            cluster
                .lock
                .retain(|entry| entry["name"] != item.object.name() || item.kind != "ProviderRevision");
            for list in lists(cluster) {
                list.retain(|it| it.object.uid() != uid);
                // The CRDs keep their references, as when Crossplane has put them back.
                for it in list.iter_mut().filter(|it| it.kind != "CustomResourceDefinition") {
                    let owners: Vec<_> = it.object.owners().filter(|owner| owner["uid"] != uid).collect();
                    it.object.0["metadata"]["ownerReferences"] = json!(owners);
                }
            }
            return;
        }
        None => json!({"status": {"conditions": [{"type": "Synced", "reason": "ReconcilePaused"}]}}),
    };
    let mut all = lists(cluster).into_iter().flatten();
    json_patch::merge(&mut all.find(|it| it.object.uid() == uid).unwrap().object.0, &patch);
}

fn names(items: &[Item]) -> Vec<&str> {
    items.iter().map(|it| it.object.name()).collect()
}

#[test]
fn killed_after_every_write_it_still_frees_the_family_in_a_safe_order_and_touches_nothing_else() {
    let (mut cluster, mut deleted) = (cluster(), Vec::new());
    for round in 0.. {
        assert!(round < 100, "it does not end");
        let now = survey(&cluster);
        assert_eq!(refusals::of(&now), [""; 0]);
        let Some(step) = steps(&now).into_iter().next() else { break };
        if step.title.starts_with("Delete") {
            assert!(now.crds.iter().all(|crd| crd.is_owned_by(&now.anchor)), "{step}");
            assert!(
                now.providers.iter().chain(&now.objects).all(|it| it.object.condition("Synced").is_some())
            );
            deleted.push(step.items[0].to_string());
        }
        let upjet_runs = cluster.pods.len() > 1;
        assert!(!upjet_runs || deleted.is_empty() || cluster.objects.iter().all(Item::is_paused), "{step}");
        advance(&mut cluster, &step);
    }
    let expected = [
        "Provider/net",
        "ProviderRevision/net-1",
        "ProviderRevision/net-2",
        "Provider/family",
        "ProviderRevision/family-1",
        "ManagedResourceDefinition/networks.net.acme.io",
        "ManagedResourceDefinition/routers.net.acme.io",
    ];
    assert_eq!(deleted, expected);
    assert_eq!([&cluster.providers, &cluster.pods].map(|it| names(it)), [["other"], ["other-1"]]);
    let owned: Vec<_> = cluster.crds.iter().map(|crd| crd.object.owners().count()).collect();
    assert_eq!(owned, [0, 0, 0, 1]);
    let marks: Vec<_> = cluster.objects.iter().map(|it| it.object.label(TAKE_OVER)).collect();
    assert_eq!(marks, [Some("paused"), Some(WAS_PAUSED)]);
    assert!(!cluster.deployments.iter().any(Item::is_marked));
}

#[test]
fn an_object_that_appears_halfway_is_paused_before_anything_else_is_deleted() {
    let mut cluster = cluster();
    while cluster.providers.len() == 3 {
        let now = survey(&cluster);
        advance(&mut cluster, &steps(&now)[0]);
    }
    cluster.objects.push(item("Network", "late", &[], json!({})));
    assert_eq!(steps(&survey(&cluster))[0].to_string(), "Pause the objects: Network/late");
}

#[test]
fn a_upjet_that_is_down_is_not_waited_for() {
    let waits =
        |cluster: &Survey| steps(&survey(cluster)).iter().any(|it| it.title.contains("upjet has seen"));
    let mut cluster = cluster();
    assert!(waits(&cluster));
    cluster.deployments[1].object.0["status"]["readyReplicas"] = json!(0);
    assert!(!waits(&cluster));
}

#[test]
fn a_revision_that_has_lost_its_status_is_found_by_what_it_owns() {
    let mut cluster = cluster();
    cluster.revisions.iter_mut().for_each(|it| it.object.0["status"] = Json::Null);
    let found = survey(&cluster);
    assert_eq!(
        [&found.providers, &found.deployments].map(|it| names(it)),
        [["family", "net"], ["family-1", "net-2"]]
    );
}

#[track_caller]
fn assert_refused(change: impl FnOnce(&mut Survey), words: &[&str]) {
    let mut cluster = cluster();
    change(&mut cluster);
    let refusals = refusals::of(&survey(&cluster));
    assert!(refusals.len() == 1 && words.iter().all(|word| refusals[0].contains(word)), "{refusals:?}");
}

#[test]
fn a_provider_that_something_would_install_again_is_refused_with_the_fix() {
    let marked = |metadata: Json| {
        move |it: &mut Survey| json_patch::merge(&mut it.providers[1].object.0["metadata"], &metadata)
    };
    assert_refused(
        marked(json!({"annotations": {"argocd.argoproj.io/tracking-id": "infra"}})),
        &[
            "Argo CD (infra)",
            "kubectl annotate providers.pkg.crossplane.io net argocd.argoproj.io/tracking-id-",
        ],
    );
    assert_refused(
        marked(json!({"labels": {"kustomize.toolkit.fluxcd.io/name": "infra"}})),
        &["Flux", "kubectl label"],
    );
    assert_refused(marked(json!({"ownerReferences": [{"kind": "XCluster", "name": "a"}]})), &["XCluster/a"]);
    for (kind, fix) in [("Configuration", "without that dependency"), ("Provider", "--resources")] {
        let entry = json!({"name": "x", "kind": kind, "source": "registry/x", "dependencies": [{"package": "registry/family"}]});
        assert_refused(|it| it.lock.push(entry), &["Provider/family", "registry/x", fix]);
    }
    for args in [
        json!(["core", "init", "--provider", "registry/net:v0"]),
        json!(["--provider=registry/net@sha256:0"]),
    ] {
        let pod = json!({"spec": {"template": {"spec": {"initContainers": [{"args": args}]}}}});
        assert_refused(
            |it| it.deployments.push(item("Deployment", "crossplane", &[], pod)),
            &["provider.packages"],
        );
    }
}

#[test]
fn what_would_block_it_halfway_is_refused() {
    let usage = |name: &str| {
        let of =
            json!({"apiVersion": "pkg.crossplane.io/v1", "kind": "Provider", "resourceRef": {"name": name}});
        item("ClusterUsage", name, &[], json!({"spec": {"of": of}}))
    };
    assert_refused(
        |it| it.usages = vec![usage("other"), usage("net")],
        &["ClusterUsage/net keeps Provider/net"],
    );
    let paused = json!({PAUSED: "true"});
    assert_refused(|it| it.revisions[3].object.0["metadata"]["annotations"] = paused, &["net-1 is paused"]);
    let creating = json!({"conditions": [{"type": "Ready", "reason": "Creating"}]});
    assert_refused(
        |it| it.objects[0].object.0["status"] = creating,
        &["Network/live is still being created"],
    );
    let leave_a_member_out = |it: &mut Survey| {
        it.lock.pop();
        let member = json!({"metadata": {"labels": {"pkg.crossplane.io/provider-family": "f"}}, "spec": {"desiredState": "Active"}});
        it.revisions.iter_mut().for_each(|revision| json_patch::merge(&mut revision.object.0, &member));
    };
    assert_refused(leave_a_member_out, &["Provider/other is of the same family"]);
    let shared = item("CustomResourceDefinition", UNSERVED, &["ProviderRevision/other-1"], json!({}));
    assert_refused(|it| it.crds[2] = shared, &["also owned by ProviderRevision/other-1"]);
}
