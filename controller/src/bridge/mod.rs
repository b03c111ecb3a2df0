//! The provider side: calls through the bridge, and the operations that run there.

#[cfg(test)]
mod fake;
mod grpc;
mod instances;
mod operations;
mod rate;
mod session;
#[cfg(test)]
mod tests;

pub use trestle_proto::client::{Planned, State};
use trestle_proto::tfplugin6::{
    Diagnostic, DynamicValue, apply_resource_change, configure_provider, import_resource_state,
    plan_resource_change, read_data_source, read_resource, upgrade_resource_identity, upgrade_resource_state,
    validate_data_resource_config, validate_provider_config, validate_resource_config,
};
use trestle_proto::v1;

#[cfg(test)]
pub use self::fake::FakeBridge;
pub use self::grpc::{GrpcBridge, address};
pub use self::instances::{Configuration, Instances};
pub use self::operations::{Following, Operations};
pub use self::session::{CallError, Session};
use crate::api::Kind;
use crate::object::Key;
use crate::record::OperationId;
use trestle_proto::CAPABILITIES;

/// One configuration of one provider.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Instance {
    pub provider: String,
    pub name: String,
}

/// Where a call goes, and the object that it is made for.
#[derive(Clone)]
pub struct Route {
    pub instance: Instance,
    pub subject: Key,
}

pub type Reply<T> = Result<T, tonic::Status>;

/// The calls that the reconciler makes, as they go over the wire.
#[tonic::async_trait]
pub trait Bridge: Send + Sync {
    async fn providers(&self) -> Reply<Vec<v1::Provider>>;
    async fn validate_provider(
        &self,
        route: &Route,
        request: validate_provider_config::Request,
    ) -> Reply<validate_provider_config::Response>;
    async fn configure(
        &self,
        route: &Route,
        request: configure_provider::Request,
    ) -> Reply<configure_provider::Response>;
    async fn upgrade(
        &self,
        route: &Route,
        request: upgrade_resource_state::Request,
    ) -> Reply<upgrade_resource_state::Response>;
    async fn upgrade_identity(
        &self,
        _: &Route,
        _: upgrade_resource_identity::Request,
    ) -> Reply<upgrade_resource_identity::Response> {
        Err(tonic::Status::unimplemented("it has no identities"))
    }
    async fn read(&self, route: &Route, request: read_resource::Request) -> Reply<read_resource::Response>;
    async fn read_data(
        &self,
        route: &Route,
        request: read_data_source::Request,
    ) -> Reply<read_data_source::Response>;
    async fn import(
        &self,
        route: &Route,
        request: import_resource_state::Request,
    ) -> Reply<import_resource_state::Response>;
    async fn validate_data(
        &self,
        route: &Route,
        request: validate_data_resource_config::Request,
    ) -> Reply<validate_data_resource_config::Response>;
    /// Validates the configuration of a resource or of a data source, whichever the kind is.
    async fn validate_as(
        &self,
        kind: &Kind,
        route: &Route,
        config: Option<DynamicValue>,
    ) -> Reply<Vec<Diagnostic>> {
        let type_name = kind.type_name.clone();
        Ok(if kind.is_lookup {
            self.validate_data(route, validate_data_resource_config::Request { type_name, config })
                .await?
                .diagnostics
        } else {
            let request =
                validate_resource_config::Request { type_name, config, client_capabilities: CAPABILITIES };
            self.validate(route, request).await?.diagnostics
        })
    }
    async fn validate(
        &self,
        route: &Route,
        request: validate_resource_config::Request,
    ) -> Reply<validate_resource_config::Response>;
    async fn plan(
        &self,
        route: &Route,
        request: plan_resource_change::Request,
    ) -> Reply<plan_resource_change::Response>;
    /// Returns when the apply ends. Its result is always taken from the journal, so that there is one path.
    async fn apply(
        &self,
        route: &Route,
        id: &OperationId,
        request: apply_resource_change::Request,
    ) -> Reply<apply_resource_change::Response>;
    async fn operation(&self, request: v1::GetOperationRequest) -> Reply<v1::GetOperationResponse>;
    async fn operations(&self) -> Reply<Vec<v1::Operation>>;
    /// Every answer about an operation names the journal, so this asks about one that does not exist.
    async fn journal(&self) -> Reply<String> {
        let request = v1::GetOperationRequest { id: "none".to_owned(), ..v1::GetOperationRequest::default() };
        Ok(self.operation(request).await?.journal_id)
    }
    /// Returns when the operation has ended, or is unknown.
    async fn wait(&self, id: &OperationId) -> Reply<()>;
    async fn acknowledge(&self, id: &OperationId) -> Reply<()>;
    async fn cancel(&self, id: &OperationId) -> Reply<()>;
    async fn forget(&self, instance: &Instance) -> Reply<()>;
}
