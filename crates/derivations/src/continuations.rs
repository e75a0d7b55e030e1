//! The recursion with its pending work held in closures.

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Frame, Peg, Sink, Solver, Tally};

/// What is left to do, if anything.
type Rest<'a, S> = Option<Continuation<'a, S>>;
/// Does a little of that, and returns what is left afterwards.
type Work<'a, S> = dyn FnOnce(&mut S) -> Flow<S, Rest<'a, S>> + 'a;
struct Continuation<'a, S: Sink>(Box<Work<'a, S>>);

/// Makes the first move of a tower, and returns the remainder of it followed by `rest`.
fn tower<'a, S: Sink + 'a>(
    mut disks: u8,
    from: Peg,
    mut to: Peg,
    mut other: Peg,
    mut rest: Rest<'a, S>,
    sink: &mut S,
) -> Flow<S, Rest<'a, S>> {
    while disks > 1 {
        rest = Some(Continuation(Box::new(move |sink| {
            sink.emit(disks, from, to)?;
            tower(disks - 1, other, to, from, rest, sink)
        })));
        sink.observe(Event::Push(Frame::new("closure", disks, from, to)));
        (disks, to, other) = (disks - 1, other, to);
    }
    sink.emit(1, from, to)?;
    Ok(rest)
}

/// Runs each continuation from here: if one called the next, the stack would grow with every move.
fn trampoline<S: Sink>(disks: u8, sink: &mut S) -> Flow<S> {
    let mut rest = tower(disks, Left, Right, Mid, None, sink)?;
    while let Some(Continuation(work)) = rest {
        sink.observe(Event::Pop);
        rest = work(sink)?;
    }
    Ok(())
}

/// What is left to do after the first call becomes a boxed closure. With nothing left behind it,
/// that call can become a loop too, and a trampoline runs the closures one after another.
///
/// **Why it is right.** The current tower followed by `rest` is always the whole remaining
/// solution. Each closure owns the `rest` that came before it, so they form a stack on the heap.
///
/// **Cost.** 2^(n-1) - 1 allocations, n - 1 alive at once. The call stack does not grow, with or
/// without optimisation.
///
/// **One step from** `tail-loop`.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_derivations::Continuations;
///
/// let mut moves = Vec::new();
/// assert_eq!(Continuations.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Continuations;

impl Solver for Continuations {
    const SOURCE: &'static str = include_str!("continuations.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| trampoline(disks, sink)),
        }
    }
}
