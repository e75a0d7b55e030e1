//! Medians, with intervals that assume no distribution.

/// With fewer values, not even the smallest and the largest enclose the median 95% of the time.
pub(crate) const FEWEST_ROUNDS: usize = 6;

/// A median and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) median: f64,
    pub(crate) high: f64,
}

impl Interval {
    /// The sign-test interval of one value or more.
    pub(crate) fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let (last, outside) = (values.len() - 1, outside_each_end(values.len()));
        let median = values[last / 2].midpoint(values[values.len() / 2]);
        Self { low: values[outside], median, high: values[last - outside] }
    }
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    Interval::of(values.into_iter().collect()).median
}

/// Each value falls below the true median on the toss of a coin. This is the largest k for which k
/// or fewer of `count` do so at most 2.5% of the time.
fn outside_each_end(count: usize) -> usize {
    // Logarithms, because 2^-count underflows in a long run.
    let mut log_chance = -(count as f64) * std::f64::consts::LN_2;
    let mut tail = 0.0;
    let unlikely = (0..count).take_while(|&k| {
        tail += log_chance.exp();
        log_chance += ((count - k) as f64 / (k + 1) as f64).ln();
        tail <= 0.025
    });
    unlikely.count().saturating_sub(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_match_the_published_tables() {
        for (count, low, high) in
            [(1, 1, 1), (6, 1, 6), (9, 2, 8), (20, 6, 15), (100, 40, 61), (2000, 956, 1045)]
        {
            let interval = Interval::of((1..=count).rev().map(f64::from).collect());
            let median = f64::from(count + 1) / 2.0;
            assert_eq!(interval, Interval { low: low.into(), median, high: high.into() });
        }
    }

    #[test]
    fn covers_the_median_of_skewed_noise_95_times_in_100() {
        let mut noise = super::super::made_up::uniform();
        let mut covers = || {
            let Interval { low, high, .. } = Interval::of((0..17).map(|_| 1.0 / noise()).collect());
            (low..=high).contains(&2.0)
        };
        // For 17 values the exact coverage is 95.1%.
        let covered = (0..4000).filter(|_| covers()).count();
        assert!((3760..3850).contains(&covered), "{covered}");
    }
}
