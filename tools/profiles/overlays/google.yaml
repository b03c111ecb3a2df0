holes:
  .parameters.project: &project ["{project}", "{provider:project}"]
  .setup.configuration.project: *project
  .terraformProviderConfig.project: *project

extractors:
  ExtractFolderID: {to: .folder_id}
  ExtractProjectID: {to: .project_id}
  InstanceGroupExtractor: {to: .instance_group}
  SelfLinkExtractor: {to: .self_link}

functions:
  TemplatedStringAsIdentifierWithNoName: {id: "$1"}
  # These only copy a part of the ID into the state.
  apigeeEnvgroupAttachment: {}
  apigeeInstanceAttachment: {}
  apigeeOrganization: {}
  identifierFromProviderWithComputedName: {}

resources:
  google_redis_instance:
    connection_keys:
      host: "{attr:host}"
      port: "{attr:port}"
      "server_ca_certs_{index:server_ca_certs}_cert": {value: "{attr:server_ca_certs.cert}", each: [server_ca_certs]}
  google_sql_database_instance:
    connection_keys:
      connectionName: "{attr:connection_name}"
      privateIP: "{attr:private_ip_address}"
      publicIP: "{attr:public_ip_address}"
      password: "{attr:root_password}"
      serverCACertificateCert: "{attr:server_ca_cert.0.cert}"
      serverCACertificateCommonName: "{attr:server_ca_cert.0.common_name}"
      serverCACertificateCreateTime: "{attr:server_ca_cert.0.create_time}"
      serverCACertificateExpirationTime: "{attr:server_ca_cert.0.expiration_time}"
      serverCACertificateSha1Fingerprint: "{attr:server_ca_cert.0.sha1_fingerprint}"
  google_sql_user:
    connection_keys:
      password: "{attr:password}"
    upjet: NameAsIdentifier
    id: "{project}/{attr:instance}/{external_name}"
    id_if: {host: "{project}/{attr:instance}/{attr:host}/{external_name}"}
