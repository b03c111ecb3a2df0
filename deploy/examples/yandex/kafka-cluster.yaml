apiVersion: mdb.yandex-cloud.jet.crossplane.io/v1alpha1
kind: KafkaCluster
metadata:
  name: demo
spec:
  providerConfigRef:
    name: demo
  forProvider:
    name: demo
    networkId: your-network
    config:
      - version: "3.6"
        zones: [ru-central1-a]
        kafka:
          - resources:
              - {resourcePresetId: s2.micro, diskTypeId: network-ssd, diskSize: 16}
