//! Writing a solution as text, by the ordinary route or the fast one. Both give the same bytes.

mod blocks;
mod stdout;

use std::io::{self, Write};
use std::ops::Range;

use hanoi_closed_form::Moves;
use hanoi_core::Disks;
use hanoi_transcript::Formatter;

use crate::solvers::{Entry, Stop};
pub(crate) use blocks::write_fastest;
pub(crate) use stdout::Stdout;

/// Which moves to write. The range counts from 0, so it starts at the number of moves skipped.
pub(crate) struct Slice<'a> {
    pub(crate) disks: Disks,
    pub(crate) moves: Range<u64>,
    pub(crate) formatter: &'a Formatter,
}

impl Slice<'_> {
    /// Jumps to the start of the slice, and formats each move by itself.
    pub(crate) fn write_each(&self, out: &mut impl Write) -> io::Result<()> {
        let moves = self.moves.clone().zip(Moves::new(self.disks).after(self.moves.start));
        moves.into_iter().try_for_each(|(index, next)| self.formatter.write(index + 1, next, out))
    }

    /// Runs `solver` from its first move, and formats those that fall in the slice.
    pub(crate) fn write_from(&self, solver: &Entry, out: &mut impl Write) -> io::Result<()> {
        let mut made = 0;
        let mut outcome = Ok(());
        let mut sink = |next| {
            if made >= self.moves.end {
                return Err(Stop);
            }
            made += 1;
            if made > self.moves.start {
                return self.formatter.write(made, next, out).map_err(|error| {
                    outcome = Err(error);
                    Stop
                });
            }
            Ok(())
        };
        solver.code.stream(self.disks, &mut sink).ok();
        outcome
    }
}
