//! `status` shows an estate to somebody who may only look.

use std::path::Path;

use anyhow::Result;
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Ended, Process, examples, fake::Fault, tools, until};

use crate::world::{assert_mentions, story};

const NAMESPACE: &str = "glance";

fn widget(name: &str, source: Option<&str>) -> Result<String> {
    let mut widget: Json = serde_saphyr::from_str(&examples::rest_object(name))?;
    widget["metadata"]["namespace"] = NAMESPACE.into();
    let named = |name| json!({"apiVersion": widget["apiVersion"], "kind": "Object", "name": name});
    widget["spec"]["dependsOn"] = source.map(named).into_iter().collect();
    Ok(widget.to_string())
}

/// As a plugin of kubectl.
async fn status(dir: &Path, kubeconfig: &Path, args: &[&str]) -> Result<Ended> {
    let mut kubectl = Command::new(tools::pinned("kubectl")?);
    kubectl.env_clear().env("PATH", dir).env("HOME", dir).args(["trestle", "status", "-n", NAMESPACE]);
    Ended::of(kubectl.arg("--kubeconfig").arg(kubeconfig).args(args)).await
}

#[test]
fn a_viewer_sees_the_root_cause_above_what_waits_and_then_sees_it_mended() {
    story(async |stack, trestle| {
        let kubectl = async |line: &str| stack.cluster.kubectl(&Vec::from_iter(line.split(' '))).await;
        kubectl("create namespace glance").await?;
        kubectl("-n glance create serviceaccount viewer").await?;
        // No controller here aggregates the chart's role into `view`, so it is bound itself.
        let roles =
            kubectl("get clusterroles -o name -l rbac.authorization.k8s.io/aggregate-to-view=true").await?;
        for (number, role) in roles.lines().filter_map(|it| it.split_once('/')).enumerate() {
            kubectl(&format!(
                "-n glance create rolebinding view-{number} --clusterrole={} --serviceaccount=glance:viewer",
                role.1
            ))
            .await?;
        }
        let (dir, viewer) = (stack.dir().join(NAMESPACE), stack.cluster.sign_in(NAMESPACE, "viewer").await?);
        std::fs::create_dir(&dir)?;
        std::os::unix::fs::symlink(tools::built("trestle-controller")?, dir.join("kubectl-trestle"))?;

        let fault = stack.rest.traffic.fail("^/glance-root", Fault::saying("over quota"));
        trestle.apply(&widget("glance-fine", None)?).await?.settled().await?;
        let leaf = trestle.apply(&widget("glance-leaf", Some("glance-middle"))?).await?;
        let middle = trestle.apply(&widget("glance-middle", Some("glance-root"))?).await?;
        let root = trestle.apply(&widget("glance-root", None)?).await?;
        root.condition("Ready", "False", "CreateFailed").await?;
        for waiting in [&middle, &leaf] {
            waiting.condition("Synced", "Unknown", "WaitingForReference").await?;
        }

        let shown = status(&dir, &viewer, &["--tree", "--not-ok"]).await?;
        let rows = shown.stdout.lines().filter(|line| line.contains("Object/"));
        let rows = Vec::from_iter(rows.map(|row| Vec::from_iter(row.split_whitespace().take(1)).join(" ")));
        assert_eq!(
            rows,
            ["Object/glance-root", "└─Object/glance-middle", "└─Object/glance-leaf"],
            "{shown:?}"
        );
        assert_mentions(&shown.stdout, "CreateFailed");
        assert!(
            shown.stdout.lines().all(|line| line.chars().count() <= 80 && !line.contains('\x1b')),
            "{}",
            shown.stdout
        );
        assert_eq!(shown.code, 1);
        let json: Json = serde_json::from_str(&status(&dir, &viewer, &["-o", "json"]).await?.stdout)?;
        assert_eq!(json["summary"], json!({"Ready": 1, "Waiting": 2, "Failed": 1}));
        assert_mentions(&status(&dir, &viewer, &["-o", "mermaid"]).await?.stdout, "n3 --> n2\n");

        let watch = Process::new(tools::built("trestle-controller")?, dir.join("watch.log"));
        let watch = watch.args(["status", "--watch", "-n", NAMESPACE]).env("KUBECONFIG", &viewer);
        watch.spawn()?;
        watch.logged("1 Ready, 2 Waiting, 1 Failed").await?;
        drop(fault);
        watch.logged("4 Ready").await?;
        // The viewer may not list the kinds of other tests, and what was not seen is not called well.
        let admin = stack.cluster.kubeconfig();
        let is_well = async || Ok((status(&dir, &admin, &["--not-ok"]).await?.code == 0).then_some(()));
        until("nothing is left to list", is_well).await
    });
}

#[test]
fn bash_completes_commands_and_flags() -> Result<()> {
    let script = r#"source <("$0" completions bash); COMP_WORDS=(trestle-controller status --no); COMP_CWORD=2
        $(complete -p trestle-controller | sed -E 's/.*-F ([^ ]+).*/\1/') trestle-controller --no status; echo "${COMPREPLY[@]}""#;
    let ended = std::process::Command::new("bash")
        .args(["-c", script])
        .arg(tools::built("trestle-controller")?)
        .output()?;
    assert_eq!(String::from_utf8(ended.stdout)?, "--not-ok\n");
    Ok(())
}
