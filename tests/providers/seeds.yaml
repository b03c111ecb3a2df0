# For each type with a lookup_by: where its fake keeps one, and the fields without which its data source fails.
# `id` is the ID to import, where that is not the fake's own. `findable: false` is for a search that the fake lacks.

pagerduty_escalation_policy: {path: /escalation_policies, list: escalation_policies}
pagerduty_incident_custom_field: {path: /incidents/custom_fields, list: fields, fields: {data_type: string, field_type: single_value}}
pagerduty_incident_type: {path: /incidents/types, list: incident_types}
pagerduty_schedule: {path: /schedules, list: schedules}
pagerduty_service: {path: /services, list: services}
pagerduty_service_custom_field: {path: /services/custom_fields, list: fields}
pagerduty_tag: {path: /tags, list: tags}
pagerduty_team: {path: /teams, list: teams}
pagerduty_user: {path: /users, list: users}

yandex_alb_backend_group: {service: apploadbalancer.v1.BackendGroupService}
yandex_alb_http_router: {service: apploadbalancer.v1.HttpRouterService}
yandex_alb_load_balancer: {service: apploadbalancer.v1.LoadBalancerService, fields: {allocation_policy: {}}}
yandex_alb_target_group: {service: apploadbalancer.v1.TargetGroupService}
yandex_compute_disk_placement_group: {service: compute.v1.DiskPlacementGroupService}
yandex_compute_filesystem: {service: compute.v1.FilesystemService}
yandex_compute_gpu_cluster: {service: compute.v1.GpuClusterService}
yandex_compute_instance:
  service: compute.v1.InstanceService
  fields:
    metadata_options: {}
    network_settings: {}
    placement_policy: {}
    resources: {}
    scheduling_policy: {}
yandex_compute_placement_group: {service: compute.v1.PlacementGroupService}
yandex_compute_snapshot_schedule: {service: compute.v1.SnapshotScheduleService}
yandex_container_repository: {service: containerregistry.v1.RepositoryService, findable: false}
yandex_dns_zone: {service: dns.v1.DnsZoneService}
yandex_iam_service_account: {service: iam.v1.ServiceAccountService}
yandex_kubernetes_cluster:
  service: k8s.v1.ClusterService
  fields:
    ip_allocation_policy: {}
    master_spec: {zonal_master: {}, version_info: {}, maintenance_policy: {}}
yandex_lb_network_load_balancer:
  service: loadbalancer.v1.NetworkLoadBalancerService
  fields:
    type: EXTERNAL
yandex_lb_target_group: {service: loadbalancer.v1.TargetGroupService}
yandex_mdb_clickhouse_cluster:
  service: mdb.clickhouse.v1.ClusterService
  fields:
    config_spec:
      backup_retain_period_days: 7
      backup_window_start: {}
      clickhouse: {resources: {}, config: {merge_tree: {}, kafka: {}, rabbitmq: {}}}
      zookeeper: {resources: {}}
    maintenance_window: {anytime: {}}
yandex_mdb_elasticsearch_cluster:
  service: mdb.elasticsearch.v1.ClusterService
  fields:
    config_spec: {elasticsearch: {data_node: {resources: {}}}}
    maintenance_window: {anytime: {}}
yandex_mdb_kafka_cluster:
  service: mdb.kafka.v1.ClusterService
  fields:
    config_spec: {version: "3.6", kafka: {resources: {}}}
yandex_mdb_mongodb_cluster:
  service: mdb.mongodb.v1.ClusterService
  fields:
    config_spec:
      version: "6.0"
      access: {}
      backup_retain_period_days: 7
      backup_window_start: {}
      mongodb_config: {mongod: {resources: {}, config: {}}}
      performance_diagnostics: {}
    maintenance_window: {anytime: {}}
yandex_mdb_mongodb_database: {service: mdb.mongodb.v1.DatabaseService, id: "elsewhere:sought"}
yandex_mdb_mongodb_user: {service: mdb.mongodb.v1.UserService, id: "elsewhere:sought"}
yandex_mdb_mysql_cluster:
  service: mdb.mysql.v1.ClusterService
  fields:
    config_spec: {version: "8.0", resources: {}, backup_retain_period_days: 7}
    maintenance_window: {anytime: {}}
yandex_mdb_postgresql_cluster:
  service: mdb.postgresql.v1.ClusterService
  fields:
    config_spec: {version: "15", resources: {}, backup_retain_period_days: 7}
    # With no master, the data source waits two minutes for one.
    host_specs: [{name: only, role: MASTER}]
    maintenance_window: {anytime: {}}
yandex_mdb_redis_cluster:
  service: mdb.redis.v1.ClusterService
  fields:
    config_spec: {version: "7.2", resources: {}, redis: {}}
    maintenance_window: {anytime: {}}
yandex_organizationmanager_group: {service: organizationmanager.v1.GroupService}
yandex_organizationmanager_saml_federation: {service: organizationmanager.v1.saml.FederationService}
yandex_resourcemanager_folder: {service: resourcemanager.v1.FolderService}
yandex_vpc_address: {service: vpc.v1.AddressService}
yandex_vpc_gateway: {service: vpc.v1.GatewayService}
yandex_vpc_network: {service: vpc.v1.NetworkService}
yandex_vpc_route_table: {service: vpc.v1.RouteTableService}
yandex_vpc_security_group: {service: vpc.v1.SecurityGroupService}
yandex_vpc_subnet: {service: vpc.v1.SubnetService}
