//! Several runs side by side: which findings hold in all of them, and which flip.
//!
//! Each solver is held against the baseline of its own run, so the runs may come from different
//! builds, languages and machines.

mod grid;
mod output;
mod page;
mod pattern;

pub use grid::Grid;
pub use output::{HTML, claim, files};
pub use page::chart as ratio_chart;
pub use pattern::sentences;
