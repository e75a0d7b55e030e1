//! Spreading games over the cores, and finding each solver's smallest fault.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Result;
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::sizes::Size;

use super::outcome::{Fault, Outcome};

/// Games up to this size take no time, and come first so that most faults are found at once.
/// The rest go largest first, so that the jobs finish together. A function's sizes all go smallest
/// first, since a loop that hangs at one would hang at the rest.
const SMALL: Size = 12;

/// Something that plays one game at a time.
pub(crate) trait Player {
    /// Plays the solver with this index. `progress` may be told how many moves have been made.
    fn play(
        &mut self,
        solver: usize,
        size: Size,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Option<Fault>>;
}

struct GameQueue {
    /// Solver and size of the games to come, last first.
    waiting: Vec<(usize, Size)>,
    faults: Vec<Option<(Size, Fault)>>,
    moves_made: f64,
    error: Option<anyhow::Error>,
}

/// Plays every solver at every size, up to `jobs` games at once. More jobs than cores would only
/// cost memory. `progress` hears what share of the moves has been made.
pub(crate) fn play_all<P: Player>(
    problem: &ProblemInfo,
    solvers: &[&str],
    sizes: &[Size],
    jobs: usize,
    new_player: impl Fn() -> P + Sync,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Outcome>> {
    let games_of = |solver| sizes.iter().map(move |&size| (solver, size));
    let mut waiting: Vec<_> = (0..solvers.len()).flat_map(games_of).collect();
    waiting.sort_by_key(|&(_, size)| match size {
        large if large > SMALL && problem.is_hanoi() => (None, large),
        small => (Some(Reverse(small)), 0),
    });
    let all_moves: f64 = waiting.iter().map(|&(_, size)| problem.units(size) as f64).sum();
    let jobs = jobs.min(thread::available_parallelism().map_or(1, usize::from)).min(waiting.len());
    let queue = Mutex::new(GameQueue {
        waiting,
        faults: vec![None; solvers.len()],
        moves_made: 0.0,
        error: None,
    });

    let job = || work(problem, &queue, new_player(), &|made| progress(made / all_moves.max(1.0)));
    thread::scope(|scope| {
        for _ in 1..jobs {
            // If the system has no thread to spare, there is one job fewer.
            thread::Builder::new().spawn_scoped(scope, job).ok();
        }
        job();
    });

    let queue = queue.into_inner().unwrap_or_else(PoisonError::into_inner);
    let outcome = |(solver, fault): (&&str, _)| Outcome {
        solver: solver.to_string(),
        problem: problem.clone(),
        sizes: sizes.to_vec(),
        fault,
    };
    queue.error.map_or_else(|| Ok(solvers.iter().zip(queue.faults).map(outcome).collect()), Err)
}

fn work(
    problem: &ProblemInfo,
    queue: &Mutex<GameQueue>,
    mut player: impl Player,
    progress: &dyn Fn(f64),
) {
    loop {
        let Some((solver, size)) = lock(queue).waiting.pop() else { return };
        let mut counted = 0.0;
        let mut count = |made: u64| {
            let mut queue = lock(queue);
            queue.moves_made += made as f64 - counted;
            counted = made as f64;
            progress(queue.moves_made);
        };
        let played = player.play(solver, size, &mut count);
        count(problem.units(size));
        lock(queue).record(solver, size, played);
    }
}

fn lock(queue: &Mutex<GameQueue>) -> MutexGuard<'_, GameQueue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GameQueue {
    fn record(&mut self, solver: usize, size: Size, played: Result<Option<Fault>>) {
        match played {
            Ok(None) => {}
            Ok(Some(fault)) => {
                self.waiting.retain(|&(other, smaller)| other != solver || smaller < size);
                if self.faults[solver].as_ref().is_none_or(|(smallest, _)| size < *smallest) {
                    self.faults[solver] = Some((size, fault));
                }
            }
            Err(error) => {
                self.waiting.clear();
                self.error.get_or_insert(error);
            }
        }
    }
}
