//! Writing a table as CSV, in which names stay text.

use hanoi_transcript::to_spreadsheet_cell;
use serde::{Serialize, Serializer};

use crate::files::File;
use crate::problem_info::ProblemInfo;

/// A name from outside, which a spreadsheet must not run as a formula.
pub(crate) struct Text<'a>(pub &'a str);

/// A figure with a fixed number of decimals, or an empty cell.
pub(crate) struct Decimal<const PLACES: usize>(pub Option<f64>);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&to_spreadsheet_cell(self.0))
    }
}

impl<const PLACES: usize> Serialize for Decimal<PLACES> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.map(|figure| format!("{figure:.PLACES$}")).serialize(serializer)
    }
}

/// The names of a row's fields make the header, in the problem's own words.
pub(crate) fn csv_file(problem: &ProblemInfo, name: &str, rows: &[impl Serialize]) -> File {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).expect("a row is a struct of plain cells");
    }
    let mut bytes = writer.into_inner().expect("memory can be written to");
    if !problem.is_hanoi() {
        bytes = with_own_columns(problem, &bytes).expect("it was written just now");
    }
    File::new(name, String::from_utf8_lossy(&bytes).into_owned())
}

fn with_own_columns(problem: &ProblemInfo, table: &[u8]) -> csv::Result<Vec<u8>> {
    let (mut reader, mut writer) =
        (csv::Reader::from_reader(table), csv::Writer::from_writer(Vec::new()));
    let names: Vec<Option<String>> =
        reader.headers()?.iter().map(|name| problem.key(name)).collect();
    writer.write_record(names.iter().flatten())?;
    for row in reader.records() {
        let row = row?;
        let kept = row.iter().zip(&names).filter(|(_, name)| name.is_some());
        writer.write_record(kept.map(|(cell, _)| cell))?;
    }
    writer.into_inner().map_err(|error| error.into_error().into())
}
