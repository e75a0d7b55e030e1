//! What verification found.

use std::fmt;
use std::ops::RangeInclusive;

use hanoi_core::Disks;
use hanoi_text::{count, span};

/// Why a game was not won. Each holds an account, in indented lines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    /// The moves or their count were wrong, or the solver panicked or fell silent.
    Wrong(String),
    /// The process that ran the solver was lost.
    Crashed(String),
}

/// What was found about one solver.
pub(crate) struct Outcome {
    pub(crate) solver: String,
    pub(crate) disks: RangeInclusive<Disks>,
    /// The fault at the fewest disks.
    pub(crate) fault: Option<(Disks, Fault)>,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (first, last) = (self.disks.start().get(), self.disks.end().get());
        let (disks, verb, account) = match &self.fault {
            None => {
                return write!(
                    f,
                    "{} is right for {}",
                    self.solver,
                    hanoi_text::disks(first, last)
                );
            }
            Some((disks, Fault::Wrong(account))) => (disks.get(), "is wrong", account),
            Some((disks, Fault::Crashed(account))) => (disks.get(), "failed", account),
        };
        write!(f, "{} {verb} at {}", self.solver, count(disks, "disk"))?;
        if disks > first {
            write!(f, " (right for {})", span(first, disks - 1))?;
        }
        write!(f, "\n{account}")
    }
}
