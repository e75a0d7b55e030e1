//! The values that one place in a repeating shape takes, and what they look like.

use std::cmp::Reverse;

use super::token::{Class, Token};

/// The largest number that a disk can have.
const MOST_DISKS: u64 = 64;

pub(super) struct Column<'a> {
    /// The token in the first record.
    pub(super) first: Token<'a>,
    pub(super) values: Vec<&'a str>,
    pub(super) varies: bool,
    /// Empty unless the values are numbers.
    pub(super) numbers: Vec<u64>,
}

impl<'a> Column<'a> {
    pub(super) fn new(records: &[Vec<Token<'a>>], at: usize) -> Self {
        let first = records[0][at];
        let values: Vec<_> = records.iter().map(|record| record[at].text).collect();
        let varies = values.iter().any(|value| !value.eq_ignore_ascii_case(first.text));
        let numbers = values.iter().map(|value| value.parse().unwrap_or(u64::MAX));
        let numbers = if first.class == Class::Number { numbers.collect() } else { Vec::new() };
        Self { first, values, varies, numbers }
    }

    /// Keeps rising or keeps falling, as the number of a move does.
    pub(super) fn is_counter(&self) -> bool {
        let steps = self.numbers.len().saturating_sub(1);
        let rises = self.numbers.windows(2).filter(|pair| pair[0] < pair[1]).count();
        let falls = self.numbers.windows(2).filter(|pair| pair[0] > pair[1]).count();
        steps >= 2 && mostly(rises.max(falls), steps)
    }

    /// Goes 1, 2, 1, 3, 1, 2, 1, as disks do.
    pub(super) fn is_ruler(&self) -> bool {
        let least = self.numbers.iter().min();
        let rest: Vec<u64> = self.numbers.iter().copied().filter(|n| Some(n) != least).collect();
        let is_nested = rest.len() < 3 || alternates(&rest, rest.iter().min());
        alternates(&self.numbers, least) && is_nested
    }

    /// Has small numbers that do not go 3, 2, 3, 1, 3, 2, 3, as the depth of the recursion does.
    pub(super) fn may_be_disks(&self) -> bool {
        let is_depth = alternates(&self.numbers, self.numbers.iter().max());
        let small = self.numbers.iter().filter(|&&n| n <= MOST_DISKS).count();
        mostly(small, self.values.len()) && (!is_depth || self.is_ruler())
    }
}

fn alternates(numbers: &[u64], mark: Option<&u64>) -> bool {
    let turns = |pair: &&[u64]| (Some(&pair[0]) == mark) != (Some(&pair[1]) == mark);
    numbers.len() >= 3 && mostly(numbers.windows(2).filter(turns).count(), numbers.len() - 1)
}

/// The share that counts as a habit. It lets one fault through among the 7 moves of 3 disks.
pub(super) fn mostly(part: usize, whole: usize) -> bool {
    4 * part >= 3 * whole
}

/// Each value with its count: commonest first, and then in order of appearance.
pub(super) fn commonest<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts: Vec<(T, usize)> = Vec::new();
    for value in values {
        match counts.iter_mut().find(|(seen, _)| *seen == value) {
            Some((_, count)) => *count += 1,
            None => counts.push((value, 1)),
        }
    }
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// The three names that the moves are about. Where a broken program has no such three, they are
/// those of its first move and the target of its middle one, which is the largest disk's.
pub(super) fn peg_names<'a>(moves: &[(&'a str, &'a str)]) -> Vec<&'a str> {
    let counts = commonest(moves.iter().flat_map(|&(from, to)| [from, to]));
    let mut ranked: Vec<&str> = counts.iter().map(|&(name, _)| name).collect();
    if !mostly(count_within(moves, &ranked[..ranked.len().min(3)]), moves.len()) {
        ranked.splice(..0, [moves[0].0, moves[0].1, moves[moves.len() / 2].1]);
    }
    let mut names: Vec<&str> = Vec::new();
    for name in ranked {
        // `Left` is `left`, unless it takes both to make three pegs.
        let is_known = |known: &&str| counts.len() > 3 && known.eq_ignore_ascii_case(name);
        if names.len() < 3 && !names.iter().any(is_known) {
            names.push(name);
        }
    }
    names
}

/// How many moves go from one of `names` to another.
pub(super) fn count_within(moves: &[(&str, &str)], names: &[&str]) -> usize {
    moves.iter().filter(|(a, b)| a != b && names.contains(a) && names.contains(b)).count()
}
