//! The calls become records on a stack. A record is visited twice, before and after its smaller
//! disks are cleared away, and its `finished` flag tells which visit this is.
//!
//! **Why it is right.** A finished record is replaced by its second half, not pushed back. So the
//! stack holds only records that wait for their *first* half, and when a single disk moves, it ends
//! the first half of the record right below it.
//!
//! **Cost.** 3 * 2^(n-1) - 2 pushes, n deep.
//!
//! **One step from** `tail-loop`, whose one remaining call it replaces.
//!
//! ```
//! use hanoi_core::{Disks, Solver};
//! use hanoi_record_stack::RecordStack;
//!
//! let mut moves = Vec::new();
//! assert_eq!(RecordStack.solve(Disks::new(3)?, &mut moves), Ok(7));
//! assert_eq!(moves[3].to_string(), "disk 3 left -> right");
//! # Ok::<(), hanoi_core::DisksError>(())
//! ```
#![forbid(unsafe_code)]

use hanoi_core::Peg::{Left, Mid, Right};
use hanoi_core::{Disks, Event, Flow, Frame, Peg, Progress, Sink, Solver, Tally};

#[derive(Clone, Copy)]
struct Record {
    /// Whether the smaller disks have reached `other`.
    finished: bool,
    disks: u8,
    from: Peg,
    to: Peg,
    other: Peg,
}

/// Moves `disks` disks from `from` to `to`, parking the smaller ones on `other`.
fn tower<S: Sink>(disks: u8, from: Peg, to: Peg, other: Peg, sink: &mut S) -> Flow<S> {
    let mut stack = vec![sink.pushing(Record::new(disks, from, to, other))];
    while let Some(record) = stack.pop() {
        sink.observe(Event::Pop);
        let Record { finished, disks, from, to, other } = record;
        if disks == 1 {
            sink.emit(1, from, to)?;
            if let Some(below) = stack.last_mut() {
                below.finished = true;
                sink.updated(*below);
            }
        } else if !finished {
            stack.push(sink.pushing(record));
            stack.push(sink.pushing(Record::new(disks - 1, from, other, to)));
        } else {
            sink.emit(disks, from, to)?;
            stack.push(sink.pushing(Record::new(disks - 1, other, to, from)));
        }
    }
    Ok(())
}

impl Record {
    fn new(disks: u8, from: Peg, to: Peg, other: Peg) -> Self {
        Self { finished: false, disks, from, to, other }
    }
}

impl From<Record> for Frame {
    fn from(Record { finished, disks, from, to, .. }: Record) -> Self {
        Self::new("record", disks, from, to).with(Progress::Flag(finished))
    }
}

/// A loop over a stack of records with a finish flag.
#[derive(Clone, Copy, Debug)]
pub struct RecordStack;

impl Solver for RecordStack {
    const SOURCE: &'static str = include_str!("lib.rs");

    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64> {
        match disks.get() {
            0 => Ok(0),
            disks => Tally::if_wanted(sink, |sink| tower(disks, Left, Right, Mid, sink)),
        }
    }
}
