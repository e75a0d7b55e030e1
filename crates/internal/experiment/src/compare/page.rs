//! The chart and the page that compare runs.

use hanoi_chart::{Heading, RatioChart, Row};
use hanoi_text::{count, duration, listed};

use super::grid::Grid;
use super::pattern::sentences;
use crate::estimates::Comparison;
use crate::findings::{kind, warnings};
use crate::report::{
    Block, Chart, Document, Prose, bar, look, meaning, solvers_section, tag, terms,
};
use crate::table::Table;

pub fn chart(grid: &Grid<'_>, file_name: &str) -> Chart {
    let row = |&solver: &&str| {
        let bar_in = |&(_, headline): &(_, Comparison<'_>)| {
            headline.run.has_solver(solver).then(|| bar(headline, solver))
        };
        Row {
            name: solver.to_owned(),
            tag: grid.described(solver).and_then(|(run, _)| kind(run, solver)).map(tag),
            look: look(grid.solvers.iter().copied(), solver),
            bars: grid.runs.iter().map(bar_in).collect(),
        }
    };
    let caution = match grid.disturbed().as_slice() {
        [] => String::new(),
        runs => format!(" Too disturbed to trust: {}.", listed(runs)),
    };
    // A function's ratios belong to one size.
    let span = grid.runs[0].1.span();
    let is_shared = !grid.problem().is_hanoi() && grid.runs.iter().all(|(_, it)| it.span() == span);
    let size = if is_shared { format!(" at {span}") } else { String::new() };
    let chart = RatioChart {
        heading: Heading {
            title: format!(
                "{}: each solver against the {}, run by run",
                grid.subject(),
                grid.problem().either("textbook recursion", "recursion")
            ),
            explanation: format!(
                "For {}{size}, on a log scale, with 95% intervals. Each is against that run's own {}.{caution}",
                meaning(grid.workload),
                grid.problem().baseline()
            ),
        },
        panels: grid.runs.iter().map(|(label, _)| label.to_string()).collect(),
        rows: grid.solvers.iter().map(row).collect(),
    };
    Chart::of_ratios(file_name, &chart, vec![(grid.title(), grid.table())])
}

/// `charts` has one for each grid.
pub(super) fn compose<'a>(grids: &[Grid<'_>], charts: &'a [Chart], csv_name: &str) -> Document<'a> {
    let workloads: Vec<&str> = grids.iter().map(|grid| grid.workload).collect();
    let (problem, baseline) = (grids[0].problem(), grids[0].problem().baseline());
    let (solver, differences, recursion) = problem.either(
        (
            "one way of working out the moves of the Tower of Hanoi, the textbook example of recursion",
            "build, language or machine",
            "the textbook recursion",
        ),
        ("one version of a recursive function", "code, build or machine", "the function as it is written,"),
    );
    let introduction = Prose::new("A ")
        .term("solver")
        .text(format!(
            " is {solver}. This page sets {} side by side, which may differ in {differences}. In each, a solver \
             is compared with that run's own ",
            count(grids[0].runs.len() as u64, "run")
        ))
        .term("baseline")
        .text(format!(", {recursion} `{baseline}`. So it shows what is fast within a run, and not which run is fastest."));
    let mut blocks = vec![
        Block::Paragraph(introduction),
        Block::Paragraph(terms(Prose::default(), &workloads)),
        Block::Contents,
    ];
    for (at, (grid, chart)) in grids.iter().zip(charts).enumerate() {
        blocks.extend([
            Block::Heading(if at == 0 {
                "What holds and what flips"
            } else {
                "With another workload"
            }),
            Block::text(format!("This is under {}.", grid.title())),
            Block::Findings(sentences(grid).into_iter().map(Prose::from).collect()),
            Block::Chart(chart),
        ]);
    }
    let solvers = [baseline].into_iter().chain(grids[0].solvers.iter().copied());
    blocks.extend(solvers_section(&Vec::from_iter(
        solvers.filter_map(|name| grids[0].described(name)),
    )));
    blocks.extend([
        Block::Heading("The runs"),
        Block::Table(format!("The baseline's time is for {}", grids[0].title()), runs(&grids[0])),
    ]);
    for (label, headline) in &grids[0].runs {
        blocks.extend(
            warnings(headline.run)
                .into_iter()
                .map(|warning| Block::Warning(format!("{label}: {warning}"))),
        );
    }
    blocks.push(Block::Paragraph(Prose::new("Every ratio is in ").file(csv_name).text(".")));
    Document { title: format!("{}: is the loop faster everywhere?", grids[0].subject()), blocks }
}

fn runs(grid: &Grid<'_>) -> Table {
    let row = |(label, headline): &(&str, Comparison<'_>)| {
        let environment = &headline.run.manifest.environment;
        let (build, machine) = (&environment.build, &environment.machine);
        let level = (!build.opt_level.is_empty()).then(|| format!("opt-level {}", build.opt_level));
        let units = build.codegen_units.as_ref().map(|units| format!("codegen units: {units}"));
        let built = [Some(build.compiler.clone()), level, units, Some(build.flags.clone())];
        let processor = [Some(machine.cpu.clone()), machine.cpu_model.clone()];
        let joined = |parts: &[Option<String>]| {
            parts
                .iter()
                .flatten()
                .filter(|part| !part.is_empty())
                .cloned()
                .collect::<Vec<_>>()
                .join(", ")
        };
        let per_unit =
            headline.undisturbed_per_unit(headline.baseline()).map_or(String::new(), duration);
        vec![label.to_string(), joined(&built), joined(&processor), headline.span(), per_unit]
    };
    Table::new(
        &[
            "Run",
            "Build",
            "Processor",
            "Sizes",
            &format!("Baseline, per {}", grid.problem().unit()),
        ],
        grid.runs.iter().map(row),
    )
}
