//! What verification found.

use std::fmt;

use hanoi_experiment::problem_info::{ProblemInfo, spelled};
use hanoi_experiment::sizes::Size;

/// Why a solver did not pass. Each holds an account, in indented lines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Fault {
    /// Its answer was wrong, or it panicked or fell silent.
    Wrong(String),
    /// The process that ran it was lost.
    Crashed(String),
    /// It is a loop of the user's that does not compile.
    NotBuilt(String),
    /// What it is held against differs from run to run.
    Unsteady(String),
}

/// What was found about one solver.
pub(crate) struct Outcome {
    pub(crate) solver: String,
    pub(crate) problem: ProblemInfo,
    pub(crate) sizes: Vec<Size>,
    /// The fault at the smallest size.
    pub(crate) fault: Option<(Size, Fault)>,
}

impl Fault {
    pub(crate) fn account(&self) -> &str {
        let (Self::Wrong(text) | Self::Crashed(text) | Self::NotBuilt(text) | Self::Unsteady(text)) =
            self;
        text
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { solver, problem, sizes, fault } = self;
        let Some((size, fault)) = fault else {
            return write!(f, "{solver} is right for {}", problem.over(sizes));
        };
        let at = problem.at(*size);
        match fault {
            Fault::Wrong(_) => write!(f, "{solver} is wrong at {at}"),
            Fault::Crashed(_) => write!(f, "{solver} failed at {at}"),
            Fault::NotBuilt(_) => write!(f, "{solver} does not compile"),
            Fault::Unsteady(_) => write!(
                f,
                "{solver} cannot be judged: the recursion itself differs from run to run at {at}"
            ),
        }?;
        let smaller = &sizes[..sizes.partition_point(|each| each < size)];
        if !smaller.is_empty() && !matches!(fault, Fault::Unsteady(_)) {
            write!(f, " (right for {})", spelled(smaller))?;
        }
        write!(f, "\n{}", fault.account())
    }
}
