//! Learning what the pegs are called, when the template is known.

use std::collections::HashMap;

use super::column::peg_names;
use super::pattern::{Pattern, Pegs};
use super::reading::Reading;
use super::sample;
use super::shape::MOVES_STUDIED;
use crate::format::Format;

/// Each way to split one match into its two peg names.
type Splits<'t> = Vec<(&'t str, &'t str)>;

/// A line has many splits, so fewer lines are studied than words.
const LINES_STUDIED: usize = 40;

/// Tries names as single words found anywhere, and as any text in lines that the template fills.
/// The names that explain the most moves win.
pub(super) fn learn(sample: &str, formats: &[Format]) -> Result<Reading, String> {
    formats.iter().try_for_each(Format::check_readable).map_err(|error| error.0)?;
    let named =
        |names: &[String]| Reading::new(&formats.iter().map(|it| (it, names)).collect::<Vec<_>>());
    let [by_word, by_line] = [Pegs::AnyWord, Pegs::AnyText].map(|pegs| {
        let names = peg_names(&likeliest_splits(&matches(sample, &named(&[]).patterns, pegs)));
        named(&names.into_iter().map(str::to_owned).collect::<Vec<_>>())
    });
    let explained = |reading: &Reading| {
        let (moves, _) = sample::matches(reading, sample);
        let known = || moves.iter().filter(|written| written.pegs.is_ok());
        known().count() + known().filter(|written| !written.shares_line).count()
    };
    let best = if explained(&by_line) > explained(&by_word) { by_line } else { by_word };
    Ok(sample::settle(best, sample))
}

/// The splits of each match that does not overlap an earlier one. Names of any text are bounded
/// only by the ends of their line, so those matches must fill it.
fn matches<'t>(sample: &'t str, patterns: &[Pattern], pegs: Pegs) -> Vec<Splits<'t>> {
    let by_line = pegs == Pegs::AnyText;
    let is_edge = |beyond: Option<char>| !by_line || beyond.is_none_or(|c| c == '\n');
    let mut resume = 0;
    let splits_at = |(at, first): (usize, char)| {
        let mut splits = Vec::new();
        let is_start = at >= resume && !first.is_whitespace();
        let is_start = is_start && is_edge(sample[..at].chars().rfind(|&c| c != ' '));
        for pattern in patterns.iter().filter(|_| is_start) {
            pattern.find_at(sample, at, pegs, |found| {
                if is_edge(sample[found.end..].chars().find(|&c| c != ' ')) {
                    splits.push(found.pegs.into());
                    resume = resume.max(found.end);
                }
                false
            });
        }
        (!splits.is_empty()).then_some(splits)
    };
    let most = if by_line { LINES_STUDIED } else { MOVES_STUDIED };
    sample.char_indices().filter_map(splits_at).take(most).collect()
}

/// For each match, the split whose rarer name is commonest: real names recur on both sides.
fn likeliest_splits<'t>(matches: &[Splits<'t>]) -> Vec<(&'t str, &'t str)> {
    let mut counts: HashMap<&str, [usize; 2]> = HashMap::new();
    for &(from, to) in matches.iter().flatten() {
        counts.entry(from).or_default()[0] += 1;
        counts.entry(to).or_default()[1] += 1;
    }
    let weight = |name| (counts[name][0] + counts[name][1], counts[name][0].min(counts[name][1]));
    let rank = |&(from, to): &(&'t str, &'t str)| {
        let (from, to) = (weight(from), weight(to));
        (from.1 + to.1, from.0.min(to.0))
    };
    matches.iter().filter_map(|splits| splits.iter().rev().copied().max_by_key(rank)).collect()
}
