//! Whom the provider acts as: one identity, and the pod's or the node's only when the ProviderConfig asks for it.

use trestle_proto::Value;

use crate::api::convert::input::Input;
use crate::api::convert::manifest::SpecError;
use crate::profile::ConfigShape;

/// Without what an editor or `echo` puts around it.
pub fn bare(text: &str) -> &str {
    text.trim_start_matches('\u{feff}').trim()
}

/// Whether the layers `above` have chosen a way to sign in that excludes this setting.
pub fn is_displaced(shape: &ConfigShape, setting: &str, above: &Input) -> bool {
    let rivals = &shape.sign_in.exclusive;
    let is_given = |dotted: &String| {
        let found = dotted.split('.').try_fold(above, |input, name| match input {
            Input::Items(items) => items.first()?.get(name),
            input => input.get(name),
        });
        found.is_some()
    };
    rivals.iter().any(|it| it == setting) && rivals.iter().any(is_given)
}

pub fn trim(shape: &ConfigShape, block: &mut Value) {
    fn at(value: &mut Value, path: &[&str]) {
        match (value, path) {
            (Value::String(text), []) => *text = bare(text).to_owned(),
            (Value::List(items), _) => items.iter_mut().for_each(|item| at(item, path)),
            (Value::Map(members), [name, rest @ ..]) => {
                members.get_mut(*name).into_iter().for_each(|member| at(member, rest));
            }
            _ => {}
        }
    }
    for setting in &shape.sign_in.trim {
        at(block, &setting.split('.').collect::<Vec<_>>());
    }
}

/// Refuses a block that would leave the provider to find an identity by itself, unless the source means that.
pub fn check(shape: &ConfigShape, source: Option<&str>, block: &Value) -> Result<(), SpecError> {
    let needed = &shape.sign_in.needs_one_of;
    let is_given = |value: &Value| !value.is_empty() && *value != Value::Bool(false);
    // `None` is also the default, so it does not ask for another identity in place of a credential that is empty.
    let has_empty = needed.iter().any(|setting| block.attr(setting).as_str() == Some(""));
    let is_ambient = |name: &&str| {
        shape.sources.get(*name).is_some_and(|source| source.ambient) && !(*name == "None" && has_empty)
    };
    if needed.is_empty()
        || needed.iter().any(|setting| is_given(block.attr(setting)))
        || is_ambient(&source.unwrap_or("None"))
    {
        return Ok(());
    }
    let mut problem = format!(
        "gives none of {}, so the provider would act as the pod or its node: add one to the credentials",
        needed.join(", ")
    );
    let ambient: Vec<_> = shape.sources.keys().map(String::as_str).filter(is_ambient).collect();
    if !ambient.is_empty() {
        problem +=
            &format!(", or, if that is meant, set spec.credentials.source to {}", ambient.join(" or "));
    }
    Err(SpecError::new("spec", problem))
}
