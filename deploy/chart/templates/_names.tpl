{{- define "trestle.name" -}}
{{- if contains "trestle" .Release.Name }}{{ .Release.Name | trunc 52 }}{{ else }}{{ printf "trestle-%s" .Release.Name | trunc 52 | trimSuffix "-" }}{{ end }}
{{- end }}

{{/* Cluster-wide names carry the namespace, so that releases of one name do not meet. */}}
{{- define "trestle.clusterName" -}}
{{ include "trestle.name" . }}:{{ .Release.Namespace }}
{{- end }}

{{- define "trestle.selector" -}}
app.kubernetes.io/name: trestle
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "trestle.labels" -}}
{{ include "trestle.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{- define "trestle.metadata" -}}
name: {{ include "trestle.name" . }}
namespace: {{ .Release.Namespace | quote }}
labels: {{- include "trestle.labels" . | nindent 2 }}
{{- end }}
