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
  web/WindowsFunctionAppSlot: {storageAccountAccessKeySecretRef: {name: strong, key: key}}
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
failures:
  - cause: Fake
    why: It has no data plane for the service, or names no domain for one.
    kinds:
      attestation/Provider: [Create, Data Plane URI]
      healthcareapis/HealthcareMedtechService: [Create, Domain Suffix for ServiceBus]
      synapse/LinkedService: [Create, Synapse domain suffix]
      synapse/ManagedPrivateEndpoint: [Create, domain suffix]
      synapse/RoleAssignment: [Create, domain suffix]
  - cause: Fake
    why: It stores what it is sent, where Azure changes another resource or makes one.
    kinds:
      apimanagement/APIOperationTag: [Create, displayName still differs]
      apimanagement/CustomDomain: [Create, to become ready]
      appplatform/SpringCloudActiveDeployment: [Create, neither a state nor an error]
      authorization/PimActiveRoleAssignment: [Create, Schedule Request]
      authorization/PimEligibleRoleAssignment: [Create, Schedule Request]
      compute/ManagedDiskSASToken: [Create, nothing new]
      containerregistry/TokenPassword: [Create, neither a state nor an error]
      dbforpostgresql/FlexibleServerVirtualEndpoint: [Create, sourceServerId]
      insights/ApplicationInsightsAPIKey: [Create, empty API key]
      management/ManagementGroupSubscriptionAssociation: [Create, neither a state nor an error]
      recoveryservices/SiteRecoveryProtectionContainerMapping: [Create, recoverySourceProtectionContainerName]
      signalrservice/NetworkACL: [Create, privateEndpoint still differs]
      signalrservice/WebPubsubNetworkACL: [Create, privateEndpoint still differs]
      storage/ContainerImmutabilityPolicy: [Create, 404 Not Found]
      web/AppActiveSlot: [Create, deadline exceeded]
      web/FunctionAppActiveSlot: [Create, deadline exceeded]
  - cause: Fake
    why: It lacks something that Azure has before any write.
    kinds:
      ResourceProviderRegistration: [Create, Subscription Provider]
      authorization/RoleManagementPolicy: [Create, no Role Management Policy]
      marketplaceordering/MarketplaceAgreement: [Create, retrieving Plan]
      recoveryservices/SiteRecoveryNetworkMapping: [Create, 404 Not Found]
  - cause: Fake
    why: It answers in another form than the service does.
    kinds:
      insights/ApplicationInsightsAnalyticsItem: [Create, checking for presence]
      network/PrivateEndpointApplicationSecurityGroupAssociation: [Create, neither a state nor an error]
      recoveryservices/BackupContainerStorageAccount: [Create, Location header]
      recoveryservices/BackupPolicyVM: [Create, backup.time still differs]
      recoveryservices/BackupProtectedVM: [Create, backup.time still differs]
  - cause: Fake
    why: The provider's create only reads, so the fake shows nothing new.
    kinds:
      cdn/FrontdoorCustomDomainAssociation: [Create, nothing new]
  - cause: Example
    why: It names something that no example makes, or leaves out an argument that only its reader has.
    kinds:
      Subscription: [Create, billingScopeId]
      dataprotection/BackupInstancePostgreSQL: [Create, azurerm_key_vault_secret]
      network/FrontdoorCustomHTTPSConfiguration: [Create, frontendEndpointId]
      oracle/AutonomousDatabaseCloneFromDatabase: [Create, subnet_id]
      web/AppServiceCertificateBinding: [Create, 404 Not Found]
      web/AppServiceCustomHostNameBinding: [Create, 404 Not Found]
      web/AppServiceManagedCertificate: [Create, 404 Not Found]
  - cause: Example
    why: Its reference reads a sensitive attribute, which no status shows.
    kinds:
      datafactory/LinkedServiceAzureSearch: [Create, shows no primary_key]
  - cause: Example
    why: Its share names its account by a selector that the kind no longer has.
    kinds:
      recoveryservices/BackupProtectedFileShare: [Create, storageAccountId must be set]
  - cause: Provider
    why: It refuses to create what Azure is retiring.
    kinds:
      cdn/Endpoint: [Create, no longer]
      cdn/Profile: [Create, no longer]
      network/FrontDoor: [Create, no longer]
      network/FrontdoorFirewallPolicy: [Create, no longer]
      network/FrontdoorRulesEngine: [Create, no longer]
      network/WatcherFlowLog: [Create, no longer]
  - cause: Provider
    why: It waits, by design, for longer than the 150 s that the run gives an operation.
    kinds:
      authorization/RoleDefinition: [Delete, The delete is running]
      botservice/BotChannelAlexa: [Create, deadline exceeded]
      compute/DedicatedHost: [Delete, The delete is running]
      healthcareapis/HealthcareFHIRService: [Create, to settle down]
      healthcareapis/HealthcareMedtechServiceFHIRDestination: [Create, to settle down]
      security/AdvancedThreatProtection: [Create, waiting for provisioning state]
      servicenetworking/ApplicationLoadBalancer: [Delete, The delete is running]
  - cause: Provider
    why: Its read crashes if the resource does not exist.
    kinds:
      datafactory/LinkedServiceAzureFunction: [Create, nil pointer]
  - cause: Provider
    why: Its create gives up at a 409 between its two writes, which leaves half a resource.
    kinds:
      network/RouteServer: [Create, AnotherOperationInProgress]
  - cause: Provider
    why: It puts the location into the ID as it is typed, where the profile normalises it.
    kinds:
      sql/MSSQLManagedInstanceFailoverGroup: [Create, the profile makes the ID]
  - cause: Provider
    why: The example refers to a container's url, which 4.74 lacks.
    kinds:
      web/FunctionAppFlexConsumption: [Create, shows no url]
