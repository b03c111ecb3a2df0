{{- $providers := .Values.providers }}
{{- $required := dict }}
{{- $lock := "" }}
{{- range $providers.download }}
{{- /* A lock file must spell a source in lower case, and a registry may not. */}}
{{- $source := lower .source }}
{{- if hasKey $required (base $source) }}
{{- fail (printf "providers.download has two providers named %s: keep one, and give the other a release of its own" (base $source)) }}
{{- end }}
{{- $_ := set $required (base $source) (dict "source" $source "version" .version) }}
{{- if ne (empty .hashes) (empty (first $providers.download).hashes) }}
{{- fail "give hashes for every entry of providers.download, or for none" }}
{{- end }}
{{- if and .hashes (ne (len (splitList "/" .source)) 3) }}
{{- fail (printf "with hashes, give the source %s with its host, as your lock file spells it" .source) }}
{{- end }}
{{- if .hashes }}
{{- $lock = printf "%sprovider %q {\n  version = %q\n  hashes = %s\n}\n" $lock $source .version (toJson .hashes) }}
{{- end }}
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
