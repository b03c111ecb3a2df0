use serde_json::{Value as Json, json};

use super::estate::Estate;
use super::row::Row;
use super::table::{Layout, mermaid, text};
use crate::api::Names;
use crate::object::Object;

const THEN: &str = "2030-01-01T00:00:00Z";

fn row(name: &str, synced: &str, sources: &[&str], more: Json) -> (crate::object::Key, Row) {
    let [group, kind, plural, version] = ["acme.io", "Disk", "disks", "v1"].map(str::to_owned);
    let [status, reason, message] = <[&str; 3]>::try_from(Vec::from_iter(synced.splitn(3, '/'))).unwrap();
    let condition = |kind, reason| json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": THEN, "observedGeneration": 1});
    let source =
        |name: &&str| if name.contains('/') { name.to_string() } else { format!("Disk.acme.io/team/{name}") };
    let ready = if status == "False" { "UpdateFailed" } else { "Available" };
    let mut object = json!({
        "metadata": {"name": name, "namespace": "team", "generation": 1},
        "status": {
            "conditions": [condition("Synced", reason), condition("Ready", ready)],
            "dependsOn": Vec::from_iter(sources.iter().map(source)),
        },
    });
    json_patch::merge(&mut object, &more);
    Row::entry(&Names { group, kind, plural, version, namespaced: true }, &Object(object))
}

fn layout() -> Layout {
    Layout { width: 80, namespaces: false, now: "2030-01-01T00:05:00Z".parse().unwrap() }
}

fn plain(estate: &Estate, as_tree: bool) -> String {
    anstream::adapter::strip_str(&text(estate, as_tree, &layout())).to_string()
}

const READY: &str = "True/ReconcileSuccess/";
const WAITS: &str = "Unknown/WaitingForReference/It waits.";

fn estate() -> Estate {
    let running =
        json!({"status": {"lastOperation": {"state": "Running", "type": "Update", "startedAt": THEN}}});
    let secret = json!({"spec": {"writeConnectionSecretToRef": {"name": "key"}}});
    let mut estate = Estate::new(
        [
            row("app", WAITS, &["base", "Secret./team/key"], json!({})),
            row("base", READY, &[], json!({})),
            row("busy", "Unknown/ReconcilePending/", &["base"], running),
            row("edited", READY, &["base"], json!({"metadata": {"generation": 2}})),
            row("orphan", WAITS, &["nobody"], json!({})),
            row("vault", "False/ReconcileError/update failed: \x1b[31mquota", &["base"], secret),
        ]
        .into(),
    );
    estate.add_missing(|_| true);
    estate
}

#[test]
fn a_root_cause_is_above_what_waits_for_it() {
    let expected = "\
OBJECT         STATE    REASON               FOR  OPERATION
Disk/base      Ready                         5m
├─Disk/busy    Working  ReconcilePending     5m   Update 5m
├─Disk/edited  Waiting  NotReconciledYet
└─Disk/vault   Failed   UpdateFailed         5m
  │   update failed:  [31mquota
  └─Disk/app   Waiting  WaitingForReference  5m
Disk/nobody    Missing
└─Disk/orphan  Waiting  WaitingForReference  5m

1 Ready, 1 Working, 3 Waiting, 1 Failed, 1 Missing.
";
    assert_eq!(plain(&estate(), true), expected);
    let chart = mermaid(&estate(), &layout());
    assert!(
        chart.contains("n6[\"Disk/vault<br>Failed UpdateFailed\"]:::Failed\n")
            && chart.contains("n6 --> n0\n"),
        "{chart}"
    );
}

#[test]
fn a_deletion_is_beneath_the_dependent_that_holds_it() {
    let rows =
        [row("a", "Unknown/WaitingForDependents/", &[], json!({})), row("b", READY, &["a"], json!({}))];
    let estate = Estate::new(rows.into());
    assert_eq!(
        Vec::from_iter(estate.tree().iter().map(|(row, way)| (&*row.key.name, way.len()))),
        [("b", 0), ("a", 1)]
    );
}

#[test]
fn long_chains_cycles_names_and_messages_stay_within_the_width_and_lose_no_object() {
    let failed = format!("False/ReconcileError/first {}last", "word ".repeat(500));
    let name = |number: usize| format!("a-disk-with-a-rather-long-name-{}", number % 1000);
    let plan = json!({"status": {"plan": {"id": "1", "action": "Replace"}}});
    let ring = (0..1000).map(|number| row(&name(number), &failed, &[&name(number + 1)], plan.clone()));
    let estate = Estate::new(ring.chain(estate().rows).collect());
    for shown in [plain(&estate, false), plain(&estate, true)] {
        assert_eq!(shown.lines().find(|line| line.chars().count() > 80), None);
        assert_eq!(["Disk/a-disk", "first", "last"].map(|word| shown.matches(word).count()), [1000; 3]);
    }
}
