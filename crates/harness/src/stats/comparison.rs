//! Comparing solvers by ratios of times from the same round.

use super::{FEWEST_ROUNDS, Interval, median};
use crate::measure::Workload;
use crate::run::{Run, moves};
use crate::solvers::{BASELINE, CONTROL};

/// Headline figures cover this many of the largest sizes, where set-up costs matter least.
const HEADLINE_SIZES: usize = 5;
/// A run is noisy if the control's median, or either end of its interval, is this far from 1.
const NOISY_MEDIAN: f64 = 0.03;
const NOISY_END: f64 = 0.06;

/// One workload of a run, over some of its sizes.
#[derive(Clone, Copy)]
pub(crate) struct Comparison<'a> {
    pub(crate) run: &'a Run,
    pub(crate) workload: Workload,
    pub(crate) sizes: &'a [u8],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Faster,
    Tie,
    Slower,
}

pub(crate) struct Standing<'a> {
    pub(crate) solver: &'a str,
    /// Solvers that tie share a rank.
    pub(crate) rank: usize,
    pub(crate) ratio: Interval,
}

impl Outcome {
    /// A difference counts only if its whole interval lies beyond the noise.
    pub(super) fn of(ratio: Interval, noise: f64) -> Self {
        if ratio.low > 1.0 + noise {
            Self::Slower
        } else if ratio.high < 1.0 / (1.0 + noise) {
            Self::Faster
        } else {
            Self::Tie
        }
    }
}

impl<'a> Comparison<'a> {
    /// The comparison over the largest few of `sizes`.
    pub(crate) fn over_largest(run: &'a Run, workload: Workload, sizes: &'a [u8]) -> Self {
        Self { run, workload, sizes: &sizes[sizes.len().saturating_sub(HEADLINE_SIZES)..] }
    }

    /// The headline comparison for each workload, `visit` first.
    pub(crate) fn headlines(run: &'a Run) -> Vec<Self> {
        run.workloads().into_iter().map(|each| Self::over_largest(run, each, run.sizes())).collect()
    }

    pub(crate) fn disks(&self) -> String {
        hanoi_text::disks(self.sizes[0], self.sizes[self.sizes.len() - 1])
    }

    /// `solver`'s time over `other`'s. Each round gives one value: its median over the sizes.
    pub(crate) fn ratio(&self, solver: &str, other: &str) -> Interval {
        let times = |solver, disks| self.run.times(solver, self.workload, disks);
        let pairs: Vec<_> =
            self.sizes.iter().map(|&n| (times(solver, n), times(other, n))).collect();
        let in_round = |round: usize| median(pairs.iter().map(|(a, b)| a[round] / b[round]));
        Interval::of((0..self.run.rounds(self.workload)).map(in_round).collect())
    }

    /// `None` if there are no moves to divide by.
    pub(crate) fn ns_per_move(&self, solver: &str) -> Option<f64> {
        let per_move = |&n: &u8| median(self.run.times(solver, self.workload, n)) / moves(n) as f64;
        let values: Vec<f64> = self.sizes.iter().filter(|&&n| n > 0).map(per_move).collect();
        (!values.is_empty()).then(|| median(values))
    }

    pub(crate) fn control(&self) -> Interval {
        self.ratio(CONTROL, BASELINE)
    }

    /// How far the same code came out from itself.
    pub(crate) fn noise(&self) -> f64 {
        (self.control().median - 1.0).abs()
    }

    pub(crate) fn is_noisy(&self) -> bool {
        let Interval { low, high, .. } = self.control();
        self.noise() > NOISY_MEDIAN
            || (high - 1.0).max(1.0 - low) > NOISY_END
            || self.run.rounds(self.workload) < FEWEST_ROUNDS
    }

    pub(crate) fn outcome(&self, solver: &str, other: &str) -> Outcome {
        Outcome::of(self.ratio(solver, other), self.noise())
    }

