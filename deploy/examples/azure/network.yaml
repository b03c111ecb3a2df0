apiVersion: network.azure.upbound.io/v1beta2
kind: VirtualNetwork
metadata:
  name: demo
spec:
  forProvider:
    resourceGroupNameRef: {name: demo}
    location: westeurope
    addressSpace: [10.0.0.0/16]
---
apiVersion: network.azure.upbound.io/v1beta2
kind: Subnet
metadata:
  name: demo
spec:
  forProvider:
    resourceGroupNameRef: {name: demo}
    virtualNetworkNameRef: {name: demo}
    addressPrefixes: [10.0.4.0/24]
---
apiVersion: network.azure.upbound.io/v1beta1
kind: PublicIP
metadata:
  name: demo
spec:
  forProvider:
    resourceGroupNameRef: {name: demo}
    location: westeurope
    allocationMethod: Static
