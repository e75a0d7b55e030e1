//! From a plan to its runs.

use std::collections::BTreeMap;
use std::time::SystemTime;

use anyhow::Result;
use hanoi_experiment::figures::Environment;
use hanoi_experiment::run::{LeftOut, Manifest, Run, Settings, Verification, format_version};
use hanoi_experiment::sizes::Size;
use hanoi_experiment::solver_info::{SolverInfo, no_such_solver};

use super::losses::Losses;
use super::plan::{Plan, Progress};
use super::runner_solvers::RunnerSolvers;
use super::timing::{Samples, time_runners};
use crate::probe::this_machine;

/// A run for each of the plan's runners that lasts to the end, and at least one. Nothing is timed
/// until its answers have been verified.
pub(crate) fn collect(
    plan: &Plan<'_>,
    progress: &(dyn Fn(Progress<'_>) + Sync),
) -> Result<Vec<Run>> {
    let mut losses = Losses::new(plan.runners.len(), progress);
    let mut runners = Vec::new();
    for choice in &plan.runners {
        runners.extend(
            losses.attempt(choice.label.as_deref(), || RunnerSolvers::choose(choice, plan))?,
        );
    }
    let is_missing =
        |name: &&String| runners.iter().all(|solvers| !solvers.remaining.contains(name));
    // A lost runner may have been the one that had it.
    if let Some(name) = plan.solvers.iter().find(is_missing).filter(|_| losses.all().is_empty()) {
        let offered = runners.iter().flat_map(|solvers| &solvers.offered).map(String::as_str);
        return Err(no_such_solver(name, offered).context("in these runners"));
    }
    for solvers in &mut runners {
        losses.attempt(solvers.label, || {
            solvers.adapt_sizes(plan)?;
            solvers.verify(progress)?;
            solvers.measure_memory(progress)
        })?;
    }
    runners.retain(|solvers| !losses.has(solvers.label));
    let samples = time_runners(plan, &mut runners, &mut losses, progress)?;
    let now = SystemTime::now();
    Ok(runners
        .into_iter()
        .zip(samples)
        .filter(|(solvers, _)| !losses.has(solvers.label))
        .map(|(solvers, samples)| run(plan, solvers, samples, losses.all(), now))
        .collect())
}

fn run(
    plan: &Plan<'_>,
    solvers: RunnerSolvers<'_>,
    samples: Samples,
    lost_runners: &[LeftOut],
    date: SystemTime,
) -> Run {
    let describe = |name: &String| {
        let known = plan.descriptions.iter().find(|info| info.name == *name);
        known.cloned().unwrap_or_else(|| SolverInfo::named(name))
    };
    let manifest = Manifest {
        format_version: format_version(&plan.problem),
        problem: plan.problem.clone(),
        date: humantime::format_rfc3339_seconds(date).to_string(),
        product_version: env!("CARGO_PKG_VERSION").to_owned(),
        command: plan.command.clone(),
        settings: settings(plan, &solvers, &samples),
        environment: Environment { build: solvers.build, machine: this_machine() },
        verification: Verification {
            first_disks: solvers.sizes[0],
            last_disks: solvers.sizes[solvers.sizes.len() - 1],
            moves_per_solver: solvers.sizes.iter().map(|&size| plan.problem.units(size)).sum(),
        },
        solvers: solvers.remaining.iter().map(describe).collect(),
        left_out: solvers.left_out,
        cut_short: solvers.versions.and_then(|versions| versions.cut_short.clone()),
        lost_runners: lost_runners.to_vec(),
        is_copy: false,
        label: solvers.label.map(str::to_owned),
        shared_rounds: (plan.runners.len() > 1)
            .then(|| humantime::format_rfc3339_nanos(date).to_string()),
    };
    Run { manifest, samples, memory: solvers.memory, operations: solvers.operations }
}

fn settings(plan: &Plan<'_>, solvers: &RunnerSolvers<'_>, samples: &Samples) -> Settings {
    let mut rounds_by_size: BTreeMap<String, BTreeMap<Size, usize>> = BTreeMap::new();
    for ((solver, workload, size), rounds) in samples {
        if solver == plan.problem.baseline() {
            rounds_by_size.entry(workload.clone()).or_default().insert(*size, rounds.len());
        }
    }
    let fewest = |by_size: &BTreeMap<Size, usize>| by_size.values().copied().min().unwrap_or(0);
    Settings {
        sizes: solvers.sizes.clone(),
        rounds: rounds_by_size
            .iter()
            .map(|(workload, by_size)| (workload.clone(), fewest(by_size)))
            .collect(),
        quick: plan.quick,
        rounds_by_size,
        processes: plan.processes,
        short_size: solvers.short_size,
        old_method: false,
    }
}
