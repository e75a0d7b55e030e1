//! The differences between two runs. This serialises as the output of `diff --json`.

use anyhow::{Result, bail, ensure};
use serde::Serialize;

use crate::estimates::{Basis, Changes, Comparison, Verdict};
use crate::figures::Fact;
use crate::problem_info::ProblemInfo;
use crate::run::Run;
use crate::sizes::Size;

#[derive(Serialize)]
pub struct Diff<'a> {
    #[serde(skip)]
    pub problem: &'a ProblemInfo,
    pub(super) environment: Vec<Difference<String>>,
    /// What neither run recorded, and so may differ too.
    pub(super) unknown: Vec<&'static str>,
    pub(super) only_in_old: Vec<&'a str>,
    pub(super) only_in_new: Vec<&'a str>,
    /// Those that the old run timed, and that crashed or hung in the new.
    pub(super) newly_left_out: Vec<&'a str>,
    pub(super) workloads: Vec<Times<'a>>,
    /// The size at which `counts` are compared.
    pub(super) counts_disks: Size,
    pub(super) counts: Vec<Count<'a>>,
    #[serde(skip)]
    pub(super) methods_differ: bool,
    pub(super) fail_above: Option<f64>,
    /// Those that are surely slower, and by more than `fail_above`.
    pub(super) regressions: Vec<Suspect<'a>>,
    /// Those that seem slower by more than that, but not surely.
    pub(super) undecided: Vec<Suspect<'a>>,
}

#[derive(Serialize)]
pub(super) struct Difference<T> {
    pub(super) item: &'static str,
    pub(super) old: Option<T>,
    pub(super) new: Option<T>,
}

#[derive(Serialize)]
pub(super) struct Count<'a> {
    pub(super) solver: &'a str,
    #[serde(flatten)]
    pub(super) difference: Difference<u64>,
}

#[derive(Serialize)]
pub(super) struct Times<'a> {
    pub(super) workload: &'a str,
    pub(super) first_disks: Size,
    pub(super) last_disks: Size,
    pub(super) basis: Basis,
    pub(super) shared_percent: f64,
    pub(super) disturbed: bool,
    pub(super) solvers: Vec<Change<'a>>,
}

#[derive(Serialize)]
pub(super) struct Change<'a> {
    pub(super) solver: &'a str,
    pub(super) old_ns_per_move: Option<f64>,
    pub(super) new_ns_per_move: Option<f64>,
    pub(super) old_ratio: f64,
    pub(super) new_ratio: f64,
    pub(super) percent: f64,
    pub(super) percent_low: f64,
    pub(super) percent_high: f64,
    pub(super) verdict: Verdict,
}

#[derive(Serialize)]
pub(super) struct Suspect<'a> {
    pub(super) solver: &'a str,
    pub(super) workload: &'a str,
    pub(super) percent: f64,
}

pub fn diff<'a>(old: &'a Run, new: &'a Run, fail_above: Option<f64>) -> Result<Diff<'a>> {
    let problem = new.problem();
    if let Some(mismatch) = old.problem().mismatch(problem) {
        bail!("one run is {mismatch}");
    }
    let sizes: Vec<Size> =
        new.sizes().iter().copied().filter(|size| old.sizes().contains(size)).collect();
    let mut workloads = new.workloads();
    workloads.retain(|workload| old.workloads().contains(workload));
    ensure!(
        !sizes.is_empty(),
        "the two runs have no {} in common",
        problem.either("number of disks", "size")
    );
    ensure!(!workloads.is_empty(), "the two runs have no workload in common");

    let short_size = old.manifest.settings.short_size.min(new.manifest.settings.short_size);
    let headline = problem.headline(&sizes, short_size);
    let workloads: Vec<_> =
        workloads.into_iter().map(|workload| times(old, new, workload, headline)).collect();
    let only_in = |run: &'a Run, other: &Run| {
        run.solver_names().filter(|name| !other.has_solver(name)).collect()
    };
    let facts: Vec<_> = facts(old)
        .into_iter()
        .zip(facts(new))
        .map(|((item, old), (_, new))| Difference { item, old, new })
        .collect();
    let (regressions, undecided) = suspects(&workloads, fail_above);
    let counts_disks = sizes[sizes.len() - 1];
    Ok(Diff {
        problem,
        unknown: facts
            .iter()
            .filter(|fact| fact.old.is_none() && fact.new.is_none())
            .map(|fact| fact.item)
            .collect(),
        environment: facts.into_iter().filter(|fact| fact.old != fact.new).collect(),
        only_in_old: only_in(old, new),
        only_in_new: only_in(new, old),
        newly_left_out: new
            .manifest
            .left_out
            .iter()
            .map(|each| each.name.as_str())
            .filter(|name| old.has_solver(name))
            .collect(),
        counts_disks,
        counts: counts(old, new, counts_disks),
        methods_differ: old.manifest.settings.old_method != new.manifest.settings.old_method,
        fail_above,
        regressions,
        undecided,
        workloads,
    })
}

