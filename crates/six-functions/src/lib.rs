//! One function for each ordered pair of pegs. Each clears the smaller disks onto the third peg,
//! moves the largest, and brings the smaller ones back on top, by calling two of the others.
//!
//! **Why it is right.** While a function runs, every disk that it does not move is larger than all
//! that it does, so any peg can take any of its disks.
//!
//! **Cost.** 2^n - 1 calls, n deep. The pegs are constants, so a call passes only a number.
//!
//! **One step on.** `from-to-other` folds the six into one.
//!
//! ```
//! use hanoi_core::{Disks, Solver};
//! use hanoi_six_functions::SixFunctions;
//!
//! let mut moves = Vec::new();
//! assert_eq!(SixFunctions.solve(Disks::new(3)?, &mut moves), Ok(7));
//! assert_eq!(moves[3].to_string(), "disk 3 left -> right");
//! # Ok::<(), hanoi_core::DisksError>(())
//! ```
#![forbid(unsafe_code)]

mod typo;

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Flow, Sink, Solver, Tally};

pub use typo::SixFunctionsTypo;

fn left_to_right<S: Sink>(disks: u8, sink: &mut S) -> Flow<S> {
    sink.enter("left_to_right", disks, Left, Right);
    if disks == 1 {
        sink.emit(1, Left, Right)?;
    } else {
        left_to_mid(disks - 1, sink)?;
        sink.emit(disks, Left, Right)?;
        mid_to_right(disks - 1, sink)?;
    }
    sink.leave()
}

fn left_to_mid<S: Sink>(disks: u8, sink: &mut S) -> Flow<S> {
    sink.enter("left_to_mid", disks, Left, Mid);
    if disks == 1 {
        sink.emit(1, Left, Mid)?;
    } else {
        left_to_right(disks - 1, sink)?;
        sink.emit(disks, Left, Mid)?;
        right_to_mid(disks - 1, sink)?;
    }
    sink.leave()
}

fn mid_to_right<S: Sink>(disks: u8, sink: &mut S) -> Flow<S> {
    sink.enter("mid_to_right", disks, Mid, Right);
    if disks == 1 {
        sink.emit(1, Mid, Right)?;
    } else {
        mid_to_left(disks - 1, sink)?;
        sink.emit(disks, Mid, Right)?;
        left_to_right(disks - 1, sink)?;
    }
    sink.leave()
}

fn mid_to_left<S: Sink>(disks: u8, sink: &mut S) -> Flow<S> {
    sink.enter("mid_to_left", disks, Mid, Left);
    if disks == 1 {
        sink.emit(1, Mid, Left)?;
    } else {
        mid_to_right(disks - 1, sink)?;
        sink.emit(disks, Mid, Left)?;
        right_to_left(disks - 1, sink)?;
    }
    sink.leave()
}

fn right_to_left<S: Sink>(disks: u8, sink: &mut S) -> Flow<S> {
    sink.enter("right_to_left", disks, Right, Left);
    if disks == 1 {
        sink.emit(1, Right, Left)?;
    } else {
        right_to_mid(disks - 1, sink)?;
        sink.emit(disks, Right, Left)?;
        mid_to_left(disks - 1, sink)?;
    }
    sink.leave()
}

fn right_to_mid<S: Sink>(disks: u8, sink: &mut S) -> Flow<S> {
    sink.enter("right_to_mid", disks, Right, Mid);
    if disks == 1 {
        sink.emit(1, Right, Mid)?;
    } else {
        right_to_left(disks - 1, sink)?;
        sink.emit(disks, Right, Mid)?;
        left_to_mid(disks - 1, sink)?;
    }
    sink.leave()
}

/// Six mutually recursive functions.
#[derive(Clone, Copy, Debug)]
pub struct SixFunctions;

impl Solver for SixFunctions {
    const SOURCE: &'static str = include_str!("lib.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| left_to_right(disks, sink)),
        }
    }
}
