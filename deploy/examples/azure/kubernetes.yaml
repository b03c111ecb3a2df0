apiVersion: network.azure.upbound.io/v1beta2
kind: Subnet
metadata:
  name: demo-nodes
  labels:
    nodes-of: demo
spec:
  forProvider:
    resourceGroupNameRef: {name: demo}
    virtualNetworkNameRef: {name: demo}
    addressPrefixes: [10.0.0.0/22]
---
apiVersion: containerservice.azure.upbound.io/v1beta2
kind: KubernetesCluster
metadata:
  name: demo
spec:
  forProvider:
    resourceGroupNameRef: {name: demo}
    location: westeurope
    dnsPrefix: demo
    oidcIssuerEnabled: true
    workloadIdentityEnabled: true
    defaultNodePool:
      name: system
      vmSize: Standard_D2s_v5
      nodeCount: 1
      vnetSubnetIdSelector:
        matchLabels: {nodes-of: demo}
    identity:
      type: UserAssigned
      identityIdsRefs:
        - name: demo
  writeConnectionSecretToRef:
    namespace: default
    name: demo-kubeconfig
