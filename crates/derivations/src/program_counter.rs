//! The counting recursion, converted by the recipe that fits any recursion.

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Frame, Peg, Progress, Sink, Solver};

/// Where a call carries on: at its start, or after one of the calls that it makes.
#[derive(Clone, Copy)]
enum Resume {
    Start,
    AfterFirst,
    AfterSecond,
}

/// One call: its parameters, its local variable, and its place in the function.
#[derive(Clone, Copy)]
struct Call {
    disks: u8,
    from: Peg,
    to: Peg,
    other: Peg,
    moves: u64,
    resume: Resume,
}

/// Moves `disks` disks from `from` to `to`, and returns how many moves that took.
fn tower<S: Sink>(disks: u8, from: Peg, to: Peg, other: Peg, sink: &mut S) -> Flow<S, u64> {
    let mut returned = 0;
    let mut stack = vec![sink.pushing(Call::new(disks, from, to, other))];
    while let Some(call) = stack.last_mut() {
        let Call { disks, from, to, other, .. } = *call;
        match call.resume {
            Resume::Start if disks > 0 => {
                call.resume = Resume::AfterFirst;
                sink.updated(*call);
                stack.push(sink.pushing(Call::new(disks - 1, from, other, to)));
            }
            Resume::Start => {
                returned = call.moves;
                stack.pop();
                sink.observe(Event::Pop);
            }
            Resume::AfterFirst => {
                call.moves += returned;
                sink.emit(disks, from, to)?;
                call.moves += 1;
                call.resume = Resume::AfterSecond;
                sink.updated(*call);
                stack.push(sink.pushing(Call::new(disks - 1, other, to, from)));
            }
            Resume::AfterSecond => {
                returned += call.moves;
                stack.pop();
                sink.observe(Event::Pop);
            }
        }
    }
    Ok(returned)
}

impl Call {
    fn new(disks: u8, from: Peg, to: Peg, other: Peg) -> Self {
        Self { disks, from, to, other, moves: 0, resume: Resume::Start }
    }
}

impl From<Call> for Frame {
    fn from(Call { disks, from, to, moves, resume, .. }: Call) -> Self {
        let point = match resume {
            Resume::Start => "Start",
            Resume::AfterFirst => "AfterFirst",
            Resume::AfterSecond => "AfterSecond",
        };
        Self::new("call", disks, from, to).with(Progress::Resume(point, moves))
    }
}

/// Do by hand what the machine does. Cut the function at each call and name the pieces. To call,
/// save the locals and the next piece, then push. To return, set `returned`, then pop.
///
/// **Why it is right.** The stack holds exactly the calls that `counting` would have open, with the
/// same values. Nothing here depends on the puzzle, so the recipe fits any recursion.
///
/// **Cost.** 2^(n+1) - 1 pushes, n + 1 deep: one for each call of its parent.
///
/// **One step from** `counting`.
///
/// ```
/// use hanoi_core::{Disks, Solver};
/// use hanoi_derivations::ProgramCounter;
///
/// let mut moves = Vec::new();
/// assert_eq!(ProgramCounter.solve(Disks::new(3)?, &mut moves), Ok(7));
/// assert_eq!(moves[3].to_string(), "disk 3 left -> right");
/// # Ok::<(), hanoi_core::DisksError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ProgramCounter;

impl Solver for ProgramCounter {
    const SOURCE: &'static str = include_str!("program_counter.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        tower(disks.get(), Left, Right, Mid, sink)
    }
}
