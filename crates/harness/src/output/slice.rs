//! The ordinary route: each move is formatted by itself.

use std::io::{self, Write};
use std::ops::Range;

use hanoi_closed_form::Moves;
use hanoi_core::Disks;
use hanoi_transcript::Formatter;

use crate::compiled::Stop;
use crate::solvers::Entry;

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
