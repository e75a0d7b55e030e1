//! What the report says, in order, apart from how Markdown or HTML shows it.

use super::charts::{Chart, Subject};
use super::{findings, tables};
use crate::run::{Run, Verification};
use crate::solvers::BASELINE;
use crate::stats::{Comparison, Growth};
use hanoi_text::{count, disks, listed};

pub(super) const TITLE: &str = "What does turning this recursion into a loop cost?";

/// All text is plain. Each renderer escapes it, so none of it can become markup.
pub(super) enum Block<'a> {
    Heading(&'static str),
    Subheading(String),
    Paragraph(String),
    Warning(String),
    List(Vec<String>),
    Table(Table),
    Charts(Vec<&'a Chart>),
    Command(String),
}

pub(crate) struct Table {
    pub(crate) head: Vec<String>,
    pub(crate) rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self {
            head: head.iter().map(|&name| name.to_owned()).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// Whether the column holds figures, which line up on the right.
    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &str| {
            cell.is_empty() || cell.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c))
        };
        self.rows.iter().all(|row| is_figure(&row[column]))
    }
}

pub(super) fn compose<'a>(run: &Run, charts: &'a [Chart]) -> Vec<Block<'a>> {
    use Block::{Command, Heading, List, Paragraph, Subheading, Table, Warning};
    let charts_of =
        |subject| Block::Charts(charts.iter().filter(|chart| chart.subject == subject).collect());
    let headlines = Comparison::headlines(run);
    let largest = count(run.largest(), "disk");
    let manifest = &run.manifest;
    let rounds = manifest.settings.rounds.iter();
    let rounds: Vec<_> = rounds
        .map(|(workload, &n)| format!("{} for {workload}", count(n as u64, "round")))
        .collect();

    let mut blocks: Vec<_> = findings::warnings(run).into_iter().map(Warning).collect();
    blocks.extend([
        Heading("Findings"),
        List(findings::findings(run)),
        Heading("Ranking"),
        Paragraph(format!(
            "Each ratio is a solver's time divided by that of {BASELINE} in the same round, so less \
             is faster. It is the median of {}, with a 95% interval. The control is {BASELINE} \
             entered a second time; solvers that differ by no more than it does share a rank.",
            listed(&rounds)
        )),
        charts_of(Subject::Ratio),
    ]);
    for &headline in &headlines {
        blocks.extend([
            Subheading(tables::ranking_title(headline)),
            Table(tables::ranking(headline)),
        ]);
    }
    blocks.extend([
        Heading("Time"),
        Paragraph(
            "Each disk doubles the moves, so on a log scale the solvers run parallel, and the gaps \
             between them are their ratios."
                .into(),
        ),
        charts_of(Subject::Time),
        Heading("Time per move"),
        Paragraph("Dividing by the moves removes the doubling, and shows set-up costs on the left.".into()),
        charts_of(Subject::TimePerMove),
        Heading("Memory"),
        Paragraph(format!(
            "A recursion keeps its pending work on the call stack and a loop usually keeps it on the \
             heap, so both are measured. The heap covers every thread and every table; the stack is \
             the calling thread's. Other threads' stacks, the thread pool's one-time set-up and the \
             allocator's own overhead are not counted. The table is for {largest}."
        )),
        Table(tables::memory(run)),
        charts_of(Subject::Memory),
        charts_of(Subject::Allocations),
    ]);
    let steps = tables::steps(headlines[0]);
    if !steps.rows.is_empty() {
        blocks.extend([
            Heading("What each step gained or lost"),
            Paragraph(format!(
                "Each solver against its parent ({}, {}). A step pays from the size at which it is \
                 faster and stays faster. Memory is the change in stack plus heap at {largest}.",
                headlines[0].workload,
                headlines[0].disks()
            )),
            Table(steps),
        ]);
    }
    let Verification { first_disks, last_disks, moves_per_solver } = manifest.verification;
    blocks.extend([
        Heading("Operations"),
        Paragraph(format!(
            "Counted from the running solvers at {largest}, and the same on every machine. These are \
             the calls in the source; the compiler may inline some or turn them into jumps."
        )),
        Table(tables::operations(run)),
        Heading("Growth"),
        Paragraph(format!(
            "Least-squares fits: time on logarithms for {} ({}), and memory over every size.",
            disks(Growth::time_sizes(run)[0], run.largest()),
            headlines[0].workload
        )),
        Table(tables::growth(run)),
        Heading("Verification"),
        Paragraph(format!(
            "Before any timing, every solver passed for {}: each of its {} matched the closed form \
             and was legal, the tower ended on the target, and the returned count was true. That \
             count was checked again in every timed solution.",
            disks(first_disks, last_disks),
            count(moves_per_solver, "move")
        )),
        Heading("Machine and build"),
        Table(tables::environment(run)),
        Heading("Reproduce it"),
        Command(manifest.command.clone()),
    ]);
    blocks
}
