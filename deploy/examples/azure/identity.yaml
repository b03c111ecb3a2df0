# Azure's ID for an identity is its external name, so its own name is in forProvider.
apiVersion: managedidentity.azure.upbound.io/v1beta1
kind: UserAssignedIdentity
metadata:
  name: demo
spec:
  forProvider:
    name: demo
    resourceGroupNameRef: {name: demo}
    location: westeurope
---
apiVersion: managedidentity.azure.upbound.io/v1beta1
kind: FederatedIdentityCredential
metadata:
  name: demo
spec:
  forProvider:
    userAssignedIdentityIdRef: {name: demo}
    audience: [api://AzureADTokenExchange]
    issuer: https://issuer.example.com/
    subject: system:serviceaccount:default:app
