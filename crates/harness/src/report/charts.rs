//! Which charts a run gets, and what goes on each.

use super::tables::ranking_title;
use crate::chart::{Bar, Look, Panel, RankedPanel, Scale, Series, line_chart, ranked_chart};
use crate::measure::Workload;
use crate::run::{File, Memory, Run, moves};
use crate::solvers::{BASELINE, CONTROL, Family};
use crate::stats::{Comparison, median};

/// The most lines in a panel, besides the baseline's.
const MOST_LINES: usize = 6;

const FAMILIES: [(Family, &str, &str); 4] = [
    (Family::Classic, "", "the classic solvers"),
    (Family::Step, "-steps", "the steps from recursion to loop"),
    (Family::Shortcut, "-shortcuts", "the shortcuts"),
    (Family::Other, "-other", "other solvers"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Ratio,
    Time,
    TimePerMove,
    Memory,
    Allocations,
}

const ACROSS_SIZES: [(Subject, &str, &str); 4] = [
    (Subject::Time, "time", "Time for one solution"),
    (Subject::TimePerMove, "time-per-move", "Time for each move"),
    (Subject::Memory, "memory", "Peak memory"),
    (Subject::Allocations, "allocations", "Heap allocations"),
];
const RATIO: &str = "ratio.svg";

pub(super) struct Chart {
    pub(super) subject: Subject,
    pub(super) title: String,
    pub(super) file: File,
}

pub(super) fn names() -> impl Iterator<Item = String> {
    let of_subject = |(_, stem, _)| FAMILIES.map(|(_, suffix, _)| format!("{stem}{suffix}.svg"));
    ACROSS_SIZES.into_iter().flat_map(of_subject).chain([RATIO.to_owned()])
}

pub(super) fn draw(run: &Run) -> Vec<Chart> {
    let mut charts = vec![ratios(run)];
    for (subject, stem, heading) in ACROSS_SIZES {
        for (suffix, group, solvers) in groups(run) {
            let others: Vec<&str> =
                solvers.into_iter().filter(|&solver| solver != BASELINE).collect();
            let mut sets: Vec<&[&str]> = others.chunks(MOST_LINES).collect();
            sets.resize(sets.len().max(1), &[]);
            let panels: Vec<_> =
                sets.into_iter().flat_map(|set| panels(run, subject, set)).collect();
            let title = format!("{heading}: {group}");
            let text = line_chart(&title, run.sizes(), &panels);
            charts.push(Chart {
                subject,
                title,
                file: File { name: format!("{stem}{suffix}.svg"), text },
            });
        }
    }
    charts
}

/// Each family has charts of its own, unless everything fits on one.
fn groups(run: &Run) -> Vec<(&'static str, &'static str, Vec<&str>)> {
    if run.manifest.solvers.len() <= MOST_LINES + 1 {
        return vec![("", "the solvers in this run", run.solver_names().collect())];
    }
    let members = |family| {
        let solvers = run.manifest.solvers.iter().filter(|solver| solver.family == family);
        solvers.map(|solver| solver.name.as_str()).collect::<Vec<_>>()
    };
    let groups =
        FAMILIES.into_iter().map(|(family, suffix, title)| (suffix, title, members(family)));
    groups.filter(|(suffix, _, members)| suffix.is_empty() || !members.is_empty()).collect()
}

fn look(run: &Run, solver: &str) -> Look {
    let mut others = run.solver_names().filter(|&name| name != BASELINE);
    others.position(|name| name == solver).map_or(Look::REFERENCE, Look::nth)
}

fn panels<'a>(run: &Run, subject: Subject, others: &[&'a str]) -> Vec<Panel<'a>> {
    let panel = |title: String, scale, if_empty, figure: &dyn Fn(&str, u8) -> Option<f64>| {
        let series = [BASELINE].iter().chain(others).map(|&name| {
            let points = run.sizes().iter().filter_map(|&n| Some((f64::from(n), figure(name, n)?)));
            Series { name, look: look(run, name), points: points.collect() }
        });
        Panel { title, scale, series: series.collect(), if_empty }
    };
    let of_time = |&workload: &Workload| {
        let title = format!("{workload}: {}", workload.meaning());
        panel(title, Scale::Nanoseconds, "0 disks take no moves", &|solver, disks| {
            let divisor = if subject == Subject::Time { 1 } else { moves(disks) };
            (divisor > 0).then(|| median(run.times(solver, workload, disks)) / divisor as f64)
        })
    };
    let of_memory = |title: &str, scale, figure: fn(Memory) -> Option<u64>| {
        let unmeasured = "Unmeasured: the counting allocator was not installed";
        panel(title.to_owned(), scale, unmeasured, &|solver, disks| {
            figure(run.memory(solver, disks)).map(|figure| figure as f64)
        })
    };
    match subject {
        Subject::Memory => vec![
            of_memory("Call stack", Scale::Bytes, |memory| Some(memory.stack_bytes)),
            of_memory("Heap", Scale::Bytes, |memory| memory.heap_bytes),
        ],
        Subject::Allocations => {
            vec![of_memory("Allocations for one solution", Scale::Count, |memory| {
                memory.allocations
            })]
        }
        _ => run.workloads().iter().map(of_time).collect(),
    }
}

fn ratios(run: &Run) -> Chart {
    let panels: Vec<_> = Comparison::headlines(run)
        .into_iter()
        .map(|headline| {
            let bar =
                |name| Bar { name, look: look(run, name), ratio: headline.ratio(name, BASELINE) };
            let mut bars: Vec<_> = run.solver_names().chain([CONTROL]).map(bar).collect();
            bars.sort_by(|a, b| a.ratio.median.total_cmp(&b.ratio.median));
            RankedPanel { title: ranking_title(headline), bars }
        })
        .collect();
    let title = format!("Time relative to {BASELINE}, with 95% intervals (log scale)");
    let text = ranked_chart(&title, &panels);
    Chart { subject: Subject::Ratio, title, file: File { name: RATIO.to_owned(), text } }
}
