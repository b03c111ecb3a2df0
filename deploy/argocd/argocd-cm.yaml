# A merge patch for Argo CD's ConfigMap argocd-cm. The script is a copy of health.lua.
# A ConfigMap's keys cannot hold a wildcard, so these go under the one key resource.customizations.
data:
  resource.customizations: |
    "*.trestle.dev/*": &trestle
      health.lua: |
        -- Argo CD's health check for managed resources, whether Trestle or upjet writes their status.
        -- Argo CD runs it as Lua 5.1, without the string library.

        ---@class Condition
        ---@field type? string
        ---@field status? "True"|"False"|"Unknown"
        ---@field reason? string
        ---@field message? string

        ---@class Status
        ---@field observedGeneration? integer
        ---@field conditions? Condition[]

        ---@class Object
        ---@field kind string
        ---@field metadata {generation: integer}
        ---@field status? Status

        ---@alias Verdict "Healthy"|"Progressing"|"Degraded"|"Suspended"

        ---@type Object
        local object = obj
        local status = object.status or {}

        ---An absent condition reads as an empty one.
        ---@param name string
        ---@return Condition
        local function condition(name)
          for _, candidate in ipairs(status.conditions or {}) do
            if candidate.type == name then
              return candidate
            end
          end
          return {}
        end

        ---@param verdict Verdict
        ---@param cause Condition
        ---@return {status: Verdict, message: string}
        local function health(verdict, cause)
          local message = cause.message ~= "" and cause.message or cause.reason
          return { status = verdict, message = message or "" }
        end

        -- These never get a Ready condition.
        local passive = { ProviderConfig = true, ClusterProviderConfig = true, ProviderConfigUsage = true }
        if passive[object.kind] then
          return health("Healthy", {})
        end

        local synced, ready = condition("Synced"), condition("Ready")
        local operation, last = condition("AsyncOperation"), condition("LastAsyncOperation")

        if synced.reason == "ReconcilePaused" then
          return health("Suspended", synced)
        end
        -- upjet leaves the field out.
        if status.observedGeneration and status.observedGeneration ~= object.metadata.generation then
          return health("Progressing", { message = "The controller has not yet acted on this spec." })
        end
        -- Ahead of the operation, so that a failure stays on show while it is retried.
        if synced.status == "False" then
          return health("Degraded", synced)
        end
        if synced.status == "Unknown" then
          return health("Progressing", synced)
        end
        if operation.reason == "Ongoing" then
          return health("Progressing", operation)
        end
        if last.status == "False" then
          return health("Degraded", last)
        end
        if ready.status == "True" then
          return health("Healthy", synced)
        end
        return health("Progressing", ready)
    "*aws.upbound.io/*": *trestle
    "*aws.m.upbound.io/*": *trestle
    "*gcp.upbound.io/*": *trestle
    "*gcp.m.upbound.io/*": *trestle
    "*azure.upbound.io/*": *trestle
    "*azure.m.upbound.io/*": *trestle
    "*yandex-cloud.jet.crossplane.io/*": *trestle
    "*yandex-cloud.m.jet.crossplane.io/*": *trestle
    "*pagerduty.crossplane.io/*": *trestle
    "*pagerduty.m.crossplane.io/*": *trestle
