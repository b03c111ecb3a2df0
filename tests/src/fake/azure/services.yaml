# What Azure's services do beyond storing a resource, as far as azurerm depends on it. It is from the provider's source
# and its SDK's, not from Azure. services.rs says what each key means, and computed.rs what a value may hold.
# A type may leave out `Microsoft.`, and `*` stands for any text. Later entries lie over earlier ones. A `config` or a
# channel has its name added to its type, since each is a different thing.

- types: ["*"]
  create: 200
  update: 200
  patch: 200
  delete: 200
  head: 200
  immediate: []
  fills: {}
  sets: {}
  always: []
  embeds: {}
  identifies_parts: false
  shows_late: false
  unordered: [value]
  actions:
    "*": {}
    checknameavailability: {nameAvailable: true, available: true}
    listkeys: &keys
      primaryKey: &key a2V5a2V5a2V5a2V5a2V5a2V5a2V5a2V5
      secondaryKey: *key
      key1: *key
      key2: *key
      primaryMasterKey: *key
      secondaryMasterKey: *key
      primarySharedKey: *key
      secondarySharedKey: *key
      primaryConnectionString: "Endpoint=sb://{name}.invalid/;SharedAccessKeyName=root;SharedAccessKey=a2V5"
      secondaryConnectionString: "Endpoint=sb://{name}.invalid/;SharedAccessKeyName=root;SharedAccessKey=a2V5"
    sharedkeys: *keys
    listsecrets: {value: []}

# Status codes: the SDK refuses any that the service's description lacks.
- types: [Resources/resourceGroups, Network/*, ManagedIdentity/*, ContainerService/managedClusters*, Authorization/*,
          EventGrid/*, Automation/automationAccounts/connectionTypes, Automation/automationAccounts/jobSchedules,
          OperationalInsights/queryPacks, OperationsManagement/solutions, SignalRService/*/customDomains,
          Web/sites/functions, DeviceUpdate/*]
  create: 201
- types: [Authorization/policyAssignments, Authorization/roleDefinitions, EventGrid/*]
  update: 201
- types: [DBforPostgreSQL/flexibleServers*, NetApp/*/snapshots]
  create: 202
  update: 202
  patch: 202
- types: [Resources/resourceGroups, Network/*, ContainerService/managedClusters, ContainerService/managedClusters/agentPools,
          DocumentDB/*, DBforPostgreSQL/*, AppPlatform/*, EventGrid/*, NetApp/*, RecoveryServices/vaults/replication*,
          ContainerRegistry/registries/cacheRules, ContainerRegistry/registries/credentialSets,
          CognitiveServices/accounts/rai*, HealthcareApis/services, IoTCentral/*, LoadTestService/*, Monitor/accounts,
          Search/searchServices/sharedPrivateLinkResources, ServiceNetworking/*, RedHatOpenShift/*, Oracle.Database/*,
          Management/managementGroups, DevCenter/*, DevOpsInfrastructure/*, StandbyPool/*, Resources/deployments]
  delete: 202
- types: [Network/dnsZones/*, Network/privateDnsZones/A, Network/privateDnsZones/AAAA, Network/privateDnsZones/CNAME,
          Network/privateDnsZones/MX, Network/privateDnsZones/PTR, Network/privateDnsZones/SRV, Network/privateDnsZones/TXT,
          Network/trafficManagerProfiles*, Network/networkManagerConnections, Network/networkManagers/*/staticMembers,
          Network/networkManagers/scopeConnections, Network/dnsForwardingRulesets/forwardingRules]
  delete: 200
