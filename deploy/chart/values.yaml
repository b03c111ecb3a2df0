image:
  # Build it from deploy/Containerfile, and push it where your cluster can pull it.
  repository: trestle
  # The chart's appVersion, if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# The Terraform types to serve, as globs. Each kind costs the API server memory, so name only those in use.
resourceTypes: []
# The data sources to serve as lookups, as globs.
dataSources: []
# The API groups of those kinds and of their ProviderConfigs: the controller gets rights in these alone.
# `trestle-controller crds --output values` prints these lists.
apiGroups: []
# The groups of other controllers' managed resources that valuesFrom and dependsOn name. It may only read them.
sourceGroups: []

# Give at least one of download, images and volume.
providers:
  # Fetched by `tofu init` when a pod starts. Each is {source, version}, and may pin `hashes` as a lock file does.
  download: []
  # Where `tofu init` looks in place of the providers' registries: a network mirror's URL, or a volume in the
  # layout that `tofu providers mirror` writes.
  mirror:
    url: ""
    volume: {}
  # Each is {image, path}: a folder in Terraform's unpacked mirror layout, in an image that has `cp`.
  images: []
  # A volume source, such as {persistentVolumeClaim: {claimName: providers}}, in that same layout.
  volume: {}

# Profiles by file name, to add to the built-in ones or lay over them.
profiles: {}

# One leads and the others stand by.
replicas: 2

controller:
  poll: 10m
  scope: both
  readyPolicy: failures
  approval: replace
  adoptByName: false
  # Replaces CRDs that are not Trestle's, such as upjet's. Follow docs/migration.md, and turn it off afterwards.
  takeOverCrds: false
  # You install the CRDs that `trestle-controller crds` prints, and the controller gets no right to write them.
  externalCrds: false
  maxOperations: 200
  watchSelector: ""
  trustNamespaces: []
  extraArgs: []
  env: []
  # For ProviderConfigs whose credentials source is Filesystem.
  volumeMounts: []
  resources:
    requests: {cpu: 50m, memory: 128Mi}
    limits: {memory: 512Mi}

bridge:
  maxProcesses: 16
  # The read-only, masked gRPC port on the pod's loopback, for `kubectl port-forward`. 0 closes it.
  debugPort: 9090
  extraArgs: []
  # Providers inherit this environment.
  env: []
  volumeMounts: []
  # Providers run in this container, one process for each ProviderConfig in use, and up to three while it applies.
  resources:
    requests: {cpu: 100m, memory: 512Mi}
    limits: {memory: 5Gi}

journal:
  # With a persistent journal, a lost pod is a restart: a result that it held is not lost. It makes a StatefulSet.
  persistent: false
  size: 1Gi
  storageClass: ""

# A federated token for the bridge alone. It needs no webhook.
azureWorkloadIdentity:
  enabled: false

logFormat: json
# A pod that is told to stop stays until its operations are recorded. This allows one of an hour.
terminationGracePeriodSeconds: 3900

serviceAccount:
  annotations: {}
rbac:
  # Lets Crossplane, and its and Kubernetes' view, edit and admin roles, use the kinds in apiGroups.
  aggregate: true
podDisruptionBudget:
  enabled: true

# Both need the Prometheus operator's CRDs.
podMonitor:
  enabled: false
  labels: {}
alerts:
  enabled: false
  labels: {}
# A ConfigMap, with the label by which Grafana's sidecar finds dashboards.
dashboard:
  enabled: false
  labels: {grafana_dashboard: "1"}

volumes: []
podLabels: {}
podAnnotations: {}
priorityClassName: ""
nodeSelector: {}
tolerations: []
affinity: {}
