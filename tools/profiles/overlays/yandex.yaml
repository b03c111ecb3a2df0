default: IdentifierFromProvider
extractors:
  ExtractSpecName: {to: .name}
  ServiceAccountRefValue: {prefix: "serviceAccount:"}
  ExtractAccessKey: {to: .access_key}
  ExtractComputeIP: {to: .network_interface.0.ip_address}

resources:
  yandex_alb_backend_group:
    lookup_by: [name, folder_id]
  yandex_alb_http_router:
    lookup_by: [name, folder_id]
  yandex_alb_load_balancer:
    lookup_by: [name, folder_id]
  yandex_alb_target_group:
    lookup_by: [name, folder_id]
  yandex_alb_virtual_host:
    lookup_id: "{attr:http_router_id}/{attr:name}"
  yandex_compute_disk_placement_group:
    lookup_by: [name, folder_id]
  yandex_compute_filesystem:
    lookup_by: [name, folder_id]
  yandex_compute_gpu_cluster:
    lookup_by: [name, folder_id]
  yandex_compute_instance:
    lookup_by: [name, folder_id]
    connection_keys:
      external_ip: "{attr:network_interface.0.nat_ip_address}"
      fqdn: "{attr:fqdn}"
      internal_ip: "{attr:network_interface.0.ip_address}"
  yandex_compute_placement_group:
    lookup_by: [name, folder_id]
  yandex_compute_snapshot_schedule:
    lookup_by: [name, folder_id]
  yandex_container_repository:
    lookup_by:
      attributes: [name]
      not_found: "Repository by name: .*code = NotFound"
  yandex_dns_recordset:
    lookup_id: "{attr:zone_id}/{attr:name}/{attr:type}"
  yandex_dns_zone:
    lookup_by: [name, folder_id]
  yandex_iam_service_account:
    lookup_by: [name, folder_id]
  yandex_iam_service_account_key:
    connection_keys:
      service_account_key: "{{\"id\": {attr:id|json}, \"service_account_id\": {attr:service_account_id|json}, \"created_at\": {attr:created_at|json}, \"key_algorithm\": {attr:key_algorithm|json}, \"public_key\": {attr:public_key|json}, \"private_key\": {attr:private_key|json}}}"
  yandex_iam_service_account_static_access_key:
    connection_keys:
      attribute.access_key: "{attr:access_key}"
      attribute.id: "{attr:id}"
  yandex_kubernetes_cluster:
    lookup_by: [name, folder_id]
    connection_keys:
      cluster_ca_certificate: "{attr:master.0.cluster_ca_certificate}"
      endpoint: "{attr:master.0.external_v4_endpoint}"
      internal_endpoint: "{attr:master.0.internal_v4_endpoint}"
      kubeconfig: "apiVersion: v1\nkind: Config\ncurrent-context: {attr:name|json}\ncontexts:\n  - name: {attr:name|json}\n    context:\n      cluster: {attr:name|json}\n      user: {attr:name|json}\nclusters:\n  - name: {attr:name|json}\n    cluster:\n      server: {attr:master.0.external_v4_endpoint}\n      certificate-authority-data: {attr:master.0.cluster_ca_certificate|base64}\nusers:\n  - name: {attr:name|json}\n    user:\n      exec:\n        apiVersion: client.authentication.k8s.io/v1beta1\n        command: yc\n        args: [managed-kubernetes, create-token, --cluster-name={attr:name}]\n"
  yandex_lb_network_load_balancer:
    lookup_by: [name, folder_id]
  yandex_lb_target_group:
    lookup_by: [name, folder_id]
  yandex_mdb_clickhouse_cluster:
    lookup_by: [name, folder_id]
  yandex_mdb_elasticsearch_cluster:
    lookup_by: [name, folder_id]
    connection_keys:
      "attribute.fqdn.{index:host}.name": {value: "{attr:host.fqdn}", each: [host]}
      "attribute.host.{index:host}.name": {value: "{attr:host.name}", each: [host]}
      attribute.id: "{attr:id}"
  yandex_mdb_kafka_cluster:
    lookup_by: [name, folder_id]
    connection_keys:
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.name}", each: [host]}
  yandex_mdb_kafka_connector:
    lookup_id: "{attr:cluster_id}:{attr:name}"
  yandex_mdb_kafka_topic:
    lookup_id: "{attr:cluster_id}:{attr:name}"
  yandex_mdb_kafka_user:
    lookup_id: "{attr:cluster_id}:{attr:name}"
  yandex_mdb_mongodb_cluster:
    lookup_by: [name, folder_id]
    connection_keys:
      "attribute.database.{index:database}.name": {value: "{attr:database.name}", each: [database]}
      "attribute.host.{index:host}.name": {value: "{attr:host.name}", each: [host]}
      "attribute.user.{index:user}.name": {value: "{attr:user.name}", each: [user]}
      "connection-string.{attr:user.name}.{attr:database.name}": {value: "mongodb://{attr:user.name}:{attr:user.password}@{attr:host.*.name}/{attr:database.name}", each: [user, database]}
  # Not lookup_id, since the importer fails for one that does not exist.
  yandex_mdb_mongodb_database:
    lookup_by:
      attributes: [name, cluster_id]
      not_found: "get MongoDB database:.*code = NotFound"
  # Not lookup_id, since the importer fails for one that does not exist.
  yandex_mdb_mongodb_user:
    lookup_by:
      attributes: [name, cluster_id]
      not_found: "get MongoDB user:.*code = NotFound"
  yandex_mdb_mysql_cluster:
    lookup_by: [name, folder_id]
    connection_keys:
      "attribute.database.{index:database}.name": {value: "{attr:database.name}", each: [database]}
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.fqdn}", each: [host]}
      "attribute.user.{index:user}.name": {value: "{attr:user.name}", each: [user]}
      "connection-string.{attr:user.name}.{attr:database.name}.{attr:host.fqdn}": {value: "mysql://{attr:user.name}:{attr:user.password}@{attr:host.fqdn}/{attr:database.name}", each: [user, database, host]}
  yandex_mdb_mysql_database:
    lookup_id: "{attr:cluster_id}:{attr:name}"
  yandex_mdb_mysql_user:
    lookup_id: "{attr:cluster_id}:{attr:name}"
  yandex_mdb_postgresql_cluster:
    lookup_by: [name, folder_id]
    connection_keys:
      "attribute.database.{index:database}.name": {value: "{attr:database.name}", each: [database]}
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.fqdn}", each: [host]}
      "attribute.user.{index:user}.name": {value: "{attr:user.name}", each: [user]}
      "connection-string.{attr:user.name}.{attr:database.name}": {value: "host={attr:host.*.fqdn} port=6432 sslmode=verify-full dbname={attr:database.name} user={attr:user.name} target_session_attrs=read-write password={attr:user.password}", each: [user, database]}
  yandex_mdb_postgresql_database:
    lookup_id: "{attr:cluster_id}:{attr:name}"
  yandex_mdb_postgresql_user:
    lookup_id: "{attr:cluster_id}:{attr:name}"
  yandex_mdb_redis_cluster:
    lookup_by: [name, folder_id]
    connection_keys:
      "attribute.host.{index:host}.fqdn": {value: "{attr:host.fqdn}", each: [host]}
  yandex_organizationmanager_group:
    lookup_by: [name, organization_id]
  yandex_organizationmanager_saml_federation:
    lookup_by: [name, organization_id]
  yandex_resourcemanager_folder:
    lookup_by: [name, cloud_id]
  yandex_storage_bucket:
    lookup_id: "{attr:bucket}"
  yandex_vpc_address:
    lookup_by: [name, folder_id]
  yandex_vpc_gateway:
    lookup_by: [name, folder_id]
  yandex_vpc_network:
    lookup_by: [name, folder_id]
  yandex_vpc_route_table:
    lookup_by: [name, folder_id]
  yandex_vpc_security_group:
    lookup_by: [name, folder_id]
  yandex_vpc_subnet:
    lookup_by: [name, folder_id]
  # No lookup_by: the data source searches the ProviderConfig's folder, which need not be the cluster's.
  yandex_kubernetes_node_group: {}
