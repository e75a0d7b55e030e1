//! A solver in the list: what is said about it, and its code compiled for each kind of sink.

use std::convert::Infallible;
use std::fmt;
use std::sync::Arc;

use hanoi_core::{Disks, Event, Move, Sink, Solver};
use serde::{Deserialize, Serialize};

use crate::measure::{Print, StackProbe, Visit};

/// A named solver that the harness can verify, measure and trace.
#[derive(Clone)]
pub struct Entry {
    pub(crate) about: About,
    pub(crate) source: &'static str,
    pub(crate) code: Arc<dyn Compiled>,
}

/// What lists and reports say about a solver.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct About {
    pub(crate) name: String,
    pub(crate) family: Family,
    pub(crate) parent: Option<String>,
    pub(crate) idea: String,
}

/// Solvers that share a chart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Family {
    Classic,
    Step,
    Shortcut,
    #[default]
    Other,
}

impl Entry {
    /// Enters `solver` under the name that commands and reports will use.
    pub fn new<T: Solver + Send + Sync + 'static>(name: &str, solver: T) -> Self {
        let about = About { name: name.to_owned(), ..About::default() };
        Self { about, source: T::SOURCE, code: Arc::new(solver) }
    }

    /// Records the solver that this one is one step from, and that step in a few words. Reports
    /// then show what the step gained or lost.
    #[must_use]
    pub fn step(mut self, parent: &str, transformation: &str) -> Self {
        self.about.parent = Some(parent.to_owned());
        self.idea(transformation)
    }

    /// The name given to [`Entry::new`].
    pub fn name(&self) -> &str {
        &self.about.name
    }

    pub(crate) fn idea(mut self, idea: &str) -> Self {
        self.about.idea = idea.to_owned();
        self
    }

    pub(crate) fn family(mut self, family: Family) -> Self {
        self.about.family = family;
        self
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.about.fmt(f)
    }
}

/// A sink's request to stop. The sink itself keeps the reason.
#[derive(Debug, PartialEq)]
pub(crate) struct Stop;

/// [`Solver::solve`] is generic and cannot be called through a pointer, so it is compiled here once
/// for each sink that is measured, and twice more for sinks behind a pointer.
pub(crate) trait Compiled: Send + Sync {
    fn visit(&self, disks: Disks) -> Result<u64, Infallible>;
    fn print(&self, disks: Disks, sink: &mut Print) -> std::io::Result<u64>;
    fn probe(&self, disks: Disks, sink: &mut StackProbe) -> Result<u64, Infallible>;
    /// Moves only.
    fn stream(
        &self,
        disks: Disks,
        sink: &mut dyn FnMut(Move) -> Result<(), Stop>,
    ) -> Result<u64, Stop>;
    /// Moves and events.
    fn watch(&self, disks: Disks, sink: &mut dyn Sink<Stop = Stop>) -> Result<u64, Stop>;
}

impl<T: Solver + Send + Sync> Compiled for T {
    fn visit(&self, disks: Disks) -> Result<u64, Infallible> {
        self.solve(disks, &mut Visit)
    }

    fn print(&self, disks: Disks, sink: &mut Print) -> std::io::Result<u64> {
        self.solve(disks, sink)
    }

    fn probe(&self, disks: Disks, sink: &mut StackProbe) -> Result<u64, Infallible> {
        self.solve(disks, sink)
    }

    fn stream(
        &self,
        disks: Disks,
        mut sink: &mut dyn FnMut(Move) -> Result<(), Stop>,
    ) -> Result<u64, Stop> {
        self.solve(disks, &mut sink)
    }

    fn watch(&self, disks: Disks, sink: &mut dyn Sink<Stop = Stop>) -> Result<u64, Stop> {
        self.solve(disks, &mut Indirect(sink))
    }
}

struct Indirect<'a>(&'a mut dyn Sink<Stop = Stop>);

impl Sink for Indirect<'_> {
    type Stop = Stop;

    fn accept(&mut self, next: Move) -> Result<(), Stop> {
        self.0.accept(next)
    }

    fn observe(&mut self, event: Event) {
        self.0.observe(event);
    }
}
