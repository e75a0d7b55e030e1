//! The report's tables.

use std::cmp::Ordering;

use hanoi_measure::Interval;
use hanoi_text::{bytes, duration, grouped, rounded};

use crate::estimates::{
    Comparison, Gain, Slope, gain, memory_slope, ranking, time_factor, time_power,
};
use crate::findings::kind;
use crate::run::Run;
use crate::solver_info::{CONTROL, Family, Kind, SolverInfo};
use crate::table::{Table, UNMEASURED, or_unmeasured};

/// Each solver comes with a run that has it.
pub(super) fn solvers(solvers: &[(&Run, &SolverInfo)]) -> Table {
    let row = |&(run, info): &(&Run, &SolverInfo)| {
        let description = match (info.summary.as_str(), &info.parent, info.idea.as_str()) {
            ("", _, "") => "Its author gave no description".to_owned(),
            ("", Some(parent), idea) => format!("{parent}, with one change. {idea}"),
            ("", None, text) | (text, ..) => text.to_owned(),
        };
        let group = match info.family {
            Family::Classic => "classic",
            Family::Step => "step",
            Family::Shortcut => "shortcut",
            Family::Other => "other",
        };
        let kind = match kind(run, &info.name) {
            Some(Kind::Recursion) => "recursion",
            Some(Kind::StackLoop) => "loop with a stack",
            Some(Kind::PlainLoop) => "loop with no stack",
            None => "unknown",
        };
        vec![info.name.clone(), kind.to_owned(), group.to_owned(), description]
    };
    if !solvers[0].0.problem().is_hanoi() {
        let rows = solvers.iter().map(|(_, info)| vec![info.name.clone(), info.summary.clone()]);
        return Table::new(&["Solver", "What it is"], rows);
    }
    Table::new(&["Solver", "Kind", "Group", "What it is"], solvers.iter().map(row))
}

pub fn ranking_table(comparison: Comparison<'_>) -> Table {
    let ranked = ranking(comparison).into_iter().map(|standing| (standing.rank, standing.solver));
    let row = |(rank, solver): (Option<usize>, &str)| {
        let ratio = comparison.against_baseline(solver);
        vec![
            rank.map_or(String::new(), |rank| rank.to_string()),
            solver.to_owned(),
            if solver == comparison.baseline() {
                "the baseline".to_owned()
            } else {
                ratio.to_string()
            },
            format!("{:.2}", ratio.interval.median),
            interval(ratio.interval),
            format!("{:.2}", comparison.typical_ratio(solver)),
            comparison.undisturbed_per_unit(solver).map_or(String::new(), duration),
        ]
    };
    let time = format!("Per {}", comparison.run.problem().unit());
    let head = ["Rank", "Solver", "Verdict", "Ratio", "Interval", "Typical", &time];
    Table::new(&head, ranked.chain([(None, CONTROL)]).map(row)).without_empty_columns()
}

pub const BY_SIZE: &str = "One call at each size";

/// A row for each solver at each size, with its peaks of memory.
pub fn by_size(main: Comparison<'_>) -> Table {
    let (run, mut rows) = (main.run, Vec::new());
    let in_bytes = |figure: Option<u64>| or_unmeasured(figure, |figure| bytes(figure as f64));
    for size in run.sizes().chunks(1) {
        let at_size = Comparison::new(run, main.workload, size);
        for solver in run.solver_names() {
            let (is_baseline, memory) = (solver == run.baseline(), run.memory(solver, size[0]));
            rows.push(vec![
                grouped(size[0]),
                solver.to_owned(),
                at_size.undisturbed_per_unit(solver).map_or(String::new(), duration),
                if is_baseline {
                    String::new()
                } else {
                    at_size.against_baseline(solver).to_string()
                },
                in_bytes(memory.stack_bytes),
                in_bytes(memory.heap_bytes),
            ]);
        }
    }
    Table::new(&["Size", "Solver", "Time", "Verdict", "Call stack", "Heap"], rows)
}

pub(crate) fn interval(ratio: Interval) -> String {
    format!("{:.2}-{:.2}", ratio.low, ratio.high)
}

pub(super) fn memory(run: &Run) -> Table {
    let row = |solver: &str| {
        let memory = run.memory(solver, run.largest());
        let size = |figure: Option<u64>| or_unmeasured(figure, |figure| bytes(figure as f64));
        vec![
            solver.to_owned(),
            size(memory.stack_bytes),
            size(memory.heap_bytes),
            or_unmeasured(memory.allocations, grouped),
        ]
    };
    Table::new(&["Solver", "Call stack", "Heap", "Allocations"], run.solver_names().map(row))
}

