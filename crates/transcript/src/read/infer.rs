//! Choosing a reading for text that came without a template.
//!
//! The shape that repeats is the move. Its words and arrows say which peg is the origin, and the
//! rules of the game never overturn them. The rules only help to tell a program's moves from its
//! commentary on them, and a reading says when they did.

use super::column::mostly;
use super::phrases;
use super::reading::Reading;
use super::sample::{self, FEWEST_REPEATS, PROOF_MOVES};
use super::scan::WrittenMove;
use super::shape::{self, Shape};
use super::wording::{BY_LEGALITY, Wording, wordings};
use crate::format::Field;

/// The most shapes of line that are looked into, and the most wordings that are weighed.
const MOST_SHAPES: usize = 64;
const MOST_WORDINGS: usize = 6;
/// The most words in a move that has a board after it on its line.
const LONGEST_START: usize = 12;

/// Whole lines are tried first. Each later way of cutting the text must do better to be taken.
pub(super) fn infer(sample: &str) -> Result<Reading, &'static str> {
    let head = sample.lines().filter(|line| !line.is_empty()).take(shape::MOVES_STUDIED);
    let head = head.collect::<Vec<_>>().join("\n");
    let start = |words| shape::of_lines(&head, &[], words).into_iter().next();
    let starts = || (2..=LONGEST_START).filter_map(start).collect();
    let in_words = || phrases::peg_names(&head.split_whitespace().collect::<Vec<_>>().join("\n"));
    let cuts: [&dyn Fn() -> _; 5] = [
        &|| by_lines(sample, &phrases::peg_names(&head)?),
        &|| by_cuts(shape::of_flow(sample, &[], 1), 0, false, sample),
        // `Take disk 1 from A` and `Put disk 1 on C` have one shape, and make a move together.
        &|| by_cuts(shape::of_flow(sample, &[], 2), 2, false, sample),
        &|| by_cuts(shape::of_flow(sample, &in_words()?, 1), 0, false, sample),
        &|| by_cuts(starts(), 1, true, sample),
    ];
    let mut best = by_lines(sample, &[]);
    for cut in cuts {
        let is_proven =
            best.as_ref().is_some_and(|best| best.legal >= PROOF_MOVES && best.wordings == 1);
        let other = if is_proven { None } else { cut() };
        best = other.filter(|other| best.as_ref().is_none_or(|best| other.beats(best))).or(best);
    }
    match best.filter(|best| !best.moves.is_empty()) {
        Some(best) => Ok(sample::settle(best.reading, sample)),
        None if shows_positions(&head) => Err("the text shows only positions, and no moves"),
        None => Err("no text that repeats names both pegs of a move"),
    }
}

struct Candidate {
    reading: Reading,
    moves: Vec<WrittenMove>,
    legal: usize,
    is_game: bool,
    wordings: usize,
}

impl Candidate {
    fn new(parts: &[&Wording], line_by_line: bool, sample: &str) -> Self {
        let each: Vec<_> = parts.iter().map(|part| (&part.format, &part.names[..])).collect();
        let (caveats, is_by_custom) = (parts[0].caveats.clone(), parts[0].pegs.cues == 0);
        let reading = Reading { line_by_line, caveats, is_by_custom, ..Reading::new(&each) };
        let moves = sample::moves(&reading, sample);
        let legal = sample::legal(&moves);
        let is_game = sample::is_convincing(legal, moves.len());
        Self { reading, moves, legal, is_game, wordings: parts.len() }
    }

    /// Whether this reads much more of the text, or as much of it and is a game or is simpler.
    fn beats(&self, plain: &Self) -> bool {
        let known = |it: &Self| it.moves.iter().filter(|written| written.pegs.is_ok()).count();
        let is_better = (self.is_game && !plain.is_game) || !mostly(known(plain), known(self));
        let lines = |it: &Self| it.moves.iter().map(|written| written.line).collect::<Vec<_>>();
        let is_simpler = self.wordings < plain.wordings
            && lines(self) == lines(plain)
            && self.legal >= plain.legal;
        (is_better || is_simpler) && self.moves.len() >= plain.moves.len()
    }
}

