//! The report's first screen: what was compared, the answer, and the words needed to read on.

use hanoi_text::count;

use super::charts::Chart;
use super::document::{Block, Prose};
use super::workloads::{definition, meaning};
use crate::estimates::Comparison;
use crate::findings::{answers, warnings};
use crate::problem_info::FunctionInfo;
use crate::run::Run;
use crate::solver_info::{CONTROL, marked};

pub(super) fn opening<'a>(headlines: &[Comparison<'_>], chart: &'a Chart) -> Vec<Block<'a>> {
    let (main, run) = (headlines[0], headlines[0].run);
    let scope = format!("for {}, at {}, on one machine", meaning(main.workload), main.span());
    let (scope, again) = match run.problem().is_hanoi() {
        true => (format!("That is {scope}. "), "entered a second time"),
        false => (format!("The chart is {scope}. "), "in a second program"),
    };
    let mut blocks: Vec<_> = warnings(run).into_iter().map(Block::Warning).collect();
    blocks.extend([
        Block::Paragraph(introduction(run)),
        Block::Contents,
        Block::Heading("The answer"),
        Block::Findings(answers(main).iter().map(|finding| finding.sentences().into()).collect()),
        Block::Paragraph(
            terms(Prose::new(scope), &run.workloads()).text(" The ").term(CONTROL).text(format!(
                " is the baseline {again}, to show how much two timings of the same code differ by chance."
            )),
        ),
        Block::Chart(chart),
    ]);
    blocks
}

fn introduction(run: &Run) -> Prose {
    let (subject, solver, baseline) = match run.problem().function() {
        None => (
            "The Tower of Hanoi is the textbook example of recursion: carry a tower of disks to another \
             peg, one disk at a time, and never put a larger disk on a smaller."
                .to_owned(),
            "one way of working out those moves",
            "the textbook recursion itself",
        ),
        Some(function) => (subject_of(function), "one version of that file", "the file as it is written"),
    };
    let label = run.manifest.label.as_ref();
    let runner = label.map_or(String::new(), |label| format!(" in the runner \"{label}\""));
    Prose::new(format!("{subject} A "))
        .term("solver")
        .text(format!(
            " is {solver}. This report measures {}{runner}, with {}. The ",
            count(run.manifest.solvers.len() as u64, "solver"),
            run.problem().over(run.sizes()),
        ))
        .term("baseline")
        .text(format!(", which every time is compared with, is {baseline}, `{}`.", run.baseline()))
}

fn subject_of(FunctionInfo { function, file, call, input }: &FunctionInfo) -> String {
    let input =
        input.as_ref().map_or(String::new(), |it| format!("`input` is {} and ", marked(it)));
    let [function, file, call] = [function, file, call].map(|text| marked(text));
    format!(
        "{function} is a recursive function in {file}. It is called by {call}, where {input}`{{n}}` is the size."
    )
}

/// Continues `prose` with the words that a chart of ratios uses.
pub(crate) fn terms(mut prose: Prose, workloads: &[&str]) -> Prose {
    for workload in workloads {
        prose = prose
            .text("In the measurement named ")
            .term(workload)
            .text(format!(", {}. ", definition(workload)));
    }
    prose
        .text("Other work on a machine slows some solvers more than others, so the times are ")
        .term("undisturbed")
        .text(" ones: only the quickest 5% of the timings are below them. Each figure has a 95% ")
        .term("interval")
        .text(", which says how far off it may be on this machine.")
}
