//! From the arguments of `report` to what is to be measured.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use hanoi_commands::args::{DiskRange, disk_range, limit_disks};
use hanoi_commands::compare::MOST_RUNS;
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::sizes::sizes;
use hanoi_experiment::solver_info::{BASELINE, Kind, SolverInfo};
use hanoi_problem::{CONVERTED, Contest, Entrant, Problem};
use hanoi_text::span;

use super::arguments::Args;
use crate::collect::{Plan, RunnerChoice};
use crate::runner::{DEFAULT_TIMEOUT, Launch};
use crate::solvers::Catalog;
use crate::workload::Workload;

const MOST_DISKS: u8 = 28;

pub(super) fn plan(args: &Args, catalog: &Catalog) -> Result<Plan<'static>> {
    let disks = args
        .disks
        .clone()
        .map_or_else(|| disk_range(if args.quick { "1-16" } else { "1-20" }), Ok)?;
    limit_disks(*disks.end(), MOST_DISKS, "report")?;
    let mut workloads = args.workload.clone();
    workloads.sort();
    workloads.dedup();
    let mut solvers: Vec<String> = args.solver.iter().map(|name| name.trim().to_owned()).collect();
    if !solvers.is_empty() {
        solvers.push(BASELINE.to_owned());
    }
    if args.runner.is_empty() {
        catalog.find(BASELINE)?;
        solvers = catalog.select(&solvers)?.iter().map(|solver| solver.name().to_owned()).collect();
    }
    Ok(Plan {
        problem: ProblemInfo::Hanoi,
        runners: runners(args)?,
        command: command(args, hanois_words(args, &disks, &workloads)),
        solvers,
        descriptions: catalog.all().map(|solver| solver.info.clone()).collect(),
        sizes: sizes(&disks),
        may_drop_sizes: args.disks.is_none(),
        workloads: workloads.iter().map(Workload::to_string).collect(),
        processes: args.processes.unwrap_or(if args.quick { 6 } else { 12 }).into(),
        quick: args.quick,
        time: args.seconds,
    })
}

pub(super) fn plan_for_a_function<'a>(
    args: &Args,
    problem: &Problem<'_>,
    contest: &Contest<'_, '_>,
    runner: RunnerChoice<'a>,
) -> Plan<'a> {
    let entrants = || [&contest.recursion].into_iter().chain(&contest.loops);
    Plan {
        problem: ProblemInfo::of(problem),
        runners: vec![runner],
        command: command(args, args.own.words()),
        solvers: entrants().map(|entrant| entrant.name.clone()).collect(),
        descriptions: entrants().map(|entrant| described(problem, entrant)).collect(),
        sizes: contest.sizes(),
        may_drop_sizes: false,
        workloads: vec!["call".to_owned()],
        // Each version has that many, and each of those holds an input of every size.
        processes: args.processes.unwrap_or(6).into(),
        quick: args.quick,
        time: args.seconds,
    }
}

fn described(problem: &Problem<'_>, entrant: &Entrant) -> SolverInfo {
    let (summary, kind) = match (&entrant.file, entrant.recursive_function()) {
        (Some(file), Some(_)) => {
            (format!("{}, which still recurses", file.display()), Some(Kind::Recursion))
        }
        (Some(file), None) => (format!("{}, written by hand", file.display()), None),
        _ if entrant.name == CONVERTED => {
            let kind = if problem.recursion().is_tail { Kind::PlainLoop } else { Kind::StackLoop };
            ("What hanoi convert makes of the file".to_owned(), Some(kind))
        }
        _ => (format!("{}, as it is written", problem.path().display()), Some(Kind::Recursion)),
    };
    let still_recurses = entrant.recursive_function().is_some();
    SolverInfo { summary, kind, still_recurses, ..SolverInfo::named(&entrant.name) }
}

fn runners(args: &Args) -> Result<Vec<RunnerChoice<'static>>> {
    let timeout = args.timeout.unwrap_or(DEFAULT_TIMEOUT);
    if args.runner.is_empty() {
        return Ok(vec![RunnerChoice {
            label: None,
            launch: Launch::this_program(timeout)?,
            versions: None,
        }]);
    }
    ensure!(args.runner.len() <= MOST_RUNS, "a report is limited to {MOST_RUNS} runners");
    let mut runners = Vec::new();
    for (at, (label, command)) in args.runner.iter().enumerate() {
        // Some file systems take two spellings for the same folder.
        let is_new = args.runner[..at]
            .iter()
            .all(|(earlier, _)| earlier.to_lowercase() != label.to_lowercase());
        ensure!(is_new, "two runners have the label {label:?}");
        let launch =
            Launch::command(command, timeout).with_context(|| format!("runner {label}"))?;
        runners.push(RunnerChoice { label: Some(label.clone()), launch, versions: None });
    }
    Ok(runners)
}

fn hanois_words(args: &Args, disks: &DiskRange, workloads: &[Workload]) -> Vec<String> {
    let mut words = Vec::new();
    // Runners that choose their own sizes must be left to do so again.
    if args.runner.is_empty() || args.disks.is_some() {
        words.extend(["--disks".into(), span(disks.start(), disks.end())]);
    }
    words.extend([
        "--workload".into(),
        workloads.iter().map(|each| each.name()).collect::<Vec<_>>().join(","),
    ]);
    if !args.solver.is_empty() {
        words.extend(["--solver".into(), args.solver.join(",")]);
    }
    for (label, command) in &args.runner {
        words.extend(["--runner".into(), format!("{label}={command}")]);
    }
    words
}

/// The command that makes this report again, even if the defaults change.
fn command(args: &Args, problems_words: Vec<String>) -> String {
    let program = std::env::args_os().next().unwrap_or_default();
    let program = Path::new(&program).file_stem().unwrap_or_default().to_string_lossy();
    let mut words = [vec![program.into_owned(), "report".into()], problems_words].concat();
    if let Some(processes) = args.processes {
        words.extend(["--processes".into(), processes.to_string()]);
    }
    for (flag, time) in [("--seconds", args.seconds), ("--timeout", args.timeout)] {
        if let Some(time) = time {
            words.extend([flag.into(), time.as_secs_f64().to_string()]);
        }
    }
    if args.quick {
        words.push("--quick".into());
    }
    shell_words::join(words)
}
