//! Learning what the pegs are called, when the template is known.

use std::collections::BTreeMap;

use super::fit;
use super::pattern::{Pattern, Pegs};
use super::reading::Reading;
use crate::format::{Field, Format, Piece};

/// Each way to split one match into its two peg names.
type Splits<'t> = Vec<(&'t str, &'t str)>;

/// Words match in chatter too, so more of them are needed; a line has many more splits.
const WORDS_STUDIED: usize = 400;
const LINES_STUDIED: usize = 40;

/// Tries names as single words found anywhere, and as any text in lines that the template fills.
/// The names that explain the most moves win.
pub(super) fn learn(sample: &str, formats: &[Format]) -> Result<Reading, String> {
    formats.iter().try_for_each(check_readable)?;
    let patterns: Vec<Pattern> = formats.iter().cloned().map(Pattern::new).collect();
    let readings = [Pegs::AnyWord, Pegs::AnyText]
        .map(|pegs| matches(sample, &patterns, pegs))
        .map(|matches| Reading::new(formats.iter().cloned(), commonest_names(&matches)));
    let explained = |reading: &Reading| {
        let moves = reading.first_moves(sample);
        let known = || moves.iter().filter(|written| written.pegs.is_ok());
        known().count() + known().filter(|written| !written.shares_line).count()
    };
    let [by_word, by_line] = readings;
    let best = if explained(&by_line) > explained(&by_word) { by_line } else { by_word };
    Ok(fit::settle(best, sample))
}

fn check_readable(format: &Format) -> Result<(), String> {
    let is_number = |piece: &Piece| matches!(piece, Piece::Field(Field::Disk | Field::Step));
    if !format.has(Field::From) || !format.has(Field::To) {
        Err(format!("the template '{format}' needs both {{from}} and {{to}} to be read as moves"))
    } else if format.pieces.windows(2).any(|pair| pair.iter().all(is_number)) {
        Err(format!("the template '{format}' has two numbers with nothing between them"))
    } else {
        Ok(())
    }
}

/// The splits of each match that does not overlap an earlier one. Names of any text are bounded
/// only by the ends of their line, so those matches must fill it.
fn matches<'t>(sample: &'t str, patterns: &[Pattern], pegs: Pegs<'_>) -> Vec<Splits<'t>> {
    let whole_lines = matches!(pegs, Pegs::AnyText);
    let is_line_edge = |beyond: Option<char>| !whole_lines || beyond.is_none_or(|c| c == '\n');
    let mut resume = 0;
    let splits_at = |(at, _): (usize, char)| {
        let mut splits = Vec::new();
        if at >= resume && is_line_edge(sample[..at].chars().rfind(|&c| c != ' ')) {
            for pattern in patterns {
                pattern.find_at(sample, at, pegs, |found| {
                    if is_line_edge(sample[found.end..].chars().find(|&c| c != ' ')) {
                        splits.push((found.from, found.to));
                        resume = resume.max(found.end);
                    }
                    false
                });
            }
        }
        (!splits.is_empty()).then_some(splits)
    };
    let starts = sample.char_indices().filter(|(_, c)| !c.is_whitespace());
    starts
        .filter_map(splits_at)
        .take(if whole_lines { LINES_STUDIED } else { WORDS_STUDIED })
        .collect()
}

/// The two or three names with which the most matches can be split.
fn commonest_names(matches: &[Splits<'_>]) -> Vec<String> {
    let mut best = (0, Vec::new());
    // Trying a few matches from all over is enough, since most of them are moves.
    let tried = matches.iter().step_by(matches.len() / 8 + 1).flatten();
    for &(from, to) in tried.filter(|(from, to)| from != to) {
        let is_known = |name| name == from || name == to;
        let mut explained = 0;
        let mut thirds = BTreeMap::new();
        for splits in matches {
            if splits.iter().any(|&(a, b)| is_known(a) && is_known(b)) {
                explained += 1;
                continue;
            }
            for &(a, b) in splits.iter().filter(|&&(a, b)| is_known(a) != is_known(b)) {
                *thirds.entry(if is_known(a) { b } else { a }).or_insert(0) += 1;
            }
        }
        let third = thirds.into_iter().max_by_key(|&(_, count)| count);
        explained += third.map_or(0, |(_, count)| count);
        if explained > best.0 {
            best = (explained, [from, to].into_iter().chain(third.map(|(name, _)| name)).collect());
        }
    }
    best.1.into_iter().map(str::to_owned).collect()
}
