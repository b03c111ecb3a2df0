//! A bridge with one instance, for tests of how that is configured.

use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use tonic::Status;
use trestle_proto::metadata::Refusal;
use trestle_proto::tfplugin6::{
    Diagnostic, apply_resource_change as apply, configure_provider as configure,
    import_resource_state as import, plan_resource_change as plan, read_data_source as read_data,
    read_resource as read, upgrade_resource_state as upgrade, validate_data_resource_config as validate_data,
    validate_provider_config as validate_provider, validate_resource_config as validate,
};
use trestle_proto::v1;

use super::{Bridge, Instance, Reply, Route};
use crate::record::OperationId;

#[derive(Default)]
pub struct FakeBridge {
    /// Every request to configure, in order.
    pub configured: Mutex<Vec<configure::Request>>,
    /// It has restarted since the last of them.
    pub restarted: AtomicBool,
    /// What a validation answers.
    pub diagnostics: Mutex<Vec<Diagnostic>>,
}

fn unserved<T>() -> Reply<T> {
    Err(Status::unimplemented("this bridge only configures and validates"))
}

#[tonic::async_trait]
impl Bridge for FakeBridge {
    async fn providers(&self) -> Reply<Vec<v1::Provider>> {
        Ok(Vec::new())
    }

    async fn validate_provider(
        &self,
        _: &Route,
        _: validate_provider::Request,
    ) -> Reply<validate_provider::Response> {
        Ok(Default::default())
    }

    async fn configure(&self, _: &Route, request: configure::Request) -> Reply<configure::Response> {
        self.configured.lock().push(request);
        self.restarted.store(false, Ordering::SeqCst);
        Ok(Default::default())
    }

    async fn validate_data(&self, _: &Route, _: validate_data::Request) -> Reply<validate_data::Response> {
        Ok(Default::default())
    }

    async fn validate(&self, _: &Route, _: validate::Request) -> Reply<validate::Response> {
        match self.restarted.load(Ordering::SeqCst) {
            true => Err(Refusal::NotConfigured.status("not configured")),
            false => Ok(validate::Response { diagnostics: self.diagnostics.lock().clone() }),
        }
    }

    async fn upgrade(&self, _: &Route, _: upgrade::Request) -> Reply<upgrade::Response> {
        unserved()
    }

    async fn read(&self, _: &Route, _: read::Request) -> Reply<read::Response> {
        unserved()
    }

    async fn read_data(&self, _: &Route, _: read_data::Request) -> Reply<read_data::Response> {
        unserved()
    }

    async fn import(&self, _: &Route, _: import::Request) -> Reply<import::Response> {
        unserved()
    }

    async fn plan(&self, _: &Route, _: plan::Request) -> Reply<plan::Response> {
        unserved()
    }

    async fn apply(&self, _: &Route, _: &OperationId, _: apply::Request) -> Reply<apply::Response> {
        unserved()
    }

    async fn operation(&self, _: v1::GetOperationRequest) -> Reply<v1::GetOperationResponse> {
        unserved()
    }

    async fn operations(&self) -> Reply<Vec<v1::Operation>> {
        unserved()
    }

    async fn wait(&self, _: &OperationId) -> Reply<()> {
        unserved()
    }

    async fn cancel(&self, _: &OperationId) -> Reply<()> {
        unserved()
    }

    async fn forget(&self, _: &Instance) -> Reply<()> {
        self.restarted.store(true, Ordering::SeqCst);
        Ok(())
    }

    async fn acknowledge(&self, _: &OperationId) -> Reply<()> {
        unserved()
    }
}
