# What each service adds to a request, where the provider needs it. Paths and fields are spelled as in the request.
#
#   copies  to: from, for a value that a resource shows under another name
#   hides   secrets that the resource has a field for, and that the cloud leaves empty
#   fills   defaults, with {id}, {name} and {index}. They are merged in, but `or` stands only for an empty value,
#           `each` applies to every item of a list, and `field?` only if the field is there.

iam.v1.awscompatibility.AccessKeyService:
  fills: {key_id: "access-{id}"}

mdb.kafka.v1.ClusterService:
  fills:
    config_spec: {brokers_count: 1}
    maintenance_window: {or: {anytime: {}}}
    hosts: [{name: "broker.{id}.mdb.invalid", cluster_id: "{id}", zone_id: ru-central1-a, role: KAFKA, health: ALIVE}]

mdb.clickhouse.v1.ClusterService:
  fills:
    host_specs: &hosts {each: {name: "host{index}.{id}.mdb.invalid", cluster_id: "{id}", shard_name: shard1}}
    shards: [{name: shard1, cluster_id: "{id}", config: {clickhouse: {weight: 100, resources: {}}}}]

mdb.elasticsearch.v1.ClusterService:
  fills:
    host_specs: *hosts

mdb.mongodb.v1.ClusterService:
  copies: {config_spec.mongodb_config: config_spec.mongodb}
  fills:
    host_specs: *hosts

mdb.mysql.v1.ClusterService:
  fills:
    config_spec: {backup_retain_period_days: 7}
    host_specs: &masters {each: {name: "host{index}.{id}.mdb.invalid", cluster_id: "{id}", role: MASTER}}

mdb.postgresql.v1.ClusterService:
  fills:
    host_specs: *masters

mdb.redis.v1.ClusterService:
  fills:
    host_specs: *hosts

compute.v1.DiskService:
  copies: {source_image_id: image_id, source_snapshot_id: snapshot_id}
  fills: {disk_placement_policy: {}}

compute.v1.SnapshotService:
  copies: {source_disk_id: disk_id}

compute.v1.InstanceService:
  fills:
    fqdn: "{id}.auto.internal"
    scheduling_policy: {}
    network_settings: {type: STANDARD}
    placement_policy: {}
    network_interface_specs: {each: {index: "{index}", "primary_v4_address_spec?": {address: "10.0.0.1{index}"}}}

datatransfer.v1.EndpointService:
  hides: [settings.postgres_source.password, settings.postgres_target.password]

datatransfer.v1.TransferService:
  copies: {source.id: source_id, target.id: target_id}

k8s.v1.ClusterService:
  copies: {master_spec.version_info.current_version: master_spec.version}
  fills:
    master_spec:
      endpoints: {internal_v4_endpoint: "https://internal.{id}.invalid", external_v4_endpoint: "https://{id}.invalid"}
      master_auth: {cluster_ca_certificate: "certificate of {id}"}

k8s.v1.NodeGroupService:
  copies: {version_info.current_version: version}

ydb.v1.DatabaseService:
  fills: {endpoint: "grpcs://ydb.invalid:2135/?database=/ru-central1/{id}"}
