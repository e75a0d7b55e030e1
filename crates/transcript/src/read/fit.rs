//! How much a list of moves looks like a game of Hanoi.

use hanoi_core::{Disks, Move, Peg, Towers};

use super::reading::Reading;
use super::scan::WrittenMove;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub(super) moves: usize,
    /// How many moves are legal before the first that is not, going by pegs alone.
    pub(super) legal: usize,
    /// How many are the moves of a shortest solution, under the best naming of its pegs.
    pub(super) agreeing: usize,
}

impl Fit {
    pub(super) fn of(moves: &[WrittenMove]) -> Self {
        let mut towers = Towers::new(Disks::MAX);
        let shortest: Vec<Move> = std::iter::from_fn(|| {
            towers.next_toward(Peg::Right).filter(|&next| towers.apply(next).is_ok())
        })
        .take(moves.len())
        .collect();
        let agreeing_under = |names: [usize; 3]| {
            let named = |due: &Move| Ok((names[due.from as usize], names[due.to as usize]));
            moves.iter().zip(&shortest).filter(|(written, due)| written.pegs == named(due)).count()
        };
        let namings = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let agreeing = namings.into_iter().map(agreeing_under).max().unwrap_or(0);
        Self { moves: moves.len(), legal: disks_moved(moves).len(), agreeing }
    }

    pub(super) fn is_all_legal(self) -> bool {
        self.legal == self.moves
    }

    /// Whether chance is ruled out: text that is not moves does not play a 3-disk tower legally.
    pub(super) fn is_convincing(self) -> bool {
        self.is_all_legal() || self.legal >= 7 || mostly(self.agreeing, self.moves)
    }

    pub(super) fn score(self) -> usize {
        self.legal + self.agreeing
    }
}

pub(super) fn mostly(part: usize, whole: usize) -> bool {
    4 * part >= 3 * whole
}

/// The disk that each move takes, for as long as the moves are legal.
fn disks_moved(moves: &[WrittenMove]) -> Vec<u8> {
    let Some(&WrittenMove { pegs: Ok((source, _)), .. }) = moves.first() else { return Vec::new() };
    let mut towers = Towers::from_fn(Disks::MAX, |_| Peg::ALL[source]);
    let play = |written: &WrittenMove| {
        let &(from, to) = written.pegs.as_ref().ok()?;
        let disk = towers.top(Peg::ALL[from])?;
        towers.apply(Move::new(disk, Peg::ALL[from], Peg::ALL[to])).ok().map(|()| disk)
    };
    moves.iter().map_while(play).collect()
}

/// How many of the legal moves carry a disk number, and how many of those numbers are right.
pub(super) fn numbered_and_right(moves: &[WrittenMove], smallest_disk: u8) -> (usize, usize) {
    let pairs = moves.iter().zip(disks_moved(moves));
    let verdicts: Vec<bool> = pairs
        .filter_map(|(written, moved)| Some(written.disk? == u64::from(moved - 1 + smallest_disk)))
        .collect();
    (verdicts.len(), verdicts.iter().filter(|&&right| right).count())
}

/// A first match that shares its line may follow a prompt, or be a heading. It is a heading if it
/// spoils moves that are sound without it. The same goes for a count line such as `3 7`.
pub(super) fn opens_with_heading(moves: &[WrittenMove]) -> bool {
    let [first, rest @ ..] = moves else { return false };
    let stands_out =
        first.pegs.is_err() || first.shares_line && rest.iter().all(|e| e.line != first.line);
    let (with, without) = (Fit::of(moves), Fit::of(rest));
    let sound = without.legal >= 7 || (without.is_all_legal() && without.moves > 0);
    stands_out && !with.is_all_legal() && with.legal <= without.legal && sound
}

/// The peg that the first move leaves. But moves 2 and 4 leave the source too, so they outvote a
/// first move that makes the second illegal.
pub(super) fn likely_source(moves: &[WrittenMove], smallest_disk: u8) -> Option<usize> {
    let from = |at: usize| Some(moves.get(at)?.pegs.as_ref().ok()?.0);
    let (numbered, right) = numbered_and_right(moves.get(..2).unwrap_or_default(), smallest_disk);
    let spoils_second = disks_moved(moves).len() == 1 || right < numbered;
    from(1).filter(|&peg| spoils_second && from(3) == Some(peg)).or(from(0))
}

/// The moves of `sample`, without a heading.
pub(super) fn moves_in(reading: &Reading, sample: &str) -> Vec<WrittenMove> {
    let mut moves = reading.first_moves(sample);
    if opens_with_heading(&moves) {
        moves.remove(0);
    }
    moves
}

/// Completes a reading with the habits that `sample` shows.
pub(super) fn settle(mut reading: Reading, sample: &str) -> Reading {
    let moves = moves_in(&reading, sample);
    let right_from = |smallest_disk| numbered_and_right(&moves, smallest_disk).1;
    let zeros = moves.iter().filter(|written| written.disk == Some(0)).count();
    // The smallest disk makes half of the moves, so one stray zero does not set the numbering.
    if zeros * 4 >= moves.len() && zeros > 0 && right_from(0) >= right_from(1) {
        reading.smallest_disk = 0;
    }
    let alone = moves.iter().filter(|written| !written.shares_line).count();
    reading.line_by_line = mostly(alone, moves.len());
    reading
}
