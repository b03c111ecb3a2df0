//! What the Helm chart renders, as the API server judges it. No pod runs here: `make test-pod` does that.

use std::{collections::BTreeSet, fs};

use anyhow::{Context, Result};
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Stack, chart, output, tools};

use crate::world::{assert_mentions, run, stack, story};

const NAMESPACE: &str = "chart";

/// The release `trestle`, from a provider's example with `changes` laid over it.
async fn render(provider: &str, changes: Json) -> Result<Vec<Json>> {
    let example = chart::example(provider).display().to_string();
    chart::render(&["trestle", "--namespace", NAMESPACE, "--values", &example], &changes).await
}

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

/// The pod that the release's Deployment or StatefulSet would make.
fn pod(manifests: &[Json]) -> Json {
    let workload = manifests.iter().find(|it| it["apiVersion"] == "apps/v1").expect("a workload");
    let mut spec = workload["spec"]["template"]["spec"].clone();
    for claim in items(&workload["spec"]["volumeClaimTemplates"]) {
        let name = &claim["metadata"]["name"];
        let volumes = spec["volumes"].as_array_mut().expect("volumes");
        volumes.push(json!({"name": name, "persistentVolumeClaim": {"claimName": name}}));
    }
    let mut metadata = workload["spec"]["template"]["metadata"].clone();
    (metadata["name"], metadata["namespace"]) = (json!("trestle"), json!(NAMESPACE));
    json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec})
}

