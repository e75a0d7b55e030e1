//! The counter's range, shared out among threads.

use std::sync::Mutex;

use hanoi_core::{Disks, Event, Flow, Move, Peg, Sink, Solver};

use crate::counter::numbered_move;

/// Moves computed between one meeting of the threads and the next.
const BATCH: u64 = 1 << 18;
/// Moves that a thread takes at a time.
const SHARE: usize = 1 << 12;

/// Moves `disks` disks from the left peg to the right one, and returns how many moves that took.
fn tower<S: Sink>(disks: Disks, sink: &mut S) -> Flow<S, u64> {
    let (mut ready, mut next) = (Vec::new(), Vec::new());
    let mut counter = 0;
    while counter < disks.moves() {
        let length = BATCH.min(disks.moves() - counter) as usize;
        next.resize(length, Move::new(0, Peg::Left, Peg::Left));
        let shares = Mutex::new(next.chunks_mut(SHARE).enumerate());
        let take_share = || shares.lock().ok()?.next();
        let work = || {
            while let Some((index, share)) = take_share() {
                compute(disks, counter + (index * SHARE) as u64, share);
            }
        };
        // The sink stays on this thread, which delivers the last batch and then joins in on this
        // one. It counts as one of the threads, so that no more are busy than there are cores.
        rayon::in_place_scope(|scope| {
            for _ in 1..rayon::current_num_threads().min(length.div_ceil(SHARE)) {
                scope.spawn(|_| work());
            }
            // Some delivery is kept for last, so that this thread need not sleep until the others end.
            let (early, late) = ready.split_at(ready.len() - ready.len() / 4);
            deliver(early, sink)?;
            work();
            deliver(late, sink)
        })?;
        sink.observe(Event::Batch { moves: length, share: SHARE });
        counter += length as u64;
        std::mem::swap(&mut ready, &mut next);
    }
    deliver(&ready, sink)?;
    Ok(counter)
}

/// Fills `share` with the moves that follow move `counter`.
fn compute(disks: Disks, mut counter: u64, share: &mut [Move]) {
    share.fill_with(|| {
        counter += 1;
        numbered_move(disks, counter)
    });
}

/// This is the one serial part. Going eight moves at a time lets the compiler unroll it.
fn deliver<S: Sink>(batch: &[Move], sink: &mut S) -> Flow<S> {
    let mut pass_on = |moves: &[Move]| moves.iter().try_for_each(|&next| sink.accept(next));
    let (eights, rest) = batch.as_chunks::<8>();
    eights.iter().try_for_each(|eight| pass_on(eight))?;
    pass_on(rest)
}

/// Ranges of moves are computed with rayon and delivered in order. No move depends on the one
/// before it any more, so any thread can compute any of them.
///
/// **Why it is right.** Each move has its own place in a batch, and only the calling thread talks
/// to the sink, batch after batch.
///
/// **Cost.** Two batches of at most 1 MiB on the heap, whatever n is. Delivery stays serial, so a
/// slow sink leaves nothing to gain.
///
/// **One step from** `closed-form`.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_closed_form::Parallel;
///
/// let mut moves = Vec::new();
/// assert_eq!(Parallel.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parallel;

impl Solver for Parallel {
    const SOURCE: &'static str = include_str!("parallel.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        tower(disks, sink)
    }
}
