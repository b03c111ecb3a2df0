{{- /* Mistakes that the schema could refuse, but not explain. */}}
{{- range .Values.apiGroups }}
{{- if regexMatch `(^|\.)(k8s|kubernetes)\.io$` . }}
{{- fail (printf "apiGroups has %s, a group of Kubernetes itself: list only the groups of Trestle's CRDs" .) }}
{{- end }}
{{- end }}
{{- if has (int .Values.bridge.debugPort) (list 8080 8081) }}
{{- fail "the probes use ports 8080 and 8081: give bridge.debugPort another" }}
{{- end }}
{{- if and .Values.controller.takeOverCrds .Values.controller.externalCrds }}
{{- fail "controller.takeOverCrds writes CRDs, which controller.externalCrds forbids: turn one off" }}
{{- end }}
