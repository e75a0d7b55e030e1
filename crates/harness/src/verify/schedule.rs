//! Spreading games over threads, and giving up on a solver that goes silent.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use hanoi_core::Disks;

use super::{Failure, referee, sizes};
use crate::solvers::Entry;
use crate::terminal;

/// Games up to this size take no time, and come first so that most faults are found at once.
/// The rest go largest first, so that the threads finish together.
const SMALL: u8 = 12;
/// Silence is counted in looks, not by the clock, so a suspended process blames no solver.
const LOOKS: u32 = 100;

struct Shared {
    solvers: Vec<Entry>,
    board: Mutex<Board>,
    all_done: Condvar,
}

struct Board {
    /// Solver and disks of the games to come, last first.
    waiting: Vec<(usize, Disks)>,
    running: Vec<Running>,
    failures: Vec<Option<Failure>>,
}

struct Running {
    game: (usize, Disks),
    heartbeat: Arc<Heartbeat>,
    last_seen: u64,
    silent_looks: u32,
}

/// Written on every move, so it gets a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Heartbeat(AtomicU64);

/// For each solver, its failure at the fewest disks, if it has one.
pub(super) fn smallest_failures(
    solvers: &[Entry],
    disks: &RangeInclusive<Disks>,
    jobs: usize,
    patience: Duration,
) -> Vec<Option<Failure>> {
    let games_of = |solver| sizes(disks).map(move |disks| (solver, disks));
    let mut waiting: Vec<_> = (0..solvers.len()).flat_map(games_of).collect();
    waiting.sort_by_key(|&(_, disks)| match disks.get() {
        small @ 0..=SMALL => (Some(Reverse(small)), 0),
        large => (None, large),
    });
    let work = |games: &[(usize, Disks)]| {
        games.iter().fold(0u64, |sum, (_, disks)| sum.saturating_add(disks.moves()))
    };
    let total = work(&waiting);
    let bar = terminal::progress(total).with_message("verifying");
    let threads = jobs.min(waiting.len());
    let board = Board { waiting, running: Vec::new(), failures: vec![None; solvers.len()] };
    let shared = Arc::new(Shared {
        solvers: solvers.to_vec(),
        board: Mutex::new(board),
        all_done: Condvar::new(),
    });

    let mut board = shared.board();
    start_workers(&shared, threads);
    while !board.is_done() {
        board = shared.all_done.wait_timeout(board, patience / LOOKS).expect("no panics").0;
        // Nothing can stop a silent solver's thread, so it is left behind and replaced.
        start_workers(&shared, board.abandon_silent_games(patience));
        let playing: u64 = board
            .running
            .iter()
            .map(|r| r.game.1.moves().saturating_sub(r.last_seen))
            .fold(0, u64::saturating_add);
        bar.set_position(total.saturating_sub(work(&board.waiting)).saturating_sub(playing));
    }
    bar.finish_and_clear();
    board.failures.clone()
}

/// Workers take games from the board and not from rayon's queue. Otherwise a solver that uses rayon
/// itself could be handed a whole other game while it waits.
fn start_workers(shared: &Arc<Shared>, threads: usize) {
    if threads > 0 {
        let shared = Arc::clone(shared);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.expect("the system can start threads").spawn_broadcast(move |_| shared.work());
    }
}

impl Shared {
    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().expect("no solver runs while the board is locked")
    }

    fn work(&self) {
        let mut board = self.board();
        while let Some(game @ (solver, disks)) = board.waiting.pop() {
            let heartbeat = Arc::new(Heartbeat::default());
            let watched = Arc::clone(&heartbeat);
            board.running.push(Running { game, heartbeat: watched, last_seen: 0, silent_looks: 0 });
            drop(board);
            let outcome = referee::play(&self.solvers[solver], disks, &heartbeat.0);
            board = self.board();
            board.finish(game, outcome);
        }
        self.all_done.notify_one();
    }
}

impl Board {
    fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.running.is_empty()
    }

    fn finish(&mut self, game @ (solver, disks): (usize, Disks), outcome: Result<(), String>) {
        self.running.retain(|running| running.game != game);
        if let Err(account) = outcome {
            self.waiting.retain(|&(other, size)| other != solver || size < disks);
            let failures =
                self.failures[solver].take().into_iter().chain([Failure { disks, account }]);
            self.failures[solver] = failures.min_by_key(|failure| failure.disks);
        }
    }

    /// Fails the games that have been silent for too long, and returns how many there were.
    fn abandon_silent_games(&mut self, patience: Duration) -> usize {
        let mut silent = Vec::new();
        for running in &mut self.running {
            let seen = running.heartbeat.0.load(Ordering::Relaxed);
            running.silent_looks =
                if seen == running.last_seen { running.silent_looks + 1 } else { 0 };
            running.last_seen = seen;
            silent.extend((running.silent_looks >= LOOKS).then_some(running.game));
        }
        for &game in &silent {
            let account =
                format!("  it was cut off after {patience:?} without moving or returning");
            self.finish(game, Err(account));
        }
        silent.len()
    }
}
