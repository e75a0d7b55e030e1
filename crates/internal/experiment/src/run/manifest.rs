//! The contents of `run.json`. A field with a default is one that format 1 lacks. The keys are
//! Hanoi's, and each alias is a function's word for the same.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::figures::Environment;
use crate::problem_info::ProblemInfo;
use crate::sizes::Size;
use crate::solver_info::SolverInfo;

/// The latest, which adds the runs of a user's function.
pub(crate) const FORMAT_VERSION: u64 = 3;

/// The oldest format that can hold a run, so that as many releases as can be open it.
pub fn format_version(problem: &ProblemInfo) -> u64 {
    problem.either(2, FORMAT_VERSION)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format_version: u64,
    #[serde(default, skip_serializing_if = "ProblemInfo::is_hanoi")]
    pub problem: ProblemInfo,
    pub date: String,
    pub product_version: String,
    pub command: String,
    pub settings: Settings,
    pub environment: Environment,
    pub verification: Verification,
    pub solvers: Vec<SolverInfo>,
    #[serde(default)]
    pub left_out: Vec<LeftOut>,
    /// The size at which a function's recursion failed. The run has only the smaller ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut_short: Option<CutShort>,
    /// The runners that were to take turns with this one, but failed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lost_runners: Vec<LeftOut>,
    /// The runner's label, if the report had runners of the user's choosing.
    pub label: Option<String>,
    /// The same in all runs that took turns in the same rounds.
    pub shared_rounds: Option<String>,
    /// Whether it was copied from another folder, so that replacing it loses no measurement.
    #[serde(default)]
    pub is_copy: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    #[serde(rename = "disks", alias = "sizes")]
    pub sizes: Vec<Size>,
    /// The workloads, each with the fewest rounds that any size got.
    pub rounds: BTreeMap<String, usize>,
    pub quick: bool,
    #[serde(default)]
    pub rounds_by_size: BTreeMap<String, BTreeMap<Size, usize>>,
    /// Round `r` ran in process `r % processes`.
    #[serde(default)]
    pub processes: usize,
    /// The largest size at which a sample is short enough to be undisturbed.
    #[serde(default, rename = "short_disks", alias = "short_size")]
    pub short_size: Size,
    /// Whether it was measured as format 1 was: with a move counter in the timed code, and a probe
    /// in the stack's frames.
    #[serde(default)]
    pub old_method: bool,
}

/// What every solver passed before it was timed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verification {
    #[serde(alias = "first_size")]
    pub first_disks: Size,
    #[serde(alias = "last_size")]
    pub last_disks: Size,
    #[serde(default)]
    pub moves_per_solver: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CutShort {
    pub size: Size,
    /// A clause that starts with "it".
    pub reason: String,
    pub overflowed: bool,
}

/// A solver or a runner that was to be measured, but failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    pub name: String,
    pub reason: String,
}
