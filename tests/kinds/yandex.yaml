# survey.rs says what each key means.
folder: crossplane-provider-yc
namespaces: [crossplane-system]

placeholders:
  ${data.cloudId}: fake-cloud
  ${data.folderId}: fake-folder
  ${data.ip1}: 10.0.0.11
  ${data.ip2}: 10.0.0.12
  <registry-id>: fake-registry
  fd80bm0rh4rkepi5ksdi: fake-image
  some_federation_id: fake-federation

overlays:
  # The provider knows no such setting.
  mdb/PostgresqlCluster/example-pg:
    - {op: remove, path: /spec/forProvider/config/0/postgresqlConfig/vacuum_cleanup_index_scale_factor}
  # Server-side apply refuses a null list.
  mdb/PostgresqlUser/pg-user1:
    - {op: remove, path: /spec/forProvider/permission}
  # These two import the account's own cloud and folder, and the run begins with a create.
  resourcemanager/Cloud/cloud1:
    - {op: remove, path: /metadata/annotations}
    - {op: add, path: /spec/forProvider/name, value: second}
  resourcemanager/Folder/example-folder:
    - {op: remove, path: /metadata/annotations}
    - {op: remove, path: /spec/managementPolicy}

additions:
  - apiVersion: compute.yandex-cloud.jet.crossplane.io/v1alpha1
    kind: GpuCluster
    metadata: {name: training}
    spec:
      forProvider: {name: training, interconnectType: infiniband, zone: ru-central1-a}
  - apiVersion: iam.yandex-cloud.jet.crossplane.io/v1alpha1
    kind: GroupIAMMember
    metadata: {name: group-viewer}
    spec:
      forProvider: {groupId: fake-group, role: viewer, serviceAccountRef: {name: example-sa}}
  - apiVersion: kms.yandex-cloud.jet.crossplane.io/v1alpha1
    kind: SymmetricKeyIAMBinding
    metadata: {name: key-viewers}
    spec:
      forProvider: {symmetricKeyId: fake-key, role: viewer, members: ["userAccount:somebody"]}
  - apiVersion: v1
    kind: Secret
    metadata: {name: search}
    stringData: {password: search-password}
  - apiVersion: mdb.yandex-cloud.jet.crossplane.io/v1alpha1
    kind: ElasticsearchCluster
    metadata: {name: search}
    spec:
      forProvider:
        name: search
        environment: PRESTABLE
        networkIdRef: {name: example-net}
        config:
          - adminPasswordSecretRef: {namespace: default, name: search, key: password}
            dataNode: [{resources: [{resourcePresetId: s2.micro, diskTypeId: network-ssd, diskSize: 16}]}]
        host: [{name: node, type: DATA_NODE, zone: ru-central1-a, subnetIdRef: {name: example-subnet-a}}]

inseparable: [vpc/DefaultSecurityGroup]

floor: 60
required: [vpc/, iam/, kubernetes/, mdb/, ydb/]
failures: []
