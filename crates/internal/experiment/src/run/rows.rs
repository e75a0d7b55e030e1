//! Reading a CSV file by column name, with errors that give the file, the line and the cause.

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use hanoi_transcript::from_spreadsheet_cell;

const LARGEST_FILE: u64 = 32 << 20;
/// Spreadsheets save with semicolons where the comma is the decimal mark.
const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// Every table has this column, so the first line that names it is the header.
const SOLVER: &str = "solver";

/// The file as text, whichever byte-order mark it starts with.
pub(super) fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let file = std::fs::metadata(path)?;
        ensure!(file.is_file(), "it is not a file");
        ensure!(file.len() <= LARGEST_FILE, "it is larger than the limit of 32 MiB");
        let mut bytes = Vec::new();
        let mut decoder = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(std::fs::File::open(path)?);
        decoder.read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    let bytes = read().with_context(|| format!("cannot read {}", path.display()))?;
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        anyhow!("{}, line {line}: the text is not UTF-8; save the file as UTF-8", path.display())
    })
}

pub(super) struct Row<'a> {
    header: &'a StringRecord,
    cells: StringRecord,
}

/// Calls `take` for each row below the header that is not blank. The header must have a column for
/// the solver and all of `columns`; anything above it is a title.
pub(super) fn for_each_row(
    path: &Path,
    columns: &[&str],
    mut take: impl FnMut(&Row<'_>) -> Result<()>,
) -> Result<()> {
    // One kind of line end keeps the line numbers true.
    let text = read_text(path)?.replace("\r\n", "\n").replace('\r', "\n");
    ensure!(!text.trim().is_empty(), "{} is empty", path.display());
    let (lines_above, table, delimiter) = find_header(&text).with_context(|| {
        format!("{} has no header: no line names the column {SOLVER:?}", path.display())
    })?;
    let mut header = None;
    for cells in records(table, delimiter) {
        let cells = cells.with_context(|| format!("cannot read {}", path.display()))?;
        if cells.iter().all(str::is_empty) {
            continue;
        }
        // A record's position is that of the empty lines before it.
        let line = cells.position().map_or(0, |at| {
            let empty_lines = table[at.byte() as usize..].bytes().take_while(|&byte| byte == b'\n');
            lines_above + at.line() as usize + empty_lines.count()
        });
        let outcome = match &header {
            None => check_header(header.insert(cells), columns),
            Some(header) => Row::new(header, cells).and_then(|row| take(&row)),
        };
        outcome.with_context(|| format!("{}, line {line}", path.display()))?;
    }
    Ok(())
}

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::Result<StringRecord>> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    builder.from_reader(text.as_bytes()).into_records()
}

/// How many lines are above the header, the text from there on, and its delimiter.
fn find_header(text: &str) -> Option<(usize, &str, u8)> {
    let mut start = 0;
    for (lines_above, line) in text.split_inclusive('\n').enumerate() {
        let names_solver = |&delimiter: &u8| {
            let cells = records(line, delimiter).next().and_then(Result::ok).unwrap_or_default();
            cells.len() > 1 && cells.iter().any(|cell| cell.eq_ignore_ascii_case(SOLVER))
        };
        if line.to_ascii_lowercase().contains(SOLVER)
            && let Some(delimiter) = DELIMITERS.into_iter().find(names_solver)
        {
            return Some((lines_above, &text[start..], delimiter));
        }
        start += line.len();
    }
    None
}

fn check_header(header: &StringRecord, columns: &[&str]) -> Result<()> {
    for column in [SOLVER].iter().chain(columns) {
        match header.iter().filter(|name| name.eq_ignore_ascii_case(column)).count() {
            1 => {}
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
        from_spreadsheet_cell(index.and_then(|index| self.cells.get(index)).unwrap_or_default())
    }

    pub(super) fn solver(&self) -> Result<String> {
        ensure!(!self.text(SOLVER).is_empty(), "the solver has no name");
        Ok(self.text(SOLVER).to_owned())
    }

    /// A number with a point or a comma as its decimal mark. One that could be either a fraction
    /// or a count of thousands is refused, even if a spreadsheet has dropped its last zeroes.
    pub(super) fn number(&self, column: &str) -> Result<f64> {
        let text = self.text(column).replace(',', ".");
        let is_group =
            |digits: &str| digits.len() <= 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
        if let Some((first, groups)) = text.split_once('.')
            && first.len() <= 3
            && !["0", "00"].contains(&groups)
            && groups.split('.').all(is_group)
        {
            return Err(self.refuse(column, "written without a thousands separator"));
        }
        text.parse().map_err(|_| self.refuse(column, "a number"))
    }

    /// A whole number. Some programs save those as `12.0`.
    pub(super) fn whole(&self, column: &str) -> Result<u64> {
        let text = self.text(column);
        let digits = [".0", ".00", ",0", ",00"].iter().find_map(|zeroes| text.strip_suffix(zeroes));
        digits
            .unwrap_or(text)
            .parse()
            .map_err(|_| self.refuse(column, "a whole number, 0 or more, in plain digits"))
    }

    pub(super) fn optional_whole(&self, column: &str) -> Result<Option<u64>> {
        (!self.text(column).is_empty()).then(|| self.whole(column)).transpose()
    }

    pub(super) fn refuse(&self, column: &str, wanted: impl Display) -> anyhow::Error {
        anyhow!("{column} must be {wanted}, not {:?}", self.text(column))
    }
}
