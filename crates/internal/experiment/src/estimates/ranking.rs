//! Putting solvers in order, and finding where one overtakes another.

use super::comparison::Comparison;
use super::ratio::{Ratio, Verdict};
use crate::run::Run;
use crate::sizes::Size;

pub struct Standing<'a> {
    pub solver: &'a str,
    /// `None` for a solver without a verdict.
    pub(crate) rank: Option<usize>,
    /// Against the baseline.
    pub ratio: Ratio,
}

/// Fastest first, and last those without a verdict.
///
/// All that tie with the baseline share its rank. Any other solver shares the rank above if it has
/// the same verdict, and its interval overlaps that of the rank's first solver.
pub(crate) fn ranking(comparison: Comparison<'_>) -> Vec<Standing<'_>> {
    let standing =
        |solver| Standing { solver, rank: None, ratio: comparison.against_baseline(solver) };
    let mut standings: Vec<_> = comparison.run.solver_names().map(standing).collect();
    standings.sort_by(|a, b| {
        let by_time = a.ratio.interval.median.total_cmp(&b.ratio.interval.median);
        a.ratio.verdict.cmp(&b.ratio.verdict).then(by_time)
    });
    let mut leader = 0;
    for place in 0..standings.len() {
        let (own, leaders) = (standings[place].ratio, standings[leader].ratio);
        if own.verdict == Verdict::Unclear {
            break;
        }
        let is_level = own.verdict == Verdict::Tie || own.interval.low <= leaders.interval.high;
        if own.verdict != leaders.verdict || !is_level {
            leader = place;
        }
        standings[place].rank = Some(leader + 1);
    }
    standings
}

/// The sizes at which one solver is faster than another, leaving out those with no verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    AtEverySize,
    /// At this size and each larger one.
    From(Size),
}

/// One size cannot show a trend.
const FEWEST_WINS: usize = 2;

pub(crate) fn gain(run: &Run, workload: &str, solver: &str, other: &str) -> Option<Gain> {
    let mut wins = Vec::new();
    for size in run.sizes().chunks(1) {
        match Comparison::new(run, workload, size).ratio(solver, other).verdict {
            Verdict::Faster => wins.push(size[0]),
            Verdict::Tie | Verdict::Slower => wins.clear(),
            Verdict::Unclear => {}
        }
    }
    let &first = wins.first().filter(|_| wins.len() >= FEWEST_WINS)?;
    Some(if wins.len() == run.sizes().len() { Gain::AtEverySize } else { Gain::From(first) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::made_up::{classics, run, steady};
    use crate::solver_info::BASELINE;

    #[test]
    fn ranks_follow_the_verdicts() {
        let close = classics(|solver, _, _| match solver {
            "six-functions" => 2.0 * 0.995,
            "counting" => 2.0 * 1.005,
            "record-stack" => 2.0 * 1.015,
            "snapshot-stack" => 2.0 * 1.025,
            _ => 2.0,
        });
        let ranks: Vec<_> =
            ranking(Comparison::headlines(&close)[0]).iter().map(|each| each.rank).collect();
        assert_eq!(ranks, [1, 1, 1, 4, 4].map(Some));
    }

    #[test]
    fn finds_where_a_step_starts_to_pay() {
        let late = classics(|solver, size, _| match (solver, size) {
            ("counting", 8 | 10..) | ("snapshot-stack", 12) => 1.0,
            _ => steady(solver),
        });
        let gains = ["six-functions", "counting", "snapshot-stack", "record-stack"];
        assert_eq!(
            gains.map(|solver| gain(&late, "visit", solver, BASELINE)),
            [Some(Gain::AtEverySize), Some(Gain::From(10)), None, None]
        );
        let one_size =
            run(&[BASELINE, "six-functions"], &[12], &["visit"], |solver, _, _, _| steady(solver));
        assert_eq!(gain(&one_size, "visit", "six-functions", BASELINE), None);
    }
}
