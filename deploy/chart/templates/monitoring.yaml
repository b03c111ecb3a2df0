{{- if .Values.podMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "trestle.metadata" . | nindent 2 }}
    {{- with .Values.podMonitor.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{- include "trestle.selector" . | nindent 6 }}
  podMetricsEndpoints:
    - port: http
    - port: bridge-http
{{- end }}
{{- if .Values.alerts.enabled }}
{{- $pods := printf "namespace=%q, pod=~%q" .Release.Namespace (printf "%s-.*" (include "trestle.name" .)) }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "trestle.metadata" . | nindent 2 }}
    {{- with .Values.alerts.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  groups:
    - name: trestle
      rules:
        - alert: TrestleHasNoLeader
          expr: absent(trestle_leader{ {{- $pods -}} } == 1)
          for: 5m
          labels: {severity: critical}
          annotations: {summary: "No controller leads, so nothing is reconciled."}
        - alert: TrestleObjectsStalled
          expr: sum by (gvk, reason) (trestle_stalled_objects{ {{- $pods -}} }) > 0
          for: 15m
          labels: {severity: warning}
          annotations: {summary: "Objects need a person. Their Stalled condition says what to do."}
        - alert: TrestleObjectsOutOfSync
          expr: sum by (gvk) (crossplane_managed_resource_exists{ {{- $pods -}} } - crossplane_managed_resource_synced{ {{- $pods -}} }) > 0
          for: 2h
          labels: {severity: warning}
          annotations: {summary: "Objects have not been Synced for two hours."}
        - alert: TrestleProviderCrashing
          expr: sum by (provider) (increase(trestle_provider_restarts_total{ {{- $pods -}} }[30m])) > 2
          labels: {severity: warning}
          annotations: {summary: "A provider keeps crashing. Look for objects with the reason ProviderCrashed."}
        - alert: TrestleFallingBehind
          expr: sum(trestle_queue_depth{ {{- $pods -}} }) > 100
          for: 30m
          labels: {severity: warning}
          annotations: {summary: "Passes are due faster than they run. Lengthen the poll, or shard."}
{{- end }}
{{- if (.Values.dashboard).enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "trestle.name" . }}-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "trestle.labels" . | nindent 4 }}
    {{- with .Values.dashboard.labels }}{{ toYaml . | nindent 4 }}{{ end }}
data:
  trestle.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
