{{- $name := include "trestle.name" . }}
{{- $clusterName := include "trestle.clusterName" . }}
{{- $groups := toJson .Values.apiGroups }}
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "trestle.metadata" . | nindent 2 }}
  annotations: {{ toJson .Values.serviceAccount.annotations }}
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $clusterName }}
  labels: {{- include "trestle.labels" . | nindent 4 }}
rules:
  # It patches finalizers and annotations. It neither creates nor deletes an object.
  - {apiGroups: {{ $groups }}, resources: ["*"], verbs: [get, list, watch, patch]}
  - {apiGroups: {{ $groups }}, resources: ["*/status"], verbs: [update]}
  - {apiGroups: [apiextensions.k8s.io], resources: [customresourcedefinitions], verbs: {{ .Values.controller.externalCrds | default false | ternary "[get, list, watch]" "[get, create, patch]" }}}
  # Inputs, credentials and connection Secrets may be in any namespace.
  - {apiGroups: [""], resources: [secrets], verbs: [get, list, watch, create, update]}
  # What valuesFrom and dependsOn name.
  - {apiGroups: [""], resources: [configmaps], verbs: [get, list, watch]}
  {{- with .Values.sourceGroups }}
  - {apiGroups: {{ toJson . }}, resources: ["*"], verbs: [get, list, watch]}
  {{- end }}
  - {apiGroups: [""], resources: [events], verbs: [get, create, patch]}
  # To see that a namespace is being deleted.
  - {apiGroups: [""], resources: [namespaces], verbs: [get]}
  {{- if .Values.controller.takeOverCrds }}
  # To see that Crossplane has let go of a CRD.
  - {apiGroups: [apiextensions.crossplane.io], resources: [managedresourcedefinitions], verbs: [get]}
  - {apiGroups: [pkg.crossplane.io], resources: [providerrevisions], verbs: [list]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $clusterName }}
  labels: {{- include "trestle.labels" . | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: {{ quote $clusterName }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "trestle.metadata" . | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [secrets], verbs: [delete]}
  - {apiGroups: [""], resources: [pods], verbs: [get]}
  - {apiGroups: [coordination.k8s.io], resources: [leases], verbs: [get, create, update]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {{- include "trestle.metadata" . | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ quote .Release.Namespace }}}
{{- if .Values.rbac.aggregate }}
{{- $read := list "get" "list" "watch" }}
{{- $write := concat $read (list "create" "update" "patch" "delete" "deletecollection") }}
{{- /* Kubernetes' admin role includes its edit role, and Crossplane's does not. */}}
{{- $labels := dict
  "view" (list "rbac.authorization.k8s.io/aggregate-to-view" "rbac.crossplane.io/aggregate-to-view")
  "edit" (list "rbac.authorization.k8s.io/aggregate-to-edit" "rbac.crossplane.io/aggregate-to-edit" "rbac.crossplane.io/aggregate-to-admin")
  "crossplane" (list "rbac.crossplane.io/aggregate-to-crossplane") }}
{{- range $role := list "view" "edit" "crossplane" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $clusterName }}:{{ $role }}
  labels:
    {{- include "trestle.labels" $ | nindent 4 }}
    {{- range get $labels $role }}
    {{ . }}: "true"
    {{- end }}
rules:
  - {apiGroups: {{ $groups }}, resources: ["*"], verbs: {{ ternary $read $write (eq $role "view") | toJson }}}
{{- end }}
{{- end }}
