//! The manifests in `deploy/examples`. Every name in them starts with `demo`, which gives way to the caller's
//! own so that tests in one cluster do not meet.

use serde_json::{Value as Json, json};

macro_rules! example {
    ($(#[$doc:meta])* $function:ident, $file:literal) => {
        $(#[$doc])*
        pub fn $function(name: &str) -> String {
            include_str!(concat!("../../deploy/examples/", $file)).replace("demo", name)
        }
    };
}

example!(resource_group, "azure/resource-group.yaml");
example!(
    /// A VirtualNetwork, a Subnet and a PublicIP in the resource group.
    network,
    "azure/network.yaml"
);
example!(gateway, "azure/gateway.yaml");
example!(
    /// A UserAssignedIdentity and its FederatedIdentityCredential.
    identity,
    "azure/identity.yaml"
);
example!(
    /// The Subnet `NAME-nodes`, and a KubernetesCluster that is written to the Secret `NAME-kubeconfig`.
    kubernetes,
    "azure/kubernetes.yaml"
);
example!(
    /// The Secret `NAME-password`, and a Role.
    role,
    "postgresql-role.yaml"
);
example!(
    /// A Password that is written to the Secret `NAME-generated`.
    random_password,
    "random-password.yaml"
);
example!(rest_object, "restapi-object.yaml");
example!(
    /// The Secret `NAME-yandex`, and a ProviderConfig.
    yandex_config,
    "yandex/provider-config.yaml"
);
example!(
    /// The Secret `NAME-kafka-password`, and a KafkaUser.
    kafka_user,
    "yandex/kafka-user.yaml"
);
example!(kafka_cluster, "yandex/kafka-cluster.yaml");
example!(kafka_topic, "yandex/kafka-topic.yaml");

/// The manifests, asking to import the resource of this name.
pub fn with_external_name(manifests: &str, name: &str) -> String {
    let annotated = format!("metadata:\n  annotations: {{crossplane.io/external-name: {name}}}\n");
    manifests.replace("metadata:\n", &annotated)
}

/// The edit that gives the gateway an authentication certificate. The provider takes any name; Azure does not.
pub fn gateway_certificate(name: &str, secret: &str) -> Json {
    let data = json!({"namespace": "default", "name": secret, "key": "data"});
    json!({"authenticationCertificate": [{"name": name, "dataSecretRef": data}]})
}
