# The groups, kinds, ID patterns and references here describe the API of Crossplane's provider-upjet-aws
# (https://github.com/crossplane-contrib/provider-upjet-aws, Apache-2.0), so that its manifests keep working.
format: 1
provider: aws
also_by_rule: true
location:
  attribute: region
  separator: "@"
  values: '^[a-z]{2,4}(-[a-z]+)+-\d{1,2}$'
  except: [aws_cloudformation_stack_set_instance, aws_servicequotas_template]
discovery_data_source: aws_caller_identity
status_only: [tags_all]

api:
  group: aws.upbound.io
  namespaced_group: aws.m.upbound.io
  category: aws
  version: v1beta1

settings:
  # The provider needs a region to start. Each resource names its own.
  defaults: {region: us-east-1}
  max_one: [assume_role_with_web_identity, default_tags, ignore_tags]
  sensitive: [access_key, assume_role_with_web_identity.web_identity_token, secret_key, token]
  untrusted:
    safe:
      - allowed_account_ids
      - assume_role
      - default_tags
      - forbidden_account_ids
      - ignore_tags
      - max_retries
      - region
      - s3_use_path_style
      - skip_credentials_validation
      - skip_region_validation
      - skip_requesting_account_id
    force: {skip_metadata_api_check: "true"}
    needs_one_of: [secret_key]

provider_config:
  fields:
    assumeRoleChain: {to: assume_role, field_names: {external_id: externalID, role_arn: roleARN}, pairs: [tags]}
    credentials.webIdentity.roleARN: {to: assume_role_with_web_identity.role_arn, source: WebIdentity}
    credentials.webIdentity.roleSessionName: {to: assume_role_with_web_identity.session_name, source: WebIdentity}
    credentials.webIdentity.tokenConfig.fs.path: {to: assume_role_with_web_identity.web_identity_token_file, source: WebIdentity}
    credentials.webIdentity.tokenConfig.secretRef: {to: assume_role_with_web_identity.web_identity_token, source: WebIdentity}
    endpoint.url.static: {to: endpoints, for_each: endpoint.services}
    s3_use_path_style: s3_use_path_style
    skip_credentials_validation: skip_credentials_validation
    skip_metadata_api_check: {to: skip_metadata_api_check, boolean: true}
    skip_region_validation: skip_region_validation
    skip_requesting_account_id: skip_requesting_account_id
  ignored_fields:
    - credentials.webIdentity.tokenConfig.source
    - endpoint.hostnameImmutable
    - endpoint.partitionId
    - endpoint.signingMethod
    - endpoint.signingName
    - endpoint.signingRegion
    - endpoint.source
    - endpoint.url.type
    - reconciliationPolicy
  refused_fields:
    credentials.upbound: use the source WebIdentity
    endpoint.url.dynamic: give endpoint.url.static, or each service's URL under config.endpoints
  sources:
    None: {ambient: true}
    Secret: {}
    # The provider finds both in the variables that EKS gives the bridge's container.
    IRSA: {ambient: true}
    PodIdentity: {ambient: true}
    WebIdentity:
      env: {assume_role_with_web_identity.web_identity_token_file: AWS_WEB_IDENTITY_TOKEN_FILE}
  credentials:
    ini: true
    keys:
      aws_access_key_id: access_key
      aws_secret_access_key: secret_key
      aws_session_token: token
  sign_in:
    # With neither, the provider turns to the bridge's environment, and then to the node's role.
    needs_one_of: [assume_role_with_web_identity, secret_key]
    exclusive: [assume_role_with_web_identity.web_identity_token, assume_role_with_web_identity.web_identity_token_file]
    trim: [access_key, assume_role_with_web_identity.web_identity_token, secret_key, token]

vars:
  region: {from: "{attr:region}", otherwise: "{provider:region}"}
  partition: {from: "{discovered:arn}", capture: "^arn:([^:]+):"}

