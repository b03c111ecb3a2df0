//! The other stories prove little unless the stack around them behaves as they assume.

use std::{fs, path::PathBuf, thread};

use serde_json::json;
use trestle_tests::{Cluster, Mark, Object, Process, Scratch};

use crate::world::{run, stack};

#[test]
fn postgres_refuses_a_wrong_password() {
    let postgres = &stack().postgres;
    run(async {
        postgres.sql("CREATE ROLE doorman LOGIN PASSWORD 'right'").await?;
        assert!(postgres.logs_in("doorman", "right").await?);
        assert!(!postgres.logs_in("doorman", "wrong").await?);
        assert_eq!(postgres.statements("doorman", "SELECT 1")?, 1);
        Ok(())
    });
}

#[test]
fn a_history_holds_every_version_however_short_lived() {
    let stack = stack();
    run(async {
        let secret = stack.secret("restless", "key", "value").await?;
        for n in 1..=20 {
            secret.annotate("edit", n.to_string()).await?;
        }
        let versions = secret.versions_after(Mark::START).await?;
        let edits: Vec<_> =
            versions[1..].iter().map(|version| version.text("/metadata/annotations/edit")).collect();
        assert_eq!(edits, (1..=20).map(|n| n.to_string()).collect::<Vec<_>>());
        Ok(())
    });
}

#[test]
fn the_api_server_comes_back_with_its_objects_and_watches_resume() {
    run(async {
        let scratch = Scratch::new()?;
        let cluster = Cluster::start(scratch.path()).await?;
        let manifest = json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "lasting"}});
        let object = Object::apply(cluster.client(), &serde_json::from_value(manifest)?, Vec::new()).await?;

        cluster.stop_api_server().await?;
        assert!(object.get().await.is_err());
        cluster.start_api_server().await?;

        object.annotate("edit", "later").await?;
        let is_edited =
            |version: &trestle_tests::Snapshot| version.text("/metadata/annotations/edit") == "later";
        object.first_after(Mark::START, "is edited", is_edited).await.map(drop)
    });
}

#[test]
fn a_process_outlives_the_thread_that_started_it_but_not_its_handle() {
    run(async {
        let scratch = Scratch::new()?;
        let script = "trap 'echo alive' USR1; echo $$; while :; do sleep 0.1; done";
        let process = Process::new("/bin/sh".into(), scratch.path().join("sh.log")).args(["-c", script]);
        thread::scope(|scope| scope.spawn(|| process.spawn()).join().unwrap())?;
        process.logged(r"\d+\n").await?;
        let entry = PathBuf::from("/proc").join(process.logs()?.trim());

        process.signal(rustix::process::Signal::USR1)?;
        process.logged("alive").await?;
        drop(process);
        assert!(!fs::exists(entry)?);
        Ok(())
    });
}
