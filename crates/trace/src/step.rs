//! Following a solver step by step. Every step comes from the function that is benchmarked.

use std::panic::Location;

use hanoi_core::{Disks, Event, Frame, Move, Progress, Sink};

use crate::subject::Subject;

/// What a solver just did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Call(Frame),
    Return(Frame, Option<u64>),
    Push(Frame),
    Pop(Frame),
    /// The top record's flag was set.
    Flag(Frame),
    /// The top call or entry changed in some other way.
    Update(Frame),
    Count(u64),
    Move(Move),
}

/// One thing on a solver's stack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slot {
    Frame(Frame),
    /// The counter's bit for a disk, where a counter has replaced the stack.
    Bit {
        disk: u8,
        set: bool,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) action: Action,
    /// The line of the solver's source that did it.
    pub(crate) line: u32,
    /// The stack afterwards, bottom first.
    pub(crate) stack: Vec<Slot>,
    /// The moves made so far, with this one if it is a move.
    pub(crate) moves: u64,
}

/// Hands each step to `listener`, until it fails or the solver ends.
pub(crate) fn trace<E>(
    solver: &Subject,
    disks: Disks,
    listener: impl FnMut(&Step) -> Result<(), E>,
) -> Result<(), E> {
    let step = Step { action: Action::Count(0), line: 0, stack: Vec::new(), moves: 0 };
    let mut tracer = Tracer { disks, step, listener, outcome: Ok(()) };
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

struct Tracer<F, E> {
    disks: Disks,
    step: Step,
    listener: F,
    outcome: Result<(), E>,
}

impl<E, F: FnMut(&Step) -> Result<(), E>> Tracer<F, E> {
    #[track_caller]
    fn tell(&mut self, action: Action) {
        (self.step.action, self.step.line) = (action, Location::caller().line());
        if self.outcome.is_ok() {
            self.outcome = (self.listener)(&self.step);
        }
    }

    /// Mirrors the event on the stack. One that makes no sense there is dropped.
    fn apply(&mut self, event: Event) -> Option<Action> {
        let stack = &mut self.step.stack;
        let taken = match event {
            Event::Return(_) | Event::Pop | Event::Update(_) => stack.pop().and_then(Slot::frame),
            _ => None,
        };
        if let Event::Call(frame) | Event::Push(frame) | Event::Update(frame) = event {
            stack.push(Slot::Frame(frame));
        }
        Some(match event {
            Event::Call(frame) => Action::Call(frame),
            Event::Return(moves) => Action::Return(taken?, moves),
            Event::Push(frame) => Action::Push(frame),
            Event::Pop => Action::Pop(taken?),
            Event::Update(frame) if frame.progress == Some(Progress::Flag(true)) => {
                Action::Flag(frame)
            }
            Event::Update(frame) => Action::Update(frame),
            Event::Count(counter) => {
                let bit = |disk: u8| Slot::Bit { disk, set: counter >> (disk - 1) & 1 == 1 };
                *stack = (1..=self.disks.get()).rev().map(bit).collect();
                Action::Count(counter)
            }
            _ => return None,
        })
    }
}

impl<E, F: FnMut(&Step) -> Result<(), E>> Sink for Tracer<F, E> {
    type Stop = ();

    fn accept(&mut self, next: Move) -> Result<(), ()> {
        self.step.moves += 1;
        self.tell(Action::Move(next));
        if self.outcome.is_ok() { Ok(()) } else { Err(()) }
    }

    fn observe(&mut self, event: Event) {
        if let Some(action) = self.apply(event) {
            self.tell(action);
        }
    }
}

impl Action {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Call(_) => "call",
            Self::Return(..) => "return",
            Self::Push(_) => "push",
            Self::Pop(_) => "pop",
            Self::Flag(_) => "flag",
            Self::Update(_) => "update",
            Self::Count(_) => "count",
            Self::Move(_) => "move",
        }
    }

    pub(crate) fn frame(self) -> Option<Frame> {
        match self {
            Self::Call(frame)
            | Self::Return(frame, _)
            | Self::Push(frame)
            | Self::Pop(frame)
            | Self::Flag(frame)
            | Self::Update(frame) => Some(frame),
            Self::Count(_) | Self::Move(_) => None,
        }
    }
}

impl Slot {
    pub(crate) fn frame(self) -> Option<Frame> {
        match self {
            Self::Frame(frame) => Some(frame),
            Self::Bit { .. } => None,
        }
    }
}

/// A frame in its solver's terms, without its progress.
pub(crate) fn label(Frame { name, disks, from, to, .. }: Frame) -> String {
    if name.contains(from.name()) && name.contains(to.name()) {
        format!("{name}({disks})")
    } else {
        format!("{name}({disks} {from}->{to})")
    }
}

/// A frame's progress in a word or two. A flag that is not set is not mentioned.
pub(crate) fn progress(frame: Frame) -> Option<String> {
    match frame.progress? {
        Progress::Flag(true) => Some("finished".to_owned()),
        Progress::Resume(point, moves) => Some(format!("{point}, moves={moves}")),
        _ => None,
    }
}
