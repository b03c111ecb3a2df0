//! Removing known secrets from text that others wrote, such as a provider's error message.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE, Engine};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::value::nfc;
use crate::{Block, MASK, Value};

const SHORTEST_WORD: usize = 3;
const SHORTEST_ANYWHERE: usize = 6;

// Go escapes the parts of a URL differently.
const QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const SEGMENT: &AsciiSet =
    &QUERY.remove(b'$').remove(b'&').remove(b'+').remove(b'=').remove(b':').remove(b'@');
const USERINFO: &AsciiSet =
    &QUERY.remove(b'$').remove(b'&').remove(b'+').remove(b'=').remove(b',').remove(b';');

/// Replaces secrets with [`MASK`], also where they are JSON-escaped, Go-quoted, URL-encoded or in base64.
///
/// A secret of six bytes or more is replaced wherever it occurs. One of three to five is replaced only
/// where no letter or digit adjoins it, and a shorter one never: masking every `e` would shred the
/// message and give the secret away by the gaps.
#[derive(Clone, Default)]
pub struct Scrubber {
    spellings: BTreeSet<String>,
}

impl Scrubber {
    pub fn add(&mut self, secret: &str) {
        // Providers see the NFC form, and often trim the newline that ends a secret read from a file.
        let composed = nfc(secret);
        for form in BTreeSet::from([secret, &composed, composed.trim()]) {
            if form.trim().len() >= SHORTEST_WORD {
                self.spellings.extend(escaped(form).into_iter().chain(in_base64(form)));
            }
        }
    }

    /// Adds every string within the value. Map keys are taken for names, not secrets.
    fn add_value(&mut self, value: &Value) {
        match value.bare() {
            Value::String(text) => self.add(text),
            Value::List(items) | Value::Set(items) => items.iter().for_each(|item| self.add_value(item)),
            Value::Map(entries) => entries.values().for_each(|value| self.add_value(value)),
            _ => {}
        }
    }

    /// Adds the secret fields of a configuration or a state.
    pub fn add_secrets(&mut self, block: &Block, value: &Value) {
        block.secrets(value).iter().for_each(|(_, secret)| self.add_value(secret));
    }

    pub fn scrub(&self, text: &str) -> String {
        // Find all before replacing any, or one secret could hide a part of another that overlaps it.
        let mut found: Vec<Range<usize>> = (self.spellings.iter())
            .flat_map(|spelling| text.match_indices(spelling.as_str()))
            .map(|(start, spelling)| start..start + spelling.len())
            .filter(|range| range.len() >= SHORTEST_ANYWHERE || stands_alone(text, range))
            .collect();
        found.sort_by_key(|range| range.start);
        let mut out = String::new();
        let mut done = 0;
        for range in found {
            if range.start >= done {
                out.extend([&text[done..range.start], MASK]);
            }
            done = done.max(range.end);
        }
        out + &text[done..]
    }
}

impl fmt::Debug for Scrubber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrubber").finish_non_exhaustive()
    }
}

pub(crate) fn stands_alone(text: &str, range: &Range<usize>) -> bool {
    !text[..range.start].ends_with(char::is_alphanumeric)
        && !text[range.end..].starts_with(char::is_alphanumeric)
}

fn escaped(secret: &str) -> Vec<String> {
    let quoted = serde_json::Value::from(secret).to_string();
    let json = &quoted[1..quoted.len() - 1];
    let go_json = ['<', '>', '&', '\u{2028}', '\u{2029}']
        .into_iter()
        .fold(json.to_owned(), |json, c| json.replace(c, &format!("\\u{:04x}", u32::from(c))));
    let [query, segment, userinfo] =
        [QUERY, SEGMENT, USERINFO].map(|set| utf8_percent_encode(secret, set).to_string());
    // A provider often quotes a response body that is JSON already.
    let mut spellings =
        vec![go_quoted(secret), go_quoted(json), go_quoted(&go_json), query.replace("%20", "+")];
    spellings.extend([secret.to_owned(), json.to_owned(), go_json, query, segment, userinfo]);
    spellings
}

/// As Go's `%q` writes it, without the quotes.
fn go_quoted(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match "\x07\x08\x0c\n\r\t\x0b\"\\".find(c) {
            Some(index) => out.extend(["\\", &"abfnrtv\"\\"[index..=index]]),
            None if c.is_ascii_control() => out += &format!("\\x{:02x}", u32::from(c)),
            None if c.is_control() || (c.is_whitespace() && c != ' ') => {
                out += &format!("\\u{:04x}", u32::from(c))
            }
            None => out.push(c),
        }
    }
    out
}

/// The secret encoded alone, and as it appears within longer data such as `user:password`.
fn in_base64(secret: &str) -> Vec<String> {
    let mut spellings = Vec::new();
    for engine in [&BASE64_STANDARD, &BASE64_URL_SAFE] {
        let alone = engine.encode(secret);
        spellings.extend([alone.trim_end_matches('=').to_owned(), alone]);
        for offset in (0..3).filter(|_| secret.len() >= SHORTEST_ANYWHERE) {
            // Only the characters that take all six bits from the secret are the same in any context.
            let encoded = engine.encode(" ".repeat(offset) + secret);
            spellings.push(encoded[(offset * 8).div_ceil(6)..(offset + secret.len()) * 8 / 6].to_owned());
        }
    }
    spellings
}
