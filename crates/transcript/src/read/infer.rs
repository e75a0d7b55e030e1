//! Choosing a template for text that came without one.
//!
//! The shape that repeats is the move, and the parts that vary are its fields. Shape alone cannot
//! tell which peg is the origin, or which of several shapes are moves, so each possibility is
//! played out and the rules of the game decide. Where they do not, the text is refused.

use std::cmp::Reverse;

use super::fit::{self, Fit, mostly};
use super::reading::Reading;
use super::shape::{self, Shape};
use super::token::Grain;

/// The most shapes that are weighed, and so the most wordings that one program's moves may have.
const MOST_SHAPES: usize = 4;

const NO_SHAPE: &str = "found no repeating text that moves disks between three pegs; say how one \
                        move is written, as in --format 'move {disk} from {from} to {to}'";

struct Candidate<'a> {
    /// Each shape with its from and to columns.
    parts: Vec<(&'a Shape, usize, usize)>,
    reading: Reading,
    fit: Fit,
    /// Whether it leaves out a shape that names the same pegs.
    partial: bool,
    /// Whether its moves come several to a line.
    in_rows: bool,
}

pub(super) fn infer(sample: &str) -> Result<Reading, String> {
    for grain in [Grain::Words, Grain::Letters, Grain::Characters] {
        let by_line = shape::of_lines(sample, grain);
        let mut all = candidates(&by_line[..by_line.len().min(MOST_SHAPES)], sample);
        let mut flowing = Vec::new();
        if !all.iter().any(|candidate| candidate.fit.is_convincing()) {
            flowing = shape::of_flowing_text(sample, grain);
        }
        all.extend(best_cut(&flowing, &all, sample));
        if let Some(chosen) = choose(&all, grain, sample) {
            return check_disks(chosen?, sample);
        }
    }
    Err(NO_SHAPE.into())
}

/// The candidates from the best way to cut flowing text. Any text can be cut so that something
/// repeats, so a cut must find no fewer moves than whole lines do, and must either prove itself by
/// legal play or find a row of moves on one line.
fn best_cut<'a>(cuts: &'a [Shape], by_line: &[Candidate<'_>], sample: &str) -> Vec<Candidate<'a>> {
    let fewest = by_line.iter().map(|candidate| candidate.fit.moves).max().unwrap_or(0);
    let merit = |cut: &Candidate<'_>| {
        let is_sound = cut.fit.moves >= fewest && (cut.fit.is_convincing() || cut.in_rows);
        // A cut that is too early loses the first move, and one that is too late loses the last.
        is_sound.then(|| (cut.fit.moves, Reverse(cut.reading.end_of_first_move(sample))))
    };
    let best_merit = |cut: &Vec<Candidate<'_>>| cut.iter().filter_map(merit).max();
    let all = cuts.chunks(1).map(|cut| candidates(cut, sample));
    all.rev().filter(|cut| best_merit(cut).is_some()).max_by_key(best_merit).unwrap_or_default()
}

/// Each shape in each direction, alone and together with the others that name the same pegs.
fn candidates<'a>(shapes: &'a [Shape], sample: &str) -> Vec<Candidate<'a>> {
    let directions = |shape: &'a Shape| {
        let columns = &shape.peg_columns;
        let pairs = columns.iter().flat_map(move |&a| columns.iter().map(move |&b| (shape, a, b)));
        pairs.filter(|(_, from, to)| from != to)
    };
    let mut all = Vec::new();
    for (index, lead) in shapes.iter().enumerate() {
        let is_companion = |&(at, other): &(usize, &Shape)| {
            let same_pegs = other.names.iter().all(|name| lead.names.contains(name));
            at != index && other.peg_columns.len() == 2 && same_pegs
        };
        let alone: Vec<Vec<_>> = directions(lead).map(|part| vec![part]).collect();
        let mut together = alone.clone();
        for (_, companion) in shapes.iter().enumerate().filter(is_companion) {
            let extend = |parts: &Vec<_>| {
                directions(companion).map(|part| [&parts[..], &[part]].concat()).collect::<Vec<_>>()
            };
            together = together.iter().flat_map(extend).collect();
        }
        if together[0].len() > 1 {
            all.extend(alone.into_iter().map(|parts| Candidate::new(parts, true, sample)));
        }
        all.extend(together.into_iter().map(|parts| Candidate::new(parts, false, sample)));
    }
    // Three moves are the fewest in which anything can be seen to repeat.
    all.retain(|candidate| candidate.fit.moves >= 3);
    all
}

