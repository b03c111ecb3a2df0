//! A server that accepts connections and never answers.

use anyhow::Result;
use serde_json::json;
use tokio::{net::TcpListener, sync::watch};
use tokio_util::task::AbortOnDropHandle;
use trestle_tests::{Object, Stack, until};

use super::{herd::Herd, reconfigure_postgres, role};
use crate::world::crowded;

/// More than any pool has workers.
const ROLES: usize = 70;
const BYSTANDERS_LIMIT: &str = "SELECT rolconnlimit FROM pg_roles WHERE rolname = 'unhung'";

/// Dropping it closes its connections.
struct Silent {
    port: u16,
    connections: watch::Receiver<usize>,
    _listener: AbortOnDropHandle<()>,
}

impl Silent {
    async fn listen() -> Result<Silent> {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (port, (count, connections)) = (listener.local_addr()?.port(), watch::channel(0));
        let accept = tokio::spawn(async move {
            let mut held = Vec::new();
            while let Ok(connection) = listener.accept().await {
                held.push(connection);
                count.send_replace(held.len());
            }
        });
        Ok(Silent { port, connections, _listener: AbortOnDropHandle::new(accept) })
    }

    async fn reached(&self) -> Result<()> {
        until("a call hangs", async || Ok((*self.connections.borrow() > 0).then_some(()))).await
    }
}

async fn assert_an_edit_is_applied(stack: &Stack, bystander: &Object, limit: u32) -> Result<()> {
    bystander.edit(json!({"connectionLimit": limit})).await?;
    bystander.settled().await?;
    assert_eq!(stack.postgres.sql(BYSTANDERS_LIMIT).await?, limit.to_string());
    Ok(())
}

#[test]
fn a_cloud_that_hangs_holds_up_no_other_and_its_objects_say_that_their_check_is_overdue() {
    crowded(async |stack| {
        let trestle = stack.pair("hung", "postgresql_role").flag("--poll", "5s").start().await?;
        stack.configure_postgres("hung").await?;
        stack.configure_postgres("unhung").await?;
        let roles = Herd::create(stack, &trestle, "hung", ROLES, |name, _| Ok(role(name, "hung"))).await?;
        let bystander = trestle.apply(&role("unhung", "unhung").to_string()).await?;
        roles.settled().await?;
        bystander.settled().await?;

        let silent = Silent::listen().await?;
        reconfigure_postgres(stack, "hung", json!({"port": silent.port})).await?;
        silent.reached().await?;
        assert_an_edit_is_applied(stack, &bystander, 1).await?;
        roles
            .until("say that their check is overdue", |now| now.is("Synced", "Unknown", "CheckOverdue"))
            .await?;

        // Now they want the workers for changes as well as those for polls.
        roles.edit(json!({"connectionLimit": 5})).await?;
        assert_an_edit_is_applied(stack, &bystander, 2).await?;
        stack.postgres.sql("ALTER ROLE unhung CONNECTION LIMIT 9").await?;
        let is_repaired = async || Ok((stack.postgres.sql(BYSTANDERS_LIMIT).await? == "2").then_some(()));
        until("a poll repairs drift", is_repaired).await?;

        reconfigure_postgres(stack, "hung", json!({"port": stack.postgres.port()})).await?;
        drop(silent);
        roles.settled().await
    });
}
