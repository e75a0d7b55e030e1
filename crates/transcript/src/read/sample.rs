//! What the first moves of a text show under a reading.

use hanoi_core::{Disks, Move, Peg, Towers};

use super::column::{commonest, mostly};
use super::lookalike::Lookalike;
use super::reading::Reading;
use super::scan::{Scanner, WrittenMove};
use super::shape::MOVES_STUDIED;

/// The fewest lines in which anything can be seen to repeat, and the moves of 2 disks.
pub(super) const FEWEST_REPEATS: usize = 3;
/// The moves of 3 disks. Text that is not moves does not play so many legally.
pub(super) const PROOF_MOVES: usize = 7;
/// Something that comes with one move in this many is a habit of the program, and no slip.
const HABIT: usize = 4;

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

/// The first matches, and the lookalikes among them.
pub(super) fn matches(reading: &Reading, sample: &str) -> (Vec<WrittenMove>, Vec<Lookalike>) {
    let mut scanner = Scanner::default();
    let found = std::iter::from_fn(|| scanner.next(sample, sample.len(), reading));
    (found.take(MOVES_STUDIED).collect(), scanner.lookalikes)
}

/// The first matches, without a heading.
pub(super) fn moves(reading: &Reading, sample: &str) -> Vec<WrittenMove> {
    let (mut moves, _) = matches(reading, sample);
    moves.drain(..usize::from(opens_with_heading(reading, &moves)));
    moves
}

/// Words that run straight into the first match may be a prompt, or make it a heading:
/// `Solving A -> C`. It is a heading if it spoils moves that are sound without it. The same goes for
/// a count of 2^n - 1 moves, such as `3 7`, above bare numbers.
pub(super) fn opens_with_heading(reading: &Reading, moves: &[WrittenMove]) -> bool {
    let [first, rest @ ..] = moves else { return false };
    // Where nothing parts the two pegs, they cut a count into its digits.
    let is_glued = reading.patterns[first.template].format.pieces.len() == 2;
    let is_total = |name: &String| {
        name.parse::<u32>().is_ok_and(|it| is_glued || it & it.wrapping_add(1) == 0)
    };
    let is_heading = match (&first.pegs, rest.first().map(|second| &second.pegs)) {
        (Ok((source, _)), Some(Ok((from, _)))) => first.is_in_sentence && source == from,
        (Err(name), _) => is_total(name) && !reading.patterns[first.template].has_text,
        _ => false,
    };
    let without = legal(rest);
    let is_sound = without >= PROOF_MOVES || (without == rest.len() && without > 0);
    is_heading && is_sound && legal(moves) <= without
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
    let (moves, lookalikes) = matches(&reading, sample);
    // The smallest disk makes half of the moves, so one stray zero does not set the numbering.
    let zeros = moves.iter().filter(|written| written.disk == Some(0)).count();
    if zeros > 0 && HABIT * zeros >= moves.len() && sound(&moves, 0) >= sound(&moves, 1) {
        reading.smallest_disk = 0;
    }
    let alone = moves.iter().filter(|written| !written.shares_line).count();
    reading.line_by_line |= mostly(alone, moves.len());
    // Commentary is spread among the moves. Strays in one place, or after the last move, are not.
    let gap_of = |it: &Lookalike| moves.iter().position(|written| written.line > it.line);
    let mut gaps: Vec<usize> = lookalikes.iter().filter_map(gap_of).collect();
    let are_many = gaps.len() >= FEWEST_REPEATS;
    gaps.dedup();
    reading.has_commentary = are_many && gaps.len() > 1 && HABIT * gaps.len() >= moves.len();
    let distances = commonest(moves.windows(2).map(|pair| pair[1].line - pair[0].line));
    reading.usual_gap = distances.iter().find(|&&(_, count)| count > 1).map_or(1, |&(gap, _)| gap);
    reading
}
