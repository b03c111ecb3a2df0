use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use trestle_proto::{MASK, Path, Scrubber, Value, plan};

use crate::{gateway, path, resource};

fn full_of_secrets() -> Value {
    gateway(json!({
        "name": "edge", "password": "hunter1", "password_wo": "hunter2",
        "login": {"user": "hunter3", "key_wo": "hunter4"},
        "listener": [{"port": 80}, {"port": 443, "key": "hunter5"}],
        "backend": {"api": {"token": "hunter6"}},
        "rule": [{"token": "hunter7"}, {"token": "hunter8"}],
    }))
}

fn scrubbed(secrets: &[&str], text: &str) -> String {
    let mut scrubber = Scrubber::default();
    secrets.iter().for_each(|secret| scrubber.add(secret));
    scrubber.scrub(text).replace(MASK, "#")
}

#[test]
fn masking_hides_each_secret_and_nothing_else() {
    let shown = resource("gateway").block.mask(&full_of_secrets()).to_plain_json();
    assert!(!shown.to_string().contains("hunter"));
    assert_eq!([&shown["name"], &shown["login"]], ["edge", MASK]);
    assert_eq!(
        shown["listener"],
        json!([{"port": 80, "key": null, "id": null}, {"port": 443, "key": MASK, "id": null}])
    );
    assert_eq!(shown["rule"].as_array().unwrap().len(), 2);
}

#[test]
fn a_part_is_masked_wherever_it_was_cut_out() {
    let (block, value) = (&resource("gateway").block, full_of_secrets());
    for at in
        ["", "password", "login.user", "listener", "listener.1", "listener.1.key", "backend.api", "rule"]
    {
        let shown = block.mask_at(&path(at), value.at(&path(at)).unwrap()).to_plain_json().to_string();
        assert!(shown.contains(MASK) && !shown.contains("hunter"), "{at}: {shown}");
    }
    assert!(block.is_secret_at(&path("login.user")) && !block.is_secret_at(&path("listener.1.port")));
}

#[test]
fn a_change_of_a_secret_within_a_set_shows_without_the_secret() {
    let [prior, planned] = ["hunter1", "hunter2"].map(|token| gateway(json!({"rule": [{"token": token}]})));
    let change = &plan::changes(&prior, &planned)[0];
    assert_eq!(resource("gateway").block.mask_at(&change.path, &change.to).to_plain_json()[0]["token"], MASK);
}

#[test]
fn secrets_and_write_only_values_are_listed_by_path() {
    let (block, value) = (&resource("gateway").block, full_of_secrets());
    let paths =
        |found: Vec<(Path, Value)>| Vec::from_iter(found.iter().map(|(path, _)| path.to_string())).join(" ");
    assert_eq!(
        paths(block.secrets(&value)),
        "backend.api.token listener[1].key login password password_wo rule[0].token rule[1].token"
    );
    assert_eq!(paths(block.write_only(&value)), "login.key_wo password_wo");
}

#[test]
fn a_scrubber_learns_from_a_state_and_does_not_print_what_it_knows() {
    let mut scrubber = Scrubber::default();
    scrubber.add_secrets(&resource("gateway").block, &full_of_secrets());
    assert_eq!(scrubber.scrub("edge refused hunter3/hunter8"), format!("edge refused {MASK}/{MASK}"));
    assert_eq!(format!("{scrubber:?}"), "Scrubber { .. }");
}

#[test]
fn a_secret_is_found_in_each_spelling_that_a_provider_may_use() {
    for spelling in [
        "p&ss \"w\"\x07?>",
        r#"p&ss \"w\"\u0007?>"#,
        r#"p\u0026ss \"w\"\u0007?\u003e"#,
        r#"p&ss \"w\"\a?>"#,
        r#"p&ss \\\"w\\\"\\u0007?>"#,
        "p%26ss+%22w%22%07%3F%3E",
        "p%26ss%20%22w%22%07%3F%3E",
        "p&ss%20%22w%22%07%3F%3E",
        "cCZzcyAidyIHPz4=",
        "cCZzcyAidyIHPz4",
    ] {
        assert_eq!(scrubbed(&["p&ss \"w\"\x07?>"], &format!("bad: {spelling}.")), "bad: #.", "{spelling}");
    }
}

#[test]
fn a_secret_is_found_inside_longer_base64() {
    for user in ["a", "ab", "abc"] {
        let left = scrubbed(&["correct horse"], &BASE64_STANDARD.encode(format!("{user}:correct horse;")));
        assert!(left.contains('#') && left.len() <= 9, "{left}");
    }
}

#[test]
fn a_secret_is_found_after_the_provider_trimmed_and_composed_it() {
    assert_eq!(scrubbed(&["cafe\u{301}-key\n"], "'caf\u{e9}-key' is wrong"), "'#' is wrong");
}

#[test]
fn overlapping_secrets_leave_no_piece_behind() {
    assert_eq!(scrubbed(&["abcdefgh", "efghijkl", "bcdefg"], "<abcdefghijkl>"), "<#>");
}

#[test]
fn short_secrets_do_not_shred_the_message() {
    assert_eq!(scrubbed(&["", "e", "is", "    "], "the    name is wrong"), "the    name is wrong");
    assert_eq!(scrubbed(&["pass"], "password 'pass' bypassed"), "password '#' bypassed");
    assert_eq!(scrubbed(&["passwd"], "xpasswdx"), "x#x");
}