- types: [EventGrid/*eventSubscriptions]
  patch: 201
- types: [IoTCentral/*]
  patch: 202
- types: [Security/automations, Web/sites/functions, Storage/storageAccounts/queueServices/queues]
  delete: 204
- types: [ApiManagement/service/groups/users, ApiManagement/service/products/apis, ApiManagement/service/products/groups,
          ApiManagement/service/notifications/*]
  head: 204
- types: [Resources/resourceGroups]
  immediate: [PUT, PATCH]
- types: [ManagedIdentity/*, ContainerService/managedClusters/maintenanceConfigurations]
  immediate: [PUT, PATCH, DELETE]

- types: [Resources/resourceGroups, Authorization/roleAssignments, ManagedIdentity/*, Insights/*, Logic/*, Relay/*,
          Network/dnsZones*, Network/privateDnsZones*]
  shows_late: true

- types: [ApiManagement/service]
  fills:
    properties:
      gatewayUrl: "https://{name}.azure-api.invalid"
      hostnameConfigurations: []
      customProperties: {}
- types: [ApiManagement/service/portalsettings, ApiManagement/service/tenant, ApiManagement/service/templates,
          ApiManagement/service/notifications]
  always: ["*"]
- types: [ApiManagement/service/policies]
  always: [policy]
  fills: {properties: {value: "<policies />"}}
- types: [ApiManagement/service/notifications/recipientEmails]
  fills: {properties: {email: "{name}"}}
- types: [ApiManagement/service/notifications/recipientUsers]
  fills: {properties: {userId: "{name}"}}
- types: [ApiManagement/service/apis]
  fills: {properties: {apiRevision: "{revision}", isCurrent: true, isOnline: true}}

- types: [AppPlatform/Spring]
  fills: {sku: {tier: Standard}}
- types: [AppPlatform/Spring/configServers, AppPlatform/Spring/monitoringSettings, AppPlatform/Spring/buildServices,
          AppPlatform/Spring/buildServices/agentPools]
  always: [default]

- types: [Authorization/roleAssignments]
  fills: {properties: {scope: "{scope}"}}

- types: [BotService]
  actions: {listauthserviceproviders: {value: [{properties: {id: box, serviceProviderName: box}}]}}
- types: [BotService/botServices/channels/WebChatChannel]
  always: ["*"]
  fills:
    location: global
    properties: {channelName: WebChatChannel, properties: {sites: [{siteName: Default Site}]}}
- types: [BotService/botServices/channels/*]
  actions: {listchannelwithkeys: {id: "{id}", name: "{name}", location: "{/location}", kind: "{/kind}", properties: "{/properties}"}}

- types: [Cache/redis]
  fills: {properties: {hostName: "{name}.redis.invalid", sslPort: 6380, port: 6379, redisConfiguration: {}}}

- types: [Compute/disks]
  fills: {properties: {diskState: Unattached}}
- types: [Compute/virtualMachineScaleSets]
  fills: {properties: {virtualMachineProfile?: {extensionProfile?: {extensions: []}}}}

- types: [ContainerRegistry/registries/tokens]
  fills: {properties: {credentials: {passwords: []}}}
- types: [ContainerRegistry/registries]
  actions: {generatecredentials: {passwords: [{name: password1, value: *key}, {name: password2, value: *key}]}}
- types: [ContainerRegistry/registries/webhooks]
  actions: {getcallbackconfig: {serviceUri: "{/properties/serviceUri}", customHeaders: "{/properties/customHeaders}"}}

- types: [ContainerService/managedClusters]
  embeds: {agentPoolProfiles: {collection: agentPools, flat: name}}
  fills:
    properties:
      kubernetesVersion: "1.33"
      currentKubernetesVersion: "1.33"
      fqdn: "{/properties/dnsPrefix}.aks.invalid"
      nodeResourceGroup: "MC_{group}_{name}_{/location}"
      oidcIssuerProfile?: {issuerURL: "https://oidc.aks.invalid/{tenant}/{guid}/"}
      identityProfile:
        kubeletidentity:
          resourceId: "/subscriptions/{subscription}/resourceGroups/MC_{group}_{name}_{/location}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/{name}-agentpool"
          clientId: "{guid}"
          objectId: "{guid}"
- types: [ContainerService/managedClusters/agentPools]
  fills: {properties: {maxPods: 110, osDiskSizeGB: 128, osSKU: Ubuntu, kubeletDiskType: OS}}

- types: [DataBoxEdge/dataBoxEdgeDevices]
  fills: {tags: {}}

# The provider takes a field that it does not know for one of the user's additional properties.
- types: [DataFactory/factories/datasets, DataFactory/factories/linkedServices, DataFactory/factories/triggers]
  sets: {properties: {provisioningState: null}}
- types: [DataFactory/factories/triggers]
  fills: {properties: {runtimeState: Started}}
- types: [DataFactory/factories/integrationRuntimes]
  actions: {getstatus: {properties: {type: "{/properties/type}", typeProperties: {}}}}

- types: [DataProtection/backupVaults/backupInstances]
  fills: {properties: {protectionStatus: {status: ProtectionConfigured}, currentProtectionState: ProtectionConfigured}}

- types: [DBforMySQL/flexibleServers/configurations, DBforPostgreSQL/*/configurations]
  always: ["*"]
  fills: {properties: {value: "0", defaultValue: "0"}}

