# The groups, kinds, references and connection keys here describe the API of Yandex Cloud's Crossplane provider
# (https://github.com/yandex-cloud/crossplane-provider-yc, Apache-2.0), so that its manifests keep working.
format: 1
provider: yandex
global_ids: true
# A kind has lookup_by only where Yandex documents its name as unique. It does not for disks, images, snapshots,
# registries, YDB databases, CDN origin groups and clouds, and KMS keys may share a name.
# When the search itself fails, other words follow the name.
not_found: '^[^"]* with name "[^"]*" not found$'
# Clusters, instances and load balancers show from the start of their create.
unfinished: {status: '(?i)^(creating|provisioning|error)$'}

api:
  group: yandex-cloud.jet.crossplane.io
  namespaced_group: yandex-cloud.m.jet.crossplane.io
  category: yandex-cloud
  version: v1alpha1
  max_one_as: list

settings:
  sensitive: [service_account_key_file, storage_secret_key, token]
  untrusted:
    safe: [cloud_id, folder_id, organization_id, region_id, storage_access_key, zone]
    needs_one_of: [service_account_key_file, token]
    must_match: {service_account_key_file: '^\s*\{'}

provider_config:
  version: v1beta1
  fields:
    credentials.cloudId: cloud_id
    credentials.endpoint: endpoint
    credentials.folderId: folder_id
    credentials.serviceAccountKeyFile: service_account_key_file
    credentials.serviceAccountKeySecretRef: service_account_key_file
    credentials.storageAccessKey: storage_access_key
    credentials.storageAccessKeySecretRef: storage_access_key
    credentials.storageSecretKey: storage_secret_key
    credentials.storageSecretKeySecretRef: storage_secret_key
    credentials.token: token
    credentials.yq_endpoint: yq_endpoint
  preferred_fields: [credentials.storageAccessKeySecretRef, credentials.storageSecretKeySecretRef, credentials.token]
  sources: {None: {ambient: true}, Secret: {}, InjectedIdentity: {ambient: true}, Environment: {}, Filesystem: {}}
  credentials:
    keys:
      service_account_key_file: service_account_key_file
      storage_access_key: storage_access_key
      storage_secret_key: storage_secret_key
      token: token
    other_json: service_account_key_file
    text: token
    unless: [service_account_key_file, token]
  sign_in:
    # With neither, the provider asks the node's metadata service for a token.
    needs_one_of: [service_account_key_file, token]
    exclusive: [service_account_key_file, token]
    trim: [service_account_key_file, storage_access_key, storage_secret_key, token, ymq_access_key, ymq_secret_key]

