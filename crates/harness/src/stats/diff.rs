//! What changed between two runs.
//!
//! Two runs never meet the same machine twice, so each solver's change is taken apart from the
//! change that all of them share.

use super::{Comparison, Interval, Outcome, median};
use crate::solvers::{BASELINE, CONTROL};

/// Four median deviations take in about 99% of a normal scatter.
const SCATTERS: f64 = 4.0;

pub(crate) struct Changes<'a> {
    /// How much longer everything took in the new run.
    pub(crate) shared: f64,
    /// The noise of both runs together.
    pub(crate) noise: f64,
    pub(crate) solvers: Vec<Change<'a>>,
}

pub(crate) struct Change<'a> {
    pub(crate) solver: &'a str,
    /// New time over old time, apart from the shared change.
    pub(crate) factor: Interval,
    pub(crate) outcome: Outcome,
}

impl<'a> Changes<'a> {
    /// Compares the solvers that both runs have, over the same workload and sizes.
    pub(crate) fn between(old: Comparison<'a>, new: Comparison<'a>) -> Self {
        let common: Vec<&str> = new.run.solver_names().filter(|s| old.run.has_solver(s)).collect();
        let ratio_change = |solver: &str| {
            // The baseline's ratio is 1 by definition, so the control shows how far it wanders.
            let stand_in = if solver == BASELINE { CONTROL } else { solver };
            let (old, new) = (old.ratio(stand_in, BASELINE), new.ratio(stand_in, BASELINE));
            let median = new.median / old.median;
            let scale = if solver == BASELINE { median } else { 1.0 };
            Interval { low: new.low / old.high, median, high: new.high / old.low }.over(scale)
        };

        // If the baseline slowed down and the rest did not, it was the baseline that changed; if the
        // rest slowed down and it did not, it was they. So the smaller change is the machine's.
        let time = |side: Comparison<'_>, n| median(side.run.times(BASELINE, side.workload, n));
        let of_baseline = median(new.sizes.iter().map(|&n| time(new, n) / time(old, n)));
        let others = common.iter().filter(|&&solver| solver != BASELINE);
        let others: Vec<f64> = others.map(|s| ratio_change(s).median * of_baseline).collect();
        let of_others = if others.is_empty() { 1.0 } else { median(others) };
        let shared =
            std::cmp::min_by(of_baseline, of_others, |a, b| a.ln().abs().total_cmp(&b.ln().abs()));

        // Solvers react differently to a change of machine, which no control can show. Their scatter
        // does, so it counts as noise, up to the size of that change.
        let own_change = |solver: &&str| ratio_change(solver).median * of_baseline / shared;
        let scatter = median(common.iter().map(|solver| (own_change(solver) - 1.0).abs()));
        let noise = old.noise() + new.noise() + (SCATTERS * scatter).min((shared - 1.0).abs());
        let change = |solver| {
            let factor = ratio_change(solver).over(shared / of_baseline);
            Change { solver, factor, outcome: Outcome::of(factor, noise) }
        };
        Self { shared, noise, solvers: common.into_iter().map(change).collect() }
    }
}

impl Change<'_> {
    pub(crate) fn percent(&self) -> f64 {
        (self.factor.median - 1.0) * 100.0
    }

    pub(crate) fn is_regression_above(&self, percent: f64) -> bool {
        self.outcome == Outcome::Slower && self.percent() > percent
    }
}

impl Interval {
    fn over(self, divisor: f64) -> Self {
        Self { low: self.low / divisor, median: self.median / divisor, high: self.high / divisor }
    }
}

#[cfg(test)]
mod tests {
    use super::super::made_up::{run, steady, uniform};
    use super::*;

    /// The regressions above 15% when each solver's time is multiplied by `factor`, with some noise.
    fn regressions(spread: f64, factor: impl Fn(&str) -> f64) -> Vec<(String, f64)> {
        let mut noise = uniform();
        let old = run(|solver, _, _| steady(solver) * (1.0 + spread * noise()));
        let new = run(|solver, _, _| steady(solver) * factor(solver) * (1.0 + spread * noise()));
        let changes =
            Changes::between(Comparison::headlines(&old)[0], Comparison::headlines(&new)[0]);
        let found = changes.solvers.iter().filter(|change| change.is_regression_above(15.0));
        found.map(|change| (change.solver.to_owned(), change.percent().round())).collect()
    }

    fn only(names: &[&str], factor: f64) -> impl Fn(&str) -> f64 {
        move |solver| if names.contains(&solver) { factor } else { 1.0 }
    }

    #[test]
    fn a_planted_regression_is_found() {
        assert_eq!(regressions(0.01, only(&["counting"], 1.2)), [("counting".into(), 20.0)]);
        assert_eq!(regressions(0.01, only(&["counting"], 1.1)), []);
    }

    #[test]
    fn a_slower_machine_is_no_regression_and_hides_none() {
        assert_eq!(regressions(0.01, |_| 1.5), []);
        for machine in [0.6, 1.5] {
            let planted = |solver: &str| machine * only(&["counting"], 1.2)(solver);
            assert_eq!(regressions(0.01, planted), [("counting".into(), 20.0)]);
        }
    }

    #[test]
    fn uneven_reactions_to_another_machine_are_noise_but_not_on_the_same_machine() {
        let uneven = |solver: &str| match solver {
            "counting" => 1.2,
            "record-stack" => 0.92,
            "six-functions" => 0.9,
            "snapshot-stack" => 1.08,
            _ => 1.0,
        };
        assert_eq!(regressions(0.01, uneven).len(), 1);
        assert_eq!(regressions(0.01, |solver| 1.5 * uneven(solver)), []);
    }

    #[test]
    fn a_change_in_the_baseline_is_laid_at_its_own_door() {
        assert_eq!(regressions(0.01, only(&[BASELINE, CONTROL], 1.2)), [(BASELINE.into(), 20.0)]);
        assert_eq!(regressions(0.01, only(&[BASELINE, CONTROL], 0.7)), []);
    }

    #[test]
    fn a_regression_in_most_solvers_is_still_found() {
        assert_eq!(
            regressions(0.01, only(&["counting", "record-stack", "snapshot-stack"], 1.2)).len(),
            3
        );
    }

    #[test]
    fn a_change_inside_the_noise_does_not_fail() {
        assert_eq!(regressions(0.01, only(&["counting", CONTROL], 1.2)), []);
        assert_eq!(regressions(3.0, only(&["counting"], 1.2)), []);
    }
}
