//! Playing games in this process, on threads that can be left behind if a solver falls silent.

use std::any::Any;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use hanoi_core::{Disks, Move};
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::sizes::SHORT_DISKS;
use hanoi_experiment::sizes::{Size, as_disks, sizes};
use hanoi_text::count;

use super::game::Game;
use super::outcome::{Fault, Outcome};
use super::schedule::{Player, play_all};
use crate::compiled::Stop;
use crate::solvers::Entry;

/// How long a solver may go without making a move or returning.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
/// Silence is counted in waits that ran their full length, and not by the clock, so that a
/// suspended process blames no solver.
const WAITS: u32 = 100;
/// Up to the largest size in a headline, a game is played again as it is when timed.
const MOST_DISKS_UNCOUNTED: u8 = SHORT_DISKS as u8;
/// As much as a program's main thread has on Linux.
const STACK_BYTES: usize = 8 << 20;

/// An account of each wrong solver, at the smallest number of disks for which it is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct WrongSolvers(Vec<String>);

/// Checks that each solver makes exactly the right moves, and counts them truly, at each number of
/// disks. It uses every core. Unlike the `verify` command it starts no other process, so a solver
/// that overflows the stack ends this one.
///
/// ```
/// use hanoi_core::Disks;
///
/// hanoi_harness::verify(&hanoi_harness::solvers(), Disks::new(0)?..=Disks::new(8)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(solvers: &[Entry], disks: RangeInclusive<Disks>) -> Result<(), WrongSolvers> {
    let outcomes = outcomes(solvers, &disks, usize::MAX);
    let outcomes = outcomes.map_err(|error| WrongSolvers(vec![format!("{error:#}")]))?;
    let wrong = outcomes.iter().filter(|outcome| outcome.fault.is_some());
    let accounts: Vec<String> = wrong.map(Outcome::to_string).collect();
    if accounts.is_empty() { Ok(()) } else { Err(WrongSolvers(accounts)) }
}

pub(super) fn outcomes(
    solvers: &[Entry],
    disks: &RangeInclusive<Disks>,
    jobs: usize,
) -> Result<Vec<Outcome>> {
    let names: Vec<&str> = solvers.iter().map(Entry::name).collect();
    play_all(&ProblemInfo::Hanoi, &names, &sizes(disks), jobs, || solvers, &|_| {})
}

impl Player for &[Entry] {
    fn play(
        &mut self,
        solver: usize,
        size: Size,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Option<Fault>> {
        play_watched(&self[solver], as_disks(size)?, PATIENCE, progress)
    }
}

/// The number of moves made. It is written on every move, so it gets a cache line to itself.
#[derive(Default)]
#[repr(align(128))]
struct Heartbeat(AtomicU64);

/// Plays one game. Now and then `progress` hears how many moves have been made.
pub(crate) fn play_watched(
    solver: &Entry,
    disks: Disks,
    patience: Duration,
    progress: &mut dyn FnMut(u64),
) -> Result<Option<Fault>> {
    let heartbeat = Arc::new(Heartbeat::default());
    let (sender, receiver) = mpsc::channel();
    let (solver, beating) = (solver.clone(), Arc::clone(&heartbeat));
    let builder = thread::Builder::new().name("solver".to_owned()).stack_size(STACK_BYTES);
    let started = builder.spawn(move || sender.send(play(&solver, disks, &beating)));
    started.context("cannot start a thread")?;

    let (mut made, mut silent_waits) = (0, 0);
    while silent_waits < WAITS {
        if let Ok(fault) = receiver.recv_timeout(patience / WAITS) {
            return Ok(fault);
        }
        let made_now = heartbeat.0.load(Ordering::Relaxed);
        silent_waits = if made_now == made { silent_waits + 1 } else { 0 };
        made = made_now;
        progress(made);
    }
    let account = format!("  it was cut off after {patience:?} without moving or returning");
    Ok(Some(Fault::Wrong(account)))
}

fn play(solver: &Entry, disks: Disks, heartbeat: &Heartbeat) -> Option<Fault> {
    if let Some(fault) = judge(disks, heartbeat, |sink| solver.code.stream(disks, sink).ok()) {
        return Some(fault);
    }
    if disks.get() > MOST_DISKS_UNCOUNTED {
        return None;
    }
    let uncounted =
        |sink: Judge<'_>| solver.code.stream_uncounted(disks, sink).ok().map(|()| disks.moves());
    let account = judge(disks, heartbeat, uncounted)?.account().to_owned();
    Some(Fault::Wrong(format!("  when its count is not wanted, as when it is timed:\n{account}")))
}

type Judge<'a> = &'a mut dyn FnMut(Move) -> Result<(), Stop>;

/// Judges the moves that `solve` hands over, and the count that it returns.
fn judge(
    disks: Disks,
    heartbeat: &Heartbeat,
    solve: impl FnOnce(Judge<'_>) -> Option<u64>,
) -> Option<Fault> {
    let mut game = Game::new(disks);
    let mut sink = |next| {
        if game.is_stopped() {
            // Unwinding is the only way out of a solver that ignores the sink's answer.
            panic::resume_unwind(Box::new(Stop));
        }
        heartbeat.0.store(game.made() + 1, Ordering::Relaxed);
        game.play(next)
    };
    match panic::catch_unwind(AssertUnwindSafe(|| solve(&mut sink))) {
        Ok(returned) => return game.finish(returned),
        Err(_) if game.is_stopped() => {}
        Err(cause) => {
            let after = count(game.made(), "move");
            game.stop(format!("it panicked after {after}: {}", panic_message(&*cause))).ok();
        }
    }
    game.finish(None)
}

fn panic_message(cause: &(dyn Any + Send)) -> &str {
    let owned = cause.downcast_ref::<String>().map(String::as_str);
    owned.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
