//! A run in memory.

use std::collections::BTreeMap;

use anyhow::Result;
use hanoi_measure::Sample;

use super::manifest::Manifest;
use crate::figures::{Memory, Operations};
use crate::problem_info::ProblemInfo;
use crate::sizes::Size;
use crate::solver_info::{CONTROL, SolverInfo, no_such_solver};

pub const MANIFEST: &str = "run.json";
pub(crate) const SAMPLES: &str = "samples.csv";
pub(crate) const MEMORY: &str = "memory.csv";
pub(crate) const OPERATIONS: &str = "operations.csv";
pub(crate) const RAW_FILES: [&str; 4] = [SAMPLES, MEMORY, OPERATIONS, MANIFEST];

/// Solver, workload and size.
pub(super) type SampleKey = (String, String, Size);

/// Every solver of the manifest has every figure at every size, and so has the control its samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub manifest: Manifest,
    /// One sample for each round, in order.
    pub samples: BTreeMap<SampleKey, Vec<Sample>>,
    pub memory: BTreeMap<(String, Size), Memory>,
    pub operations: BTreeMap<(String, Size), Option<Operations>>,
}

impl Run {
    pub fn problem(&self) -> &ProblemInfo {
        &self.manifest.problem
    }

    pub fn baseline(&self) -> &'static str {
        self.problem().baseline()
    }

    pub fn solver_names(&self) -> impl Iterator<Item = &str> {
        self.manifest.solvers.iter().map(|solver| solver.name.as_str())
    }

    pub fn solver_info(&self, name: &str) -> Option<&SolverInfo> {
        self.manifest.solvers.iter().find(|solver| solver.name == name)
    }

    pub(crate) fn has_solver(&self, name: &str) -> bool {
        self.solver_info(name).is_some()
    }

    /// In ascending order. There is at least one.
    pub fn sizes(&self) -> &[Size] {
        &self.manifest.settings.sizes
    }

    pub fn largest(&self) -> Size {
        self.sizes()[self.sizes().len() - 1]
    }

    /// At least one, with `visit` first.
    pub fn workloads(&self) -> Vec<&str> {
        let mut workloads: Vec<&str> =
            self.manifest.settings.rounds.keys().map(String::as_str).collect();
        workloads.sort_by_key(|&workload| workload != "visit");
        workloads
    }

    pub fn rounds(&self, workload: &str, size: Size) -> usize {
        self.manifest.settings.rounds_by_size[workload][&size]
    }

    pub fn samples(&self, solver: &str, workload: &str, size: Size) -> &[Sample] {
        &self.samples[&(solver.to_owned(), workload.to_owned(), size)]
    }

    /// Nanoseconds for one solution, in each round.
    pub fn times(&self, solver: &str, workload: &str, size: Size) -> Vec<f64> {
        self.samples(solver, workload, size).iter().map(Sample::nanoseconds).collect()
    }

    pub fn memory(&self, solver: &str, size: Size) -> Memory {
        self.memory[&(solver.to_owned(), size)]
    }

    pub fn operations(&self, solver: &str, size: Size) -> Option<Operations> {
        self.operations[&(solver.to_owned(), size)]
    }

    /// The run as if only these solvers, and the baseline, had taken part.
    pub fn only(mut self, names: &[&str]) -> Result<Self> {
        if let Some(unknown) = names.iter().find(|name| !self.has_solver(name)) {
            return Err(no_such_solver(unknown, self.solver_names()));
        }
        let baseline = self.baseline();
        let is_kept = |name: &str| name == baseline || name == CONTROL || names.contains(&name);
        self.manifest.solvers.retain(|solver| is_kept(&solver.name));
        self.manifest.left_out.clear();
        self.samples.retain(|(solver, ..), _| is_kept(solver));
        self.memory.retain(|(solver, _), _| is_kept(solver));
        self.operations.retain(|(solver, _), _| is_kept(solver));
        Ok(self)
    }
}
