//! One runner's solvers on their way to a run: chosen, verified, and measured apart from time.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hanoi_experiment::figures::{Build, Memory, Operations};
use hanoi_experiment::problem_info::ProblemInfo;
use hanoi_experiment::run::LeftOut;
use hanoi_experiment::sizes::{SHORT_DISKS, Size};
use hanoi_experiment::solver_info::{BASELINE, CONTROL, MOST_SOLVERS};

use super::plan::{Plan, Progress, RunnerChoice, Versions};
use super::unit::{Reply, check_unit};
use crate::runner::{Launch, Programs, Runner, RunnerFailure, verify_in_runners};
use crate::verify::{Fault, Outcome};
use crate::workload::Workload;

/// A runner's pace is tried at this size, which is quick in any language.
const TRIAL_DISKS: Size = 10;
const TRIALS: usize = 9;
/// No interruption is this long, so such a time needs no second look.
const SURELY_SLOW: Duration = Duration::from_millis(100);
/// A sample counts as short while the baseline takes no longer than this.
const LONGEST_SHORT_SAMPLE: Duration = Duration::from_millis(1);
/// A slow runner goes this far beyond its short sizes, as a compiled one does by default.
const LONG_SIZES: Size = 4;
/// If each call needs a new input, a sample may spend this long on building them.
const LONGEST_SET_UP: Duration = Duration::from_millis(10);

/// A solver's fault that leaving the solver out does not mend.
#[derive(Debug, thiserror::Error)]
pub(crate) enum FatalSolverFault {
    /// There can be no report.
    #[error("{0}")]
    Wrong(String),
    /// Its runner can have no ratios.
    #[error("{0}")]
    BaselineCrashed(String),
}

pub(super) struct RunnerSolvers<'a> {
    problem: &'a ProblemInfo,
    pub(super) versions: Option<&'a Versions<'a>>,
    pub(super) label: Option<&'a str>,
    pub(super) launch: &'a Launch,
    pub(super) build: Build,
    /// Every solver that the runner named.
    pub(super) offered: Vec<String>,
    /// Those that are still in. The baseline is among them.
    pub(super) remaining: Vec<String>,
    pub(super) left_out: Vec<LeftOut>,
    pub(super) sizes: Vec<Size>,
    pub(super) short_size: Size,
    /// For the sizes at which a sample cannot repeat the work freely.
    pub(super) most_iterations: BTreeMap<Size, u64>,
    pub(super) memory: BTreeMap<(String, Size), Memory>,
    pub(super) operations: BTreeMap<(String, Size), Option<Operations>>,
}

impl<'a> RunnerSolvers<'a> {
    pub(super) fn choose(choice: &'a RunnerChoice<'a>, plan: &'a Plan<'a>) -> Result<Self> {
        let (offered, build) = match &choice.versions {
            Some(versions) => (plan.solvers.clone(), versions.build.clone()),
            None => Runner::new(&choice.launch).start(BASELINE).map(|it| (it.solvers, it.build))?,
        };
        let mut solvers = plan.solvers.clone();
        if !choice.launch.is_this_program() {
            solvers = offered.clone();
            solvers.retain(|name| plan.solvers.is_empty() || plan.solvers.contains(name));
        }
        let baseline = plan.problem.baseline();
        ensure!(
            solvers.iter().any(|name| name == baseline),
            "it has no solver named {baseline:?}, which every ratio needs"
        );
        ensure!(solvers.len() <= MOST_SOLVERS, "a report is limited to {MOST_SOLVERS} solvers");
        Ok(Self {
            problem: &plan.problem,
            versions: choice.versions.as_ref(),
            label: choice.label.as_deref(),
            launch: &choice.launch,
            build,
            offered,
            remaining: solvers,
            left_out: Vec::new(),
            sizes: plan.sizes.clone(),
            short_size: SHORT_DISKS,
            most_iterations: BTreeMap::new(),
            memory: BTreeMap::new(),
            operations: BTreeMap::new(),
        })
    }

    /// Finds out at which sizes this runner's samples are short.
    pub(super) fn adapt_sizes(&mut self, plan: &Plan<'_>) -> Result<()> {
        match self.launch.programs {
            Programs::This(_) => Ok(()),
            Programs::Other(..) => self.try_one_tower(plan),
            Programs::OneEach { keeps_inputs, starts_afresh, .. } => {
                if starts_afresh {
                    self.most_iterations = plan.sizes.iter().map(|&size| (size, 1)).collect();
                }
                match self.versions.and_then(|versions| versions.headline) {
                    Some(size) => self.short_size = size,
                    None => self.try_each_size(plan, keeps_inputs)?,
                }
                Ok(())
            }
        }
    }

    /// Each disk doubles the time, so one tower tells of all.
    fn try_one_tower(&mut self, plan: &Plan<'_>) -> Result<()> {
        let towers = Vec::from_iter(1..=TRIAL_DISKS);
        self.accept(verify_in_runners(self.launch, &[BASELINE], &towers, 1, &|_| {})?)?;
        let (mut runner, workload) = (Runner::new(self.launch), Workload::Visit.name());
        let mut ask = |iterations| ask(&mut runner, BASELINE, workload, TRIAL_DISKS, iterations);
        let quickest = self.quickest(TRIAL_DISKS, || ask(1))?.claimed;
        self.answer_or_leave_out(BASELINE, TRIAL_DISKS, check_unit(ask))?;
        let doublings = LONGEST_SHORT_SAMPLE.div_duration_f64(quickest).log2().floor();
        self.short_size = (TRIAL_DISKS as f64 + doublings).clamp(1.0, SHORT_DISKS as f64) as Size;
        if plan.may_drop_sizes {
            self.sizes.retain(|&size| size <= self.short_size + LONG_SIZES);
        }
        Ok(())
    }

