use super::*;
use crate::run::made_up::{CLASSICS, run, steady};
use crate::solver_info::BASELINE;
use crate::solver_info::CONTROL;

fn timed(solvers: &[&str], factor: impl Fn(&str) -> f64) -> Run {
    run(solvers, &[10, 11, 12], &["visit"], |solver, _, _, round| {
        let solver = if solver == CONTROL { BASELINE } else { solver };
        let jitter = ((round + solver.len()) % 5) as f64 / 1000.0;
        steady(solver) * factor(solver) * (1.0 + jitter)
    })
}

fn only(names: &[&str], factor: f64) -> impl Fn(&str) -> f64 {
    move |solver| if names.contains(&solver) { factor } else { 1.0 }
}

/// The basis, and what is said of each solver that is not a tie.
fn said(old: &Run, new: &Run) -> (Basis, Vec<String>) {
    let changes = Changes::between(Comparison::headlines(old)[0], Comparison::headlines(new)[0]);
    let changed = changes.solvers.iter().filter(|(_, ratio)| ratio.verdict != Verdict::Tie);
    (changes.basis, changed.map(|(solver, ratio)| format!("{solver} {ratio}")).collect())
}

fn after(solvers: &[&str], factor: impl Fn(&str) -> f64) -> (Basis, Vec<String>) {
    said(&timed(solvers, |_| 1.0), &timed(solvers, factor))
}

#[test]
fn the_solver_that_changed_is_named_among_two_or_many() {
    for solvers in [&[BASELINE, "record-stack"][..], &CLASSICS] {
        for changed in [BASELINE, "record-stack"] {
            for (factor, words) in [(1.1, "1.10x slower"), (0.5, "2.00x faster")] {
                let drifting = |solver: &str| 1.02 * only(&[changed], factor)(solver);
                assert_eq!(
                    after(solvers, drifting),
                    (Basis::Unchanged, vec![format!("{changed} {words}")])
                );
            }
        }
    }
}

#[test]
fn a_regression_in_most_solvers_is_still_found() {
    assert_eq!(after(&CLASSICS, only(&CLASSICS[2..], 1.2)).1.len(), 3);
}

#[test]
fn a_slower_machine_is_no_regression_and_hides_none() {
    assert_eq!(after(&CLASSICS, |_| 1.5), (Basis::MostSolvers, vec![]));
    let planted = |solver: &str| 1.5 * only(&["counting"], 1.2)(solver);
    assert_eq!(
        after(&CLASSICS, planted),
        (Basis::MostSolvers, vec!["counting 1.20x slower".into()])
    );
}

#[test]
fn where_it_cannot_tell_it_blames_no_one() {
    let no_one = |(basis, said): (Basis, Vec<String>)| {
        assert!(
            !said.is_empty() && said.iter().all(|each| each.ends_with("no verdict")),
            "{said:?}"
        );
        basis
    };
    assert_eq!(no_one(after(&[BASELINE, "counting"], steady)), Basis::Scattered);
    let faster_by_chance = |solver: &str| 1.12 * only(&["counting"], 0.89)(solver);
    assert_eq!(no_one(after(&CLASSICS, faster_by_chance)), Basis::Scattered);
    assert_eq!(no_one(after(&CLASSICS, |solver| 1.1 + steady(solver) / 10.0)), Basis::Scattered);

    let (mut old, mut new) =
        (timed(&CLASSICS, |_| 1.0), timed(&CLASSICS, only(&["counting"], 1.4)));
    old.manifest.environment.machine.cpu_model = Some("family 25, model 1".into());
    new.manifest.environment.machine.cpu_model = Some("family 26, model 2".into());
    assert_eq!(no_one(said(&old, &new)), Basis::OtherProcessor);
}

#[test]
fn a_gross_change_stands_out_even_where_everything_moved() {
    let both = after(&[BASELINE, "counting"], |solver| if solver == BASELINE { 1.1 } else { 4.0 });
    assert_eq!(both.1, ["from-to-other no verdict", "counting 4.00x slower"]);
}

