//! What is to be measured, and what is said of it meanwhile.

use std::time::Duration;

use anyhow::Result;
use hanoi_experiment::figures::Build;
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::run::{CutShort, LeftOut};
use hanoi_experiment::sizes::Size;
use hanoi_experiment::solver_info::SolverInfo;

use crate::runner::Launch;
use crate::verify::Outcome;

pub(crate) struct Plan<'a> {
    pub(crate) problem: ProblemInfo,
    /// At least one.
    pub(crate) runners: Vec<RunnerChoice<'a>>,
    /// The solvers to run, of which each runner takes those that it has. With none, it runs all.
    pub(crate) solvers: Vec<String>,
    /// What is known of solvers, by name.
    pub(crate) descriptions: Vec<SolverInfo>,
    pub(crate) sizes: Vec<Size>,
    /// Whether a slow runner may stop short of the largest sizes.
    pub(crate) may_drop_sizes: bool,
    pub(crate) workloads: Vec<String>,
    /// How many processes of each runner share the rounds.
    pub(crate) processes: usize,
    pub(crate) quick: bool,
    /// How long to time for, if not as long as is usual.
    pub(crate) time: Option<Duration>,
    /// For the record.
    pub(crate) command: String,
}

pub(crate) struct RunnerChoice<'a> {
    pub(crate) label: Option<String>,
    pub(crate) launch: Launch,
    /// For a function of the user's.
    pub(crate) versions: Option<Versions<'a>>,
}

/// What is known of a function's versions from building them, and not from their runners.
pub(crate) struct Versions<'a> {
    pub(crate) build: Build,
    pub(crate) cut_short: Option<CutShort>,
    /// The size that the findings rest on, if not the largest at which a sample is short.
    pub(crate) headline: Option<Size>,
    pub(crate) verify: Verifier<'a>,
}

/// Holds each loop against the recursion, and says what share of that is done.
pub(crate) type Verifier<'a> = &'a (dyn Fn(&(dyn Fn(f64) + Sync)) -> Result<Vec<Outcome>> + Sync);

pub(crate) enum Progress<'a> {
    Verifying {
        label: Option<&'a str>,
        solvers: usize,
    },
    MeasuringMemory,
    WarmingUp,
    Timing {
        budget: Duration,
    },
    /// A runner has failed, and the others go on without it.
    Lost(&'a LeftOut),
    /// The share of the current stage that is done.
    Done(f64),
}

impl Plan<'_> {
    /// Rounds fill a fixed time, so more solvers mean fewer rounds and not a longer wait.
    pub(super) fn budget(&self) -> Duration {
        let for_each_runner = Duration::from_millis(if self.quick { 2500 } else { 42_000 });
        self.time.unwrap_or(for_each_runner * self.runners.len() as u32)
    }

    /// Thousands of times the clock's resolution, and a small part of a scheduler's time slice.
    pub(super) fn sample_length(&self) -> Duration {
        Duration::from_micros(if self.quick { 100 } else { 200 })
    }
}
