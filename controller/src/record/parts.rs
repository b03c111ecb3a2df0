//! Record format 2, for a record that is too large for one Secret. Its own Secret only lists the Secrets that hold
//! its data, and those put together are format 1.

use std::collections::BTreeMap;

use k8s_openapi::ByteString;
use k8s_openapi::api::core::v1::Secret;
use kube::core::ObjectMeta;

use super::secret::{DATA_KEY, FORMAT, FORMAT_KEY, RECORD_LABEL};
use crate::digest::Digest;

pub(super) const SPLIT_FORMAT: &str = "2";
pub const PART_TYPE: &str = "trestle.dev/record-part";
const PARTS_KEY: &str = "parts";
/// The API server allows a Secret 1 MiB of data.
pub const PART_BYTES: usize = (1 << 20) - 1024;
pub(super) const MAX_PARTS: usize = 16;

/// How the names of a record's parts begin. No record has a dot in its own name.
pub fn prefix(record: &str) -> String {
    format!("{record}.")
}

/// The Secret to write in the record's place, and those to write before it, if its data is more than `size` bytes.
///
/// The parts are new for each write, so none ever changes, and only the writer that made one can come to need it.
pub fn split(record: &Secret, size: usize, nonce: u128) -> Option<(Secret, Vec<Secret>)> {
    let data = record.data.as_ref()?.get(DATA_KEY).filter(|data| data.0.len() > size)?;
    let ObjectMeta { name, namespace, resource_version, .. } = &record.metadata;
    let stem = format!("{}{}", prefix(name.as_ref()?), Digest::of((resource_version, nonce)).short());
    let names: Vec<_> = (0..data.0.len().div_ceil(size)).map(|number| format!("{stem}-{number}")).collect();
    let parts = names.iter().zip(data.0.chunks(size)).map(|(name, chunk)| Secret {
        metadata: ObjectMeta {
            name: Some(name.clone()),
            namespace: namespace.clone(),
            // A backup that selects records by their label takes the parts too.
            labels: Some(BTreeMap::from([(RECORD_LABEL.to_owned(), "true".to_owned())])),
            ..ObjectMeta::default()
        },
        type_: Some(PART_TYPE.to_owned()),
        data: Some(BTreeMap::from([(DATA_KEY.to_owned(), ByteString(chunk.to_vec()))])),
        ..Secret::default()
    });
    Some((with_data(record, SPLIT_FORMAT, PARTS_KEY, names.join("\n").into()), parts.collect()))
}

/// The names of a record's parts, in order, if it has any.
pub fn listed(record: &Secret) -> Option<Vec<String>> {
    let data = record
        .data
        .as_ref()
        .filter(|data| data.get(FORMAT_KEY).is_some_and(|it| it.0 == SPLIT_FORMAT.as_bytes()))?;
    Some(
        String::from_utf8_lossy(&data.get(PARTS_KEY)?.0).lines().take(MAX_PARTS).map(str::to_owned).collect(),
    )
}

/// The reverse of `split`. The checksum in the data shows whether the parts are the right ones.
pub fn join<'a>(record: &Secret, parts: impl Iterator<Item = &'a Secret>) -> Secret {
    let chunks = parts.filter_map(|part| part.data.as_ref()?.get(DATA_KEY));
    with_data(record, FORMAT, DATA_KEY, chunks.flat_map(|chunk| chunk.0.iter().copied()).collect())
}

fn with_data(record: &Secret, format: &str, key: &str, value: Vec<u8>) -> Secret {
    let data = [(FORMAT_KEY.to_owned(), ByteString(format.into())), (key.to_owned(), ByteString(value))];
    Secret {
        metadata: record.metadata.clone(),
        type_: record.type_.clone(),
        data: Some(data.into()),
        immutable: None,
        string_data: None,
    }
}
