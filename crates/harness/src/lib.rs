//! Verifies, measures, traces and compares Tower of Hanoi solvers. The `hanoi` command is this
//! library run over the built-in [`solvers`]; add an [`Entry`] to that list, and a solver of your own
//! gets every command too.
//!
//! ```no_run
#![doc = include_str!("../examples/own_solver.rs")]
//! ```

mod chart;
mod cmd;
mod files;
mod interrupt;
mod measure;
mod output;
mod report;
mod run;
mod solvers;
mod stats;
mod terminal;
mod verify;

pub use cmd::run_command_line;
pub use measure::{CountingAllocator, Workload, WrongCount};
pub use solvers::{Entry, solvers};
pub use verify::{WrongSolvers, verify};

/// Settings that make a property test quick, and the same on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1883);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
