//! Learning what the pegs are called, when the template is known.

use std::collections::HashMap;

use super::column::peg_names;
use super::pattern::Pattern;
use super::reading::Reading;
use super::sample::Sample;
use super::shape::MOVES_STUDIED;
use crate::format::Format;

type Pair<'t> = (&'t str, &'t str);

/// A line has many splits, so fewer lines are studied than words.
const LINES_STUDIED: usize = 40;

/// Tries names as single words found anywhere, and as any text in lines that the template fills.
/// The names that explain the most moves win.
pub(super) fn learn(text: &str, formats: &[Format]) -> Reading {
    let patterns = |pairs: &[Pair]| {
        let names: Vec<_> = peg_names(pairs).into_iter().map(str::to_owned).collect();
        formats.iter().map(|it| Pattern::new(it.clone(), names.clone())).collect::<Vec<_>>()
    };
    let nameless = patterns(&[]);
    let read = |pairs: Vec<Pair>| Sample::new(Reading::new(patterns(&pairs)), text);
    let explained = |it: &Sample| it.known + it.alone;
    let (by_word, by_line) = (read(in_words(text, &nameless)), read(in_lines(text, &nameless)));
    if explained(&by_line) > explained(&by_word) { by_line.settle() } else { by_word.settle() }
}

fn in_words<'t>(text: &'t str, patterns: &[Pattern]) -> Vec<Pair<'t>> {
    let (mut pairs, mut resume) = (Vec::new(), 0);
    for (at, first) in text.char_indices() {
        let may_start = at >= resume && !first.is_whitespace() && pairs.len() < MOVES_STUDIED;
        if may_start && let Some(found) = patterns.iter().find_map(|it| it.find_at(text, at)) {
            pairs.push(found.pegs.into());
            resume = found.end;
        }
    }
    pairs
}

/// For each line, the split whose rarer name is commonest: real names recur on both sides.
fn in_lines<'t>(text: &'t str, patterns: &[Pattern]) -> Vec<Pair<'t>> {
    let splits = |rest: &'t str| {
        let ends_line =
            |end: usize| rest[end..].chars().find(|&c| c != ' ').is_none_or(|c| c == '\n');
        let all = patterns.iter().flat_map(|pattern| pattern.splits(rest));
        all.filter(|it| ends_line(it.end)).map(|it| it.pegs.into()).collect::<Vec<Pair>>()
    };
    let rests =
        std::iter::successors(Some(text), |rest| Some(rest.split_once('\n')?.1.trim_start()));
    let lines: Vec<_> = rests.map(splits).filter(|it| !it.is_empty()).take(LINES_STUDIED).collect();
    let mut counts: HashMap<&str, [usize; 2]> = HashMap::new();
    for &(from, to) in lines.iter().flatten() {
        counts.entry(from).or_default()[0] += 1;
        counts.entry(to).or_default()[1] += 1;
    }
    let rank = |&(from, to): &Pair| {
        let ([a, b], [c, d]) = (counts[from], counts[to]);
        (a.min(b) + c.min(d), (a + b).min(c + d))
    };
    lines.iter().filter_map(|splits| splits.iter().rev().copied().max_by_key(rank)).collect()
}
