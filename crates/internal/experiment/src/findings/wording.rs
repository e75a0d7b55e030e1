//! Findings as plain sentences.

use hanoi_text::{bytes, count, grouped, listed, span};

use super::finding::{Finding, MAIN_STACK_BYTES};
use crate::estimates::{Ratio, Verdict};
use crate::solver_info::{BASELINE, marked};

/// A claim, and the figures behind it. Solvers' names in it have been through `marked`.
pub struct Sentences {
    pub claim: String,
    pub(crate) detail: String,
}

impl Sentences {
    /// For a terminal, which has no way to set names apart.
    pub fn plain(&self) -> String {
        format!("{} {}", self.claim, self.detail).replace('`', "")
    }
}

impl Finding<'_> {
    pub fn sentences(&self) -> Sentences {
        let (claim, detail) = match self {
            Self::Overflows { solver, size, stack_bytes, was_timed } => (
                format!("{} overflows the stack at size {}.", marked(solver), grouped(*size)),
                need_of_stack(*stack_bytes, *was_timed),
            ),
            Self::FlatStack => (
                "The recursion's stack does not grow with the size.".into(),
                "If its depth does, the compiler has turned it into a loop or a formula, and its times are not those of calls.".into(),
            ),
            Self::Versions { size, versions } => (
                format!("At size {}, {}.", grouped(*size), each(versions)),
                "Each is compared with the recursion.".into(),
            ),
            Self::FasterFrom(solver, size) => (
                format!("{} is faster than the recursion from size {}.", marked(solver), grouped(*size)),
                "That leaves aside any size at which it has no verdict.".into(),
            ),
            Self::OnlyTheBaseline => ("There is nothing to compare.".into(), "Only the baseline took part.".into()),
            Self::NoMoves => (
                "This run says nothing about solving the puzzle.".into(),
                "With no disks there are no moves, so its times are only the cost of starting and stopping.".into(),
            ),
            Self::SmallTowers { largest } => (
                "These towers are small.".into(),
                format!(
                    "With no more than {}, starting and stopping take much of the time, so larger towers may rank the solvers differently.",
                    count(*largest, "disk")
                ),
            ),
            Self::StackLoops { loops, may_be_more } => (claim_of_loops(loops, *may_be_more).into(), format!("Against the baseline, {}.", each(loops))),
            Self::RecursionsAhead(recursions) => (
                match recursions.len() {
                    1 => "A recursion beats all of those loops.".into(),
                    _ => "Some recursions beat all of those loops.".into(),
                },
                format!("Against the baseline, {}.", each(recursions)),
            ),
            Self::Fastest { solvers, all_are_ranked } => fastest(solvers, *all_are_ranked),
            Self::CallsThenStack { fewer_calls: (recursion, first), no_stack: (plain, second) } => (
                claim_of_gains(*first, *second).into(),
                format!(
                    "{} is still a recursion, but makes fewer calls, and is {first} than the baseline. {} does its work with no stack, and is {second} again.",
                    marked(recursion),
                    marked(plain)
                ),
            ),
            Self::NoVerdict(solvers) => (
                format!("There is no verdict on {}.", names(solvers.iter().copied())),
                "The timings were too few or too disturbed to give one.".into(),
            ),
            Self::Starved(solver) => (
                format!("There is no verdict on {}.", marked(solver)),
                "It needs every core at once, and other work kept some of them busy.".into(),
            ),
            Self::Printing { alone, printed } => (
                claim_of_printing(*alone, *printed).into(),
                format!(
                    "The slowest solver takes about {alone:.1} times as long as the fastest for the algorithm alone, and about {printed:.1} times once each move is formatted as text."
                ),
            ),
            Self::Memory { at, least, most } => (
                format!("The solvers need from {} to {}.", bytes(*least as f64), bytes(*most as f64)),
                format!("That is call stack and heap together, at {at}."),
            ),
            Self::Growth { sizes: (first, last), least, most } => (
                format!("Each further disk multiplies a solver's time by {}.", span(format!("{least:.2}"), format!("{most:.2}"))),
                format!("That is over {first}-{last} disks, where each about doubles the number of moves."),
            ),
        };
        Sentences { claim, detail }
    }
}

