//! The report's conclusions, in plain sentences. Each is left out if the run cannot support it.

use super::tables::interval;
use crate::measure::Workload;
use crate::run::Run;
use crate::solvers::{BASELINE, Family};
use crate::stats::{Comparison, Growth, Outcome, median};
use hanoi_text::{bytes, count, listed};

/// Reasons to doubt the figures, with what to do about each.
pub(crate) fn warnings(run: &Run) -> Vec<String> {
    let mut warnings = Vec::new();
    if run.manifest.environment.profile == "debug" {
        warnings.push(
            "This is a DEBUG build, so its times say nothing about optimised code. Build with --release."
                .to_owned(),
        );
    }
    for noisy in Comparison::headlines(run).into_iter().filter(Comparison::is_noisy) {
        let more_rounds = if run.manifest.settings.quick {
            "drop --quick"
        } else {
            "name fewer solvers or sizes"
        };
        warnings.push(format!(
            "This run is noisy: in {}, the control came out {:.1}% from the same code, with an \
             interval of {}. Close other programs, use mains power, and {more_rounds} to get more rounds.",
            noisy.workload,
            noisy.noise() * 100.0,
            interval(noisy.control()),
        ));
    }
    warnings
}

pub(super) fn findings(run: &Run) -> Vec<String> {
    let headlines = Comparison::headlines(run);
    let main = headlines[0];
    let findings = [
        classic_loops(main),
        best_step(main),
        fastest(main),
        printing(&headlines),
        Some(memory(run)),
        growth(main),
        Some(certainty(main)),
    ];
    findings.into_iter().flatten().collect()
}

fn against_baseline(comparison: Comparison<'_>, solver: &str) -> String {
    let ratio = comparison.ratio(solver, BASELINE).median;
    match comparison.outcome(solver, BASELINE) {
        Outcome::Faster => format!("{solver} is {:.2}x faster", 1.0 / ratio),
        Outcome::Tie => format!("{solver} ties"),
        Outcome::Slower => format!("{solver} takes {ratio:.2}x as long"),
    }
}

/// The solvers of a family that keep a stack of their own and make no calls.
fn loops(run: &Run, family: Family) -> Vec<&str> {
    let members = run.manifest.solvers.iter().filter(|solver| solver.family == family);
    let is_loop = |solver: &&str| {
        let counts = run.operations(solver, run.largest());
        counts.pushes > 0 && counts.calls == 0
    };
    members.map(|solver| solver.name.as_str()).filter(is_loop).collect()
}

/// Calls and pushes for each move.
fn steps_per_move(run: &Run, solver: &str) -> String {
    format!("{:.1}", run.operations(solver, run.largest()).per_move().unwrap_or(0.0))
}

fn classic_loops(main: Comparison<'_>) -> Option<String> {
    let loops = loops(main.run, Family::Classic);
    let times: Vec<_> = loops.iter().map(|solver| against_baseline(main, solver)).collect();
    let mut pushes: Vec<_> = loops.iter().map(|solver| steps_per_move(main.run, solver)).collect();
    pushes.dedup();
    (!loops.is_empty()).then(|| {
        format!(
            "Against the plain recursion ({BASELINE}), {}. For each move, a classic explicit stack \
             makes {} pushes and as many pops, where the recursion makes {} calls.",
            listed(&times),
            pushes.join(" or "),
            steps_per_move(main.run, BASELINE)
        )
    })
}

fn best_step(main: Comparison<'_>) -> Option<String> {
    let loops = loops(main.run, Family::Step);
    let best = main.ranking().into_iter().find(|standing| loops.contains(&standing.solver))?.solver;
    Some(format!(
        "The best of the derived explicit stacks makes {} pushes for each move: against the \
         recursion, {}.",
        steps_per_move(main.run, best),
        against_baseline(main, best)
    ))
}

fn fastest(main: Comparison<'_>) -> Option<String> {
    let ranking = main.ranking();
    let first = ranking.iter().filter(|standing| standing.rank == 1);
    let first: Vec<String> = first.map(|standing| standing.solver.to_owned()).collect();
    Some(match first.as_slice() {
        _ if ranking.len() == 1 => return None,
        [only] if only == BASELINE => format!("No solver here beats {BASELINE}."),
        [only] => format!(
            "The fastest of all is {only}, {:.2}x faster than {BASELINE}.",
            1.0 / ranking[0].ratio.median
        ),
        tied => format!("{} tie for fastest.", listed(tied)),
    })
}

fn printing(headlines: &[Comparison<'_>]) -> Option<String> {
    let spread = |workload: Workload| {
        let ranking = headlines.iter().find(|headline| headline.workload == workload)?.ranking();
        let [fastest, .., slowest] = ranking.as_slice() else { return None };
        Some(slowest.ratio.median / fastest.ratio.median)
    };
    Some(format!(
        "From fastest to slowest is a factor of {:.1} for the algorithms alone, and of {:.1} once \
         each move is formatted as text.",
        spread(Workload::Visit)?,
        spread(Workload::Print)?
    ))
}

fn memory(run: &Run) -> String {
    let uses = |solver: &str| {
        let memory = run.memory(solver, run.largest());
        let heap =
            memory.heap_bytes.map_or("an unmeasured amount".to_owned(), |heap| bytes(heap as f64));
        format!(
            "{solver} uses {} of call stack and {heap} of heap",
            bytes(memory.stack_bytes as f64)
        )
    };
    let solvers = [BASELINE].into_iter().chain(loops(run, Family::Classic).into_iter().take(1));
    format!(
        "At {}, {}.",
        count(run.largest(), "disk"),
        solvers.map(uses).collect::<Vec<_>>().join("; ")
    )
}

fn growth(main: Comparison<'_>) -> Option<String> {
    let factor = |solver| Growth::of(main.run, solver, main.workload).time_factor;
    let factors: Vec<f64> = main.run.solver_names().map(factor).collect::<Option<_>>()?;
    Some(format!(
        "Each further disk multiplies the typical solver's time by {:.2}.",
        median(factors)
    ))
}

fn certainty(main: Comparison<'_>) -> String {
    format!(
        "These ratios are for the {} workload at {}. The same code timed twice came out {:.1}% \
         apart, so smaller differences are ties.",
        main.workload,
        main.disks(),
        main.noise() * 100.0
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::made_up::{run, steady};

    fn with_loops(ns_per_move: impl Fn(&str) -> f64) -> Run {
        let mut run = run(|solver, _, _| ns_per_move(solver));
        run.operations.get_mut(&("record-stack".into(), 8)).unwrap().pushes = 382;
        run
    }

    #[test]
    fn the_sentences_follow_the_data() {
        let slow = findings(&with_loops(steady));
        assert!(
            slow[0].contains("record-stack takes 2.50x as long") && slow[0].contains("1.5 pushes")
        );
        assert_eq!(
            slow[1],
            "The fastest of all is six-functions, 2.00x faster than from-to-other."
        );

        let fast = findings(&with_loops(|solver| if solver == "record-stack" { 0.5 } else { 2.0 }));
        assert!(fast[0].contains("record-stack is 4.00x faster"));

        let level = findings(&with_loops(|_| 2.0));
        assert!(level[0].contains("record-stack ties") && level[1].ends_with("tie for fastest."));
    }

    #[test]
    fn a_noisy_run_says_so_and_what_to_do() {
        assert!(warnings(&with_loops(steady)).is_empty());
        let noisy = warnings(&with_loops(|solver| if solver == "control" { 2.2 } else { 2.0 }));
        assert!(
            noisy[0].contains("10.0% from the same code")
                && noisy[0].contains("Close other programs")
        );
    }
}
