//! A saved run: the raw figures from which everything in a report is derived.

mod folder;
mod load;
mod rows;
mod save;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::measure::Workload;
use crate::solvers::About;
pub(crate) use folder::{File, Folder};
pub(crate) use load::load;
pub(crate) use save::csv_file;

pub(crate) const FORMAT_VERSION: u64 = 1;

const MANIFEST: &str = "run.json";
const SAMPLES: &str = "samples.csv";
const MEMORY: &str = "memory.csv";
const OPERATIONS: &str = "operations.csv";

/// Solver, workload and disks.
pub(crate) type SampleKey = (String, Workload, u8);

/// Every solver of the manifest has every figure at every size, and so has the control its samples.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) manifest: Manifest,
    /// One sample for each round, in order.
    pub(crate) samples: BTreeMap<SampleKey, Vec<Sample>>,
    pub(crate) memory: BTreeMap<(String, u8), Memory>,
    pub(crate) operations: BTreeMap<(String, u8), Operations>,
}

/// The contents of `run.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) format_version: u64,
    pub(crate) date: String,
    pub(crate) product_version: String,
    pub(crate) command: String,
    pub(crate) settings: Settings,
    pub(crate) environment: Environment,
    pub(crate) verification: Verification,
    pub(crate) solvers: Vec<About>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) disks: Vec<u8>,
    /// The workloads, each with the number of rounds that it got.
    pub(crate) rounds: BTreeMap<Workload, usize>,
    pub(crate) quick: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Environment {
    pub(crate) compiler: String,
    pub(crate) profile: String,
    pub(crate) opt_level: String,
    pub(crate) flags: String,
    pub(crate) target: String,
    pub(crate) cpu: String,
    pub(crate) cores: usize,
    pub(crate) system: String,
}

/// What every solver passed before it was timed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Verification {
    pub(crate) first_disks: u8,
    pub(crate) last_disks: u8,
    pub(crate) moves_per_solver: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) iterations: u64,
    pub(crate) elapsed_ns: f64,
    /// The solver's place in its round, from 0.
    pub(crate) turn: usize,
}

/// Peaks. The heap figures are `None` where the counting allocator was not installed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Memory {
    pub(crate) stack_bytes: u64,
    pub(crate) heap_bytes: Option<u64>,
    pub(crate) allocations: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Operations {
    pub(crate) moves: u64,
    pub(crate) calls: u64,
    pub(crate) pushes: u64,
    pub(crate) peak_depth: u64,
    pub(crate) pops: u64,
}

impl Run {
    pub(crate) fn solver_names(&self) -> impl Iterator<Item = &str> {
        self.manifest.solvers.iter().map(|solver| solver.name.as_str())
    }

    pub(crate) fn has_solver(&self, name: &str) -> bool {
        self.solver_names().any(|known| known == name)
    }

    /// The numbers of disks, in ascending order. There is at least one.
    pub(crate) fn sizes(&self) -> &[u8] {
        &self.manifest.settings.disks
    }

    pub(crate) fn largest(&self) -> u8 {
        self.sizes()[self.sizes().len() - 1]
    }

    /// At least one, with `visit` first.
    pub(crate) fn workloads(&self) -> Vec<Workload> {
        self.manifest.settings.rounds.keys().copied().collect()
    }

    pub(crate) fn rounds(&self, workload: Workload) -> usize {
        self.manifest.settings.rounds[&workload]
    }

    /// Nanoseconds for one solution, in each round.
    pub(crate) fn times(&self, solver: &str, workload: Workload, disks: u8) -> Vec<f64> {
        let samples = &self.samples[&(solver.to_owned(), workload, disks)];
        samples.iter().map(|sample| sample.elapsed_ns / sample.iterations as f64).collect()
    }

    pub(crate) fn memory(&self, solver: &str, disks: u8) -> Memory {
        self.memory[&(solver.to_owned(), disks)]
    }

    pub(crate) fn operations(&self, solver: &str, disks: u8) -> Operations {
        self.operations[&(solver.to_owned(), disks)]
    }
}

impl Operations {
    /// Calls and pushes for each move, if there are any moves.
    pub(crate) fn per_move(self) -> Option<f64> {
        (self.moves > 0).then(|| (self.calls as f64 + self.pushes as f64) / self.moves as f64)
    }
}

impl Environment {
    pub(crate) fn facts(&self) -> [(&'static str, String); 8] {
        let flags = if self.flags.is_empty() { "none" } else { &self.flags };
        [
            ("CPU", self.cpu.clone()),
            ("Cores", self.cores.to_string()),
            ("System", self.system.clone()),
            ("Target", self.target.clone()),
            ("Compiler", self.compiler.clone()),
            ("Profile", self.profile.clone()),
            ("Optimisation level", self.opt_level.clone()),
            ("Compiler flags", flags.to_owned()),
        ]
    }
}

/// The length of a solution. Saved runs hold no size above 64.
pub(crate) fn moves(disks: u8) -> u64 {
    hanoi_core::Disks::new(disks).map_or(u64::MAX, hanoi_core::Disks::moves)
}
