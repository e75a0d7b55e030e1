//! Two runs side by side, as text.

use anyhow::{Result, ensure};

use super::Table;
use super::tables::{UNMEASURED, ranking_title};
use crate::run::Run;
use crate::solvers::BASELINE;
use crate::stats::{Change, Changes, Comparison, Outcome};
use crate::terminal::columns;
use hanoi_text::{count, duration, listed, printable};

pub(crate) struct Diff {
    pub(crate) text: String,
    /// The regressions beyond both the threshold and the noise.
    pub(crate) regressions: Vec<String>,
}

pub(crate) fn describe_diff(old: &Run, new: &Run, fail_above: Option<f64>) -> Result<Diff> {
    let sizes: Vec<u8> = new.sizes().iter().copied().filter(|n| old.sizes().contains(n)).collect();
    let workloads: Vec<_> =
        new.workloads().into_iter().filter(|w| old.workloads().contains(w)).collect();
    ensure!(!sizes.is_empty(), "the two runs have no number of disks in common");
    ensure!(!workloads.is_empty(), "the two runs have no workload in common");

    let mut sections = vec![environment(old, new)];
    for (side, run, other) in [("old", old, new), ("new", new, old)] {
        let only: Vec<_> =
            run.solver_names().filter(|s| !other.has_solver(s)).map(printable).collect();
        sections.extend(
            (!only.is_empty()).then(|| format!("Only in the {side} run: {}", listed(&only))),
        );
    }
    let mut regressions = Vec::new();
    for workload in workloads {
        let [before, after] = [old, new].map(|run| Comparison::over_largest(run, workload, &sizes));
        let changes = Changes::between(before, after);
        sections.push(times(before, after, &changes));
        let fails = |change: &&Change<'_>| {
            fail_above.is_some_and(|limit| change.is_regression_above(limit))
        };
        regressions.extend(changes.solvers.iter().filter(fails).map(|change| {
            format!("{} ({workload}, {:+.1}%)", printable(change.solver), change.percent())
        }));
    }
    sections.push(counts(old, new, sizes[sizes.len() - 1]));
    Ok(Diff { text: sections.join("\n\n"), regressions })
}

fn environment(old: &Run, new: &Run) -> String {
    let facts = |run: &Run| {
        let version = ("hanoi", run.manifest.product_version.clone());
        run.manifest.environment.facts().into_iter().chain([version])
    };
    let differing = facts(old).zip(facts(new)).filter(|(old, new)| old != new);
    let rows = differing.map(|((name, old), (_, new))| vec![name.to_owned(), old, new]);
    table_or(Table::new(&["Environment", "Old", "New"], rows), "The environment is the same.")
}

fn times(old: Comparison<'_>, new: Comparison<'_>, changes: &Changes<'_>) -> String {
    let rows = changes.solvers.iter().map(|change| {
        let per_move =
            |side: Comparison<'_>| side.ns_per_move(change.solver).map_or(String::new(), duration);
        let ratio =
            |side: Comparison<'_>| format!("{:.2}", side.ratio(change.solver, BASELINE).median);
        let verdict = match change.outcome {
            Outcome::Faster => "faster",
            Outcome::Tie => "within noise",
            Outcome::Slower => "slower",
        };
        let change_cell = format!("{:+.1}%", change.percent());
        vec![
            change.solver.to_owned(),
            per_move(old),
            per_move(new),
            ratio(old),
            ratio(new),
            change_cell,
            verdict.to_owned(),
        ]
    });
    let head =
        ["Solver", "Old per move", "New per move", "Old ratio", "New ratio", "Change", "Verdict"];
    let caution = if old.is_noisy() || new.is_noisy() {
        " A run is noisy, so real changes may be hidden."
    } else if (changes.shared - 1.0).abs() > 0.1 {
        " Solvers react differently to so large a change of machine."
    } else {
        ""
    };
    format!(
        "{}\n{}\nAll solvers together moved by {:+.1}%; that is put down to the machine, and left out \
         of each change.\nThe noise of the two runs is {:.1}%.{caution}",
        ranking_title(new),
        columns(&Table::new(&head, rows)),
        (changes.shared - 1.0) * 100.0,
        changes.noise * 100.0,
    )
}

fn counts(old: &Run, new: &Run, disks: u8) -> String {
    let figures = |run: &Run, solver| {
        let (memory, operations) = (run.memory(solver, disks), run.operations(solver, disks));
        [
            ("stack bytes", Some(memory.stack_bytes)),
            ("heap bytes", memory.heap_bytes),
            ("allocations", memory.allocations),
            ("calls", Some(operations.calls)),
            ("pushes", Some(operations.pushes)),
            ("peak depth", Some(operations.peak_depth)),
        ]
    };
    let spell = |figure: Option<u64>| figure.map_or(UNMEASURED.to_owned(), hanoi_text::grouped);
    let rows = new.solver_names().filter(|solver| old.has_solver(solver)).flat_map(|solver| {
        let pairs = figures(old, solver).into_iter().zip(figures(new, solver));
        let differing = pairs.filter(|(old, new)| old != new);
        differing.map(move |((name, old), (_, new))| {
            vec![solver.to_owned(), name.to_owned(), spell(old), spell(new)]
        })
    });
    let size = count(disks, "disk");
    let table = Table::new(&["Solver", &format!("At {size}"), "Old", "New"], rows);
    table_or(table, &format!("Memory and operation counts at {size} are the same."))
}

fn table_or(table: Table, if_empty: &str) -> String {
    if table.rows.is_empty() { if_empty.to_owned() } else { columns(&table) }
}
