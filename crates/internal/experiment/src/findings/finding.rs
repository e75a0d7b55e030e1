//! What can be concluded, and when. Each function states its precondition by returning `None`.

use crate::estimates::{Comparison, Gain, Ratio, Standing, Verdict, gain, ranking, time_factor};
use crate::run::Run;
use crate::sizes::Size;
use crate::solver_info::{BASELINE, Family, Kind};

/// The stack of a program's main thread on Linux and macOS.
pub(super) const MAIN_STACK_BYTES: u64 = 8 << 20;
/// With fewer disks, starting and finishing take a large part of a solution's time.
const FEWEST_DISKS_FOR_MOVES_TO_MATTER: Size = 8;
/// With fewer, a loop may finish without pushing anything.
const FEWEST_DISKS_TO_SHOW_A_STACK: Size = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Finding<'a> {
    /// A version of a function needs more stack than a program has, from this size on. The figure is
    /// `None` if it needs more than could be measured.
    Overflows {
        solver: &'a str,
        size: Size,
        stack_bytes: Option<u64>,
        was_timed: bool,
    },
    /// The recursion needs no more stack at the largest size than at the smallest.
    FlatStack,
    /// Each other version of a function against its recursion, at one size, fastest first.
    Versions {
        size: Size,
        versions: Vec<(&'a str, Ratio)>,
    },
    /// A version of a function is faster than its recursion only from some size on.
    FasterFrom(&'a str, Size),
    OnlyTheBaseline,
    NoMoves,
    SmallTowers {
        largest: Size,
    },
    /// The loops that keep a stack, against the baseline, fastest first. A solver of unknown
    /// kind may be one more.
    StackLoops {
        loops: Vec<(&'a str, Ratio)>,
        may_be_more: bool,
    },
    /// Recursions that are faster than the baseline, and than all of those loops.
    RecursionsAhead(Vec<(&'a str, Ratio)>),
    /// The solvers of the first rank.
    Fastest {
        solvers: Vec<(&'a str, Ratio)>,
        all_are_ranked: bool,
    },
    /// Two steps from the baseline, each a gain: a recursion with fewer calls, against the baseline,
    /// and a loop with no stack that was made from it, against that recursion.
    CallsThenStack {
        fewer_calls: (&'a str, Ratio),
        no_stack: (&'a str, Ratio),
    },
    NoVerdict(Vec<&'a str>),
    /// A solver that needs every core, and seldom had them.
    Starved(&'a str),
    /// The slowest solver's time over the fastest's, under `visit` and under `print`.
    Printing {
        alone: f64,
        printed: f64,
    },
    /// The least and the most that any solver uses, of call stack and heap together.
    Memory {
        at: String,
        least: u64,
        most: u64,
    },
    /// The least and the most that a further disk multiplies any solver's time by.
    Growth {
        sizes: (Size, Size),
        least: f64,
        most: f64,
    },
}

/// What the list of solvers says, or failing that, what the solver's hooks reported.
pub fn kind(run: &Run, solver: &str) -> Option<Kind> {
    if let Some(declared) = run.solver_info(solver)?.kind {
        return Some(declared);
    }
    let counts = run
        .operations(solver, run.largest())
        .filter(|_| run.largest() >= FEWEST_DISKS_TO_SHOW_A_STACK)?;
    match (counts.calls > 0, counts.pushes > 0) {
        (true, false) => Some(Kind::Recursion),
        (false, true) => Some(Kind::StackLoop),
        _ => None,
    }
}

/// What the run says of which solvers are faster, the most important first.
pub fn answers(headline: Comparison<'_>) -> Vec<Finding<'_>> {
    let standings = ranking(headline);
    if !headline.run.problem().is_hanoi() {
        return answers_for_a_function(headline, &standings);
    }
    if headline.largest() == 0 {
        return vec![Finding::NoMoves];
    }
    if standings.len() == 1 {
        return vec![Finding::OnlyTheBaseline];
    }
    let findings = [
        small_towers(headline),
        stack_loops(headline, &standings),
        recursions_ahead(headline, &standings),
        fastest(&standings),
        calls_then_stack(headline),
        no_verdict(headline, &standings),
    ];
    let starved = headline.run.solver_names().filter(|solver| headline.is_starved(solver));
    findings.into_iter().flatten().chain(starved.map(Finding::Starved)).collect()
}

fn answers_for_a_function<'a>(
    headline: Comparison<'a>,
    standings: &[Standing<'a>],
) -> Vec<Finding<'a>> {
    let (run, baseline) = (headline.run, headline.baseline());
    // Another recursion may grow its stack as it goes, as with `stacker`.
    let may_overflow = |solver: &&str| {
        *solver == baseline
            || kind(run, solver) != Some(Kind::Recursion)
            || run.solver_info(solver).is_some_and(|info| info.still_recurses)
    };
    let mut findings: Vec<_> = run
        .solver_names()
        .filter(may_overflow)
        .filter_map(|solver| overflow(run, solver))
        .collect();
    let others = || standings.iter().filter(|standing| standing.solver != baseline);
    let versions: Vec<_> = others().map(|standing| (standing.solver, standing.ratio)).collect();
    findings.push(match versions.is_empty() {
        true => Finding::OnlyTheBaseline,
        false => Finding::Versions { size: headline.largest(), versions },
    });
    let stack = |size| run.memory(baseline, size).stack_bytes;
    if let [least, .., most] = run.sizes()[..]
        && stack(most).is_some()
        && stack(most) == stack(least)
    {
        findings.push(Finding::FlatStack);
    }
    for &Standing { solver, .. } in others() {
        if let Some(Gain::From(size)) = gain(run, headline.workload, solver, baseline) {
            findings.push(Finding::FasterFrom(solver, size));
        }
    }
    findings
}

/// A function's runner leaves a stack unmeasured only if it is deeper than the paint.
fn overflow<'a>(run: &Run, solver: &'a str) -> Option<Finding<'a>> {
    let at_size = |&size: &Size| {
        let stack_bytes = run.memory(solver, size).stack_bytes;
        let finding = Finding::Overflows { solver, size, stack_bytes, was_timed: true };
        stack_bytes.is_none_or(|bytes| bytes > MAIN_STACK_BYTES).then_some(finding)
    };
    run.sizes().iter().find_map(at_size).or_else(|| {
        let cut = run.manifest.cut_short.as_ref();
        let size = cut.filter(|cut| cut.overflowed && solver == run.baseline())?.size;
        Some(Finding::Overflows { solver, size, stack_bytes: None, was_timed: false })
    })
}

fn small_towers<'a>(headline: Comparison<'_>) -> Option<Finding<'a>> {
    let largest = headline.largest();
    (largest < FEWEST_DISKS_FOR_MOVES_TO_MATTER).then_some(Finding::SmallTowers { largest })
}

fn of_kind<'a>(run: &Run, standings: &[Standing<'a>], wanted: Kind) -> Vec<(&'a str, Ratio)> {
    let members = standings.iter().filter(|standing| kind(run, standing.solver) == Some(wanted));
    members.map(|standing| (standing.solver, standing.ratio)).collect()
}

fn stack_loops<'a>(headline: Comparison<'_>, standings: &[Standing<'a>]) -> Option<Finding<'a>> {
    let loops = of_kind(headline.run, standings, Kind::StackLoop);
    let may_be_more =
        standings.iter().any(|standing| kind(headline.run, standing.solver).is_none());
    (!loops.is_empty()).then_some(Finding::StackLoops { loops, may_be_more })
}

fn recursions_ahead<'a>(
    headline: Comparison<'_>,
    standings: &[Standing<'a>],
) -> Option<Finding<'a>> {
    let loops = of_kind(headline.run, standings, Kind::StackLoop);
    let mut recursions = of_kind(headline.run, standings, Kind::Recursion);
    recursions.retain(|&(solver, ratio)| {
        // A shortcut wins by doing less, which says nothing about calls.
        let is_shortcut =
            headline.run.solver_info(solver).is_some_and(|info| info.family == Family::Shortcut);
        // The page shows only ratios to the baseline, so those must bear the claim out too.
        let beats = |&(other, others): &(&str, Ratio)| {
            others.verdict != Verdict::Unclear
                && ratio.interval.high < others.interval.low
                && headline.ratio(solver, other).verdict == Verdict::Faster
        };
        ratio.verdict == Verdict::Faster && !is_shortcut && loops.iter().all(beats)
    });
    (!loops.is_empty() && !recursions.is_empty()).then_some(Finding::RecursionsAhead(recursions))
}

/// Needs two ranked solvers, and none of a later rank whose interval reaches the first's.
fn fastest<'a>(standings: &[Standing<'a>]) -> Option<Finding<'a>> {
    let ranked: Vec<_> = standings.iter().filter(|standing| standing.rank.is_some()).collect();
    let (first, later): (Vec<&Standing<'_>>, Vec<_>) =
        ranked.iter().partition(|standing| standing.rank == Some(1));
    let is_clear =
        later.iter().all(|other| other.ratio.interval.low > first[0].ratio.interval.high);
    let solvers = first.iter().map(|standing| (standing.solver, standing.ratio)).collect();
    (ranked.len() > 1 && is_clear)
        .then_some(Finding::Fastest { solvers, all_are_ranked: ranked.len() == standings.len() })
}

fn calls_then_stack(headline: Comparison<'_>) -> Option<Finding<'_>> {
    let run = headline.run;
    let parent = |solver| run.solver_info(solver)?.parent.as_deref();
    let calls = |solver| Some(run.operations(solver, headline.largest())?.calls);
    let gain = |solver, over| {
        let ratio = headline.ratio(solver, over);
        // The ranking must bear it out too.
        let [own, other] = [solver, over].map(|each| headline.against_baseline(each).interval);
        (ratio.verdict == Verdict::Faster && own.high < other.low).then_some((solver, ratio))
    };
    run.solver_names().filter(|solver| kind(run, solver) == Some(Kind::PlainLoop)).find_map(
        |solver| {
            let recursion =
                parent(solver).filter(|each| kind(run, each) == Some(Kind::Recursion))?;
            if parent(recursion)? != BASELINE || calls(recursion)? >= calls(BASELINE)? {
                return None;
            }
            let (fewer_calls, no_stack) = (gain(recursion, BASELINE)?, gain(solver, recursion)?);
            Some(Finding::CallsThenStack { fewer_calls, no_stack })
        },
    )
}

fn no_verdict<'a>(headline: Comparison<'_>, standings: &[Standing<'a>]) -> Option<Finding<'a>> {
    let unranked = standings
        .iter()
        .filter(|standing| standing.rank.is_none() && !headline.is_starved(standing.solver));
    let solvers: Vec<&str> = unranked.map(|standing| standing.solver).collect();
    (!solvers.is_empty()).then_some(Finding::NoVerdict(solvers))
}

/// Needs moves to print, and under both workloads a verdict on every solver and a real difference.
pub fn printing<'a>(headlines: &[Comparison<'_>]) -> Option<Finding<'a>> {
    let spread = |workload: &str| {
        let headline =
            headlines.iter().find(|each| each.workload == workload && each.largest() > 0)?;
        let standings = ranking(*headline);
        let (fastest, slowest) = (standings.first()?, standings.last()?);
        (slowest.rank? > 1).then_some(slowest.ratio.interval.median / fastest.ratio.interval.median)
    };
    Some(Finding::Printing { alone: spread("visit")?, printed: spread("print")? })
}

/// Needs two solvers, and both figures for all.
pub fn memory<'a>(run: &Run) -> Option<Finding<'a>> {
    let total = |solver| run.memory(solver, run.largest()).total_bytes();
    let totals: Vec<u64> = run.solver_names().map(total).collect::<Option<_>>()?;
    let (least, most) = (*totals.iter().min()?, *totals.iter().max()?);
    (least < most).then_some(Finding::Memory { at: run.problem().at(run.largest()), least, most })
}

/// Needs a fit for every solver, to sizes at which the moves are what takes the time.
pub(crate) fn growth<'a>(headline: Comparison<'_>) -> Option<Finding<'a>> {
    if !headline.run.problem().is_hanoi() {
        return None;
    }
    let factor = |solver| time_factor(headline, solver).per_size();
    let factors: Vec<f64> = headline.run.solver_names().map(factor).collect::<Option<_>>()?;
    let least = factors.iter().copied().reduce(f64::min)?;
    let most = factors.iter().copied().reduce(f64::max)?;
    let sizes = (headline.sizes[0], headline.largest());
    (sizes.0 >= FEWEST_DISKS_FOR_MOVES_TO_MATTER).then_some(Finding::Growth { sizes, least, most })
}