/// The one candidate to trust, or the reason for doubt, or `None` if nothing here looks like moves.
fn choose<'c, 'a>(
    candidates: &'c [Candidate<'a>],
    grain: Grain,
    sample: &str,
) -> Option<Result<&'c Candidate<'a>, String>> {
    let most_moves = candidates.iter().map(|candidate| candidate.fit.moves).max()?;
    let weighty = || candidates.iter().filter(|candidate| 4 * candidate.fit.moves >= most_moves);
    let whole = || weighty().filter(|candidate| !candidate.partial);
    // Among equals the earliest wins, which is the one that reads from left to right.
    let best = whole().rev().max_by_key(|candidate| candidate.fit.score())?;
    let is_perfect = |candidate: &&Candidate<'_>| {
        candidate.fit.agreeing == candidate.fit.moves && candidate.fit.moves >= 3
    };
    if best.fit.is_convincing() {
        let other_pegs = |rival: &&Candidate<'_>| {
            rival.reading.names.iter().all(|name| !best.reading.names.contains(name))
        };
        return Some(match whole().filter(is_perfect).find(other_pegs) {
            Some(rival) => Err(either("the input seems to hold several solutions", best, rival)),
            None => Ok(best),
        });
    }
    // What is left is wrong under every reading, which only whole words can be trusted to show.
    if grain != Grain::Words {
        return None;
    }
    let plain = whole().rev().filter(|c| c.reads_left_to_right()).max_by_key(|c| c.fit.moves);
    let plain = plain.unwrap_or(best);
    let beats_plain = |rival: &&Candidate<'_>| {
        let outplays = rival.fit.legal > plain.fit.legal && rival.fit.agreeing > plain.fit.agreeing;
        if rival.partial {
            is_perfect(rival) && rival.numbers_fit(sample)
        } else {
            outplays || !plain.reads_left_to_right()
        }
    };
    Some(match weighty().filter(|rival| !std::ptr::eq(*rival, plain)).find(beats_plain) {
        Some(rival) => Err(either("the moves can be read in more than one way", plain, rival)),
        None => Ok(plain),
    })
}

/// A number that mostly fails to be the disk is either a bug or something other than the disk.
fn check_disks(chosen: &Candidate<'_>, sample: &str) -> Result<Reading, String> {
    let reading = fit::settle(chosen.reading.clone(), sample);
    if chosen.numbers_fit(sample) {
        return Ok(reading);
    } else if !chosen.fit.is_convincing() {
        return Err(NO_SHAPE.into());
    }
    Err(format!(
        "each move has a number that is not that of the disk moved, counting from the smallest; \
         to judge it as the disk, pass {}; to ignore it, pass {}",
        reading.as_flags(),
        reading_of(&chosen.parts, false).as_flags()
    ))
}

fn either(cause: &str, one: &Candidate<'_>, other: &Candidate<'_>) -> String {
    format!("{cause}; choose with {}, or with {}", one.reading.as_flags(), other.reading.as_flags())
}

fn reading_of(parts: &[(&Shape, usize, usize)], with_disk: bool) -> Reading {
    let formats = parts.iter().map(|&(shape, from, to)| shape.format(from, to, with_disk));
    Reading::new(formats, parts[0].0.names.clone())
}

impl<'a> Candidate<'a> {
    fn new(parts: Vec<(&'a Shape, usize, usize)>, partial: bool, sample: &str) -> Self {
        let reading = reading_of(&parts, true);
        let moves = fit::moves_in(&reading, sample);
        let lines = moves.chunk_by(|a, b| a.line == b.line).count();
        Self {
            parts,
            reading,
            fit: Fit::of(&moves),
            partial,
            in_rows: 3 * lines <= 2 * moves.len(),
        }
    }

    /// Whether the disks that it reads are, but for the odd fault, the disks that move.
    fn numbers_fit(&self, sample: &str) -> bool {
        let reading = fit::settle(self.reading.clone(), sample);
        let moves = fit::moves_in(&reading, sample);
        let (numbered, right) = fit::numbered_and_right(&moves, reading.smallest_disk);
        mostly(right, numbered) || (right > 0 && right + 1 == numbered)
    }

    fn reads_left_to_right(&self) -> bool {
        self.parts.iter().all(|&(shape, from, to)| shape.peg_columns == [from, to])
    }
}
