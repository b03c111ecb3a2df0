default: IdentifierFromProvider
functions:
  idWithStub: {}

resources:
  pagerduty_automation_actions_action_service_association:
    id: "{attr:action_id}:{attr:service_id}"
  pagerduty_automation_actions_action_team_association:
    id: "{attr:action_id}:{attr:team_id}"
  pagerduty_automation_actions_runner_team_association:
    id: "{attr:runner_id}:{attr:team_id}"
  pagerduty_escalation_policy:
    lookup_by: [name]
    merge_keys: drop
  pagerduty_event_orchestration_global:
    merge_keys:
      set: drop
  pagerduty_event_orchestration_global_cache_variable:
    external_name: "{attr:event_orchestration}:{attr:id}"
  pagerduty_event_orchestration_integration:
    external_name: "{attr:event_orchestration}:{attr:id}"
  pagerduty_event_orchestration_router:
    merge_keys:
      set.rule: drop
      set.rule.actions: drop
      set.rule.actions.dynamic_route_to: drop
      set.rule.condition: drop
  pagerduty_event_orchestration_service:
    merge_keys:
      set: drop
  pagerduty_event_orchestration_service_cache_variable:
    external_name: "{attr:service}:{attr:id}"
  pagerduty_event_orchestration_unrouted:
    merge_keys:
      set: drop
  pagerduty_incident_custom_field:
    lookup_by: [name]
  pagerduty_incident_type:
    lookup_by: [display_name]
  pagerduty_jira_cloud_account_mapping_rule:
    external_name: "{attr:account_mapping}:{attr:id}"
    status_only: drop
  pagerduty_response_play:
    id: "{external_name}.{attr:from}"
    assigned: true
    external_name: "{attr:id}"
  pagerduty_ruleset_rule:
    id: "{ruleset}.{rule}"
    assigned: true
    external_name: "{attr:ruleset}.{attr:id}"
    vars:
      rule: {from: "{external_name}", capture: "[.:](.+)$"}
      ruleset: {from: "{external_name}", capture: "^([^.:]+)[.:]"}
  pagerduty_schedule:
    lookup_by: [name]
    merge_keys: drop
  pagerduty_service:
    lookup_by: [name]
  pagerduty_service_custom_field:
    lookup_by: [display_name]
  pagerduty_service_dependency:
    id: "{attr:dependency.supporting_service.id}.{attr:dependency.supporting_service.type}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
  pagerduty_service_event_rule:
    id: "{attr:service}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
  pagerduty_service_integration:
    id: "{attr:service}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
    connection_keys:
      integration_key: "{attr:integration_key}"
  pagerduty_slack_connection:
    id: "{attr:workspace_id}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
  pagerduty_tag:
    lookup_by: [label]
  pagerduty_tag_assignment:
    id: "{attr:entity_type}.{attr:entity_id}.{attr:tag_id}"
    assigned: true
    external_name: "{attr:id}"
  pagerduty_team:
    lookup_by: [name]
  pagerduty_team_membership:
    id: "{attr:user_id}:{attr:team_id}"
  pagerduty_user:
    lookup_by: [email]
  pagerduty_user_contact_method:
    id: "{attr:user_id}:{external_name}"
    assigned: true
    external_name: "{attr:id}"
  pagerduty_user_handoff_notification_rule:
    id: "{attr:user_id}.{external_name}"
    assigned: true
    external_name: "{attr:id}"
  pagerduty_user_notification_rule:
    id: "{attr:user_id}:{external_name}"
    assigned: true
    external_name: "{attr:id}"
    status_only: drop
