//! The files that a provider's settings or environment name. A provider may read one only once, as azurerm does a
//! workload identity's token, so a change calls for a new process.

use std::{env, path::PathBuf};

use trestle_proto::Value;

use crate::catalog::Stamp;

const MAX_PATH_BYTES: usize = 1024;

#[derive(Default)]
pub(super) struct NamedFiles(Vec<(PathBuf, Stamp)>);

impl NamedFiles {
    /// No schema says which strings are paths, so each one that leads to a file counts. It blocks.
    pub(super) fn find(settings: &Value) -> NamedFiles {
        // TF_LOG_PATH and its like name files that the provider itself writes.
        let variables = env::vars_os().filter(|(name, _)| !name.as_encoded_bytes().starts_with(b"TF_LOG"));
        let mut paths: Vec<_> = variables.map(|(_, value)| PathBuf::from(value)).collect();
        collect(settings, &mut paths);
        let stamped =
            paths.into_iter().map(from_home).filter_map(|path| Some((path.clone(), Stamp::of(&path)?)));
        NamedFiles(stamped.collect())
    }

    /// It blocks.
    pub(super) fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, stamp)| Stamp::of(path) != Some(*stamp))
    }
}

fn collect(value: &Value, paths: &mut Vec<PathBuf>) {
    match value {
        Value::String(text) if text.len() <= MAX_PATH_BYTES => paths.push(text.into()),
        Value::List(items) | Value::Set(items) => items.iter().for_each(|item| collect(item, paths)),
        Value::Map(entries) => entries.values().for_each(|entry| collect(entry, paths)),
        _ => {}
    }
}

fn from_home(path: PathBuf) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}
