//! A binary that is absent or misbehaves gives a clear error, and stops nothing else.

use std::{
    fs::{self, Permissions},
    os::unix::fs::{PermissionsExt, symlink},
    path::PathBuf,
    sync::Arc,
};

use tempfile::TempDir;
use trestle_proto::{metadata::Refusal, v1::process::State};

use crate::rig::{Bridge, assert_refused, binary, eventually};

/// A bridge whose provider "odd" has no file yet.
async fn bridge_with_odd_provider(flags: &[&str]) -> (Bridge, PathBuf) {
    let home = Arc::new(TempDir::new().unwrap());
    let path = home.path().join("terraform-provider-odd");
    let named = format!("odd={}", path.display());
    (Bridge::start_in(home, &[&["--provider", &named], flags].concat()).await, path)
}

async fn bridge_with_script(script: &str, flags: &[&str]) -> Bridge {
    let (bridge, path) = bridge_with_odd_provider(flags).await;
    fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(&path, Permissions::from_mode(0o755)).unwrap();
    bridge
}

#[tokio::test]
async fn a_missing_binary_is_named_and_works_once_it_is_there() {
    let (bridge, path) = bridge_with_odd_provider(&[]).await;
    let odd = bridge.client("odd", "default");
    assert_eq!(bridge.provider("odd").await.path, path.to_str().unwrap());
    let cause_and_fix =
        format!("{}: the file does not exist; put the provider's binary there", path.display());
    for _ in 0..3 {
        assert_refused(odd.schema().await, Refusal::Unavailable, &cause_and_fix);
    }

    fs::write(&path, "").unwrap();
    assert_refused(odd.schema().await, Refusal::Unavailable, "check that it is executable");

    fs::remove_file(&path).unwrap();
    symlink(binary("time"), &path).unwrap();
    assert!(odd.schema().await.unwrap().resources.contains_key("time_sleep"));
}

#[tokio::test]
async fn a_file_that_is_no_usable_provider_says_what_it_did() {
    for (script, words) in [
        ("echo 'Usage: odd FILE'", "printed \"Usage: odd FILE\" instead of a handshake"),
        ("echo \"1|4|unix|$TMPDIR/socket|netrpc\"", "speaks plugin protocol 4"),
    ] {
        let bridge = bridge_with_script(script, &[]).await;
        assert_refused(bridge.client("odd", "default").schema().await, Refusal::Unavailable, words);
    }
    let silent = bridge_with_script("exec sleep 600", &["--start-timeout", "200ms"]).await;
    assert_refused(silent.client("odd", "default").schema().await, Refusal::Unavailable, "gave no handshake");
}

#[tokio::test]
async fn a_crash_loop_backs_off_and_shows_the_panic() {
    let bridge = bridge_with_script("echo 'panic: nil map' >&2; exit 2", &[]).await;
    let odd = bridge.client("odd", "default");
    assert_refused(odd.schema().await, Refusal::Unavailable, "(exit status: 2): panic: nil map");

    let held_back =
        async || odd.schema().await.err().filter(|status| status.message().contains("tried again in"));
    assert!(eventually("it backs off", held_back).await.message().contains("panic: nil map"));
    assert_eq!(bridge.process("odd").await.state(), State::BackingOff);
}

#[tokio::test]
async fn what_a_provider_prints_is_drained_and_logged_only_on_request() {
    let flood = format!("yes chatter | head -n 20000 >&2; exec '{}'", binary("time").display());
    for (flags, logged) in [(&[][..], false), (&["--provider-logs"], true)] {
        let bridge = bridge_with_script(&flood, flags).await;
        bridge.client("odd", "default").schema().await.unwrap();
        assert_eq!(bridge.log().contains("chatter"), logged);
    }
}
