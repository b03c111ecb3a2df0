//! Both programs explain themselves, take their flags from the environment, and say how they ended.

use std::{net::TcpListener, process::Command};

use anyhow::Result;
use regex::Regex;
use trestle_tests::{Process, Scratch, tools};

use super::{json_lines, page};
use crate::world::{assert_mentions, run};

/// The exit code, standard output and standard error of a command line, with no environment but `variables`.
fn call(line: &str, variables: &[(&str, &str)]) -> Result<(Option<i32>, String, String)> {
    let words: Vec<_> = line.split(' ').collect();
    let mut command = Command::new(tools::built(words[0])?);
    let ended = command.args(&words[1..]).env_clear().envs(variables.iter().copied()).output()?;
    Ok((ended.status.code(), String::from_utf8(ended.stdout)?, String::from_utf8(ended.stderr)?))
}

#[test]
fn every_flag_is_on_its_page_with_its_variable_and_its_default() -> Result<()> {
    let (flag, note) =
        (Regex::new(r"(?m)^ {2,6}(?:-\w, )?--")?, Regex::new(r"\[(?:env|default): ([^=\]]+)")?);
    let subcommand = Regex::new(r"(?m)^  ([a-z-]+) ")?;
    for (program, name) in [("trestle-controller", "reference.md"), ("trestle-bridge", "bridge.md")] {
        let (manual, (code, help, _)) = (page(name)?, call(&format!("{program} --help"), &[])?);
        assert_eq!(code, Some(0));
        let mut checked = 0;
        for command in subcommand.captures_iter(&help).filter(|command| &command[1] != "help") {
            let (_, help, _) = call(&format!("{program} {} --help", &command[1]), &[])?;
            for entry in flag.split(&help).skip(1).filter(|entry| !entry.starts_with("help")) {
                let flag = entry.split_whitespace().next().unwrap_or_default();
                let is_its_row = |row: &str| {
                    [' ', '`'].iter().any(|end| row.starts_with(&format!("| `--{flag}{end}")))
                        && note.captures_iter(entry).all(|word| row.contains(&format!("`{}`", &word[1])))
                };
                assert!(manual.lines().any(is_its_row), "docs/{name} has no row for --{entry}");
                checked += 1;
            }
        }
        assert!(checked > 10, "only {checked} flags were found in the help of {program}");
    }
    Ok(())
}

#[test]
fn both_programs_tell_their_version() -> Result<()> {
    for program in ["trestle-controller", "trestle-bridge"] {
        let (code, said, _) = call(&format!("{program} --version"), &[])?;
        assert_eq!((code, said), (Some(0), format!("{program} {}\n", env!("CARGO_PKG_VERSION"))));
    }
    Ok(())
}

#[test]
fn a_bad_flag_or_variable_exits_with_2_and_is_named() -> Result<()> {
    let controller = "trestle-controller run --bridge=unix:///nowhere --resources=random_id";
    let bridge = "trestle-bridge serve --state-dir=/dev/null --provider=random=/nowhere";
    for (line, variables, complaint) in [
        ("trestle-controller run", &[][..], "--bridge"),
        (&format!("{controller} --max-operations=0"), &[], "--max-operations"),
        (controller, &[("TRESTLE_POLL", "often")], "such as 30s"),
        (&format!("{bridge} --lisen=x"), &[], "--listen"),
        (bridge, &[("TRESTLE_BRIDGE_LOG_FORMAT", "xml")], "text, json"),
    ] {
        let (code, _, said) = call(line, variables)?;
        assert_eq!(code, Some(2), "{line}: {said}");
        assert_mentions(&said, complaint);
    }
    Ok(())
}

#[test]
fn a_failure_exits_with_1_and_says_why_in_the_format_of_the_log() -> Result<()> {
    let variables = [
        ("TRESTLE_BRIDGE", "unix:///nowhere"),
        ("TRESTLE_RESOURCES", "random_id"),
        ("TRESTLE_LOG_FORMAT", "json"),
        ("KUBECONFIG", "/nowhere"),
    ];
    let (code, _, said) = call("trestle-controller run", &variables)?;
    assert_eq!(code, Some(1), "{said}");
    assert_mentions(&json_lines(&said)[0]["message"].to_string(), "set KUBECONFIG");
    let (_, _, said) = call("trestle-controller run --log-format=text", &variables)?;
    assert!(said.starts_with("error: cannot find a cluster"), "the flag does not beat its variable: {said}");

    let taken = TcpListener::bind("127.0.0.1:0")?;
    let bridge = "trestle-bridge serve --state-dir=/dev/null --provider=random=/nowhere";
    let (code, _, said) = call(&format!("{bridge} --http-listen={}", taken.local_addr()?), &[])?;
    assert_eq!(code, Some(1), "{said}");
    assert_mentions(&said, "for --http-listen");
    Ok(())
}

#[test]
fn a_bridge_set_up_by_variables_alone_serves_and_exits_with_0() {
    run(async {
        let dir = Scratch::new()?;
        let address = format!("unix://{}/bridge.sock", dir.path().display());
        let bridge = Process::new(tools::built("trestle-bridge")?, dir.path().join("log"))
            .args(["serve"])
            .env("TRESTLE_BRIDGE_LISTEN", &address)
            .env("TRESTLE_BRIDGE_STATE_DIR", dir.path().join("state"))
            .env("TRESTLE_BRIDGE_PROVIDER", format!("random={}", tools::provider("random")?.display()))
            .env("TMPDIR", dir.path())
            .env("CHECKPOINT_DISABLE", "1");
        bridge.spawn()?;
        bridge.logged("serving").await?;

        let line = format!("trestle-controller crds --bridge={address}");
        let (code, crds, said) = call(&line, &[("TRESTLE_RESOURCES", "random_id,random_pet")])?;
        assert_eq!(code, Some(0), "{said}");
        assert_mentions(&crds, "pets.random.trestle.dev");
        bridge.terminate().await
    });
}