# From here on, `make profile` writes this file. Corrections go into its overlay.
# The ID of aws_bedrockagentcore_agent_runtime_endpoint is not understood: bedrockAgentCoreAgentRuntimeEndpoint is Go code.
# The ID of aws_bedrockagentcore_token_vault_cmk is not understood: bedrockAgentCoreTokenVaultCMK is Go code.
# The ID of aws_eks_identity_provider_config is not understood: eksOIDCIdentityProvider is Go code.
# The ID of aws_glue_catalog_table_optimizer is not understood: there is no attribute name.
# aws_mq_user is left out: the provider's schema lacks it.
# The ID of aws_networkmonitor_probe is not understood: networkmonitorProbe is Go code.
# The ID of aws_securityhub_product_subscription is not understood: func is Go code.
# The ID of aws_ssoadmin_permissions_boundary_attachment is not understood: PermissionSetIdAsExternalName is Go code.
# The ID of aws_wafv2_web_acl_rule_group_association is not understood: wafv2WebACLRuleGroupAssociation is Go code.
resources:
  aws_accessanalyzer_analyzer:
    kind: accessanalyzer/Analyzer
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: analyzer_name

  aws_accessanalyzer_archive_rule:
    kind: accessanalyzer/ArchiveRule
    id: "{attr:analyzer_name}/{external_name}"
    name_field: rule_name

  aws_account_alternate_contact:
    kind: account/AlternateContact
    id: "{attr:alternate_contact_type}"

  aws_account_region:
    kind: account/Region
    id: "{attr:region_name}"
    always_exists: true

  aws_acm_certificate:
    kind: acm/Certificate
    versions: {v1beta1: list, v1beta2: object}
    refs:
      certificate_authority_arn: aws_acmpca_certificate_authority
    no_late_init: [certificate_body, key_algorithm, options, subject_alternative_names, validation_method]

  aws_acm_certificate_validation:
    kind: acm/CertificateValidation
    refs:
      certificate_arn: aws_acm_certificate

  aws_acmpca_certificate:
    kind: acmpca/Certificate
    versions: {v1beta1: list, v1beta2: object}
    refs:
      certificate_authority_arn: aws_acmpca_certificate_authority
    connection_keys:
      certificate: "{attr:certificate}"
      certificate_chain: "{attr:certificate_chain}"
    sensitive: [certificate_signing_request]

  aws_acmpca_certificate_authority:
    kind: acmpca/CertificateAuthority
    versions: {v1beta1: list, v1beta2: object}
    connection_keys:
      certificate: "{attr:certificate}"
      certificate_chain: "{attr:certificate_chain}"
      certificate_signing_request: "{attr:certificate_signing_request}"
    no_late_init: [revocation_configuration]

  aws_acmpca_certificate_authority_certificate:
    kind: acmpca/CertificateAuthorityCertificate
    refs:
      certificate_authority_arn: aws_acmpca_certificate_authority
    sensitive: [certificate, certificate_chain]

  aws_acmpca_permission:
    kind: acmpca/Permission
    refs:
      certificate_authority_arn: aws_acmpca_certificate_authority.arn

  aws_acmpca_policy:
    kind: acmpca/Policy
    refs:
      resource_arn: aws_acmpca_certificate_authority.arn

  aws_ami:
    kind: ec2/AMI
    refs:
      ebs_block_device.snapshot_id: aws_ebs_snapshot

  aws_ami_copy:
    kind: ec2/AMICopy
    refs:
      kms_key_id: aws_kms_key
      source_ami_id: aws_ami

  aws_ami_launch_permission:
    kind: ec2/AMILaunchPermission
    refs:
      image_id: aws_ami

  aws_amplify_app:
    kind: amplify/App
    versions: {v1beta1: list, v1beta2: object}
    refs:
      compute_role_arn: aws_iam_role.arn
      iam_service_role_arn: aws_iam_role.arn

  aws_amplify_backend_environment:
    kind: amplify/BackendEnvironment
    id: "{attr:app_id}/{external_name}"
    name_field: environment_name
    refs:
      app_id: aws_amplify_app.id

  aws_amplify_branch:
    kind: amplify/Branch
    id: "{attr:app_id}/{external_name}"
    name_field: branch_name
    refs:
      app_id: aws_amplify_app.id

  aws_amplify_webhook:
    kind: amplify/Webhook
    refs:
      app_id: aws_amplify_app.id
      branch_name: aws_amplify_branch

  aws_api_gateway_account:
    kind: apigateway/Account
    refs:
      cloudwatch_role_arn: aws_iam_role.arn

  aws_api_gateway_api_key:
    kind: apigateway/APIKey

  aws_api_gateway_authorizer:
    kind: apigateway/Authorizer
    refs:
      authorizer_credentials: aws_iam_role.arn
      authorizer_uri: aws_lambda_function.invoke_arn
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_base_path_mapping:
    kind: apigateway/BasePathMapping
    refs:
      api_id: aws_api_gateway_rest_api.id
      domain_name: aws_api_gateway_domain_name.domain_name
      stage_name: aws_api_gateway_stage.stage_name

  aws_api_gateway_client_certificate:
    kind: apigateway/ClientCertificate

  aws_api_gateway_deployment:
    kind: apigateway/Deployment
    refs:
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_documentation_part:
    kind: apigateway/DocumentationPart
    versions: {v1beta1: list, v1beta2: object}
    refs:
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_documentation_version:
    kind: apigateway/DocumentationVersion
    id: "{attr:rest_api_id}/{attr:version}"
    external_name: "{attr:id}"
    refs:
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_domain_name:
    kind: apigateway/DomainName
    versions: {v1beta1: list, v1beta2: object}
    refs:
      certificate_arn: aws_acm_certificate_validation.certificate_arn
      regional_certificate_arn: aws_acm_certificate_validation.certificate_arn

  aws_api_gateway_gateway_response:
    kind: apigateway/GatewayResponse
    external_name: "{attr:rest_api_id}/{attr:response_type}"
    refs:
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_integration:
    kind: apigateway/Integration
    versions: {v1beta1: list, v1beta2: object}
    external_name: "{attr:rest_api_id}/{attr:resource_id}/{attr:http_method}"
    refs:
      connection_id: aws_api_gateway_vpc_link.id
      http_method: aws_api_gateway_method.http_method
      integration_target: aws_lb.arn
      resource_id: aws_api_gateway_resource.id
      rest_api_id: aws_api_gateway_rest_api.id
      uri: aws_lambda_function.invoke_arn

  aws_api_gateway_integration_response:
    kind: apigateway/IntegrationResponse
    external_name: "{attr:rest_api_id}/{attr:resource_id}/{attr:http_method}/{attr:status_code}"
    refs:
      http_method: aws_api_gateway_method.http_method
      resource_id: aws_api_gateway_resource.id
      rest_api_id: aws_api_gateway_rest_api.id
      status_code: aws_api_gateway_method_response.status_code

  aws_api_gateway_method:
    kind: apigateway/Method
    external_name: "{attr:rest_api_id}/{attr:resource_id}/{attr:http_method}"
    refs:
      authorizer_id: aws_api_gateway_authorizer.id
      resource_id: aws_api_gateway_resource.id
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_method_response:
    kind: apigateway/MethodResponse
    external_name: "{attr:rest_api_id}/{attr:resource_id}/{attr:http_method}/{attr:status_code}"
    refs:
      http_method: aws_api_gateway_method.http_method
      resource_id: aws_api_gateway_resource.id
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_method_settings:
    kind: apigateway/MethodSettings
    versions: {v1beta1: list, v1beta2: object}
    external_name: "{attr:rest_api_id}/{attr:stage_name}/{attr:method_path}"
    refs:
      rest_api_id: aws_api_gateway_rest_api.id
      stage_name: aws_api_gateway_stage.stage_name

  aws_api_gateway_model:
    kind: apigateway/Model
    refs:
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_request_validator:
    kind: apigateway/RequestValidator
    refs:
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_resource:
    kind: apigateway/Resource
    refs:
      parent_id: aws_api_gateway_rest_api.root_resource_id
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_rest_api:
    kind: apigateway/RestAPI
    versions: {v1beta1: list, v1beta2: object}
    refs:
      endpoint_configuration.vpc_endpoint_ids: aws_vpc_endpoint.id
    status_only: [policy]

  aws_api_gateway_rest_api_policy:
    kind: apigateway/RestAPIPolicy
    id: "{attr:rest_api_id}"
    external_name: "{attr:id}"
    always_exists: true
    refs:
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_stage:
    kind: apigateway/Stage
    versions: {v1beta1: list, v1beta2: object}
    external_name: "{attr:rest_api_id}/{attr:stage_name}"
    refs:
      deployment_id: aws_api_gateway_deployment.id
      rest_api_id: aws_api_gateway_rest_api.id

  aws_api_gateway_usage_plan:
    kind: apigateway/UsagePlan
    versions: {v1beta1: list, v1beta2: object}
    refs:
      api_stages.api_id: aws_api_gateway_rest_api.id
      api_stages.stage: aws_api_gateway_stage.stage_name

  aws_api_gateway_usage_plan_key:
    kind: apigateway/UsagePlanKey
    refs:
      key_id: aws_api_gateway_api_key.id
      usage_plan_id: aws_api_gateway_usage_plan.id

  aws_api_gateway_vpc_link:
    kind: apigateway/VPCLink
    refs:
      target_arns: {to: aws_lb.arn, ref_field: targetArnRefs, selector_field: targetArnSelector}

  aws_apigatewayv2_api:
    kind: apigatewayv2/API
    versions: {v1beta1: list, v1beta2: object}

  aws_apigatewayv2_api_mapping:
    kind: apigatewayv2/APIMapping
    refs:
      api_id: aws_apigatewayv2_api
      domain_name: aws_apigatewayv2_domain_name
      stage: aws_apigatewayv2_stage.id

  aws_apigatewayv2_authorizer:
    kind: apigatewayv2/Authorizer
    versions: {v1beta1: list, v1beta2: object}
    refs:
      api_id: aws_apigatewayv2_api
      authorizer_uri: aws_lambda_function.invoke_arn

  aws_apigatewayv2_deployment:
    kind: apigatewayv2/Deployment
    refs:
      api_id: aws_apigatewayv2_api

  aws_apigatewayv2_domain_name:
    kind: apigatewayv2/DomainName
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: domain_name
    refs:
      domain_name_configuration.certificate_arn: aws_acm_certificate.arn

  aws_apigatewayv2_integration:
    kind: apigatewayv2/Integration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      api_id: aws_apigatewayv2_api
      connection_id: aws_apigatewayv2_vpc_link.id
      credentials_arn: aws_iam_role.arn
      integration_uri: aws_lambda_function.invoke_arn

  aws_apigatewayv2_integration_response:
    kind: apigatewayv2/IntegrationResponse
    refs:
      api_id: aws_apigatewayv2_api
      integration_id: aws_apigatewayv2_integration

  aws_apigatewayv2_model:
    kind: apigatewayv2/Model
    refs:
      api_id: aws_apigatewayv2_api

  aws_apigatewayv2_route:
    kind: apigatewayv2/Route
    refs:
      api_id: aws_apigatewayv2_api
      authorizer_id: aws_apigatewayv2_authorizer
      target: {to: aws_apigatewayv2_integration, prefix: integrations/}

  aws_apigatewayv2_route_response:
    kind: apigatewayv2/RouteResponse
    refs:
      api_id: aws_apigatewayv2_api
      route_id: aws_apigatewayv2_route

  aws_apigatewayv2_stage:
    kind: apigatewayv2/Stage
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      api_id: aws_apigatewayv2_api
      deployment_id: aws_apigatewayv2_deployment

  aws_apigatewayv2_vpc_link:
    kind: apigatewayv2/VPCLink
    refs:
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_app_cookie_stickiness_policy:
    kind: elb/AppCookieStickinessPolicy
    id: "{attr:load_balancer}:{attr:lb_port}:{external_name}"
    refs:
      load_balancer: aws_elb

  aws_appautoscaling_policy:
    kind: appautoscaling/Policy
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:service_namespace}/{attr:resource_id}/{attr:scalable_dimension}/{external_name}"
    refs:
      resource_id: aws_appautoscaling_target.resource_id
      scalable_dimension: aws_appautoscaling_target.scalable_dimension
      service_namespace: aws_appautoscaling_target.service_namespace

  aws_appautoscaling_scheduled_action:
    kind: appautoscaling/ScheduledAction
    versions: {v1beta1: list, v1beta2: object}
    refs:
      resource_id: aws_appautoscaling_target.resource_id
      scalable_dimension: aws_appautoscaling_target.scalable_dimension
      service_namespace: aws_appautoscaling_target.service_namespace

  aws_appautoscaling_target:
    kind: appautoscaling/Target
    refs:
      role_arn: aws_iam_role.arn

  aws_appconfig_application:
    kind: appconfig/Application

  aws_appconfig_configuration_profile:
    kind: appconfig/ConfigurationProfile
    refs:
      application_id: aws_appconfig_application.id
      retrieval_role_arn: aws_iam_role.arn

  aws_appconfig_deployment:
    kind: appconfig/Deployment
    refs:
      application_id: aws_appconfig_application.id
      configuration_profile_id: aws_appconfig_configuration_profile.configuration_profile_id
      configuration_version: aws_appconfig_hosted_configuration_version.version_number
      deployment_strategy_id: aws_appconfig_deployment_strategy.id
      environment_id: aws_appconfig_environment.environment_id
      kms_key_identifier: aws_kms_key.arn

  aws_appconfig_deployment_strategy:
    kind: appconfig/DeploymentStrategy

  aws_appconfig_environment:
    kind: appconfig/Environment
    refs:
      application_id: aws_appconfig_application.id
      monitor.alarm_arn: aws_cloudwatch_metric_alarm.arn
      monitor.alarm_role_arn: aws_iam_role.arn

  aws_appconfig_extension:
    kind: appconfig/Extension
    refs:
      action_point.action.role_arn: aws_iam_role.arn
      action_point.action.uri: aws_sns_topic.arn

  aws_appconfig_extension_association:
    kind: appconfig/ExtensionAssociation
    refs:
      extension_arn: aws_appconfig_extension.arn
      resource_arn: aws_appconfig_application.arn

  aws_appconfig_hosted_configuration_version:
    kind: appconfig/HostedConfigurationVersion
    refs:
      application_id: aws_appconfig_application.id
      configuration_profile_id: aws_appconfig_configuration_profile.configuration_profile_id

  aws_appflow_flow:
    kind: appflow/Flow
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:appflow:{region}:{discovered:account_id}:flow/{external_name}"
    refs:
      destination_flow_config.destination_connector_properties.s3.bucket_name: aws_s3_bucket_policy.bucket
      source_flow_config.source_connector_properties.s3.bucket_name: aws_s3_bucket_policy.bucket

  aws_appintegrations_event_integration:
    kind: appintegrations/EventIntegration
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_applicationinsights_application:
    kind: applicationinsights/Application
    id: "{external_name}"
    name_field: resource_group_name

  aws_appmesh_gateway_route:
    kind: appmesh/GatewayRoute
    versions: {v1beta1: list, v1beta2: object}
    refs:
      spec.http_route.action.target.virtual_service.virtual_service_name: aws_appmesh_virtual_service.name
      virtual_gateway_name: aws_appmesh_virtual_gateway.name

  aws_appmesh_mesh:
    kind: appmesh/Mesh
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_appmesh_route:
    kind: appmesh/Route
    versions: {v1beta1: list, v1beta2: object}
    refs:
      mesh_name: aws_appmesh_mesh.id
      spec.http_route.action.weighted_target.virtual_node: aws_appmesh_virtual_node.name
      spec.tcp_route.action.weighted_target.virtual_node: aws_appmesh_virtual_node.name
      virtual_router_name: aws_appmesh_virtual_router.name

  aws_appmesh_virtual_gateway:
    kind: appmesh/VirtualGateway
    versions: {v1beta1: list, v1beta2: object}
    refs:
      spec.listener.tls.certificate.acm.certificate_arn: aws_acm_certificate.arn

  aws_appmesh_virtual_node:
    kind: appmesh/VirtualNode
    versions: {v1beta1: list, v1beta2: object}
    refs:
      mesh_name: aws_appmesh_mesh.id
      spec.service_discovery.aws_cloud_map.namespace_name: aws_service_discovery_http_namespace.name

  aws_appmesh_virtual_router:
    kind: appmesh/VirtualRouter
    versions: {v1beta1: list, v1beta2: object}
    refs:
      mesh_name: aws_appmesh_mesh.id

  aws_appmesh_virtual_service:
    kind: appmesh/VirtualService
    versions: {v1beta1: list, v1beta2: object}
    refs:
      mesh_name: aws_appmesh_mesh.id
      spec.provider.virtual_node.virtual_node_name: aws_appmesh_virtual_node.name
      spec.provider.virtual_router.virtual_router_name: aws_appmesh_virtual_router.name

  aws_apprunner_auto_scaling_configuration_version:
    kind: apprunner/AutoScalingConfigurationVersion

  aws_apprunner_connection:
    kind: apprunner/Connection
    id: "{external_name}"
    name_field: connection_name

  aws_apprunner_observability_configuration:
    kind: apprunner/ObservabilityConfiguration
    versions: {v1beta1: list, v1beta2: object}

  aws_apprunner_service:
    kind: apprunner/Service
    versions: {v1beta1: list, v1beta2: object}
    refs:
      network_configuration.egress_configuration.vpc_connector_arn: aws_apprunner_vpc_connector.arn
      observability_configuration.observability_configuration_arn: aws_apprunner_observability_configuration.arn
      source_configuration.authentication_configuration.connection_arn: aws_apprunner_connection.arn

  aws_apprunner_vpc_connector:
    kind: apprunner/VPCConnector
    refs:
      security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      subnets: {to: aws_subnet, ref_field: subnetRefs, selector_field: subnetSelector}

  aws_appstream_directory_config:
    kind: appstream/DirectoryConfig
    versions: {v1beta1: list, v1beta2: object}

  aws_appstream_fleet:
    kind: appstream/Fleet
    plural: fleet
    versions: {v1beta1: list, v1beta2: object}
    refs:
      iam_role_arn: aws_iam_role.arn
      vpc_config.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_appstream_fleet_stack_association:
    kind: appstream/FleetStackAssociation
    id: "{attr:fleet_name}/{attr:stack_name}"
    refs:
      fleet_name: aws_appstream_fleet.name
      stack_name: aws_appstream_stack.name

  aws_appstream_image_builder:
    kind: appstream/ImageBuilder
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      iam_role_arn: aws_iam_role.arn
      vpc_config.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
    status_only: [image_name]

  aws_appstream_stack:
    kind: appstream/Stack
    versions: {v1beta1: list, v1beta2: object}

  aws_appstream_user:
    kind: appstream/User
    id: "{external_name}/{attr:authentication_type}"
    name_field: user_name

  aws_appstream_user_stack_association:
    kind: appstream/UserStackAssociation
    id: "{attr:user_name}/{attr:authentication_type}/{attr:stack_name}/"
    refs:
      authentication_type: aws_appstream_user.authentication_type
      stack_name: aws_appstream_stack.name
      user_name: aws_appstream_user

  aws_appsync_api_cache:
    kind: appsync/APICache
    refs:
      api_id: aws_appsync_graphql_api.id

  aws_appsync_api_key:
    kind: appsync/APIKey
    id: "{attr:api_id}:{external_name}"
    assigned: true
    refs:
      api_id: aws_appsync_graphql_api.id

  aws_appsync_datasource:
    kind: appsync/Datasource
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:api_id}-{external_name}"
    refs:
      api_id: aws_appsync_graphql_api.id
      dynamodb_config.table_name: aws_dynamodb_table
      service_role_arn: aws_iam_role.arn

  aws_appsync_function:
    kind: appsync/Function
    versions: {v1beta1: list, v1beta2: object}
    refs:
      api_id: aws_appsync_graphql_api.id
      data_source: aws_appsync_datasource

  aws_appsync_graphql_api:
    kind: appsync/GraphQLAPI
    versions: {v1beta1: list, v1beta2: object}
    refs:
      log_config.cloudwatch_logs_role_arn: aws_iam_role.arn
      merged_api_execution_role_arn: aws_iam_role.arn
      user_pool_config.user_pool_id: aws_cognito_user_pool.id

  aws_appsync_resolver:
    kind: appsync/Resolver
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:api_id}-{attr:type}-{attr:field}"
    refs:
      api_id: aws_appsync_graphql_api.id
      data_source: aws_appsync_datasource
      pipeline_config.functions: aws_appsync_function.function_id

  aws_athena_data_catalog:
    kind: athena/DataCatalog
    id: "{external_name}"

  aws_athena_database:
    kind: athena/Database
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      bucket: aws_s3_bucket.id

  aws_athena_named_query:
    kind: athena/NamedQuery
    refs:
      database: aws_athena_database
      workgroup: aws_athena_workgroup.id

  aws_athena_workgroup:
    kind: athena/Workgroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      configuration.result_configuration.encryption_configuration.kms_key_arn: aws_kms_key.arn

  aws_autoscaling_attachment:
    kind: autoscaling/Attachment
    versions: {v1beta1: object, v1beta2: object}
    refs:
      autoscaling_group_name: aws_autoscaling_group
      elb: aws_elb.id
      lb_target_group_arn: aws_lb_target_group.arn

  aws_autoscaling_group:
    kind: autoscaling/AutoscalingGroup
    versions: {v1beta1: list, v1beta2: list, v1beta3: object}
    id: "{external_name}"
    refs:
      launch_configuration: aws_launch_configuration
      launch_template.id: aws_launch_template.id
      mixed_instances_policy.launch_template.launch_template_specification.launch_template_id: aws_launch_template.id
      mixed_instances_policy.launch_template.override.launch_template_specification.launch_template_id: aws_launch_template.id
      placement_group: aws_placement_group.id
      service_linked_role_arn: aws_iam_role.arn
      vpc_zone_identifier: aws_subnet
    no_late_init: [availability_zones]
    status_only: [load_balancers, target_group_arns]

  aws_autoscaling_group_tag:
    kind: autoscaling/GroupTag
    versions: {v1beta1: list, v1beta2: object}
    refs:
      autoscaling_group_name: aws_autoscaling_group

  aws_autoscaling_lifecycle_hook:
    kind: autoscaling/LifecycleHook
    id: "{attr:autoscaling_group_name}/{external_name}"
    refs:
      autoscaling_group_name: aws_autoscaling_group
      role_arn: aws_iam_role.arn

  aws_autoscaling_notification:
    kind: autoscaling/Notification
    refs:
      group_names: aws_autoscaling_group
      topic_arn: aws_sns_topic.arn

  aws_autoscaling_policy:
    kind: autoscaling/Policy
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:autoscaling_group_name}/{external_name}"
    refs:
      autoscaling_group_name: aws_autoscaling_group

  aws_autoscaling_schedule:
    kind: autoscaling/Schedule
    id: "{attr:autoscaling_group_name}/{external_name}"
    name_field: scheduled_action_name
    refs:
      autoscaling_group_name: aws_autoscaling_group

  aws_autoscalingplans_scaling_plan:
    kind: autoscalingplans/ScalingPlan
    versions: {v1beta1: list, v1beta2: object}

  aws_backup_framework:
    kind: backup/Framework
    versions: {v1beta1: list, v1beta2: object}

  aws_backup_global_settings:
    kind: backup/GlobalSettings

  aws_backup_plan:
    kind: backup/Plan
    versions: {v1beta1: list, v1beta2: object}
    refs:
      rule.target_vault_name: aws_backup_vault

  aws_backup_region_settings:
    kind: backup/RegionSettings

  aws_backup_report_plan:
    kind: backup/ReportPlan
    versions: {v1beta1: list, v1beta2: object}

  aws_backup_selection:
    kind: backup/Selection
    refs:
      iam_role_arn: aws_iam_role.arn
      not_resources: aws_db_instance.arn
      plan_id: aws_backup_plan
      resources: aws_db_instance.arn

  aws_backup_vault:
    kind: backup/Vault
    id: "{external_name}"
    refs:
      kms_key_arn: aws_kms_key.arn

  aws_backup_vault_lock_configuration:
    kind: backup/VaultLockConfiguration
    refs:
      backup_vault_name: aws_backup_vault

  aws_backup_vault_notifications:
    kind: backup/VaultNotifications
    refs:
      backup_vault_name: aws_backup_vault
      sns_topic_arn: aws_sns_topic.arn

  aws_backup_vault_policy:
    kind: backup/VaultPolicy
    refs:
      backup_vault_name: aws_backup_vault

  aws_batch_compute_environment:
    kind: batch/ComputeEnvironment
    id: "{external_name}"
    refs:
      compute_resources.instance_role: aws_iam_instance_profile.arn
      compute_resources.placement_group: aws_placement_group
      compute_resources.security_group_ids: aws_security_group
      compute_resources.subnets: aws_subnet
      service_role: aws_iam_role.arn

  aws_batch_job_definition:
    kind: batch/JobDefinition
    versions: {v1beta1: list, v1beta2: object}

  aws_batch_job_queue:
    kind: batch/JobQueue
    id: "arn:{partition}:batch:{region}:{discovered:account_id}:job-queue/{external_name}"
    refs:
      compute_environment_order.compute_environment: aws_batch_compute_environment.arn
      scheduling_policy_arn: aws_batch_scheduling_policy.arn

  aws_batch_scheduling_policy:
    kind: batch/SchedulingPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:batch:{region}:{discovered:account_id}:scheduling-policy/{external_name}"

  aws_bedrock_inference_profile:
    kind: bedrock/InferenceProfile

  aws_bedrockagent_agent:
    kind: bedrockagent/Agent
    refs:
      agent_resource_role_arn: aws_iam_role.arn
      customer_encryption_key_arn: aws_kms_key.arn

  aws_bedrockagentcore_agent_runtime:
    kind: bedrockagentcore/AgentRuntime
    external_name: "{attr:agent_runtime_id}"
    refs:
      role_arn: aws_iam_role.arn
    max_one:
      - agent_runtime_artifact
      - agent_runtime_artifact.code_configuration
      - agent_runtime_artifact.code_configuration.code
      - agent_runtime_artifact.code_configuration.code.s3
      - agent_runtime_artifact.container_configuration
      - authorizer_configuration
      - authorizer_configuration.custom_jwt_authorizer
      - lifecycle_configuration
      - network_configuration
      - network_configuration.network_mode_config
      - protocol_configuration
      - request_header_configuration

  aws_bedrockagentcore_agent_runtime_endpoint:
    kind: bedrockagentcore/AgentRuntimeEndpoint
    refs:
      agent_runtime_id: aws_bedrockagentcore_agent_runtime.agent_runtime_id

  aws_bedrockagentcore_api_key_credential_provider:
    kind: bedrockagentcore/APIKeyCredentialProvider
    id: "{external_name}"

  aws_bedrockagentcore_browser:
    kind: bedrockagentcore/Browser
    external_name: "{attr:browser_id}"
    refs:
      execution_role_arn: aws_iam_role.arn
      recording.s3_location.bucket: aws_s3_bucket
    max_one: [network_configuration, network_configuration.vpc_config, recording, recording.s3_location]

  aws_bedrockagentcore_code_interpreter:
    kind: bedrockagentcore/CodeInterpreter
    external_name: "{attr:code_interpreter_id}"
    refs:
      execution_role_arn: aws_iam_role.arn
    max_one: [network_configuration, network_configuration.vpc_config]

  aws_bedrockagentcore_gateway:
    kind: bedrockagentcore/Gateway
    external_name: "{attr:gateway_id}"
    refs:
      interceptor_configuration.interceptor.lambda.arn: aws_lambda_function.arn
      kms_key_arn: aws_kms_key
      role_arn: aws_iam_role.arn
    max_one:
      - authorizer_configuration
      - authorizer_configuration.custom_jwt_authorizer
      - interceptor_configuration.input_configuration
      - interceptor_configuration.interceptor
      - interceptor_configuration.interceptor.lambda
      - protocol_configuration
      - protocol_configuration.mcp

  aws_bedrockagentcore_gateway_target:
    kind: bedrockagentcore/GatewayTarget
    external_name: "{attr:target_id}"
    refs:
      gateway_identifier: aws_bedrockagentcore_gateway.gateway_id
      target_configuration.mcp.lambda.lambda_arn: aws_lambda_function.arn
    max_one:
      - credential_provider_configuration
      - credential_provider_configuration.api_key
      - credential_provider_configuration.gateway_iam_role
      - credential_provider_configuration.oauth
      - metadata_configuration
      - target_configuration
      - target_configuration.mcp
      - target_configuration.mcp.lambda
      - target_configuration.mcp.lambda.tool_schema
      - target_configuration.mcp.lambda.tool_schema.inline_payload.input_schema
      - target_configuration.mcp.lambda.tool_schema.inline_payload.input_schema.items
      - target_configuration.mcp.lambda.tool_schema.inline_payload.input_schema.items.items
      - target_configuration.mcp.lambda.tool_schema.inline_payload.input_schema.property.items
      - target_configuration.mcp.lambda.tool_schema.inline_payload.input_schema.property.items.items
      - target_configuration.mcp.lambda.tool_schema.inline_payload.output_schema
      - target_configuration.mcp.lambda.tool_schema.inline_payload.output_schema.items
      - target_configuration.mcp.lambda.tool_schema.inline_payload.output_schema.items.items
      - target_configuration.mcp.lambda.tool_schema.inline_payload.output_schema.property.items
      - target_configuration.mcp.lambda.tool_schema.inline_payload.output_schema.property.items.items
      - target_configuration.mcp.lambda.tool_schema.s3
      - target_configuration.mcp.mcp_server
      - target_configuration.mcp.open_api_schema
      - target_configuration.mcp.open_api_schema.inline_payload
      - target_configuration.mcp.open_api_schema.s3
      - target_configuration.mcp.smithy_model
      - target_configuration.mcp.smithy_model.inline_payload
      - target_configuration.mcp.smithy_model.s3

  aws_bedrockagentcore_memory:
    kind: bedrockagentcore/Memory
    refs:
      encryption_key_arn: aws_kms_key.arn
      memory_execution_role_arn: aws_iam_role.arn

  aws_bedrockagentcore_memory_strategy:
    kind: bedrockagentcore/MemoryStrategy
    external_name: "{attr:memory_strategy_id}"
    refs:
      memory_execution_role_arn: aws_iam_role.arn
      memory_id: aws_bedrockagentcore_memory.id
    max_one: [configuration, configuration.consolidation, configuration.extraction]

  aws_bedrockagentcore_oauth2_credential_provider:
    kind: bedrockagentcore/Oauth2CredentialProvider
    id: "{external_name}"
    max_one:
      - oauth2_provider_config
      - oauth2_provider_config.custom_oauth2_provider_config
      - oauth2_provider_config.custom_oauth2_provider_config.oauth_discovery
      - oauth2_provider_config.custom_oauth2_provider_config.oauth_discovery.authorization_server_metadata
      - oauth2_provider_config.github_oauth2_provider_config
      - oauth2_provider_config.google_oauth2_provider_config
      - oauth2_provider_config.microsoft_oauth2_provider_config
      - oauth2_provider_config.salesforce_oauth2_provider_config
      - oauth2_provider_config.slack_oauth2_provider_config

  aws_bedrockagentcore_token_vault_cmk:
    kind: bedrockagentcore/TokenVaultCmk
    refs:
      kms_configuration.kms_key_arn: aws_kms_key.arn
    max_one: [kms_configuration]

  aws_bedrockagentcore_workload_identity:
    kind: bedrockagentcore/WorkloadIdentity
    id: "{external_name}"

  aws_budgets_budget:
    kind: budgets/Budget
    versions: {v1beta1: list, v1beta2: object}
    id: "{discovered:account_id}:{external_name}"

  aws_budgets_budget_action:
    kind: budgets/BudgetAction
    versions: {v1beta1: list, v1beta2: object}
    refs:
      budget_name: aws_budgets_budget
      definition.iam_action_definition.policy_arn: aws_iam_policy.arn
      definition.iam_action_definition.roles: aws_iam_role
      execution_role_arn: aws_iam_role.arn

  aws_ce_anomaly_monitor:
    kind: ce/AnomalyMonitor

  aws_chime_voice_connector:
    kind: chime/VoiceConnector
    id: "{external_name}"

  aws_chime_voice_connector_group:
    kind: chime/VoiceConnectorGroup
    id: "{external_name}"
    refs:
      connector.voice_connector_id: aws_chime_voice_connector.id

  aws_chime_voice_connector_logging:
    kind: chime/VoiceConnectorLogging
    refs:
      voice_connector_id: aws_chime_voice_connector.id

  aws_chime_voice_connector_origination:
    kind: chime/VoiceConnectorOrigination
    refs:
      voice_connector_id: aws_chime_voice_connector.id

  aws_chime_voice_connector_streaming:
    kind: chime/VoiceConnectorStreaming
    versions: {v1beta1: list, v1beta2: object}
    refs:
      voice_connector_id: aws_chime_voice_connector.id

  aws_chime_voice_connector_termination:
    kind: chime/VoiceConnectorTermination
    refs:
      voice_connector_id: aws_chime_voice_connector.id

  aws_chime_voice_connector_termination_credentials:
    kind: chime/VoiceConnectorTerminationCredentials
    refs:
      voice_connector_id: aws_chime_voice_connector.id

  aws_cloud9_environment_ec2:
    kind: cloud9/EnvironmentEC2
    refs:
      subnet_id: aws_subnet

  aws_cloud9_environment_membership:
    kind: cloud9/EnvironmentMembership
    id: "{attr:environment_id}#{attr:user_arn}"
    refs:
      environment_id: aws_cloud9_environment_ec2.id
      user_arn: aws_iam_user.arn

  aws_cloudcontrolapi_resource:
    kind: cloudcontrol/Resource
    refs:
      role_arn: aws_iam_role.arn

  aws_cloudformation_stack:
    kind: cloudformation/Stack
    id: "arn:{partition}:cloudformation:{region}:{discovered:account_id}:stack/{attr:name}/{external_name}"
    assigned: true
    refs:
      iam_role_arn: aws_iam_role.arn

  aws_cloudformation_stack_set:
    kind: cloudformation/StackSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      administration_role_arn: aws_iam_role.arn

  aws_cloudformation_stack_set_instance:
    kind: cloudformation/StackSetInstance
    versions: {v1beta1: list, v1beta2: object}
    refs:
      stack_set_name: aws_cloudformation_stack_set

  aws_cloudfront_cache_policy:
    kind: cloudfront/CachePolicy
    versions: {v1beta1: list, v1beta2: object}

  aws_cloudfront_distribution:
    kind: cloudfront/Distribution
    versions: {v1beta1: list, v1beta2: object}
    refs:
      ordered_cache_behavior.function_association.function_arn: aws_cloudfront_function.arn
      ordered_cache_behavior.lambda_function_association.lambda_arn: aws_lambda_function.qualified_arn
      origin.origin_access_control_id: aws_cloudfront_origin_access_control.id
      origin.s3_origin_config.origin_access_identity: aws_cloudfront_origin_access_identity.cloudfront_access_identity_path

  aws_cloudfront_field_level_encryption_config:
    kind: cloudfront/FieldLevelEncryptionConfig
    versions: {v1beta1: list, v1beta2: object}
    refs:
      query_arg_profile_config.query_arg_profiles.items.profile_id: aws_cloudfront_field_level_encryption_profile.id

  aws_cloudfront_field_level_encryption_profile:
    kind: cloudfront/FieldLevelEncryptionProfile
    versions: {v1beta1: list, v1beta2: object}
    refs:
      encryption_entities.items.public_key_id: aws_cloudfront_public_key.id

  aws_cloudfront_function:
    kind: cloudfront/Function
    id: "{external_name}"
    sensitive: [code]

  aws_cloudfront_key_group:
    kind: cloudfront/KeyGroup
    refs:
      items: {to: aws_cloudfront_public_key, ref_field: itemRefs, selector_field: itemSelector}

  aws_cloudfront_monitoring_subscription:
    kind: cloudfront/MonitoringSubscription
    versions: {v1beta1: list, v1beta2: object}
    refs:
      distribution_id: aws_cloudfront_distribution.id

  aws_cloudfront_origin_access_control:
    kind: cloudfront/OriginAccessControl

  aws_cloudfront_origin_access_identity:
    kind: cloudfront/OriginAccessIdentity

  aws_cloudfront_origin_request_policy:
    kind: cloudfront/OriginRequestPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_cloudfront_public_key:
    kind: cloudfront/PublicKey
    sensitive: [encoded_key]

  aws_cloudfront_realtime_log_config:
    kind: cloudfront/RealtimeLogConfig
    versions: {v1beta1: list, v1beta2: object}
    refs:
      endpoint.kinesis_stream_config.role_arn: aws_iam_role.arn
      endpoint.kinesis_stream_config.stream_arn: aws_kinesis_stream.id

  aws_cloudfront_response_headers_policy:
    kind: cloudfront/ResponseHeadersPolicy
    versions: {v1beta1: list, v1beta2: object}

  aws_cloudfront_vpc_origin:
    kind: cloudfront/VPCOrigin
    refs:
      vpc_origin_endpoint_config.arn: aws_lb.arn
    max_one: [vpc_origin_endpoint_config, vpc_origin_endpoint_config.origin_ssl_protocols]

  aws_cloudsearch_domain:
    kind: cloudsearch/Domain
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_cloudsearch_domain_service_access_policy:
    kind: cloudsearch/DomainServiceAccessPolicy
    refs:
      domain_name: aws_cloudsearch_domain.id

  aws_cloudtrail:
    kind: cloudtrail/Trail
    id: "arn:{partition}:cloudtrail:{region}:{discovered:account_id}:trail/{external_name}"
    refs:
      cloud_watch_logs_role_arn: aws_iam_role.arn
      kms_key_id: aws_kms_key
      s3_bucket_name: aws_s3_bucket.id

  aws_cloudtrail_event_data_store:
    kind: cloudtrail/EventDataStore
    refs:
      kms_key_id: aws_kms_key

  aws_cloudwatch_composite_alarm:
    kind: cloudwatch/CompositeAlarm
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: alarm_name
    refs:
      alarm_actions: aws_sns_topic.arn
      ok_actions: aws_sns_topic.arn

  aws_cloudwatch_dashboard:
    kind: cloudwatch/Dashboard
    id: "{external_name}"
    name_field: dashboard_name

  aws_cloudwatch_event_api_destination:
    kind: cloudwatchevents/APIDestination
    id: "{external_name}"
    refs:
      connection_arn: aws_cloudwatch_event_connection.arn

  aws_cloudwatch_event_archive:
    kind: cloudwatchevents/Archive
    id: "{external_name}"
    refs:
      event_source_arn: aws_cloudwatch_event_bus.arn
      kms_key_identifier: aws_kms_key.id

  aws_cloudwatch_event_bus:
    kind: cloudwatchevents/Bus
    id: "{external_name}"

  aws_cloudwatch_event_bus_policy:
    kind: cloudwatchevents/BusPolicy
    refs:
      event_bus_name: aws_cloudwatch_event_bus

  aws_cloudwatch_event_connection:
    kind: cloudwatchevents/Connection
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      kms_key_identifier: aws_kms_key.id

  aws_cloudwatch_event_permission:
    kind: cloudwatchevents/Permission
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:event_bus_name}/{attr:statement_id}"
    external_name: "{attr:id}"
    refs:
      condition.value: aws_organizations_organization.id
      event_bus_name: aws_cloudwatch_event_bus

  aws_cloudwatch_event_rule:
    kind: cloudwatchevents/Rule
    id: "{attr:event_bus_name}/{external_name}"
    refs:
      event_bus_name: aws_cloudwatch_event_bus
      role_arn: aws_iam_role.arn

  aws_cloudwatch_event_target:
    kind: cloudwatchevents/Target
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:event_bus_name}/{attr:rule}/{attr:target_id}"
    external_name: "{attr:id}"
    refs:
      ecs_target.task_definition_arn: aws_ecs_task_definition.arn
      event_bus_name: aws_cloudwatch_event_bus
      role_arn: aws_iam_role.arn
      rule: aws_cloudwatch_event_rule

  aws_cloudwatch_log_destination:
    kind: cloudwatchlogs/Destination
    id: "{external_name}"
    refs:
      role_arn: aws_iam_role.arn
      target_arn: aws_kinesis_stream.id

  aws_cloudwatch_log_destination_policy:
    kind: cloudwatchlogs/DestinationPolicy
    id: "{external_name}"
    name_field: destination_name

  aws_cloudwatch_log_group:
    kind: cloudwatchlogs/Group
    id: "{external_name}"
    refs:
      kms_key_id: aws_kms_key.arn

  aws_cloudwatch_log_metric_filter:
    kind: cloudwatchlogs/MetricFilter
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      log_group_name: aws_cloudwatch_log_group

  aws_cloudwatch_log_resource_policy:
    kind: cloudwatchlogs/ResourcePolicy
    id: "{external_name}"
    name_field: policy_name

  aws_cloudwatch_log_stream:
    kind: cloudwatchlogs/Stream
    refs:
      log_group_name: aws_cloudwatch_log_group

  aws_cloudwatch_log_subscription_filter:
    kind: cloudwatchlogs/SubscriptionFilter
    refs:
      destination_arn: aws_kinesis_stream.id
      role_arn: aws_iam_role.arn

  aws_cloudwatch_metric_alarm:
    kind: cloudwatch/MetricAlarm
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: alarm_name
    refs:
      alarm_actions: aws_autoscaling_policy.arn
      ok_actions: aws_sns_topic.arn

  aws_cloudwatch_metric_stream:
    kind: cloudwatch/MetricStream
    refs:
      firehose_arn: aws_kinesis_firehose_delivery_stream.arn
      role_arn: aws_iam_role.arn

  aws_cloudwatch_query_definition:
    kind: cloudwatchlogs/Definition

  aws_codeartifact_domain:
    kind: codeartifact/Domain
    id: "arn:{partition}:codeartifact:{region}:{discovered:account_id}:domain/{external_name}"
    assigned: true
    refs:
      encryption_key: aws_kms_key.arn

  aws_codeartifact_domain_permissions_policy:
    kind: codeartifact/DomainPermissionsPolicy
    id: "arn:{partition}:codeartifact:{region}:{discovered:account_id}:domain/{attr:domain}"
    refs:
      domain: aws_codeartifact_domain.domain

  aws_codeartifact_repository:
    kind: codeartifact/Repository
    id: "arn:{partition}:codeartifact:{region}:{discovered:account_id}:repository/{attr:domain}/{external_name}"
    assigned: true
    refs:
      domain: aws_codeartifact_domain.domain
      upstream.repository_name: aws_codeartifact_repository.repository

  aws_codeartifact_repository_permissions_policy:
    kind: codeartifact/RepositoryPermissionsPolicy
    id: "arn:{partition}:codeartifact:{region}:{discovered:account_id}:repository/{attr:domain}/{attr:repository}"
    refs:
      domain: aws_codeartifact_domain.domain
      repository: aws_codeartifact_repository.repository

  aws_codebuild_project:
    kind: codebuild/Project
    id: "arn:{partition}:codebuild:{region}:{discovered:account_id}:project/{external_name}"
    refs:
      cache.location: aws_s3_bucket
      service_role: aws_iam_role.arn
      vpc_config.security_group_ids: aws_security_group.id
      vpc_config.subnets: aws_subnet.id
      vpc_config.vpc_id: aws_vpc.id

  aws_codebuild_report_group:
    kind: codebuild/ReportGroup
    id: "arn:{partition}:codebuild:{region}:{discovered:account_id}:report-group/{external_name}"
    refs:
      export_config.s3_destination.bucket: aws_s3_bucket.id
      export_config.s3_destination.encryption_key: aws_kms_key.arn

  aws_codebuild_source_credential:
    kind: codebuild/SourceCredential

  aws_codebuild_webhook:
    kind: codebuild/Webhook
    refs:
      project_name: aws_codebuild_project

  aws_codecommit_approval_rule_template:
    kind: codecommit/ApprovalRuleTemplate
    id: "{external_name}"

  aws_codecommit_approval_rule_template_association:
    kind: codecommit/ApprovalRuleTemplateAssociation
    id: "{attr:approval_rule_template_name},{attr:repository_name}"
    refs:
      approval_rule_template_name: aws_codecommit_approval_rule_template
      repository_name: aws_codecommit_repository

  aws_codecommit_repository:
    kind: codecommit/Repository
    id: "{external_name}"
    name_field: repository_name
    refs:
      kms_key_id: aws_kms_key

  aws_codecommit_trigger:
    kind: codecommit/Trigger
    refs:
      repository_name: aws_codecommit_repository
      trigger.destination_arn: aws_sns_topic.arn

  aws_codedeploy_app:
    kind: deploy/App
    id: "{attr:application_id}:{external_name}"

  aws_codedeploy_deployment_config:
    kind: deploy/DeploymentConfig
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: deployment_config_name

  aws_codedeploy_deployment_group:
    kind: deploy/DeploymentGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:app_name}:{external_name}"
    name_field: deployment_group_name
    refs:
      app_name: aws_codedeploy_app
      ecs_service.cluster_name: aws_ecs_cluster
      ecs_service.service_name: aws_ecs_service
      load_balancer_info.elb_info.name: aws_elb
      load_balancer_info.target_group_pair_info.prod_traffic_route.listener_arns: aws_lb_listener.arn
      load_balancer_info.target_group_pair_info.target_group.name: aws_lb_target_group.name
      service_role_arn: aws_iam_role.arn
      trigger_configuration.trigger_target_arn: aws_sns_topic.arn

  aws_codeguruprofiler_profiling_group:
    kind: codeguruprofiler/ProfilingGroup
    id: "{external_name}"

  aws_codepipeline:
    kind: codepipeline/Codepipeline
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      artifact_store.location: aws_s3_bucket
      role_arn: aws_iam_role.arn

  aws_codepipeline_custom_action_type:
    kind: codepipeline/CustomActionType
    versions: {v1beta1: list, v1beta2: object}

  aws_codepipeline_webhook:
    kind: codepipeline/Webhook
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:codepipeline:{region}:{discovered:account_id}:webhook:{external_name}"
    refs:
      target_pipeline: aws_codepipeline

  aws_codestarconnections_connection:
    kind: codestarconnections/Connection

  aws_codestarconnections_host:
    kind: codestarconnections/Host
    versions: {v1beta1: list, v1beta2: object}

  aws_codestarnotifications_notification_rule:
    kind: codestarnotifications/NotificationRule
    refs:
      resource: aws_codecommit_repository.arn
      target.address: aws_sns_topic.arn

  aws_cognito_identity_pool:
    kind: cognitoidentity/Pool
    refs:
      cognito_identity_providers.client_id: aws_cognito_user_pool_client
      saml_provider_arns: aws_iam_saml_provider.arn

  aws_cognito_identity_pool_provider_principal_tag:
    kind: cognitoidentity/CognitoIdentityPoolProviderPrincipalTag
    refs:
      identity_pool_id: aws_cognito_identity_pool.id
      identity_provider_name: aws_cognito_user_pool.endpoint

  aws_cognito_identity_pool_roles_attachment:
    kind: cognitoidentity/PoolRolesAttachment
    refs:
      identity_pool_id: aws_cognito_identity_pool.id
      role_mapping.mapping_rule.role_arn: aws_iam_role.arn

  aws_cognito_identity_provider:
    kind: cognitoidp/IdentityProvider
    refs:
      user_pool_id: aws_cognito_user_pool

  aws_cognito_resource_server:
    kind: cognitoidp/ResourceServer
    refs:
      user_pool_id: aws_cognito_user_pool

  aws_cognito_risk_configuration:
    kind: cognitoidp/RiskConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      user_pool_id: aws_cognito_user_pool.id

  aws_cognito_user:
    kind: cognitoidp/User
    id: "{attr:user_pool_id}/{external_name}"
    name_field: username
    refs:
      user_pool_id: aws_cognito_user_pool.id

  aws_cognito_user_group:
    kind: cognitoidp/UserGroup
    refs:
      role_arn: aws_iam_role.arn
      user_pool_id: aws_cognito_user_pool

  aws_cognito_user_in_group:
    kind: cognitoidp/UserInGroup
    refs:
      group_name: aws_cognito_user_group.name
      user_pool_id: aws_cognito_user_pool.id
      username: aws_cognito_user

  aws_cognito_user_pool:
    kind: cognitoidp/UserPool
    versions: {v1beta1: list, v1beta2: object}
    refs:
      lambda_config.create_auth_challenge: aws_lambda_function.arn
      lambda_config.custom_email_sender.lambda_arn: aws_lambda_function.arn
      lambda_config.custom_message: aws_lambda_function.arn
      lambda_config.custom_sms_sender.lambda_arn: aws_lambda_function.arn
      lambda_config.define_auth_challenge: aws_lambda_function.arn
      lambda_config.kms_key_id: aws_kms_key.arn
      lambda_config.post_authentication: aws_lambda_function.arn
      lambda_config.post_confirmation: aws_lambda_function.arn
      lambda_config.pre_authentication: aws_lambda_function.arn
      lambda_config.pre_sign_up: aws_lambda_function.arn
      lambda_config.pre_token_generation: aws_lambda_function.arn
      lambda_config.user_migration: aws_lambda_function.arn
      lambda_config.verify_auth_challenge_response: aws_lambda_function.arn
      sms_configuration.sns_caller_arn: aws_iam_role.arn
    no_late_init:
      - email_verification_message
      - email_verification_subject
      - sms_verification_message
      - verification_message_template

  aws_cognito_user_pool_client:
    kind: cognitoidp/UserPoolClient
    refs:
      analytics_configuration.application_id: aws_pinpoint_app.application_id
      analytics_configuration.role_arn: aws_iam_role.arn
      user_pool_id: aws_cognito_user_pool

  aws_cognito_user_pool_domain:
    kind: cognitoidp/UserPoolDomain
    refs:
      certificate_arn: aws_acm_certificate.arn
      user_pool_id: aws_cognito_user_pool

  aws_cognito_user_pool_ui_customization:
    kind: cognitoidp/UserPoolUICustomization
    refs:
      client_id: aws_cognito_user_pool_client
      user_pool_id: aws_cognito_user_pool

  aws_config_config_rule:
    kind: configservice/ConfigRule
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      source.source_identifier: aws_lambda_function.arn

  aws_config_configuration_aggregator:
    kind: configservice/ConfigurationAggregator
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      organization_aggregation_source.role_arn: aws_iam_role.arn

  aws_config_configuration_recorder:
    kind: configservice/ConfigurationRecorder
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      role_arn: aws_iam_role.arn

  aws_config_configuration_recorder_status:
    kind: configservice/AWSConfigurationRecorderStatus
    id: "{external_name}"

  aws_config_conformance_pack:
    kind: configservice/ConformancePack
    id: "{external_name}"

  aws_config_delivery_channel:
    kind: configservice/DeliveryChannel
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      s3_bucket_name: aws_s3_bucket

  aws_config_remediation_configuration:
    kind: configservice/RemediationConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: config_rule_name

  aws_connect_bot_association:
    kind: connect/BotAssociation
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:instance_id}:{attr:lex_bot.name}:{attr:lex_bot.lex_region}"
    refs:
      instance_id: aws_connect_instance.id
      lex_bot.name: aws_lex_bot

  aws_connect_contact_flow:
    kind: connect/ContactFlow
    refs:
      instance_id: aws_connect_instance.id

  aws_connect_contact_flow_module:
    kind: connect/ContactFlowModule
    refs:
      instance_id: aws_connect_instance.id

  aws_connect_hours_of_operation:
    kind: connect/HoursOfOperation
    versions: {v1beta1: list, v1beta2: list, v1beta3: object}
    refs:
      instance_id: aws_connect_instance.id

  aws_connect_instance:
    kind: connect/Instance
    refs:
      directory_id: aws_directory_service_directory.id

  aws_connect_instance_storage_config:
    kind: connect/InstanceStorageConfig
    versions: {v1beta1: list, v1beta2: object}
    refs:
      instance_id: aws_connect_instance.id
      storage_config.kinesis_firehose_config.firehose_arn: aws_kinesis_firehose_delivery_stream.arn
      storage_config.kinesis_stream_config.stream_arn: aws_kinesis_stream.arn
      storage_config.kinesis_video_stream_config.encryption_config.key_id: aws_kms_key.arn
      storage_config.s3_config.bucket_name: aws_s3_bucket.id
      storage_config.s3_config.encryption_config.key_id: aws_kms_key.arn

  aws_connect_lambda_function_association:
    kind: connect/LambdaFunctionAssociation
    id: "{attr:instance_id},{attr:function_arn}"
    refs:
      function_arn: aws_lambda_function.arn
      instance_id: aws_connect_instance.id

  aws_connect_phone_number:
    kind: connect/PhoneNumber
    refs:
      target_arn: aws_connect_instance.arn

  aws_connect_queue:
    kind: connect/Queue
    versions: {v1beta1: list, v1beta2: list, v1beta3: object}
    refs:
      hours_of_operation_id: aws_connect_hours_of_operation.hours_of_operation_id
      instance_id: aws_connect_instance.id

  aws_connect_quick_connect:
    kind: connect/QuickConnect
    versions: {v1beta1: list, v1beta2: object}
    refs:
      instance_id: aws_connect_instance.id

  aws_connect_routing_profile:
    kind: connect/RoutingProfile
    versions: {v1beta1: list, v1beta2: object}
    refs:
      default_outbound_queue_id: aws_connect_queue.queue_id
      instance_id: aws_connect_instance.id

  aws_connect_security_profile:
    kind: connect/SecurityProfile
    refs:
      instance_id: aws_connect_instance.id

  aws_connect_user:
    kind: connect/User
    versions: {v1beta1: list, v1beta2: object}
    refs:
      instance_id: aws_connect_instance.id
      routing_profile_id: aws_connect_routing_profile.routing_profile_id
      security_profile_ids: aws_connect_security_profile.security_profile_id

  aws_connect_user_hierarchy_structure:
    kind: connect/UserHierarchyStructure
    versions: {v1beta1: list, v1beta2: object}
    refs:
      instance_id: aws_connect_instance.id

  aws_connect_vocabulary:
    kind: connect/Vocabulary
    refs:
      instance_id: aws_connect_instance.id

  aws_cur_report_definition:
    kind: cur/ReportDefinition
    id: "{external_name}"
    name_field: report_name
    refs:
      s3_bucket: aws_s3_bucket

  aws_customer_gateway:
    kind: ec2/CustomerGateway

  aws_dataexchange_data_set:
    kind: dataexchange/DataSet

  aws_dataexchange_revision:
    kind: dataexchange/Revision
    refs:
      data_set_id: aws_dataexchange_data_set.id

  aws_datapipeline_pipeline:
    kind: datapipeline/Pipeline

  aws_datasync_location_s3:
    kind: datasync/LocationS3
    versions: {v1beta1: list, v1beta2: object}
    refs:
      s3_bucket_arn: aws_s3_bucket.arn
      s3_config.bucket_access_role_arn: aws_iam_role.arn

  aws_datasync_task:
    kind: datasync/Task
    versions: {v1beta1: list, v1beta2: object}
    refs:
      cloudwatch_log_group_arn: aws_cloudwatch_log_group.arn
      destination_location_arn: aws_datasync_location_s3
      source_location_arn: aws_datasync_location_s3

  aws_dax_cluster:
    kind: dax/Cluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: cluster_name
    refs:
      iam_role_arn: aws_iam_role.arn
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}

  aws_dax_parameter_group:
    kind: dax/ParameterGroup
    id: "{external_name}"

  aws_dax_subnet_group:
    kind: dax/SubnetGroup
    id: "{external_name}"
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_db_cluster_snapshot:
    kind: rds/ClusterSnapshot
    refs:
      db_cluster_identifier: aws_rds_cluster.id

  aws_db_event_subscription:
    kind: rds/EventSubscription
    id: "{external_name}"
    refs:
      sns_topic: aws_sns_topic.arn
      source_ids: aws_db_instance.identifier

  aws_db_instance:
    kind: rds/Instance
    versions: {v1beta1: list, v1beta2: list, v1beta3: object}
    refs:
      db_subnet_group_name: aws_db_subnet_group
      kms_key_id: aws_kms_key.arn
      master_user_secret_kms_key_id: aws_kms_key.key_id
      monitoring_role_arn: aws_iam_role.arn
      parameter_group_name: aws_db_parameter_group
      replicate_source_db: aws_db_instance.identifier
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}
    connection_keys:
      address: "{attr:address}"
      endpoint: "{attr:endpoint}"
      host: "{attr:address}"
      password: "{attr:password}"
      port: "{attr:port}"
      username: "{attr:username}"
    generated_passwords:
      password: auto_generate_password
    ignored_fields: [auto_generate_password]
    no_late_init: [availability_zone, db_name]

  aws_db_instance_automated_backups_replication:
    kind: rds/DBInstanceAutomatedBackupsReplication
    refs:
      kms_key_id: aws_kms_key
      source_db_instance_arn: aws_db_instance.arn

  aws_db_instance_role_association:
    kind: rds/InstanceRoleAssociation
    refs:
      db_instance_identifier: aws_db_instance.identifier
      role_arn: aws_iam_role.arn

  aws_db_option_group:
    kind: rds/OptionGroup
    id: "{external_name}"

  aws_db_parameter_group:
    kind: rds/ParameterGroup
    id: "{external_name}"

  aws_db_proxy:
    kind: rds/Proxy
    id: "{external_name}"
    refs:
      auth.secret_arn: aws_secretsmanager_secret.arn
      role_arn: aws_iam_role.arn
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}
      vpc_subnet_ids: aws_subnet.id

  aws_db_proxy_default_target_group:
    kind: rds/ProxyDefaultTargetGroup
    versions: {v1beta1: list, v1beta2: object}
    refs:
      db_proxy_name: aws_db_proxy

  aws_db_proxy_endpoint:
    kind: rds/ProxyEndpoint
    id: "{external_name}/{attr:db_proxy_name}"
    name_field: db_proxy_endpoint_name
    refs:
      db_proxy_name: aws_db_proxy
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}

  aws_db_proxy_target:
    kind: rds/ProxyTarget
    refs:
      db_instance_identifier: aws_db_instance.identifier
      db_proxy_name: aws_db_proxy

  aws_db_snapshot:
    kind: rds/Snapshot
    id: "{external_name}"
    name_field: db_snapshot_identifier
    refs:
      db_instance_identifier: aws_db_instance.identifier

  aws_db_snapshot_copy:
    kind: rds/DBSnapshotCopy
    refs:
      kms_key_id: aws_kms_key
      source_db_snapshot_identifier: aws_db_snapshot.db_snapshot_arn

  aws_db_subnet_group:
    kind: rds/SubnetGroup
    id: "{external_name}"
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_default_network_acl:
    kind: ec2/DefaultNetworkACL
    refs:
      default_network_acl_id: aws_vpc.default_network_acl_id
      ingress.cidr_block: aws_default_vpc.cidr_block
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_default_route_table:
    kind: ec2/DefaultRouteTable
    refs:
      default_route_table_id: aws_vpc.default_route_table_id
      route.egress_only_gateway_id: aws_egress_only_internet_gateway.id
      route.gateway_id: aws_internet_gateway.id

  aws_default_security_group:
    kind: ec2/DefaultSecurityGroup
    refs:
      vpc_id: aws_vpc

  aws_default_subnet:
    kind: ec2/DefaultSubnet

  aws_default_vpc:
    kind: ec2/DefaultVPC

  aws_default_vpc_dhcp_options:
    kind: ec2/DefaultVPCDHCPOptions

  aws_detective_graph:
    kind: detective/Graph

  aws_detective_invitation_accepter:
    kind: detective/InvitationAccepter
    refs:
      graph_arn: aws_detective_graph.graph_arn

  aws_detective_member:
    kind: detective/Member
    refs:
      graph_arn: aws_detective_graph.graph_arn

  aws_devicefarm_device_pool:
    kind: devicefarm/DevicePool
    refs:
      project_arn: aws_devicefarm_project.arn

  aws_devicefarm_instance_profile:
    kind: devicefarm/InstanceProfile

  aws_devicefarm_network_profile:
    kind: devicefarm/NetworkProfile
    refs:
      project_arn: aws_devicefarm_project.arn

  aws_devicefarm_project:
    kind: devicefarm/Project

  aws_devicefarm_test_grid_project:
    kind: devicefarm/TestGridProject
    versions: {v1beta1: list, v1beta2: object}
    refs:
      vpc_config.security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      vpc_config.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      vpc_config.vpc_id: aws_vpc.id

  aws_devicefarm_upload:
    kind: devicefarm/Upload
    refs:
      project_arn: aws_devicefarm_project.arn

  aws_directory_service_conditional_forwarder:
    kind: ds/ConditionalForwarder
    id: "{attr:directory_id}:{attr:remote_domain_name}"
    refs:
      directory_id: aws_directory_service_directory.id

  aws_directory_service_directory:
    kind: ds/Directory
    versions: {v1beta1: list, v1beta2: object}
    refs:
      connect_settings.subnet_ids: aws_subnet
      connect_settings.vpc_id: aws_vpc.id
      vpc_settings.subnet_ids: aws_subnet
      vpc_settings.vpc_id: aws_vpc.id

  aws_directory_service_shared_directory:
    kind: ds/SharedDirectory
    versions: {v1beta1: list, v1beta2: object}
    refs:
      directory_id: aws_directory_service_directory.id

  aws_dlm_lifecycle_policy:
    kind: dlm/LifecyclePolicy
    versions: {v1beta1: list, v1beta2: object}
    refs:
      execution_role_arn: aws_iam_role.arn
      policy_details.schedule.cross_region_copy_rule.cmk_arn: aws_kms_key.arn

  aws_dms_certificate:
    kind: dms/Certificate
    id: "{external_name}"
    name_field: certificate_id

  aws_dms_endpoint:
    kind: dms/Endpoint
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: endpoint_id
    refs:
      kms_key_arn: aws_kms_key.arn
      secrets_manager_access_role_arn: aws_iam_role.arn
      service_access_role: aws_iam_role.arn

  aws_dms_event_subscription:
    kind: dms/EventSubscription
    id: "{external_name}"
    refs:
      sns_topic_arn: aws_sns_topic.arn
      source_ids: aws_dms_replication_task

  aws_dms_replication_instance:
    kind: dms/ReplicationInstance
    id: "{external_name}"
    name_field: replication_instance_id
    refs:
      kms_key_arn: aws_kms_key
      replication_subnet_group_id: aws_dms_replication_subnet_group.id
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}

  aws_dms_replication_subnet_group:
    kind: dms/ReplicationSubnetGroup
    id: "{external_name}"
    name_field: replication_subnet_group_id
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_dms_replication_task:
    kind: dms/ReplicationTask
    id: "{external_name}"
    name_field: replication_task_id
    refs:
      replication_instance_arn: aws_dms_replication_instance.replication_instance_arn
      source_endpoint_arn: aws_dms_endpoint.endpoint_arn
      target_endpoint_arn: aws_dms_endpoint.endpoint_arn

  aws_dms_s3_endpoint:
    kind: dms/S3Endpoint
    id: "{external_name}"
    name_field: endpoint_id
    refs:
      kms_key_arn: aws_kms_key
      server_side_encryption_kms_key_id: aws_kms_key.arn
      service_access_role_arn: aws_iam_role.arn

  aws_docdb_cluster:
    kind: docdb/Cluster
    id: "{external_name}"
    name_field: cluster_identifier
    refs:
      db_cluster_parameter_group_name: aws_docdb_cluster_parameter_group
      kms_key_id: aws_kms_key
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}
    connection_keys:
      arn: "{attr:arn}"
      endpoint: "{attr:endpoint}"
      password: "{attr:master_password}"
    generated_passwords:
      master_password: auto_generate_password
    ignored_fields: [auto_generate_password]
    status_only: [cluster_members]

  aws_docdb_cluster_instance:
    kind: docdb/ClusterInstance
    id: "{external_name}"
    name_field: identifier
    refs:
      cluster_identifier: aws_docdb_cluster

  aws_docdb_cluster_parameter_group:
    kind: docdb/ClusterParameterGroup
    id: "{external_name}"

  aws_docdb_cluster_snapshot:
    kind: docdb/ClusterSnapshot
    id: "{external_name}"
    name_field: db_cluster_snapshot_identifier
    refs:
      db_cluster_identifier: aws_docdb_cluster.id

  aws_docdb_event_subscription:
    kind: docdb/EventSubscription
    id: "{external_name}"
    refs:
      sns_topic_arn: aws_sns_topic.arn
      source_ids: aws_docdb_cluster.id

  aws_docdb_global_cluster:
    kind: docdb/GlobalCluster
    refs:
      source_db_cluster_identifier: aws_docdb_cluster.arn

  aws_docdb_subnet_group:
    kind: docdb/SubnetGroup
    id: "{external_name}"
    refs:
      subnet_ids: aws_subnet

  aws_dsql_cluster:
    kind: dsql/Cluster
    external_name: "{attr:identifier}"

  aws_dsql_cluster_peering:
    kind: dsql/ClusterPeering
    external_name: "{attr:identifier}"
    refs:
      clusters: aws_dsql_cluster.arn
      identifier: aws_dsql_cluster.identifier

  aws_dx_bgp_peer:
    kind: directconnect/BGPPeer
    refs:
      virtual_interface_id: aws_dx_private_virtual_interface.id

  aws_dx_connection:
    kind: directconnect/Connection
    no_late_init: [encryption_mode]

  aws_dx_connection_association:
    kind: directconnect/ConnectionAssociation
    refs:
      connection_id: aws_dx_connection.id
      lag_id: aws_dx_lag.id

  aws_dx_gateway:
    kind: directconnect/Gateway

  aws_dx_gateway_association:
    kind: directconnect/GatewayAssociation
    refs:
      associated_gateway_id: aws_vpn_gateway.id
      dx_gateway_id: aws_dx_gateway.id
    no_late_init: [associated_gateway_owner_account_id]

  aws_dx_gateway_association_proposal:
    kind: directconnect/GatewayAssociationProposal
    refs:
      associated_gateway_id: aws_vpn_gateway.id
      dx_gateway_id: aws_dx_gateway.id
      dx_gateway_owner_account_id: aws_dx_gateway.owner_account_id

  aws_dx_hosted_private_virtual_interface:
    kind: directconnect/HostedPrivateVirtualInterface
    refs:
      connection_id: aws_dx_connection

  aws_dx_hosted_private_virtual_interface_accepter:
    kind: directconnect/HostedPrivateVirtualInterfaceAccepter
    refs:
      virtual_interface_id: aws_dx_hosted_private_virtual_interface
      vpn_gateway_id: aws_vpn_gateway.id

  aws_dx_hosted_public_virtual_interface:
    kind: directconnect/HostedPublicVirtualInterface
    refs:
      connection_id: aws_dx_connection

  aws_dx_hosted_public_virtual_interface_accepter:
    kind: directconnect/HostedPublicVirtualInterfaceAccepter
    refs:
      virtual_interface_id: aws_dx_hosted_public_virtual_interface

  aws_dx_hosted_transit_virtual_interface:
    kind: directconnect/HostedTransitVirtualInterface
    refs:
      connection_id: aws_dx_connection

  aws_dx_hosted_transit_virtual_interface_accepter:
    kind: directconnect/HostedTransitVirtualInterfaceAccepter
    refs:
      dx_gateway_id: aws_dx_gateway.id
      virtual_interface_id: aws_dx_hosted_transit_virtual_interface

  aws_dx_lag:
    kind: directconnect/Lag

  aws_dx_private_virtual_interface:
    kind: directconnect/PrivateVirtualInterface
    refs:
      connection_id: aws_dx_connection
      vpn_gateway_id: aws_vpn_gateway

  aws_dx_public_virtual_interface:
    kind: directconnect/PublicVirtualInterface
    refs:
      connection_id: aws_dx_connection

  aws_dx_transit_virtual_interface:
    kind: directconnect/TransitVirtualInterface
    refs:
      connection_id: aws_dx_connection.id
      dx_gateway_id: aws_dx_gateway.id

  aws_dynamodb_contributor_insights:
    kind: dynamodb/ContributorInsights
    refs:
      table_name: aws_dynamodb_table

  aws_dynamodb_global_table:
    kind: dynamodb/GlobalTable
    id: "{external_name}"

  aws_dynamodb_kinesis_streaming_destination:
    kind: dynamodb/KinesisStreamingDestination
    refs:
      stream_arn: aws_kinesis_stream.id
      table_name: aws_dynamodb_table

  aws_dynamodb_resource_policy:
    kind: dynamodb/ResourcePolicy
    id: "{attr:resource_arn}"
    refs:
      resource_arn: aws_dynamodb_table.arn

  aws_dynamodb_table:
    kind: dynamodb/Table
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      replica.kms_key_arn: aws_kms_key.arn
      server_side_encryption.kms_key_arn: aws_kms_key.arn

  aws_dynamodb_table_item:
    kind: dynamodb/TableItem
    refs:
      table_name: aws_dynamodb_table

  aws_dynamodb_table_replica:
    kind: dynamodb/TableReplica
    refs:
      global_table_arn: aws_dynamodb_table.arn
      kms_key_arn: aws_kms_key

  aws_dynamodb_tag:
    kind: dynamodb/Tag
    id: "{attr:resource_arn},{attr:key}"

  aws_ebs_default_kms_key:
    kind: ec2/EBSDefaultKMSKey
    refs:
      key_arn: aws_kms_key.arn

  aws_ebs_encryption_by_default:
    kind: ec2/EBSEncryptionByDefault

  aws_ebs_snapshot:
    kind: ec2/EBSSnapshot
    refs:
      volume_id: aws_ebs_volume.id

  aws_ebs_snapshot_copy:
    kind: ec2/EBSSnapshotCopy
    refs:
      kms_key_id: aws_kms_key
      source_snapshot_id: aws_ebs_snapshot.id

  aws_ebs_snapshot_import:
    kind: ec2/EBSSnapshotImport
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kms_key_id: aws_kms_key

  aws_ebs_volume:
    kind: ec2/EBSVolume
    refs:
      kms_key_id: aws_kms_key

  aws_ec2_availability_zone_group:
    kind: ec2/AvailabilityZoneGroup
    id: "{external_name}"
    name_field: group_name

  aws_ec2_capacity_block_reservation:
    kind: ec2/CapacityBlockReservation

  aws_ec2_capacity_reservation:
    kind: ec2/CapacityReservation

  aws_ec2_carrier_gateway:
    kind: ec2/CarrierGateway
    refs:
      vpc_id: aws_vpc

  aws_ec2_fleet:
    kind: ec2/Fleet
    refs:
      launch_template_config.launch_template_specification.launch_template_id: aws_launch_template.id
      launch_template_config.launch_template_specification.version: aws_launch_template.latest_version

  aws_ec2_host:
    kind: ec2/Host

  aws_ec2_instance_state:
    kind: ec2/InstanceState
    refs:
      instance_id: aws_instance.id

  aws_ec2_managed_prefix_list:
    kind: ec2/ManagedPrefixList
    refs:
      entry.cidr: aws_vpc_ipv4_cidr_block_association.cidr_block

  aws_ec2_managed_prefix_list_entry:
    kind: ec2/ManagedPrefixListEntry
    id: "{attr:prefix_list_id},{attr:cidr}"
    external_name: "{attr:id}"
    refs:
      cidr: aws_vpc.cidr_block
      prefix_list_id: aws_ec2_managed_prefix_list.id

  aws_ec2_network_insights_analysis:
    kind: ec2/NetworkInsightsAnalysis
    plural: networkinsightsanalyses
    refs:
      network_insights_path_id: aws_ec2_network_insights_path.id

  aws_ec2_network_insights_path:
    kind: ec2/NetworkInsightsPath
    refs:
      destination: aws_network_interface.id
      source: aws_network_interface.id

  aws_ec2_serial_console_access:
    kind: ec2/SerialConsoleAccess

  aws_ec2_subnet_cidr_reservation:
    kind: ec2/SubnetCidrReservation
    refs:
      subnet_id: aws_subnet

  aws_ec2_tag:
    kind: ec2/Tag
    id: "{attr:resource_id},{attr:key}"

  aws_ec2_traffic_mirror_filter:
    kind: ec2/TrafficMirrorFilter

  aws_ec2_traffic_mirror_filter_rule:
    kind: ec2/TrafficMirrorFilterRule
    versions: {v1beta1: list, v1beta2: object}
    refs:
      traffic_mirror_filter_id: aws_ec2_traffic_mirror_filter.id

  aws_ec2_transit_gateway:
    kind: ec2/TransitGateway

  aws_ec2_transit_gateway_connect:
    kind: ec2/TransitGatewayConnect
    refs:
      transit_gateway_id: aws_ec2_transit_gateway.id
      transport_attachment_id: aws_ec2_transit_gateway_vpc_attachment.id

  aws_ec2_transit_gateway_connect_peer:
    kind: ec2/TransitGatewayConnectPeer
    refs:
      transit_gateway_attachment_id: aws_ec2_transit_gateway_connect.id

  aws_ec2_transit_gateway_multicast_domain:
    kind: ec2/TransitGatewayMulticastDomain
    refs:
      transit_gateway_id: aws_ec2_transit_gateway

  aws_ec2_transit_gateway_multicast_domain_association:
    kind: ec2/TransitGatewayMulticastDomainAssociation
    refs:
      subnet_id: aws_subnet
      transit_gateway_attachment_id: aws_ec2_transit_gateway_vpc_attachment.id
      transit_gateway_multicast_domain_id: aws_ec2_transit_gateway_multicast_domain.id

  aws_ec2_transit_gateway_multicast_group_member:
    kind: ec2/TransitGatewayMulticastGroupMember
    refs:
      network_interface_id: aws_network_interface.id
      transit_gateway_multicast_domain_id: aws_ec2_transit_gateway_multicast_domain.id

  aws_ec2_transit_gateway_multicast_group_source:
    kind: ec2/TransitGatewayMulticastGroupSource
    refs:
      network_interface_id: aws_network_interface.id
      transit_gateway_multicast_domain_id: aws_ec2_transit_gateway_multicast_domain.id

  aws_ec2_transit_gateway_peering_attachment:
    kind: ec2/TransitGatewayPeeringAttachment
    refs:
      peer_transit_gateway_id: aws_ec2_transit_gateway.id
      transit_gateway_id: aws_ec2_transit_gateway.id

  aws_ec2_transit_gateway_peering_attachment_accepter:
    kind: ec2/TransitGatewayPeeringAttachmentAccepter
    refs:
      transit_gateway_attachment_id: aws_ec2_transit_gateway_peering_attachment.id

  aws_ec2_transit_gateway_policy_table:
    kind: ec2/TransitGatewayPolicyTable
    refs:
      transit_gateway_id: aws_ec2_transit_gateway.id

  aws_ec2_transit_gateway_prefix_list_reference:
    kind: ec2/TransitGatewayPrefixListReference
    id: "{attr:transit_gateway_route_table_id}_{attr:prefix_list_id}"
    external_name: "{attr:id}"
    refs:
      prefix_list_id: aws_ec2_managed_prefix_list.id
      transit_gateway_attachment_id: aws_ec2_transit_gateway_vpc_attachment.id
      transit_gateway_route_table_id: aws_ec2_transit_gateway.association_default_route_table_id

  aws_ec2_transit_gateway_route:
    kind: ec2/TransitGatewayRoute
    id: "{attr:transit_gateway_route_table_id}_{attr:destination_cidr_block}"
    external_name: "{attr:id}"
    refs:
      transit_gateway_attachment_id: aws_ec2_transit_gateway_vpc_attachment
      transit_gateway_route_table_id: aws_ec2_transit_gateway_route_table

  aws_ec2_transit_gateway_route_table:
    kind: ec2/TransitGatewayRouteTable
    refs:
      transit_gateway_id: aws_ec2_transit_gateway

  aws_ec2_transit_gateway_route_table_association:
    kind: ec2/TransitGatewayRouteTableAssociation
    id: "{attr:transit_gateway_route_table_id}_{attr:transit_gateway_attachment_id}"
    external_name: "{attr:id}"
    refs:
      transit_gateway_attachment_id: aws_ec2_transit_gateway_vpc_attachment
      transit_gateway_route_table_id: aws_ec2_transit_gateway_route_table

  aws_ec2_transit_gateway_route_table_propagation:
    kind: ec2/TransitGatewayRouteTablePropagation
    id: "{attr:transit_gateway_route_table_id}_{attr:transit_gateway_attachment_id}"
    external_name: "{attr:id}"
    refs:
      transit_gateway_attachment_id: aws_ec2_transit_gateway_vpc_attachment
      transit_gateway_route_table_id: aws_ec2_transit_gateway_route_table

  aws_ec2_transit_gateway_vpc_attachment:
    kind: ec2/TransitGatewayVPCAttachment
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      transit_gateway_id: aws_ec2_transit_gateway
      vpc_id: aws_vpc

  aws_ec2_transit_gateway_vpc_attachment_accepter:
    kind: ec2/TransitGatewayVPCAttachmentAccepter
    refs:
      transit_gateway_attachment_id: aws_ec2_transit_gateway_vpc_attachment

  aws_ecr_lifecycle_policy:
    kind: ecr/LifecyclePolicy
    refs:
      repository: aws_ecr_repository

  aws_ecr_pull_through_cache_rule:
    kind: ecr/PullThroughCacheRule
    refs:
      custom_role_arn: aws_iam_role.arn

  aws_ecr_registry_policy:
    kind: ecr/RegistryPolicy

  aws_ecr_registry_scanning_configuration:
    kind: ecr/RegistryScanningConfiguration

  aws_ecr_replication_configuration:
    kind: ecr/ReplicationConfiguration
    versions: {v1beta1: list, v1beta2: object}

  aws_ecr_repository:
    kind: ecr/Repository
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      encryption_configuration.kms_key: aws_kms_key.arn

  aws_ecr_repository_creation_template:
    kind: ecr/RepositoryCreationTemplate
    external_name: "{attr:prefix}"
    refs:
      encryption_configuration.kms_key: aws_kms_key.arn

  aws_ecr_repository_policy:
    kind: ecr/RepositoryPolicy
    refs:
      repository: aws_ecr_repository

  aws_ecrpublic_repository:
    kind: ecrpublic/Repository
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: repository_name

  aws_ecrpublic_repository_policy:
    kind: ecrpublic/RepositoryPolicy
    refs:
      repository_name: aws_ecrpublic_repository

  aws_ecs_account_setting_default:
    kind: ecs/AccountSettingDefault

  aws_ecs_capacity_provider:
    kind: ecs/CapacityProvider
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:ecs:{region}:{discovered:account_id}:capacity-provider/{external_name}"
    refs:
      auto_scaling_group_provider.auto_scaling_group_arn: aws_autoscaling_group.arn

  aws_ecs_cluster:
    kind: ecs/Cluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_ecs_cluster_capacity_providers:
    kind: ecs/ClusterCapacityProviders
    refs:
      cluster_name: aws_ecs_cluster

  aws_ecs_service:
    kind: ecs/Service
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:ecs:{region}:{discovered:account_id}:service/{attr:cluster}/{external_name}"
    refs:
      cluster: aws_ecs_cluster
      iam_role: aws_iam_role.arn
      load_balancer.target_group_arn: aws_lb_target_group
      network_configuration.security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      network_configuration.subnets: {to: aws_subnet, ref_field: subnetRefs, selector_field: subnetSelector}
      task_definition: aws_ecs_task_definition.arn

  aws_ecs_task_definition:
    kind: ecs/TaskDefinition
    versions: {v1beta1: list, v1beta2: object}
    external_name: "{attr:arn}"
    refs:
      execution_role_arn: aws_iam_role.arn

  aws_efs_access_point:
    kind: efs/AccessPoint
    versions: {v1beta1: list, v1beta2: object}
    refs:
      file_system_id: aws_efs_file_system

  aws_efs_backup_policy:
    kind: efs/BackupPolicy
    versions: {v1beta1: list, v1beta2: object}
    refs:
      file_system_id: aws_efs_file_system

  aws_efs_file_system:
    kind: efs/FileSystem
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kms_key_id: aws_kms_key.arn
    connection_keys:
      id: "{attr:id}"

  aws_efs_file_system_policy:
    kind: efs/FileSystemPolicy
    refs:
      file_system_id: aws_efs_file_system

  aws_efs_mount_target:
    kind: efs/MountTarget
    refs:
      file_system_id: aws_efs_file_system
      security_groups: aws_security_group
      subnet_id: aws_subnet

  aws_efs_replication_configuration:
    kind: efs/ReplicationConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      source_file_system_id: aws_efs_file_system.id

  aws_egress_only_internet_gateway:
    kind: ec2/EgressOnlyInternetGateway
    refs:
      vpc_id: aws_vpc

  aws_eip:
    kind: ec2/EIP
    refs:
      instance: aws_instance
      network_interface: aws_network_interface

  aws_eip_association:
    kind: ec2/EIPAssociation
    refs:
      allocation_id: aws_eip.id
      instance_id: aws_instance.id

  aws_eks_access_entry:
    kind: eks/AccessEntry
    id: "{attr:cluster_name}:{attr:principal_arn}"
    refs:
      cluster_name: aws_eks_cluster.id
      principal_arn: {to: aws_iam_role.arn, ref_field: principalArnFromRoleRef, selector_field: principalArnFromRoleSelector}

  aws_eks_access_policy_association:
    kind: eks/AccessPolicyAssociation
    id: "{attr:cluster_name}#{attr:principal_arn}#{attr:policy_arn}"
    refs:
      cluster_name: aws_eks_cluster.id
      principal_arn: aws_eks_access_entry.principal_arn

  aws_eks_addon:
    kind: eks/Addon
    id: "{attr:cluster_name}:{attr:addon_name}"
    external_name: "{attr:id}"
    refs:
      cluster_name: aws_eks_cluster
      service_account_role_arn: aws_iam_role.arn

  aws_eks_capability:
    kind: eks/Capability
    external_name: "{attr:cluster_name},{attr:capability_name}"
    refs:
      cluster_name: aws_eks_cluster
      role_arn: aws_iam_role.arn
    max_one: [configuration, configuration.argo_cd, configuration.argo_cd.aws_idc, configuration.argo_cd.network_access]

  aws_eks_cluster:
    kind: eks/Cluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      role_arn: aws_iam_role.arn
      vpc_config.security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      vpc_config.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_eks_fargate_profile:
    kind: eks/FargateProfile
    id: "{attr:cluster_name}:{external_name}"
    name_field: fargate_profile_name
    refs:
      cluster_name: aws_eks_cluster
      pod_execution_role_arn: aws_iam_role.arn
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_eks_identity_provider_config:
    kind: eks/IdentityProviderConfig
    versions: {v1beta1: list, v1beta2: object}
    refs:
      cluster_name: aws_eks_cluster

  aws_eks_node_group:
    kind: eks/NodeGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:cluster_name}:{external_name}"
    name_field: node_group_name
    refs:
      cluster_name: aws_eks_cluster
      node_role_arn: aws_iam_role.arn
      remote_access.source_security_group_ids: {to: aws_security_group, ref_field: sourceSecurityGroupIdRefs, selector_field: sourceSecurityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      version: aws_eks_cluster.version
    no_late_init: [release_version, version]

  aws_eks_pod_identity_association:
    kind: eks/PodIdentityAssociation
    refs:
      cluster_name: aws_eks_cluster
      role_arn: aws_iam_role.arn
      target_role_arn: aws_iam_role.arn

  aws_elastic_beanstalk_application:
    kind: elasticbeanstalk/Application
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      appversion_lifecycle.service_role: aws_iam_role.arn

  aws_elastic_beanstalk_application_version:
    kind: elasticbeanstalk/ApplicationVersion
    id: "{external_name}"
    refs:
      bucket: aws_s3_bucket.id
      key: aws_s3_object.key

  aws_elastic_beanstalk_configuration_template:
    kind: elasticbeanstalk/ConfigurationTemplate
    id: "{external_name}"
    refs:
      application: aws_elastic_beanstalk_application

  aws_elasticache_cluster:
    kind: elasticache/Cluster
    id: "{external_name}"
    name_field: cluster_id
    refs:
      parameter_group_name: aws_elasticache_parameter_group
      replication_group_id: aws_elasticache_replication_group.id
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_group_name: aws_elasticache_subnet_group
    connection_keys:
      cluster_address: "{attr:cluster_address}"
      port: "{attr:port}"

  aws_elasticache_global_replication_group:
    kind: elasticache/GlobalReplicationGroup
    refs:
      primary_replication_group_id: aws_elasticache_replication_group.id

  aws_elasticache_parameter_group:
    kind: elasticache/ParameterGroup

  aws_elasticache_replication_group:
    kind: elasticache/ReplicationGroup
    versions: {v1beta1: object, v1beta2: object}
    id: "{external_name}"
    name_field: replication_group_id
    refs:
      global_replication_group_id: aws_elasticache_global_replication_group.global_replication_group_id
      kms_key_id: aws_kms_key
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_group_name: aws_elasticache_subnet_group
    connection_keys:
      configuration_endpoint_address: "{attr:configuration_endpoint_address}"
      port: "{attr:port}"
      primary_endpoint_address: "{attr:primary_endpoint_address}"
      reader_endpoint_address: "{attr:reader_endpoint_address}"
    generated_passwords:
      auth_token: auto_generate_auth_token
    ignored_fields: [auto_generate_auth_token]
    no_late_init: [cluster_mode, description, num_cache_clusters, num_node_groups]

  aws_elasticache_serverless_cache:
    kind: elasticache/ServerlessCache
    id: "{external_name}"
    refs:
      kms_key_id: aws_kms_key
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
    connection_keys:
      "endpoint_{index:endpoint}_address": {value: "{attr:endpoint.address}", each: [endpoint]}
      "endpoint_{index:endpoint}_port": {value: "{attr:endpoint.port}", each: [endpoint]}
      "reader_endpoint_{index:reader_endpoint}_address": {value: "{attr:reader_endpoint.address}", each: [reader_endpoint]}
      "reader_endpoint_{index:reader_endpoint}_port": {value: "{attr:reader_endpoint.port}", each: [reader_endpoint]}

  aws_elasticache_subnet_group:
    kind: elasticache/SubnetGroup
    id: "{external_name}"
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_elasticache_user:
    kind: elasticache/User
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: user_id

  aws_elasticache_user_group:
    kind: elasticache/UserGroup
    id: "{external_name}"
    name_field: user_group_id
    refs:
      user_ids: {to: aws_elasticache_user, ref_field: userIdRefs, selector_field: userIdSelector}

  aws_elasticsearch_domain:
    kind: elasticsearch/Domain
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:es:{region}:{discovered:account_id}:domain/{external_name}"
    name_field: domain_name
    refs:
      log_publishing_options.cloudwatch_log_group_arn: aws_cloudwatch_log_group.arn
      vpc_options.security_group_ids: aws_security_group.id

  aws_elasticsearch_domain_policy:
    kind: elasticsearch/DomainPolicy
    refs:
      domain_name: aws_elasticsearch_domain

  aws_elasticsearch_domain_saml_options:
    kind: elasticsearch/DomainSAMLOptions
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: domain_name

  aws_elastictranscoder_pipeline:
    kind: elastictranscoder/Pipeline
    versions: {v1beta1: list, v1beta2: object}
    refs:
      content_config.bucket: aws_s3_bucket.id
      input_bucket: aws_s3_bucket.id
      role: aws_iam_role.arn
      thumbnail_config.bucket: aws_s3_bucket.id

  aws_elastictranscoder_preset:
    kind: elastictranscoder/Preset
    versions: {v1beta1: list, v1beta2: object}

  aws_elb:
    kind: elb/ELB
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      instances: aws_instance
      subnets: aws_subnet
    no_late_init: [access_logs]

  aws_elb_attachment:
    kind: elb/Attachment
    refs:
      elb: aws_elb
      instance: aws_instance

  aws_emr_security_configuration:
    kind: emr/SecurityConfiguration
    id: "{external_name}"

  aws_emrcontainers_virtual_cluster:
    kind: emrcontainers/VirtualCluster
    refs:
      container_provider.id: aws_eks_cluster

  aws_emrserverless_application:
    kind: emrserverless/Application
    versions: {v1beta1: list, v1beta2: object}

  aws_evidently_feature:
    kind: evidently/Feature
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}:{attr:project}"
    refs:
      project: aws_evidently_project.name

  aws_evidently_project:
    kind: evidently/Project
    versions: {v1beta1: list, v1beta2: object}

  aws_evidently_segment:
    kind: evidently/Segment
    id: "arn:{partition}:evidently:{region}:{discovered:account_id}:segment/{external_name}"

  aws_fis_experiment_template:
    kind: fis/ExperimentTemplate
    versions: {v1beta1: list, v1beta2: object}
    refs:
      experiment_report_configuration.data_sources.cloudwatch_dashboard.dashboard_arn: aws_cloudwatch_dashboard.dashboard_arn
      experiment_report_configuration.outputs.s3_configuration.bucket_name: aws_s3_bucket
      role_arn: aws_iam_role.arn

  aws_flow_log:
    kind: ec2/FlowLog
    versions: {v1beta1: list, v1beta2: object}
    refs:
      deliver_cross_account_role: aws_iam_role.arn
      iam_role_arn: aws_iam_role.arn
      log_destination: aws_cloudwatch_log_group.arn
      subnet_id: aws_subnet
      vpc_id: aws_vpc
    no_late_init: [log_destination, log_format]

  aws_fsx_backup:
    kind: fsx/Backup
    refs:
      file_system_id: aws_fsx_lustre_file_system.id

  aws_fsx_data_repository_association:
    kind: fsx/DataRepositoryAssociation
    versions: {v1beta1: list, v1beta2: object}
    refs:
      file_system_id: aws_fsx_lustre_file_system.id

  aws_fsx_lustre_file_system:
    kind: fsx/LustreFileSystem
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kms_key_id: aws_kms_key
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_fsx_ontap_file_system:
    kind: fsx/OntapFileSystem
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kms_key_id: aws_kms_key
      preferred_subnet_id: aws_subnet.id
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
    no_late_init: [disk_iops_configuration]

  aws_fsx_ontap_storage_virtual_machine:
    kind: fsx/OntapStorageVirtualMachine
    versions: {v1beta1: list, v1beta2: object}
    refs:
      file_system_id: aws_fsx_ontap_file_system.id

  aws_fsx_windows_file_system:
    kind: fsx/WindowsFileSystem
    versions: {v1beta1: list, v1beta2: object}
    refs:
      active_directory_id: aws_directory_service_directory.id
      kms_key_id: aws_kms_key.arn
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      self_managed_active_directory.domain_join_service_account_secret: aws_secretsmanager_secret.arn
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_gamelift_alias:
    kind: gamelift/Alias
    versions: {v1beta1: list, v1beta2: object}

  aws_gamelift_build:
    kind: gamelift/Build
    versions: {v1beta1: list, v1beta2: object}
    refs:
      storage_location.bucket: aws_s3_bucket
      storage_location.key: aws_s3_object.key
      storage_location.role_arn: aws_iam_role.arn

  aws_gamelift_fleet:
    kind: gamelift/Fleet
    plural: fleet
    versions: {v1beta1: list, v1beta2: object}
    refs:
      build_id: aws_gamelift_build
      instance_role_arn: aws_iam_role.arn

  aws_gamelift_game_session_queue:
    kind: gamelift/GameSessionQueue
    id: "{external_name}"
    refs:
      destinations: aws_gamelift_fleet.arn
      notification_target: aws_sns_topic.arn

  aws_gamelift_script:
    kind: gamelift/Script
    versions: {v1beta1: list, v1beta2: object}
    refs:
      storage_location.bucket: aws_s3_bucket
      storage_location.key: aws_s3_object.key
      storage_location.role_arn: aws_iam_role.arn

  aws_glacier_vault:
    kind: glacier/Vault
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      notification.sns_topic: aws_sns_topic.arn

  aws_glacier_vault_lock:
    kind: glacier/VaultLock
    id: "{attr:vault_name}"
    external_name: "{attr:id}"
    refs:
      vault_name: aws_glacier_vault

  aws_globalaccelerator_accelerator:
    kind: globalaccelerator/Accelerator
    versions: {v1beta1: list, v1beta2: object}

  aws_globalaccelerator_endpoint_group:
    kind: globalaccelerator/EndpointGroup
    refs:
      listener_arn: aws_globalaccelerator_listener

  aws_globalaccelerator_listener:
    kind: globalaccelerator/Listener
    refs:
      accelerator_arn: aws_globalaccelerator_accelerator

  aws_glue_catalog_database:
    kind: glue/CatalogDatabase
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:catalog_id}:{external_name}"
    no_late_init: [create_table_default_permission]

  aws_glue_catalog_table:
    kind: glue/CatalogTable
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:catalog_id}:{attr:database_name}:{external_name}"
    refs:
      database_name: aws_glue_catalog_database

  aws_glue_catalog_table_optimizer:
    kind: glue/CatalogTableOptimizer
    refs:
      database_name: aws_glue_catalog_database

  aws_glue_classifier:
    kind: glue/Classifier
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_glue_connection:
    kind: glue/Connection
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:catalog_id}:{external_name}"
    refs:
      physical_connection_requirements.availability_zone: aws_subnet.availability_zone
      physical_connection_requirements.security_group_id_list: aws_security_group.id
      physical_connection_requirements.subnet_id: aws_subnet.id

  aws_glue_crawler:
    kind: glue/Crawler
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      catalog_target.database_name: aws_glue_catalog_database
      catalog_target.tables: aws_glue_catalog_table
      database_name: aws_glue_catalog_database
      jdbc_target.connection_name: aws_glue_connection
      mongodb_target.connection_name: aws_glue_connection
      role: aws_iam_role.arn

  aws_glue_data_catalog_encryption_settings:
    kind: glue/DataCatalogEncryptionSettings
    versions: {v1beta1: list, v1beta2: object}
    refs:
      data_catalog_encryption_settings.connection_password_encryption.aws_kms_key_id: aws_kms_key.arn
      data_catalog_encryption_settings.encryption_at_rest.sse_aws_kms_key_id: aws_kms_key.arn

  aws_glue_job:
    kind: glue/Job
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      connections: aws_glue_connection
      role_arn: aws_iam_role.arn
    no_late_init: [max_capacity, number_of_workers, worker_type]

  aws_glue_registry:
    kind: glue/Registry
    id: "arn:{partition}:glue:{region}:{discovered:account_id}:registry/{external_name}"
    name_field: registry_name

  aws_glue_resource_policy:
    kind: glue/ResourcePolicy

  aws_glue_schema:
    kind: glue/Schema
    refs:
      registry_arn: aws_glue_registry.arn

  aws_glue_security_configuration:
    kind: glue/SecurityConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      encryption_configuration.cloudwatch_encryption.kms_key_arn: aws_kms_key.arn
      encryption_configuration.job_bookmarks_encryption.kms_key_arn: aws_kms_key.arn
      encryption_configuration.s3_encryption.kms_key_arn: aws_kms_key.arn

  aws_glue_trigger:
    kind: glue/Trigger
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      actions.crawler_name: aws_glue_crawler
      actions.job_name: aws_glue_job
      predicate.conditions.crawler_name: aws_glue_crawler
      predicate.conditions.job_name: aws_glue_job

  aws_glue_user_defined_function:
    kind: glue/UserDefinedFunction
    id: "{attr:catalog_id}:{attr:database_name}:{external_name}"
    refs:
      database_name: aws_glue_catalog_database

  aws_glue_workflow:
    kind: glue/Workflow
    id: "{external_name}"

  aws_grafana_license_association:
    kind: grafana/LicenseAssociation
    id: "{attr:workspace_id}"
    external_name: "{attr:id}"
    refs:
      workspace_id: aws_grafana_workspace.id

  aws_grafana_role_association:
    kind: grafana/RoleAssociation
    refs:
      workspace_id: aws_grafana_workspace

  aws_grafana_workspace:
    kind: grafana/Workspace
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kms_key_id: aws_kms_key
      role_arn: aws_iam_role.arn

  aws_grafana_workspace_api_key:
    kind: grafana/WorkspaceAPIKey
    refs:
      workspace_id: aws_grafana_workspace.id

  aws_grafana_workspace_saml_configuration:
    kind: grafana/WorkspaceSAMLConfiguration
    id: "{attr:workspace_id}"
    external_name: "{attr:id}"
    refs:
      workspace_id: aws_grafana_workspace

  aws_guardduty_detector:
    kind: guardduty/Detector
    versions: {v1beta1: list, v1beta2: object}

  aws_guardduty_filter:
    kind: guardduty/Filter
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:detector_id}:{external_name}"
    refs:
      detector_id: aws_guardduty_detector.id

  aws_guardduty_malware_protection_plan:
    kind: guardduty/MalwareProtectionPlan
    refs:
      protected_resource.s3_bucket.bucket_name: aws_s3_bucket.id
      role: aws_iam_role.arn
    max_one: [actions, protected_resource, protected_resource.s3_bucket]

  aws_guardduty_member:
    kind: guardduty/Member
    refs:
      account_id: aws_guardduty_detector.account_id
      detector_id: aws_guardduty_detector.id

  aws_iam_access_key:
    kind: iam/AccessKey
    refs:
      user: aws_iam_user
    connection_keys:
      password: "{attr:secret}"
      username: "{attr:id}"

  aws_iam_account_alias:
    kind: iam/AccountAlias
    id: "{external_name}"
    name_field: account_alias

  aws_iam_account_password_policy:
    kind: iam/AccountPasswordPolicy

  aws_iam_group:
    kind: iam/Group
    id: "{external_name}"

  aws_iam_group_membership:
    kind: iam/GroupMembership
    refs:
      group: aws_iam_group
      users: {to: aws_iam_user, ref_field: userRefs, selector_field: userSelector}

  aws_iam_group_policy_attachment:
    kind: iam/GroupPolicyAttachment
    refs:
      group: aws_iam_group
      policy_arn: aws_iam_policy.arn

  aws_iam_instance_profile:
    kind: iam/InstanceProfile
    id: "{external_name}"
    refs:
      role: aws_iam_role

  aws_iam_openid_connect_provider:
    kind: iam/OpenIDConnectProvider

  aws_iam_policy:
    kind: iam/Policy
    id: "arn:{partition}:iam::{discovered:account_id}:policy{path}{external_name}"
    vars:
      path: {from: "{attr:path}", default: "/"}

  aws_iam_role:
    kind: iam/Role
    id: "{external_name}"
    refs:
      managed_policy_arns: aws_iam_policy.arn
    no_late_init: [inline_policy, managed_policy_arns]

  aws_iam_role_policy:
    kind: iam/RolePolicy
    id: "{attr:role}:{external_name}"
    refs:
      role: aws_iam_role.id

  aws_iam_role_policy_attachment:
    kind: iam/RolePolicyAttachment
    refs:
      policy_arn: aws_iam_policy.arn
      role: aws_iam_role

  aws_iam_saml_provider:
    kind: iam/SAMLProvider
    id: "arn:{partition}:iam::{discovered:account_id}:saml-provider/{external_name}"

  aws_iam_server_certificate:
    kind: iam/ServerCertificate
    id: "{external_name}"

  aws_iam_service_linked_role:
    kind: iam/ServiceLinkedRole

  aws_iam_service_specific_credential:
    kind: iam/ServiceSpecificCredential
    refs:
      user_name: aws_iam_user

  aws_iam_signing_certificate:
    kind: iam/SigningCertificate

  aws_iam_user:
    kind: iam/User
    id: "{external_name}"

  aws_iam_user_group_membership:
    kind: iam/UserGroupMembership
    refs:
      groups: {to: aws_iam_group, ref_field: groupRefs, selector_field: groupSelector}
      user: aws_iam_user

  aws_iam_user_login_profile:
    kind: iam/UserLoginProfile
    refs:
      user: aws_iam_user
    no_late_init: [password_length, password_reset_required, pgp_key]

  aws_iam_user_policy_attachment:
    kind: iam/UserPolicyAttachment
    refs:
      policy_arn: aws_iam_policy.arn
      user: aws_iam_user

  aws_iam_user_ssh_key:
    kind: iam/UserSSHKey
    refs:
      username: aws_iam_user

  aws_iam_virtual_mfa_device:
    kind: iam/VirtualMfaDevice

  aws_identitystore_group:
    kind: identitystore/Group
    id: "{attr:identity_store_id}/{external_name}"
    assigned: true

  aws_identitystore_group_membership:
    kind: identitystore/GroupMembership
    id: "{attr:identity_store_id}/{external_name}"
    assigned: true
    refs:
      group_id: aws_identitystore_group.group_id
      member_id: aws_identitystore_user.user_id

  aws_identitystore_user:
    kind: identitystore/User
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:identity_store_id}/{external_name}"
    assigned: true

  aws_imagebuilder_component:
    kind: imagebuilder/Component
    refs:
      kms_key_id: aws_kms_key

  aws_imagebuilder_container_recipe:
    kind: imagebuilder/ContainerRecipe
    versions: {v1beta1: list, v1beta2: object}
    refs:
      component.component_arn: aws_imagebuilder_component.arn
      kms_key_id: aws_kms_key
      target_repository.repository_name: aws_ecr_repository

  aws_imagebuilder_distribution_configuration:
    kind: imagebuilder/DistributionConfiguration
    versions: {v1beta1: list, v1beta2: object}

  aws_imagebuilder_image:
    kind: imagebuilder/Image
    versions: {v1beta1: list, v1beta2: object}
    refs:
      distribution_configuration_arn: aws_imagebuilder_distribution_configuration.arn
      image_recipe_arn: aws_imagebuilder_image_recipe.arn
      infrastructure_configuration_arn: aws_imagebuilder_infrastructure_configuration.arn

  aws_imagebuilder_image_pipeline:
    kind: imagebuilder/ImagePipeline
    versions: {v1beta1: list, v1beta2: object}
    refs:
      image_recipe_arn: aws_imagebuilder_image_recipe.arn
      infrastructure_configuration_arn: aws_imagebuilder_infrastructure_configuration.arn

  aws_imagebuilder_image_recipe:
    kind: imagebuilder/ImageRecipe
    versions: {v1beta1: list, v1beta2: object}
    refs:
      component.component_arn: aws_imagebuilder_component.arn

  aws_imagebuilder_infrastructure_configuration:
    kind: imagebuilder/InfrastructureConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      instance_profile_name: aws_iam_instance_profile
      key_pair: aws_key_pair
      logging.s3_logs.s3_bucket_name: aws_s3_bucket
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      sns_topic_arn: aws_sns_topic.arn
      subnet_id: aws_subnet

  aws_inspector2_enabler:
    kind: inspector2/Enabler

  aws_inspector_assessment_target:
    kind: inspector/AssessmentTarget
    refs:
      resource_group_arn: aws_inspector_resource_group.arn

  aws_inspector_assessment_template:
    kind: inspector/AssessmentTemplate
    refs:
      event_subscription.topic_arn: aws_sns_topic.arn
      target_arn: aws_inspector_assessment_target.arn

  aws_inspector_resource_group:
    kind: inspector/ResourceGroup

  aws_instance:
    kind: ec2/Instance
    versions: {v1beta1: list, v1beta2: object}
    refs:
      ebs_block_device.kms_key_id: aws_kms_key
      network_interface.network_interface_id: aws_network_interface
      primary_network_interface.network_interface_id: aws_network_interface.id
      root_block_device.kms_key_id: aws_kms_key
      subnet_id: aws_subnet
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}
    no_late_init:
      - associate_public_ip_address
      - cpu_options
      - ipv6_address_count
      - ipv6_addresses
      - network_interface
      - private_ip
      - root_block_device
      - source_dest_check
      - subnet_id
      - vpc_security_group_ids
    status_only: [security_groups]

  aws_internet_gateway:
    kind: ec2/InternetGateway
    refs:
      vpc_id: aws_vpc

  aws_iot_authorizer:
    kind: iot/Authorizer
    id: "{external_name}"
    refs:
      authorizer_function_arn: aws_lambda_function.arn

  aws_iot_certificate:
    kind: iot/Certificate

  aws_iot_domain_configuration:
    kind: iot/DomainConfiguration
    id: "{external_name}"
    refs:
      server_certificate_arns: aws_acm_certificate.arn

  aws_iot_indexing_configuration:
    kind: iot/IndexingConfiguration
    versions: {v1beta1: list, v1beta2: object}

  aws_iot_logging_options:
    kind: iot/LoggingOptions
    refs:
      role_arn: aws_iam_role.arn

  aws_iot_policy:
    kind: iot/Policy
    id: "{external_name}"

  aws_iot_policy_attachment:
    kind: iot/PolicyAttachment
    refs:
      policy: aws_iot_policy
      target: aws_iot_certificate.arn

  aws_iot_provisioning_template:
    kind: iot/ProvisioningTemplate
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      provisioning_role_arn: aws_iam_role.arn

  aws_iot_role_alias:
    kind: iot/RoleAlias
    refs:
      role_arn: aws_iam_role.arn

  aws_iot_thing:
    kind: iot/Thing
    id: "{external_name}"

  aws_iot_thing_group:
    kind: iot/ThingGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      parent_group_name: aws_iot_thing_group

  aws_iot_thing_group_membership:
    kind: iot/ThingGroupMembership
    id: "{attr:thing_group_name}/{attr:thing_name}"
    external_name: "{attr:id}"

  aws_iot_thing_principal_attachment:
    kind: iot/ThingPrincipalAttachment
    refs:
      principal: aws_iot_certificate.arn
      thing: aws_iot_thing

  aws_iot_thing_type:
    kind: iot/ThingType
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:name}"
    external_name: "{attr:id}"

  aws_iot_topic_rule:
    kind: iot/TopicRule
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      error_action.sns.role_arn: aws_iam_role.arn
      error_action.sns.target_arn: aws_sns_topic.arn
      sns.role_arn: aws_iam_role.arn
      sns.target_arn: aws_sns_topic.arn

  aws_iot_topic_rule_destination:
    kind: iot/TopicRuleDestination
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:iot:{region}:{discovered:account_id}:ruledestination/vpc/{external_name}"
    assigned: true
    refs:
      vpc_configuration.role_arn: aws_iam_role.arn
      vpc_configuration.security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      vpc_configuration.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      vpc_configuration.vpc_id: aws_vpc.id

  aws_ivs_channel:
    kind: ivs/Channel

  aws_ivs_recording_configuration:
    kind: ivs/RecordingConfiguration
    versions: {v1beta1: list, v1beta2: object}

  aws_kendra_data_source:
    kind: kendra/DataSource
    versions: {v1beta1: list, v1beta2: object}
    refs:
      configuration.s3_configuration.bucket_name: aws_s3_bucket.id
      configuration.web_crawler_configuration.authentication_configuration.basic_authentication.credentials: aws_secretsmanager_secret.arn
      configuration.web_crawler_configuration.proxy_configuration.credentials: aws_secretsmanager_secret.arn
      index_id: aws_kendra_index.id
      role_arn: aws_iam_role.arn

  aws_kendra_experience:
    kind: kendra/Experience
    versions: {v1beta1: list, v1beta2: object}
    refs:
      index_id: aws_kendra_index.id
      role_arn: aws_iam_role.arn

  aws_kendra_index:
    kind: kendra/Index
    plural: indices
    versions: {v1beta1: list, v1beta2: object}
    refs:
      role_arn: aws_iam_role.arn

  aws_kendra_query_suggestions_block_list:
    kind: kendra/QuerySuggestionsBlockList
    versions: {v1beta1: list, v1beta2: object}
    refs:
      index_id: aws_kendra_index.id
      role_arn: aws_iam_role.arn
      source_s3_path.bucket: aws_s3_bucket.id

  aws_kendra_thesaurus:
    kind: kendra/Thesaurus
    plural: thesaurus
    versions: {v1beta1: list, v1beta2: object}
    refs:
      index_id: aws_kendra_index.id
      role_arn: aws_iam_role.arn
      source_s3_path.bucket: aws_s3_bucket.id
      source_s3_path.key: aws_s3_object.key

  aws_key_pair:
    kind: ec2/KeyPair
    id: "{external_name}"
    name_field: key_name

  aws_keyspaces_keyspace:
    kind: keyspaces/Keyspace
    id: "{external_name}"

  aws_keyspaces_table:
    kind: keyspaces/Table
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:keyspace_name}/{attr:table_name}"
    external_name: "{attr:id}"
    refs:
      keyspace_name: aws_keyspaces_keyspace

  aws_kinesis_analytics_application:
    kind: kinesisanalytics/Application
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:kinesisanalytics:{region}:{discovered:account_id}:application/{external_name}"
    refs:
      cloudwatch_logging_options.log_stream_arn: aws_cloudwatch_log_stream.arn
      cloudwatch_logging_options.role_arn: aws_iam_role.arn
      inputs.kinesis_stream.resource_arn: aws_kinesis_stream.id
      inputs.kinesis_stream.role_arn: aws_iam_role.arn
      outputs.kinesis_firehose.resource_arn: aws_kinesis_firehose_delivery_stream.arn
      outputs.kinesis_firehose.role_arn: aws_iam_role.arn

  aws_kinesis_firehose_delivery_stream:
    kind: firehose/DeliveryStream
    versions: {v1beta1: list, v1beta2: object}
    refs:
      elasticsearch_configuration.domain_arn: aws_elasticsearch_domain.arn
      elasticsearch_configuration.role_arn: aws_iam_role.arn
      elasticsearch_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      elasticsearch_configuration.s3_configuration.role_arn: aws_iam_role.arn
      elasticsearch_configuration.vpc_config.role_arn: aws_iam_role.arn
      elasticsearch_configuration.vpc_config.security_group_ids: aws_security_group.id
      elasticsearch_configuration.vpc_config.subnet_ids: aws_subnet.id
      extended_s3_configuration.bucket_arn: aws_s3_bucket.arn
      extended_s3_configuration.data_format_conversion_configuration.schema_configuration.role_arn: aws_iam_role.arn
      extended_s3_configuration.data_format_conversion_configuration.schema_configuration.table_name: aws_glue_catalog_table
      extended_s3_configuration.role_arn: aws_iam_role.arn
      http_endpoint_configuration.role_arn: aws_iam_role.arn
      http_endpoint_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      http_endpoint_configuration.s3_configuration.role_arn: aws_iam_role.arn
      iceberg_configuration.destination_table_configuration.database_name: aws_glue_catalog_database
      iceberg_configuration.destination_table_configuration.table_name: aws_glue_catalog_table
      iceberg_configuration.role_arn: aws_iam_role.arn
      iceberg_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      iceberg_configuration.s3_configuration.role_arn: aws_iam_role.arn
      opensearch_configuration.domain_arn: aws_opensearch_domain.arn
      opensearch_configuration.role_arn: aws_iam_role.arn
      opensearch_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      opensearch_configuration.s3_configuration.role_arn: aws_iam_role.arn
      opensearch_configuration.vpc_config.role_arn: aws_iam_role.arn
      opensearch_configuration.vpc_config.security_group_ids: aws_security_group.id
      opensearch_configuration.vpc_config.subnet_ids: aws_subnet.id
      opensearchserverless_configuration.collection_endpoint: aws_opensearchserverless_collection.collection_endpoint
      opensearchserverless_configuration.role_arn: aws_iam_role.arn
      opensearchserverless_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      opensearchserverless_configuration.s3_configuration.role_arn: aws_iam_role.arn
      redshift_configuration.role_arn: aws_iam_role.arn
      redshift_configuration.s3_backup_configuration.bucket_arn: aws_s3_bucket.arn
      redshift_configuration.s3_backup_configuration.role_arn: aws_iam_role.arn
      redshift_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      redshift_configuration.s3_configuration.role_arn: aws_iam_role.arn
      snowflake_configuration.role_arn: aws_iam_role.arn
      snowflake_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      snowflake_configuration.s3_configuration.role_arn: aws_iam_role.arn
      splunk_configuration.s3_configuration.bucket_arn: aws_s3_bucket.arn
      splunk_configuration.s3_configuration.role_arn: aws_iam_role.arn
    no_late_init: [server_side_encryption, version_id]
    sensitive: [splunk_configuration.hec_token]
    status_only: [arn]

  aws_kinesis_stream:
    kind: kinesis/Stream
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:kinesis:{region}:{discovered:account_id}:stream/{external_name}"
    refs:
      kms_key_id: aws_kms_key
    no_late_init: [enforce_consumer_deletion]
    status_only: [arn]

  aws_kinesis_stream_consumer:
    kind: kinesis/StreamConsumer
    refs:
      stream_arn: aws_kinesis_stream.id

  aws_kinesis_video_stream:
    kind: kinesisvideo/Stream
    refs:
      kms_key_id: aws_kms_key

  aws_kinesisanalyticsv2_application:
    kind: kinesisanalyticsv2/Application
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:kinesisanalytics:{region}:{discovered:account_id}:application/{external_name}"
    refs:
      application_configuration.application_code_configuration.code_content.s3_content_location.bucket_arn: aws_s3_bucket.arn
      application_configuration.application_code_configuration.code_content.s3_content_location.file_key: aws_s3_object.key
      application_configuration.sql_application_configuration.input.kinesis_streams_input.resource_arn: aws_kinesis_stream.id
      application_configuration.sql_application_configuration.output.kinesis_firehose_output.resource_arn: aws_kinesis_firehose_delivery_stream.arn
      application_configuration.sql_application_configuration.output.lambda_output.resource_arn: aws_lambda_function.arn
      application_configuration.sql_application_configuration.reference_data_source.s3_reference_data_source.bucket_arn: aws_s3_bucket.arn
      application_configuration.vpc_configuration.security_group_ids: aws_security_group.id
      application_configuration.vpc_configuration.subnet_ids: aws_subnet.id
      cloudwatch_logging_options.log_stream_arn: aws_cloudwatch_log_stream.arn
      service_execution_role: aws_iam_role.arn

  aws_kinesisanalyticsv2_application_snapshot:
    kind: kinesisanalyticsv2/ApplicationSnapshot
    id: "{attr:application_name}/{external_name}"
    name_field: snapshot_name
    refs:
      application_name: aws_kinesisanalyticsv2_application

  aws_kms_alias:
    kind: kms/Alias
    id: "alias/{alias}"
    name_field: null
    external_name: "{own_alias}"
    vars:
      alias: {from: "{external_name}", capture: "^(?:alias/)?(.*)"}
      own_alias: {from: "{attr:name}", capture: "^alias/(.*)"}
    refs:
      target_key_id: aws_kms_key
    defaults:
      name: "alias/{alias}"

  aws_kms_ciphertext:
    kind: kms/Ciphertext
    refs:
      key_id: aws_kms_key

  aws_kms_external_key:
    kind: kms/ExternalKey

  aws_kms_grant:
    kind: kms/Grant
    refs:
      grantee_principal: aws_iam_role.arn
      key_id: aws_kms_key.arn

  aws_kms_key:
    kind: kms/Key

  aws_kms_replica_external_key:
    kind: kms/ReplicaExternalKey
    refs:
      primary_key_arn: aws_kms_external_key.arn

  aws_kms_replica_key:
    kind: kms/ReplicaKey
    refs:
      primary_key_arn: aws_kms_key.arn

  aws_lakeformation_data_lake_settings:
    kind: lakeformation/DataLakeSettings
    refs:
      admins: aws_iam_user.arn

  aws_lakeformation_permissions:
    kind: lakeformation/Permissions
    versions: {v1beta1: list, v1beta2: object}
    refs:
      data_location.arn: aws_lakeformation_resource.arn
      database.name: aws_glue_catalog_database
      table_with_columns.name: aws_glue_catalog_table

  aws_lakeformation_resource:
    kind: lakeformation/Resource
    refs:
      role_arn: aws_iam_role.arn

  aws_lambda_alias:
    kind: lambda/Alias
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:lambda:{region}:{discovered:account_id}:function:{attr:function_name}:{external_name}"
    refs:
      function_name: aws_lambda_function

  aws_lambda_code_signing_config:
    kind: lambda/CodeSigningConfig
    versions: {v1beta1: list, v1beta2: object}
    refs:
      allowed_publishers.signing_profile_version_arns: aws_signer_signing_profile.arn

  aws_lambda_event_source_mapping:
    kind: lambda/EventSourceMapping
    versions: {v1beta1: list, v1beta2: object}
    refs:
      destination_config.on_failure.destination_arn: aws_sqs_queue.arn
      function_name: aws_lambda_function.arn
      kms_key_arn: aws_kms_key

  aws_lambda_function:
    kind: lambda/Function
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: function_name
    refs:
      dead_letter_config.target_arn: aws_sqs_queue.arn
      file_system_config.arn: aws_efs_access_point.arn
      kms_key_arn: aws_kms_key
      layers: aws_lambda_layer_version.arn
      logging_config.log_group: aws_cloudwatch_log_group
      replacement_security_group_ids: {to: aws_security_group, ref_field: replacementSecurityGroupIdRefs, selector_field: replacementSecurityGroupIdSelector}
      role: aws_iam_role.arn
      s3_bucket: aws_s3_bucket
      vpc_config.security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      vpc_config.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
    no_late_init: [code_sha256, source_code_hash]

  aws_lambda_function_event_invoke_config:
    kind: lambda/FunctionEventInvokeConfig
    versions: {v1beta1: list, v1beta2: object}
    refs:
      destination_config.on_failure.destination: aws_sqs_queue.arn
      destination_config.on_success.destination: aws_sns_topic.arn

  aws_lambda_function_url:
    kind: lambda/FunctionURL
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:function_name}"
    id_if:
      qualifier: "{attr:function_name}/{attr:qualifier}"
    external_name: "{attr:id}"
    refs:
      function_name: aws_lambda_function

  aws_lambda_invocation:
    kind: lambda/Invocation
    refs:
      function_name: aws_lambda_function

  aws_lambda_layer_version:
    kind: lambda/LayerVersion
    refs:
      s3_bucket: aws_s3_object.bucket
      s3_key: aws_s3_object.key

  aws_lambda_layer_version_permission:
    kind: lambda/LayerVersionPermission
    refs:
      layer_name: aws_lambda_layer_version.layer_name
      version_number: aws_lambda_layer_version.version

  aws_lambda_permission:
    kind: lambda/Permission
    refs:
      function_name: aws_lambda_function
      qualifier: aws_lambda_alias
    no_late_init: [statement_id_prefix]

  aws_lambda_provisioned_concurrency_config:
    kind: lambda/ProvisionedConcurrencyConfig
    no_late_init: [provisioned_concurrent_executions]

  aws_launch_configuration:
    kind: autoscaling/LaunchConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_launch_template:
    kind: ec2/LaunchTemplate
    versions: {v1beta1: list, v1beta2: object}
    refs:
      block_device_mappings.ebs.kms_key_id: aws_kms_key.arn
      iam_instance_profile.arn: aws_iam_instance_profile.arn
      iam_instance_profile.name: aws_iam_instance_profile
      network_interfaces.network_interface_id: aws_network_interface
      network_interfaces.security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      network_interfaces.subnet_id: aws_subnet
      security_group_names: {to: aws_security_group, ref_field: securityGroupNameRefs, selector_field: securityGroupNameSelector}
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}
    no_late_init: [default_version]

  aws_lb:
    kind: elbv2/LB
    versions: {v1beta1: list, v1beta2: object}
    refs:
      access_logs.bucket: aws_s3_bucket
      security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      subnet_mapping.subnet_id: aws_subnet
      subnets: {to: aws_subnet, ref_field: subnetRefs, selector_field: subnetSelector}
    no_late_init: [access_logs]

  aws_lb_cookie_stickiness_policy:
    kind: elb/LBCookieStickinessPolicy
    refs:
      load_balancer: aws_elb.id

  aws_lb_listener:
    kind: elbv2/LBListener
    versions: {v1beta1: list, v1beta2: object}
    refs:
      default_action.forward.target_group.arn: aws_lb_target_group
      default_action.target_group_arn: aws_lb_target_group
      load_balancer_arn: aws_lb
    ignored_fields: [default_action.index]
    merge_keys:
      default_action: {index: default}

  aws_lb_listener_certificate:
    kind: elbv2/LBListenerCertificate
    refs:
      certificate_arn: aws_acm_certificate.arn
      listener_arn: aws_lb_listener.arn

  aws_lb_listener_rule:
    kind: elbv2/LBListenerRule
    versions: {v1beta1: list, v1beta2: object}
    refs:
      action.authenticate_cognito.user_pool_arn: aws_cognito_user_pool.arn
      action.authenticate_cognito.user_pool_client_id: aws_cognito_user_pool_client.id
      action.authenticate_cognito.user_pool_domain: aws_cognito_user_pool_domain.domain
      action.forward.target_group.arn: aws_lb_target_group.arn
      action.target_group_arn: aws_lb_target_group.arn
      listener_arn: aws_lb_listener.arn

  aws_lb_ssl_negotiation_policy:
    kind: elb/LBSSLNegotiationPolicy
    refs:
      load_balancer: aws_elb.id

  aws_lb_target_group:
    kind: elbv2/LBTargetGroup
    versions: {v1beta1: list, v1beta2: object}
    refs:
      vpc_id: aws_vpc
    no_late_init: [target_failover]

  aws_lb_target_group_attachment:
    kind: elbv2/LBTargetGroupAttachment
    refs:
      target_group_arn: aws_lb_target_group

  aws_lb_trust_store:
    kind: elbv2/LBTrustStore

  aws_lex_bot:
    kind: lexmodels/Bot
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_lex_bot_alias:
    kind: lexmodels/BotAlias
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:bot_name}:{external_name}"

  aws_lex_intent:
    kind: lexmodels/Intent
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_lex_slot_type:
    kind: lexmodels/SlotType
    id: "{external_name}"

  aws_licensemanager_association:
    kind: licensemanager/Association
    id: "{attr:resource_arn},{attr:license_configuration_arn}"
    external_name: "{attr:id}"
    refs:
      license_configuration_arn: aws_licensemanager_license_configuration.arn
      resource_arn: aws_instance.arn

  aws_licensemanager_license_configuration:
    kind: licensemanager/LicenseConfiguration

  aws_lightsail_bucket:
    kind: lightsail/Bucket
    id: "{external_name}"

  aws_lightsail_certificate:
    kind: lightsail/Certificate
    id: "{external_name}"

  aws_lightsail_container_service:
    kind: lightsail/ContainerService
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_lightsail_disk:
    kind: lightsail/Disk
    id: "{external_name}"

  aws_lightsail_disk_attachment:
    kind: lightsail/DiskAttachment
    refs:
      disk_name: aws_lightsail_disk
      instance_name: aws_lightsail_instance

  aws_lightsail_domain:
    kind: lightsail/Domain

  aws_lightsail_domain_entry:
    kind: lightsail/DomainEntry
    id: "{external_name}_{attr:domain_name}_{attr:type}_{attr:target}"
    refs:
      domain_name: aws_lightsail_domain.domain_name

  aws_lightsail_instance:
    kind: lightsail/Instance
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_lightsail_instance_public_ports:
    kind: lightsail/InstancePublicPorts
    refs:
      instance_name: aws_lightsail_instance

  aws_lightsail_key_pair:
    kind: lightsail/KeyPair

  aws_lightsail_lb:
    kind: lightsail/LB
    id: "{external_name}"

  aws_lightsail_lb_attachment:
    kind: lightsail/LBAttachment
    refs:
      instance_name: aws_lightsail_instance
      lb_name: aws_lightsail_lb

  aws_lightsail_lb_certificate:
    kind: lightsail/LBCertificate
    id: "{attr:lb_name},{external_name}"
    refs:
      lb_name: aws_lightsail_lb.id

  aws_lightsail_lb_stickiness_policy:
    kind: lightsail/LBStickinessPolicy
    id: "{external_name}"
    name_field: lb_name

  aws_lightsail_static_ip:
    kind: lightsail/StaticIP

  aws_lightsail_static_ip_attachment:
    kind: lightsail/StaticIPAttachment
    refs:
      instance_name: aws_lightsail_instance.id
      static_ip_name: aws_lightsail_static_ip.id

  aws_load_balancer_backend_server_policy:
    kind: elb/BackendServerPolicy
    refs:
      load_balancer_name: aws_elb
      policy_names: aws_load_balancer_policy.policy_name

  aws_load_balancer_listener_policy:
    kind: elb/ListenerPolicy
    refs:
      load_balancer_name: aws_elb
      policy_names: aws_load_balancer_policy.policy_name

  aws_load_balancer_policy:
    kind: elb/Policy
    refs:
      load_balancer_name: aws_elb
      policy_attribute.value: aws_load_balancer_policy.policy_name

  aws_location_geofence_collection:
    kind: location/GeofenceCollection
    id: "{external_name}"
    name_field: collection_name
    refs:
      kms_key_id: aws_kms_key

  aws_location_place_index:
    kind: location/PlaceIndex
    plural: placeindices
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: index_name

  aws_location_route_calculator:
    kind: location/RouteCalculator
    id: "{external_name}"
    name_field: calculator_name

  aws_location_tracker:
    kind: location/Tracker
    id: "{external_name}"
    name_field: tracker_name
    refs:
      kms_key_id: aws_kms_key

  aws_location_tracker_association:
    kind: location/TrackerAssociation
    refs:
      consumer_arn: aws_location_geofence_collection.collection_arn
      tracker_name: aws_location_tracker

  aws_macie2_account:
    kind: macie2/Account

  aws_macie2_classification_job:
    kind: macie2/ClassificationJob
    versions: {v1beta1: list, v1beta2: object}

  aws_macie2_custom_data_identifier:
    kind: macie2/CustomDataIdentifier

  aws_macie2_findings_filter:
    kind: macie2/FindingsFilter
    versions: {v1beta1: list, v1beta2: object}

  aws_macie2_invitation_accepter:
    kind: macie2/InvitationAccepter
    id: "{attr:administrator_account_id}"
    external_name: "{attr:id}"

  aws_macie2_member:
    kind: macie2/Member
    id: "{attr:account_id}"
    external_name: "{attr:id}"

  aws_main_route_table_association:
    kind: ec2/MainRouteTableAssociation
    refs:
      route_table_id: aws_route_table
      vpc_id: aws_vpc

  aws_media_convert_queue:
    kind: mediaconvert/Queue
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_media_package_channel:
    kind: mediapackage/Channel

  aws_media_store_container:
    kind: mediastore/Container
    id: "{external_name}"

  aws_media_store_container_policy:
    kind: mediastore/ContainerPolicy
    id: "{attr:container_name}"
    external_name: "{attr:id}"
    refs:
      container_name: aws_media_store_container

  aws_medialive_channel:
    kind: medialive/Channel
    versions: {v1beta1: list, v1beta2: object}
    refs:
      input_attachments.input_id: aws_medialive_input.id
      role_arn: aws_iam_role.arn
    field_names:
      encoder_settings.output_groups.outputs.output_settings.archive_output_settings.container_settings.m2ts_settings: m2tsSettings
      encoder_settings.output_groups.outputs.output_settings.hls_output_settings.hls_settings.standard_hls_settings.m3u8_settings: m3u8Settings
      encoder_settings.output_groups.outputs.output_settings.udp_output_settings.container_settings.m2ts_settings: m2tsSettings

  aws_medialive_input:
    kind: medialive/Input
    versions: {v1beta1: list, v1beta2: object}
    refs:
      input_security_groups: aws_medialive_input_security_group.id
      role_arn: aws_iam_role.arn

  aws_medialive_input_security_group:
    kind: medialive/InputSecurityGroup

  aws_medialive_multiplex:
    kind: medialive/Multiplex
    plural: multiplices
    versions: {v1beta1: list, v1beta2: object}

  aws_memorydb_acl:
    kind: memorydb/ACL
    id: "{external_name}"

  aws_memorydb_cluster:
    kind: memorydb/Cluster
    id: "{external_name}"
    refs:
      acl_name: aws_memorydb_acl
      kms_key_arn: aws_kms_key
      parameter_group_name: aws_memorydb_parameter_group
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_group_name: aws_memorydb_subnet_group
    connection_keys:
      "cluster_endpoint_{index:cluster_endpoint}_address": {value: "{attr:cluster_endpoint.address}", each: [cluster_endpoint]}
      "cluster_endpoint_{index:cluster_endpoint}_port": {value: "{attr:cluster_endpoint.port}", each: [cluster_endpoint]}

  aws_memorydb_multi_region_cluster:
    kind: memorydb/MultiRegionCluster
    external_name: "{attr:multi_region_cluster_name}"

  aws_memorydb_parameter_group:
    kind: memorydb/ParameterGroup
    id: "{external_name}"

  aws_memorydb_snapshot:
    kind: memorydb/Snapshot
    id: "{external_name}"
    refs:
      cluster_name: aws_memorydb_cluster
      kms_key_arn: aws_kms_key

  aws_memorydb_subnet_group:
    kind: memorydb/SubnetGroup
    id: "{external_name}"
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_memorydb_user:
    kind: memorydb/User
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: user_name

  aws_mq_broker:
    kind: mq/Broker
    versions: {v1beta1: list, v1beta2: object}
    refs:
      configuration.id: aws_mq_configuration.id
      data_replication_primary_broker_arn: aws_mq_broker.arn
      security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
    connection_keys:
      "instance_{index:instances}_console_url": {value: "{attr:instances.console_url}", each: [instances]}
      "instance_{index:instances}_ip_address": {value: "{attr:instances.ip_address}", each: [instances]}
    no_late_init: [maintenance_window_start_time]

  aws_mq_configuration:
    kind: mq/Configuration

  aws_msk_cluster:
    kind: kafka/Cluster
    versions: {v1beta1: list, v1beta2: list, v1beta3: object}
    refs:
      broker_node_group_info.client_subnets: aws_subnet
      broker_node_group_info.security_groups: aws_security_group
      configuration_info.arn: aws_msk_configuration.arn
      encryption_info.encryption_at_rest_kms_key_arn: aws_kms_key.arn
      logging_info.broker_logs.cloudwatch_logs.log_group: aws_cloudwatch_log_group
      logging_info.broker_logs.firehose.delivery_stream: aws_kinesis_firehose_delivery_stream.name
      logging_info.broker_logs.s3.bucket: aws_s3_bucket

  aws_msk_cluster_policy:
    kind: kafka/ClusterPolicy
    id: "{attr:cluster_arn}"
    refs:
      cluster_arn: aws_msk_cluster.arn

  aws_msk_configuration:
    kind: kafka/Configuration

  aws_msk_replicator:
    kind: kafka/Replicator
    refs:
      kafka_cluster.amazon_msk_cluster.msk_cluster_arn: aws_msk_cluster.arn
      kafka_cluster.vpc_config.security_groups_ids: aws_security_group.id
      kafka_cluster.vpc_config.subnet_ids: aws_subnet
      replication_info_list.source_kafka_cluster_arn: aws_msk_cluster.arn
      replication_info_list.target_kafka_cluster_arn: aws_msk_cluster.arn
      service_execution_role_arn: aws_iam_role.arn

  aws_msk_scram_secret_association:
    kind: kafka/ScramSecretAssociation
    refs:
      cluster_arn: aws_msk_cluster.arn
      secret_arn_list: {to: aws_secretsmanager_secret, ref_field: secretArnRefs, selector_field: secretArnSelector}

  aws_msk_serverless_cluster:
    kind: kafka/ServerlessCluster
    versions: {v1beta1: list, v1beta2: object}
    refs:
      vpc_config.security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      vpc_config.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_msk_single_scram_secret_association:
    kind: kafka/SingleScramSecretAssociation
    id: "{attr:cluster_arn},{attr:secret_arn}"
    refs:
      cluster_arn: aws_msk_cluster.arn
      secret_arn: aws_secretsmanager_secret.arn

  aws_msk_vpc_connection:
    kind: kafka/VPCConnection
    refs:
      client_subnets: aws_subnet
      security_groups: aws_security_group
      target_cluster_arn: aws_msk_cluster.arn
      vpc_id: aws_vpc

  aws_mskconnect_connector:
    kind: kafkaconnect/Connector
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:kafkaconnect:{region}:{discovered:account_id}:connector/{attr:name}/{external_name}"
    assigned: true
    refs:
      kafka_cluster.apache_kafka_cluster.vpc.security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      kafka_cluster.apache_kafka_cluster.vpc.subnets: {to: aws_subnet, ref_field: subnetRefs, selector_field: subnetSelector}
      log_delivery.worker_log_delivery.cloudwatch_logs.log_group: aws_cloudwatch_log_group
      log_delivery.worker_log_delivery.firehose.delivery_stream: aws_kinesis_firehose_delivery_stream.name
      log_delivery.worker_log_delivery.s3.bucket: aws_s3_bucket
      plugin.custom_plugin.arn: aws_mskconnect_custom_plugin.arn
      service_execution_role_arn: aws_iam_role.arn
      worker_configuration.arn: aws_mskconnect_worker_configuration.arn

  aws_mskconnect_custom_plugin:
    kind: kafkaconnect/CustomPlugin
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:kafkaconnect:{region}:{discovered:account_id}:custom-plugin/{attr:name}/{external_name}"
    assigned: true
    refs:
      location.s3.bucket_arn: aws_s3_bucket.arn
      location.s3.file_key: aws_s3_object.key

  aws_mskconnect_worker_configuration:
    kind: kafkaconnect/WorkerConfiguration
    id: "arn:{partition}:kafkaconnect:{region}:{discovered:account_id}:worker-configuration/{attr:name}/{external_name}"
    assigned: true

  aws_mwaa_environment:
    kind: mwaa/Environment
    id: "{external_name}"
    refs:
      execution_role_arn: aws_iam_role.arn
      kms_key: aws_kms_key
      network_configuration.security_group_ids: aws_security_group
      network_configuration.subnet_ids: aws_subnet
      source_bucket_arn: aws_s3_bucket.arn

  aws_nat_gateway:
    kind: ec2/NATGateway
    refs:
      allocation_id: aws_eip.id
      availability_zone_address.allocation_ids: aws_eip.id
      secondary_allocation_ids: aws_eip.id
      subnet_id: aws_subnet
      vpc_id: aws_vpc

  aws_neptune_cluster:
    kind: neptune/Cluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: cluster_identifier
    refs:
      iam_roles: {to: aws_iam_role, ref_field: iamRoleRefs, selector_field: iamRoleSelector}
      kms_key_arn: aws_kms_key
      neptune_cluster_parameter_group_name: aws_neptune_cluster_parameter_group
      neptune_subnet_group_name: aws_neptune_subnet_group
      replication_source_identifier: aws_neptune_cluster
      snapshot_identifier: aws_neptune_cluster_snapshot
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}

  aws_neptune_cluster_endpoint:
    kind: neptune/ClusterEndpoint
    id: "{attr:cluster_identifier}:{external_name}"
    name_field: cluster_endpoint_identifier
    refs:
      cluster_identifier: aws_neptune_cluster

  aws_neptune_cluster_instance:
    kind: neptune/ClusterInstance
    id: "{external_name}"
    name_field: identifier
    refs:
      cluster_identifier: aws_neptune_cluster
      neptune_parameter_group_name: aws_neptune_parameter_group
      neptune_subnet_group_name: aws_neptune_subnet_group

  aws_neptune_cluster_parameter_group:
    kind: neptune/ClusterParameterGroup
    id: "{external_name}"

  aws_neptune_cluster_snapshot:
    kind: neptune/ClusterSnapshot
    id: "{external_name}"
    name_field: db_cluster_snapshot_identifier
    refs:
      db_cluster_identifier: aws_neptune_cluster

  aws_neptune_event_subscription:
    kind: neptune/EventSubscription
    id: "{external_name}"
    refs:
      sns_topic_arn: aws_sns_topic.arn
      source_ids: aws_neptune_cluster_instance.id

  aws_neptune_global_cluster:
    kind: neptune/GlobalCluster
    id: "{external_name}"
    name_field: global_cluster_identifier
    refs:
      source_db_cluster_identifier: aws_neptune_cluster.arn

  aws_neptune_parameter_group:
    kind: neptune/ParameterGroup
    id: "{external_name}"

  aws_neptune_subnet_group:
    kind: neptune/SubnetGroup
    id: "{external_name}"
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_network_acl:
    kind: ec2/NetworkACL
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      vpc_id: aws_vpc
    status_only: [egress, ingress]

  aws_network_acl_rule:
    kind: ec2/NetworkACLRule
    refs:
      network_acl_id: aws_network_acl.id

  aws_network_interface:
    kind: ec2/NetworkInterface
    refs:
      security_groups: {to: aws_security_group, ref_field: securityGroupRefs, selector_field: securityGroupSelector}
      subnet_id: aws_subnet
    no_late_init: [interface_type, ipv6_address_count, ipv6_addresses, private_ip_list, private_ips]
    status_only: [attachment]

  aws_network_interface_attachment:
    kind: ec2/NetworkInterfaceAttachment
    refs:
      instance_id: aws_instance.id
      network_interface_id: aws_network_interface.id

  aws_network_interface_sg_attachment:
    kind: ec2/NetworkInterfaceSgAttachment
    refs:
      network_interface_id: aws_instance.primary_network_interface_id
      security_group_id: aws_security_group

  aws_networkfirewall_firewall:
    kind: networkfirewall/Firewall
    versions: {v1beta1: list, v1beta2: object}
    refs:
      firewall_policy_arn: aws_networkfirewall_firewall_policy.arn
      subnet_mapping.subnet_id: aws_subnet.id
      transit_gateway_id: aws_ec2_transit_gateway.id
      vpc_id: aws_vpc

  aws_networkfirewall_firewall_policy:
    kind: networkfirewall/FirewallPolicy
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:network-firewall:{region}:{discovered:account_id}:firewall-policy/{external_name}"
    refs:
      firewall_policy.stateful_rule_group_reference.resource_arn: aws_networkfirewall_rule_group.arn
      firewall_policy.stateless_rule_group_reference.resource_arn: aws_networkfirewall_rule_group.arn

  aws_networkfirewall_logging_configuration:
    kind: networkfirewall/LoggingConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      firewall_arn: aws_networkfirewall_firewall.arn

  aws_networkfirewall_rule_group:
    kind: networkfirewall/RuleGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:network-firewall:{region}:{discovered:account_id}:{attr:type|lower}-rulegroup/{external_name}"
    assigned: true
    refs:
      rule_group.reference_sets.ip_set_references.ip_set_reference.reference_arn: aws_ec2_managed_prefix_list.arn

  aws_networkmanager_attachment_accepter:
    kind: networkmanager/AttachmentAccepter
    refs:
      attachment_id: aws_networkmanager_vpc_attachment.id
      attachment_type: aws_networkmanager_vpc_attachment.attachment_type

  aws_networkmanager_connect_attachment:
    kind: networkmanager/ConnectAttachment
    versions: {v1beta1: list, v1beta2: object}
    refs:
      core_network_id: aws_networkmanager_core_network
      edge_location: aws_networkmanager_vpc_attachment.edge_location
      transport_attachment_id: aws_networkmanager_vpc_attachment.id

  aws_networkmanager_connection:
    kind: networkmanager/Connection
    refs:
      connected_device_id: aws_networkmanager_device.id
      device_id: aws_networkmanager_device.id
      global_network_id: aws_networkmanager_global_network.id

  aws_networkmanager_core_network:
    kind: networkmanager/CoreNetwork
    refs:
      global_network_id: aws_networkmanager_global_network.id

  aws_networkmanager_customer_gateway_association:
    kind: networkmanager/CustomerGatewayAssociation
    id: "{attr:global_network_id},arn:{partition}:ec2:{provider:region}:{discovered:account_id}:customer-gateway/{attr:customer_gateway_arn}"
    refs:
      customer_gateway_arn: aws_customer_gateway.arn
      device_id: aws_networkmanager_device.id
      global_network_id: aws_networkmanager_global_network.id

  aws_networkmanager_device:
    kind: networkmanager/Device
    versions: {v1beta1: list, v1beta2: object}
    refs:
      global_network_id: aws_networkmanager_global_network.id
      site_id: aws_networkmanager_site.id

  aws_networkmanager_global_network:
    kind: networkmanager/GlobalNetwork

  aws_networkmanager_link:
    kind: networkmanager/Link
    versions: {v1beta1: list, v1beta2: object}
    refs:
      global_network_id: aws_networkmanager_global_network.id
      site_id: aws_networkmanager_site

  aws_networkmanager_link_association:
    kind: networkmanager/LinkAssociation
    id: "{attr:global_network_id},{attr:link_id},{attr:device_id}"
    refs:
      device_id: aws_networkmanager_device
      global_network_id: aws_networkmanager_global_network.id
      link_id: aws_networkmanager_link.id

  aws_networkmanager_site:
    kind: networkmanager/Site
    versions: {v1beta1: list, v1beta2: object}
    refs:
      global_network_id: aws_networkmanager_global_network.id

  aws_networkmanager_transit_gateway_connect_peer_association:
    kind: networkmanager/TransitGatewayConnectPeerAssociation
    id: "{attr:global_network_id},arn:{partition}:ec2:{provider:region}:{discovered:account_id}:transit-gateway-connect-peer/{attr:transit_gateway_connect_peer_arn}"
    refs:
      device_id: aws_networkmanager_device.id
      global_network_id: aws_networkmanager_global_network.id
      transit_gateway_connect_peer_arn: aws_ec2_transit_gateway_connect_peer.arn

  aws_networkmanager_transit_gateway_registration:
    kind: networkmanager/TransitGatewayRegistration
    id: "{attr:global_network_id},{attr:transit_gateway_arn}"
    refs:
      global_network_id: aws_networkmanager_global_network.id
      transit_gateway_arn: aws_ec2_transit_gateway.arn

  aws_networkmanager_vpc_attachment:
    kind: networkmanager/VPCAttachment
    versions: {v1beta1: list, v1beta2: object}
    refs:
      core_network_id: aws_networkmanager_core_network
      subnet_arns: aws_subnet.arn
      vpc_arn: aws_vpc.arn

  aws_networkmonitor_monitor:
    kind: networkmonitor/Monitor
    id: "{external_name}"
    name_field: monitor_name

  aws_networkmonitor_probe:
    kind: networkmonitor/Probe
    refs:
      monitor_name: aws_networkmonitor_monitor
      source_arn: aws_subnet.arn

  aws_oam_sink:
    kind: oam/Sink

  aws_opensearch_domain:
    kind: opensearch/Domain
    versions: {v1beta1: list, v1beta2: object}
    refs:
      encrypt_at_rest.kms_key_id: aws_kms_key.arn
      log_publishing_options.cloudwatch_log_group_arn: aws_cloudwatch_log_group.arn
      vpc_options.security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      vpc_options.subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
    connection_keys:
      endpoint: "{attr:endpoint}"
    status_only: [access_policies]

  aws_opensearch_domain_policy:
    kind: opensearch/DomainPolicy
    refs:
      domain_name: aws_opensearch_domain.domain_name

  aws_opensearch_domain_saml_options:
    kind: opensearch/DomainSAMLOptions
    versions: {v1beta1: list, v1beta2: object}
    refs:
      domain_name: aws_opensearch_domain.domain_name

  aws_opensearchserverless_access_policy:
    kind: opensearchserverless/AccessPolicy
    id: "{external_name}"

  aws_opensearchserverless_collection:
    kind: opensearchserverless/Collection

  aws_opensearchserverless_lifecycle_policy:
    kind: opensearchserverless/LifecyclePolicy
    id: "{external_name}"

  aws_opensearchserverless_security_config:
    kind: opensearchserverless/SecurityConfig
    id: "{attr:type}/{discovered:account_id}/{external_name}"
    max_one: [saml_options]

  aws_opensearchserverless_security_policy:
    kind: opensearchserverless/SecurityPolicy
    id: "{external_name}"

  aws_opensearchserverless_vpc_endpoint:
    kind: opensearchserverless/VPCEndpoint
    refs:
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      vpc_id: aws_vpc

  aws_organizations_account:
    kind: organizations/Account

  aws_organizations_delegated_administrator:
    kind: organizations/DelegatedAdministrator
    id: "{attr:account_id}/{attr:service_principal}"
    external_name: "{attr:id}"
    refs:
      account_id: aws_organizations_account

  aws_organizations_organization:
    kind: organizations/Organization

  aws_organizations_organizational_unit:
    kind: organizations/OrganizationalUnit

  aws_organizations_policy:
    kind: organizations/Policy

  aws_organizations_policy_attachment:
    kind: organizations/PolicyAttachment
    id: "{attr:target_id}:{attr:policy_id}"
    external_name: "{attr:id}"
    refs:
      policy_id: aws_organizations_policy.id

  aws_osis_pipeline:
    kind: osis/Pipeline
    id: "{external_name}"
    name_field: pipeline_name
    refs:
      pipeline_role_arn: aws_iam_role.arn

  aws_pinpoint_app:
    kind: pinpoint/App
    versions: {v1beta1: list, v1beta2: object}

  aws_pinpoint_sms_channel:
    kind: pinpoint/SMSChannel
    id: "{attr:application_id}"
    external_name: "{attr:id}"
    refs:
      application_id: aws_pinpoint_app.application_id

  aws_pipes_pipe:
    kind: pipes/Pipe
    id: "{external_name}"
    refs:
      enrichment: aws_cloudwatch_event_api_destination.arn
      log_configuration.cloudwatch_logs_log_destination.log_group_arn: aws_cloudwatch_log_group.arn
      role_arn: aws_iam_role.arn
      source: aws_sqs_queue.arn
      target: aws_sqs_queue.arn

  aws_placement_group:
    kind: ec2/PlacementGroup
    id: "{external_name}"

  aws_prometheus_alert_manager_definition:
    kind: amp/AlertManagerDefinition
    refs:
      workspace_id: aws_prometheus_workspace

  aws_prometheus_rule_group_namespace:
    kind: amp/RuleGroupNamespace
    id: "arn:{partition}:aps:{region}:{discovered:account_id}:rulegroupsnamespace/{attr:workspace_id}/{external_name}"
    refs:
      workspace_id: aws_prometheus_workspace

  aws_prometheus_scraper:
    kind: amp/Scraper
    refs:
      destination.amp.workspace_arn: aws_prometheus_workspace.arn
      role_configuration.source_role_arn: aws_iam_role.arn
      source.eks.cluster_arn: aws_eks_cluster.arn
      source.eks.security_group_ids: aws_security_group
      source.eks.subnet_ids: aws_subnet

  aws_prometheus_workspace:
    kind: amp/Workspace
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kms_key_arn: aws_kms_key

  aws_proxy_protocol_policy:
    kind: elb/ProxyProtocolPolicy
    refs:
      load_balancer: aws_elb

  aws_qldb_ledger:
    kind: qldb/Ledger
    id: "{external_name}"
    refs:
      kms_key: aws_kms_key

  aws_qldb_stream:
    kind: qldb/Stream
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kinesis_configuration.stream_arn: aws_kinesis_stream.id
      ledger_name: aws_qldb_ledger.id
      role_arn: aws_iam_role.arn

  aws_quicksight_group:
    kind: quicksight/Group
    id: "{attr:aws_account_id}/{attr:namespace}/{attr:group_name}"
    external_name: "{attr:id}"

  aws_quicksight_user:
    kind: quicksight/User

  aws_ram_principal_association:
    kind: ram/PrincipalAssociation
    id: "{attr:resource_share_arn},{attr:principal}"
    external_name: "{attr:id}"
    refs:
      principal: aws_organizations_organization.arn
      resource_share_arn: aws_ram_resource_share.arn

  aws_ram_resource_association:
    kind: ram/ResourceAssociation
    id: "{attr:resource_share_arn},{attr:resource_arn}"
    external_name: "{attr:id}"
    refs:
      resource_share_arn: aws_ram_resource_share.arn

  aws_ram_resource_share:
    kind: ram/ResourceShare

  aws_ram_resource_share_accepter:
    kind: ram/ResourceShareAccepter
    refs:
      share_arn: aws_ram_principal_association.resource_share_arn

  aws_rds_cluster:
    kind: rds/Cluster
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: cluster_identifier
    refs:
      db_cluster_parameter_group_name: aws_rds_cluster_parameter_group
      db_instance_parameter_group_name: aws_db_parameter_group
      db_subnet_group_name: aws_db_subnet_group
      kms_key_id: aws_kms_key.arn
      master_user_secret_kms_key_id: aws_kms_key.key_id
      monitoring_role_arn: aws_iam_role.arn
      restore_to_point_in_time.source_cluster_identifier: aws_rds_cluster
      s3_import.bucket_name: aws_s3_bucket
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}
    connection_keys:
      endpoint: "{attr:endpoint}"
      master_username: "{attr:master_username}"
      port: "{attr:port}"
      reader_endpoint: "{attr:reader_endpoint}"
    generated_passwords:
      master_password: auto_generate_password
    ignored_fields: [auto_generate_password]
    no_late_init: [enabled_cloudwatch_logs_exports]
    status_only: [iam_roles]

  aws_rds_cluster_activity_stream:
    kind: rds/ClusterActivityStream
    refs:
      kms_key_id: aws_kms_key
      resource_arn: aws_rds_cluster.arn

  aws_rds_cluster_endpoint:
    kind: rds/ClusterEndpoint
    id: "{external_name}"
    name_field: cluster_endpoint_identifier
    refs:
      cluster_identifier: aws_rds_cluster.id
      excluded_members: aws_rds_cluster_instance.id
      static_members: aws_rds_cluster_instance.id

  aws_rds_cluster_instance:
    kind: rds/ClusterInstance
    id: "{external_name}"
    name_field: identifier
    refs:
      cluster_identifier: aws_rds_cluster.id
      db_parameter_group_name: aws_db_parameter_group
      db_subnet_group_name: aws_db_subnet_group
      monitoring_role_arn: aws_iam_role.arn
      performance_insights_kms_key_id: aws_kms_key
    no_late_init: [db_parameter_group_name, engine_version, preferred_backup_window]

  aws_rds_cluster_parameter_group:
    kind: rds/ClusterParameterGroup
    id: "{external_name}"

  aws_rds_cluster_role_association:
    kind: rds/ClusterRoleAssociation
    id: "{attr:db_cluster_identifier},{attr:role_arn}"
    external_name: "{attr:id}"
    refs:
      db_cluster_identifier: aws_rds_cluster.id
      role_arn: aws_iam_role.arn

  aws_rds_global_cluster:
    kind: rds/GlobalCluster
    id: "{external_name}"
    name_field: global_cluster_identifier
    refs:
      source_db_cluster_identifier: aws_rds_cluster.arn
    connection_keys:
      endpoint: "{attr:endpoint}"

  aws_rds_instance_state:
    kind: rds/InstanceState
    external_name: "{attr:identifier}"
    refs:
      identifier: aws_db_instance.identifier

  aws_redshift_authentication_profile:
    kind: redshift/AuthenticationProfile
    id: "{external_name}"
    name_field: authentication_profile_name

  aws_redshift_cluster:
    kind: redshift/Cluster
    versions: {v1beta1: object, v1beta2: object}
    storage: v1beta1
    id: "{external_name}"
    name_field: cluster_identifier
    refs:
      default_iam_role_arn: aws_iam_role.arn
      iam_roles: {to: aws_iam_role, ref_field: iamRoleRefs, selector_field: iamRoleSelector}
      kms_key_id: aws_kms_key
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}

  aws_redshift_endpoint_access:
    kind: redshift/EndpointAccess
    id: "{external_name}"
    name_field: endpoint_name
    refs:
      cluster_identifier: aws_redshift_cluster
      subnet_group_name: aws_redshift_subnet_group.id
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}

  aws_redshift_event_subscription:
    kind: redshift/EventSubscription
    id: "{external_name}"
    refs:
      sns_topic_arn: aws_sns_topic.arn
      source_ids: aws_redshift_cluster.id

  aws_redshift_hsm_client_certificate:
    kind: redshift/HSMClientCertificate
    id: "{external_name}"
    name_field: hsm_client_certificate_identifier

  aws_redshift_hsm_configuration:
    kind: redshift/HSMConfiguration
    id: "{external_name}"
    name_field: hsm_configuration_identifier

  aws_redshift_parameter_group:
    kind: redshift/ParameterGroup

  aws_redshift_scheduled_action:
    kind: redshift/ScheduledAction
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      iam_role: aws_iam_role.arn

  aws_redshift_snapshot_copy_grant:
    kind: redshift/SnapshotCopyGrant
    refs:
      kms_key_id: aws_kms_key

  aws_redshift_snapshot_schedule:
    kind: redshift/SnapshotSchedule
    id: "{external_name}"
    name_field: identifier

  aws_redshift_snapshot_schedule_association:
    kind: redshift/SnapshotScheduleAssociation
    refs:
      cluster_identifier: aws_redshift_cluster.id
      schedule_identifier: aws_redshift_snapshot_schedule.id

  aws_redshift_subnet_group:
    kind: redshift/SubnetGroup
    id: "{external_name}"
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}

  aws_redshift_usage_limit:
    kind: redshift/UsageLimit
    refs:
      cluster_identifier: aws_redshift_cluster.id

  aws_redshiftserverless_endpoint_access:
    kind: redshiftserverless/EndpointAccess
    id: "{external_name}"
    name_field: endpoint_name
    refs:
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}

  aws_redshiftserverless_namespace:
    kind: redshiftserverless/RedshiftServerlessNamespace
    id: "{external_name}"
    name_field: namespace_name
    refs:
      default_iam_role_arn: aws_iam_role.arn
      iam_roles: {to: aws_iam_role, ref_field: iamRoleRefs, selector_field: iamRoleSelector}
      kms_key_id: aws_kms_key
    no_late_init: [kms_key_id]

  aws_redshiftserverless_resource_policy:
    kind: redshiftserverless/ResourcePolicy
    refs:
      resource_arn: aws_redshiftserverless_snapshot.arn

  aws_redshiftserverless_snapshot:
    kind: redshiftserverless/Snapshot
    id: "{external_name}"
    name_field: snapshot_name
    refs:
      namespace_name: aws_redshiftserverless_workgroup.namespace_name

  aws_redshiftserverless_usage_limit:
    kind: redshiftserverless/UsageLimit
    refs:
      resource_arn: aws_redshiftserverless_workgroup.arn

  aws_redshiftserverless_workgroup:
    kind: redshiftserverless/Workgroup
    id: "{external_name}"
    name_field: workgroup_name
    refs:
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
    no_late_init: [config_parameter]

  aws_resourcegroups_group:
    kind: resourcegroups/Group
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_rolesanywhere_profile:
    kind: rolesanywhere/Profile
    refs:
      role_arns: aws_iam_role.arn

  aws_route:
    kind: ec2/Route
    versions: {v1beta1: object, v1beta2: object}
    id: "{attr:route_table_id}_{attr:destination_cidr_block}"
    id_if:
      destination_ipv6_cidr_block: "{attr:route_table_id}_{attr:destination_ipv6_cidr_block}"
      destination_prefix_list_id: "{attr:route_table_id}_{attr:destination_prefix_list_id}"
    external_name: "{attr:id}"
    refs:
      destination_prefix_list_id: aws_ec2_managed_prefix_list
      egress_only_gateway_id: aws_egress_only_internet_gateway.id
      gateway_id: aws_internet_gateway
      instance_id: aws_instance
      nat_gateway_id: aws_nat_gateway
      network_interface_id: aws_network_interface
      route_table_id: aws_route_table
      transit_gateway_id: aws_ec2_transit_gateway
      vpc_endpoint_id: aws_vpc_endpoint
      vpc_peering_connection_id: aws_vpc_peering_connection

  aws_route53_delegation_set:
    kind: route53/DelegationSet

  aws_route53_health_check:
    kind: route53/HealthCheck
    refs:
      child_healthchecks: aws_route53_health_check.id
      cloudwatch_alarm_name: aws_cloudwatch_metric_alarm

  aws_route53_hosted_zone_dnssec:
    kind: route53/HostedZoneDNSSEC
    refs:
      hosted_zone_id: aws_route53_zone

  aws_route53_query_log:
    kind: route53/QueryLog
    refs:
      cloudwatch_log_group_arn: aws_cloudwatch_log_group.arn
      zone_id: aws_route53_zone.zone_id

  aws_route53_record:
    kind: route53/Record
    versions: {v1beta1: list, v1beta2: object}
    refs:
      health_check_id: aws_route53_health_check
      records: aws_eip.public_ip
      zone_id: aws_route53_zone

  aws_route53_resolver_config:
    kind: route53/ResolverConfig
    refs:
      resource_id: aws_vpc.id

  aws_route53_resolver_dnssec_config:
    kind: route53resolver/DNSSECConfig
    refs:
      resource_id: aws_vpc.id

  aws_route53_resolver_endpoint:
    kind: route53resolver/Endpoint
    refs:
      ip_address.subnet_id: aws_subnet.id
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}

  aws_route53_resolver_query_log_config:
    kind: route53resolver/QueryLogConfig

  aws_route53_resolver_query_log_config_association:
    kind: route53resolver/QueryLogConfigAssociation
    refs:
      resolver_query_log_config_id: aws_route53_resolver_query_log_config.id
      resource_id: aws_vpc.id

  aws_route53_resolver_rule:
    kind: route53resolver/Rule
    refs:
      resolver_endpoint_id: aws_route53_resolver_endpoint.id

  aws_route53_resolver_rule_association:
    kind: route53resolver/RuleAssociation
    refs:
      resolver_rule_id: aws_route53_resolver_rule.id
      vpc_id: aws_vpc

  aws_route53_traffic_policy:
    kind: route53/TrafficPolicy

  aws_route53_traffic_policy_instance:
    kind: route53/TrafficPolicyInstance
    refs:
      hosted_zone_id: aws_route53_zone
      traffic_policy_id: aws_route53_traffic_policy

  aws_route53_vpc_association_authorization:
    kind: route53/VPCAssociationAuthorization
    id: "{attr:zone_id}:{attr:vpc_id}"
    external_name: "{attr:id}"
    refs:
      vpc_id: aws_vpc
      zone_id: aws_route53_zone

  aws_route53_zone:
    kind: route53/Zone
    refs:
      delegation_set_id: aws_route53_delegation_set
      vpc.vpc_id: aws_vpc.id

  aws_route53_zone_association:
    kind: route53/ZoneAssociation
    id: "{attr:zone_id}:{attr:vpc_id}"
    external_name: "{attr:id}"
    refs:
      vpc_id: aws_vpc
      zone_id: aws_route53_zone.zone_id

  aws_route53profiles_association:
    kind: route53profiles/Association
    refs:
      profile_id: aws_route53profiles_profile.id
      resource_id: aws_vpc.id

  aws_route53profiles_profile:
    kind: route53profiles/Profile

  aws_route53profiles_resource_association:
    kind: route53profiles/ResourceAssociation
    refs:
      profile_id: aws_route53profiles_profile.id

  aws_route53recoverycontrolconfig_cluster:
    kind: route53recoverycontrolconfig/Cluster

  aws_route53recoverycontrolconfig_control_panel:
    kind: route53recoverycontrolconfig/ControlPanel
    refs:
      cluster_arn: aws_route53recoverycontrolconfig_cluster.id

  aws_route53recoverycontrolconfig_routing_control:
    kind: route53recoverycontrolconfig/RoutingControl
    refs:
      cluster_arn: aws_route53recoverycontrolconfig_cluster.id
      control_panel_arn: aws_route53recoverycontrolconfig_control_panel.id

  aws_route53recoverycontrolconfig_safety_rule:
    kind: route53recoverycontrolconfig/SafetyRule
    versions: {v1beta1: list, v1beta2: object}
    refs:
      asserted_controls: aws_route53recoverycontrolconfig_routing_control.id
      control_panel_arn: aws_route53recoverycontrolconfig_control_panel.id
      gating_controls: aws_route53recoverycontrolconfig_routing_control.arn
      target_controls: aws_route53recoverycontrolconfig_routing_control.arn

  aws_route53recoveryreadiness_cell:
    kind: route53recoveryreadiness/Cell
    id: "{external_name}"
    name_field: cell_name

  aws_route53recoveryreadiness_readiness_check:
    kind: route53recoveryreadiness/ReadinessCheck
    id: "{external_name}"
    name_field: readiness_check_name

  aws_route53recoveryreadiness_recovery_group:
    kind: route53recoveryreadiness/RecoveryGroup
    id: "{external_name}"
    name_field: recovery_group_name

  aws_route53recoveryreadiness_resource_set:
    kind: route53recoveryreadiness/ResourceSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: resource_set_name
    refs:
      resources.resource_arn: aws_cloudwatch_metric_alarm.arn

  aws_route_table:
    kind: ec2/RouteTable
    refs:
      vpc_id: aws_vpc
    status_only: [propagating_vgws, route]

  aws_route_table_association:
    kind: ec2/RouteTableAssociation
    refs:
      gateway_id: aws_internet_gateway.id
      route_table_id: aws_route_table
      subnet_id: aws_subnet

  aws_rum_app_monitor:
    kind: rum/AppMonitor
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_rum_metrics_destination:
    kind: rum/MetricsDestination
    refs:
      app_monitor_name: aws_rum_app_monitor
      iam_role_arn: aws_iam_role.arn

  aws_s3_access_point:
    kind: s3control/AccessPoint
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id
      vpc_configuration.vpc_id: aws_vpc.id

  aws_s3_account_public_access_block:
    kind: s3control/AccountPublicAccessBlock

  aws_s3_bucket:
    kind: s3/Bucket
    versions: {v1beta1: object, v1beta2: object}
    id: "{external_name}"
    name_field: bucket
    connection_keys:
      arn: "{attr:arn}"
      id: "{attr:id}"
      region: "{attr:region}"
    status_only:
      - acceleration_status
      - acl
      - cors_rule
      - grant
      - lifecycle_rule
      - logging
      - object_lock_configuration
      - policy
      - replication_configuration
      - request_payer
      - server_side_encryption_configuration
      - versioning
      - website

  aws_s3_bucket_abac:
    kind: s3/BucketAbac
    external_name: "{attr:bucket}"
    refs:
      bucket: aws_s3_bucket
    max_one: [abac_status]

  aws_s3_bucket_accelerate_configuration:
    kind: s3/BucketAccelerateConfiguration
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_acl:
    kind: s3/BucketACL
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id
    no_late_init: [access_control_policy, acl]

  aws_s3_bucket_analytics_configuration:
    kind: s3/BucketAnalyticsConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:bucket}:{attr:name}"
    external_name: "{attr:id}"
    refs:
      bucket: aws_s3_bucket.id
      storage_class_analysis.data_export.destination.s3_bucket_destination.bucket_arn: aws_s3_bucket.arn

  aws_s3_bucket_cors_configuration:
    kind: s3/BucketCorsConfiguration
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_intelligent_tiering_configuration:
    kind: s3/BucketIntelligentTieringConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:bucket}:{attr:name}"
    external_name: "{attr:id}"
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_inventory:
    kind: s3/BucketInventory
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:bucket}:{attr:name}"
    external_name: "{attr:id}"
    refs:
      bucket: aws_s3_bucket.id
      destination.bucket.bucket_arn: aws_s3_bucket.arn

  aws_s3_bucket_lifecycle_configuration:
    kind: s3/BucketLifecycleConfiguration
    versions: {v1beta1: object, v1beta2: object}
    storage: v1beta1
    external_name: "{attr:bucket}"
    refs:
      bucket: aws_s3_bucket

  aws_s3_bucket_logging:
    kind: s3/BucketLogging
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket
      target_bucket: aws_s3_bucket

  aws_s3_bucket_metric:
    kind: s3/BucketMetric
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:bucket}:{attr:name}"
    external_name: "{attr:id}"
    refs:
      bucket: aws_s3_bucket.id
      filter.access_point: aws_s3_access_point.arn

  aws_s3_bucket_notification:
    kind: s3/BucketNotification
    refs:
      bucket: aws_s3_bucket.id
      queue.queue_arn: aws_sqs_queue.arn
      topic.topic_arn: aws_sns_topic.arn

  aws_s3_bucket_object:
    kind: s3/BucketObject
    refs:
      bucket: aws_s3_bucket.id
      kms_key_id: aws_kms_key

  aws_s3_bucket_object_lock_configuration:
    kind: s3/BucketObjectLockConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_ownership_controls:
    kind: s3/BucketOwnershipControls
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_policy:
    kind: s3/BucketPolicy
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_public_access_block:
    kind: s3/BucketPublicAccessBlock
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_replication_configuration:
    kind: s3/BucketReplicationConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id
      role: aws_iam_role.arn
      rule.destination.bucket: aws_s3_bucket.arn
      rule.destination.encryption_configuration.replica_kms_key_id: aws_kms_key

  aws_s3_bucket_request_payment_configuration:
    kind: s3/BucketRequestPaymentConfiguration
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_server_side_encryption_configuration:
    kind: s3/BucketServerSideEncryptionConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id
      rule.apply_server_side_encryption_by_default.kms_master_key_id: aws_kms_key.arn

  aws_s3_bucket_versioning:
    kind: s3/BucketVersioning
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id

  aws_s3_bucket_website_configuration:
    kind: s3/BucketWebsiteConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      bucket: aws_s3_bucket.id
    no_late_init: [routing_rule, routing_rules]

  aws_s3_directory_bucket:
    kind: s3/DirectoryBucket
    id: "{external_name}"
    name_field: bucket

  aws_s3_object:
    kind: s3/Object
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:bucket}/{attr:key}"
    external_name: "{attr:id}"
    refs:
      bucket: aws_s3_bucket.id
      kms_key_id: aws_kms_key
    no_late_init: [etag, kms_key_id]

  aws_s3_object_copy:
    kind: s3/ObjectCopy
    no_late_init: [acl, grant]

  aws_s3control_access_point_policy:
    kind: s3control/AccessPointPolicy
    refs:
      access_point_arn: aws_s3_access_point.arn

  aws_s3control_multi_region_access_point:
    kind: s3control/MultiRegionAccessPoint
    versions: {v1beta1: list, v1beta2: object}
    refs:
      details.region.bucket: aws_s3_bucket.id

  aws_s3control_multi_region_access_point_policy:
    kind: s3control/MultiRegionAccessPointPolicy
    versions: {v1beta1: list, v1beta2: object}

  aws_s3control_object_lambda_access_point:
    kind: s3control/ObjectLambdaAccessPoint
    versions: {v1beta1: list, v1beta2: object}
    refs:
      configuration.supporting_access_point: aws_s3_access_point.arn
      configuration.transformation_configuration.content_transformation.aws_lambda.function_arn: aws_lambda_function.arn

  aws_s3control_object_lambda_access_point_policy:
    kind: s3control/ObjectLambdaAccessPointPolicy
    refs:
      name: aws_s3control_object_lambda_access_point.name

  aws_s3control_storage_lens_configuration:
    kind: s3control/StorageLensConfiguration
    versions: {v1beta1: list, v1beta2: object}
    refs:
      storage_lens_configuration.data_export.s3_bucket_destination.arn: aws_s3_bucket.arn
      storage_lens_configuration.exclude.buckets: aws_s3_bucket.arn

  aws_s3vectors_index:
    kind: s3vectors/Index
    plural: indices
    external_name: "{attr:index_arn}"
    refs:
      vector_bucket_name: aws_s3vectors_vector_bucket.vector_bucket_name
    max_one: [encryption_configuration, metadata_configuration]

  aws_s3vectors_vector_bucket:
    kind: s3vectors/VectorBucket
    external_name: "{attr:vector_bucket_arn}"
    refs:
      encryption_configuration.kms_key_arn: aws_kms_key.arn
    max_one: [encryption_configuration]

  aws_s3vectors_vector_bucket_policy:
    kind: s3vectors/VectorBucketPolicy
    external_name: "{attr:vector_bucket_arn}"
    refs:
      vector_bucket_arn: aws_s3vectors_vector_bucket.vector_bucket_arn

  aws_sagemaker_app:
    kind: sagemaker/App
    versions: {v1beta1: list, v1beta2: object}
    refs:
      domain_id: aws_sagemaker_domain.id
      user_profile_name: aws_sagemaker_user_profile.user_profile_name

  aws_sagemaker_app_image_config:
    kind: sagemaker/AppImageConfig
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: app_image_config_name

  aws_sagemaker_code_repository:
    kind: sagemaker/CodeRepository
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: code_repository_name
    refs:
      git_config.secret_arn: aws_secretsmanager_secret.arn

  aws_sagemaker_device:
    kind: sagemaker/Device
    versions: {v1beta1: list, v1beta2: object}
    refs:
      device_fleet_name: aws_sagemaker_device_fleet

  aws_sagemaker_device_fleet:
    kind: sagemaker/DeviceFleet
    plural: devicefleet
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: device_fleet_name
    refs:
      role_arn: aws_iam_role.arn

  aws_sagemaker_domain:
    kind: sagemaker/Domain
    versions: {v1beta1: list, v1beta2: object}
    refs:
      default_user_settings.execution_role: aws_iam_role.arn
      default_user_settings.kernel_gateway_app_settings.custom_image.app_image_config_name: aws_sagemaker_app_image_config
      default_user_settings.kernel_gateway_app_settings.custom_image.image_name: aws_sagemaker_image_version.image_name
      kms_key_id: aws_kms_key
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      vpc_id: aws_vpc

  aws_sagemaker_endpoint:
    kind: sagemaker/Endpoint
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      endpoint_config_name: aws_sagemaker_endpoint_configuration

  aws_sagemaker_endpoint_configuration:
    kind: sagemaker/EndpointConfiguration
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      execution_role_arn: aws_iam_role.arn
      kms_key_arn: aws_kms_key
      production_variants.model_name: aws_sagemaker_model

  aws_sagemaker_feature_group:
    kind: sagemaker/FeatureGroup
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: feature_group_name
    refs:
      role_arn: aws_iam_role.arn

  aws_sagemaker_image:
    kind: sagemaker/Image
    id: "{external_name}"
    name_field: image_name
    refs:
      role_arn: aws_iam_role.arn

  aws_sagemaker_image_version:
    kind: sagemaker/ImageVersion
    refs:
      image_name: aws_sagemaker_image.id

  aws_sagemaker_mlflow_tracking_server:
    kind: sagemaker/MlflowTrackingServer
    id: "{external_name}"
    name_field: tracking_server_name
    refs:
      role_arn: aws_iam_role.arn

  aws_sagemaker_model:
    kind: sagemaker/Model
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      execution_role_arn: aws_iam_role.arn

  aws_sagemaker_model_package_group:
    kind: sagemaker/ModelPackageGroup
    id: "{external_name}"
    name_field: model_package_group_name

  aws_sagemaker_model_package_group_policy:
    kind: sagemaker/ModelPackageGroupPolicy
    refs:
      model_package_group_name: aws_sagemaker_model_package_group

  aws_sagemaker_notebook_instance:
    kind: sagemaker/NotebookInstance
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      default_code_repository: aws_sagemaker_code_repository
      kms_key_id: aws_kms_key
      role_arn: aws_iam_role.arn
      subnet_id: aws_subnet

  aws_sagemaker_notebook_instance_lifecycle_configuration:
    kind: sagemaker/NotebookInstanceLifecycleConfiguration
    id: "{external_name}"

  aws_sagemaker_servicecatalog_portfolio_status:
    kind: sagemaker/ServicecatalogPortfolioStatus

  aws_sagemaker_space:
    kind: sagemaker/Space
    versions: {v1beta1: list, v1beta2: object}
    refs:
      domain_id: aws_sagemaker_domain.id

  aws_sagemaker_studio_lifecycle_config:
    kind: sagemaker/StudioLifecycleConfig
    id: "{external_name}"
    name_field: studio_lifecycle_config_name

  aws_sagemaker_user_profile:
    kind: sagemaker/UserProfile
    versions: {v1beta1: list, v1beta2: object}
    refs:
      domain_id: aws_sagemaker_domain.id

  aws_sagemaker_workforce:
    kind: sagemaker/Workforce
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: workforce_name
    refs:
      cognito_config.client_id: aws_cognito_user_pool_client.id
      cognito_config.user_pool: aws_cognito_user_pool_domain.user_pool_id
    no_late_init: [source_ip_config]

  aws_sagemaker_workteam:
    kind: sagemaker/Workteam
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: workteam_name
    refs:
      member_definition.cognito_member_definition.client_id: aws_cognito_user_pool_client.id
      member_definition.cognito_member_definition.user_group: aws_cognito_user_group.name
      member_definition.cognito_member_definition.user_pool: aws_cognito_user_pool_domain.user_pool_id
      workforce_name: aws_sagemaker_workforce.id

  aws_scheduler_schedule:
    kind: scheduler/Schedule
    versions: {v1beta1: list, v1beta2: object}
    refs:
      kms_key_arn: aws_kms_key
      target.arn: aws_sqs_queue.arn
      target.role_arn: aws_iam_role.arn

  aws_scheduler_schedule_group:
    kind: scheduler/ScheduleGroup

  aws_schemas_discoverer:
    kind: schemas/Discoverer
    refs:
      source_arn: aws_cloudwatch_event_bus.arn

  aws_schemas_registry:
    kind: schemas/Registry
    id: "{external_name}"

  aws_schemas_schema:
    kind: schemas/Schema
    id: "{attr:name}/{attr:registry_name}"
    external_name: "{attr:id}"
    refs:
      registry_name: aws_schemas_registry

  aws_secretsmanager_secret:
    kind: secretsmanager/Secret
    refs:
      kms_key_id: aws_kms_key
    status_only: [policy]

  aws_secretsmanager_secret_policy:
    kind: secretsmanager/SecretPolicy
    refs:
      secret_arn: aws_secretsmanager_secret.arn

  aws_secretsmanager_secret_rotation:
    kind: secretsmanager/SecretRotation
    versions: {v1beta1: list, v1beta2: object}
    refs:
      rotation_lambda_arn: aws_lambda_function.arn
      secret_id: aws_secretsmanager_secret.id

  aws_secretsmanager_secret_version:
    kind: secretsmanager/SecretVersion
    refs:
      secret_id: aws_secretsmanager_secret.id

  aws_security_group:
    kind: ec2/SecurityGroup
    refs:
      vpc_id: aws_vpc
    no_late_init: [name]
    status_only: [egress, ingress]

  aws_security_group_rule:
    kind: ec2/SecurityGroupRule
    refs:
      cidr_blocks: aws_vpc.cidr_block
      ipv6_cidr_blocks: aws_vpc.ipv6_cidr_block
      prefix_list_ids: {to: aws_ec2_managed_prefix_list, ref_field: prefixListIdRefs, selector_field: prefixListIdSelector}
      security_group_id: aws_security_group
      source_security_group_id: aws_security_group
    no_late_init: [cidr_blocks, ipv6_cidr_blocks, self, source_security_group_id]

  aws_securityhub_account:
    kind: securityhub/Account

  aws_securityhub_action_target:
    kind: securityhub/ActionTarget
    id: "arn:{partition}:securityhub:{region}:{discovered:account_id}:action/custom/{external_name}"
    name_field: identifier

  aws_securityhub_finding_aggregator:
    kind: securityhub/FindingAggregator

  aws_securityhub_insight:
    kind: securityhub/Insight
    versions: {v1beta1: list, v1beta2: object}

  aws_securityhub_invite_accepter:
    kind: securityhub/InviteAccepter
    refs:
      master_id: aws_securityhub_member.master_id

  aws_securityhub_member:
    kind: securityhub/Member
    id: "{attr:account_id}"
    external_name: "{attr:id}"

  aws_securityhub_product_subscription:
    kind: securityhub/ProductSubscription

  aws_securityhub_standards_subscription:
    kind: securityhub/StandardsSubscription
    id: "{attr:standards_arn}"
    external_name: "{attr:id}"

  aws_serverlessapplicationrepository_cloudformation_stack:
    kind: serverlessrepo/CloudFormationStack

  aws_service_discovery_http_namespace:
    kind: servicediscovery/HTTPNamespace

  aws_service_discovery_private_dns_namespace:
    kind: servicediscovery/PrivateDNSNamespace
    refs:
      vpc: aws_vpc

  aws_service_discovery_public_dns_namespace:
    kind: servicediscovery/PublicDNSNamespace

  aws_service_discovery_service:
    kind: servicediscovery/Service
    versions: {v1beta1: list, v1beta2: object}
    refs:
      dns_config.namespace_id: aws_service_discovery_private_dns_namespace.id

  aws_servicecatalog_budget_resource_association:
    kind: servicecatalog/BudgetResourceAssociation
    refs:
      budget_name: aws_budgets_budget
      resource_id: aws_servicecatalog_product

  aws_servicecatalog_constraint:
    kind: servicecatalog/Constraint
    refs:
      portfolio_id: aws_servicecatalog_portfolio.id
      product_id: aws_servicecatalog_product.id

  aws_servicecatalog_portfolio:
    kind: servicecatalog/Portfolio

  aws_servicecatalog_portfolio_share:
    kind: servicecatalog/PortfolioShare
    refs:
      portfolio_id: aws_servicecatalog_portfolio.id

  aws_servicecatalog_principal_portfolio_association:
    kind: servicecatalog/PrincipalPortfolioAssociation
    refs:
      portfolio_id: aws_servicecatalog_portfolio
      principal_arn: aws_iam_user.arn

  aws_servicecatalog_product:
    kind: servicecatalog/Product
    versions: {v1beta1: list, v1beta2: object}

  aws_servicecatalog_product_portfolio_association:
    kind: servicecatalog/ProductPortfolioAssociation
    refs:
      portfolio_id: aws_servicecatalog_portfolio
      product_id: aws_servicecatalog_product

  aws_servicecatalog_provisioning_artifact:
    kind: servicecatalog/ProvisioningArtifact
    refs:
      product_id: aws_servicecatalog_product.id

  aws_servicecatalog_service_action:
    kind: servicecatalog/ServiceAction
    versions: {v1beta1: list, v1beta2: object}

  aws_servicecatalog_tag_option:
    kind: servicecatalog/TagOption

  aws_servicecatalog_tag_option_resource_association:
    kind: servicecatalog/TagOptionResourceAssociation
    id: "{attr:tag_option_id}:{attr:resource_id}"
    external_name: "{attr:id}"
    refs:
      resource_id: aws_servicecatalog_product
      tag_option_id: aws_servicecatalog_tag_option

  aws_servicequotas_service_quota:
    kind: servicequotas/ServiceQuota
    id: "{attr:service_code}/{attr:quota_code}"
    external_name: "{attr:id}"

  aws_ses_active_receipt_rule_set:
    kind: ses/ActiveReceiptRuleSet

  aws_ses_configuration_set:
    kind: ses/ConfigurationSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_ses_domain_dkim:
    kind: ses/DomainDKIM
    id: "{external_name}"
    name_field: domain

  aws_ses_domain_identity:
    kind: ses/DomainIdentity
    id: "{external_name}"
    name_field: domain

  aws_ses_domain_mail_from:
    kind: ses/DomainMailFrom
    refs:
      domain: aws_ses_domain_identity

  aws_ses_email_identity:
    kind: ses/EmailIdentity

  aws_ses_event_destination:
    kind: ses/EventDestination
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      configuration_set_name: aws_ses_configuration_set
      kinesis_destination.role_arn: aws_iam_role.arn
      kinesis_destination.stream_arn: aws_kinesis_firehose_delivery_stream.arn
      sns_destination.topic_arn: aws_sns_topic.arn

  aws_ses_identity_notification_topic:
    kind: ses/IdentityNotificationTopic
    refs:
      identity: aws_ses_domain_identity
      topic_arn: aws_sns_topic.arn

  aws_ses_identity_policy:
    kind: ses/IdentityPolicy
    refs:
      identity: aws_ses_domain_identity.arn

  aws_ses_receipt_filter:
    kind: ses/ReceiptFilter
    id: "{external_name}"

  aws_ses_receipt_rule:
    kind: ses/ReceiptRule

  aws_ses_receipt_rule_set:
    kind: ses/ReceiptRuleSet

  aws_ses_template:
    kind: ses/Template
    id: "{external_name}"

  aws_sesv2_configuration_set:
    kind: sesv2/ConfigurationSet
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: configuration_set_name

  aws_sesv2_configuration_set_event_destination:
    kind: sesv2/ConfigurationSetEventDestination
    versions: {v1beta1: list, v1beta2: object}
    refs:
      configuration_set_name: aws_sesv2_configuration_set
      event_destination.kinesis_firehose_destination.delivery_stream_arn: aws_kinesis_firehose_delivery_stream.arn
      event_destination.kinesis_firehose_destination.iam_role_arn: aws_iam_role.arn
      event_destination.pinpoint_destination.application_arn: aws_pinpoint_app.arn
      event_destination.sns_destination.topic_arn: aws_sns_topic.arn

  aws_sesv2_dedicated_ip_pool:
    kind: sesv2/DedicatedIPPool
    id: "{external_name}"
    name_field: pool_name

  aws_sesv2_email_identity:
    kind: sesv2/EmailIdentity
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: email_identity
    refs:
      configuration_set_name: aws_sesv2_configuration_set

  aws_sesv2_email_identity_feedback_attributes:
    kind: sesv2/EmailIdentityFeedbackAttributes
    id: "{external_name}"
    name_field: email_identity

  aws_sesv2_email_identity_mail_from_attributes:
    kind: sesv2/EmailIdentityMailFromAttributes
    id: "{external_name}"
    name_field: email_identity

  aws_sfn_activity:
    kind: sfn/Activity
    id: "arn:{partition}:states:{region}:{discovered:account_id}:activity:{external_name}"
    refs:
      encryption_configuration.kms_key_id: aws_kms_key.arn

  aws_sfn_state_machine:
    kind: sfn/StateMachine
    versions: {v1beta1: list, v1beta2: object}
    id: "arn:{partition}:states:{region}:{discovered:account_id}:stateMachine:{external_name}"
    refs:
      encryption_configuration.kms_key_id: aws_kms_key.arn
      role_arn: aws_iam_role.arn

  aws_signer_signing_job:
    kind: signer/SigningJob
    versions: {v1beta1: list, v1beta2: object}
    refs:
      profile_name: aws_signer_signing_profile

  aws_signer_signing_profile:
    kind: signer/SigningProfile
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"

  aws_signer_signing_profile_permission:
    kind: signer/SigningProfilePermission
    id: "{attr:profile_name}/{attr:statement_id}"
    refs:
      profile_name: aws_signer_signing_profile
      profile_version: aws_signer_signing_profile.version

  aws_snapshot_create_volume_permission:
    kind: ec2/SnapshotCreateVolumePermission
    refs:
      snapshot_id: aws_ebs_snapshot.id

  aws_sns_platform_application:
    kind: sns/PlatformApplication
    id: "arn:{partition}:sns:{region}:{discovered:account_id}:app/GCM/{external_name}"
    refs:
      failure_feedback_role_arn: aws_iam_role.arn
      success_feedback_role_arn: aws_iam_role.arn

  aws_sns_sms_preferences:
    kind: sns/SMSPreferences
    refs:
      delivery_status_iam_role_arn: aws_iam_role.arn

  aws_sns_topic:
    kind: sns/Topic
    id: "arn:{partition}:sns:{region}:{discovered:account_id}:{external_name}"
    refs:
      application_failure_feedback_role_arn: aws_iam_role.arn
      application_success_feedback_role_arn: aws_iam_role.arn
      firehose_failure_feedback_role_arn: aws_iam_role.arn
      firehose_success_feedback_role_arn: aws_iam_role.arn
      http_failure_feedback_role_arn: aws_iam_role.arn
      http_success_feedback_role_arn: aws_iam_role.arn
      lambda_failure_feedback_role_arn: aws_iam_role.arn
      lambda_success_feedback_role_arn: aws_iam_role.arn
      sqs_failure_feedback_role_arn: aws_iam_role.arn
      sqs_success_feedback_role_arn: aws_iam_role.arn
    connection_keys:
      arn: "{attr:arn}"
    no_late_init: [policy]

  aws_sns_topic_policy:
    kind: sns/TopicPolicy
    id: "{attr:arn}"
    external_name: "{attr:id}"
    always_exists: true
    refs:
      arn: aws_sns_topic.arn

  aws_sns_topic_subscription:
    kind: sns/TopicSubscription
    refs:
      endpoint: aws_sqs_queue.arn
      subscription_role_arn: aws_iam_role.arn
      topic_arn: aws_sns_topic.arn

  aws_spot_datafeed_subscription:
    kind: ec2/SpotDatafeedSubscription

  aws_spot_fleet_request:
    kind: ec2/SpotFleetRequest
    versions: {v1beta1: list, v1beta2: object}
    refs:
      launch_specification.iam_instance_profile_arn: aws_iam_instance_profile.arn
      launch_template_config.launch_template_specification.id: aws_launch_template.id
      launch_template_config.launch_template_specification.version: aws_launch_template.latest_version

  aws_spot_instance_request:
    kind: ec2/SpotInstanceRequest
    versions: {v1beta1: list, v1beta2: object}
    refs:
      subnet_id: aws_subnet
      vpc_security_group_ids: {to: aws_security_group, ref_field: vpcSecurityGroupIdRefs, selector_field: vpcSecurityGroupIdSelector}
    no_late_init: [instance_interruption_behavior, source_dest_check, spot_type, valid_from, valid_until]

  aws_sqs_queue:
    kind: sqs/Queue
    connection_keys:
      url: "{attr:url}"
    no_late_init: [policy]

  aws_sqs_queue_policy:
    kind: sqs/QueuePolicy
    refs:
      queue_url: aws_sqs_queue.id

  aws_sqs_queue_redrive_allow_policy:
    kind: sqs/QueueRedriveAllowPolicy
    refs:
      queue_url: aws_sqs_queue.id

  aws_sqs_queue_redrive_policy:
    kind: sqs/QueueRedrivePolicy
    refs:
      queue_url: aws_sqs_queue.id

  aws_ssm_activation:
    kind: ssm/Activation
    refs:
      iam_role: aws_iam_role.id

  aws_ssm_association:
    kind: ssm/Association
    versions: {v1beta1: list, v1beta2: object}
    refs:
      name: aws_ssm_document
      targets.values: aws_instance.id

  aws_ssm_default_patch_baseline:
    kind: ssm/DefaultPatchBaseline
    refs:
      baseline_id: aws_ssm_patch_baseline.id
      operating_system: aws_ssm_patch_baseline.operating_system

  aws_ssm_document:
    kind: ssm/Document
    id: "{external_name}"

  aws_ssm_maintenance_window:
    kind: ssm/MaintenanceWindow

  aws_ssm_maintenance_window_target:
    kind: ssm/MaintenanceWindowTarget
    refs:
      window_id: aws_ssm_maintenance_window.id

  aws_ssm_maintenance_window_task:
    kind: ssm/MaintenanceWindowTask
    versions: {v1beta1: list, v1beta2: object}
    refs:
      service_role_arn: aws_iam_role.arn
      targets.values: aws_instance.id
      task_arn: aws_lambda_function.arn
      task_invocation_parameters.automation_parameters.parameter.values: aws_instance.id
      task_invocation_parameters.run_command_parameters.notification_config.notification_arn: aws_sns_topic.arn
      task_invocation_parameters.run_command_parameters.output_s3_bucket: aws_s3_bucket.id
      task_invocation_parameters.run_command_parameters.service_role_arn: aws_iam_role.arn
      window_id: aws_ssm_maintenance_window.id

  aws_ssm_parameter:
    kind: ssm/Parameter
    id: "{external_name}"

  aws_ssm_patch_baseline:
    kind: ssm/PatchBaseline

  aws_ssm_patch_group:
    kind: ssm/PatchGroup
    refs:
      baseline_id: aws_ssm_patch_baseline.id

  aws_ssm_resource_data_sync:
    kind: ssm/ResourceDataSync
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    refs:
      s3_destination.bucket_name: aws_s3_bucket
      s3_destination.region: aws_s3_bucket.region

  aws_ssm_service_setting:
    kind: ssm/ServiceSetting

  aws_ssoadmin_account_assignment:
    kind: ssoadmin/AccountAssignment
    id: "{attr:principal_id},{attr:principal_type},{attr:target_id},{attr:target_type},{attr:permission_set_arn},{attr:instance_arn}"
    refs:
      permission_set_arn: aws_ssoadmin_permission_set.arn
      principal_id: {to: aws_identitystore_group, ref_field: principalIdFromGroupRef, selector_field: principalIdFromGroupSelector}

  aws_ssoadmin_customer_managed_policy_attachment:
    kind: ssoadmin/CustomerManagedPolicyAttachment
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:customer_managed_policy_reference.name},{attr:customer_managed_policy_reference.path},{attr:permission_set_arn},{attr:instance_arn}"
    refs:
      customer_managed_policy_reference.name: {to: aws_iam_policy, ref_field: policyNameRef, selector_field: policyNameSelector}
      permission_set_arn: aws_ssoadmin_permission_set.arn

  aws_ssoadmin_instance_access_control_attributes:
    kind: ssoadmin/InstanceAccessControlAttributes
    id: "{attr:instance_arn}"

  aws_ssoadmin_managed_policy_attachment:
    kind: ssoadmin/ManagedPolicyAttachment
    id: "{attr:managed_policy_arn},{attr:permission_set_arn},{attr:instance_arn}"
    refs:
      permission_set_arn: aws_ssoadmin_permission_set.arn

  aws_ssoadmin_permission_set:
    kind: ssoadmin/PermissionSet

  aws_ssoadmin_permission_set_inline_policy:
    kind: ssoadmin/PermissionSetInlinePolicy
    id: "{attr:permission_set_arn},{attr:instance_arn}"
    refs:
      permission_set_arn: aws_ssoadmin_permission_set.arn

  aws_ssoadmin_permissions_boundary_attachment:
    kind: ssoadmin/PermissionsBoundaryAttachment
    versions: {v1beta1: list, v1beta2: object}
    refs:
      permission_set_arn: aws_ssoadmin_permission_set.arn
      permissions_boundary.customer_managed_policy_reference.name: aws_iam_policy

  aws_subnet:
    kind: ec2/Subnet
    refs:
      ipv4_ipam_pool_id: aws_vpc_ipam_pool.id
      vpc_id: aws_vpc
    no_late_init: [availability_zone_id]

  aws_swf_domain:
    kind: swf/Domain
    id: "{external_name}"

  aws_timestreaminfluxdb_db_cluster:
    kind: timestreaminfluxdb/DBCluster
    refs:
      log_delivery_configuration.s3_configuration.bucket_name: aws_s3_bucket
      vpc_security_group_ids: aws_security_group
      vpc_subnet_ids: aws_subnet
    max_one: [log_delivery_configuration, log_delivery_configuration.s3_configuration]

  aws_timestreaminfluxdb_db_instance:
    kind: timestreaminfluxdb/DBInstance
    refs:
      log_delivery_configuration.s3_configuration.bucket_name: aws_s3_bucket
      vpc_security_group_ids: aws_security_group
      vpc_subnet_ids: aws_subnet
    max_one: [log_delivery_configuration, log_delivery_configuration.s3_configuration]

  aws_timestreamwrite_database:
    kind: timestreamwrite/Database
    id: "{external_name}"
    name_field: database_name
    refs:
      kms_key_id: aws_kms_key

  aws_timestreamwrite_table:
    kind: timestreamwrite/Table
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:table_name}:{attr:database_name}"
    refs:
      database_name: aws_timestreamwrite_database

  aws_transcribe_language_model:
    kind: transcribe/LanguageModel
    versions: {v1beta1: list, v1beta2: object}
    id: "{external_name}"
    name_field: model_name
    refs:
      input_data_config.data_access_role_arn: aws_iam_role.arn

  aws_transcribe_vocabulary:
    kind: transcribe/Vocabulary
    id: "{external_name}"
    name_field: vocabulary_name

  aws_transcribe_vocabulary_filter:
    kind: transcribe/VocabularyFilter
    id: "{external_name}"
    name_field: vocabulary_filter_name

  aws_transfer_connector:
    kind: transfer/Connector
    versions: {v1beta1: list, v1beta2: object}
    refs:
      access_role: aws_iam_role.arn
      sftp_config.user_secret_id: aws_secretsmanager_secret.id

  aws_transfer_server:
    kind: transfer/Server
    versions: {v1beta1: list, v1beta2: object}
    refs:
      certificate: aws_acm_certificate.arn
      directory_id: aws_directory_service_directory.id
      endpoint_details.address_allocation_ids: aws_eip.id
      endpoint_details.subnet_ids: aws_subnet.id
      endpoint_details.vpc_id: aws_vpc.id
      logging_role: aws_iam_role.arn

  aws_transfer_ssh_key:
    kind: transfer/SSHKey
    refs:
      server_id: aws_transfer_server.id
      user_name: aws_transfer_user

  aws_transfer_tag:
    kind: transfer/Tag
    refs:
      resource_arn: aws_transfer_server.arn

  aws_transfer_user:
    kind: transfer/User
    versions: {v1beta1: list, v1beta2: object}
    id: "{attr:server_id}/{external_name}"
    name_field: user_name
    refs:
      role: aws_iam_role.arn
      server_id: aws_transfer_server

  aws_transfer_workflow:
    kind: transfer/Workflow
    versions: {v1beta1: list, v1beta2: object}
    refs:
      steps.custom_step_details.target: aws_lambda_function.arn

  aws_verifiedaccess_endpoint:
    kind: verifiedaccess/Endpoint
    refs:
      cidr_options.cidr: aws_subnet.cidr_block
      cidr_options.subnet_ids: aws_subnet
      domain_certificate_arn: aws_acm_certificate.arn
      load_balancer_options.load_balancer_arn: aws_lb.arn
      load_balancer_options.subnet_ids: aws_subnet
      network_interface_options.network_interface_id: aws_network_interface.id
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      verified_access_group_id: aws_verifiedaccess_group.id

  aws_verifiedaccess_group:
    kind: verifiedaccess/Group
    refs:
      sse_configuration.kms_key_arn: aws_kms_key.arn
      verifiedaccess_instance_id: aws_verifiedaccess_instance.id

  aws_verifiedaccess_instance:
    kind: verifiedaccess/Instance

  aws_verifiedaccess_instance_logging_configuration:
    kind: verifiedaccess/InstanceLoggingConfiguration
    refs:
      access_logs.cloudwatch_logs.log_group: aws_cloudwatch_log_group.id
      access_logs.kinesis_data_firehose.delivery_stream: aws_kinesis_firehose_delivery_stream.name
      access_logs.s3.bucket_name: aws_s3_bucket.id
      verifiedaccess_instance_id: aws_verifiedaccess_instance.id

  aws_verifiedaccess_instance_trust_provider_attachment:
    kind: verifiedaccess/InstanceTrustProviderAttachment
    refs:
      verifiedaccess_instance_id: aws_verifiedaccess_instance.id
      verifiedaccess_trust_provider_id: aws_verifiedaccess_trust_provider.id

  aws_verifiedaccess_trust_provider:
    kind: verifiedaccess/TrustProvider

  aws_volume_attachment:
    kind: ec2/VolumeAttachment
    refs:
      instance_id: aws_instance.id
      volume_id: aws_ebs_volume.id

  aws_vpc:
    kind: ec2/VPC
    refs:
      ipv4_ipam_pool_id: aws_vpc_ipam_pool.id
    no_late_init: [cidr_block, ipv6_cidr_block]

  aws_vpc_dhcp_options:
    kind: ec2/VPCDHCPOptions

  aws_vpc_dhcp_options_association:
    kind: ec2/VPCDHCPOptionsAssociation
    refs:
      dhcp_options_id: aws_vpc_dhcp_options.id
      vpc_id: aws_vpc

  aws_vpc_endpoint:
    kind: ec2/VPCEndpoint
    versions: {v1beta1: list, v1beta2: object}
    refs:
      resource_configuration_arn: aws_vpclattice_resource_configuration.arn
      service_name: aws_vpc_endpoint_service.service_name
      service_network_arn: aws_vpclattice_service_network.arn
      subnet_configuration.subnet_id: aws_subnet.id
      vpc_id: aws_vpc
    no_late_init: [subnet_configuration]
    status_only: [route_table_ids, security_group_ids, subnet_ids]

  aws_vpc_endpoint_connection_accepter:
    kind: ec2/VPCEndpointConnectionAccepter
    id: "{attr:vpc_endpoint_service_id}_{attr:vpc_endpoint_id}"
    refs:
      vpc_endpoint_id: aws_vpc_endpoint.id
      vpc_endpoint_service_id: aws_vpc_endpoint_service.id

  aws_vpc_endpoint_connection_notification:
    kind: ec2/VPCEndpointConnectionNotification
    refs:
      connection_notification_arn: aws_sns_topic.arn
      vpc_endpoint_service_id: aws_vpc_endpoint_service.id

  aws_vpc_endpoint_route_table_association:
    kind: ec2/VPCEndpointRouteTableAssociation
    id: "{attr:vpc_endpoint_id}/{attr:route_table_id}"
    external_name: "{attr:id}"
    refs:
      route_table_id: aws_route_table.id
      vpc_endpoint_id: aws_vpc_endpoint.id

  aws_vpc_endpoint_security_group_association:
    kind: ec2/VPCEndpointSecurityGroupAssociation
    refs:
      security_group_id: aws_security_group
      vpc_endpoint_id: aws_vpc_endpoint.id

  aws_vpc_endpoint_service:
    kind: ec2/VPCEndpointService
    refs:
      gateway_load_balancer_arns: aws_lb.arn
      network_load_balancer_arns: aws_lb.arn
    status_only: [allowed_principals]

  aws_vpc_endpoint_service_allowed_principal:
    kind: ec2/VPCEndpointServiceAllowedPrincipal
    refs:
      vpc_endpoint_service_id: aws_vpc_endpoint_service.id

  aws_vpc_endpoint_subnet_association:
    kind: ec2/VPCEndpointSubnetAssociation
    id: "{attr:vpc_endpoint_id}/{attr:subnet_id}"
    external_name: "{attr:id}"
    refs:
      subnet_id: aws_subnet
      vpc_endpoint_id: aws_vpc_endpoint.id

  aws_vpc_ipam:
    kind: ec2/VPCIpam

  aws_vpc_ipam_pool:
    kind: ec2/VPCIpamPool
    refs:
      ipam_scope_id: aws_vpc_ipam_scope
      source_ipam_pool_id: aws_vpc_ipam_pool.id
      source_resource.resource_id: aws_vpc.id

  aws_vpc_ipam_pool_cidr:
    kind: ec2/VPCIpamPoolCidr
    versions: {v1beta1: list, v1beta2: object}
    refs:
      ipam_pool_id: aws_vpc_ipam_pool.id

  aws_vpc_ipam_pool_cidr_allocation:
    kind: ec2/VPCIpamPoolCidrAllocation
    refs:
      ipam_pool_id: aws_vpc_ipam_pool.id

  aws_vpc_ipam_scope:
    kind: ec2/VPCIpamScope
    refs:
      ipam_id: aws_vpc_ipam

  aws_vpc_ipv4_cidr_block_association:
    kind: ec2/VPCIPv4CidrBlockAssociation
    refs:
      vpc_id: aws_vpc

  aws_vpc_ipv6_cidr_block_association:
    kind: ec2/VPCIPv6CidrBlockAssociation
    refs:
      ipv6_ipam_pool_id: aws_vpc_ipam_pool.id
      vpc_id: aws_vpc

  aws_vpc_network_performance_metric_subscription:
    kind: vpc/NetworkPerformanceMetricSubscription

  aws_vpc_peering_connection:
    kind: ec2/VPCPeeringConnection
    versions: {v1beta1: object, v1beta2: object}
    refs:
      peer_vpc_id: aws_vpc
      vpc_id: aws_vpc
    status_only: [accepter, requester]

  aws_vpc_peering_connection_accepter:
    kind: ec2/VPCPeeringConnectionAccepter
    versions: {v1beta1: list, v1beta2: object}
    refs:
      vpc_peering_connection_id: aws_vpc_peering_connection.id

  aws_vpc_peering_connection_options:
    kind: ec2/VPCPeeringConnectionOptions
    versions: {v1beta1: list, v1beta2: object}
    refs:
      vpc_peering_connection_id: aws_vpc_peering_connection.id

  aws_vpc_security_group_egress_rule:
    kind: ec2/SecurityGroupEgressRule
    refs:
      prefix_list_id: aws_ec2_managed_prefix_list
      referenced_security_group_id: aws_security_group
      security_group_id: aws_security_group

  aws_vpc_security_group_ingress_rule:
    kind: ec2/SecurityGroupIngressRule
    refs:
      prefix_list_id: aws_ec2_managed_prefix_list
      referenced_security_group_id: aws_security_group
      security_group_id: aws_security_group

  aws_vpclattice_access_log_subscription:
    kind: vpclattice/AccessLogSubscription
    refs:
      resource_identifier: aws_vpclattice_service_network.id

  aws_vpclattice_auth_policy:
    kind: vpclattice/AuthPolicy
    refs:
      resource_identifier: aws_vpclattice_service.arn

  aws_vpclattice_listener:
    kind: vpclattice/Listener
    refs:
      default_action.forward.target_groups.target_group_identifier: aws_vpclattice_target_group.id
      service_identifier: aws_vpclattice_service.id

  aws_vpclattice_listener_rule:
    kind: vpclattice/ListenerRule
    refs:
      action.forward.target_groups.target_group_identifier: aws_vpclattice_target_group.id
      listener_identifier: aws_vpclattice_listener.listener_id
      service_identifier: aws_vpclattice_service.id

  aws_vpclattice_resource_configuration:
    kind: vpclattice/ResourceConfiguration
    refs:
      resource_configuration_definition.arn_resource.arn: aws_rds_cluster_instance.arn
      resource_gateway_identifier: aws_vpclattice_resource_gateway.id

  aws_vpclattice_resource_gateway:
    kind: vpclattice/ResourceGateway
    refs:
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      vpc_id: aws_vpc

  aws_vpclattice_resource_policy:
    kind: vpclattice/ResourcePolicy
    refs:
      resource_arn: aws_vpclattice_service_network.arn

  aws_vpclattice_service:
    kind: vpclattice/Service

  aws_vpclattice_service_network:
    kind: vpclattice/ServiceNetwork

  aws_vpclattice_service_network_resource_association:
    kind: vpclattice/ServiceNetworkResourceAssociation
    refs:
      resource_configuration_identifier: aws_vpclattice_resource_configuration.id
      service_network_identifier: aws_vpclattice_service_network.id

  aws_vpclattice_service_network_service_association:
    kind: vpclattice/ServiceNetworkServiceAssociation
    refs:
      service_identifier: aws_vpclattice_service.id
      service_network_identifier: aws_vpclattice_service_network.id

  aws_vpclattice_service_network_vpc_association:
    kind: vpclattice/ServiceNetworkVPCAssociation
    refs:
      security_group_ids: {to: aws_security_group, ref_field: securityGroupIdRefs, selector_field: securityGroupIdSelector}
      service_network_identifier: aws_vpclattice_service_network.id
      vpc_identifier: aws_vpc.id

  aws_vpclattice_target_group:
    kind: vpclattice/TargetGroup
    refs:
      config.vpc_identifier: aws_vpc.id

  aws_vpclattice_target_group_attachment:
    kind: vpclattice/TargetGroupAttachment
    refs:
      target_group_identifier: aws_vpclattice_target_group.id

  aws_vpn_connection:
    kind: ec2/VPNConnection
    versions: {v1beta1: list, v1beta2: object}
    refs:
      customer_gateway_id: aws_customer_gateway.id
      transit_gateway_id: aws_ec2_transit_gateway.id
      type: aws_customer_gateway.type
      vpn_gateway_id: aws_vpn_gateway

  aws_vpn_connection_route:
    kind: ec2/VPNConnectionRoute
    refs:
      vpn_connection_id: aws_vpn_connection.id

  aws_vpn_gateway:
    kind: ec2/VPNGateway
    refs:
      vpc_id: aws_vpc

  aws_vpn_gateway_attachment:
    kind: ec2/VPNGatewayAttachment
    refs:
      vpc_id: aws_vpc
      vpn_gateway_id: aws_vpn_gateway.id

  aws_vpn_gateway_route_propagation:
    kind: ec2/VPNGatewayRoutePropagation
    refs:
      route_table_id: aws_route_table.id
      vpn_gateway_id: aws_vpn_gateway.id

  aws_waf_byte_match_set:
    kind: waf/ByteMatchSet
    versions: {v1beta1: list, v1beta2: object}

  aws_waf_geo_match_set:
    kind: waf/GeoMatchSet

  aws_waf_ipset:
    kind: waf/IPSet

  aws_waf_rate_based_rule:
    kind: waf/RateBasedRule
    refs:
      predicates.data_id: aws_waf_ipset.id

  aws_waf_regex_match_set:
    kind: waf/RegexMatchSet
    versions: {v1beta1: list, v1beta2: object}
    refs:
      regex_match_tuple.regex_pattern_set_id: aws_waf_regex_pattern_set.id

  aws_waf_regex_pattern_set:
    kind: waf/RegexPatternSet

  aws_waf_rule:
    kind: waf/Rule
    refs:
      predicates.data_id: aws_waf_ipset.id

  aws_waf_size_constraint_set:
    kind: waf/SizeConstraintSet
    versions: {v1beta1: list, v1beta2: object}

  aws_waf_sql_injection_match_set:
    kind: waf/SQLInjectionMatchSet
    versions: {v1beta1: list, v1beta2: object}

  aws_waf_web_acl:
    kind: waf/WebACL
    versions: {v1beta1: list, v1beta2: object}
    refs:
      logging_configuration.log_destination: aws_kinesis_firehose_delivery_stream.arn
      rules.rule_id: aws_waf_rule.id

  aws_waf_xss_match_set:
    kind: waf/XSSMatchSet
    versions: {v1beta1: list, v1beta2: object}

  aws_wafregional_byte_match_set:
    kind: wafregional/ByteMatchSet
    versions: {v1beta1: list, v1beta2: object}

  aws_wafregional_geo_match_set:
    kind: wafregional/GeoMatchSet

  aws_wafregional_ipset:
    kind: wafregional/IPSet

  aws_wafregional_rate_based_rule:
    kind: wafregional/RateBasedRule
    refs:
      predicate.data_id: aws_wafregional_ipset.id

  aws_wafregional_regex_match_set:
    kind: wafregional/RegexMatchSet
    versions: {v1beta1: list, v1beta2: object}
    refs:
      regex_match_tuple.regex_pattern_set_id: aws_wafregional_regex_pattern_set.id

  aws_wafregional_regex_pattern_set:
    kind: wafregional/RegexPatternSet

  aws_wafregional_rule:
    kind: wafregional/Rule
    refs:
      predicate.data_id: aws_wafregional_ipset.id

  aws_wafregional_size_constraint_set:
    kind: wafregional/SizeConstraintSet
    versions: {v1beta1: list, v1beta2: object}

  aws_wafregional_sql_injection_match_set:
    kind: wafregional/SQLInjectionMatchSet
    versions: {v1beta1: list, v1beta2: object}

  aws_wafregional_web_acl:
    kind: wafregional/WebACL
    versions: {v1beta1: list, v1beta2: object}
    refs:
      logging_configuration.log_destination: aws_kinesis_firehose_delivery_stream.arn
      rule.rule_id: aws_wafregional_rule.id

  aws_wafregional_xss_match_set:
    kind: wafregional/XSSMatchSet
    versions: {v1beta1: list, v1beta2: object}

  aws_wafv2_ip_set:
    kind: wafv2/IPSet

  aws_wafv2_regex_pattern_set:
    kind: wafv2/RegexPatternSet

  aws_wafv2_rule_group:
    kind: wafv2/RuleGroup

  aws_wafv2_web_acl:
    kind: wafv2/WebACL

  aws_wafv2_web_acl_association:
    kind: wafv2/WebACLAssociation
    id: "{attr:web_acl_arn},{attr:resource_arn}"
    refs:
      resource_arn: aws_api_gateway_stage.arn
      web_acl_arn: aws_wafv2_web_acl.arn

  aws_wafv2_web_acl_logging_configuration:
    kind: wafv2/WebACLLoggingConfiguration
    id: "{attr:resource_arn}"
    refs:
      log_destination_configs: aws_kinesis_firehose_delivery_stream.arn
      resource_arn: aws_wafv2_web_acl.arn

  aws_wafv2_web_acl_rule_group_association:
    kind: wafv2/WebACLRuleGroupAssociation
    refs:
      rule_group_reference.arn: aws_wafv2_rule_group.arn
      web_acl_arn: aws_wafv2_web_acl.arn
    max_one:
      - managed_rule_group
      - managed_rule_group.managed_rule_group_configs
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.request_inspection
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.request_inspection.address_fields
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.request_inspection.email_field
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.request_inspection.password_field
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.request_inspection.phone_number_fields
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.request_inspection.username_field
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.response_inspection
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.response_inspection.body_contains
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.response_inspection.header
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.response_inspection.json
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.response_inspection.status_code
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_anti_ddos_rule_set
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_anti_ddos_rule_set.client_side_action_config
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_anti_ddos_rule_set.client_side_action_config.challenge
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.request_inspection
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.request_inspection.password_field
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.request_inspection.username_field
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.response_inspection
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.response_inspection.body_contains
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.response_inspection.header
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.response_inspection.json
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_atp_rule_set.response_inspection.status_code
      - managed_rule_group.managed_rule_group_configs.aws_managed_rules_bot_control_rule_set
      - managed_rule_group.rule_action_override.action_to_use
      - managed_rule_group.rule_action_override.action_to_use.allow
      - managed_rule_group.rule_action_override.action_to_use.allow.custom_request_handling
      - managed_rule_group.rule_action_override.action_to_use.block
      - managed_rule_group.rule_action_override.action_to_use.block.custom_response
      - managed_rule_group.rule_action_override.action_to_use.captcha
      - managed_rule_group.rule_action_override.action_to_use.captcha.custom_request_handling
      - managed_rule_group.rule_action_override.action_to_use.challenge
      - managed_rule_group.rule_action_override.action_to_use.challenge.custom_request_handling
      - managed_rule_group.rule_action_override.action_to_use.count
      - managed_rule_group.rule_action_override.action_to_use.count.custom_request_handling
      - rule_group_reference
      - rule_group_reference.rule_action_override.action_to_use
      - rule_group_reference.rule_action_override.action_to_use.allow
      - rule_group_reference.rule_action_override.action_to_use.allow.custom_request_handling
      - rule_group_reference.rule_action_override.action_to_use.block
      - rule_group_reference.rule_action_override.action_to_use.block.custom_response
      - rule_group_reference.rule_action_override.action_to_use.captcha
      - rule_group_reference.rule_action_override.action_to_use.captcha.custom_request_handling
      - rule_group_reference.rule_action_override.action_to_use.challenge
      - rule_group_reference.rule_action_override.action_to_use.challenge.custom_request_handling
      - rule_group_reference.rule_action_override.action_to_use.count
      - rule_group_reference.rule_action_override.action_to_use.count.custom_request_handling
      - visibility_config

  aws_workspaces_directory:
    kind: workspaces/Directory
    versions: {v1beta1: list, v1beta2: object}
    refs:
      active_directory_config.service_account_secret_arn: aws_secretsmanager_secret.arn
      directory_id: aws_directory_service_directory.id
      ip_group_ids: aws_workspaces_ip_group.id
      subnet_ids: {to: aws_subnet, ref_field: subnetIdRefs, selector_field: subnetIdSelector}
      workspace_creation_properties.custom_security_group_id: aws_security_group.id

  aws_workspaces_ip_group:
    kind: workspaces/IPGroup

  aws_xray_encryption_config:
    kind: xray/EncryptionConfig
    refs:
      key_id: aws_kms_key.arn

  aws_xray_group:
    kind: xray/Group
    versions: {v1beta1: list, v1beta2: object}

  aws_xray_sampling_rule:
    kind: xray/SamplingRule
    id: "{external_name}"
    name_field: rule_name
