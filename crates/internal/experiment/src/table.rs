//! A table of text, for a terminal or a page.

#[derive(Clone, Debug)]
pub struct Table {
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// Stands in a cell whose figure is not known.
pub const UNMEASURED: &str = "unmeasured";

impl Table {
    pub fn new(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self {
            head: head.iter().map(|&name| name.to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    pub(crate) fn without_empty_columns(mut self) -> Self {
        for column in (0..self.head.len()).rev() {
            if self.rows.iter().all(|row| row[column].is_empty()) {
                self.head.remove(column);
                self.rows.iter_mut().for_each(|row| drop(row.remove(column)));
            }
        }
        self
    }

    /// Whether most of the column is figures, which line up on the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &str| {
            let starts_as_number =
                cell.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c));
            cell.is_empty() || cell == UNMEASURED || starts_as_number
        };
        2 * self.rows.iter().filter(|row| is_figure(&row[column])).count() > self.rows.len()
    }
}

/// The cell for a figure that may not be known.
pub(crate) fn or_unmeasured<T>(figure: Option<T>, spell: impl FnOnce(T) -> String) -> String {
    figure.map_or(UNMEASURED.to_owned(), spell)
}
