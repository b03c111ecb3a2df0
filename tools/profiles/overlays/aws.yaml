holes:
  .parameeters.target: "{attr:target}"
  .parameters.region: ["{region}", "{provider:region}"]
  .setup.configuration.region: ["{region}", "{provider:region}"]
  .setup.configuration.account_id: "{discovered:account_id}"
  .setup.client_metadata.account_id: "{discovered:account_id}"
  .setup.client_metadata.partition: "{partition}"

extractors:
  ARNExtractor: {to: .arn}
  ExternalNameIfClusterActive: {}
  FunctionInvokeARN: {to: .invoke_arn}
  IntegrationIDPrefixed: {prefix: integrations/}
  TerraformID: {to: .id}

functions:
  fullARNTemplate: "arn:{{ .setup.client_metadata.partition }}:$1:{{ .setup.configuration.region }}:{{ .setup.client_metadata.account_id }}:$2"
  regionlessARNTemplate: "arn:{{ .setup.client_metadata.partition }}:$1::{{ .setup.client_metadata.account_id }}:$2"
  FormattedIdentifierFromProvider: {id: "$2...", separator: "$1", external_name: "{{ .parameters.id }}"}
  FormattedIdentifierUserDefinedNameLast: {id: "$3...$2{{ .external_name }}", separator: "$2", name_field: "$1"}
  TemplatedStringAsIdentifierWithNoName: {id: "$1"}
  TemplatedStringAsProviderDefinedIdentifier: {id: "$1"}
  apiGatewayFormattedIdentifier: {external_name: "$2...", separator: /}
  dsqlClusterPeering: &identifier {external_name: "{{ .parameters.identifier }}"}
  rdsInstanceState: *identifier
  eksCapability: {external_name: "{{ .parameters.cluster_name }},{{ .parameters.capability_name }}"}
  ecrRepositoryCreationTemplate: {external_name: "{{ .parameters.prefix }}"}
  frameworkNameAsIdentifier: {id: "{{ .external_name }}", name_field: name}
  s3BucketIdentifier: {external_name: "{{ .parameters.bucket }}"}
  s3vectorsComputedARNIdentifier: {external_name: "{{ .parameters.$1 }}"}
  s3vectorsPolicyIdentifier: {external_name: "{{ .parameters.vector_bucket_arn }}"}
  # Its `id` is the family, by which no revision can be found. upjet takes the ARN too.
  ecsTaskDefinition: {external_name: "{{ .parameters.arn }}"}
  # These only give upjet a stand-in to read while there is no ID, or copy the ID into the state.
  apiGatewayAccount: {}
  appConfigEnvironment: {}
  codebuildWebhook: {}
  cognitoUserPoolClient: {}
  eksPodIdentityAssociation: {}
  identifierFromProviderWithDefaultStub: {}
  mqUser: {}
  opensearchserverlessCollection: {}
  opensearchserverlessVpcEndpoint: {}
  vpcSecurityGroupRule: {}

