apiVersion: azure.upbound.io/v1beta1
kind: ResourceGroup
metadata:
  name: demo
spec:
  forProvider:
    location: westeurope
    tags:
      team: platform
