//! Calling a generic solver through a pointer.

use std::convert::Infallible;

use hanoi_core::{Disks, Event, Move, Sink, Solver};

use super::sinks::{Print, Visit};

/// A sink's request to stop. The sink itself keeps the reason.
#[derive(Debug, PartialEq)]
pub(crate) struct Stop;

/// [`Solver::solve`] is generic and cannot be called through a pointer, so it is compiled here once
/// for each sink that is timed, and twice more for sinks behind a pointer.
pub(crate) trait Compiled: Send + Sync {
    fn visit(&self, disks: Disks) -> Result<u64, Infallible>;
    fn print(&self, disks: Disks, sink: &mut Print) -> std::io::Result<u64>;
    /// Moves only.
    fn stream(
        &self,
        disks: Disks,
        sink: &mut dyn FnMut(Move) -> Result<(), Stop>,
    ) -> Result<u64, Stop>;
    /// Moves and events.
    fn watch(&self, disks: Disks, sink: &mut dyn Sink<Stop = Stop>) -> Result<u64, Stop>;

    /// The moves as they are made when timed, which is without a count.
    fn stream_uncounted(
        &self,
        disks: Disks,
        sink: &mut dyn FnMut(Move) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        self.watch(disks, &mut Uncounted(sink)).map(drop)
    }
}

impl<T: Solver + Send + Sync> Compiled for T {
    fn visit(&self, disks: Disks) -> Result<u64, Infallible> {
        self.solve(disks, &mut Visit)
    }

    fn print(&self, disks: Disks, sink: &mut Print) -> std::io::Result<u64> {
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

    fn wants_count(&self) -> bool {
        self.0.wants_count()
    }
}

/// Tells a solver what the timed sinks tell it, which may send it down another path.
struct Uncounted<'a>(&'a mut dyn FnMut(Move) -> Result<(), Stop>);

impl Sink for Uncounted<'_> {
    type Stop = Stop;

    fn accept(&mut self, next: Move) -> Result<(), Stop> {
        self.0(next)
    }

    fn wants_count(&self) -> bool {
        false
    }
}
