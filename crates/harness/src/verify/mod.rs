//! Checking solvers move for move against the yardstick, and against the rules.

mod referee;
mod schedule;
#[cfg(test)]
mod tests;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::Duration;

use hanoi_core::Disks;

use crate::solvers::Entry;
use hanoi_text::{count, span};

/// How long a solver may go without making a move or returning.
const PATIENCE: Duration = Duration::from_secs(10);

/// An account of each wrong solver, at the smallest number of disks for which it is wrong.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct WrongSolvers(Vec<String>);

/// Checks that each solver makes exactly the right moves, and counts them truly, at each number of
/// disks. It uses every core.
///
/// ```
/// use hanoi_core::Disks;
///
/// hanoi_harness::verify(&hanoi_harness::solvers(), Disks::new(0)?..=Disks::new(8)?)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(solvers: &[Entry], disks: RangeInclusive<Disks>) -> Result<(), WrongSolvers> {
    let verdicts = verdicts(solvers, disks, None).into_iter();
    let wrong: Vec<_> = verdicts.filter(|v| !v.is_right()).map(|v| v.to_string()).collect();
    if wrong.is_empty() { Ok(()) } else { Err(WrongSolvers(wrong)) }
}

/// What was found about one solver.
pub(crate) struct Verdict {
    solver: String,
    disks: RangeInclusive<Disks>,
    failure: Option<Failure>,
}

#[derive(Clone)]
struct Failure {
    disks: Disks,
    account: String,
}

/// A verdict for each solver, reached on `jobs` threads or on one for each core.
pub(crate) fn verdicts(
    solvers: &[Entry],
    disks: RangeInclusive<Disks>,
    jobs: Option<NonZeroUsize>,
) -> Vec<Verdict> {
    let jobs = jobs.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let failures = schedule::smallest_failures(solvers, &disks, jobs, PATIENCE);
    let verdict = |(solver, failure): (&Entry, _)| Verdict {
        solver: solver.name().to_owned(),
        disks: disks.clone(),
        failure,
    };
    solvers.iter().zip(failures).map(verdict).collect()
}

/// Each number of disks in the range.
pub(crate) fn sizes(disks: &RangeInclusive<Disks>) -> impl Iterator<Item = Disks> + use<> {
    (disks.start().get()..=disks.end().get()).filter_map(|n| Disks::new(n).ok())
}

impl Verdict {
    pub(crate) fn is_right(&self) -> bool {
        self.failure.is_none()
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.disks.start().get(), self.disks.end().get());
        let Some(Failure { disks, account }) = &self.failure else {
            return write!(f, "{} is right for {}", self.solver, hanoi_text::disks(first, last));
        };
        write!(f, "{} is wrong at {}", self.solver, count(disks.get(), "disk"))?;
        if disks.get() > first {
            write!(f, " (right for {})", span(first, disks.get() - 1))?;
        }
        write!(f, "\n{account}")
    }
}
