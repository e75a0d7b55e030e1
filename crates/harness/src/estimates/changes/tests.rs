use super::*;
use crate::run::made_up::{CLASSICS, run, steady};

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

#[test]
fn shared_rounds_do_not_vouch_for_a_threaded_solver_on_a_contended_machine() {
    let said_with = |drift: f64| {
        let [old, new] = [1.0, 1.5].map(|factor| {
            let solvers = [BASELINE, "counting", "parallel"];
            let mut run = run(&solvers, &[10, 11, 12], &["visit"], |solver, _, _, round| {
                steady(solver) * only(&solvers[1..], factor)(solver) * (1.0 + drift * round as f64)
            });
            run.manifest.shared_rounds = Some("same".into());
            run
        });
        said(&old, &new).1
    };
    assert_eq!(said_with(0.0), ["counting 1.50x slower", "parallel 1.50x slower"]);
    assert_eq!(said_with(0.04), ["counting 1.50x slower", "parallel no verdict"]);
}

#[test]
fn a_disturbed_run_shows_only_large_changes() {
    let disturbed = |factor: f64| {
        run(&CLASSICS, &[10, 11, 12], &["visit"], |solver, _, _, round| {
            steady(solver) * only(&["counting"], factor)(solver) * (1.0 + 0.04 * round as f64)
        })
    };
    assert_eq!(said(&disturbed(1.0), &disturbed(1.5)).1, ["counting no verdict"]);
    assert_eq!(said(&disturbed(1.0), &disturbed(2.0)).1, ["counting 2.00x slower"]);
}

#[test]
fn a_disturbed_run_in_which_everything_moved_needs_a_larger_change() {
    let said_of_counting = |factor: f64, drift: f64| {
        let timed = |baseline: f64, counting: f64| {
            run(&[BASELINE, "counting"], &[10, 11, 12], &["visit"], |solver, _, _, round| {
                let own = if solver == "counting" { counting } else { baseline };
                steady(solver) * own * (1.0 + drift * round as f64)
            })
        };
        let (basis, mut said) = said(&timed(1.0, 1.0), &timed(1.1, factor));
        assert_eq!(basis, Basis::Scattered);
        said.pop().unwrap()
    };
    assert_eq!(said_of_counting(2.5, 0.0), "counting 2.50x slower");
    assert_eq!(said_of_counting(2.5, 0.04), "counting no verdict");
    assert_eq!(said_of_counting(5.0, 0.04), "counting 5.00x slower");
}

#[test]
fn a_disturbance_that_shows_in_one_workload_casts_doubt_on_the_other() {
    let disturbed_in_print = |factor: f64| {
        run(&CLASSICS, &[10, 11, 12], &["visit", "print"], |solver, workload, _, round| {
            let drift = if workload == "print" { 0.04 * round as f64 } else { 0.0 };
            steady(solver) * only(&["counting"], factor)(solver) * (1.0 + drift)
        })
    };
    assert_eq!(said(&disturbed_in_print(1.0), &disturbed_in_print(1.1)).1, ["counting no verdict"]);
}