fn need_of_stack(stack_bytes: Option<u64>, was_timed: bool) -> String {
    let [usual, large] = [MAIN_STACK_BYTES as f64, hanoi_probe::LARGE_STACK as f64].map(bytes);
    let need =
        stack_bytes.map_or("more than could be measured".to_owned(), |need| bytes(need as f64));
    let fate = match was_timed {
        true => format!("It was measured on a stack of {large}."),
        false => format!("Even a stack of {large} was too small."),
    };
    format!(
        "It needs {need}, and a program's main thread has {usual} on Linux and macOS, and less on Windows. {fate}"
    )
}

fn claim_of_loops(loops: &[(&str, Ratio)], may_be_more: bool) -> &'static str {
    let any = |verdict| loops.iter().any(|(_, ratio)| ratio.verdict == verdict);
    match (
        any(Verdict::Faster),
        any(Verdict::Tie) || any(Verdict::Slower),
        any(Verdict::Unclear) || may_be_more,
    ) {
        (true, true, _) => {
            "A loop that keeps its own stack can be faster than the baseline, but need not be."
        }
        (true, false, false) => {
            "Every loop here that keeps its own stack is faster than the baseline."
        }
        (true, false, true) => "A loop that keeps its own stack can be faster than the baseline.",
        (false, true, false) => {
            "No loop here that keeps its own stack is faster than the baseline."
        }
        (false, true, true) => {
            "A loop that keeps its own stack need not be faster than the baseline."
        }
        (false, false, _) => {
            "This run cannot say whether a loop that keeps its own stack is faster."
        }
    }
}

fn claim_of_gains(fewer_calls: Ratio, no_stack: Ratio) -> &'static str {
    if fewer_calls.interval.high < no_stack.interval.low {
        "Making fewer calls gains more than having no stack does."
    } else if no_stack.interval.high < fewer_calls.interval.low {
        "Having no stack gains more than making fewer calls does."
    } else {
        "Making fewer calls is a gain, and so is having no stack."
    }
}

fn claim_of_printing(alone: f64, printed: f64) -> &'static str {
    /// A spread that differs by less than this is much the same.
    const NOTABLE: f64 = 1.2;
    if printed * NOTABLE < alone {
        "Printing the moves narrows the differences."
    } else if printed > alone * NOTABLE {
        "Printing the moves widens the differences."
    } else {
        "Printing the moves leaves the differences much as they are."
    }
}

fn fastest(solvers: &[(&str, Ratio)], all_are_ranked: bool) -> (String, String) {
    let among = if all_are_ranked { "" } else { ", of those with a verdict" };
    let all = names(solvers.iter().map(|&(name, _)| name));
    let claim = match solvers {
        [_] => format!("The fastest is {all}{among}."),
        _ => format!("The fastest are {all}{among}: they are too close to rank."),
    };
    if solvers.iter().any(|&(name, _)| name == BASELINE) {
        return (claim, "Nothing is shown to beat the baseline.".into());
    }
    (claim, format!("Against the baseline, {}.", each(solvers)))
}

/// `a is 1.20x faster, b ties and c has no verdict`.
fn each(solvers: &[(&str, Ratio)]) -> String {
    let clause = |(name, ratio): &(&str, Ratio)| match ratio.verdict {
        Verdict::Faster | Verdict::Slower => format!("{} is {ratio}", marked(name)),
        Verdict::Tie => format!("{} ties", marked(name)),
        Verdict::Unclear => format!("{} has no verdict", marked(name)),
    };
    listed(&solvers.iter().map(clause).collect::<Vec<_>>())
}

fn names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    listed(&names.map(marked).collect::<Vec<_>>())
}
