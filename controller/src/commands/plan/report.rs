//! Prints previews, and then a summary.

use std::collections::BTreeMap;
use std::io::{self, Write};

use serde_json::{Value as Json, json};

use crate::object::Key;
use crate::reconcile::{Preview, Prospect};
use crate::status::PlanAction;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Output {
    Text,
    /// One document, with `objects` and `summary`.
    Json,
}

pub struct Report {
    output: Output,
    objects: Vec<Json>,
    summary: BTreeMap<&'static str, usize>,
}

impl Report {
    pub fn new(output: Output) -> Self {
        Self { output, objects: Vec::new(), summary: BTreeMap::new() }
    }

    pub fn add(&mut self, key: Key, preview: Preview) -> io::Result<()> {
        let result = result(&preview);
        *self.summary.entry(result).or_default() += 1;
        let (changes, omitted) = preview.plan.map(|plan| (plan.changes, plan.omitted)).unwrap_or_default();
        if self.output == Output::Json {
            self.objects.push(json!({
                "group": key.group, "kind": key.kind, "namespace": key.namespace, "name": key.name,
                "result": result, "message": preview.message, "changes": changes, "omitted": omitted.unwrap_or(0),
            }));
            return Ok(());
        }
        let mut out = io::stdout().lock();
        writeln!(out, "{key}: {result}")?;
        for change in changes {
            let forces = if change.forces_replacement { "  (forces replacement)" } else { "" };
            writeln!(out, "    {}: {} -> {}{forces}", change.path, change.from, change.to)?;
        }
        omitted.iter().try_for_each(|more| writeln!(out, "    and {more} more"))?;
        preview.message.lines().try_for_each(|line| writeln!(out, "    {line}"))
    }

    /// Returns the exit code.
    pub fn finish(self) -> io::Result<u8> {
        let counts: Vec<_> = self.summary.iter().map(|(result, count)| format!("{count} {result}")).collect();
        match self.output {
            Output::Json => {
                writeln!(io::stdout(), "{}", json!({"objects": self.objects, "summary": self.summary}))?
            }
            Output::Text if counts.is_empty() => {
                writeln!(io::stdout(), "There is no object of these kinds.")?
            }
            Output::Text => writeln!(io::stdout(), "\nSummary: {}.", counts.join(", "))?,
        }
        let code = |result: &&str| match *result {
            "unchanged" | "skipped" => 0,
            "error" | "unsupported" => 1,
            _ => 2,
        };
        let codes: Vec<u8> = self.summary.keys().map(code).collect();
        Ok([1, 2].into_iter().find(|code| codes.contains(code)).unwrap_or(0))
    }
}

fn result(preview: &Preview) -> &'static str {
    match (preview.prospect, preview.plan.as_ref().map(|plan| plan.action)) {
        (Prospect::NoChange, _) => "unchanged",
        (Prospect::Change, Some(PlanAction::Create)) => "create",
        (Prospect::Change, Some(PlanAction::Replace)) => "replace",
        (Prospect::Change, Some(PlanAction::Delete)) => "delete",
        (Prospect::Change, _) => "update",
        (Prospect::Read, _) => "read",
        (Prospect::Waiting, _) => "waiting",
        (Prospect::Skipped, _) => "skipped",
        (Prospect::Unsupported, _) => "unsupported",
        (Prospect::Error, _) => "error",
    }
}
