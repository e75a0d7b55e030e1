//! Matching one template at one place in the text.

use super::token::{Class, Grain, splits_word, tokens};
use crate::format::{Field, Format, LONGEST_TEXT, Piece};

/// The most text that one `{_}` stands for, and the most white space between two parts.
const LONGEST_GAP: usize = 200;

/// A template, ready for matching. White space is free around every part, and letters outside the
/// fields match in either ASCII case.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    pub(super) format: Format,
    parts: Vec<Part>,
    /// Whether it has fixed text. Without any, a match is weak evidence of a move.
    pub(super) has_text: bool,
    spans_lines: bool,
}

#[derive(Clone, Debug)]
struct Part {
    piece: Piece,
    after_space: bool,
    /// Whether only a line end tells this field from the one before it.
    starts_line: bool,
    /// The tokens of fixed text, for when it is not spelled exactly as in the template.
    tokens: Vec<Part>,
}

/// What may stand for a peg.
#[derive(Clone, Copy)]
pub(super) enum Pegs<'a> {
    Known(&'a [String]),
    AnyWord,
    AnyText,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Match<'t> {
    pub(super) disk: &'t str,
    pub(super) from: &'t str,
    pub(super) to: &'t str,
    pub(super) end: usize,
}

impl Pattern {
    pub(super) fn new(format: Format) -> Self {
        let mut parts = Vec::new();
        let (mut after_space, mut starts_line, mut spans_lines) = (false, false, false);
        for piece in &format.pieces {
            let Piece::Text(text) = piece else {
                parts.push(Part {
                    piece: piece.clone(),
                    after_space,
                    starts_line,
                    tokens: Vec::new(),
                });
                (after_space, starts_line) = (false, false);
                continue;
            };
            let fixed = |text: &str, after_space, tokens| Part {
                piece: Piece::Text(text.to_owned()),
                after_space,
                starts_line: false,
                tokens,
            };
            let each = tokens(text.trim(), Grain::Words).into_iter();
            let each: Vec<_> =
                each.map(|token| fixed(token.text, token.after_space, Vec::new())).collect();
            if !each.is_empty() {
                parts.push(fixed(text.trim(), text.starts_with(char::is_whitespace), each));
            }
            after_space = text.ends_with(char::is_whitespace);
            starts_line = text.contains('\n') && text.trim().is_empty();
            spans_lines |= starts_line;
        }
        let has_text = parts.iter().any(|part| matches!(part.piece, Piece::Text(_)));
        // Bare fields keep to one line, or a count above `1 3` would pair up with the 1.
        Self { format, parts, has_text, spans_lines: spans_lines || has_text }
    }

    pub(super) fn starts_anywhere(&self) -> bool {
        matches!(self.parts[0].piece, Piece::Field(Field::Ignored))
    }

    /// Offers `accept` each way in which the pattern matches at `start`, until it takes one.
    pub(super) fn find_at<'t>(
        &self,
        text: &'t str,
        start: usize,
        pegs: Pegs<'_>,
        accept: impl FnMut(&Match<'t>) -> bool,
    ) -> Option<Match<'t>> {
        // Fixed text may be glued to a prompt, but a field starts where a word does.
        if matches!(self.parts[0].piece, Piece::Field(_)) && splits_word(text, start) {
            return None;
        }
        let mut search = Search { pattern: self, text, pegs, accept, steps: 0 };
        search.rest(0, Match { end: start, ..Match::default() })
    }
}

/// A backtracking search, with a budget so that no template can make it hang.
struct Search<'a, 't, F> {
    pattern: &'a Pattern,
    text: &'t str,
    pegs: Pegs<'a>,
    accept: F,
    steps: usize,
}