#[test]
fn a_run_of_format_1_may_be_from_another_processor() {
    let mut old = timed(&CLASSICS, |_| 1.0);
    old.manifest.settings.old_method = true;
    let mut new = timed(&CLASSICS, |solver| 1.1 + steady(solver) / 10.0);
    new.manifest.environment.build.codegen_units = Some("1".into());
    assert!(said(&old, &new).1.iter().all(|each| each.ends_with("no verdict")));
}

#[test]
fn a_debug_build_is_not_put_down_to_the_machine() {
    let mut debug = timed(&CLASSICS, |_| 8.0);
    let mut release = timed(&CLASSICS, |_| 1.0);
    debug.manifest.environment.build.profile = "debug".into();
    release.manifest.environment.build.profile = "release".into();
    let (basis, said) = said(&release, &debug);
    assert_eq!(basis, Basis::OtherBuild);
    assert_eq!(said.iter().filter(|each| each.ends_with("slower")).count(), 5);
}

#[test]
fn shared_rounds_show_a_small_change_to_every_solver() {
    let mut runs = [timed(&CLASSICS, |_| 1.0), timed(&CLASSICS, |_| 1.03)];
    assert_eq!(said(&runs[0], &runs[1]), (Basis::Unchanged, vec![]));
    runs.iter_mut().for_each(|run| run.manifest.shared_rounds = Some("same".into()));
    let expected = CLASSICS.map(|solver| format!("{solver} 1.03x slower"));
    assert_eq!(said(&runs[0], &runs[1]), (Basis::SharedRounds, expected.to_vec()));
}

/// A run whose control is off by `noise` under the last workload, which then counts as disturbed.
fn noisy(solvers: &[&str], workloads: &[&str], noise: f64, factor: impl Fn(&str) -> f64) -> Run {
    run(solvers, &[10, 11, 12], workloads, |solver, workload, _, _| match solver {
        CONTROL if workloads.last() == Some(&workload) => {
            steady(BASELINE) * factor(BASELINE) * (1.0 + noise)
        }
        CONTROL => steady(BASELINE) * factor(BASELINE),
        _ => steady(solver) * factor(solver),
    })
}

const DISTURBED: f64 = 0.035;

/// The verdict on `counting`, between a run in which nothing changed and one with these factors.
fn verdict_on_counting(
    solvers: &[&str],
    workloads: &[&str],
    noise: f64,
    factor: impl Fn(&str) -> f64,
) -> (Basis, Verdict) {
    let old = noisy(solvers, workloads, noise, |_| 1.0);
    let new = noisy(solvers, workloads, noise, factor);
    let changes = Changes::between(Comparison::headlines(&old)[0], Comparison::headlines(&new)[0]);
    assert_eq!(changes.is_disturbed, noise == DISTURBED);
    (changes.basis, changes.of("counting").unwrap().verdict)
}

#[test]
fn shared_rounds_do_not_vouch_for_a_threaded_solver_on_a_contended_machine() {
    let said_of_parallel = |noise: f64| {
        let [old, new] = [1.0, 1.5].map(|factor| {
            let mut run =
                noisy(&[BASELINE, "parallel"], &["visit"], noise, only(&["parallel"], factor));
            run.manifest.shared_rounds = Some("same".into());
            run
        });
        said(&old, &new).1.pop().unwrap()
    };
    assert_eq!(said_of_parallel(0.0), "parallel 1.50x slower");
    assert_eq!(said_of_parallel(DISTURBED), "parallel no verdict");
}

#[test]
fn a_disturbed_run_shows_a_change_while_the_other_solvers_hold_still() {
    for solvers in [&[BASELINE, "counting"][..], &CLASSICS] {
        for factor in [1.1, 1.4] {
            let found =
                verdict_on_counting(solvers, &["visit"], DISTURBED, only(&["counting"], factor));
            assert_eq!(found, (Basis::Unchanged, Verdict::Slower));
        }
    }
}

