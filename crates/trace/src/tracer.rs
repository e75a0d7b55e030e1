//! The sink that turns a solver's moves and events into steps.

use std::panic::Location;

use hanoi_core::{Disks, Event, Move, Peg, Progress, Sink};
use hanoi_referee::Referee;

use crate::locator::Locator;
use crate::source::Source;
use crate::step::{Action, Batch, Fault, Slot, Step, TableUse};
use crate::subject::Subject;

/// Enough steps to meet every kind of entry, and the deepest stack of 64 disks.
pub(crate) const PREVIEW_STEPS: usize = 1000;

/// Hands each step to `listener`, until it fails or the solver ends.
pub(crate) fn trace<E>(
    solver: &Subject,
    disks: Disks,
    listener: impl FnMut(&Step) -> Result<(), E>,
) -> Result<(), E> {
    let source = Source::new(solver.source);
    let mut tracer = Tracer {
        disks,
        referee: Referee::new(disks),
        locator: Locator::new(&source),
        stack: Vec::new(),
        moves: 0,
        batched: 0,
        table: None,
        listener,
        outcome: Ok(()),
    };
    (solver.run)(disks, &mut tracer);
    tracer.outcome
}

/// The first `most` steps.
pub(crate) fn record(solver: &Subject, disks: Disks, most: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    let listener = |step: &Step| {
        steps.push(step.clone());
        if steps.len() < most { Ok(()) } else { Err(()) }
    };
    trace(solver, disks, listener).ok();
    steps
}

/// Whether the solver has nothing to show but its moves.
pub fn has_only_moves(solver: &Subject, disks: Disks) -> bool {
    let steps = record(solver, disks, PREVIEW_STEPS);
    !steps.is_empty() && steps.iter().all(|step| step.action.as_move().is_some())
}

struct Tracer<'a, F, E> {
    disks: Disks,
    referee: Referee,
    locator: Locator<'a>,
    stack: Vec<Slot>,
    moves: u64,
    /// How many moves have been computed in batches.
    batched: u64,
    /// Using a table is no step of its own: it belongs to the call's moves and to its return.
    table: Option<TableUse>,
    listener: F,
    outcome: Result<(), E>,
}

impl<E, F: FnMut(&Step) -> Result<(), E>> Tracer<'_, F, E> {
    fn tell(&mut self, action: Action, line: u32, fault: Option<Fault>) {
        if self.outcome.is_err() {
            return;
        }
        let step = Step {
            action,
            line,
            statement: self.locator.statement(action, line as usize),
            stack: self.stack.clone(),
            moves: self.moves,
            towers: *self.referee.towers(),
            fault,
            table: self.table,
        };
        if matches!(action, Action::Return(..)) {
            self.table = None;
        }
        self.outcome = (self.listener)(&step);
    }

    /// Mirrors the event on the stack. One that makes no sense there is dropped.
    fn apply(&mut self, event: Event, line: u32) -> Option<Action> {
        match event {
            Event::Call(frame) => {
                self.stack.push(Slot::Frame(frame));
                Some(Action::Call(frame))
            }
            Event::Push(frame) => {
                self.stack.push(Slot::Frame(frame));
                Some(Action::Push(frame))
            }
            Event::Return(moves) => Some(Action::Return(self.stack.pop()?.frame()?, moves)),
            Event::Pop => Some(Action::Pop(self.stack.pop()?.frame()?)),
            Event::Update(frame) => {
                self.stack.pop();
                self.stack.push(Slot::Frame(frame));
                let is_flag = frame.progress == Some(Progress::Flag(true));
                Some(if is_flag { Action::Flag(frame) } else { Action::Update(frame) })
            }
            Event::Count(counter) => {
                let bit = |disk: u8| Slot::Bit { disk, set: counter >> (disk - 1) & 1 == 1 };
                self.stack = (1..=self.disks.get()).rev().map(bit).collect();
                Some(Action::Count(counter))
            }
            Event::Batch { moves: moves @ 1.., share } => {
                let (first, moves) = (self.batched + 1, moves as u64);
                self.batched += moves;
                Some(Action::Batch(Batch { first, moves, share: share.max(1) as u64 }))
            }
            Event::Found(moves @ 1..) => {
                self.table = Some(TableUse::Replayed { done: 0, of: moves as u64 });
                None
            }
            Event::Stored(moves @ 1..) => {
                self.table = Some(TableUse::Stored(moves as u64));
                self.locator.stored_at(line as usize);
                None
            }
            _ => None,
        }
    }

    fn judge(&mut self, next: Move) -> Option<Fault> {
        // Going by the position, not by the move's number, one detour does not condemn all that follows.
        let due = self.referee.towers().next_toward(Peg::Right);
        match self.referee.judge(next).illegal {
            Some(rule) => Some(Fault::Illegal(rule)),
            None if due != Some(next) => Some(Fault::Detour { due }),
            None => None,
        }
    }
}

impl<E, F: FnMut(&Step) -> Result<(), E>> Sink for Tracer<'_, F, E> {
    type Stop = ();

    fn accept(&mut self, next: Move) -> Result<(), ()> {
        self.moves += 1;
        if let Some(TableUse::Replayed { done, .. }) = &mut self.table {
            *done += 1;
        }
        let fault = self.judge(next);
        self.tell(Action::Move(next), Location::caller().line(), fault);
        if self.outcome.is_ok() { Ok(()) } else { Err(()) }
    }

    fn observe(&mut self, event: Event) {
        let line = Location::caller().line();
        if let Some(action) = self.apply(event, line) {
            self.tell(action, line, None);
        }
    }
}
