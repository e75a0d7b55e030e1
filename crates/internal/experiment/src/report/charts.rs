//! Which charts a run gets, and what goes on each.

use hanoi_chart::{
    Bar, Heading, LineChart, Look, Panel, RatioChart, Row, Scale, Series, Shape, Tag,
};
use hanoi_measure::undisturbed;
use hanoi_text::duration;

use super::tables::{interval, ranking_table};
use super::workloads::{title_of, workload_title};
use crate::estimates::{Comparison, ranking};
use crate::figures::Memory;
use crate::findings::{caution, kind};
use crate::run::Run;
use crate::sizes::Size;
use crate::solver_info::{CONTROL, Family, Kind};
use crate::table::Table;

/// The most lines in a panel, besides the baseline's.
const MOST_LINES: usize = 6;
const RATIO: &str = "ratio.svg";

/// Each family, with what it adds to a file's name and to a title.
const FAMILIES: [(Family, &str, &str); 4] = [
    (Family::Classic, "", "the classic solvers"),
    (Family::Step, "-steps", "the steps from recursion to loop"),
    (Family::Shortcut, "-shortcuts", "the shortcuts"),
    (Family::Other, "-other", "other solvers"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Time,
    /// For a function, that is for each unit of its size.
    TimePerMove,
    Memory,
    Allocations,
}

/// Each subject, with its file's stem and its title.
const SUBJECTS: [(Subject, &str, &str); 4] = [
    (Subject::Time, "time", "time for one solution"),
    (Subject::TimePerMove, "time-per-move", "time for each move"),
    (Subject::Memory, "memory", "peak memory"),
    (Subject::Allocations, "allocations", "heap allocations"),
];

pub struct Chart {
    pub title: String,
    /// Empty if the chart is only on a page.
    pub file_name: String,
    pub wide: String,
    pub(crate) narrow: String,
    /// Its figures, each table with a caption.
    pub(crate) tables: Vec<(String, Table)>,
}

pub(super) struct Charts {
    pub(super) ratio: Chart,
    pub(super) across_sizes: Vec<(Subject, Chart)>,
}

impl Charts {
    pub(super) fn all(&self) -> impl Iterator<Item = &Chart> {
        [&self.ratio].into_iter().chain(self.across_sizes.iter().map(|(_, chart)| chart))
    }
}

pub(super) fn names() -> impl Iterator<Item = String> {
    let of_subject = |(_, stem, _)| FAMILIES.map(|(_, suffix, _)| format!("{stem}{suffix}.svg"));
    SUBJECTS.into_iter().flat_map(of_subject).chain([RATIO.to_owned()])
}

pub(super) fn draw(run: &Run) -> Charts {
    let caution = caution(run).map_or(String::new(), |caution| format!(" Warning: {caution}."));
    let mut across_sizes = Vec::new();
    let problem = run.problem();
    for (subject, stem, title) in SUBJECTS {
        let title = match subject {
            Subject::TimePerMove if !problem.is_hanoi() => continue,
            Subject::Allocations if is_heap_unused(run) => continue,
            Subject::Time => problem.either(title, "time for one call"),
            _ => title,
        };
        let is_timed = matches!(subject, Subject::Time | Subject::TimePerMove);
        for (suffix, group, others) in groups(run) {
            let mut sets: Vec<&[&str]> = others.chunks(MOST_LINES).collect();
            sets.resize(sets.len().max(1), &[]);
            let chart = LineChart {
                heading: Heading {
                    title: format!("{}: {title}{group}", problem.title()),
                    explanation: explanation(run, subject) + if is_timed { &caution } else { "" },
                },
                size_name: problem.either("disks", "size").to_owned(),
                sizes: run.sizes().to_vec(),
                panels: sets.into_iter().flat_map(|set| panels(run, subject, set)).collect(),
            };
            across_sizes.push((subject, Chart::of_lines(format!("{stem}{suffix}.svg"), &chart)));
        }
    }
    Charts { ratio: ratios(run, &caution), across_sizes }
}

/// The panels of several functions' runs on one chart. The runs have the same sizes.
pub fn side_by_side(runs: &[(String, Run)], subject: Subject) -> Chart {
    let mut all = Vec::new();
    for (label, run) in runs {
        let others: Vec<&str> = run.solver_names().filter(|&name| name != run.baseline()).collect();
        for panel in panels(run, subject, &others) {
            let part = format!("{label}: {}", panel.title.to_lowercase());
            all.push(Panel {
                title: if subject == Subject::Memory { part } else { label.clone() },
                ..panel
            });
        }
    }
    let (first, is_memory) = (&runs[0].1, subject == Subject::Memory);
    let title = if is_memory { "Peak memory" } else { "Time, divided by the size" }.to_owned();
    let heading = Heading { title, explanation: explanation(first, subject) };
    let chart = LineChart {
        heading,
        size_name: "size".to_owned(),
        sizes: first.sizes().to_vec(),
        panels: all,
    };
    Chart::of_lines(String::new(), &chart)
}

fn explanation(run: &Run, subject: Subject) -> String {
    let short_size = run.manifest.settings.short_size;
    match subject {
        Subject::Time | Subject::TimePerMove if run.largest() > short_size => format!(
            "Lower is faster. These are the quickest timings, though above {} even those can be disturbed.",
            run.problem().at(short_size)
        ),
        Subject::Time | Subject::TimePerMove => "Lower is faster. These are the quickest timings.".into(),
        Subject::Memory => "The call stack is the calling thread's, with the allocator's frames. The heap is every thread's.".into(),
        Subject::Allocations => "How often a solver asks for memory, or for more of it.".into(),
    }
}

impl Chart {
    fn of_lines(file_name: String, chart: &LineChart) -> Self {
        let table = |panel: &Panel| {
            let sizes = chart.size_name[..1].to_uppercase() + &chart.size_name[1..];
            let head =
                [&*sizes].into_iter().chain(panel.series.iter().map(|series| series.name.as_str()));
            let row = |(at, size): (usize, &u64)| {
                let cell = |series: &Series| {
                    series.values[at].map_or(String::new(), |value| panel.scale.spell(value))
                };
                [size.to_string()].into_iter().chain(panel.series.iter().map(cell)).collect()
            };
            (
                panel.title.clone(),
                Table::new(&head.collect::<Vec<_>>(), chart.sizes.iter().enumerate().map(row)),
            )
        };
        let [wide, narrow] = [Shape::Wide, Shape::Narrow].map(|shape| chart.draw(shape));
        Self {
            title: chart.heading.title.clone(),
            file_name,
            wide,
            narrow,
            tables: chart.panels.iter().map(table).collect(),
        }
    }

    pub(crate) fn of_ratios(
        file_name: &str,
        chart: &RatioChart,
        tables: Vec<(String, Table)>,
    ) -> Self {
        let [wide, narrow] = [Shape::Wide, Shape::Narrow].map(|shape| chart.draw(shape));
        Self {
            title: chart.heading.title.clone(),
            file_name: file_name.to_owned(),
            wide,
            narrow,
            tables,
        }
    }
}

/// The solvers that join the baseline on each chart, with what that adds to its file's name and
/// to its title. Each family has charts of its own, unless everything fits on one.
fn groups(run: &Run) -> Vec<(&'static str, String, Vec<&str>)> {
    let others = || run.manifest.solvers.iter().filter(|solver| solver.name != run.baseline());
    if others().count() <= MOST_LINES || !run.problem().is_hanoi() {
        return vec![("", String::new(), others().map(|solver| solver.name.as_str()).collect())];
    }
    let mut groups = Vec::new();
    for (family, suffix, title) in FAMILIES {
        let members = others().filter(|solver| solver.family == family);
        let members: Vec<&str> = members.map(|solver| solver.name.as_str()).collect();
        if !members.is_empty() {
            // Every run has the charts with the plain names.
            groups.push((
                if groups.is_empty() { "" } else { suffix },
                format!(", for {title}"),
                members,
            ));
        }
    }
    groups
}

/// `others` are all the solvers but the baseline.
pub(crate) fn look<'a>(mut others: impl Iterator<Item = &'a str>, solver: &str) -> Look {
    match others.position(|name| name == solver) {
        Some(index) => Look::nth(index),
        None if solver == CONTROL => Look::CHECK,
        None => Look::REFERENCE,
    }
}