impl Diff<'_> {
    /// Whether there is a limit, and a solver has passed it or no longer runs at all.
    pub fn fails(&self) -> bool {
        self.fail_above.is_some()
            && !(self.regressions.is_empty() && self.newly_left_out.is_empty())
    }
}

fn facts(run: &Run) -> Vec<Fact> {
    let manifest = &run.manifest;
    let method =
        if manifest.settings.old_method { "with a move counter" } else { "without a move counter" };
    let mut own = vec![("hanoi", Some(manifest.product_version.clone()))];
    match run.problem().function() {
        None => own.push(("Timed", Some(method.to_owned()))),
        Some(it) => own.extend([
            ("Function", Some(it.function.clone())),
            ("Call", Some(it.call.clone())),
            ("Input", it.input.clone().or(Some("none".to_owned()))),
        ]),
    }
    [manifest.environment.machine.facts(), manifest.environment.build.facts(), own].concat()
}

fn times<'a>(old_run: &'a Run, new_run: &'a Run, workload: &'a str, sizes: &[Size]) -> Times<'a> {
    let [old, new] = [old_run, new_run].map(|run| Comparison::new(run, workload, sizes));
    let changes = Changes::between(old, new);
    let percent = |factor: f64| (factor - 1.0) * 100.0;
    let mut solvers = Vec::new();
    for solver in new_run.solver_names() {
        let Some(change) = changes.of(solver) else { continue };
        solvers.push(Change {
            solver,
            old_ns_per_move: old.undisturbed_per_unit(solver),
            new_ns_per_move: new.undisturbed_per_unit(solver),
            old_ratio: old.against_baseline(solver).interval.median,
            new_ratio: new.against_baseline(solver).interval.median,
            percent: percent(change.interval.median),
            percent_low: percent(change.interval.low),
            percent_high: percent(change.interval.high),
            verdict: change.verdict,
        });
    }
    Times {
        workload,
        first_disks: sizes[0],
        last_disks: new.largest(),
        basis: changes.basis,
        shared_percent: percent(changes.shared),
        disturbed: changes.is_disturbed,
        solvers,
    }
}

/// The changes above the limit: those that are sure, and those that are not.
fn suspects<'a>(
    workloads: &[Times<'a>],
    limit: Option<f64>,
) -> (Vec<Suspect<'a>>, Vec<Suspect<'a>>) {
    let (mut sure, mut unsure) = (Vec::new(), Vec::new());
    let limit = limit.unwrap_or(f64::INFINITY);
    for Times { workload, solvers, disturbed, .. } in workloads {
        for change in solvers.iter().filter(|change| change.percent > limit) {
            let suspect = Suspect { solver: change.solver, workload, percent: change.percent };
            match change.verdict {
                // In a disturbed run the median may be off, so the whole interval must be above the limit.
                Verdict::Slower if !disturbed || change.percent_low > limit => sure.push(suspect),
                Verdict::Slower | Verdict::Unclear => unsure.push(suspect),
                Verdict::Faster | Verdict::Tie => {}
            }
        }
    }
    (sure, unsure)
}

fn counts<'a>(old: &Run, new: &'a Run, size: Size) -> Vec<Count<'a>> {
    let figures = |run: &Run, solver| {
        let (memory, operations) = (run.memory(solver, size), run.operations(solver, size));
        [
            ("stack bytes", memory.stack_bytes),
            ("heap bytes", memory.heap_bytes),
            ("allocations", memory.allocations),
            ("calls", operations.map(|counts| counts.calls)),
            ("pushes", operations.map(|counts| counts.pushes)),
            ("peak depth", operations.map(|counts| counts.peak_depth)),
        ]
    };
    let mut counts = Vec::new();
    for solver in new.solver_names().filter(|solver| old.has_solver(solver)) {
        for ((item, old), (_, new)) in figures(old, solver).into_iter().zip(figures(new, solver)) {
            if old != new {
                counts.push(Count { solver, difference: Difference { item, old, new } });
            }
        }
    }
    counts
}
