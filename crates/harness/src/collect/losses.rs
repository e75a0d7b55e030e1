//! The runners that have failed. A failure costs that runner, for as long as another is left.

use anyhow::Result;
use hanoi_experiment::run::LeftOut;

use super::plan::Progress;
use super::runner_solvers::FatalSolverFault;

pub(super) struct Losses<'a> {
    runners_left: usize,
    lost: Vec<LeftOut>,
    progress: &'a dyn Fn(Progress<'_>),
}

impl<'a> Losses<'a> {
    pub(super) fn new(runners: usize, progress: &'a dyn Fn(Progress<'_>)) -> Self {
        Self { runners_left: runners, lost: Vec::new(), progress }
    }

    pub(super) fn all(&self) -> &[LeftOut] {
        &self.lost
    }

    pub(super) fn has(&self, label: Option<&str>) -> bool {
        self.lost.iter().any(|runner| Some(runner.name.as_str()) == label)
    }

    /// Does some work for a runner. `None` if the runner is lost, in this work or earlier.
    pub(super) fn attempt<T>(
        &mut self,
        label: Option<&str>,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        if self.has(label) {
            return Ok(None);
        }
        let (error, label) = match (work(), label) {
            (Ok(done), _) => return Ok(Some(done)),
            (Err(error), None) => return Err(error),
            (Err(error), Some(label)) => (error, label),
        };
        let is_wrong = matches!(error.downcast_ref(), Some(FatalSolverFault::Wrong(_)));
        if is_wrong || self.runners_left == 1 {
            return Err(error.context(format!("runner {label}")));
        }
        let runner = LeftOut { name: label.to_owned(), reason: format!("{error:#}") };
        (self.progress)(Progress::Lost(&runner));
        self.lost.push(runner);
        self.runners_left -= 1;
        Ok(None)
    }
}
