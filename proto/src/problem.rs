//! The errors that a provider reports inside a successful gRPC response.

use std::fmt;

use crate::Path;
use crate::tfplugin6::{Diagnostic, diagnostic::Severity};

/// One error, in the provider's words. These may quote a secret: see [`Scrubber`](crate::Scrubber).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub summary: String,
    pub detail: String,
    pub path: Option<Path>,
}

/// The diagnostics of severity error.
pub fn errors(diagnostics: &[Diagnostic]) -> Vec<Problem> {
    diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.severity() == Severity::Error)
        .map(|diagnostic| Problem {
            summary: diagnostic.summary.clone(),
            detail: diagnostic.detail.clone(),
            path: diagnostic.attribute.as_ref().map(Path::from).filter(|path| !path.0.is_empty()),
        })
        .collect()
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.summary.trim(), self.detail.trim()) {
            (text, "") | ("", text) => f.write_str(text),
            (summary, detail) => write!(f, "{summary}: {detail}"),
        }
    }
}
