//! Solvers by runs, for one workload.

use anyhow::{Result, bail, ensure};

use crate::estimates::{Comparison, Ratio, doubt};
use crate::findings::kind;
use crate::problem_info::ProblemInfo;
use crate::report::workload_title;
use crate::run::Run;
use crate::solver_info::SolverInfo;
use crate::table::Table;

pub struct Grid<'a> {
    pub(super) workload: &'a str,
    /// Each run's label and headline.
    pub(super) runs: Vec<(&'a str, Comparison<'a>)>,
    /// Every solver of any run but the baseline, in the order in which they first appear.
    pub(super) solvers: Vec<&'a str>,
}

impl<'a> Grid<'a> {
    /// A grid for each workload that all the runs have, `visit` first. There is at least one.
    pub fn all(runs: &'a [(String, Run)]) -> Result<Vec<Self>> {
        for (label, run) in runs {
            let problem = run.problem();
            ensure!(
                problem.units(run.largest()) > 0,
                "{label} has no disks, and so no moves to compare"
            );
            // Each ratio is to the run's own baseline, so different functions can stand side by side.
            let first = runs[0].1.problem();
            if let Some(mismatch) =
                first.mismatch(problem).filter(|_| first.is_hanoi() != problem.is_hanoi())
            {
                bail!("of {} and {label}, one is {mismatch}", runs[0].0);
            }
        }
        let mut solvers = Vec::new();
        for name in runs.iter().flat_map(|(_, run)| run.solver_names()) {
            if name != runs[0].1.baseline() && !solvers.contains(&name) {
                solvers.push(name);
            }
        }
        ensure!(
            !solvers.is_empty(),
            "the runs have no solver but the baseline, so there is nothing to compare"
        );
        let mut grids = Vec::new();
        for workload in runs.first().map_or(Vec::new(), |(_, run)| run.workloads()) {
            let headline = |(label, run): &'a (String, Run)| {
                let headline = Comparison::headlines(run)
                    .into_iter()
                    .find(|each| each.workload == workload)?;
                Some((label.as_str(), headline))
            };
            if let Some(runs) = runs.iter().map(headline).collect() {
                grids.push(Self { workload, runs, solvers: solvers.clone() });
            }
        }
        ensure!(!grids.is_empty(), "the runs have no workload in common");
        Ok(grids)
    }

    /// The first run's. The others are of the same kind, though they may be of other functions.
    pub(super) fn problem(&self) -> &'a ProblemInfo {
        self.runs[0].1.run.problem()
    }

    /// Starts a title.
    pub(super) fn subject(&self) -> &'a str {
        let title = self.problem().title();
        let is_shared = self.runs.iter().all(|(_, it)| it.run.problem().title() == title);
        if is_shared { title } else { "Several functions" }
    }

    /// The solver's ratio to the baseline in each run that has it, with the run's label.
    pub(super) fn ratios(&self, solver: &str) -> Vec<(&'a str, Ratio)> {
        let having = self.runs.iter().filter(|(_, headline)| headline.run.has_solver(solver));
        having.map(|(label, headline)| (*label, headline.against_baseline(solver))).collect()
    }

    /// A run that has the solver, if possible one that knows its kind, and what that run says of it.
    pub(super) fn described(&self, solver: &str) -> Option<(&'a Run, &'a SolverInfo)> {
        let runs = self.runs.iter().map(|(_, headline)| headline.run);
        let having = runs.filter_map(|run| Some((run, run.solver_info(solver)?)));
        having.min_by_key(|(run, _)| kind(run, solver).is_none())
    }

    /// The labels of the runs that were too disturbed to trust, under this workload.
    pub(super) fn disturbed(&self) -> Vec<String> {
        let disturbed = self.runs.iter().filter(|(_, headline)| doubt(*headline).is_some());
        disturbed.map(|(label, _)| label.to_string()).collect()
    }

    pub fn title(&self) -> String {
        workload_title(self.workload)
    }

    pub fn table(&self) -> Table {
        let head: Vec<&str> =
            ["Solver"].into_iter().chain(self.runs.iter().map(|&(label, _)| label)).collect();
        let row = |&solver: &&str| {
            let cell = |(_, headline): &(_, Comparison<'_>)| match headline.run.has_solver(solver) {
                true => headline.against_baseline(solver).to_string(),
                false => String::new(),
            };
            [solver.to_owned()].into_iter().chain(self.runs.iter().map(cell)).collect()
        };
        Table::new(&head, self.solvers.iter().map(row))
    }
}
