//! Solvers for the tests.

use hanoi_core::{Disks, Event, Move, Sink, Solver};

use crate::step::Step;
use crate::subject::{Subject, Watcher};
use crate::tracer::record;

fn subject<T: Solver + 'static>(name: &'static str, solver: T) -> Subject<'static> {
    Subject {
        name,
        parent: None,
        transformation: "",
        source: T::SOURCE,
        run: Box::new(move |disks, watcher| _ = solver.solve(disks, &mut Relay(watcher))),
    }
}

/// The solvers that are right and have hooks.
pub(crate) fn built_in() -> Vec<Subject<'static>> {
    vec![
        subject("six-functions", hanoi_six_functions::SixFunctions),
        subject("from-to-other", hanoi_from_to_other::FromToOther),
        subject("counting", hanoi_from_to_other::Counting),
        subject("record-stack", hanoi_record_stack::RecordStack),
        subject("snapshot-stack", hanoi_snapshot_stack::SnapshotStack),
        subject("tail-loop", hanoi_derivations::TailLoop),
        subject("program-counter", hanoi_derivations::ProgramCounter),
        subject("continuations", hanoi_derivations::Continuations),
        subject("frame-stack", hanoi_derivations::FrameStack),
        subject("reblessive", hanoi_derivations::Reblessive),
        subject("closed-form", hanoi_closed_form::ClosedForm),
        subject("parallel", hanoi_closed_form::Parallel),
        subject("memoized", hanoi_memoized::Memoized),
    ]
}

pub(crate) fn named(name: &str) -> Subject<'static> {
    built_in().into_iter().find(|subject| subject.name == name).expect(name)
}

pub(crate) fn typo() -> Subject<'static> {
    subject("six-functions-typo", hanoi_six_functions::SixFunctionsTypo)
}

/// Makes these moves whatever the number of disks, with no hooks and no source.
pub(crate) fn unhooked(moves: &[Move]) -> Subject<'static> {
    let moves = moves.to_vec();
    Subject {
        name: "unhooked",
        parent: None,
        transformation: "",
        source: "",
        run: Box::new(move |_, watcher| {
            _ = moves.iter().try_for_each(|&next| watcher.accept(next))
        }),
    }
}

pub(crate) fn steps_of(solver: &Subject, disks: u8) -> Vec<Step> {
    record(solver, Disks::new(disks).unwrap(), usize::MAX)
}

struct Relay<'a, 'b>(&'a mut Watcher<'b>);

impl Sink for Relay<'_, '_> {
    type Stop = ();

    fn accept(&mut self, next: Move) -> Result<(), ()> {
        self.0.accept(next)
    }

    fn observe(&mut self, event: Event) {
        self.0.observe(event);
    }
}
