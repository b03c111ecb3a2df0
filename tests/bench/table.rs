//! Samples, and the Markdown rows that show them.

use std::fmt;

/// Repeated measurements of one figure. There is at least one.
pub struct Samples(Vec<f64>);

impl FromIterator<f64> for Samples {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Samples {
        let mut sorted: Vec<f64> = values.into_iter().collect();
        sorted.sort_by(f64::total_cmp);
        Samples(sorted)
    }
}

impl Samples {
    pub fn of<T>(measurements: &[T], figure: impl Fn(&T) -> f64) -> Samples {
        measurements.iter().map(figure).collect()
    }

    pub fn one(value: f64) -> Samples {
        Samples(vec![value])
    }

    pub fn median(&self) -> f64 {
        self.0[(self.0.len() - 1) / 2].midpoint(self.0[self.0.len() / 2])
    }

    /// By nearest rank.
    pub fn p99(&self) -> f64 {
        self.0[(self.0.len() * 99).div_ceil(100) - 1]
    }
}

impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0[..] {
            [least, .., most] => write!(f, "{} ({} to {})", round(self.median()), round(least), round(most)),
            _ => f.write_str(&round(self.median())),
        }
    }
}

/// To three digits, or to a whole number.
fn round(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|bound| value.abs() < **bound).count();
    format!("{value:.decimals$}")
}

pub fn begin(title: Option<String>) {
    println!("\n{}\n", title.unwrap_or_default());
    println!("| Figure | Measured | Baseline | Ratio |\n|---|---|---|---|");
}

pub fn compare(name: &str, figure: &Samples, baseline: &Samples) {
    println!("| {name} | {figure} | {baseline} | {} |", round(figure.median() / baseline.median()));
}

pub fn note(name: &str, figure: &Samples) {
    println!("| {name} | {figure} | | |");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_show_their_median_and_range_and_know_their_p99() {
        assert_eq!(Samples::from_iter([250.4, 0.25, 1.0, 24.0]).to_string(), "12.5 (0.250 to 250)");
        assert_eq!(Samples::from_iter([3.0]).to_string(), "3.00");
        assert_eq!(Samples::from_iter((1..=200).rev().map(f64::from)).p99(), 198.0);
    }
}
