//! Whom the cloud sees, for each way in which a Secret may hold Yandex credentials.

use anyhow::Result;
use serde_json::{Value as Json, json};

use crate::World;

pub fn manifest(api: &str, kind: &str, name: &str, config: &str) -> Json {
    json!({
        "apiVersion": format!("{api}.yandex-cloud.jet.crossplane.io/v1alpha1"),
        "kind": kind,
        "metadata": {"name": name},
        "spec": {"providerConfigRef": {"name": config}, "forProvider": {"name": name}},
    })
}

fn with_storage_keys(mut credentials: Json) -> String {
    credentials["storage_access_key"] = "access".into();
    credentials["storage_secret_key"] = "secret".into();
    format!("{credentials:#}\n")
}

pub async fn each_form_of_credentials_signs_in_as_its_owner(world: &World) -> Result<()> {
    let (cloud, trestle) = world.yandex("sign-in", "yandex_vpc_network").await?;
    let key_file = async |account| anyhow::Ok(cloud.authorized_key(account).await?.to_string());
    let forms = [
        ("key:bare", key_file("bare").await?),
        ("key:flat", with_storage_keys(cloud.authorized_key("flat").await?)),
        ("key:wrapped", with_storage_keys(json!({"service_account_key_file": key_file("wrapped").await?}))),
        (
            "key:both",
            json!({"service_account_key_file": key_file("both").await?, "token": "t1.not.used"}).to_string(),
        ),
        ("token:t1.as.text", "t1.as.text\n".to_owned()),
        ("token:t1.in.json", with_storage_keys(json!({"token": "t1.in.json\n"}))),
        ("oauth:y0_word", "y0_word\r\n".to_owned()),
    ];
    for (n, (identity, credentials)) in forms.iter().enumerate() {
        let name = format!("signed-{n}");
        cloud.configure(&world.stack, &name, credentials).await?;
        trestle.apply(&manifest("vpc", "Network", &name, &name).to_string()).await?.settled().await?;
        let creates = cloud.writes("NetworkService").await?;
        assert_eq!((creates.len(), creates[n].identity.as_str()), (n + 1, *identity));
    }
    trestle.terminate().await
}
