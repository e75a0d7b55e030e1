//! Comparing the solvers of one run, on one workload, over some of its sizes.

use hanoi_measure::{
    FEWEST_VALUES, Interval, Pair, dependence_on_quiet, median, typical_ratio, undisturbed,
    undisturbed_ratio,
};

use super::ratio::Ratio;
use crate::run::Run;
use crate::sizes::Size;
use crate::solver_info::CONTROL;

/// The processes of a run share a machine and a minute, so they agree better than two runs do.
/// Each end of an interval is moved out by this much, so that it also holds the next run's ratio.
const BETWEEN_RUNS: f64 = 0.01;
/// The same for a solver that waits on other cores.
const BETWEEN_RUNS_THREADED: f64 = 0.03;
/// Sharing a core's circuits slows code by less than 2x, but waiting for a busy core costs a whole
/// time slice. If a threaded solver's mean time is this many times its undisturbed time, then even
/// its quickest samples are unlikely to have had every core.
const STARVED: f64 = 2.5;
/// With every core free, other work holds up a threaded solver about as much as any other.
const BUSY_CORES: f64 = 1.2;

#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub run: &'a Run,
    pub workload: &'a str,
    /// At least one.
    pub sizes: &'a [Size],
    /// The control's ratio, which would be exactly 1 if there were no noise.
    pub control: Interval,
}

impl<'a> Comparison<'a> {
    pub fn new(run: &'a Run, workload: &'a str, sizes: &'a [Size]) -> Self {
        let mut comparison = Self { run, workload, sizes, control: Interval::exact(1.0) };
        comparison.control =
            comparison.between_processes(CONTROL, run.baseline()).widened(BETWEEN_RUNS);
        comparison
    }

    /// The comparison that the findings rest on, for each workload, `visit` first.
    pub fn headlines(run: &'a Run) -> Vec<Self> {
        let sizes = run.problem().headline(run.sizes(), run.manifest.settings.short_size);
        run.workloads().into_iter().map(|workload| Self::new(run, workload, sizes)).collect()
    }

    pub fn largest(&self) -> Size {
        self.sizes[self.sizes.len() - 1]
    }

