//! How a runner is started.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::sizes::Size;
use hanoi_problem::Contest;

/// Long enough for a virtual machine to start and warm up on a busy computer.
pub(crate) const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// Added to a runner's timeout for each move of the solution in hand. An interpreter takes a
/// hundredth of this.
const TIME_FOR_A_MOVE: Duration = Duration::from_micros(20);
/// To measure memory takes up to 8 calls, and counting the allocations slows some of them.
const CALLS_IN_A_REQUEST: u32 = 16;

#[derive(Clone, Debug)]
pub(crate) struct Launch {
    pub(crate) programs: Programs,
    /// How long it may be silent, besides the time that the work in hand needs.
    pub(crate) timeout: Duration,
}

#[derive(Clone, Debug)]
pub(crate) enum Programs {
    /// This very program, which can be trusted to judge its own moves.
    This(PathBuf),
    /// Another that has Hanoi's solvers, with its arguments.
    Other(OsString, Vec<String>),
    /// The versions of a function of the user's, each of which is a program. Their standard output
    /// is the function's, and is thrown away.
    OneEach {
        /// Each with its arguments.
        by_solver: BTreeMap<String, (PathBuf, Vec<String>)>,
        keeps_inputs: bool,
        /// Whether each timed call is the only one of its process.
        starts_afresh: bool,
    },
}

impl Launch {
    pub(crate) fn this_program(timeout: Duration) -> Result<Self> {
        let program = std::env::current_exe().context("cannot find this program's own file")?;
        Ok(Self { programs: Programs::This(program), timeout })
    }

    /// Splits `command` as a shell would, but gives nothing else in it any special meaning.
    pub(crate) fn command(command: &str, timeout: Duration) -> Result<Self> {
        let words = shell_words::split(command).context("cannot split the command into words")?;
        let (program, arguments) = words.split_first().context("the command is empty")?;
        Ok(Self { programs: Programs::Other(program.into(), arguments.to_vec()), timeout })
    }

    /// The versions that were built. One call of each may take up to `time_limit`.
    pub(crate) fn of_contest(contest: &Contest<'_, '_>, time_limit: Duration) -> Self {
        let entrants =
            [&contest.recursion].into_iter().chain(&contest.control).chain(&contest.loops);
        let built = entrants
            .filter_map(|it| Some((it.name.clone(), (it.program().ok()?.to_owned(), Vec::new()))));
        let programs = Programs::OneEach {
            by_solver: built.collect(),
            keeps_inputs: contest.keeps_inputs(),
            starts_afresh: false,
        };
        Self { programs, timeout: time_limit * CALLS_IN_A_REQUEST }
    }

    pub(crate) fn is_this_program(&self) -> bool {
        matches!(self.programs, Programs::This(_))
    }

    pub(crate) fn has_a_program_each(&self) -> bool {
        matches!(self.programs, Programs::OneEach { .. })
    }

    pub(crate) fn starts_afresh(&self) -> bool {
        matches!(self.programs, Programs::OneEach { starts_afresh: true, .. })
    }

    /// How long an answer about this size may take.
    pub(super) fn patience(&self, size: Size) -> Duration {
        let moves = if self.has_a_program_each() { 0 } else { ProblemInfo::Hanoi.units(size) };
        self.timeout + TIME_FOR_A_MOVE.mul_f64(moves as f64)
    }

    /// What starts the process that has this solver.
    pub(super) fn command_for(&self, solver: &str) -> Command {
        let mut command;
        match &self.programs {
            Programs::This(program) => {
                command = Command::new(program);
                command.arg("runner");
            }
            Programs::Other(program, arguments) => {
                command = Command::new(program);
                command.args(arguments);
            }
            Programs::OneEach { by_solver, keeps_inputs, .. } => {
                let (program, arguments) = &by_solver[solver];
                command = Command::new(program);
                command.args(arguments);
                let task = if *keeps_inputs { "serve kept" } else { "serve fresh" };
                command.env(hanoi_probe::TASK, task);
            }
        }
        command
    }
}
