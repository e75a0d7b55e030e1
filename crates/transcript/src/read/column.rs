//! The values that one place in a repeating shape takes, and what they look like.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::fit::mostly;
use super::token::Class;

#[derive(Clone, Debug)]
pub(super) struct Column {
    pub(super) values: Vec<String>,
    pub(super) class: Class,
    pub(super) after_space: bool,
}

impl Column {
    pub(super) fn varies(&self) -> bool {
        self.values.iter().any(|value| !value.eq_ignore_ascii_case(&self.values[0]))
    }

    fn numbers(&self) -> Option<Vec<u64>> {
        self.values.iter().map(|value| value.parse().ok()).collect()
    }

    /// Counts up or down by one, as the number of a move does.
    pub(super) fn is_counter(&self) -> bool {
        self.numbers().is_some_and(|numbers| {
            let steps = |by: i64| {
                numbers.windows(2).filter(|pair| pair[1].wrapping_sub(pair[0]) as i64 == by).count()
            };
            // Each of two shapes that take turns counts by two.
            numbers.len() >= 3
                && ([1, 2].into_iter().any(|by| mostly(steps(by), numbers.len() - 1))
                    || steps(-1) == numbers.len() - 1)
        })
    }

    /// Has its smallest number at every other place, as the disks 1, 2, 1, 3, 1, 2, 1 do.
    pub(super) fn is_ruler(&self) -> bool {
        self.numbers().is_some_and(|numbers| {
            let smallest = numbers.iter().min();
            let marks: Vec<bool> = numbers.iter().map(|number| Some(number) == smallest).collect();
            let turns = marks.windows(2).filter(|pair| pair[0] != pair[1]).count();
            numbers.len() >= 3 && 5 * turns > 4 * (numbers.len() - 1)
        })
    }

    pub(super) fn may_hold_disks(&self) -> bool {
        let small =
            |numbers: Vec<u64>| mostly(numbers.iter().filter(|&&n| n <= 64).count(), numbers.len());
        self.varies() && !self.is_counter() && self.numbers().is_some_and(small)
    }

    pub(super) fn may_hold_pegs(&self) -> bool {
        // The smallest disk visits the pegs in turn, so pegs can count up for a while.
        let counts_on = self.is_counter() && (self.values.len() == 3 || self.distinct() > 3);
        self.varies() && !counts_on && !self.is_ruler()
    }

    fn distinct(&self) -> usize {
        commonest(self.values.iter().map(String::as_str)).len()
    }

    /// Allows for the odd move to a peg that does not exist.
    pub(super) fn is_drawn_from(&self, names: &[String]) -> bool {
        7 * self.values.iter().filter(|value| !names.contains(value)).count() <= self.values.len()
    }

    /// The names of the pegs, if the two columns hold the same three and seldom the same at once.
    pub(super) fn pegs_shared_with(&self, other: &Self) -> Option<Vec<String>> {
        let counts = commonest(self.values.iter().chain(&other.values).map(String::as_str));
        let names: Vec<String> = counts.iter().take(3).map(|&(name, _)| name.to_owned()).collect();
        let differing = self.values.iter().zip(&other.values).filter(|(a, b)| a != b).count();
        let overlap = self.values.iter().any(|value| other.values.contains(value));
        let drawn = self.is_drawn_from(&names) && other.is_drawn_from(&names);
        (names.len() == 3 && overlap && drawn && 2 * differing >= self.values.len())
            .then_some(names)
    }

    /// This column joined to the next, if the two are the letters of one name.
    pub(super) fn one_name_with(&self, next: &Self) -> Option<Self> {
        let glued = !next.after_space && self.class == next.class && self.class != Class::Digit;
        let values = self.values.iter().zip(&next.values).map(|(a, b)| format!("{a}{b}"));
        let joined = (glued && self.varies() && next.varies())
            .then(|| Self { values: values.collect(), ..*self })?;
        (joined.distinct() <= self.distinct().max(next.distinct())).then_some(joined)
    }
}

/// Each value with its count, commonest first.
pub(super) fn commonest<'a>(values: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}
