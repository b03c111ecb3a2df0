# The groups, kinds, ID patterns and references here describe the API of Crossplane's provider-upjet-azure
# (https://github.com/crossplane-contrib/provider-upjet-azure, Apache-2.0), so that its manifests keep working.
format: 1
provider: azurerm
global_ids: true

api:
  group: azure.upbound.io
  namespaced_group: azure.m.upbound.io
  category: azure
  version: v1beta1

settings:
  defaults:
    features: {}
    resource_provider_registrations: none
  max_one: [enhanced_validation, features, features.*]
  sensitive: [client_certificate, client_certificate_password, client_secret, oidc_request_token, oidc_token]
  untrusted:
    safe: [auxiliary_tenant_ids, client_id, environment, features, storage_use_azuread, subscription_id, tenant_id]
    force: {use_aks_workload_identity: false, use_cli: false, use_msi: false, use_oidc: false}
    needs_one_of: [client_certificate, client_secret]

provider_config:
  fields:
    clientID: client_id
    environment: environment
    features.postgreSQLFlexibleServer.restartServerOnConfigurationValueChange: features.postgresql_flexible_server.restart_server_on_configuration_value_change
    msiEndpoint: msi_endpoint
    oidcTokenFilePath: oidc_token_file_path
    storageUseAzureAD: storage_use_azuread
    subscriptionID: subscription_id
    tenantID: tenant_id
  ignored_fields: [reconciliationPolicy]
  sources:
    None: {}
    Secret: {}
    Filesystem: {}
    SystemAssignedManagedIdentity:
      set: {use_msi: true}
    UserAssignedManagedIdentity:
      set: {use_msi: true}
    OIDCTokenFile:
      set: {use_oidc: true, oidc_token_file_path: /var/run/secrets/azure/tokens/azure-identity-token}
      env: {oidc_token_file_path: AZURE_FEDERATED_TOKEN_FILE}
    Upbound:
      set: {use_oidc: true, oidc_token_file_path: /var/run/secrets/upbound.io/provider/token}
  credentials:
    keys:
      clientCertificate: client_certificate
      clientCertificatePassword: client_certificate_password
      clientId: client_id
      clientSecret: client_secret
      subscriptionId: subscription_id
      tenantId: tenant_id

vars:
  subscription: "/subscriptions/{provider:subscription_id}"
  group: "{subscription}/resourceGroups/{attr:resource_group_name}"

refs:
  resource_group_name: azurerm_resource_group

resources:
  azurerm_application_gateway:
    kind: network/ApplicationGateway
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/applicationGateways/{external_name}"
    refs:
      frontend_ip_configuration.public_ip_address_id: azurerm_public_ip.id
      frontend_ip_configuration.subnet_id: azurerm_subnet.id
      gateway_ip_configuration.subnet_id: azurerm_subnet.id
      private_link_configuration.ip_configuration.subnet_id: azurerm_subnet.id
    ignored_fields: [frontend_ip_configuration.index, gateway_ip_configuration.index]

  azurerm_public_ip:
    kind: network/PublicIP
    id: "{group}/providers/Microsoft.Network/publicIPAddresses/{external_name}"

  azurerm_resource_group:
    kind: ResourceGroup
    id: "{subscription}/resourceGroups/{external_name}"

  azurerm_subnet:
    kind: network/Subnet
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/virtualNetworks/{attr:virtual_network_name}/subnets/{external_name}"
    refs:
      virtual_network_name: azurerm_virtual_network

  azurerm_virtual_network:
    kind: network/VirtualNetwork
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/virtualNetworks/{external_name}"
    status_only: [dns_servers, subnet]
    max_one: [subnet.delegation, subnet.delegation.service_delegation]
