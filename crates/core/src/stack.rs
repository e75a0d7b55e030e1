//! An explicit stack that an observer can watch.

use crate::{Event, Frame, Sink};

/// A `Vec` that reports each change to a sink, so that a trace cannot drift from the real stack.
#[derive(Debug)]
pub struct Stack<T>(Vec<T>);

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + Into<Frame>> Stack<T> {
    /// Puts `entry` on top.
    #[inline(always)]
    #[track_caller]
    pub fn push(&mut self, entry: T, sink: &mut impl Sink) {
        self.0.push(entry);
        sink.observe(Event::Push(entry.into()));
    }

    /// Takes the top entry off.
    #[inline(always)]
    #[track_caller]
    pub fn pop(&mut self, sink: &mut impl Sink) -> Option<T> {
        let entry = self.0.pop()?;
        sink.observe(Event::Pop);
        Some(entry)
    }

    /// A copy of the top entry.
    #[inline(always)]
    pub fn top(&self) -> Option<T> {
        self.0.last().copied()
    }

    /// Changes the top entry where it lies, if there is one.
    #[inline(always)]
    #[track_caller]
    pub fn update_top(&mut self, change: impl FnOnce(&mut T), sink: &mut impl Sink) {
        if let Some(top) = self.0.last_mut() {
            change(top);
            sink.observe(Event::Update((*top).into()));
        }
    }
}
