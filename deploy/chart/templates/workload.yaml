apiVersion: apps/v1
kind: {{ ternary "StatefulSet" "Deployment" .Values.journal.persistent }}
metadata: {{- include "trestle.metadata" . | nindent 2 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {{- include "trestle.selector" . | nindent 6 }}
  {{- if .Values.journal.persistent }}
  serviceName: {{ include "trestle.name" . }}
  podManagementPolicy: Parallel
  volumeClaimTemplates:
    - metadata: {name: journal}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: {{ .Values.journal.size | quote }}}}
        {{- with .Values.journal.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
  {{- else }}
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  {{- end }}
  template: {{- include "trestle.pod" . | nindent 4 }}
{{- if .Values.podDisruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "trestle.metadata" . | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "trestle.selector" . | nindent 6 }}
{{- end }}
