resourceTypes:
  - yandex_mdb_kafka_*
  - yandex_vpc_network
  - yandex_vpc_subnet
  - yandex_vpc_security_group
  - yandex_resourcemanager_folder
apiGroups:
  - yandex-cloud.jet.crossplane.io
  - yandex-cloud.m.jet.crossplane.io
  - mdb.yandex-cloud.jet.crossplane.io
  - mdb.yandex-cloud.m.jet.crossplane.io
  - resourcemanager.yandex-cloud.jet.crossplane.io
  - resourcemanager.yandex-cloud.m.jet.crossplane.io
  - vpc.yandex-cloud.jet.crossplane.io
  - vpc.yandex-cloud.m.jet.crossplane.io
providers:
  download:
    - source: yandex-cloud/yandex
      version: 0.150.0
bridge:
  env:
    # Later versions otherwise send the token to a version-check service.
    - {name: YC_TERRAFORM_INITIALIZATION_SILENCE, value: "true"}
