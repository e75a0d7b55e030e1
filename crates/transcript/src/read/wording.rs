//! Telling which parts of a repeating shape are the pegs and the disk.

use super::column::{Column, commonest, count_within, mostly, peg_names};
use super::cue::{self, Cue};
use super::sample::{self, FEWEST_REPEATS};
use super::shape::Shape;
use super::token::{Class, Token};
use crate::format::{Field, Format, Piece, push_text};

pub(super) const BY_LEGALITY: &str =
    "the text can be read in several ways, and this is the most legal";
const NO_DIRECTION: &str =
    "no known word says which peg is the origin, so the more legal way was taken";
const NO_DISKS: &str =
    "the disks are not numbered from the smallest up, so only the pegs were judged";

/// One way in which a program words its moves.
pub(super) struct Wording {
    pub(super) format: Format,
    pub(super) names: Vec<String>,
    pub(super) records: usize,
    pub(super) pegs: Pegs,
    pub(super) has_ruler: bool,
    pub(super) caveats: Vec<&'static str>,
}

/// Two columns that may be the origin and the destination, with the evidence for it.
#[derive(Clone, Copy)]
pub(super) struct Pegs {
    from: usize,
    to: usize,
    /// How many of the two the text marks, with a word or an arrow.
    pub(super) cues: usize,
    /// Whether the two draw on the same three names.
    pub(super) share_names: bool,
    /// The weight of the text. Shared names outweigh one cue, since a disk can stand before an
    /// arrow, and a cue outweighs a column that varies or that is a single letter or number.
    evidence: usize,
    pub(super) legal: usize,
    /// Whether there are words between the two, and yet nothing says which is the origin.
    is_tie: bool,
}

/// The wording of `shape`, if it is one of moves. If a word besides the pegs takes just two values,
/// as in `Lifting` and `Placing`, each is a wording of its own. A shape that `is_cut` from longer
/// lines has only its cut to say where it ends, so nothing in it may go unexplained.
pub(super) fn wordings(shape: &Shape, is_cut: bool) -> Vec<Wording> {
    let values = |at: usize| shape.iter().map(|(_, record)| record[at].text).collect();
    let columns = (0..).zip(&shape[0].1).map(|(at, &first)| Column::new(first, values(at)));
    let table = Table(columns.collect());
    let pairs = (0..table.0.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let pairs: Vec<Pegs> = pairs.filter_map(|(a, b)| table.pegs(a, b)).collect();
    let best = pairs.iter().rev().max_by_key(|pegs| (pegs.evidence, pegs.legal));
    let Some(&pegs) = best else { return Vec::new() };
    let (names, disk) = (peg_names(&table.moves(pegs.from, pegs.to)), table.disk(&pegs));
    let others = table.others(&pegs).map(|at| &table.0[at]);
    let others = others.filter(|it| disk.is_none_or(|at| it.values != table.0[at].values));
    let unexplained: Vec<_> = others.filter(|it| it.varies && !it.is_counter()).collect();
    let is_word = |it: &&&Column| it.numbers.is_empty() && !names.contains(&it.first.text);
    let two_words = unexplained.iter().filter(is_word).find(|it| commonest(&it.values).len() == 2);
    if let Some(Column { values, .. }) = two_words.filter(|_| !is_cut) {
        let mut words = values.iter();
        let (one, other) = shape.iter().cloned().partition(|_| words.next() == values.first());
        return [one, other].iter().flat_map(|half| wordings(half, false)).collect();
    }
    let has_ruler = disk.is_some_and(|at| table.0[at].is_ruler());
    let in_turn = shape.windows(2).filter(|pair| pair[0].0 + 1 == pair[1].0).count();
    let is_list = unexplained.is_empty() && mostly(in_turn, shape.len() - 1);
    if (is_cut && !unexplained.is_empty()) || !table.is_credible(&pegs, disk, is_list) {
        return Vec::new();
    }
    let prefix = table.prefix(pegs.from).filter(|&word| table.prefix(pegs.to) == Some(word));
    let names = names.iter().map(|name| format!("{}{name}", prefix.unwrap_or(""))).collect();
    let format = table.format(&pegs, disk, prefix.is_some(), is_cut);
    let by_legality = pairs.iter().any(|it| it.evidence == pegs.evidence && it.legal < pegs.legal);
    let is_label =
        |at: usize| table.is_after_disk_word(at) && cue::of_word(table.0[at].first.text).is_none();
    let ignores_disks = disk.is_none() && table.others(&pegs).any(is_label);
    let caveats =
        [(by_legality, BY_LEGALITY), (pegs.is_tie, NO_DIRECTION), (ignores_disks, NO_DISKS)];
    let caveats = caveats.into_iter().filter(|&(holds, _)| holds).map(|(_, text)| text).collect();
    vec![Wording { format, names, records: shape.len(), pegs, has_ruler, caveats }]
}

struct Table<'a>(Vec<Column<'a>>);

