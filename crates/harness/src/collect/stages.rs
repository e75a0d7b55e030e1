//! From a plan to its runs.

use std::collections::BTreeMap;
use std::time::SystemTime;

use anyhow::Result;
use hanoi_core::Disks;

use super::plan::{Plan, Progress};
use super::team::{Team, blame};
use super::timing::{Samples, time_teams};
use crate::about::{About, BASELINE, no_such_solver};
use crate::figures::Environment;
use crate::probe::this_machine;
use crate::run::{FORMAT_VERSION, Manifest, Run, Settings, Verification};
use crate::sizes::sizes;

/// A run for each of the plan's runners. Nothing is timed until its moves have been verified.
pub(crate) fn collect(plan: &Plan, progress: &(dyn Fn(Progress<'_>) + Sync)) -> Result<Vec<Run>> {
    let mut teams = Vec::new();
    for choice in &plan.runners {
        teams.push(blame(choice.label.as_deref(), Team::meet(choice, plan))?);
    }
    let is_missing = |name: &&String| teams.iter().all(|team| !team.solvers.contains(name));
    if let Some(name) = plan.solvers.iter().find(is_missing) {
        let offered = teams.iter().flat_map(|team| &team.offered).map(String::as_str);
        return Err(no_such_solver(name, offered).context("in these runners"));
    }
    for team in &mut teams {
        if !team.launch.is_this_program {
            blame(team.label, team.adapt_sizes(plan))?;
        }
        blame(team.label, team.verify(progress))?;
        blame(team.label, team.measure_memory(progress))?;
    }
    let samples = time_teams(plan, &mut teams, progress)?;
    let now = SystemTime::now();
    Ok(teams
        .into_iter()
        .zip(samples)
        .map(|(team, samples)| run(plan, team, samples, now))
        .collect())
}

fn run(plan: &Plan, team: Team<'_>, samples: Samples, date: SystemTime) -> Run {
    let describe = |name: &String| {
        let known = plan.descriptions.iter().find(|about| about.name == *name);
        known.cloned().unwrap_or_else(|| About::named(name))
    };
    let manifest = Manifest {
        format_version: FORMAT_VERSION,
        date: humantime::format_rfc3339_seconds(date).to_string(),
        product_version: env!("CARGO_PKG_VERSION").to_owned(),
        command: plan.command.clone(),
        settings: settings(plan, &team, &samples),
        environment: Environment { build: team.build, machine: this_machine() },
        verification: Verification {
            first_disks: team.disks.start().get(),
            last_disks: team.disks.end().get(),
            moves_per_solver: sizes(&team.disks).map(Disks::moves).sum(),
        },
        solvers: team.solvers.iter().map(describe).collect(),
        left_out: team.left_out,
        is_copy: false,
        label: team.label.map(str::to_owned),
        shared_rounds: (plan.runners.len() > 1)
            .then(|| humantime::format_rfc3339_nanos(date).to_string()),
    };
    Run { manifest, samples, memory: team.memory, operations: team.operations }
}

fn settings(plan: &Plan, team: &Team<'_>, samples: &Samples) -> Settings {
    let mut rounds_by_size: BTreeMap<String, BTreeMap<u8, usize>> = BTreeMap::new();
    for ((solver, workload, disks), rounds) in samples {
        if solver == BASELINE {
            rounds_by_size.entry(workload.clone()).or_default().insert(*disks, rounds.len());
        }
    }
    let fewest = |by_size: &BTreeMap<u8, usize>| by_size.values().copied().min().unwrap_or(0);
    Settings {
        disks: sizes(&team.disks).map(Disks::get).collect(),
        rounds: rounds_by_size
            .iter()
            .map(|(workload, by_size)| (workload.clone(), fewest(by_size)))
            .collect(),
        quick: plan.quick,
        rounds_by_size,
        processes: plan.processes,
        short_disks: team.short_disks,
        old_method: false,
    }
}