impl<'t, F: FnMut(&Match<'t>) -> bool> Search<'_, 't, F> {
    /// Matches the parts from `index` on, after `so_far`.
    fn rest(&mut self, mut index: usize, mut so_far: Match<'t>) -> Option<Match<'t>> {
        self.steps += 1;
        let budget = if matches!(self.pegs, Pegs::AnyText) { 1 << 22 } else { 1 << 10 };
        if self.steps > budget {
            return None;
        }
        while let Some(part) = self.pattern.parts.get(index) {
            let start = if index == 0 { so_far.end } else { self.skip_space(so_far.end, part)? };
            index += 1;
            let exactly =
                |expected: &str| is_at(self.text, start, expected).then(|| start + expected.len());
            so_far.end = match &part.piece {
                Piece::Text(text) => exactly(text).or_else(|| self.loosely(start, &part.tokens))?,
                Piece::Field(Field::From) if !so_far.from.is_empty() => exactly(so_far.from)?,
                Piece::Field(Field::To) if !so_far.to.is_empty() => exactly(so_far.to)?,
                Piece::Field(field) => return self.field(*field, start, index, so_far),
            };
        }
        (!splits_word(self.text, so_far.end) && (self.accept)(&so_far)).then_some(so_far)
    }

    /// Where `tokens` end, if they come next in any case and with any spacing.
    fn loosely(&self, start: usize, tokens: &[Part]) -> Option<usize> {
        tokens.iter().try_fold(start, |at, token| {
            let Piece::Text(expected) = &token.piece else { return None };
            let at = if at == start { at } else { self.skip_space(at, token)? };
            let found = self.text.as_bytes().get(at..at + expected.len())?;
            found.eq_ignore_ascii_case(expected.as_bytes()).then(|| at + expected.len())
        })
    }

    #[inline(always)]
    fn skip_space(&self, at: usize, before: &Part) -> Option<usize> {
        // The spacing is nearly always just as in the template.
        match self.text.as_bytes()[at..] {
            [b' ', b'!'..=u8::MAX, ..] if !before.starts_line => Some(at + 1),
            [b'!'..=u8::MAX, ..] if !before.after_space => Some(at),
            _ => self.skip_any_space(at, before),
        }
    }

    fn skip_any_space(&self, at: usize, before: &Part) -> Option<usize> {
        let is_space = |&&byte: &&u8| byte == b' ' || (byte == b'\n' && self.pattern.spans_lines);
        let spaces = self.text.as_bytes()[at..].iter().take(LONGEST_GAP).take_while(is_space);
        match spaces.count() {
            0 if before.after_space && splits_word(self.text, at) => None,
            spaces if before.starts_line && !self.text[at..at + spaces].contains('\n') => None,
            spaces => Some(at + spaces),
        }
    }

    /// Tries each value that `field` could have at `start`, followed by the parts from `next` on.
    fn field(
        &mut self,
        field: Field,
        start: usize,
        next: usize,
        so_far: Match<'t>,
    ) -> Option<Match<'t>> {
        let (text, pegs) = (&self.text[start..], self.pegs);
        let mut take = |length: usize| {
            let mut found = Match { end: start + length, ..so_far };
            match field {
                Field::Disk => found.disk = &text[..length],
                Field::From => found.from = &text[..length],
                Field::To => found.to = &text[..length],
                Field::Step | Field::Ignored => {}
            }
            self.rest(next, found)
        };
        match (field, pegs) {
            (Field::Disk | Field::Step, _) => {
                let digits = text.bytes().take(20).take_while(u8::is_ascii_digit).count();
                (1..=digits).rev().find_map(take)
            }
            (Field::Ignored, _) => {
                let ends = prefixes(text, LONGEST_GAP, |c| c != '\n');
                ends.filter(|&end| !splits_word(text, end)).find_map(take)
            }
            (_, Pegs::Known(names)) => {
                for name in names {
                    if is_at(text, 0, name)
                        && let found @ Some(_) = take(name.len())
                    {
                        return found;
                    }
                }
                None
            }
            (_, Pegs::AnyWord) => {
                let wide = |c| Class::of(c) == Class::Wide;
                let starts_wide = text.starts_with(wide);
                let in_word = move |c| !Class::of(c).is_symbol() && wide(c) == starts_wide;
                let ends: Vec<usize> = prefixes(text, 40, in_word).collect();
                ends.into_iter().rev().find_map(take)
            }
            (_, Pegs::AnyText) => {
                prefixes(text, 2 * LONGEST_TEXT + 3, |c| c != '\n').find_map(take)
            }
        }
    }
}

/// Whether `text` has `expected` at `at`. For a few bytes, a loop beats the call to `memcmp`.
#[inline(always)]
pub(super) fn is_at(text: &str, at: usize, expected: &str) -> bool {
    let found = &text.as_bytes()[at..];
    found.len() >= expected.len() && found.iter().zip(expected.as_bytes()).all(|(a, b)| a == b)
}

/// The lengths of the prefixes of `text` that are all `allowed` and do not end in a space.
fn prefixes(
    text: &str,
    longest: usize,
    allowed: impl Fn(char) -> bool,
) -> impl Iterator<Item = usize> {
    let within = text.char_indices().take_while(move |&(at, c)| at < longest && allowed(c));
    within.filter(|&(_, c)| c != ' ').map(|(at, c)| at + c.len_utf8())
}
