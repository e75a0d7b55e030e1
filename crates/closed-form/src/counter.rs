//! The loop in which a counter has replaced the stack.

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Move, Peg, Sink, Solver};

/// Moves `disks` disks from the left peg to the right one, and returns how many moves that took.
fn tower<S: Sink>(disks: Disks, sink: &mut S) -> Flow<S, u64> {
    let mut counter = 0;
    while counter < disks.moves() {
        counter += 1;
        sink.observe(Event::Count(counter));
        sink.accept(numbered_move(disks, counter))?;
    }
    Ok(counter)
}

/// Move `number`, counted from 1.
#[inline]
pub(crate) fn numbered_move(disks: Disks, number: u64) -> Move {
    // The lowest set bit names the disk, and the bits above it count that disk's earlier moves.
    let zeros = number.trailing_zeros();
    let (disk, earlier) = (zeros as u8 + 1, number >> zeros >> 1);
    let (from, to) = circuit(disks, disk)[(earlier % 3) as usize];
    Move::new(disk, from, to)
}

/// The three moves that `disk` repeats. The largest disk goes straight to the right, and each
/// smaller one circles the other way from the one below it.
#[inline]
pub(crate) fn circuit(disks: Disks, disk: u8) -> &'static [(Peg, Peg); 3] {
    const CIRCUITS: [[(Peg, Peg); 3]; 2] =
        [[(Left, Right), (Right, Mid), (Mid, Left)], [(Left, Mid), (Mid, Right), (Right, Left)]];
    &CIRCUITS[usize::from((disks.get() - disk) % 2)]
}

/// No stack: the stack was a binary counter. A frame for disk d waits exactly while bit d - 1 of
/// the move's number is zero, so popping one frame and pushing all the smaller ones is adding one.
///
/// **Why it is right.** Disk d moves on the odd multiples of 2^(d-1), and always circles the pegs
/// in the same direction. So the number of a move gives its disk and its pegs.
///
/// **Cost.** No calls and no pushes; one division by 3 for each move.
///
/// **One step from** `frame-stack`. It shares no logic with the other designs, which makes it the
/// yardstick that they are checked against.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_closed_form::ClosedForm;
///
/// let mut moves = Vec::new();
/// assert_eq!(ClosedForm.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ClosedForm;

impl Solver for ClosedForm {
    const SOURCE: &'static str = include_str!("counter.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        tower(disks, sink)
    }
}