- types: ["*/virtualNetworkRules"]
  fills: {properties: {state: Ready}}
- types: [DBforPostgreSQL/flexibleServers/administrators]
  fills: {properties: {objectId: "{name}"}}
- types: [DBforMySQL/flexibleServers]
  fills: {identity?: {userAssignedIdentities: {}}, properties: {fullyQualifiedDomainName: "{name}.mysql.invalid"}}

- types: [DesktopVirtualization/hostPools]
  actions: {retrieveregistrationtoken: {token: *key, expirationTime: "{/properties/registrationInfo/expirationTime}"}}

- types: [Devices/iotHubs]
  fills:
    properties:
      hostName: "{name}.devices.invalid"
      eventHubEndpoints: {events: {endpoint: "sb://{name}.invalid/", path: "{name}"}}
      routing:
        routes: []
        endpoints: {eventHubs: [], serviceBusQueues: [], serviceBusTopics: [], storageContainers: [], cosmosDBSqlCollections: []}
      authorizationPolicies: [{keyName: iothubowner, rights: "RegistryWrite, ServiceConnect, DeviceConnect"}]
  embeds: {authorizationPolicies: {collection: IotHubKeys, flat: keyName}}
- types: [Devices/provisioningServices]
  fills: {properties: {serviceOperationsHostName: "{name}.provisioning.invalid"}}
  embeds: {authorizationPolicies: {collection: keys, flat: keyName}}
- types: [Devices/iotHubs, Devices/provisioningServices]
  actions: {listkeys: {value: "{/properties/authorizationPolicies}"}}
- types: [Devices/iotHubs/IotHubKeys, Devices/provisioningServices/keys]
  fills: {properties: {primaryKey: *key, secondaryKey: *key}}
  actions: {listkeys: "{/properties}"}
- types: [Devices/iotHubs/eventHubEndpoints]
  always: [events]
