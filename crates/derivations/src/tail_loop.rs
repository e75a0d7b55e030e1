//! The recursion with its last call turned into a loop.

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Flow, Frame, Peg, Sink, Solver, Tally};

/// Moves `disks` disks from `from` to `to`, parking the smaller ones on `other`.
fn tower<S: Sink>(mut disks: u8, mut from: Peg, to: Peg, mut other: Peg, sink: &mut S) -> Flow<S> {
    sink.enter("tower", disks, from, to);
    while disks > 1 {
        tower(disks - 1, from, other, to, sink)?;
        sink.emit(disks, from, to)?;
        (disks, from, other) = (disks - 1, other, from);
        sink.updated(Frame::new("tower", disks, from, to));
    }
    sink.emit(1, from, to)?;
    sink.leave()
}

/// The second call becomes a loop. Nothing happens after that call, so the function can overwrite
/// its own parameters with the call's arguments and start again.
///
/// **Why it is right.** At the top of the loop, all that this call still owes is the tower that its
/// parameters describe.
///
/// **Cost.** 2^(n-1) calls, half of its parent's, and still n deep.
///
/// **One step from** `from-to-other`.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_derivations::TailLoop;
///
/// let mut moves = Vec::new();
/// assert_eq!(TailLoop.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TailLoop;

impl Solver for TailLoop {
    const SOURCE: &'static str = include_str!("tail_loop.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| tower(disks, Left, Right, Mid, sink)),
        }
    }
}
