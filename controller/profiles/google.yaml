# The groups, kinds, ID patterns and references here describe the API of Crossplane's provider-upjet-gcp
# (https://github.com/crossplane-contrib/provider-upjet-gcp, Apache-2.0), so that its manifests keep working.
format: 1
provider: google
also_by_rule: true

api:
  group: gcp.upbound.io
  namespaced_group: gcp.m.upbound.io
  category: gcp
  version: v1beta1

settings:
  sensitive: [access_token, credentials, external_credentials.identity_token]
  untrusted:
    safe: [billing_project, default_labels, impersonate_service_account, project, region, user_project_override, zone]
    needs_one_of: [access_token, credentials]
    must_match:
      access_token: '^ya29\.[\w.-]+$'
      # A service account's key and no other JSON, since other types name a file or a URL to take a token from.
      credentials: >-
        (?x)^\s*\{(\s*(
        "type"\s*:\s*"service_account"
        |"(project_id|private_key_id|private_key|client_email|client_id|auth_uri|auth_provider_x509_cert_url|client_x509_cert_url)"\s*:\s*"([^"\\]|\\.)*"
        |"token_uri"\s*:\s*"https://(oauth2\.googleapis\.com|accounts\.google\.com/o/oauth2)/token"
        |"universe_domain"\s*:\s*"googleapis\.com"
        )\s*,?)+\s*\}\s*$

provider_config:
  fields:
    billingProject: billing_project
    credentials.impersonateServiceAccount.name: {to: impersonate_service_account, source: ImpersonateServiceAccount}
    credentials.secretRef: {to: access_token, source: AccessToken}
    projectID: project
    userProjectOverride: user_project_override
  ignored_fields: [reconciliationPolicy]
  refused_fields:
    credentials.upbound: put the federation's credential configuration in a Secret, and use the source Secret
  sources:
    None: {ambient: true}
    Secret: {}
    AccessToken: {}
    Environment: {}
    Filesystem: {}
    InjectedIdentity: {ambient: true}
    ImpersonateServiceAccount: {ambient: true}
  credentials:
    other_json: credentials
  sign_in:
    # With none, the provider turns to the bridge's environment, and then to the metadata server.
    needs_one_of: [access_token, credentials, external_credentials]
    exclusive: [access_token, credentials]
    trim: [access_token, credentials]

vars:
  project: {from: "{attr:project}", otherwise: "{provider:project}"}