/// Each solver whose parent is in the run, against that parent.
pub(super) fn steps(comparison: Comparison<'_>) -> Table {
    let run = comparison.run;
    let footprint =
        |solver| run.memory(solver, run.largest()).total_bytes().map(|bytes| bytes as f64);
    let mut rows = Vec::new();
    for SolverInfo { name, parent, idea, .. } in &run.manifest.solvers {
        let Some(parent) = parent.as_deref().filter(|parent| run.has_solver(parent)) else {
            continue;
        };
        let faster = match gain(run, comparison.workload, name, parent) {
            Some(Gain::AtEverySize) => "at every size".to_owned(),
            Some(Gain::From(size)) => format!("from {}", run.problem().at(size)),
            None => String::new(),
        };
        let memory = or_unmeasured(footprint(name).zip(footprint(parent)), |(own, parents)| {
            match own.total_cmp(&parents) {
                Ordering::Less => format!("-{}", bytes(parents - own)),
                Ordering::Equal => "the same".to_owned(),
                Ordering::Greater => format!("+{}", bytes(own - parents)),
            }
        });
        let time = comparison.ratio(name, parent).to_string();
        rows.push(vec![name.clone(), parent.to_owned(), time, faster, memory, idea.clone()]);
    }
    Table::new(&["Solver", "Parent", "Time", "Faster", "Memory", "What changes"], rows)
        .without_empty_columns()
}

pub(super) fn operations(run: &Run) -> Table {
    let row = |solver: &str| {
        let counts = run.operations(solver, run.largest());
        let per_unit = or_unmeasured(counts, |counts| match run.problem().units(run.largest()) {
            0 => String::new(),
            moves => format!("{:.2}", (counts.calls as f64 + counts.pushes as f64) / moves as f64),
        });
        vec![
            solver.to_owned(),
            or_unmeasured(counts, |counts| grouped(counts.calls)),
            or_unmeasured(counts, |counts| grouped(counts.pushes)),
            per_unit,
            or_unmeasured(counts, |counts| grouped(counts.peak_depth)),
        ]
    };
    Table::new(
        &["Solver", "Calls", "Pushes", "Both, per move", "Peak depth"],
        run.solver_names().map(row),
    )
}

/// `None` if the run has too few sizes for any fit.
pub(super) fn growth(headline: Comparison<'_>) -> Option<Table> {
    let run = headline.run;
    let cell = |slope: Slope, spell: fn(f64) -> String| match slope {
        Slope::PerSize(slope) => spell(slope),
        Slope::Uneven => "not steady".to_owned(),
        Slope::TooFewSizes => "too few sizes".to_owned(),
        Slope::Unmeasured => UNMEASURED.to_owned(),
    };
    let row = |solver: &str| {
        let size = |slope: f64| format!("{} B", rounded(slope));
        let time = match time_factor(headline, solver) {
            Slope::Uneven if !run.problem().is_hanoi() => {
                cell(time_power(headline, solver), |power| format!("follows size^{power:.1}"))
            }
            factor => cell(factor, |factor| format!("{factor:.2}x")),
        };
        vec![
            solver.to_owned(),
            time,
            cell(memory_slope(run, solver, |memory| memory.stack_bytes), size),
            cell(memory_slope(run, solver, |memory| memory.heap_bytes), size),
        ]
    };
    let has_fits = memory_slope(run, run.baseline(), |_| Some(0)) != Slope::TooFewSizes;
    has_fits
        .then(|| Table::new(&["Solver", "Time", "Call stack", "Heap"], run.solver_names().map(row)))
}

pub(super) fn environment(run: &Run) -> Table {
    let manifest = &run.manifest;
    let mut facts = vec![
        ("Date", Some(manifest.date.clone())),
        ("hanoi", Some(manifest.product_version.clone())),
    ];
    facts.extend(manifest.label.clone().map(|label| ("Runner", Some(label))));
    facts.extend(manifest.environment.machine.facts());
    facts.extend(manifest.environment.build.facts());
    // A function has no pool of threads.
    facts.retain(|(_, value)| value.is_some() || run.problem().is_hanoi());
    let rows = facts
        .into_iter()
        .map(|(name, value)| vec![name.to_owned(), value.unwrap_or("unknown".to_owned())]);
    Table::new(&["Item", "Value"], rows)
}
