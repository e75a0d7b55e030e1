//! Asking a runner for things. A process that is lost is replaced at the next request.

use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use hanoi_experiment::figures::{Build, Memory, Operations};
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::sizes::{Size, as_disks};
use hanoi_experiment::solver_info::{CONTROL, MOST_SOLVERS};
use hanoi_text::printable;

use super::launch::Launch;
use super::process::{Process, RunnerFailure};
use super::protocol::{
    Request, Task, VERSION, read_fact, read_figures, read_number, take_move, take_number,
};
use crate::verify::{Fault, Game, Outcome, Player, play_all};

const MOST_FACTS: usize = 100;
/// Some 30 years, and far within what a saved run can hold.
const LONGEST_TIME_NS: u64 = 10u64.pow(18);

/// What a runner says of itself.
#[derive(Default)]
pub(crate) struct Introduction {
    pub(crate) solvers: Vec<String>,
    pub(crate) build: Build,
}

/// A runner, started when first needed. An error that is a [`RunnerFailure`] is the fault of the solver
/// that was asked for; any other is the fault of the runner as a whole.
pub(crate) struct Runner<'a> {
    launch: &'a Launch,
    /// By [`Self::key`].
    processes: BTreeMap<String, Process>,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(launch: &'a Launch) -> Self {
        Self { launch, processes: BTreeMap::new() }
    }

    /// Whether it has been started and not lost, or is never kept running.
    pub(crate) fn is_ready(&self) -> bool {
        !self.processes.is_empty() || self.launch.starts_afresh()
    }

    /// Solvers with the same key are in the same process.
    fn key(&self, solver: &str) -> String {
        if self.launch.has_a_program_each() { solver } else { "" }.to_owned()
    }

    /// Starts a fresh process that has this solver, and has it introduce itself.
    pub(crate) fn start(&mut self, solver: &str) -> Result<Introduction> {
        let mut process = Process::start(self.launch, solver)?;
        let (mut introduction, mut facts) = (Introduction::default(), 0);
        let take_line = |word: &str, text: &str| match word {
            "solver" => introduction.add_solver(text),
            "fact" => {
                facts += 1;
                ensure!(facts <= MOST_FACTS, "the limit is {MOST_FACTS} facts");
                read_fact(text, &mut introduction.build)
            }
            _ => unexpected(word, text),
        };
        let check_version = |version: &str| {
            ensure!(version == VERSION.to_string(), "this release speaks version {VERSION}");
            Ok(())
        };
        let hello = Request::Hello { version: VERSION };
        let greeted = process.ask(&hello, self.launch.timeout, take_line, check_version);
        greeted.map_err(|failure| anyhow!("it does not work as a runner\n{failure}"))?;
        self.processes.insert(self.key(solver), process);
        Ok(introduction)
    }

    pub(crate) fn time(
        &mut self,
        solver: &str,
        workload: &str,
        size: Size,
        iterations: u64,
    ) -> Result<Duration> {
        let task = Task::Time { workload: workload.to_owned(), iterations };
        self.ask(task, solver, size, unexpected, |text| {
            let nanoseconds: u64 = read_number(text)?;
            ensure!(nanoseconds <= LONGEST_TIME_NS, "nothing takes that long");
            // Otherwise ever more iterations would be asked for, in search of a measurable time.
            ensure!(nanoseconds >= iterations / 1000, "nothing is that quick");
            Ok(Duration::from_nanos(nanoseconds))
        })
    }

    pub(crate) fn memory(&mut self, solver: &str, size: Size) -> Result<Memory> {
        let [stack_bytes, heap_bytes, allocations] =
            self.ask(Task::Memory, solver, size, unexpected, read_figures)?;
        Ok(Memory { stack_bytes, heap_bytes, allocations })
    }

    pub(crate) fn resident_bytes(&mut self, solver: &str, size: Size) -> Result<Option<u64>> {
        let [bytes] = self.ask(Task::Resident, solver, size, unexpected, read_figures)?;
        Ok(bytes)
    }

    pub(crate) fn operations(&mut self, solver: &str, size: Size) -> Result<Option<Operations>> {
        Ok(match self.ask(Task::Operations, solver, size, unexpected, read_figures)? {
            [Some(calls), Some(pushes), Some(peak_depth), Some(pops)] => {
                Some(Operations { calls, pushes, peak_depth, pops })
            }
            _ => None,
        })
    }

    /// Has the runner judge its own game.
    fn verify(
        &mut self,
        solver: &str,
        size: Size,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Option<Fault>> {
        let mut account = Vec::new();
        let take_line = |word: &str, mut text: &str| {
            match word {
                "made" => progress(take_number(&mut text)?),
                "fault" => account.push(text.to_owned()),
                _ => unexpected(word, text)?,
            }
            Ok(())
        };
        self.ask(Task::Verify, solver, size, take_line, |_| Ok(()))?;
        if account.is_empty() {
            return Ok(None);
        }
        // A silent solver's thread may still be running there.
        self.processes.clear();
        Ok(Some(Fault::Wrong(account.join("\n"))))
    }

    /// Has the runner send its moves, and judges them here.
    fn judge_moves(
        &mut self,
        solver: &str,
        size: Size,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Option<Fault>> {
        let mut game = Game::new(as_disks(size)?);
        let take_line = |word: &str, mut text: &str| {
            if word != "moves" || text.is_empty() {
                return unexpected(word, text);
            }
            while !text.is_empty() {
                ensure!(game.play(take_move(&mut text)?).is_ok(), "the game is over");
            }
            progress(game.made());
            Ok(())
        };
        match self.ask(Task::Moves, solver, size, take_line, read_number) {
            Ok(count) => Ok(game.finish(Some(count))),
            Err(_) if game.is_stopped() => Ok(game.finish(None)),
            Err(error) => Err(error),
        }
    }

    fn ask<T>(
        &mut self,
        task: Task,
        solver: &str,
        size: Size,
        take_line: impl FnMut(&str, &str) -> Result<()>,
        read_result: impl FnOnce(&str) -> Result<T>,
    ) -> Result<T> {
        if !self.processes.contains_key(&self.key(solver)) {
            self.start(solver)?;
        }
        let mut process = self.processes.remove(&self.key(solver)).expect("it has been started");
        let patience = match task {
            // These send lines as they go.
            Task::Moves | Task::Verify => self.launch.timeout,
            _ => self.launch.patience(size),
        };
        let request = Request::Run { task, size, solver: printable(solver) };
        let result = process.ask(&request, patience, take_line, read_result)?;
        if !self.launch.starts_afresh() {
            self.processes.insert(self.key(solver), process);
        }
        Ok(result)
    }
}

impl Introduction {
    fn add_solver(&mut self, name: &str) -> Result<()> {
        let name = name.trim();
        ensure!(self.solvers.len() < MOST_SOLVERS, "the limit is {MOST_SOLVERS} solvers");
        ensure!(!name.is_empty() && name != CONTROL, "no solver may have that name");
        ensure!(self.solvers.iter().all(|known| known != name), "it has named that solver already");
        self.solvers.push(name.to_owned());
        Ok(())
    }
}

fn unexpected(_word: &str, _text: &str) -> Result<()> {
    bail!("that is no answer to this request")
}

struct Verifier<'a> {
    runner: Runner<'a>,
    solvers: &'a [&'a str],
}

impl Player for Verifier<'_> {
    fn play(
        &mut self,
        solver: usize,
        size: Size,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Option<Fault>> {
        let played = if self.runner.launch.is_this_program() {
            self.runner.verify(self.solvers[solver], size, progress)
        } else {
            self.runner.judge_moves(self.solvers[solver], size, progress)
        };
        played.or_else(|error| Ok(Some(Fault::Crashed(error.downcast::<RunnerFailure>()?.0))))
    }
}

/// Verifies solvers in up to `jobs` runner processes, so that one that crashes can be named.
pub(crate) fn verify_in_runners(
    launch: &Launch,
    solvers: &[&str],
    sizes: &[Size],
    jobs: usize,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Outcome>> {
    let new_player = || Verifier { runner: Runner::new(launch), solvers };
    play_all(&ProblemInfo::Hanoi, solvers, sizes, jobs, new_player, progress)
}
