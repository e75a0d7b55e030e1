//! Matching one template at one place in the text.

use super::token::{Class, splits_word};
use crate::format::{Field, Format, LONGEST_TEXT, Piece};
use crate::quoting::Quoting;

/// The most text that one `{_}` stands for, and the most white space between two parts.
const LONGEST_GAP: usize = 200;
/// How many splits a search may try, so that no template can make it hang. Names of any text have
/// far more, and are tried on a few lines only.
const MOST_STEPS: usize = 1 << 10;
const MOST_STEPS_FOR_ANY_TEXT: usize = 1 << 22;
/// The most bytes in a number, or in a peg that is one word.
const LONGEST_WORD: usize = 40;

/// A template, ready for matching. White space is free, and letters match in either ASCII case.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub(super) format: Format,
    /// Up to three names as they are written, longest first so that `A1` is tried before `A`.
    pub(super) names: Vec<String>,
    /// Whether it has fixed text. Bare fields keep to one line, or a count would pair with a peg.
    pub(super) has_text: bool,
    /// Whether it is bare, or starts with a peg and names no disk, so that it fits much besides moves.
    pub(super) is_terse: bool,
    has_line_end: bool,
}

/// What may stand for a peg.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pegs {
    Known,
    AnyWord,
    AnyText,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Match<'t> {
    pub(super) disk: &'t str,
    /// The origin and the destination, and their indexes if the names are known.
    pub(super) pegs: [&'t str; 2],
    pub(super) known: [usize; 2],
    pub(super) end: usize,
    pub(super) line_ends: u64,
}

impl Pattern {
    pub(super) fn new(format: Format, names: Vec<String>) -> Self {
        let is_text = |piece: &Piece| matches!(piece, Piece::Text(text) if !text.trim().is_empty());
        let has_text = format.pieces.iter().any(is_text);
        let opens_with_peg = matches!(format.pieces[0], Piece::Field(Field::From | Field::To));
        let is_terse = !has_text || (opens_with_peg && !format.has(Field::Disk));
        Self { has_line_end: format.to_string().contains('\n'), format, names, has_text, is_terse }
    }

    pub(super) fn has_peg(&self, name: &str) -> bool {
        self.names.iter().any(|known| known == name)
    }

    /// Offers `accept` each way in which the pattern matches at `start`, until it takes one.
    #[inline]
    pub(super) fn find_at<'t>(
        &self,
        text: &'t str,
        start: usize,
        pegs: Pegs,
        accept: impl FnMut(&Match<'t>) -> bool,
    ) -> Option<Match<'t>> {
        // Fixed text may be glued to a prompt, but a field starts where a word does.
        if matches!(self.format.pieces[0], Piece::Field(_)) && splits_word(text, start) {
            return None;
        }
        let steps = if pegs == Pegs::AnyText { MOST_STEPS_FOR_ANY_TEXT } else { MOST_STEPS };
        let mut search =
            Search { pattern: self, text, pegs, accept, steps, found: Match::default() };
        search.rest(&self.format.pieces, start).then(|| {
            let line_ends = text[start..search.found.end].matches('\n').count() as u64;
            Match { line_ends, ..search.found }
        })
    }

    /// The match at `start` if it is spelled just as in the template, as nearly all are. This finds
    /// what [`Self::find_at`] would find first, without its backtracking.
    #[inline(always)]
    pub(super) fn find_exactly<'t>(&self, text: &'t str, start: usize) -> Option<Match<'t>> {
        let (mut found, mut rest) = (Match::default(), &text[start..]);
        for piece in &self.format.pieces {
            let length = match piece {
                Piece::Text(fixed) => starts_with(rest, fixed).then_some(fixed.len())?,
                Piece::Field(Field::Ignored) => return None,
                Piece::Field(field @ (Field::Disk | Field::Step)) => {
                    let digits = rest.bytes().position(|byte| !byte.is_ascii_digit())?;
                    found.disk = if *field == Field::Disk { &rest[..digits] } else { found.disk };
                    (digits > 0).then_some(digits)?
                }
                Piece::Field(field) => {
                    let side = usize::from(*field == Field::To);
                    let index = self.names.iter().position(|name| starts_with(rest, name))?;
                    let is_first = found.pegs[side].is_empty();
                    (found.pegs[side], found.known[side]) =
                        (&rest[..self.names[index].len()], index);
                    is_first.then_some(found.pegs[side].len())?
                }
            };
            rest = &rest[length..];
        }
        found.end = text.len() - rest.len();
        let is_whole = !splits_word(text, start) && !splits_word(text, found.end);
        (is_whole && !self.has_line_end).then_some(found)
    }
}

/// For a few bytes, a loop beats the call to `memcmp`.
#[inline(always)]
fn starts_with(text: &str, start: &str) -> bool {
    text.len() >= start.len() && text.bytes().zip(start.bytes()).all(|(a, b)| a == b)
}

struct Search<'a, 't, F> {
    pattern: &'a Pattern,
    text: &'t str,
    pegs: Pegs,
    accept: F,
    steps: usize,
    found: Match<'t>,
}

