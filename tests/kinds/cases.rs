//! A case: examples to test, each after those that it refers to, and the Secrets that they read.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value as Json, json};

use crate::{
    references::{Mention, mentions, refer},
    survey::{Example, Examples, Survey},
};

/// For a Secret's key that upstream leaves to the reader.
const PASSWORD: &str = "Correct-Horse-7-Battery";

#[derive(Default)]
pub struct Case {
    pub parts: Vec<Part>,
    /// By namespace and name.
    pub secrets: BTreeMap<(String, String), Json>,
}

pub struct Part {
    pub example: Example,
    /// If not, it is only created, for the sake of another.
    pub is_subject: bool,
    /// Earlier parts.
    pub needs: Vec<usize>,
}

/// One case for each wanted kind if the survey runs them `apart`, or else one for all their examples.
pub fn cases(survey: &Survey, all: &Examples, is_wanted: impl Fn(&str) -> bool) -> Vec<Case> {
    let case = |subjects: Vec<&Example>| {
        let mut builder = Builder { survey, all, case: Case::default(), open: Vec::new() };
        for subject in subjects {
            let index = builder.place(subject);
            builder.case.parts[index].is_subject = true;
        }
        builder.case
    };
    match survey.apart {
        Some(_) => survey
            .profile
            .kinds()
            .filter(|it| is_wanted(it))
            .map(|it| case(all.main(it).into_iter().collect()))
            .collect(),
        None => vec![case(all.objects.iter().filter(|it| is_wanted(&it.kind)).collect())],
    }
}

struct Builder<'a> {
    survey: &'a Survey,
    all: &'a Examples,
    case: Case,
    /// The titles of the examples whose needs are being placed.
    open: Vec<String>,
}

impl<'a> Builder<'a> {
    fn place(&mut self, example: &Example) -> usize {
        if let Some(index) = self.case.parts.iter().position(|it| it.example.title() == example.title()) {
            return index;
        }
        self.open.push(example.title());
        let (mut example, mut needs) = (example.clone(), Vec::new());
        if self.survey.apart.is_some() {
            refer(&self.survey.profile, &example.kind, &mut example.manifest["spec"]["forProvider"], "");
        }
        for mention in mentions(&self.survey.profile, &example.kind, &example.manifest) {
            for target in self.targets(&example, &mention) {
                if self.open.contains(&target.title()) {
                    continue;
                }
                let index = self.place(&target);
                needs.push(index);
                // Many examples name an object that stands in another file under another name, or in none.
                let placed = &self.case.parts[index].example.manifest;
                if mention.kind.is_some() && !mention.is_met_by(placed) {
                    let metadata = &placed["metadata"];
                    *example.manifest.pointer_mut(&mention.pointer).expect("where it was found") =
                        match mention.json["name"] {
                            Json::Null => json!({"matchLabels": metadata["labels"]}),
                            _ => json!({"name": metadata["name"]}),
                        };
                }
            }
        }
        self.open.pop();
        self.case.parts.push(Part { example, is_subject: self.survey.apart.is_none(), needs });
        self.case.parts.len() - 1
    }

    /// The nearest examples that a mention can mean. A Secret that none of them writes is added to the case.
    fn targets(&mut self, from: &Example, mention: &Mention) -> Vec<Example> {
        let Some(kind) = &mention.kind else {
            let writes = |it: &&Example| {
                it.manifest["spec"]["writeConnectionSecretToRef"]["name"] == mention.json["name"]
                    && (it.file == from.file || self.survey.apart.is_none())
                    && it.title() != from.title()
            };
            let writer = self.all.objects.iter().find(writes);
            if writer.is_none() {
                self.add_secret(from, mention);
            }
            return writer.into_iter().cloned().collect();
        };
        let of_kind = |it: &&Example| it.kind == *kind && !self.open.contains(&it.title());
        let placed: Vec<_> = self.case.parts.iter().map(|it| &it.example).filter(of_kind).collect();
        if let Some(first) = placed.first().filter(|_| self.survey.shared.contains(kind)) {
            return vec![(*first).clone()];
        }
        let anywhere: Vec<_> = self.all.objects.iter().filter(of_kind).collect();
        let beside: Vec<_> = anywhere.iter().copied().filter(|it| it.file == from.file).collect();
        let main = Vec::from_iter(self.all.main(kind));
        let met = |among: &[&Example], most| {
            among
                .iter()
                .filter(|it| mention.is_met_by(&it.manifest))
                .take(most)
                .map(|it| (*it).clone())
                .collect()
        };
        let any = |among: &[&Example]| among.iter().take(1).map(|it| (*it).clone()).collect();
        let choices: [Vec<Example>; 7] = [
            met(&beside, usize::MAX),
            met(&placed, 1),
            met(&main, 1),
            met(&anywhere, 1),
            any(&beside),
            any(&placed),
            any(&main),
        ];
        choices.into_iter().find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn add_secret(&mut self, from: &Example, mention: &Mention) {
        let text = |field: &str| mention.json[field].as_str().unwrap_or_default().to_owned();
        let (name, key) = (text("name"), text("key"));
        // Some examples have a placeholder where base64 belongs.
        let is_text =
            |data: &str| BASE64_STANDARD.decode(data).is_ok_and(|bytes| str::from_utf8(&bytes).is_ok());
        let has_key = |it: &Json| {
            key.is_empty()
                || it["stringData"][&key].is_string()
                || it["data"][&key].as_str().is_some_and(is_text)
        };
        let given = self.all.secrets.iter().filter(|it| it.name() == name && has_key(&it.manifest));
        let data = match given.min_by_key(|it| it.file != from.file) {
            Some(given) => {
                json!({"data": given.manifest["data"], "stringData": given.manifest["stringData"]})
            }
            None => json!({"stringData": {if key.is_empty() { "key" } else { &key }: PASSWORD}}),
        };
        let namespace = if self.survey.apart.is_some() { String::new() } else { text("namespace") };
        let metadata = json!({"name": name, "namespace": namespace});
        let new = json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata});
        let secret = self.case.secrets.entry((namespace, name)).or_insert(new);
        let given = data.as_object().into_iter().flatten().filter(|(_, it)| !it.is_null());
        given.for_each(|(field, keys)| json_patch::merge(&mut secret[field], keys));
    }
}
