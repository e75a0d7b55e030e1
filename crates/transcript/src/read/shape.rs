//! Cutting a text into records, and gathering those that are alike.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::column::commonest;
use super::token::{Class, Token, tokens};

/// The most bytes in a line that is one move, and the most tokens in a move that is not a line.
const LONGEST_LINE: usize = 400;
const LONGEST_PERIOD: usize = 48;
/// The moves of 8 disks, which show every habit that a program has.
pub(super) const MOVES_STUDIED: usize = 255;
/// These bound the work on text that is no list of moves.
const MOST_SHAPES_ALIKE: usize = 32;
const FLOW_STUDIED: usize = 4096;

/// Records with the same punctuation and nearly the same words, each with its place among all.
pub(super) type Shape<'a> = Vec<(usize, Vec<Token<'a>>)>;

/// The shapes of lines up to their first `words` words, commonest first.
pub(super) fn of_lines<'a>(sample: &'a str, phrases: &[String], words: usize) -> Vec<Shape<'a>> {
    let lines = sample.lines().filter(|line| !line.trim().is_empty() && line.len() <= LONGEST_LINE);
    gather(lines.map(|line| {
        let mut record = tokens(line, phrases);
        let surplus = (0..record.len()).filter(|&at| record[at].is_word()).nth(words);
        record.truncate(surplus.unwrap_or(record.len()));
        record
    }))
}

/// The shapes of moves that ignore line ends, one for each place in the period where a move could
/// start. It must be the shortest period, since every fourth move of a solution is a solution too.
pub(super) fn of_flow<'a>(sample: &'a str, phrases: &[String], periods: usize) -> Vec<Shape<'a>> {
    let end = sample.char_indices().nth(FLOW_STUDIED).map_or(sample.len(), |(at, _)| at);
    let all = tokens(&sample[..end], phrases);
    // Banners and prompts come first, and a shorter summary last.
    let middle = &all[3 * all.len() / 8..4 * all.len() / 5];
    let is_period = |&period: &usize| {
        let is_steady = |at: usize| middle[at].class == middle[at - period].class;
        let is_fixed = |at: &usize| {
            let texts = middle[*at..].iter().step_by(period).map(|token| token.text);
            commonest(texts)[0].1 >= middle.len() / period
        };
        let words = middle[..period].iter().filter(|token| token.is_word());
        let has_frame =
            (0..period).any(|at| is_fixed(&at)) || words.clone().all(|word| word.class.is_label());
        (period..middle.len()).all(is_steady) && words.count() >= 2 && has_frame
    };
    let period = periods * (2..=LONGEST_PERIOD.min(middle.len() / 2)).find(is_period).unwrap_or(0);
    let cut =
        |phase: usize| gather(all[phase..].chunks(period).map(<[_]>::to_vec)).into_iter().next();
    (0..period).filter_map(cut).collect()
}

fn gather<'a>(records: impl Iterator<Item = Vec<Token<'a>>>) -> Vec<Shape<'a>> {
    let mut by_classes: HashMap<Vec<Class>, Vec<Shape<'_>>> = HashMap::new();
    for (place, mut record) in records.enumerate() {
        // Brackets, commas and indentation at the edges differ between moves of one list.
        record.truncate(record.iter().rposition(Token::is_word).map_or(0, |last| last + 1));
        record.drain(..record.iter().position(Token::is_word).unwrap_or(0));
        let classes = record.iter().map(|token| token.class).collect();
        let shapes = by_classes.entry(classes).or_default();
        match shapes.iter().position(|shape| are_alike(&shape[0].1, &record)) {
            Some(at) if shapes[at].len() < MOVES_STUDIED => shapes[at].push((place, record)),
            None if shapes.len() < MOST_SHAPES_ALIKE => shapes.push(vec![(place, record)]),
            _ => {}
        }
    }
    let mut shapes: Vec<Shape> = by_classes.into_values().flatten().collect();
    shapes.retain(|shape| shape[0].1.len() >= 2);
    shapes.sort_by_key(|shape| (Reverse(shape.len()), shape[0].0));
    shapes
}

/// Numbers and single letters aside, two moves differ in their two pegs. A longer sentence may
/// differ in one word more, such as the spare peg or the `st` of `1st`.
fn are_alike(one: &[Token<'_>], other: &[Token<'_>]) -> bool {
    let words = || one.iter().zip(other).filter(|(a, _)| a.is_word() && !a.class.is_label());
    let differing = words().filter(|(a, b)| !a.text.eq_ignore_ascii_case(b.text)).count();
    differing <= 2 || (differing == 3 && words().count() > 4)
}
