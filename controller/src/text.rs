//! The files that users give.

use std::io::{Error, Read};
use std::path::Path;

use serde_saphyr::UserMessageFormatter;

/// In UTF-8, or in what its byte order mark says. `-` is standard input.
pub fn read(file: &Path) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    match file == "-" {
        true => std::io::stdin().read_to_end(&mut bytes)?,
        false => std::fs::File::open(file)?.read_to_end(&mut bytes)?,
    };
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(Error::other("it is not text in UTF-8 or UTF-16: save it as UTF-8")),
    }
}

/// With no excerpt, which could be of a Secret.
pub fn yaml_problem(error: &serde_saphyr::Error) -> String {
    error.without_snippet().render_with_formatter(&UserMessageFormatter)
}
