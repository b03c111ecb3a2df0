//! Terraform's numbers: decimals of any precision, and the two infinities.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use bigdecimal::{BigDecimal, ToPrimitive};

/// The most digits on either side of the decimal point. Every float64 fits, written out in full.
const MAX_DIGITS: i64 = 1100;
const MAX_TEXT: usize = 4096;

/// An exact number that compares by value: `1`, `1.0` and `10e-1` are the same.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Repr);

/// Each value has one representation, which makes the derived `Eq` and `Hash` right.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    NegativeInfinity,
    Int(i64),
    /// Without trailing zeros, and never a value that `Int` can hold.
    Decimal(Box<BigDecimal>),
    Infinity,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NumberError {
    #[error("not a number")]
    Malformed,
    #[error("the number has more than {MAX_DIGITS} digits before or after the decimal point")]
    OutOfRange,
}

impl Number {
    pub fn as_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Int(int) => Some(int),
            _ => None,
        }
    }

    pub fn from_json(number: &serde_json::Number) -> Number {
        match number.as_i64() {
            Some(int) => int.into(),
            None => number.to_string().parse().expect("a u64 or a finite float is in range"),
        }
    }

    /// A JSON number if serde_json can hold this value without loss, and otherwise a string.
    pub fn to_json(&self) -> serde_json::Value {
        if let Some(int) = self.as_i64() {
            return int.into();
        }
        let text = self.to_string();
        match text.parse() {
            Ok(number) if Number::from_json(&number) == *self => serde_json::Value::Number(number),
            _ => serde_json::Value::String(text),
        }
    }

    /// Reads a float the way cty compares one: a whole number exactly, and a fraction as the shortest
    /// decimal that identifies it. So the float nearest 0.1 equals the 0.1 that we sent.
    pub(crate) fn from_f64(float: f64) -> Result<Number, NumberError> {
        if float.fract() == 0.0 { format!("{float:.0}") } else { float.to_string() }.parse()
    }

    /// The float64 that is exactly this number and also reads back as it.
    pub(crate) fn as_exact_f64(&self) -> Option<f64> {
        let float = self.to_string().parse().ok()?;
        let exact = match &self.0 {
            Repr::Decimal(decimal) => BigDecimal::try_from(float).is_ok_and(|exact| exact == **decimal),
            _ => true,
        };
        (exact && Number::from_f64(float).as_ref() == Ok(self)).then_some(float)
    }

    pub(crate) fn nearest_f64(&self) -> f64 {
        self.to_string().parse().expect("a number prints as a decimal or an infinity")
    }

    pub(crate) fn is_finite(&self) -> bool {
        matches!(self.0, Repr::Int(_) | Repr::Decimal(_))
    }
}

impl From<i64> for Number {
    fn from(int: i64) -> Self {
        Number(Repr::Int(int))
    }
}

impl FromStr for Number {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        if let Ok(int) = text.parse::<i64>() {
            return Ok(int.into());
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        if matches!(unsigned, "Inf" | "inf") {
            return Ok(Number(if text.starts_with('-') { Repr::NegativeInfinity } else { Repr::Infinity }));
        }
        // BigDecimal alone would also take underscores and stray signs.
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let exponent = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
        if !digits(&mantissa.replacen('.', "", 1)) || !digits(exponent) {
            return Err(NumberError::Malformed);
        }
        // Before any arithmetic, whose cost grows with the exponent.
        if text.len() > MAX_TEXT || exponent.parse::<u16>().is_err() {
            return Err(NumberError::OutOfRange);
        }
        let decimal = BigDecimal::from_str(text).map_err(|_| NumberError::Malformed)?.normalized();
        let after_point = decimal.fractional_digit_count();
        let before_point = decimal.digits() as i64 - after_point;
        if after_point.max(before_point) > MAX_DIGITS {
            return Err(NumberError::OutOfRange);
        }
        let int = if after_point <= 0 && before_point <= 19 { decimal.to_i64() } else { None };
        Ok(Number(int.map_or_else(|| Repr::Decimal(Box::new(decimal)), Repr::Int)))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        use Repr::*;
        match (&self.0, &other.0) {
            (Int(a), Int(b)) => a.cmp(b),
            (Decimal(a), Decimal(b)) => a.cmp(b),
            (Int(a), Decimal(b)) => BigDecimal::from(*a).cmp(b),
            (Decimal(a), Int(b)) => (**a).cmp(&BigDecimal::from(*b)),
            (Infinity, Infinity) | (NegativeInfinity, NegativeInfinity) => Ordering::Equal,
            (NegativeInfinity, _) | (_, Infinity) => Ordering::Less,
            (Infinity, _) | (_, NegativeInfinity) => Ordering::Greater,
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As Go prints it: no exponent, and `+Inf` or `-Inf`.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::NegativeInfinity => f.write_str("-Inf"),
            Repr::Int(int) => write!(f, "{int}"),
            Repr::Decimal(decimal) => decimal.write_plain_string(f),
            Repr::Infinity => f.write_str("+Inf"),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
