//! What changed between two runs, and whether the solver or the machine did it.
//!
//! A solver's very quickest times repeat to within a few percent on one machine. So a solver whose
//! time has not moved shows that the machine has not either, and any other change is a solver's own.

use hanoi_measure::{Interval, Pair, median, undisturbed, undisturbed_ratio};
use serde::Serialize;

use super::comparison::Comparison;
use super::doubt::{Doubt, doubt, headline_doubts};
use super::ratio::{Ratio, Verdict};
use crate::run::Run;
use crate::sizes::Size;

/// Times within this factor of each other have moved together, or not at all.
const TOGETHER: f64 = 1.04;
/// If at least this many solvers, and this share of them, moved together, the rest stand out.
const FEWEST_TOGETHER: usize = 3;
const SHARE_TOGETHER: f64 = 0.75;
/// Contention that a run does not notice moves a ratio by up to this factor, and so does the old
/// method's counter. Where either may be at work, and the other solvers do not hold still, only a
/// larger change is believed.
const GROSS: f64 = 1.3;
/// In a run whose timings show contention, ratios have been seen to move by half.
const CONTENTION: f64 = 1.6;
/// Runs in the same rounds met the same machine, so they need less of a margin than others.
const WITHIN_A_RUN: f64 = 0.005;

/// What the solvers' changes are measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// The runs took turns, so their times compare directly.
    SharedRounds,
    /// The solvers whose times stayed the same.
    Unchanged,
    /// Nothing: every time moved, the build differs, and the machine does not.
    OtherBuild,
    /// The change that most solvers share, which may be the machine's or the code's.
    MostSolvers,
    /// Nothing stayed the same or moved together, so only a gross change can be laid at anyone's door.
    Scattered,
    /// No change can, since each processor has ratios of its own.
    OtherProcessor,
}

pub struct Changes<'a> {
    pub(crate) basis: Basis,
    /// The factor that is left out of every solver's change.
    pub shared: f64,
    pub(crate) is_disturbed: bool,
    solvers: Vec<(&'a str, Ratio)>,
}

impl<'a> Changes<'a> {
    /// The two comparisons are of the same workload and sizes.
    pub fn between(old: Comparison<'a>, new: Comparison<'a>) -> Self {
        let names: Vec<&str> =
            new.run.solver_names().filter(|solver| old.run.has_solver(solver)).collect();
        let is_paired = took_turns(old, new);
        let change_of = if is_paired { paired_change } else { unpaired_change };
        let changes: Vec<Interval> =
            names.iter().map(|solver| change_of(old, new, solver)).collect();
        // A threaded solver's time says little of the machine, since it depends on every core.
        let witnesses: Vec<(&str, f64)> = (names.iter().zip(&changes))
            .filter(|(solver, _)| !new.is_threaded(solver))
            .map(|(&solver, change)| (solver, change.median))
            .collect();
        let factors: Vec<f64> = witnesses.iter().map(|&(_, factor)| factor).collect();
        let (basis, shared) = match is_paired {
            true => (Basis::SharedRounds, Interval::exact(1.0)),
            false => basis(old.run, new.run, &factors),
        };

        // The workloads are interleaved, so what disturbed one has disturbed all.
        let doubts: Vec<Doubt> = [old, new]
            .into_iter()
            .flat_map(|side| headline_doubts(side.run).chain(doubt(side)))
            .collect();
        let is_disturbed = !doubts.is_empty();
        let shows_contention = doubts.iter().any(|&doubt| doubt != Doubt::TooFewRounds);
        let least = if shows_contention { CONTENTION } else { GROSS };
        let methods_differ =
            old.run.manifest.settings.old_method != new.run.manifest.settings.old_method;
        let middle = median(changes.iter().map(|change| change.median));
        let mut solvers = Vec::new();
        for (solver, change) in names.into_iter().zip(changes) {
            let ratio = Ratio::judged(change.over(shared));
            let is_large = |from: f64| !is_near(ratio.interval.median, from, least);
            let is_believed = match basis {
                Basis::OtherProcessor => false,
                Basis::Scattered => {
                    is_large(1.0)
                        && is_large(middle)
                        && (change.median > middle) == (change.median > 1.0)
                }
                // Whatever disturbed one run has disturbed the other alike.
                Basis::SharedRounds => true,
                // Contention would have moved the others too.
                Basis::Unchanged
                    if !methods_differ && others_hold_still(&witnesses, solver, shared.median) =>
                {
                    true
                }
                _ if is_disturbed || methods_differ => {
                    ratio.verdict == Verdict::Tie || is_large(1.0)
                }
                _ => true,
            };
            let may_be_cores = match basis {
                _ if !new.is_threaded(solver) => false,
                // Each runner's threads win or lose the free cores, and turns do not even that out.
                Basis::SharedRounds => {
                    shows_contention || old.met_busy_cores(solver) || new.met_busy_cores(solver)
                }
                _ => {
                    ratio.verdict != Verdict::Tie && is_within_busy_cores(ratio, solver, [old, new])
                }
            };
            let has_figures = [old, new]
                .iter()
                .all(|side| !side.is_starved(solver) && !side.has_too_few_rounds());
            solvers.push((
                solver,
                if is_believed && has_figures && !may_be_cores {
                    ratio
                } else {
                    Ratio::unclear(ratio.interval)
                },
            ));
        }
        // The undisturbed times, which are the ones shown, also hold any change of clock speed.
        let clock = match is_paired {
            true => 1.0,
            false => {
                time_change(old, new, new.baseline(), undisturbed)
                    / time_change(old, new, new.baseline(), quickest)
            }
        };
        Self { basis, shared: shared.median * clock, is_disturbed, solvers }
    }

