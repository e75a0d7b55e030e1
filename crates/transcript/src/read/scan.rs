//! Walking through text: finding the moves, and keeping account of everything else.

use super::lookalike::{self, Lookalike};
use super::pattern::{Match, Pattern, Pegs};
use super::reading::Reading;
use super::token::Class;
use crate::format::{Field, Piece};

const MOST_BYTES_BETWEEN_MOVES: usize = 1 << 20;
const MOST_BYTES_SKIPPED: usize = 256 << 20;
/// Unread text that is longer than this is a paragraph or a drawing, and no stray move.
const LONGEST_LOOKALIKE: usize = 400;
/// How many lookalikes are kept from before the latest move: a few for each move that is studied.
const MOST_LOOKALIKES: usize = 1024;
const PROMPT_ENDS: [char; 4] = [':', '?', '：', '？'];

/// A move as the text gives it, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenMove {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The disk as it is numbered in the text, if it is.
    pub disk: Option<u64>,
    /// Its two pegs, from and to, as indexes into [`Reading::peg_names`] (or, for a second solution
    /// with names of its own, [`Reading::peg_names_in`]); or else the name that it gives to a fourth peg.
    pub pegs: Result<(usize, usize), String>,
    /// Whether there are other words on its line.
    pub shares_line: bool,
    /// Whether some of those words come before it.
    pub follows_words: bool,
    /// The line of the last unread word since the previous move, if there is one.
    pub unread_line: Option<u64>,
    /// Its wording, as an index into [`Reading::templates`].
    pub template: usize,
    /// Whether it may be only a part of a sentence, as in `Solving A -> C`.
    pub(super) is_in_sentence: bool,
}

/// The text that held no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Lines that are not blank and hold no part of a move.
    pub lines: u64,
    /// The latest line whose unread part looks like a move.
    pub lookalike_line: Option<u64>,
    /// How many such lines there have been.
    pub lookalikes: u64,
}

#[derive(Default)]
pub(super) struct Scanner {
    at: usize,
    lines_before: u64,
    line_has_text: bool,
    line_has_move: bool,
    has_moved: bool,
    /// Where the unread words since the last move or line end start.
    unread_start: Option<usize>,
    unread_line: Option<u64>,
    bytes_since_move: usize,
    bytes_skipped: usize,
    pub(super) skipped: Skipped,
    pub(super) lookalikes: Vec<Lookalike>,
}

impl Scanner {
    /// The next move that starts before `end`.
    #[inline]
    pub(super) fn next(&mut self, text: &str, end: usize, how: &Reading) -> Option<WrittenMove> {
        while self.at < end {
            let next = text[self.at..].chars().next()?;
            if next == '\n' {
                self.end_line(text, how);
            } else if next != ' ' {
                for (template, pattern) in how.patterns.iter().enumerate() {
                    if let Some(found) = self.known_move(text, pattern, how.line_by_line) {
                        return Some(self.take(text, &found, template, how));
                    }
                }
                for (template, pattern) in how.patterns.iter().enumerate() {
                    if let Some(found) = self.with_fourth_peg(text, pattern, how.line_by_line) {
                        let name = found.pegs.iter().find(|&&it| !pattern.has_peg(it))?;
                        let written = self.take(text, &found, template, how);
                        return Some(WrittenMove { pegs: Err((*name).to_owned()), ..written });
                    }
                }
                self.line_has_text = true;
                if !Class::of(next).is_symbol() {
                    self.unread_start.get_or_insert(self.at);
                    self.unread_line = Some(self.lines_before + 1);
                }
            }
            self.at += next.len_utf8();
            self.bytes_since_move += next.len_utf8();
        }
        if self.at == text.len() && self.line_has_text {
            self.end_line(text, how);
        }
        None
    }

    pub(super) fn check_limits(&self) -> Result<(), String> {
        if self.bytes_since_move > MOST_BYTES_BETWEEN_MOVES {
            let line = self.lines_before + 1;
            Err(format!("no move in 1 MiB of text up to line {line}, which is the limit"))
        } else if self.bytes_skipped > MOST_BYTES_SKIPPED {
            Err("the input has over 256 MiB of text besides its moves, which is the limit".into())
        } else {
            Ok(())
        }
    }

    /// Gives up the scanned text and returns its length. Enough stays to judge the unread words.
    pub(super) fn release(&mut self, text: &str) -> usize {
        let kept = self.at.saturating_sub(LONGEST_LOOKALIKE);
        let done = (0..=kept).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        self.at -= done;
        self.unread_start = self.unread_start.map(|start| start.saturating_sub(done));
        done
    }

