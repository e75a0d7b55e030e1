//! The report, section by section. A section that a run gives nothing to say is left out.

use hanoi_text::{count, span};

use super::charts::{Charts, Subject};
use super::document::{Block, Document, Prose};
use super::opening::opening;
use super::workloads::title_of;
use super::{csv_files, tables};
use crate::estimates::Comparison;
use crate::findings::{self, Finding};
use crate::run::{MANIFEST, MEMORY, OPERATIONS, Run, SAMPLES};
use crate::solver_info::SolverInfo;

type Blocks<'a> = Vec<Block<'a>>;

pub(super) fn compose<'a>(run: &Run, charts: &'a Charts) -> Document<'a> {
    let headlines = Comparison::headlines(run);
    let sections = [
        opening(&headlines, &charts.ratio),
        solvers(&Vec::from_iter(run.manifest.solvers.iter().map(|info| (run, info)))),
        ranking(&headlines),
        steps(headlines[0]),
        each_size(headlines[0]),
        time(headlines[0], charts),
        memory(run, charts),
        operations(run),
        growth(headlines[0]),
        method(headlines[0]),
        files(run),
    ];
    Document {
        title: format!("{}: is a loop faster than recursion?", run.problem().title()),
        blocks: sections.into_iter().flatten().collect(),
    }
}

fn stated<'a>(finding: Option<Finding<'_>>) -> Option<Block<'a>> {
    finding.map(|finding| Block::Paragraph(finding.sentences().into()))
}

fn charts_of(charts: &Charts, subject: Subject) -> Blocks<'_> {
    let of_subject = charts.across_sizes.iter().filter(|(each, _)| *each == subject).enumerate();
    of_subject
        .map(
            |(at, (_, chart))| {
                if at == 0 { Block::Chart(chart) } else { Block::FurtherChart(chart) }
            },
        )
        .collect()
}

/// Each solver comes with a run that has it.
pub(crate) fn solvers<'a>(solvers: &[(&Run, &SolverInfo)]) -> Blocks<'a> {
    let groups = Prose::new("Every solver makes exactly the same moves. One that still calls itself counts as a recursion, even if it has a loop as well. A ")
        .term("classic")
        .text(" solver is a published design, a ")
        .term("step")
        .text(" is a stage on the way from recursion to loop, and a ")
        .term("shortcut")
        .text(" uses something that is true of this puzzle alone.");
    let versions =
        Prose::new("Each solver gave the recursion's answer at every size, before any was timed.");
    vec![
        Block::Heading("The solvers"),
        Block::Paragraph(solvers[0].0.problem().either(groups, versions)),
        Block::Table("Those that were measured".into(), tables::solvers(solvers)),
    ]
}

fn ranking<'a>(headlines: &[Comparison<'_>]) -> Blocks<'a> {
    let threaded = headlines[0]
        .run
        .problem()
        .either("A solver that needs every core gets no verdict if some were busy. ", "");
    let explanation = Prose::new("A ")
        .term("ratio")
        .text(" is a solver's undisturbed time divided by the baseline's, so less is faster. It is worked out in each process, and the middle one is taken. The ")
        .term("typical")
        .text(format!(
            " ratio is the median of all rounds, disturbed or not; the further it is from the ratio, the \
             busier the machine was. A solver is faster or slower only if its whole interval is on one side \
             of 1. Otherwise it ties and shares the baseline's rank, or, if the interval is over 10% wide, \
             has no verdict and no rank. {threaded}\
             Solvers with the same verdict share a rank if their intervals \
             overlap that of the first of them."
        ));
    let mut blocks = vec![Block::Heading("Ranking"), Block::Paragraph(explanation)];
    blocks.extend(stated(findings::printing(headlines)));
    blocks.extend(
        headlines.iter().map(|&each| Block::Table(title_of(each), tables::ranking_table(each))),
    );
    blocks
}

fn steps<'a>(main: Comparison<'_>) -> Blocks<'a> {
    let table = tables::steps(main);
    if table.rows.is_empty() || main.largest() == 0 {
        return Vec::new();
    }
    let explanation = Prose::new("A solver's ").term("parent").text(format!(
        " is the solver that it differs from by one idea. \"Faster\" gives the size from which it \
         beats its parent, leaving aside any size that has no verdict. Memory is the change in call stack plus heap, at {}.",
        main.run.problem().at(main.run.largest())
    ));
    vec![
        Block::Heading("What each step gained or lost"),
        Block::Paragraph(explanation),
        Block::Table(format!("Against the parent. {}", title_of(main)), table),
    ]
}

/// A move costs the same in any large tower, but a function's ratios can differ from size to size.
fn each_size<'a>(main: Comparison<'_>) -> Blocks<'a> {
    if main.run.problem().is_hanoi() {
        return Vec::new();
    }
    vec![
        Block::Heading("Each size"),
        Block::text(format!(
            "The ranking is for {}, the largest at which a call is brief enough to be timed undisturbed, if any is. \
             Other sizes may rank the solvers differently.",
            main.span()
        )),
        Block::Table(tables::BY_SIZE.into(), tables::by_size(main)),
    ]
}

