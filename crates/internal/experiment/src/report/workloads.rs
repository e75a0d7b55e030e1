//! What a report says of each workload.

use crate::estimates::Comparison;

/// In a few words.
pub fn meaning(workload: &str) -> &'static str {
    match workload {
        "visit" => "the algorithm alone",
        "print" => "each move formatted as text",
        "call" => "one call, without building its input",
        "first-call" => "the only call of a fresh process",
        _ => "another workload",
    }
}

/// The rest of a sentence that starts `Under visit`.
pub(super) fn definition(workload: &str) -> &'static str {
    match workload {
        "visit" => "nothing is done with the moves, so the time is that of the algorithm alone",
        "print" => {
            "each move is also formatted as a line of text, as in a program that shows its moves"
        }
        "call" => {
            "the function alone is timed: its input is built before the clock starts, and its result is dropped after it stops"
        }
        "first-call" => {
            "each call has a process of its own, and so pays for every page that it touches"
        }
        _ => "the moves are treated in a way that this release does not know",
    }
}

/// `visit: the algorithm alone`.
pub(crate) fn workload_title(workload: &str) -> String {
    format!("{workload}: {}", meaning(workload))
}

/// The same, with the sizes.
pub fn title_of(comparison: Comparison<'_>) -> String {
    format!("{}, {}", workload_title(comparison.workload), comparison.span())
}
