//! Walking through text: finding the moves, and keeping account of everything else.

use std::collections::HashMap;

use super::pattern::{Match, Pegs, is_at};
use super::reading::Reading;

use super::token::{Class, splits_word};

const MOST_BYTES_BETWEEN_MOVES: usize = 1 << 20;
const MOST_BYTES_SKIPPED: usize = 256 << 20;
const MOST_LINES_SEEN: usize = 512;
const LONGEST_LINE_SEEN: usize = 200;

/// A move as the text gives it, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WrittenMove {
    /// The line on which it starts, counted from 1.
    pub line: u64,
    /// The disk as it is numbered in the text, if it is.
    pub disk: Option<u64>,
    /// Its two pegs, from and to, as indexes into [`Reading::peg_names`]; or else the name that it
    /// gives to a fourth peg.
    pub pegs: Result<(usize, usize), String>,
    /// Whether there are other words on its line.
    pub shares_line: bool,
    /// Whether some of those words come before it.
    pub follows_words: bool,
    /// The line of the last unread word since the previous move, if there is one.
    pub unread_line: Option<u64>,
}

/// The text that held no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Lines that are not blank and hold no part of a move.
    pub lines: u64,
    /// The latest line whose unread part names pegs as a move would.
    pub lookalike_line: Option<u64>,
}

#[derive(Default)]
pub(super) struct Scanner {
    pub(super) at: usize,
    lines_before: u64,
    line: LineSoFar,
    /// Lines that were one move and nothing else. Unless it numbers them, a solution has few.
    seen: HashMap<String, WrittenMove>,
    unread_line: Option<u64>,
    bytes_since_move: usize,
    bytes_skipped: usize,
    pub(super) skipped: Skipped,
}

#[derive(Default)]
struct LineSoFar {
    moves: u64,
    has_text: bool,
    has_words: bool,
    unread_pegs: u64,
}

impl Scanner {
    /// The next move that starts before `limit`.
    pub(super) fn next(
        &mut self,
        text: &str,
        limit: usize,
        reading: &Reading,
    ) -> Option<WrittenMove> {
        while self.at < limit {
            let next = text[self.at..].chars().next()?;
            if next == '\n' {
                self.end_line();
            } else if next != ' ' {
                let line = self.short_line(text);
                if let Some((line, written)) = line.and_then(|line| self.seen.get_key_value(line)) {
                    return Some(self.advance(line.len(), written.clone()));
                } else if let Some(found) = self.known_move(text, reading) {
                    let line = line.filter(|line| self.at + line.len() == found.end);
                    let written = self.take(text, &found, reading);
                    self.seen.extend(line.map(|line| (line.to_owned(), written.clone())));
                    return Some(written);
                } else if let Some(found) = self.move_to_fourth_peg(text, reading) {
                    return Some(self.take(text, &found, reading));
                }
                self.pass_over(text, next, reading);
            }
            self.at += next.len_utf8();
            self.bytes_since_move += next.len_utf8();
        }
        if self.at == text.len() && self.line.has_text {
            self.end_line();
        }
        None
    }

    pub(super) fn check_limits(&self) -> Result<(), String> {
        if self.bytes_since_move > MOST_BYTES_BETWEEN_MOVES {
            let line = self.lines_before + 1;
            Err(format!("no move in 1 MiB of text up to line {line}, which is the limit"))
        } else if self.bytes_skipped > MOST_BYTES_SKIPPED {
            Err("the input has more than 256 MiB of text besides its moves, which is the limit"
                .into())
        } else {
            Ok(())
        }
    }

    /// Gives up the scanned text and returns its length. One character stays, to show whether the
    /// next one starts a word.
    pub(super) fn release(&mut self, text: &str) -> usize {
        let done = text[..self.at].char_indices().next_back().map_or(0, |(at, _)| at);
        self.at -= done;
        done
    }

