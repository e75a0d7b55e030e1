//! Measuring a function whose versions are all in the calling program, as `benches/deep` has them.
//! Users may rely on nothing here.
//!
//! Each version is that program again, with arguments on which it calls `hanoi_probe::serve`. The
//! caller has seen to it that their answers agree.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use hanoi_experiment::compare::{Grid, ratio_chart};
use hanoi_experiment::problem_info::{FunctionInfo, ProblemInfo};
use hanoi_experiment::report::{Subject, all_files, claim_for_run, side_by_side};
use hanoi_experiment::run::Run;
use hanoi_experiment::solver_info::{CONTROL, Kind, SolverInfo};
use hanoi_measure::Sample;

use crate::collect::{Plan, RunnerChoice, Versions, collect};
use crate::probe::this_build;
use crate::runner::{DEFAULT_TIMEOUT, Launch, Programs, Runner};

/// As few as give an interval, since each holds an input of every size.
const PROCESSES: usize = hanoi_measure::FEWEST_VALUES;
/// Other work in the process can only add to the count, so the least of a few is kept.
const RESIDENT_TRIES: usize = 3;

/// What is to be measured.
pub struct Benchmark {
    /// The function's name.
    pub function: String,
    /// Where its recursion is.
    pub file: String,
    /// How it is called, with `{n}` for the size.
    pub call: String,
    /// The first is the recursion.
    pub versions: Vec<Version>,
    /// Ascending. The headline is at the last.
    pub sizes: Vec<u64>,
    /// Whether each call is the only one of a fresh process.
    pub is_first_call: bool,
    /// How long to time for.
    pub time: Duration,
    /// What measures it again.
    pub command: String,
}

/// One version of the function.
pub struct Version {
    /// What reports call it, unless it is the recursion.
    pub name: String,
    /// Whether it keeps its frames on the heap.
    pub is_loop: bool,
    /// What makes this program its runner.
    pub arguments: Vec<String>,
}

/// A benchmark's run.
pub struct Measured(Run);

impl Benchmark {
    /// # Errors
    ///
    /// If any version fails.
    pub fn measure(&self) -> Result<Measured> {
        let largest = self.sizes.last().copied();
        let versions = Versions {
            build: this_build(),
            cut_short: None,
            headline: largest,
            verify: &|_| Ok(Vec::new()),
        };
        let describe = |(version, name): (&Version, &str)| SolverInfo {
            summary: version.name.clone(),
            kind: Some(if version.is_loop { Kind::StackLoop } else { Kind::Recursion }),
            ..SolverInfo::named(name)
        };
        let plan = Plan {
            problem: self.problem(),
            runners: vec![RunnerChoice {
                label: None,
                launch: self.launch()?,
                versions: Some(versions),
            }],
            solvers: self.names().map(str::to_owned).collect(),
            descriptions: self.versions.iter().zip(self.names()).map(describe).collect(),
            sizes: self.sizes.clone(),
            may_drop_sizes: false,
            workloads: vec![if self.is_first_call { "first-call" } else { "call" }.to_owned()],
            processes: PROCESSES,
            quick: false,
            time: Some(self.time),
            command: self.command.clone(),
        };
        let run = collect(&plan, &|_| {})?.remove(0);
        match run.manifest.left_out.first() {
            Some(failure) => anyhow::bail!("{}", failure.reason),
            None => Ok(Measured(run)),
        }
    }

    /// By how much each version raises the resident memory of a fresh process, at the last size.
    ///
    /// # Errors
    ///
    /// If any version fails.
    pub fn resident_bytes(&self) -> Result<Vec<Option<u64>>> {
        let (launch, size) = (self.launch()?, *self.sizes.last().context("there are no sizes")?);
        let least = |name| {
            let tries =
                (0..RESIDENT_TRIES).map(|_| Runner::new(&launch).resident_bytes(name, size));
            Ok(tries.collect::<Result<Vec<_>>>()?.into_iter().flatten().min())
        };
        self.names().map(least).collect()
    }

    fn problem(&self) -> ProblemInfo {
        let [function, file, call] = [&self.function, &self.file, &self.call].map(String::clone);
        ProblemInfo::Function(FunctionInfo { function, file, call, input: None })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let others = self.versions.iter().skip(1).map(|version| version.name.as_str());
        [hanoi_problem::RECURSION].into_iter().chain(others)
    }

    fn launch(&self) -> Result<Launch> {
        let program = std::env::current_exe().context("cannot find this program's own file")?;
        let named =
            self.names().zip(&self.versions).chain([CONTROL].into_iter().zip(&self.versions));
        let by_solver =
            named.map(|(name, it)| (name.to_owned(), (program.clone(), it.arguments.clone())));
        let programs = Programs::OneEach {
            by_solver: by_solver.collect(),
            keeps_inputs: true,
            starts_afresh: self.is_first_call,
        };
        Ok(Launch { programs, timeout: 4 * DEFAULT_TIMEOUT })
    }
}

impl Measured {
    /// Writes it as `hanoi report` would.
    ///
    /// # Errors
    ///
    /// If the folder cannot be written, or has other files of those names.
    pub fn save(&self, folder: &Path) -> Result<()> {
        claim_for_run(folder)?.replace(&all_files(&self.0))
    }

    /// At one size, for each version and then the control, a sample for each round.
    pub fn samples(&self, size: u64) -> Vec<Vec<Sample>> {
        let (run, workload) = (&self.0, self.0.workloads()[0]);
        run.solver_names()
            .chain([CONTROL])
            .map(|name| run.samples(name, workload, size).to_vec())
            .collect()
    }

    /// How many processes took the rounds in rotation.
    pub fn processes(&self) -> usize {
        self.0.manifest.settings.processes
    }

    /// At one size, for each version, its peaks of call stack and of heap.
    pub fn memory(&self, size: u64) -> Vec<[Option<u64>; 2]> {
        let peaks = self.0.solver_names().map(|name| self.0.memory(name, size));
        peaks.map(|memory| [memory.stack_bytes, memory.heap_bytes]).collect()
    }

    /// `AMD EPYC (family 25, model 1), linux, rustc 1.95.0`.
    pub fn machine(&self) -> String {
        let environment = &self.0.manifest.environment;
        let model =
            environment.machine.cpu_model.as_ref().map_or(String::new(), |it| format!(" ({it})"));
        let compiler = environment.build.compiler.split(" (").next().unwrap_or_default();
        format!("{}{model}, {}, {compiler}", environment.machine.cpu, std::env::consts::OS)
    }
}

/// Charts with a panel for each of several runs, as SVG.
pub struct Charts {
    /// Each version against its recursion, at the last size.
    pub ratio: String,
    /// The time for each unit of size.
    pub time: String,
    /// The call stack and the heap.
    pub memory: String,
}

impl Charts {
    /// # Errors
    ///
    /// If the runs have nothing in common.
    pub fn of(runs: Vec<(String, Measured)>) -> Result<Self> {
        let runs: Vec<_> = runs.into_iter().map(|(label, Measured(run))| (label, run)).collect();
        Ok(Self {
            ratio: ratio_chart(&Grid::all(&runs)?[0], "").wide,
            time: side_by_side(&runs, Subject::TimePerMove).wide,
            memory: side_by_side(&runs, Subject::Memory).wide,
        })
    }
}
