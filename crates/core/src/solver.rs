//! The one thing that an algorithm has to implement.

use crate::{Disks, Flow, Sink};

/// A way to solve the Tower of Hanoi.
pub trait Solver {
    /// The text of the file that holds the algorithm, for showing beside a trace. Optional.
    const SOURCE: &'static str = "";

    /// Hands `sink` the moves that carry `disks` disks from the left peg to the right one, and
    /// returns how many there were, if the sink [wants that](Sink::wants_count). Returns the sink's
    /// reason as soon as the sink says stop.
    fn solve<S: Sink>(&self, disks: Disks, sink: &mut S) -> Flow<S, u64>;
}