- types: [Devices/*/certificates]
  fills: {etag: "{guid}"}

- types: [DocumentDB/databaseAccounts]
  fills:
    properties:
      documentEndpoint: "https://{name}.documents.invalid:443/"
      backupPolicy: {type: Periodic, periodicModeProperties: {backupIntervalInMinutes: 240, backupRetentionIntervalInHours: 8, backupStorageRedundancy: Geo}}
      locations[]: {id: "{guid}", provisioningState: Succeeded}
  sets: {properties: {readLocations: &regions "{/properties/locations}", writeLocations: *regions, failoverPolicies: *regions}}
  actions: {readonlykeys: {primaryReadonlyMasterKey: *key, secondaryReadonlyMasterKey: *key}}

- types: [EventHub/namespaces]
  fills: {properties: {maximumThroughputUnits: 0}}
- types: [EventHub/namespaces/networkRuleSets, ServiceBus/namespaces/networkRuleSets]
  always: [default]
  fills: {properties: {defaultAction: Allow, publicNetworkAccess: Enabled}}
- types: [EventHub/namespaces/authorizationRules, ServiceBus/namespaces/authorizationRules, Relay/namespaces/authorizationRules]
  always: [RootManageSharedAccessKey]

- types: [HDInsight/clusters]
  sets: {properties: {clusterDefinition: {configurations: {gateway: {restAuthCredential.isEnabled: "true"}}}}}
  actions: {configurations: {configurations: "{/properties/clusterDefinition/configurations}"}}
- types: [HDInsight/clusters/extensions]
  always: [clustermonitoring, azureMonitor]

- types: [Insights/components]
  fills: {properties: {AppId: "{guid}", InstrumentationKey: "{guid}", ConnectionString: "InstrumentationKey={guid}"}}
- types: [Insights/components/proactiveDetectionConfigs]
  always: ["*"]
  fills: {ruleDefinitions: {IsEnabledByDefault: true, SupportsEmailNotifications: true}}
- types: [Insights/components/currentBillingFeatures]
  always: ["*"]
  fills: {CurrentBillingFeatures: [Basic], DataVolumeCap: {Cap: 100}}

- types: [KeyVault/vaults]
  fills: {properties: {vaultUri: "https://{name}.vault.{domain}/"}}

- types: [Kusto/clusters]
  fills: {properties: {state: Running, uri: "https://{name}.kusto.invalid"}}

- types: [Logic/workflows]
  fills: {properties: {definition?: {parameters: {}, actions: {}, triggers: {}}}}
- types: [Logic/workflows/triggers]
  always: ["*"]
  actions: {listcallbackurl: {value: "https://{name}.logic.invalid/"}}

- types: [ManagedIdentity/userAssignedIdentities]
  fills: {properties: {clientId: "{guid}", principalId: "{guid}", tenantId: "{tenant}"}}

- types: [Network/*]
  identifies_parts: true
- types: [Network/applicationGateways]
  unordered: [backendAddressPools, backendHttpSettingsCollection, frontendPorts, httpListeners, requestRoutingRules]
- types: [Network/azureFirewalls]
  fills: {properties: {applicationRuleCollections: [], natRuleCollections: [], networkRuleCollections: []}}
- types: [Network/connections/sharedKey]
  always: ["*"]
  fills: {value: "{/parent/properties/sharedKey}"}
- types: [Network/dnsZones/SOA, Network/privateDnsZones/SOA]
  always: ["@"]
  fills:
    properties:
      SOARecord: &soa {host: ns.invalid, email: hostmaster.invalid, expireTime: 2419200, refreshTime: 3600, retryTime: 300}
      soaRecord: *soa
- types: [Network/expressRouteGateways/expressRouteConnections]
  fills:
    properties: {routingConfiguration: {associatedRouteTable: {id: "{/parent/properties/virtualHub/id}/hubRouteTables/defaultRouteTable"}}}
- types: [Network/ipGroups]
  fills: {properties: {firewalls: [], firewallPolicies: []}}
- types: [Network/loadBalancers/backendAddressPools]
  fills: {properties: {loadBalancerBackendAddresses: []}}
- types: [Network/loadBalancers]
  embeds: {backendAddressPools: {collection: backendAddressPools}, inboundNatRules: {collection: inboundNatRules}}
  fills: {properties: {probes: [], loadBalancingRules: [], inboundNatPools: [], outboundRules: [], frontendIPConfigurations: []}}
- types: [Network/networkInterfaces]
  fills: {properties: {"ipConfigurations[]": {properties: {privateIPAddress: "10.0.0.{byte}"}}}}
- types: [Network/networkSecurityGroups]
  embeds: {securityRules: {collection: securityRules}}
  unordered: [securityRules]
- types: [Network/publicIPAddresses]
  fills: {properties: {ipAddress: "203.0.113.{byte}"}}
- types: [Network/routeTables]
  embeds: {routes: {collection: routes}}
  unordered: [routes]
- types: [Network/virtualHubs]
  fills: {properties: {routingState: Provisioned}}
- types: [Network/virtualHubs/hubRouteTables]
  always: [defaultRouteTable]
- types: [Network/virtualNetworks]
  embeds: {subnets: {collection: subnets}}
  fills: {properties: {resourceGuid: "{guid}"}}
  unordered: [subnets]

- types: [OperationalInsights/workspaces]
  fills: {properties: {customerId: "{guid}"}}

- types: [RecoveryServices/vaults/backupConfig, RecoveryServices/vaults/replicationVaultSettings, RecoveryServices/vaults/backupStorageConfig,
          RecoveryServices/vaults/backupFabrics, RecoveryServices/vaults/replicationFabrics/replicationNetworks]
  always: ["*"]

- types: [Resources/deployments]
  fills: {properties: {providers: [], outputResources: []}}
  actions: {exporttemplate: {template: "{/properties/template}"}}

- types: [Search/searchServices]
  actions:
    listadminkeys: *keys
    listquerykeys: {value: [{name: first, key: "{guid}"}]}

- types: [Security/advancedThreatProtectionSettings, Security/autoProvisioningSettings, Security/pricings, Security/settings,
          Security/defenderForStorageSettings]
  always: ["*"]
- types: [Security/pricings]
  fills: {properties: {pricingTier: Free}}

- types: [SignalRService/*/sharedPrivateLinkResources]
  fills: {properties: {status: Approved}}

