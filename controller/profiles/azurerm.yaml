# The groups, kinds, ID patterns and references here describe the API of Crossplane's provider-upjet-azure
# (https://github.com/crossplane-contrib/provider-upjet-azure, Apache-2.0), so that its manifests keep working.
format: 1
provider: azurerm
global_ids: true
ignore_case:
  - {attributes: "(^|_)(id|scope)s?$", values: "(?i)^/(subscriptions|providers)/"}
  - {attributes: "(^|_)resource_group(_name)?$", values: "."}
short_name: name
discovery: "https://{provider:metadata_host}/metadata/endpoints?api-version=2022-09-01"
# The provider marks it, and the protocol loses a mark inside a computed block.
sensitive: [site_credential.password]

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
    None: {ambient: true}
    Secret: {}
    Filesystem: {}
    SystemAssignedManagedIdentity:
      ambient: true
      set: {use_msi: true}
    UserAssignedManagedIdentity:
      ambient: true
      set: {use_msi: true}
    OIDCTokenFile:
      ambient: true
      set: {use_oidc: true, oidc_token_file_path: /var/run/secrets/azure/tokens/azure-identity-token}
      env: {oidc_token_file_path: AZURE_FEDERATED_TOKEN_FILE}
    Upbound:
      ambient: true
      set: {use_oidc: true, oidc_token_file_path: /var/run/secrets/upbound.io/provider/token}
  credentials:
    keys:
      clientCertificate: client_certificate
      clientCertificatePassword: client_certificate_password
      clientId: client_id
      clientSecret: client_secret
      subscriptionId: subscription_id
      tenantId: tenant_id
  sign_in:
    # With none, the provider turns to the ARM_ variables of the bridge's environment, and then to the Azure CLI.
    needs_one_of:
      - client_certificate
      - client_certificate_path
      - client_secret
      - client_secret_file_path
      - use_aks_workload_identity
      - use_cli
      - use_msi
      - use_oidc
    trim: [client_certificate, client_id, client_secret, oidc_request_token, oidc_token, subscription_id, tenant_id]

vars:
  subscription: "/subscriptions/{provider:subscription_id}"
  group: "{subscription}/resourceGroups/{attr:resource_group_name}"
  vault: {from: "{attr:key_vault_id|lower}", capture: "/vaults/([^/]+)$"}
  vault_domain: {from: "{discovered:suffixes.keyVaultDns}", otherwise: "{environments_vault_domain}"}
  environments_vault_domain:
    from: "{provider:environment|lower}"
    table: {public: vault.azure.net, usgovernment: vault.usgovcloudapi.net, china: vault.azure.cn}
    default: vault.azure.net
  # NAME/VERSION, of an item in a vault.
  versioned_name: {from: "{attr:id}", capture: "([^/]+/[^/]+)$"}
  storage_account: {from: "{attr:storage_account_id}", capture: "(?i)/storageAccounts/([^/]+)$"}
  storage_domain: {from: "{discovered:suffixes.storage}", otherwise: "{environments_storage_domain}"}
  environments_storage_domain:
    from: "{provider:environment|lower}"
    table: {public: core.windows.net, usgovernment: core.usgovcloudapi.net, china: core.chinacloudapi.cn}
    default: core.windows.net
  mongo_account: {from: "{attr:cosmos_mongo_database_id}", capture: "(?i)^(.+)/mongodbDatabases/[^/]+$"}
  mongo_database: {from: "{attr:cosmos_mongo_database_id}", capture: "[^/]+$"}
  api_without_revision: {from: "{attr:api_id}", capture: "^[^;]+"}

refs:
  resource_group_name: azurerm_resource_group

