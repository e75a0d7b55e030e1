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

const NO_SHAPE: &str = "cannot tell which parts of the text are the two pegs of a move; say how one \
                        move is written, as in --format 'move {disk} from {from} to {to}'";

struct Candidate<'a> {
    /// Each shape with its from and to columns.
    parts: Vec<(&'a Shape, usize, usize)>,
    reading: Reading,
    fit: Fit,
    /// Whether it leaves out a shape that names the same pegs, or reads two shapes in opposite
    /// directions. Either could hide a bug, so it can raise a doubt but never be chosen.
    rival_only: bool,
    /// Whether its moves come several to a line.
    in_rows: bool,
    /// Whether there are no words between them.
    unbroken: bool,
}

pub(super) fn infer(sample: &str) -> Result<Reading, String> {
    for grain in [Grain::Words, Grain::Letters, Grain::Characters] {
        let by_line = shape::of_lines(sample, grain);
        let by_line = candidates(&by_line[..by_line.len().min(MOST_SHAPES)], sample);
        if !by_line.iter().any(|candidate| candidate.fit.is_convincing()) {
            for cuts in shape::of_flowing_text(sample, grain) {
                if let Some(chosen) = choose(&best_cut(&cuts, &by_line, sample), grain, sample) {
                    return Ok(check_disks(chosen?, sample)?.allowing_bare_last_move(sample));
                }
            }
        }
        if let Some(chosen) = choose(&by_line, grain, sample) {
            return check_disks(chosen?, sample);
        }
    }
    Err(NO_SHAPE.into())
}

/// The candidates from the best way to cut flowing text. Any text can be cut so that something
/// repeats, so a cut must leave no word unread between its moves, find no fewer of them than whole
/// lines do, and either prove itself by legal play or find a row of moves on one line.
fn best_cut<'a>(cuts: &'a [Shape], by_line: &[Candidate<'_>], sample: &str) -> Vec<Candidate<'a>> {
    let fewest = by_line.iter().map(|candidate| candidate.fit.moves).max().unwrap_or(0);
    let merit = |cut: &Candidate<'_>| {
        let is_sound =
            cut.unbroken && cut.fit.moves >= fewest && (cut.fit.is_convincing() || cut.in_rows);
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
    let whole = || weighty().filter(|candidate| !candidate.rival_only);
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
    if grain != Grain::Words || best.parts.len() > 2 {
        return None;
    }
    let plain = whole().rev().filter(|c| c.reads_left_to_right()).max_by_key(|c| c.fit.moves);
    let plain = plain.unwrap_or(best);
    let beats_plain = |rival: &&Candidate<'_>| {
        let outplays = rival.fit.legal > plain.fit.legal
            && rival.fit.agreeing > plain.fit.agreeing
            && rival.numbers_fit(sample);
        if rival.rival_only {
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

/// A number that is not the disk moved is either a bug, or something other than the disk.
fn check_disks(chosen: &Candidate<'_>, sample: &str) -> Result<Reading, String> {
    let (shape, from, to) = chosen.parts[0];
    // `Move disk 3` on each of 7 lines: the size of the whole tower, printed in place of the disk.
    let size = (shape.records() + 2).ilog2();
    let is_tower_size =
        |&(_, number): &(usize, u32)| number > 1 && (size - 1..=size).contains(&number);
    let stuck = shape
        .fixed_numbers()
        .find(is_tower_size)
        .filter(|_| shape.disk_column(from, to).is_none() && chosen.parts.len() == 1);
    // With few legal moves to go by, the look of the numbers has to do.
    let looks_like_disks = !chosen.fit.is_convincing() && !chosen.in_rows && shape.has_ruler();
    let as_disk = match stuck {
        Some((at, _)) if at != from && at != to => {
            Reading::new([shape.format(from, to, Some(at))], Vec::new())
        }
        _ if chosen.numbers_fit(sample) || looks_like_disks => {
            return Ok(fit::settle(chosen.reading.clone(), sample));
        }
        _ if chosen.fit.is_convincing() => chosen.reading.clone(),
        _ => return Err(NO_SHAPE.into()),
    };
    Err(format!(
        "each move has a number that is not that of the disk moved, counting from the smallest; \
         to judge it as the disk, pass {}; to ignore it, pass {}",
        as_disk.as_flags(),
        reading_of(&chosen.parts, false).as_flags()
    ))
}

fn either(cause: &str, one: &Candidate<'_>, other: &Candidate<'_>) -> String {
    format!("{cause}; choose with {}, or with {}", one.reading.as_flags(), other.reading.as_flags())
}

fn reading_of(parts: &[(&Shape, usize, usize)], with_disk: bool) -> Reading {
    let formats = parts.iter().map(|&(shape, from, to)| {
        shape.format(from, to, shape.disk_column(from, to).filter(|_| with_disk))
    });
    Reading::new(formats, parts[0].0.names.clone())
}

impl<'a> Candidate<'a> {
    fn new(parts: Vec<(&'a Shape, usize, usize)>, partial: bool, sample: &str) -> Self {
        let reading = reading_of(&parts, true);
        let moves = fit::moves_in(&reading, sample);
        let lines = moves.chunk_by(|a, b| a.line == b.line).count();
        let in_rows = 3 * lines <= 2 * moves.len();
        let unbroken = moves.iter().skip(1).all(|written| written.unread_line.is_none());
        let mixed = parts.iter().any(|&(_, from, to)| (from < to) != (parts[0].1 < parts[0].2));
        Self {
            parts,
            reading,
            fit: Fit::of(&moves),
            rival_only: partial || mixed,
            in_rows,
            unbroken,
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