- types: [Sql/*/connectionPolicies, Sql/*/sqlVulnerabilityAssessments, Sql/*/vulnerabilityAssessments,
          Sql/*/extendedAuditingSettings, Sql/*/devOpsAuditingSettings, Sql/*/securityAlertPolicies,
          Sql/*/encryptionProtector, Sql/*/transparentDataEncryption, Sql/*/geoBackupPolicies,
          Sql/*/backupLongTermRetentionPolicies, Sql/*/backupShortTermRetentionPolicies, Sql/*/azureADOnlyAuthentications,
          Synapse/*/extendedAuditingSettings, Synapse/*/securityAlertPolicies, Synapse/*/vulnerabilityAssessments,
          Synapse/*/transparentDataEncryption, Synapse/*/geoBackupPolicies, Synapse/*/managedIdentitySqlControlSettings]
  always: [default, current]
- types: [Sql/locations, Sql/*/vulnerabilityAssessments/rules]
  always: ["*"]
- types: [Sql/*/connectionPolicies]
  fills: {properties: {connectionType: Default}}
- types: [Sql/*/sqlVulnerabilityAssessments, "*/extendedAuditingSettings", "*/devOpsAuditingSettings", "*/securityAlertPolicies"]
  fills: {properties: {state: Disabled}}
- types: [Sql/servers/databases]
  fills: {properties: {status: Online, currentServiceObjectiveName: "{/sku/name}"}}

- types: [Storage/storageAccounts]
  fills:
    properties:
      primaryEndpoints:
        blob: "https://{name}.blob.storage.{domain}/"
        dfs: "https://{name}.dfs.storage.{domain}/"
        file: "https://{name}.file.storage.{domain}/"
        queue: "https://{name}.queue.storage.{domain}/"
        table: "https://{name}.table.storage.{domain}/"
  actions:
    listkeys: {keys: [{keyName: key1, value: *key, permissions: Full}, {keyName: key2, value: *key, permissions: Full}]}
- types: [Storage/storageAccounts/*Services]
  always: [default]

- types: [StorageCache/caches]
  fills: {properties: {securitySettings: {accessPolicies: []}}}

- types: [Synapse/workspaces]
  fills: {properties: {connectivityEndpoints: {dev: "https://{name}.dev.invalid"}}}
- types: [Synapse/workspaces/sqlPools]
  fills: {properties: {status: Online}}

- types: [Web/serverFarms]
  fills: {kind: app}
- types: [Web/sites, Web/sites/slots]
  fills: {properties: {defaultHostName: "{name}.sites.invalid", state: Running, serverFarmId: "{/parent/properties/serverFarmId}"}}
- types: [Web/sites/config/*, Web/sites/slots/config/*]
  always: [web, appsettings, authsettings, authsettingsV2, azurestorageaccounts, connectionstrings, logs, metadata,
           publishingcredentials, slotConfigNames]
  sets: {properties: {provisioningState: null}}
- types: [Web/sites/config/web, Web/sites/slots/config/web]
  fills: {properties: "{/parent/properties/siteConfig}"}
- types: [Web/sites/config/appsettings, Web/sites/slots/config/appsettings]
  fills: {properties: {map: /parent/properties/siteConfig/appSettings}}
- types: [Web/sites/config/publishingcredentials, Web/sites/slots/config/publishingcredentials]
  fills: {properties: {publishingUserName: deployer, publishingPassword: "{guid}"}}
- types: [Web/sites*/basicPublishingCredentialsPolicies]
  always: ["*"]
  fills: {properties: {allow: true}}
- types: [Web/sites/hybridConnectionNamespaces]
  always: ["*"]
- types: [Web/sites*/sourceControls, Web/sourceControls]
  always: ["*"]
  fills: {properties: {isMercurial: false, isManualIntegration: false, deploymentRollbackEnabled: false}}
