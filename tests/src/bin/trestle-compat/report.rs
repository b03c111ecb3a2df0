//! The table of counts, and the causes of what failed.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

/// Words in a failure's message, and the cause that they point to. The first that fits is taken.
const CAUSES: &[(&str, &str)] = &[
    ("${", "an unexpanded ${...} placeholder"),
    ("invalid character '$'", "an unexpanded ${...} placeholder"),
    ("\"<", "a <placeholder> to fill in"),
    ("got <", "a <placeholder> to fill in"),
    ("is not one that --resources serves", "a kind that does not exist"),
    ("apiVersion must", "a version that does not exist"),
    ("is not a known field", "a field that does not exist"),
    ("cannot be set", "a field that cannot be set"),
    ("is sensitive", "a secret in the spec"),
    (", but is ", "a value of the wrong type or shape"),
    ("is a required parameter", "a required argument is missing"),
    ("must be specified", "a required argument is missing"),
    ("to be one of", "a value that is not among the choices"),
    ("can only consist of", "a character that a name may not have"),
    ("may only contain", "a character that a name may not have"),
];

pub struct Outcome {
    pub title: String,
    pub failure: Option<String>,
}

impl Outcome {
    pub fn of(title: &str, result: anyhow::Result<()>) -> Outcome {
        Outcome { title: title.into(), failure: result.err().map(|error| format!("{error:#}")) }
    }
}

#[derive(Default)]
pub struct Report(Vec<Row>);

struct Row {
    provider: &'static str,
    claim: &'static str,
    passed: usize,
    floor: usize,
    /// Titles with their messages, by cause.
    failures: BTreeMap<&'static str, Vec<String>>,
}

impl Report {
    pub fn row(&mut self, provider: &'static str, claim: &'static str, outcomes: &[Outcome], floor: usize) {
        let mut row = Row { provider, claim, passed: 0, floor, failures: BTreeMap::new() };
        for Outcome { title, failure } in outcomes {
            let Some(message) = failure else {
                row.passed += 1;
                continue;
            };
            let cause =
                CAUSES.iter().find(|(words, _)| message.contains(words)).map_or("other", |found| found.1);
            row.failures.entry(cause).or_default().push(format!("{title}: {}", message.replace('\n', " ")));
        }
        self.0.push(row);
    }

    pub fn is_met(&self) -> bool {
        self.0.iter().all(|row| row.passed >= row.floor)
    }

    pub fn details(&self) -> String {
        let mut text = String::new();
        for Row { provider, claim, failures, .. } in &self.0 {
            for (cause, lines) in failures {
                text += &format!("# {provider}, {claim}: {cause}\n{}\n\n", lines.join("\n"));
            }
        }
        text
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:<10} {:>6} {:>6} {:>6}", "", "passed", "of", "floor")?;
        for Row { provider, claim, passed, floor, failures } in &self.0 {
            let tried = passed + failures.values().map(Vec::len).sum::<usize>();
            let shortfall = if passed < floor { "  <-- SHORTFALL" } else { "" };
            writeln!(f, "{provider:<10} {passed:>6} {tried:>6} {floor:>6}  {claim}{shortfall}")?;
            let mut causes: Vec<_> = failures.iter().collect();
            causes.sort_by_key(|(_, lines)| Reverse(lines.len()));
            for (cause, lines) in causes {
                writeln!(f, "{:>39} {cause}", lines.len())?;
            }
        }
        Ok(())
    }
}
