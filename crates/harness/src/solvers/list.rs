//! The one list of solvers. Commands, benchmarks, tests and charts all follow it.

use hanoi_closed_form::{ClosedForm, Parallel};
use hanoi_derivations::{
    Coarsened, Continuations, Converted, FrameStack, ProgramCounter, Reblessive, TailLoop, Unrolled,
};
use hanoi_experiment::solver_info::Family::{Classic, Shortcut, Step};
use hanoi_experiment::solver_info::Kind::{PlainLoop, Recursion, StackLoop};
use hanoi_from_to_other::{Counting, FromToOther};
use hanoi_memoized::Memoized;
use hanoi_record_stack::RecordStack;
use hanoi_six_functions::{SixFunctions, SixFunctionsTypo};
use hanoi_snapshot_stack::SnapshotStack;

use super::entry::{Entry, ReportedCall};

/// The solver that the others are checked against.
pub(crate) const YARDSTICK: &str = "closed-form";

/// The built-in solvers.
pub fn solvers() -> Vec<Entry> {
    vec![
        Entry::new("six-functions", SixFunctions)
            .idea("One function for each ordered pair of pegs")
            .described(Classic, Recursion, "Six functions that call each other, one for each pair of pegs"),
        Entry::new("from-to-other", FromToOther)
            .step("six-functions", "The pegs become parameters")
            .described(Classic, Recursion, "The textbook recursion: one function that calls itself twice"),
        Entry::new("counting", Counting)
            .step("from-to-other", "Base case 0, and each call returns its count")
            .described(Classic, Recursion, "The textbook recursion, with each call returning its number of moves"),
        Entry::new("record-stack", RecordStack)
            .step("tail-loop", "The first call becomes a record with a flag")
            .described(Classic, StackLoop, "A loop over a stack of records, each with a flag that says whether it is half done"),
        Entry::new("snapshot-stack", SnapshotStack)
            .step("from-to-other", "The body becomes a list of commands")
            .described(Classic, StackLoop, "A loop over a stack of commands that are still to be carried out"),
        Entry::new("tail-loop", TailLoop)
            .step("from-to-other", "The second call becomes a loop")
            .described(Step, Recursion, "The textbook recursion, with its second call turned into a loop"),
        Entry::new("program-counter", ProgramCounter)
            .step("counting", "Calls become frames with resume points")
            .described(Step, StackLoop, "A loop that does what the processor does, with a frame and a resume point for every call"),
        Entry::new("continuations", Continuations)
            .step("tail-loop", "What is left to do becomes a closure")
            .described(Step, StackLoop, "A loop that keeps the work that is left in a chain of closures on the heap"),
        Entry::new("frame-stack", FrameStack)
            .step("continuations", "The closures become records in an array")
            .described(Step, StackLoop, "A loop that stores only the calls that are waiting, in a fixed array"),
        Entry::new("reblessive", Reblessive)
            .step("from-to-other", "A library keeps the frames on the heap")
            .each_call_is(ReportedCall::CallAndPush)
            .described(Step, Recursion, "The textbook recursion as async code, whose frames a library keeps on the heap"),
        Entry::new("converted", Converted)
            .step("from-to-other", "The converter writes the loop")
            .each_call_is(ReportedCall::PushOfCaller)
            .described(Step, StackLoop, "The textbook recursion as the converter rewrites it, with its waiting calls on the heap"),
        Entry::new("closed-form", ClosedForm)
            .step("frame-stack", "The stack becomes a binary counter")
            .described(Shortcut, PlainLoop, "A loop with no stack, which works out each move from the bits of its number"),
        Entry::new("parallel", Parallel)
            .step("closed-form", "Threads share out the counter's range")
            .described(Shortcut, PlainLoop, "The loop with no stack, shared among all the cores")
            .threaded(),
        Entry::new("memoized", Memoized)
            .step("from-to-other", "Small towers are solved once, then replayed")
            .described(Shortcut, Recursion, "The textbook recursion, replaying small towers from a table"),
        Entry::new("coarsened", Coarsened)
            .step("from-to-other", "The moves of four disks are written out")
            .described(Shortcut, Recursion, "The textbook recursion, with the 15 moves of four disks written out as its base case"),
        Entry::new("unrolled", Unrolled)
            .step("coarsened", "The calls above the block become a counter")
            .described(Shortcut, PlainLoop, "A loop with no stack, which makes those 15 written-out moves and one more each time round"),
    ]
}

/// Wrong on purpose, so it runs only when named.
pub(super) fn specimen() -> Entry {
    Entry::new("six-functions-typo", SixFunctionsTypo)
        .step("six-functions", "One call forgets to subtract 1")
}
