//! Reading a CSV file by column name, with errors that give the file, the line and the cause.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use hanoi_transcript::from_spreadsheet_cell;

const LARGEST_FILE: u64 = 32 << 20;

/// The file as text, whichever byte-order mark it starts with.
pub(super) fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let mut text = String::new();
        let file = std::fs::File::open(path)?.take(LARGEST_FILE);
        DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(file)
            .read_to_string(&mut text)?;
        anyhow::Ok(text)
    };
    let size = std::fs::metadata(path).map_or(0, |file| file.len());
    ensure!(size <= LARGEST_FILE, "{} is larger than the limit of 32 MiB", path.display());
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub(super) struct Row<'a> {
    header: &'a StringRecord,
    cells: StringRecord,
}

/// Calls `take` for each row that is not blank, once the header has all of `columns`.
pub(super) fn for_each_row(
    path: &Path,
    columns: &[&str],
    mut take: impl FnMut(&Row<'_>) -> Result<()>,
) -> Result<()> {
    // One kind of line end keeps the reader's line numbers true.
    let text = read_text(path)?.replace("\r\n", "\n");
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).flexible(true).trim(csv::Trim::All);
    let mut header = None;
    for cells in reader.from_reader(text.as_bytes()).into_records() {
        let cells = cells.with_context(|| format!("cannot read {}", path.display()))?;
        if cells.iter().all(str::is_empty) {
            continue;
        }
        // A record's position is that of the empty lines before it.
        let line = cells.position().map_or(0, |at| {
            at.line()
                + text[at.byte() as usize..].bytes().take_while(|&b| b == b'\n').count() as u64
        });
        let outcome = match &header {
            None => check_header(header.insert(cells), columns),
            Some(header) => Row::new(header, cells).and_then(|row| take(&row)),
        };
        outcome.with_context(|| format!("{}, line {line}", path.display()))?;
    }
    ensure!(header.is_some(), "{} is empty", path.display());
    Ok(())
}

fn check_header(header: &StringRecord, columns: &[&str]) -> Result<()> {
    for column in columns {
        match header.iter().filter(|name| name.eq_ignore_ascii_case(column)).count() {
            1 => {}
            0 if header.as_slice().contains([';', '\t']) => bail!(
                "the columns are separated by semicolons or tabs; save the file with commas \
                 between columns and points in decimals"
            ),
            0 => bail!("the header has no column {column:?}"),
            _ => bail!("the header has the column {column:?} more than once"),
        }
    }
    Ok(())
}

impl<'a> Row<'a> {
    fn new(header: &'a StringRecord, cells: StringRecord) -> Result<Self> {
        let named = header.iter().enumerate().filter(|(_, name)| !name.is_empty()).last();
        let (found, expected) = (cells.len(), named.map_or(0, |(index, _)| index + 1));
        ensure!(found >= expected, "the row is cut short: it has {found} of {expected} cells");
        let no_surplus = cells.iter().skip(header.len()).all(str::is_empty);
        ensure!(no_surplus, "the row has {found} cells, but the header has {}", header.len());
        Ok(Self { header, cells })
    }

    /// The cell in `column`, which is empty if there is no such column.
    pub(super) fn text(&self, column: &str) -> &str {
        let index = self.header.iter().position(|name| name.eq_ignore_ascii_case(column));
        index.and_then(|index| self.cells.get(index)).unwrap_or_default()
    }

    pub(super) fn solver(&self) -> Result<String> {
        let name = from_spreadsheet_cell(self.text("solver"));
        ensure!(!name.is_empty(), "the solver has no name");
        Ok(name.to_owned())
    }

    /// A whole number. Some programs save those as `12.0`.
    pub(super) fn whole(&self, column: &str) -> Result<u64> {
        let text = self.text(column);
        let digits = text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text);
        digits.parse().map_err(|_| self.refuse(column, "a whole number, 0 or more"))
    }

    pub(super) fn optional_whole(&self, column: &str) -> Result<Option<u64>> {
        (!self.text(column).is_empty()).then(|| self.whole(column)).transpose()
    }

    pub(super) fn refuse(&self, column: &str, wanted: impl Display) -> anyhow::Error {
        anyhow!("{column} must be {wanted}, not {:?}", self.text(column))
    }
}
