//! The differences between two runs, for people.

use hanoi_text::{duration, grouped, listed, printable};

use super::data::{Change, Count, Diff, Difference, Suspect, Times};
use crate::estimates::{Basis, Verdict};
use crate::problem_info::ProblemInfo;
use crate::report::workload_title;
use crate::table::{Table, or_unmeasured};

pub enum Part {
    Line(String),
    Table(Table),
    Gap,
}

pub fn parts(diff: &Diff<'_>) -> Vec<Part> {
    let mut parts = environment(diff);
    for (heading, solvers) in [
        ("Only in the old run", &diff.only_in_old),
        ("Only in the new run", &diff.only_in_new),
        ("Failed in the new run", &diff.newly_left_out),
    ] {
        if !solvers.is_empty() {
            let names: Vec<String> = solvers.iter().map(|name| printable(name)).collect();
            parts.extend([Part::Gap, Part::Line(format!("{heading}: {}", listed(&names)))]);
        }
    }
    parts.extend(diff.workloads.iter().flat_map(|each| times(diff.problem, each)));
    parts.extend([Part::Gap, counts(diff)]);
    if diff.methods_differ {
        parts.push(Part::Line(
            "The runs measured the stack in different ways, so their stack bytes do not compare."
                .to_owned(),
        ));
    }
    if let Some(limit) = diff.fail_above {
        parts.push(Part::Gap);
        if !diff.undecided.is_empty() {
            parts.push(Part::Line(format!(
                "Cannot tell whether these regressed: {}",
                suspects(&diff.undecided)
            )));
        }
        parts.push(Part::Line(match (diff.regressions.as_slice(), is_conclusive(diff, limit)) {
            ([], _) if diff.fails() => {
                "A solver that no longer runs counts as a regression.".to_owned()
            }
            ([], true) => format!("No regression above {limit}%."),
            ([], false) => format!("No regression above {limit}% can be shown."),
            (found, _) => format!("Regressed by more than {limit}%: {}", suspects(found)),
        }));
    }
    parts
}

/// Whether a regression above `limit` would have shown.
fn is_conclusive(diff: &Diff<'_>, limit: f64) -> bool {
    let could_hide_one = |times: &Times<'_>| match times.basis {
        Basis::MostSolvers => times.shared_percent > limit,
        Basis::Scattered | Basis::OtherProcessor => true,
        _ => times.disturbed,
    };
    let mut changes = diff.workloads.iter().flat_map(|times| &times.solvers);
    changes.all(|change| change.percent_high <= limit) && !diff.workloads.iter().any(could_hide_one)
}

/// `+3.2`, and never `-0.0`.
fn signed(percent: f64) -> String {
    format!("{:+.1}", (percent * 10.0).round() / 10.0 + 0.0)
}

fn environment(diff: &Diff<'_>) -> Vec<Part> {
    let spell = |value: &Option<String>| value.clone().unwrap_or("unknown".to_owned());
    let rows = diff
        .environment
        .iter()
        .map(|Difference { item, old, new }| vec![item.to_string(), spell(old), spell(new)]);
    let mut parts = vec![match (diff.environment.is_empty(), diff.unknown.is_empty()) {
        (true, true) => Part::Line("The environment is the same.".to_owned()),
        (true, false) => Part::Line("The runs record no difference of environment.".to_owned()),
        (false, _) => Part::Table(Table::new(&["Environment", "Old", "New"], rows)),
    }];
    if !diff.unknown.is_empty() {
        parts.push(Part::Line(format!(
            "Neither run records: {}.",
            diff.unknown.join(", ").to_lowercase()
        )));
    }
    parts
}

fn times(problem: &ProblemInfo, times: &Times<'_>) -> Vec<Part> {
    let [old, new] = ["Old", "New"].map(|age| format!("{age} per {}", problem.unit()));
    let head = ["Solver", &old, &new, "Old ratio", "New ratio", "Change", "Interval", "Verdict"];
    let title = format!(
        "{}, {}",
        printable(&workload_title(times.workload)),
        problem.over(&Vec::from_iter(times.first_disks..=times.last_disks))
    );
    let mut parts = vec![
        Part::Gap,
        Part::Line(title),
        Part::Table(Table::new(&head, times.solvers.iter().map(row))),
        Part::Line(basis(times)),
    ];
    if times.disturbed {
        parts.push(Part::Line(
            "A run was too disturbed to trust, so real changes may be hidden.".to_owned(),
        ));
    }
    parts
}

