//! A record as a Secret: gzipped JSON beside a format version. `parts` splits one that is too large to store so.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kube::core::ObjectMeta;

use super::format::Format1;
use super::parts::{MAX_PARTS, PART_BYTES, SPLIT_FORMAT};
use super::{Claim, Intent, Needs, Record};
use crate::api::SecretName;
use crate::digest::Digest;
use crate::object::Key;

pub(super) const FORMAT: &str = "1";
pub(super) const FORMAT_KEY: &str = "format";
pub(super) const DATA_KEY: &str = "record.json.gz";
pub const RECORD_TYPE: &str = "trestle.dev/record";
pub const RECORD_LABEL: &str = "trestle.dev/record";
const CLAIM_LABEL: &str = "trestle.dev/claim";
const OWNER_ANNOTATION: &str = "trestle.dev/object";
/// While an operation is open: its pod or, with none, its journal.
const RUNNER_ANNOTATION: &str = "trestle.dev/running-in";
const CONFIG_ANNOTATION: &str = "trestle.dev/provider-config";
const NEEDS_ANNOTATION: &str = "trestle.dev/needs";

const MAX_STORED: usize = MAX_PARTS * PART_BYTES;
const MAX_EXPANDED: u64 = 64 << 20;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error(
        "it has format {0:?}, and this release reads {FORMAT} and {SPLIT_FORMAT}: run the release that wrote it"
    )]
    Format(String),
    #[error("it is damaged ({0}): restore it from a backup")]
    Damaged(String),
    #[error("the state is too large for a record (the limits are 16 MiB compressed and 64 MiB expanded)")]
    TooLarge,
}

/// Readable for people, and unique through the digest.
pub fn record_name(namespace: &str, key: &Key) -> SecretName {
    let words = [Some(&key.kind), key.namespace.as_ref(), Some(&key.name)];
    let words: Vec<_> =
        words.into_iter().flatten().map(|word| word.to_lowercase().replace('.', "-")).collect();
    let readable: String = words.join("-").chars().take(200).collect();
    SecretName { namespace: namespace.to_owned(), name: format!("{readable}-{}", Digest::of(key)) }
}

/// What a record's metadata repeats, for those who watch Secrets without their data.
#[derive(PartialEq)]
pub struct Outline {
    pub owner: Key,
    pub claim: Option<Claim>,
    pub config: Option<Key>,
    pub runner: Option<String>,
    pub needs: Option<Arc<Needs>>,
}

impl Outline {
    pub fn of(metadata: &ObjectMeta) -> Option<Self> {
        let (labels, annotations) = (metadata.labels.as_ref()?, metadata.annotations.as_ref()?);
        let key = |name| annotations.get(name).and_then(|text| Key::parse(text));
        labels.get(RECORD_LABEL)?;
        Some(Self {
            owner: key(OWNER_ANNOTATION)?,
            claim: labels.get(CLAIM_LABEL).cloned().map(Claim),
            config: key(CONFIG_ANNOTATION),
            runner: annotations.get(RUNNER_ANNOTATION).cloned(),
            needs: annotations
                .get(NEEDS_ANNOTATION)
                .and_then(|json| serde_json::from_str(json).ok())
                .map(Arc::new),
        })
    }
}

impl Record {
    /// `version` is that of the Secret which it replaces.
    pub fn to_secret(&self, namespace: &str, version: Option<String>) -> Result<Secret, RecordError> {
        let json = serde_json::to_vec(&Format1::from(self.clone())).expect("a record is plain data");
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        let packed = gzip.write_all(&json).and_then(|()| gzip.finish()).expect("a Vec takes any write");
        if packed.len() > MAX_STORED || json.len() as u64 > MAX_EXPANDED {
            return Err(RecordError::TooLarge);
        }
        let mut labels = BTreeMap::from([(RECORD_LABEL.to_owned(), "true".to_owned())]);
        labels.extend(self.target.claim.clone().map(|claim| (CLAIM_LABEL.to_owned(), claim.0)));
        let mut annotations = BTreeMap::from([(OWNER_ANNOTATION.to_owned(), self.key.to_string())]);
        let config = self.target.place.as_ref().and_then(|place| place.config.as_ref());
        annotations
            .extend(config.map(|config| (CONFIG_ANNOTATION.to_owned(), Key::from(config).to_string())));
        if self.exchanged.needs != Needs::default() {
            annotations
                .insert(NEEDS_ANNOTATION.to_owned(), serde_json::json!(self.exchanged.needs).to_string());
        }
        if let Some(Intent { operation, .. }) = self.running() {
            annotations.insert(
                RUNNER_ANNOTATION.to_owned(),
                operation.pod.as_ref().unwrap_or(&operation.journal).clone(),
            );
        }
        Ok(Secret {
            metadata: ObjectMeta {
                namespace: Some(namespace.to_owned()),
                name: Some(record_name(namespace, &self.key).name),
                resource_version: version,
                labels: Some(labels),
                annotations: Some(annotations),
                ..ObjectMeta::default()
            },
            type_: Some(RECORD_TYPE.to_owned()),
            data: Some(BTreeMap::from([
                (FORMAT_KEY.to_owned(), ByteString(FORMAT.into())),
                (DATA_KEY.to_owned(), ByteString(packed)),
            ])),
            ..Secret::default()
        })
    }

    pub fn from_secret(secret: &Secret) -> Result<Self, RecordError> {
        let entry = |key: &str| {
            let entry = secret.data.as_ref().and_then(|data| data.get(key));
            entry.map(|bytes| bytes.0.as_slice()).ok_or_else(|| RecordError::Damaged(format!("no key {key}")))
        };
        let format = entry(FORMAT_KEY)?;
        if format == SPLIT_FORMAT.as_bytes() {
            return Err(RecordError::Damaged("a Secret that it lists as a part is missing".to_owned()));
        }
        if format != FORMAT.as_bytes() {
            return Err(RecordError::Format(String::from_utf8_lossy(format).chars().take(20).collect()));
        }
        let mut json = Vec::new();
        let mut gzip = GzDecoder::new(entry(DATA_KEY)?).take(MAX_EXPANDED);
        gzip.read_to_end(&mut json).map_err(|error| RecordError::Damaged(error.to_string()))?;
        // The parser's own words may quote the state.
        let record = serde_json::from_slice::<Format1>(&json)
            .map(Self::from)
            .map_err(|error| RecordError::Damaged(format!("unexpected JSON at byte {}", error.column())))?;
        let name = record_name("", &record.key).name;
        if secret.metadata.name.as_ref() != Some(&name) {
            return Err(RecordError::Damaged("it is the record of another object".to_owned()));
        }
        Ok(record)
    }
}
