//! The pegs become parameters. The six functions differed only in which peg played which part, so
//! one function that is told `from`, `to` and `other` does the work of them all.
//!
//! **Why it is right.** While a call runs, every disk that it does not move is larger than all that
//! it does, so any peg can take any of its disks.
//!
//! **Cost.** 2^n - 1 calls, n deep. It is the baseline of every ratio in the reports.
//!
//! **One step from** `six-functions`.
//!
//! ```
//! use hanoi_core::{Disks, Solver};
//! use hanoi_from_to_other::FromToOther;
//!
//! let mut moves = Vec::new();
//! assert_eq!(FromToOther.solve(Disks::new(3)?, &mut moves), Ok(7));
//! assert_eq!(moves[3].to_string(), "disk 3 left -> right");
//! # Ok::<(), hanoi_core::DisksError>(())
//! ```
#![forbid(unsafe_code)]

mod counting;

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Flow, Peg, Sink, Solver, Tally};

pub use counting::Counting;

/// Moves `disks` disks from `from` to `to`, parking the smaller ones on `other`.
fn tower<S: Sink>(disks: u8, from: Peg, to: Peg, other: Peg, sink: &mut S) -> Flow<S> {
    sink.enter("tower", disks, from, to);
    if disks == 1 {
        sink.emit(1, from, to)?;
    } else {
        tower(disks - 1, from, other, to, sink)?;
        sink.emit(disks, from, to)?;
        tower(disks - 1, other, to, from, sink)?;
    }
    sink.leave()
}

/// One recursive function.
#[derive(Clone, Copy, Debug)]
pub struct FromToOther;

impl Solver for FromToOther {
    const SOURCE: &'static str = include_str!("lib.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| tower(disks, Left, Right, Mid, sink)),
        }
    }
}