impl<'a> Table<'a> {
    fn moves(&self, from: usize, to: usize) -> Vec<(&'a str, &'a str)> {
        self.0[from].values.iter().copied().zip(self.0[to].values.iter().copied()).collect()
    }

    fn others(&self, pegs: &Pegs) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let taken = [pegs.from, pegs.to];
        (0..self.0.len()).filter(move |at| !taken.contains(at))
    }

    /// The fixed text before column `at`, back to the last field or to column `limit`.
    fn before(&self, at: usize, limit: usize) -> Vec<Token<'a>> {
        let is_field = |column: &Column<'_>| column.varies || !column.numbers.is_empty();
        let fixed = self.0[limit..at].rsplit(is_field).next().unwrap_or_default();
        fixed.iter().map(|column| column.first).collect()
    }

    fn cue(&self, at: usize) -> Option<Cue> {
        cue::before_field(&self.before(at, 0))
    }

    fn is_after_disk_word(&self, at: usize) -> bool {
        let last = self.0[..at].iter().rfind(|it| it.first.is_word());
        self.0[at].first.is_word()
            && last.and_then(|it| cue::of_word(it.first.text)) == Some(Cue::Disk)
    }

    /// How many moves are legal, if these columns are the origin and the destination.
    fn legal(&self, from: usize, to: usize) -> usize {
        let moves = self.moves(from, to);
        let names = peg_names(&moves);
        let index = |name| names.iter().position(|&known| known == name);
        let indexed: Vec<_> = moves.iter().map(|&(a, b)| index(a).zip(index(b))).collect();
        // A prompt may have given the first move another shape. The second says what it was.
        let lost = indexed[0].filter(|(a, b)| a != b).map(|(a, b)| (a, 3 - a - b));
        let after_lost = sample::disks_moved([lost].into_iter().chain(indexed.clone())).len();
        sample::disks_moved(indexed.into_iter()).len().max(after_lost.max(1) - 1)
    }

    /// Columns `a` and `b` as the pegs. With no words between them, the first is the origin.
    fn pegs(&self, a: usize, b: usize) -> Option<Pegs> {
        let (left, right) = (&self.0[a], &self.0[b]);
        if left.first.class != right.first.class || !left.first.is_word() {
            return None;
        }
        let between = self.before(b, a + 1);
        let has_arrow = cue::of_arrow(&between).is_some();
        let has_words = between.iter().any(Token::is_word);
        let only_arrow = has_arrow && !has_words;
        let (from, to, cues) = match (self.cue(a), cue::before_field(&between)) {
            (Some(Cue::From), Some(Cue::To)) => (a, b, 2),
            (Some(Cue::To), Some(Cue::From)) => (b, a, 2),
            (Some(Cue::From), Some(Cue::From)) if !has_arrow => (a, b, 1),
            (Some(Cue::To), Some(Cue::To)) if !has_arrow => (a, b, 0),
            (_, Some(Cue::From)) => (b, a, 1),
            (Some(Cue::From), _) | (_, Some(Cue::To)) => (a, b, 1),
            _ => (a, b, 0),
        };
        let is_tie = cues == 0 && has_words;
        let is_reversed = is_tie
            && self.legal(b, a) > self.legal(a, b)
            && sample::is_convincing(self.legal(b, a), left.values.len());
        let (from, to) = if is_reversed { (b, a) } else { (from, to) };
        let moves = self.moves(from, to);
        let names = peg_names(&moves);
        let overlap = left.values.iter().any(|value| right.values.contains(value));
        let within = count_within(&moves, &names);
        let share_names = overlap && names.len() == 3 && mostly(within, moves.len());
        let is_peg = |at: usize| {
            let (column, cue) = (&self.0[at], self.cue(at));
            let is_counted = column.is_counter() || (cue == Some(Cue::Disk) && !only_arrow);
            // The `rod` of `rod A` is no peg, though a base case may call it something else.
            let next = self.0.get(at + 1).map(|next| next.first);
            let has_label =
                next.is_some_and(|it| it.class.is_label() && cue::of_word(it.text).is_none());
            if has_label && column.first.class == Class::Word && commonest(&column.values).len() < 3
            {
                return false;
            }
            let is_other = column.is_ruler() || (is_counted && !share_names);
            // A word that never changes is a peg only where the text says so.
            let last_word = self.0[..at].iter().rfind(|it| it.first.is_word());
            let is_named = last_word.and_then(|it| cue::of_word(it.first.text)).is_some();
            let is_said = (is_named && cue != Some(Cue::Disk))
                || only_arrow
                || (cues > 0 && self.0.len() == 3);
            (column.varies || column.first.class.is_label() || is_said) && (!is_other || cues == 2)
        };
        let legal = self.legal(from, to);
        let looks = [left.varies, right.varies, left.first.class.is_label()].map(usize::from);
        let evidence = 3 * usize::from(share_names) + 2 * cues + looks.iter().sum::<usize>();
        (is_peg(a) && is_peg(b)).then_some(Pegs {
            from,
            to,
            cues,
            share_names,
            evidence,
            legal,
            is_tie,
        })
    }

    /// The column of the disk: one that the text calls so, or that goes 1, 2, 1, 3, or else any small
    /// number that changes. A constant is the disk if it is the size of the tower, a common slip.
    fn disk(&self, pegs: &Pegs) -> Option<usize> {
        let is_minus = |it: &Column| it.first.text == "-" && it.first.after_space;
        let is_negative =
            |at: usize| !self.0[at].first.after_space && self.0[..at].last().is_some_and(is_minus);
        let is_size = |&at: &usize| {
            self.0[at].has_small_numbers() && !self.0[at].is_depth() && !is_negative(at)
        };
        let numbers = || self.others(pegs).filter(is_size);
        let is_suspect = |&at: &usize| {
            let Column { varies, numbers, .. } = &self.0[at];
            let is_size = numbers[0] > 1 && numbers[0] == u64::from((numbers.len() + 1).ilog2());
            if *varies { !self.0[at].is_counter() } else { is_size }
        };
        let named = numbers().find(|&at| self.cue(at) == Some(Cue::Disk));
        let ruler = numbers().find(|&at| self.0[at].is_ruler());
        named.or(ruler).or_else(|| numbers().rfind(is_suspect))
    }

    /// Whether the shape is one of moves, right or wrong, and not of boards or chatter.
    fn is_credible(&self, pegs: &Pegs, disk: Option<usize>, is_list: bool) -> bool {
        let (origin, records) = (&self.0[pegs.from], self.0[0].values.len());
        let mut others = self.others(pegs).map(|at| self.0[at].first);
        let has_words = others.any(|it| it.is_word() && it.class != Class::Number);
        if records < FEWEST_REPEATS {
            // One line such as `Enter 1 to 9` or `Moving 3 disks from A to C` is no solution.
            let is_disk = |at| self.cue(at) == Some(Cue::Disk) || self.0[at].numbers[0] <= 1;
            // It has no more numbers than its disk and its step, or it would be a row of moves.
            let numbers = self.others(pegs).filter(|&at| !self.0[at].numbers.is_empty()).count();
            let is_move = pegs.cues > 0 && pegs.legal > 0 && numbers <= 2;
            return is_move && disk.map_or(!has_words, is_disk);
        }
        let has_ruler = disk.is_some_and(|at| self.0[at].is_ruler());
        let is_list = is_list && (disk.is_none() || has_ruler || pegs.share_names);
        let is_lettered = pegs.share_names && origin.numbers.is_empty();
        let is_by_text = pegs.cues > 0 || is_lettered || (has_ruler && has_words) || is_list;
        is_by_text || sample::is_convincing(pegs.legal, records)
    }

    /// The `Pole` of `Pole1`.
    fn prefix(&self, at: usize) -> Option<&'a str> {
        let (word, number) = (&self.0[at.checked_sub(1)?], self.0[at].first);
        let is_word = matches!(word.first.class, Class::Word | Class::Letter) && !word.varies;
        (is_word && number.class == Class::Number && !number.after_space).then_some(word.first.text)
    }

    /// The template. A cut ends at its last field, since the last of a row lacks the separator.
    fn format(&self, pegs: &Pegs, disk: Option<usize>, has_prefix: bool, is_cut: bool) -> Format {
        let last = if is_cut { pegs.from.max(pegs.to).max(disk.unwrap_or(0)) } else { usize::MAX };
        let mut pieces = Vec::new();
        for (at, column) in (0..=last).zip(&self.0) {
            if column.first.after_space && at > 0 {
                push_text(&mut pieces, " ");
            }
            match at {
                _ if at == pegs.from => pieces.push(Piece::Field(Field::From)),
                _ if at == pegs.to => pieces.push(Piece::Field(Field::To)),
                _ if Some(at) == disk => pieces.push(Piece::Field(Field::Disk)),
                _ if has_prefix && [pegs.from, pegs.to].contains(&(at + 1)) => {}
                // The 15 of `3/15` is constant for one size only.
                _ if column.numbers.iter().max() > Some(&1) => {
                    pieces.push(Piece::Field(Field::Step))
                }
                _ if column.varies => pieces.push(Piece::Field(Field::Ignored)),
                _ => push_text(&mut pieces, column.first.text),
            }
        }
        Format::template(pieces)
    }
}
