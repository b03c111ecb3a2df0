holes:
  .setup.configuration.subscription_id: "{provider:subscription_id}"
extractors:
  ExtractAccountContainerEndpoint: {to: .id}
  ExtractResourceLocation: {to: .location}

resources:
  azurerm_advanced_threat_protection:
    lookup_id: "{attr:target_resource_id}/providers/Microsoft.Security/advancedThreatProtectionSettings/current"
    always_exists: true
  azurerm_ai_foundry_project:
    id: "{parent_group}/providers/Microsoft.MachineLearningServices/workspaces/{external_name}"
    vars:
      parent_group: {from: "{attr:ai_services_hub_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
  azurerm_analysis_services_server:
    lookup_id: "{group}/providers/Microsoft.AnalysisServices/servers/{attr:name}"
  azurerm_api_management_api_release:
    ignore_changes:
      api_id: {reads_as: "{api_without_revision}"}
  azurerm_api_management_api_tag:
    ignore_changes:
      api_id: {reads_as: "{api_without_revision}"}
  azurerm_api_management_custom_domain:
    id: "{attr:api_management_id}/customDomains/default"
    assigned: drop
    external_name: default
    always_exists: true
  azurerm_api_management_email_template:
    always_exists: true
  azurerm_api_management_gateway_api:
    lookup_id: "{attr:gateway_id}/apis/{api}"
    vars:
      api: {from: "{attr:api_id}", capture: "(?i)/apis/([^/;]+)(?:;[^/]*)?$"}
    ignore_changes:
      api_id: {reads_as: "{api_without_revision}"}
  azurerm_api_management_identity_provider_facebook:
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/facebook"
  azurerm_api_management_identity_provider_google:
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/google"
  azurerm_api_management_identity_provider_microsoft:
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/microsoft"
  azurerm_api_management_identity_provider_twitter:
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/identityProviders/twitter"
  azurerm_api_management_notification_recipient_user:
    lookup_id: "{subscription}{parent_path}/notifications/{attr:notification_type}/recipientUsers/{attr:user_id}"
    vars:
      parent_path: {from: "{attr:api_management_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_api_management_policy:
    always_exists: true
  azurerm_api_management_policy_fragment:
    id_if:
      name: "{attr:api_management_id}/policyFragments/{attr:name}"
    name_field: null
    assigned: drop
    external_name: "{attr:name}"
  azurerm_api_management_product_tag:
    lookup_id: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}/products/{attr:api_management_product_id}/tags/{attr:name}"
  azurerm_api_management_subscription:
    id: "{service}/subscriptions/{external_name}"
    name_field: subscription_id
    assigned: true
    lookup_id: "{service}/subscriptions/{attr:subscription_id}"
    vars:
      service: "{group}/providers/Microsoft.ApiManagement/service/{attr:api_management_name}"
    defaults:
      display_name: "{external_name}"
  azurerm_app_configuration:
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
    lookup_id: "https://{store}.{store_domain}/kv/{plain_key}?label={plain_label}"
    vars:
      plain_key: {from: "{attr:key}", capture: "^[A-Za-z0-9._~:@$&+=-]+$"}
      plain_label: {from: "{attr:label}", capture: "^[A-Za-z0-9._~-]+$", default: ""}
      store: {from: "{attr:configuration_store_id|lower}", capture: "/configurationstores/([^/]+)$"}
      store_domain: {from: "{provider:environment|lower}", table: {public: azconfig.io, usgovernment: azconfig.azure.us, china: azconfig.azure.cn}, default: azconfig.io}
  # With `name`, items that have no `index` still differ.
  azurerm_application_gateway:
    merge_keys:
      frontend_ip_configuration: {index: default, name: ""}
      gateway_ip_configuration: {index: default, name: ""}
  azurerm_application_insights_smart_detection_rule:
    lookup_id: "{attr:application_insights_id}/proactiveDetectionConfigs/{rule}"
    always_exists: true
    vars:
      rule: {from: "{attr:name}", table: {"Slow page load time": slowpageloadtime, "Slow server response time": slowserverresponsetime, "Long dependency duration": longdependencyduration, "Degradation in server response time": degradationinserverresponsetime, "Degradation in dependency duration": degradationindependencyduration, "Degradation in trace severity ratio": extension_traceseveritydetector, "Abnormal rise in exception volume": extension_exceptionchangeextension, "Potential memory leak detected": extension_memoryleakextension, "Potential security issue detected": extension_securityextensionspackage, "Abnormal rise in daily data volume": extension_billingdatavolumedailyspikeextension}}
  azurerm_application_insights_web_test:
    lookup_id: "{parent_subscription}/resourceGroups/{attr:resource_group_name}/providers/Microsoft.Insights/webTests/{attr:name}"
    vars:
      parent_subscription: {from: "{attr:application_insights_id}", capture: "(?i)^/subscriptions/[^/]+"}
  azurerm_application_insights_workbook:
    lookup_id: "{group}/providers/Microsoft.Insights/workbooks/{attr:name}"
  azurerm_application_insights_workbook_template:
    lookup_id: "{group}/providers/Microsoft.Insights/workbookTemplates/{attr:name}"
  azurerm_automation_connection_type:
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/connectionTypes/{attr:name}"
  azurerm_automation_hybrid_runbook_worker_group:
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/hybridRunbookWorkerGroups/{attr:name}"
  azurerm_automation_runbook:
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/runbooks/{attr:name}"
  azurerm_automation_webhook:
    lookup_id: "{group}/providers/Microsoft.Automation/automationAccounts/{attr:automation_account_name}/webHooks/{attr:name}"
  azurerm_backup_container_storage_account:
    lookup_id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/backupFabrics/Azure/protectionContainers/StorageContainer;storage;{account_group};{storage_account}"
    vars:
      account_group: {from: "{attr:storage_account_id}", capture: "(?i)/resourceGroups/([^/]+)/"}
  azurerm_backup_protected_vm:
    lookup_id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/backupFabrics/Azure/protectionContainers/iaasvmcontainer;iaasvmcontainerv2;{vm_group};{vm}/protectedItems/VM;iaasvmcontainerv2;{vm_group};{vm}"
    vars:
      vm: {from: "{attr:source_vm_id}", capture: "(?i)/virtualMachines/([^/]+)$"}
      vm_group: {from: "{attr:source_vm_id}", capture: "(?i)/resourceGroups/([^/]+)/"}
  azurerm_bot_channel_directline:
    always_exists: true
  azurerm_bot_channel_web_chat:
    always_exists: true
  azurerm_bot_channels_registration:
    lookup_id: "{group}/providers/Microsoft.BotService/botServices/{attr:name}"
  azurerm_cdn_frontdoor_custom_domain_association:
    lookup_id: "{profile}/associations/{domain}"
    always_exists: true
    vars:
      domain: {from: "{attr:cdn_frontdoor_custom_domain_id}", capture: "(?i)/customDomains/([^/]+)$"}
      profile: {from: "{attr:cdn_frontdoor_custom_domain_id}", capture: "(?i)^(.+)/customDomains/[^/]+$"}
  azurerm_consumption_budget_management_group:
    lookup_id: "{attr:management_group_id}/providers/Microsoft.Consumption/budgets/{attr:name}"
  azurerm_consumption_budget_resource_group:
    lookup_id: "{attr:resource_group_id}/providers/Microsoft.Consumption/budgets/{attr:name}"
  azurerm_container_app:
    field_names:
      secret.name: nameSecretRef
  azurerm_container_app_environment_custom_domain:
    lookup_id: "{attr:container_app_environment_id}"
    always_exists: true
  azurerm_container_registry_token_password:
    lookup_id: "{attr:container_registry_token_id}/passwords/password"
  azurerm_cosmosdb_mongo_role_definition:
    id: "{mongo_account}/mongodbRoleDefinitions/{mongo_database}.{external_name}"
    name_field: role_name
  azurerm_cosmosdb_mongo_user_definition:
    id: "{mongo_account}/mongodbUserDefinitions/{mongo_database}.{external_name}"
    name_field: username
  azurerm_cosmosdb_sql_role_assignment:
    lookup_id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/sqlRoleAssignments/{attr:name}"
  azurerm_cosmosdb_sql_role_definition:
    lookup_id: "{group}/providers/Microsoft.DocumentDB/databaseAccounts/{attr:account_name}/sqlRoleDefinitions/{attr:role_definition_id}"
  azurerm_data_factory_integration_runtime_azure:
    id: "{attr:data_factory_id}/integrationRuntimes/{external_name}"
  azurerm_data_factory_integration_runtime_azure_ssis:
    id: "{attr:data_factory_id}/integrationRuntimes/{external_name}"
  azurerm_data_factory_integration_runtime_self_hosted:
    id: "{attr:data_factory_id}/integrationRuntimes/{external_name}"
    sensitive: [primary_authorization_key, secondary_authorization_key]
  azurerm_data_factory_linked_service_azure_blob_storage:
    field_names:
      sas_uri: sasuriSecretRef
  azurerm_data_factory_managed_private_endpoint:
    lookup_id: "{subscription}{parent_path}/managedVirtualNetworks/default/managedPrivateEndpoints/{attr:name}"
    vars:
      parent_path: {from: "{attr:data_factory_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_database_migration_project:
    id_if:
      name: "{group}/providers/Microsoft.DataMigration/services/{attr:service_name}/projects/{attr:name}"
    name_field: null
    assigned: drop
    external_name: "{attr:name}"
  azurerm_database_migration_service:
    id_if:
      name: "{group}/providers/Microsoft.DataMigration/services/{attr:name}"
    name_field: null
    assigned: drop
    external_name: "{attr:name}"
  azurerm_dev_test_global_vm_shutdown_schedule:
    lookup_id: "{parent_group}/providers/Microsoft.DevTestLab/schedules/shutdown-computevm-{vm}"
    vars:
      parent_group: {from: "{attr:virtual_machine_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
      vm: {from: "{attr:virtual_machine_id}", capture: "(?i)/virtualMachines/([^/]+)$"}
  azurerm_dev_test_linux_virtual_machine:
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/virtualMachines/{attr:name}"
  azurerm_dev_test_policy:
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/policySets/{attr:policy_set_name}/policies/{attr:name}"
  azurerm_dev_test_virtual_network:
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/virtualNetworks/{attr:name}"
  azurerm_dev_test_windows_virtual_machine:
    lookup_id: "{group}/providers/Microsoft.DevTestLab/labs/{attr:lab_name}/virtualMachines/{attr:name}"
  azurerm_eventgrid_event_subscription:
    lookup_id: "{attr:scope}/providers/Microsoft.EventGrid/eventSubscriptions/{attr:name}"
  azurerm_federated_identity_credential:
    id_if:
      user_assigned_identity_id: "{attr:user_assigned_identity_id}/federatedIdentityCredentials/{external_name}"
  azurerm_fluid_relay_server:
    lookup_id: "{group}/providers/Microsoft.FluidRelay/fluidRelayServers/{attr:name}"
  azurerm_frontdoor_custom_https_configuration:
    lookup_id: "{parent_group}/providers/Microsoft.Network/frontDoors/{front_door}/customHttpsConfiguration/{endpoint}"
    always_exists: true
    vars:
      endpoint: {from: "{attr:frontend_endpoint_id}", capture: "(?i)/frontendEndpoints/([^/]+)$"}
      front_door: {from: "{attr:frontend_endpoint_id}", capture: "(?i)/frontDoors/([^/]+)/"}
      parent_group: {from: "{attr:frontend_endpoint_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
  azurerm_frontdoor_rules_engine:
    id: "{group}/providers/Microsoft.Network/frontdoors/{attr:frontdoor_name}/rulesEngines/{external_name}"
  azurerm_function_app:
    lookup_id: "{group}/providers/Microsoft.Web/sites/{attr:name}"
  azurerm_function_app_flex_consumption:
    refs:
      storage_container_endpoint: azurerm_storage_container.url
  azurerm_function_app_function:
    lookup_id: "{attr:function_app_id}/functions/{attr:name}"
  azurerm_function_app_hybrid_connection:
    lookup_id: "{attr:function_app_id}/hybridConnectionNamespaces/{namespace}/relays/{relay}"
    vars:
      namespace: {from: "{attr:relay_id}", capture: "(?i)/namespaces/([^/]+)/hybridConnections/[^/]+$"}
      relay: {from: "{attr:relay_id}", capture: "(?i)/hybridConnections/([^/]+)$"}
  azurerm_gallery_application_version:
    lookup_id: "{subscription}{parent_path}/versions/{attr:name}"
    vars:
      parent_path: {from: "{attr:gallery_application_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_hpc_cache_access_policy:
    id: "{attr:hpc_cache_id}/cacheAccessPolicies/{external_name}"
  azurerm_hpc_cache_blob_nfs_target:
    id: "{group}/providers/Microsoft.StorageCache/caches/{attr:cache_name}/storageTargets/{external_name}"
  azurerm_hpc_cache_blob_target:
    id: "{group}/providers/Microsoft.StorageCache/caches/{attr:cache_name}/storageTargets/{external_name}"
  azurerm_hpc_cache_nfs_target:
    id: "{group}/providers/Microsoft.StorageCache/caches/{attr:cache_name}/storageTargets/{external_name}"
  azurerm_iot_security_device_group:
    lookup_id: "{attr:iothub_id}/providers/Microsoft.Security/deviceSecurityGroups/{attr:name}"
  azurerm_iot_security_solution:
    id_if:
      name: "{group}/providers/Microsoft.Security/iotSecuritySolutions/{attr:name}"
    name_field: null
    assigned: drop
    external_name: "{attr:name}"
  azurerm_iotcentral_application:
    lookup_id: "{group}/providers/Microsoft.IoTCentral/iotApps/{attr:name}"
  azurerm_iotcentral_application_network_rule_set:
    lookup_id: "{attr:iotcentral_application_id}"
    always_exists: true
  azurerm_iothub_dps_certificate:
    id: "{group}/providers/Microsoft.Devices/provisioningServices/{attr:iot_dps_name}/certificates/{external_name}"
  azurerm_iothub_enrichment:
    lookup_id: "{group}/providers/Microsoft.Devices/iotHubs/{attr:iothub_name}/enrichments/{attr:key}"
  azurerm_iothub_fallback_route:
    always_exists: true
  azurerm_key_vault_access_policy:
    id: "{attr:key_vault_id}/objectId/{attr:object_id}"
    id_if:
      application_id: "{attr:key_vault_id}/objectId/{attr:object_id}/applicationId/{attr:application_id}"
    external_name: "{attr:object_id}{application}"
    vars:
      application: {from: "/{attr:application_id}", default: ""}
  azurerm_key_vault_certificate:
    id: "https://{vault}.{vault_domain}/certificates/{external_name}"
    assigned: true
    external_name: "{versioned_name}"
  azurerm_key_vault_certificate_contacts:
    lookup_id: "https://{vault}.{vault_domain}/certificates/contacts"
  azurerm_key_vault_certificate_issuer:
    id: "https://{vault}.{vault_domain}/certificates/issuers/{external_name}"
  azurerm_key_vault_key:
    id: "https://{vault}.{vault_domain}/keys/{external_name}"
    assigned: true
    external_name: "{versioned_name}"
  azurerm_key_vault_managed_storage_account:
    id: "https://{vault}.{vault_domain}/storage/{external_name}"
  azurerm_key_vault_secret:
    id: "https://{vault}.{vault_domain}/secrets/{external_name}"
    assigned: true
    external_name: "{versioned_name}"
  azurerm_kubernetes_cluster:
    connection_keys:
      kubeconfig: "{attr:kube_config_raw}"
      kubeconfig.clientcertificate: "{attr:kube_config.0.client_certificate|base64_decode}"
      kubeconfig.clientkey: "{attr:kube_config.0.client_key|base64_decode}"
      kubeconfig.clustercacertificate: "{attr:kube_config.0.cluster_ca_certificate|base64_decode}"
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
    sensitive_in_status: [configuration_protected_settings]
  azurerm_kusto_attached_database_configuration:
    lookup_id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/attachedDatabaseConfigurations/{attr:name}"
  azurerm_kusto_iothub_data_connection:
    lookup_id: "{group}/providers/Microsoft.Kusto/clusters/{attr:cluster_name}/databases/{attr:database_name}/dataConnections/{attr:name}"
  azurerm_linux_function_app:
    lookup_id: "{group}/providers/Microsoft.Web/sites/{attr:name}"
  azurerm_linux_web_app:
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
  azurerm_linux_web_app_slot:
    lookup_id: "{attr:app_service_id}/slots/{attr:name}"
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
  azurerm_log_analytics_linked_service:
    id_if:
      read_access_id: "{attr:workspace_id}/linkedServices/Automation"
      write_access_id: "{attr:workspace_id}/linkedServices/Cluster"
    name_field: null
    assigned: drop
    external_name: "{service}"
    vars:
      service: {from: "{attr:id}", capture: "[^/]+$"}
  azurerm_log_analytics_linked_storage_account:
    lookup_id: "{workspace_subscription}/resourceGroups/{attr:resource_group_name}/providers/Microsoft.OperationalInsights/workspaces/{workspace}/linkedStorageAccounts/{attr:data_source_type}"
    vars:
      workspace: {from: "{workspace_new}{workspace_old}", capture: "(?i)/workspaces/([^/]+)$"}
      workspace_new: {from: "{attr:workspace_id}", default: ""}
      workspace_old: {from: "{attr:workspace_resource_id}", default: ""}
      workspace_subscription: {from: "{workspace_new}{workspace_old}", capture: "(?i)^/subscriptions/[^/]+"}
  azurerm_log_analytics_query_pack_query:
    lookup_id: "{subscription}{parent_path}/queries/{attr:name}"
    vars:
      parent_path: {from: "{attr:query_pack_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_log_analytics_solution:
    lookup_id: "{group}/providers/Microsoft.OperationsManagement/solutions/{attr:solution_name}({attr:workspace_name})"
  azurerm_logic_app_integration_account:
    lookup_id: "{group}/providers/Microsoft.Logic/integrationAccounts/{attr:name}"
  azurerm_logic_app_integration_account_batch_configuration:
    lookup_id: "{group}/providers/Microsoft.Logic/integrationAccounts/{attr:integration_account_name}/batchConfigurations/{attr:name}"
  azurerm_logic_app_trigger_custom:
    sensitive: [callback_url]
  azurerm_logic_app_trigger_http_request:
    sensitive: [callback_url]
  azurerm_machine_learning_compute_cluster:
    lookup_id: "{attr:machine_learning_workspace_id}/computes/{attr:name}"
  azurerm_maintenance_assignment_dedicated_host:
    lookup_id: "{attr:dedicated_host_id}/providers/Microsoft.Maintenance/configurationAssignments/{configuration}"
    vars:
      configuration: {from: "{attr:maintenance_configuration_id}", capture: "(?i)/maintenanceConfigurations/([^/]+)$"}
  azurerm_maintenance_assignment_virtual_machine:
    id: "{attr:virtual_machine_id}/providers/Microsoft.Maintenance/configurationAssignments/{configuration}"
    vars:
      configuration: {from: "{attr:maintenance_configuration_id}", capture: "[^/]+$"}
  azurerm_management_group_subscription_association:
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
      subscription_id: {to: azurerm_subscription.subscription_id, prefix: "/subscriptions/"}
  azurerm_management_lock:
    lookup_id: "{attr:scope}/providers/Microsoft.Authorization/locks/{attr:name}"
  azurerm_marketplace_agreement:
    lookup_id: "{subscription}/providers/Microsoft.MarketplaceOrdering/agreements/{attr:publisher}/offers/{attr:offer}/plans/{attr:plan}"
  azurerm_mongo_cluster:
    ignore_changes:
      administrator_username: {when: {create_mode: GeoReplica}}
      compute_tier: {when: {create_mode: GeoReplica}}
      high_availability_mode: {when: {create_mode: GeoReplica}}
      preview_features: {when: {create_mode: GeoReplica}}
      shard_count: {when: {create_mode: GeoReplica}}
      storage_size_in_gb: {when: {create_mode: GeoReplica}}
      version: {when: {create_mode: GeoReplica}}
  azurerm_monitor_activity_log_alert:
    lookup_id: "{group}/providers/Microsoft.Insights/activityLogAlerts/{attr:name}"
  azurerm_monitor_autoscale_setting:
    lookup_id: "{group}/providers/Microsoft.Insights/autoScaleSettings/{attr:name}"
  azurerm_monitor_diagnostic_setting:
    lookup_id: "{attr:target_resource_id}|{attr:name}"
  azurerm_monitor_scheduled_query_rules_alert:
    lookup_id: "{group}/providers/Microsoft.Insights/scheduledQueryRules/{attr:name}"
  azurerm_monitor_scheduled_query_rules_alert_v2:
    vars:
      frequency: {from: "{attr:evaluation_frequency}", table: {PT60M: PT1H, PT24H: P1D}}
      window: {from: "{attr:window_duration}", table: {PT60M: PT1H, PT24H: P1D}}
    ignore_changes:
      evaluation_frequency: {reads_as: "{frequency}"}
      window_duration: {reads_as: "{window}"}
  azurerm_monitor_scheduled_query_rules_log:
    lookup_id: "{group}/providers/Microsoft.Insights/scheduledQueryRules/{attr:name}"
  azurerm_monitor_smart_detector_alert_rule:
    lookup_id: "{group}/providers/Microsoft.AlertsManagement/smartDetectorAlertRules/{attr:name}"
  azurerm_mssql_database_extended_auditing_policy:
    always_exists: true
  azurerm_mssql_database_vulnerability_assessment_rule_baseline:
    lookup_id: "{server}/databases/{attr:database_name}/vulnerabilityAssessments/{assessment}/rules/{attr:rule_id}/baselines/{baseline}"
    vars:
      assessment: {from: "{attr:server_vulnerability_assessment_id}", capture: "(?i)/vulnerabilityAssessments/([^/]+)$"}
      baseline: {from: "{attr:baseline_name}", default: default}
      server: {from: "{attr:server_vulnerability_assessment_id}", capture: "(?i)^(.+)/vulnerabilityAssessments/[^/]+$"}
  azurerm_mssql_job_agent:
    lookup_id: "{server}/jobAgents/{attr:name}"
    vars:
      server: {from: "{attr:database_id}", capture: "(?i)^(.+)/databases/[^/]+$"}
  azurerm_mssql_managed_instance_failover_group:
    id: "{parent_group}/providers/Microsoft.Sql/locations/{attr:location|lower|no_spaces}/instanceFailoverGroups/{external_name}"
    vars:
      parent_group: {from: "{attr:managed_instance_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
  azurerm_mssql_managed_instance_transparent_data_encryption:
    always_exists: true
  azurerm_mssql_managed_instance_vulnerability_assessment:
    always_exists: true
  azurerm_mssql_server:
    connection_keys:
      endpoint: "{attr:fully_qualified_domain_name}"
      password: "{attr:administrator_login_password}"
      username: "{attr:administrator_login}@{attr:name}"
  azurerm_mssql_server_microsoft_support_auditing_policy:
    always_exists: true
  azurerm_mssql_server_security_alert_policy:
    id: "{group}/providers/Microsoft.Sql/servers/{attr:server_name}/securityAlertPolicies/Default"
    always_exists: true
  azurerm_mssql_server_transparent_data_encryption:
    always_exists: true
  azurerm_mssql_server_vulnerability_assessment:
    lookup_id: "{server}/vulnerabilityAssessments/default"
    always_exists: true
    vars:
      server: {from: "{attr:server_security_alert_policy_id}", capture: "(?i)^(.+)/securityAlertPolicies/[^/]+$"}
  azurerm_mysql_flexible_server_configuration:
    always_exists: true
  azurerm_nat_gateway_public_ip_association:
    lookup_id: "{attr:nat_gateway_id}|{attr:public_ip_address_id}"
  azurerm_nat_gateway_public_ip_prefix_association:
    lookup_id: "{attr:nat_gateway_id}|{attr:public_ip_prefix_id}"
  azurerm_network_interface_application_security_group_association:
    lookup_id: "{attr:network_interface_id}|{attr:application_security_group_id}"
  azurerm_network_interface_backend_address_pool_association:
    lookup_id: "{attr:network_interface_id}/ipConfigurations/{attr:ip_configuration_name}|{attr:backend_address_pool_id}"
  azurerm_network_interface_nat_rule_association:
    lookup_id: "{attr:network_interface_id}/ipConfigurations/{attr:ip_configuration_name}|{attr:nat_rule_id}"
  azurerm_network_manager_management_group_connection:
    ignore_changes:
      network_manager_id: {}
  azurerm_pim_active_role_assignment:
    lookup_id: "{attr:scope}|{attr:role_definition_id}|{attr:principal_id}"
  azurerm_pim_eligible_role_assignment:
    lookup_id: "{attr:scope}|{attr:role_definition_id}|{attr:principal_id}"
  azurerm_policy_definition:
    id: "{subscription}/providers/Microsoft.Authorization/policyDefinitions/{external_name}"
    id_if:
      management_group_id: "{attr:management_group_id}/providers/Microsoft.Authorization/policyDefinitions/{external_name}"
  azurerm_policy_set_definition:
    id: "{subscription}/providers/Microsoft.Authorization/policySetDefinitions/{external_name}"
    id_if:
      management_group_id: "{attr:management_group_id}/providers/Microsoft.Authorization/policySetDefinitions/{external_name}"
  azurerm_portal_dashboard:
    lookup_id: "{group}/providers/Microsoft.Portal/dashboards/{attr:name}"
  azurerm_postgresql_configuration:
    lookup_id: "{group}/providers/Microsoft.DBforPostgreSQL/servers/{attr:server_name}/configurations/{attr:name}"
    always_exists: true
  azurerm_postgresql_flexible_server:
    connection_keys:
      endpoint: "{attr:fqdn}"
      password: "{attr:administrator_password}"
      port: "5432"
      username: "{attr:administrator_login}@{attr:name}"
    generated_passwords:
      administrator_password: auto_generate_password
    ignored_fields: drop
  azurerm_postgresql_flexible_server_backup:
    lookup_id: "{subscription}{parent_path}/backups/{attr:name}"
    vars:
      parent_path: {from: "{attr:server_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_postgresql_flexible_server_configuration:
    lookup_id: "{subscription}{parent_path}/configurations/{attr:name}"
    always_exists: true
    vars:
      parent_path: {from: "{attr:server_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_postgresql_flexible_server_virtual_endpoint:
    lookup_id: "{attr:source_server_id}/virtualEndpoints/{attr:name}|{attr:replica_server_id}/virtualEndpoints/{attr:name}"
  azurerm_postgresql_server:
    connection_keys:
      endpoint: "{attr:fqdn}"
      password: "{attr:administrator_login_password}"
      port: "5432"
      username: "{attr:administrator_login}@{attr:name}"
  azurerm_postgresql_server_key:
    lookup_id: "{attr:server_id}/keys/{key_vault}_{key}_{key_version}"
    vars:
      key: {from: "{attr:key_vault_key_id}", capture: "^https://[^/]+/[^/]+/([^/]+)/[^/]+/?$"}
      key_vault: {from: "{attr:key_vault_key_id}", capture: "^https://([^./]+)\\."}
      key_version: {from: "{attr:key_vault_key_id}", capture: "^https://[^/]+/[^/]+/[^/]+/([^/]+)/?$"}
  azurerm_private_endpoint_application_security_group_association:
    lookup_id: "{attr:private_endpoint_id}|{attr:application_security_group_id}"
  azurerm_redis_linked_server:
    id: "{group}/providers/Microsoft.Cache/redis/{attr:target_redis_cache_name}/linkedServers/{cache}"
    vars:
      cache: {from: "{attr:linked_redis_cache_id}", capture: "[^/]+$"}
  azurerm_relay_hybrid_connection:
    lookup_id: "{group}/providers/Microsoft.Relay/namespaces/{attr:relay_namespace_name}/hybridConnections/{attr:name}"
  azurerm_resource_deployment_script_azure_cli:
    lookup_id: "{group}/providers/Microsoft.Resources/deploymentScripts/{attr:name}"
  azurerm_resource_deployment_script_azure_power_shell:
    lookup_id: "{group}/providers/Microsoft.Resources/deploymentScripts/{attr:name}"
  azurerm_resource_group_cost_management_export:
    id: "{attr:resource_group_id}/providers/Microsoft.CostManagement/exports/{external_name}"
  azurerm_resource_policy_assignment:
    lookup_id: "{attr:resource_id}/providers/Microsoft.Authorization/policyAssignments/{attr:name}"
  azurerm_resource_policy_exemption:
    lookup_id: "{attr:resource_id}/providers/Microsoft.Authorization/policyExemptions/{attr:name}"
  azurerm_resource_policy_remediation:
    lookup_id: "{attr:resource_id}/providers/Microsoft.PolicyInsights/remediations/{attr:name}"
  azurerm_role_assignment:
    lookup_id: "{attr:scope}/providers/Microsoft.Authorization/roleAssignments/{attr:name}{not_delegated}"
    vars:
      not_delegated: {from: "{attr:delegated_managed_identity_resource_id}", capture: "^$", default: ""}
  azurerm_role_definition:
    lookup_id: "{scope_subscription}/providers/Microsoft.Authorization/roleDefinitions/{attr:role_definition_id}|{attr:scope}"
    vars:
      scope_subscription: {from: "{attr:scope}", capture: "^((?:/subscriptions/[^/]+)?)"}
  azurerm_search_service:
    sensitive: [query_keys.key]
  azurerm_security_center_assessment:
    lookup_id: "{attr:target_resource_id}/providers/Microsoft.Security/assessments/{policy}"
    vars:
      policy: {from: "{attr:assessment_policy_id}", capture: "(?i)/assessmentMetadata/([^/]+)$"}
  azurerm_security_center_auto_provisioning:
    always_exists: true
  azurerm_security_center_contact:
    id_if:
      name: "{subscription}/providers/Microsoft.Security/securityContacts/{attr:name}"
  azurerm_security_center_setting:
    lookup_id: "{subscription}/providers/Microsoft.Security/settings/{attr:setting_name}"
    always_exists: true
  azurerm_security_center_storage_defender:
    lookup_id: "{attr:storage_account_id}"
  azurerm_security_center_subscription_pricing:
    lookup_id: "{subscription}/providers/Microsoft.Security/pricings/{plan}"
    always_exists: true
    vars:
      plan: {from: "{attr:resource_type}", default: VirtualMachines}
  azurerm_sentinel_alert_rule_fusion:
    lookup_id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/alertRules/{rule}"
    always_exists: true
    vars:
      rule: {from: "{attr:name}", default: BuiltInFusion}
  azurerm_sentinel_alert_rule_machine_learning_behavior_analytics:
    lookup_id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/alertRules/{attr:name}"
  azurerm_sentinel_automation_rule:
    lookup_id: "{attr:log_analytics_workspace_id}/providers/Microsoft.SecurityInsights/automationRules/{attr:name}"
  azurerm_sentinel_log_analytics_workspace_onboarding:
    lookup_id: "{attr:workspace_id}/providers/Microsoft.SecurityInsights/onboardingStates/default"
  azurerm_signalr_service_network_acl:
    lookup_id: "{attr:signalr_service_id}"
    always_exists: true
  azurerm_signalr_shared_private_link_resource:
    lookup_id: "{subscription}{parent_path}/sharedPrivateLinkResources/{attr:name}"
    vars:
      parent_path: {from: "{attr:signalr_service_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_site_recovery_network_mapping:
    lookup_id: "{group}/providers/Microsoft.RecoveryServices/vaults/{attr:recovery_vault_name}/replicationFabrics/{attr:source_recovery_fabric_name}/replicationNetworks/{network}/replicationNetworkMappings/{attr:name}"
    vars:
      network: {from: "{attr:source_network_id}", capture: "(?i)/virtualNetworks/([^/]+)$"}
  azurerm_source_control_token:
    lookup_id: "/providers/Microsoft.Web/sourceControls/{attr:type}"
    always_exists: true
  azurerm_spring_cloud_accelerator:
    lookup_id: "{attr:spring_cloud_service_id}/applicationAccelerators/{attr:name}"
  azurerm_spring_cloud_active_deployment:
    lookup_id: "{attr:spring_cloud_app_id}"
  azurerm_spring_cloud_api_portal_custom_domain:
    lookup_id: "{subscription}{parent_path}/domains/{attr:name}"
    vars:
      parent_path: {from: "{attr:spring_cloud_api_portal_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_spring_cloud_builder:
    lookup_id: "{subscription}{parent_path}/buildServices/default/builders/{attr:name}"
    vars:
      parent_path: {from: "{attr:spring_cloud_service_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_spring_cloud_connection:
    lookup_id: "{attr:spring_cloud_id}/providers/Microsoft.ServiceLinker/linkers/{attr:name}"
  azurerm_spring_cloud_custom_domain:
    lookup_id: "{attr:spring_cloud_app_id}/domains/{attr:name}"
  azurerm_spring_cloud_dev_tool_portal:
    lookup_id: "{parent_group}/providers/Microsoft.AppPlatform/Spring/{service}/DevToolPortals/{attr:name}"
    vars:
      parent_group: {from: "{attr:spring_cloud_service_id}", capture: "(?i)^/subscriptions/[^/]+/resourceGroups/[^/]+"}
      service: {from: "{attr:spring_cloud_service_id}", capture: "(?i)/spring/([^/]+)$"}
  azurerm_spring_cloud_gateway_custom_domain:
    lookup_id: "{subscription}{parent_path}/domains/{attr:name}"
    vars:
      parent_path: {from: "{attr:spring_cloud_gateway_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_storage_account_network_rules:
    lookup_id: "{attr:storage_account_id}"
    always_exists: true
  azurerm_storage_blob:
    id: "https://{attr:storage_account_name}.blob.{storage_domain}/{attr:storage_container_name}/{external_name}"
    refs:
      storage_container_id: azurerm_storage_container.id
  azurerm_storage_blob_inventory_policy:
    lookup_id: "{subscription}{parent_path}"
    vars:
      parent_path: {from: "{attr:storage_account_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
  azurerm_storage_container:
    id: "{attr:storage_account_id}/blobServices/default/containers/{external_name}"
    id_if:
      storage_account_name: "https://{attr:storage_account_name}.blob.{storage_domain}/{external_name}"
  azurerm_storage_container_immutability_policy:
    refs:
      storage_container_resource_manager_id: azurerm_storage_container.resource_manager_id
  azurerm_storage_data_lake_gen2_filesystem:
    id: "https://{storage_account}.dfs.{storage_domain}/{external_name}"
  azurerm_storage_data_lake_gen2_path:
    lookup_id: "https://{storage_account}.dfs.{storage_domain}/{attr:filesystem_name}/{plain_path}"
    vars:
      plain_path: {from: "{attr:path}", capture: "^[^/?#%][^?#%]*$"}
  azurerm_storage_queue:
    id: "{attr:storage_account_id}/queueServices/default/queues/{external_name}"
    id_if:
      storage_account_name: "https://{attr:storage_account_name}.queue.{storage_domain}/{external_name}"
  azurerm_storage_share:
    id: "{attr:storage_account_id}/fileServices/default/shares/{external_name}"
    id_if:
      storage_account_name: "https://{attr:storage_account_name}.file.{storage_domain}/{external_name}"
  azurerm_storage_share_directory:
    refs:
      storage_share_id: azurerm_storage_share.url
  azurerm_storage_table:
    lookup_id: "https://{attr:storage_account_name}.table.{storage_domain}/Tables('{attr:name}')"
  azurerm_storage_table_entity:
    lookup_id: "{endpoint}/{table}(PartitionKey='{partition}',RowKey='{row}')"
    vars:
      endpoint: {from: "{attr:storage_table_id}", capture: "^https://[^/]+"}
      partition: {from: "{attr:partition_key}", capture: "^[A-Za-z0-9._~:@-]+$"}
      row: {from: "{attr:row_key}", capture: "^[A-Za-z0-9._~:@-]+$"}
      table: {from: "{attr:storage_table_id}", capture: "/Tables\\('([^']+)'\\)$"}
  azurerm_stream_analytics_function_javascript_uda:
    id: "{attr:stream_analytics_job_id}/functions/{external_name}"
  azurerm_stream_analytics_output_blob:
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{external_name}"
  azurerm_stream_analytics_output_function:
    id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{external_name}"
  azurerm_stream_analytics_output_mssql:
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{attr:name}"
  azurerm_stream_analytics_output_powerbi:
    id: "{attr:stream_analytics_job_id}/outputs/{external_name}"
  azurerm_stream_analytics_output_servicebus_queue:
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{attr:name}"
  azurerm_stream_analytics_output_servicebus_topic:
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/outputs/{attr:name}"
  azurerm_stream_analytics_reference_input_blob:
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
  azurerm_stream_analytics_stream_input_blob:
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
  azurerm_stream_analytics_stream_input_eventhub:
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
  azurerm_stream_analytics_stream_input_iothub:
    lookup_id: "{group}/providers/Microsoft.StreamAnalytics/streamingJobs/{attr:stream_analytics_job_name}/inputs/{attr:name}"
  azurerm_subnet_nat_gateway_association:
    lookup_id: "{attr:subnet_id}"
  azurerm_subnet_network_security_group_association:
    lookup_id: "{attr:subnet_id}"
  azurerm_subnet_route_table_association:
    lookup_id: "{attr:subnet_id}"
  azurerm_subscription_cost_management_export:
    lookup_id: "{attr:subscription_id}/providers/Microsoft.CostManagement/exports/{attr:name}"
    refs:
      subscription_id: {to: azurerm_subscription.subscription_id, prefix: "/subscriptions/"}
  azurerm_synapse_integration_runtime_self_hosted:
    sensitive: [authorization_key_primary, authorization_key_secondary]
  azurerm_synapse_managed_private_endpoint:
    lookup_id: "{attr:synapse_workspace_id}/managedVirtualNetworks/default/managedPrivateEndpoints/{attr:name}"
  azurerm_synapse_sql_pool_extended_auditing_policy:
    always_exists: true
  azurerm_synapse_sql_pool_security_alert_policy:
    always_exists: true
  azurerm_synapse_workspace_aad_admin:
    id: "{attr:synapse_workspace_id}/administrators/activeDirectory"
    assigned: drop
    external_name: activeDirectory
  azurerm_synapse_workspace_extended_auditing_policy:
    always_exists: true
  azurerm_synapse_workspace_security_alert_policy:
    always_exists: true
  azurerm_synapse_workspace_sql_aad_admin:
    lookup_id: "{attr:synapse_workspace_id}/sqlAdministrators/activeDirectory"
  azurerm_synapse_workspace_vulnerability_assessment:
    lookup_id: "{workspace}/vulnerabilityAssessments/default"
    always_exists: true
    vars:
      workspace: {from: "{attr:workspace_security_alert_policy_id}", capture: "(?i)^(.+)/securityAlertPolicies/[^/]+$"}
  azurerm_user_assigned_identity:
    lookup_id: "{group}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/{attr:name}"
  azurerm_virtual_desktop_host_pool_registration_info:
    lookup_id: "{attr:hostpool_id}/registrationInfo/default"
  azurerm_virtual_desktop_workspace_application_group_association:
    lookup_id: "{attr:workspace_id}|{attr:application_group_id}"
  azurerm_virtual_machine_data_disk_attachment:
    lookup_id: "{attr:virtual_machine_id}/dataDisks/{disk}"
    vars:
      disk: {from: "{attr:managed_disk_id}", capture: "(?i)/disks/([^/]+)$"}
  azurerm_virtual_network:
    max_one: [subnet.delegation, subnet.delegation.service_delegation]
  azurerm_virtual_network_dns_servers:
    id: "{attr:virtual_network_id}/dnsServers/default"
    always_exists: true
  azurerm_vpn_gateway_connection:
    sensitive_in_status: [vpn_link.shared_key]
  azurerm_web_app_hybrid_connection:
    lookup_id: "{attr:web_app_id}/hybridConnectionNamespaces/{namespace}/relays/{relay}"
    vars:
      namespace: {from: "{attr:relay_id}", capture: "(?i)/namespaces/([^/]+)/hybridConnections/[^/]+$"}
      relay: {from: "{attr:relay_id}", capture: "(?i)/hybridConnections/([^/]+)$"}
  azurerm_web_pubsub:
    lookup_id: "{group}/providers/Microsoft.SignalRService/webPubSub/{attr:name}"
  azurerm_web_pubsub_hub:
    lookup_id: "{subscription}{parent_path}/hubs/{attr:name}"
    vars:
      parent_path: {from: "{attr:web_pubsub_id}", capture: "(?i)^/subscriptions/[^/]+(/.+)$"}
    absent_error: "\"Hub \\(.*\\)\" was not found"
  azurerm_web_pubsub_network_acl:
    lookup_id: "{attr:web_pubsub_id}"
    always_exists: true
  azurerm_windows_web_app:
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
  azurerm_windows_web_app_slot:
    field_names:
      logs.http_logs.azure_blob_storage.sas_url: sasurlSecretRef
