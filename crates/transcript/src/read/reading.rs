//! One way of reading a text as moves.

use std::cmp::Reverse;

use super::pattern::Pattern;
use super::scan::{Scanner, WrittenMove};
use crate::format::{Format, Piece};
use crate::quoting::Quoting;

/// Enough to tell a good reading from a bad one.
const MOVES_STUDIED: usize = 255;

/// The templates, the names of the pegs and the numbering of the disks.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(super) patterns: Vec<Pattern>,
    /// Up to three names as they are written, longest first so that `A1` is tried before `A`.
    pub(super) names: Vec<String>,
    pub(super) smallest_disk: u8,
    pub(super) line_by_line: bool,
}

impl Reading {
    pub(super) fn new(formats: impl IntoIterator<Item = Format>, mut names: Vec<String>) -> Self {
        names.sort_by_key(|name| Reverse(name.len()));
        let patterns = formats.into_iter().map(Pattern::new).collect();
        Self { patterns, names, smallest_disk: 1, line_by_line: false }
    }

    /// The templates. There are several when a program words some moves differently.
    pub fn templates(&self) -> Vec<String> {
        self.patterns.iter().map(|pattern| pattern.format.to_string()).collect()
    }

    /// The `--format` flags that ask for these templates, quoted for a shell.
    pub fn as_flags(&self) -> String {
        let flag = |template: &String| format!("--format '{}'", template.replace('\'', r"'\''"));
        self.templates().iter().map(flag).collect::<Vec<_>>().join(" ")
    }

    /// The names of the pegs that the text mentions, in the order of [`WrittenMove::pegs`].
    pub fn peg_names(&self) -> Vec<String> {
        let quoting = self.patterns.first().map_or(Quoting::None, |first| first.format.quoting);
        self.names.iter().map(|name| quoting.undo(name)).collect()
    }

    /// The number that the text gives the smallest disk: 0 or 1.
    pub fn smallest_disk(&self) -> u8 {
        self.smallest_disk
    }

    /// Whether moves usually have a line to themselves, so that one which shares its line may be a
    /// remark about the solution and no part of it.
    pub fn is_line_by_line(&self) -> bool {
        self.line_by_line
    }

    /// In a row of moves joined by a word, such as `<br>`, the last lacks that word. If it does, or
    /// lies beyond the sample, this adds a template without it.
    pub(super) fn allowing_bare_last_move(self, sample: &str) -> Self {
        let mut bare = self.patterns[0].format.clone();
        let mut wider = self.clone();
        if bare.pieces.pop_if(|last| matches!(last, Piece::Text(_))).is_some() {
            wider.patterns.push(Pattern::new(bare));
        }
        if wider.first_moves(sample).len() > self.first_moves(sample).len().min(MOVES_STUDIED - 1) {
            wider
        } else {
            self
        }
    }

    pub(super) fn end_of_first_move(&self, sample: &str) -> usize {
        let mut scanner = Scanner::default();
        scanner.next(sample, sample.len(), self);
        scanner.at
    }

    pub(super) fn first_moves(&self, sample: &str) -> Vec<WrittenMove> {
        let mut scanner = Scanner::default();
        std::iter::from_fn(|| scanner.next(sample, sample.len(), self))
            .take(MOVES_STUDIED)
            .collect()
    }
}