fn row(change: &Change<'_>) -> Vec<String> {
    let verdict = match change.verdict {
        Verdict::Faster => "faster",
        Verdict::Tie => "within noise",
        Verdict::Slower => "slower",
        Verdict::Unclear => "cannot tell",
    };
    vec![
        change.solver.to_owned(),
        change.old_ns_per_move.map_or(String::new(), duration),
        change.new_ns_per_move.map_or(String::new(), duration),
        format!("{:.2}", change.old_ratio),
        format!("{:.2}", change.new_ratio),
        format!("{}%", signed(change.percent)),
        format!("{} to {}", signed(change.percent_low), signed(change.percent_high)),
        verdict.to_owned(),
    ]
}

fn basis(times: &Times<'_>) -> String {
    let shared = signed(times.shared_percent);
    match times.basis {
        Basis::SharedRounds => "The runs took turns in the same rounds, so each change is the solver's own.".to_owned(),
        Basis::Unchanged => format!("Going by the solvers that changed least, the machine drifted by {shared}%. That is left out of each change."),
        Basis::OtherBuild => "Every solver's time has changed, and so has the build, on the same kind of processor.".to_owned(),
        Basis::MostSolvers => format!(
            "Most solvers moved by {shared}% together, which is left out of each change.\nCannot tell whether the machine did that, or code that they share."
        ),
        Basis::Scattered => "Too few solvers held still, or moved alike, to go by. Cannot tell whether the machine did that, or the code.".to_owned(),
        Basis::OtherProcessor => "The processors differ, and each has ratios of its own. Cannot tell what the code changed.".to_owned(),
    }
}

fn counts(diff: &Diff<'_>) -> Part {
    let size = diff.problem.at(diff.counts_disks);
    if diff.counts.is_empty() {
        return Part::Line(format!("No measured memory or operation count differs at {size}."));
    }
    let row = |Count { solver, difference: Difference { item, old, new } }: &Count<'_>| {
        vec![
            solver.to_string(),
            item.to_string(),
            or_unmeasured(*old, grouped),
            or_unmeasured(*new, grouped),
        ]
    };
    Part::Table(Table::new(
        &["Solver", &format!("At {size}"), "Old", "New"],
        diff.counts.iter().map(row),
    ))
}

fn suspects(suspects: &[Suspect<'_>]) -> String {
    let describe = |each: &Suspect<'_>| {
        printable(&format!("{} ({}, {:+.1}%)", each.solver, each.workload, each.percent))
    };
    listed(&suspects.iter().map(describe).collect::<Vec<_>>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diff::diff;
    use crate::run::made_up::{classics, steady};
    use crate::solver_info::{BASELINE, CONTROL};

    fn last_line(factor: f64, limit: f64) -> String {
        let timed = |factor: f64| {
            classics(|solver, _, _| match solver {
                CONTROL => steady(BASELINE),
                "counting" => steady(solver) * factor,
                _ => steady(solver),
            })
        };
        let (old, new) = (timed(1.0), timed(factor));
        match parts(&diff(&old, &new, Some(limit)).unwrap()).pop() {
            Some(Part::Line(line)) => line,
            _ => panic!("a diff with a limit ends with a sentence"),
        }
    }

    #[test]
    fn in_a_disturbed_run_the_whole_interval_must_be_above_the_limit() {
        let [old, new] = [1.0, 1.4].map(|factor| {
            classics(|solver, _, _| match solver {
                CONTROL => steady(BASELINE) * 1.035,
                "counting" => steady(solver) * factor,
                _ => steady(solver),
            })
        });
        let [low, high] = [15.0, 38.0].map(|limit| diff(&old, &new, Some(limit)).unwrap());
        assert!(low.workloads[0].disturbed && low.fails());
        assert!(!high.fails() && high.undecided[0].solver == "counting");
    }

    #[test]
    fn the_all_clear_needs_every_interval_to_end_below_the_limit() {
        assert_eq!(last_line(1.0, 5.0), "No regression above 5%.");
        assert_eq!(last_line(1.01, 1.5), "No regression above 1.5% can be shown.");
        assert_eq!(last_line(1.2, 1.5), "Regressed by more than 1.5%: counting (visit, +20.0%)");
    }
}
