//! Moves and positions anywhere in a solution, without making the moves before them.

use std::iter::FusedIterator;

use hanoi_core::{Disks, Move, Towers};

use crate::counter::{circuit, numbered_move};

/// Move `number`, counted from 1, or `None` if the solution has no such move.
#[inline]
pub fn move_at(disks: Disks, number: u64) -> Option<Move> {
    (1..=disks.moves()).contains(&number).then(|| numbered_move(disks, number))
}

/// The position after the first `moves` moves, or `None` if the solution is shorter than that.
pub fn towers_after(disks: Disks, moves: u64) -> Option<Towers> {
    (moves <= disks.moves()).then(|| {
        Towers::from_fn(disks, |disk| {
            // The disk has moved once for each odd multiple of 2^(disk - 1) so far.
            let made = (moves >> (disk - 1)).div_ceil(2);
            let (leaves_next, _) = circuit(disks, disk)[(made % 3) as usize];
            leaves_next
        })
    })
}

/// The moves of a solution, computed on demand. `nth`, `skip`, `last` and `count` take constant
/// time.
#[derive(Clone, Debug)]
pub struct Moves {
    disks: Disks,
    made: u64,
}

impl Moves {
    /// Every move for `disks` disks.
    #[inline]
    pub fn new(disks: Disks) -> Self {
        Self { disks, made: 0 }
    }

    /// Skips `moves` moves. Unlike [`Iterator::skip`], it takes a `u64` on every platform.
    #[inline]
    #[must_use]
    pub fn after(mut self, moves: u64) -> Self {
        self.made += moves.min(self.remaining());
        self
    }

    #[inline]
    fn remaining(&self) -> u64 {
        self.disks.moves() - self.made
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        (self.remaining() > 0).then(|| {
            self.made += 1;
            numbered_move(self.disks, self.made)
        })
    }

    fn nth(&mut self, skipped: usize) -> Option<Move> {
        *self = self.clone().after(skipped as u64);
        self.next()
    }

    fn last(self) -> Option<Move> {
        let skipped = self.remaining().checked_sub(1)?;
        self.after(skipped).next()
    }

    fn count(self) -> usize {
        self.size_hint().0
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let exact = usize::try_from(self.remaining()).ok();
        (exact.unwrap_or(usize::MAX), exact)
    }
}

impl FusedIterator for Moves {}
