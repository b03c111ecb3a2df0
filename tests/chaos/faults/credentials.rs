//! New credentials for the providers. The old ones stop working, also for the operations that are using them.

use anyhow::Result;
use tokio::time::sleep;
use trestle_tests::fake::Azure;

use super::Lane;
use crate::{api::Objects, cloud::ADMINISTRATOR, site::Site};

#[derive(Clone, Copy)]
enum Account {
    Azure,
    Postgres,
}

pub async fn rotate(site: &Site<'_>) -> Result<()> {
    let mut lane = Lane::new(site, "Credentials", 4.0, &[Account::Azure, Account::Postgres]);
    let (secrets, mut credentials) = (Objects::secrets(site.stack.cluster.client()), Azure::credentials());
    while let Some(account) = lane.next().await {
        let new = format!("credential-{}", lane.played);
        match account {
            // Both secrets work for a moment.
            Account::Azure => {
                let old = std::mem::replace(&mut credentials["clientSecret"], new.into());
                secrets.apply_secret("azure-default", "credentials", &credentials.to_string()).await?;
                sleep(lane.begin("Azure's rotated", 0.0, 0.3)).await;
                site.stack.azure.revoke(old.as_str().unwrap_or_default());
            }
            // Neither password works for a moment.
            Account::Postgres => {
                site.cloud.sql(&format!("ALTER ROLE {ADMINISTRATOR} PASSWORD '{new}'")).await?;
                sleep(lane.begin("PostgreSQL's rotated", 0.0, 0.3)).await;
                secrets.apply_secret("postgresql-default", "password", &new).await?;
            }
        }
    }
    Ok(())
}
