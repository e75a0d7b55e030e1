//! The recursion that counts its own moves.

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Peg, Sink, Solver};

/// Moves `disks` disks from `from` to `to`, and returns how many moves that took.
fn tower<S: Sink>(disks: u8, from: Peg, to: Peg, other: Peg, sink: &mut S) -> Flow<S, u64> {
    sink.enter("tower", disks, from, to);
    let mut moves = 0;
    if disks > 0 {
        moves += tower(disks - 1, from, other, to, sink)?;
        sink.emit(disks, from, to)?;
        moves += 1;
        moves += tower(disks - 1, other, to, from, sink)?;
    }
    sink.observe(Event::Return(Some(moves)));
    Ok(moves)
}

/// The base case drops to no disks, and each call returns its number of moves. The sum is work that
/// remains after the second call, so that call is no longer the last thing the function does.
///
/// **Why it is right.** An empty tower takes no moves, and any other takes its two smaller towers
/// and one move more.
///
/// **Cost.** 2^(n+1) - 1 calls, n + 1 deep: half of the calls find nothing to do.
///
/// **One step from** `from-to-other`.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_from_to_other::Counting;
///
/// let mut moves = Vec::new();
/// assert_eq!(Counting.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Counting;

impl Solver for Counting {
    const SOURCE: &'static str = include_str!("counting.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        tower(disks.get(), Left, Right, Mid, sink)
    }
}
