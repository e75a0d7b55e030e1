//! A trace as a table for people.

use std::io::{self, Write};

use hanoi_core::{Disks, Frame};

use crate::step::{Action, Slot, Step, label, progress, record, trace};
use crate::subject::Subject;
use hanoi_text::count;

/// Writes each step as a row, as it happens.
pub fn write_table(solver: &Subject, disks: Disks, out: &mut impl Write) -> io::Result<()> {
    let layout = Layout::of(solver, disks);
    layout.write_head(out)?;
    trace(solver, disks, |step| layout.write_step(step, out))
}

/// Whether the solver has nothing to show but its moves.
pub fn has_only_moves(solver: &Subject, disks: Disks) -> bool {
    Layout::of(solver, disks).only_moves
}

/// Column widths, taken from the first steps so that the table can stream.
pub(crate) struct Layout {
    detail_width: usize,
    /// Whether the solver has nothing to show but its moves.
    pub(crate) only_moves: bool,
}

impl Layout {
    pub(crate) fn of(solver: &Subject, disks: Disks) -> Self {
        let steps = record(solver, disks, 1000);
        Self {
            detail_width: steps
                .iter()
                .map(|step| detail(step).len())
                .fold("detail".len(), usize::max),
            only_moves: !steps.is_empty()
                && steps.iter().all(|step| matches!(step.action, Action::Move(_))),
        }
    }

    pub(crate) fn write_head(&self, out: &mut impl Write) -> io::Result<()> {
        let stack = if self.only_moves { "" } else { "stack afterwards, bottom first" };
        self.write_row(["move", "line", "event", "detail", stack], out)
    }

    pub(crate) fn write_step(&self, step: &Step, out: &mut impl Write) -> io::Result<()> {
        let number = if matches!(step.action, Action::Move(_)) {
            step.moves.to_string()
        } else {
            String::new()
        };
        let slots = step.stack.iter().map(|slot| match *slot {
            Slot::Frame(frame) => format!("{}  ", with_progress(frame)),
            Slot::Bit { set, .. } => u8::from(set).to_string(),
        });
        let stack: String = slots.collect();
        self.write_row(
            [&number, &step.line.to_string(), step.action.name(), &detail(step), &stack],
            out,
        )
    }

    fn write_row(
        &self,
        [number, line, event, detail, stack]: [&str; 5],
        out: &mut impl Write,
    ) -> io::Result<()> {
        let row =
            format!("{number:>4}  {line:>4}  {event:<6}  {detail:<0$}  {stack}", self.detail_width);
        writeln!(out, "{}", row.trim_end())
    }
}

fn with_progress(frame: Frame) -> String {
    progress(frame).map_or(label(frame), |progress| format!("{}[{progress}]", label(frame)))
}

fn detail(step: &Step) -> String {
    match step.action {
        Action::Move(next) => next.to_string(),
        Action::Count(counter) => format!("counter = {counter}"),
        Action::Return(frame, Some(moves)) => {
            format!("{} = {}", label(frame), count(moves, "move"))
        }
        action => action.frame().map(with_progress).unwrap_or_default(),
    }
}
