//! Measuring solvers. The result is a [`Run`] of raw figures; nothing here interprets or draws them.

mod environment;
mod heap;
mod operations;
mod stack;
mod timing;
mod workload;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant, SystemTime};

use hanoi_core::Disks;

use crate::run::{FORMAT_VERSION, Manifest, Memory, Run, Settings, Verification};
use crate::solvers::Entry;
use crate::terminal::note;
use crate::verify::sizes;
pub use heap::CountingAllocator;
pub(crate) use operations::count_operations;
pub(crate) use stack::StackProbe;
pub(crate) use workload::{Print, Visit};
pub use workload::{Workload, WrongCount};

/// What to measure. The solvers have been verified, and the baseline is among them.
pub(crate) struct Plan {
    pub(crate) solvers: Vec<Entry>,
    pub(crate) disks: RangeInclusive<Disks>,
    pub(crate) workloads: Vec<Workload>,
    pub(crate) quick: bool,
    pub(crate) command: String,
}

impl Plan {
    /// Rounds fill a fixed time, so more solvers mean fewer rounds and not a longer wait.
    fn budget(&self) -> Duration {
        Duration::from_secs(if self.quick { 3 } else { 45 })
    }
}

/// Counts, weighs and times the solvers, aiming to end within the budget counted from `started`.
pub(crate) fn measure(plan: &Plan, started: Instant) -> Result<Run, WrongCount> {
    note("Measuring memory and counting operations");
    let (mut memory, mut operations) = (BTreeMap::new(), BTreeMap::new());
    for solver in &plan.solvers {
        for disks in sizes(&plan.disks) {
            let key = (solver.name().to_owned(), disks.get());
            memory.insert(key.clone(), weigh(solver, disks));
            operations.insert(key, count_operations(solver, disks));
        }
    }
    let timed = timing::take_turns(plan, started + plan.budget())?;
    let manifest = Manifest {
        format_version: FORMAT_VERSION,
        date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        product_version: env!("CARGO_PKG_VERSION").to_owned(),
        command: plan.command.clone(),
        settings: Settings {
            disks: sizes(&plan.disks).map(Disks::get).collect(),

            rounds: timed.rounds,
            quick: plan.quick,
        },
        environment: environment::describe(),
        verification: Verification {
            first_disks: plan.disks.start().get(),
            last_disks: plan.disks.end().get(),
            moves_per_solver: sizes(&plan.disks).map(Disks::moves).sum(),
        },
        solvers: plan.solvers.iter().map(|solver| solver.about.clone()).collect(),
    };
    Ok(Run { manifest, samples: timed.samples, memory, operations })
}

fn weigh(solver: &Entry, disks: Disks) -> Memory {
    // The stack pass comes first, so that what a solver sets up once per process, such as a thread
    // pool, is not charged to whichever size happens to need it first.
    let stack_bytes = stack::peak_bytes(solver, disks);
    let heap = heap::observe(|| _ = solver.code.visit(disks));
    Memory {
        stack_bytes,
        heap_bytes: heap.map(|heap| heap.peak_bytes),
        allocations: heap.map(|heap| heap.allocations),
    }
}
