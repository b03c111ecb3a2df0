# The key holds a token, an authorized key as `yc iam key create` writes it, or JSON such as {"token": "..."}.
apiVersion: v1
kind: Secret
metadata:
  name: demo-yandex
  namespace: default
stringData:
  credentials: t1.your.token
---
apiVersion: yandex-cloud.jet.crossplane.io/v1beta1
kind: ProviderConfig
metadata:
  name: demo
spec:
  credentials:
    cloudId: your-cloud
    folderId: your-folder
    source: Secret
    secretRef:
      name: demo-yandex
      namespace: default
      key: credentials