    /// A match is a move wherever it stands, with one exception. Where moves have lines to
    /// themselves, a terse template also fits sentences and boards, so its match must start its
    /// line, follow a label such as `Step 3:`, or follow the opening prompt.
    #[inline(always)]
    fn known_move<'t>(&self, text: &'t str, pattern: &Pattern, by_line: bool) -> Option<Match<'t>> {
        // A leading `{_}` that failed at the start of these words has tried the later places too.
        if self.unread_start.is_some() && pattern.format.pieces[0] == Piece::Field(Field::Ignored) {
            return None;
        }
        let loosely = || pattern.find_at(text, self.at, Pegs::Known, |_| true);
        let found = pattern.find_exactly(text, self.at).or_else(loosely)?;
        let is_placed = || match (self.unread_start, pattern.has_text) {
            (None, true) => true,
            (None, false) => ends_line(text, found.end) && !self.line_has_move,
            (Some(_), true) if !self.follows_word(text) => true,
            (Some(_), _) => !self.has_moved && ends_line(text, found.end),
        };
        (!by_line || !pattern.is_terse || is_placed()).then_some(found)
    }

    fn follows_word(&self, text: &str) -> bool {
        text[..self.at].trim_end_matches([' ', '(']).ends_with(char::is_alphanumeric)
    }

    /// To tell it from chatter, such a move must fill its line or stand in a row of moves, and a
    /// terse one must have names of the same kind as the pegs.
    #[inline(never)]
    fn with_fourth_peg<'t>(&self, text: &'t str, of: &Pattern, by_line: bool) -> Option<Match<'t>> {
        let in_row = self.line_has_move && !by_line;
        let is_first = !self.has_moved && text[..self.at].ends_with(": ");
        if (self.line_has_move || self.unread_start.is_some()) && !in_row && !is_first {
            return None;
        }
        let is_known = |name: &&str| of.has_peg(name);
        let is_kind =
            |name: &&str| of.names.iter().any(|peg| Class::of_text(peg) == Class::of_text(name));
        let is_label = |name: &&str| Class::of_text(name).is_label();
        of.find_at(text, self.at, Pegs::AnyWord, |&Match { pegs, end, .. }| {
            let has_pegs = pegs.iter().any(is_known) || pegs.iter().all(is_label);
            let fits = !of.is_terse || (has_pegs && pegs.iter().all(is_kind));
            fits && !pegs.iter().all(is_known) && (in_row || ends_line(text, end))
        })
    }

    /// Steps over a move, and says where it stands.
    #[inline(always)]
    fn take(&mut self, text: &str, found: &Match, template: usize, how: &Reading) -> WrittenMove {
        let follows_words = self.unread_start.is_some() && !self.line_has_move;
        let follows_prompt = || text[..self.at].trim_end().ends_with(PROMPT_ENDS);
        let written = WrittenMove {
            line: self.lines_before + 1,
            disk: (!found.disk.is_empty()).then(|| found.disk.parse().unwrap_or(u64::MAX)),
            pegs: Ok(found.known.into()),
            shares_line: follows_words || self.line_has_move || !ends_line(text, found.end),
            follows_words,
            unread_line: self.unread_line.take(),
            template,
            is_in_sentence: follows_words && found.disk.is_empty() && !follows_prompt(),
        };
        self.end_unread(text, how);
        self.lookalikes.truncate(MOST_LOOKALIKES);
        self.lines_before += found.line_ends;
        (self.at, self.has_moved) = (found.end, true);
        (self.line_has_text, self.line_has_move) = (true, true);
        self.bytes_skipped += std::mem::take(&mut self.bytes_since_move);
        written
    }

    #[inline(always)]
    fn end_unread(&mut self, text: &str, how: &Reading) {
        if let Some(start) = self.unread_start.take()
            && let Some(first) =
                how.patterns.first().filter(|_| self.at - start < LONGEST_LOOKALIKE)
            && let Some(found) =
                lookalike::find(&text[start..self.at], self.lines_before + 1, first)
        {
            self.skipped.lookalikes += 1;
            self.skipped.lookalike_line = Some(found.line);
            self.lookalikes.push(found);
        }
    }

    #[inline(always)]
    fn end_line(&mut self, text: &str, how: &Reading) {
        self.end_unread(text, how);
        self.skipped.lines += u64::from(self.line_has_text && !self.line_has_move);
        (self.line_has_text, self.line_has_move) = (false, false);
        self.lines_before += 1;
    }
}

/// Whether only punctuation follows `at` on its line.
#[inline]
fn ends_line(text: &str, at: usize) -> bool {
    let mut rest = text[at..].chars().take(LONGEST_LOOKALIKE).take_while(|&c| c != '\n');
    text.as_bytes().get(at) == Some(&b'\n') || rest.all(|c| Class::of(c).is_symbol())
}