fn panels(run: &Run, subject: Subject, others: &[&str]) -> Vec<Panel> {
    let panel = |title: &str, scale, if_empty: &str, figure: &dyn Fn(&str, Size) -> Option<f64>| {
        let series = |&name: &&str| Series {
            name: name.to_owned(),
            look: look(run.solver_names().filter(|&name| name != run.baseline()), name),
            values: run.sizes().iter().map(|&size| figure(name, size)).collect(),
        };
        let series = [run.baseline()].iter().chain(others).map(series).collect();
        Panel { title: title.to_owned(), scale, series, if_empty: if_empty.to_owned() }
    };
    let of_time = |workload: &str| {
        let time = |solver: &str, size| {
            let divisor = if subject == Subject::Time {
                1
            } else {
                run.problem().either(run.problem().units(size), size)
            };
            (divisor > 0).then(|| undisturbed(&run.times(solver, workload, size)) / divisor as f64)
        };
        panel(&workload_title(workload), Scale::Nanoseconds, "0 disks take no moves", &time)
    };
    let of_memory = |title: &str, scale, figure: fn(Memory) -> Option<u64>| {
        panel(title, scale, "Unmeasured", &|solver, size| {
            figure(run.memory(solver, size)).map(|figure| figure as f64)
        })
    };
    match subject {
        Subject::Time | Subject::TimePerMove => run.workloads().into_iter().map(of_time).collect(),
        Subject::Memory if is_heap_unused(run) => {
            vec![of_memory("Call stack (no solver uses the heap)", Scale::Bytes, |memory| {
                memory.stack_bytes
            })]
        }
        Subject::Memory => vec![
            of_memory("Call stack", Scale::Bytes, |memory| memory.stack_bytes),
            of_memory("Heap", Scale::Bytes, |memory| memory.heap_bytes),
        ],
        Subject::Allocations => {
            vec![of_memory(
                run.problem().either("Allocations in one solution", "Allocations in one call"),
                Scale::Count,
                |memory| memory.allocations,
            )]
        }
    }
}