# From here on, `make profile` writes this file. Corrections go into its overlay.
resources:
  azurerm_advanced_threat_protection:
    kind: security/AdvancedThreatProtection
    lookup_id: "{attr:target_resource_id}/providers/Microsoft.Security/advancedThreatProtectionSettings/current"
    always_exists: true

  azurerm_ai_foundry:
    kind: machinelearningservices/AIFoundry
    id: "{group}/providers/Microsoft.MachineLearningServices/workspaces/{external_name}"
    refs:
      application_insights_id: azurerm_application_insights.id
      container_registry_id: azurerm_container_registry.id
      encryption.key_vault_id: azurerm_key_vault.id
      encryption.user_assigned_identity_id: azurerm_user_assigned_identity.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      key_vault_id: azurerm_key_vault.id
      primary_user_assigned_identity: azurerm_user_assigned_identity.id
      storage_account_id: azurerm_storage_account.id

  azurerm_ai_foundry_project:
    kind: machinelearningservices/AIFoundryProject
    id: "{parent_group}/providers/Microsoft.MachineLearningServices/workspaces/{external_name}"
    vars:
      parent_group: {from: "{attr:ai_services_hub_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
    refs:
      ai_services_hub_id: azurerm_ai_foundry.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      primary_user_assigned_identity: azurerm_user_assigned_identity.id

  azurerm_ai_services:
    kind: cognitiveservices/AIServices
    id: "{group}/providers/Microsoft.CognitiveServices/accounts/{external_name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id
      network_acls.virtual_network_rules.subnet_id: azurerm_subnet.id
      storage.identity_client_id: azurerm_user_assigned_identity.client_id
      storage.storage_account_id: azurerm_storage_account.id

  azurerm_analysis_services_server:
    kind: analysisservices/Server
    lookup_id: "{group}/providers/Microsoft.AnalysisServices/servers/{attr:name}"

  azurerm_api_management:
    kind: apimanagement/Management
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{external_name}"
    refs:
      additional_location.virtual_network_configuration.subnet_id: azurerm_subnet.id
      virtual_network_configuration.subnet_id: azurerm_subnet.id
    status_only: [hostname_configuration]

  azurerm_api_management_api:
    kind: apimanagement/API
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/apis/{external_name};rev={attr:revision}"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_api_diagnostic:
    kind: apimanagement/APIDiagnostic
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/apis/{attr:api_name}/diagnostics/{external_name}"
    name_field: identifier
    refs:
      api_management_logger_id: azurerm_api_management_logger.id
      api_management_name: azurerm_api_management
      api_name: azurerm_api_management_api

  azurerm_api_management_api_operation:
    kind: apimanagement/APIOperation
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/apis/{attr:api_name}/operations/{external_name}"
    name_field: operation_id
    refs:
      api_management_name: azurerm_api_management
      api_name: azurerm_api_management_api

  azurerm_api_management_api_operation_policy:
    kind: apimanagement/APIOperationPolicy
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/apis/{attr:api_name}/operations/{attr:operation_id}"
    refs:
      api_management_name: azurerm_api_management
      api_name: azurerm_api_management_api
      operation_id: azurerm_api_management_api_operation

  azurerm_api_management_api_operation_tag:
    kind: apimanagement/APIOperationTag
    id: "{attr:api_operation_id}/tags/{external_name}"
    refs:
      api_operation_id: azurerm_api_management_api_operation.id

  azurerm_api_management_api_policy:
    kind: apimanagement/APIPolicy
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/apis/{attr:api_name}"
    refs:
      api_management_name: azurerm_api_management
      api_name: azurerm_api_management_api

  azurerm_api_management_api_release:
    kind: apimanagement/APIRelease
    id: "{attr:api_id}/releases/{external_name}"
    refs:
      api_id: azurerm_api_management_api.id
    ignore_changes:
      api_id: {reads_as: "{api_without_revision}"}

  azurerm_api_management_api_schema:
    kind: apimanagement/APISchema
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/apis/{attr:api_name}/schemas/{external_name}"
    name_field: schema_id
    refs:
      api_management_name: azurerm_api_management
      api_name: azurerm_api_management_api

  azurerm_api_management_api_tag:
    kind: apimanagement/APITag
    id: "{attr:api_id}/tags/{external_name}"
    refs:
      api_id: azurerm_api_management_api.id
    ignore_changes:
      api_id: {reads_as: "{api_without_revision}"}

  azurerm_api_management_api_version_set:
    kind: apimanagement/APIVersionSet
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/apiVersionSets/{external_name}"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_authorization_server:
    kind: apimanagement/AuthorizationServer
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/authorizationServers/{external_name}"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_backend:
    kind: apimanagement/Backend
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/backends/{external_name}"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_certificate:
    kind: apimanagement/Certificate
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/certificates/{external_name}"
    refs:
      api_management_name: azurerm_api_management
      key_vault_secret_id: azurerm_key_vault_certificate.secret_id

  azurerm_api_management_custom_domain:
    kind: apimanagement/CustomDomain
    id: "{attr:api_management_id}/customDomains/default"
    external_name: default
    always_exists: true
    refs:
      api_management_id: azurerm_api_management.id
      developer_portal.key_vault_certificate_id: azurerm_key_vault_certificate.versionless_secret_id
      gateway.key_vault_certificate_id: azurerm_key_vault_certificate.versionless_secret_id

  azurerm_api_management_diagnostic:
    kind: apimanagement/Diagnostic
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/diagnostics/{external_name}"
    name_field: identifier
    refs:
      api_management_logger_id: azurerm_api_management_logger.id
      api_management_name: azurerm_api_management

  azurerm_api_management_email_template:
    kind: apimanagement/EmailTemplate
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/templates/{attr:template_name}"
    always_exists: true
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_gateway:
    kind: apimanagement/Gateway
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:api_management_id}/gateways/{external_name}"
    refs:
      api_management_id: azurerm_api_management.id

  azurerm_api_management_gateway_api:
    kind: apimanagement/GatewayAPI
    lookup_id: "{attr:gateway_id}/apis/{api}"
    vars:
      api: {from: "{attr:api_id}", capture: "(?i)/apis/([^/;]+)(?:;[^/]*)?$"}
    refs:
      api_id: azurerm_api_management_api.id
      gateway_id: azurerm_api_management_gateway.id
    ignore_changes:
      api_id: {reads_as: "{api_without_revision}"}

  azurerm_api_management_global_schema:
    kind: apimanagement/GlobalSchema
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/schemas/{external_name}"
    name_field: schema_id
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_group:
    kind: apimanagement/Group
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/groups/{external_name}"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_group_user:
    kind: apimanagement/GroupUser
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/groups/{attr:group_name}/users/{attr:user_id}"
    refs:
      api_management_name: azurerm_api_management
      group_name: azurerm_api_management_group
      user_id: azurerm_api_management_user

  azurerm_api_management_identity_provider_aad:
    kind: apimanagement/IdentityProviderAAD
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/aad"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_identity_provider_facebook:
    kind: apimanagement/IdentityProviderFacebook
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/facebook"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_identity_provider_google:
    kind: apimanagement/IdentityProviderGoogle
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/google"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_identity_provider_microsoft:
    kind: apimanagement/IdentityProviderMicrosoft
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/microsoft"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_identity_provider_twitter:
    kind: apimanagement/IdentityProviderTwitter
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/twitter"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_logger:
    kind: apimanagement/Logger
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/loggers/{external_name}"
    refs:
      api_management_name: azurerm_api_management
      resource_id: azurerm_application_insights.id

  azurerm_api_management_named_value:
    kind: apimanagement/NamedValue
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/namedValues/{external_name}"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_notification_recipient_email:
    kind: apimanagement/NotificationRecipientEmail
    id: "{attr:api_management_id}/notifications/{attr:notification_type}/recipientEmails/{attr:email}"
    refs:
      api_management_id: azurerm_api_management.id

  azurerm_api_management_notification_recipient_user:
    kind: apimanagement/NotificationRecipientUser
    lookup_id: "{subscription}{parent_path}/notifications/{attr:notification_type}/recipientUsers/{attr:user_id}"
    vars:
      parent_path: {from: "{attr:api_management_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      api_management_id: azurerm_api_management.id
      user_id: azurerm_api_management_user

  azurerm_api_management_openid_connect_provider:
    kind: apimanagement/OpenIDConnectProvider
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/openidConnectProviders/{external_name}"
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_policy:
    kind: apimanagement/Policy
    id: "{attr:api_management_id}"
    always_exists: true
    refs:
      api_management_id: azurerm_api_management.id

  azurerm_api_management_policy_fragment:
    kind: apimanagement/PolicyFragment
    id: "{attr:api_management_id}/policyFragments/{external_name}"
    id_if:
      name: "{attr:api_management_id}/policyFragments/{attr:name}"
    name_field: null
    external_name: "{attr:name}"
    refs:
      api_management_id: azurerm_api_management.id

  azurerm_api_management_product:
    kind: apimanagement/Product
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/products/{external_name}"
    name_field: product_id
    refs:
      api_management_name: azurerm_api_management

  azurerm_api_management_product_api:
    kind: apimanagement/ProductAPI
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/products/{attr:product_id}/apis/{attr:api_name}"
    refs:
      api_management_name: azurerm_api_management
      api_name: azurerm_api_management_api
      product_id: azurerm_api_management_product

  azurerm_api_management_product_group:
    kind: apimanagement/ProductGroup
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/products/{attr:product_id}/groups/{attr:group_name}"
    refs:
      api_management_name: azurerm_api_management
      group_name: azurerm_api_management_group
      product_id: azurerm_api_management_product

  azurerm_api_management_product_policy:
    kind: apimanagement/ProductPolicy
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/products/{attr:product_id}"
    refs:
      api_management_name: azurerm_api_management
      product_id: azurerm_api_management_product

  azurerm_api_management_product_tag:
    kind: apimanagement/ProductTag
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/products/{attr:api_management_product_id}/tags/{attr:name}"
    refs:
      api_management_name: azurerm_api_management
      api_management_product_id: azurerm_api_management_product
      name: azurerm_api_management_tag

  azurerm_api_management_redis_cache:
    kind: apimanagement/RedisCache
    id: "{attr:api_management_id}/caches/{external_name}"
    refs:
      api_management_id: azurerm_api_management.id
      redis_cache_id: azurerm_redis_cache.id

  azurerm_api_management_subscription:
    kind: apimanagement/Subscription
    id: "{service}/subscriptions/{external_name}"
    name_field: subscription_id
    assigned: true
    lookup_id: "{service}/subscriptions/{attr:subscription_id}"
    vars:
      service: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}"
    refs:
      api_id: azurerm_api_management_api.id
      api_management_name: azurerm_api_management
      product_id: azurerm_api_management_product.id
      user_id: azurerm_api_management_user.id
    defaults:
      display_name: "{external_name}"

  azurerm_api_management_tag:
    kind: apimanagement/Tag
    id: "{attr:api_management_id}/tags/{external_name}"
    refs:
      api_management_id: azurerm_api_management.id

  azurerm_api_management_user:
    kind: apimanagement/User
    id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/users/{external_name}"
    name_field: user_id
    refs:
      api_management_name: azurerm_api_management

  azurerm_app_configuration:
    kind: appconfiguration/Configuration
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.AppConfiguration/configurationStores/{external_name}"
    refs:
      encryption.identity_client_id: azurerm_user_assigned_identity.client_id
      encryption.key_vault_key_identifier: azurerm_key_vault_key.id
      identity.identity_ids: azurerm_user_assigned_identity.id
    sensitive:
      - primary_read_key.connection_string
      - primary_read_key.id
      - primary_read_key.secret
      - primary_write_key.connection_string
      - primary_write_key.id
      - primary_write_key.secret
      - secondary_read_key.connection_string
      - secondary_read_key.id
      - secondary_read_key.secret
      - secondary_write_key.connection_string
      - secondary_write_key.id
      - secondary_write_key.secret

  azurerm_app_configuration_key:
    kind: appconfiguration/Key
    lookup_id: "https://{store}.{store_domain}/kv/{plain_key}?label={plain_label}"
    vars:
      plain_key: {from: "{attr:key}", capture: "^[A-Za-z0-9._~:@$&+=-]+$"}
      plain_label: {from: "{attr:label}", capture: "^[A-Za-z0-9._~-]+$", default: ""}
      store: {from: "{attr:configuration_store_id|lower}", capture: "/configurationstores/([^/]+)$"}
      store_domain: {from: "{provider:environment|lower}", table: {public: azconfig.io, usgovernment: azconfig.azure.us, china: azconfig.azure.cn}, default: azconfig.io}
    refs:
      configuration_store_id: azurerm_app_configuration.id
      vault_key_reference: azurerm_key_vault_secret.versionless_id

  azurerm_app_service_certificate_binding:
    kind: web/AppServiceCertificateBinding
    refs:
      certificate_id: azurerm_app_service_managed_certificate.id
      hostname_binding_id: azurerm_app_service_custom_hostname_binding.id

  azurerm_app_service_certificate_order:
    kind: certificateregistration/AppServiceCertificateOrder
    id: "{group}/providers/Microsoft.CertificateRegistration/certificateOrders/{external_name}"
    no_late_init: [csr]

  azurerm_app_service_custom_hostname_binding:
    kind: web/AppServiceCustomHostNameBinding
    id: "{group}/providers/Microsoft.Web/sites/{attr:app_service_name}/hostNameBindings/{external_name}"
    name_field: hostname

  azurerm_app_service_managed_certificate:
    kind: web/AppServiceManagedCertificate
    refs:
      custom_hostname_binding_id: azurerm_app_service_custom_hostname_binding.id

  azurerm_app_service_plan:
    kind: web/AppServicePlan
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Web/serverFarms/{external_name}"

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
    merge_keys:
      frontend_ip_configuration: {index: default, name: ""}
      gateway_ip_configuration: {index: default, name: ""}

  azurerm_application_insights:
    kind: insights/ApplicationInsights
    id: "{group}/providers/Microsoft.Insights/components/{external_name}"
    refs:
      workspace_id: azurerm_log_analytics_workspace.id

  azurerm_application_insights_analytics_item:
    kind: insights/ApplicationInsightsAnalyticsItem
    refs:
      application_insights_id: azurerm_application_insights.id

  azurerm_application_insights_api_key:
    kind: insights/ApplicationInsightsAPIKey
    refs:
      application_insights_id: azurerm_application_insights.id

  azurerm_application_insights_smart_detection_rule:
    kind: insights/ApplicationInsightsSmartDetectionRule
    lookup_id: "{attr:application_insights_id}/proactiveDetectionConfigs/{rule}"
    always_exists: true
    vars:
      rule: {from: "{attr:name}", table: {"Slow page load time": slowpageloadtime, "Slow server response time": slowserverresponsetime, "Long dependency duration": longdependencyduration, "Degradation in server response time": degradationinserverresponsetime, "Degradation in dependency duration": degradationindependencyduration, "Degradation in trace severity ratio": extension_traceseveritydetector, "Abnormal rise in exception volume": extension_exceptionchangeextension, "Potential memory leak detected": extension_memoryleakextension, "Potential security issue detected": extension_securityextensionspackage, "Abnormal rise in daily data volume": extension_billingdatavolumedailyspikeextension}}
    refs:
      application_insights_id: azurerm_application_insights.id

  azurerm_application_insights_standard_web_test:
    kind: insights/ApplicationInsightsStandardWebTest
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Insights/webTests/{external_name}"
    refs:
      application_insights_id: azurerm_application_insights.id

  azurerm_application_insights_web_test:
    kind: insights/ApplicationInsightsWebTest
    lookup_id: "{parent_subscription}/resourceGroups/{attr:resource_group_name}/providers/Microsoft.Insights/webTests/{attr:name}"
    vars:
      parent_subscription: {from: "{attr:application_insights_id}", capture: "(?i)^/subscriptions/[^/]+"}
    refs:
      application_insights_id: azurerm_application_insights.id

  azurerm_application_insights_workbook:
    kind: insights/ApplicationInsightsWorkbook
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Insights/workbooks/{attr:name}"

  azurerm_application_insights_workbook_template:
    kind: insights/ApplicationInsightsWorkbookTemplate
    lookup_id: "{group}/providers/Microsoft.Insights/workbookTemplates/{attr:name}"

  azurerm_application_load_balancer:
    kind: servicenetworking/ApplicationLoadBalancer
    id: "{group}/providers/Microsoft.ServiceNetworking/trafficControllers/{external_name}"

  azurerm_application_load_balancer_frontend:
    kind: servicenetworking/ApplicationLoadBalancerFrontend
    id: "{attr:application_load_balancer_id}/frontends/{external_name}"
    refs:
      application_load_balancer_id: azurerm_application_load_balancer.id

  azurerm_application_load_balancer_security_policy:
    kind: servicenetworking/ApplicationLoadBalancerSecurityPolicy
    id: "{attr:application_load_balancer_id}/securityPolicies/{external_name}"
    refs:
      application_load_balancer_id: azurerm_application_load_balancer.id
      web_application_firewall_policy_id: azurerm_web_application_firewall_policy.id

  azurerm_application_load_balancer_subnet_association:
    kind: servicenetworking/ApplicationLoadBalancerSubnetAssociation
    id: "{attr:application_load_balancer_id}/associations/{external_name}"
    refs:
      application_load_balancer_id: azurerm_application_load_balancer.id
      subnet_id: azurerm_subnet.id

  azurerm_application_security_group:
    kind: network/ApplicationSecurityGroup
    id: "{group}/providers/Microsoft.Network/applicationSecurityGroups/{external_name}"

  azurerm_attestation_provider:
    kind: attestation/Provider
    id: "{group}/providers/Microsoft.Attestation/attestationProviders/{external_name}"

  azurerm_automation_account:
    kind: automation/Account
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{external_name}"
    no_late_init: [encryption]

  azurerm_automation_connection:
    kind: automation/Connection
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/connections/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_connection_classic_certificate:
    kind: automation/ConnectionClassicCertificate
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/connections/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_connection_type:
    kind: automation/ConnectionType
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/connectionTypes/{attr:name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_credential:
    kind: automation/Credential
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/credentials/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_hybrid_runbook_worker_group:
    kind: automation/HybridRunBookWorkerGroup
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/hybridRunbookWorkerGroups/{attr:name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_module:
    kind: automation/Module
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/modules/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_runbook:
    kind: automation/RunBook
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/runbooks/{attr:name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_schedule:
    kind: automation/Schedule
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/schedules/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_variable_bool:
    kind: automation/VariableBool
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/variables/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_variable_datetime:
    kind: automation/VariableDateTime
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/variables/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_variable_int:
    kind: automation/VariableInt
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/variables/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_variable_string:
    kind: automation/VariableString
    id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/variables/{external_name}"
    refs:
      automation_account_name: azurerm_automation_account

  azurerm_automation_webhook:
    kind: automation/Webhook
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/webHooks/{attr:name}"
    refs:
      automation_account_name: azurerm_automation_account
      runbook_name: azurerm_automation_runbook.name

  azurerm_availability_set:
    kind: compute/AvailabilitySet
    id: "{group}/providers/Microsoft.Compute/availabilitySets/{external_name}"

  azurerm_backup_container_storage_account:
    kind: recoveryservices/BackupContainerStorageAccount
    lookup_id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/backupFabrics/Azure/protectionContainers/StorageContainer;storage;{account_group};{storage_account}"
    vars:
      account_group: {from: "{attr:storage_account_id}", capture: "(?i)/resourceGroups/([^/]+)/"}
    refs:
      recovery_vault_name: azurerm_recovery_services_vault
      storage_account_id: azurerm_storage_account.id

  azurerm_backup_policy_file_share:
    kind: recoveryservices/BackupPolicyFileShare
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/backupPolicies/{external_name}"
    refs:
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_backup_policy_vm:
    kind: recoveryservices/BackupPolicyVM
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/backupPolicies/{external_name}"
    refs:
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_backup_policy_vm_workload:
    kind: recoveryservices/BackupPolicyVMWorkload
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/backupPolicies/{external_name}"
    refs:
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_backup_protected_file_share:
    kind: recoveryservices/BackupProtectedFileShare
    refs:
      backup_policy_id: azurerm_backup_policy_file_share.id
      recovery_vault_name: azurerm_recovery_services_vault
      source_file_share_name: azurerm_storage_share
      source_storage_account_id: azurerm_backup_container_storage_account.storage_account_id

  azurerm_backup_protected_vm:
    kind: recoveryservices/BackupProtectedVM
    lookup_id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/backupFabrics/Azure/protectionContainers/iaasvmcontainer;iaasvmcontainerv2;{vm_group};{vm}/protectedItems/VM;iaasvmcontainerv2;{vm_group};{vm}"
    vars:
      vm: {from: "{attr:source_vm_id}", capture: "(?i)/virtualMachines/([^/]+)$"}
      vm_group: {from: "{attr:source_vm_id}", capture: "(?i)/resourceGroups/([^/]+)/"}
    refs:
      backup_policy_id: azurerm_backup_policy_vm.id
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_bastion_host:
    kind: network/BastionHost
    id: "{group}/providers/Microsoft.Network/bastionHosts/{external_name}"
    refs:
      ip_configuration.public_ip_address_id: azurerm_public_ip.id
      ip_configuration.subnet_id: azurerm_subnet.id

  azurerm_bot_channel_alexa:
    kind: botservice/BotChannelAlexa
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/channels/AlexaChannel"
    refs:
      bot_name: azurerm_bot_channels_registration.name

  azurerm_bot_channel_directline:
    kind: botservice/BotChannelDirectLine
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/channels/DirectlineChannel"
    always_exists: true
    refs:
      bot_name: azurerm_bot_channels_registration.name

  azurerm_bot_channel_line:
    kind: botservice/BotChannelLine
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/channels/LineChannel"
    refs:
      bot_name: azurerm_bot_channels_registration.name

  azurerm_bot_channel_ms_teams:
    kind: botservice/BotChannelMSTeams
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/channels/MsTeamsChannel"
    refs:
      bot_name: azurerm_bot_channels_registration.name

  azurerm_bot_channel_slack:
    kind: botservice/BotChannelSlack
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/channels/SlackChannel"
    refs:
      bot_name: azurerm_bot_channels_registration.name

  azurerm_bot_channel_sms:
    kind: botservice/BotChannelSMS
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/channels/SmsChannel"
    refs:
      bot_name: azurerm_bot_channels_registration.name

  azurerm_bot_channel_web_chat:
    kind: botservice/BotChannelWebChat
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/channels/WebChatChannel"
    always_exists: true
    refs:
      bot_name: azurerm_bot_channels_registration.name
    no_late_init: [site]

  azurerm_bot_channels_registration:
    kind: botservice/BotChannelsRegistration
    lookup_id: "{group}/providers/Microsoft.BotService/botServices/{attr:name}"

  azurerm_bot_connection:
    kind: botservice/BotConnection
    id: "{group}/providers/Microsoft.BotService/botServices/{attr:bot_name}/connections/{external_name}"
    refs:
      bot_name: azurerm_bot_channels_registration.name

  azurerm_bot_web_app:
    kind: botservice/BotWebApp
    id: "{group}/providers/Microsoft.BotService/botServices/{external_name}"

  azurerm_capacity_reservation:
    kind: compute/CapacityReservation
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:capacity_reservation_group_id}/capacityReservations/{external_name}"
    refs:
      capacity_reservation_group_id: azurerm_capacity_reservation_group.id

  azurerm_capacity_reservation_group:
    kind: compute/CapacityReservationGroup
    id: "{group}/providers/Microsoft.Compute/capacityReservationGroups/{external_name}"

  azurerm_cdn_endpoint:
    kind: cdn/Endpoint
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Cdn/profiles/{attr:profile_name}/endpoints/{external_name}"
    refs:
      profile_name: azurerm_cdn_profile

  azurerm_cdn_frontdoor_custom_domain:
    kind: cdn/FrontdoorCustomDomain
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cdn_frontdoor_profile_id}/customDomains/{external_name}"
    refs:
      cdn_frontdoor_profile_id: azurerm_cdn_frontdoor_profile.id
      dns_zone_id: azurerm_dns_zone.id
      host_name: azurerm_cdn_frontdoor_origin.host_name

  azurerm_cdn_frontdoor_custom_domain_association:
    kind: cdn/FrontdoorCustomDomainAssociation
    lookup_id: "{profile}/associations/{domain}"
    always_exists: true
    vars:
      domain: {from: "{attr:cdn_frontdoor_custom_domain_id}", capture: "(?i)/customDomains/([^/]+)$"}
      profile: {from: "{attr:cdn_frontdoor_custom_domain_id}", capture: "(?i)^(.+)/customDomains/[^/]+$"}
    refs:
      cdn_frontdoor_custom_domain_id: azurerm_cdn_frontdoor_custom_domain.id
      cdn_frontdoor_route_ids: azurerm_cdn_frontdoor_route.id

  azurerm_cdn_frontdoor_endpoint:
    kind: cdn/FrontdoorEndpoint
    id: "{attr:cdn_frontdoor_profile_id}/afdEndpoints/{external_name}"
    refs:
      cdn_frontdoor_profile_id: azurerm_cdn_frontdoor_profile.id

  azurerm_cdn_frontdoor_firewall_policy:
    kind: cdn/FrontdoorFirewallPolicy
    id: "{group}/providers/Microsoft.Network/frontDoorWebApplicationFirewallPolicies/{external_name}"
    refs:
      sku_name: azurerm_cdn_frontdoor_profile.sku_name

  azurerm_cdn_frontdoor_origin:
    kind: cdn/FrontdoorOrigin
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cdn_frontdoor_origin_group_id}/origins/{external_name}"
    refs:
      cdn_frontdoor_origin_group_id: azurerm_cdn_frontdoor_origin_group.id
      host_name: azurerm_storage_account.primary_blob_host
      origin_host_header: azurerm_storage_account.primary_blob_host
      private_link.location: azurerm_storage_account.location
      private_link.private_link_target_id: azurerm_storage_account.id

  azurerm_cdn_frontdoor_origin_group:
    kind: cdn/FrontdoorOriginGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cdn_frontdoor_profile_id}/originGroups/{external_name}"
    refs:
      cdn_frontdoor_profile_id: azurerm_cdn_frontdoor_profile.id

  azurerm_cdn_frontdoor_profile:
    kind: cdn/FrontdoorProfile
    id: "{group}/providers/Microsoft.Cdn/profiles/{external_name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_cdn_frontdoor_route:
    kind: cdn/FrontdoorRoute
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cdn_frontdoor_endpoint_id}/routes/{external_name}"
    refs:
      cdn_frontdoor_custom_domain_ids: azurerm_cdn_frontdoor_custom_domain.id
      cdn_frontdoor_endpoint_id: azurerm_cdn_frontdoor_endpoint.id
      cdn_frontdoor_origin_group_id: azurerm_cdn_frontdoor_origin_group.id
      cdn_frontdoor_origin_ids: azurerm_cdn_frontdoor_origin.id
      cdn_frontdoor_rule_set_ids: azurerm_cdn_frontdoor_rule_set.id

  azurerm_cdn_frontdoor_rule:
    kind: cdn/FrontdoorRule
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cdn_frontdoor_rule_set_id}/rules/{external_name}"
    refs:
      actions.route_configuration_override_action.cdn_frontdoor_origin_group_id: azurerm_cdn_frontdoor_origin_group.id
      cdn_frontdoor_rule_set_id: azurerm_cdn_frontdoor_rule_set.id

  azurerm_cdn_frontdoor_rule_set:
    kind: cdn/FrontdoorRuleSet
    id: "{attr:cdn_frontdoor_profile_id}/ruleSets/{external_name}"
    refs:
      cdn_frontdoor_profile_id: azurerm_cdn_frontdoor_profile.id

  azurerm_cdn_frontdoor_secret:
    kind: cdn/FrontdoorSecret
    id: "{attr:cdn_frontdoor_profile_id}/secrets/{external_name}"
    refs:
      cdn_frontdoor_profile_id: azurerm_cdn_frontdoor_profile.id
      secret.customer_certificate.key_vault_certificate_id: azurerm_key_vault_certificate.id

  azurerm_cdn_frontdoor_security_policy:
    kind: cdn/FrontdoorSecurityPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cdn_frontdoor_profile_id}/securityPolicies/{external_name}"
    refs:
      cdn_frontdoor_profile_id: azurerm_cdn_frontdoor_profile.id
      security_policies.firewall.association.domain.cdn_frontdoor_domain_id: azurerm_cdn_frontdoor_custom_domain.id
      security_policies.firewall.cdn_frontdoor_firewall_policy_id: azurerm_cdn_frontdoor_firewall_policy.id

  azurerm_cdn_profile:
    kind: cdn/Profile
    id: "{group}/providers/Microsoft.Cdn/profiles/{external_name}"

  azurerm_cognitive_account:
    kind: cognitiveservices/Account
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.CognitiveServices/accounts/{external_name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id
      network_acls.virtual_network_rules.subnet_id: azurerm_subnet.id
      network_injection.subnet_id: azurerm_subnet.id
      storage.identity_client_id: azurerm_user_assigned_identity.client_id
      storage.storage_account_id: azurerm_storage_account.id

  azurerm_cognitive_account_rai_blocklist:
    kind: cognitiveservices/AccountRaiBlocklist
    id: "{attr:cognitive_account_id}/raiBlocklists/{external_name}"
    refs:
      cognitive_account_id: azurerm_cognitive_account.id

  azurerm_cognitive_account_rai_policy:
    kind: cognitiveservices/AccountRaiPolicy
    id: "{attr:cognitive_account_id}/raiPolicies/{external_name}"
    refs:
      cognitive_account_id: azurerm_cognitive_account.id

  azurerm_cognitive_deployment:
    kind: cognitiveservices/Deployment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cognitive_account_id}/deployments/{external_name}"
    refs:
      cognitive_account_id: azurerm_cognitive_account.id

  azurerm_communication_service:
    kind: communication/Service
    id: "{group}/providers/Microsoft.Communication/communicationServices/{external_name}"

  azurerm_confidential_ledger:
    kind: confidentialledger/Ledger
    id: "{group}/providers/Microsoft.ConfidentialLedger/ledgers/{external_name}"

  azurerm_consumption_budget_management_group:
    kind: consumption/BudgetManagementGroup
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:management_group_id}/providers/Microsoft.Consumption/budgets/{attr:name}"
    refs:
      filter.dimension.values: azurerm_resource_group
      management_group_id: azurerm_management_group.id

  azurerm_consumption_budget_resource_group:
    kind: consumption/BudgetResourceGroup
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:resource_group_id}/providers/Microsoft.Consumption/budgets/{attr:name}"
    refs:
      filter.dimension.values: azurerm_monitor_action_group.id
      notification.contact_groups: azurerm_monitor_action_group.id
      resource_group_id: azurerm_resource_group.id

  azurerm_consumption_budget_subscription:
    kind: consumption/BudgetSubscription
    versions: {v1beta1: list, v1beta2: object}
    id: "{subscription}/providers/Microsoft.Consumption/budgets/{external_name}"
    refs:
      filter.dimension.values: azurerm_resource_group
      notification.contact_groups: azurerm_monitor_action_group.id

  azurerm_container_app:
    kind: containerapp/ContainerApp
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.App/containerApps/{external_name}"
    refs:
      container_app_environment_id: azurerm_container_app_environment.id
    field_names:
      secret.name: nameSecretRef
    no_late_init: [secret]
    sensitive: [secret.name]

  azurerm_container_app_custom_domain:
    kind: containerapp/CustomDomain
    id: "{attr:container_app_id}/customDomainName/{external_name}"
    refs:
      container_app_environment_certificate_id: azurerm_container_app_environment_certificate.id
      container_app_id: azurerm_container_app.id

  azurerm_container_app_environment:
    kind: containerapp/Environment
    id: "{group}/providers/Microsoft.App/managedEnvironments/{external_name}"
    refs:
      infrastructure_resource_group_name: azurerm_resource_group
      infrastructure_subnet_id: azurerm_subnet.id
      log_analytics_workspace_id: azurerm_log_analytics_workspace.id

  azurerm_container_app_environment_certificate:
    kind: containerapp/EnvironmentCertificate
    id: "{attr:container_app_environment_id}/certificates/{external_name}"
    refs:
      certificate_key_vault.identity: azurerm_user_assigned_identity.id
      certificate_key_vault.key_vault_secret_id: azurerm_key_vault_certificate.versionless_secret_id
      container_app_environment_id: azurerm_container_app_environment.id

  azurerm_container_app_environment_custom_domain:
    kind: containerapp/EnvironmentCustomDomain
    lookup_id: "{attr:container_app_environment_id}"
    always_exists: true
    refs:
      container_app_environment_id: azurerm_container_app_environment.id

  azurerm_container_app_environment_dapr_component:
    kind: containerapp/EnvironmentDaprComponent
    id: "{attr:container_app_environment_id}/daprComponents/{external_name}"
    refs:
      container_app_environment_id: azurerm_container_app_environment.id

  azurerm_container_app_environment_storage:
    kind: containerapp/EnvironmentStorage
    id: "{attr:container_app_environment_id}/storages/{external_name}"
    refs:
      account_name: azurerm_storage_account
      container_app_environment_id: azurerm_container_app_environment.id
      share_name: azurerm_storage_share

  azurerm_container_app_job:
    kind: containerapp/ContainerJob
    id: "{group}/providers/Microsoft.App/jobs/{external_name}"
    refs:
      container_app_environment_id: azurerm_container_app_environment.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      secret.key_vault_secret_id: azurerm_key_vault_secret.id

  azurerm_container_connected_registry:
    kind: containerregistry/ContainerConnectedRegistry
    id: "{attr:container_registry_id}/connectedRegistries/{external_name}"
    refs:
      container_registry_id: azurerm_container_registry.id
      sync_token_id: azurerm_container_registry_token.id

  azurerm_container_registry:
    kind: containerregistry/Registry
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ContainerRegistry/registries/{external_name}"
    refs:
      encryption.identity_client_id: azurerm_user_assigned_identity.client_id
      identity.identity_ids: azurerm_user_assigned_identity.id
    max_one: [encryption, network_rule_set]
    no_late_init: [encryption]

  azurerm_container_registry_agent_pool:
    kind: containerregistry/AgentPool
    id: "{group}/providers/Microsoft.ContainerRegistry/registries/{attr:container_registry_name}/agentPools/{external_name}"
    refs:
      container_registry_name: azurerm_container_registry
      virtual_network_subnet_id: azurerm_subnet.id

  azurerm_container_registry_cache_rule:
    kind: containerregistry/CacheRule
    id: "{attr:container_registry_id}/cacheRules/{external_name}"
    refs:
      container_registry_id: azurerm_container_registry.id
      credential_set_id: azurerm_container_registry_credential_set.id

  azurerm_container_registry_credential_set:
    kind: containerregistry/CredentialSet
    id: "{attr:container_registry_id}/credentialSets/{external_name}"
    refs:
      authentication_credentials.password_secret_id: azurerm_key_vault_secret.versionless_id
      authentication_credentials.username_secret_id: azurerm_key_vault_secret.versionless_id
      container_registry_id: azurerm_container_registry.id

  azurerm_container_registry_scope_map:
    kind: containerregistry/ScopeMap
    id: "{group}/providers/Microsoft.ContainerRegistry/registries/{attr:container_registry_name}/scopeMaps/{external_name}"
    refs:
      container_registry_name: azurerm_container_registry

  azurerm_container_registry_token:
    kind: containerregistry/Token
    id: "{group}/providers/Microsoft.ContainerRegistry/registries/{attr:container_registry_name}/tokens/{external_name}"
    refs:
      container_registry_name: azurerm_container_registry
      scope_map_id: azurerm_container_registry_scope_map.id

  azurerm_container_registry_token_password:
    kind: containerregistry/TokenPassword
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:container_registry_token_id}/passwords/password"
    refs:
      container_registry_token_id: azurerm_container_registry_token.id

  azurerm_container_registry_webhook:
    kind: containerregistry/Webhook
    id: "{group}/providers/Microsoft.ContainerRegistry/registries/{attr:registry_name}/webHooks/{external_name}"
    refs:
      registry_name: azurerm_container_registry

  azurerm_cosmosdb_account:
    kind: cosmosdb/Account
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{external_name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id
      restore.source_cosmosdb_account_id: azurerm_cosmosdb_account.id

  azurerm_cosmosdb_cassandra_cluster:
    kind: cosmosdb/CassandraCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/cassandraClusters/{external_name}"
    refs:
      delegated_management_subnet_id: azurerm_subnet.id

  azurerm_cosmosdb_cassandra_datacenter:
    kind: cosmosdb/CassandraDatacenter
    id: "{attr:cassandra_cluster_id}/dataCenters/{external_name}"
    refs:
      cassandra_cluster_id: azurerm_cosmosdb_cassandra_cluster.id
      delegated_management_subnet_id: azurerm_subnet.id

  azurerm_cosmosdb_cassandra_keyspace:
    kind: cosmosdb/CassandraKeySpace
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/cassandraKeyspaces/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account

  azurerm_cosmosdb_cassandra_table:
    kind: cosmosdb/CassandraTable
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cassandra_keyspace_id}/tables/{external_name}"
    refs:
      cassandra_keyspace_id: azurerm_cosmosdb_cassandra_keyspace.id
    no_late_init: [analytical_storage_ttl]

  azurerm_cosmosdb_gremlin_database:
    kind: cosmosdb/GremlinDatabase
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/gremlinDatabases/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account

  azurerm_cosmosdb_gremlin_graph:
    kind: cosmosdb/GremlinGraph
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/gremlinDatabases/{attr:database_name}/graphs/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account
      database_name: azurerm_cosmosdb_gremlin_database

  azurerm_cosmosdb_mongo_collection:
    kind: cosmosdb/MongoCollection
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/mongodbDatabases/{attr:database_name}/collections/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account
      database_name: azurerm_cosmosdb_mongo_database

  azurerm_cosmosdb_mongo_database:
    kind: cosmosdb/MongoDatabase
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/mongodbDatabases/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account

  azurerm_cosmosdb_mongo_role_definition:
    kind: cosmosdb/MongoRoleDefinition
    id: "{mongo_account}/mongodbRoleDefinitions/{mongo_database}.{external_name}"
    name_field: role_name
    refs:
      cosmos_mongo_database_id: azurerm_cosmosdb_mongo_database.id

  azurerm_cosmosdb_mongo_user_definition:
    kind: cosmosdb/MongoUserDefinition
    id: "{mongo_account}/mongodbUserDefinitions/{mongo_database}.{external_name}"
    name_field: username
    refs:
      cosmos_mongo_database_id: azurerm_cosmosdb_mongo_database.id

  azurerm_cosmosdb_sql_container:
    kind: cosmosdb/SQLContainer
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/sqlDatabases/{attr:database_name}/containers/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account
      database_name: azurerm_cosmosdb_sql_database

  azurerm_cosmosdb_sql_database:
    kind: cosmosdb/SQLDatabase
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/sqlDatabases/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account

  azurerm_cosmosdb_sql_dedicated_gateway:
    kind: cosmosdb/SQLDedicatedGateway
    id: "{attr:cosmosdb_account_id}/services/SqlDedicatedGateway"
    refs:
      cosmosdb_account_id: azurerm_cosmosdb_account.id

  azurerm_cosmosdb_sql_function:
    kind: cosmosdb/SQLFunction
    id: "{attr:container_id}/userDefinedFunctions/{external_name}"
    refs:
      container_id: azurerm_cosmosdb_sql_container.id

  azurerm_cosmosdb_sql_role_assignment:
    kind: cosmosdb/SQLRoleAssignment
    lookup_id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/sqlRoleAssignments/{attr:name}"
    refs:
      account_name: azurerm_cosmosdb_account
      role_definition_id: azurerm_cosmosdb_sql_role_definition.id
      scope: azurerm_cosmosdb_account.id

  azurerm_cosmosdb_sql_role_definition:
    kind: cosmosdb/SQLRoleDefinition
    lookup_id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/sqlRoleDefinitions/{attr:role_definition_id}"
    refs:
      account_name: azurerm_cosmosdb_account

  azurerm_cosmosdb_sql_stored_procedure:
    kind: cosmosdb/SQLStoredProcedure
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/sqlDatabases/{attr:database_name}/containers/{attr:container_name}/storedProcedures/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account
      container_name: azurerm_cosmosdb_sql_container
      database_name: azurerm_cosmosdb_sql_database

  azurerm_cosmosdb_sql_trigger:
    kind: cosmosdb/SQLTrigger
    id: "{attr:container_id}/triggers/{external_name}"
    refs:
      container_id: azurerm_cosmosdb_sql_container.id

  azurerm_cosmosdb_table:
    kind: cosmosdb/Table
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/tables/{external_name}"
    refs:
      account_name: azurerm_cosmosdb_account

  azurerm_cost_anomaly_alert:
    kind: costmanagement/CostAnomalyAlert
    id: "{subscription}/providers/Microsoft.CostManagement/scheduledActions/{external_name}"

  azurerm_custom_provider:
    kind: customproviders/CustomProvider
    id: "{group}/providers/Microsoft.CustomProviders/resourceProviders/{external_name}"

  azurerm_dashboard_grafana:
    kind: dashboard/Grafana
    id: "{group}/providers/Microsoft.Dashboard/grafana/{external_name}"
    refs:
      azure_monitor_workspace_integrations.resource_id: azurerm_monitor_workspace.id
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_dashboard_grafana_managed_private_endpoint:
    kind: dashboard/GrafanaManagedPrivateEndpoint
    id: "{attr:grafana_id}/managedPrivateEndpoints/{external_name}"
    refs:
      grafana_id: azurerm_dashboard_grafana.id
      private_link_resource_id: azurerm_monitor_workspace.id
      private_link_resource_region: azurerm_dashboard_grafana.location

  azurerm_data_factory:
    kind: datafactory/Factory
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DataFactory/factories/{external_name}"

  azurerm_data_factory_custom_dataset:
    kind: datafactory/CustomDataSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service.name: azurerm_data_factory_linked_custom_service

  azurerm_data_factory_data_flow:
    kind: datafactory/DataFlow
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/dataflows/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      sink.dataset.name: azurerm_data_factory_dataset_json
      source.dataset.name: azurerm_data_factory_dataset_json

  azurerm_data_factory_dataset_azure_blob:
    kind: datafactory/DataSetAzureBlob
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_azure_blob_storage

  azurerm_data_factory_dataset_binary:
    kind: datafactory/DataSetBinary
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_sftp

  azurerm_data_factory_dataset_cosmosdb_sqlapi:
    kind: datafactory/DataSetCosmosDBSQLAPI
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_cosmosdb

  azurerm_data_factory_dataset_delimited_text:
    kind: datafactory/DataSetDelimitedText
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_web

  azurerm_data_factory_dataset_http:
    kind: datafactory/DataSetHTTP
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_web

  azurerm_data_factory_dataset_json:
    kind: datafactory/DataSetJSON
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_web

  azurerm_data_factory_dataset_mysql:
    kind: datafactory/DataSetMySQL
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_mysql

  azurerm_data_factory_dataset_parquet:
    kind: datafactory/DataSetParquet
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_web

  azurerm_data_factory_dataset_postgresql:
    kind: datafactory/DataSetPostgreSQL
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_postgresql

  azurerm_data_factory_dataset_snowflake:
    kind: datafactory/DataSetSnowflake
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_snowflake

  azurerm_data_factory_dataset_sql_server_table:
    kind: datafactory/DataSetSQLServerTable
    id: "{attr:data_factory_id}/datasets/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      linked_service_name: azurerm_data_factory_linked_service_sql_server

  azurerm_data_factory_integration_runtime_azure:
    kind: datafactory/IntegrationRuntimeAzure
    id: "{attr:data_factory_id}/integrationRuntimes/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_integration_runtime_azure_ssis:
    kind: datafactory/IntegrationRuntimeAzureSSIS
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/integrationRuntimes/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      express_vnet_integration.subnet_id: azurerm_subnet.id
      vnet_integration.subnet_id: azurerm_subnet.id
      vnet_integration.subnet_name: azurerm_subnet

  azurerm_data_factory_integration_runtime_self_hosted:
    kind: datafactory/IntegrationRuntimeSelfHosted
    id: "{attr:data_factory_id}/integrationRuntimes/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
    sensitive: [primary_authorization_key, secondary_authorization_key]

  azurerm_data_factory_linked_custom_service:
    kind: datafactory/LinkedCustomService
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_azure_blob_storage:
    kind: datafactory/LinkedServiceAzureBlobStorage
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      key_vault_sas_token.linked_service_name: azurerm_data_factory_linked_service_key_vault
      service_principal_linked_key_vault_key.linked_service_name: azurerm_data_factory_linked_service_key_vault
    field_names:
      sas_uri: sasuriSecretRef

  azurerm_data_factory_linked_service_azure_databricks:
    kind: datafactory/LinkedServiceAzureDatabricks
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      msi_work_space_resource_id: azurerm_databricks_workspace.id
      msi_workspace_id: azurerm_databricks_workspace.id

  azurerm_data_factory_linked_service_azure_file_storage:
    kind: datafactory/LinkedServiceAzureFileStorage
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_azure_function:
    kind: datafactory/LinkedServiceAzureFunction
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_azure_search:
    kind: datafactory/LinkedServiceAzureSearch
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      search_service_key: azurerm_search_service.primary_key

  azurerm_data_factory_linked_service_azure_sql_database:
    kind: datafactory/LinkedServiceAzureSQLDatabase
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_azure_table_storage:
    kind: datafactory/LinkedServiceAzureTableStorage
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_cosmosdb:
    kind: datafactory/LinkedServiceCosmosDB
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_cosmosdb_mongoapi:
    kind: datafactory/LinkedServiceCosmosDBMongoapi
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_data_lake_storage_gen2:
    kind: datafactory/LinkedServiceDataLakeStorageGen2
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_key_vault:
    kind: datafactory/LinkedServiceKeyVault
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      key_vault_id: azurerm_key_vault.id

  azurerm_data_factory_linked_service_kusto:
    kind: datafactory/LinkedServiceKusto
    plural: linkedservicekustoes
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      kusto_database_name: azurerm_kusto_database
      kusto_endpoint: azurerm_kusto_cluster.uri

  azurerm_data_factory_linked_service_mysql:
    kind: datafactory/LinkedServiceMySQL
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_odata:
    kind: datafactory/LinkedServiceOData
    plural: linkedserviceodata
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_odbc:
    kind: datafactory/LinkedServiceOdbc
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_postgresql:
    kind: datafactory/LinkedServicePostgreSQL
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_sftp:
    kind: datafactory/LinkedServiceSFTP
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_linked_service_snowflake:
    kind: datafactory/LinkedServiceSnowflake
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      key_vault_password.linked_service_name: azurerm_data_factory_linked_service_key_vault

  azurerm_data_factory_linked_service_sql_server:
    kind: datafactory/LinkedServiceSQLServer
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      key_vault_password.linked_service_name: azurerm_data_factory_linked_service_key_vault

  azurerm_data_factory_linked_service_synapse:
    kind: datafactory/LinkedServiceSynapse
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      key_vault_password.linked_service_name: azurerm_data_factory_linked_service_key_vault

  azurerm_data_factory_linked_service_web:
    kind: datafactory/LinkedServiceWeb
    id: "{attr:data_factory_id}/linkedservices/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_managed_private_endpoint:
    kind: datafactory/ManagedPrivateEndpoint
    lookup_id: "{subscription}{parent_path}/managedVirtualNetworks/default/managedPrivateEndpoints/{attr:name}"
    vars:
      parent_path: {from: "{attr:data_factory_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      data_factory_id: azurerm_data_factory.id
      target_resource_id: azurerm_storage_account.id

  azurerm_data_factory_pipeline:
    kind: datafactory/Pipeline
    id: "{attr:data_factory_id}/pipelines/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id

  azurerm_data_factory_trigger_blob_event:
    kind: datafactory/TriggerBlobEvent
    id: "{attr:data_factory_id}/triggers/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      pipeline.name: azurerm_data_factory_pipeline
      storage_account_id: azurerm_storage_account.id

  azurerm_data_factory_trigger_custom_event:
    kind: datafactory/TriggerCustomEvent
    id: "{attr:data_factory_id}/triggers/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      eventgrid_topic_id: azurerm_eventgrid_topic.id
      pipeline.name: azurerm_data_factory_pipeline

  azurerm_data_factory_trigger_schedule:
    kind: datafactory/TriggerSchedule
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_factory_id}/triggers/{external_name}"
    refs:
      data_factory_id: azurerm_data_factory.id
      pipeline_name: azurerm_data_factory_pipeline
    no_late_init: [pipeline, pipeline_name]

  azurerm_data_protection_backup_instance_blob_storage:
    kind: dataprotection/BackupInstanceBlobStorage
    id: "{attr:vault_id}/backupInstances/{external_name}"
    refs:
      backup_policy_id: azurerm_data_protection_backup_policy_blob_storage.id
      storage_account_id: azurerm_storage_account.id
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_instance_disk:
    kind: dataprotection/BackupInstanceDisk
    id: "{attr:vault_id}/backupInstances/{external_name}"
    refs:
      backup_policy_id: azurerm_data_protection_backup_policy_disk.id
      disk_id: azurerm_managed_disk.id
      snapshot_resource_group_name: azurerm_resource_group
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_instance_kubernetes_cluster:
    kind: dataprotection/BackupInstanceKubernetesCluster
    id: "{attr:vault_id}/backupInstances/{external_name}"
    refs:
      backup_policy_id: azurerm_data_protection_backup_policy_kubernetes_cluster.id
      kubernetes_cluster_id: azurerm_kubernetes_cluster.id
      snapshot_resource_group_name: azurerm_resource_group
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_instance_postgresql:
    kind: dataprotection/BackupInstancePostgreSQL
    id: "{attr:vault_id}/backupInstances/{external_name}"
    refs:
      backup_policy_id: azurerm_data_protection_backup_policy_postgresql.id
      database_credential_key_vault_secret_id: azurerm_key_vault_secret.versionless_id
      database_id: azurerm_postgresql_database.id
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_instance_postgresql_flexible_server:
    kind: dataprotection/BackupInstancePostgreSQLFlexibleServer
    id: "{attr:vault_id}/backupInstances/{external_name}"
    refs:
      backup_policy_id: azurerm_data_protection_backup_policy_postgresql_flexible_server.id
      server_id: azurerm_postgresql_flexible_server.id
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_policy_blob_storage:
    kind: dataprotection/BackupPolicyBlobStorage
    id: "{attr:vault_id}/backupPolicies/{external_name}"
    refs:
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_policy_disk:
    kind: dataprotection/BackupPolicyDisk
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:vault_id}/backupPolicies/{external_name}"
    refs:
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_policy_kubernetes_cluster:
    kind: dataprotection/BackupPolicyKubernetesCluster
    id: "{group}/providers/Microsoft.DataProtection/backupVaults/{attr:vault_name}/backupPolicies/{external_name}"
    refs:
      vault_name: azurerm_data_protection_backup_vault

  azurerm_data_protection_backup_policy_postgresql:
    kind: dataprotection/BackupPolicyPostgreSQL
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DataProtection/backupVaults/{attr:vault_name}/backupPolicies/{external_name}"
    refs:
      vault_name: azurerm_data_protection_backup_vault

  azurerm_data_protection_backup_policy_postgresql_flexible_server:
    kind: dataprotection/BackupPolicyPostgreSQLFlexibleServer
    id: "{attr:vault_id}/backupPolicies/{external_name}"
    refs:
      vault_id: azurerm_data_protection_backup_vault.id

  azurerm_data_protection_backup_vault:
    kind: dataprotection/BackupVault
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DataProtection/backupVaults/{external_name}"

  azurerm_data_protection_resource_guard:
    kind: dataprotection/ResourceGuard
    id: "{group}/providers/Microsoft.DataProtection/resourceGuards/{external_name}"

  azurerm_data_share:
    kind: datashare/DataShare
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:account_id}/shares/{external_name}"
    refs:
      account_id: azurerm_data_share_account.id

  azurerm_data_share_account:
    kind: datashare/Account
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DataShare/accounts/{external_name}"

  azurerm_data_share_dataset_blob_storage:
    kind: datashare/DataSetBlobStorage
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:data_share_id}/dataSets/{external_name}"
    refs:
      container_name: azurerm_storage_container
      data_share_id: azurerm_data_share.id
      storage_account.name: azurerm_storage_account
      storage_account.resource_group_name: azurerm_resource_group

  azurerm_data_share_dataset_data_lake_gen2:
    kind: datashare/DataSetDataLakeGen2
    id: "{attr:share_id}/dataSets/{external_name}"
    refs:
      file_system_name: azurerm_storage_data_lake_gen2_filesystem
      share_id: azurerm_data_share.id
      storage_account_id: azurerm_storage_account.id

  azurerm_data_share_dataset_kusto_cluster:
    kind: datashare/DataSetKustoCluster
    id: "{attr:share_id}/dataSets/{external_name}"
    refs:
      kusto_cluster_id: azurerm_kusto_cluster.id
      share_id: azurerm_data_share.id

  azurerm_data_share_dataset_kusto_database:
    kind: datashare/DataSetKustoDatabase
    id: "{attr:share_id}/dataSets/{external_name}"
    refs:
      kusto_database_id: azurerm_kusto_database.id
      share_id: azurerm_data_share.id

  azurerm_database_migration_project:
    kind: datamigration/DatabaseMigrationProject
    id: "{group}/providers/Microsoft.DataMigration/services/{attr:service_name}/projects/{external_name}"
    id_if:
      name: "{group}/providers/Microsoft.DataMigration/services/{attr:service_name}/projects/{attr:name}"
    name_field: null
    external_name: "{attr:name}"
    refs:
      service_name: azurerm_database_migration_service.name

  azurerm_database_migration_service:
    kind: datamigration/DatabaseMigrationService
    id: "{group}/providers/Microsoft.DataMigration/services/{external_name}"
    id_if:
      name: "{group}/providers/Microsoft.DataMigration/services/{attr:name}"
    name_field: null
    external_name: "{attr:name}"
    refs:
      subnet_id: azurerm_subnet.id

  azurerm_databox_edge_device:
    kind: databoxedge/Device
    id: "{group}/providers/Microsoft.DataBoxEdge/dataBoxEdgeDevices/{external_name}"

  azurerm_databricks_access_connector:
    kind: databricks/AccessConnector
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Databricks/accessConnectors/{external_name}"

  azurerm_databricks_workspace:
    kind: databricks/Workspace
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Databricks/workspaces/{external_name}"
    refs:
      custom_parameters.private_subnet_name: azurerm_subnet
      custom_parameters.public_subnet_name: azurerm_subnet
      managed_resource_group_name: azurerm_resource_group

  azurerm_databricks_workspace_root_dbfs_customer_managed_key:
    kind: databricks/WorkspaceRootDbfsCustomerManagedKey
    id: "{attr:workspace_id}"
    refs:
      key_vault_key_id: azurerm_key_vault_key.id
      workspace_id: azurerm_databricks_workspace.id

  azurerm_dedicated_host:
    kind: compute/DedicatedHost
    id: "{attr:dedicated_host_group_id}/hosts/{external_name}"

  azurerm_dev_center:
    kind: devcenter/Center
    id: "{group}/providers/Microsoft.DevCenter/devCenters/{external_name}"

  azurerm_dev_center_project:
    kind: devcenter/Project
    id: "{group}/providers/Microsoft.DevCenter/projects/{external_name}"
    refs:
      dev_center_id: azurerm_dev_center.id

  azurerm_dev_test_global_vm_shutdown_schedule:
    kind: devtestlab/GlobalVMShutdownSchedule
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{parent_group}/providers/Microsoft.DevTestLab/schedules/shutdown-computevm-{vm}"
    vars:
      parent_group: {from: "{attr:virtual_machine_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
      vm: {from: "{attr:virtual_machine_id}", capture: "(?i)/virtualMachines/([^/]+)$"}
    refs:
      virtual_machine_id: azurerm_linux_virtual_machine.id

  azurerm_dev_test_lab:
    kind: devtestlab/Lab
    id: "{group}/providers/Microsoft.DevTestLab/labs/{external_name}"

  azurerm_dev_test_linux_virtual_machine:
    kind: devtestlab/LinuxVirtualMachine
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/virtualMachines/{attr:name}"
    refs:
      lab_name: azurerm_dev_test_lab
      lab_subnet_name: azurerm_subnet
      lab_virtual_network_id: azurerm_dev_test_virtual_network.id

  azurerm_dev_test_policy:
    kind: devtestlab/Policy
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/policySets/{attr:policy_set_name}/policies/{attr:name}"
    refs:
      lab_name: azurerm_dev_test_lab

  azurerm_dev_test_schedule:
    kind: devtestlab/Schedule
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/schedules/{external_name}"
    refs:
      lab_name: azurerm_dev_test_lab

  azurerm_dev_test_virtual_network:
    kind: devtestlab/VirtualNetwork
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/virtualNetworks/{attr:name}"
    refs:
      lab_name: azurerm_dev_test_lab

  azurerm_dev_test_windows_virtual_machine:
    kind: devtestlab/WindowsVirtualMachine
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/virtualMachines/{attr:name}"
    refs:
      lab_name: azurerm_dev_test_lab
      lab_subnet_name: azurerm_subnet
      lab_virtual_network_id: azurerm_dev_test_virtual_network.id

  azurerm_digital_twins_instance:
    kind: digitaltwins/Instance
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DigitalTwins/digitalTwinsInstances/{external_name}"

  azurerm_disk_access:
    kind: compute/DiskAccess
    id: "{group}/providers/Microsoft.Compute/diskAccesses/{external_name}"

  azurerm_disk_encryption_set:
    kind: compute/DiskEncryptionSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/diskEncryptionSets/{external_name}"
    refs:
      key_vault_key_id: azurerm_key_vault_key.id

  azurerm_dns_a_record:
    kind: network/DNSARecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/A/{external_name}"
    refs:
      target_resource_id: azurerm_public_ip.id
      zone_name: azurerm_dns_zone

  azurerm_dns_aaaa_record:
    kind: network/DNSAAAARecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/AAAA/{external_name}"
    refs:
      target_resource_id: azurerm_public_ip.id
      zone_name: azurerm_dns_zone

  azurerm_dns_caa_record:
    kind: network/DNSCAARecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/CAA/{external_name}"
    refs:
      zone_name: azurerm_dns_zone

  azurerm_dns_cname_record:
    kind: network/DNSCNAMERecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/CNAME/{external_name}"
    refs:
      target_resource_id: azurerm_dns_cname_record.id
      zone_name: azurerm_dns_zone

  azurerm_dns_mx_record:
    kind: network/DNSMXRecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/MX/{external_name}"
    refs:
      zone_name: azurerm_dns_zone

  azurerm_dns_ns_record:
    kind: network/DNSNSRecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/NS/{external_name}"
    refs:
      zone_name: azurerm_dns_zone

  azurerm_dns_ptr_record:
    kind: network/DNSPTRRecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/PTR/{external_name}"
    refs:
      zone_name: azurerm_dns_zone

  azurerm_dns_srv_record:
    kind: network/DNSSRVRecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/SRV/{external_name}"
    refs:
      zone_name: azurerm_dns_zone

  azurerm_dns_txt_record:
    kind: network/DNSTXTRecord
    id: "{group}/providers/Microsoft.Network/dnsZones/{attr:zone_name}/TXT/{external_name}"
    refs:
      zone_name: azurerm_dns_zone

  azurerm_dns_zone:
    kind: network/DNSZone
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/dnsZones/{external_name}"

  azurerm_elastic_cloud_elasticsearch:
    kind: elastic/CloudElasticsearch
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Elastic/monitors/{external_name}"

  azurerm_eventgrid_domain:
    kind: eventgrid/Domain
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.EventGrid/domains/{external_name}"

  azurerm_eventgrid_domain_topic:
    kind: eventgrid/DomainTopic
    id: "{group}/providers/Microsoft.EventGrid/domains/{attr:domain_name}/topics/{external_name}"
    refs:
      domain_name: azurerm_eventgrid_domain

  azurerm_eventgrid_event_subscription:
    kind: eventgrid/EventSubscription
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:scope}/providers/Microsoft.EventGrid/eventSubscriptions/{attr:name}"
    refs:
      scope: azurerm_resource_group.id
      storage_queue_endpoint.queue_name: azurerm_storage_queue
      storage_queue_endpoint.storage_account_id: azurerm_storage_account.id

  azurerm_eventgrid_namespace:
    kind: eventgrid/EventGridNamespace
    id: "{group}/providers/Microsoft.EventGrid/namespaces/{external_name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_eventgrid_partner_configuration:
    kind: eventgrid/PartnerConfiguration
    id: "{group}"

  azurerm_eventgrid_system_topic:
    kind: eventgrid/SystemTopic
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.EventGrid/systemTopics/{external_name}"
    refs:
      source_arm_resource_id: azurerm_storage_account.id
      source_resource_id: azurerm_storage_account.id

  azurerm_eventgrid_system_topic_event_subscription:
    kind: eventgrid/SystemTopicEventSubscription
    id: "{group}/providers/Microsoft.EventGrid/systemTopics/{attr:system_topic}/eventSubscriptions/{external_name}"
    refs:
      storage_queue_endpoint.queue_name: azurerm_storage_queue
      storage_queue_endpoint.storage_account_id: azurerm_storage_account.id
      system_topic: azurerm_eventgrid_system_topic

  azurerm_eventgrid_topic:
    kind: eventgrid/Topic
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.EventGrid/topics/{external_name}"

  azurerm_eventhub:
    kind: eventhub/EventHub
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.EventHub/namespaces/{attr:namespace_name}/eventhubs/{external_name}"
    refs:
      namespace_id: azurerm_eventhub_namespace.id
      namespace_name: azurerm_eventhub_namespace

  azurerm_eventhub_authorization_rule:
    kind: eventhub/AuthorizationRule
    id: "{group}/providers/Microsoft.EventHub/namespaces/{attr:namespace_name}/eventhubs/{attr:eventhub_name}/authorizationRules/{external_name}"
    refs:
      eventhub_name: azurerm_eventhub
      namespace_name: azurerm_eventhub_namespace

  azurerm_eventhub_cluster:
    kind: eventhub/Cluster
    id: "{group}/providers/Microsoft.EventHub/clusters/{external_name}"

  azurerm_eventhub_consumer_group:
    kind: eventhub/ConsumerGroup
    id: "{group}/providers/Microsoft.EventHub/namespaces/{attr:namespace_name}/eventhubs/{attr:eventhub_name}/consumerGroups/{external_name}"
    refs:
      eventhub_name: azurerm_eventhub
      namespace_name: azurerm_eventhub_namespace

  azurerm_eventhub_namespace:
    kind: eventhub/EventHubNamespace
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.EventHub/namespaces/{external_name}"
    refs:
      network_rulesets.virtual_network_rule.subnet_id: azurerm_subnet.id
    max_one: [network_rulesets]
    no_late_init: [network_rulesets]

  azurerm_eventhub_namespace_authorization_rule:
    kind: eventhub/NamespaceAuthorizationRule
    id: "{group}/providers/Microsoft.EventHub/namespaces/{attr:namespace_name}/authorizationRules/{external_name}"
    refs:
      namespace_name: azurerm_eventhub_namespace

  azurerm_eventhub_namespace_disaster_recovery_config:
    kind: eventhub/NamespaceDisasterRecoveryConfig
    id: "{group}/providers/Microsoft.EventHub/namespaces/{attr:namespace_name}/disasterRecoveryConfigs/{external_name}"
    refs:
      namespace_name: azurerm_eventhub_namespace
      partner_namespace_id: azurerm_eventhub_namespace.id

  azurerm_eventhub_namespace_schema_group:
    kind: eventhub/NamespaceSchemaGroup
    id: "{attr:namespace_id}/schemaGroups/{external_name}"
    refs:
      namespace_id: azurerm_eventhub_namespace.id

  azurerm_express_route_circuit:
    kind: network/ExpressRouteCircuit
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/expressRouteCircuits/{external_name}"

  azurerm_express_route_circuit_authorization:
    kind: network/ExpressRouteCircuitAuthorization
    id: "{group}/providers/Microsoft.Network/expressRouteCircuits/{attr:express_route_circuit_name}/authorizations/{external_name}"
    refs:
      express_route_circuit_name: azurerm_express_route_circuit

  azurerm_express_route_circuit_connection:
    kind: network/ExpressRouteCircuitConnection
    id: "{attr:peering_id}/connections/{external_name}"
    refs:
      peer_peering_id: azurerm_express_route_circuit_peering.id
      peering_id: azurerm_express_route_circuit_peering.id

  azurerm_express_route_circuit_peering:
    kind: network/ExpressRouteCircuitPeering
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/expressRouteCircuits/{attr:express_route_circuit_name}/peerings/{external_name}"
    name_field: peering_type
    refs:
      express_route_circuit_name: azurerm_express_route_circuit

  azurerm_express_route_connection:
    kind: network/ExpressRouteConnection
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:express_route_gateway_id}/expressRouteConnections/{external_name}"
    refs:
      express_route_circuit_peering_id: azurerm_express_route_circuit_peering.id
      express_route_gateway_id: azurerm_express_route_gateway.id

  azurerm_express_route_gateway:
    kind: network/ExpressRouteGateway
    id: "{group}/providers/Microsoft.Network/expressRouteGateways/{external_name}"
    refs:
      virtual_hub_id: azurerm_virtual_hub.id

  azurerm_express_route_port:
    kind: network/ExpressRoutePort
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/expressRoutePorts/{external_name}"

  azurerm_federated_identity_credential:
    kind: managedidentity/FederatedIdentityCredential
    id: "{attr:parent_id}/federatedIdentityCredentials/{external_name}"
    id_if:
      user_assigned_identity_id: "{attr:user_assigned_identity_id}/federatedIdentityCredentials/{external_name}"
    refs:
      parent_id: azurerm_user_assigned_identity.id
      user_assigned_identity_id: azurerm_user_assigned_identity.id

  azurerm_firewall:
    kind: network/Firewall
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/azureFirewalls/{external_name}"
    refs:
      ip_configuration.public_ip_address_id: azurerm_public_ip.id
      ip_configuration.subnet_id: azurerm_subnet.id
      management_ip_configuration.subnet_id: azurerm_subnet.id

  azurerm_firewall_application_rule_collection:
    kind: network/FirewallApplicationRuleCollection
    id: "{group}/providers/Microsoft.Network/azureFirewalls/{attr:azure_firewall_name}/applicationRuleCollections/{external_name}"
    refs:
      azure_firewall_name: azurerm_firewall

  azurerm_firewall_nat_rule_collection:
    kind: network/FirewallNATRuleCollection
    id: "{group}/providers/Microsoft.Network/azureFirewalls/{attr:azure_firewall_name}/natRuleCollections/{external_name}"
    refs:
      azure_firewall_name: azurerm_firewall
      rule.destination_addresses: azurerm_public_ip.ip_address

  azurerm_firewall_network_rule_collection:
    kind: network/FirewallNetworkRuleCollection
    id: "{group}/providers/Microsoft.Network/azureFirewalls/{attr:azure_firewall_name}/networkRuleCollections/{external_name}"
    refs:
      azure_firewall_name: azurerm_firewall

  azurerm_firewall_policy:
    kind: network/FirewallPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/firewallPolicies/{external_name}"

  azurerm_firewall_policy_rule_collection_group:
    kind: network/FirewallPolicyRuleCollectionGroup
    id: "{attr:firewall_policy_id}/ruleCollectionGroups/{external_name}"
    refs:
      firewall_policy_id: azurerm_firewall_policy.id

  azurerm_fluid_relay_server:
    kind: fluidrelay/Server
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.FluidRelay/fluidRelayServers/{attr:name}"

  azurerm_frontdoor:
    kind: network/FrontDoor
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/frontDoors/{external_name}"

  azurerm_frontdoor_custom_https_configuration:
    kind: network/FrontdoorCustomHTTPSConfiguration
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{parent_group}/providers/Microsoft.Network/frontDoors/{front_door}/customHttpsConfiguration/{endpoint}"
    always_exists: true
    vars:
      endpoint: {from: "{attr:frontend_endpoint_id}", capture: "(?i)/frontendEndpoints/([^/]+)$"}
      front_door: {from: "{attr:frontend_endpoint_id}", capture: "(?i)/frontDoors/([^/]+)/"}
      parent_group: {from: "{attr:frontend_endpoint_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
    refs:
      custom_https_configuration.azure_key_vault_certificate_vault_id: azurerm_key_vault_key.id

  azurerm_frontdoor_firewall_policy:
    kind: network/FrontdoorFirewallPolicy
    id: "{group}/providers/Microsoft.Network/frontDoorWebApplicationFirewallPolicies/{external_name}"

  azurerm_frontdoor_rules_engine:
    kind: network/FrontdoorRulesEngine
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/frontdoors/{attr:frontdoor_name}/rulesEngines/{external_name}"
    refs:
      frontdoor_name: azurerm_frontdoor

  azurerm_function_app:
    kind: web/FunctionApp
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Web/sites/{attr:name}"
    refs:
      app_service_plan_id: azurerm_app_service_plan.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      storage_account_name: azurerm_storage_account
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_function_app_active_slot:
    kind: web/FunctionAppActiveSlot
    refs:
      slot_id: azurerm_windows_function_app_slot.id

  azurerm_function_app_flex_consumption:
    kind: web/FunctionAppFlexConsumption
    id: "{group}/providers/Microsoft.Web/sites/{external_name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id
      service_plan_id: azurerm_service_plan.id
      site_config.api_management_api_id: azurerm_api_management_api.id
      site_config.container_registry_managed_identity_client_id: azurerm_user_assigned_identity.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      storage_access_key: azurerm_storage_account.primary_access_key
      storage_container_endpoint: azurerm_storage_container.url
      storage_user_assigned_identity_id: azurerm_user_assigned_identity.id
      virtual_network_subnet_id: azurerm_subnet.id
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]

  azurerm_function_app_function:
    kind: web/FunctionAppFunction
    lookup_id: "{attr:function_app_id}/functions/{attr:name}"
    refs:
      function_app_id: azurerm_linux_function_app.id

  azurerm_function_app_hybrid_connection:
    kind: web/FunctionAppHybridConnection
    lookup_id: "{attr:function_app_id}/hybridConnectionNamespaces/{namespace}/relays/{relay}"
    vars:
      namespace: {from: "{attr:relay_id}", capture: "(?i)/namespaces/([^/]+)/hybridConnections/[^/]+$"}
      relay: {from: "{attr:relay_id}", capture: "(?i)/hybridConnections/([^/]+)$"}
    refs:
      function_app_id: azurerm_windows_function_app.id
      relay_id: azurerm_relay_hybrid_connection.id

  azurerm_function_app_slot:
    kind: web/FunctionAppSlot
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Web/sites/{attr:function_app_name}/slots/{external_name}"
    refs:
      app_service_plan_id: azurerm_app_service_plan.id
      function_app_name: azurerm_function_app.name
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      storage_account_name: azurerm_storage_account
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]

  azurerm_gallery_application:
    kind: compute/GalleryApplication
    id: "{attr:gallery_id}/applications/{external_name}"
    refs:
      gallery_id: azurerm_shared_image_gallery.id

  azurerm_gallery_application_version:
    kind: compute/GalleryApplicationVersion
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{subscription}{parent_path}/versions/{attr:name}"
    vars:
      parent_path: {from: "{attr:gallery_application_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      gallery_application_id: azurerm_gallery_application.id
      source.media_link: azurerm_storage_blob.id
      target_region.name: azurerm_gallery_application.location

  azurerm_hdinsight_hadoop_cluster:
    kind: hdinsight/HadoopCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.HDInsight/clusters/{external_name}"
    refs:
      private_link_configuration.ip_configuration.subnet_id: azurerm_subnet.id
      roles.head_node.subnet_id: azurerm_subnet.id
      roles.worker_node.subnet_id: azurerm_subnet.id
      roles.zookeeper_node.subnet_id: azurerm_subnet.id
      storage_account.storage_container_id: azurerm_storage_container.id

  azurerm_hdinsight_hbase_cluster:
    kind: hdinsight/HBaseCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.HDInsight/clusters/{external_name}"
    refs:
      private_link_configuration.ip_configuration.subnet_id: azurerm_subnet.id
      roles.head_node.subnet_id: azurerm_subnet.id
      roles.worker_node.subnet_id: azurerm_subnet.id
      roles.zookeeper_node.subnet_id: azurerm_subnet.id
      storage_account.storage_container_id: azurerm_storage_container.id

  azurerm_hdinsight_interactive_query_cluster:
    kind: hdinsight/InteractiveQueryCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.HDInsight/clusters/{external_name}"
    refs:
      private_link_configuration.ip_configuration.subnet_id: azurerm_subnet.id
      roles.head_node.subnet_id: azurerm_subnet.id
      roles.worker_node.subnet_id: azurerm_subnet.id
      roles.zookeeper_node.subnet_id: azurerm_subnet.id
      storage_account.storage_container_id: azurerm_storage_container.id

  azurerm_hdinsight_kafka_cluster:
    kind: hdinsight/KafkaCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.HDInsight/clusters/{external_name}"
    refs:
      private_link_configuration.ip_configuration.subnet_id: azurerm_subnet.id
      roles.head_node.subnet_id: azurerm_subnet.id
      roles.kafka_management_node.subnet_id: azurerm_subnet.id
      roles.worker_node.subnet_id: azurerm_subnet.id
      roles.zookeeper_node.subnet_id: azurerm_subnet.id
      storage_account.storage_container_id: azurerm_storage_container.id

  azurerm_hdinsight_spark_cluster:
    kind: hdinsight/SparkCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.HDInsight/clusters/{external_name}"
    refs:
      private_link_configuration.ip_configuration.subnet_id: azurerm_subnet.id
      roles.head_node.subnet_id: azurerm_subnet.id
      roles.worker_node.subnet_id: azurerm_subnet.id
      roles.zookeeper_node.subnet_id: azurerm_subnet.id
      storage_account.storage_container_id: azurerm_storage_container.id

  azurerm_healthbot:
    kind: healthbot/HealthBot
    id: "{group}/providers/Microsoft.HealthBot/healthBots/{external_name}"

  azurerm_healthcare_dicom_service:
    kind: healthcareapis/HealthcareDICOMService
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:workspace_id}/dicomServices/{external_name}"
    refs:
      workspace_id: azurerm_healthcare_workspace.id

  azurerm_healthcare_fhir_service:
    kind: healthcareapis/HealthcareFHIRService
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:workspace_id}/fhirServices/{external_name}"
    refs:
      workspace_id: azurerm_healthcare_workspace.id

  azurerm_healthcare_medtech_service:
    kind: healthcareapis/HealthcareMedtechService
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:workspace_id}/iotConnectors/{external_name}"
    refs:
      eventhub_consumer_group_name: azurerm_eventhub_consumer_group
      eventhub_name: azurerm_eventhub
      eventhub_namespace_name: azurerm_eventhub_namespace
      workspace_id: azurerm_healthcare_workspace.id

  azurerm_healthcare_medtech_service_fhir_destination:
    kind: healthcareapis/HealthcareMedtechServiceFHIRDestination
    id: "{attr:medtech_service_id}/fhirDestinations/{external_name}"
    refs:
      destination_fhir_service_id: azurerm_healthcare_fhir_service.id
      medtech_service_id: azurerm_healthcare_medtech_service.id

  azurerm_healthcare_service:
    kind: healthcareapis/HealthcareService
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.HealthcareApis/services/{external_name}"

  azurerm_healthcare_workspace:
    kind: healthcareapis/HealthcareWorkspace
    id: "{group}/providers/Microsoft.HealthcareApis/workspaces/{external_name}"

  azurerm_hpc_cache:
    kind: storagecache/HPCCache
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.StorageCache/caches/{external_name}"
    refs:
      subnet_id: azurerm_subnet.id

  azurerm_hpc_cache_access_policy:
    kind: storagecache/HPCCacheAccessPolicy
    id: "{attr:hpc_cache_id}/cacheAccessPolicies/{external_name}"
    refs:
      hpc_cache_id: azurerm_hpc_cache.id

  azurerm_hpc_cache_blob_nfs_target:
    kind: storagecache/HPCCacheBlobNFSTarget
    id: "{group}/providers/Microsoft.StorageCache/caches/{attr:cache_name}/storageTargets/{external_name}"
    refs:
      cache_name: azurerm_hpc_cache

  azurerm_hpc_cache_blob_target:
    kind: storagecache/HPCCacheBlobTarget
    id: "{group}/providers/Microsoft.StorageCache/caches/{attr:cache_name}/storageTargets/{external_name}"
    refs:
      cache_name: azurerm_hpc_cache
      storage_container_id: azurerm_storage_container.id

  azurerm_hpc_cache_nfs_target:
    kind: storagecache/HPCCacheNFSTarget
    id: "{group}/providers/Microsoft.StorageCache/caches/{attr:cache_name}/storageTargets/{external_name}"
    refs:
      cache_name: azurerm_hpc_cache

  azurerm_image:
    kind: compute/Image
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/images/{external_name}"

  azurerm_iot_security_device_group:
    kind: security/IOTSecurityDeviceGroup
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:iothub_id}/providers/Microsoft.Security/deviceSecurityGroups/{attr:name}"
    refs:
      iothub_id: azurerm_iothub.id

  azurerm_iot_security_solution:
    kind: security/IOTSecuritySolution
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Security/iotSecuritySolutions/{external_name}"
    id_if:
      name: "{group}/providers/Microsoft.Security/iotSecuritySolutions/{attr:name}"
    name_field: null
    external_name: "{attr:name}"
    refs:
      iothub_ids: azurerm_iothub.id

  azurerm_iotcentral_application:
    kind: iotcentral/Application
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.IoTCentral/iotApps/{attr:name}"

  azurerm_iotcentral_application_network_rule_set:
    kind: iotcentral/ApplicationNetworkRuleSet
    lookup_id: "{attr:iotcentral_application_id}"
    always_exists: true
    refs:
      iotcentral_application_id: azurerm_iotcentral_application.id

  azurerm_iothub:
    kind: devices/IOTHub
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Devices/iotHubs/{external_name}"
    sensitive: [endpoint.connection_string, shared_access_policy.primary_key, shared_access_policy.secondary_key]
    status_only: [endpoint, enrichment, fallback_route, route]

  azurerm_iothub_certificate:
    kind: devices/IOTHubCertificate
    id: "{group}/providers/Microsoft.Devices/iotHubs/{attr:iothub_name}/certificates/{external_name}"
    refs:
      iothub_name: azurerm_iothub

  azurerm_iothub_consumer_group:
    kind: devices/IOTHubConsumerGroup
    id: "{group}/providers/Microsoft.Devices/iotHubs/{attr:iothub_name}/eventHubEndpoints/{attr:eventhub_endpoint_name}/consumerGroups/{external_name}"
    refs:
      iothub_name: azurerm_iothub

  azurerm_iothub_device_update_account:
    kind: deviceupdate/IOTHubDeviceUpdateAccount
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DeviceUpdate/accounts/{external_name}"

  azurerm_iothub_device_update_instance:
    kind: deviceupdate/IOTHubDeviceUpdateInstance
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:device_update_account_id}/instances/{external_name}"
    refs:
      device_update_account_id: azurerm_iothub_device_update_account.id
      diagnostic_storage_account.id: azurerm_storage_account.id
      iothub_id: azurerm_iothub.id

  azurerm_iothub_dps:
    kind: devices/IOTHubDPS
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Devices/provisioningServices/{external_name}"

  azurerm_iothub_dps_certificate:
    kind: devices/IOTHubDPSCertificate
    id: "{group}/providers/Microsoft.Devices/provisioningServices/{attr:iot_dps_name}/certificates/{external_name}"
    refs:
      iot_dps_name: azurerm_iothub_dps

  azurerm_iothub_dps_shared_access_policy:
    kind: devices/IOTHubDPSSharedAccessPolicy
    id: "{group}/providers/Microsoft.Devices/provisioningServices/{attr:iothub_dps_name}/keys/{external_name}"
    refs:
      iothub_dps_name: azurerm_iothub_dps

  azurerm_iothub_endpoint_eventhub:
    kind: devices/IOTHubEndpointEventHub
    id: "{attr:iothub_id}/endpoints/{external_name}"
    refs:
      iothub_id: azurerm_iothub.id

  azurerm_iothub_endpoint_servicebus_queue:
    kind: devices/IOTHubEndpointServiceBusQueue
    id: "{attr:iothub_id}/endpoints/{external_name}"
    refs:
      iothub_id: azurerm_iothub.id

  azurerm_iothub_endpoint_servicebus_topic:
    kind: devices/IOTHubEndpointServiceBusTopic
    id: "{attr:iothub_id}/endpoints/{external_name}"
    refs:
      iothub_id: azurerm_iothub.id

  azurerm_iothub_endpoint_storage_container:
    kind: devices/IOTHubEndpointStorageContainer
    id: "{attr:iothub_id}/endpoints/{external_name}"
    refs:
      container_name: azurerm_storage_container
      iothub_id: azurerm_iothub.id

  azurerm_iothub_enrichment:
    kind: devices/IOTHubEnrichment
    lookup_id: "{group}/providers/Microsoft.Devices/iotHubs/{attr:iothub_name}/enrichments/{attr:key}"
    refs:
      endpoint_names: azurerm_iothub_endpoint_storage_container
      iothub_name: azurerm_iothub

  azurerm_iothub_fallback_route:
    kind: devices/IOTHubFallbackRoute
    id: "{group}/providers/Microsoft.Devices/iotHubs/{attr:iothub_name}/fallbackRoute/default"
    always_exists: true
    refs:
      endpoint_names: azurerm_iothub_endpoint_storage_container
      iothub_name: azurerm_iothub

  azurerm_iothub_route:
    kind: devices/IOTHubRoute
    id: "{group}/providers/Microsoft.Devices/iotHubs/{attr:iothub_name}/routes/{external_name}"
    refs:
      endpoint_names: azurerm_iothub_endpoint_storage_container
      iothub_name: azurerm_iothub

  azurerm_iothub_shared_access_policy:
    kind: devices/IOTHubSharedAccessPolicy
    id: "{group}/providers/Microsoft.Devices/iotHubs/{attr:iothub_name}/iotHubKeys/{external_name}"
    refs:
      iothub_name: azurerm_iothub

  azurerm_ip_group:
    kind: network/IPGroup
    id: "{group}/providers/Microsoft.Network/ipGroups/{external_name}"

  azurerm_key_vault:
    kind: keyvault/Vault
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.KeyVault/vaults/{external_name}"
    status_only: [access_policy]

  azurerm_key_vault_access_policy:
    kind: keyvault/AccessPolicy
    id: "{attr:key_vault_id}/objectId/{attr:object_id}"
    id_if:
      application_id: "{attr:key_vault_id}/objectId/{attr:object_id}/applicationId/{attr:application_id}"
    external_name: "{attr:object_id}{application}"
    vars:
      application: {from: "/{attr:application_id}", default: ""}
    refs:
      key_vault_id: azurerm_key_vault.id

  azurerm_key_vault_certificate:
    kind: keyvault/Certificate
    versions: {v1beta1: list, v1beta2: object}
    id: "https://{vault}.{vault_domain}/certificates/{external_name}"
    assigned: true
    external_name: "{versioned_name}"
    refs:
      key_vault_id: azurerm_key_vault.id

  azurerm_key_vault_certificate_contacts:
    kind: keyvault/CertificateContacts
    lookup_id: "https://{vault}.{vault_domain}/certificates/contacts"
    refs:
      key_vault_id: azurerm_key_vault.id

  azurerm_key_vault_certificate_issuer:
    kind: keyvault/CertificateIssuer
    id: "https://{vault}.{vault_domain}/certificates/issuers/{external_name}"
    refs:
      key_vault_id: azurerm_key_vault.id

  azurerm_key_vault_key:
    kind: keyvault/Key
    versions: {v1beta1: list, v1beta2: object}
    id: "https://{vault}.{vault_domain}/keys/{external_name}"
    assigned: true
    external_name: "{versioned_name}"
    refs:
      key_vault_id: azurerm_key_vault.id
    no_late_init: [rotation_policy]

  azurerm_key_vault_managed_hardware_security_module:
    kind: keyvault/ManagedHardwareSecurityModule
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.KeyVault/managedHSMs/{external_name}"

  azurerm_key_vault_managed_storage_account:
    kind: keyvault/ManagedStorageAccount
    id: "https://{vault}.{vault_domain}/storage/{external_name}"
    refs:
      key_vault_id: azurerm_key_vault.id
      storage_account_id: azurerm_storage_account.id

  azurerm_key_vault_managed_storage_account_sas_token_definition:
    kind: keyvault/ManagedStorageAccountSASTokenDefinition
    id: "{attr:managed_storage_account_id}/sas/{external_name}"
    refs:
      managed_storage_account_id: azurerm_key_vault_managed_storage_account.id

  azurerm_key_vault_secret:
    kind: keyvault/Secret
    id: "https://{vault}.{vault_domain}/secrets/{external_name}"
    assigned: true
    external_name: "{versioned_name}"
    refs:
      key_vault_id: azurerm_key_vault.id

  azurerm_kubernetes_cluster:
    kind: containerservice/KubernetesCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ContainerService/managedClusters/{external_name}"
    refs:
      aci_connector_linux.subnet_name: azurerm_subnet
      api_server_access_profile.subnet_id: azurerm_subnet.id
      default_node_pool.pod_subnet_id: azurerm_subnet.id
      default_node_pool.vnet_subnet_id: azurerm_subnet.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      ingress_application_gateway.subnet_id: azurerm_subnet.id
      private_dns_zone_id: azurerm_private_dns_zone.id
    connection_keys:
      kubeconfig: "{attr:kube_config_raw}"
      kubeconfig.clientcertificate: "{attr:kube_config.0.client_certificate|base64_decode}"
      kubeconfig.clientkey: "{attr:kube_config.0.client_key|base64_decode}"
      kubeconfig.clustercacertificate: "{attr:kube_config.0.cluster_ca_certificate|base64_decode}"
    no_late_init: [kubelet_identity, microsoft_defender, oms_agent]
    sensitive:
      - kube_admin_config.client_certificate
      - kube_admin_config.client_key
      - kube_admin_config.cluster_ca_certificate
      - kube_admin_config.password
      - kube_config.client_certificate
      - kube_config.client_key
      - kube_config.cluster_ca_certificate
      - kube_config.password

  azurerm_kubernetes_cluster_extension:
    kind: containerservice/KubernetesClusterExtension
    id: "{attr:cluster_id}/providers/Microsoft.KubernetesConfiguration/extensions/{external_name}"
    refs:
      cluster_id: azurerm_kubernetes_cluster.id
    sensitive_in_status: [configuration_protected_settings]

  azurerm_kubernetes_cluster_node_pool:
    kind: containerservice/KubernetesClusterNodePool
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:kubernetes_cluster_id}/agentPools/{external_name}"
    refs:
      kubernetes_cluster_id: azurerm_kubernetes_cluster.id
      pod_subnet_id: azurerm_subnet.id
      vnet_subnet_id: azurerm_subnet.id
    no_late_init: [node_count]

  azurerm_kubernetes_cluster_trusted_access_role_binding:
    kind: authorization/TrustedAccessRoleBinding
    id: "{attr:kubernetes_cluster_id}/trustedAccessRoleBindings/{external_name}"
    refs:
      kubernetes_cluster_id: azurerm_kubernetes_cluster.id
      source_resource_id: azurerm_machine_learning_workspace.id

  azurerm_kubernetes_fleet_manager:
    kind: containerservice/KubernetesFleetManager
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ContainerService/fleets/{external_name}"

  azurerm_kusto_attached_database_configuration:
    kind: kusto/AttachedDatabaseConfiguration
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/attachedDatabaseConfigurations/{attr:name}"
    refs:
      cluster_id: azurerm_kusto_cluster.id
      cluster_name: azurerm_kusto_cluster
      cluster_resource_id: azurerm_kusto_cluster.id
      database_name: azurerm_kusto_database

  azurerm_kusto_cluster:
    kind: kusto/Cluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Kusto/clusters/{external_name}"
    refs:
      virtual_network_configuration.subnet_id: azurerm_subnet.id

  azurerm_kusto_cluster_managed_private_endpoint:
    kind: kusto/ClusterManagedPrivateEndpoint
    id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/managedPrivateEndpoints/{external_name}"
    refs:
      cluster_name: azurerm_kusto_cluster
      private_link_resource_id: azurerm_storage_account.id
      private_link_resource_region: azurerm_storage_account.location

  azurerm_kusto_cluster_principal_assignment:
    kind: kusto/ClusterPrincipalAssignment
    id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/principalAssignments/{external_name}"
    refs:
      cluster_name: azurerm_kusto_cluster

  azurerm_kusto_database:
    kind: kusto/Database
    id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/databases/{external_name}"
    refs:
      cluster_name: azurerm_kusto_cluster

  azurerm_kusto_database_principal_assignment:
    kind: kusto/DatabasePrincipalAssignment
    id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/databases/{attr:database_name}/principalAssignments/{external_name}"
    refs:
      cluster_name: azurerm_kusto_cluster
      database_name: azurerm_kusto_database

  azurerm_kusto_eventgrid_data_connection:
    kind: kusto/EventGridDataConnection
    id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/databases/{attr:database_name}/dataConnections/{external_name}"
    refs:
      cluster_name: azurerm_kusto_cluster
      database_name: azurerm_kusto_database
      eventhub_consumer_group_name: azurerm_eventhub_consumer_group
      eventhub_id: azurerm_eventhub.id
      storage_account_id: azurerm_storage_account.id

  azurerm_kusto_eventhub_data_connection:
    kind: kusto/EventHubDataConnection
    id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/databases/{attr:database_name}/dataConnections/{external_name}"
    refs:
      cluster_name: azurerm_kusto_cluster
      consumer_group: azurerm_eventhub_consumer_group
      database_name: azurerm_kusto_database
      eventhub_id: azurerm_eventhub.id

  azurerm_kusto_iothub_data_connection:
    kind: kusto/IOTHubDataConnection
    lookup_id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/databases/{attr:database_name}/dataConnections/{attr:name}"
    refs:
      cluster_name: azurerm_kusto_cluster
      consumer_group: azurerm_iothub_consumer_group
      database_name: azurerm_kusto_database
      iothub_id: azurerm_iothub.id
      shared_access_policy_name: azurerm_iothub_shared_access_policy

  azurerm_lb:
    kind: network/LoadBalancer
    id: "{group}/providers/Microsoft.Network/loadBalancers/{external_name}"
    refs:
      frontend_ip_configuration.public_ip_address_id: azurerm_public_ip.id
      frontend_ip_configuration.subnet_id: azurerm_subnet.id
      subnet_id: azurerm_subnet.id

  azurerm_lb_backend_address_pool:
    kind: network/LoadBalancerBackendAddressPool
    id: "{attr:loadbalancer_id}/backendAddressPools/{external_name}"
    refs:
      loadbalancer_id: azurerm_lb.id

  azurerm_lb_backend_address_pool_address:
    kind: network/LoadBalancerBackendAddressPoolAddress
    id: "{attr:backend_address_pool_id}/addresses/{external_name}"
    refs:
      backend_address_pool_id: azurerm_lb_backend_address_pool.id
      virtual_network_id: azurerm_virtual_network.id

  azurerm_lb_nat_pool:
    kind: network/LoadBalancerNatPool
    id: "{attr:loadbalancer_id}/inboundNatPools/{external_name}"
    refs:
      loadbalancer_id: azurerm_lb.id

  azurerm_lb_nat_rule:
    kind: network/LoadBalancerNatRule
    id: "{attr:loadbalancer_id}/inboundNatRules/{external_name}"
    refs:
      backend_address_pool_id: azurerm_lb_backend_address_pool.id
      loadbalancer_id: azurerm_lb.id

  azurerm_lb_outbound_rule:
    kind: network/LoadBalancerOutboundRule
    id: "{attr:loadbalancer_id}/outboundRules/{external_name}"
    refs:
      backend_address_pool_id: azurerm_lb_backend_address_pool.id
      loadbalancer_id: azurerm_lb.id

  azurerm_lb_probe:
    kind: network/LoadBalancerProbe
    id: "{attr:loadbalancer_id}/probes/{external_name}"
    refs:
      loadbalancer_id: azurerm_lb.id

  azurerm_lb_rule:
    kind: network/LoadBalancerRule
    id: "{attr:loadbalancer_id}/loadBalancingRules/{external_name}"
    refs:
      loadbalancer_id: azurerm_lb.id

  azurerm_linux_function_app:
    kind: web/LinuxFunctionApp
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Web/sites/{attr:name}"
    refs:
      service_plan_id: azurerm_service_plan.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      storage_account_name: azurerm_storage_account
      virtual_network_subnet_id: azurerm_subnet.id
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_linux_function_app_slot:
    kind: web/LinuxFunctionAppSlot
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:function_app_id}/slots/{external_name}"
    refs:
      function_app_id: azurerm_linux_function_app.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      storage_account_name: azurerm_storage_account
      virtual_network_subnet_id: azurerm_subnet.id
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_linux_virtual_machine:
    kind: compute/LinuxVirtualMachine
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/virtualMachines/{external_name}"
    refs:
      network_interface_ids: azurerm_network_interface.id
    no_late_init: [platform_fault_domain, virtual_machine_scale_set_id]

  azurerm_linux_virtual_machine_scale_set:
    kind: compute/LinuxVirtualMachineScaleSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/virtualMachineScaleSets/{external_name}"
    refs:
      network_interface.ip_configuration.subnet_id: azurerm_subnet.id
    no_late_init: [instances]

  azurerm_linux_web_app:
    kind: web/LinuxWebApp
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Web/sites/{external_name}"
    refs:
      service_plan_id: azurerm_service_plan.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      virtual_network_subnet_id: azurerm_subnet.id
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_linux_web_app_slot:
    kind: web/LinuxWebAppSlot
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:app_service_id}/slots/{attr:name}"
    refs:
      app_service_id: azurerm_linux_web_app.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      virtual_network_subnet_id: azurerm_subnet.id
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_load_test:
    kind: loadtestservice/LoadTest
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.LoadTestService/loadTests/{external_name}"

  azurerm_local_network_gateway:
    kind: network/LocalNetworkGateway
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/localNetworkGateways/{external_name}"

  azurerm_log_analytics_data_export_rule:
    kind: operationalinsights/LogAnalyticsDataExportRule
    id: "{attr:workspace_resource_id}/dataExports/{external_name}"
    refs:
      destination_resource_id: azurerm_storage_account.id
      workspace_resource_id: azurerm_log_analytics_workspace.id

  azurerm_log_analytics_datasource_windows_event:
    kind: operationalinsights/LogAnalyticsDataSourceWindowsEvent
    id: "{group}/providers/Microsoft.OperationalInsights/workspaces/{attr:workspace_name}/dataSources/{external_name}"
    refs:
      workspace_name: azurerm_log_analytics_workspace

  azurerm_log_analytics_datasource_windows_performance_counter:
    kind: operationalinsights/LogAnalyticsDataSourceWindowsPerformanceCounter
    id: "{group}/providers/Microsoft.OperationalInsights/workspaces/{attr:workspace_name}/dataSources/{external_name}"
    refs:
      workspace_name: azurerm_log_analytics_workspace

  azurerm_log_analytics_linked_service:
    kind: operationalinsights/LogAnalyticsLinkedService
    id: "{attr:workspace_id}/linkedServices/{external_name}"
    id_if:
      read_access_id: "{attr:workspace_id}/linkedServices/Automation"
      write_access_id: "{attr:workspace_id}/linkedServices/Cluster"
    name_field: null
    external_name: "{service}"
    vars:
      service: {from: "{attr:id}", capture: "[^/]+$"}
    refs:
      read_access_id: azurerm_automation_account.id
      workspace_id: azurerm_log_analytics_workspace.id

  azurerm_log_analytics_linked_storage_account:
    kind: operationalinsights/LogAnalyticsLinkedStorageAccount
    lookup_id: "{workspace_subscription}/resourceGroups/{attr:resource_group_name}/providers/Microsoft.OperationalInsights/workspaces/{workspace}/linkedStorageAccounts/{attr:data_source_type}"
    vars:
      workspace: {from: "{workspace_new}{workspace_old}", capture: "(?i)/workspaces/([^/]+)$"}
      workspace_new: {from: "{attr:workspace_id}", default: ""}
      workspace_old: {from: "{attr:workspace_resource_id}", default: ""}
      workspace_subscription: {from: "{workspace_new}{workspace_old}", capture: "(?i)^/subscriptions/[^/]+"}
    refs:
      storage_account_ids: azurerm_storage_account.id
      workspace_id: azurerm_log_analytics_workspace.id

  azurerm_log_analytics_query_pack:
    kind: operationalinsights/LogAnalyticsQueryPack
    id: "{group}/providers/Microsoft.OperationalInsights/queryPacks/{external_name}"

  azurerm_log_analytics_query_pack_query:
    kind: operationalinsights/LogAnalyticsQueryPackQuery
    lookup_id: "{subscription}{parent_path}/queries/{attr:name}"
    vars:
      parent_path: {from: "{attr:query_pack_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      query_pack_id: azurerm_log_analytics_query_pack.id

  azurerm_log_analytics_saved_search:
    kind: operationalinsights/LogAnalyticsSavedSearch
    id: "{attr:log_analytics_workspace_id}/savedSearches/{external_name}"
    refs:
      log_analytics_workspace_id: azurerm_log_analytics_workspace.id

  azurerm_log_analytics_solution:
    kind: operationsmanagement/LogAnalyticsSolution
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.OperationsManagement/solutions/{attr:solution_name}({attr:workspace_name})"
    refs:
      workspace_name: azurerm_log_analytics_workspace
      workspace_resource_id: azurerm_log_analytics_workspace.id

  azurerm_log_analytics_workspace:
    kind: operationalinsights/Workspace
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.OperationalInsights/workspaces/{external_name}"

  azurerm_logic_app_action_custom:
    kind: logic/AppActionCustom
    id: "{attr:logic_app_id}/actions/{external_name}"
    refs:
      logic_app_id: azurerm_logic_app_workflow.id

  azurerm_logic_app_action_http:
    kind: logic/AppActionHTTP
    id: "{attr:logic_app_id}/actions/{external_name}"
    refs:
      logic_app_id: azurerm_logic_app_workflow.id

  azurerm_logic_app_integration_account:
    kind: logic/AppIntegrationAccount
    lookup_id: "{group}/providers/Microsoft.Logic/integrationAccounts/{attr:name}"

  azurerm_logic_app_integration_account_batch_configuration:
    kind: logic/AppIntegrationAccountBatchConfiguration
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Logic/integrationAccounts/{attr:integration_account_name}/batchConfigurations/{attr:name}"
    refs:
      integration_account_name: azurerm_logic_app_integration_account.name

  azurerm_logic_app_integration_account_partner:
    kind: logic/AppIntegrationAccountPartner
    id: "{group}/providers/Microsoft.Logic/integrationAccounts/{attr:integration_account_name}/partners/{external_name}"
    refs:
      integration_account_name: azurerm_logic_app_integration_account.name

  azurerm_logic_app_integration_account_schema:
    kind: logic/AppIntegrationAccountSchema
    id: "{group}/providers/Microsoft.Logic/integrationAccounts/{attr:integration_account_name}/schemas/{external_name}"
    refs:
      integration_account_name: azurerm_logic_app_integration_account.name

  azurerm_logic_app_integration_account_session:
    kind: logic/AppIntegrationAccountSession
    id: "{group}/providers/Microsoft.Logic/integrationAccounts/{attr:integration_account_name}/sessions/{external_name}"
    refs:
      integration_account_name: azurerm_logic_app_integration_account.name

  azurerm_logic_app_trigger_custom:
    kind: logic/AppTriggerCustom
    id: "{attr:logic_app_id}/triggers/{external_name}"
    refs:
      logic_app_id: azurerm_logic_app_workflow.id
    sensitive: [callback_url]

  azurerm_logic_app_trigger_http_request:
    kind: logic/AppTriggerHTTPRequest
    id: "{attr:logic_app_id}/triggers/{external_name}"
    refs:
      logic_app_id: azurerm_logic_app_workflow.id
    sensitive: [callback_url]

  azurerm_logic_app_trigger_recurrence:
    kind: logic/AppTriggerRecurrence
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:logic_app_id}/triggers/{external_name}"
    refs:
      logic_app_id: azurerm_logic_app_workflow.id

  azurerm_logic_app_workflow:
    kind: logic/AppWorkflow
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Logic/workflows/{external_name}"

  azurerm_machine_learning_compute_cluster:
    kind: machinelearningservices/ComputeCluster
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:machine_learning_workspace_id}/computes/{attr:name}"
    refs:
      machine_learning_workspace_id: azurerm_machine_learning_workspace.id
      subnet_resource_id: azurerm_subnet.id

  azurerm_machine_learning_compute_instance:
    kind: machinelearningservices/ComputeInstance
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:machine_learning_workspace_id}/computes/{external_name}"
    refs:
      machine_learning_workspace_id: azurerm_machine_learning_workspace.id
      subnet_resource_id: azurerm_subnet.id

  azurerm_machine_learning_synapse_spark:
    kind: machinelearningservices/SynapseSpark
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:machine_learning_workspace_id}/computes/{external_name}"
    refs:
      machine_learning_workspace_id: azurerm_machine_learning_workspace.id
      synapse_spark_pool_id: azurerm_synapse_spark_pool.id

  azurerm_machine_learning_workspace:
    kind: machinelearningservices/Workspace
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.MachineLearningServices/workspaces/{external_name}"
    refs:
      application_insights_id: azurerm_application_insights.id
      encryption.key_id: azurerm_key_vault_key.id
      encryption.key_vault_id: azurerm_key_vault.id
      encryption.user_assigned_identity_id: azurerm_user_assigned_identity.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      key_vault_id: azurerm_key_vault.id
      primary_user_assigned_identity: azurerm_user_assigned_identity.id
      serverless_compute.subnet_id: azurerm_subnet.id
      storage_account_id: azurerm_storage_account.id

  azurerm_machine_learning_workspace_network_outbound_rule_fqdn:
    kind: machinelearningservices/WorkspaceOutboundRuleFqdn
    id: "{attr:workspace_id}/outboundRules/{external_name}"
    refs:
      workspace_id: azurerm_machine_learning_workspace.id

  azurerm_machine_learning_workspace_network_outbound_rule_private_endpoint:
    kind: machinelearningservices/WorkspaceOutboundRulePrivateEndpoint
    id: "{attr:workspace_id}/outboundRules/{external_name}"
    refs:
      service_resource_id: azurerm_storage_account.id
      workspace_id: azurerm_machine_learning_workspace.id

  azurerm_machine_learning_workspace_network_outbound_rule_service_tag:
    kind: machinelearningservices/WorkspaceOutboundRuleServiceTag
    id: "{attr:workspace_id}/outboundRules/{external_name}"
    refs:
      workspace_id: azurerm_machine_learning_workspace.id

  azurerm_maintenance_assignment_dedicated_host:
    kind: maintenance/MaintenanceAssignmentDedicatedHost
    lookup_id: "{attr:dedicated_host_id}/providers/Microsoft.Maintenance/configurationAssignments/{configuration}"
    vars:
      configuration: {from: "{attr:maintenance_configuration_id}", capture: "(?i)/maintenanceConfigurations/([^/]+)$"}
    refs:
      dedicated_host_id: azurerm_dedicated_host.id
      maintenance_configuration_id: azurerm_maintenance_configuration.id

  azurerm_maintenance_assignment_virtual_machine:
    kind: maintenance/MaintenanceAssignmentVirtualMachine
    id: "{attr:virtual_machine_id}/providers/Microsoft.Maintenance/configurationAssignments/{configuration}"
    vars:
      configuration: {from: "{attr:maintenance_configuration_id}", capture: "[^/]+$"}
    refs:
      maintenance_configuration_id: azurerm_maintenance_configuration.id
      virtual_machine_id: azurerm_linux_virtual_machine.id

  azurerm_maintenance_configuration:
    kind: maintenance/MaintenanceConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Maintenance/maintenanceConfigurations/{external_name}"

  azurerm_managed_application_definition:
    kind: solutions/ManagedApplicationDefinition
    id: "{group}/providers/Microsoft.Solutions/applicationDefinitions/{external_name}"

  azurerm_managed_devops_pool:
    kind: devopsinfrastructure/ManagedDevopsPool
    id: "{group}/providers/Microsoft.DevOpsInfrastructure/pools/{external_name}"
    refs:
      dev_center_project_id: azurerm_dev_center_project.id
      virtual_machine_scale_set_fabric.subnet_id: azurerm_subnet.id

  azurerm_managed_disk:
    kind: compute/ManagedDisk
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/disks/{external_name}"
    refs:
      source_resource_id: azurerm_managed_disk.id

  azurerm_managed_disk_sas_token:
    kind: compute/ManagedDiskSASToken
    refs:
      managed_disk_id: azurerm_managed_disk.id

  azurerm_managed_redis:
    kind: cache/ManagedRedis
    id: "{group}/providers/Microsoft.Cache/redisEnterprise/{external_name}"
    refs:
      customer_managed_key.key_vault_key_id: azurerm_key_vault_key.id
      customer_managed_key.user_assigned_identity_id: azurerm_user_assigned_identity.id
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_managed_redis_access_policy_assignment:
    kind: cache/ManagedRedisAccessPolicyAssignment
    id: "{attr:managed_redis_id}/databases/default/accessPolicyAssignments/{attr:object_id}"
    refs:
      managed_redis_id: azurerm_managed_redis.id

  azurerm_management_group:
    kind: management/ManagementGroup
    id: "/providers/Microsoft.Management/managementGroups/{external_name}"
    refs:
      parent_management_group_id: azurerm_management_group.id

  azurerm_management_group_policy_assignment:
    kind: authorization/ManagementGroupPolicyAssignment
    id: "{attr:management_group_id}/providers/Microsoft.Authorization/policyAssignments/{external_name}"
    refs:
      management_group_id: azurerm_management_group.id
      policy_definition_id: azurerm_policy_definition.id

  azurerm_management_group_policy_exemption:
    kind: authorization/ManagementGroupPolicyExemption
    id: "{attr:management_group_id}/providers/Microsoft.Authorization/policyExemptions/{external_name}"
    refs:
      management_group_id: azurerm_management_group.id
      policy_assignment_id: azurerm_management_group_policy_assignment.id

  azurerm_management_group_subscription_association:
    kind: management/ManagementGroupSubscriptionAssociation
    id: "/providers/Microsoft.Management/managementGroups/{named_group}/subscriptions/{named_subscription}"
    assigned: true
    external_name: "{parent}/{member}"
    lookup_id: "{attr:management_group_id}/subscriptions/{member}"
    vars:
      member: {from: "{attr:subscription_id}", capture: "[^/]+$"}
      named_group: {from: "{external_name}", capture: "^([^/]+)/[^/]+$"}
      named_subscription: {from: "{external_name}", capture: "[^/]+$"}
      parent: {from: "{attr:management_group_id}", capture: "[^/]+$"}
    refs:
      management_group_id: azurerm_management_group.id
      subscription_id: {to: azurerm_subscription.subscription_id, prefix: "/subscriptions/"}

  azurerm_management_lock:
    kind: authorization/ManagementLock
    lookup_id: "{attr:scope}/providers/Microsoft.Authorization/locks/{attr:name}"
    refs:
      scope: azurerm_resource_group.id

  azurerm_maps_account:
    kind: maps/Account
    id: "{group}/providers/Microsoft.Maps/accounts/{external_name}"

  azurerm_maps_creator:
    kind: maps/Creator
    id: "{attr:maps_account_id}/creators/{external_name}"
    refs:
      maps_account_id: azurerm_maps_account.id

  azurerm_marketplace_agreement:
    kind: marketplaceordering/MarketplaceAgreement
    lookup_id: "{subscription}/providers/Microsoft.MarketplaceOrdering/agreements/{attr:publisher}/offers/{attr:offer}/plans/{attr:plan}"

  azurerm_mongo_cluster:
    kind: cosmosdb/MongoCluster
    id: "{group}/providers/Microsoft.DocumentDB/mongoClusters/{external_name}"
    refs:
      source_location: azurerm_mongo_cluster.location
      source_server_id: azurerm_mongo_cluster.id
    ignore_changes:
      administrator_username: {when: {create_mode: GeoReplica}}
      compute_tier: {when: {create_mode: GeoReplica}}
      high_availability_mode: {when: {create_mode: GeoReplica}}
      preview_features: {when: {create_mode: GeoReplica}}
      shard_count: {when: {create_mode: GeoReplica}}
      storage_size_in_gb: {when: {create_mode: GeoReplica}}
      version: {when: {create_mode: GeoReplica}}

  azurerm_monitor_action_group:
    kind: insights/MonitorActionGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Insights/actionGroups/{external_name}"

  azurerm_monitor_activity_log_alert:
    kind: insights/MonitorActivityLogAlert
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Insights/activityLogAlerts/{attr:name}"
    refs:
      action.action_group_id: azurerm_monitor_action_group.id
      criteria.resource_id: azurerm_storage_account.id
      scopes: azurerm_resource_group.id

  azurerm_monitor_alert_processing_rule_action_group:
    kind: alertsmanagement/MonitorAlertProcessingRuleActionGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.AlertsManagement/actionRules/{external_name}"
    refs:
      add_action_group_ids: azurerm_monitor_action_group.id
      scopes: azurerm_resource_group.id

  azurerm_monitor_alert_processing_rule_suppression:
    kind: alertsmanagement/MonitorAlertProcessingRuleSuppression
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.AlertsManagement/actionRules/{external_name}"
    refs:
      scopes: azurerm_resource_group.id

  azurerm_monitor_alert_prometheus_rule_group:
    kind: alertsmanagement/MonitorAlertPrometheusRuleGroup
    id: "{group}/providers/Microsoft.AlertsManagement/prometheusRuleGroups/{external_name}"
    refs:
      cluster_name: azurerm_kubernetes_cluster
      rule.action.action_group_id: azurerm_monitor_action_group.id
      scopes: azurerm_monitor_workspace.id

  azurerm_monitor_autoscale_setting:
    kind: insights/MonitorAutoscaleSetting
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Insights/autoScaleSettings/{attr:name}"
    refs:
      profile.rule.metric_trigger.metric_resource_id: azurerm_linux_virtual_machine_scale_set.id
      target_resource_id: azurerm_linux_virtual_machine_scale_set.id

  azurerm_monitor_data_collection_endpoint:
    kind: insights/MonitorDataCollectionEndpoint
    id: "{group}/providers/Microsoft.Insights/dataCollectionEndpoints/{external_name}"

  azurerm_monitor_data_collection_rule:
    kind: insights/MonitorDataCollectionRule
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Insights/dataCollectionRules/{external_name}"
    refs:
      data_collection_endpoint_id: azurerm_monitor_data_collection_endpoint.id
      destinations.event_hub.event_hub_id: azurerm_eventhub.id
      destinations.log_analytics.workspace_resource_id: azurerm_log_analytics_workspace.id
      destinations.storage_blob.container_name: azurerm_storage_container
      destinations.storage_blob.storage_account_id: azurerm_storage_account.id
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_monitor_data_collection_rule_association:
    kind: insights/MonitorDataCollectionRuleAssociation
    id: "{attr:target_resource_id}/providers/Microsoft.Insights/dataCollectionRuleAssociations/{external_name}"
    refs:
      data_collection_endpoint_id: azurerm_monitor_data_collection_endpoint.id
      data_collection_rule_id: azurerm_monitor_data_collection_rule.id
      target_resource_id: azurerm_linux_virtual_machine.id

  azurerm_monitor_diagnostic_setting:
    kind: insights/MonitorDiagnosticSetting
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:target_resource_id}|{attr:name}"
    refs:
      storage_account_id: azurerm_storage_account.id
    no_late_init: [enabled_log]

  azurerm_monitor_metric_alert:
    kind: insights/MonitorMetricAlert
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Insights/metricAlerts/{external_name}"
    refs:
      action.action_group_id: azurerm_monitor_action_group.id
      scopes: azurerm_storage_account.id

  azurerm_monitor_private_link_scope:
    kind: insights/MonitorPrivateLinkScope
    id: "{group}/providers/Microsoft.Insights/privateLinkScopes/{external_name}"

  azurerm_monitor_private_link_scoped_service:
    kind: insights/MonitorPrivateLinkScopedService
    id: "{group}/providers/Microsoft.Insights/privateLinkScopes/{attr:scope_name}/scopedResources/{external_name}"
    refs:
      linked_resource_id: azurerm_application_insights.id
      scope_name: azurerm_monitor_private_link_scope

  azurerm_monitor_scheduled_query_rules_alert:
    kind: insights/MonitorScheduledQueryRulesAlert
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Insights/scheduledQueryRules/{attr:name}"
    refs:
      action.action_group: azurerm_monitor_action_group.id
      authorized_resource_ids: azurerm_application_insights.id
      data_source_id: azurerm_application_insights.id

  azurerm_monitor_scheduled_query_rules_alert_v2:
    kind: insights/MonitorScheduledQueryRulesAlertV2
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Insights/scheduledQueryRules/{external_name}"
    vars:
      frequency: {from: "{attr:evaluation_frequency}", table: {PT60M: PT1H, PT24H: P1D}}
      window: {from: "{attr:window_duration}", table: {PT60M: PT1H, PT24H: P1D}}
    refs:
      action.action_groups: azurerm_monitor_action_group.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      scopes: azurerm_application_insights.id
    ignore_changes:
      evaluation_frequency: {reads_as: "{frequency}"}
      window_duration: {reads_as: "{window}"}

  azurerm_monitor_scheduled_query_rules_log:
    kind: insights/MonitorScheduledQueryRulesLog
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Insights/scheduledQueryRules/{attr:name}"
    refs:
      data_source_id: azurerm_log_analytics_workspace.id

  azurerm_monitor_smart_detector_alert_rule:
    kind: alertsmanagement/MonitorSmartDetectorAlertRule
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.AlertsManagement/smartDetectorAlertRules/{attr:name}"
    refs:
      action_group.ids: azurerm_monitor_action_group.id
      scope_resource_ids: azurerm_application_insights.id

  azurerm_monitor_workspace:
    kind: insights/MonitorWorkspace
    id: "{group}/providers/Microsoft.Monitor/accounts/{external_name}"

  azurerm_mssql_database:
    kind: sql/MSSQLDatabase
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:server_id}/databases/{external_name}"
    refs:
      creation_source_database_id: azurerm_mssql_database.id
      elastic_pool_id: azurerm_mssql_elasticpool.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      server_id: azurerm_mssql_server.id
      transparent_data_encryption_key_vault_key_id: azurerm_key_vault_key.id
    no_late_init: [elastic_pool_id, maintenance_configuration_name]

  azurerm_mssql_database_extended_auditing_policy:
    kind: sql/MSSQLDatabaseExtendedAuditingPolicy
    id: "{attr:database_id}/extendedAuditingSettings/default"
    always_exists: true
    refs:
      database_id: azurerm_mssql_database.id
      storage_endpoint: azurerm_storage_account.primary_blob_endpoint

  azurerm_mssql_database_vulnerability_assessment_rule_baseline:
    kind: sql/MSSQLDatabaseVulnerabilityAssessmentRuleBaseline
    lookup_id: "{server}/databases/{attr:database_name}/vulnerabilityAssessments/{assessment}/rules/{attr:rule_id}/baselines/{baseline}"
    vars:
      assessment: {from: "{attr:server_vulnerability_assessment_id}", capture: "(?i)/vulnerabilityAssessments/([^/]+)$"}
      baseline: {from: "{attr:baseline_name}", default: default}
      server: {from: "{attr:server_vulnerability_assessment_id}", capture: "(?i)^(.+)/vulnerabilityAssessments/[^/]+$"}
    refs:
      database_name: azurerm_mssql_database
      server_vulnerability_assessment_id: azurerm_mssql_server_vulnerability_assessment.id

  azurerm_mssql_elasticpool:
    kind: sql/MSSQLElasticPool
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Sql/servers/{attr:server_name}/elasticPools/{external_name}"
    refs:
      server_name: azurerm_mssql_server
    no_late_init: [max_size_bytes]

  azurerm_mssql_failover_group:
    kind: sql/MSSQLFailoverGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:server_id}/failoverGroups/{external_name}"
    refs:
      databases: azurerm_mssql_database.id
      partner_server.id: azurerm_mssql_server.id
      server_id: azurerm_mssql_server.id

  azurerm_mssql_firewall_rule:
    kind: sql/MSSQLFirewallRule
    id: "{attr:server_id}/firewallRules/{external_name}"
    refs:
      server_id: azurerm_mssql_server.id

  azurerm_mssql_job_agent:
    kind: sql/MSSQLJobAgent
    lookup_id: "{server}/jobAgents/{attr:name}"
    vars:
      server: {from: "{attr:database_id}", capture: "(?i)^(.+)/databases/[^/]+$"}
    refs:
      database_id: azurerm_mssql_database.id

  azurerm_mssql_job_credential:
    kind: sql/MSSQLJobCredential
    id: "{attr:job_agent_id}/credentials/{external_name}"
    refs:
      job_agent_id: azurerm_mssql_job_agent.id

  azurerm_mssql_managed_database:
    kind: sql/MSSQLManagedDatabase
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:managed_instance_id}/databases/{external_name}"
    refs:
      managed_instance_id: azurerm_mssql_managed_instance.id

  azurerm_mssql_managed_instance:
    kind: sql/MSSQLManagedInstance
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Sql/managedInstances/{external_name}"
    refs:
      dns_zone_partner_id: azurerm_mssql_managed_instance.id
      subnet_id: azurerm_subnet.id

  azurerm_mssql_managed_instance_active_directory_administrator:
    kind: sql/MSSQLManagedInstanceActiveDirectoryAdministrator
    id: "{attr:managed_instance_id}/administrators/activeDirectory"
    refs:
      managed_instance_id: azurerm_mssql_managed_instance.id

  azurerm_mssql_managed_instance_failover_group:
    kind: sql/MSSQLManagedInstanceFailoverGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{parent_group}/providers/Microsoft.Sql/locations/{attr:location|lower|no_spaces}/instanceFailoverGroups/{external_name}"
    vars:
      parent_group: {from: "{attr:managed_instance_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
    refs:
      managed_instance_id: azurerm_mssql_managed_instance.id
      partner_managed_instance_id: azurerm_mssql_managed_instance.id

  azurerm_mssql_managed_instance_transparent_data_encryption:
    kind: sql/MSSQLManagedInstanceTransparentDataEncryption
    id: "{attr:managed_instance_id}/encryptionProtector/current"
    always_exists: true
    refs:
      key_vault_key_id: azurerm_key_vault_key.id
      managed_instance_id: azurerm_mssql_managed_instance.id

  azurerm_mssql_managed_instance_vulnerability_assessment:
    kind: sql/MSSQLManagedInstanceVulnerabilityAssessment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:managed_instance_id}/vulnerabilityAssessments/Default"
    always_exists: true
    refs:
      managed_instance_id: azurerm_mssql_managed_instance.id

  azurerm_mssql_outbound_firewall_rule:
    kind: sql/MSSQLOutboundFirewallRule
    id: "{attr:server_id}/outboundFirewallRules/{external_name}"
    refs:
      server_id: azurerm_mssql_server.id

  azurerm_mssql_server:
    kind: sql/MSSQLServer
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Sql/servers/{external_name}"
    refs:
      azuread_administrator.login_username: azurerm_user_assigned_identity.name
      azuread_administrator.object_id: azurerm_user_assigned_identity.principal_id
      identity.identity_ids: azurerm_user_assigned_identity.id
      primary_user_assigned_identity_id: azurerm_user_assigned_identity.id
      transparent_data_encryption_key_vault_key_id: azurerm_key_vault_key.id
    connection_keys:
      endpoint: "{attr:fully_qualified_domain_name}"
      password: "{attr:administrator_login_password}"
      username: "{attr:administrator_login}@{attr:name}"

  azurerm_mssql_server_dns_alias:
    kind: sql/MSSQLServerDNSAlias
    id: "{attr:mssql_server_id}/dnsAliases/{external_name}"
    refs:
      mssql_server_id: azurerm_mssql_server.id

  azurerm_mssql_server_microsoft_support_auditing_policy:
    kind: sql/MSSQLServerMicrosoftSupportAuditingPolicy
    id: "{attr:server_id}/devOpsAuditingSettings/default"
    always_exists: true
    refs:
      blob_storage_endpoint: azurerm_storage_account.primary_blob_endpoint
      server_id: azurerm_mssql_server.id

  azurerm_mssql_server_security_alert_policy:
    kind: sql/MSSQLServerSecurityAlertPolicy
    id: "{group}/providers/Microsoft.Sql/servers/{attr:server_name}/securityAlertPolicies/Default"
    always_exists: true
    refs:
      server_name: azurerm_mssql_server
      storage_endpoint: azurerm_storage_account.primary_blob_endpoint

  azurerm_mssql_server_transparent_data_encryption:
    kind: sql/MSSQLServerTransparentDataEncryption
    id: "{attr:server_id}/encryptionProtector/current"
    always_exists: true
    refs:
      key_vault_key_id: azurerm_key_vault_key.id
      server_id: azurerm_mssql_server.id

  azurerm_mssql_server_vulnerability_assessment:
    kind: sql/MSSQLServerVulnerabilityAssessment
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{server}/vulnerabilityAssessments/default"
    always_exists: true
    vars:
      server: {from: "{attr:server_security_alert_policy_id}", capture: "(?i)^(.+)/securityAlertPolicies/[^/]+$"}
    refs:
      server_security_alert_policy_id: azurerm_mssql_server_security_alert_policy.id

  azurerm_mssql_virtual_network_rule:
    kind: sql/MSSQLVirtualNetworkRule
    id: "{attr:server_id}/virtualNetworkRules/{external_name}"
    refs:
      server_id: azurerm_mssql_server.id
      subnet_id: azurerm_subnet.id

  azurerm_mysql_flexible_database:
    kind: dbformysql/FlexibleDatabase
    id: "{group}/providers/Microsoft.DBforMySQL/flexibleServers/{attr:server_name}/databases/{external_name}"
    refs:
      server_name: azurerm_mysql_flexible_server

  azurerm_mysql_flexible_server:
    kind: dbformysql/FlexibleServer
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DBforMySQL/flexibleServers/{external_name}"
    refs:
      delegated_subnet_id: azurerm_subnet.id
      identity.identity_ids: azurerm_user_assigned_identity.id
      private_dns_zone_id: azurerm_private_dns_zone.id

  azurerm_mysql_flexible_server_active_directory_administrator:
    kind: dbformysql/FlexibleServerActiveDirectoryAdministrator
    id: "{attr:server_id}/administrators/ActiveDirectory"
    refs:
      identity_id: azurerm_user_assigned_identity.id
      server_id: azurerm_mysql_flexible_server.id

  azurerm_mysql_flexible_server_configuration:
    kind: dbformysql/FlexibleServerConfiguration
    id: "{group}/providers/Microsoft.DBforMySQL/flexibleServers/{attr:server_name}/configurations/{external_name}"
    always_exists: true
    refs:
      server_name: azurerm_mysql_flexible_server

  azurerm_mysql_flexible_server_firewall_rule:
    kind: dbformysql/FlexibleServerFirewallRule
    id: "{group}/providers/Microsoft.DBforMySQL/flexibleServers/{attr:server_name}/firewallRules/{external_name}"
    refs:
      server_name: azurerm_mysql_flexible_server

  azurerm_nat_gateway:
    kind: network/NATGateway
    id: "{group}/providers/Microsoft.Network/natGateways/{external_name}"

  azurerm_nat_gateway_public_ip_association:
    kind: network/NATGatewayPublicIPAssociation
    lookup_id: "{attr:nat_gateway_id}|{attr:public_ip_address_id}"
    refs:
      nat_gateway_id: azurerm_nat_gateway.id
      public_ip_address_id: azurerm_public_ip.id

  azurerm_nat_gateway_public_ip_prefix_association:
    kind: network/NATGatewayPublicIPPrefixAssociation
    lookup_id: "{attr:nat_gateway_id}|{attr:public_ip_prefix_id}"
    refs:
      nat_gateway_id: azurerm_nat_gateway.id
      public_ip_prefix_id: azurerm_public_ip_prefix.id

  azurerm_netapp_account:
    kind: netapp/Account
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.NetApp/netAppAccounts/{external_name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_netapp_pool:
    kind: netapp/Pool
    id: "{group}/providers/Microsoft.NetApp/netAppAccounts/{attr:account_name}/capacityPools/{external_name}"
    refs:
      account_name: azurerm_netapp_account

  azurerm_netapp_snapshot:
    kind: netapp/Snapshot
    id: "{group}/providers/Microsoft.NetApp/netAppAccounts/{attr:account_name}/capacityPools/{attr:pool_name}/volumes/{attr:volume_name}/snapshots/{external_name}"
    refs:
      account_name: azurerm_netapp_account
      pool_name: azurerm_netapp_pool
      volume_name: azurerm_netapp_volume

  azurerm_netapp_snapshot_policy:
    kind: netapp/SnapshotPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.NetApp/netAppAccounts/{attr:account_name}/snapshotPolicies/{external_name}"
    refs:
      account_name: azurerm_netapp_account

  azurerm_netapp_volume:
    kind: netapp/Volume
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.NetApp/netAppAccounts/{attr:account_name}/capacityPools/{attr:pool_name}/volumes/{external_name}"
    refs:
      account_name: azurerm_netapp_account
      create_from_snapshot_resource_id: azurerm_netapp_snapshot.id
      data_protection_replication.remote_volume_resource_id: azurerm_netapp_volume.id
      data_protection_snapshot_policy.snapshot_policy_id: azurerm_netapp_snapshot_policy.id
      pool_name: azurerm_netapp_pool
      subnet_id: azurerm_subnet.id

  azurerm_network_connection_monitor:
    kind: network/ConnectionMonitor
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:network_watcher_id}/connectionMonitors/{external_name}"
    refs:
      network_watcher_id: azurerm_network_watcher.id
      output_workspace_resource_ids: azurerm_log_analytics_workspace.id

  azurerm_network_ddos_protection_plan:
    kind: network/DDoSProtectionPlan
    id: "{group}/providers/Microsoft.Network/ddosProtectionPlans/{external_name}"

  azurerm_network_interface:
    kind: network/NetworkInterface
    id: "{group}/providers/Microsoft.Network/networkInterfaces/{external_name}"
    refs:
      ip_configuration.public_ip_address_id: azurerm_public_ip.id
      ip_configuration.subnet_id: azurerm_subnet.id

  azurerm_network_interface_application_security_group_association:
    kind: network/NetworkInterfaceApplicationSecurityGroupAssociation
    lookup_id: "{attr:network_interface_id}|{attr:application_security_group_id}"
    refs:
      application_security_group_id: azurerm_application_security_group.id
      network_interface_id: azurerm_network_interface.id

  azurerm_network_interface_backend_address_pool_association:
    kind: network/NetworkInterfaceBackendAddressPoolAssociation
    lookup_id: "{attr:network_interface_id}/ipConfigurations/{attr:ip_configuration_name}|{attr:backend_address_pool_id}"
    refs:
      backend_address_pool_id: azurerm_lb_backend_address_pool.id
      network_interface_id: azurerm_network_interface.id

  azurerm_network_interface_nat_rule_association:
    kind: network/NetworkInterfaceNatRuleAssociation
    lookup_id: "{attr:network_interface_id}/ipConfigurations/{attr:ip_configuration_name}|{attr:nat_rule_id}"
    refs:
      nat_rule_id: azurerm_lb_nat_rule.id
      network_interface_id: azurerm_network_interface.id

  azurerm_network_interface_security_group_association:
    kind: network/NetworkInterfaceSecurityGroupAssociation
    refs:
      network_interface_id: azurerm_network_interface.id
      network_security_group_id: azurerm_network_security_group.id

  azurerm_network_manager:
    kind: network/Manager
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/networkManagers/{external_name}"

  azurerm_network_manager_ipam_pool:
    kind: network/ManagerIpamPool
    id: "{attr:network_manager_id}/ipamPools/{external_name}"
    refs:
      network_manager_id: azurerm_network_manager.id
      parent_pool_name: azurerm_network_manager_ipam_pool

  azurerm_network_manager_management_group_connection:
    kind: network/ManagerManagementGroupConnection
    id: "{attr:management_group_id}/providers/Microsoft.Network/networkManagerConnections/{external_name}"
    refs:
      management_group_id: azurerm_management_group.id
      network_manager_id: azurerm_network_manager.id
    ignore_changes:
      network_manager_id: {}

  azurerm_network_manager_network_group:
    kind: network/ManagerNetworkGroup
    id: "{attr:network_manager_id}/networkGroups/{external_name}"
    refs:
      network_manager_id: azurerm_network_manager.id

  azurerm_network_manager_routing_configuration:
    kind: network/ManagerRoutingConfiguration
    id: "{attr:network_manager_id}/routingConfigurations/{external_name}"
    refs:
      network_manager_id: azurerm_network_manager.id

  azurerm_network_manager_static_member:
    kind: network/ManagerStaticMember
    id: "{attr:network_group_id}/staticMembers/{external_name}"
    refs:
      network_group_id: azurerm_network_manager_network_group.id
      target_virtual_network_id: azurerm_virtual_network.id

  azurerm_network_manager_subscription_connection:
    kind: network/ManagerSubscriptionConnection
    id: "{subscription}/providers/Microsoft.Network/networkManagerConnections/{external_name}"
    refs:
      network_manager_id: azurerm_network_manager.id

  azurerm_network_manager_verifier_workspace:
    kind: network/ManagerVerifierWorkspace
    id: "{attr:network_manager_id}/verifierWorkspaces/{external_name}"
    refs:
      network_manager_id: azurerm_network_manager.id

  azurerm_network_packet_capture:
    kind: network/PacketCapture
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/networkWatchers/{attr:network_watcher_name}/packetCaptures/{external_name}"
    refs:
      network_watcher_name: azurerm_network_watcher
      storage_location.storage_account_id: azurerm_storage_account.id

  azurerm_network_profile:
    kind: network/Profile
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/networkProfiles/{external_name}"
    refs:
      container_network_interface.ip_configuration.subnet_id: azurerm_subnet.id

  azurerm_network_security_group:
    kind: network/SecurityGroup
    id: "{group}/providers/Microsoft.Network/networkSecurityGroups/{external_name}"

  azurerm_network_security_rule:
    kind: network/SecurityRule
    id: "{group}/providers/Microsoft.Network/networkSecurityGroups/{attr:network_security_group_name}/securityRules/{external_name}"
    refs:
      network_security_group_name: azurerm_network_security_group

  azurerm_network_watcher:
    kind: network/Watcher
    id: "{group}/providers/Microsoft.Network/networkWatchers/{external_name}"

  azurerm_network_watcher_flow_log:
    kind: network/WatcherFlowLog
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/networkWatchers/{attr:network_watcher_name}/flowLogs/{external_name}"
    refs:
      network_security_group_id: azurerm_network_security_group.id
      network_watcher_name: azurerm_network_watcher
      storage_account_id: azurerm_storage_account.id
      target_resource_id: azurerm_network_security_group.id
      traffic_analytics.workspace_id: azurerm_log_analytics_workspace.workspace_id
      traffic_analytics.workspace_resource_id: azurerm_log_analytics_workspace.id

  azurerm_notification_hub:
    kind: notificationhubs/NotificationHub
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.NotificationHubs/namespaces/{attr:namespace_name}/notificationHubs/{external_name}"
    refs:
      namespace_name: azurerm_notification_hub_namespace

  azurerm_notification_hub_authorization_rule:
    kind: notificationhubs/AuthorizationRule
    id: "{group}/providers/Microsoft.NotificationHubs/namespaces/{attr:namespace_name}/notificationHubs/{attr:notification_hub_name}/authorizationRules/{external_name}"
    refs:
      namespace_name: azurerm_notification_hub_namespace
      notification_hub_name: azurerm_notification_hub

  azurerm_notification_hub_namespace:
    kind: notificationhubs/NotificationHubNamespace
    id: "{group}/providers/Microsoft.NotificationHubs/namespaces/{external_name}"

  azurerm_oracle_autonomous_database:
    kind: oracle/AutonomousDatabase
    id: "{group}/providers/Oracle.Database/autonomousDatabases/{external_name}"
    refs:
      subnet_id: azurerm_subnet.id

  azurerm_oracle_autonomous_database_backup:
    kind: oracle/AutonomousDatabaseBackup
    id: "{attr:autonomous_database_id}/autonomousDatabaseBackups/{external_name}"
    refs:
      autonomous_database_id: azurerm_oracle_autonomous_database.id

  azurerm_oracle_autonomous_database_clone_from_backup:
    kind: oracle/AutonomousDatabaseCloneFromBackup
    id: "{group}/providers/Oracle.Database/autonomousDatabases/{external_name}"
    refs:
      source_autonomous_database_id: azurerm_oracle_autonomous_database.id
      subnet_id: azurerm_subnet.id

  azurerm_oracle_autonomous_database_clone_from_database:
    kind: oracle/AutonomousDatabaseCloneFromDatabase
    id: "{group}/providers/Oracle.Database/autonomousDatabases/{external_name}"
    refs:
      source_autonomous_database_id: azurerm_oracle_autonomous_database.id
      subnet_id: azurerm_subnet.id

  azurerm_orbital_contact_profile:
    kind: orbital/ContactProfile
    id: "{group}/providers/Microsoft.Orbital/contactProfiles/{external_name}"
    refs:
      network_configuration_subnet_id: azurerm_subnet.id

  azurerm_orbital_spacecraft:
    kind: orbital/Spacecraft
    id: "{group}/providers/Microsoft.Orbital/spacecrafts/{external_name}"

  azurerm_orchestrated_virtual_machine_scale_set:
    kind: compute/OrchestratedVirtualMachineScaleSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/virtualMachineScaleSets/{external_name}"
    refs:
      network_interface.ip_configuration.subnet_id: azurerm_subnet.id
    no_late_init: [instances]

  azurerm_pim_active_role_assignment:
    kind: authorization/PimActiveRoleAssignment
    lookup_id: "{attr:scope}|{attr:role_definition_id}|{attr:principal_id}"
    refs:
      scope: azurerm_management_group.id

  azurerm_pim_eligible_role_assignment:
    kind: authorization/PimEligibleRoleAssignment
    lookup_id: "{attr:scope}|{attr:role_definition_id}|{attr:principal_id}"
    refs:
      scope: azurerm_management_group.id

  azurerm_point_to_site_vpn_gateway:
    kind: network/PointToSiteVPNGateway
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/p2sVpnGateways/{external_name}"
    refs:
      virtual_hub_id: azurerm_virtual_hub.id
      vpn_server_configuration_id: azurerm_vpn_server_configuration.id

  azurerm_policy_definition:
    kind: authorization/PolicyDefinition
    id: "{subscription}/providers/Microsoft.Authorization/policyDefinitions/{external_name}"
    id_if:
      management_group_id: "{attr:management_group_id}/providers/Microsoft.Authorization/policyDefinitions/{external_name}"
    refs:
      management_group_id: azurerm_management_group.id

  azurerm_policy_set_definition:
    kind: authorization/PolicySetDefinition
    id: "{subscription}/providers/Microsoft.Authorization/policySetDefinitions/{external_name}"
    id_if:
      management_group_id: "{attr:management_group_id}/providers/Microsoft.Authorization/policySetDefinitions/{external_name}"
    refs:
      management_group_id: azurerm_management_group.id

  azurerm_policy_virtual_machine_configuration_assignment:
    kind: guestconfiguration/PolicyVirtualMachineConfigurationAssignment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:virtual_machine_id}/providers/Microsoft.GuestConfiguration/guestConfigurationAssignments/{external_name}"
    refs:
      virtual_machine_id: azurerm_windows_virtual_machine.id

  azurerm_portal_dashboard:
    kind: portal/Dashboard
    lookup_id: "{group}/providers/Microsoft.Portal/dashboards/{attr:name}"

  azurerm_postgresql_active_directory_administrator:
    kind: dbforpostgresql/ActiveDirectoryAdministrator
    id: "{group}/providers/Microsoft.DBforPostgreSQL/servers/{attr:server_name}"
    refs:
      server_name: azurerm_postgresql_server

  azurerm_postgresql_configuration:
    kind: dbforpostgresql/Configuration
    lookup_id: "{group}/providers/Microsoft.DBforPostgreSQL/servers/{attr:server_name}/configurations/{attr:name}"
    always_exists: true
    refs:
      server_name: azurerm_postgresql_server

  azurerm_postgresql_database:
    kind: dbforpostgresql/Database
    id: "{group}/providers/Microsoft.DBforPostgreSQL/servers/{attr:server_name}/databases/{external_name}"
    refs:
      server_name: azurerm_postgresql_server

  azurerm_postgresql_firewall_rule:
    kind: dbforpostgresql/FirewallRule
    id: "{group}/providers/Microsoft.DBforPostgreSQL/servers/{attr:server_name}/firewallRules/{external_name}"
    refs:
      server_name: azurerm_postgresql_server

  azurerm_postgresql_flexible_server:
    kind: dbforpostgresql/FlexibleServer
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DBforPostgreSQL/flexibleServers/{external_name}"
    refs:
      delegated_subnet_id: azurerm_subnet.id
      private_dns_zone_id: azurerm_private_dns_zone.id
      source_server_id: azurerm_postgresql_flexible_server.id
    connection_keys:
      endpoint: "{attr:fqdn}"
      password: "{attr:administrator_password}"
      port: "5432"
      username: "{attr:administrator_login}@{attr:name}"
    generated_passwords:
      administrator_password: auto_generate_password

  azurerm_postgresql_flexible_server_active_directory_administrator:
    kind: dbforpostgresql/FlexibleServerActiveDirectoryAdministrator
    id: "{group}/providers/Microsoft.DBforPostgreSQL/flexibleServers/{attr:server_name}/administrators/{attr:object_id}"
    refs:
      server_name: azurerm_postgresql_flexible_server

  azurerm_postgresql_flexible_server_backup:
    kind: dbforpostgresql/FlexibleServerBackup
    lookup_id: "{subscription}{parent_path}/backups/{attr:name}"
    vars:
      parent_path: {from: "{attr:server_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      server_id: azurerm_postgresql_flexible_server.id

  azurerm_postgresql_flexible_server_configuration:
    kind: dbforpostgresql/FlexibleServerConfiguration
    lookup_id: "{subscription}{parent_path}/configurations/{attr:name}"
    always_exists: true
    vars:
      parent_path: {from: "{attr:server_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      server_id: azurerm_postgresql_flexible_server.id

  azurerm_postgresql_flexible_server_database:
    kind: dbforpostgresql/FlexibleServerDatabase
    id: "{attr:server_id}/databases/{external_name}"
    refs:
      server_id: azurerm_postgresql_flexible_server.id

  azurerm_postgresql_flexible_server_firewall_rule:
    kind: dbforpostgresql/FlexibleServerFirewallRule
    id: "{attr:server_id}/firewallRules/{external_name}"
    refs:
      server_id: azurerm_postgresql_flexible_server.id

  azurerm_postgresql_flexible_server_virtual_endpoint:
    kind: dbforpostgresql/FlexibleServerVirtualEndpoint
    lookup_id: "{attr:source_server_id}/virtualEndpoints/{attr:name}|{attr:replica_server_id}/virtualEndpoints/{attr:name}"
    refs:
      replica_server_id: azurerm_postgresql_flexible_server.id
      source_server_id: azurerm_postgresql_flexible_server.id

  azurerm_postgresql_server:
    kind: dbforpostgresql/Server
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.DBforPostgreSQL/servers/{external_name}"
    connection_keys:
      endpoint: "{attr:fqdn}"
      password: "{attr:administrator_login_password}"
      port: "5432"
      username: "{attr:administrator_login}@{attr:name}"

  azurerm_postgresql_server_key:
    kind: dbforpostgresql/ServerKey
    lookup_id: "{attr:server_id}/keys/{key_vault}_{key}_{key_version}"
    vars:
      key: {from: "{attr:key_vault_key_id}", capture: "^https://[^/]+/[^/]+/([^/]+)/[^/]+/?$"}
      key_vault: {from: "{attr:key_vault_key_id}", capture: "^https://([^./]+)\\."}
      key_version: {from: "{attr:key_vault_key_id}", capture: "^https://[^/]+/[^/]+/[^/]+/([^/]+)/?$"}
    refs:
      key_vault_key_id: azurerm_key_vault_key.id
      server_id: azurerm_postgresql_server.id

  azurerm_postgresql_virtual_network_rule:
    kind: dbforpostgresql/VirtualNetworkRule
    id: "{group}/providers/Microsoft.DBforPostgreSQL/servers/{attr:server_name}/virtualNetworkRules/{external_name}"
    refs:
      server_name: azurerm_postgresql_server
      subnet_id: azurerm_subnet.id

  azurerm_powerbi_embedded:
    kind: powerbidedicated/PowerBIEmbedded
    id: "{group}/providers/Microsoft.PowerBIDedicated/capacities/{external_name}"

  azurerm_private_dns_a_record:
    kind: network/PrivateDNSARecord
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:zone_name}/A/{external_name}"
    refs:
      zone_name: azurerm_private_dns_zone

  azurerm_private_dns_aaaa_record:
    kind: network/PrivateDNSAAAARecord
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:zone_name}/AAAA/{external_name}"
    refs:
      zone_name: azurerm_private_dns_zone

  azurerm_private_dns_cname_record:
    kind: network/PrivateDNSCNAMERecord
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:zone_name}/CNAME/{external_name}"
    refs:
      zone_name: azurerm_private_dns_zone

  azurerm_private_dns_mx_record:
    kind: network/PrivateDNSMXRecord
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:zone_name}/MX/{external_name}"
    refs:
      zone_name: azurerm_private_dns_zone

  azurerm_private_dns_ptr_record:
    kind: network/PrivateDNSPTRRecord
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:zone_name}/PTR/{external_name}"
    refs:
      zone_name: azurerm_private_dns_zone

  azurerm_private_dns_resolver:
    kind: network/PrivateDNSResolver
    id: "{group}/providers/Microsoft.Network/dnsResolvers/{external_name}"
    refs:
      virtual_network_id: azurerm_virtual_network.id

  azurerm_private_dns_resolver_dns_forwarding_ruleset:
    kind: network/PrivateDNSResolverDNSForwardingRuleset
    id: "{group}/providers/Microsoft.Network/dnsForwardingRulesets/{external_name}"
    refs:
      private_dns_resolver_outbound_endpoint_ids: azurerm_private_dns_resolver_outbound_endpoint.id

  azurerm_private_dns_resolver_forwarding_rule:
    kind: network/PrivateDNSResolverForwardingRule
    id: "{attr:dns_forwarding_ruleset_id}/forwardingRules/{external_name}"
    refs:
      dns_forwarding_ruleset_id: azurerm_private_dns_resolver_dns_forwarding_ruleset.id

  azurerm_private_dns_resolver_inbound_endpoint:
    kind: network/PrivateDNSResolverInboundEndpoint
    id: "{attr:private_dns_resolver_id}/inboundEndpoints/{external_name}"
    refs:
      ip_configurations.subnet_id: azurerm_subnet.id
      private_dns_resolver_id: azurerm_private_dns_resolver.id

  azurerm_private_dns_resolver_outbound_endpoint:
    kind: network/PrivateDNSResolverOutboundEndpoint
    id: "{attr:private_dns_resolver_id}/outboundEndpoints/{external_name}"
    refs:
      private_dns_resolver_id: azurerm_private_dns_resolver.id
      subnet_id: azurerm_subnet.id

  azurerm_private_dns_resolver_virtual_network_link:
    kind: network/PrivateDNSResolverVirtualNetworkLink
    id: "{attr:dns_forwarding_ruleset_id}/virtualNetworkLinks/{external_name}"
    refs:
      dns_forwarding_ruleset_id: azurerm_private_dns_resolver_dns_forwarding_ruleset.id
      virtual_network_id: azurerm_virtual_network.id

  azurerm_private_dns_srv_record:
    kind: network/PrivateDNSSRVRecord
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:zone_name}/SRV/{external_name}"
    refs:
      zone_name: azurerm_private_dns_zone

  azurerm_private_dns_txt_record:
    kind: network/PrivateDNSTXTRecord
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:zone_name}/TXT/{external_name}"
    refs:
      zone_name: azurerm_private_dns_zone

  azurerm_private_dns_zone:
    kind: network/PrivateDNSZone
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{external_name}"

  azurerm_private_dns_zone_virtual_network_link:
    kind: network/PrivateDNSZoneVirtualNetworkLink
    id: "{group}/providers/Microsoft.Network/privateDnsZones/{attr:private_dns_zone_name}/virtualNetworkLinks/{external_name}"
    refs:
      private_dns_zone_name: azurerm_private_dns_zone
      virtual_network_id: azurerm_virtual_network.id

  azurerm_private_endpoint:
    kind: network/PrivateEndpoint
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/privateEndpoints/{external_name}"
    refs:
      private_dns_zone_group.private_dns_zone_ids: azurerm_private_dns_zone.id
      subnet_id: azurerm_subnet.id

  azurerm_private_endpoint_application_security_group_association:
    kind: network/PrivateEndpointApplicationSecurityGroupAssociation
    lookup_id: "{attr:private_endpoint_id}|{attr:application_security_group_id}"
    refs:
      application_security_group_id: azurerm_application_security_group.id
      private_endpoint_id: azurerm_private_endpoint.id

  azurerm_private_link_service:
    kind: network/PrivateLinkService
    id: "{group}/providers/Microsoft.Network/privateLinkServices/{external_name}"
    refs:
      nat_ip_configuration.subnet_id: azurerm_subnet.id

  azurerm_proximity_placement_group:
    kind: compute/ProximityPlacementGroup
    id: "{group}/providers/Microsoft.Compute/proximityPlacementGroups/{external_name}"

  azurerm_public_ip:
    kind: network/PublicIP
    id: "{group}/providers/Microsoft.Network/publicIPAddresses/{external_name}"

  azurerm_public_ip_prefix:
    kind: network/PublicIPPrefix
    id: "{group}/providers/Microsoft.Network/publicIPPrefixes/{external_name}"

  azurerm_purview_account:
    kind: purview/Account
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Purview/accounts/{external_name}"
    refs:
      managed_resource_group_name: azurerm_resource_group

  azurerm_recovery_services_vault:
    kind: recoveryservices/Vault
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{external_name}"

  azurerm_redis_cache:
    kind: cache/RedisCache
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Cache/redis/{external_name}"
    refs:
      subnet_id: azurerm_subnet.id

  azurerm_redis_cache_access_policy:
    kind: cache/RedisCacheAccessPolicy
    id: "{attr:redis_cache_id}/accessPolicies/{external_name}"
    refs:
      redis_cache_id: azurerm_redis_cache.id

  azurerm_redis_cache_access_policy_assignment:
    kind: cache/RedisCacheAccessPolicyAssignment
    id: "{attr:redis_cache_id}/accessPolicyAssignments/{external_name}"
    refs:
      redis_cache_id: azurerm_redis_cache.id

  azurerm_redis_enterprise_cluster:
    kind: cache/RedisEnterpriseCluster
    id: "{group}/providers/Microsoft.Cache/redisEnterprise/{external_name}"

  azurerm_redis_enterprise_database:
    kind: cache/RedisEnterpriseDatabase
    id: "{attr:cluster_id}/databases/{external_name}"
    refs:
      cluster_id: azurerm_redis_enterprise_cluster.id

  azurerm_redis_firewall_rule:
    kind: cache/RedisFirewallRule
    id: "{group}/providers/Microsoft.Cache/redis/{attr:redis_cache_name}/firewallRules/{external_name}"
    refs:
      redis_cache_name: azurerm_redis_cache

  azurerm_redis_linked_server:
    kind: cache/RedisLinkedServer
    id: "{group}/providers/Microsoft.Cache/redis/{attr:target_redis_cache_name}/linkedServers/{cache}"
    vars:
      cache: {from: "{attr:linked_redis_cache_id}", capture: "[^/]+$"}
    refs:
      linked_redis_cache_id: azurerm_redis_cache.id
      target_redis_cache_name: azurerm_redis_cache

  azurerm_relay_hybrid_connection:
    kind: relay/HybridConnection
    lookup_id: "{group}/providers/Microsoft.Relay/namespaces/{attr:relay_namespace_name}/hybridConnections/{attr:name}"
    refs:
      relay_namespace_name: azurerm_relay_namespace

  azurerm_relay_hybrid_connection_authorization_rule:
    kind: relay/HybridConnectionAuthorizationRule
    id: "{group}/providers/Microsoft.Relay/namespaces/{attr:namespace_name}/hybridConnections/{attr:hybrid_connection_name}/authorizationRules/{external_name}"
    refs:
      hybrid_connection_name: azurerm_relay_hybrid_connection.name
      namespace_name: azurerm_relay_namespace

  azurerm_relay_namespace:
    kind: relay/EventRelayNamespace
    id: "{group}/providers/Microsoft.Relay/namespaces/{external_name}"

  azurerm_relay_namespace_authorization_rule:
    kind: relay/NamespaceAuthorizationRule
    id: "{group}/providers/Microsoft.Relay/namespaces/{attr:namespace_name}/authorizationRules/{external_name}"
    refs:
      namespace_name: azurerm_relay_namespace

  azurerm_resource_deployment_script_azure_cli:
    kind: resources/ResourceDeploymentScriptAzureCli
    plural: resourcedeploymentscriptazureclicli
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Resources/deploymentScripts/{attr:name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_resource_deployment_script_azure_power_shell:
    kind: resources/ResourceDeploymentScriptAzurePowerShell
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.Resources/deploymentScripts/{attr:name}"
    refs:
      identity.identity_ids: azurerm_user_assigned_identity.id

  azurerm_resource_group:
    kind: ResourceGroup
    id: "{subscription}/resourceGroups/{external_name}"

  azurerm_resource_group_cost_management_export:
    kind: costmanagement/ResourceGroupCostManagementExport
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:resource_group_id}/providers/Microsoft.CostManagement/exports/{external_name}"
    refs:
      export_data_storage_location.container_id: azurerm_storage_container.id
      resource_group_id: azurerm_resource_group.id

  azurerm_resource_group_policy_assignment:
    kind: authorization/ResourceGroupPolicyAssignment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:resource_group_id}/providers/Microsoft.Authorization/policyAssignments/{external_name}"
    refs:
      policy_definition_id: azurerm_policy_definition.id
      resource_group_id: azurerm_resource_group.id

  azurerm_resource_group_policy_exemption:
    kind: authorization/ResourceGroupPolicyExemption
    id: "{attr:resource_group_id}/providers/Microsoft.Authorization/policyExemptions/{external_name}"
    refs:
      policy_assignment_id: azurerm_resource_group_policy_assignment.id
      resource_group_id: azurerm_resource_group.id

  azurerm_resource_group_template_deployment:
    kind: resources/ResourceGroupTemplateDeployment
    id: "{group}/providers/Microsoft.Resources/deployments/{external_name}"

  azurerm_resource_policy_assignment:
    kind: authorization/ResourcePolicyAssignment
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:resource_id}/providers/Microsoft.Authorization/policyAssignments/{attr:name}"
    refs:
      policy_definition_id: azurerm_policy_definition.id

  azurerm_resource_policy_exemption:
    kind: authorization/ResourcePolicyExemption
    lookup_id: "{attr:resource_id}/providers/Microsoft.Authorization/policyExemptions/{attr:name}"
    refs:
      policy_assignment_id: azurerm_resource_policy_assignment.id
      resource_id: azurerm_resource_policy_assignment.resource_id

  azurerm_resource_policy_remediation:
    kind: policyinsights/ResourcePolicyRemediation
    lookup_id: "{attr:resource_id}/providers/Microsoft.PolicyInsights/remediations/{attr:name}"
    refs:
      policy_assignment_id: azurerm_resource_group_policy_assignment.id
      resource_id: azurerm_virtual_network.id

  azurerm_resource_provider_registration:
    kind: ResourceProviderRegistration

  azurerm_role_assignment:
    kind: authorization/RoleAssignment
    lookup_id: "{attr:scope}/providers/Microsoft.Authorization/roleAssignments/{attr:name}{not_delegated}"
    vars:
      not_delegated: {from: "{attr:delegated_managed_identity_resource_id}", capture: "^$", default: ""}
    refs:
      role_definition_id: azurerm_role_definition.role_definition_resource_id
    no_late_init: [role_definition_id]

  azurerm_role_definition:
    kind: authorization/RoleDefinition
    lookup_id: "{scope_subscription}/providers/Microsoft.Authorization/roleDefinitions/{attr:role_definition_id}|{attr:scope}"
    vars:
      scope_subscription: {from: "{attr:scope}", capture: "^((?:/subscriptions/[^/]+)?)"}
    refs:
      assignable_scopes: azurerm_management_group.id
      scope: azurerm_management_group.id

  azurerm_role_management_policy:
    kind: authorization/RoleManagementPolicy
    refs:
      role_definition_id: azurerm_role_definition.id
      scope: azurerm_resource_group.id

  azurerm_route:
    kind: network/Route
    id: "{group}/providers/Microsoft.Network/routeTables/{attr:route_table_name}/routes/{external_name}"
    refs:
      route_table_name: azurerm_route_table

  azurerm_route_filter:
    kind: network/RouteFilter
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/routeFilters/{external_name}"
    max_one: [rule]

  azurerm_route_map:
    kind: network/RouteMap
    id: "{attr:virtual_hub_id}/routeMaps/{external_name}"
    refs:
      virtual_hub_id: azurerm_virtual_hub.id

  azurerm_route_server:
    kind: network/RouteServer
    id: "{group}/providers/Microsoft.Network/virtualHubs/{external_name}"
    refs:
      public_ip_address_id: azurerm_public_ip.id
      subnet_id: azurerm_subnet.id

  azurerm_route_server_bgp_connection:
    kind: network/RouteServerBGPConnection
    id: "{attr:route_server_id}/bgpConnections/{external_name}"
    refs:
      route_server_id: azurerm_route_server.id

  azurerm_route_table:
    kind: network/RouteTable
    id: "{group}/providers/Microsoft.Network/routeTables/{external_name}"

  azurerm_search_service:
    kind: search/Service
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Search/searchServices/{external_name}"
    sensitive: [query_keys.key]

  azurerm_search_shared_private_link_service:
    kind: search/SharedPrivateLinkService
    id: "{attr:search_service_id}/sharedPrivateLinkResources/{external_name}"
    refs:
      search_service_id: azurerm_search_service.id
      target_resource_id: azurerm_storage_account.id

  azurerm_security_center_assessment:
    kind: security/SecurityCenterAssessment
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:target_resource_id}/providers/Microsoft.Security/assessments/{policy}"
    vars:
      policy: {from: "{attr:assessment_policy_id}", capture: "(?i)/assessmentMetadata/([^/]+)$"}
    refs:
      assessment_policy_id: azurerm_security_center_assessment_policy.id
      target_resource_id: azurerm_linux_virtual_machine_scale_set.id

  azurerm_security_center_assessment_policy:
    kind: security/SecurityCenterAssessmentPolicy

  azurerm_security_center_auto_provisioning:
    kind: security/SecurityCenterAutoProvisioning
    id: "{subscription}/providers/Microsoft.Security/autoProvisioningSettings/default"
    always_exists: true

  azurerm_security_center_contact:
    kind: security/SecurityCenterContact
    id: "{subscription}/providers/Microsoft.Security/securityContacts/default1"
    id_if:
      name: "{subscription}/providers/Microsoft.Security/securityContacts/{attr:name}"

  azurerm_security_center_server_vulnerability_assessment_virtual_machine:
    kind: security/SecurityCenterServerVulnerabilityAssessmentVirtualMachine
    id: "{attr:virtual_machine_id}/providers/Microsoft.Security/serverVulnerabilityAssessments/Default"
    refs:
      virtual_machine_id: azurerm_linux_virtual_machine.id

  azurerm_security_center_setting:
    kind: security/SecurityCenterSetting
    lookup_id: "{subscription}/providers/Microsoft.Security/settings/{attr:setting_name}"
    always_exists: true

  azurerm_security_center_storage_defender:
    kind: security/StorageDefender
    lookup_id: "{attr:storage_account_id}"
    refs:
      storage_account_id: azurerm_storage_account.id

  azurerm_security_center_subscription_pricing:
    kind: security/SecurityCenterSubscriptionPricing
    lookup_id: "{subscription}/providers/Microsoft.Security/pricings/{plan}"
    always_exists: true
    vars:
      plan: {from: "{attr:resource_type}", default: VirtualMachines}

  azurerm_security_center_workspace:
    kind: security/SecurityCenterWorkspace
    id: "{subscription}/providers/Microsoft.Security/workspaceSettings/default"
    refs:
      workspace_id: azurerm_log_analytics_workspace.id

  azurerm_sentinel_alert_rule_fusion:
    kind: securityinsights/SentinelAlertRuleFusion
    lookup_id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/alertRules/{rule}"
    always_exists: true
    vars:
      rule: {from: "{attr:name}", default: BuiltInFusion}
    refs:
      log_analytics_workspace_id: azurerm_sentinel_log_analytics_workspace_onboarding.workspace_id

  azurerm_sentinel_alert_rule_machine_learning_behavior_analytics:
    kind: securityinsights/SentinelAlertRuleMachineLearningBehaviorAnalytics
    lookup_id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/alertRules/{attr:name}"
    refs:
      log_analytics_workspace_id: azurerm_log_analytics_workspace.id

  azurerm_sentinel_alert_rule_ms_security_incident:
    kind: securityinsights/SentinelAlertRuleMSSecurityIncident
    id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/alertRules/{external_name}"
    refs:
      log_analytics_workspace_id: azurerm_sentinel_log_analytics_workspace_onboarding.workspace_id

  azurerm_sentinel_automation_rule:
    kind: securityinsights/SentinelAutomationRule
    lookup_id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/automationRules/{attr:name}"
    refs:
      log_analytics_workspace_id: azurerm_sentinel_log_analytics_workspace_onboarding.workspace_id

  azurerm_sentinel_data_connector_iot:
    kind: securityinsights/SentinelDataConnectorIOT
    id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/dataConnectors/{external_name}"
    refs:
      log_analytics_workspace_id: azurerm_sentinel_log_analytics_workspace_onboarding.workspace_id

  azurerm_sentinel_log_analytics_workspace_onboarding:
    kind: securityinsights/SentinelLogAnalyticsWorkspaceOnboarding
    lookup_id: "{attr:workspace_id}/providers/Microsoft.SecurityInsights/onboardingStates/default"
    refs:
      workspace_id: azurerm_log_analytics_workspace.id

  azurerm_sentinel_watchlist:
    kind: securityinsights/SentinelWatchlist
    id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/watchlists/{external_name}"
    refs:
      log_analytics_workspace_id: azurerm_sentinel_log_analytics_workspace_onboarding.workspace_id

  azurerm_service_fabric_cluster:
    kind: servicefabric/Cluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ServiceFabric/clusters/{external_name}"

  azurerm_service_fabric_managed_cluster:
    kind: servicefabric/ManagedCluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ServiceFabric/managedClusters/{external_name}"
    refs:
      subnet_id: azurerm_subnet.id

  azurerm_service_plan:
    kind: web/ServicePlan
    id: "{group}/providers/Microsoft.Web/serverFarms/{external_name}"

  azurerm_servicebus_namespace:
    kind: servicebus/ServiceBusNamespace
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.ServiceBus/namespaces/{external_name}"
    refs:
      network_rule_set.network_rules.subnet_id: azurerm_subnet.id

  azurerm_servicebus_namespace_authorization_rule:
    kind: servicebus/NamespaceAuthorizationRule
    id: "{attr:namespace_id}/authorizationRules/{external_name}"
    refs:
      namespace_id: azurerm_servicebus_namespace.id

  azurerm_servicebus_namespace_disaster_recovery_config:
    kind: servicebus/NamespaceDisasterRecoveryConfig
    id: "{attr:primary_namespace_id}/disasterRecoveryConfigs/{external_name}"
    refs:
      alias_authorization_rule_id: azurerm_servicebus_namespace_authorization_rule.id
      partner_namespace_id: azurerm_servicebus_namespace.id
      primary_namespace_id: azurerm_servicebus_namespace.id

  azurerm_servicebus_queue:
    kind: servicebus/Queue
    id: "{attr:namespace_id}/queues/{external_name}"
    refs:
      namespace_id: azurerm_servicebus_namespace.id

  azurerm_servicebus_queue_authorization_rule:
    kind: servicebus/QueueAuthorizationRule
    id: "{attr:queue_id}/authorizationRules/{external_name}"
    refs:
      queue_id: azurerm_servicebus_queue.id

  azurerm_servicebus_subscription:
    kind: servicebus/Subscription
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:topic_id}/subscriptions/{external_name}"
    refs:
      topic_id: azurerm_servicebus_topic.id

  azurerm_servicebus_subscription_rule:
    kind: servicebus/SubscriptionRule
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:subscription_id}/rules/{external_name}"
    refs:
      subscription_id: azurerm_servicebus_subscription.id

  azurerm_servicebus_topic:
    kind: servicebus/Topic
    id: "{attr:namespace_id}/topics/{external_name}"
    refs:
      namespace_id: azurerm_servicebus_namespace.id

  azurerm_servicebus_topic_authorization_rule:
    kind: servicebus/TopicAuthorizationRule
    id: "{attr:topic_id}/authorizationRules/{external_name}"
    refs:
      topic_id: azurerm_servicebus_topic.id

  azurerm_shared_image:
    kind: compute/SharedImage
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/galleries/{attr:gallery_name}/images/{external_name}"
    refs:
      gallery_name: azurerm_shared_image_gallery

  azurerm_shared_image_gallery:
    kind: compute/SharedImageGallery
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/galleries/{external_name}"

  azurerm_signalr_service:
    kind: signalrservice/Service
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.SignalRService/signalR/{external_name}"

  azurerm_signalr_service_network_acl:
    kind: signalrservice/NetworkACL
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:signalr_service_id}"
    always_exists: true
    refs:
      private_endpoint.id: azurerm_private_endpoint.id
      signalr_service_id: azurerm_signalr_service.id

  azurerm_signalr_shared_private_link_resource:
    kind: signalrservice/SignalrSharedPrivateLinkResource
    lookup_id: "{subscription}{parent_path}/sharedPrivateLinkResources/{attr:name}"
    vars:
      parent_path: {from: "{attr:signalr_service_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      signalr_service_id: azurerm_signalr_service.id
      target_resource_id: azurerm_key_vault.id

  azurerm_site_recovery_fabric:
    kind: recoveryservices/SiteRecoveryFabric
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/replicationFabrics/{external_name}"
    refs:
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_site_recovery_network_mapping:
    kind: recoveryservices/SiteRecoveryNetworkMapping
    lookup_id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/replicationFabrics/{attr:source_recovery_fabric_name}/replicationNetworks/{network}/replicationNetworkMappings/{attr:name}"
    vars:
      network: {from: "{attr:source_network_id}", capture: "(?i)/virtualNetworks/([^/]+)$"}
    refs:
      recovery_vault_name: azurerm_recovery_services_vault
      source_network_id: azurerm_virtual_network.id
      target_network_id: azurerm_virtual_network.id

  azurerm_site_recovery_protection_container:
    kind: recoveryservices/SiteRecoveryProtectionContainer
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/replicationFabrics/{attr:recovery_fabric_name}/replicationProtectionContainers/{external_name}"
    refs:
      recovery_fabric_name: azurerm_site_recovery_fabric
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_site_recovery_protection_container_mapping:
    kind: recoveryservices/SiteRecoveryProtectionContainerMapping
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/replicationFabrics/{attr:recovery_fabric_name}/replicationProtectionContainers/{attr:recovery_source_protection_container_name}/replicationProtectionContainerMappings/{external_name}"
    refs:
      recovery_fabric_name: azurerm_site_recovery_fabric
      recovery_replication_policy_id: azurerm_site_recovery_replication_policy.id
      recovery_source_protection_container_name: azurerm_site_recovery_protection_container
      recovery_target_protection_container_id: azurerm_site_recovery_protection_container.id
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_site_recovery_replication_policy:
    kind: recoveryservices/SiteRecoveryReplicationPolicy
    id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/replicationPolicies/{external_name}"
    refs:
      recovery_vault_name: azurerm_recovery_services_vault

  azurerm_snapshot:
    kind: compute/Snapshot
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/snapshots/{external_name}"
    refs:
      source_uri: azurerm_managed_disk.id

  azurerm_source_control_token:
    kind: web/SourceControlToken
    lookup_id: "/providers/Microsoft.Web/sourceControls/{attr:type}"
    always_exists: true

  azurerm_spring_cloud_accelerator:
    kind: appplatform/SpringCloudAccelerator
    lookup_id: "{attr:spring_cloud_service_id}/applicationAccelerators/{attr:name}"
    refs:
      spring_cloud_service_id: azurerm_spring_cloud_service.id

  azurerm_spring_cloud_active_deployment:
    kind: appplatform/SpringCloudActiveDeployment
    lookup_id: "{attr:spring_cloud_app_id}"
    refs:
      deployment_name: azurerm_spring_cloud_java_deployment
      spring_cloud_app_id: azurerm_spring_cloud_app.id

  azurerm_spring_cloud_api_portal:
    kind: appplatform/SpringCloudAPIPortal
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:spring_cloud_service_id}/apiPortals/{external_name}"
    refs:
      gateway_ids: azurerm_spring_cloud_gateway.id
      spring_cloud_service_id: azurerm_spring_cloud_service.id

  azurerm_spring_cloud_api_portal_custom_domain:
    kind: appplatform/SpringCloudAPIPortalCustomDomain
    lookup_id: "{subscription}{parent_path}/domains/{attr:name}"
    vars:
      parent_path: {from: "{attr:spring_cloud_api_portal_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      spring_cloud_api_portal_id: azurerm_spring_cloud_api_portal.id

  azurerm_spring_cloud_app:
    kind: appplatform/SpringCloudApp
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.AppPlatform/spring/{attr:service_name}/apps/{external_name}"
    refs:
      service_name: azurerm_spring_cloud_service

  azurerm_spring_cloud_app_cosmosdb_association:
    kind: appplatform/SpringCloudAppCosmosDBAssociation
    id: "{attr:spring_cloud_app_id}/bindings/{external_name}"
    refs:
      cosmosdb_access_key: azurerm_cosmosdb_account.primary_key
      cosmosdb_account_id: azurerm_cosmosdb_account.id
      spring_cloud_app_id: azurerm_spring_cloud_app.id

  azurerm_spring_cloud_app_mysql_association:
    kind: appplatform/SpringCloudAppMySQLAssociation
    id: "{attr:spring_cloud_app_id}/bindings/{external_name}"
    refs:
      database_name: azurerm_mysql_flexible_database
      mysql_server_id: azurerm_mysql_flexible_server.id
      spring_cloud_app_id: azurerm_spring_cloud_app.id
      username: azurerm_mysql_flexible_server.administrator_login

  azurerm_spring_cloud_app_redis_association:
    kind: appplatform/SpringCloudAppRedisAssociation
    id: "{attr:spring_cloud_app_id}/bindings/{external_name}"
    refs:
      redis_access_key: azurerm_redis_cache.primary_access_key
      redis_cache_id: azurerm_redis_cache.id
      spring_cloud_app_id: azurerm_spring_cloud_app.id

  azurerm_spring_cloud_application_live_view:
    kind: spring/CloudApplicationLiveView
    id: "{attr:spring_cloud_service_id}/applicationLiveViews/{external_name}"
    refs:
      spring_cloud_service_id: azurerm_spring_cloud_service.id

  azurerm_spring_cloud_build_deployment:
    kind: appplatform/SpringCloudBuildDeployment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:spring_cloud_app_id}/deployments/{external_name}"
    refs:
      spring_cloud_app_id: azurerm_spring_cloud_app.id

  azurerm_spring_cloud_build_pack_binding:
    kind: appplatform/SpringCloudBuildPackBinding
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:spring_cloud_builder_id}/buildPackBindings/{external_name}"
    refs:
      spring_cloud_builder_id: azurerm_spring_cloud_builder.id

  azurerm_spring_cloud_builder:
    kind: appplatform/SpringCloudBuilder
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{subscription}{parent_path}/buildServices/default/builders/{attr:name}"
    vars:
      parent_path: {from: "{attr:spring_cloud_service_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      spring_cloud_service_id: azurerm_spring_cloud_service.id

  azurerm_spring_cloud_certificate:
    kind: appplatform/SpringCloudCertificate
    id: "{group}/providers/Microsoft.AppPlatform/spring/{attr:service_name}/certificates/{external_name}"
    refs:
      key_vault_certificate_id: azurerm_key_vault_certificate.id
      service_name: azurerm_spring_cloud_service

  azurerm_spring_cloud_configuration_service:
    kind: appplatform/SpringCloudConfigurationService
    id: "{attr:spring_cloud_service_id}/configurationServices/{external_name}"
    refs:
      spring_cloud_service_id: azurerm_spring_cloud_service.id

  azurerm_spring_cloud_connection:
    kind: servicelinker/SpringCloudConnection
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:spring_cloud_id}/providers/Microsoft.ServiceLinker/linkers/{attr:name}"
    refs:
      spring_cloud_id: azurerm_spring_cloud_java_deployment.id
      target_resource_id: azurerm_cosmosdb_sql_database.id

  azurerm_spring_cloud_container_deployment:
    kind: appplatform/SpringCloudContainerDeployment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:spring_cloud_app_id}/deployments/{external_name}"
    refs:
      spring_cloud_app_id: azurerm_spring_cloud_app.id

  azurerm_spring_cloud_custom_domain:
    kind: appplatform/SpringCloudCustomDomain
    lookup_id: "{attr:spring_cloud_app_id}/domains/{attr:name}"
    refs:
      spring_cloud_app_id: azurerm_spring_cloud_app.id

  azurerm_spring_cloud_customized_accelerator:
    kind: appplatform/SpringCloudCustomizedAccelerator
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:spring_cloud_accelerator_id}/customizedAccelerators/{external_name}"
    refs:
      spring_cloud_accelerator_id: azurerm_spring_cloud_accelerator.id

  azurerm_spring_cloud_dev_tool_portal:
    kind: appplatform/SpringCloudDevToolPortal
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{parent_group}/providers/Microsoft.AppPlatform/Spring/{service}/DevToolPortals/{attr:name}"
    vars:
      parent_group: {from: "{attr:spring_cloud_service_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
      service: {from: "{attr:spring_cloud_service_id}", capture: "(?i)/spring/([^/]+)$"}
    refs:
      spring_cloud_service_id: azurerm_spring_cloud_service.id

  azurerm_spring_cloud_gateway:
    kind: appplatform/SpringCloudGateway
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:spring_cloud_service_id}/gateways/{external_name}"
    refs:
      spring_cloud_service_id: azurerm_spring_cloud_service.id

  azurerm_spring_cloud_gateway_custom_domain:
    kind: appplatform/SpringCloudGatewayCustomDomain
    lookup_id: "{subscription}{parent_path}/domains/{attr:name}"
    vars:
      parent_path: {from: "{attr:spring_cloud_gateway_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      spring_cloud_gateway_id: azurerm_spring_cloud_gateway.id

  azurerm_spring_cloud_java_deployment:
    kind: appplatform/SpringCloudJavaDeployment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:spring_cloud_app_id}/deployments/{external_name}"
    refs:
      spring_cloud_app_id: azurerm_spring_cloud_app.id

  azurerm_spring_cloud_service:
    kind: appplatform/SpringCloudService
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.AppPlatform/spring/{external_name}"
    refs:
      network.app_subnet_id: azurerm_subnet.id
      network.service_runtime_subnet_id: azurerm_subnet.id
      trace.connection_string: azurerm_application_insights.connection_string

  azurerm_spring_cloud_storage:
    kind: appplatform/SpringCloudStorage
    id: "{attr:spring_cloud_service_id}/storages/{external_name}"
    refs:
      spring_cloud_service_id: azurerm_spring_cloud_service.id
      storage_account_key: azurerm_storage_account.primary_access_key
      storage_account_name: azurerm_storage_account

  azurerm_ssh_public_key:
    kind: compute/SSHPublicKey
    id: "{group}/providers/Microsoft.Compute/sshPublicKeys/{external_name}"

  azurerm_stack_hci_cluster:
    kind: azurestackhci/Cluster
    id: "{group}/providers/Microsoft.AzureStackHCI/clusters/{external_name}"

  azurerm_static_site:
    kind: web/StaticSite
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Web/staticSites/{external_name}"

  azurerm_storage_account:
    kind: storage/Account
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Storage/storageAccounts/{external_name}"
    refs:
      network_rules.virtual_network_subnet_ids: azurerm_subnet.id

  azurerm_storage_account_local_user:
    kind: storage/AccountLocalUser
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:storage_account_id}/localUsers/{external_name}"
    refs:
      permission_scope.resource_name: azurerm_storage_container
      storage_account_id: azurerm_storage_account.id

  azurerm_storage_account_network_rules:
    kind: storage/AccountNetworkRules
    lookup_id: "{attr:storage_account_id}"
    always_exists: true
    refs:
      storage_account_id: azurerm_storage_account.id
      virtual_network_subnet_ids: azurerm_subnet.id

  azurerm_storage_blob:
    kind: storage/Blob
    id: "https://{attr:storage_account_name}.blob.{storage_domain}/{attr:storage_container_name}/{external_name}"
    refs:
      storage_account_name: azurerm_storage_account
      storage_container_id: azurerm_storage_container.id
      storage_container_name: azurerm_storage_container

  azurerm_storage_blob_inventory_policy:
    kind: storage/BlobInventoryPolicy
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{subscription}{parent_path}"
    vars:
      parent_path: {from: "{attr:storage_account_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      rules.storage_container_name: azurerm_storage_container
      storage_account_id: azurerm_storage_account.id

  azurerm_storage_container:
    kind: storage/Container
    id: "{attr:storage_account_id}/blobServices/default/containers/{external_name}"
    id_if:
      storage_account_name: "https://{attr:storage_account_name}.blob.{storage_domain}/{external_name}"
    refs:
      storage_account_id: azurerm_storage_account.id
      storage_account_name: azurerm_storage_account

  azurerm_storage_container_immutability_policy:
    kind: storage/ContainerImmutabilityPolicy
    id: "{attr:storage_container_resource_manager_id}/immutabilityPolicies/default"
    refs:
      storage_container_resource_manager_id: azurerm_storage_container.resource_manager_id

  azurerm_storage_data_lake_gen2_filesystem:
    kind: storage/DataLakeGen2FileSystem
    id: "https://{storage_account}.dfs.{storage_domain}/{external_name}"
    refs:
      storage_account_id: azurerm_storage_account.id

  azurerm_storage_data_lake_gen2_path:
    kind: storage/DataLakeGen2Path
    lookup_id: "https://{storage_account}.dfs.{storage_domain}/{attr:filesystem_name}/{plain_path}"
    vars:
      plain_path: {from: "{attr:path}", capture: "^[^/?#%][^?#%]*$"}
    refs:
      filesystem_name: azurerm_storage_data_lake_gen2_filesystem
      storage_account_id: azurerm_storage_account.id

  azurerm_storage_encryption_scope:
    kind: storage/EncryptionScope
    id: "{attr:storage_account_id}/encryptionScopes/{external_name}"
    refs:
      storage_account_id: azurerm_storage_account.id

  azurerm_storage_management_policy:
    kind: storage/ManagementPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:storage_account_id}/managementPolicies/default"
    refs:
      storage_account_id: azurerm_storage_account.id

  azurerm_storage_object_replication:
    kind: storage/ObjectReplication
    refs:
      destination_storage_account_id: azurerm_storage_account.id
      rules.destination_container_name: azurerm_storage_container
      rules.source_container_name: azurerm_storage_container
      source_storage_account_id: azurerm_storage_account.id

  azurerm_storage_queue:
    kind: storage/Queue
    id: "{attr:storage_account_id}/queueServices/default/queues/{external_name}"
    id_if:
      storage_account_name: "https://{attr:storage_account_name}.queue.{storage_domain}/{external_name}"
    refs:
      storage_account_name: azurerm_storage_account

  azurerm_storage_share:
    kind: storage/Share
    id: "{attr:storage_account_id}/fileServices/default/shares/{external_name}"
    id_if:
      storage_account_name: "https://{attr:storage_account_name}.file.{storage_domain}/{external_name}"
    refs:
      storage_account_id: azurerm_storage_account.id

  azurerm_storage_share_directory:
    kind: storage/ShareDirectory
    refs:
      storage_share_id: azurerm_storage_share.url
      storage_share_url: azurerm_storage_share.url

  azurerm_storage_sync:
    kind: storagesync/StorageSync
    id: "{group}/providers/Microsoft.StorageSync/storageSyncServices/{external_name}"

  azurerm_storage_table:
    kind: storage/Table
    lookup_id: "https://{attr:storage_account_name}.table.{storage_domain}/Tables('{attr:name}')"
    refs:
      storage_account_name: azurerm_storage_account

  azurerm_storage_table_entity:
    kind: storage/TableEntity
    lookup_id: "{endpoint}/{table}(PartitionKey='{partition}',RowKey='{row}')"
    vars:
      endpoint: {from: "{attr:storage_table_id}", capture: "^https://[^/]+"}
      partition: {from: "{attr:partition_key}", capture: "^[A-Za-z0-9._~:@-]+$"}
      row: {from: "{attr:row_key}", capture: "^[A-Za-z0-9._~:@-]+$"}
      table: {from: "{attr:storage_table_id}", capture: "/Tables\\('([^']+)'\\)$"}
    refs:
      storage_table_id: azurerm_storage_table.id

  azurerm_stream_analytics_cluster:
    kind: streamanalytics/Cluster
    id: "{group}/providers/Microsoft.StreamAnalytics/clusters/{external_name}"

  azurerm_stream_analytics_function_javascript_uda:
    kind: streamanalytics/FunctionJavascriptUda
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:stream_analytics_job_id}/functions/{external_name}"
    refs:
      stream_analytics_job_id: azurerm_stream_analytics_job.id

  azurerm_stream_analytics_job:
    kind: streamanalytics/Job
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{external_name}"

  azurerm_stream_analytics_managed_private_endpoint:
    kind: streamanalytics/ManagedPrivateEndpoint
    id: "{group}/providers/Microsoft.StreamAnalytics/clusters/{attr:stream_analytics_cluster_name}/privateEndpoints/{external_name}"
    refs:
      stream_analytics_cluster_name: azurerm_stream_analytics_cluster
      target_resource_id: azurerm_storage_account.id

  azurerm_stream_analytics_output_blob:
    kind: streamanalytics/OutputBlob
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{external_name}"
    refs:
      storage_account_name: azurerm_storage_account
      storage_container_name: azurerm_storage_container
      stream_analytics_job_name: azurerm_stream_analytics_job

  azurerm_stream_analytics_output_eventhub:
    kind: streamanalytics/OutputEventHub
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{external_name}"
    refs:
      eventhub_name: azurerm_eventhub
      servicebus_namespace: azurerm_eventhub_namespace

  azurerm_stream_analytics_output_function:
    kind: streamanalytics/OutputFunction
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{external_name}"
    refs:
      function_app: azurerm_function_app.name
      stream_analytics_job_name: azurerm_stream_analytics_job

  azurerm_stream_analytics_output_mssql:
    kind: streamanalytics/OutputMSSQL
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{attr:name}"
    refs:
      database: azurerm_mssql_database
      server: azurerm_mssql_server
      stream_analytics_job_name: azurerm_stream_analytics_job
      table: azurerm_storage_table
      user: azurerm_mssql_server.administrator_login

  azurerm_stream_analytics_output_powerbi:
    kind: streamanalytics/OutputPowerBI
    id: "{attr:stream_analytics_job_id}/outputs/{external_name}"
    refs:
      stream_analytics_job_id: azurerm_stream_analytics_job.id

  azurerm_stream_analytics_output_servicebus_queue:
    kind: streamanalytics/OutputServiceBusQueue
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{attr:name}"
    refs:
      queue_name: azurerm_servicebus_queue
      servicebus_namespace: azurerm_servicebus_namespace
      stream_analytics_job_name: azurerm_stream_analytics_job

  azurerm_stream_analytics_output_servicebus_topic:
    kind: streamanalytics/OutputServiceBusTopic
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{attr:name}"
    refs:
      servicebus_namespace: azurerm_servicebus_namespace
      stream_analytics_job_name: azurerm_stream_analytics_job
      topic_name: azurerm_servicebus_topic

  azurerm_stream_analytics_output_synapse:
    kind: streamanalytics/OutputSynapse
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{external_name}"
    refs:
      stream_analytics_job_name: azurerm_stream_analytics_job
      user: azurerm_synapse_workspace.sql_administrator_login

  azurerm_stream_analytics_output_table:
    kind: streamanalytics/OutputTable
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{external_name}"
    refs:
      storage_account_name: azurerm_storage_account
      table: azurerm_storage_table.name

  azurerm_stream_analytics_reference_input_blob:
    kind: streamanalytics/ReferenceInputBlob
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
    refs:
      storage_account_name: azurerm_storage_account
      storage_container_name: azurerm_storage_container
      stream_analytics_job_name: azurerm_stream_analytics_job

  azurerm_stream_analytics_reference_input_mssql:
    kind: streamanalytics/ReferenceInputMSSQL
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{external_name}"
    refs:
      database: azurerm_mssql_database
      server: azurerm_mssql_server.fully_qualified_domain_name

  azurerm_stream_analytics_stream_input_blob:
    kind: streamanalytics/StreamInputBlob
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
    refs:
      storage_account_name: azurerm_storage_account
      storage_container_name: azurerm_storage_container
      stream_analytics_job_name: azurerm_stream_analytics_job

  azurerm_stream_analytics_stream_input_eventhub:
    kind: streamanalytics/StreamInputEventHub
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
    refs:
      eventhub_consumer_group_name: azurerm_eventhub_consumer_group
      eventhub_name: azurerm_eventhub
      servicebus_namespace: azurerm_eventhub_namespace
      stream_analytics_job_name: azurerm_stream_analytics_job

  azurerm_stream_analytics_stream_input_iothub:
    kind: streamanalytics/StreamInputIOTHub
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
    refs:
      eventhub_consumer_group_name: azurerm_eventhub_consumer_group
      iothub_namespace: azurerm_iothub
      stream_analytics_job_name: azurerm_stream_analytics_job

  azurerm_subnet:
    kind: network/Subnet
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/virtualNetworks/{attr:virtual_network_name}/subnets/{external_name}"
    refs:
      virtual_network_name: azurerm_virtual_network

  azurerm_subnet_nat_gateway_association:
    kind: network/SubnetNATGatewayAssociation
    lookup_id: "{attr:subnet_id}"
    refs:
      nat_gateway_id: azurerm_nat_gateway.id
      subnet_id: azurerm_subnet.id

  azurerm_subnet_network_security_group_association:
    kind: network/SubnetNetworkSecurityGroupAssociation
    lookup_id: "{attr:subnet_id}"
    refs:
      network_security_group_id: azurerm_network_security_group.id
      subnet_id: azurerm_subnet.id

  azurerm_subnet_route_table_association:
    kind: network/SubnetRouteTableAssociation
    lookup_id: "{attr:subnet_id}"
    refs:
      route_table_id: azurerm_route_table.id
      subnet_id: azurerm_subnet.id

  azurerm_subnet_service_endpoint_storage_policy:
    kind: network/SubnetServiceEndpointStoragePolicy
    id: "{group}/providers/Microsoft.Network/serviceEndpointPolicies/{external_name}"
    refs:
      definition.service_resources: azurerm_resource_group.id

  azurerm_subscription:
    kind: Subscription
    id: "/providers/Microsoft.Subscription/aliases/{external_name}"
    name_field: alias
    no_late_init: [billing_scope_id, subscription_id]

  azurerm_subscription_cost_management_export:
    kind: costmanagement/SubscriptionCostManagementExport
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:subscription_id}/providers/Microsoft.CostManagement/exports/{attr:name}"
    refs:
      export_data_storage_location.container_id: azurerm_storage_container.id
      subscription_id: {to: azurerm_subscription.subscription_id, prefix: "/subscriptions/"}

  azurerm_subscription_policy_assignment:
    kind: authorization/SubscriptionPolicyAssignment
    versions: {v1beta1: list, v1beta2: object}
    id: "{subscription}/providers/Microsoft.Authorization/policyAssignments/{external_name}"
    refs:
      policy_definition_id: azurerm_policy_definition.id

  azurerm_subscription_policy_exemption:
    kind: authorization/SubscriptionPolicyExemption
    id: "{subscription}/providers/Microsoft.Authorization/policyExemptions/{external_name}"
    refs:
      policy_assignment_id: azurerm_subscription_policy_assignment.id

  azurerm_subscription_policy_remediation:
    kind: policyinsights/SubscriptionPolicyRemediation
    id: "{subscription}/providers/Microsoft.PolicyInsights/remediations/{external_name}"
    refs:
      policy_assignment_id: azurerm_subscription_policy_assignment.id

  azurerm_subscription_template_deployment:
    kind: resources/SubscriptionTemplateDeployment
    id: "{subscription}/providers/Microsoft.Resources/deployments/{external_name}"

  azurerm_synapse_firewall_rule:
    kind: synapse/FirewallRule
    id: "{attr:synapse_workspace_id}/firewallRules/{external_name}"
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_integration_runtime_azure:
    kind: synapse/IntegrationRuntimeAzure
    id: "{attr:synapse_workspace_id}/integrationRuntimes/{external_name}"
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_integration_runtime_self_hosted:
    kind: synapse/IntegrationRuntimeSelfHosted
    id: "{attr:synapse_workspace_id}/integrationRuntimes/{external_name}"
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id
    sensitive: [authorization_key_primary, authorization_key_secondary]

  azurerm_synapse_linked_service:
    kind: synapse/LinkedService
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:synapse_workspace_id}/linkedServices/{external_name}"
    refs:
      integration_runtime.name: azurerm_synapse_integration_runtime_azure
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_managed_private_endpoint:
    kind: synapse/ManagedPrivateEndpoint
    lookup_id: "{attr:synapse_workspace_id}/managedVirtualNetworks/default/managedPrivateEndpoints/{attr:name}"
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id
      target_resource_id: azurerm_storage_account.id

  azurerm_synapse_private_link_hub:
    kind: synapse/PrivateLinkHub
    id: "{group}/providers/Microsoft.Synapse/privateLinkHubs/{external_name}"

  azurerm_synapse_role_assignment:
    kind: synapse/RoleAssignment
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_spark_pool:
    kind: synapse/SparkPool
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:synapse_workspace_id}/bigDataPools/{external_name}"
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_sql_pool:
    kind: synapse/SQLPool
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:synapse_workspace_id}/sqlPools/{external_name}"
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_sql_pool_extended_auditing_policy:
    kind: synapse/SQLPoolExtendedAuditingPolicy
    id: "{attr:sql_pool_id}/extendedAuditingSettings/default"
    always_exists: true
    refs:
      sql_pool_id: azurerm_synapse_sql_pool.id
      storage_endpoint: azurerm_storage_account.primary_blob_endpoint

  azurerm_synapse_sql_pool_security_alert_policy:
    kind: synapse/SQLPoolSecurityAlertPolicy
    id: "{attr:sql_pool_id}/securityAlertPolicies/default"
    always_exists: true
    refs:
      sql_pool_id: azurerm_synapse_sql_pool.id
      storage_endpoint: azurerm_storage_account.primary_blob_endpoint

  azurerm_synapse_sql_pool_workload_classifier:
    kind: synapse/SQLPoolWorkloadClassifier
    id: "{attr:workload_group_id}/workloadClassifiers/{external_name}"
    refs:
      workload_group_id: azurerm_synapse_sql_pool_workload_group.id

  azurerm_synapse_sql_pool_workload_group:
    kind: synapse/SQLPoolWorkloadGroup
    id: "{attr:sql_pool_id}/workloadGroups/{external_name}"
    refs:
      sql_pool_id: azurerm_synapse_sql_pool.id

  azurerm_synapse_workspace:
    kind: synapse/Workspace
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Synapse/workspaces/{external_name}"
    refs:
      compute_subnet_id: azurerm_subnet.id
      customer_managed_key.key_versionless_id: azurerm_key_vault_key.versionless_id
      managed_resource_group_name: azurerm_resource_group
      storage_data_lake_gen2_filesystem_id: azurerm_storage_data_lake_gen2_filesystem.id

  azurerm_synapse_workspace_aad_admin:
    kind: synapse/WorkspaceAADAdmin
    id: "{attr:synapse_workspace_id}/administrators/activeDirectory"
    external_name: activeDirectory
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_workspace_extended_auditing_policy:
    kind: synapse/WorkspaceExtendedAuditingPolicy
    id: "{attr:synapse_workspace_id}/extendedAuditingSettings/default"
    always_exists: true
    refs:
      storage_endpoint: azurerm_storage_account.primary_blob_endpoint
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_workspace_security_alert_policy:
    kind: synapse/WorkspaceSecurityAlertPolicy
    id: "{attr:synapse_workspace_id}/securityAlertPolicies/Default"
    always_exists: true
    refs:
      storage_endpoint: azurerm_storage_account.primary_blob_endpoint
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_workspace_sql_aad_admin:
    kind: synapse/WorkspaceSQLAADAdmin
    lookup_id: "{attr:synapse_workspace_id}/sqlAdministrators/activeDirectory"
    refs:
      synapse_workspace_id: azurerm_synapse_workspace.id

  azurerm_synapse_workspace_vulnerability_assessment:
    kind: synapse/WorkspaceVulnerabilityAssessment
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{workspace}/vulnerabilityAssessments/default"
    always_exists: true
    vars:
      workspace: {from: "{attr:workspace_security_alert_policy_id}", capture: "(?i)^(.+)/securityAlertPolicies/[^/]+$"}
    refs:
      workspace_security_alert_policy_id: azurerm_synapse_workspace_security_alert_policy.id

  azurerm_traffic_manager_azure_endpoint:
    kind: network/TrafficManagerAzureEndpoint
    id: "{attr:profile_id}/AzureEndpoints/{external_name}"
    refs:
      profile_id: azurerm_traffic_manager_profile.id
      target_resource_id: azurerm_public_ip.id

  azurerm_traffic_manager_external_endpoint:
    kind: network/TrafficManagerExternalEndpoint
    id: "{attr:profile_id}/ExternalEndpoints/{external_name}"
    refs:
      profile_id: azurerm_traffic_manager_profile.id

  azurerm_traffic_manager_nested_endpoint:
    kind: network/TrafficManagerNestedEndpoint
    id: "{attr:profile_id}/NestedEndpoints/{external_name}"
    refs:
      profile_id: azurerm_traffic_manager_profile.id
      target_resource_id: azurerm_traffic_manager_profile.id

  azurerm_traffic_manager_profile:
    kind: network/TrafficManagerProfile
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/trafficManagerProfiles/{external_name}"

  azurerm_user_assigned_identity:
    kind: managedidentity/UserAssignedIdentity
    lookup_id: "{group}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/{attr:name}"

  azurerm_virtual_desktop_application_group:
    kind: desktopvirtualization/VirtualDesktopApplicationGroup
    id: "{group}/providers/Microsoft.DesktopVirtualization/applicationGroups/{external_name}"
    refs:
      host_pool_id: azurerm_virtual_desktop_host_pool.id

  azurerm_virtual_desktop_host_pool:
    kind: desktopvirtualization/VirtualDesktopHostPool
    id: "{group}/providers/Microsoft.DesktopVirtualization/hostPools/{external_name}"

  azurerm_virtual_desktop_host_pool_registration_info:
    kind: desktopvirtualization/VirtualDesktopHostPoolRegistrationInfo
    plural: virtualdesktophostpoolregistrationinfoes
    lookup_id: "{attr:hostpool_id}/registrationInfo/default"
    refs:
      hostpool_id: azurerm_virtual_desktop_host_pool.id

  azurerm_virtual_desktop_workspace:
    kind: desktopvirtualization/VirtualDesktopWorkspace
    id: "{group}/providers/Microsoft.DesktopVirtualization/workspaces/{external_name}"

  azurerm_virtual_desktop_workspace_application_group_association:
    kind: desktopvirtualization/VirtualDesktopWorkspaceApplicationGroupAssociation
    lookup_id: "{attr:workspace_id}|{attr:application_group_id}"
    refs:
      application_group_id: azurerm_virtual_desktop_application_group.id
      workspace_id: azurerm_virtual_desktop_workspace.id

  azurerm_virtual_hub:
    kind: network/VirtualHub
    id: "{group}/providers/Microsoft.Network/virtualHubs/{external_name}"
    refs:
      virtual_wan_id: azurerm_virtual_wan.id

  azurerm_virtual_hub_connection:
    kind: network/VirtualHubConnection
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:virtual_hub_id}/hubVirtualNetworkConnections/{external_name}"
    refs:
      remote_virtual_network_id: azurerm_virtual_network.id
      routing.associated_route_table_id: azurerm_virtual_hub_route_table.id
      virtual_hub_id: azurerm_virtual_hub.id

  azurerm_virtual_hub_ip:
    kind: network/VirtualHubIP
    id: "{attr:virtual_hub_id}/ipConfigurations/{external_name}"
    refs:
      public_ip_address_id: azurerm_public_ip.id
      subnet_id: azurerm_subnet.id
      virtual_hub_id: azurerm_virtual_hub.id

  azurerm_virtual_hub_route_table:
    kind: network/VirtualHubRouteTable
    id: "{attr:virtual_hub_id}/hubRouteTables/{external_name}"
    refs:
      route.next_hop: azurerm_virtual_hub_connection.id
      virtual_hub_id: azurerm_virtual_hub.id

  azurerm_virtual_hub_route_table_route:
    kind: network/VirtualHubRouteTableRoute
    id: "{attr:route_table_id}/routes/{external_name}"
    refs:
      next_hop: azurerm_virtual_hub_connection.id
      route_table_id: azurerm_virtual_hub_route_table.id

  azurerm_virtual_hub_routing_intent:
    kind: network/VirtualHubRoutingIntent
    id: "{attr:virtual_hub_id}/routingIntent/{external_name}"
    refs:
      routing_policy.next_hop: azurerm_firewall.id
      virtual_hub_id: azurerm_virtual_hub.id

  azurerm_virtual_hub_security_partner_provider:
    kind: network/VirtualHubSecurityPartnerProvider
    id: "{group}/providers/Microsoft.Network/securityPartnerProviders/{external_name}"
    refs:
      virtual_hub_id: azurerm_virtual_hub.id

  azurerm_virtual_machine_data_disk_attachment:
    kind: compute/VirtualMachineDataDiskAttachment
    lookup_id: "{attr:virtual_machine_id}/dataDisks/{disk}"
    vars:
      disk: {from: "{attr:managed_disk_id}", capture: "(?i)/disks/([^/]+)$"}
    refs:
      managed_disk_id: azurerm_managed_disk.id
      virtual_machine_id: azurerm_linux_virtual_machine.id

  azurerm_virtual_machine_extension:
    kind: compute/VirtualMachineExtension
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:virtual_machine_id}/extensions/{external_name}"
    refs:
      virtual_machine_id: azurerm_linux_virtual_machine.id

  azurerm_virtual_machine_run_command:
    kind: compute/VirtualMachineRunCommand
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:virtual_machine_id}/runCommands/{external_name}"
    refs:
      error_blob_uri: azurerm_storage_blob.id
      output_blob_uri: azurerm_storage_blob.id
      source.script_uri: azurerm_storage_blob.id
      virtual_machine_id: azurerm_linux_virtual_machine.id

  azurerm_virtual_machine_scale_set_standby_pool:
    kind: compute/VirtualMachineScaleSetStandbyPool
    id: "{group}/providers/Microsoft.StandbyPool/standbyVirtualMachinePools/{external_name}"
    refs:
      attached_virtual_machine_scale_set_id: azurerm_orchestrated_virtual_machine_scale_set.id

  azurerm_virtual_network:
    kind: network/VirtualNetwork
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/virtualNetworks/{external_name}"
    max_one: [subnet.delegation, subnet.delegation.service_delegation]
    status_only: [dns_servers, subnet]

  azurerm_virtual_network_dns_servers:
    kind: network/VirtualNetworkDNSServers
    id: "{attr:virtual_network_id}/dnsServers/default"
    always_exists: true
    refs:
      virtual_network_id: azurerm_virtual_network.id

  azurerm_virtual_network_gateway:
    kind: network/VirtualNetworkGateway
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/virtualNetworkGateways/{external_name}"
    refs:
      ip_configuration.public_ip_address_id: azurerm_public_ip.id
      ip_configuration.subnet_id: azurerm_subnet.id

  azurerm_virtual_network_gateway_connection:
    kind: network/VirtualNetworkGatewayConnection
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/connections/{external_name}"
    refs:
      local_network_gateway_id: azurerm_local_network_gateway.id
      peer_virtual_network_gateway_id: azurerm_virtual_network_gateway.id
      virtual_network_gateway_id: azurerm_virtual_network_gateway.id

  azurerm_virtual_network_peering:
    kind: network/VirtualNetworkPeering
    id: "{group}/providers/Microsoft.Network/virtualNetworks/{attr:virtual_network_name}/virtualNetworkPeerings/{external_name}"
    refs:
      remote_virtual_network_id: azurerm_virtual_network.id
      virtual_network_name: azurerm_virtual_network

  azurerm_virtual_wan:
    kind: network/VirtualWAN
    id: "{group}/providers/Microsoft.Network/virtualWans/{external_name}"

  azurerm_vpn_gateway:
    kind: network/VPNGateway
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/vpnGateways/{external_name}"
    refs:
      virtual_hub_id: azurerm_virtual_hub.id
    no_late_init: [bgp_settings]

  azurerm_vpn_gateway_connection:
    kind: network/VPNGatewayConnection
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:vpn_gateway_id}/vpnConnections/{external_name}"
    refs:
      remote_vpn_site_id: azurerm_vpn_site.id
      vpn_gateway_id: azurerm_vpn_gateway.id
    sensitive_in_status: [vpn_link.shared_key]

  azurerm_vpn_server_configuration:
    kind: network/VPNServerConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/vpnServerConfigurations/{external_name}"

  azurerm_vpn_server_configuration_policy_group:
    kind: network/VPNServerConfigurationPolicyGroup
    id: "{attr:vpn_server_configuration_id}/configurationPolicyGroups/{external_name}"
    refs:
      vpn_server_configuration_id: azurerm_vpn_server_configuration.id

  azurerm_vpn_site:
    kind: network/VPNSite
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/vpnSites/{external_name}"
    refs:
      virtual_wan_id: azurerm_virtual_wan.id

  azurerm_web_app_active_slot:
    kind: web/AppActiveSlot
    refs:
      slot_id: azurerm_windows_web_app_slot.id

  azurerm_web_app_hybrid_connection:
    kind: web/AppHybridConnection
    lookup_id: "{attr:web_app_id}/hybridConnectionNamespaces/{namespace}/relays/{relay}"
    vars:
      namespace: {from: "{attr:relay_id}", capture: "(?i)/namespaces/([^/]+)/hybridConnections/[^/]+$"}
      relay: {from: "{attr:relay_id}", capture: "(?i)/hybridConnections/([^/]+)$"}
    refs:
      relay_id: azurerm_relay_hybrid_connection.id
      web_app_id: azurerm_windows_web_app.id

  azurerm_web_application_firewall_policy:
    kind: network/WebApplicationFirewallPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Network/applicationGatewayWebApplicationFirewallPolicies/{external_name}"

  azurerm_web_pubsub:
    kind: signalrservice/WebPubsub
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{group}/providers/Microsoft.SignalRService/webPubSub/{attr:name}"

  azurerm_web_pubsub_hub:
    kind: signalrservice/WebPubsubHub
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{subscription}{parent_path}/hubs/{attr:name}"
    vars:
      parent_path: {from: "{attr:web_pubsub_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    refs:
      event_handler.auth.managed_identity_id: azurerm_user_assigned_identity.id
      event_listener.eventhub_name: azurerm_eventhub
      event_listener.eventhub_namespace_name: azurerm_eventhub_namespace
      web_pubsub_id: azurerm_web_pubsub.id
    absent_error: "\"Hub \\(.*\\)\" was not found"

  azurerm_web_pubsub_network_acl:
    kind: signalrservice/WebPubsubNetworkACL
    versions: {v1beta1: list, v1beta2: object}
    lookup_id: "{attr:web_pubsub_id}"
    always_exists: true
    refs:
      private_endpoint.id: azurerm_private_endpoint.id
      web_pubsub_id: azurerm_web_pubsub.id

  azurerm_windows_function_app:
    kind: web/WindowsFunctionApp
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Web/sites/{external_name}"
    refs:
      service_plan_id: azurerm_service_plan.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      storage_account_name: azurerm_storage_account
      virtual_network_subnet_id: azurerm_subnet.id
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_windows_function_app_slot:
    kind: web/WindowsFunctionAppSlot
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:function_app_id}/slots/{external_name}"
    refs:
      function_app_id: azurerm_windows_function_app.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      storage_account_name: azurerm_storage_account
      virtual_network_subnet_id: azurerm_subnet.id
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_windows_virtual_machine:
    kind: compute/WindowsVirtualMachine
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/virtualMachines/{external_name}"
    refs:
      network_interface_ids: azurerm_network_interface.id
    no_late_init: [platform_fault_domain, virtual_machine_scale_set_id]

  azurerm_windows_virtual_machine_scale_set:
    kind: compute/WindowsVirtualMachineScaleSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Compute/virtualMachineScaleSets/{external_name}"
    refs:
      network_interface.ip_configuration.subnet_id: azurerm_subnet.id

  azurerm_windows_web_app:
    kind: web/WindowsWebApp
    versions: {v1beta1: list, v1beta2: object}
    id: "{group}/providers/Microsoft.Web/sites/{external_name}"
    refs:
      service_plan_id: azurerm_service_plan.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      virtual_network_subnet_id: azurerm_subnet.id
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]

  azurerm_windows_web_app_slot:
    kind: web/WindowsWebAppSlot
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:app_service_id}/slots/{external_name}"
    refs:
      app_service_id: azurerm_windows_web_app.id
      site_config.ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      site_config.scm_ip_restriction.virtual_network_subnet_id: azurerm_subnet.id
      virtual_network_subnet_id: azurerm_subnet.id
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
    max_one: [site_config.ip_restriction.headers, site_config.scm_ip_restriction.headers]
    no_late_init: [key_vault_reference_identity_id]
