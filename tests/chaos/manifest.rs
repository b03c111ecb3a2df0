//! What a user asks for: the manifest of an object, and what the cloud should hold for it.

use kube::{
    Api, Client,
    api::{ApiResource, DynamicObject, GroupVersionKind},
};
use serde_json::{Value as Json, json};
use trestle_tests::fake::Azure;

/// The resource group of the networks and the addresses. No object manages it.
pub const HOME: &str = "home";

/// The Azure kinds are ones whose ID Trestle makes from the spec. With any other, a create that times out after it
/// has taken effect is not looked for: a limit that `docs/guarantees.md` states.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Group,
    Network,
    Address,
    Role,
    Rest,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Group, Kind::Network, Kind::Address, Kind::Role, Kind::Rest];

    /// Each provider gets a third of the seats.
    pub fn at(seat: usize) -> Kind {
        [[Kind::Group, Kind::Network, Kind::Address][seat / 3 % 3], Kind::Role, Kind::Rest][seat % 3]
    }

    pub fn terraform_type(self) -> &'static str {
        match self {
            Kind::Group => "azurerm_resource_group",
            Kind::Network => "azurerm_virtual_network",
            Kind::Address => "azurerm_public_ip",
            Kind::Role => "postgresql_role",
            Kind::Rest => "restapi_object",
        }
    }

    pub fn api(self, client: Client) -> Api<DynamicObject> {
        match self {
            Kind::Role | Kind::Rest => Api::namespaced_with(client, "default", &self.resource()),
            _ => Api::all_with(client, &self.resource()),
        }
    }

    fn resource(self) -> ApiResource {
        let (group, version, kind) = match self {
            Kind::Group => ("azure.upbound.io", "v1beta1", "ResourceGroup"),
            Kind::Network => ("network.azure.upbound.io", "v1beta2", "VirtualNetwork"),
            Kind::Address => ("network.azure.upbound.io", "v1beta1", "PublicIP"),
            Kind::Role => ("postgresql.trestle.dev", "v1alpha1", "Role"),
            Kind::Rest => ("restapi.trestle.dev", "v1alpha1", "Object"),
        };
        ApiResource::from_gvk(&GroupVersionKind::gvk(group, version, kind))
    }
}

#[derive(Clone)]
pub struct Manifest {
    pub kind: Kind,
    /// Of the object, of its resource, and of a role's Secret.
    pub name: String,
    /// Every value that can be edited follows from this number.
    pub mark: u32,
    /// A role's password follows from this one.
    pub password_mark: u32,
}

impl Manifest {
    pub fn object(&self) -> Json {
        let Manifest { kind, name, mark, .. } = self;
        let azure = |mut fields: Json| {
            // Shorter than the fake's silences, so that the provider gives up on them.
            fields["timeouts"] = json!({"create": "8s", "read": "8s", "update": "8s", "delete": "8s"});
            (fields["location"], fields["tags"]) = ("westeurope".into(), self.tags());
            fields
        };
        let fields = match kind {
            Kind::Group => azure(json!({})),
            Kind::Network => azure(json!({"resourceGroupName": HOME, "addressSpace": [self.addresses()]})),
            Kind::Address => azure(json!({"resourceGroupName": HOME, "allocationMethod": "Static"})),
            Kind::Role => json!({
                "name": name,
                "login": true,
                "connectionLimit": mark,
                "skipReassignOwned": true,
                "passwordSecretRef": {"name": name, "key": "password"},
            }),
            // Not `ignoreChangesTo`, with which the provider fails on reading an object that is gone.
            Kind::Rest => {
                json!({"path": self.path(), "data": self.values().to_string(), "ignoreServerAdditions": true})
            }
        };
        let ApiResource { api_version, kind, .. } = kind.resource();
        json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": {"forProvider": fields}})
    }

    pub fn password(&self) -> String {
        format!("password-{}", self.password_mark)
    }

    /// What the cloud should hold, in the form of [`crate::cloud::Resource::values`].
    pub fn values(&self) -> Json {
        let azure =
            |addresses| json!({"location": "westeurope", "tags": self.tags(), "addresses": addresses});
        match self.kind {
            Kind::Group | Kind::Address => azure(Json::Null),
            Kind::Network => azure(json!([self.addresses()])),
            Kind::Role => json!({"login": true, "connections": self.mark}),
            Kind::Rest => json!({"name": self.name, "mark": self.mark}),
        }
    }

    /// An ID in Azure, a collection of the REST service, or a role's name.
    pub fn path(&self) -> String {
        let at_home = |kind| format!("{}/providers/{kind}/{}", Azure::group_id(HOME), self.name);
        match self.kind {
            Kind::Group => Azure::group_id(&self.name),
            Kind::Network => at_home("Microsoft.Network/virtualNetworks"),
            Kind::Address => at_home("Microsoft.Network/publicIPAddresses"),
            Kind::Role => self.name.clone(),
            Kind::Rest => format!("/{}", self.name),
        }
    }

    /// One tag changes, and another comes and goes.
    fn tags(&self) -> Json {
        let mut tags = json!({"mark": self.mark.to_string()});
        if self.mark % 2 == 1 {
            tags["odd"] = "yes".into();
        }
        tags
    }

    fn addresses(&self) -> String {
        format!("10.{}.0.0/16", self.mark % 256)
    }
}
