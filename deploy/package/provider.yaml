apiVersion: pkg.crossplane.io/v1beta1
kind: DeploymentRuntimeConfig
metadata:
  name: trestle
spec:
  # One account for every revision: a cloud identity can trust it, and an old pod keeps it while it finishes.
  serviceAccountTemplate:
    metadata:
      name: provider-trestle
  deploymentTemplate:
    spec:
      selector: {}
      template:
        spec:
          # Crossplane deletes the old pod at an upgrade. With the default of 30 seconds, a running create is lost.
          terminationGracePeriodSeconds: 3900
          containers:
            - name: package-runtime
              # Flags of `trestle-controller run`.
              args: [--poll=10m]
              readinessProbe:
                httpGet: {path: /readyz, port: 8080}
                periodSeconds: 5
                timeoutSeconds: 5
              resources:
                requests: {cpu: 150m, memory: 640Mi}
              # The bridge's journal is here, and so outlives a restart of the container.
              volumeMounts:
                - {name: tmp, mountPath: /tmp}
          volumes:
            - {name: tmp, emptyDir: {}}
---
apiVersion: pkg.crossplane.io/v1
kind: Provider
metadata:
  name: provider-trestle
spec:
  package: registry.example.com/platform/provider-trestle:v0.1.0
  runtimeConfigRef:
    name: trestle