    /// The line that starts here, if it is worth looking for among those seen.
    fn short_line<'t>(&self, text: &'t str) -> Option<&'t str> {
        if self.line.has_text || self.seen.len() >= MOST_LINES_SEEN {
            return None;
        }
        let length = text.as_bytes()[self.at..]
            .iter()
            .take(LONGEST_LINE_SEEN)
            .position(|&byte| byte == b'\n')?;
        Some(text[self.at..self.at + length].trim_end_matches([' ', '.']))
    }

    fn known_move<'t>(&self, text: &'t str, reading: &Reading) -> Option<Match<'t>> {
        let pegs = Pegs::Known(&reading.names);
        // A leading `{_}` that failed at the start of these words has tried the later places too.
        let is_mid_text = self.unread_line == Some(self.lines_before + 1);
        let mut patterns =
            reading.patterns.iter().filter(|pattern| !(is_mid_text && pattern.starts_anywhere()));
        patterns.find_map(|pattern| pattern.find_at(text, self.at, pegs, |_| true))
    }

    /// A move between a known peg and an unknown one. To tell it from chatter, it must fill its line
    /// or stand in a row of moves.
    fn move_to_fourth_peg<'t>(&self, text: &'t str, reading: &Reading) -> Option<Match<'t>> {
        let in_row = self.line.moves >= 2;
        if self.line.has_words && !in_row {
            return None;
        }
        let is_known = |name: &str| reading.names.iter().any(|known| known == name);
        let is_number = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
        reading.patterns.iter().find_map(|pattern| {
            pattern.find_at(text, self.at, Pegs::AnyWord, |found| {
                is_known(found.from) != is_known(found.to)
                    && (pattern.has_text || is_number(found.from) == is_number(found.to))
                    && (in_row || ends_line(text, found.end))
            })
        })
    }

    fn take(&mut self, text: &str, found: &Match<'_>, reading: &Reading) -> WrittenMove {
        let index = |name: &str| {
            let is_name = |known: &String| known.len() == name.len() && is_at(name, 0, known);
            reading.names.iter().position(is_name).ok_or_else(|| name.to_owned())
        };
        let written = WrittenMove {
            line: 0,
            disk: (!found.disk.is_empty()).then(|| found.disk.parse().unwrap_or(u64::MAX)),
            pegs: index(found.from).and_then(|from| Ok((from, index(found.to)?))),
            shares_line: self.line.has_words || !ends_line(text, found.end),
            follows_words: self.line.has_words && self.line.moves == 0,
            unread_line: None,
        };
        let line_ends = text[self.at..found.end].bytes().filter(|&byte| byte == b'\n').count();
        let written = self.advance(found.end - self.at, written);
        self.lines_before += line_ends as u64;
        written
    }

    /// Steps over a move, and fills in where it stands.
    fn advance(&mut self, length: usize, written: WrittenMove) -> WrittenMove {
        self.at += length;
        self.line.moves += 1;
        (self.line.has_text, self.line.has_words) = (true, true);
        self.bytes_skipped += std::mem::take(&mut self.bytes_since_move);
        WrittenMove { line: self.lines_before + 1, unread_line: self.unread_line.take(), ..written }
    }

    fn pass_over(&mut self, text: &str, next: char, reading: &Reading) {
        self.line.has_text = true;
        if !Class::of(next).is_symbol() {
            self.line.has_words = true;
            self.unread_line = Some(self.lines_before + 1);
        }
        let names_peg =
            |name: &String| is_at(text, self.at, name) && !splits_word(text, self.at + name.len());
        if reading.names.iter().any(names_peg) && !splits_word(text, self.at) {
            self.line.unread_pegs += 1;
            if self.line.unread_pegs + self.line.moves >= 2 {
                self.skipped.lookalike_line = Some(self.lines_before + 1);
            }
        }
    }

    fn end_line(&mut self) {
        let line = std::mem::take(&mut self.line);
        self.skipped.lines += u64::from(line.has_text && line.moves == 0);
        self.lines_before += 1;
    }
}

/// Whether only punctuation follows `at` on its line.
#[inline]
fn ends_line(text: &str, at: usize) -> bool {
    text[at..].chars().take(200).take_while(|&c| c != '\n').all(|c| Class::of(c).is_symbol())
}