resources:
  aws_account_region: {always_exists: true}
  aws_acmpca_certificate:
    connection_keys:
      certificate: "{attr:certificate}"
      certificate_chain: "{attr:certificate_chain}"
  aws_acmpca_certificate_authority:
    connection_keys:
      certificate: "{attr:certificate}"
      certificate_chain: "{attr:certificate_chain}"
      certificate_signing_request: "{attr:certificate_signing_request}"
  aws_api_gateway_rest_api_policy: {always_exists: true}
  aws_db_instance:
    connection_keys:
      endpoint: "{attr:endpoint}"
      address: "{attr:address}"
      username: "{attr:username}"
      port: "{attr:port}"
      password: "{attr:password}"
      host: "{attr:address}"
    generated_passwords: {password: auto_generate_password}
  aws_docdb_cluster:
    connection_keys:
      endpoint: "{attr:endpoint}"
      arn: "{attr:arn}"
      password: "{attr:master_password}"
    generated_passwords: {master_password: auto_generate_password}
  # The importer makes an ARN of whatever it is given.
  aws_ecs_cluster: {id: "{external_name}"}
  aws_efs_file_system:
    connection_keys:
      id: "{attr:id}"
  aws_elasticache_cluster:
    connection_keys:
      cluster_address: "{attr:cluster_address}"
      port: "{attr:port}"
  aws_elasticache_replication_group:
    connection_keys:
      configuration_endpoint_address: "{attr:configuration_endpoint_address}"
      primary_endpoint_address: "{attr:primary_endpoint_address}"
      reader_endpoint_address: "{attr:reader_endpoint_address}"
      port: "{attr:port}"
    generated_passwords: {auth_token: auto_generate_auth_token}
  aws_elasticache_serverless_cache:
    connection_keys:
      "endpoint_{index:endpoint}_address": {value: "{attr:endpoint.address}", each: [endpoint]}
      "endpoint_{index:endpoint}_port": {value: "{attr:endpoint.port}", each: [endpoint]}
      "reader_endpoint_{index:reader_endpoint}_address": {value: "{attr:reader_endpoint.address}", each: [reader_endpoint]}
      "reader_endpoint_{index:reader_endpoint}_port": {value: "{attr:reader_endpoint.port}", each: [reader_endpoint]}
  aws_iam_access_key:
    connection_keys:
      username: "{attr:id}"
      password: "{attr:secret}"
  aws_iam_policy:
    id: "arn:{partition}:iam::{discovered:account_id}:policy{path}{external_name}"
    vars:
      path: {from: "{attr:path}", default: /}
  aws_iam_user_group_membership:
    upjet: IdentifierFromProvider
  aws_kms_alias:
    id: "alias/{alias}"
    name_field: null
    external_name: "{own_alias}"
    defaults: {name: "alias/{alias}"}
    vars:
      alias: {from: "{external_name}", capture: "^(?:alias/)?(.*)"}
      own_alias: {from: "{attr:name}", capture: "^alias/(.*)"}
  aws_lambda_function_url:
    id: "{attr:function_name}"
    id_if: {qualifier: "{attr:function_name}/{attr:qualifier}"}
    external_name: "{attr:id}"
  aws_memorydb_cluster:
    connection_keys:
      "cluster_endpoint_{index:cluster_endpoint}_address": {value: "{attr:cluster_endpoint.address}", each: [cluster_endpoint]}
      "cluster_endpoint_{index:cluster_endpoint}_port": {value: "{attr:cluster_endpoint.port}", each: [cluster_endpoint]}
  aws_mq_broker:
    connection_keys:
      "instance_{index:instances}_console_url": {value: "{attr:instances.console_url}", each: [instances]}
      "instance_{index:instances}_ip_address": {value: "{attr:instances.ip_address}", each: [instances]}
  aws_opensearch_domain:
    connection_keys:
      endpoint: "{attr:endpoint}"
  aws_rds_cluster:
    connection_keys:
      endpoint: "{attr:endpoint}"
      reader_endpoint: "{attr:reader_endpoint}"
      master_username: "{attr:master_username}"
      port: "{attr:port}"
    generated_passwords: {master_password: auto_generate_password}
  aws_rds_global_cluster:
    connection_keys:
      endpoint: "{attr:endpoint}"
  aws_route:
    id: "{attr:route_table_id}_{attr:destination_cidr_block}"
    id_if:
      destination_ipv6_cidr_block: "{attr:route_table_id}_{attr:destination_ipv6_cidr_block}"
      destination_prefix_list_id: "{attr:route_table_id}_{attr:destination_prefix_list_id}"
    external_name: "{attr:id}"
  aws_s3_bucket:
    connection_keys:
      id: "{attr:id}"
      arn: "{attr:arn}"
      region: "{attr:region}"
  # upjet has a slash before the name.
  aws_sfn_activity: {id: "arn:{partition}:states:{region}:{discovered:account_id}:activity:{external_name}"}
  aws_sns_topic:
    connection_keys:
      arn: "{attr:arn}"
  aws_sns_topic_policy: {always_exists: true}
  aws_sqs_queue:
    connection_keys:
      url: "{attr:url}"
