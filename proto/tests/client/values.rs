use serde_json::json;
use trestle_proto::tfplugin6::attribute_path::{self, step::Selector};
use trestle_proto::tfplugin6::{AttributePath, Diagnostic, diagnostic::Severity};
use trestle_proto::{Path, Type, UNKNOWN_TEXT, Value, errors};

use crate::{gateway, number, object, path, text};

#[test]
fn set_items_with_unknowns_are_never_merged_until_they_become_null() {
    let item = object([("id", Value::Unknown)]);
    let set = Value::set([item.clone(), item]);
    assert_eq!(set.to_plain_json(), json!([{"id": UNKNOWN_TEXT}, {"id": UNKNOWN_TEXT}]));
    assert!(!set.is_known());
    assert_eq!(set.unknowns_to_null().to_plain_json(), json!([{"id": null}]));
}

#[test]
fn accessors_look_through_a_dynamic_value() {
    let mut value = Value::infer(&json!({"spec": {"ports": [80], "name": ""}}));
    assert!(value.put(&path("spec.ports.0"), number("443")));
    assert_eq!(value.at(&path("spec.ports.0")), Some(&number("443")));
    assert!(value.attr("spec").attr("name").is_empty());
    assert!(Value::Dynamic(Type::String, Box::new(Value::Null)).is_null());
}

#[test]
fn put_adds_a_key_but_makes_no_parent_and_enters_no_set() {
    let mut value = gateway(json!({"tags": {}, "zones": ["1"]}));
    let before = value.clone();
    for unresolved in ["timeouts.create", "listener.0", "zones.0"] {
        assert!(!value.put(&path(unresolved), text("x")));
        assert_eq!(value.at(&path(unresolved)), None);
    }
    assert_eq!(value, before);
    assert!(value.put(&path("tags.team"), text("x")));
    assert_eq!(value.attr("tags").attr("team").as_str(), Some("x"));
}

#[test]
fn a_path_is_stored_as_an_array_and_shown_as_terraform_spells_it() {
    let stored = r#"["rule",0,"tags","cost centre","1"]"#;
    let path: Path = serde_json::from_str(stored).unwrap();
    assert_eq!(path.to_string(), r#"rule[0].tags["cost centre"]["1"]"#);
    assert_eq!(serde_json::to_string(&path).unwrap(), stored);
}

#[test]
fn paths_overlap_when_one_lies_inside_the_other() {
    assert!(path("a").overlaps(&path("a.0.b")) && path("a.0.b").overlaps(&path("a")));
    assert!(!path("a.0").overlaps(&path("a.1")) && !path("a").overlaps(&path("ab")));
}

#[test]
fn errors_leave_out_warnings_and_their_paths_stop_at_a_set() {
    let name = |name: &str| Some(Selector::AttributeName(name.into()));
    let steps = [name("listener"), Some(Selector::ElementKeyInt(1)), name("rule"), None, name("host")];
    let error = Diagnostic {
        severity: Severity::Error.into(),
        summary: "Invalid host".into(),
        detail: "It has a space.".into(),
        attribute: Some(AttributePath {
            steps: steps.map(|selector| attribute_path::Step { selector }).into(),
        }),
    };
    let warning = Diagnostic { severity: Severity::Warning.into(), ..error.clone() };
    let terse = Diagnostic { detail: String::new(), attribute: Some(Default::default()), ..error.clone() };
    let found: Vec<_> =
        errors(&[warning, error, terse]).into_iter().map(|p| (p.to_string(), p.path)).collect();
    assert_eq!(
        found,
        [
            ("Invalid host: It has a space.".into(), Some(path("listener.1.rule"))),
            ("Invalid host".into(), None)
        ]
    );
}

#[test]
fn a_diagnostic_of_an_unset_or_unknown_severity_is_an_error() {
    let diagnostics = [0, 7].map(|severity| Diagnostic { severity, ..Diagnostic::default() });
    assert_eq!(errors(&diagnostics).len(), 2);
}

#[test]
fn a_summary_or_a_detail_that_only_repeats_the_other_is_left_out() {
    let words = |summary: &str, detail: &str| {
        errors(&[Diagnostic { summary: summary.into(), detail: detail.into(), ..Default::default() }])[0]
            .to_string()
    };
    assert_eq!(words("creating it: denied", "creating it: denied\n"), "creating it: denied");
    assert_eq!(words("Access denied", "access denied."), "Access denied");
    assert_eq!(words("Cannot read", "Cannot read: timeout"), "Cannot read: timeout");
    assert_eq!(words("creating it: access denied", "access denied"), "creating it: access denied");
    assert_eq!(words("No", "Not now"), "No: Not now");
    assert_eq!(words("Status 500", "5"), "Status 500: 5");
    assert_eq!(words("", "Denied."), "Denied.");
}
