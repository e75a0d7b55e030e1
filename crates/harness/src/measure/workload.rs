//! What is done with each move while a solver is timed. `report` and `cargo bench` share this code.

use std::convert::Infallible;
use std::fmt;
use std::hint::black_box;
use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use hanoi_core::{Disks, Move, Sink};
use hanoi_transcript::Formatter;
use serde::{Deserialize, Serialize};

use crate::solvers::Entry;

/// What is done with each move while a solver is timed.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Workload {
    /// Each move only passes through `black_box`: the algorithm alone
    Visit,
    /// Each move is formatted into a buffer that is thrown away
    Print,
}

/// A solver returned the wrong number of moves while it was being timed.
#[derive(Debug, thiserror::Error)]
#[error("{solver} did not return a count of {} for {disks} disks while it was timed", disks.moves())]
pub struct WrongCount {
    solver: String,
    disks: Disks,
}

impl Workload {
    /// Times `iterations` solutions in a row, checking the count that each returns.
    pub fn time(
        self,
        solver: &Entry,
        disks: Disks,
        iterations: u64,
    ) -> Result<Duration, WrongCount> {
        let elapsed = match self {
            Self::Visit => repeat(disks, iterations, |disks| solver.code.visit(disks).ok()),
            Self::Print => {
                let mut sink = Print::default();
                repeat(disks, iterations, |disks| solver.code.print(disks, &mut sink).ok())
            }
        };
        elapsed.ok_or_else(|| WrongCount { solver: solver.name().to_owned(), disks })
    }

    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::Visit => "the algorithm alone",
            Self::Print => "each move formatted as text",
        }
    }
}

fn repeat(
    disks: Disks,
    iterations: u64,
    mut solve: impl FnMut(Disks) -> Option<u64>,
) -> Option<Duration> {
    let expected = Some(disks.moves());
    let start = Instant::now();
    (0..iterations).all(|_| solve(black_box(disks)) == expected).then(|| start.elapsed())
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Visit => "visit",
            Self::Print => "print",
        })
    }
}

/// The lightest sink that the compiler cannot see through. Hashing or storing the moves would add a
/// cost that hides the differences between solvers.
pub(crate) struct Visit;

impl Sink for Visit {
    type Stop = Infallible;

    #[inline(always)]
    fn accept(&mut self, next: Move) -> Result<(), Infallible> {
        black_box(next);
        Ok(())
    }
}

pub(crate) struct Print {
    formatter: Formatter,
    out: BufWriter<Discard>,
}

impl Default for Print {
    fn default() -> Self {
        Self { formatter: Formatter::default(), out: BufWriter::new(Discard) }
    }
}

impl Sink for Print {
    type Stop = io::Error;

    // One copy of the formatting code serves every solver, so none gets a luckier one.
    #[inline(never)]
    fn accept(&mut self, next: Move) -> io::Result<()> {
        self.formatter.write(0, next, &mut self.out)
    }
}

/// Unlike `io::sink`, it keeps the compiler from skipping the work of producing the bytes.
struct Discard;

impl Write for Discard {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(black_box(bytes).len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solvers::Catalog;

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
