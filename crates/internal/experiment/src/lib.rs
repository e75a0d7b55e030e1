//! A saved run, and all that is made from one: estimates, findings, reports and comparisons. It
//! runs no solver. Nothing here is a promise; users have the `hanoi` command.
//!
//! ```text
//! run ── estimates ─┬─ findings ── report ── compare
//!                   └─ diff
//! ```
#![allow(missing_docs, reason = "only the harness uses these, and most names need no comment")]

pub mod compare;
pub(crate) mod csv_file;
pub mod diff;
pub mod estimates;
pub mod figures;
pub mod files;
pub mod findings;
pub mod folder;
pub mod interrupt;
pub mod problem_info;
pub mod report;
pub mod run;
pub mod sizes;
pub mod solver_info;
pub mod table;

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
