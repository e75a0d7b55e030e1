//! Timing a solver. Runners and `cargo bench` share this code.

use std::fmt;
use std::time::Duration;

use hanoi_core::Disks;
use hanoi_measure::SystemClock;
use serde::{Deserialize, Serialize};

use crate::compiled::Print;
use crate::solvers::Entry;

/// What is done with each move while a solver is timed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Workload {
    /// Each move only passes through `black_box`: the algorithm alone
    Visit,
    /// Each move is formatted into a buffer that is thrown away
    Print,
}

/// A solver returned the wrong number of moves when it was about to be timed.
#[derive(Debug, thiserror::Error)]
#[error("{solver} did not return a count of {} for {disks} disks", disks.moves())]
pub struct WrongCount {
    solver: String,
    disks: Disks,
}

impl Workload {
    pub(crate) const ALL: [Self; 2] = [Self::Visit, Self::Print];

    /// Times `iterations` solutions in a row. Nothing counts their moves, so the count that the
    /// solver returns is checked in one more solution, which is not timed.
    pub fn time(
        self,
        solver: &Entry,
        disks: Disks,
        iterations: u64,
    ) -> Result<Duration, WrongCount> {
        if solver.code.stream(disks, &mut |_| Ok(())) != Ok(disks.moves()) {
            return Err(WrongCount { solver: solver.name().to_owned(), disks });
        }
        Ok(self.time_verified(solver, disks, iterations))
    }

    /// Times a solver that is known to be right.
    pub(crate) fn time_verified(self, solver: &Entry, disks: Disks, iterations: u64) -> Duration {
        let (clock, code) = (&SystemClock::new(), &solver.code);
        match self {
            Self::Visit => hanoi_measure::time(clock, disks, iterations, |disks| code.visit(disks)),
            Self::Print => {
                let sink = &mut Print::default();
                hanoi_measure::time(clock, disks, iterations, |disks| code.print(disks, sink))
            }
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Visit => "visit",
            Self::Print => "print",
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::Catalog;

    #[test]
    fn only_solvers_whose_idea_is_a_counter_count_while_they_are_timed() {
        let counts = |solver: &Entry| {
            let disks = Disks::new(3).unwrap();
            let printing = solver.code.print(disks, &mut Print::default()).unwrap();
            assert_eq!(solver.code.visit(disks), Ok(printing));
            printing > 0
        };
        let counting: Vec<_> = crate::solvers().into_iter().filter(counts).collect();
        let names: Vec<_> = counting.iter().map(Entry::name).collect();
        assert_eq!(names, ["counting", "program-counter", "closed-form", "parallel"]);
    }

    #[test]
    fn a_solver_that_reads_its_own_tally_gets_the_true_count_while_timed() {
        use hanoi_core::{Flow, Peg, Sink, Solver, Tally};

        struct OneMove;
        impl Solver for OneMove {
            fn solve<S: Sink>(&self, _: Disks, sink: &mut S) -> Flow<S, u64> {
                Tally::count(sink, |sink| sink.emit(1, Peg::Left, Peg::Right))
            }
        }
        assert_eq!(Entry::new("x", OneMove).code.visit(Disks::new(1).unwrap()), Ok(1));
    }

    #[test]
    fn a_wrong_count_spoils_the_timing() {
        let typo = Catalog::new(Vec::new()).unwrap().specimen;
        for workload in [Workload::Visit, Workload::Print] {
            assert!(workload.time(&typo, Disks::new(4).unwrap(), 2).is_ok());
            let error = workload.time(&typo, Disks::new(5).unwrap(), 2).unwrap_err();
            assert!(error.to_string().contains("a count of 31 for 5 disks"));
        }
    }
}
