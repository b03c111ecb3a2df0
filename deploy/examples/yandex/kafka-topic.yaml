apiVersion: mdb.yandex-cloud.jet.crossplane.io/v1alpha1
kind: KafkaTopic
metadata:
  name: demo-orders
spec:
  providerConfigRef:
    name: demo
  forProvider:
    clusterId: your-cluster
    name: orders
    partitions: 6
    replicationFactor: 3
    topicConfig:
      - cleanupPolicy: CLEANUP_POLICY_DELETE
        retentionMs: "604800000"
