//! The password of the example's KafkaUser, which has settled with `first-password`.

use anyhow::Result;
use serde_json::Value as Json;

use crate::{Mark, Object, Snapshot};

/// The cloud's side of one user.
#[allow(async_fn_in_trait, reason = "no story is spawned")]
pub trait Cloud {
    async fn password(&self) -> Result<Json>;

    /// Takes a look while the update that `cause` brings about runs in the cloud, and then lets that end.
    async fn during_update(&self, cause: impl Step, look: impl Step) -> Result<Snapshot>;

    /// Fails every update with this message for as long as `steps` take.
    async fn refusing(&self, message: &'static str, steps: impl Step) -> Result<Snapshot>;
}

pub trait Step: Future<Output = Result<Snapshot>> {}
impl<T: Future<Output = Result<Snapshot>>> Step for T {}

/// Makes three updates.
pub async fn each_rotation_gets_later_stamps(
    cloud: &impl Cloud,
    secret: &Object,
    user: &Object,
) -> Result<()> {
    for password in ["second-password", "third-password", "fourth-password"] {
        let before = user.settled().await?;
        let ongoing = cloud.during_update(secret.set_key("password", password), user.get()).await?;
        assert!(ongoing.is("AsyncOperation", "False", "Ongoing"), "{ongoing:?}");
        assert_eq!(ongoing.condition("LastAsyncOperation"), before.condition("LastAsyncOperation"));

        let has_new_stamps = |now: &Snapshot| now.finished_after(&before);
        let done = user.first_after(Mark::at(&ongoing), "has new stamps", has_new_stamps).await?;
        assert_eq!(cloud.password().await?, password);
        assert!(done.is("LastAsyncOperation", "True", "Success"), "{done:?}");
        assert_eq!(done.text("/status/lastOperation/trigger"), "Secret");
        assert_eq!(done.at("/metadata/generation"), 1);
    }
    let rotated = user.settled().await?;
    assert_eq!(user.reconcile().await?.stamps(), rotated.stamps());
    Ok(())
}

/// The provider returns the refused password as the state, and no read corrects that.
pub async fn a_refused_password_is_retried(cloud: &impl Cloud, secret: &Object, user: &Object) -> Result<()> {
    const REFUSAL: &str = "The cluster is stopped.";
    user.settled().await?;
    let former = cloud.password().await?;
    let failing = async {
        secret.set_key("password", "refused-password").await?;
        let failed = user.condition("Ready", "False", "UpdateFailed").await?;
        assert!(failed.condition("Synced").message.contains(REFUSAL), "{failed:?}");
        let retried = user.until("fails again", |now| now.finished_after(&failed)).await?;
        assert!(retried.is("LastAsyncOperation", "False", "AsyncUpdateFailure"), "{retried:?}");
        assert_eq!(cloud.password().await?, former);
        for version in user.versions_after(Mark::at(&failed)).await? {
            assert_eq!(version.condition("Ready").status, "False", "{version:?}");
        }
        Ok(retried)
    };
    let retried = cloud.refusing(REFUSAL, failing).await?;
    assert!(user.settled().await?.finished_after(&retried));
    assert_eq!(cloud.password().await?, "refused-password");
    Ok(())
}
