//! The one list of solvers. Commands, benchmarks, tests and charts all follow it.

mod catalog;
#[cfg(test)]
mod conformance;
mod entry;

use hanoi_closed_form::{ClosedForm, Parallel};
use hanoi_derivations::{Continuations, FrameStack, ProgramCounter, Reblessive, TailLoop};
use hanoi_from_to_other::{Counting, FromToOther};
use hanoi_memoized::Memoized;
use hanoi_record_stack::RecordStack;
use hanoi_six_functions::{SixFunctions, SixFunctionsTypo};
use hanoi_snapshot_stack::SnapshotStack;

use Family::{Classic, Shortcut, Step};
pub(crate) use catalog::Catalog;
pub use entry::Entry;
pub(crate) use entry::{About, Family, Stop};

/// Every ratio is a time divided by this solver's.
pub(crate) const BASELINE: &str = "from-to-other";
/// The baseline's name when it is entered a second time, to show the noise.
pub(crate) const CONTROL: &str = "control";
/// The solver that the others are checked against.
pub(crate) const YARDSTICK: &str = "closed-form";

/// The built-in solvers.
#[rustfmt::skip]
pub fn solvers() -> Vec<Entry> {
    vec![
        Entry::new("six-functions", SixFunctions).family(Classic).idea("One function for each ordered pair of pegs"),
        Entry::new("from-to-other", FromToOther).family(Classic).step("six-functions", "The pegs become parameters"),
        Entry::new("counting", Counting).family(Classic).step("from-to-other", "Base case 0, and each call returns its count"),
        Entry::new("record-stack", RecordStack).family(Classic).step("tail-loop", "The first call becomes a record with a flag"),
        Entry::new("snapshot-stack", SnapshotStack).family(Classic).step("from-to-other", "The body becomes a list of commands"),
        Entry::new("tail-loop", TailLoop).family(Step).step("from-to-other", "The second call becomes a loop"),
        Entry::new("program-counter", ProgramCounter).family(Step).step("counting", "Calls become frames with resume points"),
        Entry::new("continuations", Continuations).family(Step).step("tail-loop", "What is left to do becomes a closure"),
        Entry::new("frame-stack", FrameStack).family(Step).step("continuations", "The closures become records in an array"),
        Entry::new("reblessive", Reblessive).family(Step).step("from-to-other", "A library keeps the frames on the heap"),
        Entry::new("closed-form", ClosedForm).family(Shortcut).step("frame-stack", "The stack becomes a binary counter"),
        Entry::new("parallel", Parallel).family(Shortcut).step("closed-form", "Threads share out the counter's range"),
        Entry::new("memoized", Memoized).family(Shortcut).step("from-to-other", "Small towers are solved once, then replayed"),
    ]
}

/// Wrong on purpose, so it runs only when named.
fn specimen() -> Entry {
    Entry::new("six-functions-typo", SixFunctionsTypo)
        .step("six-functions", "One call forgets to subtract 1")
}
