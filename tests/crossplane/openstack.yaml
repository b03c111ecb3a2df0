# Two kinds of crossplane-contrib/provider-openstack, the upjet provider that the tests move from.
format: 1
provider: openstack
global_ids: true
api:
  group: openstack.crossplane.io
  namespaced_group: openstack.m.crossplane.io
  version: v1alpha1
  max_one_as: object
resources:
  openstack_networking_network_v2: {kind: networking/NetworkV2, plural: networkv2s}
  openstack_networking_router_v2: {kind: networking/RouterV2, plural: routerv2s}
provider_config:
  version: v1beta1
  sources:
    Secret: {}
  credentials:
    keys:
      auth_url: auth_url
      password: password
      region: region
      tenant_id: tenant_id
      user_domain_name: user_domain_name
      user_name: user_name
