//! A solver, as far as this crate needs to know it.

use hanoi_core::{Disks, Sink};

/// The sink that follows a solver. It keeps its reason for stopping to itself.
pub type Watcher<'a> = dyn Sink<Stop = ()> + 'a;

type Run<'a> = dyn Fn(Disks, &mut Watcher) + 'a;

/// A solver to be followed.
pub struct Subject<'a> {
    /// The name that users type.
    pub name: &'a str,
    /// The solver that this one is one step from.
    pub parent: Option<&'a str>,
    /// That step, in a few words.
    pub transformation: &'a str,
    /// The text of the file that holds the algorithm, or nothing.
    pub source: &'a str,
    /// Runs the solver, handing its moves and events to the sink.
    pub run: Box<Run<'a>>,
}