/// A namespace that enforces `restricted`, and CRDs with the Prometheus operator's names and no schema.
async fn prepare_cluster(stack: &Stack) -> Result<()> {
    let labels = json!({"pod-security.kubernetes.io/enforce": "restricted"});
    let metadata = json!({"name": NAMESPACE, "labels": labels});
    stack.apply(json!({"apiVersion": "v1", "kind": "Namespace", "metadata": metadata})).await?;
    let metadata = json!({"name": "trestle", "namespace": NAMESPACE});
    stack.apply(json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": metadata})).await?;
    for (kind, plural) in [("PodMonitor", "podmonitors"), ("PrometheusRule", "prometheusrules")] {
        let anything = json!({"type": "object", "x-kubernetes-preserve-unknown-fields": true});
        let crd = json!({
            "apiVersion": "apiextensions.k8s.io/v1",
            "kind": "CustomResourceDefinition",
            "metadata": {"name": format!("{plural}.monitoring.coreos.com")},
            "spec": {
                "group": "monitoring.coreos.com",
                "scope": "Namespaced",
                "names": {"kind": kind, "plural": plural},
                "versions": [{"name": "v1", "served": true, "storage": true, "schema": {"openAPIV3Schema": anything}}],
            },
        });
        stack.apply(crd).await?;
        // Applying waits until the kind is served.
        let metadata = json!({"name": "first", "namespace": NAMESPACE});
        stack
            .apply(json!({"apiVersion": "monitoring.coreos.com/v1", "kind": kind, "metadata": metadata}))
            .await?;
    }
    Ok(())
}

/// Every optional part of the pod at once.
fn everything() -> Json {
    let claim = |name| json!({"persistentVolumeClaim": {"claimName": name}});
    json!({
        "providers": {
            "mirror": {"volume": claim("mirror")},
            "images": [{"image": "providers:1", "path": "/plugins"}],
            "volume": claim("providers"),
        },
        "image": {"tag": "1", "pullSecrets": [{"name": "registry"}]},
        "controller": {
            "adoptByName": true,
            "takeOverCrds": true,
            "watchSelector": "shard in (a, b)",
            "trustNamespaces": ["team-*"],
            "extraArgs": ["--lost-after=1h"],
            "env": [{"name": "RUST_LOG", "value": "debug"}],
            "volumeMounts": [{"name": "credentials", "mountPath": "/credentials"}],
        },
        "volumes": [{"name": "credentials", "secret": {"secretName": "credentials"}}],
        "podLabels": {"team": "platform"},
        "podAnnotations": {"team": "platform"},
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "tolerations": [{"key": "platform", "operator": "Exists"}],
    })
}

#[test]
fn the_chart_passes_helm_lint_with_each_example() {
    run(async {
        for provider in ["aws", "azurerm", "google", "yandex"] {
            let example = chart::example(provider).display().to_string();
            let report = chart::helm(&["lint", "--strict", "--values", &example], &json!({})).await?;
            assert_mentions(&report, "0 chart(s) failed");
        }
        Ok(())
    });
}

#[test]
fn every_variant_is_accepted_by_the_api_server_and_its_pod_is_restricted() {
    let stack = stack();
    run(async {
        prepare_cluster(stack).await?;
        let images = json!([{"image": "providers:1", "path": "/plugins"}]);
        let volume = json!({"persistentVolumeClaim": {"claimName": "providers"}});
        let pinned = json!([{"source": "example.com/acme/acme", "version": "1.0.0", "hashes": ["h1:abc="]}]);
        let monitoring = json!({"enabled": true, "labels": {"release": "prometheus"}});
        let variants = [
            ("azurerm", json!({}), "AzureADTokenExchange"),
            ("yandex", json!({}), "yandex-cloud/yandex"),
            ("yandex", json!({"journal": {"persistent": true, "storageClass": "fast"}}), "StatefulSet"),
            ("yandex", json!({"providers": {"download": [], "images": images}}), "providers:1"),
            ("yandex", json!({"providers": {"download": [], "volume": volume}}), "claimName"),
            ("yandex", json!({"providers": {"mirror": {"url": "https://example.com/"}}}), "network_mirror"),
            ("yandex", json!({"providers": {"download": pinned}}), "h1:abc="),
            ("yandex", json!({"profiles": {"mine.yaml": "format: 1\nprovider: yandex\n"}}), "--profile="),
            ("yandex", json!({"podMonitor": monitoring, "alerts": monitoring}), "TrestleHasNoLeader"),
            ("azurerm", everything(), "--watch-selector=shard in (a, b)"),
        ];
        for (provider, changes, effect) in variants {
            let mut manifests = render(provider, changes.clone()).await?;
            assert_mentions(&json!(manifests).to_string(), effect);
            manifests.push(pod(&manifests));
            for manifest in &manifests {
                stack.cluster.dry_run(manifest).await.with_context(|| format!("with {changes}"))?;
            }
        }

        let mut lax = pod(&render("yandex", json!({})).await?);
        lax["spec"]["securityContext"] = json!({});
        let refusal = stack.cluster.dry_run(&lax).await.unwrap_err();
        assert_mentions(&format!("{refusal:#}"), "violates PodSecurity");
        Ok(())
    });
}

#[test]
fn only_the_controller_has_the_api_token_and_only_the_bridge_has_azures() {
    run(async {
        let spec = &pod(&render("azurerm", everything()).await?)["spec"];
        assert_eq!(spec["automountServiceAccountToken"], false);

        let mut tokens = Vec::new();
        for container in items(&spec["initContainers"]).chain(items(&spec["containers"])) {
            assert_eq!(container["securityContext"]["readOnlyRootFilesystem"], true, "{container}");
            for mount in items(&container["volumeMounts"]) {
                let volumes = items(&spec["volumes"]).filter(|volume| volume["name"] == mount["name"]);
                let sources = volumes.flat_map(|volume| items(&volume["projected"]["sources"]));
                for token in sources.filter_map(|source| source.get("serviceAccountToken")) {
                    tokens.push(json!([
                        container["name"],
                        token["audience"],
                        mount["mountPath"],
                        token["path"]
                    ]));
                }
            }
        }
        // The first path is where the azurerm profile's `OIDCTokenFile` looks.
        let expected = [
            json!([
                "bridge",
                "api://AzureADTokenExchange",
                "/var/run/secrets/azure/tokens",
                "azure-identity-token"
            ]),
            json!(["controller", null, "/var/run/secrets/kubernetes.io/serviceaccount", "token"]),
        ];
        assert_eq!(tokens, expected);
        Ok(())
    });
}

/// An example's `resourceTypes`, joined as for `--resources`, and its `apiGroups`.
fn types_and_groups(provider: &str) -> Result<(String, BTreeSet<String>)> {
    let mut values: Json = serde_saphyr::from_str(&fs::read_to_string(chart::example(provider))?)?;
    let types: Vec<String> = serde_json::from_value(values["resourceTypes"].take())?;
    Ok((types.join(","), serde_json::from_value(values["apiGroups"].take())?))
}

#[test]
fn the_examples_name_exactly_the_groups_of_their_crds() {
    story(async |_, trestle| {
        let (types, groups) = types_and_groups("azurerm")?;
        let bridge = format!("unix://{}", trestle.socket().display());
        let crds = async |format| {
            let mut controller = Command::new(tools::built("trestle-controller")?);
            controller.env_clear().args(["crds", "-o", format, "--bridge", &bridge, "--resources", &types]);
            output(&mut controller).await
        };
        let mut printed = BTreeSet::new();
        for line in crds("json").await?.lines() {
            let crd: Json = serde_json::from_str(line)?;
            printed.extend(crd["spec"]["group"].as_str().map(str::to_owned));
        }
        assert_eq!(groups, printed);
        assert_eq!(chart::api_groups(&types, &[])?, printed);

        let values: Json = serde_saphyr::from_str(&crds("values").await?)?;
        assert_eq!(
            values,
            json!({"apiGroups": groups, "resourceTypes": BTreeSet::from_iter(types.split(','))})
        );
        render("yandex", values).await?;

        // The tests lack this provider's binary, so its profile answers.
        let (types, groups) = types_and_groups("yandex")?;
        assert_eq!(groups, chart::api_groups(&types, &[])?);
        Ok(())
    });
}

#[test]
fn viewers_may_read_the_kinds_and_editors_and_crossplane_may_write_them() {
    run(async {
        let aggregated = async |changes| {
            let mut roles = json!({});
            for role in render("azurerm", changes).await?.iter().filter(|it| it["kind"] == "ClusterRole") {
                for (label, value) in role["metadata"]["labels"].as_object().into_iter().flatten() {
                    if label.contains("aggregate-to") && value == "true" {
                        roles[label] = role["rules"].clone();
                    }
                }
            }
            anyhow::Ok(roles)
        };
        let groups = ["azure.upbound.io", "network.azure.upbound.io"];
        let rules = |verbs: &[&str]| json!([{"apiGroups": groups, "resources": ["*"], "verbs": verbs}]);
        let write =
            rules(&["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection"]);
        let expected = json!({
            "rbac.authorization.k8s.io/aggregate-to-view": rules(&["get", "list", "watch"]),
            "rbac.authorization.k8s.io/aggregate-to-edit": write,
            "rbac.crossplane.io/aggregate-to-view": rules(&["get", "list", "watch"]),
            "rbac.crossplane.io/aggregate-to-edit": write,
            "rbac.crossplane.io/aggregate-to-admin": write,
            "rbac.crossplane.io/aggregate-to-crossplane": write,
        });
        assert_eq!(aggregated(json!({"apiGroups": groups})).await?, expected);
        assert_eq!(aggregated(json!({"rbac": {"aggregate": false}})).await?, json!({}));
        Ok(())
    });
}

#[test]
fn a_controller_has_the_rights_that_it_needs_and_no_more() {
    let stack = stack();
    run(async {
        let trestle = stack.pair("confined", "random_password").prepare().await?;
        let answers = [
            (true, "patch", "random.trestle.dev", "passwords", "default"),
            (false, "create", "random.trestle.dev", "passwords", "default"),
            (false, "delete", "random.trestle.dev", "passwords", "default"),
            (false, "get", "azure.m.upbound.io", "resourcegroups", "default"),
            (true, "delete", "", "secrets", "trestle-confined"),
            (false, "delete", "", "secrets", "default"),
            (false, "create", "", "pods", "trestle-confined"),
            (false, "update", "coordination.k8s.io", "leases", "default"),
            (false, "delete", "apiextensions.k8s.io", "customresourcedefinitions", ""),
        ];
        for (allowed, verb, group, resource, namespace) in answers {
            let request = json!({"verb": verb, "group": group, "resource": resource, "namespace": namespace});
            assert_eq!(trestle.may(&request).await?, allowed, "{request}");
        }
        Ok(())
    });
}

#[test]
fn bad_values_are_refused_with_the_name_of_the_value() {
    run(async {
        let download = |entries: Json| json!({"providers": {"download": entries}});
        let pinned = |source| json!({"source": source, "version": "1.0.0", "hashes": ["h1:abc="]});
        let mirror = |mirror: Json| json!({"providers": {"mirror": mirror}});
        let mistakes = [
            (json!({"resourceTypes": []}), "/resourceTypes"),
            (json!({"apiGroups": []}), "/apiGroups"),
            (json!({"apiGroups": ["*"]}), "/apiGroups/0"),
            (json!({"apiGroups": ["rbac.authorization.k8s.io"]}), "a group of Kubernetes itself"),
            (json!({"bridge": {"debugPort": 8080}}), "give bridge.debugPort another"),
            (json!({"replicaCount": 2}), "'replicaCount' not allowed"),
            (json!({"journal": {"persistant": true}}), "'persistant' not allowed"),
            (json!({"controller": {"approval": "sometimes"}}), "one of 'replace', 'always', 'never'"),
            (json!({"controller": {"poll": 600}}), "/controller/poll"),
            (download(json!([])), "at least one of providers.download"),
            (
                download(json!([{"source": "acme/acme", "version": "~> 4.0"}])),
                "/providers/download/0/version",
            ),
            (download(json!([pinned("acme/acme")])), "with its host"),
            (
                download(json!([pinned("example.com/a/a"), {"source": "b/b", "version": "1.0.0"}])),
                "or for none",
            ),
            (mirror(json!({"url": "http://example.com/"})), "/providers/mirror/url"),
            (mirror(json!({"url": "https://example.com/", "volume": {"emptyDir": {}}})), "not both"),
        ];
        for (changes, cause) in mistakes {
            let refusal = render("azurerm", changes.clone()).await.err();
            assert_mentions(&refusal.with_context(|| format!("{changes} was accepted"))?.to_string(), cause);
        }
        Ok(())
    });
}
