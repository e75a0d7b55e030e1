//! What a run writes.

use super::{charts, csv, summary};
use crate::figures::Run;

/// Each file's name and text.
pub(crate) fn files(run: &Run) -> [(&'static str, String); 9] {
    [
        ("summary.md", summary::summary(run)),
        ("time.csv", csv::times(run)),
        ("samples.csv", csv::samples(run)),
        ("memory.csv", csv::memory(run)),
        ("overflow.csv", csv::overflows(run)),
        ("time.svg", charts::time(run)),
        ("memory.svg", charts::memory(run)),
        ("ratio.svg", charts::repeated_ratios(run)),
        ("ratio-first-call.svg", charts::first_call_ratios(run)),
    ]
}
