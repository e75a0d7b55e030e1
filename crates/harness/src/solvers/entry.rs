//! A solver in the list: what is said about it, and its code.

use std::fmt;
use std::sync::Arc;

use hanoi_core::Solver;
use hanoi_experiment::solver_info::{Family, Kind, SolverInfo};

use crate::compiled::Compiled;

/// A named solver that the harness can verify, measure and trace.
#[derive(Clone)]
pub struct Entry {
    pub(crate) info: SolverInfo,
    pub(crate) source: &'static str,
    pub(crate) code: Arc<dyn Compiled>,
    pub(crate) reported_call: ReportedCall,
}

/// What really happens when a solver's hooks report a call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum ReportedCall {
    #[default]
    Call,
    /// A loop has kept the hooks of the recursion that it was made from. It pushes the caller, if
    /// there is one.
    PushOfCaller,
    /// The function is called, and a library pushes its frame on a stack on the heap.
    CallAndPush,
}

impl Entry {
    /// Enters `solver` under the name that commands and reports will use.
    pub fn new<T: Solver + Send + Sync + 'static>(name: &str, solver: T) -> Self {
        Self {
            info: SolverInfo::named(name),
            source: T::SOURCE,
            code: Arc::new(solver),
            reported_call: ReportedCall::Call,
        }
    }

    /// Records the solver that this one is one step from, and that step in a few words. Reports
    /// then show what the step gained or lost.
    #[must_use]
    pub fn step(mut self, parent: &str, transformation: &str) -> Self {
        self.info.parent = Some(parent.to_owned());
        self.idea(transformation)
    }

    /// The name given to [`Entry::new`].
    ///
    /// ```
    /// let mut solvers = hanoi_harness::solvers();
    /// solvers.retain(|solver| solver.name().ends_with("-stack"));
    /// assert_eq!(solvers[0].name(), "record-stack");
    /// ```
    pub fn name(&self) -> &str {
        &self.info.name
    }

    pub(crate) fn idea(mut self, idea: &str) -> Self {
        self.info.idea = idea.to_owned();
        self
    }

    /// Says which charts the solver is on, and what a report calls it.
    pub(crate) fn described(mut self, family: Family, kind: Kind, summary: &str) -> Self {
        self.info.family = family;
        self.info.kind = Some(kind);
        self.info.summary = summary.to_owned();
        self
    }

    pub(crate) fn each_call_is(mut self, reported_call: ReportedCall) -> Self {
        self.reported_call = reported_call;
        self
    }

    pub(crate) fn threaded(mut self) -> Self {
        self.info.threaded = true;
        self
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.info.fmt(f)
    }
}
