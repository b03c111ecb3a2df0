//! The table of tfplugin6 calls: how each is served, and what protocol 5 calls it.

use http::uri::PathAndQuery;

use super::Protocol;

/// How the bridge serves a call.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Route {
    /// From the cache.
    Schema,
    /// By giving the configuration a process of its own.
    Configure,
    /// Detached from its caller, through the journal.
    Apply,
    /// By doing nothing, since stopping a shared process would abort other clients' applies.
    Stop,
    /// By any process.
    Offline,
    /// By a process with the instance's configuration. It changes nothing, so it can be sent again.
    Configured,
    /// By the instance's oldest process, since it may count on what an earlier call has left there.
    Pinned,
    /// The same, with several messages in one direction.
    Stream,
}

macro_rules! rpcs {
    ($($name:ident: $route:ident, $in_v5:tt;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Rpc { $($name),* }

        impl Rpc {
            pub(crate) fn named(method: &str) -> Option<Rpc> {
                match method { $(stringify!($name) => Some(Rpc::$name),)* _ => None }
            }

            pub(crate) fn route(self) -> Route {
                match self { $(Rpc::$name => Route::$route),* }
            }

            /// Where a provider serves this call, if its protocol has it.
            pub(crate) fn path(self, protocol: Protocol) -> Option<PathAndQuery> {
                let path = match (self, protocol) {
                    $((Rpc::$name, Protocol::V6) => Some(concat!("/tfplugin6.Provider/", stringify!($name))),)*
                    $((Rpc::$name, Protocol::V5) => rpcs!(@v5 $name $in_v5),)*
                };
                path.map(PathAndQuery::from_static)
            }
        }
    };
    (@v5 $name:ident absent) => { None };
    (@v5 $name:ident same) => { rpcs!(@v5 $name $name) };
    (@v5 $name:ident $in_v5:ident) => { Some(concat!("/tfplugin5.Provider/", stringify!($in_v5))) };
}

rpcs! {
    GetMetadata: Offline, same;
    GetProviderSchema: Schema, GetSchema;
    GetResourceIdentitySchemas: Offline, same;
    ValidateProviderConfig: Offline, PrepareProviderConfig;
    ConfigureProvider: Configure, Configure;
    StopProvider: Stop, Stop;
    ValidateResourceConfig: Offline, ValidateResourceTypeConfig;
    UpgradeResourceState: Configured, same;
    UpgradeResourceIdentity: Configured, same;
    ReadResource: Configured, same;
    PlanResourceChange: Configured, same;
    ApplyResourceChange: Apply, same;
    ImportResourceState: Configured, same;
    MoveResourceState: Configured, same;
    GenerateResourceConfig: Configured, same;
    ValidateDataResourceConfig: Offline, ValidateDataSourceConfig;
    ReadDataSource: Configured, same;
    ValidateEphemeralResourceConfig: Offline, same;
    OpenEphemeralResource: Pinned, same;
    RenewEphemeralResource: Pinned, same;
    CloseEphemeralResource: Pinned, same;
    ValidateListResourceConfig: Offline, same;
    ListResource: Stream, same;
    GetFunctions: Offline, same;
    CallFunction: Offline, same;
    ValidateActionConfig: Offline, same;
    PlanAction: Configured, same;
    InvokeAction: Stream, same;
    ValidateStateStoreConfig: Offline, absent;
    ConfigureStateStore: Pinned, absent;
    ReadStateBytes: Stream, absent;
    WriteStateBytes: Stream, absent;
    LockState: Pinned, absent;
    UnlockState: Pinned, absent;
    GetStates: Pinned, absent;
    DeleteState: Pinned, absent;
}

#[cfg(test)]
mod tests {
    use prost::Message;
    use prost_types::FileDescriptorSet;

    use super::*;

    #[test]
    fn every_call_of_the_protocol_has_a_route_of_its_shape() {
        let files = FileDescriptorSet::decode(trestle_proto::FILE_DESCRIPTOR_SET).unwrap().file;
        let services =
            files.iter().filter(|file| file.package() == "tfplugin6").flat_map(|file| &file.service);
        let methods: Vec<_> = services.flat_map(|service| &service.method).collect();
        assert_eq!(methods.len(), 36);
        for method in methods {
            let rpc = Rpc::named(method.name()).unwrap_or_else(|| panic!("{} is not served", method.name()));
            let streams = method.client_streaming() || method.server_streaming();
            assert_eq!(rpc.route() == Route::Stream, streams, "{rpc:?}");
        }
    }
}