    pub fn baseline(&self) -> &'static str {
        self.run.baseline()
    }

    /// `solver`'s undisturbed time over the baseline's.
    pub(crate) fn against_baseline(&self, solver: &str) -> Ratio {
        self.ratio(solver, self.baseline())
    }

    /// `12-16 disks`, `size 1,000`.
    pub fn span(&self) -> String {
        self.run.problem().over(self.sizes)
    }

    /// How far the same code came out from itself.
    pub(crate) fn noise(&self) -> f64 {
        self.control.median.max(self.control.median.recip()) - 1.0
    }

    /// `solver`'s undisturbed time over `other`'s.
    pub fn ratio(&self, solver: &str, other: &str) -> Ratio {
        if solver == other {
            return Ratio::judged(Interval::exact(1.0));
        }
        let margin = if self.is_threaded(solver) || self.is_threaded(other) {
            BETWEEN_RUNS_THREADED
        } else {
            BETWEEN_RUNS
        };
        let interval = self.between_processes(solver, other).widened(margin + self.noise());
        if self.has_too_few_rounds() || self.is_starved(solver) || self.is_starved(other) {
            return Ratio::unclear(interval);
        }
        Ratio::judged(interval)
    }

    /// `solver`'s time over the baseline's in a middling round, disturbed or not.
    pub(crate) fn typical_ratio(&self, solver: &str) -> f64 {
        typical_ratio(&self.pairs(solver, self.baseline()))
    }

    /// For a move, that is the baseline's times the ratio, since it stands for several sizes. `None` if
    /// there are no moves. A call has one size, and so has the very time that the charts show.
    pub(crate) fn undisturbed_per_unit(&self, solver: &str) -> Option<f64> {
        if !self.run.problem().is_hanoi() {
            return self.per_unit(solver, |times| undisturbed(&times));
        }
        Some(
            self.per_unit(self.baseline(), |times| undisturbed(&times))?
                * self.between_processes(solver, self.baseline()).median,
        )
    }

    pub(crate) fn median_per_unit(&self, solver: &str) -> Option<f64> {
        self.per_unit(solver, median)
    }

    pub(crate) fn has_too_few_rounds(&self) -> bool {
        self.sizes.iter().any(|&size| self.run.rounds(self.workload, size) < FEWEST_VALUES)
    }

    pub(super) fn is_threaded(&self, solver: &str) -> bool {
        self.run.solver_info(solver).is_some_and(|info| info.threaded)
    }

    /// Whether the solver needs every core, and seldom had them.
    pub(crate) fn is_starved(&self, solver: &str) -> bool {
        self.is_threaded(solver) && self.slowdown(solver) > STARVED
    }

    /// Whether a threaded solver was held up much more than one thread was.
    pub(super) fn met_busy_cores(&self, solver: &str) -> bool {
        self.slowdown(solver) > BUSY_CORES * self.slowdown(self.baseline())
    }

    /// A solver's mean time over its undisturbed time.
    fn slowdown(&self, solver: &str) -> f64 {
        let at_size = |&size: &Size| {
            let times = self.times(solver, size);
            times.iter().sum::<f64>() / times.len() as f64 / undisturbed(&times)
        };
        self.sizes.iter().map(at_size).sum::<f64>() / self.sizes.len() as f64
    }

    /// How far a solver's ratio would move with twice or half as many quiet moments.
    pub(super) fn dependence_on_quiet(&self, solver: &str) -> f64 {
        dependence_on_quiet(&self.pairs(solver, self.baseline()))
    }

    pub(super) fn times(&self, solver: &str, size: Size) -> Vec<f64> {
        self.run.times(solver, self.workload, size)
    }

    fn between_processes(&self, solver: &str, other: &str) -> Interval {
        undisturbed_ratio(&self.pairs(solver, other), self.run.manifest.settings.processes)
    }

    fn pairs(&self, solver: &str, other: &str) -> Vec<Pair> {
        let pair =
            |&size: &Size| Pair { own: self.times(solver, size), other: self.times(other, size) };
        self.sizes.iter().map(pair).collect()
    }

    fn per_unit(&self, solver: &str, estimate: impl Fn(Vec<f64>) -> f64) -> Option<f64> {
        let units = |size| self.run.problem().units(size);
        let with_units = self.sizes.iter().filter(|&&size| units(size) > 0);
        let values: Vec<f64> = with_units
            .map(|&size| estimate(self.times(solver, size)) / units(size) as f64)
            .collect();
        (!values.is_empty()).then(|| median(values))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::estimates::ratio::Verdict;
    use crate::run::made_up::{PROCESSES, classics, run, steady};
    use crate::solver_info::BASELINE;

    #[test]
    fn contention_moves_the_typical_ratio_and_not_the_headline() {
        let contended = classics(|solver, _, round| match (solver, round < PROCESSES) {
            (_, true) => steady(solver),
            ("record-stack", false) => 6.0,
            (_, false) => 2.0 * steady(solver),
        });
        let headline = Comparison::headlines(&contended)[0];
        assert_eq!(headline.ratio("record-stack", BASELINE).to_string(), "2.50x slower");
        assert_eq!(headline.typical_ratio("record-stack"), 1.5);
        assert_eq!(headline.undisturbed_per_unit("record-stack"), Some(5.0));
        assert_eq!(headline.median_per_unit("record-stack"), Some(6.0));
    }

    #[test]
    fn a_difference_inside_the_controls_is_a_tie() {
        let verdict = |control: f64| {
            let run = classics(|solver, _, _| match solver {
                CONTROL => 2.0 * control,
                "counting" => 2.0 * 1.02,
                _ => steady(solver),
            });
            Comparison::headlines(&run)[0].ratio("counting", BASELINE).verdict
        };
        assert_eq!([1.0, 0.98, 1.02].map(verdict), [Verdict::Slower, Verdict::Tie, Verdict::Tie]);
    }

    #[test]
    fn a_threaded_solver_that_mostly_waited_gets_no_verdict() {
        let verdicts = |waiting: f64| {
            let run =
                run(&[BASELINE, "parallel", "serial"], &[16], &["visit"], |solver, _, _, round| {
                    match solver {
                        BASELINE | CONTROL => 2.0,
                        _ if round < PROCESSES => 1.0,
                        _ => waiting,
                    }
                });
            ["parallel", "serial"]
                .map(|solver| Comparison::headlines(&run)[0].ratio(solver, BASELINE).verdict)
        };
        assert_eq!(verdicts(1.2), [Verdict::Faster, Verdict::Faster]);
        assert_eq!(verdicts(9.0), [Verdict::Unclear, Verdict::Faster]);
    }
}