/// Each wording of whole lines is tried as the main one, with the others that are moves too.
fn by_lines(sample: &str, phrases: &[String]) -> Option<Candidate> {
    let shapes = shape::of_lines(sample, phrases, usize::MAX);
    let all = shapes.iter().take(MOST_SHAPES).flat_map(|shape| wordings(shape, false));
    let mut all: Vec<Wording> = all.take(MOST_WORDINGS).collect();
    // A line or two, such as the move after the prompt, are no rival for a shape that clearly repeats.
    let enough = |it: &Wording| if it.pegs.cues > 0 { FEWEST_REPEATS } else { PROOF_MOVES - 1 };
    if all.iter().any(|wording| wording.records >= enough(wording)) {
        all.retain(|wording| wording.records >= FEWEST_REPEATS);
    }
    let with_partners = |lead: &Wording| {
        let mut parts = vec![lead];
        parts.extend(all.iter().filter(|other| are_both_moves(lead, other, sample)));
        let by_text = (lead.pegs.cues > 0, lead.has_ruler, lead.pegs.share_names);
        (by_text, Candidate::new(&parts, true, sample))
    };
    let each: Vec<_> = all.iter().rev().map(with_partners).collect();
    let plainest = each.iter().map(|(by_text, it)| (*by_text, it.moves.len())).max()?;
    let rank = |(by_text, it): &(_, Candidate)| {
        (it.legal >= PROOF_MOVES, *by_text, it.moves.len(), it.legal)
    };
    let (by_text, mut best) = each.into_iter().max_by_key(rank)?;
    if (by_text, best.moves.len()) < plainest && !best.reading.caveats.contains(&BY_LEGALITY) {
        best.reading.caveats.push(BY_LEGALITY);
    }
    Some(best)
}

/// Whether the second wording is one of moves as well, and not commentary on those of the first: it
/// has a stretch of its own, one is the base case, or they take turns and neither is an echo.
fn are_both_moves(lead: &Wording, other: &Wording, sample: &str) -> bool {
    let read = |parts: &[&Wording]| Candidate::new(parts, true, sample);
    let (ours, theirs, both) = (read(&[lead]), read(&[other]), read(&[lead, other]));
    let turns = || both.moves.windows(2).filter(|two| two[0].template != two[1].template);
    if theirs.moves.iter().all(|it| ours.moves.iter().any(|ours| ours.line == it.line)) {
        return false;
    } else if turns().count() <= 1 && theirs.moves.len().min(ours.moves.len()) >= FEWEST_REPEATS {
        return theirs.is_game || other.records >= PROOF_MOVES;
    }
    let ones = |it: &Candidate| it.moves.iter().filter(|it| it.disk <= Some(1)).count();
    let is_base = |base: &Candidate, rest| ones(base) == base.moves.len() && ones(rest) == 0;
    let is_echo =
        mostly(2 * turns().filter(|two| two[0].pegs == two[1].pegs).count(), both.moves.len());
    let are_peers = (lead.pegs.cues > 0) == (other.pegs.cues > 0) && !is_echo;
    let take_turns = are_peers && mostly(turns().count(), both.moves.len() - 1);
    let is_by_text = take_turns || is_base(&ours, &theirs) || is_base(&theirs, &ours);
    let same_pegs = both.reading.patterns[0].names == both.reading.patterns[1].names;
    same_pegs && (is_by_text || both.legal > ours.legal.max(theirs.legal))
}

/// Of the cuts with enough `cues`, the one with the most moves: one that is too early loses the
/// first, and one that is too late loses the last.
fn by_cuts(shapes: Vec<Shape>, cues: usize, by_line: bool, sample: &str) -> Option<Candidate> {
    let shapes = shapes.iter().filter(|shape| shape.len() >= FEWEST_REPEATS);
    let all = shapes.flat_map(|shape| wordings(shape, true));
    let all = all.filter(|it| it.pegs.cues >= cues || it.pegs.legal >= PROOF_MOVES);
    let read = |it: Wording| {
        ((it.pegs.cues, it.format.has(Field::Disk)), Candidate::new(&[&it], by_line, sample))
    };
    let best = all.map(read).rev().max_by_key(|(by_text, it)| (*by_text, it.moves.len(), it.legal));
    best.map(|(_, best)| best)
}

/// Whether most lines are drawings, or lists of disks.
fn shows_positions(text: &str) -> bool {
    let is_picture = |line: &&str| {
        let is_wordless =
            !line.rsplit([':', '=']).take(1).any(|it| it.contains(char::is_alphabetic));
        line.contains(['[', '(', '|']) || (is_wordless && line.trim().parse::<u64>().is_err())
    };
    2 * text.lines().filter(is_picture).count() > text.lines().count()
}
