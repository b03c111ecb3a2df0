//! A change of the credentials' Secret must not send all its users to the cloud.

use serde_json::json;

use super::{
    herd::{Herd, reads},
    herd_size, rest_object, role,
};
use crate::world::crowded;

const NAME: &str = "stampede";
const HERD_PATHS: &str = r"^/stampede-\d+/";

#[test]
fn a_touch_of_the_credentials_costs_no_read_of_what_is_synced() {
    crowded(async |stack| {
        let trestle = stack.pair(NAME, "restapi_object,postgresql_role").start().await?;
        let credentials = stack.secret(NAME, "token", "first-token").await?;
        let token = json!({"namespace": "default", "name": NAME, "key": "token"});
        let config = stack.configure_rest(NAME).await?;
        config.patch(json!({"spec": {"config": {"bearerTokenSecretRef": token}}})).await?;
        let herd =
            Herd::create(stack, &trestle, NAME, herd_size(), |name, _| rest_object(name, NAME)).await?;
        herd.settled().await?;

        // One watch brings all Secrets in order, so once this role has its new password, a touch has been seen.
        stack.configure_postgres(NAME).await?;
        let password = stack.secret("witness", "password", "password").await?;
        let mut witness = role("witness", NAME);
        witness["spec"]["forProvider"]["passwordSecretRef"] = json!({"name": "witness", "key": "password"});
        let witness = trestle.apply(&witness.to_string()).await?;

        let mut costs = Vec::new();
        for (what, touch) in [
            ("a label", json!({"metadata": {"labels": {"team": "platform"}}})),
            ("an unrelated key", json!({"stringData": {"note": "unrelated"}})),
            ("new credentials", json!({"stringData": {"token": "second-token"}})),
        ] {
            let (earlier, before) = (witness.settled().await?, reads(&stack.rest.traffic, HERD_PATHS).len());
            credentials.patch(touch).await?;
            password.set_key("password", &format!("after {what}")).await?;
            witness
                .until("has its new password", |now| now.finished_after(&earlier) && now.is_settled())
                .await?;
            costs.push((what, reads(&stack.rest.traffic, HERD_PATHS).len() - before));
        }
        println!("reads after a touch: {costs:?}");
        assert!(costs.iter().all(|(_, reads)| *reads == 0), "{costs:?}");
        herd.ensure_unharmed().await
    });
}
