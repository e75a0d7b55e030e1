//! Results go to standard output; progress and notes go to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use comfy_table::CellAlignment;
use hanoi_experiment::table::Table;
use hanoi_text::{is_hidden, printable};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// Prints a result and ends its line.
pub fn show(result: impl Display) -> Result<()> {
    written(writeln!(io::stdout(), "{}", printable_lines(result)))
}

/// Prints one line of JSON, with escapes for whatever would not reach a terminal unchanged.
pub fn show_json(value: &impl Serialize) -> Result<()> {
    let spell = |c: char| match is_hidden(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    show(serde_json::to_string(value)?.chars().map(spell).collect::<String>())
}

/// The standard library drops what is written to an output that is open only for reading.
pub fn ensure_output_is_writable() -> Result<()> {
    #[cfg(unix)]
    if let Ok(output) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned()
        && let Err(error) = std::fs::File::from(output).write(&[])
        && error.raw_os_error() == Some(libc::EBADF)
    {
        return written(Err(error));
    }
    Ok(())
}

/// Prints a note. If that fails, there is nowhere left to say so.
pub fn note(message: impl Display) {
    writeln!(io::stderr(), "{}", printable_lines(message)).ok();
}

/// The outcome of writing results. A reader that has seen enough, such as `head`, is no failure.
pub fn written(outcome: io::Result<()>) -> Result<()> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("cannot write the output"),
    }
}

fn printable_lines(text: impl Display) -> String {
    text.to_string().lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A bar that shows only on a terminal. It starts no thread, so it cannot disturb a measurement.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent}% {msg}");
    ProgressBar::new(length).with_style(style.expect("the template is valid"))
}

/// The table in aligned columns.
pub fn columns(table: &Table) -> String {
    let mut drawn = comfy_table::Table::new();
    drawn.load_preset(comfy_table::presets::NOTHING);
    for row in [&table.head].into_iter().chain(&table.rows) {
        drawn.add_row(row.iter().map(|cell| printable(cell)));
    }
    for (index, column) in drawn.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if table.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    drawn.trim_fmt()
}

/// A [`progress`] bar that is told what share of the work is done.
pub struct ShareBar(ProgressBar);

impl ShareBar {
    const STEPS: f64 = 1000.0;

    pub fn start() -> Self {
        Self(progress(Self::STEPS as u64))
    }

    pub fn show(&self, share: f64) {
        self.0.set_position((share * Self::STEPS) as u64);
    }

    /// Prints a note above the bar, which starts again.
    pub fn restart(&self, message: impl Display) {
        self.0.suspend(|| note(message));
        self.0.reset();
    }
}

impl Drop for ShareBar {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
