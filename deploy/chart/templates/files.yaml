{{- $providers := .Values.providers }}
{{- $required := dict }}
{{- $lock := "" }}
{{- range $providers.download }}
{{- $_ := set $required (base .source) (dict "source" .source "version" .version) }}
{{- if ne (empty .hashes) (empty (first $providers.download).hashes) }}
{{- fail "give hashes for every entry of providers.download, or for none" }}
{{- end }}
{{- if and .hashes (ne (len (splitList "/" .source)) 3) }}
{{- fail (printf "with hashes, give the source %s with its host, as your lock file spells it" .source) }}
{{- end }}
{{- $lock = printf "%sprovider %q {\n  version = %q\n  hashes = %s\n}\n" $lock .source .version (toJson (.hashes | default list)) }}
{{- end }}
{{- $tofurc := "" }}
{{- if and $providers.mirror.url $providers.mirror.volume }}
{{- fail "give providers.mirror.url or providers.mirror.volume, not both" }}
{{- else if $providers.mirror.url }}
{{- $tofurc = printf "provider_installation {\n  network_mirror {\n    url = %q\n  }\n}\n" $providers.mirror.url }}
{{- else if $providers.mirror.volume }}
{{- $tofurc = "provider_installation {\n  filesystem_mirror {\n    path = \"/mirror\"\n  }\n}\n" }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "trestle.metadata" . | nindent 2 }}
data:
  providers.tf.json: {{ dict "terraform" (dict "required_providers" $required) | toJson | quote }}
  lock.hcl: {{ quote $lock }}
  tofurc: {{ quote $tofurc }}
  {{- range $name, $text := .Values.profiles }}
  {{ printf "profile-%s" $name | quote }}: {{ quote $text }}
  {{- end }}
