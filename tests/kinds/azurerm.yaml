# survey.rs says what each key means.
folder: provider-upjet-azure
apart: 24
same_ids: true

placeholders:
  ${data.azuread_service_principal.example.object_id}: &object 33333333-3333-3333-3333-333333333333
  ${data.azuread_service_principal.frontdoor.object_id}: *object
  ${data.azurerm_client_config.current.object_id}: *object
  ${data.azurerm_client_config.current.subscription_id}: 00000000-0000-0000-0000-000000000000
  ${data.azurerm_client_config.current.subscription_resource_id}: &subscription /subscriptions/00000000-0000-0000-0000-000000000000
  ${data.azurerm_client_config.current.tenant_id}: &tenant 11111111-1111-1111-1111-111111111111
  ${data.azurerm_client_config.example.object_id}: *object
  ${data.azurerm_client_config.service_principal.object_id}: *object
  ${data.azurerm_subscription.primary.id}: *subscription
  <client ID>: 22222222-2222-2222-2222-222222222222
  <object-id>: *object
  <subscription ID>: 00000000-0000-0000-0000-000000000000
  <tenant ID>: *tenant
  <tenant-id>: *tenant

overlays:
  # The provider would wait two minutes for each vault.
  keyvault/Vault: {publicNetworkAccessEnabled: false}
  # What the provider requires, and the example lacks.
  keyvault/Key: {name: example}
  cosmosdb/CassandraCluster: {delegatedManagementSubnetIdRef: {name: example}}
  # The example's password is too simple.
  dbformysql/FlexibleServer: {administratorPasswordSecretRef: {name: strong}}

inseparable: [storage/EncryptionScope]

floor: 500
failures: []
