//! Timing every runner's solvers in the same rounds.

use std::collections::BTreeMap;

use anyhow::Result;
use hanoi_experiment::sizes::Size;
use hanoi_experiment::solver_info::CONTROL;
use hanoi_measure::{Contest, Sample, Schedule, SystemClock, Turn, take_turns};

use super::losses::Losses;
use super::plan::{Plan, Progress};
use super::runner_solvers::RunnerSolvers;
use crate::runner::Runner;

// Most of the time goes to the sizes that the findings rest on. Larger ones need some to get any
// rounds at all, and smaller ones only shape a chart. The limits keep `samples.csv` to a few MB.
const HEADLINE: Contest = Contest { weight: 6.0, most_samples: 4800, most_iterations: u64::MAX };
const LARGER: Contest = Contest { weight: 3.0, most_samples: 900, most_iterations: u64::MAX };
const SMALLER: Contest = Contest { weight: 1.0, most_samples: 900, most_iterations: u64::MAX };

/// One runner's samples, by solver, workload and size.
pub(super) type Samples = BTreeMap<(String, String, Size), Vec<Sample>>;

struct Entrant {
    runner_index: usize,
    name: String,
    /// The solver that runs under that name.
    solver: String,
}

impl Entrant {
    fn is_among(&self, solvers: &RunnerSolvers<'_>) -> bool {
        self.name == CONTROL || solvers.remaining.contains(&self.solver)
    }
}

/// One workload at one size. Runners for which that size is long have rounds of their own, or a slow
/// runner would leave a quick one with few.
#[derive(Clone, Copy, PartialEq)]
struct WorkloadAtSize<'a> {
    workload: &'a str,
    size: Size,
    is_long: bool,
}

impl WorkloadAtSize<'_> {
    fn is_for(self, solvers: &RunnerSolvers<'_>) -> bool {
        solvers.sizes.contains(&self.size) && self.is_long == (self.size > solvers.short_size)
    }
}

pub(super) fn time_runners(
    plan: &Plan<'_>,
    runners: &mut [RunnerSolvers<'_>],
    losses: &mut Losses<'_>,
    progress: &dyn Fn(Progress<'_>),
) -> Result<Vec<Samples>> {
    // All the processes live through the whole run, so that each meets its quiet moments.
    progress(Progress::WarmingUp);
    let mut processes: Vec<Vec<Runner<'_>>> = runners.iter().map(|_| Vec::new()).collect();
    for done in 0..plan.processes {
        progress(Progress::Done(done as f64 / plan.processes as f64));
        for (solvers, processes) in runners.iter_mut().zip(&mut processes) {
            processes.extend(losses.attempt(solvers.label, || warmed_up(plan, solvers))?);
        }
    }

    let entrants: Vec<Entrant> = runners
        .iter()
        .enumerate()
        .flat_map(|(at, solvers)| {
            let baseline = plan.problem.baseline();
            // A function's control is a second build, since two builds of one text may differ.
            let control = if solvers.launch.has_a_program_each() { CONTROL } else { baseline };
            entrants(at, &solvers.remaining, baseline, control)
        })
        .collect();
    let all_work = all_work(plan, runners);
    let schedule = Schedule {
        entrants: entrants.len(),
        contests: all_work.iter().map(|&work| contest(plan, runners, work)).collect(),
        processes: plan.processes,
        budget: plan.budget(),
        sample_length: plan.sample_length(),
    };

    progress(Progress::Timing { budget: schedule.budget });
    let time = |turn: Turn| {
        let (entrant, work) = (&entrants[turn.entrant], all_work[turn.contest]);
        let solvers = &mut runners[entrant.runner_index];
        let timed = losses.attempt(solvers.label, || {
            let runner = &mut processes[entrant.runner_index][turn.process];
            if !runner.is_ready() {
                *runner = warmed_up(plan, solvers)?;
            }
            if !entrant.is_among(solvers) || !work.is_for(solvers) {
                return Ok(None);
            }
            let timed = runner.time(&entrant.solver, work.workload, work.size, turn.iterations);
            solvers.answer_or_leave_out(&entrant.solver, work.size, timed)
        });
        timed.map(Option::flatten)
    };
    let by_contest =
        take_turns(&schedule, &SystemClock::new(), time, |share| progress(Progress::Done(share)))?;

    let mut by_runner = vec![Samples::new(); runners.len()];
    for (work, by_entrant) in all_work.into_iter().zip(by_contest) {
        for (entrant, samples) in entrants.iter().zip(by_entrant) {
            if entrant.is_among(&runners[entrant.runner_index]) && !samples.is_empty() {
                by_runner[entrant.runner_index]
                    .insert((entrant.name.clone(), work.workload.to_string(), work.size), samples);
            }
        }
    }
    Ok(by_runner)
}

/// A fresh process that has run everything once. A virtual machine compiles then.
fn warmed_up<'a>(plan: &Plan<'_>, solvers: &mut RunnerSolvers<'a>) -> Result<Runner<'a>> {
    let size = solvers.sizes[0];
    if solvers.launch.starts_afresh() {
        return Ok(Runner::new(solvers.launch));
    }
    'start: loop {
        let mut runner = Runner::new(solvers.launch);
        for solver in solvers.remaining.clone() {
            for workload in &plan.workloads {
                let timed = runner.time(&solver, workload, size, 1);
                if solvers.answer_or_leave_out(&solver, size, timed)?.is_none() {
                    continue 'start;
                }
            }
        }
        return Ok(runner);
    }
}

fn all_work<'a>(plan: &'a Plan<'_>, runners: &[RunnerSolvers<'_>]) -> Vec<WorkloadAtSize<'a>> {
    let mut all = Vec::new();
    for &size in &plan.sizes {
        for workload in &plan.workloads {
            all.extend([false, true].map(|is_long| WorkloadAtSize { workload, size, is_long }));
        }
    }
    all.retain(|work| runners.iter().any(|solvers| work.is_for(solvers)));
    all
}

