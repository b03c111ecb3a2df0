# survey.rs says what each key means.
folder: provider-upjet-azure
apart: 24
same_ids: true

given:
  ? &network /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/given/providers/Microsoft.Network/virtualNetworks/given
  : {}
  ? &hosts /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/given/providers/Microsoft.Compute/hostGroups/given
  : {}
  ? &storage /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/given/providers/Microsoft.Storage/storageAccounts/given
  : {}
  ? &vault /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/given/providers/Microsoft.KeyVault/vaults/given
  : {}
  /subscriptions/00000000-0000-0000-0000-000000000000/providers/Microsoft.Authorization/roleDefinitions/acdd72a7-3385-48ef-bd42-f606fba81ae7:
    properties: {roleName: Reader}

placeholders:
  ${azurerm_virtual_network.example.id}: *network
  ${azurerm_lb.example.frontend_ip_configuration.0.id}: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/given/providers/Microsoft.Network/loadBalancers/given/frontendIPConfigurations/given
  ${azurerm_user_assigned_identity.example.id}: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/given/providers/Microsoft.ManagedIdentity/userAssignedIdentities/given
  ${azurerm_web_pubsub.example.id}: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/given/providers/Microsoft.SignalRService/webPubSub/given
  <host-group-id>: *hosts
  <resource ID>: *storage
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
  botservice/BotChannelSMS: {location: global}
  cosmosdb/CassandraDatacenter: {delegatedManagementSubnetIdRef: {name: example}}
  compute/Image: {osDisk: {storageType: Standard_LRS, blobUri: "https://given.invalid/disk.vhd"}}
  cosmosdb/SQLContainer: {partitionKeyPaths: [/definition/id]}
  dataprotection/BackupPolicyBlobStorage: {operationalDefaultRetentionDuration: P30D}
  dataprotection/BackupPolicyKubernetesCluster:
    retentionRule:
      - {name: Daily, priority: 25, criteria: {absoluteCriteria: FirstOfDay}, lifeCycle: [{dataStoreType: OperationalStore, duration: P84D}]}
  devices/IOTHubDPSSharedAccessPolicy: {enrollmentRead: true, registrationRead: true}
  insights/MonitorActivityLogAlert: {location: global}
  insights/MonitorDataCollectionRule: {dataSources: null}
  servicebus/ServiceBusNamespace/primary-ns: &premium {premiumMessagingPartitions: 1}
  servicebus/ServiceBusNamespace/secondary-ns: *premium
  servicebus/ServiceBusNamespace/queueauthorizationrule-namespace: *premium
  servicebus/ServiceBusNamespace/subscriptionnamespace: *premium
  servicebus/ServiceBusNamespace/subscriptionrule-namespace: *premium
  servicebus/ServiceBusNamespace/topicauthorizationrule-namespace: *premium
  synapse/SparkPool: {sparkVersion: "3.4"}
  synapse/SQLPool: {storageAccountType: GRS}
  synapse/WorkspaceSQLAADAdmin: {objectId: *object, tenantId: *tenant}
  signalrservice/WebPubsub: {name: example}
  network/VirtualNetworkGateway: {vpnClientConfiguration: null}
  # What the provider refuses.
  servicebus/NamespaceDisasterRecoveryConfig: {aliasAuthorizationRuleIdSelector: null}
  network/PublicIP: {allocationMethod: Static}
  netapp/Volume: {securityStyle: unix}
  security/SecurityCenterSetting: {settingName: Sentinel}
  network/ExpressRouteCircuitConnection: {authorizationKeySecretRef: null}
  storage/Account/to-monitor: [{op: replace, path: /metadata/name, value: tomonitor}]
  oracle/AutonomousDatabase: {adminPasswordSecretRef: {name: strong}}
  oracle/AutonomousDatabaseCloneFromBackup: &clone
    - {op: replace, path: /metadata/name, value: clone}
    - {op: replace, path: /spec/forProvider/adminPasswordSecretRef/name, value: strong}
  oracle/AutonomousDatabaseCloneFromDatabase: *clone
  network/Firewall:
    ipConfiguration: [{name: configuration, publicIpAddressIdRef: {name: example}, subnetIdRef: {name: firewall}}]
  # Names of things that the example does not make.
  insights/MonitorDiagnosticSetting: {targetResourceId: *vault}
  security/AdvancedThreatProtection: {targetResourceId: *storage}
  network/NetworkInterfaceBackendAddressPoolAssociation: {ipConfigurationName: internal}
  network/NetworkInterfaceNatRuleAssociation: {ipConfigurationName: internal}
  # The fake knows only the first revision by the API's plain name.
  apimanagement/API: {revision: "1"}
  # Terraform's expressions, where JSON belongs.
  web/FunctionAppFunction: {configJson: '{"bindings":[]}', testData: null}
  portal/Dashboard: {dashboardProperties: '{"lenses":{}}'}
  insights/ApplicationInsightsWorkbook: {dataJson: '{"items":[]}'}
  insights/ApplicationInsightsWorkbookTemplate: {templateData: '{"items":[]}', localized: null}
  # The example's key is not text.
  web/WindowsFunctionApp: {storageAccountAccessKeySecretRef: {name: strong}}
  web/WindowsFunctionAppSlot: {storageAccountAccessKeySecretRef: {name: strong}}
  # The example's password is too simple.
  dbformysql/FlexibleServer: {administratorPasswordSecretRef: {name: strong}}

additions:
  - apiVersion: network.azure.m.upbound.io/v1beta1
    kind: Subnet
    metadata: {name: firewall, annotations: {crossplane.io/external-name: AzureFirewallSubnet}}
    spec:
      forProvider: {addressPrefixes: [10.0.9.0/24], resourceGroupNameRef: {name: example}, virtualNetworkNameRef: {name: example}}

shared: [ResourceGroup]
inseparable: [storage/EncryptionScope]

floor: 500
failures: []
