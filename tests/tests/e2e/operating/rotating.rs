//! `deploy/rotate-password.sh` succeeds only if the new password works.

use std::{fs, os::unix::fs::PermissionsExt, process::Stdio};

use anyhow::{Context, Result};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value as Json, json};
use tokio::process::Command;
use trestle_tests::{Scratch, Stack, examples, tools};

use crate::world::{assert_mentions, story};

/// Runs the script on the example's role. Returns its exit code and all that it printed.
async fn rotate(stack: &Stack, role: &str, key: &str, input: &str) -> Result<(i32, String)> {
    let scratch = Scratch::new()?;
    let (dir, kubectl) = (scratch.path(), tools::pinned("kubectl")?);
    let spy = format!("#!/bin/sh\necho \"$*\" >>\"$HOME/calls\"\nexec '{}' \"$@\"\n", kubectl.display());
    fs::write(dir.join("kubectl"), spy)?;
    fs::set_permissions(dir.join("kubectl"), fs::Permissions::from_mode(0o755))?;
    fs::write(dir.join("input"), input)?;

    let ended = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../deploy/rotate-password.sh"))
        .args(["-n", "default", "-t", "2m", &format!("roles.postgresql.trestle.dev/{role}")])
        .args([&format!("{role}-password"), key])
        .env_clear()
        .env("PATH", format!("{}:/usr/bin:/bin", dir.display()))
        .env("HOME", dir)
        .env("KUBECONFIG", stack.cluster.kubeconfig())
        .stdin(Stdio::from(fs::File::open(dir.join("input"))?))
        .output()
        .await?;
    let said = String::from_utf8([ended.stdout, ended.stderr].concat())?;
    let password = input.trim_end();
    if !password.is_empty() {
        let seen = fs::read_to_string(dir.join("calls"))? + &said;
        assert!(!seen.contains(password) && !seen.contains(&BASE64_STANDARD.encode(password)), "{seen}");
    }
    Ok((ended.status.code().context("it was killed")?, said))
}

#[test]
fn the_script_returns_once_the_password_works_and_fails_with_the_reason_if_it_is_refused() {
    story(async |stack, trestle| {
        let admin = stack.configure_postgres("turned").await?;
        let config = "  providerConfigRef: {kind: ClusterProviderConfig, name: turned}\n";
        let [_, role] = trestle.apply_all(&(examples::role("turned") + config)).await?;
        role.settled().await?;

        let awkward = r#"a "long" one, with $HOME, 100%s and more than base64 puts on one line"#;
        let (code, said) = rotate(stack, "turned", "password", &format!("{awkward}\r\n")).await?;
        assert_eq!(code, 0, "{said}");
        assert!(stack.postgres.logs_in("turned", awkward).await?);

        stack.postgres.sql(&format!("ALTER ROLE {admin} NOCREATEROLE")).await?;
        let (code, said) = rotate(stack, "turned", "password", "third-password").await?;
        assert_eq!(code, 1, "{said}");
        assert_mentions(&said, "permission denied");
        assert!(stack.postgres.logs_in("turned", awkward).await?);

        stack.postgres.sql(&format!("ALTER ROLE {admin} CREATEROLE")).await?;
        let (code, said) = rotate(stack, "turned", "password", "third-password").await?;
        assert_eq!(code, 0, "{said}");
        assert!(stack.postgres.logs_in("turned", "third-password").await?);
        Ok(())
    });
}

#[test]
fn the_script_does_not_call_it_done_when_nothing_can_happen() {
    story(async |stack, trestle| {
        let [_, role] = trestle.apply_all(&examples::role("unturned")).await?;
        role.settled().await?;
        let fails = async |key, input, code, complaint| {
            let (ended, said) = rotate(stack, "unturned", key, input).await?;
            assert_eq!(ended, code, "{said}");
            assert_mentions(&said, complaint);
            anyhow::Ok(())
        };

        fails("password", "\n", 2, "holds no password").await?;
        fails("pasword", "second-password", 1, "does not read the key pasword").await?;
        role.annotate("crossplane.io/paused", "true").await?;
        role.condition("Synced", "False", "ReconcilePaused").await?;
        fails("password", "second-password", 1, "Paused by").await?;
        let untouched = [("password".to_owned(), "first-password".to_owned())];
        assert_eq!(stack.read_secret("unturned-password").await?, Some(untouched.into()));

        role.annotate("crossplane.io/paused", Json::Null).await?;
        for policies in [json!(["Observe", "Create", "Delete"]), json!(["Observe"])] {
            role.patch(json!({"spec": {"managementPolicies": policies}})).await?;
            role.settled().await?;
            fails("password", "second-password", 1, "has not taken the password").await?;
        }
        assert!(stack.postgres.logs_in("unturned", "first-password").await?);
        Ok(())
    });
}
