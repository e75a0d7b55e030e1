//! The recursion on a library's heap stack.

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Flow, Peg, Sink, Solver, Tally};
use reblessive::{Stack, Stk};

/// Moves `disks` disks from `from` to `to`, parking the smaller ones on `other`.
async fn tower<S: Sink>(
    stack: &mut Stk,
    disks: u8,
    from: Peg,
    to: Peg,
    other: Peg,
    sink: &mut S,
) -> Flow<S> {
    sink.enter("tower", disks, from, to);
    if disks == 1 {
        sink.emit(1, from, to)?;
    } else {
        stack.run(|stack| tower(stack, disks - 1, from, other, to, sink)).await?;
        sink.emit(disks, from, to)?;
        stack.run(|stack| tower(stack, disks - 1, other, to, from, sink)).await?;
    }
    sink.leave()
}

/// Let the compiler and a library do the conversion. An `async fn` is compiled into a frame with
/// resume points, and the `reblessive` crate keeps those frames on the heap and runs the top one.
///
/// **Why it is right.** Each `.await` suspends the caller until its callee is done, so the order of
/// work is that of the plain recursion.
///
/// **Cost.** 2^n - 1 calls, n deep, all on the heap. The call stack does not grow.
///
/// **One step from** `from-to-other`.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_derivations::Reblessive;
///
/// let mut moves = Vec::new();
/// assert_eq!(Reblessive.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reblessive;

impl Solver for Reblessive {
    const SOURCE: &'static str = include_str!("reblessive.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| {
                Stack::new().enter(|stack| tower(stack, disks, Left, Right, Mid, sink)).finish()
            }),
        }
    }
}