# From here on, `make profile` writes this file. Corrections go into its overlay.
resources:
  google_access_context_manager_access_level:
    kind: accesscontextmanager/AccessLevel
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_access_context_manager_access_level_condition:
    kind: accesscontextmanager/AccessLevelCondition
    versions: {v1beta2: object}
    refs:
      access_level: google_access_context_manager_access_level.name
    status_only: [deletion_policy]

  google_access_context_manager_access_policy:
    kind: accesscontextmanager/AccessPolicy
    status_only: [deletion_policy]

  google_access_context_manager_access_policy_iam_member:
    kind: accesscontextmanager/AccessPolicyIAMMember
    versions: {v1beta2: object}

  google_access_context_manager_service_perimeter:
    kind: accesscontextmanager/ServicePerimeter
    versions: {v1beta2: object}
    refs:
      spec.access_levels: google_access_context_manager_access_level
      status.access_levels: google_access_context_manager_access_level
      status.ingress_policies.ingress_from.sources.access_level: google_access_context_manager_access_level.name
    status_only: [deletion_policy]

  google_access_context_manager_service_perimeter_resource:
    kind: accesscontextmanager/ServicePerimeterResource
    refs:
      perimeter_name: google_access_context_manager_service_perimeter.name
    status_only: [deletion_policy]

  google_active_directory_domain:
    kind: activedirectory/Domain
    status_only: [deletion_policy]

  google_alloydb_backup:
    kind: alloydb/Backup
    versions: {v1beta2: object}
    id: "projects/{project}/location/{attr:location}/backups/{external_name}"
    name_field: backup_id
    refs:
      cluster_name: google_alloydb_cluster.name
    status_only: [deletion_policy]

  google_alloydb_cluster:
    kind: alloydb/Cluster
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/clusters/{external_name}"
    name_field: cluster_id
    refs:
      network_config.network: google_compute_network.id
      restore_backup_source.backup_name: google_alloydb_backup.name
      restore_continuous_backup_source.cluster: google_alloydb_cluster.name
      secondary_config.primary_cluster_name: google_alloydb_cluster.name

  google_alloydb_instance:
    kind: alloydb/Instance
    versions: {v1beta2: object}
    id: "{attr:cluster}/{external_name}"
    name_field: instance_id
    refs:
      cluster: google_alloydb_cluster.name
      instance_type: google_alloydb_cluster.cluster_type
    status_only: [deletion_policy]

  google_apigee_addons_config:
    kind: apigee/AddonsConfig
    refs:
      org: google_apigee_organization.name
    status_only: [deletion_policy]

  google_apigee_endpoint_attachment:
    kind: apigee/EndpointAttachment
    id: "{attr:org_id}/endpointAttachments/{external_name}"
    name_field: endpoint_attachment_id
    refs:
      service_attachment: google_compute_service_attachment.id
    status_only: [deletion_policy]

  google_apigee_env_keystore:
    kind: apigee/EnvKeystore
    id: "{attr:env_id}/keystores/{external_name}"
    refs:
      env_id: google_apigee_environment.id
    status_only: [deletion_policy]

  google_apigee_env_references:
    kind: apigee/EnvReferences
    id: "{attr:env_id}/references/{external_name}"
    refs:
      env_id: google_apigee_environment.id
    status_only: [deletion_policy]

  google_apigee_envgroup:
    kind: apigee/Envgroup
    id: "{attr:org_id}/envgroups/{external_name}"
    refs:
      org_id: google_apigee_organization.id
    status_only: [deletion_policy]

  google_apigee_envgroup_attachment:
    kind: apigee/EnvgroupAttachment
    refs:
      envgroup_id: google_apigee_envgroup.id
      environment: google_apigee_environment
    status_only: [deletion_policy]

  google_apigee_environment:
    kind: apigee/Environment
    versions: {v1beta2: object}
    id: "{attr:org_id}/environments/{external_name}"
    refs:
      org_id: google_apigee_organization.id
    status_only: [deletion_policy]

  google_apigee_environment_iam_member:
    kind: apigee/EnvironmentIAMMember
    versions: {v1beta2: object}

  google_apigee_instance:
    kind: apigee/Instance
    id: "{attr:org_id}/instances/{external_name}"
    refs:
      disk_encryption_key_name: google_kms_crypto_key.id
      org_id: google_apigee_organization.id
    status_only: [deletion_policy]

  google_apigee_instance_attachment:
    kind: apigee/InstanceAttachment
    refs:
      environment: google_apigee_environment
      instance_id: google_apigee_instance.id
    status_only: [deletion_policy]

  google_apigee_keystores_aliases_key_cert_file:
    kind: apigee/KeystoresAliasesKeyCertFile
    id: "organizations/{attr:org_id}/environments/{attr:environment}/keystores/{attr:keystore}/aliases/{external_name}"
    name_field: alias
    refs:
      org_id: google_apigee_organization.name

  google_apigee_nat_address:
    kind: apigee/NATAddress
    id: "{attr:instance_id}/natAddresses/{external_name}"
    refs:
      instance_id: google_apigee_instance.id
    status_only: [deletion_policy]

  google_apigee_organization:
    kind: apigee/Organization
    versions: {v1beta2: object}
    refs:
      authorized_network: google_compute_network.id
      runtime_database_encryption_key_name: google_kms_crypto_key.id
    status_only: [deletion_policy]

  google_apigee_sync_authorization:
    kind: apigee/SyncAuthorization
    id: "organizations/{attr:name}/syncAuthorization"
    refs:
      name: google_apigee_organization.name

  google_apigee_target_server:
    kind: apigee/TargetServer
    id: "{attr:env_id}/targetservers/{external_name}"
    refs:
      env_id: google_apigee_environment.id
    status_only: [deletion_policy]

  google_app_engine_application:
    kind: appengine/Application
    versions: {v1beta2: object}
    refs:
      project: google_project.project_id

  google_app_engine_application_url_dispatch_rules:
    kind: appengine/ApplicationURLDispatchRules
    id: "{project}"
    refs:
      dispatch_rules.service: google_app_engine_standard_app_version.service
    status_only: [deletion_policy]

  google_app_engine_firewall_rule:
    kind: appengine/FirewallRule
    refs:
      project: google_app_engine_application.project
    status_only: [deletion_policy]

  google_app_engine_service_network_settings:
    kind: appengine/ServiceNetworkSettings
    versions: {v1beta2: object}
    refs:
      service: google_app_engine_standard_app_version.service

  google_app_engine_standard_app_version:
    kind: appengine/StandardAppVersion
    versions: {v1beta2: object}
    id: "apps/{project}/services/{attr:service}/versions/{external_name}"
    name_field: version_id
    refs:
      service_account: google_service_account.email
    status_only: [deletion_policy]

  google_artifact_registry_repository:
    kind: artifact/RegistryRepository
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/repositories/{external_name}"
    name_field: repository_id
    refs:
      remote_repository_config.common_repository.uri: google_artifact_registry_repository.id
      remote_repository_config.upstream_credentials.username_password_credentials.password_secret_version: google_secret_manager_secret_version.name
      virtual_repository_config.upstream_policies.repository: google_artifact_registry_repository.id
    status_only: [deletion_policy]

  google_artifact_registry_repository_iam_member:
    kind: artifact/RegistryRepositoryIAMMember
    versions: {v1beta2: object}

  google_beyondcorp_app_connection:
    kind: beyondcorp/AppConnection
    versions: {v1beta2: object}
    refs:
      connectors: google_beyondcorp_app_connector.id
      gateway.app_gateway: google_beyondcorp_app_gateway.id
    status_only: [deletion_policy]

  google_beyondcorp_app_connector:
    kind: beyondcorp/AppConnector
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/appConnectors/{external_name}"
    refs:
      principal_info.service_account.email: google_service_account.email
    status_only: [deletion_policy]

  google_beyondcorp_app_gateway:
    kind: beyondcorp/AppGateway
    id: "projects/{project}/locations/{attr:region}/appGateways/{external_name}"
    status_only: [deletion_policy]

  google_bigquery_analytics_hub_data_exchange:
    kind: bigquery/AnalyticsHubDataExchange
    no_late_init: [sharing_environment_config]
    status_only: [deletion_policy]

  google_bigquery_analytics_hub_data_exchange_iam_member:
    kind: bigquery/AnalyticsHubDataExchangeIAMMember
    versions: {v1beta2: object}
    refs:
      data_exchange_id: google_bigquery_analytics_hub_data_exchange

  google_bigquery_analytics_hub_listing:
    kind: bigquery/AnalyticsHubListing
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/dataExchanges/{attr:data_exchange_id}/listings/{external_name}"
    name_field: listing_id
    refs:
      bigquery_dataset.dataset: google_bigquery_dataset.id
      bigquery_dataset.selected_resources.routine: google_bigquery_routine.id
      bigquery_dataset.selected_resources.table: google_bigquery_table.id
      data_exchange_id: google_bigquery_analytics_hub_data_exchange.data_exchange_id
      pubsub_topic.topic: google_pubsub_topic.id
    status_only: [deletion_policy]

  google_bigquery_analytics_hub_listing_subscription:
    kind: bigquery/AnalyticsHubListingSubscription
    refs:
      data_exchange_id: google_bigquery_analytics_hub_data_exchange.data_exchange_id
      destination_dataset.dataset_reference.project_id: google_bigquery_dataset.project
      listing_id: google_bigquery_analytics_hub_listing
    status_only: [deletion_policy]

  google_bigquery_connection:
    kind: bigquery/Connection
    versions: {v1beta2: object}
    refs:
      cloud_sql.credential.username: google_sql_user
      cloud_sql.database: google_sql_database
      cloud_sql.instance_id: google_sql_database_instance.connection_name
      spark.spark_history_server_config.dataproc_cluster: google_dataproc_cluster.id
    status_only: [deletion_policy]

  google_bigquery_data_transfer_config:
    kind: bigquery/DataTransferConfig
    versions: {v1beta2: object}
    refs:
      destination_dataset_id: google_bigquery_dataset
      encryption_configuration.kms_key_name: google_kms_crypto_key.id
    status_only: [deletion_policy]

  google_bigquery_dataset:
    kind: bigquery/Dataset
    versions: {v1beta2: object}
    id: "projects/{project}/datasets/{external_name}"
    name_field: dataset_id
    refs:
      access.dataset.dataset.dataset_id: google_bigquery_dataset
      access.routine.dataset_id: google_bigquery_routine.dataset_id
      access.routine.project_id: google_bigquery_routine.project
      access.routine.routine_id: google_bigquery_routine
      access.user_by_email: google_service_account.email
      default_encryption_configuration.kms_key_name: google_kms_crypto_key.id
    status_only: [deletion_policy]

  google_bigquery_dataset_access:
    kind: bigquery/DatasetAccess
    versions: {v1beta2: object}
    refs:
      dataset.dataset.dataset_id: google_bigquery_dataset
      dataset_id: google_bigquery_dataset
      routine.dataset_id: google_bigquery_routine.dataset_id
      routine.project_id: google_bigquery_routine.project
      routine.routine_id: google_bigquery_routine
      user_by_email: google_service_account.email
      view.dataset_id: google_bigquery_dataset
      view.table_id: google_bigquery_table
    status_only: [deletion_policy]

  google_bigquery_dataset_iam_binding:
    kind: bigquery/DatasetIAMBinding
    versions: {v1beta2: object}
    id: "{attr:dataset_id} {attr:role}"
    refs:
      dataset_id: google_bigquery_dataset

  google_bigquery_dataset_iam_member:
    kind: bigquery/DatasetIAMMember
    versions: {v1beta2: object}
    id: "{attr:dataset_id} {attr:role} {attr:member}"
    refs:
      dataset_id: google_bigquery_dataset

  google_bigquery_dataset_iam_policy:
    kind: bigquery/DatasetIAMPolicy
    id: "{attr:dataset_id}"
    refs:
      dataset_id: google_bigquery_dataset

  google_bigquery_job:
    kind: bigquery/Job
    versions: {v1beta2: object}
    refs:
      copy.destination_table.dataset_id: google_bigquery_dataset
      copy.destination_table.table_id: google_bigquery_table.id
      copy.source_tables.dataset_id: google_bigquery_table.dataset_id
      copy.source_tables.project_id: google_bigquery_table.project
      copy.source_tables.table_id: google_bigquery_table
      extract.source_table.dataset_id: google_bigquery_dataset
      extract.source_table.table_id: google_bigquery_table.id
      load.destination_table.dataset_id: google_bigquery_dataset
      load.destination_table.table_id: google_bigquery_table.id
      query.default_dataset.dataset_id: google_bigquery_dataset.id
      query.destination_table.dataset_id: google_bigquery_dataset
      query.destination_table.table_id: google_bigquery_table.id

  google_bigquery_reservation:
    kind: bigquery/Reservation
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/reservations/{external_name}"
    status_only: [deletion_policy]

  google_bigquery_reservation_assignment:
    kind: bigquery/ReservationAssignment
    id: "{attr:reservation}/assignments/{external_name}"
    assigned: true
    refs:
      reservation: google_bigquery_reservation.id
    status_only: [deletion_policy]

  google_bigquery_routine:
    kind: bigquery/Routine
    versions: {v1beta2: object}
    id: "{attr:dataset_id}/routines/{external_name}"
    name_field: routine_id
    refs:
      dataset_id: google_bigquery_dataset
      remote_function_options.connection: google_bigquery_connection.name
      spark_options.connection: google_bigquery_connection.name
    status_only: [deletion_policy]

  google_bigquery_table:
    kind: bigquery/Table
    versions: {v1beta2: object}
    id: "{project}/{attr:dataset_id}/{external_name}"
    name_field: table_id
    refs:
      dataset_id: google_bigquery_dataset
    status_only: [deletion_policy]

  google_bigquery_table_iam_binding:
    kind: bigquery/TableIAMBinding
    versions: {v1beta2: object}
    refs:
      dataset_id: google_bigquery_dataset
      table_id: google_bigquery_table

  google_bigquery_table_iam_member:
    kind: bigquery/TableIAMMember
    versions: {v1beta2: object}
    id: "projects/{project}/datasets/{attr:dataset_id}/tables/{attr:table_id} {attr:member}"
    refs:
      dataset_id: google_bigquery_dataset
      table_id: google_bigquery_table

  google_bigquery_table_iam_policy:
    kind: bigquery/TableIAMPolicy
    refs:
      dataset_id: google_bigquery_dataset
      table_id: google_bigquery_table

  google_bigtable_app_profile:
    kind: bigtable/AppProfile
    versions: {v1beta2: object}
    id: "projects/{project}/instances/{attr:instance}/appProfiles/{external_name}"
    name_field: app_profile_id
    refs:
      instance: google_bigtable_instance
    status_only: [deletion_policy]

  google_bigtable_gc_policy:
    kind: bigtable/GarbageCollectionPolicy
    versions: {v1beta2: object}
    refs:
      instance_name: google_bigtable_instance
      table: google_bigtable_table

  google_bigtable_instance:
    kind: bigtable/Instance
    versions: {v1beta2: object}
    id: "projects/{project}/instances/{external_name}"
    status_only: [deletion_policy]

  google_bigtable_instance_iam_binding:
    kind: bigtable/InstanceIAMBinding
    versions: {v1beta2: object}
    id: "projects/{project}/instances/{attr:instance} {attr:role}"

  google_bigtable_instance_iam_member:
    kind: bigtable/InstanceIAMMember
    versions: {v1beta2: object}
    id: "projects/{project}/instances/{attr:instance} {attr:role} {attr:member}"

  google_bigtable_instance_iam_policy:
    kind: bigtable/InstanceIAMPolicy
    id: "projects/{project}/instances/{attr:instance}"

  google_bigtable_table:
    kind: bigtable/Table
    id: "projects/{project}/instances/{attr:instance_name}/tables/{external_name}"
    refs:
      instance_name: google_bigtable_instance
    status_only: [deletion_policy]

  google_bigtable_table_iam_binding:
    kind: bigtable/TableIAMBinding
    versions: {v1beta2: object, v1beta3: object}
    namespaced_versions: {v1beta1: object, v1beta2: object}
    storage: v1beta2
    id: "projects/{project}/tables/{attr:table} {attr:role}"

  google_bigtable_table_iam_member:
    kind: bigtable/TableIAMMember
    versions: {v1beta2: object, v1beta3: object}
    namespaced_versions: {v1beta1: object, v1beta2: object}
    storage: v1beta2
    id: "projects/{project}/tables/{attr:table} {attr:role} {attr:member}"

  google_bigtable_table_iam_policy:
    kind: bigtable/TableIAMPolicy
    versions: {v1beta1: object, v1beta2: object}
    namespaced_versions: {v1beta1: object, v1beta2: object}
    storage: v1beta1
    id: "projects/{project}/instances/{attr:table}"

  google_binary_authorization_attestor:
    kind: binaryauthorization/Attestor
    versions: {v1beta2: object}
    id: "projects/{project}/attestors/{external_name}"
    refs:
      attestation_authority_note.note_reference: google_container_analysis_note
    status_only: [deletion_policy]

  google_binary_authorization_policy:
    kind: binaryauthorization/Policy
    versions: {v1beta2: object}
    id: "projects/{project}"
    refs:
      cluster_admission_rules.require_attestations_by: google_binary_authorization_attestor
      default_admission_rule.require_attestations_by: google_binary_authorization_attestor
    status_only: [deletion_policy]

  google_certificate_manager_certificate:
    kind: certificatemanager/Certificate
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/certificates/{external_name}"
    refs:
      managed.dns_authorizations: google_certificate_manager_dns_authorization.id
      managed.domains: google_certificate_manager_dns_authorization.domain
    status_only: [deletion_policy]

  google_certificate_manager_certificate_map:
    kind: certificatemanager/CertificateMap
    id: "projects/{project}/locations/global/certificateMaps/{external_name}"
    status_only: [deletion_policy]

  google_certificate_manager_certificate_map_entry:
    kind: certificatemanager/CertificateMapEntry
    id: "projects/{project}/locations/global/certificateMaps/{attr:map}/certificateMapEntries/{external_name}"
    refs:
      certificates: google_certificate_manager_certificate.id
      map: google_certificate_manager_certificate_map
    status_only: [deletion_policy]

  google_certificate_manager_dns_authorization:
    kind: certificatemanager/DNSAuthorization
    id: "projects/{project}/locations/{attr:location}/dnsAuthorizations/{external_name}"
    status_only: [deletion_policy]

  google_certificate_manager_trust_config:
    kind: certificatemanager/TrustConfig
    id: "projects/{project}/locations/{attr:location}/trustConfigs/{external_name}"
    status_only: [deletion_policy]

  google_cloud_identity_group:
    kind: cloudidentity/Group
    status_only: [deletion_policy]

  google_cloud_identity_group_membership:
    kind: cloudidentity/GroupMembership
    refs:
      group: google_cloud_identity_group.id
    status_only: [deletion_policy]

  google_cloud_ids_endpoint:
    kind: cloud/IdsEndpoint
    refs:
      network: google_compute_network.id
    status_only: [deletion_policy]

  google_cloud_quotas_quota_preference:
    kind: cloudquotas/QuotaPreference
    id: "{attr:parent}/locations/global/quotaPreferences/{external_name}"

  google_cloud_run_domain_mapping:
    kind: cloudrun/DomainMapping
    versions: {v1beta2: object}
    refs:
      metadata.namespace: google_project
      spec.route_name: google_cloud_run_service
    status_only: [deletion_policy]

  google_cloud_run_service:
    kind: cloudrun/Service
    versions: {v1beta2: object}
    id: "locations/{attr:location}/namespaces/{project}/services/{external_name}"
    refs:
      metadata.namespace: google_project
      template.spec.containers.env.value_from.secret_key_ref.name: google_secret_manager_secret
      template.spec.volumes.secret.secret_name: google_secret_manager_secret
    status_only: [deletion_policy]

  google_cloud_run_service_iam_member:
    kind: cloudrun/ServiceIAMMember
    versions: {v1beta2: object}
    refs:
      project: google_project
      service: google_cloud_run_service

  google_cloud_run_v2_job:
    kind: cloudrun/V2Job
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/jobs/{external_name}"
    refs:
      template.template.containers.env.value_source.secret_key_ref.secret: google_secret_manager_secret
      template.template.volumes.cloud_sql_instance.instances: google_sql_database_instance.connection_name
      template.template.volumes.secret.secret: google_secret_manager_secret
    status_only: [deletion_policy]

  google_cloud_run_v2_service:
    kind: cloudrun/V2Service
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/services/{external_name}"
    refs:
      template.containers.env.value_source.secret_key_ref.secret: google_secret_manager_secret
      template.volumes.cloud_sql_instance.instances: google_sql_database_instance.connection_name
      template.volumes.gcs.bucket: google_storage_bucket
      template.volumes.secret.secret: google_secret_manager_secret
    status_only: [deletion_policy]

  google_cloud_scheduler_job:
    kind: cloudscheduler/Job
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/jobs/{external_name}"
    refs:
      pubsub_target.topic_name: google_pubsub_topic
    status_only: [deletion_policy]

  google_cloud_tasks_queue:
    kind: cloudtasks/Queue
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/queues/{external_name}"
    refs:
      http_target.oauth_token.service_account_email: google_service_account.email
      http_target.oidc_token.service_account_email: google_service_account.email
      project: google_project
    status_only: [deletion_policy]

  google_cloudbuild_trigger:
    kind: cloudbuild/Trigger
    versions: {v1beta2: object}
    refs:
      pubsub_config.topic: google_pubsub_topic.id
      service_account: google_service_account.id
      webhook_config.secret: google_secret_manager_secret_version.id
    status_only: [deletion_policy]

  google_cloudbuild_worker_pool:
    kind: cloudbuild/WorkerPool
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/workerPools/{external_name}"
    refs:
      network_config.peered_network: google_compute_network.id
    status_only: [deletion_policy]

  google_cloudfunctions2_function:
    kind: cloudfunctions2/Function
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/functions/{external_name}"
    refs:
      build_config.docker_repository: google_artifact_registry_repository.id
      build_config.service_account: google_service_account.id
      build_config.source.storage_source.bucket: google_storage_bucket
      build_config.source.storage_source.object: google_storage_bucket_object.name
      build_config.worker_pool: google_cloudbuild_worker_pool.id
      event_trigger.event_filters.value: google_storage_bucket
      event_trigger.pubsub_topic: google_pubsub_topic.id
      event_trigger.service_account_email: google_service_account.email
      service_config.secret_environment_variables.secret: google_secret_manager_secret
      service_config.secret_volumes.secret: google_secret_manager_secret
      service_config.service_account_email: google_service_account.email
    status_only: [deletion_policy]

  google_cloudfunctions_function:
    kind: cloudfunctions/Function
    versions: {v1beta2: object}
    id: "{project}/{attr:region}/{external_name}"
    refs:
      source_archive_bucket: google_storage_bucket
      source_archive_object: google_storage_bucket_object.name
    status_only: [deletion_policy]

  google_cloudfunctions_function_iam_member:
    kind: cloudfunctions/FunctionIAMMember
    versions: {v1beta2: object}
    refs:
      cloud_function: google_cloudfunctions_function

  google_composer_environment:
    kind: composer/Environment
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/environments/{external_name}"
    refs:
      config.node_config.network: google_compute_network.id
      config.node_config.service_account: google_service_account.name
      config.node_config.subnetwork: google_compute_subnetwork.id
      project: google_project
    status_only: [deletion_policy]

  google_compute_address:
    kind: compute/Address
    id: "projects/{project}/regions/{attr:region}/addresses/{external_name}"
    refs:
      network: google_compute_network.self_link
      subnetwork: google_compute_subnetwork.self_link
    status_only: [deletion_policy]

  google_compute_attached_disk:
    kind: compute/AttachedDisk
    refs:
      disk: google_compute_disk.id
      instance: google_compute_instance.id
    status_only: [deletion_policy]

  google_compute_autoscaler:
    kind: compute/Autoscaler
    versions: {v1beta2: object}
    id: "projects/{project}/zones/{attr:zone}/autoscalers/{external_name}"
    refs:
      target: google_compute_instance_group_manager.id
    status_only: [deletion_policy]

  google_compute_backend_bucket:
    kind: compute/BackendBucket
    versions: {v1beta2: object}
    id: "projects/{project}/global/backendBuckets/{external_name}"
    refs:
      bucket_name: google_storage_bucket
      edge_security_policy: google_compute_security_policy.id
    status_only: [deletion_policy]

  google_compute_backend_bucket_signed_url_key:
    kind: compute/BackendBucketSignedURLKey
    refs:
      backend_bucket: google_compute_backend_bucket
    status_only: [deletion_policy]

  google_compute_backend_service:
    kind: compute/BackendService
    versions: {v1beta2: object}
    id: "projects/{project}/global/backendServices/{external_name}"
    refs:
      backend.group: google_compute_instance_group_manager.instance_group
      health_checks: google_compute_health_check.self_link
    status_only: [deletion_policy]

  google_compute_backend_service_signed_url_key:
    kind: compute/BackendServiceSignedURLKey
    refs:
      backend_service: google_compute_backend_service
    status_only: [deletion_policy]

  google_compute_disk:
    kind: compute/Disk
    versions: {v1beta2: object}
    id: "projects/{project}/zones/{attr:zone}/disks/{external_name}"
    refs:
      async_primary_disk.disk: google_compute_disk.id
    status_only: [deletion_policy]

  google_compute_disk_iam_member:
    kind: compute/DiskIAMMember
    versions: {v1beta2: object}
    refs:
      name: google_compute_disk

  google_compute_disk_resource_policy_attachment:
    kind: compute/DiskResourcePolicyAttachment
    refs:
      disk: google_compute_disk
      name: google_compute_resource_policy
    status_only: [deletion_policy]

  google_compute_external_vpn_gateway:
    kind: compute/ExternalVPNGateway
    id: "projects/{project}/global/externalVpnGateways/{external_name}"
    status_only: [deletion_policy]

  google_compute_firewall:
    kind: compute/Firewall
    versions: {v1beta2: object}
    id: "projects/{project}/global/firewalls/{external_name}"
    refs:
      network: google_compute_network.self_link
    status_only: [deletion_policy]

  google_compute_firewall_policy:
    kind: compute/FirewallPolicy
    status_only: [deletion_policy]

  google_compute_firewall_policy_association:
    kind: compute/FirewallPolicyAssociation
    refs:
      attachment_target: google_folder.name
      firewall_policy: google_compute_firewall_policy.id
    status_only: [deletion_policy]

  google_compute_firewall_policy_rule:
    kind: compute/FirewallPolicyRule
    versions: {v1beta2: object}
    refs:
      firewall_policy: google_compute_firewall_policy.name
      match.dest_address_groups: google_network_security_address_group.id
      match.src_networks: google_compute_network.id
      match.src_secure_tags.name: google_tags_tag_value.id
      target_secure_tags.name: google_tags_tag_value.id
    status_only: [deletion_policy]

  google_compute_forwarding_rule:
    kind: compute/ForwardingRule
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/forwardingRules/{external_name}"
    refs:
      backend_service: google_compute_region_backend_service.self_link
      ip_address: google_compute_address.self_link
      network: google_compute_network.self_link
      subnetwork: google_compute_subnetwork.self_link
      target: google_compute_region_target_http_proxy.self_link
    status_only: [deletion_policy]

  google_compute_global_address:
    kind: compute/GlobalAddress
    id: "projects/{project}/global/addresses/{external_name}"
    refs:
      network: google_compute_network.id
    status_only: [deletion_policy]

  google_compute_global_forwarding_rule:
    kind: compute/GlobalForwardingRule
    versions: {v1beta2: object}
    id: "projects/{project}/global/forwardingRules/{external_name}"
    refs:
      ip_address: google_compute_global_address.id
      network: google_compute_network.id
      project: google_compute_network.project
      subnetwork: google_compute_subnetwork.id
      target: google_compute_target_ssl_proxy.id
    status_only: [deletion_policy]

  google_compute_global_network_endpoint:
    kind: compute/GlobalNetworkEndpoint
    refs:
      global_network_endpoint_group: google_compute_global_network_endpoint_group
    status_only: [deletion_policy]

  google_compute_global_network_endpoint_group:
    kind: compute/GlobalNetworkEndpointGroup
    id: "projects/{project}/global/networkEndpointGroups/{external_name}"
    status_only: [deletion_policy]

  google_compute_ha_vpn_gateway:
    kind: compute/HaVPNGateway
    id: "projects/{project}/regions/{attr:region}/vpnGateways/{external_name}"
    refs:
      network: google_compute_network.id
      vpn_interfaces.interconnect_attachment: google_compute_interconnect_attachment.self_link
    status_only: [deletion_policy]

  google_compute_health_check:
    kind: compute/HealthCheck
    versions: {v1beta2: object}
    id: "projects/{project}/global/healthChecks/{external_name}"
    status_only: [deletion_policy]

  google_compute_http_health_check:
    kind: compute/HTTPHealthCheck
    id: "projects/{project}/global/httpHealthChecks/{external_name}"
    status_only: [deletion_policy]

  google_compute_https_health_check:
    kind: compute/HTTPSHealthCheck
    id: "projects/{project}/global/httpsHealthChecks/{external_name}"
    status_only: [deletion_policy]

  google_compute_image:
    kind: compute/Image
    versions: {v1beta2: object}
    id: "projects/{project}/global/images/{external_name}"
    refs:
      source_disk: google_compute_disk.id
    status_only: [deletion_policy]

  google_compute_image_iam_member:
    kind: compute/ImageIAMMember
    versions: {v1beta2: object}
    refs:
      image: google_compute_image

  google_compute_instance:
    kind: compute/Instance
    versions: {v1beta2: object}
    id: "projects/{project}/zones/{attr:zone}/instances/{external_name}"
    refs:
      boot_disk.initialize_params.image: google_compute_image
      network_interface.network: google_compute_network.self_link
      network_interface.subnetwork: google_compute_subnetwork.self_link
      service_account.email: google_service_account.email
    status_only: [deletion_policy]

  google_compute_instance_from_template:
    kind: compute/InstanceFromTemplate
    versions: {v1beta2: object}
    refs:
      network_interface.network: google_compute_network
      network_interface.subnetwork: google_compute_subnetwork
      source_instance_template: google_compute_instance_template.id
    status_only: [deletion_policy]

  google_compute_instance_group:
    kind: compute/InstanceGroup
    id: "projects/{project}/zones/{attr:zone}/instanceGroups/{external_name}"
    refs:
      instances: google_compute_instance.id
      network: google_compute_network.self_link
    status_only: [deletion_policy]

  google_compute_instance_group_manager:
    kind: compute/InstanceGroupManager
    versions: {v1beta2: object}
    id: "projects/{project}/zones/{attr:zone}/instanceGroupManagers/{external_name}"
    refs:
      auto_healing_policies.health_check: google_compute_health_check.id
      resource_policies.workload_policy: google_compute_resource_policy.self_link
      target_pools: google_compute_target_pool.self_link
      version.instance_template: google_compute_instance_template.id
    status_only: [deletion_policy]

  google_compute_instance_group_named_port:
    kind: compute/InstanceGroupNamedPort
    status_only: [deletion_policy]

  google_compute_instance_iam_member:
    kind: compute/InstanceIAMMember
    versions: {v1beta2: object}
    refs:
      instance_name: google_compute_instance

  google_compute_instance_template:
    kind: compute/InstanceTemplate
    versions: {v1beta2: object}
    refs:
      disk.resource_policies: google_compute_resource_policy.id
      disk.source: google_compute_disk
      network_interface.network: google_compute_network
      network_interface.subnetwork: google_compute_subnetwork
      service_account.email: google_service_account.email

  google_compute_interconnect_attachment:
    kind: compute/InterconnectAttachment
    id: "projects/{project}/regions/{attr:region}/interconnectAttachments/{external_name}"
    refs:
      ipsec_internal_addresses: google_compute_address.self_link
      router: google_compute_router.self_link
    status_only: [deletion_policy]

  google_compute_managed_ssl_certificate:
    kind: compute/ManagedSSLCertificate
    versions: {v1beta2: object}
    id: "projects/{project}/global/sslCertificates/{external_name}"
    status_only: [deletion_policy]

  google_compute_network:
    kind: compute/Network
    id: "projects/{project}/global/networks/{external_name}"
    status_only: [deletion_policy]

  google_compute_network_endpoint:
    kind: compute/NetworkEndpoint
    refs:
      instance: google_compute_instance
      network_endpoint_group: google_compute_network_endpoint_group
    status_only: [deletion_policy]

  google_compute_network_endpoint_group:
    kind: compute/NetworkEndpointGroup
    id: "projects/{project}/zones/{attr:zone}/networkEndpointGroups/{external_name}"
    refs:
      network: google_compute_network.id
      subnetwork: google_compute_subnetwork.id
    status_only: [deletion_policy]

  google_compute_network_firewall_policy:
    kind: compute/NetworkFirewallPolicy
    id: "projects/{project}/global/firewallPolicies/{external_name}"
    status_only: [deletion_policy]

  google_compute_network_firewall_policy_association:
    kind: compute/NetworkFirewallPolicyAssociation
    id: "projects/{project}/global/firewallPolicies/{attr:firewall_policy}/associations/{external_name}"
    refs:
      attachment_target: google_compute_network.id
      firewall_policy: google_compute_network_firewall_policy.id
    status_only: [deletion_policy]

  google_compute_network_firewall_policy_rule:
    kind: compute/NetworkFirewallPolicyRule
    id: "projects/{project}/global/firewallPolicies/{attr:firewall_policy}/rules/{attr:priority}"
    refs:
      firewall_policy: google_compute_network_firewall_policy
      match.src_address_groups: google_network_security_address_group.id
      match.src_networks: google_compute_network.id
      match.src_secure_tags.name: google_tags_tag_value
    status_only: [deletion_policy]

  google_compute_network_peering:
    kind: compute/NetworkPeering
    id: "{provider:project}/{attr:network}/{external_name}"
    refs:
      network: google_compute_network.self_link
      peer_network: google_compute_network.self_link
    status_only: [deletion_policy]

  google_compute_network_peering_routes_config:
    kind: compute/NetworkPeeringRoutesConfig
    refs:
      network: google_compute_network
      peering: google_compute_network_peering

  google_compute_node_group:
    kind: compute/NodeGroup
    versions: {v1beta2: object}
    id: "projects/{project}/zones/{attr:zone}/nodeGroups/{external_name}"
    refs:
      node_template: google_compute_node_template.id
      share_settings.project_map.id: google_project.project_id
      share_settings.project_map.project_id: google_project.project_id
    status_only: [deletion_policy]

  google_compute_node_template:
    kind: compute/NodeTemplate
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/nodeTemplates/{external_name}"
    status_only: [deletion_policy]

  google_compute_packet_mirroring:
    kind: compute/PacketMirroring
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/packetMirrorings/{external_name}"
    refs:
      collector_ilb.url: google_compute_forwarding_rule.id
      mirrored_resources.instances.url: google_compute_instance.id
      mirrored_resources.subnetworks.url: google_compute_subnetwork.id
      network.url: google_compute_network.id
    status_only: [deletion_policy]

  google_compute_per_instance_config:
    kind: compute/PerInstanceConfig
    versions: {v1beta2: object}
    refs:
      instance_group_manager: google_compute_instance_group_manager
      preserved_state.disk.source: google_compute_disk.id
      zone: google_compute_instance_group_manager.zone
    status_only: [deletion_policy]

  google_compute_project_default_network_tier:
    kind: compute/ProjectDefaultNetworkTier

  google_compute_project_metadata:
    kind: compute/ProjectMetadata
    plural: projectmetadata
    status_only: [deletion_policy]

  google_compute_project_metadata_item:
    kind: compute/ProjectMetadataItem
    status_only: [deletion_policy]

  google_compute_region_autoscaler:
    kind: compute/RegionAutoscaler
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/autoscalers/{external_name}"
    refs:
      target: google_compute_region_instance_group_manager.id
    status_only: [deletion_policy]

  google_compute_region_backend_service:
    kind: compute/RegionBackendService
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/backendServices/{external_name}"
    refs:
      backend.group: google_compute_region_instance_group_manager.instance_group
      ha_policy.leader.backend_group: google_compute_network_endpoint_group.self_link
      ha_policy.leader.network_endpoint.instance: google_compute_instance
      health_checks: google_compute_region_health_check.self_link
      network: google_compute_network.id
      security_policy: google_compute_region_security_policy.id
    status_only: [deletion_policy]

  google_compute_region_disk:
    kind: compute/RegionDisk
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/disks/{external_name}"
    refs:
      async_primary_disk.disk: google_compute_region_disk.id
      snapshot: google_compute_snapshot.id
    status_only: [deletion_policy]

  google_compute_region_disk_iam_member:
    kind: compute/RegionDiskIAMMember
    versions: {v1beta2: object}
    refs:
      name: google_compute_region_disk

  google_compute_region_disk_resource_policy_attachment:
    kind: compute/RegionDiskResourcePolicyAttachment
    refs:
      disk: google_compute_region_disk
      name: google_compute_resource_policy
    status_only: [deletion_policy]

  google_compute_region_health_check:
    kind: compute/RegionHealthCheck
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/healthChecks/{external_name}"
    status_only: [deletion_policy]

  google_compute_region_instance_group_manager:
    kind: compute/RegionInstanceGroupManager
    versions: {v1beta2: object}
    refs:
      auto_healing_policies.health_check: google_compute_health_check.id
      target_pools: google_compute_target_pool.self_link
      version.instance_template: google_compute_instance_template.id
    status_only: [deletion_policy]

  google_compute_region_network_endpoint:
    kind: compute/RegionNetworkEndpoint
    refs:
      instance: google_compute_instance.self_link
      region_network_endpoint_group: google_compute_region_network_endpoint_group
    status_only: [deletion_policy]

  google_compute_region_network_endpoint_group:
    kind: compute/RegionNetworkEndpointGroup
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/networkEndpointGroups/{external_name}"
    refs:
      cloud_function.function: google_cloudfunctions_function
      cloud_run.service: google_cloud_run_service
      network: google_compute_network.id
      psc_target_service: google_compute_service_attachment.self_link
      subnetwork: google_compute_subnetwork.self_link
    status_only: [deletion_policy]

  google_compute_region_network_firewall_policy:
    kind: compute/RegionNetworkFirewallPolicy
    id: "projects/{project}/regions/{attr:region}/firewallPolicies/{external_name}"
    status_only: [deletion_policy]

  google_compute_region_network_firewall_policy_association:
    kind: compute/RegionNetworkFirewallPolicyAssociation
    id: "projects/{project}/regions/{attr:region}/firewallPolicies/{attr:firewall_policy}/associations/{external_name}"
    refs:
      attachment_target: google_compute_network.id
      firewall_policy: google_compute_region_network_firewall_policy.id
    status_only: [deletion_policy]

  google_compute_region_per_instance_config:
    kind: compute/RegionPerInstanceConfig
    versions: {v1beta2: object}
    refs:
      preserved_state.disk.source: google_compute_disk.id
      region: google_compute_region_instance_group_manager.region
      region_instance_group_manager: google_compute_region_instance_group_manager.name
    status_only: [deletion_policy]

  google_compute_region_security_policy:
    kind: compute/RegionSecurityPolicy
    id: "projects/{project}/regions/{attr:region}/securityPolicies/{external_name}"
    status_only: [deletion_policy]

  google_compute_region_ssl_certificate:
    kind: compute/RegionSSLCertificate
    id: "projects/{project}/regions/{attr:region}/sslCertificates/{external_name}"
    status_only: [deletion_policy]

  google_compute_region_ssl_policy:
    kind: compute/RegionSSLPolicy
    id: "projects/{project}/regions/{attr:region}/sslPolicies/{external_name}"
    status_only: [deletion_policy]

  google_compute_region_target_http_proxy:
    kind: compute/RegionTargetHTTPProxy
    id: "projects/{project}/regions/{attr:region}/targetHttpProxies/{external_name}"
    refs:
      url_map: google_compute_region_url_map.self_link
    status_only: [deletion_policy]

  google_compute_region_target_https_proxy:
    kind: compute/RegionTargetHTTPSProxy
    id: "projects/{project}/regions/{attr:region}/targetHttpsProxies/{external_name}"
    refs:
      ssl_certificates: google_compute_region_ssl_certificate
      url_map: google_compute_region_url_map.id
    status_only: [deletion_policy]

  google_compute_region_target_tcp_proxy:
    kind: compute/RegionTargetTCPProxy
    id: "projects/{project}/regions/{attr:region}/targetTcpProxies/{external_name}"
    refs:
      backend_service: google_compute_region_backend_service.self_link
    status_only: [deletion_policy]

  google_compute_region_url_map:
    kind: compute/RegionURLMap
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/urlMaps/{external_name}"
    refs:
      default_route_action.request_mirror_policy.backend_service: google_compute_region_backend_service.id
      default_route_action.weighted_backend_services.backend_service: google_compute_region_backend_service.id
      default_service: google_compute_region_backend_service.id
      path_matcher.default_route_action.request_mirror_policy.backend_service: google_compute_region_backend_service.id
      path_matcher.default_route_action.weighted_backend_services.backend_service: google_compute_region_backend_service.id
      path_matcher.default_service: google_compute_region_backend_service.id
      path_matcher.path_rule.route_action.request_mirror_policy.backend_service: google_compute_region_backend_service.id
      path_matcher.path_rule.route_action.weighted_backend_services.backend_service: google_compute_region_backend_service.id
      path_matcher.path_rule.service: google_compute_region_backend_service.id
      path_matcher.route_rules.service: google_compute_region_backend_service.id
      test.service: google_compute_region_backend_service.id
    status_only: [deletion_policy]

  google_compute_reservation:
    kind: compute/Reservation
    versions: {v1beta2: object}
    id: "projects/{project}/zones/{attr:zone}/reservations/{external_name}"
    refs:
      specific_reservation.source_instance_template: google_compute_instance_template.self_link
    status_only: [deletion_policy]

  google_compute_resource_policy:
    kind: compute/ResourcePolicy
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/resourcePolicies/{external_name}"
    status_only: [deletion_policy]

  google_compute_route:
    kind: compute/Route
    id: "projects/{project}/global/routes/{external_name}"
    refs:
      network: google_compute_network
      next_hop_ilb: google_compute_forwarding_rule.id
      next_hop_vpn_tunnel: google_compute_vpn_tunnel
    status_only: [deletion_policy]

  google_compute_router:
    kind: compute/Router
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/routers/{external_name}"
    refs:
      network: google_compute_network.self_link
    status_only: [deletion_policy]

  google_compute_router_interface:
    kind: compute/RouterInterface
    refs:
      router: google_compute_router
      vpn_tunnel: google_compute_vpn_tunnel
    status_only: [deletion_policy]

  google_compute_router_nat:
    kind: compute/RouterNAT
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/routers/{attr:router}/{external_name}"
    refs:
      nat_ips: google_compute_address.self_link
      router: google_compute_router
      rules.action.source_nat_active_ips: google_compute_address.self_link
      rules.action.source_nat_active_ranges: google_compute_subnetwork.self_link
      subnetwork.name: google_compute_subnetwork
    status_only: [deletion_policy]

  google_compute_router_peer:
    kind: compute/RouterPeer
    versions: {v1beta2: object}
    id: "{attr:router}/{external_name}"
    refs:
      interface: google_compute_router_interface.name
      peer_ip_address: google_compute_address.address
      region: google_compute_router.region
      router: google_compute_router
      router_appliance_instance: google_compute_instance.self_link
    status_only: [deletion_policy]

  google_compute_security_policy:
    kind: compute/SecurityPolicy
    versions: {v1beta2: object}
    id: "projects/{project}/global/securityPolicies/{external_name}"
    status_only: [deletion_policy]

  google_compute_service_attachment:
    kind: compute/ServiceAttachment
    id: "projects/{project}/regions/{attr:region}/serviceAttachments/{external_name}"
    refs:
      consumer_accept_lists.network_url: google_compute_network.self_link
      nat_subnets: google_compute_subnetwork
      target_service: google_compute_forwarding_rule.id
    status_only: [deletion_policy]

  google_compute_shared_vpc_host_project:
    kind: compute/SharedVPCHostProject
    refs:
      project: google_project.project_id
    status_only: [deletion_policy]

  google_compute_shared_vpc_service_project:
    kind: compute/SharedVPCServiceProject
    refs:
      host_project: google_project.project_id
      service_project: google_project.project_id

  google_compute_snapshot:
    kind: compute/Snapshot
    versions: {v1beta2: object}
    id: "projects/{project}/global/snapshots/{external_name}"
    refs:
      source_disk: google_compute_disk.id
    status_only: [deletion_policy]

  google_compute_snapshot_iam_member:
    kind: compute/SnapshotIAMMember
    versions: {v1beta2: object}

  google_compute_ssl_certificate:
    kind: compute/SSLCertificate
    id: "projects/{project}/global/sslCertificates/{external_name}"
    status_only: [deletion_policy]

  google_compute_ssl_policy:
    kind: compute/SSLPolicy
    id: "projects/{project}/global/sslPolicies/{external_name}"
    status_only: [deletion_policy]

  google_compute_subnetwork:
    kind: compute/Subnetwork
    versions: {v1beta2: object}
    id: "projects/{project}/regions/{attr:region}/subnetworks/{external_name}"
    refs:
      network: google_compute_network
    status_only: [deletion_policy]

  google_compute_subnetwork_iam_member:
    kind: compute/SubnetworkIAMMember
    versions: {v1beta2: object}
    refs:
      subnetwork: google_compute_subnetwork

  google_compute_target_grpc_proxy:
    kind: compute/TargetGRPCProxy
    id: "projects/{project}/global/targetGrpcProxies/{external_name}"
    refs:
      url_map: google_compute_url_map.id
    status_only: [deletion_policy]

  google_compute_target_http_proxy:
    kind: compute/TargetHTTPProxy
    id: "projects/{project}/global/targetHttpProxies/{external_name}"
    refs:
      url_map: google_compute_url_map.id
    status_only: [deletion_policy]

  google_compute_target_https_proxy:
    kind: compute/TargetHTTPSProxy
    id: "projects/{project}/global/targetHttpsProxies/{external_name}"
    refs:
      ssl_certificates: google_compute_ssl_certificate
      url_map: google_compute_url_map.id
    status_only: [deletion_policy]

  google_compute_target_instance:
    kind: compute/TargetInstance
    id: "projects/{project}/zones/{attr:zone}/targetInstances/{external_name}"
    refs:
      instance: google_compute_instance.id
    status_only: [deletion_policy]

  google_compute_target_pool:
    kind: compute/TargetPool
    id: "projects/{project}/regions/{attr:region}/targetPools/{external_name}"
    refs:
      health_checks: google_compute_http_health_check
    status_only: [deletion_policy]

  google_compute_target_ssl_proxy:
    kind: compute/TargetSSLProxy
    id: "projects/{project}/global/targetSslProxies/{external_name}"
    refs:
      backend_service: google_compute_backend_service.id
      ssl_certificates: google_compute_ssl_certificate
    status_only: [deletion_policy]

  google_compute_target_tcp_proxy:
    kind: compute/TargetTCPProxy
    id: "projects/{project}/global/targetTcpProxies/{external_name}"
    refs:
      backend_service: google_compute_backend_service.id
    status_only: [deletion_policy]

  google_compute_url_map:
    kind: compute/URLMap
    versions: {v1beta2: object}
    id: "projects/{project}/global/urlMaps/{external_name}"
    refs:
      default_custom_error_response_policy.error_service: google_compute_backend_bucket.id
      default_route_action.request_mirror_policy.backend_service: google_compute_backend_service.id
      default_service: google_compute_backend_bucket.id
      path_matcher.default_custom_error_response_policy.error_service: google_compute_backend_bucket.id
      path_matcher.default_route_action.request_mirror_policy.backend_service: google_compute_backend_service.id
      path_matcher.default_service: google_compute_backend_bucket.id
      path_matcher.path_rule.custom_error_response_policy.error_service: google_compute_backend_bucket.id
      path_matcher.path_rule.route_action.request_mirror_policy.backend_service: google_compute_backend_service.id
      path_matcher.path_rule.route_action.weighted_backend_services.backend_service: google_compute_backend_service.id
      path_matcher.path_rule.service: google_compute_backend_bucket.id
      path_matcher.route_rules.service: google_compute_backend_service.id
      test.service: google_compute_backend_bucket.id
    status_only: [deletion_policy]

  google_compute_vpn_gateway:
    kind: compute/VPNGateway
    id: "projects/{project}/regions/{attr:region}/targetVpnGateways/{external_name}"
    refs:
      network: google_compute_network.id
    status_only: [deletion_policy]

  google_compute_vpn_tunnel:
    kind: compute/VPNTunnel
    id: "projects/{project}/regions/{attr:region}/vpnTunnels/{external_name}"
    refs:
      peer_external_gateway: google_compute_external_vpn_gateway
      router: google_compute_router
      target_vpn_gateway: google_compute_vpn_gateway.id
      vpn_gateway: google_compute_ha_vpn_gateway
    status_only: [deletion_policy]

  google_container_analysis_note:
    kind: containeranalysis/Note
    versions: {v1beta2: object}
    id: "projects/{project}/notes/{external_name}"
    status_only: [deletion_policy]

  google_container_attached_cluster:
    kind: containerattached/Cluster
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/attachedClusters/{external_name}"

  google_container_aws_cluster:
    kind: containeraws/Cluster
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/clusters/{external_name}"
    status_only: [deletion_policy]

  google_container_aws_node_pool:
    kind: containeraws/NodePool
    versions: {v1beta2: object}
    id: "{project}/{attr:location}/{attr:cluster}/{external_name}"
    refs:
      cluster: google_container_aws_cluster
    status_only: [deletion_policy]

  google_container_azure_client:
    kind: containerazure/Client
    id: "projects/{project}/locations/{attr:location}/azureClients/{external_name}"
    status_only: [deletion_policy]

  google_container_azure_cluster:
    kind: containerazure/Cluster
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/clusters/{external_name}"
    status_only: [deletion_policy]

  google_container_azure_node_pool:
    kind: containerazure/NodePool
    versions: {v1beta2: object}
    id: "{project}/{attr:location}/{attr:cluster}/{external_name}"
    refs:
      cluster: google_container_azure_cluster
    status_only: [deletion_policy]

  google_container_cluster:
    kind: container/Cluster
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/clusters/{external_name}"
    refs:
      network: google_compute_network.self_link
      node_config.service_account: google_service_account.email
      private_cluster_config.private_endpoint_subnetwork: google_compute_subnetwork.self_link
      subnetwork: google_compute_subnetwork.self_link
    no_late_init:
      - addons_config.dns_cache_config
      - addons_config.gcp_filestore_csi_driver_config
      - addons_config.gcs_fuse_csi_driver_config
      - addons_config.network_policy_config
      - cluster_autoscaling.enabled
      - cluster_autoscaling.resource_limits
      - cluster_ipv4_cidr
      - default_max_pods_per_node
      - enable_autopilot
      - enable_intranode_visibility
      - enable_shielded_nodes
      - ip_allocation_policy
      - logging_config
      - logging_service
      - monitoring_config
      - monitoring_service
      - network_policy
      - node_config
      - node_version
      - workload_identity_config
    status_only: [deletion_policy, node_pool]

  google_container_node_pool:
    kind: container/NodePool
    versions: {v1beta2: object}
    id: "{project}/{attr:location}/{attr:cluster}/{external_name}"
    refs:
      cluster: google_container_cluster.id
      node_config.service_account: google_service_account.email
    no_late_init: [initial_node_count, node_count, version]
    status_only: [deletion_policy]

  google_container_registry:
    kind: container/Registry

  google_data_catalog_entry:
    kind: datacatalog/Entry
    versions: {v1beta2: object}
    refs:
      entry_group: google_data_catalog_entry_group.id
    status_only: [deletion_policy]

  google_data_catalog_entry_group:
    kind: datacatalog/EntryGroup
    status_only: [deletion_policy]

  google_data_catalog_policy_tag:
    kind: datacatalog/PolicyTag
    refs:
      parent_policy_tag: google_data_catalog_policy_tag.id
      taxonomy: google_data_catalog_taxonomy.id
    status_only: [deletion_policy]

  google_data_catalog_tag:
    kind: datacatalog/Tag
    refs:
      parent: google_data_catalog_entry.id
      template: google_data_catalog_tag_template.id
    status_only: [deletion_policy]

  google_data_catalog_tag_template:
    kind: datacatalog/TagTemplate
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/tagTemplates/{external_name}"
    name_field: tag_template_id
    status_only: [deletion_policy]

  google_data_catalog_taxonomy:
    kind: datacatalog/Taxonomy
    status_only: [deletion_policy]

  google_data_fusion_instance:
    kind: datafusion/Instance
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/instances/{external_name}"
    refs:
      crypto_key_config.key_reference: google_kms_crypto_key.id
      event_publish_config.topic: google_pubsub_topic.id
    status_only: [deletion_policy]

  google_data_loss_prevention_deidentify_template:
    kind: datalossprevention/DeidentifyTemplate
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_data_loss_prevention_inspect_template:
    kind: datalossprevention/InspectTemplate
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_data_loss_prevention_job_trigger:
    kind: datalossprevention/JobTrigger
    versions: {v1beta2: object}
    refs:
      inspect_job.actions.deidentify.transformation_details_storage_config.table.dataset_id: google_bigquery_dataset
      inspect_job.actions.deidentify.transformation_details_storage_config.table.table_id: google_bigquery_table
    status_only: [deletion_policy]

  google_data_loss_prevention_stored_info_type:
    kind: datalossprevention/StoredInfoType
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_dataflow_job:
    kind: dataflow/Job
    status_only: [deletion_policy]

  google_dataplex_aspect_type:
    kind: dataplex/AspectType
    id: "projects/{project}/locations/{attr:location}/aspectTypes/{external_name}"
    name_field: aspect_type_id
    refs:
      project: google_project
    status_only: [deletion_policy]

  google_dataplex_asset:
    kind: dataplex/Asset
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/lakes/{attr:lake}/zones/{attr:dataplex_zone}/assets/{external_name}"
    refs:
      dataplex_zone: google_dataplex_zone
      lake: google_dataplex_lake
    status_only: [deletion_policy]

  google_dataplex_lake:
    kind: dataplex/Lake
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/lakes/{external_name}"
    status_only: [deletion_policy]

  google_dataplex_lake_iam_policy:
    kind: dataplex/LakeIAMPolicy
    id: "projects/{project}/locations/{attr:location}/lakes/{attr:lake}"
    refs:
      lake: google_dataplex_lake
      location: google_dataplex_lake.location
      project: google_dataplex_lake.project

  google_dataplex_zone:
    kind: dataplex/Zone
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/lakes/{attr:lake}/zones/{external_name}"
    refs:
      lake: google_dataplex_lake
    status_only: [deletion_policy]

  google_dataproc_autoscaling_policy:
    kind: dataproc/AutoscalingPolicy
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/autoscalingPolicies/{external_name}"
    name_field: policy_id
    status_only: [deletion_policy]

  google_dataproc_cluster:
    kind: dataproc/Cluster
    versions: {v1beta2: object}
    refs:
      cluster_config.gce_cluster_config.service_account: google_service_account.email
    status_only: [deletion_policy]

  google_dataproc_job:
    kind: dataproc/Job
    versions: {v1beta2: object}
    refs:
      placement.cluster_name: google_dataproc_cluster.name
      region: google_dataproc_cluster.region
    status_only: [deletion_policy]

  google_dataproc_metastore_service:
    kind: dataproc/MetastoreService
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/services/{external_name}"
    name_field: service_id
    refs:
      encryption_config.kms_key: google_kms_crypto_key.id
      network_config.consumers.subnetwork: google_compute_subnetwork.id
    status_only: [deletion_policy]

  google_dataproc_workflow_template:
    kind: dataproc/WorkflowTemplate
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/workflowTemplates/{external_name}"
    status_only: [deletion_policy]

  google_datastream_connection_profile:
    kind: datastream/ConnectionProfile
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/connectionProfiles/{external_name}"
    name_field: connection_profile_id
    refs:
      postgresql_profile.database: google_sql_database
      postgresql_profile.hostname: google_sql_database_instance.public_ip_address
      postgresql_profile.username: google_sql_user
      private_connectivity.private_connection: google_datastream_private_connection.id
      sql_server_profile.database: google_sql_database
      sql_server_profile.hostname: google_sql_database_instance.public_ip_address
      sql_server_profile.username: google_sql_user
    status_only: [deletion_policy]

  google_datastream_private_connection:
    kind: datastream/PrivateConnection
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/privateConnections/{external_name}"
    name_field: private_connection_id
    refs:
      vpc_peering_config.vpc: google_compute_network.id

  google_datastream_stream:
    kind: datastream/Stream
    id: "projects/{project}/locations/{attr:location}/streams/{external_name}"
    name_field: stream_id
    refs:
      destination_config.bigquery_destination_config.blmt_config.bucket: google_storage_bucket
      destination_config.bigquery_destination_config.single_target_dataset.dataset_id: google_bigquery_dataset.id
      destination_config.bigquery_destination_config.source_hierarchy_datasets.project_id: google_project.project_id
      destination_config.destination_connection_profile: google_datastream_connection_profile.id
      source_config.source_connection_profile: google_datastream_connection_profile.id
    status_only: [deletion_policy]

  google_developer_connect_account_connector:
    kind: developerconnect/ConnectAccountConnector
    id: "projects/{project}/locations/{attr:location}/accountConnectors/{external_name}"
    name_field: account_connector_id
    refs:
      custom_oauth_config.client_id: google_secret_manager_secret_version.secret_data
      custom_oauth_config.client_secret: google_secret_manager_secret_version.secret_data
    status_only: [deletion_policy]

  google_developer_connect_connection:
    kind: developerconnect/ConnectConnection
    id: "projects/{project}/locations/{attr:location}/connections/{external_name}"
    name_field: connection_id
    refs:
      github_config.authorizer_credential.oauth_token_secret_version: google_secret_manager_secret_version.id
      github_enterprise_config.private_key_secret_version: google_secret_manager_secret_version.id
      github_enterprise_config.webhook_secret_secret_version: google_secret_manager_secret_version.id
    status_only: [deletion_policy]

  google_developer_connect_git_repository_link:
    kind: developerconnect/ConnectGitRepositoryLink
    id: "projects/{project}/locations/{attr:location}/connections/{attr:parent_connection}/gitRepositoryLinks/{external_name}"
    name_field: git_repository_link_id
    refs:
      parent_connection: google_developer_connect_connection
    status_only: [deletion_policy]

  google_dialogflow_cx_agent:
    kind: dialogflowcx/Agent
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_dialogflow_cx_entity_type:
    kind: dialogflowcx/EntityType
    refs:
      parent: google_dialogflow_cx_agent.id
    status_only: [deletion_policy]

  google_dialogflow_cx_environment:
    kind: dialogflowcx/Environment
    refs:
      parent: google_dialogflow_cx_agent.id
      version_configs.version: google_dialogflow_cx_version.id
    status_only: [deletion_policy]

  google_dialogflow_cx_flow:
    kind: dialogflowcx/Flow
    versions: {v1beta2: object}
    refs:
      knowledge_connector_settings.target_flow: google_dialogflow_cx_agent.start_flow
      knowledge_connector_settings.trigger_fulfillment.webhook: google_dialogflow_cx_webhook.id
      parent: google_dialogflow_cx_agent.id
      transition_routes.target_flow: google_dialogflow_cx_agent.start_flow
    status_only: [deletion_policy]

  google_dialogflow_cx_intent:
    kind: dialogflowcx/Intent
    refs:
      parent: google_dialogflow_cx_agent.id
    status_only: [deletion_policy]

  google_dialogflow_cx_page:
    kind: dialogflowcx/Page
    versions: {v1beta2: object}
    refs:
      form.parameters.fill_behavior.reprompt_event_handlers.target_flow: google_dialogflow_cx_agent.start_flow
      form.parameters.fill_behavior.reprompt_event_handlers.target_page: google_dialogflow_cx_page.id
      form.parameters.fill_behavior.reprompt_event_handlers.trigger_fulfillment.webhook: google_dialogflow_cx_webhook.id
      knowledge_connector_settings.target_page: google_dialogflow_cx_page.id
      knowledge_connector_settings.trigger_fulfillment.webhook: google_dialogflow_cx_webhook.id
      parent: google_dialogflow_cx_agent.start_flow
      transition_routes.target_page: google_dialogflow_cx_page.id
    status_only: [deletion_policy]

  google_dialogflow_cx_version:
    kind: dialogflowcx/Version
    refs:
      parent: google_dialogflow_cx_agent.start_flow
    status_only: [deletion_policy]

  google_dialogflow_cx_webhook:
    kind: dialogflowcx/Webhook
    versions: {v1beta2: object}
    refs:
      parent: google_dialogflow_cx_agent.id
    status_only: [deletion_policy]

  google_dns_managed_zone:
    kind: dns/ManagedZone
    versions: {v1beta2: object}
    id: "projects/{project}/managedZones/{external_name}"
    refs:
      peering_config.target_network.network_url: google_compute_network.self_link
      private_visibility_config.gke_clusters.gke_cluster_name: google_container_cluster.id
      private_visibility_config.networks.network_url: google_compute_network.self_link
    status_only: [deletion_policy]

  google_dns_managed_zone_iam_member:
    kind: dns/ManagedZoneIAMMember
    versions: {v1beta2: object}

  google_dns_policy:
    kind: dns/Policy
    versions: {v1beta2: object}
    id: "projects/{project}/policies/{external_name}"
    refs:
      networks.network_url: {to: google_compute_network.id, ref_field: networkRef, selector_field: networkSelector}
    status_only: [deletion_policy]

  google_dns_record_set:
    kind: dns/RecordSet
    versions: {v1beta2: object}
    refs:
      managed_zone: google_dns_managed_zone
      routing_policy.health_check: google_compute_health_check.id
      routing_policy.primary_backup.primary.internal_load_balancers.ip_address: google_compute_forwarding_rule.ip_address
      routing_policy.primary_backup.primary.internal_load_balancers.network_url: google_compute_network.id
      routing_policy.primary_backup.primary.internal_load_balancers.project: google_compute_forwarding_rule.project
      routing_policy.primary_backup.primary.internal_load_balancers.region: google_compute_forwarding_rule.region
    status_only: [deletion_policy]

  google_dns_response_policy:
    kind: dns/ResponsePolicy
    id: "projects/{project}/responsePolicies/{external_name}"
    name_field: response_policy_name
    refs:
      gke_clusters.gke_cluster_name: google_container_cluster.id
      networks.network_url: google_compute_network.id
    status_only: [deletion_policy]

  google_dns_response_policy_rule:
    kind: dns/ResponsePolicyRule
    id: "projects/{project}/responsePolicies/{attr:response_policy}/rules/{external_name}"
    name_field: rule_name
    refs:
      response_policy: google_dns_response_policy
    status_only: [deletion_policy]

  google_document_ai_processor:
    kind: documentai/Processor
    status_only: [deletion_policy]

  google_essential_contacts_contact:
    kind: essentialcontacts/Contact
    status_only: [deletion_policy]

  google_eventarc_channel:
    kind: eventarc/Channel
    id: "projects/{project}/locations/{attr:location}/channels/{external_name}"
    status_only: [deletion_policy]

  google_eventarc_google_channel_config:
    kind: eventarc/GoogleChannelConfig
    id: "projects/{project}/locations/{attr:location}/googleChannelConfig"
    name_field: name

  google_eventarc_trigger:
    kind: eventarc/Trigger
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/triggers/{external_name}"
    refs:
      destination.cloud_run_service.service: google_cloud_run_service
      transport.pubsub.topic: google_pubsub_topic.id
    status_only: [deletion_policy]

  google_filestore_backup:
    kind: filestore/Backup
    id: "projects/{project}/locations/{attr:location}/backups/{external_name}"
    refs:
      source_instance: google_filestore_instance.id
    status_only: [deletion_policy]

  google_filestore_instance:
    kind: filestore/Instance
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/instances/{external_name}"
    refs:
      kms_key_name: google_kms_crypto_key.id
    status_only: [deletion_policy]

  google_filestore_snapshot:
    kind: filestore/Snapshot
    id: "projects/{project}/locations/{attr:location}/instances/{attr:instance}/snapshots/{external_name}"
    refs:
      instance: google_filestore_instance
    status_only: [deletion_policy]

  google_firebaserules_release:
    kind: firebaserules/Release
    id: "projects/{project}/releases/{external_name}"
    refs:
      ruleset_name: google_firebaserules_ruleset
    status_only: [deletion_policy]

  google_firebaserules_ruleset:
    kind: firebaserules/Ruleset
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_firestore_database:
    kind: firestore/Database
    id: "projects/{project}/databases/{external_name}"
    refs:
      cmek_config.kms_key_name: google_kms_crypto_key.id

  google_firestore_field:
    kind: firestore/Field
    id: "projects/{project}/databases/{attr:database}/collectionGroups/{attr:collection}/fields/{external_name}"
    name_field: field
    refs:
      database: google_firestore_database
    status_only: [deletion_policy]

  google_firestore_index:
    kind: firestore/Index
    plural: indices
    refs:
      database: google_firestore_database

  google_folder:
    kind: cloudplatform/Folder
    refs:
      parent: google_folder.name
    status_only: [deletion_policy]

  google_folder_iam_member:
    kind: cloudplatform/FolderIAMMember
    versions: {v1beta2: object}
    refs:
      folder: google_folder.id

  google_gemini_code_repository_index:
    kind: gemini/CodeRepositoryIndex
    plural: coderepositoryindices
    id: "projects/{project}/locations/{attr:location}/codeRepositoryIndexes/{external_name}"
    name_field: code_repository_index_id
    status_only: [deletion_policy]

  google_gemini_code_tools_setting:
    kind: gemini/CodeToolsSetting
    id: "projects/{project}/locations/{attr:location}/codeToolsSettings/{external_name}"
    name_field: code_tools_setting_id
    status_only: [deletion_policy]

  google_gemini_data_sharing_with_google_setting:
    kind: gemini/DataSharingWithGoogleSetting
    id: "projects/{project}/locations/{attr:location}/dataSharingWithGoogleSettings/{external_name}"
    name_field: data_sharing_with_google_setting_id
    status_only: [deletion_policy]

  google_gemini_gemini_gcp_enablement_setting:
    kind: gemini/GeminiGCPEnablementSetting
    id: "projects/{project}/locations/{attr:location}/geminiGcpEnablementSettings/{external_name}"
    name_field: gemini_gcp_enablement_setting_id
    status_only: [deletion_policy]

  google_gemini_logging_setting:
    kind: gemini/LoggingSetting
    id: "projects/{project}/locations/{attr:location}/loggingSettings/{external_name}"
    name_field: logging_setting_id
    status_only: [deletion_policy]

  google_gemini_release_channel_setting:
    kind: gemini/ReleaseChannelSetting
    id: "projects/{project}/locations/{attr:location}/releaseChannelSettings/{external_name}"
    name_field: release_channel_setting_id
    status_only: [deletion_policy]

  google_gemini_repository_group:
    kind: gemini/RepositoryGroup
    id: "projects/{project}/locations/{attr:location}/codeRepositoryIndexes/{attr:code_repository_index}/repositoryGroups/{external_name}"
    name_field: repository_group_id
    status_only: [deletion_policy]

  google_gke_backup_backup_plan:
    kind: gke/BackupBackupPlan
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/backupPlans/{external_name}"
    refs:
      backup_config.encryption_key.gcp_kms_encryption_key: google_kms_crypto_key.id
      cluster: google_container_cluster.id
    status_only: [deletion_policy]

  google_gke_hub_membership:
    kind: gkehub/Membership
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/memberships/{external_name}"
    name_field: membership_id
    refs:
      endpoint.gke_cluster.resource_link: google_container_cluster.id
    status_only: [deletion_policy]

  google_gke_hub_membership_iam_member:
    kind: gkehub/MembershipIAMMember
    versions: {v1beta2: object}
    refs:
      membership_id: google_gke_hub_membership.id

  google_healthcare_consent_store:
    kind: healthcare/ConsentStore
    refs:
      dataset: google_healthcare_dataset.id
    status_only: [deletion_policy]

  google_healthcare_dataset:
    kind: healthcare/Dataset
    refs:
      encryption_spec.kms_key_name: google_kms_crypto_key.id
    status_only: [deletion_policy]

  google_healthcare_dataset_iam_member:
    kind: healthcare/DatasetIAMMember
    versions: {v1beta2: object}
    refs:
      dataset_id: google_healthcare_dataset

  google_iam_workload_identity_pool:
    kind: iam/WorkloadIdentityPool
    id: "projects/{project}/locations/global/workloadIdentityPools/{external_name}"
    name_field: workload_identity_pool_id
    status_only: [deletion_policy]

  google_iam_workload_identity_pool_provider:
    kind: iam/WorkloadIdentityPoolProvider
    versions: {v1beta2: object}
    id: "projects/{project}/locations/global/workloadIdentityPools/{attr:workload_identity_pool_id}/providers/{external_name}"
    name_field: workload_identity_pool_provider_id
    refs:
      workload_identity_pool_id: google_iam_workload_identity_pool
    status_only: [deletion_policy]

  google_iap_app_engine_service_iam_member:
    kind: iap/AppEngineServiceIAMMember
    versions: {v1beta2: object}

  google_iap_app_engine_version_iam_member:
    kind: iap/AppEngineVersionIAMMember
    versions: {v1beta2: object}

  google_iap_tunnel_iam_member:
    kind: iap/TunnelIAMMember
    versions: {v1beta2: object}
    id: "/projects/{project}/iap_web {attr:role} {attr:member}"

  google_iap_web_backend_service_iam_member:
    kind: iap/WebBackendServiceIAMMember
    versions: {v1beta2: object}
    refs:
      web_backend_service: google_compute_backend_service

  google_iap_web_iam_member:
    kind: iap/WebIAMMember
    versions: {v1beta2: object}

  google_iap_web_type_app_engine_iam_member:
    kind: iap/WebTypeAppEngineIAMMember
    versions: {v1beta2: object}
    refs:
      app_id: google_app_engine_application

  google_iap_web_type_compute_iam_member:
    kind: iap/WebTypeComputeIAMMember
    versions: {v1beta2: object}

  google_identity_platform_config:
    kind: identityplatform/Config
    id: "projects/{project}/config"
    refs:
      project: google_project.project_id

  google_identity_platform_default_supported_idp_config:
    kind: identityplatform/DefaultSupportedIdPConfig
    sensitive: [client_id, client_secret]
    status_only: [deletion_policy]

  google_identity_platform_inbound_saml_config:
    kind: identityplatform/InboundSAMLConfig
    versions: {v1beta2: object}
    sensitive: [idp_config.idp_certificates.x509_certificate]
    status_only: [deletion_policy]

  google_identity_platform_oauth_idp_config:
    kind: identityplatform/OAuthIdPConfig
    sensitive: [client_id, client_secret]
    status_only: [deletion_policy]

  google_identity_platform_tenant:
    kind: identityplatform/Tenant
    status_only: [deletion_policy]

  google_identity_platform_tenant_default_supported_idp_config:
    kind: identityplatform/TenantDefaultSupportedIdPConfig
    refs:
      tenant: google_identity_platform_tenant.name
    sensitive: [client_id, client_secret]
    status_only: [deletion_policy]

  google_identity_platform_tenant_inbound_saml_config:
    kind: identityplatform/TenantInboundSAMLConfig
    versions: {v1beta2: object}
    refs:
      tenant: google_identity_platform_tenant.name
    sensitive: [idp_config.idp_certificates.x509_certificate]
    status_only: [deletion_policy]

  google_identity_platform_tenant_oauth_idp_config:
    kind: identityplatform/TenantOAuthIdPConfig
    refs:
      tenant: google_identity_platform_tenant.name
    sensitive: [client_id, client_secret]
    status_only: [deletion_policy]

  google_kms_crypto_key:
    kind: kms/CryptoKey
    versions: {v1beta2: object}
    id: "{attr:key_ring}/cryptoKeys/{external_name}"
    refs:
      key_ring: google_kms_key_ring.id
    status_only: [deletion_policy]

  google_kms_crypto_key_iam_member:
    kind: kms/CryptoKeyIAMMember
    versions: {v1beta2: object}
    refs:
      crypto_key_id: google_kms_crypto_key.id

  google_kms_crypto_key_version:
    kind: kms/CryptoKeyVersion
    versions: {v1beta2: object}
    refs:
      crypto_key: google_kms_crypto_key.id
    status_only: [deletion_policy]

  google_kms_key_ring:
    kind: kms/KeyRing
    id: "projects/{project}/locations/{attr:location}/keyRings/{external_name}"

  google_kms_key_ring_iam_member:
    kind: kms/KeyRingIAMMember
    versions: {v1beta2: object}
    refs:
      key_ring_id: google_kms_key_ring.id

  google_kms_key_ring_import_job:
    kind: kms/KeyRingImportJob
    id: "{attr:key_ring}/importJobs/{external_name}"
    name_field: import_job_id
    refs:
      key_ring: google_kms_key_ring.id
    status_only: [deletion_policy]

  google_kms_secret_ciphertext:
    kind: kms/SecretCiphertext
    refs:
      crypto_key: google_kms_crypto_key.id

  google_logging_folder_bucket_config:
    kind: logging/FolderBucketConfig
    versions: {v1beta2: object}
    id: "folders/{attr:folder}/locations/{attr:location}/buckets/{attr:bucket_id}"
    refs:
      folder: google_folder.folder_id
    status_only: [deletion_policy]

  google_logging_folder_exclusion:
    kind: logging/FolderExclusion
    id: "folders/{attr:folder}/exclusions/{external_name}"
    refs:
      folder: google_folder.name

  google_logging_folder_sink:
    kind: logging/FolderSink
    versions: {v1beta2: object}
    id: "folders/{attr:folder}/sinks/{external_name}"
    refs:
      folder: google_folder.name
    status_only: [deletion_policy]

  google_logging_log_view:
    kind: logging/LogView
    id: "{attr:parent}/locations/{attr:location}/buckets/{attr:bucket}/views/{external_name}"
    refs:
      bucket: google_logging_project_bucket_config.id
    status_only: [deletion_policy]

  google_logging_metric:
    kind: logging/Metric
    versions: {v1beta2: object}
    id: "{external_name}"
    refs:
      bucket_name: google_logging_project_bucket_config.name
    status_only: [deletion_policy]

  google_logging_project_bucket_config:
    kind: logging/ProjectBucketConfig
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/buckets/{attr:bucket_id}"
    refs:
      cmek_settings.kms_key_name: google_kms_crypto_key.id
      project: google_project.project_id
    status_only: [deletion_policy]

  google_logging_project_exclusion:
    kind: logging/ProjectExclusion
    id: "projects/{project}/exclusions/{external_name}"

  google_logging_project_sink:
    kind: logging/ProjectSink
    versions: {v1beta2: object}
    id: "projects/{project}/sinks/{external_name}"
    refs:
      custom_writer_identity: google_service_account.email
    status_only: [deletion_policy]

  google_memcache_instance:
    kind: memcache/Instance
    versions: {v1beta2: object}
    refs:
      authorized_network: google_service_networking_connection.network
    status_only: [deletion_policy]

  google_memorystore_instance:
    kind: memorystore/Instance
    id: "projects/{project}/locations/{attr:location}/instances/{external_name}"
    name_field: instance_id
    refs:
      cross_instance_replication_config.primary_instance.instance: google_memorystore_instance.id
      desired_auto_created_endpoints.network: google_compute_network.id
      server_ca_pool: google_privateca_ca_pool.id
    status_only: [deletion_policy]

  google_memorystore_instance_desired_user_created_endpoints:
    kind: memorystore/InstanceDesiredUserCreatedEndpoints
    id: "projects/{project}/locations/{attr:region}/instances/{external_name}"
    refs:
      desired_user_created_endpoints.connections.psc_connection.forwarding_rule: google_compute_forwarding_rule.id
      desired_user_created_endpoints.connections.psc_connection.ip_address: google_compute_address.address
      desired_user_created_endpoints.connections.psc_connection.network: google_compute_network.id
      desired_user_created_endpoints.connections.psc_connection.psc_connection_id: google_compute_forwarding_rule.psc_connection_id
    status_only: [deletion_policy]

  google_ml_engine_model:
    kind: mlengine/Model
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_model_armor_floorsetting:
    kind: modelarmor/FloorSetting
    id: "{attr:parent}/locations/{attr:location}/floorSetting"
    refs:
      filter_config.sdp_settings.advanced_config.deidentify_template: google_data_loss_prevention_deidentify_template.id
      filter_config.sdp_settings.advanced_config.inspect_template: google_data_loss_prevention_inspect_template.id

  google_model_armor_template:
    kind: modelarmor/Template
    id: "projects/{project}/locations/{attr:location}/templates/{external_name}"
    name_field: template_id
    refs:
      filter_config.sdp_settings.advanced_config.deidentify_template: google_data_loss_prevention_deidentify_template.id
      filter_config.sdp_settings.advanced_config.inspect_template: google_data_loss_prevention_inspect_template.id
    status_only: [deletion_policy]

  google_monitoring_alert_policy:
    kind: monitoring/AlertPolicy
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_monitoring_custom_service:
    kind: monitoring/CustomService
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_monitoring_dashboard:
    kind: monitoring/Dashboard
    status_only: [deletion_policy]

  google_monitoring_group:
    kind: monitoring/Group
    refs:
      parent_name: google_monitoring_group.name
    status_only: [deletion_policy]

  google_monitoring_metric_descriptor:
    kind: monitoring/MetricDescriptor
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_monitoring_notification_channel:
    kind: monitoring/NotificationChannel
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_monitoring_service:
    kind: monitoring/Service
    versions: {v1beta2: object}
    id: "projects/{project}/services/{external_name}"
    name_field: service_id
    status_only: [deletion_policy]

  google_monitoring_slo:
    kind: monitoring/SLO
    plural: sloes
    versions: {v1beta2: object}
    refs:
      service: google_monitoring_custom_service.service_id
    status_only: [deletion_policy]

  google_monitoring_uptime_check_config:
    kind: monitoring/UptimeCheckConfig
    versions: {v1beta2: object}
    refs:
      resource_group.group_id: google_monitoring_group.name
      synthetic_monitor.cloud_function_v2.name: google_cloudfunctions2_function.id
    status_only: [deletion_policy]

  google_network_connectivity_group:
    kind: networkconnectivity/Group
    id: "projects/{project}/locations/global/hubs/{attr:hub}/groups/{external_name}"
    refs:
      hub: google_network_connectivity_hub.id
    status_only: [deletion_policy]

  google_network_connectivity_hub:
    kind: networkconnectivity/Hub
    status_only: [deletion_policy]

  google_network_connectivity_internal_range:
    kind: networkconnectivity/InternalRange
    id: "projects/{project}/locations/global/internalRanges/{external_name}"
    refs:
      migration.source: google_compute_subnetwork.self_link
      network: google_compute_network.self_link
    status_only: [deletion_policy]

  google_network_connectivity_service_connection_policy:
    kind: networkconnectivity/ServiceConnectionPolicy
    id: "projects/{project}/locations/{attr:location}/serviceConnectionPolicies/{external_name}"
    refs:
      network: google_compute_network.id
      psc_config.subnetworks: google_compute_subnetwork.id
    status_only: [deletion_policy]

  google_network_connectivity_spoke:
    kind: networkconnectivity/Spoke
    versions: {v1beta2: object}
    refs:
      group: google_network_connectivity_group.id
      hub: google_network_connectivity_hub.id
      linked_interconnect_attachments.uris: google_compute_interconnect_attachment.self_link
      linked_producer_vpc_network.network: google_compute_network
      linked_producer_vpc_network.peering: google_service_networking_connection.peering
      linked_router_appliance_instances.instances.virtual_machine: google_compute_instance.self_link
      linked_vpc_network.uri: google_compute_network.self_link
      linked_vpn_tunnels.uris: google_compute_vpn_tunnel.self_link
    status_only: [deletion_policy]

  google_network_management_connectivity_test:
    kind: networkmanagement/ConnectivityTest
    versions: {v1beta2: object}
    refs:
      destination.instance: google_compute_instance.id
      destination.ip_address: google_compute_address.address
      destination.network: google_compute_network.id
      destination.project_id: google_compute_address.project
      source.instance: google_compute_instance.id
      source.ip_address: google_compute_address.address
      source.network: google_compute_network.id
      source.project_id: google_compute_address.project
    status_only: [deletion_policy]

  google_network_security_address_group:
    kind: networksecurity/AddressGroup
    id: "{attr:parent}/locations/{attr:location}/addressGroups/{external_name}"
    status_only: [deletion_policy]

  google_network_security_dns_threat_detector:
    kind: networksecurity/DNSThreatDetector
    id: "projects/{project}/locations/{attr:location}/dnsThreatDetectors/{external_name}"
    refs:
      excluded_networks: google_compute_network.id
    status_only: [deletion_policy]

  google_network_security_gateway_security_policy:
    kind: networksecurity/GatewaySecurityPolicy
    id: "projects/{project}/locations/{attr:location}/gatewaySecurityPolicies/{external_name}"
    refs:
      tls_inspection_policy: google_network_security_tls_inspection_policy.id
    status_only: [deletion_policy]

  google_network_security_gateway_security_policy_rule:
    kind: networksecurity/GatewaySecurityPolicyRule
    id: "projects/{project}/locations/{attr:location}/gatewaySecurityPolicies/{attr:gateway_security_policy}/rules/{external_name}"
    refs:
      gateway_security_policy: google_network_security_gateway_security_policy
    status_only: [deletion_policy]

  google_network_security_tls_inspection_policy:
    kind: networksecurity/TLSInspectionPolicy
    id: "projects/{project}/locations/{attr:location}/tlsInspectionPolicies/{external_name}"
    refs:
      ca_pool: google_privateca_ca_pool.id
      trust_config: google_certificate_manager_trust_config.id
    status_only: [deletion_policy]

  google_network_security_url_lists:
    kind: networksecurity/URLLists
    id: "projects/{project}/locations/{attr:location}/urlLists/{external_name}"
    status_only: [deletion_policy]

  google_network_services_gateway:
    kind: networkservices/Gateway
    id: "projects/{project}/locations/{attr:location}/gateways/{external_name}"
    refs:
      certificate_urls: google_certificate_manager_certificate.id
      gateway_security_policy: google_network_security_gateway_security_policy.id
      network: google_compute_network.id
      subnetwork: google_compute_subnetwork.id
    status_only: [deletion_policy]

  google_notebooks_environment:
    kind: notebooks/Environment
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/environments/{external_name}"
    status_only: [deletion_policy]

  google_notebooks_instance:
    kind: notebooks/Instance
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/instances/{external_name}"
    status_only: [create_time, deletion_policy, update_time]

  google_notebooks_instance_iam_member:
    kind: notebooks/InstanceIAMMember
    versions: {v1beta2: object}
    refs:
      instance_name: google_notebooks_instance

  google_notebooks_runtime:
    kind: notebooks/Runtime
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/runtimes/{external_name}"
    status_only: [deletion_policy]

  google_notebooks_runtime_iam_member:
    kind: notebooks/RuntimeIAMMember
    versions: {v1beta2: object}
    refs:
      runtime_name: google_notebooks_runtime

  google_org_policy_policy:
    kind: orgpolicy/Policy
    id: "{attr:parent}/policies/{external_name}"
    refs:
      parent: google_folder.name
    status_only: [deletion_policy]

  google_organization_iam_audit_config:
    kind: cloudplatform/OrganizationIAMAuditConfig

  google_organization_iam_custom_role:
    kind: cloudplatform/OrganizationIAMCustomRole
    status_only: [deletion_policy]

  google_organization_iam_member:
    kind: cloudplatform/OrganizationIAMMember
    versions: {v1beta2: object}

  google_os_config_os_policy_assignment:
    kind: osconfig/OsPolicyAssignment
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/osPolicyAssignments/{external_name}"
    status_only: [deletion_policy]

  google_os_config_patch_deployment:
    kind: osconfig/PatchDeployment
    versions: {v1beta2: object}
    id: "projects/{project}/patchDeployments/{external_name}"
    name_field: patch_deployment_id
    refs:
      instance_filter.instances: google_compute_instance.id
    status_only: [deletion_policy]

  google_os_login_ssh_public_key:
    kind: oslogin/SSHPublicKey
    sensitive: [key]
    status_only: [deletion_policy]

  google_privateca_ca_pool:
    kind: privateca/CAPool
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/caPools/{external_name}"
    status_only: [deletion_policy]

  google_privateca_ca_pool_iam_member:
    kind: privateca/CAPoolIAMMember
    versions: {v1beta2: object}
    refs:
      ca_pool: google_privateca_ca_pool.id

  google_privateca_certificate:
    kind: privateca/Certificate
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/caPools/{attr:pool}/certificates/{external_name}"
    refs:
      certificate_authority: google_privateca_certificate_authority
      certificate_template: google_privateca_certificate_template.id
      pool: google_privateca_ca_pool
    sensitive: [config.public_key.key]
    status_only: [deletion_policy]

  google_privateca_certificate_authority:
    kind: privateca/CertificateAuthority
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/caPools/{attr:pool}/certificateAuthorities/{external_name}"
    name_field: certificate_authority_id
    refs:
      pool: google_privateca_ca_pool
      subordinate_config.certificate_authority: google_privateca_certificate_authority.name
    status_only: [deletion_policy]

  google_privateca_certificate_template:
    kind: privateca/CertificateTemplate
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:location}/certificateTemplates/{external_name}"
    status_only: [deletion_policy]

  google_privateca_certificate_template_iam_member:
    kind: privateca/CertificateTemplateIAMMember
    versions: {v1beta2: object}
    refs:
      certificate_template: google_privateca_certificate_template.id

  google_project:
    kind: cloudplatform/Project
    refs:
      folder_id: google_folder.name

  google_project_default_service_accounts:
    kind: cloudplatform/ProjectDefaultServiceAccounts
    id: "projects/{external_name}"
    assigned: true
    refs:
      project: google_project

  google_project_iam_audit_config:
    kind: cloudplatform/ProjectIAMAuditConfig
    refs:
      project: google_project

  google_project_iam_custom_role:
    kind: cloudplatform/ProjectIAMCustomRole
    id: "projects/{project}/roles/{external_name}"
    name_field: role_id
    status_only: [deletion_policy]

  google_project_iam_member:
    kind: cloudplatform/ProjectIAMMember
    versions: {v1beta2: object}
    refs:
      project: google_project

  google_project_service:
    kind: cloudplatform/ProjectService
    refs:
      project: google_project
    status_only: [deletion_policy]

  google_project_usage_export_bucket:
    kind: cloudplatform/ProjectUsageExportBucket
    refs:
      bucket_name: google_storage_bucket
      project: google_project
    status_only: [deletion_policy]

  google_pubsub_lite_reservation:
    kind: pubsub/LiteReservation
    id: "projects/{project}/locations/{attr:region}/reservations/{external_name}"
    status_only: [deletion_policy]

  google_pubsub_lite_subscription:
    kind: pubsub/LiteSubscription
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:zone}/subscriptions/{external_name}"
    refs:
      topic: google_pubsub_lite_topic
    status_only: [deletion_policy]

  google_pubsub_lite_topic:
    kind: pubsub/LiteTopic
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:zone}/topics/{external_name}"
    refs:
      reservation_config.throughput_reservation: google_pubsub_lite_reservation
    status_only: [deletion_policy]

  google_pubsub_schema:
    kind: pubsub/Schema
    id: "projects/{project}/schemas/{external_name}"
    status_only: [deletion_policy]

  google_pubsub_subscription:
    kind: pubsub/Subscription
    versions: {v1beta2: object}
    id: "projects/{project}/subscriptions/{external_name}"
    refs:
      bigquery_config.service_account_email: google_service_account.email
      cloud_storage_config.service_account_email: google_service_account.email
      dead_letter_policy.dead_letter_topic: google_pubsub_topic.id
      message_transforms.ai_inference.service_account_email: google_service_account.email
      topic: google_pubsub_topic
    status_only: [deletion_policy]

  google_pubsub_subscription_iam_member:
    kind: pubsub/SubscriptionIAMMember
    versions: {v1beta2: object}
    refs:
      subscription: google_pubsub_subscription

  google_pubsub_topic:
    kind: pubsub/Topic
    versions: {v1beta2: object}
    id: "projects/{project}/topics/{external_name}"
    refs:
      kms_key_name: google_kms_crypto_key.id
      message_transforms.ai_inference.service_account_email: google_service_account.email
    status_only: [deletion_policy]

  google_pubsub_topic_iam_member:
    kind: pubsub/TopicIAMMember
    versions: {v1beta2: object}
    refs:
      topic: google_pubsub_topic

  google_redis_cluster:
    kind: redis/Cluster
    id: "projects/{project}/locations/{attr:region}/clusters/{external_name}"
    refs:
      cross_cluster_replication_config.primary_cluster.cluster: google_redis_cluster.id
      psc_configs.network: google_compute_network.id
      server_ca_pool: google_privateca_ca_pool.id
    status_only: [deletion_policy]

  google_redis_cluster_user_created_connections:
    kind: redis/ClusterUserCreatedConnections
    id: "projects/{project}/locations/{attr:region}/clusters/{external_name}"
    refs:
      cluster_endpoints.connections.psc_connection.address: google_compute_address.address
      cluster_endpoints.connections.psc_connection.forwarding_rule: google_compute_forwarding_rule.id
      cluster_endpoints.connections.psc_connection.network: google_compute_network.id
      cluster_endpoints.connections.psc_connection.psc_connection_id: google_compute_forwarding_rule.psc_connection_id
    status_only: [deletion_policy]

  google_redis_instance:
    kind: redis/Instance
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/instances/{external_name}"
    refs:
      authorized_network: google_compute_network.id
      customer_managed_key: google_kms_crypto_key.id
    connection_keys:
      host: "{attr:host}"
      port: "{attr:port}"
      "server_ca_certs_{index:server_ca_certs}_cert": {value: "{attr:server_ca_certs.cert}", each: [server_ca_certs]}
    status_only: [deletion_policy]

  google_secret_manager_secret:
    kind: secretmanager/Secret
    versions: {v1beta2: object}
    id: "projects/{project}/secrets/{external_name}"
    name_field: secret_id
    status_only: [deletion_policy]

  google_secret_manager_secret_iam_member:
    kind: secretmanager/SecretIAMMember
    versions: {v1beta2: object}
    refs:
      secret_id: google_secret_manager_secret.id

  google_secret_manager_secret_version:
    kind: secretmanager/SecretVersion
    refs:
      secret: google_secret_manager_secret.id

  google_service_account:
    kind: cloudplatform/ServiceAccount
    id: "projects/{project}/serviceAccounts/{external_name}@{project}.iam.gserviceaccount.com"
    name_field: account_id
    refs:
      project: google_project.project_id
    status_only: [deletion_policy]

  google_service_account_iam_member:
    kind: cloudplatform/ServiceAccountIAMMember
    versions: {v1beta2: object}
    refs:
      service_account_id: google_service_account.id

  google_service_account_key:
    kind: cloudplatform/ServiceAccountKey
    refs:
      service_account_id: google_service_account.id
    status_only: [deletion_policy]

  google_service_networking_connection:
    kind: servicenetworking/Connection
    refs:
      network: google_compute_network.id
      reserved_peering_ranges: google_compute_global_address

  google_service_networking_peered_dns_domain:
    kind: cloudplatform/ServiceNetworkingPeeredDNSDomain
    id: "services/{attr:service}/projects/{project}/global/networks/{attr:network}/peeredDnsDomains/{external_name}"
    status_only: [deletion_policy]

  google_sourcerepo_repository:
    kind: sourcerepo/Repository
    id: "{project}/repos/{external_name}"
    refs:
      pubsub_configs.service_account_email: google_service_account.email
      pubsub_configs.topic: google_pubsub_topic.id
    status_only: [deletion_policy]

  google_sourcerepo_repository_iam_member:
    kind: sourcerepo/RepositoryIAMMember
    versions: {v1beta2: object}
    refs:
      repository: google_sourcerepo_repository

  google_spanner_database:
    kind: spanner/Database
    versions: {v1beta2: object}
    id: "{attr:instance}/instance/{external_name}"
    refs:
      instance: google_spanner_instance
    status_only: [deletion_policy]

  google_spanner_database_iam_member:
    kind: spanner/DatabaseIAMMember
    versions: {v1beta2: object}
    refs:
      database: google_spanner_database.id
      instance: google_spanner_instance.id

  google_spanner_instance:
    kind: spanner/Instance
    versions: {v1beta2: object}
    id: "{project}/instance/{external_name}"
    no_late_init: [num_nodes, processing_units]
    status_only: [deletion_policy]

  google_spanner_instance_iam_member:
    kind: spanner/InstanceIAMMember
    versions: {v1beta2: object}
    refs:
      instance: google_spanner_instance.id

  google_sql_database:
    kind: sql/Database
    id: "projects/{project}/instances/{attr:instance}/databases/{external_name}"
    refs:
      instance: google_sql_database_instance

  google_sql_database_instance:
    kind: sql/DatabaseInstance
    versions: {v1beta2: object}
    id: "projects/{project}/instances/{external_name}"
    refs:
      settings.ip_configuration.private_network: google_compute_network.self_link
    connection_keys:
      connectionName: "{attr:connection_name}"
      password: "{attr:root_password}"
      privateIP: "{attr:private_ip_address}"
      publicIP: "{attr:public_ip_address}"
      serverCACertificateCert: "{attr:server_ca_cert.0.cert}"
      serverCACertificateCommonName: "{attr:server_ca_cert.0.common_name}"
      serverCACertificateCreateTime: "{attr:server_ca_cert.0.create_time}"
      serverCACertificateExpirationTime: "{attr:server_ca_cert.0.expiration_time}"
      serverCACertificateSha1Fingerprint: "{attr:server_ca_cert.0.sha1_fingerprint}"
    no_late_init: [maintenance_version]
    status_only: [deletion_policy, instance_type]

  google_sql_source_representation_instance:
    kind: sql/SourceRepresentationInstance
    id: "projects/{project}/instances/{external_name}"
    status_only: [deletion_policy]

  google_sql_ssl_cert:
    kind: sql/SSLCert
    refs:
      instance: google_sql_database_instance
    status_only: [deletion_policy]

  google_sql_user:
    kind: sql/User
    versions: {v1beta2: object}
    id: "{project}/{attr:instance}/{external_name}"
    id_if:
      host: "{project}/{attr:instance}/{attr:host}/{external_name}"
    refs:
      instance: google_sql_database_instance
    connection_keys:
      password: "{attr:password}"

  google_storage_bucket:
    kind: storage/Bucket
    versions: {v1beta2: object, v1beta3: object}
    namespaced_versions: {v1beta1: object, v1beta2: object}
    storage: v1beta2
    id: "{project}/{external_name}"
    status_only: [deletion_policy]

  google_storage_bucket_access_control:
    kind: storage/BucketAccessControl
    refs:
      bucket: google_storage_bucket
    status_only: [deletion_policy]

  google_storage_bucket_acl:
    kind: storage/BucketACL
    refs:
      bucket: google_storage_bucket
    status_only: [deletion_policy]

  google_storage_bucket_iam_member:
    kind: storage/BucketIAMMember
    versions: {v1beta2: object}
    refs:
      bucket: google_storage_bucket

  google_storage_bucket_iam_policy:
    kind: storage/BucketIAMPolicy
    refs:
      bucket: google_storage_bucket

  google_storage_bucket_object:
    kind: storage/BucketObject
    versions: {v1beta2: object}
    refs:
      bucket: google_storage_bucket

  google_storage_default_object_access_control:
    kind: storage/DefaultObjectAccessControl
    refs:
      bucket: google_storage_bucket
    status_only: [deletion_policy]

  google_storage_default_object_acl:
    kind: storage/DefaultObjectACL
    refs:
      bucket: google_storage_bucket
    status_only: [deletion_policy]

  google_storage_hmac_key:
    kind: storage/HMACKey
    refs:
      service_account_email: google_service_account.email
    status_only: [deletion_policy]

  google_storage_managed_folder:
    kind: storage/ManagedFolder
    refs:
      bucket: google_storage_bucket
    status_only: [deletion_policy]

  google_storage_managed_folder_iam_member:
    kind: storage/ManagedFolderIAMMember
    refs:
      bucket: google_storage_bucket
      managed_folder: google_storage_managed_folder.name

  google_storage_notification:
    kind: storage/Notification
    refs:
      bucket: google_storage_bucket
      topic: google_pubsub_topic.id

  google_storage_object_access_control:
    kind: storage/ObjectAccessControl
    refs:
      bucket: google_storage_bucket
      object: google_storage_bucket_object.output_name
    status_only: [deletion_policy]

  google_storage_object_acl:
    kind: storage/ObjectACL
    refs:
      bucket: google_storage_bucket
      object: google_storage_bucket_object.output_name
    status_only: [deletion_policy]

  google_storage_transfer_agent_pool:
    kind: storagetransfer/AgentPool
    versions: {v1beta2: object}
    id: "projects/{project}/agentPools/{external_name}"
    status_only: [deletion_policy]

  google_storage_transfer_job:
    kind: storagetransfer/Job
    refs:
      notification_config.pubsub_topic: google_pubsub_topic.id
      replication_spec.gcs_data_sink.bucket_name: google_storage_bucket
      replication_spec.gcs_data_source.bucket_name: google_storage_bucket
      transfer_spec.gcs_data_sink.bucket_name: google_storage_bucket
      transfer_spec.gcs_data_source.bucket_name: google_storage_bucket
    status_only: [deletion_policy]

  google_tags_location_tag_binding:
    kind: tags/LocationTagBinding
    refs:
      tag_value: google_tags_tag_value.id
    status_only: [deletion_policy]

  google_tags_tag_binding:
    kind: tags/TagBinding
    refs:
      tag_value: google_tags_tag_value.id
    status_only: [deletion_policy]

  google_tags_tag_key:
    kind: tags/TagKey
    status_only: [deletion_policy]

  google_tags_tag_value:
    kind: tags/TagValue
    refs:
      parent: google_tags_tag_key.id
    status_only: [deletion_policy]

  google_vertex_ai_dataset:
    kind: vertexai/Dataset
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_vertex_ai_featurestore:
    kind: vertexai/Featurestore
    versions: {v1beta2: object}
    status_only: [deletion_policy]

  google_vertex_ai_featurestore_entitytype:
    kind: vertexai/FeaturestoreEntitytype
    versions: {v1beta2: object}
    refs:
      featurestore: google_vertex_ai_featurestore.id
    status_only: [deletion_policy]

  google_vertex_ai_tensorboard:
    kind: vertexai/Tensorboard
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/tensorboards/{external_name}"
    name_field: display_name
    status_only: [deletion_policy]

  google_vpc_access_connector:
    kind: vpcaccess/Connector
    versions: {v1beta2: object}
    id: "projects/{project}/locations/{attr:region}/connectors/{external_name}"
    refs:
      network: google_compute_network
      subnet.name: google_compute_subnetwork
    status_only: [deletion_policy]

  google_workflows_workflow:
    kind: workflows/Workflow
    refs:
      service_account: google_service_account.id
    status_only: [deletion_policy]
