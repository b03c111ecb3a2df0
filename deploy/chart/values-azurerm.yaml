resourceTypes:
  - azurerm_resource_group
  - azurerm_virtual_network
  - azurerm_subnet
  - azurerm_public_ip
  - azurerm_application_gateway
  - azurerm_user_assigned_identity
  - azurerm_federated_identity_credential
  - azurerm_kubernetes_cluster
apiGroups:
  - azure.upbound.io
  - azure.m.upbound.io
  - containerservice.azure.upbound.io
  - containerservice.azure.m.upbound.io
  - managedidentity.azure.upbound.io
  - managedidentity.azure.m.upbound.io
  - network.azure.upbound.io
  - network.azure.m.upbound.io
providers:
  download:
    - source: hashicorp/azurerm
      version: 4.74.0
# For a ProviderConfig whose credentials source is OIDCTokenFile.
azureWorkloadIdentity:
  enabled: true
