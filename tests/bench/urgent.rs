//! How long a person waits for the controller to take notice of a change.

use std::time::Instant;

use anyhow::Result;
use kube::api::PostParams;
use serde_json::json;
use trestle_tests::{Object, Pair, examples, fake::Azure};
use uuid::Uuid;

use crate::{
    groups,
    meter::ms_since,
    site::{self, Site, Versions},
    table::Samples,
};

const TRIES: usize = 200;
/// They take turns, because an object completes at most one operation a second.
const ROLES: usize = 40;

pub struct Urgent<'a> {
    site: &'a Site,
    passwords: Vec<Object>,
}

impl<'a> Urgent<'a> {
    pub async fn new(site: &'a Site, trestle: &Pair<'_>) -> Result<Urgent<'a>> {
        site.stack.configure_postgres("default").await?;
        let mut passwords = Vec::new();
        for number in 0..ROLES {
            let [password, role] = trestle.apply_all(&examples::role(&format!("role-{number}"))).await?;
            role.settled().await?;
            passwords.push(password);
        }
        Ok(Urgent { site, passwords })
    }

    /// From the request that edits a password's Secret, until a watch shows its Role Ongoing. In ms.
    pub async fn secret_edits(&self) -> Result<Samples> {
        let roles = site::api(self.site.stack.cluster.client(), "postgresql.trestle.dev", "v1alpha1", "Role");
        let (mut versions, mut times) = (Versions::from_now_on(&roles, "").await?, Vec::new());
        for password in self.passwords.iter().cycle().take(TRIES) {
            let start = Instant::now();
            password.set_key("password", &Uuid::new_v4().to_string()).await?;
            versions.until(|role| role.is("AsyncOperation", "False", "Ongoing")).await?;
            times.push(ms_since(start));
            versions.until(|role| role.is_settled()).await?;
        }
        Ok(times.into_iter().collect())
    }

    /// From the request that creates an observe-only object, until a watch shows it Ready. In ms.
    pub async fn imports(&self) -> Result<Samples> {
        let stack = &self.site.stack;
        let api = groups::api(stack.cluster.client());
        let (mut versions, mut times) = (Versions::from_now_on(&api, "batch=imports").await?, Vec::new());
        for _ in 0..TRIES {
            let name = format!("import-{}", Uuid::new_v4());
            stack.azure.seed(&Azure::group_id(&name), json!({"location": "westeurope"}));
            let spec = json!({"managementPolicies": ["Observe"], "forProvider": {}});
            let (group, start) = (groups::manifest(&name, "imports", spec)?, Instant::now());
            api.create(&PostParams::default(), &group).await?;
            versions.until(|group| group.text("/metadata/name") == name && group.is_settled()).await?;
            times.push(ms_since(start));
            api.delete(&name, &Default::default()).await?;
            trestle_tests::until("it is gone", async || {
                Ok(api.get_opt(&name).await?.is_none().then_some(()))
            })
            .await?;
        }
        Ok(times.into_iter().collect())
    }
}
