//! The closures replaced by the values that they captured.

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Frame, Peg, Sink, Solver, Tally};

/// What a closure captured: `disks`, `from`, `to` and `other`.
type Continuation = (u8, Peg, Peg, Peg);

/// Moves `disks` disks from the left peg to the right one.
fn tower<S: Sink>(mut disks: u8, sink: &mut S) -> Flow<S> {
    let (mut from, mut to, mut other) = (Left, Right, Mid);
    let mut rest: [Continuation; 64] = [(0, Left, Left, Left); 64];
    let mut depth = 0;
    loop {
        while disks > 1 {
            rest[depth] = (disks, from, to, other);
            sink.observe(Event::Push(Frame::new("frame", disks, from, to)));
            depth += 1;
            (disks, to, other) = (disks - 1, other, to);
        }
        sink.emit(1, from, to)?;
        if depth == 0 {
            return Ok(());
        }
        depth -= 1;
        (disks, from, to, other) = rest[depth];
        sink.observe(Event::Pop);
        sink.emit(disks, from, to)?;
        (disks, from, other) = (disks - 1, other, from);
    }
}

/// The closures become plain records in a fixed array. Every closure ran the same code, so only the
/// values that it captured need keeping, and the code moves into the loop.
///
/// **Why it is right.** Every frame waits at the same point, just before its largest disk moves, so
/// none needs a flag. Their heights fall strictly from the bottom up, so 64 places are enough.
///
/// **Cost.** 2^(n-1) - 1 pushes, n - 1 deep, and no allocation.
///
/// **One step from** `continuations`.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_derivations::FrameStack;
///
/// let mut moves = Vec::new();
/// assert_eq!(FrameStack.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct FrameStack;

impl Solver for FrameStack {
    const SOURCE: &'static str = include_str!("frame_stack.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| tower(disks, sink)),
        }
    }
}