#[test]
fn a_disturbed_run_in_which_others_moved_too_shows_only_large_changes() {
    // A disturbance that shows in one workload casts doubt on the other.
    for workloads in [&["visit"][..], &["visit", "print"]] {
        let verdict = |noise, factor| {
            verdict_on_counting(&CLASSICS, workloads, noise, only(&CLASSICS[2..], factor)).1
        };
        assert_eq!(verdict(0.0, 1.5), Verdict::Slower);
        assert_eq!(verdict(DISTURBED, 1.5), Verdict::Unclear);
        assert_eq!(verdict(DISTURBED, 2.0), Verdict::Slower);
    }
}

#[test]
fn a_disturbed_run_in_which_everything_moved_needs_a_larger_change() {
    let verdict = |noise, factor| {
        let factors = |solver: &str| if solver == "counting" { factor } else { 1.1 };
        let (basis, verdict) =
            verdict_on_counting(&[BASELINE, "counting"], &["visit"], noise, factors);
        assert_eq!(basis, Basis::Scattered);
        verdict
    };
    assert_eq!(verdict(0.0, 2.5), Verdict::Slower);
    assert_eq!(verdict(DISTURBED, 2.5), Verdict::Unclear);
    assert_eq!(verdict(DISTURBED, 5.0), Verdict::Slower);
}

#[test]
fn a_threaded_solver_is_not_blamed_for_what_busy_cores_could_do() {
    let said_of_parallel = |before: f64, after: f64| {
        let runs = [before, after]
            .map(|time| timed(&[BASELINE, "counting", "parallel"], only(&["parallel"], time)));
        said(&runs[0], &runs[1]).1
    };
    assert_eq!(said_of_parallel(0.25, 1.5), ["parallel no verdict"]);
    assert_eq!(said_of_parallel(1.5, 0.25), ["parallel no verdict"]);
    assert_eq!(said_of_parallel(1.0, 2.0), ["parallel 2.00x slower"]);
}

#[test]
fn a_disturbed_run_in_which_most_solvers_moved_together_shows_only_large_changes() {
    // Contention may spare one solver, or suit it less than the rest.
    for own in [1.1, 1.9] {
        let factors = |solver: &str| if solver == "counting" { own } else { 1.4 };
        let found = verdict_on_counting(&CLASSICS, &["visit"], DISTURBED, factors);
        assert_eq!(found, (Basis::MostSolvers, Verdict::Unclear));
    }
}

#[test]
fn shared_rounds_do_not_vouch_for_a_threaded_solver_that_alone_was_held_up() {
    let [old, new] = [1.0, 1.5].map(|factor| {
        let mut run =
            run(&[BASELINE, "parallel"], &[12], &["visit"], |solver, _, _, round| match solver {
                "parallel" => factor * if round < 12 { 1.0 } else { 2.0 },
                _ => 2.0,
            });
        run.manifest.shared_rounds = Some("same".into());
        run
    });
    assert_eq!(said(&old, &new).1, ["parallel no verdict"]);
}

#[test]
fn a_slower_clock_is_not_taken_for_a_change_that_cancels_it() {
    let timed = |clock: f64, counting: f64| {
        run(&[BASELINE, "counting"], &[10, 11, 12], &["visit"], |solver, _, size, round| {
            // Each size meets the top speed once, in a process of its own.
            let clock = if round == size as usize { 1.0 } else { clock };
            steady(solver) * only(&["counting"], counting)(solver) * clock
        })
    };
    for (factor, words) in [(1.0 / 1.2, "counting 1.20x faster"), (1.4, "counting 1.40x slower")] {
        assert_eq!(
            said(&timed(1.0, 1.0), &timed(1.2, factor)),
            (Basis::Unchanged, vec![words.into()])
        );
    }
}

#[test]
fn a_change_of_ratio_that_the_quickest_samples_do_not_show_is_not_believed() {
    let mixed = run(&CLASSICS, &[10, 11, 12], &["visit"], |solver, _, size, round| {
        let slowdown = if solver == "counting" { 1.05 } else { 1.2 };
        steady(solver) * if round == size as usize { 1.0 } else { slowdown }
    });
    let (_, said) = said(&mixed, &timed(&CLASSICS, |_| 1.0));
    assert_eq!(said, ["counting no verdict"]);
}
