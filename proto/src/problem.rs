//! The errors that a provider reports inside a successful gRPC response.

use std::fmt;

use crate::Path;
use crate::scrub::stands_alone;
use crate::tfplugin6::{Diagnostic, diagnostic::Severity};

/// One error, in the provider's words. These may quote a secret: see [`Scrubber`](crate::Scrubber).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub summary: String,
    pub detail: String,
    pub path: Option<Path>,
}

/// The diagnostics that are errors.
pub fn errors(diagnostics: &[Diagnostic]) -> Vec<Problem> {
    diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).map(Problem::from).collect()
}

impl Diagnostic {
    /// Only a warning is harmless: a severity that is unset or unknown must not pass for success.
    pub fn is_error(&self) -> bool {
        self.severity() != Severity::Warning
    }
}

impl From<&Diagnostic> for Problem {
    fn from(diagnostic: &Diagnostic) -> Self {
        Self {
            summary: diagnostic.summary.clone(),
            detail: diagnostic.detail.clone(),
            path: diagnostic.attribute.as_ref().map(Path::from).filter(|path| !path.0.is_empty()),
        }
    }
}

impl Problem {
    /// With its path in front, if it has one, as `spell` writes that.
    pub fn located(&self, spell: impl FnOnce(&Path) -> String) -> String {
        match &self.path {
            Some(path) => format!("{}: {self}", spell(path)),
            None => self.to_string(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.summary.trim(), self.detail.trim()) {
            (text, "") | ("", text) => f.write_str(text),
            (summary, detail) if repeats(summary, detail) => f.write_str(summary),
            (summary, detail) if repeats(detail, summary) => f.write_str(detail),
            (summary, detail) => write!(f, "{summary}: {detail}"),
        }
    }
}

/// Whether `text` has all of `part` as whole words, whatever their case, and with or without a full stop.
fn repeats(text: &str, part: &str) -> bool {
    let (text, part) = (text.to_lowercase(), part.trim_end_matches('.').to_lowercase());
    text.match_indices(&part).any(|(start, _)| stands_alone(&text, &(start..start + part.len())))
}
