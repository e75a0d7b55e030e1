//! The table: a row for each step, with the statement that ran.

use std::io::{self, Write};

use hanoi_core::Disks;
use hanoi_text::{count, printable};

use super::notation::Notation;
use crate::outcome::Outcome;
use crate::source::Source;
use crate::step::Step;
use crate::subject::Subject;
use crate::tracer::{PREVIEW_STEPS, record, trace};

/// What a printed page or a slide holds.
const PAGE_WIDTH: usize = 100;
/// A deep stack overruns the page rather than squeeze the statements below this.
const NARROWEST_STATEMENT: usize = 44;
const GAP: &str = "  ";
/// Sets off the rest of a statement that is too long for its column.
const HANGING_INDENT: &str = "  ";
const HEADINGS: Row<&str> = ["line", "statement", "event", "stack, top last"];

/// A line number, a statement, an event and a stack.
type Row<T = String> = [T; 4];

/// Writes a key, then each step as it happens, then the outcome.
pub fn write_table(solver: &Subject, disks: Disks, out: &mut impl Write) -> io::Result<()> {
    let table = Table::new(solver, disks);
    writeln!(out, "{}, {}", printable(solver.name), count(disks.get(), "disk"))?;
    if table.widths.iter().any(Option::is_some) {
        write_paragraph(&table.notation.key().join(" "), out)?;
        writeln!(out)?;
        table.write_row(&HEADINGS.map(str::to_owned), out)?;
    }
    let mut outcome = Outcome::new(disks);
    trace(solver, disks, |step| {
        outcome.add(step);
        table.write_row(&table.row(step), out)?;
        step.complaint().map_or(Ok(()), |complaint| writeln!(out, "   ! {complaint}"))
    })?;
    writeln!(out)?;
    write_paragraph(&outcome.sentence(), out)
}

fn write_paragraph(text: &str, out: &mut impl Write) -> io::Result<()> {
    wrap(text, PAGE_WIDTH, "").iter().try_for_each(|line| writeln!(out, "{line}"))
}

struct Table<'a> {
    source: Source<'a>,
    notation: Notation,
    /// Taken from the first steps, so that the table can stream. An empty column has none.
    widths: Row<Option<usize>>,
}

impl<'a> Table<'a> {
    fn new(solver: &Subject<'a>, disks: Disks) -> Self {
        let steps = record(solver, disks, PREVIEW_STEPS);
        let (source, notation) = (Source::new(solver.source), Notation::of(&steps));
        let mut table = Self { source, notation, widths: [None; 4] };
        let rows: Vec<Row> = steps.iter().map(|step| table.row(step)).collect();
        let [line, statement, event, stack] = [0, 1, 2, 3].map(|column| {
            let widest = rows.iter().map(|row| width(&row[column])).max().filter(|&w| w > 0);
            widest.map(|widest| widest.max(HEADINGS[column].len()))
        });
        let taken: usize = [line, event, stack].iter().flatten().map(|w| w + GAP.len()).sum();
        let room = PAGE_WIDTH.saturating_sub(taken).max(NARROWEST_STATEMENT);
        table.widths = [line, statement.map(|widest| widest.min(room)), event, stack];
        table
    }

    fn row(&self, step: &Step) -> Row {
        let line = step.statement.map(|lines| lines.first.to_string());
        let statement = step.statement.map(|lines| printable(&self.source.quote(lines)));
        let (event, stack) = (self.notation.event(step), self.notation.stack(step));
        [line.unwrap_or_default(), statement.unwrap_or_default(), event, stack]
    }

    fn write_row(&self, row: &Row, out: &mut impl Write) -> io::Result<()> {
        let [line, statement, event, stack] = row;
        let pieces = wrap(statement, self.widths[1].unwrap_or(PAGE_WIDTH), HANGING_INDENT);
        let line = format!("{line:>0$}", self.widths[0].unwrap_or(0));
        self.write_cells([&line, &pieces[0], event, stack], out)?;
        pieces[1..].iter().try_for_each(|piece| self.write_cells(["", piece, "", ""], out))
    }

    fn write_cells(&self, cells: Row<&str>, out: &mut impl Write) -> io::Result<()> {
        let padded = cells
            .iter()
            .zip(self.widths)
            .filter_map(|(cell, width)| Some(format!("{cell:<0$}", width?)));
        writeln!(out, "{}", padded.collect::<Vec<_>>().join(GAP).trim_end())
    }
}

/// Breaks `text` at spaces into at least one line, starting each after the first with `indent`.
fn wrap(text: &str, most: usize, indent: &str) -> Vec<String> {
    let mut words = text.split(' ');
    let mut lines = Vec::new();
    let mut line = words.next().unwrap_or_default().to_owned();
    for word in words {
        if width(&line) + 1 + width(word) > most {
            lines.push(line);
            line = format!("{indent}{word}");
        } else {
            line = format!("{line} {word}");
        }
    }
    lines.push(line);
    lines
}

fn width(text: &str) -> usize {
    text.chars().count()
}

#[cfg(test)]
mod tests {
    use hanoi_core::Move;
    use hanoi_core::Peg::{Left, Right};

    use super::*;
    use crate::specimens::{named, typo, unhooked};

    fn table(solver: &Subject, disks: u8) -> String {
        let mut out = Vec::new();
        write_table(solver, Disks::new(disks).unwrap(), &mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn every_wrong_move_is_marked() {
        let table = table(&typo(), 5);
        let marked =
            table.lines().filter_map(|row| row.strip_prefix("   ! move ")?.split(':').next());
        assert!(marked.eq(["11 is wrong", "12 is illegal", "25 is wrong", "26 is illegal"]));
    }

    #[test]
    fn a_table_and_a_batch_show() {
        assert!(table(&named("memoized"), 3).contains("move 7: 1LR, replayed"));
        assert!(table(&named("parallel"), 13).contains("batch 1-8191, 2 shares"));
    }

    #[test]
    fn no_steps_need_no_table() {
        let expected = "tail-loop, 0 disks\n\nSolved in 0 moves, the fewest possible.\n";
        assert_eq!(table(&named("tail-loop"), 0), expected);
    }

    #[test]
    fn empty_columns_are_left_out() {
        let table = table(&unhooked(&[Move::new(1, Left, Right)]), 1);
        assert!(table.contains("\n\nevent\nmove 1: 1LR\n\nSolved"), "{table}");
    }
}
