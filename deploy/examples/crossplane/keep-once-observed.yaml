# A network that is made only once its resource group is Ready, and that stays when the group later fails.
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata:
  name: sites.example.org
spec:
  group: example.org
  scope: Cluster
  names: {kind: Site, plural: sites}
  versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [team]
              properties:
                team: {type: string}
---
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: keep-once-observed
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Site}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $site := .observed.composite.resource }}
            {{- $observed := .observed.resources | default dict }}
            {{- $groupIsReady := eq (index $observed "group" | getResourceCondition "Ready").Status "True" }}
            ---
            apiVersion: azure.upbound.io/v1beta1
            kind: ResourceGroup
            metadata:
              name: {{ $site.metadata.name }}
              annotations:
                {{ setResourceNameAnnotation "group" }}
            spec:
              forProvider:
                location: westeurope
                tags: {team: {{ quote $site.spec.team }}}
            {{- /* Without the second test, Crossplane would delete the network whenever an update of the group fails. */}}
            {{- if or $groupIsReady (hasKey $observed "network") }}
            ---
            apiVersion: network.azure.upbound.io/v1beta2
            kind: VirtualNetwork
            metadata:
              name: {{ $site.metadata.name }}
              annotations:
                {{ setResourceNameAnnotation "network" }}
            spec:
              forProvider:
                resourceGroupNameSelector: {matchControllerRef: true}
                location: westeurope
                addressSpace: [10.0.0.0/16]
            {{- end }}
