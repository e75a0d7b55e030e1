//! One time divided by another, with what that is enough to say.

use std::fmt;

use hanoi_measure::Interval;
use serde::Serialize;

/// An interval wider than this is too vague to call a tie, or to give as a single figure.
pub(super) const WIDE: f64 = 0.10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Faster,
    Tie,
    Slower,
    /// The samples cannot say.
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub(crate) interval: Interval,
    pub verdict: Verdict,
}

impl Ratio {
    /// A difference counts only if its whole interval is on one side of 1.
    pub(super) fn judged(interval: Interval) -> Self {
        let verdict = if interval.low > 1.0 {
            Verdict::Slower
        } else if interval.high < 1.0 {
            Verdict::Faster
        } else if interval.width() <= WIDE {
            Verdict::Tie
        } else {
            Verdict::Unclear
        };
        Self { interval, verdict }
    }

    pub(super) fn unclear(interval: Interval) -> Self {
        Self { interval, verdict: Verdict::Unclear }
    }
}

/// `1.46x slower`, `1.41-2.08x faster`, `a tie` or `no verdict`.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Interval { low, median, high } = self.interval;
        let ([least, likeliest, most], word) = match self.verdict {
            Verdict::Faster => ([high, median, low].map(f64::recip), "faster"),
            Verdict::Slower => ([low, median, high], "slower"),
            Verdict::Tie => return f.write_str("a tie"),
            Verdict::Unclear => return f.write_str("no verdict"),
        };
        if self.interval.width() > WIDE {
            write!(f, "{}-{}x {word}", factor(least), factor(most))
        } else {
            write!(f, "{}x {word}", factor(likeliest))
        }
    }
}

/// Three digits, or four where three would make it look like a tie.
fn factor(factor: f64) -> String {
    let places = match factor {
        ..1.005 => 3,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    format!("{factor:.places$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_words_are_as_sure_as_the_interval() {
        let words = |low, median, high| Ratio::judged(Interval { low, median, high }).to_string();
        assert_eq!(words(1.44, 1.46, 1.49), "1.46x slower");
        assert_eq!(words(1.41, 1.46, 2.08), "1.41-2.08x slower");
        assert_eq!(words(0.24, 0.25, 0.26), "4.00x faster");
        assert_eq!(words(0.2, 0.25, 0.5), "2.00-5.00x faster");
        assert_eq!(words(1.002, 3.0, 10.28), "1.002-10.3x slower");
        assert_eq!(words(0.99, 1.01, 1.03), "a tie");
        assert_eq!(words(0.9, 1.4, 2.0), "no verdict");
    }
}
