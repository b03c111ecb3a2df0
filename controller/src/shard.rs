//! `--watch-selector`: which objects are this controller's.
//!
//! The selector is matched here and not by the API server, since a shard also watches the objects that its own may
//! refer to.

use std::str::FromStr;
use std::sync::LazyLock;

use regex::Regex;

use crate::object::Object;

/// A label selector, in the API server's syntax. The default holds every object.
#[derive(Clone, Debug, Default)]
pub struct Shard {
    text: String,
    requirements: Vec<(String, Test)>,
}

#[derive(Clone, Debug)]
enum Test {
    Present,
    Absent,
    In(Vec<String>),
    NotIn(Vec<String>),
    Above(i64),
    Below(i64),
}

#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error(
        "'{0}' is not a requirement; write such as a=b, a!=b, 'a in (x,y)', 'a notin (x)', a, '!a' or 'a>1', \
         with a comma between two"
    )]
    Syntax(String),
    #[error("'{0}' is not a label's key: that is an optional domain and '/', then {WORD}")]
    Key(String),
    #[error("'{0}' is not a label's value: that is {WORD}")]
    Value(String),
    #[error("'{0}' is not a whole number, which < and > need")]
    Number(String),
}

const WORD: &str = "up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end";

impl Shard {
    pub fn holds(&self, object: &Object) -> bool {
        self.requirements.iter().all(|(key, test)| {
            let value = object.labels().find(|(name, _)| name == key).map(|(_, value)| value);
            let is_among = |values: &[String]| values.iter().any(|each| Some(each.as_str()) == value);
            let number = || value?.parse::<i64>().ok();
            match test {
                Test::Present => value.is_some(),
                Test::Absent => value.is_none(),
                Test::In(values) => is_among(values),
                Test::NotIn(values) => !is_among(values),
                Test::Above(bound) => number().is_some_and(|number| number > *bound),
                Test::Below(bound) => number().is_some_and(|number| number < *bound),
            }
        })
    }

    /// As it was typed, for the API server. None if it holds every object.
    pub fn selector(&self) -> Option<&str> {
        (!self.requirements.is_empty()).then_some(&self.text)
    }
}

impl FromStr for Shard {
    type Err = ShardError;

    fn from_str(text: &str) -> Result<Self, ShardError> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut in_set = false;
        let terms = text.split(|letter| {
            in_set = letter == '(' || (in_set && letter != ')');
            letter == ',' && !in_set
        });
        let requirements = terms.map(|term| requirement(term.trim())).collect::<Result<_, _>>()?;
        Ok(Self { text: text.to_owned(), requirements })
    }
}

fn requirement(term: &str) -> Result<(String, Test), ShardError> {
    static FORMS: LazyLock<Regex> = LazyLock::new(|| {
        let forms = r"(?x) ^ (?<not>!)? \s* (?<key>[^\s!=<>()]+)
            (?: \s* (?<sign>==|!=|=|<|>) (?<value>.*) | \s+ (?<word>in|notin) \s* \( (?<set>.*) \) )? $";
        Regex::new(forms).expect("a valid pattern")
    });
    let malformed = || ShardError::Syntax(term.to_owned());
    let parts = FORMS.captures(term).ok_or_else(malformed)?;
    let part = |name| parts.name(name).map(|found| found.as_str());
    let values = || part("value").or(part("set")).unwrap_or_default().split(',').map(value).collect();
    let bound = || {
        let text = value(&parts["value"])?;
        text.parse().map_err(|_| ShardError::Number(text))
    };
    let test = match (part("not"), part("sign").or(part("word"))) {
        (None, None) => Test::Present,
        (Some(_), None) => Test::Absent,
        (Some(_), Some(_)) => return Err(malformed()),
        (None, Some(">")) => Test::Above(bound()?),
        (None, Some("<")) => Test::Below(bound()?),
        (None, Some("!=" | "notin")) => Result::map(values(), Test::NotIn)?,
        (None, Some(_)) => Result::map(values(), Test::In)?,
    };
    Ok((key(&parts["key"])?, test))
}

fn key(text: &str) -> Result<String, ShardError> {
    let is_domain = |domain: &str| {
        domain.len() <= 253
            && domain.split('.').all(|part| is_word(part, "-") && part == part.to_ascii_lowercase())
    };
    let (domain, name) = text.split_once('/').map_or((None, text), |(domain, name)| (Some(domain), name));
    let is_valid = domain.is_none_or(is_domain) && is_name(name);
    if is_valid { Ok(text.to_owned()) } else { Err(ShardError::Key(text.to_owned())) }
}

fn value(text: &str) -> Result<String, ShardError> {
    let text = text.trim().to_owned();
    if text.is_empty() || is_name(&text) { Ok(text) } else { Err(ShardError::Value(text)) }
}

fn is_name(text: &str) -> bool {
    text.len() <= 63 && is_word(text, "-_.")
}

fn is_word(text: &str, inside: &str) -> bool {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric();
    text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|letter| is_plain(letter) || inside.contains(letter))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_selector_means_what_it_means_to_the_api_server() {
        let labels = json!({"a": "x", "n": "5", "blank": "", "in": "in", "example.com/Team": "b_1"});
        let object = Object(json!({"metadata": {"labels": labels}}));
        let holds = |text: &str| text.parse::<Shard>().expect(text).holds(&object);
        let fitting = "| |a=x|a==x| a = x , n |a!=y|z!=y|a in (y, x)|a in(x),n notin (1,2)|z notin (x)|!z|! z|n>4|\
                       n < 6|blank=|blank in ()|blank in (x,)|in in (in)|example.com/Team=b_1";
        for text in fitting.split('|') {
            assert!(holds(text), "{text}");
        }
        for text in "a=y|a!=x|a=x,z|a in (y)|z in (x)|a notin (y,x)|!a|z|z=|n>5|n<5|a>1|z<1".split('|') {
            assert!(!holds(text), "{text}");
        }
    }

    #[test]
    fn a_mistake_in_a_selector_is_named() {
        for (text, complaint) in [
            ("a=b,", "'' is not a requirement"),
            ("a in x", "'a in x' is not a requirement"),
            ("a in (x,y", "'a in (x,y' is not a requirement"),
            ("!a=b", "'!a=b' is not a requirement"),
            ("shard: a", "'shard: a' is not a requirement"),
            ("a=b c=d", "'b c=d' is not a label's value"),
            ("a=\"b\"", "'\"b\"' is not a label's value"),
            ("Example.com/a", "'Example.com/a' is not a label's key"),
            ("a>b", "'b' is not a whole number"),
        ] {
            let error = text.parse::<Shard>().expect_err(text).to_string();
            assert!(error.starts_with(complaint), "{error}");
        }
    }
}