fn time<'a>(main: Comparison<'_>, charts: &'a Charts) -> Blocks<'a> {
    let mut blocks = vec![Block::Heading("Time")];
    blocks.extend(stated(findings::growth(main)));
    let problem = main.run.problem();
    if main.run.largest() > 0 && problem.is_hanoi() {
        blocks.push(Block::text(
            "A tower of n disks takes 2ⁿ − 1 moves. Dividing by them shows what one move costs, with its \
             share of the cost of starting.",
        ));
        blocks.extend(charts_of(charts, Subject::TimePerMove));
    }
    blocks.push(Block::text(format!(
        "On a log scale, the time for a whole {} shows each ratio as a distance.",
        problem.either("solution", "call")
    )));
    blocks.extend(charts_of(charts, Subject::Time));
    blocks
}

fn memory<'a>(run: &Run, charts: &'a Charts) -> Blocks<'a> {
    let explanation = Prose::new("A recursion keeps the work that is waiting on the ")
        .term("call stack")
        .text(", which is small and can overflow. A loop may keep it on the ")
        .term("heap")
        .text(
            ", which can grow. So both are measured, at their peaks. Other threads' stacks, a thread pool's \
             one-time set-up and the allocator's own overhead are not counted.",
        );
    let mut blocks = vec![Block::Heading("Memory"), Block::Paragraph(explanation)];
    blocks.extend(stated(findings::memory(run)));
    blocks.push(Block::Table(
        format!("Peaks at {}", run.problem().at(run.largest())),
        tables::memory(run),
    ));
    blocks.extend(charts_of(charts, Subject::Memory));
    blocks.extend(charts_of(charts, Subject::Allocations));
    blocks
}

fn operations<'a>(run: &Run) -> Blocks<'a> {
    if !run.problem().is_hanoi() {
        return Vec::new();
    }
    vec![
        Block::Heading("Operations"),
        Block::text(
            "These are the recursive calls in a solver's source, and its pushes onto a stack of its own. Where \
             a library keeps the calls on the heap, each call is a push as well. The counts are the same on \
             every machine, though a compiler may inline a call or turn it into a jump. A solver that does \
             not report them is unmeasured.",
        ),
        Block::Table(
            format!("One solution at {}", run.problem().at(run.largest())),
            tables::operations(run),
        ),
    ]
}

fn growth<'a>(main: Comparison<'_>) -> Blocks<'a> {
    let Some(table) = tables::growth(main) else { return Vec::new() };
    let problem = main.run.problem();
    let timed = format!(" ({}, {})", main.workload, main.span());
    let (timed, smallest, caption) = problem.either(
        (&*timed, "towers of 0 and 1 disks", "For each further disk"),
        ("", "sizes 0 and 1", "When the size grows by 1"),
    );
    let powers = problem.either(
        "",
        " A time may follow a power of the size instead: size^1.0 is linear, and size^2.0 is quadratic.",
    );
    vec![
        Block::Heading("Growth"),
        Block::text(format!(
            "These are straight lines fitted to the logarithm of time{timed} and to memory (every size), \
             leaving out {smallest}. Where a figure strays far from its line, as when a vector \
             doubles, the growth is not steady and gets no number.{powers}"
        )),
        Block::Table(caption.into(), table),
    ]
}

fn method<'a>(main: Comparison<'_>) -> Blocks<'a> {
    let manifest = &main.run.manifest;
    let sizes = manifest.problem.over(main.run.sizes());
    let checks = match manifest.problem.is_hanoi() {
        true => format!(
            "which is {} in all. It had to make the shortest solution move for move, keep to the rules, \
             and count its moves truly.",
            count(manifest.verification.moves_per_solver, "move")
        ),
        false => {
            "in the very build that was timed. It had to return what the recursion returns, print \
                  what it prints, and leave the input as it leaves it."
                .to_owned()
        }
    };
    let rounds = || main.sizes.iter().map(|&size| main.run.rounds(main.workload, size));
    let processes = match manifest.settings.processes {
        1 => "one process".to_owned(),
        several => format!("{several} separate processes"),
    };
    vec![
        Block::Heading("How it was measured"),
        Block::text(format!("Before any timing, every solver was checked with {sizes}, {checks}")),
        Block::text(format!(
            "The solvers then took turns, in rounds, in {processes}. The answer rests on {} rounds at each \
             of its sizes. Another processor, compiler or language gives other ratios.",
            span(rounds().min().unwrap_or(0), rounds().max().unwrap_or(0)),
        )),
        Block::Table("The machine and the build".into(), tables::environment(main.run)),
        Block::text(match manifest.is_copy {
            true => {
                "This report is drawn from another, which may have had more solvers. To measure that again:"
            }
            false => "To measure it again:",
        }),
        Block::Command(manifest.command.clone()),
    ]
}

fn files<'a>(run: &Run) -> Blocks<'a> {
    let [time, ranking, growth] = csv_files::NAMES;
    let files = [
        (SAMPLES, "every timing"),
        (MEMORY, "peak memory at each size"),
        (
            OPERATIONS,
            run.problem().either(
                "calls and pushes at each size",
                "empty cells, since calls and pushes are not counted",
            ),
        ),
        (MANIFEST, "the settings, the machine and the build"),
        (time, "times and ratios at each size"),
        (ranking, "the ranking"),
        (growth, "the fitted growth"),
    ];
    vec![
        Block::Heading("Files"),
        Block::text(
            "These are in the report's folder. Everything above is derived from the first four.",
        ),
        Block::List(
            files
                .map(|(name, content)| Prose::default().file(name).text(format!(": {content}")))
                .into(),
        ),
    ]
}
