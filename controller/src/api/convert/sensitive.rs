//! Whatever `valuesFrom` fills from a Secret is sensitive in that object, though its kind does not say so.

use std::collections::BTreeSet;
use std::sync::Arc;

use trestle_proto::Path;

use super::manifest::Cursor;
use super::secret::Reach;
use super::source;
use crate::api::kinds::layout::Node;
use crate::api::kinds::tailor;
use crate::api::{Json, Kind};

impl Kind {
    /// The kind as it is for one object. `earlier` are the paths that Secrets have filled in its past.
    pub fn for_object(self: &Arc<Kind>, object: &Json, earlier: &BTreeSet<Path>) -> Arc<Kind> {
        let reach = Reach::of(object, self.names.namespaced);
        let from_secrets = earlier | &secret_paths(&self.layout, &Cursor::spec(object), reach);
        if from_secrets.is_empty() {
            return self.clone();
        }
        let fields = attributes(&self.layout, &from_secrets);
        let (layout, schema) =
            (tailor::with_hidden(&self.layout, &fields), tailor::with_sensitive(&self.schema, &fields));
        Arc::new(Kind { layout: Arc::new(layout), schema, from_secrets, ..Kind::clone(self) })
    }
}

pub(in crate::api) fn secret_paths(root: &Node, spec: &Cursor, reach: Reach) -> BTreeSet<Path> {
    let entries = source::readable(root, spec, reach).into_iter();
    entries.filter(|(_, supplied)| supplied.is_secret()).map(|(path, _)| path).collect()
}

/// The attributes that hold these paths, dotted as in a profile. A key of a map makes the whole map sensitive.
pub(in crate::api) fn attributes(root: &Node, paths: &BTreeSet<Path>) -> Vec<String> {
    let dotted = |path| Vec::from_iter(root.follow(path).1.into_iter().map(|(name, _)| name)).join(".");
    paths.iter().map(dotted).collect()
}
