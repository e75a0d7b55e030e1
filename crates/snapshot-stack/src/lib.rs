//! The function's body becomes a to-do list. A command for one disk is carried out; a command for
//! more is replaced by its three parts, pushed in reverse so that the first part is popped first.
//!
//! **Why it is right.** Read from the top down, the stack is always exactly the work that is left,
//! and splitting a command does not change what that work is.
//!
//! **Cost.** 3 * 2^(n-1) - 2 pushes, 2n - 1 deep: each level leaves two commands waiting.
//!
//! **One step from** `from-to-other`.
//!
//! ```
//! use hanoi_core::{Disks, Solver};
//! use hanoi_snapshot_stack::SnapshotStack;
//!
//! let mut moves = Vec::new();
//! assert_eq!(SnapshotStack.solve(Disks::new(3)?, &mut moves), Ok(7));
//! assert_eq!(moves[3].to_string(), "disk 3 left -> right");
//! # Ok::<(), hanoi_core::DisksError>(())
//! ```
#![forbid(unsafe_code)]

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Frame, Peg, Sink, Solver, Tally};

#[derive(Clone, Copy)]
struct Command {
    /// How many disks to move.
    disks: u8,
    /// The largest of them, which a command for one disk could not otherwise name.
    disk: u8,
    from: Peg,
    to: Peg,
    other: Peg,
}

/// Moves `disks` disks from `from` to `to`, parking the smaller ones on `other`.
fn tower<S: Sink>(disks: u8, from: Peg, to: Peg, other: Peg, sink: &mut S) -> Flow<S> {
    let mut stack = vec![sink.pushing(Command::tower(disks, from, to, other))];
    while let Some(command) = stack.pop() {
        sink.observe(Event::Pop);
        let Command { disks, disk, from, to, other } = command;
        if disks == 1 {
            sink.emit(disk, from, to)?;
        } else {
            stack.push(sink.pushing(Command::tower(disks - 1, other, to, from)));
            stack.push(sink.pushing(Command { disks: 1, ..command }));
            stack.push(sink.pushing(Command::tower(disks - 1, from, other, to)));
        }
    }
    Ok(())
}

impl Command {
    fn tower(disks: u8, from: Peg, to: Peg, other: Peg) -> Self {
        Self { disks, disk: disks, from, to, other }
    }
}

impl From<Command> for Frame {
    fn from(Command { disks, disk, from, to, .. }: Command) -> Self {
        Self::new(if disks == 1 { "move" } else { "tower" }, disk, from, to)
    }
}

/// A loop over a stack of commands still to run.
#[derive(Clone, Copy, Debug)]
pub struct SnapshotStack;

impl Solver for SnapshotStack {
    const SOURCE: &'static str = include_str!("lib.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| tower(disks, Left, Right, Mid, sink)),
        }
    }
}
