//! The report's tables.

use super::Table;
use crate::run::{Memory, Operations, Run};
use crate::solvers::{BASELINE, CONTROL};
use crate::stats::{Comparison, Growth, Interval, Outcome, pays_from};
use hanoi_text::{bytes, count, duration, grouped, rounded};

pub(super) const UNMEASURED: &str = "unmeasured";

pub(crate) fn ranking_title(comparison: Comparison<'_>) -> String {
    format!("{}: {}, {}", comparison.workload, comparison.workload.meaning(), comparison.disks())
}

pub(crate) fn ranking(comparison: Comparison<'_>) -> Table {
    let row = |rank: String, solver: &str, ratio: Interval, verdict: String| {
        let per_move = comparison.ns_per_move(solver).map_or(String::new(), duration);
        vec![
            rank,
            solver.to_owned(),
            format!("{:.2}", ratio.median),
            interval(ratio),
            per_move,
            verdict,
        ]
    };
    let solvers = comparison.ranking().into_iter().map(|standing| {
        let verdict = match standing.solver {
            BASELINE => "the baseline".to_owned(),
            solver => verdict(comparison, solver, BASELINE),
        };
        row(standing.rank.to_string(), standing.solver, standing.ratio, verdict)
    });
    let noise = format!("noise: {:.1}%", comparison.noise() * 100.0);
    let control = row(String::new(), CONTROL, comparison.control(), noise);
    Table::new(
        &["Rank", "Solver", "Ratio", "95% interval", "Per move", "Verdict"],
        solvers.chain([control]),
    )
}

pub(super) fn interval(ratio: Interval) -> String {
    format!("{:.2}-{:.2}", ratio.low, ratio.high)
}

fn verdict(comparison: Comparison<'_>, solver: &str, other: &str) -> String {
    let ratio = comparison.ratio(solver, other).median;
    match comparison.outcome(solver, other) {
        Outcome::Faster => format!("{:.2}x faster", 1.0 / ratio),
        Outcome::Tie => "tie".to_owned(),
        Outcome::Slower => format!("{ratio:.2}x slower"),
    }
}

pub(super) fn memory(run: &Run) -> Table {
    let rows = run.solver_names().map(|solver| {
        let Memory { stack_bytes, heap_bytes, allocations } = run.memory(solver, run.largest());
        let heap = heap_bytes.map_or(UNMEASURED.to_owned(), |heap| bytes(heap as f64));
        let allocations = allocations.map_or(UNMEASURED.to_owned(), grouped);
        vec![solver.to_owned(), bytes(stack_bytes as f64), heap, allocations]
    });
    Table::new(&["Solver", "Call stack", "Heap", "Allocations"], rows)
}

pub(super) fn steps(comparison: Comparison<'_>) -> Table {
    let run = comparison.run;
    let footprint = |solver| {
        let memory = run.memory(solver, run.largest());
        Some(memory.stack_bytes as f64 + memory.heap_bytes? as f64)
    };
    let rows = run.manifest.solvers.iter().filter_map(|about| {
        let parent = about.parent.as_deref().filter(|parent| run.has_solver(parent))?;
        let solver = about.name.as_str();
        let pays = pays_from(run, comparison.workload, solver, parent);
        let memory = match footprint(solver).zip(footprint(parent)) {
            Some((own, parents)) if own < parents => format!("-{}", bytes(parents - own)),
            Some((own, parents)) => format!("+{}", bytes(own - parents)),
            None => UNMEASURED.to_owned(),
        };
        Some(vec![
            format!("{parent} → {solver}"),
            verdict(comparison, solver, parent),
            interval(comparison.ratio(solver, parent)),
            pays.map_or(String::new(), |disks| count(disks, "disk")),
            memory,
            about.idea.clone(),
        ])
    });
    Table::new(&["Step", "Time", "Ratio, 95%", "Pays from", "Memory", "Transformation"], rows)
}

pub(super) fn operations(run: &Run) -> Table {
    let rows = run.solver_names().map(|solver| {
        let counts @ Operations { calls, pushes, peak_depth, .. } =
            run.operations(solver, run.largest());
        let per_move = counts.per_move().map(|steps| format!("{steps:.2}"));
        vec![
            solver.to_owned(),
            grouped(calls),
            grouped(pushes),
            per_move.unwrap_or_default(),
            grouped(peak_depth),
        ]
    });
    Table::new(&["Solver", "Calls", "Pushes", "Both, per move", "Peak depth"], rows)
}

pub(super) fn growth(run: &Run) -> Table {
    let missing = if run.sizes().len() == 1 { "needs two sizes" } else { UNMEASURED };
    let rows = run.solver_names().map(|solver| {
        let Growth { time_factor, stack_bytes, heap_bytes } =
            Growth::of(run, solver, run.workloads()[0]);
        let size = |slope: Option<f64>| slope.map(|slope| format!("{} B", rounded(slope)));
        let figures = [
            time_factor.map(|factor| format!("{factor:.2}x")),
            size(stack_bytes),
            size(heap_bytes),
        ];
        let figures = figures.map(|figure| figure.unwrap_or(missing.to_owned()));
        [solver.to_owned()].into_iter().chain(figures).collect()
    });
    Table::new(&["Solver", "Time per disk", "Stack per disk", "Heap per disk"], rows)
}

pub(super) fn environment(run: &Run) -> Table {
    let manifest = &run.manifest;
    let own = [("Date", manifest.date.clone()), ("hanoi", manifest.product_version.clone())];
    let facts = own.into_iter().chain(manifest.environment.facts());
    Table::new(&["Item", "Value"], facts.map(|(name, value)| vec![name.to_owned(), value]))
}
