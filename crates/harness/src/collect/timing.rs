//! Timing every team's solvers in the same rounds.

use std::collections::BTreeMap;

use anyhow::Result;
use hanoi_core::Disks;
use hanoi_measure::{Contest, Sample, Schedule, SystemClock, Turn, take_turns};

use super::plan::{Plan, Progress};
use super::team::{Team, blame};
use crate::about::{BASELINE, CONTROL};
use crate::runner::Runner;
use crate::sizes::headline_sizes;
use crate::verify::sizes;
use crate::workload::Workload;

// Most of the time goes to the sizes that the findings rest on. Larger ones need some to get any
// rounds at all, and smaller ones only shape a chart. The limits keep `samples.csv` to a few MB.
const HEADLINE: Contest = Contest { weight: 6.0, most_samples: 4800 };
const LARGER: Contest = Contest { weight: 3.0, most_samples: 900 };
const SMALLER: Contest = Contest { weight: 1.0, most_samples: 900 };

/// One team's samples, by solver, workload and disks.
pub(super) type Samples = BTreeMap<(String, String, u8), Vec<Sample>>;

struct Entrant {
    team: usize,
    name: String,
    /// The solver that runs under that name.
    solver: String,
}

pub(super) fn time_teams(
    plan: &Plan,
    teams: &mut [Team<'_>],
    progress: &dyn Fn(Progress<'_>),
) -> Result<Vec<Samples>> {
    // All the processes live through the whole run, so that each meets its quiet moments.
    progress(Progress::WarmingUp);
    let mut processes = Vec::new();
    for team in teams.iter_mut() {
        processes.push(blame(team.label, warm_up(plan, team, progress))?);
    }

    let entrants: Vec<Entrant> =
        teams.iter().enumerate().flat_map(|(at, team)| entrants(at, &team.solvers)).collect();
    let all_sizes =
        sizes(&plan.disks).filter(|disks| teams.iter().any(|team| team.disks.contains(disks)));
    let work: Vec<(Workload, Disks)> = all_sizes
        .flat_map(|disks| plan.workloads.iter().map(move |&workload| (workload, disks)))
        .collect();
    let schedule = Schedule {
        entrants: entrants.len(),
        contests: work.iter().map(|&(_, disks)| contest(teams, disks)).collect(),
        processes: plan.processes,
        budget: plan.budget(),
        sample_length: plan.sample_length(),
    };

    progress(Progress::Timing { budget: schedule.budget });
    let time = |turn: Turn| {
        let (Entrant { team: at, solver, .. }, (workload, disks)) =
            (&entrants[turn.entrant], work[turn.contest]);
        let team = &mut teams[*at];
        if !team.solvers.contains(solver) || !team.disks.contains(&disks) {
            return Ok(None);
        }
        let timed = processes[*at][turn.process].time(solver, workload, disks, turn.iterations);
        blame(team.label, team.survive(solver, disks, timed))
    };
    let by_contest =
        take_turns(&schedule, &SystemClock::new(), time, |share| progress(Progress::Done(share)))?;

    let mut by_team = vec![Samples::new(); teams.len()];
    for ((workload, disks), by_entrant) in work.into_iter().zip(by_contest) {
        for (Entrant { team, name, solver }, samples) in entrants.iter().zip(by_entrant) {
            if teams[*team].solvers.contains(solver) && !samples.is_empty() {
                by_team[*team].insert((name.clone(), workload.to_string(), disks.get()), samples);
            }
        }
    }
    Ok(by_team)
}

/// Starts the team's processes, and has each run everything once. A virtual machine compiles then.
fn warm_up<'a>(
    plan: &Plan,
    team: &mut Team<'a>,
    progress: &dyn Fn(Progress<'_>),
) -> Result<Vec<Runner<'a>>> {
    let (disks, mut processes) = (*team.disks.start(), Vec::new());
    for done in 0..plan.processes {
        progress(Progress::Done(done as f64 / plan.processes as f64));
        let mut runner = Runner::new(team.launch);
        for solver in team.solvers.clone() {
            let warmed = plan
                .workloads
                .iter()
                .try_for_each(|&workload| runner.time(&solver, workload, disks, 1).map(drop));
            team.survive(&solver, disks, warmed)?;
        }
        processes.push(runner);
    }
    Ok(processes)
}

/// The control stands as far from the baseline as any solver can, so its noise is no flattery.
fn entrants(team: usize, solvers: &[String]) -> Vec<Entrant> {
    let entrant = |name: &str, solver: &str| Entrant {
        team,
        name: name.to_owned(),
        solver: solver.to_owned(),
    };
    let mut entrants: Vec<Entrant> = solvers.iter().map(|solver| entrant(solver, solver)).collect();
    let baseline = solvers.iter().position(|solver| solver == BASELINE).unwrap_or(0);
    entrants.insert((baseline + solvers.len() / 2) % solvers.len() + 1, entrant(CONTROL, BASELINE));
    entrants
}

fn contest(teams: &[Team<'_>], disks: Disks) -> Contest {
    let is_headline = |team: &Team<'_>| {
        let sizes: Vec<u8> = sizes(&team.disks).map(Disks::get).collect();
        headline_sizes(&sizes, team.short_disks).contains(&disks.get())
    };
    let contest = if teams.iter().any(is_headline) {
        HEADLINE
    } else if teams.iter().any(|team| disks.get() > team.short_disks) {
        LARGER
    } else {
        SMALLER
    };
    Contest { most_samples: contest.most_samples * teams.len(), ..contest }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::made_up::CLASSICS;

    #[test]
    fn the_control_is_the_baseline_entered_far_from_it() {
        let entrants = entrants(0, &CLASSICS.map(String::from));
        assert_eq!(
            [&entrants[1].name, &entrants[4].name, &entrants[4].solver],
            [BASELINE, CONTROL, BASELINE]
        );
    }
}