/// The control stands as far from the baseline as any solver can, so its noise is no flattery.
fn entrants(
    runner_index: usize,
    solvers: &[String],
    baseline: &str,
    control: &str,
) -> Vec<Entrant> {
    let entrant = |name: &str, solver: &str| Entrant {
        runner_index,
        name: name.to_owned(),
        solver: solver.to_owned(),
    };
    let mut entrants: Vec<Entrant> = solvers.iter().map(|solver| entrant(solver, solver)).collect();
    let place = solvers.iter().position(|solver| solver == baseline).unwrap_or(0);
    entrants.insert((place + solvers.len() / 2) % solvers.len() + 1, entrant(CONTROL, control));
    entrants
}

fn contest(plan: &Plan<'_>, runners: &[RunnerSolvers<'_>], work: WorkloadAtSize<'_>) -> Contest {
    let is_headline = |solvers: &RunnerSolvers<'_>| {
        work.is_for(solvers)
            && plan.problem.headline(&solvers.sizes, solvers.short_size).contains(&work.size)
    };
    let contest = match (runners.iter().any(is_headline), work.is_long) {
        (true, _) => HEADLINE,
        (false, true) => LARGER,
        (false, false) => SMALLER,
    };
    let limits = runners.iter().filter_map(|solvers| solvers.most_iterations.get(&work.size));
    Contest {
        most_samples: contest.most_samples * runners.len(),
        most_iterations: limits.copied().fold(contest.most_iterations, u64::min),
        ..contest
    }
}

#[cfg(test)]
mod tests {
    use hanoi_experiment::solver_info::BASELINE;

    use super::*;

    #[test]
    fn the_control_is_the_baseline_entered_far_from_it() {
        let names = ["first", BASELINE, "third", "fourth", "fifth"];
        let entrants = entrants(0, &names.map(String::from), BASELINE, BASELINE);
        assert_eq!(
            [&entrants[1].name, &entrants[4].name, &entrants[4].solver],
            [BASELINE, CONTROL, BASELINE]
        );
    }
}
