//! The table of solved towers.

use hanoi_core::{Move, Peg};

/// The tallest tower that is kept. Its moves take 4 KiB, so replaying stays in the fastest cache.
const TALLEST: u8 = 10;

/// The moves of each solved tower, by height, source and target.
pub(crate) struct Memo(Vec<[[Vec<Move>; 3]; 3]>);

impl Memo {
    /// An empty table for the towers that occur within one of `disks` disks.
    pub(crate) fn new(disks: u8) -> Self {
        Self(vec![Default::default(); usize::from(disks.min(TALLEST))])
    }

    /// The moves of a tower, or none if it has not been recorded.
    #[inline]
    pub(crate) fn recall(&self, disks: u8, from: Peg, to: Peg) -> &[Move] {
        match self.0.get(usize::from(disks - 1)) {
            Some(towers) => &towers[from as usize][to as usize],
            None => &[],
        }
    }

    /// Keeps the moves of a tower, unless it is too tall. They are worked out only if they are kept.
    pub(crate) fn record(
        &mut self,
        disks: u8,
        from: Peg,
        to: Peg,
        moves: impl FnOnce(&Self) -> Vec<Move>,
    ) {
        if disks <= TALLEST {
            self.0[usize::from(disks - 1)][from as usize][to as usize] = moves(self);
        }
    }
}
