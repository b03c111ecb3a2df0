//! The result by kind, held against what the survey expects.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use crate::{
    steps::Failure,
    survey::{Cause, Survey},
};

pub struct Report {
    tried: usize,
    passed: usize,
    /// The kinds, by the cause and its words.
    explained: BTreeMap<(Cause, String), BTreeSet<String>>,
    surprises: Vec<String>,
}

impl Report {
    /// A kind passes if each of its examples does. The floor holds only for a whole run.
    pub fn new(survey: &Survey, tried: &BTreeSet<&str>, failures: &[Failure], is_whole: bool) -> Report {
        let failed: BTreeSet<_> = failures.iter().map(|failure| failure.kind.as_str()).collect();
        let (mut explained, mut surprises) = (BTreeMap::<_, BTreeSet<_>>::new(), Vec::new());

        let mut seen = BTreeSet::new();
        // What follows an example's first failure may be a mere consequence of it.
        for Failure { kind, title, step, message, .. } in failures.iter().filter(|it| seen.insert(&it.title))
        {
            let known = survey.known(kind).filter(|known| {
                let (its_step, says) = &known.kinds[kind];
                its_step == step && message.contains(says)
            });
            match known {
                Some(known) => {
                    explained.entry((known.cause, known.why.clone())).or_default().insert(kind.clone());
                }
                None => {
                    let line = message.lines().next().unwrap_or_default();
                    surprises.push(format!("{title} fails at {step:?}: {line}"));
                }
            }
        }
        for kind in (tried - &failed).into_iter().filter(|kind| survey.known(kind).is_some()) {
            surprises.push(format!("{kind} passes, and is listed as failing"));
        }
        for kind in failed.iter().filter(|kind| survey.required.iter().any(|word| kind.contains(word))) {
            surprises.push(format!("{kind} must pass"));
        }
        let passed = tried.len() - failed.len();
        if is_whole && passed < survey.floor {
            surprises.push(format!("At least {} kinds must pass", survey.floor));
        }
        Report { tried: tried.len(), passed, explained, surprises }
    }

    pub fn is_met(&self) -> bool {
        self.surprises.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} of {} kinds pass all five steps.", self.passed, self.tried)?;
        for ((cause, why), kinds) in &self.explained {
            let culprit = match cause {
                Cause::Fake => "the fake",
                Cause::Example => "upstream's example",
                Cause::Provider => "the provider",
            };
            let names: Vec<_> = kinds.iter().map(String::as_str).collect();
            writeln!(f, "{} because of {culprit}. {why}\n  {}", names.len(), names.join(", "))?;
        }
        if !self.is_met() {
            writeln!(f, "Not as expected:")?;
        }
        self.surprises.iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
