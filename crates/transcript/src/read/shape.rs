//! Finding the shapes that repeat in a text, and the parts of them that vary.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::column::{Column, commonest};
use super::token::{Class, Grain, Token, tokens};
use crate::format::{Field, Format, Piece, push_text};

/// The most tokens in one move, the most words in one that has no line to itself, and the most
/// repeats that are studied.
const LONGEST_RECORD: usize = 120;
const LONGEST_PERIOD: usize = 24;
const MOST_RECORDS: usize = 2000;

/// Records with the same punctuation and the same kinds of word, lined up in columns.
#[derive(Clone, Debug)]
pub(super) struct Shape {
    columns: Vec<Column>,
    /// The columns that hold peg names: two, or three if the spare is mentioned too.
    pub(super) peg_columns: Vec<usize>,
    pub(super) names: Vec<String>,
}

/// The shapes that whole lines have, commonest first.
pub(super) fn of_lines(sample: &str, grain: Grain) -> Vec<Shape> {
    let lines: Vec<_> = sample.lines().take(MOST_RECORDS).map(|line| tokens(line, grain)).collect();
    shapes(lines.iter().map(Vec::as_slice))
}

/// The shapes of moves that ignore line ends. For each period at which the words might repeat,
/// shortest first, the text is cut at each place where a move could start.
pub(super) fn of_flowing_text(sample: &str, grain: Grain) -> impl Iterator<Item = Vec<Shape>> {
    let tokens = tokens(sample, grain);
    let is_word = |&at: &usize| !tokens[at].class.is_symbol();
    let words: Vec<usize> = (0..tokens.len()).filter(is_word).take(MOST_RECORDS).collect();
    (2..=LONGEST_PERIOD).map(move |period| {
        let cut = |phase: usize| {
            let records = words.get(phase..).unwrap_or_default().chunks_exact(period);
            shapes(records.map(|record| &tokens[record[0]..=record[period - 1]]))
        };
        // Every fourth move of a solution is itself a solution, so a period of several moves must
        // not pass for one. It gives itself away by other words that vary, or by repeating seldom.
        let is_one_move = |shape: &Shape| {
            shape.varies_in_two_pegs_alone() && (shape.records() >= 6 || period <= 4)
        };
        let fills_text = |shape: &Shape| 3 * period * shape.records() >= words.len();
        (0..period).flat_map(cut).filter(is_one_move).filter(fills_text).collect()
    })
}

