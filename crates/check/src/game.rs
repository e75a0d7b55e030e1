//! A game whose number of disks may not be known until it is over.

use hanoi_core::{Disks, IllegalMove, Move, Peg, Towers};

#[derive(Clone, Copy)]
pub(crate) struct Game {
    pub(crate) towers: Towers,
    pub(crate) source: Peg,
    /// The largest disk that has moved. Those below it make no difference yet.
    pub(crate) largest: u8,
    pub(crate) moves: u64,
}

/// A move as the text gives it, which may leave the disk unsaid.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    pub(crate) disk: Option<u8>,
    pub(crate) from: Peg,
    pub(crate) to: Peg,
}

impl Game {
    pub(crate) fn new(source: Peg, disks: Option<Disks>) -> Self {
        let towers = Towers::from_fn(disks.unwrap_or(Disks::MAX), |_| source);
        Self { towers, source, largest: 0, moves: 0 }
    }

    /// The attempt as a move. An unnamed disk is the one on top.
    #[inline]
    pub(crate) fn complete(&self, Attempt { disk, from, to }: Attempt) -> Move {
        Move::new(disk.or(self.towers.top(from)).unwrap_or(1), from, to)
    }

    #[inline]
    pub(crate) fn play(&mut self, attempt: Attempt) -> Result<(), IllegalMove> {
        let next = self.complete(attempt);
        self.towers.apply(next)?;
        self.largest = self.largest.max(next.disk);
        self.moves += 1;
        Ok(())
    }

    /// Whether the disks that have moved stand in one tower away from the source.
    #[inline]
    pub(crate) fn could_be_over(&self) -> bool {
        let holds_moved_disk = |peg| self.towers.top(peg).is_some_and(|top| top <= self.largest);
        !holds_moved_disk(self.source)
            && Peg::ALL.into_iter().filter(|&peg| holds_moved_disk(peg)).count() == 1
    }
}
