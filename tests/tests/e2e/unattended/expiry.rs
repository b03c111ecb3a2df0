//! A workload identity, whose token file azurerm reads only when it is configured.

use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
};

use anyhow::Result;
use serde_json::json;
use trestle_tests::{Stack, fake::Azure};

use super::{
    group,
    herd::{Herd, reads},
};
use crate::world::crowded;

const NAME: &str = "federated";
const ROTATIONS: usize = 3;
/// How many polls, each a second or more apart, an assertion outlasts its file by.
const GRACE: usize = 5;

/// A projected volume as the kubelet keeps it: `token` leads through `..data`, a link that is swapped.
struct Volume(PathBuf);

impl Volume {
    fn mount(dir: &Path) -> Result<Volume> {
        let volume = Volume(dir.join("projected"));
        fs::create_dir(&volume.0)?;
        symlink("..data/token", volume.token_file())?;
        volume.project(0)?;
        Ok(volume)
    }

    fn token_file(&self) -> PathBuf {
        self.0.join("token")
    }

    fn project(&self, round: usize) -> Result<()> {
        let (folder, link) = (format!("..{round}"), self.0.join("..data_tmp"));
        fs::create_dir(self.0.join(&folder))?;
        fs::write(self.0.join(&folder).join("token"), assertion(round))?;
        symlink(folder, &link)?;
        fs::rename(link, self.0.join("..data"))?;
        if let Some(former) = round.checked_sub(1) {
            fs::remove_dir_all(self.0.join(format!("..{former}")))?;
        }
        Ok(())
    }
}

fn assertion(round: usize) -> String {
    format!("service-account-token-{round}")
}

async fn configure(stack: &Stack, token_file: &Path) -> Result<()> {
    let (identity, mut settings) = (Azure::credentials(), stack.azure.provider_config());
    json_patch::merge(&mut settings, &json!({"useOidc": null}));
    let config = json!({
        "apiVersion": "azure.upbound.io/v1beta1",
        "kind": "ProviderConfig",
        "metadata": {"name": NAME},
        "spec": {
            "credentials": {"source": "OIDCTokenFile"},
            "oidcTokenFilePath": token_file,
            "clientID": identity["clientId"],
            "tenantID": identity["tenantId"],
            "subscriptionID": identity["subscriptionId"],
            "config": settings,
        },
    });
    stack.apply(config).await.map(drop)
}

#[test]
fn objects_stay_synced_while_the_kubelet_rotates_the_token_of_a_workload_identity() {
    crowded(async |stack| {
        let trestle = stack.pair(NAME, "azurerm_resource_group").flag("--poll", "1s").start().await?;
        let volume = Volume::mount(stack.dir())?;
        configure(stack, &volume.token_file()).await?;
        let groups = Herd::create(stack, &trestle, NAME, 3, |name, _| group(name, NAME)).await?;
        groups.settled().await?;
        let reads = || reads(&stack.azure.traffic, "/federated-");

        for round in 1..=ROTATIONS {
            volume.project(round)?;
            groups.polled(GRACE, reads).await?;
            stack.azure.revoke(&assertion(round - 1));
            groups.polled(1, reads).await?;

            // Applies have processes of their own, which must have been renewed too.
            groups.edit(json!({"tags": {"round": round.to_string()}})).await?;
            groups.settled().await?;
            groups.ensure_unharmed().await?;
            assert!(stack.azure.exchanges(&assertion(round)) > 0, "token {round} was never used");
        }
        Ok(())
    });
}
