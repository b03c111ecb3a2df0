//! JSON lines that are flat, so that one query finds an object in the logs of both programs.

use std::fmt;

use serde_json::{Map, Value};
use tracing::{Event, Subscriber};
use tracing_subscriber::fmt::format::{JsonFields, Writer};
use tracing_subscriber::fmt::{FmtContext, FormatEvent, format};
use tracing_subscriber::registry::LookupSpan;

/// The library's own format, with the fields of the current span lifted beside the event's.
pub(crate) struct Flat;

impl<S: Subscriber + for<'a> LookupSpan<'a>> FormatEvent<S, JsonFields> for Flat {
    fn format_event(
        &self,
        context: &FmtContext<S, JsonFields>,
        mut out: Writer,
        event: &Event,
    ) -> fmt::Result {
        let mut text = String::new();
        let nested = format().json().flatten_event(true).with_span_list(false).with_target(false);
        nested.format_event(context, Writer::new(&mut text), event)?;
        let mut line: Map<String, Value> = serde_json::from_str(&text).map_err(|_| fmt::Error)?;
        if let Some(Value::Object(span)) = line.remove("span") {
            for (name, value) in span.into_iter().filter(|(name, _)| name != "name") {
                line.entry(name).or_insert(value);
            }
        }
        writeln!(out, "{}", Value::Object(line))
    }
}
