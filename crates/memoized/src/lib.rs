//! Record each subproblem's answer, and recursion becomes dynamic programming. There are only six
//! towers of each height, so each small one is solved once and replayed from then on.
//!
//! **Why it is right.** The moves of a tower depend on nothing but its height and its pegs.
//!
//! **Cost.** An answer is as long as the output, so only towers of up to 10 disks are kept, which
//! bounds the memory whatever n is. Time still doubles with each disk, as the number of moves does.
//!
//! **One step from** `from-to-other`.
//!
//! ```
//! use hanoi_core::{Disks, Solver};
//! use hanoi_memoized::Memoized;
//!
//! let mut moves = Vec::new();
//! assert_eq!(Memoized.solve(Disks::new(3)?, &mut moves), Ok(7));
//! assert_eq!(moves[3].to_string(), "disk 3 left -> right");
//! # Ok::<(), hanoi_core::DisksError>(())
//! ```
#![forbid(unsafe_code)]

mod memo;

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Move, Peg, Sink, Solver, Tally};

use memo::Memo;

/// Moves `disks` disks from `from` to `to`, parking the smaller ones on `other`.
fn tower<S: Sink>(
    disks: u8,
    from: Peg,
    to: Peg,
    other: Peg,
    memo: &mut Memo,
    sink: &mut S,
) -> Flow<S> {
    sink.enter("tower", disks, from, to);
    let known = memo.recall(disks, from, to);
    sink.observe(Event::Found(known.len()));
    if !known.is_empty() {
        for &recorded in known {
            sink.accept(recorded)?;
        }
    } else if disks == 1 {
        sink.emit(1, from, to)?;
        memo.record(1, from, to, |_| vec![Move::new(1, from, to)]);
        sink.observe(Event::Stored(memo.recall(disks, from, to).len()));
    } else {
        tower(disks - 1, from, other, to, memo, sink)?;
        sink.emit(disks, from, to)?;
        tower(disks - 1, other, to, from, memo, sink)?;
        memo.record(disks, from, to, |memo| {
            let first = memo.recall(disks - 1, from, other);
            let second = memo.recall(disks - 1, other, to);
            [first, &[Move::new(disks, from, to)], second].concat()
        });
        sink.observe(Event::Stored(memo.recall(disks, from, to).len()));
    }
    sink.leave()
}

/// The recursion, with small towers replayed from a table.
#[derive(Clone, Copy, Debug)]
pub struct Memoized;

impl Solver for Memoized {
    const SOURCE: &'static str = include_str!("lib.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| {
                tower(disks, Left, Right, Mid, &mut Memo::new(disks), sink)
            }),
        }
    }
}
