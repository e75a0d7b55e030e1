use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hanoi_commands::compare::conclude;
use hanoi_commands::status::Status;
use hanoi_commands::terminal::{ShareBar, columns, note, show};
use hanoi_experiment::estimates::Comparison;
use hanoi_experiment::figures::Build;
use hanoi_experiment::findings::{answers, warnings};
use hanoi_experiment::folder::Folder;
use hanoi_experiment::interrupt::Deferred;
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::report::{
    BY_SIZE, HTML, all_files, by_size, claim_for_run, ranking_table, title_of,
};
use hanoi_experiment::run::{CutShort, LeftOut, MANIFEST, Run};
use hanoi_problem::{Cut, Purpose, TIME_LIMIT};
use hanoi_text::count;

use super::arguments::Args;
use super::plans::{plan, plan_for_a_function};
use crate::collect::{FatalSolverFault, Plan, Progress, RunnerChoice, Versions, collect};
use crate::runner::Launch;
use crate::solvers::Catalog;
use crate::verify::verify_loops;

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<Status> {
    if args.own.file.is_none() {
        return carry_out(&plan(&args, catalog)?, &args, None);
    }
    let time_limit = args.timeout.unwrap_or(TIME_LIMIT);
    args.own.with_contest(Purpose::Timing, time_limit, |problem, contest, interruptions| {
        let info = ProblemInfo::of(problem);
        let verify =
            |progress: &(dyn Fn(f64) + Sync)| verify_loops(&info, contest, usize::MAX, progress);
        let cut_short = contest.cut.clone().map(|Cut { size, failure }| CutShort {
            size,
            reason: failure.reason,
            overflowed: failure.is_overflow,
        });
        let versions = Versions {
            build: Build::of(problem.compiler()?),
            cut_short,
            headline: None,
            verify: &verify,
        };
        let launch = Launch::of_contest(contest, time_limit);
        let runner = RunnerChoice { label: None, launch, versions: Some(versions) };
        let plan = plan_for_a_function(&args, problem, contest, runner);
        carry_out(&plan, &args, Some(interruptions))
    })
}

/// While `interruptions` are held back, one shows only as runners that fail.
fn carry_out(plan: &Plan<'_>, args: &Args, interruptions: Option<&Deferred>) -> Result<Status> {
    let mut targets = Vec::new();
    for runner in &plan.runners {
        let path = runner.label.as_ref().map_or(args.out.clone(), |label| args.out.join(label));
        targets.push((claim_for_run(&path)?, path));
    }
    let comparison = if args.runner.is_empty() {
        None
    } else {
        Some(hanoi_experiment::compare::claim(&args.out)?)
    };
    if cfg!(debug_assertions) && plan.runners[0].launch.is_this_program() {
        note(
            "WARNING: this is a DEBUG build, so its times mean nothing. Use `cargo run --release`.",
        );
    }

    let runs = match measure(plan) {
        _ if interruptions.is_some_and(Deferred::is_pending) => return Ok(Status::Failed),
        Err(error) if error.is::<FatalSolverFault>() => {
            show(format_args!("{error:#}"))?;
            let cause = "a solver is wrong or a baseline has failed";
            let of_a_function = match error.downcast_ref() {
                Some(FatalSolverFault::BaselineCrashed(_)) => "the recursion could not be measured",
                _ => "the versions are not shown to agree",
            };
            let cause = plan.problem.either(cause, of_a_function);
            note(format_args!("error: {cause}, so no report was written"));
            return Ok(Status::Failed);
        }
        runs => runs?,
    };
    let has_run =
        |runner: &RunnerChoice<'_>| runs.iter().any(|run| run.manifest.label == runner.label);
    let targets: Vec<_> = plan
        .runners
        .iter()
        .zip(targets)
        .filter(|(runner, _)| has_run(runner))
        .map(|(_, target)| target)
        .collect();
    let replaces_a_run = targets.iter().any(|(_, path)| path.join(MANIFEST).exists());
    save(&runs, &targets)?;
    for (run, (_, path)) in runs.iter().zip(&targets) {
        summarise(run, path, runs.len() == 1)?;
    }
    let lost = runs[0].manifest.lost_runners.clone();
    let is_whole = lost.is_empty() && runs.iter().all(is_whole);
    match comparison {
        Some(folder) if runs.len() > 1 => conclude(runs, &folder, &args.out)?,
        Some(folder)
            if replaces_a_run && args.out.join(hanoi_experiment::compare::HTML).exists() =>
        {
            folder.replace(&[])?;
            note(format_args!(
                "note: removed the comparison in {}, since one of its runs is replaced",
                args.out.display()
            ));
        }
        _ => {}
    }
    for runner in lost {
        note(format_args!("error: runner {} failed, so nothing was written for it", runner.name));
    }
    Ok(Status::fine_if(is_whole))
}

/// An overflow is a finding, and no failure.
fn is_whole(run: &Run) -> bool {
    run.manifest.left_out.is_empty()
        && run.manifest.cut_short.as_ref().is_none_or(|it| it.overflowed)
}

fn measure(plan: &Plan<'_>) -> Result<Vec<Run>> {
    let gauge = ShareBar::start();
    collect(plan, &|progress| match progress {
        Progress::Verifying { label, solvers } => {
            let of = label.map_or(String::new(), |label| format!(" of {label}"));
            gauge.restart(format_args!("Verifying {}{of}", count(solvers as u64, "solver")));
        }
        Progress::MeasuringMemory => {
            gauge.restart(
                plan.problem.either("Measuring memory and counting operations", "Measuring memory"),
            );
        }
        Progress::WarmingUp => gauge.restart(format_args!("Starting {} processes", plan.processes)),
        Progress::Timing { budget } => {
            gauge.restart(format_args!(
                "Timing for {:.0} s, or longer if the {} very large",
                budget.as_secs_f64().ceil(),
                plan.problem.either("towers are", "sizes are")
            ));
        }
        Progress::Lost(LeftOut { name, reason }) => {
            gauge.restart(format_args!("WARNING: runner {name} is left out: {reason}"));
        }
        Progress::Done(share) => gauge.show(share),
    })
}

/// One folder's failure does not cost the others their runs.
fn save(runs: &[Run], targets: &[(Folder, PathBuf)]) -> Result<()> {
    let mut errors = Vec::new();
    for (run, (folder, _)) in runs.iter().zip(targets) {
        if let Err(error) = folder.replace(&all_files(run)) {
            errors.push(format!("{error:#}"));
        }
    }
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(())
}

fn summarise(run: &Run, folder: &Path, with_rankings: bool) -> Result<()> {
    if with_rankings {
        for headline in Comparison::headlines(run) {
            show(format_args!("\n{}\n{}", title_of(headline), columns(&ranking_table(headline))))?;
        }
    }
    if !run.problem().is_hanoi() {
        let headline = Comparison::headlines(run)[0];
        show(format_args!("\n{BY_SIZE}\n{}\n", columns(&by_size(headline))))?;
        answers(headline).iter().try_for_each(|finding| show(finding.sentences().plain()))?;
    }
    let whose =
        run.manifest.label.as_ref().map_or(String::new(), |label| format!("runner {label}: "));
    for warning in warnings(run) {
        note(format_args!("\nWARNING: {whose}{warning}"));
    }
    show(format_args!(
        "\nWrote the report to {}. Start with {}",
        folder.display(),
        folder.join(HTML).display()
    ))
}
