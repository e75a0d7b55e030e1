//! Verifies, measures, traces and compares Tower of Hanoi solvers. The `hanoi` command is this
//! library run over the built-in [`solvers`]; add an [`Entry`] to that list, and a solver of your own
//! gets every command too.
//!
//! ```no_run
#![doc = include_str!("../examples/own_solver.rs")]
//! ```

#[doc(hidden)]
pub mod benchmark;
mod cmd;
mod collect;
mod compiled;
mod output;
mod probe;
mod runner;
mod solvers;
mod verify;
mod workload;

pub use cmd::run_command_line;
pub use hanoi_probe::CountingAllocator;
pub use solvers::{Entry, solvers};
pub use verify::{WrongSolvers, verify};

// This serves the benchmarks.
#[doc(hidden)]
pub use workload::Workload;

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
