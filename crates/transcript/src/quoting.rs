//! Keeping names as text inside CSV and JSON.

const FORMULA_STARTS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Puts an apostrophe before text that a spreadsheet would otherwise run as a formula.
pub fn to_spreadsheet_cell(text: &str) -> String {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}") } else { text.to_owned() }
}

/// Undoes [`to_spreadsheet_cell`].
pub fn from_spreadsheet_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| text.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quoting {
    None,
    Csv,
    /// The inside of a JSON string; the template supplies the quotes.
    Json,
}

impl Quoting {
    pub(crate) fn apply(self, name: &str) -> String {
        match self {
            Self::None => name.to_owned(),
            // Peg names hold no commas or line ends, so only a quote calls for quotes.
            Self::Csv if name.contains('"') => {
                format!("\"{}\"", to_spreadsheet_cell(name).replace('"', "\"\""))
            }
            Self::Csv => to_spreadsheet_cell(name),
            Self::Json => {
                let quoted = serde_json::Value::from(name).to_string();
                quoted[1..quoted.len() - 1].to_owned()
            }
        }
    }

    pub(crate) fn undo(self, written: &str) -> String {
        match self {
            Self::None => written.to_owned(),
            Self::Csv => match written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
                Some(inside) => from_spreadsheet_cell(inside).replace("\"\"", "\""),
                None => from_spreadsheet_cell(written).replace("\"\"", "\""),
            },
            Self::Json => serde_json::from_str(&format!("\"{written}\""))
                .unwrap_or_else(|_| written.to_owned()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_come_back() {
        for (quoting, name, written) in [
            (Quoting::Csv, "left", "left"),
            (Quoting::Csv, "=1+1", "'=1+1"),
            (Quoting::Csv, "'tis", "''tis"),
            (Quoting::Csv, "@\"a\"", "\"'@\"\"a\"\"\""),
            (Quoting::Json, "a\"\\左", "a\\\"\\\\左"),
        ] {
            assert_eq!(quoting.apply(name), written);
            assert_eq!(quoting.undo(written), name);
        }
    }
}
