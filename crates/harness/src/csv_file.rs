//! Writing a table as CSV, in which names stay text.

use hanoi_transcript::to_spreadsheet_cell;
use serde::{Serialize, Serializer};

use crate::files::File;

/// A name from outside, which a spreadsheet must not run as a formula.
pub(crate) struct Text<'a>(pub(crate) &'a str);

/// A figure with a fixed number of decimals, or an empty cell.
pub(crate) struct Decimal<const PLACES: usize>(pub(crate) Option<f64>);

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

/// The names of a row's fields make the header.
pub(crate) fn csv_file(name: &str, rows: &[impl Serialize]) -> File {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.serialize(row).expect("a row is a struct of plain cells");
    }
    let bytes = writer.into_inner().expect("memory can be written to");
    File::new(name, String::from_utf8_lossy(&bytes).into_owned())
}
