# Sets of blocks with computed members.
- type: azurerm_application_gateway
  config:
    name: gateway
    resource_group_name: rg
    location: westeurope
    sku: [{name: Standard_v2, tier: Standard_v2, capacity: 1}]
    gateway_ip_configuration:
      - name: ip
        subnet_id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/other/subnets/gateway
    frontend_port: [&http {name: http, port: 80}, &alternative {name: alternative, port: 8080}]
    frontend_ip_configuration: [{name: private}]
    backend_address_pool: [&blue {name: blue, ip_addresses: [10.0.0.4, 10.0.0.5]}, &green {name: green}]
    backend_http_settings:
      - name: settings
        cookie_based_affinity: Disabled
        port: 80
        protocol: Http
        connection_draining: [{enabled: true, drain_timeout_sec: 30}]
    http_listener:
      - {name: listener, frontend_ip_configuration_name: private, frontend_port_name: http, protocol: Http}
    request_routing_rule:
      - name: rule
        priority: 10
        rule_type: Basic
        http_listener_name: listener
        backend_address_pool_name: blue
        backend_http_settings_name: settings
  cases:
    - {name: new, expect: create}
    - {name: unchanged, expect: no-op}
    - {name: items in another order, expect: no-op, config: {frontend_port: [*alternative, *http]}}
    - {name: an item given twice, expect: no-op, config: {frontend_port: [*http, *alternative, *http]}}
    - name: an inner set in another order
      expect: no-op
      config: {backend_address_pool: [*green, {name: blue, ip_addresses: [10.0.0.5, 10.0.0.4]}]}
    - {name: a change beside the sets, expect: update, config: {tags: {team: web}}}
    - {name: an item added, expect: update, config: {frontend_port: [*http, *alternative, {name: tls, port: 443}]}}
    - {name: an item removed, expect: update, config: {backend_address_pool: [*blue]}}
    - {name: an item changed, expect: update, config: {frontend_port: [*http, {name: alternative, port: 8081}]}}
    - name: an inner set changed
      expect: update
      config: {backend_address_pool: [*green, {name: blue, ip_addresses: [10.0.0.4]}]}
    - {name: an inner set removed, expect: update, config: {backend_address_pool: [*green, {name: blue}]}}
    - name: a block removed from an item
      expect: update
      config: {backend_http_settings: [{name: settings, cookie_based_affinity: Disabled, port: 80, protocol: Http}]}
    - {name: an item lost in the cloud, expect: update, state: {frontend_port: [{name: http, port: 80, id: http}]}}
    - {name: a member of a list block changed, expect: update, config: {sku: [{name: Standard_v2, tier: Standard_v2, capacity: 2}]}}
    - name: an ignored member of a list block
      expect: no-op
      config: {sku: [{name: Standard_v2, tier: Standard_v2, capacity: 2}]}
      ignore: ["sku[0].capacity"]
    - {name: an ignored set, expect: no-op, config: {backend_address_pool: [*blue]}, ignore: [backend_address_pool]}
    - name: an ignored set beside a change
      expect: update
      config: {backend_address_pool: [*blue], tags: {team: web}}
      ignore: [backend_address_pool]
    - {name: zones added, expect: replace, config: {zones: ["1", "2"]}}