fn shapes<'a>(records: impl Iterator<Item = &'a [Token<'a>]>) -> Vec<Shape> {
    let mut groups: BTreeMap<Vec<Class>, Vec<&[Token<'_>]>> = BTreeMap::new();
    for record in records {
        // Brackets, commas and indentation at the edges differ between moves of one list.
        let is_word = |token: &Token<'_>| !token.class.is_symbol();
        if let (Some(first), Some(last)) =
            (record.iter().position(is_word), record.iter().rposition(is_word))
            && last - first < LONGEST_RECORD
        {
            let record = &record[first..=last];
            groups
                .entry(record.iter().map(|token| token.class).collect())
                .or_default()
                .push(record);
        }
    }
    let mut shapes: Vec<Shape> = groups.into_values().filter_map(Shape::new).collect();
    shapes.sort_by_key(|shape| Reverse(shape.records()));
    shapes
}

/// The columns that draw on the same three names, and those names.
fn varying_pegs(columns: &[Column]) -> Option<(Vec<usize>, Vec<String>)> {
    let candidates: Vec<usize> =
        (0..columns.len()).filter(|&at| columns[at].may_hold_pegs()).collect();
    let mut pairs = candidates.iter().flat_map(|&a| candidates.iter().map(move |&b| (a, b)));
    let (first, names) =
        pairs.find_map(|(a, b)| Some((a, columns[a].pegs_shared_with(&columns[b])?)))?;
    let in_names = |&at: &usize| at == first || columns[at].is_drawn_from(&names);
    Some((candidates.iter().copied().filter(in_names).collect(), names))
}

/// A common bug starts every move from the same peg, or ends it there, and that peg then looks like
/// fixed text. It shows in a column of just two pegs, like `B` and `C`, near a word that resembles them.
fn one_fixed_peg(columns: &[Column]) -> Option<(Vec<usize>, Vec<String>)> {
    let mut varying = (0..columns.len()).filter(|&at| columns[at].may_hold_pegs());
    let moving = varying.next_back().filter(|&at| columns[at].values.len() >= 7)?;
    let [(one, _), (other, _)] = commonest(columns[moving].values.iter().map(String::as_str))[..]
    else {
        return None;
    };
    let look =
        |word: &str| word.chars().map(|c| (Class::of(c), c.is_uppercase())).collect::<Vec<_>>();
    let is_third = |word: &str| {
        word != one && word != other && look(word) == look(one) && look(word) == look(other)
    };
    let thirds =
        (0..columns.len()).filter(|&at| !columns[at].varies() && is_third(&columns[at].values[0]));
    let fixed = thirds.min_by_key(|at| at.abs_diff(moving))?;
    let names = [&columns[fixed].values[0], one, other].map(str::to_owned);
    let only_numbers_besides = varying.all(|at| columns[at].class == Class::Digit);
    only_numbers_besides.then(|| (vec![fixed.min(moving), fixed.max(moving)], names.to_vec()))
}

impl Shape {
    fn new(mut records: Vec<&[Token<'_>]>) -> Option<Self> {
        // A banner can have the shape of a move by chance, but not its fixed words.
        for at in 0..records[0].len() {
            let (usual, count) = commonest(records.iter().map(|record| record[at].text))[0];
            if 5 * count >= 4 * records.len() && records.len() - count <= 1.max(count / 50) {
                records.retain(|record| record[at].text.eq_ignore_ascii_case(usual));
            }
        }
        let mut columns: Vec<Column> = Vec::new();
        for (at, first) in records[0].iter().enumerate() {
            let column = Column {
                values: records.iter().map(|record| record[at].text.to_owned()).collect(),
                class: first.class,
                after_space: first.after_space,
            };
            match columns.last().and_then(|previous| previous.one_name_with(&column)) {
                Some(joined) => *columns.last_mut()? = joined,
                None => columns.push(column),
            }
        }
        let (peg_columns, names) = varying_pegs(&columns).or_else(|| one_fixed_peg(&columns))?;
        (peg_columns.len() <= 3).then(|| Self { columns, peg_columns, names }.with_whole_names())
    }

    /// Makes `Pole1` the name, where `Pole` is glued in front of every peg's number.
    fn with_whole_names(mut self) -> Self {
        let prefix_at = |&at: &usize| {
            let (word, number) = (&self.columns[at.checked_sub(1)?], &self.columns[at]);
            let glued = word.class == Class::Letter && number.class == Class::Digit;
            (glued && !number.after_space && !word.varies()).then(|| word.values[0].clone())
        };
        let prefixes: Vec<_> = self.peg_columns.iter().map(prefix_at).collect();
        if let Some(prefix) = &prefixes[0]
            && prefixes.iter().all(|other| other.as_ref() == Some(prefix))
        {
            self.names.iter_mut().for_each(|name| name.insert_str(0, prefix));
            self.peg_columns.iter().for_each(|at| self.columns[at - 1].values.fill(String::new()));
        }
        self
    }

    /// Numbers aside, which may be disks and steps.
    fn varies_in_two_pegs_alone(&self) -> bool {
        let as_expected = |(at, column): (usize, &Column)| match self.peg_columns.contains(&at) {
            true => column.varies(),
            false => column.class == Class::Digit || !column.varies(),
        };
        self.peg_columns.len() == 2 && self.columns.iter().enumerate().all(as_expected)
    }

    /// The fixed numbers in the text, each with its column.
    pub(super) fn fixed_numbers(&self) -> impl Iterator<Item = (usize, u32)> {
        let fixed = self.columns.iter().enumerate().filter(|(_, column)| !column.varies());
        fixed.filter_map(|(at, column)| Some((at, column.values[0].parse().ok()?)))
    }

    pub(super) fn has_ruler(&self) -> bool {
        self.columns.iter().any(Column::is_ruler)
    }

    /// The column that most looks like the disk, given those of the pegs.
    pub(super) fn disk_column(&self, from: usize, to: usize) -> Option<usize> {
        let others = || (0..self.columns.len()).filter(|&at| at != from && at != to);
        others()
            .find(|&at| self.columns[at].is_ruler())
            .or_else(|| others().find(|&at| self.columns[at].may_hold_disks()))
    }

    pub(super) fn records(&self) -> usize {
        self.columns[0].values.len()
    }

    /// The template with the pegs and the disk in these columns.
    pub(super) fn format(&self, from: usize, to: usize, disk: Option<usize>) -> Format {
        let mut pieces = Vec::new();
        for (at, column) in self.columns.iter().enumerate() {
            if column.after_space && at > 0 {
                push_text(&mut pieces, " ");
            }
            let field = match at {
                _ if at == from => Field::From,
                _ if at == to => Field::To,
                _ if Some(at) == disk => Field::Disk,
                _ if column.is_counter() => Field::Step,
                _ if column.varies() => Field::Ignored,
                _ => {
                    push_text(&mut pieces, &column.values[0]);
                    continue;
                }
            };
            if field != Field::Ignored || pieces.last() != Some(&Piece::Field(field)) {
                pieces.push(Piece::Field(field));
            }
        }
        Format::template(pieces)
    }
}