    /// The solver's new time over its old, if both runs have it.
    pub fn of(&self, solver: &str) -> Option<Ratio> {
        self.solvers.iter().find(|(name, _)| *name == solver).map(|&(_, change)| change)
    }
}

/// Whether most solvers other than this one changed by no more than the machine's drift.
fn others_hold_still(witnesses: &[(&str, f64)], solver: &str, drift: f64) -> bool {
    let others = || witnesses.iter().filter(|(name, _)| *name != solver);
    let still = others().filter(|(_, factor)| is_near(*factor, drift, TOGETHER)).count();
    still > 0 && still as f64 >= SHARE_TOGETHER * others().count() as f64
}

/// A threaded solver does the work of any thread whose core is busy, and shows no sign of it. It may
/// so lose all its lead over the baseline, and more while it waits for a thread.
fn is_within_busy_cores(change: Ratio, solver: &str, sides: [Comparison<'_>; 2]) -> bool {
    let leads = sides.map(|side| side.against_baseline(solver).interval.median.recip());
    is_near(change.interval.median, 1.0, CONTENTION * leads.into_iter().fold(1.0, f64::max))
}

fn took_turns(old: Comparison<'_>, new: Comparison<'_>) -> bool {
    let (ours, theirs) = (&old.run.manifest, &new.run.manifest);
    let same_rounds =
        |&size: &Size| old.run.rounds(old.workload, size) == new.run.rounds(new.workload, size);
    ours.shared_rounds.is_some()
        && ours.shared_rounds == theirs.shared_rounds
        && new.sizes.iter().all(same_rounds)
}

fn paired_change(old: Comparison<'_>, new: Comparison<'_>, solver: &str) -> Interval {
    let pair = |&size: &Size| Pair { own: new.times(solver, size), other: old.times(solver, size) };
    let pairs: Vec<Pair> = new.sizes.iter().map(pair).collect();
    let margin = if new.is_threaded(solver) { TOGETHER - 1.0 } else { WITHIN_A_RUN };
    undisturbed_ratio(&pairs, new.run.manifest.settings.processes)
        .widened(margin + old.noise().max(new.noise()))
}

/// The change in the solver's ratio to the baseline, times the change in the baseline's time.
fn unpaired_change(old: Comparison<'_>, new: Comparison<'_>, solver: &str) -> Interval {
    let ratio = |side: Comparison<'_>| match solver {
        // The baseline's ratio is 1 by definition, so the control shows how far it wanders.
        _ if solver == side.baseline() => side.control.over(Interval::exact(side.control.median)),
        _ => side.against_baseline(solver).interval,
    };
    let speed_up = time_change(new, old, new.baseline(), quickest);
    let change = ratio(new).over(ratio(old)).over(Interval::exact(speed_up));
    // A ratio is off if its two times met the machine in different states, which a run need not
    // notice. The solver's own quickest samples then tell another story, and the interval holds both.
    let own = time_change(old, new, solver, quickest);
    Interval { low: change.low.min(own), high: change.high.max(own), ..change }
}

