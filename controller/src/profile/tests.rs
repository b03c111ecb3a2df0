use super::*;

/// Format 1, with every key. Files like it must keep loading.
const EVERY_KEY: &str = include_str!("../api/tests/acme.yaml");

fn refusal(text: &str) -> String {
    Profiles::default().add("mine.yaml", text).unwrap_err().to_string()
}

fn with_entry(lines: &str) -> String {
    format!("format: 1\nprovider: acme\nresources:\n  acme_disk:\n{lines}")
}

#[test]
fn the_built_in_profiles_load_and_mark_what_has_no_remote_side() {
    let profiles = &BUILT_IN;
    let local = ["random", "time", "tls", "azurerm"].map(|name| profiles.get(name).unwrap().local_only);
    assert_eq!(local, [true, true, true, false]);
    assert_eq!(profiles.get("azurerm").unwrap().resources["azurerm_subnet"].name_field(), Some("name"));
}

#[test]
fn the_built_in_profiles_list_every_type_of_their_crossplane_providers() {
    let sizes =
        Vec::from_iter(BUILT_IN.built_in.iter().map(|(name, profile)| (*name, profile.resources.len())));
    assert_eq!(
        sizes,
        [
            ("aws", 1017),
            ("azurerm", 767),
            ("google", 405),
            ("pagerduty", 50),
            ("random", 0),
            ("time", 0),
            ("tls", 0),
            ("yandex", 74)
        ]
    );
}

#[test]
fn the_manuals_example_loads() {
    let mut profiles = Profiles::default();
    profiles.add("aws.yaml", include_str!("../../../deploy/examples/profiles/aws-s3-bucket.yaml")).unwrap();
    let bucket = &profiles.get("aws").unwrap().resources["aws_s3_bucket"];
    assert_eq!((bucket.is_named(), bucket.name_field()), (true, Some("bucket")));
}

#[test]
fn a_file_replaces_the_entries_that_it_names_and_may_use_the_variables_beneath_it() {
    let mut profiles = Profiles::load(&[]).unwrap();
    let file = "format: 1\nprovider: azurerm\nresources:\n  azurerm_subnet: {kind: net/Sub, id: '{group}/{external_name}', name_field: null}";
    profiles.add("mine.yaml", file).unwrap();
    let azure = profiles.get("azurerm").unwrap();
    assert_eq!(azure.resources["azurerm_subnet"].service_and_kind(), (Some("net"), Some("Sub")));
    assert_eq!(azure.resources["azurerm_subnet"].name_field(), None);
    assert!(azure.resources.contains_key("azurerm_public_ip") && azure.provider_config.is_some());
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
    let load = |text: &str| {
        let mut profiles = Profiles::default();
        profiles.add("acme.yaml", text).unwrap();
        format!("{profiles:?}")
    };
    assert_eq!(load(&format!("\u{feff}{}", EVERY_KEY.replace('\n', "\r\n"))), load(EVERY_KEY));
}

#[test]
fn a_mistake_is_reported_with_its_file_and_line() {
    let cases = [
        ("    kind: Disk\n    max_ones: [a]\n", "mine.yaml:6:", "max_ones"),
        ("    kind: Disk\n    id: 'a/{attr:b'\n", "mine.yaml:6:", "a brace has no partner"),
        ("    kind: Disk\n    id: 'a/{attr:b|upper}'\n", "mine.yaml:6:", "`upper` is not a filter"),
        ("    kind: Disk\n    id: {external_name}\n", "mine.yaml:6:", "string"),
        ("    id: 'a/{zone}'\n", "mine.yaml:5:", "write {attr:zone}"),
        ("    id: '{a}'\n    vars: {a: '{b}', b: '{a}'}\n", "mine.yaml:5:", "in terms of itself"),
        ("    vars:\n      a: {from: x, capture: '('}\n", "mine.yaml:6:", "unclosed group"),
        ("    kind: storage/Disk\n", "mine.yaml:5:", "`api` section"),
        ("    kind: Disk\n  acme_disk: {}\n", "mine.yaml:6:", "duplicate"),
    ];
    for (lines, place, cause) in cases {
        let message = refusal(&with_entry(lines));
        assert!(message.starts_with(place) && message.contains(cause), "{lines}: {message}");
    }
}

#[test]
fn a_profile_may_end_in_a_separator_and_no_message_speaks_rust() {
    let whole = with_entry("    kind: Disk\n");
    Profiles::default().add("mine.yaml", &format!("---\n{whole}---\n# the end\n")).unwrap();
    for (text, cause) in [
        (format!("{whole}---\n{whole}"), "mine.yaml:7: a second profile begins here"),
        (format!("{whole}provider: again\n"), "duplicate mapping key `provider`"),
        (whole.replace("provider: acme", "provider:"), "null is not allowed here"),
        ("# nothing\n".to_owned(), "the file is empty"),
    ] {
        let message = refusal(&text);
        assert!(
            message.contains(cause) && !message.contains("Option") && !message.contains("_str"),
            "{message}"
        );
    }
}

#[test]
fn a_newer_format_is_refused_for_that_and_not_for_its_new_keys() {
    let message = refusal("provider: acme\nnovelty: 1\nformat: 2\n");
    assert_eq!(message, "mine.yaml:3: the file has format 2, but this version reads format 1");
}

#[test]
fn a_missing_file_is_named() {
    let message = Profiles::load(&["no/such.yaml".into()]).unwrap_err().to_string();
    assert!(message.starts_with("cannot read the profile no/such.yaml"), "{message}");
}

#[test]
fn doubled_braces_are_text_and_filters_apply_in_order() {
    let template: Template = "{{\"in\": {attr:place|lower|no_spaces|json}}}".parse().unwrap();
    let text = template.render(&Vars::default(), &|_| Some("West Europe".into()));
    assert_eq!(text.unwrap(), r#"{"in": "westeurope"}"#);
}