/// A function's report has no chart of nothing but zeros. Hanoi's always has the same files.
fn is_heap_unused(run: &Run) -> bool {
    let never_allocates =
        |solver| run.sizes().iter().all(|&size| run.memory(solver, size).allocations == Some(0));
    !run.problem().is_hanoi() && run.solver_names().all(never_allocates)
}

fn ratios(run: &Run, caution: &str) -> Chart {
    let headlines = Comparison::headlines(run);
    // Nothing tells whether a loop that is written by hand has a stack, and its tag does not say.
    let of_a_users_loop = run.problem().either(None, Some(Kind::StackLoop));
    let row = |name: &str| Row {
        name: name.to_owned(),
        tag: kind(run, if name == CONTROL { run.baseline() } else { name })
            .or(of_a_users_loop)
            .map(tag),
        look: look(run.solver_names().filter(|&name| name != run.baseline()), name),
        bars: headlines.iter().map(|&headline| Some(bar(headline, name))).collect(),
    };
    let ranked = ranking(headlines[0]).into_iter().map(|standing| standing.solver);
    let chart = RatioChart {
        heading: Heading {
            title: format!(
                "{}: each solver's time against the {}",
                run.problem().title(),
                run.problem()
                    .either(format!("textbook recursion, {}", run.baseline()), "recursion".into())
            ),
            explanation: format!(
                "At {}, on a log scale, with 95% intervals. The {CONTROL} is that recursion {}.{caution}",
                headlines[0].span(),
                run.problem().either("timed a second time", "in a second program")
            ),
        },
        panels: headlines.iter().map(|each| workload_title(each.workload)).collect(),
        rows: ranked.chain([CONTROL]).map(row).collect(),
    };
    let tables = headlines.iter().map(|&headline| (title_of(headline), ranking_table(headline)));
    Chart::of_ratios(RATIO, &chart, tables.collect())
}

/// A name does not tell a loop from a recursion: `tail-loop` is a recursion.
pub(crate) fn tag(kind: Kind) -> Tag {
    Tag { word: if kind.is_loop() { "loop" } else { "recursion" }, is_shaded: kind.is_loop() }
}

/// A solver's ratio to the baseline, in the words that the text uses.
pub fn bar(comparison: Comparison<'_>, solver: &str) -> Bar {
    let ratio = comparison.against_baseline(solver);
    let words =
        if solver == comparison.baseline() { "the baseline".to_owned() } else { ratio.to_string() };
    let mut details =
        vec![format!("ratio {:.2}, interval {}", ratio.interval.median, interval(ratio.interval))];
    details.extend(
        comparison
            .undisturbed_per_unit(solver)
            .map(|time| format!("{} a {}", duration(time), comparison.run.problem().unit())),
    );
    Bar {
        low: ratio.interval.low,
        ratio: ratio.interval.median,
        high: ratio.interval.high,
        words,
        details,
    }
}
