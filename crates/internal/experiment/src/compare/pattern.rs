//! Whether a solver's verdict holds from run to run.

use std::collections::BTreeSet;

use hanoi_text::listed;

use super::grid::Grid;
use crate::estimates::{Ratio, Verdict};
use crate::findings::Sentences;
use crate::solver_info::marked;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pattern {
    /// The same verdict in every run that has the solver.
    Holds(Verdict),
    /// Faster in one run and slower in another.
    Flips,
    /// Neither: it ties somewhere, or lacks a verdict.
    Unsettled,
}

/// `None` for a solver that is in one run only.
fn pattern(ratios: &[(&str, Ratio)]) -> Option<Pattern> {
    let [(_, first), _, ..] = ratios else { return None };
    let any = |verdict| ratios.iter().any(|(_, ratio)| ratio.verdict == verdict);
    Some(if any(Verdict::Faster) && any(Verdict::Slower) {
        Pattern::Flips
    } else if ratios.iter().all(|(_, ratio)| ratio.verdict == first.verdict)
        && !any(Verdict::Unclear)
    {
        Pattern::Holds(first.verdict)
    } else {
        Pattern::Unsettled
    })
}

/// What holds everywhere, then what flips, then what is unsettled.
pub fn sentences(grid: &Grid<'_>) -> Vec<Sentences> {
    let with = |wanted| {
        grid.solvers.iter().copied().filter(move |solver| pattern(&grid.ratios(solver)) == wanted)
    };
    let mut sentences = Vec::new();
    for (verdict, word) in [
        (Verdict::Faster, "Faster than"),
        (Verdict::Slower, "Slower than"),
        (Verdict::Tie, "Level with"),
    ] {
        let (in_all, in_some): (Vec<_>, Vec<_>) = with(Some(Pattern::Holds(verdict)))
            .partition(|solver| grid.ratios(solver).len() == grid.runs.len());
        for (solvers, reach) in [(in_all, "everywhere"), (in_some, "in every run that has them")] {
            if !solvers.is_empty() {
                let claim = format!("{word} the baseline {reach}:");
                let names: Vec<String> = solvers.into_iter().map(marked).collect();
                sentences.push(Sentences { claim, detail: format!("{}.", listed(&names)) });
            }
        }
    }
    for (wanted, claim) in [(Pattern::Flips, "flips"), (Pattern::Unsettled, "is not settled")] {
        for solver in with(Some(wanted)) {
            sentences.push(Sentences {
                claim: format!("{} {claim}.", marked(solver)),
                detail: by_verdict(&grid.ratios(solver)),
            });
        }
    }
    let alone: Vec<String> = with(None).map(marked).collect();
    if !alone.is_empty() {
        sentences.push(Sentences {
            claim: "In one run only:".to_owned(),
            detail: format!("{}.", listed(&alone)),
        });
    }
    sentences.extend(reservations(grid));
    sentences
}

/// What, besides build, language and machine, may be behind a difference between the runs.
fn reservations(grid: &Grid<'_>) -> Vec<Sentences> {
    let mut reservations = Vec::new();
    let mut add = |claim: &str, parts: Vec<String>| {
        if !parts.is_empty() {
            reservations.push(Sentences {
                claim: claim.to_owned(),
                detail: format!("{}.", listed(&parts)),
            });
        }
    };
    add("Too disturbed to trust:", grid.disturbed());
    let mut left_out = Vec::new();
    for (label, headline) in &grid.runs {
        let names = headline.run.manifest.left_out.iter().map(|solver| &solver.name);
        left_out.extend(names.map(|name| format!("{} in {label}", marked(name))));
    }
    add("Failed, and so not compared:", left_out);
    let lost = grid.runs.iter().flat_map(|(_, headline)| &headline.run.manifest.lost_runners);
    let lost: BTreeSet<String> = lost.map(|runner| runner.name.clone()).collect();
    add("These runners failed, and so are not compared:", Vec::from_iter(lost));
    let old = grid.runs.iter().filter(|(_, headline)| headline.run.manifest.settings.old_method);
    add(
        "Timed with a move counter, which favours the loops:",
        old.map(|(label, _)| label.to_string()).collect(),
    );
    let headlines = || grid.runs.iter().map(|(_, headline)| headline);
    let share_a_size =
        headlines().map(|each| each.sizes[0]).max() <= headlines().map(|each| each.largest()).min();
    if !share_a_size {
        let sizes =
            grid.runs.iter().map(|(label, headline)| format!("{} in {label}", headline.span()));
        add(
            &format!(
                "The {} differ, and so may the verdicts:",
                grid.problem().either("towers", "sizes")
            ),
            sizes.collect(),
        );
    }
    let alone = grid.problem().either("visit", "call");
    let lacking =
        grid.runs.iter().filter(|(_, headline)| !headline.run.workloads().contains(&alone));
    add(
        "The algorithm alone cannot be compared, since it was not timed in:",
        lacking.map(|(label, _)| label.to_string()).collect(),
    );
    reservations
}

/// `It is faster in a and b; it is slower in c.`
fn by_verdict(ratios: &[(&str, Ratio)]) -> String {
    let mut clauses = Vec::new();
    for (verdict, words) in [
        (Verdict::Faster, "is faster"),
        (Verdict::Tie, "ties"),
        (Verdict::Slower, "is slower"),
        (Verdict::Unclear, "has no verdict"),
    ] {
        let runs = ratios.iter().filter(|(_, ratio)| ratio.verdict == verdict);
        let labels: Vec<String> = runs.map(|(label, _)| label.to_string()).collect();
        if !labels.is_empty() {
            clauses.push(format!("{words} in {}", listed(&labels)));
        }
    }
    format!("It {}.", clauses.join("; it "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::LeftOut;
    use crate::run::made_up::run;
    use crate::solver_info::BASELINE;

    #[test]
    fn what_holds_is_told_from_what_flips() {
        let timed = |label: &str, machine: f64, times: &[(&str, f64)]| {
            let names: Vec<&str> =
                [BASELINE].into_iter().chain(times.iter().map(|&(name, _)| name)).collect();
            let time = |solver: &str| {
                times.iter().find(|(name, _)| *name == solver).map_or(1.0, |&(_, time)| time)
            };
            (
                label.to_owned(),
                run(&names, &[10], &["visit"], |solver, _, _, _| machine * time(solver)),
            )
        };
        let mut runs = [
            timed("x", 1.0, &[("a", 0.5), ("b", 0.8), ("c", 2.0), ("d", 1.0), ("e", 9.0)]),
            timed("y", 50.0, &[("a", 0.9), ("b", 1.2), ("c", 3.0), ("d", 1.5)]),
            timed("z", 2.0, &[("a", 0.7), ("b", 0.9), ("d", 1.5)]),
        ];
        runs[2].1.manifest.left_out.push(LeftOut { name: "c".into(), reason: "it hung".into() });
        runs[0].1.manifest.settings.old_method = true;
        let said = sentences(&Grid::all(&runs).unwrap()[0]);
        assert_eq!(
            said.iter().map(Sentences::plain).collect::<Vec<_>>(),
            [
                "Faster than the baseline everywhere: a.",
                "Slower than the baseline in every run that has them: c.",
                "b flips. It is faster in x and z; it is slower in y.",
                "d is not settled. It ties in x; it is slower in y and z.",
                "In one run only: e.",
                "Failed, and so not compared: c in z.",
                "Timed with a move counter, which favours the loops: x.",
            ]
        );
    }
}
