//! Timing solvers in turns, so that whatever the machine is doing hits them all alike.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use hanoi_core::Disks;

use super::{Plan, Workload, WrongCount};
use crate::run::{Sample, SampleKey};
use crate::solvers::{BASELINE, CONTROL, Entry};
use crate::stats::FEWEST_ROUNDS;
use crate::terminal::{self, note};

use crate::verify::sizes;

const MOST_ROUNDS: usize = 100;
/// Batches are kept short enough for about this many rounds to fit in the budget.
const USUAL_ROUNDS: u32 = 40;
/// Short solutions are repeated until a sample takes this long, or as near as the budget allows.
const LONGEST_BATCH: Duration = Duration::from_millis(1);
const SHORTEST_BATCH: Duration = Duration::from_micros(50);

#[derive(Default)]
pub(super) struct Timed {
    pub(super) rounds: BTreeMap<Workload, usize>,
    pub(super) samples: BTreeMap<SampleKey, Vec<Sample>>,
}

/// Shares the time until `deadline` evenly among the workloads.
pub(super) fn take_turns(plan: &Plan, deadline: Instant) -> Result<Timed, WrongCount> {
    let entrants = with_control(&plan.solvers);
    let sizes: Vec<Disks> = sizes(&plan.disks).collect();
    let samples_per_round = (entrants.len() * sizes.len() * plan.workloads.len()) as u32;
    let batch =
        (plan.budget() / (USUAL_ROUNDS * samples_per_round)).clamp(SHORTEST_BATCH, LONGEST_BATCH);
    let mut timed = Timed::default();
    for (done, &workload) in plan.workloads.iter().enumerate() {
        let left = deadline.saturating_duration_since(Instant::now());
        let share = left / (plan.workloads.len() - done) as u32;
        note(format_args!(
            "Timing {workload} for up to {:.0} s, or {FEWEST_ROUNDS} rounds if that takes longer",
            share.as_secs_f64()
        ));
        let deadline = Instant::now() + share;
        let mut heats = Vec::new();
        for &disks in &sizes {
            let iterations =
                entrants.iter().map(|solver| calibrate(solver, workload, disks, batch));
            heats.push(Heat { disks, iterations: iterations.collect::<Result<_, _>>()? });
        }
        timed.run_rounds(&entrants, workload, &heats, deadline)?;
    }
    Ok(timed)
}

/// One size: the solvers run it back to back, each with its own batch length.
struct Heat {
    disks: Disks,
    iterations: Vec<u64>,
}

impl Timed {
    /// Runs rounds until another would pass `deadline`, but at least enough for an interval.
    fn run_rounds(
        &mut self,
        entrants: &[Entry],
        workload: Workload,
        heats: &[Heat],
        deadline: Instant,
    ) -> Result<(), WrongCount> {
        let bar = terminal::progress(MOST_ROUNDS as u64);
        let started = Instant::now();
        let (mut round, mut planned) = (0, FEWEST_ROUNDS);
        while round < planned {
            for Heat { disks, iterations } in heats {
                for (turn, index) in order(entrants.len(), round).enumerate() {
                    let (solver, iterations) = (&entrants[index], iterations[index]);
                    let elapsed_ns =
                        workload.time(solver, *disks, iterations)?.as_nanos().max(1) as f64;
                    let key = (solver.name().to_owned(), workload, disks.get());
                    self.samples.entry(key).or_default().push(Sample {
                        iterations,
                        elapsed_ns,
                        turn,
                    });
                }
            }
            round += 1;
            let fitting = deadline
                .saturating_duration_since(started)
                .div_duration_f64(started.elapsed() / round as u32);
            planned = (fitting as usize).clamp(FEWEST_ROUNDS, MOST_ROUNDS);
            bar.set_length(planned as u64);
            bar.set_message(format!("round {round}"));
            bar.set_position(round as u64);
        }
        bar.finish_and_clear();
        self.rounds.insert(workload, round);
        Ok(())
    }
}

/// The control stands as far from the baseline as any solver can, so its noise is no flattery.
fn with_control(solvers: &[Entry]) -> Vec<Entry> {
    let mut entrants = solvers.to_vec();
    if let Some(baseline) = solvers.iter().position(|solver| solver.name() == BASELINE) {
        let mut control = solvers[baseline].clone();
        control.about.name = CONTROL.to_owned();
        entrants.insert((baseline + solvers.len() / 2) % solvers.len() + 1, control);
    }
    entrants
}

/// Each round starts one solver later than the last. Every other lap runs backwards, so that no
/// solver always follows the same neighbour.
fn order(entrants: usize, round: usize) -> impl Iterator<Item = usize> {
    let backwards = round / entrants % 2 == 1;
    (0..entrants)
        .map(move |turn| (round + if backwards { entrants - turn } else { turn }) % entrants)
}

/// How many solutions it takes to fill `batch`. Finding out also warms the solver up.
fn calibrate(
    solver: &Entry,
    workload: Workload,
    disks: Disks,
    batch: Duration,
) -> Result<u64, WrongCount> {
    let mut iterations = 1;
    loop {
        let mut elapsed = workload.time(solver, disks, iterations)?;
        if elapsed >= batch / 4 && elapsed < batch * 100 {
            // One interruption must not pass for a slow solver, and leave its batches too short.
            elapsed = elapsed.min(workload.time(solver, disks, iterations)?);
        }
        if elapsed >= batch / 4 {
            return Ok((iterations as f64 * batch.div_duration_f64(elapsed)).ceil() as u64);
        }
        iterations *= 2;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_solver_takes_every_turn_and_both_neighbours() {
        let orders: Vec<Vec<usize>> = (0..6).map(|round| order(3, round).collect()).collect();
        assert_eq!(orders, [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]]);
    }

    #[test]
    fn the_control_is_the_baseline_entered_far_from_it() {
        let entrants = with_control(&crate::solvers()[..5]);
        assert_eq!([entrants[1].name(), entrants[4].name()], [BASELINE, CONTROL]);
        assert!(std::sync::Arc::ptr_eq(&entrants[1].code, &entrants[4].code));
    }
}
