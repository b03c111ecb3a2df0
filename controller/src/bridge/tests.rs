//! Passes that hold different credentials for one instance.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use serde_json::json;
use tokio::time::Instant;
use trestle_proto::tfplugin6::{Diagnostic, diagnostic::Severity};
use trestle_proto::{ProviderSchema, Value};

use super::{Configuration, FakeBridge, Instances, Session};
use crate::api::{Catalog, Kind, Provider, Scope};
use crate::profile::Profiles;
use crate::record::Place;

struct Shop {
    bridge: Arc<FakeBridge>,
    instances: Arc<Instances>,
    kind: Arc<Kind>,
    began: Instant,
}

impl Shop {
    fn new() -> Self {
        let token = json!({"type": "string", "optional": true, "sensitive": true});
        let file = json!({"provider_schemas": {"shop": {
            "provider": {"block": {"attributes": {"token": token}}},
            "resource_schemas": {"shop_server": {"block": {"attributes": {"id": {"type": "string", "computed": true}}}}},
        }}});
        let schema = ProviderSchema::from_json(file.to_string().as_bytes()).unwrap().remove("shop").unwrap();
        let providers =
            [Provider { name: "shop".to_owned(), version: "1.0.0".to_owned(), schema, data_sources: None }];
        let catalog = Catalog::build(&providers, &Profiles::default(), &["*".to_owned()], Scope::Both);
        let bridge = Arc::new(FakeBridge::default());
        let instances = Arc::new(Instances::new(bridge.clone(), Arc::default(), 100));
        Self { bridge, instances, kind: catalog.unwrap().kinds.remove(0), began: Instant::now() }
    }

    /// A call by a pass that read this token at that second.
    async fn call(&self, token: &str, second: u64) -> Result<(), String> {
        let block = Value::Map([("token".to_owned(), Value::String(token.to_owned()))].into());
        let configuration =
            Configuration::new(Place::default(), Some(block), self.began + Duration::from_secs(second));
        let session = Session::new(
            self.instances.clone(),
            self.kind.clone(),
            Arc::new(configuration),
            Default::default(),
        );
        session.validate(&Value::Null).await.map_err(|error| error.to_string())
    }

    async fn calls(&self, calls: &[(&str, u64)]) {
        for (token, second) in calls {
            self.call(token, *second).await.unwrap();
        }
    }

    /// Those that the provider has been started with.
    fn tokens(&self) -> Vec<String> {
        let configured = self.bridge.configured.lock();
        let blocks = configured.iter().map(|request| {
            Value::from_wire(request.config.as_ref(), self.kind.provider_schema.ty()).unwrap()
        });
        blocks.map(|block| block.attr("token").as_str().unwrap().to_owned()).collect()
    }
}

#[tokio::test]
async fn a_pass_from_before_a_rotation_does_not_put_the_old_credentials_back() {
    let shop = Shop::new();
    shop.calls(&[("old", 1), ("new", 2), ("old", 1), ("new", 2)]).await;
    assert_eq!(shop.tokens(), ["old", "new"]);
}

#[tokio::test]
async fn a_rotation_can_be_reverted() {
    let shop = Shop::new();
    shop.calls(&[("old", 1), ("new", 2), ("old", 3), ("new", 2)]).await;
    assert_eq!(shop.tokens(), ["old", "new", "old"]);
}

#[tokio::test]
async fn a_file_that_is_read_again_restarts_nothing_and_outdates_what_was_read_between() {
    let shop = Shop::new();
    shop.calls(&[("same", 1), ("same", 3), ("passing", 2)]).await;
    assert_eq!(shop.tokens(), ["same"]);
}

#[tokio::test]
async fn a_restarted_bridge_gets_the_newest_credentials_whichever_pass_notices() {
    let shop = Shop::new();
    shop.calls(&[("new", 2)]).await;
    shop.bridge.restarted.store(true, Ordering::SeqCst);
    shop.calls(&[("old", 1)]).await;
    assert_eq!(shop.tokens(), ["new", "new"]);
}

#[tokio::test]
async fn an_error_does_not_show_a_pass_credentials_that_it_could_not_mask() {
    let shop = Shop::new();
    shop.calls(&[("new-token", 2)]).await;
    let summary = "new-token is refused".to_owned();
    *shop.bridge.diagnostics.lock() =
        vec![Diagnostic { severity: Severity::Error.into(), summary, ..Diagnostic::default() }];
    assert_eq!(shop.call("old-token", 1).await.unwrap_err(), "(sensitive) is refused");
}
