# Editing the Secret changes the role's password.
apiVersion: v1
kind: Secret
metadata:
  name: demo-password
stringData:
  password: first-password
---
apiVersion: postgresql.trestle.dev/v1alpha1
kind: Role
metadata:
  name: demo
spec:
  forProvider:
    name: demo
    login: true
    skipReassignOwned: true
    passwordSecretRef:
      name: demo-password
      key: password