# From here on, `make profile` writes this file. Corrections go into its overlay.
resources:
  yandex_alb_backend_group:
    kind: alb/BackendGroup
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      grpc_backend.target_group_ids: yandex_alb_target_group
      http_backend.target_group_ids: yandex_alb_target_group
      stream_backend.target_group_ids: yandex_alb_target_group

  yandex_alb_http_router:
    kind: alb/HTTPRouter
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_alb_load_balancer:
    kind: alb/LoadBalancer
    lookup_by: [name, folder_id]
    refs:
      allocation_policy.location.subnet_id: yandex_vpc_subnet
      folder_id: yandex_resourcemanager_folder
      listener.endpoint.address.internal_ipv4_address.subnet_id: yandex_vpc_subnet
      listener.http.handler.http_router_id: yandex_alb_http_router
      network_id: yandex_vpc_network
      security_group_ids: yandex_vpc_security_group

  yandex_alb_target_group:
    kind: alb/TargetGroup
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      target.subnet_id: yandex_vpc_subnet

  yandex_alb_virtual_host:
    kind: alb/VirtualHost
    lookup_id: "{attr:http_router_id}/{attr:name}"
    refs:
      http_router_id: yandex_alb_http_router
      route.grpc_route.grpc_route_action.backend_group_id: yandex_alb_backend_group
      route.http_route.http_route_action.backend_group_id: yandex_alb_backend_group

  yandex_cdn_origin_group:
    kind: cdn/OriginGroup
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_compute_disk:
    kind: compute/Disk
    refs:
      disk_placement_policy.disk_placement_group_id: yandex_compute_disk_placement_group
      folder_id: yandex_resourcemanager_folder
    no_late_init: [disk_placement_policy]

  yandex_compute_disk_placement_group:
    kind: compute/DiskPlacementGroup
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_compute_filesystem:
    kind: compute/Filesystem
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_compute_gpu_cluster:
    kind: compute/GpuCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_compute_image:
    kind: compute/Image
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_compute_instance:
    kind: compute/Instance
    lookup_by: [name, folder_id]
    refs:
      boot_disk.disk_id: yandex_compute_disk
      filesystem.filesystem_id: yandex_compute_filesystem
      folder_id: yandex_resourcemanager_folder
      network_interface.security_group_ids: yandex_vpc_security_group
      network_interface.subnet_id: yandex_vpc_subnet
      placement_policy.placement_group_id: yandex_compute_placement_group
      secondary_disk.disk_id: yandex_compute_disk
      service_account_id: yandex_iam_service_account
    connection_keys:
      external_ip: "{attr:network_interface.0.nat_ip_address}"
      fqdn: "{attr:fqdn}"
      internal_ip: "{attr:network_interface.0.ip_address}"

  yandex_compute_instance_group:
    kind: compute/InstanceGroup
    refs:
      folder_id: yandex_resourcemanager_folder
      instance_template.boot_disk.disk_id: yandex_compute_disk
      instance_template.filesystem.filesystem_id: yandex_compute_filesystem
      instance_template.network_interface.network_id: yandex_vpc_network
      instance_template.network_interface.security_group_ids: yandex_vpc_security_group
      instance_template.network_interface.subnet_ids: yandex_vpc_subnet
      instance_template.placement_policy.placement_group_id: yandex_compute_placement_group
      instance_template.secondary_disk.disk_id: yandex_compute_disk
      service_account_id: yandex_iam_service_account
    ignored_fields: [instance_template.index]
    merge_keys:
      instance_template: {index: default}

  yandex_compute_placement_group:
    kind: compute/PlacementGroup
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_compute_snapshot:
    kind: compute/Snapshot
    refs:
      folder_id: yandex_resourcemanager_folder
      source_disk_id: yandex_compute_disk

  yandex_compute_snapshot_schedule:
    kind: compute/SnapshotSchedule
    lookup_by: [name, folder_id]
    refs:
      disk_ids: yandex_compute_disk
      folder_id: yandex_resourcemanager_folder

  yandex_container_registry:
    kind: container/Registry
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_container_repository:
    kind: container/Repository
    lookup_by:
      attributes: [name]
      not_found: "Repository by name: .*code = NotFound"

  yandex_datatransfer_endpoint:
    kind: datatransfer/Endpoint
    refs:
      folder_id: yandex_resourcemanager_folder
      settings.clickhouse_source.subnet_id: yandex_vpc_subnet
      settings.clickhouse_target.subnet_id: yandex_vpc_subnet
      settings.mongo_source.connection.connection_options.mdb_cluster_id: yandex_mdb_mongodb_cluster
      settings.mongo_source.subnet_id: yandex_vpc_subnet
      settings.mongo_target.connection.connection_options.mdb_cluster_id: yandex_mdb_mongodb_cluster
      settings.mongo_target.subnet_id: yandex_vpc_subnet
      settings.mysql_source.connection.mdb_cluster_id: yandex_mdb_mysql_cluster
      settings.mysql_source.connection.on_premise.subnet_id: yandex_vpc_subnet
      settings.mysql_source.database: yandex_mdb_mysql_database.name
      settings.mysql_source.security_groups: yandex_vpc_security_group
      settings.mysql_source.user: yandex_mdb_mysql_user.name
      settings.mysql_target.connection.mdb_cluster_id: yandex_mdb_mysql_cluster
      settings.mysql_target.connection.on_premise.subnet_id: yandex_vpc_subnet
      settings.mysql_target.database: yandex_mdb_mysql_database.name
      settings.mysql_target.security_groups: yandex_vpc_security_group
      settings.mysql_target.user: yandex_mdb_mysql_user.name
      settings.postgres_source.connection.mdb_cluster_id: yandex_mdb_postgresql_cluster
      settings.postgres_source.connection.on_premise.subnet_id: yandex_vpc_subnet
      settings.postgres_source.database: yandex_mdb_postgresql_database.name
      settings.postgres_source.security_groups: yandex_vpc_security_group
      settings.postgres_source.user: yandex_mdb_postgresql_user.name
      settings.postgres_target.connection.mdb_cluster_id: yandex_mdb_postgresql_cluster
      settings.postgres_target.connection.on_premise.subnet_id: yandex_vpc_subnet
      settings.postgres_target.database: yandex_mdb_postgresql_database.name
      settings.postgres_target.security_groups: yandex_vpc_security_group
      settings.postgres_target.user: yandex_mdb_postgresql_user.name

  yandex_datatransfer_transfer:
    kind: datatransfer/Transfer
    refs:
      folder_id: yandex_resourcemanager_folder
      source_id: yandex_datatransfer_endpoint
      target_id: yandex_datatransfer_endpoint

  yandex_dns_recordset:
    kind: dns/Recordset
    lookup_id: "{attr:zone_id}/{attr:name}/{attr:type}"
    refs:
      zone_id: yandex_dns_zone

  yandex_dns_zone:
    kind: dns/Zone
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      private_networks: yandex_vpc_network

  yandex_iam_service_account:
    kind: iam/ServiceAccount
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_iam_service_account_api_key:
    kind: iam/ServiceAccountAPIKey
    refs:
      service_account_id: yandex_iam_service_account

  yandex_iam_service_account_iam_binding:
    kind: iam/ServiceAccountIAMBinding
    refs:
      members: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountRef, selector_field: serviceAccountSelector}
      service_account_id: yandex_iam_service_account

  yandex_iam_service_account_iam_member:
    kind: iam/ServiceAccountIAMMember
    refs:
      member: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountRef, selector_field: serviceAccountSelector}
      service_account_id: yandex_iam_service_account

  yandex_iam_service_account_key:
    kind: iam/ServiceAccountKey
    refs:
      service_account_id: yandex_iam_service_account
    connection_keys:
      service_account_key: "{{\"id\": {attr:id|json}, \"service_account_id\": {attr:service_account_id|json}, \"created_at\": {attr:created_at|json}, \"key_algorithm\": {attr:key_algorithm|json}, \"public_key\": {attr:public_key|json}, \"private_key\": {attr:private_key|json}}}"

  yandex_iam_service_account_static_access_key:
    kind: iam/ServiceAccountStaticAccessKey
    refs:
      service_account_id: yandex_iam_service_account
    connection_keys:
      attribute.access_key: "{attr:access_key}"
      attribute.id: "{attr:id}"

  yandex_kms_symmetric_key:
    kind: kms/SymmetricKey
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_kms_symmetric_key_iam_binding:
    kind: kms/SymmetricKeyIAMBinding

  yandex_kubernetes_cluster:
    kind: kubernetes/Cluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      kms_provider.key_id: yandex_kms_symmetric_key
      master.regional.location.subnet_id: yandex_vpc_subnet
      master.security_group_ids: yandex_vpc_security_group
      master.zonal.subnet_id: yandex_vpc_subnet
      network_id: yandex_vpc_network
      node_service_account_id: yandex_iam_service_account
      service_account_id: yandex_iam_service_account
    connection_keys:
      cluster_ca_certificate: "{attr:master.0.cluster_ca_certificate}"
      endpoint: "{attr:master.0.external_v4_endpoint}"
      internal_endpoint: "{attr:master.0.internal_v4_endpoint}"
      kubeconfig: "apiVersion: v1\nkind: Config\ncurrent-context: {attr:name|json}\ncontexts:\n  - name: {attr:name|json}\n    context:\n      cluster: {attr:name|json}\n      user: {attr:name|json}\nclusters:\n  - name: {attr:name|json}\n    cluster:\n      server: {attr:master.0.external_v4_endpoint}\n      certificate-authority-data: {attr:master.0.cluster_ca_certificate|base64}\nusers:\n  - name: {attr:name|json}\n    user:\n      exec:\n        apiVersion: client.authentication.k8s.io/v1beta1\n        command: yc\n        args: [managed-kubernetes, create-token, --cluster-name={attr:name}]\n"
    ignored_fields: [master.index]
    merge_keys:
      master: {index: default}

  yandex_kubernetes_node_group:
    kind: kubernetes/NodeGroup
    refs:
      allocation_policy.location.subnet_id: yandex_vpc_subnet
      cluster_id: yandex_kubernetes_cluster
      instance_template.network_interface.security_group_ids: yandex_vpc_security_group
      instance_template.network_interface.subnet_ids: yandex_vpc_subnet
    ignored_fields: [instance_template.index]
    merge_keys:
      instance_template: {index: default}

  yandex_lb_network_load_balancer:
    kind: lb/NetworkLoadBalancer
    lookup_by: [name, folder_id]
    refs:
      attached_target_group.target_group_id: yandex_lb_target_group
      folder_id: yandex_resourcemanager_folder

  yandex_lb_target_group:
    kind: lb/TargetGroup
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      target.address: yandex_compute_instance.network_interface.0.ip_address
      target.subnet_id: yandex_vpc_subnet

  yandex_mdb_clickhouse_cluster:
    kind: mdb/ClickhouseCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      host.subnet_id: yandex_vpc_subnet
      network_id: yandex_vpc_network
      service_account_id: yandex_iam_service_account

  yandex_mdb_elasticsearch_cluster:
    kind: mdb/ElasticsearchCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      host.subnet_id: yandex_vpc_subnet
      network_id: yandex_vpc_network
      security_group_ids: yandex_vpc_security_group
      service_account_id: yandex_iam_service_account
    connection_keys:
      "attribute.fqdn.{index:host}.name": {value: "{attr:host.fqdn}", each: [host]}
      "attribute.host.{index:host}.name": {value: "{attr:host.name}", each: [host]}
      attribute.id: "{attr:id}"

  yandex_mdb_kafka_cluster:
    kind: mdb/KafkaCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      network_id: yandex_vpc_network
      security_group_ids: yandex_vpc_security_group
      subnet_ids: yandex_vpc_subnet
    connection_keys:
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.name}", each: [host]}

  yandex_mdb_kafka_connector:
    kind: mdb/KafkaConnector
    lookup_id: "{attr:cluster_id}:{attr:name}"
    refs:
      cluster_id: yandex_mdb_kafka_cluster

  yandex_mdb_kafka_topic:
    kind: mdb/KafkaTopic
    lookup_id: "{attr:cluster_id}:{attr:name}"
    refs:
      cluster_id: yandex_mdb_kafka_cluster

  yandex_mdb_kafka_user:
    kind: mdb/KafkaUser
    lookup_id: "{attr:cluster_id}:{attr:name}"
    refs:
      cluster_id: yandex_mdb_kafka_cluster

  yandex_mdb_mongodb_cluster:
    kind: mdb/MongodbCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      host.subnet_id: yandex_vpc_subnet
      network_id: yandex_vpc_network
      security_group_ids: yandex_vpc_security_group
    connection_keys:
      "attribute.database.{index:database}.name": {value: "{attr:database.name}", each: [database]}
      "attribute.host.{index:host}.name": {value: "{attr:host.name}", each: [host]}
      "attribute.user.{index:user}.name": {value: "{attr:user.name}", each: [user]}
      "connection-string.{attr:user.name}.{attr:database.name}": {value: "mongodb://{attr:user.name}:{attr:user.password}@{attr:host.*.name}/{attr:database.name}", each: [user, database]}

  yandex_mdb_mongodb_database:
    kind: mdb/MongodbDatabase
    lookup_by:
      attributes: [name, cluster_id]
      not_found: "get MongoDB database:.*code = NotFound"
    refs:
      cluster_id: yandex_mdb_mongodb_cluster

  yandex_mdb_mongodb_user:
    kind: mdb/MongodbUser
    lookup_by:
      attributes: [name, cluster_id]
      not_found: "get MongoDB user:.*code = NotFound"
    refs:
      cluster_id: yandex_mdb_mongodb_cluster

  yandex_mdb_mysql_cluster:
    kind: mdb/MySQLCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      host.subnet_id: yandex_vpc_subnet
      network_id: yandex_vpc_network
      security_group_ids: yandex_vpc_security_group
    connection_keys:
      "attribute.database.{index:database}.name": {value: "{attr:database.name}", each: [database]}
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.fqdn}", each: [host]}
      "attribute.user.{index:user}.name": {value: "{attr:user.name}", each: [user]}
      "connection-string.{attr:user.name}.{attr:database.name}.{attr:host.fqdn}": {value: "mysql://{attr:user.name}:{attr:user.password}@{attr:host.fqdn}/{attr:database.name}", each: [user, database, host]}

  yandex_mdb_mysql_database:
    kind: mdb/MySQLDatabase
    lookup_id: "{attr:cluster_id}:{attr:name}"
    refs:
      cluster_id: yandex_mdb_mysql_cluster

  yandex_mdb_mysql_user:
    kind: mdb/MySQLUser
    lookup_id: "{attr:cluster_id}:{attr:name}"
    refs:
      cluster_id: yandex_mdb_mysql_cluster

  yandex_mdb_postgresql_cluster:
    kind: mdb/PostgresqlCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      host.subnet_id: yandex_vpc_subnet
      network_id: yandex_vpc_network
      security_group_ids: yandex_vpc_security_group
    connection_keys:
      "attribute.database.{index:database}.name": {value: "{attr:database.name}", each: [database]}
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.fqdn}", each: [host]}
      "attribute.user.{index:user}.name": {value: "{attr:user.name}", each: [user]}
      "connection-string.{attr:user.name}.{attr:database.name}": {value: "host={attr:host.*.fqdn} port=6432 sslmode=verify-full dbname={attr:database.name} user={attr:user.name} target_session_attrs=read-write password={attr:user.password}", each: [user, database]}

  yandex_mdb_postgresql_database:
    kind: mdb/PostgresqlDatabase
    lookup_id: "{attr:cluster_id}:{attr:name}"
    refs:
      cluster_id: yandex_mdb_postgresql_cluster

  yandex_mdb_postgresql_user:
    kind: mdb/PostgresqlUser
    lookup_id: "{attr:cluster_id}:{attr:name}"
    refs:
      cluster_id: yandex_mdb_postgresql_cluster

  yandex_mdb_redis_cluster:
    kind: mdb/RedisCluster
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      host.subnet_id: yandex_vpc_subnet
      network_id: yandex_vpc_network
      security_group_ids: yandex_vpc_security_group
    connection_keys:
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.fqdn}", each: [host]}

  yandex_message_queue:
    kind: message/Queue
    refs:
      access_key: yandex_iam_service_account_static_access_key.access_key

  yandex_organizationmanager_group:
    kind: organizationmanager/Group
    lookup_by: [name, organization_id]

  yandex_organizationmanager_group_iam_member:
    kind: iam/GroupIAMMember
    refs:
      member: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountRef, selector_field: serviceAccountSelector}

  yandex_organizationmanager_organization_iam_binding:
    kind: iam/OrganizationIAMBinding
    refs:
      members: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountRef, selector_field: serviceAccountSelector}

  yandex_organizationmanager_saml_federation:
    kind: organizationmanager/SAMLFederation
    lookup_by: [name, organization_id]

  yandex_organizationmanager_saml_federation_user_account:
    kind: organizationmanager/SAMLFederationUserAccount

  yandex_resourcemanager_cloud:
    kind: resourcemanager/Cloud

  yandex_resourcemanager_cloud_iam_binding:
    kind: iam/CloudIAMBinding
    refs:
      members: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountRef, selector_field: serviceAccountSelector}

  yandex_resourcemanager_cloud_iam_member:
    kind: iam/CloudIAMMember
    refs:
      member: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountRef, selector_field: serviceAccountSelector}

  yandex_resourcemanager_folder:
    kind: resourcemanager/Folder
    lookup_by: [name, cloud_id]

  yandex_resourcemanager_folder_iam_binding:
    kind: iam/FolderIAMBinding
    refs:
      folder_id: yandex_resourcemanager_folder
      members: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountsRef, selector_field: serviceAccountsSelector}

  yandex_resourcemanager_folder_iam_member:
    kind: iam/FolderIAMMember
    refs:
      folder_id: yandex_resourcemanager_folder
      member: {to: yandex_iam_service_account, prefix: "serviceAccount:", ref_field: serviceAccountRef, selector_field: serviceAccountSelector}

  yandex_storage_bucket:
    kind: storage/Bucket
    lookup_id: "{attr:bucket}"
    refs:
      access_key: yandex_iam_service_account_static_access_key.access_key
      folder_id: yandex_resourcemanager_folder
      grant.id: yandex_iam_service_account
    no_late_init: [access_key]

  yandex_storage_object:
    kind: storage/Object
    refs:
      access_key: yandex_iam_service_account_static_access_key.access_key
      bucket: yandex_storage_bucket
    no_late_init: [access_key]

  yandex_vpc_address:
    kind: vpc/Address
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_vpc_default_security_group:
    kind: vpc/DefaultSecurityGroup
    refs:
      folder_id: yandex_resourcemanager_folder
      network_id: yandex_vpc_network

  yandex_vpc_gateway:
    kind: vpc/Gateway
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_vpc_network:
    kind: vpc/Network
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder

  yandex_vpc_route_table:
    kind: vpc/RouteTable
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      network_id: yandex_vpc_network
      static_route.gateway_id: yandex_vpc_gateway

  yandex_vpc_security_group:
    kind: vpc/SecurityGroup
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      network_id: yandex_vpc_network

  yandex_vpc_security_group_rule:
    kind: vpc/SecurityGroupRule
    refs:
      security_group_binding: yandex_vpc_security_group
      security_group_id: yandex_vpc_security_group

  yandex_vpc_subnet:
    kind: vpc/Subnet
    lookup_by: [name, folder_id]
    refs:
      folder_id: yandex_resourcemanager_folder
      network_id: yandex_vpc_network

  yandex_ydb_database_dedicated:
    kind: ydb/DatabaseDedicated
    refs:
      folder_id: yandex_resourcemanager_folder
      network_id: yandex_vpc_network
      subnet_ids: yandex_vpc_subnet

  yandex_ydb_database_serverless:
    kind: ydb/DatabaseServerless
    refs:
      folder_id: yandex_resourcemanager_folder
