# The groups, kinds, ID patterns and references here describe the API of Crossplane's provider-pagerduty
# (https://github.com/crossplane-contrib/provider-pagerduty, Apache-2.0), so that its manifests keep working.
format: 1
provider: pagerduty
# Its short IDs are not known to be unique across accounts and service regions.
global_ids: false
# Anchored, since the data source of tags says this after its real error too.
not_found: '^[Uu]nable to locate any '

api:
  group: pagerduty.crossplane.io
  namespaced_group: pagerduty.m.crossplane.io
  category: pagerduty
  version: v1alpha1
  max_one_as: list

settings:
  sensitive: [token, use_app_oauth_scoped_token.pd_client_secret, user_token]
  untrusted:
    safe: [service_region, skip_credentials_validation]
    # The provider caches an app's OAuth token in a file, which every configuration in the pod shares.
    needs_one_of: [token]

provider_config:
  version: v1beta1
  fields:
    serviceRegion: service_region
  sources: {None: {ambient: true}, Secret: {}, InjectedIdentity: {ambient: true}, Environment: {}, Filesystem: {}}
  credentials:
    keys:
      pd_client_id: use_app_oauth_scoped_token.pd_client_id
      pd_client_secret: use_app_oauth_scoped_token.pd_client_secret
      pd_subdomain: use_app_oauth_scoped_token.pd_subdomain
      token: token
      user_token: user_token
  sign_in:
    # With neither, the provider takes PAGERDUTY_TOKEN from the bridge's environment.
    needs_one_of: [token, use_app_oauth_scoped_token]
    trim:
      - token
      - use_app_oauth_scoped_token.pd_client_id
      - use_app_oauth_scoped_token.pd_client_secret
      - use_app_oauth_scoped_token.pd_subdomain
      - user_token

