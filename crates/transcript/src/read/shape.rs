//! Cutting a text into records, and gathering those that are alike.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::column::commonest;
use super::token::{Class, Token, tokens};

/// The most bytes in a line that is one move, and the most tokens in a move that is not a line.
pub(super) const LONGEST_LINE: usize = 400;
const LONGEST_PERIOD: usize = 48;
/// The most tokens in a move that has a board after it on its line.
const LONGEST_START: usize = 16;
/// The moves of 8 disks, which show every habit that a program has.
pub(super) const MOVES_STUDIED: usize = 255;
/// These bound the work on text that is no list of moves.
const MOST_SHAPES_ALIKE: usize = 32;
const ROW_STUDIED: usize = 4096;

/// Records with the same punctuation and nearly the same words.
pub(super) type Shape<'a> = Vec<Vec<Token<'a>>>;

/// What a record is: a whole line, the start of one, or a part of a row that ignores line ends.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    Line,
    Start,
    Row,
    /// Two parts of one shape make a move: `Take disk 1 from A`, `Put disk 1 on C`.
    PairsInRow,
}

/// The lines that could be a move.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(str::trim).filter(|line| (1..=LONGEST_LINE).contains(&line.len()))
}

/// The shapes of whole lines, or else the commonest shape for each place where the cut could be.
pub(super) fn shapes<'a>(text: &'a str, phrases: &[String], cut: Cut) -> Vec<Shape<'a>> {
    let records = lines(text).map(|line| tokens(line, phrases));
    let start = |length| {
        let starts = records.clone().map(|record| record.into_iter().take(length).collect());
        gather(starts.take(MOVES_STUDIED)).into_iter().next()
    };
    match cut {
        Cut::Line => gather(records),
        Cut::Start => (2..=LONGEST_START).filter_map(start).collect(),
        Cut::Row => of_row(text, phrases, 1),
        Cut::PairsInRow => of_row(text, phrases, 2),
    }
}

/// The period must be the shortest, since every fourth move of a solution is a solution too.
fn of_row<'a>(text: &'a str, phrases: &[String], periods: usize) -> Vec<Shape<'a>> {
    let end = text.char_indices().nth(ROW_STUDIED).map_or(text.len(), |(at, _)| at);
    let all = tokens(&text[..end], phrases);
    // Banners and prompts come first, and a shorter summary last.
    let middle = &all[3 * all.len() / 8..4 * all.len() / 5];
    let is_period = |&period: &usize| {
        let is_steady = |at: usize| middle[at].class == middle[at - period].class;
        let is_fixed = |at: usize| {
            commonest(middle[at..].iter().step_by(period).map(|token| token.text)).len() == 1
        };
        let words = || middle[..period].iter().filter(|token| token.is_word());
        let has_frame = || (0..period).any(is_fixed) || words().all(|word| word.class.is_label());
        (period..middle.len()).all(is_steady) && words().count() >= 2 && has_frame()
    };
    let period = periods * (2..=LONGEST_PERIOD.min(middle.len() / 2)).find(is_period).unwrap_or(0);
    let cut = |at: usize| gather(all[at..].chunks(period).map(<[_]>::to_vec)).into_iter().next();
    (0..period).filter_map(cut).collect()
}

/// The shapes of the records, commonest first.
fn gather<'a>(records: impl Iterator<Item = Vec<Token<'a>>>) -> Vec<Shape<'a>> {
    let mut by_classes: BTreeMap<Vec<Class>, Vec<Shape<'_>>> = BTreeMap::new();
    for mut record in records {
        // Brackets, commas and indentation at the edges differ between moves of one list.
        record.truncate(record.iter().rposition(Token::is_word).map_or(0, |last| last + 1));
        record.drain(..record.iter().position(Token::is_word).unwrap_or(0));
        let shapes = by_classes.entry(record.iter().map(|it| it.class).collect()).or_default();
        match shapes.iter().position(|shape| are_alike(&shape[0], &record)) {
            Some(at) if shapes[at].len() < MOVES_STUDIED => shapes[at].push(record),
            None if shapes.len() < MOST_SHAPES_ALIKE && record.len() >= 2 => {
                shapes.push(vec![record])
            }
            _ => {}
        }
    }
    let mut shapes: Vec<Shape> = by_classes.into_values().flatten().collect();
    shapes.sort_by_key(|shape| (Reverse(shape.len()), shape[0][0].text.as_ptr()));
    shapes
}

/// Numbers and single letters aside, two moves differ in their two pegs. A longer sentence may
/// differ in one word more, such as the spare peg or the `st` of `1st`.
fn are_alike(one: &[Token<'_>], other: &[Token<'_>]) -> bool {
    let words = || one.iter().zip(other).filter(|(a, _)| a.is_word() && !a.class.is_label());
    let differing = words().filter(|(a, b)| !a.text.eq_ignore_ascii_case(b.text)).count();
    differing <= 2 || (differing == 3 && words().count() > 4)
}