/// A solver's time in `new` over its time in `old`, by some estimate.
fn time_change(
    old: Comparison<'_>,
    new: Comparison<'_>,
    solver: &str,
    estimate: fn(&[f64]) -> f64,
) -> f64 {
    let at_size =
        |&size: &Size| estimate(&new.times(solver, size)) / estimate(&old.times(solver, size));
    median(new.sizes.iter().map(at_size))
}

/// A processor may be at its top speed for too little of a run to set the undisturbed time. Ratios
/// do not mind that, but a comparison of two runs' times does.
fn quickest(times: &[f64]) -> f64 {
    times.iter().copied().fold(f64::INFINITY, f64::min)
}

/// The basis, and the factor to leave out, given each solver's change in time.
fn basis(old: &Run, new: &Run, factors: &[f64]) -> (Basis, Interval) {
    let nothing = Interval::exact(1.0);
    let (before, after) = (&old.manifest.environment, &new.manifest.environment);
    let models = before.machine.cpu_model.as_ref().zip(after.machine.cpu_model.as_ref());
    if before.machine.cpu != after.machine.cpu
        || models.is_some_and(|(before, after)| before != after)
    {
        return (Basis::OtherProcessor, nothing);
    }
    // Format 1 has only the brand, which several generations may share.
    let is_same_processor = !old.manifest.settings.old_method && !new.manifest.settings.old_method;
    let is_other_build = is_same_processor && before.build.differs_from(&after.build);

    let near = |centre: f64| -> Vec<f64> {
        factors.iter().copied().filter(|&factor| is_near(factor, centre, TOGETHER)).collect()
    };
    let still = near(1.0);
    let crowd = factors.iter().map(|&factor| near(factor)).max_by_key(Vec::len).unwrap_or_default();
    let is_most = crowd.len() >= FEWEST_TOGETHER
        && crowd.len() as f64 >= SHARE_TOGETHER * factors.len() as f64;
    let is_outvoted = still.len() == 1 && is_most && !crowd.contains(&still[0]) && !is_other_build;
    let may_be_chance = !is_same_processor && 2 * still.len() < factors.len();
    match still.is_empty() {
        // One solver may have changed by just as much as the machine did, the other way.
        false if is_outvoted || may_be_chance => (Basis::Scattered, nothing),
        // If the machine has drifted a little, those nearest to 1 are only the edge of the crowd.
        false => (Basis::Unchanged, centre(&near(median(still)))),
        true if is_other_build => (Basis::OtherBuild, nothing.widened(TOGETHER - 1.0)),
        true if is_most => (Basis::MostSolvers, centre(&crowd)),
        true => (Basis::Scattered, nothing),
    }
}

/// The median of some factors, as uncertain as they are scattered.
fn centre(factors: &[f64]) -> Interval {
    let middle = median(factors.iter().copied());
    Interval::exact(middle)
        .widened(median(factors.iter().map(|factor| (factor / middle - 1.0).abs())))
}

fn is_near(value: f64, centre: f64, factor: f64) -> bool {
    (centre / factor..=centre * factor).contains(&value)
}

#[cfg(test)]
mod tests;