impl<'t, F: FnMut(&Match<'t>) -> bool> Search<'_, 't, F> {
    /// Matches `pieces` at `at`, backtracking over the values that each field could have.
    fn rest(&mut self, mut pieces: &[Piece], mut at: usize) -> bool {
        if let [Piece::Text(fixed), later @ ..] = pieces {
            let fixed = if later.is_empty() { fixed.trim_end() } else { fixed };
            let Some(end) = self.end_of(fixed, at) else { return false };
            (pieces, at) = (later, end);
        }
        let [Piece::Field(field), later @ ..] = pieces else {
            self.found.end = at;
            return !splits_word(self.text, at) && (self.accept)(&self.found);
        };
        self.steps = self.steps.saturating_sub(1);
        self.steps > 0 && self.field(*field, self.skip_quote(self.skip_space(at, 0)), later)
    }

    /// Any cell of a table may be in quotes.
    fn skip_quote(&self, at: usize) -> usize {
        let is_table = self.pattern.format.quoting == Quoting::Csv;
        at + usize::from(is_table && self.text[at..].starts_with('"'))
    }

    /// Where `fixed` ends, if it comes next.
    #[inline(always)]
    fn end_of(&self, fixed: &str, mut at: usize) -> Option<usize> {
        let text = self.text.as_bytes();
        for byte in fixed.bytes() {
            if text.get(at) == Some(&byte) {
                at += 1;
            } else if byte == b' ' || byte == b'\t' {
                at = Some(at).filter(|&at| !splits_word(self.text, at))?;
            } else {
                at = self.skip_space(at, byte) + 1;
                text.get(at - 1).filter(|found| found.eq_ignore_ascii_case(&byte))?;
            }
        }
        Some(at)
    }

    #[inline(always)]
    fn skip_space(&self, at: usize, wanted: u8) -> usize {
        let spans_lines = self.pattern.has_text && wanted != b'\n';
        let is_space = |&&byte: &&u8| byte == b' ' || (byte == b'\n' && spans_lines);
        at + self.text.as_bytes()[at..].iter().take(LONGEST_GAP).take_while(is_space).count()
    }

    #[inline(always)]
    fn field(&mut self, field: Field, start: usize, later: &[Piece]) -> bool {
        let (text, names, side) = (&self.text[start..], &self.pattern.names, field == Field::To);
        let (pegs, side) = (self.pegs, usize::from(side));
        let mut take = |length: usize, index: usize| {
            let (value, earlier) = (&text[..length], self.found.pegs[side]);
            match field {
                Field::Disk => self.found.disk = value,
                Field::Step | Field::Ignored => {}
                _ if !earlier.is_empty() && earlier != value => return false,
                _ => (self.found.pegs[side], self.found.known[side]) = (value, index),
            }
            let is_match = self.rest(later, self.skip_quote(start + length));
            if !is_match {
                self.found.pegs[side] = earlier;
            }
            is_match
        };
        let ends: Vec<usize> = match (field, pegs) {
            (Field::Disk | Field::Step, _) => {
                let digits = text.bytes().take(LONGEST_WORD).take_while(u8::is_ascii_digit).count();
                return (1..digits + 1).rev().any(|length| take(length, 0));
            }
            (Field::Ignored, _) => {
                let ends = prefixes(text, LONGEST_GAP, |c| c != '\n');
                return ends.filter(|&end| !splits_word(text, end)).any(|length| take(length, 0));
            }
            (_, Pegs::Known) => {
                let mut starts = names.iter().enumerate().filter_map(|(index, name)| {
                    let start =
                        text.get(..name.len()).filter(|it| it.eq_ignore_ascii_case(name))?;
                    // Of pegs `a` and `A`, each is only itself.
                    (start == name || !names.iter().any(|it| it == start))
                        .then_some((name.len(), index))
                });
                return starts.any(|(length, index)| take(length, index));
            }
            (_, Pegs::AnyWord) => {
                // Arithmetic on pegs can go below zero.
                let sign = usize::from(matches!(text.as_bytes(), [b'-', b'0'..=b'9', ..]));
                let wide = |c| Class::of(c) == Class::Wide;
                let in_word = |c| !Class::of(c).is_symbol() && wide(c) == text.starts_with(wide);
                prefixes(&text[sign..], LONGEST_WORD, in_word).map(|end| sign + end).collect()
            }
            // Quoting can double a name, and add three characters.
            (_, Pegs::AnyText) => {
                // Shortest first, so that the quote which closes a cell is no part of its name.
                let mut ends = prefixes(text, 2 * LONGEST_TEXT + 3, |c| c != '\n');
                return ends.any(|length| take(length, 0));
            }
        };
        ends.into_iter().rev().any(|length| take(length, 0))
    }
}

/// The lengths of the prefixes of `text` that are all `allowed` and do not end in a space.
fn prefixes(text: &str, most: usize, allow: impl Fn(char) -> bool) -> impl Iterator<Item = usize> {
    let within = text.char_indices().take_while(move |&(at, c)| at < most && allow(c));
    within.filter(|&(_, c)| c != ' ').map(|(at, c)| at + c.len_utf8())
}
