//! Whether a run was too disturbed to trust, which means that its ratios may not repeat.
//! `scripts/steadiness.sh` counts how often that is right.

use hanoi_measure::{FEWEST_VALUES, median};

use super::comparison::Comparison;
use super::ratio::WIDE;
use crate::run::Run;
use crate::solver_info::CONTROL;

/// With fewer than this in each process, the quickest is no better than any other.
const FEWEST_SAMPLES: usize = 2;
/// The same code may come out this far from itself.
const MOST_NOISE: f64 = 0.03;
/// Half of the ratios may depend this much on how often the machine was quiet.
const MOST_DEPENDENCE: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    TooFewRounds,
    /// The control is this far from 1.
    SameCodeDiffers(f64),
    /// The median interval is this wide.
    ProcessesDisagree(f64),
    /// The median ratio would move this far with twice or half as many quiet moments.
    SeldomQuiet(f64),
}

/// The plainest reason not to trust the comparison, if there is one.
pub(crate) fn doubt(comparison: Comparison<'_>) -> Option<Doubt> {
    let is_other =
        |solver: &&str| *solver != comparison.baseline() && !comparison.is_threaded(solver);
    let others = || comparison.run.solver_names().filter(is_other).chain([CONTROL]);
    let processes = comparison.run.manifest.settings.processes.max(FEWEST_VALUES);
    let rounds = median(
        comparison
            .sizes
            .iter()
            .map(|&size| comparison.run.rounds(comparison.workload, size) as f64),
    );
    if comparison.has_too_few_rounds() || rounds < (FEWEST_SAMPLES * processes) as f64 {
        return Some(Doubt::TooFewRounds);
    }
    let dependence = median(others().map(|solver| comparison.dependence_on_quiet(solver)));
    let width = median(others().map(|solver| comparison.against_baseline(solver).interval.width()));
    if comparison.noise() > MOST_NOISE {
        Some(Doubt::SameCodeDiffers(comparison.noise()))
    } else if dependence > MOST_DEPENDENCE {
        Some(Doubt::SeldomQuiet(dependence))
    } else if width > WIDE {
        Some(Doubt::ProcessesDisagree(width))
    } else {
        None
    }
}

pub(super) fn headline_doubts(run: &Run) -> impl Iterator<Item = Doubt> {
    Comparison::headlines(run).into_iter().filter_map(doubt)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::made_up::{PROCESSES, classics, steady};
    use crate::solver_info::BASELINE;

    fn doubt_with(slowdown: impl Fn(&str, usize) -> f64) -> Option<Doubt> {
        let run = classics(|solver, _, round| steady(solver) * slowdown(solver, round));
        doubt(Comparison::headlines(&run)[0])
    }

    #[test]
    fn each_kind_of_disturbance_is_named_and_a_passing_one_is_not() {
        assert_eq!(doubt_with(|_, round| if round < PROCESSES { 1.0 } else { 1.8 }), None);
        let seldom_quiet = doubt_with(|solver, round| match solver {
            BASELINE | CONTROL if round > 1 => 1.4,
            _ => 1.0,
        });
        assert!(matches!(seldom_quiet, Some(Doubt::SeldomQuiet(_))), "{seldom_quiet:?}");
        let biased = doubt_with(|solver, _| if solver == CONTROL { 1.25 } else { 1.0 });
        assert_eq!(biased, Some(Doubt::SameCodeDiffers(0.25)));
        let uneven = doubt_with(
            |solver, round| if steady(solver) > 2.0 && round % 2 == 0 { 1.3 } else { 1.0 },
        );
        assert!(matches!(uneven, Some(Doubt::ProcessesDisagree(_))), "{uneven:?}");
    }

    #[test]
    fn times_that_scatter_alike_leave_the_ratios_in_no_doubt() {
        assert_eq!(doubt_with(|_, round| 1.5 + 0.06 * round as f64), None);
    }
}