# `subnet` is an attribute that is written as blocks.
- type: azurerm_virtual_network
  config:
    name: network
    resource_group_name: rg
    location: westeurope
    address_space: [10.0.0.0/16]
    flow_timeout_in_minutes: 10
    private_endpoint_vnet_policies: Basic
    dns_servers: [10.0.0.4, 10.0.0.5]
    tags: {team: web, city: "Z\u00fcrich"}
    subnet: [&front {name: front, address_prefixes: [10.0.1.0/24]}, &back {name: back, address_prefixes: [10.0.2.0/24]}]
  cases:
    - {name: new, expect: create}
    - {name: new with no subnets given, expect: create, config: {subnet: null}}
    - {name: unchanged, expect: no-op}
    - {name: subnets left out, expect: no-op, config: {subnet: null}}
    - {name: subnets emptied, expect: update, config: {subnet: []}}
    - {name: subnets in another order, expect: no-op, config: {subnet: [*back, *front]}}
    - {name: a subnet removed, expect: update, config: {subnet: [*front]}}
    - {name: a subnet changed, expect: update, config: {subnet: [*front, {name: back, address_prefixes: [10.0.3.0/24]}]}}
    - name: a subnet added with blocks of its own
      expect: update
      config:
        subnet:
          - *front
          - *back
          - name: apps
            address_prefixes: [10.0.3.0/24]
            delegation: [{name: apps, service_delegation: [{name: Microsoft.Web/serverFarms}]}]
    - {name: ignored subnets, expect: no-op, config: {subnet: []}, ignore: [subnet]}
    - {name: an optional field removed, expect: update, config: {flow_timeout_in_minutes: null}}
    - {name: a field with a default removed, expect: update, config: {private_endpoint_vnet_policies: null}}
    - {name: an optional computed field removed, expect: no-op, config: {dns_servers: null}}
    - {name: an optional computed field emptied, expect: update, config: {dns_servers: []}}
    - {name: a list in another order, expect: update, config: {dns_servers: [10.0.0.5, 10.0.0.4]}}
    - {name: a map removed, expect: update, config: {tags: null}}
    - {name: a map key removed, expect: update, config: {tags: {team: null}}}
    - {name: text in another Unicode form, expect: no-op, config: {tags: {city: "Zu\u0308rich"}}}
    - name: an ignored field with a default
      expect: no-op
      config: {private_endpoint_vnet_policies: null}
      ignore: [private_endpoint_vnet_policies]
    - {name: an ignored map key, expect: no-op, state: {tags: {owner: policy}}, ignore: ['tags["owner"]']}
    - {name: an attribute that the schema has dropped, expect: no-op, state: {retired: true}}
    - {name: another spelling of the location, expect: no-op, config: {location: West Europe}}
    - {name: renamed and moved, expect: replace, config: {name: other, location: northeurope}}
    - {name: an ignored move, expect: no-op, config: {location: northeurope}, ignore: [location]}

# Replace paths inside blocks.
- type: azurerm_kubernetes_cluster
  config:
    name: cluster
    resource_group_name: rg
    location: westeurope
    dns_prefix: cluster
    default_node_pool: [{name: system, vm_size: Standard_D2s_v5, node_count: 1}]
    identity: [{type: SystemAssigned}]
    network_profile: [{network_plugin: azure, service_cidr: 10.1.0.0/16, dns_service_ip: 10.1.0.10}]
  cases:
    - {name: new, expect: create}
    - {name: unchanged, expect: no-op}
    - {name: a computed member removed, expect: no-op, config: {default_node_pool: [{name: system, vm_size: Standard_D2s_v5}]}}
    - {name: a computed block removed, expect: no-op, config: {network_profile: null}}
    - name: another service network
      expect: replace
      config: {network_profile: [{network_plugin: azure, service_cidr: 10.2.0.0/16, dns_service_ip: 10.2.0.10}]}

# A float. 9223372036854775808 is 2^63, the first whole number that does not travel as an int64.
- type: azurerm_log_analytics_workspace
  config:
    name: logs
    resource_group_name: rg
    location: westeurope
    daily_quota_gb: 0.1
    allow_resource_only_permissions: true
    internet_ingestion_enabled: true
    internet_query_enabled: true
    local_authentication_enabled: true
  assume:
    id: /subscriptions/00000000-0000-0000-0000-000000000000/resourceGroups/rg/providers/Microsoft.OperationalInsights/workspaces/logs
    sku: PerGB2018
    retention_in_days: 30
    local_authentication_disabled: false
    workspace_id: workspace
  sensitive: [primary_shared_key, secondary_shared_key]
  cases:
    - {name: new with 0.1, expect: create}
    - {name: 0.1 unchanged, expect: no-op}
    - {name: 0.1 to the next float, expect: update, config: {daily_quota_gb: 0.10000000000000002}}
    - {name: 0.1 beside a change, expect: update, config: {retention_in_days: 60}}
    - {name: 0.1 to 0.5, expect: update, config: {daily_quota_gb: 0.5}}
    - {name: 2 written as 2.0, expect: no-op, config: {daily_quota_gb: 2.0}, state: {daily_quota_gb: 2}}
    - {name: new with 2^63, expect: create, config: {daily_quota_gb: 9223372036854775808}}
    - {name: 0.1 to 2^63, expect: update, config: {daily_quota_gb: 9223372036854775808}}
    - name: 2^63 unchanged
      expect: no-op
      config: {daily_quota_gb: 9223372036854775808}
      state: {daily_quota_gb: 9223372036854775808}