    /// Fastest first. A solver that ties with the first of a rank shares that rank.
    pub(crate) fn ranking(&self) -> Vec<Standing<'a>> {
        let standing = |solver| Standing { solver, rank: 0, ratio: self.ratio(solver, BASELINE) };
        let mut standings: Vec<_> = self.run.solver_names().map(standing).collect();
        standings.sort_by(|a, b| a.ratio.median.total_cmp(&b.ratio.median));
        let mut leader = 0;
        for place in 0..standings.len() {
            if self.outcome(standings[place].solver, standings[leader].solver) == Outcome::Slower {
                leader = place;
            }
            standings[place].rank = leader + 1;
        }
        standings
    }
}

/// The size from which `solver` beats `other` at every size that was measured.
pub(crate) fn pays_from(run: &Run, workload: Workload, solver: &str, other: &str) -> Option<u8> {
    let wins = |sizes: &&[u8]| {
        Comparison { run, workload, sizes }.outcome(solver, other) == Outcome::Faster
    };
    run.sizes().chunks(1).rev().take_while(wins).last().map(|sizes| sizes[0])
}

#[cfg(test)]
mod tests {
    use super::super::made_up::{run, steady, uniform};
    use super::*;

    fn visit(run: &Run) -> Comparison<'_> {
        Comparison::headlines(run)[0]
    }

    #[test]
    fn drift_cancels_out() {
        let drifting = run(|solver, _, round| steady(solver) * (1.0 + round as f64 / 4.0));
        let ratio = visit(&drifting).ratio("record-stack", BASELINE);
        assert!((ratio.low - 2.5).abs() < 1e-9 && (ratio.high - 2.5).abs() < 1e-9);
        assert!(!visit(&drifting).is_noisy());
    }

    #[test]
    fn outliers_move_neither_median_nor_interval() {
        let spike = |solver, round| if solver == "counting" && round % 7 == 0 { 50.0 } else { 1.0 };
        let spiky = run(|solver, _, round| steady(solver) * spike(solver, round));
        assert_eq!(
            visit(&spiky).ratio("counting", BASELINE),
            Interval { low: 1.5, median: 1.5, high: 1.5 }
        );
        assert_eq!(visit(&spiky).ns_per_move("counting"), Some(3.0));
    }

    #[test]
    fn a_difference_inside_the_noise_is_a_tie() {
        let close = |control: f64| {
            run(move |solver, _, _| match solver {
                CONTROL => 2.0 * control,
                "counting" => 2.0 * 1.01,
                "six-functions" => 2.0 / 1.01,
                _ => steady(solver),
            })
        };
        let ranks = |run: &Run| visit(run).ranking().iter().map(|s| s.rank).collect::<Vec<_>>();
        assert_eq!(visit(&close(1.0)).outcome("counting", BASELINE), Outcome::Slower);
        assert_eq!(visit(&close(1.0)).outcome("six-functions", BASELINE), Outcome::Faster);
        assert_eq!(ranks(&close(1.0)), [1, 2, 3, 4, 5]);
        assert_eq!(visit(&close(0.975)).outcome("counting", BASELINE), Outcome::Tie);
        assert_eq!(visit(&close(0.975)).outcome("six-functions", BASELINE), Outcome::Tie);
        assert_eq!(ranks(&close(0.975)), [1, 1, 1, 4, 5]);
    }

    #[test]
    fn a_biased_or_scattered_control_makes_the_run_noisy() {
        let biased = run(|solver, _, _| if solver == CONTROL { 2.08 } else { steady(solver) });
        assert!(visit(&biased).is_noisy());
        let mut noise = uniform();
        let scattered = run(|solver, _, _| steady(solver) * (1.0 + 4.0 * noise()));
        assert!(visit(&scattered).is_noisy());
    }

    #[test]
    fn finds_where_a_step_starts_to_pay() {
        let late = run(|solver, disks, _| match (solver, disks) {
            ("counting", 2 | 6..) => 1.0,
            _ => steady(solver),
        });
        assert_eq!(pays_from(&late, Workload::Visit, "counting", BASELINE), Some(6));
        assert_eq!(pays_from(&late, Workload::Visit, "record-stack", BASELINE), None);
    }
}
