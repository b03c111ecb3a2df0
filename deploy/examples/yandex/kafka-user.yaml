# Editing the Secret changes the user's password.
apiVersion: v1
kind: Secret
metadata:
  name: demo-kafka-password
  namespace: default
stringData:
  password: first-password
---
apiVersion: mdb.yandex-cloud.jet.crossplane.io/v1alpha1
kind: KafkaUser
metadata:
  name: demo
spec:
  managementPolicies: [Observe, Create, Update, Delete, LateInitialize]
  providerConfigRef:
    name: demo
  forProvider:
    clusterId: your-cluster
    name: demo
    passwordSecretRef:
      name: demo-kafka-password
      namespace: default
      key: password
    permission:
      - topicName: orders
        role: ACCESS_ROLE_PRODUCER
      - topicName: orders
        role: ACCESS_ROLE_CONSUMER
