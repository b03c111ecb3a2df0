use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use serde_json::{Value as Json, json};

use super::format::Format1;
use super::{Activity, Binding, Record, RecordError, parts, record_name};
use crate::digest::Digest;

// Clusters hold records like this one, so these files never change: a new format gets a new folder.
const SECRET: &str = include_str!("../../fixtures/record-1/secret.json");
/// What is packed in it. Every field is filled, which no one moment of a real record would have.
const CONTENT: &str = include_str!("../../fixtures/record-1/record.json");

fn secret() -> Secret {
    serde_json::from_str(SECRET).unwrap()
}

fn record() -> Record {
    Record::from_secret(&secret()).unwrap()
}

fn secret_with(key: &str, bytes: &[u8]) -> Secret {
    let mut secret = secret();
    secret.data.as_mut().unwrap().insert(key.to_owned(), ByteString(bytes.to_vec()));
    secret
}

fn holding(json: &str) -> Secret {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(json.as_bytes()).unwrap();
    secret_with("record.json.gz", &gzip.finish().unwrap())
}

fn refusal(secret: &Secret) -> String {
    Record::from_secret(secret).err().expect("it is refused").to_string()
}

#[test]
fn a_format_1_record_opens_with_every_field() {
    // The fixture has values that exclude each other, so each is tried without the one that comes before it.
    let fixture: Json = serde_json::from_str(CONTENT).unwrap();
    let of_resource = ["resource", "former", "created", "rebuilt", "doubts", "applied", "settled"];
    for left_out in [
        &["attempt", "overdue", "rebuilt"][..],
        &["attempt", "intent", "created"],
        &[&of_resource[..], &["overdue"]].concat(),
    ] {
        let mut stored = fixture.clone();
        stored.as_object_mut().unwrap().retain(|field, _| !left_out.contains(&field.as_str()));
        let written = json!(Format1::from(Record::from_secret(&holding(&stored.to_string())).unwrap()));
        let mut merged = written.clone();
        json_patch::merge(&mut merged, &stored);
        assert_eq!(merged, written);
    }
    assert_eq!(record().resource().unwrap().state.private, [0, 1, 255]);
    assert!(matches!((record().binding(), record().activity()), (Binding::Bound(_), Activity::Running(_))));
}

#[test]
fn an_import_that_the_first_release_never_planned_to_no_change_or_changed_is_not_owned() {
    let mut stored: Json = serde_json::from_str(CONTENT).unwrap();
    (stored["created"], stored["vouchedBy"]) = (json!(false), Json::Null);
    assert!(matches!(
        Record::from_secret(&holding(&stored.to_string())).unwrap().binding(),
        Binding::Imported(_)
    ));
}

#[test]
fn a_record_is_written_back_under_the_same_name_and_labels_and_reads_the_same() {
    let written = record().to_secret("trestle-system", Some("815".to_owned())).unwrap();
    assert_eq!((&written.metadata, &written.type_), (&secret().metadata, &secret().type_));
    assert!(Record::from_secret(&written).unwrap() == record());
}

#[test]
fn fields_that_an_earlier_release_did_not_write_have_defaults() {
    let key = record().key().clone();
    let opened = Record::from_secret(&holding(&json!({"key": key}).to_string())).unwrap();
    assert!(opened == Record::new(&key, "", ""));
    assert_eq!(json!(Format1::from(opened))["inheritance"], json!({"open": {"specified": []}}));
}

#[test]
fn a_newer_format_is_refused_by_its_number() {
    let message = refusal(&secret_with("format", b"3"));
    assert!(message.contains("format \"3\"") && message.contains("release that wrote it"), "{message}");
}

#[test]
fn damage_is_refused_without_quoting_the_content() {
    let packed = secret().data.unwrap().remove("record.json.gz").unwrap().0;
    let mut wrong_checksum = packed.clone();
    wrong_checksum[packed.len() - 6] ^= 1;
    for damaged in [
        Secret { data: None, ..secret() },
        secret_with("record.json.gz", b"first-password, and not compressed"),
        secret_with("record.json.gz", &packed[..packed.len() / 2]),
        secret_with("record.json.gz", &wrong_checksum),
        holding(r#"{"established": "first-password"}"#),
        holding(&CONTENT.replace("\"Failed\"", "\"first-password\"")),
    ] {
        let message = refusal(&damaged);
        assert!(message.contains("damaged") && !message.contains("first-password"), "{message}");
    }
}

#[test]
fn a_record_copied_to_another_objects_secret_is_refused() {
    let mut copy = secret();
    copy.metadata.name =
        Some(record_name("", &record().key().sibling(record().key().namespace.as_deref(), "api")).name);
    assert!(refusal(&copy).contains("another object"));
}

#[test]
fn the_limit_on_a_state_counts_after_compression() {
    let stored = |state: String| {
        let mut record = record();
        let Binding::Bound(resource) = &mut record.binding else { panic!("the fixture has a resource") };
        resource.state.json = state;
        record.to_secret("trestle-system", None)
    };
    assert!(stored("a".repeat(17 << 20)).is_ok());
    // gzip does not look back as far as the last repetition.
    let noise: String = (0..2000).map(|seed| Digest::of(seed).to_string()).collect();
    assert!(matches!(stored(noise.repeat(520)), Err(RecordError::TooLarge)));
}

#[test]
fn objects_whose_names_read_alike_get_secrets_of_their_own() {
    let key = record().key().clone();
    let name = |name: &str| record_name("", &key.sibling(key.namespace.as_deref(), name)).name;
    assert_ne!(name("a.b"), name("a-b"));
    let long = ["x", "y"].map(|end| name(&format!("{}{end}", "a".repeat(252))));
    assert!(long[0] != long[1] && long[0].len() <= 253);
}

#[test]
fn a_format_2_record_opens_from_its_parts_and_from_nothing_less() {
    let stored: [Secret; 3] =
        serde_json::from_str(include_str!("../../fixtures/record-2/secrets.json")).unwrap();
    let [own, first, second] = &stored;
    assert_eq!(
        parts::listed(own),
        [first, second].map(|part| part.metadata.name.clone()).into_iter().collect()
    );
    assert!(Record::from_secret(&parts::join(own, [first, second].into_iter())).unwrap() == record());

    assert!(refusal(own).contains("a part is missing"));
    assert!(refusal(&parts::join(own, [second, first].into_iter())).contains("damaged"));
}

#[test]
fn only_a_record_that_does_not_fit_is_split_and_each_version_has_parts_of_its_own() {
    let whole = |version: &str| record().to_secret("home", Some(version.to_owned())).unwrap();
    assert!(parts::split(&whole("1"), parts::PART_BYTES, 0).is_none());
    let [(own, pieces), (later, _)] =
        ["1", "2"].map(|version| parts::split(&whole(version), 500, 0).unwrap());
    assert!(pieces.len() > 1 && parts::join(&own, pieces.iter()) == whole("1"));
    assert_ne!(parts::listed(&own), parts::listed(&later));
}