    fn try_each_size(&mut self, plan: &Plan<'_>, keeps_inputs: bool) -> Result<()> {
        let (mut runner, baseline) = (Runner::new(self.launch), self.problem.baseline());
        let mut is_short = true;
        self.short_size = 0;
        for &size in &plan.sizes {
            let reply =
                self.quickest(size, || ask(&mut runner, baseline, &plan.workloads[0], size, 1))?;
            is_short &= reply.claimed <= LONGEST_SHORT_SAMPLE;
            if is_short {
                self.short_size = size;
            }
            if !keeps_inputs {
                let inputs = LONGEST_SET_UP.div_duration_f64(reply.waited);
                self.most_iterations.insert(size, (inputs as u64).max(1));
            }
        }
        Ok(())
    }

    /// The least that the baseline claimed, and the least wait, in a few tries or in one slow one.
    fn quickest(&mut self, size: Size, mut ask: impl FnMut() -> Result<Reply>) -> Result<Reply> {
        let mut least = Reply { claimed: Duration::MAX, waited: Duration::MAX };
        for _ in 0..TRIALS {
            if let Some(reply) = self.answer_or_leave_out(self.problem.baseline(), size, ask())? {
                least.claimed = least.claimed.min(reply.claimed);
                least.waited = least.waited.min(reply.waited);
            }
            if least.claimed > SURELY_SLOW {
                break;
            }
        }
        Ok(least)
    }

    pub(super) fn verify(&mut self, progress: &(dyn Fn(Progress<'_>) + Sync)) -> Result<()> {
        progress(Progress::Verifying { label: self.label, solvers: self.remaining.len() });
        let names: Vec<&str> = self.remaining.iter().map(String::as_str).collect();
        let show = |share| progress(Progress::Done(share));
        self.accept(match self.versions {
            Some(versions) => (versions.verify)(&show)?,
            None => verify_in_runners(self.launch, &names, &self.sizes, usize::MAX, &show)?,
        })
    }

    /// A crash costs one solver. A wrong answer costs the report, since it may be anyone's bug.
    fn accept(&mut self, outcomes: Vec<Outcome>) -> Result<()> {
        let mut wrong = Vec::new();
        for outcome in outcomes {
            match outcome.fault {
                Some((_, Fault::Wrong(_) | Fault::Unsteady(_))) => wrong.push(outcome.to_string()),
                Some((_, Fault::Crashed(_) | Fault::NotBuilt(_))) => {
                    self.leave_out(&outcome.solver, outcome.to_string())?
                }
                None => {}
            }
        }
        ensure!(wrong.is_empty(), FatalSolverFault::Wrong(wrong.join("\n")));
        Ok(())
    }

    pub(super) fn measure_memory(&mut self, progress: &dyn Fn(Progress<'_>)) -> Result<()> {
        progress(Progress::MeasuringMemory);
        let (mut runner, solvers) = (Runner::new(self.launch), self.remaining.clone());
        for (done, solver) in solvers.iter().enumerate() {
            progress(Progress::Done(done as f64 / solvers.len() as f64));
            for size in self.sizes.clone() {
                let memory = runner.memory(solver, size);
                let Some(memory) = self.answer_or_leave_out(solver, size, memory)? else { break };
                let operations = runner.operations(solver, size);
                let Some(operations) = self.answer_or_leave_out(solver, size, operations)? else {
                    break;
                };
                self.memory.insert((solver.clone(), size), memory);
                self.operations.insert((solver.clone(), size), operations);
            }
        }
        Ok(())
    }

    /// The runner's answer, or `None` if the solver took the runner down and is now left out.
    pub(super) fn answer_or_leave_out<T>(
        &mut self,
        solver: &str,
        size: Size,
        answer: Result<T>,
    ) -> Result<Option<T>> {
        let failure = match answer {
            Ok(answer) => return Ok(Some(answer)),
            Err(error) => error.downcast::<RunnerFailure>()?,
        };
        self.leave_out(solver, format!("{solver} failed at {}\n{failure}", self.problem.at(size)))?;
        Ok(None)
    }

    fn leave_out(&mut self, solver: &str, reason: String) -> Result<()> {
        let is_needed = [self.problem.baseline(), CONTROL].contains(&solver);
        ensure!(!is_needed, FatalSolverFault::BaselineCrashed(reason));
        self.remaining.retain(|name| name != solver);
        self.left_out.push(LeftOut { name: solver.to_owned(), reason });
        Ok(())
    }
}

fn ask(
    runner: &mut Runner<'_>,
    solver: &str,
    workload: &str,
    size: Size,
    iterations: u64,
) -> Result<Reply> {
    let asked = Instant::now();
    let claimed = runner.time(solver, workload, size, iterations)?;
    Ok(Reply { claimed, waited: asked.elapsed() })
}
