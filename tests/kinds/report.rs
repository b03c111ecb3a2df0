//! The result by kind, held against what the survey expects.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use crate::{
    steps::Failure,
    survey::{Cause, Example, Survey},
};

pub struct Report {
    examples: usize,
    tried: usize,
    passed: usize,
    explained: BTreeMap<Cause, BTreeSet<String>>,
    surprises: Vec<String>,
}

impl Report {
    /// A kind passes if each of its examples does. The floor holds only for a whole run.
    pub fn new(survey: &Survey, examples: &[Example], failures: Vec<Failure>, is_whole: bool) -> Report {
        let tried: BTreeSet<_> = examples.iter().map(|example| example.kind.as_str()).collect();
        let failed: BTreeSet<_> = failures.iter().map(|failure| failure.example.kind.as_str()).collect();
        let (mut explained, mut surprises) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());

        let mut seen = BTreeSet::new();
        // What follows an example's first failure may be a mere consequence of it.
        for Failure { example, step, message } in failures.iter().filter(|it| seen.insert(it.example.title()))
        {
            let known = survey.failures.get(&example.kind);
            match known.filter(|known| known.step == *step && message.contains(&known.says)) {
                Some(known) => {
                    let line = format!("{}, at {step:?}: {}", example.kind, known.why);
                    explained.entry(known.cause).or_default().insert(line);
                }
                None => surprises.push(format!(
                    "{} fails at {step:?}: {}",
                    example.title(),
                    message.lines().next().unwrap_or_default()
                )),
            }
        }
        for kind in (&tried - &failed).into_iter().filter(|kind| survey.failures.contains_key(*kind)) {
            surprises.push(format!("{kind} passes, and is listed as failing"));
        }
        for kind in failed.iter().filter(|kind| survey.required.iter().any(|word| kind.contains(word))) {
            surprises.push(format!("{kind} must pass"));
        }
        let passed = tried.len() - failed.len();
        if is_whole && passed < survey.floor {
            surprises.push(format!("At least {} kinds must pass", survey.floor));
        }
        Report { examples: examples.len(), tried: tried.len(), passed, explained, surprises }
    }

    pub fn is_met(&self) -> bool {
        self.surprises.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { examples, tried, passed, .. } = self;
        writeln!(f, "{passed} of {tried} kinds pass all five steps, in {examples} examples.")?;
        for (cause, lines) in &self.explained {
            let culprit = match cause {
                Cause::Fake => "the fake",
                Cause::Example => "upstream's example",
                Cause::Provider => "the provider",
            };
            writeln!(f, "Because of {culprit}:")?;
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
        }
        if !self.is_met() {
            writeln!(f, "Not as expected:")?;
        }
        self.surprises.iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
