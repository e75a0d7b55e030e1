//! What the first moves of a text show under a reading.

use hanoi_core::{Disks, Move, Peg, Towers};

use super::column::mostly;

use super::reading::Reading;
use super::scan::{Scanner, Skipped, WrittenMove};
use super::shape::MOVES_STUDIED;
use crate::format::{Field, Piece};

/// The fewest lines in which anything can be seen to repeat, and the moves of 2 disks.
pub(super) const FEWEST_REPEATS: usize = 3;
/// The moves of 3 disks. Text that is not moves does not play so many legally.
pub(super) const PROOF_MOVES: usize = 7;

pub(super) fn is_convincing(legal: usize, moves: usize) -> bool {
    legal >= PROOF_MOVES || (legal == moves && legal >= FEWEST_REPEATS)
}

/// The disk that each move takes, for as long as the moves are legal.
pub(super) fn disks_moved(moves: impl Iterator<Item = Option<(usize, usize)>>) -> Vec<u8> {
    let mut towers = None;
    let play = |pegs: Option<(usize, usize)>| {
        let (from, to) = pegs.map(|(from, to)| (Peg::ALL[from], Peg::ALL[to]))?;
        let towers = towers.get_or_insert_with(|| Towers::from_fn(Disks::MAX, |_| from));
        let disk = towers.top(from)?;
        towers.apply(Move::new(disk, from, to)).ok().map(|()| disk)
    };
    moves.map_while(play).collect()
}

/// How many moves are legal before the first that is not, going by their pegs alone.
pub(super) fn legal(moves: &[WrittenMove]) -> usize {
    disks_moved(moves.iter().map(|written| written.pegs.clone().ok())).len()
}

/// How many moves are legal, and name the disk that they take if they name one.
fn sound(moves: &[WrittenMove], smallest_disk: u8) -> usize {
    let moved = disks_moved(moves.iter().map(|written| written.pegs.clone().ok()));
    let agrees = |(written, disk): &(&WrittenMove, u8)| {
        written.disk.is_none_or(|number| number == u64::from(disk - 1 + smallest_disk))
    };
    moves.iter().zip(moved).take_while(agrees).count()
}

/// The first matches, and what lies between them.
pub(super) fn matches(reading: &Reading, sample: &str) -> (Vec<WrittenMove>, Skipped) {
    let mut scanner = Scanner::default();
    let found = std::iter::from_fn(|| scanner.next(sample, sample.len(), reading));
    (found.take(MOVES_STUDIED).collect(), scanner.skipped)
}

/// The first matches, without a heading.
pub(super) fn moves(reading: &Reading, sample: &str) -> Vec<WrittenMove> {
    let (mut moves, _) = matches(reading, sample);
    moves.drain(..usize::from(opens_with_heading(reading, &moves)));
    moves
}

/// Words that run straight into the first match may be a prompt, or make it a heading:
/// `Solving A -> C`. It is a heading if it spoils moves that are sound without it. The same goes for
/// a count such as `3 7` above bare numbers.
pub(super) fn opens_with_heading(reading: &Reading, moves: &[WrittenMove]) -> bool {
    let [first, rest @ ..] = moves else { return false };
    let is_count = first.pegs.is_err() && !reading.patterns[first.template].has_text;
    let without = legal(rest);
    let is_sound = without >= PROOF_MOVES || (without == rest.len() && without > 0);
    (first.ends_sentence || is_count) && is_sound && legal(moves) <= without
}

/// The peg that the first move leaves. If play breaks down at once, that move may be the faulty
/// one, and the peg that the largest disk leaves is the better guess.
pub(super) fn likely_source(moves: &[WrittenMove], smallest_disk: u8) -> Option<usize> {
    let origin = |written: &WrittenMove| Some(written.pegs.as_ref().ok()?.0);
    let largest = moves.iter().rev().filter(|it| it.disk.is_some()).max_by_key(|it| it.disk);
    let middle = moves.get(moves.len() / 2).filter(|_| (moves.len() + 1).is_power_of_two());
    let breaks_down = sound(moves, smallest_disk) < moves.len().min(2);
    largest.or(middle).filter(|_| breaks_down).into_iter().chain(moves).find_map(origin)
}

/// Completes a reading with the habits that `sample` shows.
pub(super) fn settle(mut reading: Reading, sample: &str) -> Reading {
    let (moves, skipped) = matches(&reading, sample);
    // The smallest disk makes half of the moves, so one stray zero does not set the numbering.
    let zeros = moves.iter().filter(|written| written.disk == Some(0)).count();
    if zeros > 0 && 4 * zeros >= moves.len() && sound(&moves, 0) >= sound(&moves, 1) {
        reading.smallest_disk = 0;
    }
    let alone = moves.iter().filter(|written| !written.shares_line).count();
    reading.line_by_line |= mostly(alone, moves.len());
    // A line for each call that is not a base case makes nearly half as many as there are moves.
    let lookalikes = skipped.lookalikes as usize;
    reading.has_commentary = lookalikes >= FEWEST_REPEATS && 3 * lookalikes >= moves.len();
    reading
}

/// Tries the pegs the other way round, if the text does not say which is which, and then the moves
/// without their disks.
pub(super) fn sound_alternative(reading: &Reading, sample: &str) -> Option<Reading> {
    let is_right = |reading: &Reading| {
        let moves = moves(reading, sample);
        let is_whole = moves.len() >= FEWEST_REPEATS && (moves.len() + 1).is_power_of_two();
        is_whole && sound(&moves, reading.smallest_disk) == moves.len()
    };
    let changing = |changes: &[(Field, Field)]| {
        let mut changed = reading.clone();
        for piece in changed.patterns.iter_mut().flat_map(|it| &mut it.format.pieces) {
            let change = changes.iter().find(|&&(old, _)| *piece == Piece::Field(old));
            *piece = change.map_or(piece.clone(), |&(_, new)| Piece::Field(new));
        }
        changed
    };
    let reversed = changing(&[(Field::From, Field::To), (Field::To, Field::From)]);
    let unnumbered = changing(&[(Field::Disk, Field::Ignored)]);
    let mut others = [unnumbered].into_iter().chain(reading.lacks_direction.then_some(reversed));
    if is_right(reading) { None } else { others.find(is_right) }
}