# From here on, `make profile` writes this file. Corrections go into its overlay.
resources:
  pagerduty_addon:
    kind: addon/Addon

  pagerduty_alert_grouping_setting:
    kind: alert/GroupingSetting
    refs:
      services: {to: pagerduty_service, ref_field: serviceRefs, selector_field: serviceSelector}

  pagerduty_automation_actions_action:
    kind: automation.actions/Action

  pagerduty_automation_actions_action_service_association:
    kind: automation.actions/ActionServiceAssociation
    id: "{attr:action_id}:{attr:service_id}"
    refs:
      action_id: pagerduty_automation_actions_action
      service_id: pagerduty_service

  pagerduty_automation_actions_action_team_association:
    kind: automation.actions/ActionTeamAssociation
    id: "{attr:action_id}:{attr:team_id}"
    refs:
      action_id: pagerduty_automation_actions_action
      team_id: pagerduty_team

  pagerduty_automation_actions_runner:
    kind: automation.actions/Runner

  pagerduty_automation_actions_runner_team_association:
    kind: automation.actions/RunnerTeamAssociation
    id: "{attr:runner_id}:{attr:team_id}"
    refs:
      runner_id: {to: pagerduty_automation_actions_runner, ref_field: runnerRefs, selector_field: runnerSelector}
      team_id: pagerduty_team

  pagerduty_business_service:
    kind: business/Service
    refs:
      team: pagerduty_team
    status_only: [type]

  pagerduty_business_service_subscriber:
    kind: business/ServiceSubscriber
    refs:
      business_service_id: pagerduty_business_service
      subscriber_id: {to: pagerduty_user, ref_field: userRefs, selector_field: userSelector}

  pagerduty_enablement:
    kind: pagerduty/Enablement

  pagerduty_escalation_policy:
    kind: escalation/Policy
    lookup_by: [name]
    refs:
      teams: {to: pagerduty_team, ref_field: teamRefs, selector_field: teamSelector}
    ignored_fields: [rule.index]

  pagerduty_event_orchestration:
    kind: event/Orchestration
    refs:
      team: pagerduty_team

  pagerduty_event_orchestration_global:
    kind: event/OrchestrationGlobal
    refs:
      event_orchestration: pagerduty_event_orchestration
    ignored_fields: [catch_all.index, set.index]
    merge_keys:
      catch_all: {index: "0"}

  pagerduty_event_orchestration_global_cache_variable:
    kind: event/OrchestrationGlobalCacheVariable
    external_name: "{attr:event_orchestration}:{attr:id}"
    refs:
      event_orchestration: pagerduty_event_orchestration

  pagerduty_event_orchestration_integration:
    kind: event/OrchestrationIntegration
    external_name: "{attr:event_orchestration}:{attr:id}"
    refs:
      event_orchestration: pagerduty_event_orchestration

  pagerduty_event_orchestration_router:
    kind: event/OrchestrationRouter
    refs:
      catch_all.actions.route_to: {to: pagerduty_service, ref_field: routeToServiceRef, selector_field: routeToServiceSelector}
      event_orchestration: pagerduty_event_orchestration
      set.rule.actions.route_to: {to: pagerduty_service, ref_field: routeToServiceRef, selector_field: routeToServiceSelector}
    ignored_fields:
      - catch_all.actions.index
      - catch_all.index
      - set.index
      - set.rule.actions.dynamic_route_to.index
      - set.rule.actions.index
      - set.rule.condition.index
      - set.rule.index
    merge_keys:
      catch_all: {index: "0"}
      catch_all.actions: {index: "0"}
      set: {index: "0"}

  pagerduty_event_orchestration_service:
    kind: event/OrchestrationService
    refs:
      service: pagerduty_service
    ignored_fields: [catch_all.index, set.index]
    merge_keys:
      catch_all: {index: "0"}

  pagerduty_event_orchestration_service_cache_variable:
    kind: event/OrchestrationServiceCacheVariable
    external_name: "{attr:service}:{attr:id}"
    refs:
      service: pagerduty_event_orchestration_service

  pagerduty_event_orchestration_unrouted:
    kind: event/OrchestrationUnrouted
    refs:
      event_orchestration: pagerduty_event_orchestration
    ignored_fields: [catch_all.index, set.index]
    merge_keys:
      catch_all: {index: "0"}

  pagerduty_event_rule:
    kind: event/Rule

  pagerduty_extension:
    kind: extensions/Extension
    refs:
      extension_objects: pagerduty_service

  pagerduty_extension_servicenow:
    kind: extensions/Servicenow

  pagerduty_incident_custom_field:
    kind: incident/CustomField
    lookup_by: [name]

  pagerduty_incident_custom_field_option:
    kind: incident/CustomFieldOption
    refs:
      field: pagerduty_incident_custom_field

  pagerduty_incident_type:
    kind: incident/IncidentType
    lookup_by: [display_name]
    refs:
      parent_type: pagerduty_incident_type

  pagerduty_incident_type_custom_field:
    kind: incident/TypeCustomField
    refs:
      incident_type: pagerduty_incident_type

  pagerduty_incident_workflow:
    kind: incident/Workflow
    refs:
      team: pagerduty_team

  pagerduty_incident_workflow_trigger:
    kind: incident/WorkflowTrigger
    refs:
      permissions.team_id: pagerduty_team
      workflow: pagerduty_incident_workflow

  pagerduty_jira_cloud_account_mapping_rule:
    kind: jira/CloudAccountMappingRule
    external_name: "{attr:account_mapping}:{attr:id}"

  pagerduty_maintenance_window:
    kind: maintenance/Window
    refs:
      services: {to: pagerduty_service, ref_field: serviceRefs, selector_field: serviceSelector}

  pagerduty_response_play:
    kind: response/Play
    id: "{external_name}.{attr:from}"
    assigned: true
    external_name: "{attr:id}"

  pagerduty_ruleset:
    kind: ruleset/Ruleset
    refs:
      team.id: pagerduty_team

  pagerduty_ruleset_rule:
    kind: ruleset/Rule
    id: "{ruleset}.{rule}"
    assigned: true
    external_name: "{attr:ruleset}.{attr:id}"
    vars:
      rule: {from: "{external_name}", capture: "[.:](.+)$"}
      ruleset: {from: "{external_name}", capture: "^([^.:]+)[.:]"}
    refs:
      ruleset: pagerduty_ruleset

  pagerduty_schedule:
    kind: schedule/Schedule
    lookup_by: [name]
    refs:
      layer.users: {to: pagerduty_user, ref_field: userRefs, selector_field: userSelector}
      teams: {to: pagerduty_team, ref_field: teamRefs, selector_field: teamSelector}
    ignored_fields: [layer.index]

  pagerduty_service:
    kind: service/Service
    lookup_by: [name]
    refs:
      escalation_policy: pagerduty_escalation_policy
    no_late_init: [alert_grouping, alert_grouping_parameters, alert_grouping_timeout]

  pagerduty_service_custom_field:
    kind: service/CustomField
    lookup_by: [display_name]

  pagerduty_service_custom_field_value:
    kind: service/CustomFieldValue

  pagerduty_service_dependency:
    kind: service/Dependency
    id: "{attr:dependency.supporting_service.id}.{attr:dependency.supporting_service.type}.{external_name}"
    assigned: true
    external_name: "{attr:id}"

  pagerduty_service_event_rule:
    kind: service/EventRule
    id: "{attr:service}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
    refs:
      service: pagerduty_service

  pagerduty_service_integration:
    kind: service/Integration
    id: "{attr:service}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
    refs:
      service: pagerduty_service
    connection_keys:
      integration_key: "{attr:integration_key}"
    no_late_init: [type, vendor]
    status_only: [integration_key]

  pagerduty_slack_connection:
    kind: slack/Connection
    id: "{attr:workspace_id}.{external_name}"
    assigned: true
    external_name: "{attr:id}"

  pagerduty_tag:
    kind: tag/Tag
    lookup_by: [label]

  pagerduty_tag_assignment:
    kind: tag/Assignment
    id: "{attr:entity_type}.{attr:entity_id}.{attr:tag_id}"
    assigned: true
    external_name: "{attr:id}"

  pagerduty_team:
    kind: team/Team
    lookup_by: [name]

  pagerduty_team_membership:
    kind: team/Membership
    id: "{attr:user_id}:{attr:team_id}"
    refs:
      team_id: pagerduty_team
      user_id: pagerduty_user

  pagerduty_user:
    kind: user/User
    lookup_by: [email]
    status_only: [teams]

  pagerduty_user_contact_method:
    kind: user/ContactMethod
    id: "{attr:user_id}:{external_name}"
    assigned: true
    external_name: "{attr:id}"
    refs:
      user_id: pagerduty_user

  pagerduty_user_handoff_notification_rule:
    kind: user/HandoffNotificationRule
    id: "{attr:user_id}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
    refs:
      user_id: pagerduty_user

  pagerduty_user_notification_rule:
    kind: user/NotificationRule
    id: "{attr:user_id}:{external_name}"
    assigned: true
    external_name: "{attr:id}"
    refs:
      user_id: pagerduty_user

  pagerduty_webhook_subscription:
    kind: webhook/Subscription
