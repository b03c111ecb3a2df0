# What a platform team has before it installs the chart: a strict namespace, and a mirror of providers.
apiVersion: v1
kind: Namespace
metadata:
  name: platform
  labels: {pod-security.kubernetes.io/enforce: restricted}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: mirror}
spec:
  accessModes: [ReadOnlyMany]
  capacity: {storage: 1Gi}
  claimRef: {namespace: platform, name: mirror}
  hostPath: {path: /var/lib/mirror, type: Directory}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: platform, name: mirror}
spec:
  accessModes: [ReadOnlyMany]
  resources: {requests: {storage: 1Gi}}
  volumeName: mirror
