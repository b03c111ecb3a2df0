{{- define "trestle.image" -}}
image: {{ printf "%s:%s" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
imagePullPolicy: {{ .Values.image.pullPolicy }}
{{- end }}

{{- define "trestle.container" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
# So that `kubectl describe pod` says why a container failed.
terminationMessagePolicy: FallbackToLogsOnError
{{- end }}

{{- define "trestle.probes" -}}
livenessProbe:
  httpGet: {path: /healthz, port: {{ . }}}
  # A restart of the bridge loses running operations, so a busy node must not cause one.
  timeoutSeconds: 10
  failureThreshold: 6
readinessProbe:
  httpGet: {path: /readyz, port: {{ . }}}
  periodSeconds: 5
  timeoutSeconds: 5
{{- end }}

{{- define "trestle.pod" -}}
{{- $providers := .Values.providers }}
{{- if not (or $providers.download $providers.images $providers.volume) }}
{{- fail "give at least one of providers.download, providers.images and providers.volume" }}
{{- end -}}
metadata:
  labels:
    {{- include "trestle.labels" . | nindent 4 }}
    {{- with .Values.podLabels }}{{ toYaml . | nindent 4 }}{{ end }}
  annotations:
    kubectl.kubernetes.io/default-container: controller
    trestle.dev/files: {{ list $providers .Values.profiles | toJson | sha256sum }}
    {{- with .Values.podAnnotations }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  serviceAccountName: {{ include "trestle.name" . }}
  # Providers run users' input, so only the controller's container gets the API token.
  automountServiceAccountToken: false
  enableServiceLinks: false
  terminationGracePeriodSeconds: {{ int .Values.terminationGracePeriodSeconds }}
  securityContext:
    runAsNonRoot: true
    runAsUser: 65532
    runAsGroup: 65532
    fsGroup: 65532
    fsGroupChangePolicy: OnRootMismatch
    seccompProfile: {type: RuntimeDefault}
  {{- with .Values.image.pullSecrets }}
  imagePullSecrets: {{- toYaml . | nindent 4 }}
  {{- end }}
  {{- range $key := list "priorityClassName" "nodeSelector" "tolerations" "affinity" }}
  {{- with get $.Values $key }}
  {{ $key }}: {{ toJson . }}
  {{- end }}
  {{- end }}
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: kubernetes.io/hostname
      whenUnsatisfiable: ScheduleAnyway
      labelSelector:
        matchLabels: {{- include "trestle.selector" . | nindent 10 }}
  initContainers:
    {{- if $providers.download }}
    - name: fetch-providers
      {{- include "trestle.image" . | nindent 6 }}
      {{- include "trestle.container" . | nindent 6 }}
      # tofu checks pinned hashes either way, but it must be able to write its lock file: with -lockfile=readonly it
      # refuses every entry for HashiCorp's providers from Terraform's own registry.
      workingDir: /providers
      command:
        - sh
        - -ec
        - |
          cp -f /etc/trestle/providers.tf.json .
          cp -f /etc/trestle/lock.hcl .terraform.lock.hcl
          exec tofu init -input=false -no-color
      env:
        - {name: HOME, value: /tmp}
        - {name: TF_CLI_CONFIG_FILE, value: /etc/trestle/tofurc}
        {{- with .Values.bridge.env }}{{ toYaml . | nindent 8 }}{{ end }}
      resources: {{- toYaml .Values.bridge.resources | nindent 8 }}
      volumeMounts:
        - {name: providers, mountPath: /providers}
        - {name: tmp, mountPath: /tmp}
        - {name: files, mountPath: /etc/trestle, readOnly: true}
        {{- if $providers.mirror.volume }}
        - {name: mirror, mountPath: /mirror, readOnly: true}
        {{- end }}
        # The bridge's environment may name files in these, such as a proxy's certificate.
        {{- with .Values.bridge.volumeMounts }}{{ toYaml . | nindent 8 }}{{ end }}
    {{- end }}
    {{- range $index, $source := $providers.images }}
    - name: copy-providers-{{ $index }}
      image: {{ $source.image | quote }}
      {{- include "trestle.container" $ | nindent 6 }}
      command: [cp, -RLf, {{ printf "%s/." $source.path | quote }}, /providers/copied]
      resources: {{- toYaml $.Values.bridge.resources | nindent 8 }}
      volumeMounts:
        - {name: providers, mountPath: /providers}
    {{- end }}
    # A native sidecar starts before the controller and stops after it.
    - name: bridge
      restartPolicy: Always
      {{- include "trestle.image" . | nindent 6 }}
      {{- include "trestle.container" . | nindent 6 }}
      command: [trestle-bridge, serve]
      args:
        - --listen=unix:///run/trestle/bridge.sock
        - --state-dir=/var/lib/trestle/state
        - --http-listen=0.0.0.0:8081
        - --log-format={{ .Values.logFormat }}
        - --max-processes={{ int .Values.bridge.maxProcesses }}
        {{- if $providers.download }}
        - --provider-dir=/providers/.terraform/providers
        {{- end }}
        {{- if $providers.images }}
        - --provider-dir=/providers/copied
        {{- end }}
        {{- if $providers.volume }}
        - --provider-dir=/mounted-providers
        {{- end }}
        {{- with .Values.bridge.debugPort }}
        - --debug-listen=127.0.0.1:{{ . }}
        {{- end }}
        {{- with .Values.bridge.extraArgs }}{{ toYaml . | nindent 8 }}{{ end }}
      env:
        - {name: HOME, value: /tmp}
        {{- with .Values.bridge.env }}{{ toYaml . | nindent 8 }}{{ end }}
      ports:
        - {name: bridge-http, containerPort: 8081}
      startupProbe:
        httpGet: {path: /readyz, port: bridge-http}
        periodSeconds: 1
        failureThreshold: 120
      {{- include "trestle.probes" "bridge-http" | nindent 6 }}
      resources: {{- toYaml .Values.bridge.resources | nindent 8 }}
      volumeMounts:
        - {name: socket, mountPath: /run/trestle}
        - {name: journal, mountPath: /var/lib/trestle}
        - {name: tmp, mountPath: /tmp}
        - {name: providers, mountPath: /providers, readOnly: true}
        {{- if $providers.mirror.volume }}
        # tofu links to an unpacked mirror rather than copying from it.
        - {name: mirror, mountPath: /mirror, readOnly: true}
        {{- end }}
        {{- if $providers.volume }}
        - {name: mounted-providers, mountPath: /mounted-providers, readOnly: true}
        {{- end }}
        {{- if .Values.azureWorkloadIdentity.enabled }}
        - {name: azure-token, mountPath: /var/run/secrets/azure/tokens, readOnly: true}
        {{- end }}
        {{- with .Values.bridge.volumeMounts }}{{ toYaml . | nindent 8 }}{{ end }}
  containers:
    - name: controller
      {{- include "trestle.image" . | nindent 6 }}
      {{- include "trestle.container" . | nindent 6 }}
      command: [trestle-controller, run]
      {{- with .Values.controller }}
      args:
        - --bridge=unix:///run/trestle/bridge.sock
        - {{ printf "--resources=%s" (join "," $.Values.resourceTypes) | quote }}
        {{- with $.Values.dataSources }}
        - {{ printf "--data-sources=%s" (join "," .) | quote }}
        {{- end }}
        - --namespace={{ $.Release.Namespace }}
        - --pod=$(POD_NAME)
        - --leader-election
        - --lease={{ include "trestle.name" $ }}
        - --http-listen=0.0.0.0:8080
        - --log-format={{ $.Values.logFormat }}
        - --poll={{ .poll }}
        - --scope={{ .scope }}
        - --ready-policy={{ .readyPolicy }}
        - --approval={{ .approval }}
        - --max-operations={{ int .maxOperations }}
        {{- if .adoptByName }}
        - --adopt-by-name
        {{- end }}
        {{- if .takeOverCrds }}
        - --take-over-crds
        {{- end }}
        {{- if .externalCrds }}
        - --external-crds
        {{- end }}
        {{- with .watchSelector }}
        - {{ printf "--watch-selector=%s" . | quote }}
        {{- end }}
        {{- with .trustNamespaces }}
        - {{ printf "--trust-namespaces=%s" (join "," .) | quote }}
        {{- end }}
        {{- range $name, $_ := $.Values.profiles }}
        - {{ printf "--profile=/etc/trestle/profile-%s" $name | quote }}
        {{- end }}
        {{- with .extraArgs }}{{ toYaml . | nindent 8 }}{{ end }}
      env:
        - name: POD_NAME
          valueFrom: {fieldRef: {fieldPath: metadata.name}}
        {{- /* Not a flag, which an older image would refuse. */}}
        - name: TRESTLE_API_GROUPS
          value: {{ join "," $.Values.apiGroups | quote }}
        {{- with .env }}{{ toYaml . | nindent 8 }}{{ end }}
      ports:
        - {name: http, containerPort: 8080}
      {{- include "trestle.probes" "http" | nindent 6 }}
      resources: {{- toYaml .resources | nindent 8 }}
      volumeMounts:
        - {name: socket, mountPath: /run/trestle}
        - {name: files, mountPath: /etc/trestle, readOnly: true}
        - {name: api-token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
        {{- with .volumeMounts }}{{ toYaml . | nindent 8 }}{{ end }}
      {{- end }}
  volumes:
    - {name: socket, emptyDir: {}}
    - {name: tmp, emptyDir: {}}
    - {name: providers, emptyDir: {}}
    {{- if not .Values.journal.persistent }}
    - {name: journal, emptyDir: {}}
    {{- end }}
    - name: files
      configMap: {name: {{ include "trestle.name" . }}}
    - name: api-token
      projected:
        sources:
          - serviceAccountToken: {path: token, expirationSeconds: 3600}
          - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
          - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
    {{- with $providers.mirror.volume }}
    - {{ merge (dict "name" "mirror") . | toJson }}
    {{- end }}
    {{- with $providers.volume }}
    - {{ merge (dict "name" "mounted-providers") . | toJson }}
    {{- end }}
    {{- if .Values.azureWorkloadIdentity.enabled }}
    - name: azure-token
      projected:
        sources:
          - serviceAccountToken: {path: azure-identity-token, audience: "api://AzureADTokenExchange", expirationSeconds: 3600}
    {{- end }}
    {{- with .Values.volumes }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}
