# The rights that Crossplane 2.3's RBAC manager gives a package with safe-start. `make test-peers` lets it do so itself.
apiVersion: v1
kind: Namespace
metadata: {name: crossplane-system}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: provider-trestle, namespace: crossplane-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: provider-trestle}
rules:
  - apiGroups: [restapi.trestle.dev]
    resources:
      [objects, objects/status, providerconfigs, providerconfigs/status, clusterproviderconfigs, clusterproviderconfigs/status]
    verbs: [get, list, watch, update, patch, create]
  - {apiGroups: [restapi.trestle.dev], resources: ["*/finalizers"], verbs: [update]}
  - {apiGroups: ["", coordination.k8s.io], resources: [secrets, configmaps, events, leases], verbs: ["*"]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: [get, list, watch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: provider-trestle}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: provider-trestle}
subjects:
  - {kind: ServiceAccount, name: provider-trestle, namespace: crossplane-system}
