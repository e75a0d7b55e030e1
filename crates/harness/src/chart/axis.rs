//! Axes with ticks that people can read. plotters' own log axis hangs on an empty range and has no
//! ticks inside one decade, so these work out their own, and are never empty.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use hanoi_text as text;

/// What an axis measures, which decides its ticks and units.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    Nanoseconds,
    Ratio,
    Bytes,
    Count,
}

#[derive(Clone)]
pub(super) struct Axis {
    /// In ascending order. The first and the last are the ends of the axis.
    ticks: Vec<f64>,
    logarithmic: bool,
    /// Where zero is drawn on a log axis that has to show it: one tick below the rest.
    zero_at: f64,
    spell: fn(f64) -> String,
}

/// Room at each end, as a share of the axis, so that no marker sits on the frame.
const MARGIN: f64 = 0.03;

impl Axis {
    pub(super) fn disks(sizes: &[u8]) -> Self {
        let (first, last) = (sizes[0], sizes[sizes.len() - 1]);
        let step = usize::from(last - first) / 22 + 1;
        let ticks = (first..last + step as u8).step_by(step).map(f64::from).collect();
        Self { ticks, logarithmic: false, zero_at: 0.0, spell: text::rounded }
    }

    /// An axis that spans `values`. Times and ratios get a log scale, and so do bytes and counts
    /// that are too spread out for a plain one.
    pub(super) fn spanning(scale: Scale, values: &[f64]) -> Self {
        let positive = || values.iter().copied().filter(|&value| value > 0.0);
        let low = positive().reduce(f64::min).unwrap_or(1.0);
        let high = positive().reduce(f64::max).unwrap_or(1.0);
        let spell = match scale {
            Scale::Nanoseconds => text::duration,
            Scale::Ratio => |ratio| format!("{}x", text::rounded(ratio)),
            Scale::Bytes => text::bytes,
            Scale::Count => |count| text::grouped(count as u64),
        };
        if matches!(scale, Scale::Bytes | Scale::Count) && high < 8192.0 {
            let steps = (0..).flat_map(|power| match scale {
                Scale::Bytes => vec![2f64.powi(power)],
                _ => [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)).to_vec(),
            });
            let step = steps.into_iter().find(|step| step * 6.0 >= high).unwrap_or(high);
            let ticks = (0..=(high / step).ceil() as u8).map(|n| f64::from(n) * step).collect();
            return Self { ticks, logarithmic: false, zero_at: 0.0, spell };
        }
        let mut ticks = log_ticks(scale, low, high);
        let zero_at = ticks[0] * ticks[0] / ticks[1];
        if values.contains(&0.0) {
            ticks.insert(0, 0.0);
        }
        Self { ticks, logarithmic: true, zero_at, spell }
    }

    pub(super) fn is_logarithmic(&self) -> bool {
        self.logarithmic
    }

    fn place(&self, value: f64) -> f64 {
        if self.logarithmic { value.max(self.zero_at).ln() } else { value }
    }
}

/// At least two round values that enclose `low..=high`.
fn log_ticks(scale: Scale, low: f64, high: f64) -> Vec<f64> {
    let (base, digits): (f64, &[f64]) = match scale {
        Scale::Bytes => (4.0, &[1.0]),
        _ if high / low > 300.0 || scale == Scale::Count => (10.0, &[1.0]),
        _ if high / low > 4.0 => (10.0, &[1.0, 2.0, 5.0]),
        _ => (10.0, &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0]),
    };
    let powers = low.log(base).floor() as i32 - 1..=high.log(base).ceil() as i32 + 1;
    let round: Vec<f64> =
        powers.flat_map(|p| digits.iter().map(move |d| d * base.powi(p))).collect();
    let first = round.iter().rposition(|&tick| tick <= low).unwrap_or(0);
    let last = round.iter().position(|&tick| tick >= high).unwrap_or(round.len() - 1);
    round[first..=last.max(first + 1)].to_vec()
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        let Range { start: low, end: high } = self.range();
        let (low, high) = (self.place(low), self.place(high));
        let share = if high > low { (self.place(*value) - low) / (high - low) } else { 0.5 };
        start + (f64::from(end - start) * (MARGIN + share * (1.0 - 2.0 * MARGIN))).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.ticks[0]..self.ticks[self.ticks.len() - 1]
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        (self.spell)(*value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(scale: Scale, values: &[f64]) -> String {
        let axis = Axis::spanning(scale, values);
        axis.ticks.iter().map(|tick| axis.format_ext(tick)).collect::<Vec<_>>().join("|")
    }

    #[test]
    fn ticks_are_round_and_enclose_the_data() {
        assert_eq!(labels(Scale::Nanoseconds, &[30.0, 2e4]), "10 ns|100 ns|1 µs|10 µs|100 µs");
        assert_eq!(labels(Scale::Nanoseconds, &[2.1, 2.2]), "2 ns|3 ns");
        assert_eq!(labels(Scale::Ratio, &[0.3, 4.0]), "0.2x|0.5x|1x|2x|5x");
        assert_eq!(labels(Scale::Bytes, &[0.0, 1000.0]), "0 B|256 B|512 B|768 B|1 KiB");
        assert_eq!(labels(Scale::Count, &[0.0, 200.0, 9000.0]), "0|100|1,000|10,000");
    }

    #[test]
    fn no_data_still_gives_an_axis() {
        assert_eq!(labels(Scale::Nanoseconds, &[]), "1 ns|1.5 ns");
        assert_eq!(labels(Scale::Bytes, &[0.0]), "0 B|1 B");
    }
}
