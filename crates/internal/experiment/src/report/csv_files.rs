//! The derived CSV files. Columns are only ever added at the end.

use hanoi_measure::{median, undisturbed};
use serde::Serialize;

use crate::csv_file::{Decimal, Text, csv_file};
use crate::estimates::{Comparison, Verdict, memory_slope, ranking, time_factor};
use crate::files::File;
use crate::run::Run;
use crate::sizes::Size;
use crate::solver_info::CONTROL;

pub(super) const NAMES: [&str; 3] = ["time.csv", "ranking.csv", "growth.csv"];

#[derive(Serialize)]
struct TimeRow<'a> {
    solver: Text<'a>,
    workload: Text<'a>,
    #[serde(rename = "disks")]
    size: Size,
    moves: u64,
    median_ns: Decimal<2>,
    ns_per_move: Decimal<4>,
    ratio: Decimal<4>,
    ratio_low: Decimal<4>,
    ratio_high: Decimal<4>,
    typical_ratio: Decimal<4>,
    undisturbed_ns: Decimal<2>,
    verdict: Verdict,
}

#[derive(Serialize)]
struct RankingRow<'a> {
    solver: Text<'a>,
    workload: Text<'a>,
    first_disks: Size,
    last_disks: Size,
    rank: Option<usize>,
    ns_per_move: Decimal<4>,
    ratio: Decimal<4>,
    ratio_low: Decimal<4>,
    ratio_high: Decimal<4>,
    typical_ratio: Decimal<4>,
    undisturbed_ns_per_move: Decimal<4>,
    verdict: Verdict,
}

#[derive(Serialize)]
struct GrowthRow<'a> {
    solver: Text<'a>,
    workload: Text<'a>,
    time_factor_per_disk: Decimal<4>,
    stack_bytes_per_disk: Decimal<4>,
    heap_bytes_per_disk: Decimal<4>,
}

pub(super) fn files(run: &Run) -> [File; 3] {
    let (mut times, mut rankings, mut growths) = (Vec::new(), Vec::new(), Vec::new());
    for headline in Comparison::headlines(run) {
        let by_size: Vec<_> = run
            .sizes()
            .chunks(1)
            .map(|size| Comparison::new(run, headline.workload, size))
            .collect();
        for solver in run.solver_names().chain([CONTROL]) {
            times.extend(by_size.iter().map(|&at_size| time_row(at_size, solver)));
        }
        rankings.extend(
            ranking(headline).iter().map(|each| ranking_row(headline, each.solver, each.rank)),
        );
        growths.extend(run.solver_names().map(|solver| growth_row(headline, solver)));
    }
    let problem = run.problem();
    [
        csv_file(problem, NAMES[0], &times),
        csv_file(problem, NAMES[1], &rankings),
        csv_file(problem, NAMES[2], &growths),
    ]
}

fn time_row<'a>(at_size: Comparison<'a>, solver: &'a str) -> TimeRow<'a> {
    let (size, ratio) = (at_size.largest(), at_size.against_baseline(solver));
    let times = at_size.run.times(solver, at_size.workload, size);
    TimeRow {
        solver: Text(solver),
        workload: Text(at_size.workload),
        size,
        moves: at_size.run.problem().units(size),
        median_ns: Decimal(Some(median(times.iter().copied()))),
        ns_per_move: Decimal(at_size.median_per_unit(solver)),
        ratio: Decimal(Some(ratio.interval.median)),
        ratio_low: Decimal(Some(ratio.interval.low)),
        ratio_high: Decimal(Some(ratio.interval.high)),
        typical_ratio: Decimal(Some(at_size.typical_ratio(solver))),
        undisturbed_ns: Decimal(Some(undisturbed(&times))),
        verdict: ratio.verdict,
    }
}

fn ranking_row<'a>(
    headline: Comparison<'a>,
    solver: &'a str,
    rank: Option<usize>,
) -> RankingRow<'a> {
    let ratio = headline.against_baseline(solver);
    RankingRow {
        solver: Text(solver),
        workload: Text(headline.workload),
        first_disks: headline.sizes[0],
        last_disks: headline.largest(),
        rank,
        ns_per_move: Decimal(headline.median_per_unit(solver)),
        ratio: Decimal(Some(ratio.interval.median)),
        ratio_low: Decimal(Some(ratio.interval.low)),
        ratio_high: Decimal(Some(ratio.interval.high)),
        typical_ratio: Decimal(Some(headline.typical_ratio(solver))),
        undisturbed_ns_per_move: Decimal(headline.undisturbed_per_unit(solver)),
        verdict: ratio.verdict,
    }
}

fn growth_row<'a>(headline: Comparison<'a>, solver: &'a str) -> GrowthRow<'a> {
    GrowthRow {
        solver: Text(solver),
        workload: Text(headline.workload),
        time_factor_per_disk: Decimal(time_factor(headline, solver).per_size()),
        stack_bytes_per_disk: Decimal(
            memory_slope(headline.run, solver, |memory| memory.stack_bytes).per_size(),
        ),
        heap_bytes_per_disk: Decimal(
            memory_slope(headline.run, solver, |memory| memory.heap_bytes).per_size(),
        ),
    }
}
