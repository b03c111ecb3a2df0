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
